#include "world/level.h"

#include "schema/definitions.h"

#define ESTIMATED_PARTS 1000000
#define BYTES_A_PART 700

/* `places` sorts entities by the square that holds their centre. One that is no wider than a square
 * is found by looking half a square farther; larger ones have a row to themselves. */
#define SQUARE 32.0
enum {
  LARGE_ROW = 0xffff,
  MIDDLE_SQUARE = 0x8000
};

static uint64_t square_of(double coordinate) {
  return (uint64_t)fmax(0, fmin(LARGE_ROW - 1, floor(coordinate / SQUARE) + MIDDLE_SQUARE));
}

static uint64_t place_key(uint64_t row, uint64_t column, CwId id) {
  return row << 48 | column << 32 | id;
}

static uint64_t place_of(const CwEntity *entity) {
  CwVec3 size = cw_subtract(entity->bounds.high, entity->bounds.low);
  CwVec3 centre = cw_box_centre(entity->bounds);
  if (MAX(size.x, size.z) > SQUARE)
    return place_key(LARGE_ROW, 0, entity->id);
  return place_key(square_of(centre.z), square_of(centre.x), entity->id);
}

static CwLevel *new_empty(CwGrid grid, const CwValue *builtin, CwAssets *assets) {
  CwLevel *level = g_new(CwLevel, 1);
  *level = (CwLevel){
      .terrain = cw_terrain_new(grid),
      .entities = {.free_value = (GDestroyNotify)cw_entity_unref},
      .settings = cw_value_new_map(),
      .builtin = cw_value_ref(builtin),
      .assets = cw_assets_ref(assets),
      .entity_reach = cw_box_empty(),
      .next_id = 1,
  };
  return level;
}

CwLevel *cw_level_new(CwGrid grid, const CwValue *builtin, CwAssets *assets) {
  CwLevel *level = new_empty(grid, builtin, assets);
  level->libraries = cw_value_new_list();
  level->definitions = cw_value_new_map();
  cw_level_refresh(level);
  return level;
}

CwLevel *cw_level_new_like(const CwLevel *level, CwGrid grid) {
  CwLevel *like = new_empty(grid, level->builtin, level->assets);
  like->libraries = cw_value_ref(level->libraries);
  like->definitions = cw_value_ref(level->definitions);
  like->catalog = cw_catalog_ref(level->catalog);
  return like;
}

CwLevel *cw_level_copy(const CwLevel *level) {
  CwLevel *copy = g_memdup2(level, sizeof *level);
  copy->terrain = cw_terrain_copy(&level->terrain);
  copy->entities = cw_tree_copy(&level->entities);
  copy->places = cw_tree_copy(&level->places);
  for (size_t i = 0; i < G_N_ELEMENTS(level->by_type); i++)
    copy->by_type[i] = cw_tree_copy(&level->by_type[i]);
  copy->unexpanded = cw_tree_copy(&level->unexpanded);
  cw_value_ref(level->settings);
  cw_value_ref(level->builtin);
  cw_value_ref(level->libraries);
  cw_value_ref(level->definitions);
  cw_value_ref(level->comments);
  cw_value_ref(level->renames);
  cw_assets_ref(level->assets);
  cw_catalog_ref(level->catalog);
  copy->built = level->built ? g_atomic_rc_box_acquire(level->built) : NULL;
  return copy;
}

static void clear_built(void *data) {
  CwBuilt *built = data;
  cw_level_free(built->level);
  g_ptr_array_unref(built->structures);
  g_ptr_array_unref(built->imprints);
}

void cw_built_unref(CwBuilt *built) {
  g_atomic_rc_box_release_full(built, clear_built);
}

void cw_level_free(CwLevel *level) {
  if (!level)
    return;
  g_clear_pointer(&level->built, cw_built_unref);
  cw_terrain_clear(&level->terrain);
  cw_tree_clear(&level->unexpanded);
  cw_tree_clear(&level->places);
  for (size_t i = 0; i < G_N_ELEMENTS(level->by_type); i++)
    cw_tree_clear(&level->by_type[i]);
  cw_tree_clear(&level->entities);
  cw_value_unref(level->settings);
  cw_value_unref(level->builtin);
  cw_value_unref(level->libraries);
  cw_value_unref(level->definitions);
  cw_value_unref(level->comments);
  cw_value_unref(level->renames);
  cw_catalog_unref(level->catalog);
  cw_assets_unref(level->assets);
  g_free(level);
}

