#include "world/source.h"

#include <stdatomic.h>

void cw_source_init(CwSource *source, const CwSource *previous) {
  static atomic_uint_fast64_t last_serial;
  source->serial = ++last_serial;
  source->influences = g_array_new(false, false, sizeof(CwInfluence));
  source->index = cw_range_index_new(source->poles);
  source->cache = previous ? cw_chunk_cache_ref(previous->cache) : cw_chunk_cache_new();
}

CwSource *cw_source_ref(const CwSource *source) {
  return source ? g_atomic_rc_box_acquire((void *)source) : NULL;
}

static void clear_source(void *data) {
  CwSource *source = data;
  source->clear(source);
  g_array_unref(source->influences);
  cw_range_index_free(source->index);
  cw_chunk_cache_unref(source->cache);
}

void cw_source_unref(CwSource *source) {
  if (source)
    g_atomic_rc_box_release_full(source, clear_source);
}

uint64_t cw_source_stamp(const CwSource *source, CwCellRange cells) {
  uint64_t stamp = source->stamp;
  g_autoptr(GArray) near = cw_range_index_find(source->index, cells);
  for (guint i = 0; i < near->len; i++)
    stamp += g_array_index(source->influences, CwInfluence, g_array_index(near, guint, i)).stamp;
  return stamp;
}

void cw_influences_missing(const GArray *influences, const GArray *others, GArray *ranges) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < others->len; i++)
    g_hash_table_add(known, &g_array_index(others, CwInfluence, i).stamp);
  for (guint i = 0; i < influences->len; i++) {
    const CwInfluence *influence = &g_array_index(influences, CwInfluence, i);
    if (!g_hash_table_contains(known, &influence->stamp))
      g_array_append_vals(ranges, &influence->cells, 1);
  }
}

void cw_source_differences(const CwSource *before, const CwSource *after, GArray *ranges) {
  if (before == after)
    return;
  if (!before || !after || before->stamp != after->stamp) {
    g_array_append_vals(ranges, &CW_ALL_CELLS, 1);
    return;
  }
  cw_influences_missing(before->influences, after->influences, ranges);
  cw_influences_missing(after->influences, before->influences, ranges);
}
