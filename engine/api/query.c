/* Each call takes the world's latest snapshot, and gives it back before it returns. So an idle
 * query keeps no old navmesh alive. */
#include "api/rays.h"
#include "api/world.h"
#include "nav/diagnose/why.h"
#include "nav/query/stretches.h"
#include "nav/query/tile_set.h"
#include "nav/query/vicinity.h"
#include "nav/query/view.h"

#define AVOIDANCE_SHIFT 1 /* from the bit of a CwLinkKind to that of its CausewayFilter */
G_STATIC_ASSERT(CAUSEWAY_AVOID_JUMPS == 1 << (CW_LINK_JUMP + AVOIDANCE_SHIFT) &&
                CAUSEWAY_AVOID_TELEPORTERS == 1 << (CW_LINK_TELEPORTER + AVOIDANCE_SHIFT));

struct CausewayQuery {
  CausewayWorld *world;
  const char *agent; /* interned */
  unsigned filter;
  CwValue *costs; /* by the area's name */
  CwNavmesh *view;
  uint64_t revision; /* that the view is of; 0 once the filter has changed */

  /* The latest results. */
  CwPath *found;
  CausewayPath path;
  GArray *stretches, *cover;
  CausewayProbe ray, move, wall;
  CausewayHit hit;
  CwWhy reason;
  CausewayWhy why;
  GBytes *bytes;
  CausewayTile tile;
};

/* A snapshot, for as long as a call runs. */
typedef struct {
  CwRebaker *rebaker;
  const CwNavSnapshot *snapshot;
  int index;       /* of the agent's navmesh */
  CwNavmesh *view; /* NULL, with an error, if there is no such agent */
} Hold;

static void let_go(Hold *hold) {
  cw_rebaker_release(hold->rebaker, hold->snapshot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hold, let_go)

static void look_again(CausewayQuery *query, const CwNavmesh *shared) {
  CwNavFilter filter = {.avoided_links = query->filter >> AVOIDANCE_SHIFT & ~(1U << CW_LINK_NONE),
                        query->filter & CAUSEWAY_THROUGH_CLOSED_DOORS};
  for (size_t i = 0; i < G_N_ELEMENTS(filter.costs); i++) {
    const char *area = g_quark_to_string(cw_navmesh_areas(shared)->items[i].name);
    filter.costs[i] = area ? cw_value_get_number(query->costs, area) : 0;
  }
  bool is_filtered = filter.avoided_links || filter.opens_doors || cw_value_count(query->costs) > 0;
  query->view = cw_navmesh_view(shared, is_filtered ? &filter : NULL, query->view);
}

static Hold take_hold(CausewayQuery *query) {
  const CwNavSnapshot *snapshot = cw_rebaker_acquire(query->world->rebaker);
  Hold hold = {query->world->rebaker, snapshot, cw_snapshot_find(snapshot, query->agent)};
  if (hold.index < 0) {
    cw_api_refuse(_("the world has no agent \"%s\""), query->agent);
    return hold;
  }
  if (query->revision != snapshot->revision)
    look_again(query, snapshot->navmeshes->pdata[hold.index]);
  query->revision = snapshot->revision;
  hold.view = query->view;
  return hold;
}

static bool has_agent(CausewayQuery *query) {
  g_auto(Hold) hold = take_hold(query);
  return hold.view != NULL;
}

CausewayQuery *causeway_query_new(CausewayWorld *world, const char *agent) {
  CW_API_REQUIRE(world, NULL);
  CausewayQuery *query = g_new(CausewayQuery, 1);
  *query = (CausewayQuery){
      cw_api_world_ref(world), g_intern_string(agent ? agent : CW_DEFAULT_AGENT),
      .costs = cw_value_new_map(), .stretches = g_array_new(FALSE, FALSE, sizeof(CausewayStretch)),
      g_array_new(FALSE, FALSE, sizeof(CausewayCover))};
  if (!has_agent(query))
    g_clear_pointer(&query, causeway_query_free);
  return query;
}

void causeway_query_free(CausewayQuery *query) {
  if (!query)
    return;
  g_clear_pointer(&query->view, cw_navmesh_free);
  g_clear_pointer(&query->found, cw_path_free);
  g_clear_pointer(&query->bytes, g_bytes_unref);
  cw_why_clear(&query->reason);
  cw_value_unref(query->costs);
  g_array_unref(query->stretches);
  g_array_unref(query->cover);
  causeway_world_free(query->world);
  g_free(query);
}

bool causeway_query_set_filter(CausewayQuery *query, unsigned filter) {
  CW_API_REQUIRE(query && filter < 2 * CAUSEWAY_AVOID_TELEPORTERS, false);
  if ((query->filter ^ filter) & ~CAUSEWAY_ALLOW_PARTIAL)
    query->revision = 0;
  query->filter = filter;
  return true;
}

bool causeway_query_set_cost(CausewayQuery *query, const char *area, double cost) {
  CW_API_REQUIRE(query && area && (cost == 0 || cost == INFINITY || (cost >= 0.01 && cost <= 1000)),
                 false);
  g_auto(Hold) hold = take_hold(query);
  GError *error = NULL;
  if (!cw_catalog_require(hold.snapshot->level->catalog, "area", area, &error))
    return cw_api_fail(error);
  if (cw_value_get_number(query->costs, area) != cost)
    query->revision = 0;
  cw_value_set(query->costs, area, cost == 0 ? NULL : cw_value_new_number(cost));
  return true;
}

static void list_stretches(CausewayQuery *query) {
  g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(CwPathStretch));
  cw_path_list_stretches(query->view, own);
  for (guint i = 0; i < own->len; i++) {
    const CwPathStretch *from = &g_array_index(own, CwPathStretch, i);
    CausewayStretch stretch = {
        sizeof stretch,
        cw_api_point(from->from),
        cw_api_point(from->to),
        cw_api_text(g_quark_to_string(cw_navmesh_areas(query->view)->items[from->area].name)),
        from->door,
        from->link,
        cw_api_link_kind(from->link_kind)};
    g_array_append_val(query->stretches, stretch);
  }
}

