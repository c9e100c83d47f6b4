#include "nav/bake/baker.h"

#include "nav/bake/prop_shape.h"
#include "nav/bake/tile.h"
#include "nav/bake/tile_list.h"
#include "nav/bake/zones.h"

/* Detour works in floats, which this far out still resolve a millimetre. */
#define NEAR_ORIGIN 8192.0
#define SAMPLED_VOXELS 100000
/* In columns. A smaller bake is over too soon to be worth an estimate. */
#define ESTIMATED_VOXELS 1e8
/* In columns: 32 tiles of the usual size, which take some tens of milliseconds. */
#define BRIEF_VOXELS (32.0 * 64 * 64)

/* Depends on the level alone, never on how it came to be so. */
static CwVec3 choose_origin(const CwLevel *level) {
  const CwTerrain *terrain = &level->terrain;
  const CwEntity *last = cw_level_entity(level, (CwId)cw_tree_last_key(&level->entities));
  CwVec3 anchor = last ? cw_box_centre(last->bounds) : cw_vec3(0, 0, 0);
  if (terrain->source)
    anchor = cw_box_centre(cw_terrain_playable(terrain));
  else if (terrain->chunks.count > 0)
    anchor = cw_grid_centre(&terrain->grid,
                            cw_chunk_cells(cw_cell_of_key(cw_tree_last_key(&terrain->chunks))).low);
  if (fabs(anchor.x) <= NEAR_ORIGIN && fabs(anchor.z) <= NEAR_ORIGIN)
    return cw_vec3(0, 0, 0);
  double step = NEAR_ORIGIN / 2;
  return cw_vec3(round(anchor.x / step) * step + 0.0, 0, round(anchor.z / step) * step + 0.0);
}

/* Whole numbers, so that adding and removing a prop leaves no trace. */
static int64_t prop_area_of(const CwEntity *entity) {
  int64_t area = 0;
  for (size_t i = 0; entity && i < entity->part_count; i++) {
    CwVec3 size = cw_subtract(entity->parts[i].bounds.high, entity->parts[i].bounds.low);
    /* Tiles don't overlap, though the bounds of turned hexes do. */
    if (entity->parts[i].type->traits & CW_TRAIT_TILE)
      size.x = size.z =
          MIN(sqrt(size.x * size.z), cw_part_number(&entity->parts[i], CW_KEY_MODULE));
    if (cw_part_baked_mesh(&entity->parts[i]))
      area += (int64_t)MIN(ceil(size.x * size.z), 1e12);
  }
  return area;
}

static double area_under(CwBox box) {
  return (box.high.x - box.low.x) * (box.high.z - box.low.z);
}

static double footprint_of(const CwBake *bake) {
  const CwTerrain *terrain = &bake->level->terrain;
  CwBox playable = cw_terrain_playable(terrain);
  double whole = terrain->source
                     ? area_under(playable)
                     : MAX((double)terrain->cell_count * cw_grid_cell_area(&terrain->grid),
                           (double)bake->prop_area);
  return cw_box_is_empty(bake->bounds) ? whole : MIN(whole, area_under(bake->bounds));
}

static void note_change(const CwEntity *before, const CwEntity *after, void *data) {
  CwBake *bake = data;
  bake->prop_area += prop_area_of(after) - prop_area_of(before);
}

static void note_entity(uint64_t id, const void *entity, void *bake) {
  note_change(NULL, entity, bake);
}

static void add_shapes(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  CwBake *bake = data;
  for (size_t i = 0; entity && i < entity->part_count; i++) {
    const CwMesh *mesh = cw_part_baked_mesh(&entity->parts[i]);
    if (mesh && !cw_tree_get(&bake->shapes, (uintptr_t)mesh))
      cw_tree_set(&bake->shapes, (uintptr_t)mesh, cw_prop_shape_new(mesh, &bake->areas));
  }
}

static void add_changed_shapes(const CwEntity *before, const CwEntity *after, void *bake) {
  add_shapes(0, after, bake);
}

/* A bake with its settings and zones, and as yet no tiles. */
static CwBake *prepare(const CwLevel *level, const char *agent, const CwBake *previous,
                       GError **error) {
  g_autoptr(CwBake) bake = cw_bake_alloc();
  bake->level = cw_level_copy(level);
  bake->origin = choose_origin(level);
  bake->zones = cw_zones_new();
  bake->tiles.free_value = (GDestroyNotify)cw_tile_free;
  bake->shapes.free_value = (GDestroyNotify)cw_prop_shape_free;
  if (previous) {
    bake->prop_area = previous->prop_area;
    cw_level_compare_entities(previous->level, level, note_change, bake);
  } else {
    cw_tree_each(&level->entities, 0, UINT64_MAX, note_entity, bake);
  }
  agent = agent ? agent : CW_DEFAULT_AGENT;
  bake->bounds = cw_bake_bounds(level, agent);
  if (!cw_agent_resolve(level, agent, footprint_of(bake), &bake->agent, error) ||
      !cw_areas_resolve(level, agent, &bake->areas, error))
    return NULL;
  g_autoptr(GArray) zones = cw_level_parts_where(level, cw_type_is_zone);
  CW_EACH_PART (zone, zones)
    cw_zones_add(bake->zones, bake, *zone);
  return g_steal_pointer(&bake);
}

