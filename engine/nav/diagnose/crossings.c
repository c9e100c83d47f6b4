#include "nav/diagnose/crossings.h"

#include "nav/diagnose/gap.h"
#include "nav/diagnose/survey.h"
#include "nav/query/islands.h"
#include "nav/query/path.h"

/* In metres. */
#define JUMP_LOOKOUT_SPACING 1.5
#define LINK_SPACING 4.0
/* A link must save this many times its own length, plus LINK_SPACING. */
#define WORTHWHILE 3.0

#define LARGEST_ISLANDS 24
#define MOST_EXPLAINED 48

/* A point on an edge of the mesh. */
typedef struct {
  CwVec3 at, outward;
  CwPolygonRef polygon;
} Lookout;

static bool has_portal(CwPolygon polygon, int edge) {
  CW_EACH_PORTAL (portal, polygon) {
    if (portal->edge == edge)
      return true;
  }
  return false;
}

static void add_lookouts(const CwNavmesh *navmesh, CwPolygon polygon, int edge, double spacing,
                         GArray *lookouts) {
  CwVec3 a = cw_polygon_corner(navmesh, polygon, edge),
         b = cw_polygon_corner(navmesh, polygon, edge + 1);
  CwVec3 outward = cw_normalize(cw_vec3(a.z - b.z, 0, b.x - a.x));
  int count = (int)ceil(cw_distance_across(a, b) / spacing);
  for (int i = 0; i < count; i++) {
    Lookout lookout = {cw_mix(a, b, (i + 0.5) / count), outward, polygon.ref};
    lookout.at.y = cw_detour_nearest_point(navmesh->detour, polygon.ref, lookout.at).y;
    g_array_append_val(lookouts, lookout);
  }
}

/* By place, so that results don't depend on the order in which tiles were added. */
static int compare_lookouts(const void *one, const void *other) {
  CwVec3 a = ((const Lookout *)one)->at, b = ((const Lookout *)other)->at;
  double difference = a.z != b.z ? a.z - b.z : a.x != b.x ? a.x - b.x : a.y - b.y;
  return (difference > 0) - (difference < 0);
}

/* On the islands numbered from `first` up to `end`; pruned ones have the highest number. */
static GArray *find_lookouts(CwNavmesh *navmesh, uint32_t first, uint64_t end, double spacing) {
  GArray *lookouts = g_array_new(FALSE, FALSE, sizeof(Lookout));
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    uint32_t island = cw_island_of(navmesh, polygon);
    for (int i = 0; island >= first && island < end && !cw_polygon_is_link(polygon) &&
                    i < polygon.data->corner_count;
         i++)
      if (!has_portal(polygon, i))
        add_lookouts(navmesh, polygon, i, spacing, lookouts);
  }
  g_array_sort(lookouts, compare_lookouts);
  return lookouts;
}

/* What the mesh keeps back from the brink, on both sides together. */
static double margins(const CwAgent *agent) {
  return 2 * (agent->voxels.radius + 1.5) * agent->voxel;
}

static CwVec3 raised(CwVec3 point, double y) {
  return cw_vec3(point.x, y, point.z);
}

/* Up, across at knee and at head height, and down. */
static bool flight_is_clear(const CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  const CwLevel *level = navmesh->bake->level;
  double knee = navmesh->agent.climb + navmesh->agent.voxel_height, top = MAX(from.y, to.y),
         head = top + 0.95 * navmesh->agent.height;
  return cw_survey_is_clear(level, raised(from, top + knee), raised(to, top + knee)) &&
         cw_survey_is_clear(level, raised(from, head), raised(to, head)) &&
         cw_survey_is_clear(level, raised(from, from.y + knee), raised(from, head)) &&
         cw_survey_is_clear(level, raised(to, head), raised(to, to.y + knee));
}

/* The first mesh that lies outward, level with the lookout or below it. Going up is the way back.
 */
