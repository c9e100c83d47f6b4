/* Raising a storey, with all that is on it and above it. */
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "gen/building.h"

static const CwField fields[] = {
    {"name", CW_FIELD_REFERENCE, N_("Storey"), N_("The one to raise"), .refers_to = "storey",
     .required = true},
    {"by", CW_FIELD_NUMBER, N_("By"), N_("How far up"), NULL, -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m",
     .required = true},
    {NULL},
};

const char *cw_storey_at(const CwCatalog *catalog, double height) {
  const CwValue *storeys = cw_catalog_list(catalog, "storey");
  const char *nearest = NULL;
  double least = CW_STOREY_REACH;
  for (size_t i = 0; i < cw_value_count(storeys); i++) {
    double distance =
        fabs(cw_value_get_number(cw_value_item(storeys, i), CW_KEY_ELEVATION) - height);
    nearest = distance < least ? cw_value_key(storeys, i) : nearest;
    least = fmin(least, distance);
  }
  return nearest;
}

static bool stands_on(const CwStructure *upper, const CwStructure *lower) {
  return fabs(upper->bottom - lower->top) <= CW_SLAB && cw_rooms_touch(upper, lower);
}

static bool rises(const GPtrArray *rising, const CwStructure *room, bool is_above) {
  CW_EACH_STRUCTURE (other, rising)
    if (is_above ? stands_on(room, other) : stands_on(other, room))
      return true;
  return false;
}

/* What was built in it with the terrain tools. */
static bool raise_blocks(CwLevel *level, const CwLevel *before, const GPtrArray *rising,
                         const CwStructure *room, int by, GError **error) {
  CW_EACH_CELL (cell, room->cells) {
    if (cw_room_cell(room, cell) != CW_ROOM_INSIDE)
      continue;
    CwStack stack, lifted;
    cw_stack_load(&stack, before, cell);
    lifted.count = 0;
    for (int i = stack.count - 1; i >= 0; i--) {
      CwSpan span = stack.spans[i];
      bool is_inside = false;
      CW_EACH_STRUCTURE (other, rising)
        is_inside |= cw_heights_lowest(stack.grid, span.bottom) >= cw_units(other->bottom) &&
                     cw_heights_highest(stack.grid, span.top) <= cw_units(other->top) &&
                     cw_room_cell(other, cell);
      for (int corner = 0; is_inside && corner < stack.grid->corners; corner++) {
        span.bottom[corner] = cw_units(cw_metres(span.bottom[corner] + by));
        span.top[corner] = cw_units(cw_metres(span.top[corner] + by));
      }
      if (is_inside) {
        lifted.spans[lifted.count++] = span;
        cw_stack_remove(&stack, i);
      }
    }
    for (int i = 0; i < lifted.count; i++)
      cw_stack_fill(&stack, &lifted.spans[i]);
    if (!cw_stack_store(&stack, level, error))
      return false;
  }
  return true;
}

static bool stretch(CwEdit *edit, const CwStructure *room, double by, GError **error) {
  g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(edit->level, room->id)->values);
  cw_value_set_number(values, CW_KEY_HEIGHT, room->top - room->bottom + by);
  if (cw_edit_replace(edit, room->id, values, error))
    return true;
  g_prefix_error(error, _("the room under it, with the id %u: "), room->id);
  return false;
}

static bool move_marks(CwEdit *edit, double elevation, double by, GError **error) {
  g_autoptr(CwValue) storeys = cw_value_ref(cw_catalog_list(edit->level->catalog, "storey"));
  for (size_t i = 0; i < cw_value_count(storeys); i++) {
    double own = cw_value_get_number(cw_value_item(storeys, i), CW_KEY_ELEVATION);
    const char *library = cw_level_library_of(edit->level, "storey", cw_value_key(storeys, i));
    g_autoptr(CwValue) define = cw_operation_new("define");
    cw_value_set_text(define, CW_KEY_KIND, "storey");
    cw_value_set_text(define, CW_KEY_NAME, cw_value_key(storeys, i));
    cw_value_set(define, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
    cw_value_set_number(define, CW_KEY_ELEVATION, own + by);
    if (own >= elevation && !cw_edit_apply(edit, define, error))
      return false;
  }
  return true;
}

static bool raise_storey(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwLevel) before = cw_level_copy(edit->level);
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  const CwValue *storey = cw_catalog_require(before->catalog, "storey", name, error);
  CwTransform lift = cw_transform_identity();
  lift.origin.y = cw_value_get_number(values, CW_KEY_BY);
  if (!storey ||
      !move_marks(edit, cw_value_get_number(storey, CW_KEY_ELEVATION), lift.origin.y, error))
    return false;
  g_autoptr(GPtrArray) rising = g_ptr_array_new();
  CW_EACH_STRUCTURE (room, cw_level_structures(before))
    if (room->points && !room->in_prefab &&
        (g_strcmp0(cw_storey_at(before->catalog, room->bottom), name) == 0 ||
         rises(rising, room, true)))
      g_ptr_array_add(rising, (void *)room);
  CW_EACH_STRUCTURE (room, cw_level_structures(before)) {
    if (!room->points || room->in_prefab)
      continue;
    g_autoptr(CwValue) moved =
        cw_entity_transformed(before->catalog, cw_level_entity(before, room->id)->values, &lift);
    if (g_ptr_array_find(rising, room, NULL)
            ? !cw_edit_replace(edit, room->id, moved, error) ||
                  !raise_blocks(edit->level, before, rising, room, cw_units(lift.origin.y), error)
            : rises(rising, room, false) && !stretch(edit, room, lift.origin.y, error))
      return false;
  }
  return true;
}

const CwOperation cw_storey_operation = {
    {"storey", N_("Raise storey"),
     N_("Raises a storey's rooms with all in and on them, and stretches those under them"), fields},
    raise_storey};
