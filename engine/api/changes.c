/* What has changed in a world since the game last asked. */
#include "api/world.h"

#include "formats/export_meshes.h"
#include "nav/query/tile_set.h"

#define FARTHEST_CHUNK (1 << 22)

static void free_versions(void *versions) {
  cw_tree_clear(versions);
  g_free(versions);
}

static GHashTable *tile_table_new(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, free_versions);
}

CwWorldPoll cw_world_poll_new(const CwLevel *level) {
  return (CwWorldPoll){cw_level_copy(level), tile_table_new(),
                       .changes = g_array_new(FALSE, FALSE, sizeof(CausewayChange))};
}

void cw_world_poll_clear(CwWorldPoll *poll) {
  cw_level_free(poll->level);
  g_hash_table_unref(poll->tiles);
  g_array_unref(poll->changes);
  g_clear_pointer(&poll->terrain, cw_api_mesh_free);
  cw_value_unref(poll->entity);
}

typedef struct {
  GArray *changes;
  const char *agent;
} TileComparison;

static void note_tile(uint64_t key, const void *before, const void *after, void *data) {
  const TileComparison *comparison = data;
  CwCell at = cw_cell_of_key(key);
  if (!before || !after || *(const uint64_t *)before != *(const uint64_t *)after)
    g_array_append_vals(comparison->changes,
                        &(CausewayChange){sizeof(CausewayChange), CAUSEWAY_CHANGED_TILE,
                                          comparison->agent, at.x, at.z},
                        1);
}

static void compare_tiles(CwWorldPoll *poll, const GPtrArray *navmeshes) {
  static const CwTree none = {0};
  g_autoptr(GHashTable) earlier = poll->tiles;
  poll->tiles = tile_table_new();
  for (guint i = 0; i < navmeshes->len; i++) {
    const char *agent = cw_navmesh_agent(navmeshes->pdata[i])->name;
    const CwTree *before = g_hash_table_lookup(earlier, agent);
    CwTree versions = cw_navmesh_tile_versions(navmeshes->pdata[i]);
    cw_tree_compare(before ? before : &none, &versions, note_tile,
                    &(TileComparison){poll->changes, agent});
    g_hash_table_insert(poll->tiles, (char *)agent, g_memdup2(&versions, sizeof versions));
  }
}

static void note_cells(CwCell chunk, CwCellRange cells, void *chunks) {
  CW_EACH_CELL (near, cw_chunk_meshes_that_read(cells))
    cw_tree_set(chunks, cw_cell_key(near), g_new0(bool, 1));
}

static void note_chunk(uint64_t key, const void *unused, void *changes) {
  CwCell at = cw_cell_of_key(key);
  g_array_append_vals(
      changes, &(CausewayChange){sizeof(CausewayChange), CAUSEWAY_CHANGED_TERRAIN, "", at.x, at.z},
      1);
}

/* New materials, or another grid, change every chunk's mesh. */
static void compare_terrain(CwWorldPoll *poll, const CwLevel *level) {
  CwTree chunks = {.free_value = g_free};
  const CwLevel *levels[] = {poll->level, level};
  bool is_alike = poll->level->terrain.grid.kind == level->terrain.grid.kind &&
                  poll->level->terrain.grid.size == level->terrain.grid.size &&
                  cw_value_equal(cw_catalog_list(poll->level->catalog, "material"),
                                 cw_catalog_list(level->catalog, "material"));
  if (is_alike)
    cw_terrain_compare(&poll->level->terrain, &level->terrain, note_cells, &chunks);
  for (size_t i = 0; !is_alike && i < G_N_ELEMENTS(levels); i++) {
    g_autoptr(GArray) all = cw_terrain_chunks(&levels[i]->terrain);
    for (guint j = 0; j < all->len; j++)
      cw_tree_set(&chunks, cw_cell_key(g_array_index(all, CwCell, j)), g_new0(bool, 1));
  }
  cw_tree_each(&chunks, 0, UINT64_MAX, note_chunk, poll->changes);
  cw_tree_clear(&chunks);
}

static void note_entity(const CwEntity *before, const CwEntity *after, void *changes) {
  if (!before || !after || !cw_value_equal(before->values, after->values))
    g_array_append_vals(changes,
                        &(CausewayChange){sizeof(CausewayChange), CAUSEWAY_CHANGED_ENTITY, "",
                                          .entity = before ? before->id : after->id},
                        1);
}

size_t causeway_world_poll(CausewayWorld *world) {
  CW_API_REQUIRE(world, 0);
  CwWorldPoll *poll = &world->poll;
  g_array_set_size(poll->changes, 0);
  const CwNavSnapshot *snapshot = cw_rebaker_acquire(world->rebaker);
  if (snapshot->revision != poll->revision) {
    compare_tiles(poll, snapshot->navmeshes);
    compare_terrain(poll, snapshot->level);
    cw_level_compare_entities(poll->level, snapshot->level, note_entity, poll->changes);
    cw_level_free(poll->level);
    poll->level = cw_level_copy(snapshot->level);
    poll->revision = snapshot->revision;
  }
  cw_rebaker_release(world->rebaker, snapshot);
  return poll->changes->len;
}

const CausewayChange *causeway_world_change(const CausewayWorld *world, size_t index) {
  CW_API_REQUIRE(world, NULL);
  return cw_api_item(world->poll.changes, index);
}

const CausewayMesh *causeway_world_terrain(CausewayWorld *world, int x, int z, bool for_collision,
                                           CausewayPoint *origin) {
  CW_API_REQUIRE(world && origin && MIN(x, z) > -FARTHEST_CHUNK && MAX(x, z) < FARTHEST_CHUNK,
                 NULL);
  CwWorldPoll *poll = &world->poll;
  g_autoptr(CwChunkMesh) chunk = cw_chunk_mesh_new(poll->level, (CwCell){x, z});
  g_autoptr(CwMesh) mesh =
      (for_collision ? cw_chunk_collision_mesh : cw_chunk_render_mesh)(chunk, poll->level->catalog);
  *origin = cw_api_point(chunk->origin);
  g_clear_pointer(&poll->terrain, cw_api_mesh_free);
  return poll->terrain = cw_api_mesh_new(mesh);
}

const CausewayValue *causeway_world_entity(CausewayWorld *world, uint32_t entity) {
  CW_API_REQUIRE(world, NULL);
  CwWorldPoll *poll = &world->poll;
  const CwEntity *own = cw_level_entity(poll->level, entity);
  if (!own)
    return cw_api_refuse(_("there is no entity with the id %u"), entity);
  cw_value_unref(poll->entity);
  poll->entity =
      cw_value_merge(cw_catalog_type_defaults(poll->level->catalog, own->type_name), own->values);
  cw_value_set_number(poll->entity, CW_KEY_ID, entity);
  return (const CausewayValue *)poll->entity;
}
