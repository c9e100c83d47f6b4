#include "edit/operation.h"

#include "base/json.h"
#include "base/text.h"
#include "edit/carrying.h"
#include "edit/tile_mend.h"
#include "gen/building.h"
#include "gen/generator.h"

CwValue *cw_operation_new(const char *name) {
  CwValue *operation = cw_value_new_map();
  cw_value_set_text(operation, "op", name);
  return operation;
}

const CwOperation *cw_operation_find(const char *name, GError **error) {
  for (size_t i = 0; cw_operations[i]; i++)
    if (g_str_equal(cw_operations[i]->schema.name, name))
      return cw_operations[i];
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (size_t i = 0; cw_operations[i]; i++)
    g_ptr_array_add(names, (void *)cw_operations[i]->schema.name);
  g_autofree char *hint = cw_suggest(name, (const char *const *)names->pdata, names->len);
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no operation \"%s\".%s"), name, hint);
}

static CwValue *check_arguments(const CwEdit *edit, const CwOperation *kind,
                                const CwValue *operation, GError **error) {
  g_autoptr(CwValue) given = cw_value_copy(operation);
  cw_value_set(given, "op", NULL);
  const CwField *fields = kind->schema.fields;
  g_autoptr(CwValue) checked =
      cw_fields_check(fields, kind->takes_region ? cw_region_fields : NULL, given,
                      kind->open_ended ? CW_UNKNOWN_KEEP : CW_UNKNOWN_REFUSE, error);
  if (!checked || !cw_catalog_check_references(edit->level->catalog, fields, checked, error))
    return NULL;
  for (size_t i = 0; kind->open_ended && i < cw_value_count(given); i++)
    if (!cw_fields_find(fields, cw_value_key(given, i)))
      cw_value_set(checked, cw_value_key(given, i), cw_value_ref(cw_value_item(given, i)));
  return cw_fields_complete(fields, checked);
}

CwReads cw_reads_fields(const CwValue *operation) {
  return CW_READS_FIELDS;
}

CwReads cw_reads_cells(const CwValue *operation) {
  return CW_READS_CELLS;
}

typedef struct {
  CwEdit *edit;
  size_t applied;
  bool was_deferring; /* an operation may apply others */
  CwTerrain before;   /* these are as they were when the level was last up to date */
  CwTree entities;
  CwValue *tilesets;
} Batch;

static void remember(Batch *batch) {
  const CwLevel *level = batch->edit->level;
  batch->before = cw_terrain_copy(&level->terrain);
  batch->entities = cw_tree_copy(&level->entities);
  batch->tilesets = cw_value_ref(cw_catalog_list(level->catalog, "tileset"));
}

static void forget(Batch *batch) {
  cw_terrain_clear(&batch->before);
  cw_tree_clear(&batch->entities);
  cw_value_unref(batch->tilesets);
}

static Batch begin_batch(CwEdit *edit) {
  Batch batch = {edit, 0, edit->level->defers_prefabs};
  remember(&batch);
  edit->level->defers_prefabs = true;
  return batch;
}

static void end_batch(Batch *batch) {
  batch->edit->level->defers_prefabs = batch->was_deferring;
  forget(batch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, end_batch)

static bool catch_up(Batch *batch, GError **error) {
  CwLevel *level = batch->edit->level;
  cw_world_sync(level, &batch->before);
  cw_tiles_mend(level, &batch->entities, batch->tilesets);
  bool expanded = cw_level_expand_prefabs(level, batch->edit->progress, error);
  if (expanded)
    cw_level_build(level);
  forget(batch);
  remember(batch);
  return expanded;
}

static bool has_holders(const CwLevel *level) {
  return cw_level_index(level, &cw_room_type)->count > 0 ||
         cw_level_index(level, &cw_doorway_type)->count > 0;
}

static bool apply_and_carry(CwEdit *edit, const CwOperation *kind, const CwValue *values,
                            GError **error) {
  g_autoptr(CwLevel) before = has_holders(edit->level) ? cw_level_copy(edit->level) : NULL;
  if (!kind->apply(edit, values, error))
    return false;
  if (before)
    cw_carry_contents(edit->level, before);
  return true;
}

static bool apply(Batch *batch, const CwValue *operation, GError **error) {
  if (cw_value_kind(operation) == CW_VALUE_LIST) {
    for (size_t i = 0; i < cw_value_count(operation); i++)
      if (!apply(batch, cw_value_item(operation, i), error))
        return false;
    return true;
  }
  if (cw_value_kind(cw_value_get(operation, "op")) != CW_VALUE_TEXT)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("an operation is an object with its name under \"op\""));
  const CwOperation *kind = cw_operation_find(cw_value_get_text(operation, "op"), error);
  if (!kind)
    return false;
  CwReads reads = kind->reads ? kind->reads(operation) : CW_READS_ALL;
  if (reads == CW_READS_CELLS)
    cw_world_sync(batch->edit->level, NULL);
  if (reads == CW_READS_ALL && !catch_up(batch, error))
    return false;
  g_autoptr(CwValue) values = check_arguments(batch->edit, kind, operation, error);
  if (values && apply_and_carry(batch->edit, kind, values, error))
    return true;
  g_prefix_error(error, "%s: ", kind->schema.name);
  return false;
}

