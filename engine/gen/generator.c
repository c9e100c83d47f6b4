#include "gen/generator.h"

#include "base/noise.h"
#include "gen/column.h"
#include "gen/feature.h"
#include "schema/schemas.h"

/* A feature, and what it comes to. */
typedef struct {
  CwValue *values;
  GPtrArray *drafts;   /* CwImprint, unprepared; shared for as long as the values are */
  GPtrArray *imprints; /* borrows the prepared ones */
} Placed;

typedef struct {
  CwSource source;
  CwLandscape *landscape;
  CwValue *patterns;
  CwTree features;      /* the level's, as they were followed */
  CwTree placed;        /* id -> Placed */
  GPtrArray *imprints;  /* by stage, then feature */
  CwRangeIndex *index;  /* of their cells */
  GHashTable *prepared; /* stamp -> CwImprint, for the next generator to take over */
} Generator;

static const Generator *generator_of(const CwLevel *level) {
  return (const Generator *)level->terrain.source;
}

static CwSurveyor survey_round(const Generator *generator, CwCellRange cells, int margin) {
  g_autoptr(GArray) near = cw_range_index_find(generator->index, cw_range_grow(cells, margin));
  CwSurveyor surveyor = {generator->landscape, g_ptr_array_sized_new(near->len)};
  for (guint i = 0; i < near->len; i++)
    g_ptr_array_add(surveyor.imprints, generator->imprints->pdata[g_array_index(near, guint, i)]);
  return surveyor;
}

static void generate(const CwSource *source, CwCell chunk, CwTerrain *into) {
  g_auto(CwSurveyor) surveyor = survey_round((const Generator *)source, cw_chunk_cells(chunk),
                                             cw_soil_cache_margin(&into->grid));
  g_autoptr(CwSoilCache) cache = cw_soil_cache_new(&surveyor, cw_chunk_cells(chunk));
  CwStack stack;
  CW_EACH_CELL (cell, cw_chunk_cells(chunk)) {
    cw_soil_cache_column(cache, cell, &stack);
    cw_terrain_set_column(into, cell, (CwColumn){stack.spans, stack.count}, NULL);
  }
}

static void sound(const CwSource *source, const CwCell *cells, size_t count, int stride,
                  CwSounding *soundings) {
  CwCellRange range = {cells[0], cells[0]};
  for (size_t i = 1; i < count; i++)
    range = cw_range_add(range, cells[i]);
  g_auto(CwSurveyor) surveyor = survey_round((const Generator *)source, range, stride);
  for (size_t i = 0; i < count; i++)
    soundings[i] = cw_surveyor_sound(&surveyor, cells[i], stride);
}

static void free_placed(void *data) {
  Placed *placed = data;
  cw_value_unref(placed->values);
  g_ptr_array_unref(placed->drafts);
  g_ptr_array_unref(placed->imprints);
  g_free(placed);
}

static void clear_generator(void *data) {
  Generator *generator = data;
  cw_tree_clear(&generator->placed);
  cw_tree_clear(&generator->features);
  g_hash_table_unref(generator->prepared);
  g_ptr_array_unref(generator->imprints);
  cw_range_index_free(generator->index);
  cw_value_unref(generator->patterns);
  cw_landscape_unref(generator->landscape);
}

typedef struct {
  CwLevel *level;
  Generator *generator;
  const Generator *previous; /* may be NULL */
  CwStage stage;
  GPtrArray *staged, *owners; /* this stage's CwImprint, and the Placed of each */
} Making;

