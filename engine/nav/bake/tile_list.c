#include "nav/bake/tile_list.h"

#include "nav/bake/prop_shape.h"
#include "nav/bake/zones.h"

#include <string.h>

/* A prop that spans more tiles than this may be mostly air, so its triangles are listed instead. */
#define MANY_TILES 256

typedef struct {
  const CwBake *before, *bake;
  double margin;
  GHashTable *keys;
  bool too_many;
} List;

static double tile_count(const List *list, CwBox box) {
  double width = cw_agent_tile_width(&list->bake->agent);
  return ((box.high.x - box.low.x) / width + 1) * ((box.high.z - box.low.z) / width + 1);
}

static void add_box(List *list, CwBox box) {
  box =
      cw_box_clip(cw_box_grow(box, list->margin), cw_terrain_playable(&list->bake->level->terrain));
  if (!cw_box_is_empty(list->bake->bounds))
    box = cw_box_clip(box, list->bake->bounds);
  if (box.low.x > box.high.x || box.low.z > box.high.z)
    return;
  list->too_many |=
      !(tile_count(list, box) <= CW_MAX_TILES) || g_hash_table_size(list->keys) > CW_MAX_TILES;
  if (list->too_many)
    return;
  CwCell low = cw_bake_tile_at(list->bake, box.low), high = cw_bake_tile_at(list->bake, box.high);
  for (int z = low.z; z <= high.z; z++)
    for (int x = low.x; x <= high.x; x++) {
      uint64_t key = cw_cell_key((CwCell){x, z});
      if (!g_hash_table_contains(list->keys, &key))
        g_hash_table_add(list->keys, g_memdup2(&key, sizeof key));
    }
}

static void add_part(List *list, const CwPart *part) {
  const CwMesh *mesh = cw_part_baked_mesh(part);
  if (!mesh)
    return;
  CwBox bounds = cw_transform_box(&part->mesh_transform, mesh->bounds);
  if (tile_count(list, bounds) <= MANY_TILES) {
    add_box(list, bounds);
    return;
  }
  for (uint32_t triangle = 0; triangle < mesh->triangles->len; triangle++) {
    CwVec3 corners[3];
    CwBox box = cw_box_empty();
    cw_part_place_triangle(part, mesh, triangle, corners);
    for (int i = 0; i < 3; i++)
      box = cw_box_add(box, corners[i]);
    add_box(list, box);
  }
}

static void add_cells(CwCell chunk, CwCellRange cells, void *data) {
  List *list = data;
  add_box(list, cw_grid_range_bounds(&list->bake->level->terrain.grid, cells));
}

static void add_entity(uint64_t id, const void *value, void *list) {
  const CwEntity *entity = value;
  for (size_t i = 0; entity && i < entity->part_count; i++)
    add_part(list, &entity->parts[i]);
}

static bool same_props(const CwEntity *a, const CwEntity *b) {
  if (!a || !b || a->part_count != b->part_count)
    return false;
  for (size_t i = 0; i < a->part_count; i++) {
    const CwPart *one = &a->parts[i], *other = &b->parts[i];
    if (one->model != other->model || one->type != other->type ||
        one->is_marker != other->is_marker ||
        memcmp((const char *)&one->mesh_transform, (const char *)&other->mesh_transform,
               sizeof(CwTransform)) != 0)
      return false;
  }
  return true;
}

static void add_zones(List *list, const GArray *zones) {
  for (guint i = 0; i < zones->len; i++)
    add_box(list, g_array_index(zones, CwZone, i).bounds);
}

static void add_change(const CwEntity *before, const CwEntity *after, void *data) {
  List *list = data;
  if (!same_props(before, after)) {
    add_entity(0, before, list);
    add_entity(0, after, list);
  }
  g_autoptr(GArray) old_zones = cw_zones_new();
  g_autoptr(GArray) new_zones = cw_zones_new();
  for (size_t i = 0; before && i < before->part_count; i++)
    cw_zones_add(old_zones, list->before, (CwPartRef){before, &before->parts[i]});
  for (size_t i = 0; after && i < after->part_count; i++)
    cw_zones_add(new_zones, list->bake, (CwPartRef){after, &after->parts[i]});
  if (!cw_zones_equal(old_zones, new_zones)) {
    add_zones(list, old_zones);
    add_zones(list, new_zones);
  }
}

static List start_list(const CwBake *before, const CwBake *bake, double margin_in_voxels) {
  return (List){before, bake, margin_in_voxels * bake->agent.voxel,
                g_hash_table_new_full(cw_cell_key_hash, g_int64_equal, g_free, NULL)};
}

static int compare_cells(const void *a, const void *b) {
  uint64_t one = cw_cell_key(*(const CwCell *)a), other = cw_cell_key(*(const CwCell *)b);
  return (one > other) - (one < other);
}

static GArray *finish_list(List *list, GError **error) {
  g_autoptr(GHashTable) keys = list->keys;
  const CwAgent *agent = &list->bake->agent;
  if (list->too_many)
    return cw_fail_null(error, CW_ERROR_LIMIT,
                        _("The level covers more than %d navmesh tiles of %.3g m. Raise the voxel "
                          "or tile of agent \"%s\", or check the scale of the models."),
                        CW_MAX_TILES, cw_agent_tile_width(agent), agent->name);
  GArray *cells = g_array_sized_new(FALSE, FALSE, sizeof(CwCell), g_hash_table_size(keys));
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, keys);
  for (void *key = NULL; g_hash_table_iter_next(&iterator, &key, NULL);) {
    CwCell cell = cw_cell_of_key(*(uint64_t *)key);
    g_array_append_val(cells, cell);
  }
  g_array_sort(cells, compare_cells);
  return cells;
}

GArray *cw_tiles_covered(const CwBake *bake, GError **error) {
  List list = start_list(NULL, bake, 0);
  g_autoptr(GArray) chunks = cw_terrain_chunks(&bake->level->terrain);
  for (guint i = 0; i < chunks->len; i++) {
    CwCell chunk = g_array_index(chunks, CwCell, i);
    add_cells(chunk, cw_chunk_cells(chunk), &list);
  }
  cw_tree_each(&bake->level->entities, 0, UINT64_MAX, add_entity, &list);
  return finish_list(&list, error);
}

GArray *cw_tiles_touched(const CwBake *before, const CwBake *after, GError **error) {
  List list = start_list(before, after, after->agent.voxels.border + 1);
  cw_terrain_compare(&before->level->terrain, &after->level->terrain, add_cells, &list);
  cw_level_compare_entities(before->level, after->level, add_change, &list);
  return finish_list(&list, error);
}
