/* Freezing features into plain terrain, taking them apart, and composing patterns of them. */
#include "edit/ops/ops.h"
#include "gen/building.h"
#include "gen/feature.h"
#include "gen/generator.h"
#include "schema/schemas.h"

static GPtrArray *features_of(const CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  for (guint i = entities ? entities->len : 0; i-- > 0;)
    if (((const CwEntity *)entities->pdata[i])->type != &cw_feature_type)
      g_ptr_array_remove_index(entities, i);
  if (entities && entities->len == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("none of these is a feature"));
  return g_steal_pointer(&entities);
}

/* Chunk by chunk, so that each is generated once. */
static bool store_differences(const CwTerrain *wanted, const CwTerrain *without, CwTerrain *terrain,
                              CwCellRange cells, GError **error) {
  CW_EACH_CELL (chunk, ((CwCellRange){cw_chunk_of(cells.low), cw_chunk_of(cells.high)}))
    CW_EACH_CELL (cell, cw_range_clip(cells, cw_chunk_cells(chunk))) {
      CwColumn column = cw_terrain_column(wanted, cell);
      if (!cw_column_equal(column, cw_terrain_column(without, cell)) &&
          !cw_terrain_set_column(terrain, cell, column, error))
        return false;
    }
  return true;
}

/* The rooms that stand on a feature aren't frozen with it. */
static CwLevel *copy_landscape(const CwLevel *level) {
  CwLevel *copy = cw_level_copy(level);
  CW_EACH_STRUCTURE (structure, cw_level_structures(level))
    cw_level_set_entity(copy, structure->id, NULL);
  cw_level_build(copy);
  return copy;
}

static bool freeze(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) features = features_of(edit, values, error);
  if (!features)
    return false;
  g_autoptr(CwLevel) before = copy_landscape(edit->level);
  for (guint i = 0; i < features->len; i++) {
    const CwEntity *feature = features->pdata[i];
    cw_level_set_entity(edit->level, feature->id, NULL);
    for (size_t j = 0; j < cw_value_count(feature->plants); j++)
      if (!cw_edit_add(edit, cw_value_item(feature->plants, j), error))
        return false;
  }
  cw_world_sync(edit->level, NULL);
  g_autoptr(CwLevel) after = copy_landscape(edit->level);
  g_autoptr(GArray) changes = cw_terrain_changes(&before->terrain, &after->terrain);
  for (guint i = 0; i < changes->len; i++)
    if (!store_differences(&before->terrain, &after->terrain, &edit->level->terrain,
                           g_array_index(changes, CwCellRange, i), error))
      return false;
  return true;
}

const CwOperation cw_freeze_operation = {{"freeze", N_("Freeze"),
                                          N_("Turns features into plain terrain and props"),
                                          (const CwField[]){CW_IDS_FIELD, {NULL}}},
                                         freeze};

bool cw_edit_unpack_feature(CwEdit *edit, const CwEntity *feature, GError **error) {
  g_autoptr(CwValue) complete = cw_feature_complete(edit->level->catalog, feature->values);
  g_autoptr(CwValue) children =
      complete ? cw_feature_children(complete, &edit->level->terrain.grid) : NULL;
  for (size_t i = 0; i < cw_value_count(children); i++) {
    g_autoptr(CwValue) child = cw_value_copy(cw_value_item(children, i));
    cw_value_set(child, "layer", cw_value_ref(cw_value_get(feature->values, CW_KEY_LAYER)));
    if (!cw_edit_add(edit, child, error))
      return false;
  }
  if (children)
    cw_level_set_entity(edit->level, feature->id, NULL);
  return true;
}

static const CwField pattern_fields[] = {
    CW_IDS_FIELD,
    {"name", CW_FIELD_TEXT, N_("Name"), N_("What the pattern is known by"), .required = true},
    {"library", CW_FIELD_FILE, N_("Library"),
     N_("A .cwlib to keep it in; otherwise the level keeps it")},
    {NULL},
};

static bool compose(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) features = features_of(edit, values, error);
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  if (!features)
    return false;
  if (cw_catalog_find(edit->level->catalog, "pattern", name))
    return cw_fail(error, CW_ERROR_INVALID, _("there is a pattern \"%s\" already"), name);
  CwVec3 origin = ((const CwEntity *)features->pdata[0])->at;
  CwTransform inward = cw_transform_identity();
  inward.origin = cw_scale(origin, -1);
  g_autoptr(CwValue) define = cw_operation_new("define");
  CwValue *children = cw_value_new_list();
  for (guint i = 0; i < features->len; i++) {
    const CwEntity *feature = features->pdata[i];
    CwValue *child = cw_entity_transformed(edit->level->catalog, feature->values, &inward);
    cw_value_set(child, "layer", NULL);
    cw_value_set(child, "group", NULL);
    cw_value_append(children, child);
    cw_level_set_entity(edit->level, feature->id, NULL);
  }
  cw_value_set_text(define, "kind", "pattern");
  cw_value_set_text(define, "name", name);
  cw_value_set_text(define, "shape", "group");
  cw_value_set(define, "library", cw_value_ref(cw_value_get(values, CW_KEY_LIBRARY)));
  cw_value_set(define, "children", children);
  g_autoptr(CwValue) instance = cw_definition_thing("pattern", name);
  cw_value_set_point(instance, "at", origin);
  return cw_edit_apply(edit, define, error) && cw_edit_place(edit, instance, error);
}

const CwOperation cw_pattern_operation = {
    {"pattern", N_("Save as pattern"),
     N_("Makes features the children of a new pattern, and puts one of it in their place"),
     pattern_fields},
    compose};
