#include "gen/building.h"

#include "base/noise.h"
#include "gen/column.h"
#include "gen/dressing.h"
#include "gen/feature.h"

typedef struct {
  uint32_t rows[CW_CHUNK_SIDE];
} CellMask;

typedef struct {
  CwLevel *level;
  const CwBuilt *old; /* may be NULL */
  CwBuilt *built;
  CwLandscape landscape; /* what features ask of a world, where there is none */
  CwTree stale;          /* chunk -> CellMask */
} Building;

static void mark(Building *building, CwCellRange cells) {
  if (cw_range_is_empty(cells))
    return;
  CW_EACH_CELL (chunk, ((CwCellRange){cw_chunk_of(cells.low), cw_chunk_of(cells.high)})) {
    CellMask *mask = cw_tree_get_unshared(&building->stale, cw_cell_key(chunk));
    if (!mask)
      cw_tree_set(&building->stale, cw_cell_key(chunk), mask = g_new0(CellMask, 1));
    CW_EACH_CELL (cell, cw_range_clip(cells, cw_chunk_cells(chunk)))
      mask->rows[cell.z & (CW_CHUNK_SIDE - 1)] |= 1U << (cell.x & (CW_CHUNK_SIDE - 1));
  }
}

/* A feature may be far larger than the level, and shapes only ground that is there. */
static CwCellRange cells_of_imprint(const Building *building, const CwImprint *imprint) {
  const CwTerrain *terrain = &building->level->terrain;
  return cw_box_is_empty(terrain->reach)
             ? (CwCellRange){{1, 1}, {0, 0}}
             : cw_range_clip(cw_range_grow(imprint->cells, 1),
                             cw_grid_range(&terrain->grid, terrain->reach));
}

static GArray *list_influences(const Building *building, const CwBuilt *built) {
  GArray *influences = g_array_new(false, false, sizeof(CwInfluence));
  CW_EACH_STRUCTURE (structure, built ? built->structures : NULL)
    g_array_append_vals(influences, &(CwInfluence){structure->cells, structure->stamp}, 1);
  for (guint i = 0; built && i < built->imprints->len; i++) {
    const CwImprint *imprint = built->imprints->pdata[i];
    g_array_append_vals(influences,
                        &(CwInfluence){cells_of_imprint(building, imprint), imprint->stamp}, 1);
  }
  return influences;
}

static void mark_changes(Building *building, const GArray *ground_changes, bool marks_all) {
  g_autoptr(GArray) before = list_influences(building, building->old);
  g_autoptr(GArray) after = list_influences(building, building->built);
  g_autoptr(GArray) none = g_array_new(false, false, sizeof(CwInfluence));
  g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(CwCellRange));
  cw_influences_missing(before, marks_all ? none : after, ranges);
  cw_influences_missing(after, marks_all ? none : before, ranges);
  for (guint i = 0; i < ranges->len; i++)
    mark(building, g_array_index(ranges, CwCellRange, i));
  for (guint i = 0; i < ground_changes->len; i++)
    for (guint j = 0; j < after->len; j++)
      mark(building, cw_range_clip(cw_range_grow(g_array_index(ground_changes, CwCellRange, i), 1),
                                   g_array_index(after, CwInfluence, j).cells));
}

typedef struct {
  const CwLevel *level;
  GPtrArray *drafts;
} Drafting;

static void draft_feature(uint64_t id, const void *entity, void *data) {
  const Drafting *drafting = data;
  const CwGrid *grid = &drafting->level->terrain.grid;
  g_autoptr(CwValue) parts =
      cw_feature_parts(drafting->level->catalog, grid, ((const CwEntity *)entity)->values);
  for (size_t i = 0; i < cw_value_count(parts); i++) {
    CwImprint *draft = cw_imprint_new(cw_value_item(parts, i), grid);
    draft->owner = (CwId)id;
    draft->stamp = cw_hash_mix(draft->stamp, id << 32 | i);
    g_ptr_array_add(drafting->drafts, draft);
  }
}

static GPtrArray *prepare_features(const Building *building) {
  GPtrArray *imprints = g_ptr_array_new_with_free_func((GDestroyNotify)cw_imprint_unref);
  g_autoptr(GPtrArray) drafts = g_ptr_array_new();
  if (!building->level->terrain.source)
    cw_tree_each(cw_level_index(building->level, &cw_feature_type), 0, UINT64_MAX, draft_feature,
                 &(Drafting){building->level, drafts});
  for (CwStage stage = 0; stage < CW_STAGES; stage++) {
    g_autoptr(GPtrArray) staged = g_ptr_array_new();
    for (guint i = drafts->len; i-- > 0;)
      if (((const CwImprint *)drafts->pdata[i])->shape->stage == stage)
        g_ptr_array_insert(staged, 0, g_ptr_array_remove_index(drafts, i));
    for (guint i = 0; i < staged->len; i++)
      cw_imprint_prepare(staged->pdata[i],
                         &(CwSurveyor){&building->landscape, imprints, building->level});
    if (stage == CW_STAGE_ROADS)
      cw_roads_settle(staged);
    g_ptr_array_extend(imprints, staged, NULL, NULL);
  }
  for (guint i = 0; i < imprints->len; i++) {
    CwImprint *imprint = imprints->pdata[i];
    imprint->stamp = cw_hash_number(imprint->stamp, imprint->at.y);
    for (size_t j = 0; imprint->curve && j < imprint->curve->count; j++)
      imprint->stamp = cw_hash_number(imprint->stamp, imprint->curve->samples[j].y);
  }
  return imprints;
}

