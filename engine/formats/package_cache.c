#include "formats/package_cache.h"

#include "world/chunk_mesh.h"

static void free_chunk(void *data) {
  CwPackedChunk *chunk = data;
  g_bytes_unref(chunk->render);
  g_bytes_unref(chunk->collision);
  g_free(chunk);
}

CwPackageCache *cw_package_cache_new(void) {
  CwPackageCache *cache = g_new(CwPackageCache, 1);
  *cache = (CwPackageCache){NULL,
                            {.free_value = free_chunk},
                            g_hash_table_new_full(NULL, NULL, (GDestroyNotify)cw_image_unref,
                                                  (GDestroyNotify)g_bytes_unref),
                            cw_packed_files_new(),
                            g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref),
                            g_ptr_array_new_with_free_func((GDestroyNotify)cw_cover_free)};
  return cache;
}

void cw_package_cache_free(CwPackageCache *cache) {
  g_clear_pointer(&cache->level, cw_level_free);
  cw_tree_clear(&cache->chunks);
  g_hash_table_unref(cache->images);
  g_hash_table_unref(cache->files);
  g_ptr_array_unref(cache->bakes);
  g_ptr_array_unref(cache->covers);
  g_free(cache);
}

static void forget_chunks(CwCell chunk, CwCellRange cells, void *chunks) {
  CW_EACH_CELL (near, cw_chunk_meshes_that_read(cells))
    cw_tree_set(chunks, cw_cell_key(near), NULL);
}

void cw_package_cache_sync(CwPackageCache *cache, const CwLevel *level) {
  const CwLevel *before = cache->level;
  if (before && before->catalog == level->catalog &&
      before->terrain.grid.kind == level->terrain.grid.kind &&
      before->terrain.grid.size == level->terrain.grid.size) {
    cw_terrain_compare(&before->terrain, &level->terrain, forget_chunks, &cache->chunks);
  } else {
    cw_tree_clear(&cache->chunks);
    g_hash_table_remove_all(cache->images);
  }
  g_clear_pointer(&cache->level, cw_level_free);
  cache->level = cw_level_copy(level);
}
