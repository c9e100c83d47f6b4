/* Placing, changing, moving and deleting entities. */
#include "base/file.h"
#include "edit/ops/ops.h"
#include "schema/definitions.h"
#include "schema/schemas.h"
#include "world/names.h"
#include "world/ray.h"

static const CwField no_fields[] = {{NULL}};
static const CwField ids_fields[] = {CW_IDS_FIELD, {NULL}};

static const CwField *fields_of(const CwEdit *edit, const char *type_name) {
  const CwEntityType *type = cw_catalog_type(edit->level->catalog, type_name);
  return type ? type->schema.fields : no_fields;
}

static bool place(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) resolved =
      cw_fields_map_paths(fields_of(edit, cw_value_get_text(values, CW_KEY_TYPE)), values,
                          cw_path_resolve, cw_edit_folder(edit));
  return cw_edit_place(edit, resolved, error);
}

const CwOperation cw_place_operation = {
    {"place", N_("Place"), N_("Adds an entity of a `type`, with any of its fields"), no_fields},
    place,
    .open_ended = true,
    .reads = cw_reads_fields};

/* Only what changes is checked strictly, so that an entity with a missing model can still be
 * renamed. */
static CwValue *check_changes(const CwEdit *edit, const CwField *fields, const CwValue *changes,
                              GError **error) {
  g_autoptr(CwValue) checked = cw_value_copy(changes);
  for (size_t i = 0; i < cw_value_count(changes); i++) {
    const char *key = cw_value_key(changes, i);
    const CwField *field = cw_fields_find(cw_entity_fields, key);
    field = field ? field : cw_fields_find(fields, key);
    if (cw_value_kind(cw_value_item(changes, i)) == CW_VALUE_NULL && !(field && field->required))
      continue;
    if (!field)
      return cw_fields_check(cw_entity_fields, fields, changes, CW_UNKNOWN_REFUSE, error);
    cw_value_set(checked, key, cw_field_check(field, cw_value_item(changes, i), error));
    if (!cw_value_get(checked, key))
      return NULL;
  }
  if (!cw_catalog_check_references(edit->level->catalog, cw_entity_fields, checked, error) ||
      !cw_catalog_check_references(edit->level->catalog, fields, checked, error))
    return NULL;
  return cw_fields_map_paths(fields, checked, cw_path_resolve, cw_edit_folder(edit));
}

static bool set(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) given = cw_edit_rest(values, ids_fields);
  if (cw_value_get(given, CW_KEY_TYPE))
    return cw_fail(error, CW_ERROR_INVALID, _("an entity's type can't change"));
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  for (size_t i = 0; entities && i < entities->len; i++) {
    /* Renaming one of them may have changed another. */
    g_autoptr(CwEntity) entity =
        cw_entity_ref(cw_level_entity(edit->level, ((const CwEntity *)entities->pdata[i])->id));
    g_autoptr(CwValue) changes =
        check_changes(edit, fields_of(edit, entity->type_name), given, error);
    if (!changes)
      return false;
    g_autoptr(CwValue) merged = cw_values_changed(entity->values, changes);
    cw_level_set_entity(edit->level, entity->id, merged);
    cw_follow_new_name(edit->level, entity->id, cw_value_get_text(entity->values, CW_KEY_NAME));
  }
  return entities != NULL;
}

const CwOperation cw_set_operation = {
    {"set", N_("Change"), N_("Sets any fields of entities; null takes one back to its default"),
     ids_fields},
    set,
    .open_ended = true,
    .reads = cw_reads_fields};

static bool move_entity(CwEdit *edit, const CwEntity *entity, const CwTransform *transform,
                        GError **error) {
  g_autoptr(CwValue) moved = cw_entity_transformed(edit->level->catalog, entity->values, transform);
  return cw_edit_replace(edit, entity->id, moved, error);
}

static const CwField transform_fields[] = {
    CW_IDS_FIELD,
    {"by", CW_FIELD_VECTOR, N_("Move"), N_("How far, after turning and scaling"), "0",
     -CW_MAX_COORDINATE, CW_MAX_COORDINATE, "m"},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"), N_("A turn about Y"), "0", -3600, 3600, "°"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("A turn about X"), "0", -3600, 3600, "°"},
    {"roll", CW_FIELD_NUMBER, N_("Roll"), N_("A turn about Z"), "0", -3600, 3600, "°"},
    {"scale", CW_FIELD_VECTOR, N_("Scale"), N_("Factors along the world's axes"), "1", 0.001, 1000},
    {"mirror", CW_FIELD_BOOL, N_("Mirror"), N_("Swaps left and right, before turning"), "false"},
    {"about", CW_FIELD_POINT, N_("About"), N_("The point that stays; otherwise each entity's own")},
    {NULL},
};