static void build_chunk(uint64_t key, const void *value, void *data) {
  const Building *building = data;
  const CellMask *mask = value;
  CwLevel *level = building->level;
  CwCellRange cells = cw_chunk_cells(cw_cell_of_key(key));
  g_autoptr(GPtrArray) near = g_ptr_array_new();
  CW_EACH_STRUCTURE (structure, building->built->structures)
    if (cw_ranges_overlap(structure->cells, cells))
      g_ptr_array_add(near, (void *)structure);
  g_auto(CwSurveyor) surveyor = {&building->landscape, g_ptr_array_new(), level};
  for (guint i = 0; i < building->built->imprints->len; i++)
    if (cw_ranges_overlap(((const CwImprint *)building->built->imprints->pdata[i])->cells,
                          cw_range_grow(cells, 1)))
      g_ptr_array_add(surveyor.imprints, building->built->imprints->pdata[i]);
  g_autoptr(CwSoilCache) soil =
      surveyor.imprints->len > 0 ? cw_soil_cache_new(&surveyor, cells) : NULL;
  CwStack stack;
  CW_EACH_CELL (cell, cells) {
    if (!(mask->rows[cell.z - cells.low.z] >> (cell.x - cells.low.x) & 1))
      continue;
    if (soil)
      cw_soil_cache_column(soil, cell, &stack);
    else
      cw_stack_load(&stack, level, cell);
    stack.keeps_apart = false;
    for (CwBuildStep step = 0; step < CW_STEPS; step++)
      CW_EACH_STRUCTURE (structure, near)
        if (structure->kind->steps[step] && cw_range_holds(structure->cells, cell))
          structure->kind->steps[step](structure, near, &stack);
    cw_terrain_build_over(&level->terrain, cell,
                          (CwColumn){stack.spans, MIN(stack.count, CW_MAX_SPANS)});
  }
}

static bool is_stale(const Building *building, CwCellRange cells) {
  CW_EACH_CELL (chunk, ((CwCellRange){cw_chunk_of(cells.low), cw_chunk_of(cells.high)}))
    if (cw_tree_get(&building->stale, cw_cell_key(chunk)))
      return true;
  return false;
}

static void settle(uint64_t id, const void *props, void *data) {
  CwLevel *level = data;
  const CwEntity *entity = cw_level_entity(level, (CwId)id);
  if (entity)
    cw_level_set_props(level, (CwId)id, entity->values, cw_value_count(props) > 0 ? props : NULL);
}

static void start_list(CwTree *lists, CwId id) {
  if (!cw_tree_get(lists, id))
    cw_tree_set(lists, id, cw_value_new_list());
}

/* An entity's props are made again as a whole, since a prefab may hold several rooms. */
static void dress(const Building *building, bool plants_changed) {
  const CwBuilt *built = building->built;
  CwTree lists = {.free_value = (GDestroyNotify)cw_value_unref};
  const GPtrArray *both[] = {built->structures, building->old ? building->old->structures : NULL};
  for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
    CW_EACH_STRUCTURE (room, both[i])
      if (room->points && is_stale(building, cw_range_grow(room->cells, 1)))
        start_list(&lists, room->id);
  CW_EACH_STRUCTURE (room, built->structures)
    if (cw_tree_get(&lists, room->id))
      cw_room_dress(room, building->level, built->structures,
                    cw_tree_get_unshared(&lists, room->id));
  for (guint i = 0; plants_changed && i < built->imprints->len; i++) {
    const CwImprint *imprint = built->imprints->pdata[i];
    start_list(&lists, imprint->owner);
    for (size_t j = 0; j < cw_value_count(imprint->plants); j++)
      cw_value_append(cw_tree_get_unshared(&lists, imprint->owner),
                      cw_value_ref(cw_value_item(imprint->plants, j)));
  }
  bool defers = building->level->defers_prefabs;
  building->level->defers_prefabs = false;
  cw_tree_each(&lists, 0, UINT64_MAX, settle, building->level);
  building->level->defers_prefabs = defers;
  cw_tree_clear(&lists);
}

