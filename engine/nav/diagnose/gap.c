#include "nav/diagnose/gap.h"

#include "nav/diagnose/survey.h"
#include "nav/query/islands.h"
#include "nav/query/links.h"

#define MOST_SAMPLES 24
/* Among equally narrow places, the one that is least out of the way wins. */
#define DETOUR_WEIGHT 1e-3

enum {
  START_SIDE = 1,
  GOAL_SIDE
};

typedef struct {
  CwVec3 ends[2];
  CwPolygonRef polygon;
} Edge;

/* The edges of one tile. */
typedef struct {
  guint first, end;
  CwBox bounds;
} Batch;

typedef struct {
  GArray *edges, *batches;
} Shore;

typedef struct {
  CwVec3 from, to;
  double score;
  CwVec3 ends[2];
  CwPolygonRef far_polygon;
} Closest;

static bool is_inner_edge(const CwNavmesh *navmesh, const uint8_t *sides, CwPolygon polygon,
                          int edge) {
  CW_EACH_PORTAL (portal, polygon) {
    if (portal->edge == edge && sides[cw_polygon_number(cw_graph_polygon(navmesh, portal->to))] ==
                                    sides[cw_polygon_number(polygon)])
      return true;
  }
  return false;
}

static Shore find_shore(const CwNavmesh *navmesh, const uint8_t *sides, uint8_t side) {
  Shore shore = {g_array_new(FALSE, FALSE, sizeof(Edge)), g_array_new(FALSE, FALSE, sizeof(Batch))};
  const CwTileSlot *slot = NULL;
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    for (int i = 0; sides[cw_polygon_number(polygon)] == side && !cw_polygon_is_link(polygon) &&
                    i < polygon.data->corner_count;
         i++) {
      if (is_inner_edge(navmesh, sides, polygon, i))
        continue;
      if (polygon.slot != slot) {
        Batch batch = {shore.edges->len, 0, cw_box_empty()};
        g_array_append_val(shore.batches, batch);
        slot = polygon.slot;
      }
      Edge edge = {
          {cw_polygon_corner(navmesh, polygon, i), cw_polygon_corner(navmesh, polygon, i + 1)},
          polygon.ref};
      g_array_append_val(shore.edges, edge);
      Batch *batch = &g_array_index(shore.batches, Batch, shore.batches->len - 1);
      *batch = (Batch){batch->first, shore.edges->len,
                       cw_box_add(cw_box_add(batch->bounds, edge.ends[0]), edge.ends[1])};
    }
  return shore;
}

static CwVec3 nearest_on(const Edge *edge, CwVec3 point) {
  return cw_mix(edge->ends[0], edge->ends[1],
                cw_fraction_nearest(edge->ends[0], edge->ends[1], point));
}

static void compare_edges(const Edge *near, const Edge *far, Closest *closest) {
  const CwVec3 seeds[] = {near->ends[0], near->ends[1], far->ends[0], far->ends[1],
                          cw_mix(closest->from, closest->to, 0.5)};
  for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
    CwVec3 b = nearest_on(far, nearest_on(near, seeds[i])), a = nearest_on(near, b);
    double detour = cw_distance(closest->from, a) + cw_distance(a, closest->to) -
                    cw_distance(closest->from, closest->to);
    double score = cw_distance(a, b) + DETOUR_WEIGHT * detour;
    if (score < closest->score)
      *closest = (Closest){closest->from, closest->to, score, {a, b}, far->polygon};
  }
}

static void compare_shores(const Shore *near, const Shore *far, Closest *closest) {
  for (guint i = 0; i < near->batches->len; i++)
    for (guint j = 0; j < far->batches->len; j++) {
      const Batch *a = &g_array_index(near->batches, Batch, i),
                  *b = &g_array_index(far->batches, Batch, j);
      if (closest->far_polygon &&
          !cw_box_overlaps(cw_box_grow(a->bounds, closest->score), b->bounds))
        continue;
      for (guint one = a->first; one < a->end; one++)
        for (guint other = b->first; other < b->end; other++)
          compare_edges(&g_array_index(near->edges, Edge, one),
                        &g_array_index(far->edges, Edge, other), closest);
    }
}

static Closest find_closest(const CwNavmesh *navmesh, const uint8_t *sides, CwVec3 from,
                            CwVec3 to) {
  Closest closest = {from, to, INFINITY};
  Shore shores[] = {find_shore(navmesh, sides, START_SIDE), find_shore(navmesh, sides, GOAL_SIDE)};
  compare_shores(&shores[0], &shores[1], &closest);
  for (size_t i = 0; i < G_N_ELEMENTS(shores); i++) {
    g_array_unref(shores[i].edges);
    g_array_unref(shores[i].batches);
  }
  return closest;
}