static bool materials_bake_alike(const CwCatalog *listed, const CwCatalog *other) {
  const CwValue *materials = cw_catalog_list(listed, "material");
  for (size_t i = 0; listed != other && i < cw_value_count(materials); i++) {
    GQuark name = g_quark_from_string(cw_value_key(materials, i));
    const CwMaterial *a = cw_catalog_material(listed, name), *b = cw_catalog_material(other, name);
    if (a->liquid != b->liquid || a->area != b->area)
      return false;
  }
  return true;
}

static bool can_build_on(const CwBake *bake, const CwBake *previous) {
  const CwLevel *now = bake->level, *then = previous->level;
  return bake->agent.name == previous->agent.name &&
         cw_agent_bakes_like(&bake->agent, &previous->agent) &&
         cw_areas_bake_like(&bake->areas, &previous->areas) &&
         cw_distance(bake->origin, previous->origin) == 0 &&
         cw_box_equal(bake->bounds, previous->bounds) &&
         now->terrain.grid.kind == then->terrain.grid.kind &&
         now->terrain.grid.size == then->terrain.grid.size &&
         cw_box_equal(cw_terrain_playable(&now->terrain), cw_terrain_playable(&then->terrain)) &&
         materials_bake_alike(now->catalog, then->catalog) &&
         materials_bake_alike(then->catalog, now->catalog);
}

/* Takes over what `previous` has to give, and lists the tiles that remain to be baked. */
static GArray *plan(CwBake *bake, const CwBake *previous, GError **error) {
  if (!previous || !can_build_on(bake, previous)) {
    cw_tree_each(&bake->level->entities, 0, UINT64_MAX, add_shapes, bake);
    return cw_tiles_covered(bake, error);
  }
  bake->tiles = cw_tree_copy(&previous->tiles);
  bake->shapes = cw_tree_copy(&previous->shapes);
  cw_level_compare_entities(previous->level, bake->level, add_changed_shapes, bake);
  return cw_tiles_touched(previous, bake, error);
}

typedef struct {
  CwTile *tile;
  GError *error;
} Outcome;

struct CwBakeJob {
  CwBake *bake;
  GArray *cells;
  Outcome *outcomes;
  CwProgress *progress; /* may be NULL */
  gint64 start;
};

CwBakeJob *cw_bake_job_new(const CwLevel *level, const char *agent, const CwBake *previous,
                           GError **error) {
  gint64 start = g_get_monotonic_time();
  g_autoptr(CwBake) bake = prepare(level, agent, previous, error);
  GArray *cells = bake ? plan(bake, previous, error) : NULL;
  if (!cells)
    return NULL;
  CwBakeJob *job = g_new(CwBakeJob, 1);
  *job =
      (CwBakeJob){g_steal_pointer(&bake), cells, g_new0(Outcome, cells->len + 1), .start = start};
  return job;
}

size_t cw_bake_job_count(const CwBakeJob *job) {
  return job->cells->len;
}

void cw_bake_job_run(CwBakeJob *job, size_t index) {
  Outcome *outcome = &job->outcomes[index];
  if (cw_progress_check(job->progress, NULL))
    cw_tile_bake(job->bake, g_array_index(job->cells, CwCell, index), &outcome->tile, NULL,
                 &outcome->error);
  cw_progress_step(job->progress);
}

CwBake *cw_bake_job_finish(CwBakeJob *job, GError **error) {
  CwBake *bake = job->bake;
  for (guint i = 0; i < job->cells->len; i++) {
    Outcome *outcome = &job->outcomes[i];
    if (outcome->error) {
      g_propagate_error(error, g_steal_pointer(&outcome->error));
      return NULL;
    }
    bake->baked_count += outcome->tile != NULL;
    cw_tree_set(&bake->tiles, cw_cell_key(g_array_index(job->cells, CwCell, i)),
                g_steal_pointer(&outcome->tile));
  }
  bake->milliseconds = (double)(g_get_monotonic_time() - job->start) / 1000;
  return cw_bake_ref(bake);
}

void cw_bake_job_free(CwBakeJob *job) {
  for (guint i = 0; i < job->cells->len; i++) {
    cw_tile_free(job->outcomes[i].tile);
    g_clear_error(&job->outcomes[i].error);
  }
  g_free(job->outcomes);
  g_array_unref(job->cells);
  cw_bake_unref(job->bake);
  g_free(job);
}

static void run_job(size_t index, void *job) {
  cw_bake_job_run(job, index);
}

static void keep_tiles_under(const CwBake *bake, CwBox box, GArray *cells) {
  CwCell low = cw_bake_tile_at(bake, box.low), high = cw_bake_tile_at(bake, box.high);
  for (guint i = cells->len; i-- > 0;) {
    CwCell cell = g_array_index(cells, CwCell, i);
    if (cell.x < low.x || cell.x > high.x || cell.z < low.z || cell.z > high.z)
      g_array_remove_index_fast(cells, i);
  }
}

