#include "nav/diagnose/why.h"

#include "nav/bake/zones.h"
#include "nav/diagnose/survey.h"
#include "nav/query/graph.h"

/* A point this little below a surface is meant to be on it. */
#define ON_SURFACE 0.25
#define HAIR 0.002
#define FARTHEST_GROUND 1024.0

static const CwVec3 up = {0, 1, 0}, down = {0, -1, 0};

typedef struct {
  CwNavmesh *navmesh;
  const CwLevel *level;
  const CwAgent *agent;
  const char *walker;
  CwAgentLimits limits;
  CwHit ground;
  const CwVoxels *voxels;
  CwCell column;
  CwWhy why;
} Inquiry;

/* Lengths are told to the centimetre, and "%g" then drops the zeros. */
static double rounded(double metres) {
  return round(metres * 100) / 100 + 0.0;
}

/* For a measure from which a remedy is worked out, so that it never falls short. */
static double rounded_down(double metres) {
  return floor(metres * 100 + 1e-3) / 100;
}

/* Is true, so that each test below can end with `return say(...)`. */
G_GNUC_PRINTF(3, 4) static bool say(Inquiry *inquiry, CwReason reason, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  inquiry->why.reason = reason;
  inquiry->why.message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return true;
}

static void measure(Inquiry *inquiry, double measured, double limit) {
  inquiry->why.measured = rounded(measured);
  inquiry->why.limit = rounded(limit);
}

static CwVec3 above_ground(const Inquiry *inquiry, double height) {
  return cw_add(inquiry->ground.point, cw_vec3(0, height, 0));
}

static const char *title_of(const Inquiry *inquiry, CwId id) {
  return cw_entity_title(cw_level_entity(inquiry->level, id));
}

static bool is_in_terrain(Inquiry *inquiry, CwVec3 point) {
  double depth = cw_survey_depth(inquiry->level, point);
  return depth > ON_SURFACE && say(inquiry, CW_REASON_INSIDE_SOLID,
                                   _("This point is inside the terrain, %g m below its surface. "
                                     "Move it up, or carve the terrain away."),
                                   rounded(depth));
}

static const CwSolid *solid_at(const Inquiry *inquiry, double y) {
  const CwVoxels *voxels = inquiry->voxels;
  const CwSolid *found = NULL;
  double height = y / inquiry->agent->voxel_height;
  for (uint32_t i = voxels->lowest[inquiry->column.z * voxels->side + inquiry->column.x];
       i && voxels->solids[i].bottom <= height + 0.5; i = voxels->solids[i].next)
    found = &voxels->solids[i];
  return found;
}

/* Inside, the voxels are full and the way up leads out through the back of a face. */
static bool is_in_prop(Inquiry *inquiry, CwVec3 point) {
  const CwSolid *solid = solid_at(inquiry, point.y);
  double room = solid ? solid->top * inquiry->agent->voxel_height - point.y - ON_SURFACE : 0;
  CwHit hit;
  return room > 0 &&
         cw_survey_cast(inquiry->level, cw_add(point, cw_scale(up, ON_SURFACE)), up, room + HAIR,
                        &hit) &&
         hit.entity && hit.normal.y > 0 &&
         say(inquiry, CW_REASON_INSIDE_SOLID,
             _("This point is inside \"%s\", %g m below its surface. If that is meant to be a "
               "room, turn its faces inward, or set its model's closed shells to hollow."),
             title_of(inquiry, hit.entity), rounded(hit.point.y - point.y));
}

static bool lacks_ground(Inquiry *inquiry, CwVec3 point) {
  CwVec3 from = cw_add(point, cw_scale(up, ON_SURFACE + HAIR));
  if (!cw_survey_cast(inquiry->level, from, down, FARTHEST_GROUND, &inquiry->ground))
    return say(inquiry, CW_REASON_NO_GROUND,
               _("There is no ground under this point. Paint some, or cross the gap with a link."));
  double height = point.y - inquiry->ground.point.y;
  if (height > inquiry->agent->height)
    return say(inquiry, CW_REASON_NO_GROUND,
               _("The nearest ground is %g m below this point, which is more than %s is tall. Move "
                 "the point down, or build a floor."),
               rounded(height), inquiry->walker);
  inquiry->why.at = inquiry->ground.point;
  return false;
}