static bool find_landing(CwNavmesh *navmesh, const Lookout *lookout, CwVec3 *landing) {
  const CwAgent *agent = &navmesh->agent;
  double depth = MAX(agent->drop_height, agent->jump_height), first = margins(agent) / 2;
  int steps = (int)((agent->jump_distance + first) / agent->voxel);
  for (int step = 0; step <= steps; step++) {
    CwVec3 point = cw_add(lookout->at, cw_scale(lookout->outward, first + step * agent->voxel));
    CwHit ground;
    if (!cw_survey_cast(navmesh->bake->level, raised(point, point.y + agent->climb),
                        cw_vec3(0, -1, 0), agent->climb + depth + agent->voxel_height, &ground))
      continue;
    CwWaypoint found = cw_graph_nearest(navmesh, ground.point, agent->voxel / 2,
                                        agent->climb + agent->voxel_height, CW_POLYGON_PRUNED);
    *landing = found.at;
    if (found.polygon)
      return flight_is_clear(navmesh, lookout->at, found.at);
  }
  return false;
}

static bool is_near(const CwNavmesh *navmesh, CwVec3 a, CwVec3 b) {
  return cw_distance_across(a, b) < LINK_SPACING &&
         fabs(a.y - b.y) < 2 * navmesh->agent.climb + navmesh->agent.voxel_height;
}

static bool repeats(const CwNavmesh *navmesh, const GArray *proposals, CwProposal proposal) {
  /* They are in the lookouts' order, so only the latest can be near. */
  double reach = LINK_SPACING + navmesh->agent.jump_distance + margins(&navmesh->agent);
  for (guint i = proposals->len; i-- > 0;) {
    const CwProposal *other = &g_array_index(proposals, CwProposal, i);
    if (other->from.z < proposal.from.z - reach)
      break;
    if ((is_near(navmesh, other->from, proposal.from) &&
         is_near(navmesh, other->to, proposal.to)) ||
        (is_near(navmesh, other->from, proposal.to) && is_near(navmesh, other->to, proposal.from)))
      return true;
  }
  return false;
}

static bool saves_walking(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  g_autoptr(CwPath) path = cw_path_find(navmesh, from, to);
  if (path->status != CW_PATH_REACHED ||
      path->length > WORTHWHILE * cw_distance(from, to) + LINK_SPACING)
    return true;
  /* An end on a pruned island was moved to other ground. */
  return cw_distance(g_array_index(path->points, CwVec3, 0), from) +
             cw_distance(g_array_index(path->points, CwVec3, path->points->len - 1), to) >
         navmesh->agent.voxel;
}

/* A blocked strip or a narrow door is level ground, and no place to jump. */
static bool needs_jumping(const CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  const CwAgent *agent = &navmesh->agent;
  int samples = (int)ceil(cw_distance_across(from, to) / agent->voxel);
  for (int i = 1; i < samples; i++) {
    CwVec3 point = cw_mix(from, to, (double)i / samples);
    if (cw_survey_is_clear(navmesh->bake->level, raised(point, from.y + agent->climb),
                           raised(point, from.y - agent->climb)))
      return true;
  }
  return false;
}

static bool within_link_range(const CwBake *bake, CwVec3 from, CwVec3 to) {
  CwCell a = cw_bake_tile_at(bake, from), b = cw_bake_tile_at(bake, to);
  return abs(a.x - b.x) <= 1 && abs(a.z - b.z) <= 1;
}

GArray *cw_propose_links(CwNavmesh *navmesh, CwProgress *progress, GError **error) {
  g_autoptr(GArray) lookouts = find_lookouts(navmesh, 0, UINT64_MAX, JUMP_LOOKOUT_SPACING);
  g_autoptr(GArray) proposals = g_array_new(FALSE, FALSE, sizeof(CwProposal));
  cw_progress_add_work(progress, (int)lookouts->len);
  for (guint i = 0; i < lookouts->len; i++) {
    if (!cw_progress_check(progress, error))
      return NULL;
    cw_progress_step(progress);
    const Lookout *lookout = &g_array_index(lookouts, Lookout, i);
    CwProposal proposal = {lookout->at};
    if (!find_landing(navmesh, lookout, &proposal.to))
      continue;
    proposal.two_way =
        proposal.from.y - proposal.to.y <=
        MAX(navmesh->agent.jump_height, navmesh->agent.climb) + navmesh->agent.voxel_height / 2;
    if (within_link_range(navmesh->bake, proposal.from, proposal.to) &&
        !repeats(navmesh, proposals, proposal) &&
        needs_jumping(navmesh, proposal.from, proposal.to) &&
        saves_walking(navmesh, proposal.from, proposal.to))
      g_array_append_val(proposals, proposal);
  }
  return g_steal_pointer(&proposals);
}