static void draft_feature(uint64_t id, const void *value, void *data) {
  const Making *making = data;
  const CwEntity *entity = value;
  const CwGrid *grid = &making->level->terrain.grid;
  const Placed *old = making->previous ? cw_tree_get(&making->previous->placed, id) : NULL;
  Placed *placed = g_new(Placed, 1);
  *placed = (Placed){cw_value_ref(entity->values), NULL, g_ptr_array_new()};
  cw_tree_set(&making->generator->placed, id, placed);
  if (old && old->values == entity->values &&
      making->previous->patterns == making->generator->patterns) {
    placed->drafts = g_ptr_array_ref(old->drafts);
    return;
  }
  g_autoptr(CwValue) parts = cw_feature_parts(making->level->catalog, grid, entity->values);
  placed->drafts = g_ptr_array_new_with_free_func((GDestroyNotify)cw_imprint_unref);
  for (size_t i = 0; i < cw_value_count(parts); i++) {
    CwImprint *draft = cw_imprint_new(cw_value_item(parts, i), grid);
    /* The order in which features are laid matters too. */
    draft->stamp = cw_hash_mix(draft->stamp, id << 32 | i);
    g_ptr_array_add(placed->drafts, draft);
  }
}

/* Only the earlier stages are in the generator so far. */
static CwImprint *prepared(const Making *making, const CwImprint *draft) {
  Generator *generator = making->generator;
  uint64_t stamp = cw_hash_mix(draft->stamp, cw_source_stamp(&generator->source, draft->cells));
  CwImprint *imprint =
      making->previous ? g_hash_table_lookup(making->previous->prepared, &stamp) : NULL;
  if (imprint) {
    cw_imprint_ref(imprint);
  } else {
    g_auto(CwSurveyor) ground =
        survey_round(generator, draft->cells, cw_soil_cache_margin(&draft->grid));
    imprint = cw_imprint_copy(draft);
    imprint->stamp = stamp;
    cw_imprint_prepare(imprint, &ground);
  }
  g_hash_table_replace(generator->prepared, &imprint->stamp, cw_imprint_ref(imprint));
  return imprint;
}

static void stage_feature(uint64_t id, const void *value, void *data) {
  const Making *making = data;
  const Placed *placed = value;
  for (guint i = 0; i < placed->drafts->len; i++) {
    const CwImprint *draft = placed->drafts->pdata[i];
    if (draft->shape->stage != making->stage)
      continue;
    g_ptr_array_add(making->staged, prepared(making, draft));
    g_ptr_array_add(making->owners, (void *)placed);
  }
}

static void widen_and_index_influences(Generator *generator, guint first) {
  GArray *influences = generator->source.influences;
  for (guint i = first; i < influences->len; i++) {
    CwCellRange *cells = &g_array_index(influences, CwInfluence, i).cells;
    *cells = cw_range_grow(*cells, cw_soil_cache_margin(&generator->landscape->plane.grid));
    cw_range_index_add(generator->source.index, *cells);
  }
}

static void add_stage(Making *making) {
  Generator *generator = making->generator;
  g_autoptr(GPtrArray) staged = making->staged = g_ptr_array_new();
  g_autoptr(GPtrArray) owners = making->owners = g_ptr_array_new();
  cw_tree_each(&generator->placed, 0, UINT64_MAX, stage_feature, making);
  if (making->stage == CW_STAGE_ROADS)
    cw_roads_settle(staged);
  guint first = generator->source.influences->len;
  for (guint i = 0; i < staged->len; i++) {
    g_ptr_array_add(generator->imprints, staged->pdata[i]);
    cw_range_index_add(generator->index, ((const CwImprint *)staged->pdata[i])->cells);
    g_ptr_array_add(((Placed *)owners->pdata[i])->imprints, staged->pdata[i]);
    cw_imprint_add_influences(staged->pdata[i], generator->source.influences);
  }
  widen_and_index_influences(generator, first);
}

/* No feature rises further over the landscape than all that overlap it do together. */
static double highest_rise(const Generator *generator) {
  const GPtrArray *imprints = generator->imprints;
  const double trimmings = 6; /* a deck, a parapet, the merging of hills */
  double most = 0;
  for (guint i = 0; i < imprints->len; i++) {
    const CwImprint *one = imprints->pdata[i];
    double rise = one->shape->stage == CW_STAGE_LAND ? 0 : 1.1 * one->height + one->width / 2;
    g_auto(CwSurveyor) near = survey_round(generator, one->cells, 0);
    for (guint j = 0; j < near.imprints->len; j++) {
      const CwImprint *land = near.imprints->pdata[j];
      if (land->shape->stage != CW_STAGE_LAND)
        break;
      rise += cw_ranges_overlap(one->cells, land->cells) ? land->height : 0;
    }
    most = fmax(most, rise + trimmings);
  }
  return most;
}