static bool is_on_mesh(Inquiry *inquiry) {
  const CwAgent *agent = inquiry->agent;
  double upright = MAX(agent->climb, agent->detail_error + 2 * agent->voxel_height);
  CwWaypoint nearest =
      cw_graph_nearest(inquiry->navmesh, inquiry->ground.point, HAIR, upright, CW_POLYGON_PRUNED);
  if (!nearest.polygon)
    return false;
  CwPolygon polygon = cw_graph_polygon(inquiry->navmesh, nearest.polygon);
  const CwArea *area = &inquiry->navmesh->areas.items[cw_tile_polygon_area(polygon.data)];
  if (cw_polygon_state(polygon) == CW_POLYGON_PRUNED)
    return say(inquiry, CW_REASON_SMALL_ISLAND,
               _("No player start leads here, so this island is pruned. Join it with a ramp or a "
                 "link, or turn pruning off for %s."),
               agent->name);
  if (cw_polygon_state(polygon) == CW_POLYGON_CLOSED_DOOR) {
    CwPartRef door = cw_marker_of_key(inquiry->navmesh->bake, cw_polygon_door(polygon));
    return say(inquiry, CW_REASON_BLOCKED_AREA,
               door.part->type == &cw_door_type
                   ? _("The door \"%s\" is closed. Open it to let %s through.")
                   : _("The prop \"%s\" keeps %s out, until a shot or a wire changes it."),
               cw_entity_title(door.entity), inquiry->walker);
  }
  return say(inquiry, CW_REASON_NONE, _("Walkable for %s: %s, at a cost of %g."), inquiry->walker,
             g_quark_to_string(area->name), area->cost);
}

static double ground_slope(const Inquiry *inquiry) {
  return cw_degrees(acos(MIN(fabs(inquiry->ground.normal.y), 1)));
}

static bool faces_down(Inquiry *inquiry, const CwSolid *solid) {
  return (solid->verdict == CW_VERDICT_UNDERSIDE || solid->verdict == CW_VERDICT_SHELL_BOTTOM) &&
         inquiry->ground.entity &&
         say(inquiry, CW_REASON_SLOPE,
             _("The surface of \"%s\" faces down here, and only what faces up is walked on. Flip "
               "its faces, or set its model's walkable side to both."),
             title_of(inquiry, inquiry->ground.entity));
}

static bool is_too_steep(Inquiry *inquiry) {
  const CwAgent *agent = inquiry->agent;
  CwVec3 normal = inquiry->ground.normal;
  CwVerdict verdict =
      cw_voxels_judge_normal(inquiry->voxels, cw_vec3(normal.x, fabs(normal.y), normal.z));
  if (verdict == CW_VERDICT_WALKABLE)
    return false;
  measure(inquiry, ceil(ground_slope(inquiry) * 10 - 1e-3) / 10,
          floor(inquiry->limits.steepest_slope * 10 + 1e-3) / 10);
  const CwWhy *why = &inquiry->why;
  if (verdict == CW_VERDICT_SLOPE)
    return say(inquiry, CW_REASON_SLOPE, _("The slope is %g°; %s manages %g°. Flatten it by %g°."),
               why->measured, inquiry->walker, why->limit, rounded(why->measured - why->limit));
  return say(inquiry, CW_REASON_SLOPE,
             _("The slope is %g°, but with a climb of %g m and voxels of %g m %s manages only "
               "%g°. Raise its climb to %g m, or make its voxel smaller."),
             why->measured, agent->climb, rounded(agent->voxel), inquiry->walker, why->limit,
             cw_agent_climb_for(agent, ground_slope(inquiry)));
}

static bool say_headroom(Inquiry *inquiry, double headroom) {
  measure(inquiry, rounded_down(headroom), inquiry->limits.lowest_ceiling);
  const CwWhy *why = &inquiry->why;
  return say(inquiry, CW_REASON_HEADROOM,
             _("Headroom is %g m; %s needs %g m. Raise the ceiling by %g m."), why->measured,
             inquiry->walker, why->limit, rounded(why->limit - why->measured));
}

/* The exact figure where there is a ceiling overhead; otherwise the voxel holds one that is beside.
 */
static bool lacks_headroom(Inquiry *inquiry, const CwSolid *solid) {
  const CwAgent *agent = inquiry->agent;
  CwHit ceiling;
  bool covered = cw_survey_cast(inquiry->level, above_ground(inquiry, HAIR), up,
                                inquiry->limits.lowest_ceiling - 2 * HAIR, &ceiling);
  if (covered &&
      (ceiling.distance + 2 * HAIR < agent->height || solid->verdict == CW_VERDICT_HEADROOM))
    return say_headroom(inquiry, ceiling.distance + HAIR);
  return solid->verdict == CW_VERDICT_HEADROOM &&
         say_headroom(inquiry, (cw_voxels_ceiling(inquiry->voxels, solid) - solid->top) *
                                   agent->voxel_height);
}