static uint8_t side_at(CwNavmesh *navmesh, const uint8_t *sides, CwVec3 point) {
  CwPolygonRef polygon = cw_graph_locate(navmesh, point, CW_POLYGON_PRUNED).polygon;
  return polygon ? sides[cw_polygon_number(cw_graph_polygon(navmesh, polygon))] : 0;
}

static bool find_one_way_link(CwNavmesh *navmesh, const uint8_t *sides, CwGap *gap) {
  for (guint i = 0; navmesh->links && i < navmesh->links->len; i++) {
    const CwLink *link = &g_array_index(navmesh->links, CwLink, i);
    /* Making a proposed drop two-way would have the agent jump higher than it can. */
    if (link->state != CW_LINK_WORKING || link->two_way ||
        cw_part_bool(link->marker.part, CW_KEY_PROPOSED) ||
        side_at(navmesh, sides, link->ends[0]) != GOAL_SIDE ||
        side_at(navmesh, sides, link->ends[1]) != START_SIDE)
      continue;
    *gap = (CwGap){CW_GAP_ONE_WAY_LINK,
                   {link->ends[1], link->ends[0]},
                   link->marker.entity->id,
                   {CW_REASON_BLOCKED_AREA, .at = link->ends[1]}};
    gap->why.message =
        g_strdup_printf(_("The link \"%s\" leads only the other way. Make it two-way."),
                        cw_entity_title(link->marker.entity));
    return true;
  }
  return false;
}

/* Between two islands there is always the margin that the agent keeps; anything else says more. */
static int telling(const CwWhy *why) {
  static const int ranks[CW_REASONS] = {
      [CW_REASON_CLEARANCE] = 1,    [CW_REASON_SMALL_ISLAND] = 3, [CW_REASON_STEP] = 4,
      [CW_REASON_NO_GROUND] = 5,    [CW_REASON_HEADROOM] = 6,     [CW_REASON_SLOPE] = 7,
      [CW_REASON_BLOCKED_AREA] = 8, [CW_REASON_INSIDE_SOLID] = 9,
  };
  return ranks[why->reason] + (why->reason == CW_REASON_CLEARANCE && why->limit > 0);
}

static void reword(CwWhy *why, CwReason reason, char *message) {
  g_free(why->message);
  *why = (CwWhy){reason, message, why->at};
}

static double centimetres(double metres) {
  return round(metres * 100) / 100;
}

static double ground_height(const CwNavmesh *navmesh, CwVec3 point) {
  double slack = navmesh->agent.climb + navmesh->agent.voxel_height;
  CwHit hit;
  return cw_survey_cast(navmesh->bake->level, cw_add(point, cw_vec3(0, slack, 0)),
                        cw_vec3(0, -1, 0), 2 * slack, &hit)
             ? hit.point.y
             : point.y;
}

CwWhy cw_gap_explain(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  const CwAgent *agent = &navmesh->agent;
  from.y = ground_height(navmesh, from);
  to.y = ground_height(navmesh, to);
  double across = cw_distance_across(from, to), rise = fabs(to.y - from.y), groundless = 0;
  int samples = (int)CLAMP(ceil(2 * across / agent->voxel), 1, MOST_SAMPLES);
  CwWhy best = {0};
  for (int i = 0; i < samples; i++) {
    CwVec3 point = cw_mix(from, to, (i + 0.5) / samples);
    point.y = MAX(from.y, to.y);
    CwWhy why = cw_why(navmesh, point);
    groundless += why.reason == CW_REASON_NO_GROUND ? across / samples : 0;
    bool better = !best.message || telling(&why) > telling(&best);
    cw_why_clear(better ? &best : &why);
    best = better ? why : best;
  }
  if (best.reason == CW_REASON_INSIDE_SOLID)
    reword(&best, best.reason,
           g_strdup(_("A wall stands between them. Cut a door through it, or add a link.")));
  else if (best.reason == CW_REASON_NO_GROUND && rise > agent->height)
    reword(
        &best, CW_REASON_STEP,
        g_strdup_printf(_("One side is %g m higher; %s climbs %g m. Add stairs, a ramp or a link."),
                        centimetres(rise), cw_graph_walker(navmesh), agent->climb));
  else if (best.reason == CW_REASON_NO_GROUND)
    reword(&best, best.reason,
           g_strdup_printf(_("There is no ground for about %.1f m. Bridge the gap, or add a link."),
                           groundless));
  return best;
}