bool cw_level_same(const CwLevel *a, const CwLevel *b) {
  return a->terrain.chunks.root == b->terrain.chunks.root &&
         a->terrain.covered.root == b->terrain.covered.root &&
         a->entities.root == b->entities.root && a->settings == b->settings &&
         a->catalog == b->catalog && cw_value_equal(a->renames, b->renames);
}

/* False if the slot held an equal value already. */
static bool replace(CwValue **slot, const CwValue *value) {
  if (cw_value_equal(*slot, value))
    return false;
  CwValue *old = *slot;
  *slot = cw_value_ref(value);
  cw_value_unref(old);
  return true;
}

void cw_level_set_settings(CwLevel *level, const CwValue *settings) {
  replace(&level->settings, settings);
}

void cw_level_set_libraries(CwLevel *level, const CwValue *libraries) {
  if (replace(&level->libraries, libraries))
    cw_level_refresh(level);
}

void cw_level_set_definitions(CwLevel *level, const CwValue *definitions) {
  if (replace(&level->definitions, definitions))
    cw_level_refresh(level);
}

void cw_level_define(CwLevel *level, const char *kind, const char *name, const CwValue *values) {
  if (cw_value_equal(cw_value_get(cw_value_get(level->definitions, kind), name), values))
    return;
  cw_library_set(cw_value_unshare(&level->definitions), kind, name, values);
  cw_level_refresh_definition(level, kind, name);
}

/* The kinds of definition that an entity's parts are made from. */
static const char *const part_kinds[] = {"model", "prefab", "entity_type", "npc", "agent", NULL};

static bool entities_are_affected(const CwCatalog *before, const CwCatalog *after) {
  for (const char *const *kind = part_kinds; *kind; kind++)
    if (!cw_value_equal(cw_catalog_list(before, *kind), cw_catalog_list(after, *kind)))
      return true;
  const CwValue *models = cw_catalog_list(after, "model");
  for (size_t i = 0; i < cw_value_count(models); i++)
    if (cw_catalog_model(before, cw_value_key(models, i)) !=
        cw_catalog_model(after, cw_value_key(models, i)))
      return true;
  return false;
}

static void renew_entity(uint64_t id, const void *entity, void *level) {
  cw_level_set_entity(level, (CwId)id, ((const CwEntity *)entity)->values);
}

static void renew_entities(CwLevel *level) {
  CwTree old = cw_tree_copy(&level->entities);
  cw_tree_each(&old, 0, UINT64_MAX, renew_entity, level);
  cw_tree_clear(&old);
}

static void add_layer(CwValue *layers, const CwValue *library) {
  if (library)
    cw_value_append(layers, cw_value_ref(library));
}

static CwValue *layers_of(const CwLevel *level) {
  CwValue *layers = cw_value_new_list();
  add_layer(layers, level->builtin);
  for (size_t i = 0; i < cw_value_count(level->libraries); i++)
    add_layer(layers, cw_value_get(cw_value_item(level->libraries, i), CW_KEY_DEFINITIONS));
  add_layer(layers, level->definitions);
  return layers;
}

void cw_level_refresh(CwLevel *level) {
  g_autoptr(CwValue) layers = layers_of(level);
  g_autoptr(CwCatalog) before = level->catalog;
  level->catalog = cw_catalog_new(layers, level->assets, before);
  if (before && entities_are_affected(before, level->catalog))
    renew_entities(level);
}

void cw_level_refresh_definition(CwLevel *level, const char *kind, const char *name) {
  g_autoptr(CwValue) layers = layers_of(level);
  bool may_be_used = level->has_unresolved || cw_catalog_find(level->catalog, kind, name);
  if (!cw_catalog_update(&level->catalog, layers, level->assets, kind, name))
    cw_level_refresh(level);
  else if (may_be_used && g_strv_contains(part_kinds, kind))
    renew_entities(level);
}

const CwEntity *cw_level_entity(const CwLevel *level, CwId id) {
  return cw_tree_get(&level->entities, id);
}

CwId cw_level_last_id(const CwLevel *level) {
  return MAX(level->retired_id, (CwId)cw_tree_last_key(&level->entities));
}

void cw_level_retire_ids(CwLevel *level, CwId last) {
  level->retired_id = MAX(level->retired_id, last);
  level->next_id = MAX(level->next_id, last + 1);
}

static bool is_unresolved(const CwCatalog *catalog, const CwEntity *entity) {
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++)
    if (part->model == cw_catalog_model(catalog, "") ||
        !cw_catalog_type(catalog, part->type_name) ||
        (part->type == &cw_prefab_type &&
         !cw_catalog_find(catalog, "prefab", cw_value_get_text(part->values, CW_KEY_PREFAB))))
      return true;
  return false;
}