static bool is_blocked(Inquiry *inquiry, const CwSolid *solid) {
  if (solid->verdict == CW_VERDICT_OBSTACLE && inquiry->ground.entity)
    return say(
        inquiry, CW_REASON_BLOCKED_AREA,
        _("\"%s\" is an obstacle. Set its model's navigation to walkable to let %s onto it."),
        title_of(inquiry, inquiry->ground.entity), inquiry->walker);
  if (solid->verdict != CW_VERDICT_BLOCKED)
    return false;
  const CwBake *bake = inquiry->navmesh->bake;
  CwVec3 centre = cw_voxels_to_world(inquiry->voxels, inquiry->column.x + 0.5, solid->top,
                                     inquiry->column.z + 0.5);
  if (cw_zones_leave_out(bake->zones, centre))
    return say(inquiry, CW_REASON_BLOCKED_AREA,
               _("This ground is outside the bake bounds. Move them, or make them larger."));
  for (guint i = 0; i < bake->zones->len; i++) {
    const CwZone *zone = &g_array_index(bake->zones, CwZone, i);
    if (zone->kind == CW_ZONE_BLOCKER && cw_zone_contains(zone, centre))
      return say(inquiry, CW_REASON_BLOCKED_AREA,
                 _("The blocker \"%s\" covers this ground. Move it, or make it smaller."),
                 cw_entity_title(zone->marker.entity));
  }
  return say(inquiry, CW_REASON_BLOCKED_AREA,
             _("This ground has the area \"%s\", which %s doesn't enter. Give it another area."),
             g_quark_to_string(bake->areas.items[solid->area].name), inquiry->walker);
}

static bool is_too_uneven(Inquiry *inquiry, const CwSolid *solid) {
  return solid->verdict == CW_VERDICT_UNEVEN &&
         say(inquiry, CW_REASON_STEP,
             _("The ground rises by more than %g m within %g m here, which is more than %s "
               "climbs. Make the treads deeper, or the voxel smaller."),
             rounded(inquiry->limits.highest_step), rounded(2 * inquiry->agent->voxel),
             inquiry->walker);
}

static bool is_rejected(Inquiry *inquiry, const CwSolid *solid) {
  return is_blocked(inquiry, solid) || faces_down(inquiry, solid) || is_too_steep(inquiry) ||
         lacks_headroom(inquiry, solid);
}

/* Asks of a point of a rejected column, since the first cause is there. */
static bool is_rejected_at(Inquiry *inquiry, CwHindrance hindrance, double x, double z) {
  Inquiry there = *inquiry;
  double reach = inquiry->agent->voxel_height * (inquiry->agent->voxels.climb + 2);
  there.column = hindrance.column;
  CwVec3 top = cw_voxels_to_world(inquiry->voxels, there.column.x + x, hindrance.ground->top,
                                  there.column.z + z);
  if (!cw_survey_cast(inquiry->level, cw_add(top, cw_scale(up, HAIR)), down,
                      reach + 2 * inquiry->agent->voxel, &there.ground) ||
      !(hindrance.kind == CW_HINDRANCE_REJECTED ? is_rejected(&there, hindrance.ground)
                                                : is_too_steep(&there)))
    return false;
  g_autofree char *cause = there.why.message;
  inquiry->why = there.why;
  inquiry->why.at = there.ground.point;
  inquiry->why.is_margin = true;
  return say(inquiry, there.why.reason, _("The ground %g m away is not walkable. %s"),
             rounded(hindrance.distance), cause);
}

/* What rejected a column may reach only into a corner of it. To the voxels, a steep slope is a
 * wall. */
static bool is_beside_rejected(Inquiry *inquiry, CwHindrance hindrance) {
  static const double places[][2] = {
      {0.5, 0.5}, {0.01, 0.01}, {0.99, 0.01}, {0.01, 0.99}, {0.99, 0.99}};
  for (size_t i = 0; hindrance.ground && i < G_N_ELEMENTS(places); i++)
    if (is_rejected_at(inquiry, hindrance, places[i][0], places[i][1]))
      return true;
  return false;
}

