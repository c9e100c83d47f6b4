#include "render/streamer.h"

#include "render/mesher.h"
#include "world/platter.h"

/* A tile splits when it is nearer than so many of its own widths. Chunks reach farthest, since only
 * they show overhangs and rooms. */
#define CHUNK_WIDTHS 2.2
#define DISTANT_WIDTHS 1.1
#define WIDEST_QUAD_PIXELS 4.2 /* in an orthographic view */
#define SLACK 1.3              /* what is loaded stays until it is so much farther */
#define HAZE_DEPTHS 5          /* beyond which nothing can be made out */
#define FEWEST_TILES 16

typedef struct {
  CwLodTile tile;
  uint64_t key;
  double distance, urgency; /* the lower, the sooner */
  size_t bytes;
  bool loaded, stale;
  bool outdated; /* the chunk mesh that is on its way is stale already */
  bool wanted, split, is_root, was_split;
  CwShowing showing, told;
} Node;

struct CwStreamer {
  CwMesher *mesher;
  CwLevel *level;
  CwCamera camera;
  CwLens lens;
  CwTree nodes;
  GPtrArray *wanted;        /* Node */
  size_t budget, allowance; /* in bytes, and the tiles that those have been found to hold */
  CwStreamerUse use;
  bool must_plan, must_arrange;
};

CwStreamer *cw_streamer_new(size_t budget, void (*ready)(void *data), void *data) {
  CwStreamer *streamer = g_new(CwStreamer, 1);
  *streamer = (CwStreamer){.mesher = cw_mesher_new(ready, data),
                           .nodes = {.free_value = g_free},
                           .wanted = g_ptr_array_new(),
                           .budget = budget,
                           .allowance = SIZE_MAX / 2};
  return streamer;
}

void cw_streamer_free(CwStreamer *streamer) {
  if (!streamer)
    return;
  cw_mesher_free(streamer->mesher);
  cw_level_free(streamer->level);
  cw_tree_clear(&streamer->nodes);
  g_ptr_array_unref(streamer->wanted);
  g_free(streamer);
}

static Node *find(const CwStreamer *streamer, CwLodTile tile) {
  return (Node *)cw_tree_get(&streamer->nodes, cw_cell_key(cw_lod_tile_name(tile)));
}

static void list_node(uint64_t key, const void *node, void *nodes) {
  g_ptr_array_add(nodes, (void *)node);
}

static GPtrArray *all_nodes(const CwStreamer *streamer) {
  GPtrArray *nodes = g_ptr_array_sized_new((guint)streamer->nodes.count);
  cw_tree_each(&streamer->nodes, 0, UINT64_MAX, list_node, nodes);
  return nodes;
}

static CwLodTile child_of(CwLodTile tile, int index) {
  return (CwLodTile){tile.level - 1, {2 * tile.at.x + index % 2, 2 * tile.at.z + index / 2}};
}

static double width_of(const CwStreamer *streamer, int level) {
  return (CW_CHUNK_SIDE << level) * cw_grid_spacing(&streamer->level->terrain.grid);
}

/* Empty outside the world. */
static CwBox box_of(const CwStreamer *streamer, CwLodTile tile) {
  const CwTerrain *terrain = &streamer->level->terrain;
  CwBox box = cw_grid_range_bounds(&terrain->grid, cw_lod_tile_cells(tile));
  box.low.y = -INFINITY;
  box.high.y = INFINITY;
  box = cw_box_clip(box, terrain->reach);
  return box.low.x <= box.high.x && box.low.z <= box.high.z ? box : cw_box_empty();
}

static CwVec3 focus_of(const CwStreamer *streamer) {
  return streamer->lens.perspective ? streamer->lens.eye : streamer->camera.target;
}

static double distance_to(const CwStreamer *streamer, CwBox box) {
  CwVec3 focus = focus_of(streamer);
  return cw_distance(focus, cw_vec3(CLAMP(focus.x, box.low.x, box.high.x),
                                    CLAMP(focus.y, box.low.y, box.high.y),
                                    CLAMP(focus.z, box.low.z, box.high.z)));
}

static double sight_of(const CwStreamer *streamer) {
  const CwLens *lens = &streamer->lens;
  if (lens->perspective)
    return fmin(lens->far, HAZE_DEPTHS * cw_camera_haze_depth(&streamer->camera));
  CwBox reach = streamer->level->terrain.reach;
  double rise =
      fmax(reach.high.y - streamer->camera.target.y, streamer->camera.target.y - reach.low.y);
  return lens->half_width + (lens->half_height + rise) / fmax(fabs(lens->forward.y), 0.1);
}