/* Takes the entity over. */
static void store_entity(CwLevel *level, CwId id, CwEntity *given) {
  const CwEntity *old = cw_level_entity(level, id);
  g_autoptr(CwEntity) entity = given;
  level->has_unresolved |= entity && is_unresolved(level->catalog, entity);
  if (old && entity && cw_entity_equal(old, entity))
    return;
  if (old) {
    cw_tree_set(&level->places, place_of(old), NULL);
    level->part_count -= old->part_count;
    level->retired_id = entity ? level->retired_id : MAX(level->retired_id, id);
  }
  if (entity) {
    level->part_count += entity->part_count;
    cw_tree_set(&level->places, place_of(entity), entity);
    level->entity_reach = cw_box_union(level->entity_reach, entity->bounds);
    level->next_id = MAX(level->next_id, id + 1);
  }
  cw_level_reindex(level, old, entity);
  cw_tree_set(&level->entities, id, g_steal_pointer(&entity));
}

static void put_entity(CwLevel *level, CwId id, const CwValue *values, const CwValue *plants) {
  const CwEntity *old = cw_level_entity(level, id);
  bool waits = level->defers_prefabs && cw_has_type(values, &cw_prefab_type);
  if (waits || cw_tree_get(&level->unexpanded, id))
    cw_tree_set(&level->unexpanded, id, waits ? GUINT_TO_POINTER(id) : NULL);
  if (!waits)
    store_entity(level, id,
                 values ? cw_entity_new_planted(level->catalog, id, values, plants) : NULL);
  else if (!old || old->values != values)
    store_entity(level, id, cw_entity_new_unexpanded(level->catalog, id, values));
}

typedef struct {
  const CwLevel *level;
  GHashTable *sizes; /* a prefab's name -> its parts */
  size_t parts;
  const char *largest;
} Census;

static size_t size_of_prefab(const Census *census, const char *name) {
  return GPOINTER_TO_SIZE(g_hash_table_lookup(census->sizes, name));
}

/* One instance of each prefab is expanded, and stands for the rest. */
static void count_parts(uint64_t id, const void *unused, void *data) {
  Census *census = data;
  const CwEntity *entity = cw_level_entity(census->level, (CwId)id);
  const char *name = cw_value_get_text(entity->values, CW_KEY_PREFAB);
  if (!g_hash_table_contains(census->sizes, name)) {
    if (census->parts > CW_MAX_PARTS)
      return;
    g_autoptr(CwEntity) sample = cw_entity_new(census->level->catalog, entity->id, entity->values);
    g_hash_table_insert(census->sizes, (char *)name, GSIZE_TO_POINTER(sample->part_count));
  }
  if (size_of_prefab(census, name) > size_of_prefab(census, census->largest))
    census->largest = name;
  census->parts = census->parts - entity->part_count + size_of_prefab(census, name);
}

static bool check_parts(const CwLevel *level, const CwProgress *progress, GError **error) {
  if (level->unexpanded.count == 0 ||
      level->part_count + level->unexpanded.count * CW_MAX_PREFAB_PARTS <= ESTIMATED_PARTS)
    return true;
  g_autoptr(GHashTable) sizes = g_hash_table_new(g_str_hash, g_str_equal);
  Census census = {level, sizes, level->part_count, ""};
  cw_tree_each(&level->unexpanded, 0, UINT64_MAX, count_parts, &census);
  if (census.parts <= CW_MAX_PARTS && census.parts > level->part_count + ESTIMATED_PARTS)
    cw_progress_estimate(progress, _("the level's %zu parts take about %.1f GB of memory"),
                         census.parts, (double)census.parts * BYTES_A_PART / 1e9);
  return census.parts <= CW_MAX_PARTS ||
         cw_fail(error, CW_ERROR_LIMIT,
                 _("the level would have %zu parts, and the limit is 4 million; each instance of "
                   "prefab \"%s\" has %zu"),
                 census.parts, census.largest, size_of_prefab(&census, census.largest));
}

static void expand_prefab(uint64_t id, const void *unused, void *data) {
  CwLevel *level = data;
  const CwEntity *entity = cw_level_entity(level, (CwId)id);
  store_entity(level, (CwId)id,
               cw_entity_new_planted(level->catalog, (CwId)id, entity->values, entity->plants));
}

bool cw_level_expand_prefabs(CwLevel *level, const CwProgress *progress, GError **error) {
  if (!check_parts(level, progress, error))
    return false;
  cw_tree_each(&level->unexpanded, 0, UINT64_MAX, expand_prefab, level);
  cw_tree_clear(&level->unexpanded);
  return true;
}