static Generator *generator_new(CwLevel *level, CwLandscape *landscape) {
  const Generator *previous = generator_of(level);
  const CwValue *patterns = cw_catalog_list(level->catalog, "pattern");
  Generator *generator = g_atomic_rc_box_new(Generator);
  *generator = (Generator){
      .source = {generate, sound, clear_generator, landscape->stamp,
                 .poles = landscape->plane.poles,
                 .playable =
                     cw_world_region(cw_catalog_find(level->catalog, "world", CW_WORLD_NAME),
                                     &level->terrain.grid, NULL)},
      .landscape = landscape,
      .patterns = cw_value_ref(
          previous && cw_value_equal(previous->patterns, patterns) ? previous->patterns : patterns),
      .placed = {.free_value = free_placed},
      .imprints = g_ptr_array_new_with_free_func((GDestroyNotify)cw_imprint_unref),
      .index = cw_range_index_new(landscape->plane.poles),
      .prepared = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL,
                                        (GDestroyNotify)cw_imprint_unref),
  };
  CwSource *source = &generator->source;
  cw_source_init(source, level->terrain.source);
  for (guint i = 0; i < landscape->fields->len; i++)
    cw_world_field_add_influences(landscape->fields->pdata[i], source->influences);
  widen_and_index_influences(generator, 0);
  Making making = {level, generator, previous};
  cw_tree_each(cw_level_index(level, &cw_feature_type), 0, UINT64_MAX, draft_feature, &making);
  for (; making.stage < CW_STAGES; making.stage++)
    add_stage(&making);
  source->reach = cw_box_grow(landscape->extent, level->terrain.grid.size);
  source->reach.high.y = fmin(CW_MAX_HEIGHT, source->reach.high.y + highest_rise(generator));
  return generator;
}

static CwValue *on_ground(const CwLevel *level, const CwValue *place) {
  CwVec3 point = cw_value_point(place);
  point.y = round(cw_world_height(level, point) * 100) / 100 + 0.0;
  return cw_value_new_point(point);
}

/* Where the cell was edited by hand, the plant follows it, unless it is gone or flooded. */
static void add_plant(const CwLevel *level, const CwValue *plant, CwValue *plants) {
  CwVec3 at = cw_value_get_point(plant, CW_KEY_AT);
  CwCell cell = cw_grid_cell_at(&level->terrain.grid, at.x, at.z);
  CwColumn column;
  if (!cw_terrain_stored_ground(&level->terrain, cell, &column)) {
    cw_value_append(plants, cw_value_ref(plant));
  } else if (column.count > 0 && !cw_span_is_liquid(level, &column.spans[column.count - 1])) {
    CwValue *moved = cw_value_copy(plant);
    at.y =
        cw_heights_at(&level->terrain.grid, cell, column.spans[column.count - 1].top, at.x, at.z);
    cw_value_set_point(moved, "at", at);
    cw_value_append(plants, moved);
  }
}

