/* Shows and sounds what a hit, or a step, on any surface does. */
#include "sim/player/player.h"
#include "sim/weapons/shot.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

/* The pixels that the pointer is dragged between two shots. */
#define DRAG_SPACING 36

static const CwField options[] = {
    {"emitter", CW_FIELD_REFERENCE, N_("Try instead"),
     N_("An emitter to try in place of the surface's own"), "", .refers_to = "emitter"},
    {NULL},
};

typedef struct {
  double x, y; /* of the last shot */
  bool right_foot;
} Trigger;

/* A dummy stops shots in play, though here it is only a marker. */
static bool aim(const CwToolCall *call, CwHit *hit, CwApplied *applied) {
  CwPointer pointer = *call->pointer;
  if (pointer.over == CW_OVER_NOTHING)
    return false;
  CwPlanes planes = {.cut_height = call->workbench->planes.cut_height};
  cw_pointer_pick(&pointer, call->level, &planes, CW_RAY_TERRAIN | CW_RAY_PICK);
  const CwEntity *entity =
      pointer.over == CW_OVER_ENTITY ? cw_level_entity(call->level, pointer.hit.entity) : NULL;
  *hit = pointer.hit;
  if (entity && entity->type == &cw_dummy_type)
    return cw_applied_to_entity(call->level, entity, applied);
  cw_pointer_pick(&pointer, call->level, &planes, call->tool->mask);
  *hit = pointer.hit;
  *applied = cw_applied_emitter(call->level, cw_own_emitter(call->level, hit),
                                g_quark_to_string(hit->material));
  return pointer.over != CW_OVER_NOTHING && pointer.over != CW_OVER_PLANE;
}

/* On the bed of a liquid, as a player would stand. */
static GArray *footsteps(const CwToolCall *call, CwHit hit, bool right_foot) {
  CwBodyRules rules = cw_body_rules(call->level->catalog, "default");
  if (cw_catalog_material(call->level->catalog, hit.material)->liquid)
    cw_level_cast(call->level, (CwRay){hit.point, {0, -1, 0}}, 2 * CW_MAX_HEIGHT,
                  CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
  GArray *events = cw_events_new();
  cw_footstep(call->level, &rules, CW_NOBODY, hit.point, hit.material, right_foot, events);
  return events;
}

static void shoot(const CwToolCall *call) {
  Trigger *trigger = call->state;
  CwEffectsPlayer *effects = call->session->effects;
  CwHit hit;
  CwApplied applied;
  trigger->x = call->pointer->x;
  trigger->y = call->pointer->y;
  if (!aim(call, &hit, &applied))
    return;
  if (call->pointer->modifiers & CW_SHIFT) {
    g_autoptr(GArray) steps = footsteps(call, hit, trigger->right_foot);
    trigger->right_foot = !trigger->right_foot;
    for (guint i = 0; i < steps->len; i++)
      cw_effects_player_play(effects, &g_array_index(steps, CwEvent, i));
    return;
  }
  const char *chosen = cw_value_get_text(call->options, CW_KEY_EMITTER);
  cw_effects_player_play(effects,
                         &(CwEvent){CW_EVENT_IMPACT, .entity = hit.entity, .at = hit.point,
                                    .normal = hit.normal,
                                    .name = *chosen ? g_intern_string(chosen) : applied.emitter,
                                    .material = applied.material});
}

static void drag(const CwToolCall *call) {
  const Trigger *trigger = call->state;
  if (hypot(call->pointer->x - trigger->x, call->pointer->y - trigger->y) >= DRAG_SPACING)
    shoot(call);
}

static bool type(const CwToolCall *call, gunichar key) {
  if (key == CW_TYPED_BACKSPACE)
    cw_effects_player_sweep(call->session->effects);
  return key == CW_TYPED_BACKSPACE;
}

static void draw_aim(const CwToolCall *call, CwDebugDraw *drawing) {
  CwHit hit;
  CwApplied applied;
  if (!aim(call, &hit, &applied))
    return;
  const CwCamera *camera = &call->workbench->camera;
  double pixel = cw_camera_metres_per_pixel(camera, hit.point);
  cw_draw_circle(drawing, cw_pen(CW_TINT_NEUTRAL | 0xe0, 1.5F, CW_DEPTH_ON_TOP), hit.point,
                 hit.normal, 11 * pixel);
  /* Under the pointer, where it hides no particles. */
  CwVec3 below = cw_subtract(hit.point, cw_scale(cw_camera_lens(camera).up, 64 * pixel));
  if (call->pointer->modifiers & CW_SHIFT) {
    g_autoptr(GArray) steps = footsteps(call, hit, false);
    cw_draw_label(drawing, below, "%s", g_array_index(steps, CwEvent, 0).name);
  } else {
    g_autofree char *origin = cw_applied_origin(applied);
    cw_draw_label(drawing, below, "%s · %s", *applied.emitter ? applied.emitter : _("No emitter"),
                  origin);
  }
}

const CwTool cw_test_shot_tool = {
    {"test-shot", N_("Test shot"), N_("See and hear what a hit on a surface does"), options},
    CW_TOOLS_GAMEPLAY,
    "<Shift>i",
    N_("Click or drag to shoot · Shift+click sounds a footstep · Backspace wipes the marks"),
    CW_RAY_TERRAIN | CW_RAY_SHAPES,
    .ignores_cells = true,
    .state_size = sizeof(Trigger),
    .press = shoot,
    .drag = drag,
    .type = type,
    .draw = draw_aim,
};