static CwGap closed_door(CwPartRef door, CwVec3 near, CwVec3 far) {
  char *message = g_strdup_printf(door.part->type == &cw_door_type
                                      ? _("The door \"%s\" is closed.")
                                      : _("The prop \"%s\" bars the way at first."),
                                  cw_entity_title(door.entity));
  return (CwGap){
      CW_GAP_CLOSED_DOOR, {near, far}, door.entity->id, {CW_REASON_BLOCKED_AREA, message, far}};
}

static bool find_closed_link(CwNavmesh *navmesh, const uint8_t *sides, CwGap *gap) {
  for (guint i = 0; navmesh->links && i < navmesh->links->len; i++) {
    const CwLink *link = &g_array_index(navmesh->links, CwLink, i);
    for (int end = 0; link->state == CW_LINK_WORKING && link->barrier.part && end <= link->two_way;
         end++)
      if (side_at(navmesh, sides, link->ends[end]) == START_SIDE &&
          side_at(navmesh, sides, link->ends[!end]) == GOAL_SIDE) {
        *gap = closed_door(link->barrier, link->ends[end], link->ends[!end]);
        return true;
      }
  }
  return false;
}

static CwGap describe(CwNavmesh *navmesh, const Closest *closest) {
  CwGap gap = {CW_GAP_GROUND, {closest->ends[0], closest->ends[1]}};
  CwPolygon far = cw_graph_polygon(navmesh, closest->far_polygon);
  if (!navmesh->bake) {
    gap.why.message = g_strdup(_("Ask this of the level to learn what separates them."));
  } else if (cw_polygon_state(far) == CW_POLYGON_CLOSED_DOOR) {
    gap = closed_door(cw_marker_of_key(navmesh->bake, cw_polygon_door(far)), gap.ends[0],
                      gap.ends[1]);
  } else {
    gap.why = cw_gap_explain(navmesh, gap.ends[0], gap.ends[1]);
  }
  return gap;
}

bool cw_gap_find(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwGap *gap) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_PRUNED),
             goal = cw_graph_locate(navmesh, to, CW_POLYGON_PRUNED);
  *gap = (CwGap){0};
  if (!start.polygon || !goal.polygon)
    return false;
  g_autofree uint8_t *sides = cw_marks_new(navmesh);
  bool pruned = cw_polygon_state(cw_graph_polygon(navmesh, start.polygon)) == CW_POLYGON_PRUNED;
  cw_marks_flood(navmesh, sides, start.polygon, pruned ? CW_POLYGON_PRUNED : CW_POLYGON_OPEN,
                 START_SIDE);
  if (sides[cw_polygon_number(cw_graph_polygon(navmesh, goal.polygon))])
    return false;
  /* Closed doors go to the goal's side, which then touches the start's at the door. */
  cw_marks_flood(navmesh, sides, goal.polygon, CW_POLYGON_PRUNED, GOAL_SIDE);
  if (find_closed_link(navmesh, sides, gap) || find_one_way_link(navmesh, sides, gap))
    return true;
  Closest closest = find_closest(navmesh, sides, start.at, goal.at);
  if (closest.far_polygon)
    *gap = describe(navmesh, &closest);
  return closest.far_polygon != 0;
}

char *cw_gap_describe(const CwGap *gap) {
  CwVec3 middle = cw_mix(gap->ends[0], gap->ends[1], 0.5);
  if (gap->kind != CW_GAP_GROUND)
    return g_strdup(gap->why.message);
  return g_strdup_printf(_("The two islands come closest, %.1f m apart, at %.1f, %.1f, %.1f. %s"),
                         cw_distance(gap->ends[0], gap->ends[1]), middle.x, middle.y, middle.z,
                         gap->why.message);
}

char *cw_path_explain(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, const CwPath *path, CwGap *gap) {
  if (path->status == CW_PATH_UNREACHABLE)
    return cw_gap_find(navmesh, from, to, gap) ? cw_gap_describe(gap)
                                               : g_strdup(_("A closed door is in the way."));
  const char *which =
      path->start_on_mesh ? _("The goal is off the navmesh.") : _("The start is off the navmesh.");
  if (!navmesh->bake)
    return g_strdup(which);
  g_auto(CwWhy) why = cw_why(navmesh, path->start_on_mesh ? to : from);
  return g_strconcat(which, " ", why.message, NULL);
}

void cw_gap_clear(CwGap *gap) {
  cw_why_clear(&gap->why);
}