static bool has_any(const CwLevel *level) {
  for (const CwEntityType *const *type = cw_entity_types; *type; type++)
    if (cw_type_is_structure(*type) && cw_level_index(level, *type)->count > 0)
      return true;
  return !level->terrain.source && cw_level_index(level, &cw_feature_type)->count > 0;
}

static bool builds_alike(const CwLevel *a, const CwLevel *b) {
  static const char *const kinds[] = {"material", "model", "tileset", "pattern"};
  for (size_t i = 0; a->catalog != b->catalog && i < G_N_ELEMENTS(kinds); i++)
    if (!cw_value_equal(cw_catalog_list(a->catalog, kinds[i]),
                        cw_catalog_list(b->catalog, kinds[i])))
      return false;
  return !a->terrain.source == !b->terrain.source;
}

static bool touches_features(const Building *building, const GArray *ground_changes) {
  for (guint i = 0; i < ground_changes->len; i++)
    for (guint j = 0; j < building->old->imprints->len; j++)
      if (cw_ranges_overlap(g_array_index(ground_changes, CwCellRange, i),
                            ((const CwImprint *)building->old->imprints->pdata[j])->cells))
        return true;
  return cw_level_index(building->old->level, &cw_feature_type)->root !=
         cw_level_index(building->level, &cw_feature_type)->root;
}

void cw_level_build(CwLevel *level) {
  if (!level->built && !has_any(level))
    return;
  g_autoptr(CwBuilt) old = g_steal_pointer(&level->built), built = g_atomic_rc_box_new0(CwBuilt);
  Building building = {
      level, old, built, cw_landscape_for_plain(level->terrain.grid), {.free_value = g_free}};
  bool anew = !old || !builds_alike(old->level, level);
  g_autoptr(GArray) changes =
      anew ? g_array_new(false, false, sizeof(CwCellRange))
           : cw_terrain_ground_changes(&old->level->terrain, &level->terrain);
  built->structures = !anew && cw_level_same_where(old->level, level, cw_type_is_structure)
                          ? g_ptr_array_ref(old->structures)
                          : cw_structures_new(level, anew ? NULL : old->structures);
  bool replants = anew || touches_features(&building, changes);
  built->imprints = replants ? prepare_features(&building) : g_ptr_array_ref(old->imprints);
  if (replants || changes->len > 0 || built->structures != old->structures)
    mark_changes(&building, changes, anew);
  cw_tree_each(&building.stale, 0, UINT64_MAX, build_chunk, &building);
  dress(&building, replants);
  cw_tree_clear(&building.stale);
  built->level = cw_level_copy(level);
  level->built = has_any(level) ? g_steal_pointer(&built) : NULL;
}

/* The smaller thing wins where two have a point: an opening or stairs, and then the higher. */
const CwStructure *cw_structure_at(const CwLevel *level, const CwHit *hit) {
  static const CwStructureKind *const kinds[] = {&cw_opening_kind, &cw_stairs_kind, &cw_roof_kind,
                                                 &cw_room_kind, &cw_patch_kind};
  CwCell front = hit->face.kind == CW_FACE_WALL
                     ? cw_grid_neighbour(&level->terrain.grid, hit->face.cell, hit->face.side)
                     : hit->face.cell;
  double height = hit->point.y - hit->normal.y / CW_UNITS_PER_METRE;
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const CwStructure *found = NULL;
    CW_EACH_STRUCTURE (structure, cw_level_structures(level)) {
      CwCell cell = structure->kind == &cw_opening_kind ? front : hit->face.cell;
      /* A shared wall is the room's that it is seen from. */
      if (structure->kind == kinds[i] && cw_range_holds(structure->cells, cell) &&
          structure->kind->holds(structure, cell, height) &&
          !(found && found->bottom == structure->bottom && cw_room_cell(found, front)))
        found = structure;
    }
    if (found)
      return found;
  }
  return NULL;
}

const CwStructure *cw_opening_along(const CwLevel *level, CwRay ray, double reach, double below) {
  const CwStructure *nearest = NULL;
  CW_EACH_STRUCTURE (opening, cw_level_structures(level)) {
    if (opening->kind != &cw_opening_kind || opening->bottom >= below)
      continue;
    CwTransform pose = {opening->along,
                        {0, 1, 0},
                        cw_cross(opening->along, cw_vec3(0, 1, 0)),
                        {opening->at.x, 0, opening->at.z}};
    CwTransform inward = cw_transform_invert(&pose);
    CwBox box = {{-opening->width / 2, opening->bottom, -opening->depth / 3},
                 {opening->width / 2, fmin(opening->top, below), opening->depth / 3}};
    double near = 0, far = reach;
    if (cw_ray_clip((CwRay){cw_transform_point(&inward, ray.origin),
                            cw_transform_vector(&inward, ray.direction)},
                    box, &near, &far)) {
      nearest = opening;
      reach = near;
    }
  }
  return nearest;
}