static bool wants_to_split(const CwStreamer *streamer, const Node *node) {
  double slack = node->was_split ? SLACK : 1, width = width_of(streamer, node->tile.level);
  if (node->tile.level == 0)
    return false;
  if (streamer->lens.perspective)
    return node->distance < slack * width * (node->tile.level == 1 ? CHUNK_WIDTHS : DISTANT_WIDTHS);
  double quad_pixels =
      width / CW_CHUNK_SIDE * streamer->camera.height / (2 * streamer->lens.half_height);
  double margin = width_of(streamer, 0) * (node->was_split ? 1.5 : 0.25);
  return slack * quad_pixels > WIDEST_QUAD_PIXELS &&
         cw_lens_sees(&streamer->lens, cw_box_grow(box_of(streamer, node->tile), margin));
}

static Node *want(CwStreamer *streamer, CwLodTile tile, CwBox box) {
  Node *node = find(streamer, tile);
  if (!node) {
    node = g_new(Node, 1);
    *node = (Node){tile, cw_cell_key(cw_lod_tile_name(tile))};
    cw_tree_set(&streamer->nodes, node->key, node);
  }
  node->wanted = true;
  node->urgency = node->distance = distance_to(streamer, box);
  g_ptr_array_add(streamer->wanted, node);
  return node;
}

static void want_roots(CwStreamer *streamer) {
  double sight = sight_of(streamer);
  int level = 1;
  while (level < CW_HIGHEST_TILE_LEVEL && width_of(streamer, level) < sight / 2)
    level++;
  CwVec3 focus = focus_of(streamer);
  CwCellRange cells = cw_grid_range(&streamer->level->terrain.grid,
                                    cw_box_grow((CwBox){focus, focus}, SLACK * sight));
  int shift = CW_CHUNK_SHIFT + level;
  CW_EACH_CELL (at, ((CwCellRange){{cells.low.x >> shift, cells.low.z >> shift},
                                   {cells.high.x >> shift, cells.high.z >> shift}})) {
    CwLodTile tile = {level, at};
    CwBox box = box_of(streamer, tile);
    if (!cw_box_is_empty(box) &&
        distance_to(streamer, box) < sight * (find(streamer, tile) ? SLACK : 1))
      want(streamer, tile, box)->is_root = true;
  }
}

static double widths_away(const Node *node) {
  return ldexp(node->distance, -node->tile.level) / (node->was_split ? SLACK : 1);
}

static int largest_first(const void *a, const void *b, void *unused) {
  const Node *one = a, *other = b;
  double first = widths_away(one), second = widths_away(other);
  return first != second ? (first > second) - (first < second)
                         : (one->key < other->key) - (one->key > other->key);
}

/* Splits those that look largest first, so that the budget costs only distant detail. */
static void want_children(CwStreamer *streamer) {
  g_autoptr(GSequence) queue = g_sequence_new(NULL);
  for (guint queued = 0;;) {
    for (; queued < streamer->wanted->len; queued++)
      if (wants_to_split(streamer, streamer->wanted->pdata[queued]))
        g_sequence_insert_sorted(queue, streamer->wanted->pdata[queued], largest_first, NULL);
    if (g_sequence_is_empty(queue) || streamer->wanted->len + 4 > streamer->allowance)
      return;
    Node *node = g_sequence_get(g_sequence_get_begin_iter(queue));
    g_sequence_remove(g_sequence_get_begin_iter(queue));
    node->split = true;
    /* None of the four shows until all are there, so they share their parent's turn. */
    for (int i = 0; i < 4; i++) {
      CwBox box = box_of(streamer, child_of(node->tile, i));
      if (!cw_box_is_empty(box))
        want(streamer, child_of(node->tile, i), box)->urgency = node->distance;
    }
  }
}

static int most_urgent_first(const void *a, const void *b) {
  const Node *one = *(const Node *const *)a, *other = *(const Node *const *)b;
  if (one->stale != other->stale)
    return other->stale - one->stale;
  if (one->urgency != other->urgency)
    return (one->urgency > other->urgency) - (one->urgency < other->urgency);
  return other->tile.level - one->tile.level;
}

