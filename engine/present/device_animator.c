#include "present/device_animator.h"

#include "nav/bake/markers.h"
#include "schema/schemas.h"
#include "world/device.h"

#define DOOR_SECONDS 0.35
#define KEYHOLE_HEIGHT 0.95

static void add(GArray *instances, const CwArena *arena, const char *model, CwTransform pose) {
  CwMeshInstance instance = cw_instance_of(cw_catalog_model(arena->level->catalog, model), pose, 0);
  g_array_append_val(instances, instance);
}

static void show_key_of(const CwArena *arena, const CwPart *door, GArray *instances) {
  CwBox box = cw_part_box(door);
  for (int side = -1; side <= 1; side += 2) {
    CwVec3 at = {0, MIN(KEYHOLE_HEIGHT, box.high.y / 2), side * (box.high.z + 0.03)};
    CwTransform pose = cw_transform_make(at, 0, 0, 0, cw_vec3(0.9, 0.9, 0.9));
    add(instances, arena, cw_key_look(cw_part_text(door, CW_KEY_KEY))->model,
        cw_transform_compose(&door->transform, &pose));
  }
}

/* One with no model shows as a plain panel, and only while it is closed. */
static void show_door(const CwArena *arena, const CwPart *door, double opening, GArray *instances) {
  if (opening == 0 && *cw_part_text(door, CW_KEY_KEY))
    show_key_of(arena, door, instances);
  if (*cw_part_text(door, CW_KEY_MODEL)) {
    CwMeshInstance instance = {
        cw_model_mesh(door->model),
        cw_door_pose(door, door->model, opening * opening * (3 - 2 * opening))};
    g_array_append_val(instances, instance);
  } else if (opening == 0 && cw_part_concerns(door, CW_DEFAULT_AGENT)) {
    CwBox box = cw_part_box(door);
    CwTransform size = cw_transform_make(cw_vec3(0, 0, 0), 0, 0, 0, cw_subtract(box.high, box.low));
    add(instances, arena, "marker_door", cw_transform_compose(&door->transform, &size));
  }
}

static void show_switch(const CwPart *part, bool on, GArray *instances) {
  CwTransform turn = cw_transform_make(cw_vec3(0, 0, 0), on ? 180 : 0, 0, 0, cw_vec3(1, 1, 1));
  CwMeshInstance instance =
      cw_instance_of(part->model, cw_transform_compose(&part->transform, &turn), 0);
  g_array_append_val(instances, instance);
}

/* For each part: whether its door is closed, or its switch or goal is off. */
static bool *find_off(const CwArena *arena, const GArray *actors) {
  bool *off = g_new0(bool, arena->parts->len + 1);
  for (guint i = 0; i < arena->goals->len; i++) {
    int goal = g_array_index(arena->goals, int, i);
    off[goal] = !cw_part_bool(cw_arena_part(arena, goal).part, CW_KEY_ENABLED);
  }
  for (guint i = 0; i < actors->len; i++) {
    const CwActor *actor = &g_array_index(actors, CwActor, i);
    bool tells = actor->kind == CW_ACTOR_DOOR || actor->kind == CW_ACTOR_SWITCH ||
                 actor->kind == CW_ACTOR_INDICATOR;
    int part =
        tells ? cw_wiring_find(arena->wiring, cw_part_key_of(actor->entity, actor->member)) : -1;
    if (part >= 0)
      off[part] = actor->kind == CW_ACTOR_DOOR || actor->flags & CW_ACTOR_OFF;
  }
  return off;
}

void cw_devices_show(const CwArena *arena, const GArray *actors, GArray *openings, double seconds,
                     GArray *instances) {
  g_autofree bool *off = find_off(arena, actors);
  double travel = openings->len == arena->parts->len ? seconds / DOOR_SECONDS : 1;
  g_array_set_size(openings, arena->parts->len);
  for (int i = 0; i < (int)arena->parts->len; i++) {
    const CwPart *part = cw_arena_part(arena, i).part;
    double *opening = &g_array_index(openings, double, i);
    *opening = CLAMP(*opening + (off[i] ? -travel : travel), 0, 1);
    if (part->type == &cw_door_type)
      show_door(arena, part, *cw_part_text(part, CW_KEY_MODEL) ? *opening : !off[i], instances);
    else if (part->type == &cw_switch_type && part->model)
      show_switch(part, !off[i], instances);
    else if (part->type == &cw_goal_type && !off[i] && cw_part_concerns(part, CW_DEFAULT_AGENT))
      add(instances, arena, cw_goal_type.marker, part->transform);
  }
}