/* Replaces what the voxels tell by exact figures, where a ray finds them. */
static CwHindrance refine(const Inquiry *inquiry, CwHindrance hindrance) {
  const CwAgent *agent = inquiry->agent;
  CwHit hit;
  CwVec3 beyond = cw_add(above_ground(inquiry, hindrance.rise + 2 * agent->voxel_height),
                         cw_scale(hindrance.direction, hindrance.distance + 1.5 * agent->voxel));
  if (hindrance.kind == CW_HINDRANCE_STEP &&
      cw_survey_cast(inquiry->level, beyond, down, 4 * agent->voxel_height, &hit))
    hindrance.rise = hit.point.y - inquiry->ground.point.y;
  if (hindrance.rise > 0 &&
      cw_survey_cast(inquiry->level, above_ground(inquiry, agent->climb + HAIR),
                     hindrance.direction, hindrance.distance + 2 * agent->voxel, &hit)) {
    CwVec3 facing = cw_normalize(cw_vec3(hit.normal.x, 0, hit.normal.z));
    double cosine = cw_dot(facing, hindrance.direction);
    hindrance.distance = hit.distance * (cosine != 0 ? fabs(cosine) : 1);
    hindrance.direction = cosine != 0 ? cw_scale(facing, copysign(1, cosine)) : hindrance.direction;
  }
  return hindrance;
}

static bool say_step(Inquiry *inquiry, CwHindrance step) {
  measure(inquiry, -rounded_down(-fabs(step.rise)), inquiry->limits.highest_step);
  const CwWhy *why = &inquiry->why;
  return say(inquiry, CW_REASON_STEP,
             _("The step here is %g m; %s climbs %g m. Lower it by %g m, or add a ramp or a link."),
             why->measured, inquiry->walker, why->limit,
             rounded(MAX(why->measured - why->limit, 0.01)));
}

static bool is_too_narrow(Inquiry *inquiry, CwHindrance near, int32_t y) {
  const CwAgent *agent = inquiry->agent;
  CwHindrance far = cw_hindrance_toward(inquiry->voxels, inquiry->column, y,
                                        cw_scale(near.direction, -1), 2 * agent->voxels.radius + 6);
  if (far.kind == CW_HINDRANCE_NONE)
    return false;
  if (is_beside_rejected(inquiry, far))
    return true;
  far = refine(inquiry, far);
  double ledges = agent->avoid_ledges ? (near.rise < 0 || near.kind == CW_HINDRANCE_VOID) +
                                            (far.rise < 0 || far.kind == CW_HINDRANCE_VOID)
                                      : 0;
  bool slants =
      fabs(near.direction.x * near.direction.z) + fabs(far.direction.x * far.direction.z) > 1e-4;
  double width = rounded_down(near.distance + far.distance),
         needed = (slants ? inquiry->limits.narrowest_slanted : inquiry->limits.narrowest_door) +
                  ledges * agent->voxel;
  if (width >= rounded(needed))
    return false;
  measure(inquiry, width, needed);
  const CwWhy *why = &inquiry->why;
  return say(inquiry, CW_REASON_CLEARANCE,
             ledges > 0 ? _("The way is %g m wide; beside a drop %s needs %g m. Widen it by %g m.")
                        : _("The way is %g m wide; %s needs %g m. Widen it by %g m."),
             why->measured, inquiry->walker, why->limit, rounded(why->limit - why->measured));
}

static const char *clearance_format(CwHindrance hindrance) {
  if (hindrance.kind == CW_HINDRANCE_WALL || hindrance.kind == CW_HINDRANCE_REJECTED)
    return _("A wall is %g m away; %s keeps %g m from it. Move the point or the wall.");
  return _("The edge of the ground is %g m away; %s keeps %g m from it. Move the point, or widen "
           "the ground.");
}

/* The ground may share its voxel with the foot of a wall. Then the one beside it stands in. */
static int32_t step_off_wall(Inquiry *inquiry) {
  static const CwCell offsets[] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
  const CwCell own = inquiry->column;
  int32_t y = cw_voxel_until(inquiry->ground.point.y / inquiry->agent->voxel_height);
  int last = inquiry->voxels->side - 1;
  for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
    inquiry->column =
        (CwCell){CLAMP(own.x + offsets[i].x, 0, last), CLAMP(own.z + offsets[i].z, 0, last)};
    const CwSolid *solid = solid_at(inquiry, inquiry->ground.point.y);
    if (solid && abs(solid->top - y) <= inquiry->agent->voxels.climb)
      return solid->top;
  }
  inquiry->column = own;
  return y;
}