static void order_tiles(CwStreamer *streamer) {
  g_autoptr(GPtrArray) needed = g_ptr_array_new();
  for (guint i = 0; i < streamer->wanted->len; i++) {
    Node *node = streamer->wanted->pdata[i];
    if (!node->loaded || (node->stale && !node->split))
      g_ptr_array_add(needed, node);
  }
  g_ptr_array_sort(needed, most_urgent_first);
  g_autofree CwCell *names = g_new(CwCell, needed->len);
  for (guint i = 0; i < needed->len; i++)
    names[i] = cw_lod_tile_name(((const Node *)needed->pdata[i])->tile);
  cw_mesher_want(streamer->mesher, streamer->level, names, needed->len);
  streamer->use.pending = needed->len;
}

static void plan(CwStreamer *streamer) {
  for (guint i = 0; i < streamer->wanted->len; i++) {
    Node *node = streamer->wanted->pdata[i];
    node->was_split = node->split;
    node->wanted = node->split = node->is_root = false;
  }
  g_ptr_array_set_size(streamer->wanted, 0);
  want_roots(streamer);
  want_children(streamer);
  order_tiles(streamer);
  streamer->must_plan = false;
  streamer->must_arrange = true;
}

static bool is_touched(const CwStreamer *streamer, CwLodTile tile, const GArray *changes) {
  CwCellRange cells = cw_range_grow(cw_lod_tile_cells(tile), CW_CHUNK_MESH_MARGIN << tile.level);
  for (guint i = 0; i < changes->len; i++)
    if (cw_wrap_meets(streamer->level->terrain.source->poles,
                      g_array_index(changes, CwCellRange, i), cells, NULL))
      return true;
  return false;
}

static void take_level(CwStreamer *streamer, const CwLevel *level) {
  g_autoptr(CwLevel) before = streamer->level;
  streamer->level = cw_level_copy(level);
  streamer->must_plan = true;
  if (!before)
    return;
  /* First, so that no worker begins on the old level once its tile has been looked at. */
  cw_mesher_want(streamer->mesher, level, NULL, 0);
  g_autoptr(GArray) changes = cw_terrain_changes(&before->terrain, &level->terrain);
  g_autoptr(GPtrArray) nodes = all_nodes(streamer);
  bool alike = cw_meshes_alike(before, level);
  for (guint i = 0; i < nodes->len; i++) {
    Node *node = nodes->pdata[i];
    if (alike && !is_touched(streamer, node->tile, changes))
      continue;
    node->stale = node->loaded;
    node->outdated = cw_mesher_is_making(streamer->mesher, cw_lod_tile_name(node->tile));
  }
}

void cw_streamer_sync(CwStreamer *streamer, const CwLevel *level, const CwCamera *camera) {
  if (!streamer->level || !cw_level_same(streamer->level, level))
    take_level(streamer, level);
  streamer->must_plan |= !cw_camera_equal(&streamer->camera, camera);
  streamer->camera = *camera;
  streamer->lens = cw_camera_lens(camera);
  /* Room that has come free is used again, but not all of it, or tiles would come and go. */
  if (streamer->must_plan && streamer->use.pending == 0 &&
      streamer->use.bytes < streamer->budget / 10 * 7)
    streamer->allowance = MAX(streamer->allowance, streamer->use.tiles + streamer->use.tiles / 8);
  if (streamer->must_plan)
    plan(streamer);
}

static size_t bytes_of(const CwChunkMesh *mesh) {
  if (!mesh)
    return 0;
  return mesh->vertices->len * sizeof(CwChunkVertex) + mesh->triangles->len * sizeof(CwTriangle) +
         bytes_of(mesh->coarse) + bytes_of(mesh->hem);
}

static void keep_to_budget(CwStreamer *streamer) {
  size_t bytes = 0, tiles = 0;
  for (guint i = 0; streamer->use.bytes > streamer->budget && i < streamer->wanted->len; i++) {
    const Node *node = streamer->wanted->pdata[i];
    bytes += node->bytes;
    tiles += node->loaded;
  }
  if (bytes > streamer->budget && streamer->allowance > FEWEST_TILES) {
    streamer->allowance = MAX(FEWEST_TILES, MIN(tiles, streamer->allowance) / 10 * 9);
    plan(streamer);
  }
}