bool cw_edit_apply(CwEdit *edit, const CwValue *operation, GError **error) {
  g_auto(Batch) batch = begin_batch(edit);
  return apply(&batch, operation, error) && catch_up(&batch, error);
}

static bool apply_line(const CwValue *operation, void *data, GError **error) {
  Batch *batch = data;
  if (!apply(batch, operation, error))
    return false;
  batch->applied += cw_value_kind(operation) == CW_VALUE_LIST ? cw_value_count(operation) : 1;
  return true;
}

bool cw_edit_apply_lines(CwEdit *edit, const char *text, const char *name, size_t *applied,
                         GError **error) {
  g_auto(Batch) batch = begin_batch(edit);
  bool parsed = cw_json_parse_lines(text, name, apply_line, &batch, error);
  *applied = batch.applied;
  if (!parsed || catch_up(&batch, error))
    return parsed;
  g_prefix_error(error, "%s: ", name);
  return false;
}

bool cw_edit_cells(CwEdit *edit, const CwValue *values, bool with_rim, CwCellEdit change,
                   void *data, GError **error) {
  g_autoptr(CwLevel) before = cw_level_copy(edit->origin ? edit->origin : edit->level);
  before->terrain.shows_ground = true;
  g_autoptr(CwRegion) region = cw_region_new(
      before, values, &(CwRegionOptions){edit->within, with_rim, edit->progress}, error);
  if (!region)
    return false;
  const GArray *cells = cw_region_cells(region);
  CwStack stack;
  for (size_t i = 0; i < cells->len; i++) {
    const CwRegionCell *cell = &g_array_index(cells, CwRegionCell, i);
    cw_stack_load(&stack, before, cell->cell);
    change(&stack, region, cell, data);
    if (!cw_stack_store(&stack, edit->level, error))
      return false;
  }
  return true;
}

CwSpan cw_edit_style(const CwEdit *edit, const CwValue *values) {
  const char *top = cw_value_get_text(values, CW_KEY_MATERIAL);
  const char *side = cw_value_get_text(values, CW_KEY_SIDE);
  if (!side[0])
    side = cw_value_get_text(cw_catalog_find(edit->level->catalog, "material", top), CW_KEY_SIDE);
  if (!side[0])
    side = top;
  return (CwSpan){.top_material = top[0] ? g_quark_from_string(top) : 0,
                  .side_material = side[0] ? g_quark_from_string(side) : 0};
}

bool cw_edit_slab(const CwEdit *edit, const CwValue *values, CwSpan *slab, GError **error) {
  CwSpan style = cw_edit_style(edit, values);
  *slab =
      cw_span_flat(&edit->level->terrain.grid, cw_units(cw_value_get_number(values, CW_KEY_BOTTOM)),
                   cw_units(cw_value_get_number(values, CW_KEY_TOP)), style.top_material);
  slab->side_material = style.side_material;
  return slab->bottom[0] < slab->top[0] ||
         cw_fail(error, CW_ERROR_INVALID,
                 _("\"top\" must be above \"bottom\", by 1/64 m at least"));
}

static bool note_placed(CwEdit *edit, CwId id) {
  if (id && edit->placed)
    g_array_append_val(edit->placed, id);
  return id != 0;
}

bool cw_edit_place(CwEdit *edit, const CwValue *values, GError **error) {
  return note_placed(edit, cw_level_add_entity(edit->level, values, error));
}

bool cw_edit_add(CwEdit *edit, const CwValue *values, GError **error) {
  return note_placed(edit, cw_level_add_copy(edit->level, values, error));
}

bool cw_edit_replace(CwEdit *edit, CwId id, const CwValue *values, GError **error) {
  g_autoptr(CwValue) checked =
      cw_entity_check(edit->level->catalog, values, CW_UNKNOWN_KEEP, error);
  if (checked)
    cw_level_set_entity(edit->level, id, checked);
  return checked != NULL;
}

GPtrArray *cw_edit_entities(const CwEdit *edit, const CwValue *values, GError **error) {
  const CwValue *ids = cw_value_get(values, CW_KEY_IDS);
  g_autoptr(GPtrArray) entities = g_ptr_array_new_with_free_func((GDestroyNotify)cw_entity_unref);
  for (size_t i = 0; i < cw_value_count(ids); i++) {
    double id = cw_value_number(cw_value_item(ids, i));
    const CwEntity *entity = id >= 1 && id <= CW_MAX_ID && id == floor(id)
                                 ? cw_level_entity(edit->level, (CwId)id)
                                 : NULL;
    if (!entity) {
      g_autofree char *json = cw_json_format(cw_value_item(ids, i), 0);
      return cw_fail_null(error, CW_ERROR_INVALID, _("there is no entity with the id %s"), json);
    }
    g_ptr_array_add(entities, cw_entity_ref(entity));
  }
  return g_steal_pointer(&entities);
}

CwValue *cw_edit_rest(const CwValue *values, const CwField *fields) {
  CwValue *rest = cw_value_copy(values);
  for (const CwField *field = fields; field->name; field++)
    cw_value_set(rest, field->name, NULL);
  return rest;
}

const char *cw_edit_folder(const CwEdit *edit) {
  return edit->folder ? edit->folder : ".";
}