const CausewayPath *causeway_query_path(CausewayQuery *query, CausewayPoint from,
                                        CausewayPoint to) {
  CW_API_REQUIRE(query, NULL);
  g_auto(Hold) hold = take_hold(query);
  if (!hold.view)
    return NULL;
  g_clear_pointer(&query->found, cw_path_free);
  query->found = cw_path_find(hold.view, cw_api_vector(from), cw_api_vector(to));
  CwVec3 nearest;
  bool is_partial = query->found->status != CW_PATH_REACHED &&
                    query->filter & CAUSEWAY_ALLOW_PARTIAL && cw_is_in_world(to) &&
                    cw_probe_approach(hold.view, cw_api_vector(from), cw_api_vector(to), &nearest);
  if (is_partial) {
    cw_path_free(query->found);
    query->found = cw_path_find(hold.view, cw_api_vector(from), nearest);
  }
  query->path = cw_api_path(query->found);
  g_array_set_size(query->stretches, 0);
  if (query->found->status == CW_PATH_REACHED) {
    list_stretches(query);
    query->path.status = is_partial ? CAUSEWAY_PARTIAL : CAUSEWAY_REACHED;
  }
  return &query->path;
}

const CausewayStretch *causeway_query_stretch(const CausewayQuery *query, size_t index) {
  CW_API_REQUIRE(query, NULL);
  return cw_api_item(query->stretches, index);
}

bool causeway_query_reaches(CausewayQuery *query, CausewayPoint from, CausewayPoint to) {
  CW_API_REQUIRE(query, false);
  g_auto(Hold) hold = take_hold(query);
  g_autoptr(CwPath) path =
      hold.view ? cw_path_find(hold.view, cw_api_vector(from), cw_api_vector(to)) : NULL;
  return path && path->status == CW_PATH_REACHED;
}

static void *refuse_off_mesh(CausewayPoint point) {
  return cw_api_refuse(_("%g,%g,%g is off the navmesh"), point.x, point.y, point.z);
}

bool causeway_query_nearest(CausewayQuery *query, CausewayPoint to, double reach,
                            CausewayPoint *nearest) {
  CW_API_REQUIRE(query && cw_is_in_world(to) && reach >= 0 && nearest, false);
  g_auto(Hold) hold = take_hold(query);
  CwVec3 point;
  if (!hold.view || !cw_probe_nearest_open(hold.view, cw_api_vector(to), reach, &point))
    return hold.view && refuse_off_mesh(to);
  *nearest = cw_api_point(point);
  return true;
}

bool causeway_query_random(CausewayQuery *query, CausewayPoint from, double reach, uint64_t seed,
                           CausewayPoint *point) {
  CW_API_REQUIRE(query && reach >= 0 && point, false);
  g_auto(Hold) hold = take_hold(query);
  CwVec3 drawn;
  if (!hold.view || !cw_probe_random(hold.view, cw_api_vector(from), reach, seed, &drawn))
    return hold.view && refuse_off_mesh(from);
  *point = cw_api_point(drawn);
  return true;
}

static const CausewayProbe *show_probe(const CwProbe *own, CausewayProbe *probe) {
  *probe = (CausewayProbe){sizeof *probe, cw_api_point(own->start), cw_api_point(own->end),
                           cw_distance_across(own->start, own->end), own->hit};
  return probe;
}

typedef bool (*Toward)(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe);

static const CausewayProbe *probe_toward(CausewayQuery *query, Toward toward, CausewayPoint from,
                                         CausewayPoint to, CausewayProbe *probe) {
  g_auto(Hold) hold = take_hold(query);
  CwProbe own;
  if (!hold.view)
    return NULL;
  return toward(hold.view, cw_api_vector(from), cw_api_vector(to), &own) ? show_probe(&own, probe)
                                                                         : refuse_off_mesh(from);
}