static void settle_feature(uint64_t id, const void *value, void *data) {
  CwLevel *level = data;
  Placed *placed = (Placed *)value;
  g_autoptr(CwValue) values = cw_value_copy(placed->values);
  const CwValue *given = cw_value_get(values, CW_KEY_POINTS);
  CwValue *points = given ? cw_value_new_list() : NULL;
  for (size_t i = 0; i < cw_value_count(given); i++)
    cw_value_append(points, on_ground(level, cw_value_item(given, i)));
  cw_value_set(values, "points", points);
  cw_value_set(values, "at", on_ground(level, cw_value_get(values, CW_KEY_AT)));
  g_autoptr(CwValue) plants = cw_value_new_list();
  for (guint i = 0; i < placed->imprints->len; i++) {
    const CwValue *own = ((const CwImprint *)placed->imprints->pdata[i])->plants;
    for (size_t j = 0; j < cw_value_count(own); j++)
      add_plant(level, cw_value_item(own, j), plants);
  }
  cw_level_set_props(level, (CwId)id, values, cw_value_count(plants) > 0 ? plants : NULL);
  cw_value_unref(placed->values);
  placed->values = cw_value_ref(cw_level_entity(level, (CwId)id)->values);
}

static void uproot(uint64_t id, const void *entity, void *level) {
  cw_level_set_props(level, (CwId)id, ((const CwEntity *)entity)->values, NULL);
}

static bool edits_touch_features(const CwLevel *level, const CwTerrain *before) {
  if (!before || before->revision == level->terrain.revision)
    return false;
  g_autoptr(GArray) changes = cw_terrain_changes(before, &level->terrain);
  for (guint i = 0; i < changes->len; i++) {
    g_auto(CwSurveyor) near =
        survey_round(generator_of(level), g_array_index(changes, CwCellRange, i), 0);
    if (near.imprints->len > 0)
      return true;
  }
  return false;
}

void cw_world_sync(CwLevel *level, const CwTerrain *before) {
  const Generator *previous = generator_of(level);
  CwLandscape *landscape =
      cw_landscape_new(level->catalog, level->terrain.grid, previous ? previous->landscape : NULL);
  if (!landscape && !previous)
    return;
  if (!landscape) {
    CwTree features = cw_tree_copy(cw_level_index(level, &cw_feature_type));
    cw_tree_each(&features, 0, UINT64_MAX, uproot, level);
    cw_tree_clear(&features);
    cw_terrain_set_source(&level->terrain, NULL);
    return;
  }
  if (previous && previous->landscape == landscape &&
      previous->features.root == cw_level_index(level, &cw_feature_type)->root &&
      cw_value_equal(previous->patterns, cw_catalog_list(level->catalog, "pattern")) &&
      !edits_touch_features(level, before)) {
    cw_landscape_unref(landscape);
    return;
  }
  Generator *generator = generator_new(level, landscape);
  cw_terrain_set_source(&level->terrain, &generator->source);
  cw_tree_each(&generator->placed, 0, UINT64_MAX, settle_feature, level);
  generator->features = cw_tree_copy(cw_level_index(level, &cw_feature_type));
  cw_source_unref(&generator->source);
}

const CwLandscape *cw_world_landscape(const CwLevel *level) {
  return generator_of(level)->landscape;
}

const GPtrArray *cw_world_imprints(const CwLevel *level, CwId feature) {
  const Placed *placed = cw_tree_get(&generator_of(level)->placed, feature);
  return placed ? placed->imprints : NULL;
}

double cw_world_height(const CwLevel *level, CwVec3 point) {
  CwCell cell = cw_grid_cell_at(&level->terrain.grid, point.x, point.z);
  CwSounding sounding;
  if (level->terrain.source && cw_terrain_is_built_over(&level->terrain, cell)) {
    CwColumn ground = cw_terrain_ground(&level->terrain, cell);
    int top = cw_aim_pick(&(CwSpanChoice){CW_FACE_TOP, INFINITY, INFINITY}, level, ground);
    if (cw_terrain_stored_ground(&level->terrain, cell, &ground))
      return top < 0 ? 0 : cw_metres(cw_heights_mean(&level->terrain.grid, ground.spans[top].top));
    level->terrain.source->sound(level->terrain.source, &cell, 1, 1, &sounding);
    return isfinite(sounding.ground) ? sounding.ground : 0;
  }
  cw_level_sound(level, &cell, 1, 1, &sounding);
  return isfinite(sounding.ground) ? sounding.ground : 0;
}