void cw_level_set_entity(CwLevel *level, CwId id, const CwValue *values) {
  const CwEntity *old = cw_level_entity(level, id);
  put_entity(level, id, values, old ? old->plants : NULL);
}

void cw_level_set_part(CwLevel *level, CwId id, size_t index, const CwPart *part) {
  store_entity(level, id, cw_entity_with_part(cw_level_entity(level, id), index, part));
}

void cw_level_set_props(CwLevel *level, CwId id, const CwValue *values, const CwValue *plants) {
  const CwEntity *old = cw_level_entity(level, id);
  if (!cw_value_equal(old->values, values) || !cw_value_equal(old->plants, plants))
    put_entity(level, id, values, plants);
}

static CwId add(CwLevel *level, const CwValue *values, CwUnknownKeys unknown, GError **error) {
  if (level->entities.count >= CW_MAX_ENTITIES || level->next_id > CW_MAX_ID)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("the level would pass the limit of a million entities"));
  g_autoptr(CwValue) checked = cw_entity_check(level->catalog, values, unknown, error);
  if (!checked)
    return 0;
  CwId id = level->next_id;
  cw_level_set_entity(level, id, checked);
  return id;
}

CwId cw_level_add_entity(CwLevel *level, const CwValue *values, GError **error) {
  return add(level, values, CW_UNKNOWN_REFUSE, error);
}

CwId cw_level_add_copy(CwLevel *level, const CwValue *values, GError **error) {
  return add(level, values, CW_UNKNOWN_KEEP, error);
}

static void collect(uint64_t key, const void *entity, void *entities) {
  g_ptr_array_add(entities, (void *)entity);
}

GPtrArray *cw_level_entities(const CwLevel *level) {
  GPtrArray *entities = g_ptr_array_sized_new(level->entities.count);
  cw_tree_each(&level->entities, 0, UINT64_MAX, collect, entities);
  return entities;
}

typedef struct {
  CwBox box;
  GPtrArray *found;
} Search;

static void collect_if_within(uint64_t key, const void *entity, void *data) {
  Search *search = data;
  if (cw_box_overlaps(search->box, ((const CwEntity *)entity)->bounds))
    g_ptr_array_add(search->found, (void *)entity);
}

static int by_id(const void *a, const void *b) {
  CwId first = (*(const CwEntity *const *)a)->id;
  CwId second = (*(const CwEntity *const *)b)->id;
  return (first > second) - (first < second);
}

GPtrArray *cw_level_entities_in(const CwLevel *level, CwBox box) {
  Search search = {box, g_ptr_array_new()};
  CwBox wider = cw_box_grow(box, SQUARE / 2);
  uint64_t last_row = square_of(MIN(wider.high.z, level->entity_reach.high.z));
  for (uint64_t row = square_of(MAX(wider.low.z, level->entity_reach.low.z)); row <= last_row;
       row++)
    cw_tree_each(&level->places, place_key(row, square_of(wider.low.x), 0),
                 place_key(row, square_of(wider.high.x), UINT32_MAX), collect_if_within, &search);
  cw_tree_each(&level->places, place_key(LARGE_ROW, 0, 0), UINT64_MAX, collect_if_within, &search);
  g_ptr_array_sort(search.found, by_id);
  return search.found;
}

typedef struct {
  CwEntityChange change;
  void *data;
} Comparison;

static void report(uint64_t id, const void *before, const void *after, void *data) {
  const Comparison *comparison = data;
  comparison->change(before, after, comparison->data);
}

void cw_level_compare_entities(const CwLevel *before, const CwLevel *after, CwEntityChange change,
                               void *data) {
  Comparison comparison = {change, data};
  cw_tree_compare(&before->entities, &after->entities, report, &comparison);
}

static bool has_flag(const CwLevel *level, const CwEntity *entity, const char *flag) {
  const char *layer = entity->layer ? g_quark_to_string(entity->layer) : CW_BASE_LAYER;
  return cw_value_get_bool(cw_catalog_find(level->catalog, "layer", layer), flag) ||
         (entity->group &&
          cw_value_get_bool(
              cw_catalog_find(level->catalog, "group", g_quark_to_string(entity->group)), flag));
}

bool cw_level_is_hidden(const CwLevel *level, const CwEntity *entity) {
  if (cw_catalog_isolates(level->catalog))
    return !has_flag(level, entity, "isolated");
  return has_flag(level, entity, "hidden");
}

bool cw_level_is_locked(const CwLevel *level, const CwEntity *entity) {
  return has_flag(level, entity, "locked");
}