/* The level ground at a slope's foot is uneven because of the slope. */
static bool is_beside_steep(Inquiry *inquiry, CwHindrance nearest) {
  if (nearest.kind != CW_HINDRANCE_REJECTED || nearest.ground->verdict != CW_VERDICT_UNEVEN)
    return false;
  CwHindrance beyond = cw_hindrance_nearest(inquiry->voxels, nearest.column, nearest.ground->top);
  beyond.distance += nearest.distance;
  return is_beside_rejected(inquiry, beyond);
}

static bool is_too_near(Inquiry *inquiry, const CwSolid *solid) {
  const CwAgent *agent = inquiry->agent;
  int32_t y = step_off_wall(inquiry);
  CwHindrance nearest = cw_hindrance_nearest(inquiry->voxels, inquiry->column, y);
  if (is_beside_rejected(inquiry, nearest) || is_beside_steep(inquiry, nearest) ||
      is_too_uneven(inquiry, solid) ||
      (nearest.kind == CW_HINDRANCE_REJECTED && is_too_uneven(inquiry, nearest.ground))) {
    inquiry->why.is_margin |= solid->verdict != CW_VERDICT_UNEVEN;
    return true;
  }
  if (nearest.kind == CW_HINDRANCE_NONE)
    return false;
  nearest = refine(inquiry, nearest);
  if (nearest.kind == CW_HINDRANCE_STEP ||
      (nearest.kind == CW_HINDRANCE_DROP && solid->verdict == CW_VERDICT_LEDGE))
    return say_step(inquiry, nearest);
  if (is_too_narrow(inquiry, nearest, y))
    return true;
  bool ledge = agent->avoid_ledges &&
               (nearest.kind == CW_HINDRANCE_DROP || nearest.kind == CW_HINDRANCE_VOID);
  double kept = (agent->voxels.radius + ledge) * agent->voxel;
  return rounded(nearest.distance) <= rounded(kept) &&
         say(inquiry, CW_REASON_CLEARANCE, clearance_format(nearest), rounded(nearest.distance),
             inquiry->walker, rounded(kept));
}

static bool is_small_island(Inquiry *inquiry, const CwSolid *solid) {
  return solid->verdict == CW_VERDICT_SMALL_REGION &&
         say(inquiry, CW_REASON_SMALL_ISLAND,
             _("This island has less than the %g m² that %s keeps. Make it larger, join it to "
               "other ground, or lower min_region."),
             rounded(inquiry->agent->min_region), inquiry->walker);
}

static void ask_voxels(Inquiry *inquiry) {
  const CwSolid *solid = solid_at(inquiry, inquiry->ground.point.y);
  if (solid && (is_rejected(inquiry, solid) || is_small_island(inquiry, solid) ||
                is_too_near(inquiry, solid)))
    return;
  say(inquiry, CW_REASON_CLEARANCE,
      _("The navmesh's outline passes just short of this point, since it may stray by %g m. Lower "
        "edge_error or voxel for a closer fit."),
      rounded((inquiry->agent->edge_error + 1) * inquiry->agent->voxel));
}

static const CwVoxels *inspect(CwNavmesh *navmesh, CwCell tile) {
  if (!navmesh->inspected.voxels || !cw_cell_equal(navmesh->inspected.voxels->tile, tile)) {
    cw_tile_stages_clear(&navmesh->inspected);
    navmesh->inspected = cw_tile_stages(navmesh->bake, tile);
  }
  return navmesh->inspected.voxels;
}

CwWhy cw_why(CwNavmesh *navmesh, CwVec3 point) {
  const CwBake *bake = navmesh->bake;
  const CwVoxels *voxels = inspect(navmesh, cw_bake_tile_at(bake, point));
  CwVec3 local = cw_voxels_from_world(voxels, point);
  int last = voxels->side - 1;
  Inquiry inquiry = {navmesh,
                     bake->level,
                     &bake->agent,
                     cw_graph_walker(navmesh),
                     cw_agent_limits(&bake->agent),
                     .voxels = voxels,
                     .column = {(int)CLAMP(local.x, 0, last), (int)CLAMP(local.z, 0, last)},
                     .why.at = point};
  if (!is_in_terrain(&inquiry, point) && !is_in_prop(&inquiry, point) &&
      !lacks_ground(&inquiry, point) && !is_on_mesh(&inquiry))
    ask_voxels(&inquiry);
  return inquiry.why;
}

void cw_why_clear(CwWhy *why) {
  g_clear_pointer(&why->message, g_free);
}
