#include "document/selection.h"

#include "edit/operation.h"

static int compare_ids(const void *a, const void *b) {
  return (*(const CwId *)a > *(const CwId *)b) - (*(const CwId *)a < *(const CwId *)b);
}

static int compare_cells(const void *a, const void *b) {
  uint64_t first = cw_cell_key(*(const CwCell *)a);
  uint64_t second = cw_cell_key(*(const CwCell *)b);
  return (first > second) - (first < second);
}

CwSelection *cw_selection_new(void) {
  CwSelection *selection = g_new(CwSelection, 1);
  *selection = (CwSelection){g_array_new(false, false, sizeof(CwId)),
                             g_array_new(false, false, sizeof(CwCell))};
  return selection;
}

CwSelection *cw_selection_copy(const CwSelection *selection) {
  CwSelection *copy = cw_selection_new();
  g_array_append_vals(copy->ids, selection->ids->data, selection->ids->len);
  g_array_append_vals(copy->cells, selection->cells->data, selection->cells->len);
  return copy;
}

void cw_selection_free(CwSelection *selection) {
  if (!selection)
    return;
  g_array_unref(selection->ids);
  g_array_unref(selection->cells);
  g_free(selection);
}

bool cw_selection_is_empty(const CwSelection *selection) {
  return selection->ids->len == 0 && selection->cells->len == 0;
}

static bool arrays_equal(GArray *a, GArray *b) {
  return a->len == b->len &&
         (a->len == 0 ||
          memcmp(a->data, b->data, (size_t)a->len * g_array_get_element_size(a)) == 0);
}

bool cw_selection_equal(const CwSelection *a, const CwSelection *b) {
  return arrays_equal(a->ids, b->ids) && arrays_equal(a->cells, b->cells);
}

bool cw_selection_has(const CwSelection *selection, CwId id) {
  return g_array_binary_search(selection->ids, &id, compare_ids, NULL);
}

bool cw_selection_has_cell(const CwSelection *selection, CwCell cell) {
  return g_array_binary_search(selection->cells, &cell, compare_cells, NULL);
}

static void combine(GArray *items, GArray *given, CwSelectMode mode, GCompareFunc compare) {
  g_autoptr(GArray) other = g_array_copy(given);
  g_array_sort(other, compare);
  if (mode == CW_SELECT_REPLACE)
    g_array_set_size(items, 0);
  if (mode != CW_SELECT_REMOVE)
    g_array_sort(g_array_append_vals(items, other->data, other->len), compare);
  size_t size = g_array_get_element_size(items);
  unsigned kept = 0;
  for (size_t i = 0; i < items->len; i++) {
    const char *item = items->data + i * size;
    bool repeated = kept > 0 && compare(item, items->data + (kept - 1) * size) == 0;
    if (!repeated &&
        !(mode == CW_SELECT_REMOVE && g_array_binary_search(other, item, compare, NULL)))
      memmove(items->data + kept++ * size, item, size);
  }
  g_array_set_size(items, kept);
}

void cw_selection_combine(CwSelection *selection, const CwSelection *other, CwSelectMode mode) {
  combine(selection->ids, other->ids, mode, compare_ids);
  combine(selection->cells, other->cells, mode, compare_cells);
}

void cw_selection_add_groups(CwSelection *selection, const CwLevel *level) {
  g_autoptr(GPtrArray) chosen = cw_selection_entities(selection, level);
  g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; i < chosen->len; i++)
    if (((const CwEntity *)chosen->pdata[i])->group)
      g_hash_table_add(groups, GUINT_TO_POINTER(((const CwEntity *)chosen->pdata[i])->group));
  g_autoptr(GPtrArray) all =
      g_hash_table_size(groups) > 0 ? cw_level_entities(level) : g_ptr_array_new();
  g_autoptr(CwSelection) members = cw_selection_new();
  for (size_t i = 0; i < all->len; i++) {
    const CwEntity *entity = all->pdata[i];
    if (g_hash_table_contains(groups, GUINT_TO_POINTER(entity->group)))
      g_array_append_val(members->ids, entity->id);
  }
  cw_selection_combine(selection, members, CW_SELECT_ADD);
}

void cw_selection_prune(CwSelection *selection, const CwLevel *level) {
  unsigned kept = 0;
  for (size_t i = 0; i < selection->ids->len; i++)
    if (cw_level_entity(level, g_array_index(selection->ids, CwId, i)))
      g_array_index(selection->ids, CwId, kept++) = g_array_index(selection->ids, CwId, i);
  g_array_set_size(selection->ids, kept);
}

GPtrArray *cw_selection_entities(const CwSelection *selection, const CwLevel *level) {
  GPtrArray *entities = g_ptr_array_sized_new(selection->ids->len);
  for (size_t i = 0; i < selection->ids->len; i++) {
    const CwEntity *entity = cw_level_entity(level, g_array_index(selection->ids, CwId, i));
    if (entity)
      g_ptr_array_add(entities, (void *)entity);
  }
  return entities;
}

CwBox cw_selection_bounds(const CwSelection *selection, const CwLevel *level) {
  g_autoptr(GPtrArray) entities = cw_selection_entities(selection, level);
  CwBox bounds = cw_box_empty();
  for (size_t i = 0; i < entities->len; i++)
    bounds = cw_box_union(bounds, ((const CwEntity *)entities->pdata[i])->bounds);
  for (size_t i = 0; i < selection->cells->len; i++) {
    CwCell cell = g_array_index(selection->cells, CwCell, i);
    bounds = cw_box_union(bounds, cw_column_bounds(&level->terrain.grid, cell,
                                                   cw_terrain_column(&level->terrain, cell)));
  }
  return bounds;
}

CwValue *cw_selection_operation(const CwSelection *selection, const char *name) {
  CwValue *ids = cw_value_new_list();
  for (size_t i = 0; i < selection->ids->len; i++)
    cw_value_append(ids, cw_value_new_number(g_array_index(selection->ids, CwId, i)));
  CwValue *operation = cw_operation_new(name);
  cw_value_set(operation, "ids", ids);
  return operation;
}