static bool transform(CwEdit *edit, const CwValue *values, GError **error) {
  CwTransform motion = cw_transform_make(cw_vec3(0, 0, 0), cw_value_get_number(values, CW_KEY_YAW),
                                         cw_value_get_number(values, CW_KEY_PITCH),
                                         cw_value_get_number(values, CW_KEY_ROLL),
                                         cw_value_get_point(values, CW_KEY_SCALE));
  if (cw_value_get_bool(values, CW_KEY_MIRROR))
    motion.x = cw_scale(motion.x, -1);
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  for (size_t i = 0; entities && i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    CwVec3 pivot =
        cw_value_get(values, CW_KEY_ABOUT) ? cw_value_get_point(values, CW_KEY_ABOUT) : entity->at;
    motion.origin = cw_add(cw_subtract(pivot, cw_transform_vector(&motion, pivot)),
                           cw_value_get_point(values, CW_KEY_BY));
    if (!move_entity(edit, entity, &motion, error))
      return false;
  }
  return entities != NULL;
}

/* A tilt moves a feature by its height, which is the ground's. */
static CwReads transform_reads(const CwValue *operation) {
  return cw_value_get(operation, CW_KEY_PITCH) || cw_value_get(operation, CW_KEY_ROLL)
             ? CW_READS_ALL
             : CW_READS_FIELDS;
}

const CwOperation cw_transform_operation = {
    {"transform", N_("Move"), N_("Moves, turns and scales entities"), transform_fields},
    transform,
    .reads = transform_reads};

/* Something that is buried comes up to the top of what holds it. */
static bool find_surface_over(const CwLevel *level, CwVec3 point, double *height) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  bool buried = false;
  for (int i = 0; i < column.count; i++) {
    double top = cw_heights_at(grid, cell, column.spans[i].top, point.x, point.z);
    if (!cw_span_is_liquid(level, &column.spans[i]) && top >= point.y &&
        cw_heights_at(grid, cell, column.spans[i].bottom, point.x, point.z) <= point.y + 1e-9) {
      point.y = *height = top;
      buried = true;
    }
  }
  return buried;
}

/* The first ground at or under a point, or else the nearest above it. `ignored` is a set of ids. */
static bool find_ground(const CwLevel *level, CwVec3 point, GHashTable *ignored, double *height) {
  if (find_surface_over(level, point, height))
    return true;
  CwRay ray = {cw_add(point, cw_vec3(0, 0.05, 0)), {0, -1, 0}};
  CwHit hit;
  while (cw_level_cast(level, ray, 2 * CW_MAX_COORDINATE, CW_RAY_SOLID | CW_RAY_SHAPES, &hit)) {
    if (!g_hash_table_contains(ignored, GUINT_TO_POINTER(hit.entity))) {
      *height = hit.point.y;
      return true;
    }
    ray.origin.y = hit.point.y - 1e-4;
  }
  return cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, point.y, INFINITY}, level, point, height);
}

static bool drop(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  g_autoptr(GHashTable) falling = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; entities && i < entities->len; i++)
    g_hash_table_add(falling, GUINT_TO_POINTER(((const CwEntity *)entities->pdata[i])->id));
  for (size_t i = 0; entities && i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    CwTransform fall = cw_transform_identity();
    double ground = entity->at.y;
    find_ground(edit->level, entity->at, falling, &ground);
    fall.origin.y = ground - entity->at.y;
    if (!move_entity(edit, entity, &fall, error))
      return false;
  }
  return entities != NULL;
}

const CwOperation cw_drop_operation = {
    {"drop", N_("Drop to ground"), N_("Stands entities on what is under them"), ids_fields}, drop};

static bool delete_entities(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  for (size_t i = 0; entities && i < entities->len; i++)
    cw_level_set_entity(edit->level, ((const CwEntity *)entities->pdata[i])->id, NULL);
  return entities != NULL;
}

const CwOperation cw_delete_operation = {
    {"delete", N_("Delete"), N_("Removes entities"), ids_fields},
    delete_entities,
    .reads = cw_reads_fields};
