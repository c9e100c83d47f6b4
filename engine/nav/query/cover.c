#include "nav/query/cover.h"

#include "nav/bake/prop_shape.h"
#include "nav/query/graph.h"
#include "world/ray.h"

/* In metres. */
#define SPACING 1.5
#define SHORTEST_EDGE 0.4
#define BEYOND_RADIUS 0.6 /* how much farther than its radius an agent's cover may be */
#define PEEK_DEPTH 1.0    /* how far past the cover's face a peek must see */
/* As fractions of the agent's height. */
#define CROUCHED 0.45
#define STANDING 0.9

#define STEEPEST_FACE 0.7 /* the upward part of the normal of what still counts as a wall */
#define WIDEST_THREAT 0.6 /* the cosine of the angle from `facing` */

struct CwCover {
  CwBake *bake; /* NULL for a navmesh from a file */
  CwVec3 corner;
  double tile_width;
  CwTree tiles; /* cw_cell_key() -> an array of CwCoverPoint */
};

typedef struct {
  const CwNavmesh *navmesh;
  const CwLevel *level;
  double reach; /* of a ray toward the cover */
  GArray *cells;
  GArray **found; /* by cell */
} Search;

typedef struct {
  const Search *search;
  GPtrArray *entities;
  GArray *points;
} TileSearch;

static double farthest_look(const Search *search) {
  return search->reach + PEEK_DEPTH + CW_PEEK_STEP;
}

static bool meets(const TileSearch *tile, CwVec3 from, CwVec3 way, double reach, CwHit *hit) {
  return cw_level_cast_among(tile->search->level, tile->entities, (CwRay){from, way}, reach,
                             CW_RAY_SOLID | CW_RAY_SHAPES, hit);
}

static bool can_peek(const TileSearch *tile, const CwCoverPoint *point, CwVec3 eye, int side) {
  CwVec3 aside = cw_scale(cw_cover_left(point), side);
  CwHit hit;
  return !meets(tile, cw_add(eye, cw_scale(aside, CW_PEEK_STEP)), point->facing,
                tile->search->reach + PEEK_DEPTH, &hit) &&
         !meets(tile, eye, aside, CW_PEEK_STEP, &hit);
}

static void try_point(const TileSearch *tile, CwCoverPoint point) {
  double height = tile->search->navmesh->agent.height, reach = tile->search->reach;
  CwVec3 low = cw_add(point.at, cw_vec3(0, CROUCHED * height, 0)),
         high = cw_add(point.at, cw_vec3(0, STANDING * height, 0));
  CwHit hit;
  if (!meets(tile, low, point.facing, reach, &hit) || hit.normal.y > STEEPEST_FACE)
    return;
  point.is_high = meets(tile, high, point.facing, reach, &hit);
  point.peek_left = can_peek(tile, &point, point.is_high ? high : low, 1);
  point.peek_right = can_peek(tile, &point, point.is_high ? high : low, -1);
  g_array_append_val(tile->points, point);
}

static bool is_wall(CwPolygon polygon, int edge) {
  CW_EACH_PORTAL (portal, polygon)
    if (portal->edge == edge && polygon.data->neighbours[edge] != 0)
      return false;
  return true;
}

static void search_edge(TileSearch *tile, CwPolygon polygon, int edge) {
  const CwNavmesh *navmesh = tile->search->navmesh;
  CwVec3 a = cw_polygon_corner(navmesh, polygon, edge),
         b = cw_polygon_corner(navmesh, polygon, edge + 1);
  double length = cw_distance_across(a, b);
  if (length < SHORTEST_EDGE)
    return;
  CwVec3 outward = {(a.z - b.z) / length, 0, (b.x - a.x) / length};
  int count = (int)ceil(length / SPACING);
  for (int i = 0; i < count; i++)
    try_point(tile, (CwCoverPoint){cw_mix(a, b, (i + 0.5) / count), outward,
                                   .polygon = (uint16_t)polygon.index});
}

static bool is_baked(const CwEntity *entity) {
  for (size_t i = 0; i < entity->part_count; i++)
    if (cw_part_baked_mesh(&entity->parts[i]))
      return true;
  return false;
}

static GPtrArray *baked_entities_near(const Search *search, const CwTileHeader *header) {
  CwBox box = {cw_vec3(header->low[0], header->low[1], header->low[2]),
               cw_vec3(header->high[0], header->high[1] + header->height, header->high[2])};
  box =
      (CwBox){cw_add(box.low, search->navmesh->origin), cw_add(box.high, search->navmesh->origin)};
  GPtrArray *entities =
      cw_level_entities_in(search->level, cw_box_grow(box, farthest_look(search)));
  for (guint i = entities->len; i-- > 0;)
    if (!is_baked(entities->pdata[i]))
      g_ptr_array_remove_index_fast(entities, i);
  return entities;
}

static void search_tile(size_t index, void *data) {
  const Search *search = data;
  const CwTileSlot *slot =
      cw_graph_slot_at(search->navmesh, g_array_index(search->cells, CwCell, index));
  if (!slot)
    return;
  g_autoptr(GPtrArray) entities = baked_entities_near(search, slot->data.header);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CwCoverPoint));
  TileSearch tile = {search, entities, points};
  for (int i = 0; i < slot->data.header->ground_count; i++) {
    CwPolygon polygon = cw_graph_polygon(search->navmesh, slot->ref + (uint32_t)i);
    for (int edge = 0; edge < polygon.data->corner_count; edge++)
      if (is_wall(polygon, edge))
        search_edge(&tile, polygon, edge);
  }
  search->found[index] = points->len > 0 ? g_steal_pointer(&points) : NULL;
}