const CausewayProbe *causeway_query_ray(CausewayQuery *query, CausewayPoint from,
                                        CausewayPoint to) {
  CW_API_REQUIRE(query && cw_is_in_world(to), NULL);
  return probe_toward(query, cw_probe_ray, from, to, &query->ray);
}

const CausewayProbe *causeway_query_move(CausewayQuery *query, CausewayPoint from,
                                         CausewayPoint to) {
  CW_API_REQUIRE(query && cw_is_in_world(to), NULL);
  return probe_toward(query, cw_probe_move, from, to, &query->move);
}

const CausewayProbe *causeway_query_wall(CausewayQuery *query, CausewayPoint from, double reach) {
  CW_API_REQUIRE(query && reach >= 0, NULL);
  g_auto(Hold) hold = take_hold(query);
  CwProbe own;
  if (!hold.view)
    return NULL;
  return cw_probe_wall(hold.view, cw_api_vector(from), reach, &own) ? show_probe(&own, &query->wall)
                                                                    : refuse_off_mesh(from);
}

const CausewayHit *causeway_query_cast(CausewayQuery *query, CausewayPoint from,
                                       CausewayPoint direction, double reach, unsigned meets) {
  CW_API_REQUIRE(query, NULL);
  g_auto(Hold) hold = take_hold(query);
  return cw_api_cast(hold.snapshot->level, (CwApiRay){from, direction, reach, meets}, &query->hit);
}

static int nearer_first(const void *a, const void *b, void *centre) {
  double one = cw_distance(((const CwCoverPoint *)a)->at, *(CwVec3 *)centre),
         other = cw_distance(((const CwCoverPoint *)b)->at, *(CwVec3 *)centre);
  return (one > other) - (one < other);
}

size_t causeway_query_find_cover(CausewayQuery *query, CausewayPoint near_to, double reach,
                                 const CausewayPoint *threat) {
  CW_API_REQUIRE(query && cw_is_in_world(near_to) && reach >= 0, 0);
  g_auto(Hold) hold = take_hold(query);
  g_array_set_size(query->cover, 0);
  if (!hold.view)
    return 0;
  CwVec3 centre = cw_api_vector(near_to);
  g_autoptr(GArray) points = cw_cover_near(
      cw_rebaker_cover(hold.rebaker, hold.snapshot, hold.index), hold.view, centre, reach);
  g_array_sort_with_data(points, nearer_first, &centre);
  for (guint i = 0; i < points->len; i++) {
    const CwCoverPoint *own = &g_array_index(points, CwCoverPoint, i);
    CausewayCover cover = {sizeof cover, cw_api_point(own->at), cw_api_point(own->facing),
                           own->is_high, own->peek_left,        own->peek_right};
    if (!threat || cw_cover_faces(own, cw_api_vector(*threat)))
      g_array_append_val(query->cover, cover);
  }
  return query->cover->len;
}

const CausewayCover *causeway_query_cover(const CausewayQuery *query, size_t index) {
  CW_API_REQUIRE(query, NULL);
  return cw_api_item(query->cover, index);
}

const CausewayWhy *causeway_query_why(CausewayQuery *query, CausewayPoint at) {
  CW_API_REQUIRE(query && cw_is_in_world(at), NULL);
  g_auto(Hold) hold = take_hold(query);
  if (!hold.view)
    return NULL;
  g_autoptr(CwNavmesh) unfiltered =
      cw_navmesh_view(hold.snapshot->navmeshes->pdata[hold.index], NULL, NULL);
  cw_why_clear(&query->reason);
  query->reason = cw_why(unfiltered, cw_api_vector(at));
  bool walkable = query->reason.reason == CW_REASON_NONE;
  query->why =
      (CausewayWhy){sizeof query->why, walkable,
                    walkable ? "" : cw_reasons[query->reason.reason].name, query->reason.message};
  return &query->why;
}

const CausewayTile *causeway_query_tile(CausewayQuery *query, int x, int z) {
  CW_API_REQUIRE(query, NULL);
  g_auto(Hold) hold = take_hold(query);
  if (!hold.view)
    return NULL;
  const CwNavmesh *shared = hold.snapshot->navmeshes->pdata[hold.index];
  g_clear_pointer(&query->bytes, g_bytes_unref);
  query->bytes = cw_navmesh_tile(shared, (CwCell){x, z});
  query->tile =
      (CausewayTile){sizeof query->tile, .width = cw_agent_tile_width(cw_navmesh_agent(shared)),
                     cw_api_point(cw_navmesh_source(shared)->origin)};
  if (query->bytes)
    query->tile.bytes = g_bytes_get_data(query->bytes, &query->tile.byte_count);
  return &query->tile;
}
