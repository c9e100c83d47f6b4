#include "render/mesher.h"

#include "render/lod_tile.h"

#define MOST_WORKERS 8

typedef struct {
  CwLevel *level;
} Snapshot;

/* A chunk has one job at most, so that its chunk meshes arrive in order and edits in a row are
 * merged. */
typedef struct {
  uint64_t key;
  bool running, stale;
  double distance;
} Job;

typedef struct {
  CwCell chunk;
  CwChunkMesh *mesh;
} Result;

struct CwMesher {
  void (*ready)(void *data);
  void *data;
  CwTaskGroup tasks;
  GMutex lock; /* guards all that follows */
  GCond finished;
  guint workers;
  Snapshot *snapshot;
  GHashTable *jobs; /* key -> Job */
  GQueue waiting;   /* Job */
  GQueue results;
};

static void snapshot_clear(void *data) {
  cw_level_free(((Snapshot *)data)->level);
}

static void snapshot_unref(Snapshot *snapshot) {
  if (snapshot)
    g_atomic_rc_box_release_full(snapshot, snapshot_clear);
}

static void work(void *mesher);

/* The latest edit goes ahead of whatever is still loading. */
static void enqueue(CwMesher *mesher, Job *job) {
  job->running = job->stale = false;
  g_queue_push_head(&mesher->waiting, job);
  if (mesher->workers < MIN(g_get_num_processors(), MOST_WORKERS)) {
    mesher->workers++;
    cw_task_start(&mesher->tasks, work, mesher);
  }
}

/* False, and the worker is to end, if none is waiting. */
static bool mesh_next(CwMesher *mesher) {
  g_mutex_lock(&mesher->lock);
  Job *job = g_queue_pop_head(&mesher->waiting);
  if (!job) {
    mesher->workers--;
    g_mutex_unlock(&mesher->lock);
    return false;
  }
  job->running = true;
  Snapshot *snapshot = g_atomic_rc_box_acquire(mesher->snapshot);
  g_mutex_unlock(&mesher->lock);

  Result *result = g_new(Result, 1);
  result->chunk = cw_cell_of_key(job->key);
  result->mesh = cw_lod_tile_mesh(snapshot->level, cw_lod_tile_named(result->chunk));
  snapshot_unref(snapshot);

  g_mutex_lock(&mesher->lock);
  g_queue_push_tail(&mesher->results, result);
  if (job->stale)
    enqueue(mesher, job);
  else
    g_hash_table_remove(mesher->jobs, &job->key);
  g_cond_signal(&mesher->finished);
  g_mutex_unlock(&mesher->lock);
  if (mesher->ready)
    mesher->ready(mesher->data);
  return true;
}

static void work(void *mesher) {
  while (mesh_next(mesher))
    continue;
}

/* g_int64_hash() of this GLib reads only the low half. */
static guint hash_key(const void *key) {
  return (guint)((*(const uint64_t *)key * 0x9e3779b97f4a7c15U) >> 32);
}

CwMesher *cw_mesher_new(void (*ready)(void *data), void *data) {
  CwMesher *mesher = g_new0(CwMesher, 1);
  mesher->ready = ready;
  mesher->data = data;
  mesher->jobs = g_hash_table_new_full(hash_key, g_int64_equal, NULL, g_free);
  g_mutex_init(&mesher->lock);
  g_cond_init(&mesher->finished);
  return mesher;
}

static void result_free(void *data) {
  cw_chunk_mesh_free(((Result *)data)->mesh);
  g_free(data);
}

void cw_mesher_free(CwMesher *mesher) {
  if (!mesher)
    return;
  g_mutex_lock(&mesher->lock);
  g_queue_clear(&mesher->waiting);
  g_mutex_unlock(&mesher->lock);
  cw_task_wait(&mesher->tasks);
  g_queue_clear_full(&mesher->results, result_free);
  g_hash_table_unref(mesher->jobs);
  snapshot_unref(mesher->snapshot);
  g_mutex_clear(&mesher->lock);
  g_cond_clear(&mesher->finished);
  g_free(mesher);
}

typedef struct {
  const CwTerrain *terrain;
  CwVec3 focus;
  GArray *jobs;
} Changes;

static void note_chunk(Changes *changes, CwCell chunk) {
  CwBox bounds = cw_grid_range_bounds(&changes->terrain->grid, cw_chunk_cells(chunk));
  Job job = {.key = cw_cell_key(chunk),
             .distance = cw_distance_across(cw_box_centre(bounds), changes->focus)};
  g_array_append_val(changes->jobs, job);
}

static void note_cells(CwCell chunk, CwCellRange cells, void *data) {
  Changes *changes = data;
  CW_EACH_CELL (near, cw_chunk_meshes_that_read(cells))
    if (cw_cell_equal(near, chunk) || cw_terrain_chunk(changes->terrain, near))
      note_chunk(changes, near);
}

static void note_all(Changes *changes, const CwTerrain *terrain) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  for (guint i = 0; i < chunks->len; i++)
    note_chunk(changes, g_array_index(chunks, CwCell, i));
}

