#include "tools/doors.h"

#include "nav/bake/zones.h"

/* In metres: how far behind a door the ground that shows through it may lie. */
#define SEARCH_REACH 16.0

static bool is_door(const CwEntity *entity) {
  return entity->type == &cw_door_type;
}

bool cw_door_is_open(const CwEntity *door) {
  return cw_part_bool(door->parts, CW_KEY_OPEN);
}

const CwEntity *cw_door_under(const CwLevel *level, const CwPointer *pointer) {
  if (pointer->over == CW_OVER_NOTHING)
    return NULL;
  CwRay ray = pointer->ray;
  double nearest = cw_distance(ray.origin, pointer->hit.point);
  CwBox around = cw_box_grow(cw_box_add(cw_box_empty(), pointer->hit.point), SEARCH_REACH);
  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, around);
  const CwEntity *found = NULL;
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *door = entities->pdata[i];
    if (!is_door(door) || cw_level_is_hidden(level, door) || cw_level_is_locked(level, door))
      continue;
    CwTransform inward = cw_transform_invert(&door->parts->transform);
    CwRay own = {cw_transform_point(&inward, ray.origin),
                 cw_transform_vector(&inward, ray.direction)};
    double near = 0, far = nearest;
    if (cw_ray_clip(own, cw_part_box(door->parts), &near, &far)) {
      nearest = near;
      found = door;
    }
  }
  return found;
}

/* Takes `ids` over. */
static void set_open(CwWorkbench *workbench, CwValue *ids, bool open) {
  g_autoptr(CwValue) operation = cw_operation_new("set");
  cw_value_set(operation, "ids", ids);
  cw_value_set(operation, "open", open ? cw_value_new_null() : cw_value_new_bool(false));
  cw_workbench_apply(workbench, open ? _("Open doors") : _("Close doors"), operation);
}

void cw_door_switch(CwWorkbench *workbench, const CwEntity *door) {
  set_open(workbench, cw_value_new_numbers((double[]){door->id}, 1), !cw_door_is_open(door));
}

static CwValue *doors_among(GPtrArray *entities, bool *any_open) {
  CwValue *ids = cw_value_new_list();
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (!is_door(entity))
      continue;
    cw_value_append(ids, cw_value_new_number(entity->id));
    *any_open |= cw_door_is_open(entity);
  }
  return ids;
}

void cw_command_switch_doors(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  g_autoptr(GPtrArray) selected =
      cw_selection_entities(cw_document_selection(workbench->document), level);
  bool any_open = false;
  g_autoptr(CwValue) ids = doors_among(selected, &any_open);
  if (cw_value_count(ids) == 0) {
    g_autoptr(GPtrArray) all = cw_level_entities(level);
    cw_value_unref(ids);
    ids = doors_among(all, &any_open);
  }
  if (cw_value_count(ids) == 0)
    cw_workbench_tell(workbench, _("There are no doors. The Door tool makes them."));
  else
    set_open(workbench, g_steal_pointer(&ids), !any_open);
}
