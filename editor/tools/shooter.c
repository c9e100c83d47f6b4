/* Stands the session's shooter in the level, and aims. */
#include "tools/navigation_tools.h"

static const CwField options[] = {
    {"weapon", CW_FIELD_REFERENCE, N_("Weapon"), N_("What the shooter fires"), "shotgun",
     .refers_to = "weapon", .required = true},
    {"index", CW_FIELD_INTEGER, N_("Pattern"), N_("The table index before the shot"), "0", 0, 255},
    {"all", CW_FIELD_BOOL, N_("All 256"), N_("Shows where the pellets of every pattern land"),
     "false"},
    {"coverage", CW_FIELD_BOOL, N_("Expected damage"),
     N_("Colours the ground by the damage to someone who stands there: red is the most, and blue "
        "is cover"),
     "false"},
    {NULL},
};

static void press(const CwToolCall *call) {
  CwShooter *shooter = &call->session->shooter;
  shooter->tool = call->tool;
  if (shooter->aiming || (shooter->placed && call->pointer->modifiers & CW_SHIFT)) {
    shooter->aiming = false;
    shooter->aim = call->pointer->hit.point;
  } else if (cw_tool_ground(call, &shooter->feet)) {
    shooter->placed = shooter->aiming = true;
  }
}

static void release(const CwToolCall *call) {
  call->session->shooter.aiming &= !call->dragged;
}

static bool type(const CwToolCall *call, gunichar key) {
  CwShooter *shooter = &call->session->shooter;
  if (key != CW_TYPED_BACKSPACE || !shooter->placed)
    return false;
  cw_shooter_remove(shooter);
  return true;
}

static void draw_pointer(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwShooter *shooter = &call->session->shooter;
  const CwCoverageSpot *spot = call->pointer->over != CW_OVER_NOTHING && !shooter->aiming
                                   ? cw_coverage_at(&shooter->coverage, call->pointer->hit.point)
                                   : NULL;
  if (spot && spot->damage > 0)
    cw_draw_label(drawing, spot->at, _("%.1f expected damage"), spot->damage);
  else if (spot)
    cw_draw_label(drawing, spot->at, _("Safe"));
}

const CwTool cw_shooter_tool = {
    {"shooter", N_("Shooter"), N_("See where a weapon's pellets land, and who has cover"), options},
    CW_TOOLS_GAMEPLAY,
    "<Shift>s",
    N_("Click to stand the shooter, and again to aim · Shift+click aims anew · Backspace takes the "
       "shooter away"),
    CW_RAY_GROUND | CW_RAY_PICK,
    .press = press,
    .release = release,
    .type = type,
    .draw = draw_pointer,
};