static void note_loaded(CwStreamer *streamer, Node *node, const CwChunkMesh *mesh) {
  streamer->use.bytes += bytes_of(mesh) - node->bytes;
  streamer->use.tiles += !node->loaded;
  streamer->use.loads++;
  node->bytes = bytes_of(mesh);
  node->loaded = true;
  node->stale = node->outdated;
  node->outdated = false;
  node->told = CW_SHOWING_GONE;
  streamer->must_arrange = true;
  keep_to_budget(streamer);
}

CwChunkMesh *cw_streamer_take(CwStreamer *streamer, bool wait, CwCell *name) {
  while (true) {
    CwChunkMesh *mesh =
        wait ? cw_mesher_wait(streamer->mesher, name) : cw_mesher_take(streamer->mesher, name);
    Node *node = mesh ? find(streamer, cw_lod_tile_named(*name)) : NULL;
    if (node) {
      note_loaded(streamer, node, mesh);
      return mesh;
    }
    if (!mesh && wait)
      order_tiles(streamer);
    if (!mesh && (!wait || streamer->use.pending == 0))
      return NULL;
    cw_chunk_mesh_free(mesh);
  }
}

static bool can_show(const CwStreamer *streamer, CwLodTile tile);

static bool children_can_show(const CwStreamer *streamer, CwLodTile tile) {
  for (int i = 0; i < 4; i++)
    if (tile.level == 0 || !can_show(streamer, child_of(tile, i)))
      return false;
  return true;
}

static bool can_show(const CwStreamer *streamer, CwLodTile tile) {
  const Node *node = find(streamer, tile);
  if (!node)
    return cw_box_is_empty(box_of(streamer, tile));
  return node->loaded || children_can_show(streamer, tile);
}

static void show(CwStreamer *streamer, CwLodTile tile) {
  Node *node = find(streamer, tile);
  if (node && node->loaded && !(node->split && children_can_show(streamer, tile)))
    node->showing = CW_SHOWING_PLAIN;
  else
    for (int i = 0; node && tile.level > 0 && i < 4; i++)
      show(streamer, child_of(tile, i));
}

static bool needs_hem(const CwStreamer *streamer, CwLodTile tile) {
  CW_EACH_CELL (at, cw_range_grow((CwCellRange){tile.at, tile.at}, 1)) {
    const Node *neighbour = find(streamer, (CwLodTile){tile.level, at});
    if (neighbour ? neighbour->showing < CW_SHOWING_PLAIN
                  : !cw_box_is_empty(box_of(streamer, (CwLodTile){tile.level, at})))
      return true;
  }
  return false;
}

/* A tile whose chunk mesh is on its way stays, since only it knows whether that chunk mesh is
 * stale. */
static bool is_needless(CwStreamer *streamer, const Node *node) {
  return !node->wanted && node->showing < CW_SHOWING_PLAIN &&
         !cw_mesher_is_making(streamer->mesher, cw_lod_tile_name(node->tile));
}

GArray *cw_streamer_arrange(CwStreamer *streamer) {
  GArray *news = g_array_new(false, false, sizeof(CwTileNews));
  if (!streamer->must_arrange)
    return news;
  streamer->must_arrange = false;
  g_autoptr(GPtrArray) nodes = all_nodes(streamer);
  for (guint i = 0; i < nodes->len; i++)
    ((Node *)nodes->pdata[i])->showing = CW_SHOWING_HIDDEN;
  for (guint i = 0; i < streamer->wanted->len && ((Node *)streamer->wanted->pdata[i])->is_root; i++)
    show(streamer, ((Node *)streamer->wanted->pdata[i])->tile);
  for (guint i = 0; i < nodes->len; i++) {
    Node *node = nodes->pdata[i];
    if (node->showing == CW_SHOWING_PLAIN && needs_hem(streamer, node->tile))
      node->showing = CW_SHOWING_HEMMED;
    bool goes = is_needless(streamer, node);
    CwTileNews item = {cw_lod_tile_name(node->tile), goes ? CW_SHOWING_GONE : node->showing};
    if (node->loaded && (goes || node->told != item.showing))
      g_array_append_val(news, item);
    node->told = item.showing;
    if (goes) {
      streamer->use.bytes -= node->bytes;
      streamer->use.tiles -= node->loaded;
      cw_tree_set(&streamer->nodes, node->key, NULL);
    }
  }
  order_tiles(streamer);
  return news;
}

CwStreamerUse cw_streamer_use(const CwStreamer *streamer) {
  return streamer->use;
}
