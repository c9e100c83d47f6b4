/* Tools that only ask: why a place isn't walkable, and what Detour's probes find there. */
#include "nav/query/vicinity.h"
#include "tools/navigation_tools.h"
#include "tools/two_points.h"

#define BODY_SIDES 4

static const CwVec3 up = {0, 1, 0};

/* The agent itself, standing there, shows what it bumps into. */
static void draw_body(CwDebugDraw *drawing, CwPen pen, CwVec3 feet, const CwAgent *agent) {
  CwVec3 height = cw_scale(up, agent->height);
  cw_draw_circle(drawing, pen, feet, up, agent->radius);
  cw_draw_circle(drawing, pen, cw_add(feet, height), up, agent->radius);
  for (int i = 0; i < BODY_SIDES; i++) {
    CwVec3 edge = cw_add(feet, cw_scale(cw_direction(360.0 * i / BODY_SIDES, 0), agent->radius));
    cw_draw_line(drawing, pen, edge, cw_add(edge, height));
  }
}

static void draw_why(const CwToolCall *call, CwDebugDraw *drawing) {
  CwNavmesh *navmesh = cw_tool_navmesh(call, drawing);
  CwVec3 point;
  if (!navmesh || !cw_tool_ground(call, &point))
    return;
  g_auto(CwWhy) why = cw_why(navmesh, point);
  draw_body(drawing,
            cw_pen(why.reason == CW_REASON_NONE ? CW_TINT_GOOD | 0xff : CW_COLOR_BROKEN, 2,
                   CW_DEPTH_FAINT),
            why.at, cw_navmesh_agent(navmesh));
  cw_draw_paragraph(drawing, why.at, why.message);
}

static void toggle_rejected_ground(const CwToolCall *call) {
  CwNavigator *navigator = call->session->navigator;
  cw_navigator_set_view(navigator, navigator->view == CW_NAV_VIEW_REJECTED ? CW_NAV_VIEW_AREAS
                                                                           : CW_NAV_VIEW_REJECTED);
}

const CwTool cw_why_tool = {
    {"why", N_("Why"), N_("Point anywhere to read why it isn't walkable"),
     (const CwField[]){{NULL}}},
    CW_TOOLS_NAVIGATION,
    "y",
    N_("Point at the ground · click to colour all rejected ground by its reason"),
    CW_RAY_GROUND,
    .release = toggle_rejected_ground,
    .draw = draw_why,
};

static const CwField probe_options[] = {
    {"reach", CW_FIELD_NUMBER, N_("Reach"), N_("How far to look for a wall"), "20", 0.5, 200, "m"},
    {NULL},
};

static void press_probe(const CwToolCall *call) {
  CwVec3 point;
  if (cw_tool_ground(call, &point))
    cw_two_points_press(call->state, point);
}

static void release_probe(const CwToolCall *call) {
  CwVec3 first;
  cw_two_points_release(call->state, call, &first);
}

static void draw_ray(CwDebugDraw *drawing, const CwProbe *probe, CwVec3 to) {
  double length = cw_distance(probe->start, probe->end);
  if (probe->hit)
    cw_draw_dashes(drawing, cw_pen(CW_COLOR_BROKEN, 1.5F, CW_DEPTH_ON_TOP), probe->end, to);
  cw_draw_label(drawing, probe->end, probe->hit ? _("Blocked after %.2f m") : _("Clear for %.2f m"),
                length);
}

static void draw_wall(CwDebugDraw *drawing, const CwProbe *probe, double reach) {
  double distance = probe->hit ? cw_distance_across(probe->start, probe->end) : reach;
  cw_draw_circle(drawing, cw_pen(CW_TINT_NEUTRAL | 0xe0, 1.5F, CW_DEPTH_ON_TOP), probe->start, up,
                 distance);
  cw_draw_label(drawing, probe->start,
                probe->hit ? _("%.2f m to the nearest wall") : _("No wall within %g m"), distance);
}

static void draw_probe(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwTwoPoints *points = call->state;
  double reach = cw_value_get_number(call->options, CW_KEY_REACH);
  CwNavmesh *navmesh = cw_tool_navmesh(call, drawing);
  CwVec3 point;
  CwProbe probe;
  if (!navmesh || !cw_tool_ground(call, &point))
    return;
  if (!(points->begun ? cw_probe_ray(navmesh, points->first, point, &probe)
                      : cw_probe_wall(navmesh, point, reach, &probe))) {
    cw_draw_label(drawing, points->begun ? points->first : point, _("Off the navmesh"));
    return;
  }
  if (points->begun)
    draw_ray(drawing, &probe, point);
  else
    draw_wall(drawing, &probe, reach);
  cw_draw_line(drawing, cw_pen(CW_TINT_NEUTRAL | 0xff, 2.5F, CW_DEPTH_ON_TOP), probe.start,
               probe.end);
  cw_preview_dot(drawing, &call->workbench->camera, probe.end, 5,
                 probe.hit ? CW_COLOR_BROKEN : CW_TINT_GOOD | 0xff);
}

const CwTool cw_probe_tool = {
    {"probe", N_("Probe"), N_("The distance to the nearest wall, and a ray along the navmesh"),
     probe_options},
    CW_TOOLS_NAVIGATION,
    "<Shift>y",
    N_("Point for the distance to a wall · click or drag to cast a ray"),
    CW_RAY_GROUND,
    .state_size = sizeof(CwTwoPoints),
    .press = press_probe,
    .release = release_probe,
    .draw = draw_probe,
};