typedef struct {
  CwVec3 ends[2];
  double distance;
} Approach;

/* How far beyond its limit a thing may be and still look meant for the agent. */
static bool only_just_fails(const CwAgent *agent, const CwWhy *why) {
  switch (why->reason) {
  case CW_REASON_SLOPE:
    return why->limit > 0 && why->measured <= agent->slope + 5;
  case CW_REASON_STEP:
    return why->limit > 0 && why->measured <= 1.3 * agent->climb;
  case CW_REASON_HEADROOM:
    return why->measured >= 0.85 * agent->height;
  case CW_REASON_CLEARANCE:
    return why->measured >= 1.7 * agent->radius && why->limit > 0;
  default:
    return false;
  }
}

/* The first other island outward, if it is in sight. The reach allows for a doorway or a ramp. */
static uint32_t find_neighbour(CwNavmesh *navmesh, const Lookout *lookout, Approach *approach) {
  const CwAgent *agent = &navmesh->agent;
  uint32_t own = cw_island_of(navmesh, cw_graph_polygon(navmesh, lookout->polygon));
  double stride = margins(agent) / 3;
  for (int step = 2; step <= 12; step++) {
    CwVec3 point = cw_add(lookout->at, cw_scale(lookout->outward, step * stride));
    CwWaypoint found =
        cw_graph_nearest(navmesh, point, stride / 2, 1.2 * step * stride, CW_POLYGON_CLOSED_DOOR);
    uint32_t island =
        found.polygon ? cw_island_of(navmesh, cw_graph_polygon(navmesh, found.polygon)) : own;
    *approach = (Approach){{lookout->at, found.at}, cw_distance(lookout->at, found.at)};
    if (island == own)
      continue;
    CwVec3 chest = {0, 0.6 * agent->height, 0};
    return cw_survey_is_clear(navmesh->bake->level, cw_add(lookout->at, chest),
                              cw_add(found.at, chest))
               ? island
               : CW_NO_ISLAND;
  }
  return CW_NO_ISLAND;
}

GArray *cw_near_misses(CwNavmesh *navmesh, const CwProgress *progress) {
  /* The largest island has most of the edges, and is seen from the others anyway. */
  g_autoptr(GArray) lookouts =
      find_lookouts(navmesh, 1, LARGEST_ISLANDS, MAX(navmesh->agent.radius, navmesh->agent.voxel));
  g_autofree Approach *pairs = g_new0(Approach, (size_t)LARGEST_ISLANDS * LARGEST_ISLANDS);
  for (guint i = 0; i < lookouts->len && cw_progress_check(progress, NULL); i++) {
    const Lookout *lookout = &g_array_index(lookouts, Lookout, i);
    Approach approach;
    uint32_t own = cw_island_of(navmesh, cw_graph_polygon(navmesh, lookout->polygon)),
             other = find_neighbour(navmesh, lookout, &approach);
    if (other >= LARGEST_ISLANDS)
      continue;
    Approach *best = &pairs[MIN(own, other) * LARGEST_ISLANDS + MAX(own, other)];
    if (best->distance == 0 || approach.distance < best->distance)
      *best = approach;
  }
  GArray *misses = g_array_new(FALSE, FALSE, sizeof(CwWhy));
  g_array_set_clear_func(misses, (GDestroyNotify)cw_why_clear);
  for (int i = 0, explained = 0; i < LARGEST_ISLANDS * LARGEST_ISLANDS &&
                                 explained < MOST_EXPLAINED && cw_progress_check(progress, NULL);
       i++) {
    if (pairs[i].distance == 0)
      continue;
    CwWhy why = cw_gap_explain(navmesh, pairs[i].ends[0], pairs[i].ends[1]);
    explained++;
    if (only_just_fails(&navmesh->agent, &why))
      g_array_append_val(misses, why);
    else
      cw_why_clear(&why);
  }
  return misses;
}
