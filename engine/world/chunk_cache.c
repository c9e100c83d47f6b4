#include "world/chunk_cache.h"

#include <pthread.h>
#include <stdatomic.h>

/* ThreadSanitizer can follow these counts and this lock, but not GLib's. */
typedef struct {
  atomic_int references;
  uint64_t stamp;
  CwTree holder;
  const CwChunk *chunk;
  size_t bytes;
  GList link;
} Entry;

struct CwChunkCache {
  pthread_mutex_t lock;
  GHashTable *entries; /* by stamp */
  GQueue by_use;       /* the latest first */
  size_t budget, bytes, made;
};

typedef struct {
  CwPin pin;
  Entry *entry;
} Pinned;

static Entry *entry_ref(Entry *entry) {
  entry->references++;
  return entry;
}

static void entry_unref(void *data) {
  Entry *entry = data;
  if (entry && --entry->references == 0) {
    cw_tree_clear(&entry->holder);
    g_free(entry);
  }
}

typedef pthread_mutex_t Held;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Held, pthread_mutex_unlock)

static Held *hold(CwChunkCache *cache) {
  pthread_mutex_lock(&cache->lock);
  return &cache->lock;
}

static void free_pins(void *data) {
  Pinned *pins = data;
  for (int i = 0; i < CW_PINNED_CHUNKS; i++)
    entry_unref(pins[i].entry);
  g_free(pins);
}

/* The latest first. */
static Pinned *pins_of_thread(void) {
  static GPrivate key = G_PRIVATE_INIT(free_pins);
  Pinned *pins = g_private_get(&key);
  if (!pins) {
    pins = g_new0(Pinned, CW_PINNED_CHUNKS);
    g_private_set(&key, pins);
  }
  return pins;
}

static const CwChunk *put_first(Pinned *pins, int from, Pinned pinned) {
  memmove(pins + 1, pins, (size_t)from * sizeof *pins);
  pins[0] = pinned;
  return pinned.entry->chunk;
}

/* Takes a reference over. */
static const CwChunk *pin_entry(const CwPin *pin, Entry *entry) {
  Pinned *pins = pins_of_thread();
  entry_unref(pins[CW_PINNED_CHUNKS - 1].entry);
  return put_first(pins, CW_PINNED_CHUNKS - 1, (Pinned){*pin, entry});
}

bool cw_chunk_find_pinned(const CwPin *pin, const CwChunk **chunk) {
  Pinned *pins = pins_of_thread();
  for (int i = 0; i < CW_PINNED_CHUNKS && pins[i].entry; i++) {
    const CwPin *other = &pins[i].pin;
    if (cw_cell_equal(other->chunk, pin->chunk) && other->source == pin->source &&
        other->revision == pin->revision) {
      *chunk = i == 0 ? pins[0].entry->chunk : put_first(pins, i, pins[i]);
      return true;
    }
  }
  return false;
}

CwChunkCache *cw_chunk_cache_new(void) {
  CwChunkCache *cache = g_atomic_rc_box_new0(CwChunkCache);
  pthread_mutex_init(&cache->lock, NULL);
  cache->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, entry_unref);
  cache->budget = CW_CHUNK_CACHE_BYTES;
  return cache;
}

CwChunkCache *cw_chunk_cache_ref(CwChunkCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
  CwChunkCache *cache = data;
  g_hash_table_unref(cache->entries);
  pthread_mutex_destroy(&cache->lock);
}

void cw_chunk_cache_unref(CwChunkCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

static void keep_to_budget(CwChunkCache *cache) {
  while (cache->bytes > cache->budget) {
    const Entry *oldest = g_queue_pop_tail_link(&cache->by_use)->data;
    cache->bytes -= oldest->bytes;
    g_hash_table_remove(cache->entries, &oldest->stamp);
  }
}

void cw_chunk_cache_set_budget(CwChunkCache *cache, size_t bytes) {
  G_GNUC_UNUSED g_autoptr(Held) held = hold(cache);
  cache->budget = bytes;
  keep_to_budget(cache);
}

CwCacheUse cw_chunk_cache_use(CwChunkCache *cache) {
  G_GNUC_UNUSED g_autoptr(Held) held = hold(cache);
  return (CwCacheUse){cache->bytes, cache->by_use.length, cache->made};
}

bool cw_chunk_cache_find(CwChunkCache *cache, uint64_t stamp, const CwPin *pin,
                         const CwChunk **chunk) {
  G_GNUC_UNUSED g_autoptr(Held) held = hold(cache);
  Entry *entry = g_hash_table_lookup(cache->entries, &stamp);
  if (!entry)
    return false;
  g_queue_unlink(&cache->by_use, &entry->link);
  g_queue_push_head_link(&cache->by_use, &entry->link);
  *chunk = pin_entry(pin, entry_ref(entry));
  return true;
}

const CwChunk *cw_chunk_cache_add(CwChunkCache *cache, uint64_t stamp, const CwPin *pin,
                                  CwTree holder, size_t bytes) {
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){1,
                   stamp,
                   holder,
                   cw_tree_get(&holder, cw_cell_key(pin->chunk)),
                   sizeof *entry + bytes,
                   .link = {entry}};
  G_GNUC_UNUSED g_autoptr(Held) held = hold(cache);
  cache->made++;
  /* Another thread may have made the same chunk meanwhile. */
  if (!g_hash_table_contains(cache->entries, &stamp)) {
    g_hash_table_insert(cache->entries, &entry->stamp, entry_ref(entry));
    g_queue_push_head_link(&cache->by_use, &entry->link);
    cache->bytes += entry->bytes;
    keep_to_budget(cache);
  }
  return pin_entry(pin, entry);
}