static void list_round_change(uint64_t key, const void *before, const void *after, void *data) {
  const Search *search = data;
  CwCell at = cw_cell_of_key(key);
  int ring = (int)ceil(farthest_look(search) / search->navmesh->lattice.tile_width);
  for (int z = at.z - ring; z <= at.z + ring; z++)
    for (int x = at.x - ring; x <= at.x + ring; x++)
      g_array_append_vals(search->cells, &(CwCell){x, z}, 1);
}

static int compare_cells(const void *a, const void *b) {
  uint64_t first = cw_cell_key(*(const CwCell *)a), second = cw_cell_key(*(const CwCell *)b);
  return (first > second) - (first < second);
}

static void drop_repeats(GArray *cells) {
  g_array_sort(cells, compare_cells);
  CwCell *items = (CwCell *)(void *)cells->data;
  guint kept = 0;
  for (guint i = 0; i < cells->len; i++)
    if (kept == 0 || compare_cells(&items[kept - 1], &items[i]) != 0)
      items[kept++] = items[i];
  g_array_set_size(cells, kept);
}

CwCover *cw_cover_new(const CwNavmesh *navmesh, const CwLevel *level, const CwCover *previous,
                      int threads) {
  const float *origin = navmesh->lattice.origin;
  CwCover *cover = g_new(CwCover, 1);
  *cover = (CwCover){navmesh->bake ? cw_bake_ref(navmesh->bake) : NULL,
                     cw_add(navmesh->origin, cw_vec3(origin[0], origin[1], origin[2])),
                     navmesh->lattice.tile_width,
                     {.free_value = (GDestroyNotify)g_array_unref}};
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(CwCell));
  Search search = {navmesh, level, navmesh->agent.radius + BEYOND_RADIUS, cells};
  if (previous && previous->bake && cover->bake) {
    cover->tiles = cw_tree_copy(&previous->tiles);
    cw_tree_compare(&previous->bake->tiles, &cover->bake->tiles, list_round_change, &search);
    drop_repeats(cells);
  } else {
    for (const CwTileSlot *slot = navmesh->slots;
         slot < navmesh->slots + navmesh->lattice.max_tiles; slot++)
      if (slot->ref)
        g_array_append_vals(cells, &(CwCell){slot->data.header->x, slot->data.header->z}, 1);
  }
  g_autofree GArray **found = search.found = g_new0(GArray *, cells->len);
  cw_parallel_for(cells->len, threads, search_tile, &search);
  for (guint i = 0; i < cells->len; i++)
    cw_tree_set(&cover->tiles, cw_cell_key(g_array_index(cells, CwCell, i)), found[i]);
  return cover;
}

void cw_cover_free(CwCover *cover) {
  if (!cover)
    return;
  g_clear_pointer(&cover->bake, cw_bake_unref);
  cw_tree_clear(&cover->tiles);
  g_free(cover);
}

const GArray *cw_cover_of_tile(const CwCover *cover, CwCell tile) {
  return cw_tree_get(&cover->tiles, cw_cell_key(tile));
}

typedef struct {
  const CwNavmesh *navmesh;
  CwVec3 centre;
  double reach;
  GArray *points;
} Listing;

static void list_tile(uint64_t key, const void *value, void *data) {
  const Listing *listing = data;
  const GArray *points = value;
  const CwTileSlot *slot =
      listing->navmesh ? cw_graph_slot_at(listing->navmesh, cw_cell_of_key(key)) : NULL;
  for (guint i = 0; i < points->len; i++) {
    const CwCoverPoint *point = &g_array_index(points, CwCoverPoint, i);
    if (cw_distance(point->at, listing->centre) <= listing->reach &&
        !(slot && slot->states[point->polygon] == CW_POLYGON_PRUNED))
      g_array_append_vals(listing->points, point, 1);
  }
}

GArray *cw_cover_near(const CwCover *cover, const CwNavmesh *navmesh, CwVec3 point, double reach) {
  Listing listing = {navmesh, point, reach, g_array_new(FALSE, FALSE, sizeof(CwCoverPoint))};
  double ring = ceil(reach / cover->tile_width);
  if (4 * ring * ring > (double)cover->tiles.count) {
    cw_tree_each(&cover->tiles, 0, UINT64_MAX, list_tile, &listing);
    return listing.points;
  }
  CwVec3 middle = cw_scale(cw_subtract(point, cover->corner), 1 / cover->tile_width);
  for (int z = (int)floor(middle.z - ring); z <= (int)floor(middle.z + ring); z++)
    for (int x = (int)floor(middle.x - ring); x <= (int)floor(middle.x + ring); x++) {
      uint64_t key = cw_cell_key((CwCell){x, z});
      cw_tree_each(&cover->tiles, key, key, list_tile, &listing);
    }
  return listing.points;
}

GArray *cw_cover_all(const CwCover *cover, const CwNavmesh *navmesh) {
  return cw_cover_near(cover, navmesh, cover->corner, INFINITY);
}

bool cw_cover_faces(const CwCoverPoint *point, CwVec3 threat) {
  return cw_dot(point->facing, cw_subtract(threat, point->at)) >
         WIDEST_THREAT * cw_distance_across(point->at, threat);
}