/* What all the tiles would take on one thread, from the times of a few. */
static bool sample_time(const CwBake *bake, const GArray *cells, double *milliseconds,
                        GError **error) {
  guint samples = MIN(cells->len, (guint)CLAMP(SAMPLED_VOXELS / pow(bake->agent.tile, 2), 2, 16));
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < samples; i++) {
    /* Steps of the golden ratio fall in line with no row length. */
    guint index = samples == cells->len ? i : (guint)(fmod((i + 1) * 0.618034, 1) * cells->len);
    CwTile *tile = NULL;
    if (!cw_tile_bake(bake, g_array_index(cells, CwCell, index), &tile, NULL, error))
      return false;
    cw_tile_free(tile);
  }
  *milliseconds = (double)(g_get_monotonic_time() - start) / 1000 / MAX(samples, 1) * cells->len;
  return true;
}

static bool show_estimate(const CwBake *bake, const GArray *cells, const CwBakeOptions *options,
                          GError **error) {
  double columns = cells->len * pow(bake->agent.tile + 2 * bake->agent.voxels.border, 2);
  if (!options->progress || !options->progress->show_estimate || columns < ESTIMATED_VOXELS)
    return true;
  double milliseconds = 0;
  if (!sample_time(bake, cells, &milliseconds, error))
    return false;
  guint threads = g_get_num_processors();
  double seconds = milliseconds / 1000 /
                   (options->threads > 0 ? MIN((guint)options->threads, threads) : threads);
  g_autofree char *time = seconds < 100 ? g_strdup_printf(_("%.0f s"), ceil(seconds))
                                        : g_strdup_printf(_("%.0f minutes"), seconds / 60);
  cw_progress_estimate(
      options->progress,
      _("baking %u tiles for agent \"%s\" takes about %s; a voxel larger than %.3g m is quicker"),
      cells->len, bake->agent.name, time, bake->agent.voxel);
  return true;
}

CwBake *cw_bake_new(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                    GError **error) {
  static const CwBakeOptions defaults = {0};
  options = options ? options : &defaults;
  g_autoptr(CwBakeJob) job = cw_bake_job_new(level, agent, options->previous, error);
  if (!job)
    return NULL;
  GArray *cells = job->cells;
  if (options->only)
    keep_tiles_under(job->bake, *options->only, cells);
  if (options->brief && cells->len * pow(job->bake->agent.tile, 2) > BRIEF_VOXELS)
    return cw_fail_null(error, CW_ERROR_BUSY, "%u tiles are yet to be baked", cells->len);
  if (!show_estimate(job->bake, cells, options, error))
    return NULL;
  job->progress = options->progress;
  cw_progress_add_work(options->progress, (int)cells->len);
  cw_parallel_for(cells->len, options->threads, run_job, job);
  return cw_progress_check(options->progress, error) ? cw_bake_job_finish(job, error) : NULL;
}

typedef struct {
  const CwBake *bake;
  GArray *warnings;
} WarningSearch;

static void collect_warning(uint64_t key, const void *value, void *data) {
  const CwTile *tile = value;
  WarningSearch *search = data;
  if (!tile->warning)
    return;
  CwBakeWarning warning = {cw_box_centre(cw_bake_tile_bounds(search->bake, tile->at)),
                           tile->warning};
  warning.at.y = tile->polygons.top * search->bake->agent.voxel_height;
  g_array_append_val(search->warnings, warning);
}

GArray *cw_bake_warnings(const CwBake *bake) {
  WarningSearch search = {bake, g_array_new(FALSE, FALSE, sizeof(CwBakeWarning))};
  cw_tree_each(&bake->tiles, 0, UINT64_MAX, collect_warning, &search);
  return search.warnings;
}

static void add_time(uint64_t key, const void *tile, void *milliseconds) {
  *(double *)milliseconds += ((const CwTile *)tile)->milliseconds;
}

static CwBakeCost cost_of(const CwBake *bake, size_t tiles, double milliseconds) {
  return (CwBakeCost){bake->agent, tiles, (double)tiles * pow(bake->agent.tile, 2),
                      milliseconds / 1000 / g_get_num_processors()};
}

static bool sample_cost(CwBake *bake, CwBakeCost *cost, GError **error) {
  g_autoptr(GArray) cells = plan(bake, NULL, error);
  double milliseconds = 0;
  if (!cells || !sample_time(bake, cells, &milliseconds, error))
    return false;
  *cost = cost_of(bake, cells->len, milliseconds);
  return true;
}

bool cw_bake_estimate(const CwLevel *level, const char *agent, const CwBake *previous,
                      CwBakeCost *cost, GError **error) {
  g_autoptr(CwBake) bake = prepare(level, agent, previous, error);
  if (!bake || !previous || !can_build_on(bake, previous) || !cw_level_same(level, previous->level))
    return bake && sample_cost(bake, cost, error);
  double milliseconds = 0;
  cw_tree_each(&previous->tiles, 0, UINT64_MAX, add_time, &milliseconds);
  *cost = cost_of(bake, previous->tiles.count, milliseconds);
  return true;
}