static bool hides_like(const CwCatalog *catalog, const CwCatalog *other) {
  const CwValue *materials = cw_catalog_list(catalog, "material");
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    GQuark name = g_quark_from_string(cw_value_key(materials, i));
    const CwMaterial *a = cw_catalog_material(catalog, name), *b = cw_catalog_material(other, name);
    if (a->transparent != b->transparent || a->liquid != b->liquid || a->blends != b->blends ||
        a->per_cell != b->per_cell || (a->per_cell && a->texture_size != b->texture_size))
      return false;
  }
  return true;
}

bool cw_meshes_alike(const CwLevel *a, const CwLevel *b) {
  return a->terrain.grid.kind == b->terrain.grid.kind &&
         a->terrain.grid.size == b->terrain.grid.size &&
         (a->catalog == b->catalog ||
          (hides_like(a->catalog, b->catalog) && hides_like(b->catalog, a->catalog)));
}

static int farthest_first(const void *a, const void *b) {
  double first = ((const Job *)a)->distance, second = ((const Job *)b)->distance;
  return (first < second) - (first > second);
}

static void request(CwMesher *mesher, const Job *wanted) {
  Job *job = g_hash_table_lookup(mesher->jobs, &wanted->key);
  if (job) {
    job->stale = job->running;
    return;
  }
  job = g_memdup2(wanted, sizeof *wanted);
  g_hash_table_insert(mesher->jobs, &job->key, job);
  enqueue(mesher, job);
}

static Snapshot *snapshot_new(const CwLevel *level) {
  Snapshot *snapshot = g_atomic_rc_box_new(Snapshot);
  snapshot->level = cw_level_copy(level);
  return snapshot;
}

static int has_chunk(const void *result, const void *chunk) {
  return !cw_cell_equal(((const Result *)result)->chunk, *(const CwCell *)chunk);
}

void cw_mesher_want(CwMesher *mesher, const CwLevel *level, const CwCell *tiles, size_t count) {
  Snapshot *previous = mesher->snapshot;
  g_mutex_lock(&mesher->lock);
  mesher->snapshot = snapshot_new(level);
  for (const Job *job = NULL; (job = g_queue_pop_head(&mesher->waiting));)
    g_hash_table_remove(mesher->jobs, &job->key);
  for (size_t i = count; i-- > 0;) {
    Job job = {cw_cell_key(tiles[i])};
    if (!g_hash_table_contains(mesher->jobs, &job.key) &&
        !g_queue_find_custom(&mesher->results, &tiles[i], has_chunk))
      request(mesher, &job);
  }
  g_mutex_unlock(&mesher->lock);
  snapshot_unref(previous);
}

bool cw_mesher_is_making(CwMesher *mesher, CwCell tile) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mesher->lock);
  const Job *job = g_hash_table_lookup(mesher->jobs, &(uint64_t){cw_cell_key(tile)});
  return (job && job->running) || g_queue_find_custom(&mesher->results, &tile, has_chunk);
}

void cw_mesher_sync(CwMesher *mesher, const CwLevel *level, CwVec3 focus) {
  Snapshot *previous = mesher->snapshot;
  g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
  Changes changes = {&level->terrain, focus, jobs};
  if (previous && cw_meshes_alike(previous->level, level)) {
    cw_terrain_compare(&previous->level->terrain, &level->terrain, note_cells, &changes);
  } else {
    note_all(&changes, &level->terrain);
    if (previous)
      note_all(&changes, &previous->level->terrain);
  }
  g_array_sort(jobs, farthest_first);

  g_mutex_lock(&mesher->lock);
  mesher->snapshot = snapshot_new(level);
  for (guint i = 0; i < jobs->len; i++)
    request(mesher, &g_array_index(jobs, Job, i));
  g_mutex_unlock(&mesher->lock);
  snapshot_unref(previous);
}

static CwChunkMesh *take(CwMesher *mesher, bool wait, CwCell *chunk) {
  g_mutex_lock(&mesher->lock);
  while (wait && g_queue_is_empty(&mesher->results) && g_hash_table_size(mesher->jobs) > 0)
    g_cond_wait(&mesher->finished, &mesher->lock);
  g_autofree Result *result = g_queue_pop_head(&mesher->results);
  g_mutex_unlock(&mesher->lock);
  if (!result)
    return NULL;
  *chunk = result->chunk;
  return result->mesh;
}

CwChunkMesh *cw_mesher_take(CwMesher *mesher, CwCell *chunk) {
  return take(mesher, false, chunk);
}

CwChunkMesh *cw_mesher_wait(CwMesher *mesher, CwCell *chunk) {
  return take(mesher, true, chunk);
}

size_t cw_mesher_pending(CwMesher *mesher) {
  g_mutex_lock(&mesher->lock);
  size_t pending = g_hash_table_size(mesher->jobs) + mesher->results.length;
  g_mutex_unlock(&mesher->lock);
  return pending;
}
