#include "edit/carrying.h"

#include "edit/standing.h"
#include "gen/building.h"
#include "world/tile.h"

#define SAME_PLACE 1e-3

typedef struct {
  CwLevel *level;
  const CwLevel *before;
  GPtrArray *old, *new; /* the structures of each */
} Carrying;

static bool is_held_by(const CwStructure *structure, const CwEntity *entity) {
  if (structure->kind == &cw_opening_kind)
    return entity->type == &cw_door_type && cw_opening_holds(structure, entity->at);
  if (entity->type == &cw_roof_type)
    return cw_room_holds(structure, cw_subtract(entity->at, cw_vec3(0, CW_SLAB, 0)));
  /* Ground tiles and features belong to the land that it stands on. */
  bool is_land = entity->type->traits & CW_TRAIT_LANDFORM ||
                 (entity->type->traits & CW_TRAIT_TILE &&
                  cw_tile_slot(cw_value_get(entity->values, CW_KEY_SLOT)) == CW_SLOT_GROUND);
  return !is_land && entity->type != &cw_room_type && cw_room_holds(structure, entity->at);
}

GPtrArray *cw_structure_contents(const CwLevel *level, const CwStructure *structure) {
  if (cw_range_is_empty(structure->cells))
    return g_ptr_array_new();
  CwBox box = cw_grid_range_bounds(&structure->grid, structure->cells);
  box.low.y = structure->bottom - CW_SLAB;
  box.high.y = structure->top + CW_SLAB;
  GPtrArray *entities = cw_level_entities_in(level, box);
  for (guint i = entities->len; i-- > 0;)
    if (!is_held_by(structure, entities->pdata[i]))
      g_ptr_array_remove_index(entities, i);
  return entities;
}

static bool is_untouched(const Carrying *carrying, const CwEntity *entity) {
  const CwEntity *now = cw_level_entity(carrying->level, entity->id);
  return now && now->values == entity->values;
}

static void move(CwLevel *level, const CwEntity *entity, const CwTransform *motion) {
  g_autoptr(CwValue) moved = cw_entity_transformed(level->catalog, entity->values, motion);
  cw_level_set_entity(level, entity->id, moved);
}

static void move_by(CwLevel *level, const CwEntity *entity, CwVec3 by) {
  CwTransform motion = cw_transform_identity();
  motion.origin = by;
  move(level, entity, &motion);
}

static CwTransform frame_of(const CwStructure *room) {
  CwVec3 first = cw_room_corner(room, 0), up = {0, 1, 0};
  CwVec3 along = cw_normalize(cw_subtract(cw_room_corner(room, 1), first));
  double area = 0;
  for (guint i = 1; i < room->points->len; i++)
    area += cw_cross(cw_subtract(cw_room_corner(room, i), first),
                     cw_subtract(cw_room_corner(room, i + 1), first))
                .y;
  return (CwTransform){along, up, cw_scale(cw_cross(along, up), area < 0 ? -1 : 1), first};
}

/* False if the room has another shape, and then the motion is only that of its floor. */
static bool find_motion(const CwStructure *old, const CwStructure *new, CwTransform *motion) {
  CwTransform from = frame_of(old), to = frame_of(new), inward = cw_transform_invert(&from);
  *motion = cw_transform_compose(&to, &inward);
  bool is_rigid = old->points->len == new->points->len;
  for (guint i = 0; is_rigid && i < old->points->len; i++)
    is_rigid = cw_distance(cw_transform_point(motion, cw_room_corner(old, i)),
                           cw_room_corner(new, i)) < SAME_PLACE;
  if (is_rigid)
    return true;
  *motion = cw_transform_identity();
  motion->origin.y = new->bottom - old->bottom;
  return false;
}

/* Whether an opening still has its whole width in a wall. */
static bool is_in_wall(const CwStructure *room, const CwStructure *opening, CwVec3 at) {
  for (int side = -1; side <= 1; side++) {
    CwVec3 point = cw_add(at, cw_scale(opening->along, side * opening->width / 2)), nearest;
    if (room->points)
      cw_room_nearest_wall(room, point, &nearest);
    if (!room->points || !cw_room_holds(room, cw_vec3(nearest.x, at.y, nearest.z)) ||
        cw_distance_across(point, nearest) > cw_grid_spacing(&room->grid) / 2)
      return false;
  }
  return true;
}

static bool is_in_another_wall(const Carrying *carrying, const CwStructure *room,
                               const CwStructure *opening, CwVec3 at) {
  CW_EACH_STRUCTURE (other, carrying->new)
    if (other->id != room->id && is_in_wall(other, opening, at))
      return true;
  return false;
}

/* Where the wall that it was in has gone, and not past its ends. */
static CwVec3 place_on_wall(const CwStructure *old, const CwStructure *new,
                            const CwStructure *opening) {
  CwVec3 nearest;
  guint wall = cw_room_nearest_wall(old, opening->at, &nearest);
  if (old->points->len != new->points->len)
    wall = cw_room_nearest_wall(new, opening->at, &nearest);
  CwVec3 from = cw_room_corner(new, wall), way = cw_subtract(cw_room_corner(new, wall + 1), from);
  double length = cw_length(way),
         margin = fmin((opening->width + cw_grid_spacing(&new->grid)) / 2, length / 2);
  double along = cw_dot(cw_subtract(opening->at, from), cw_normalize(way));
  CwVec3 at = cw_add(from, cw_scale(cw_normalize(way), CLAMP(along, margin, length - margin)));
  at.y = opening->at.y + new->bottom - old->bottom;
  return at;
}

/* One between two rooms stays where it is for as long as it still joins them there. */
static void carry_opening(const Carrying *carrying, const CwStructure *old, const CwStructure *new,
                          const CwEntity *entity) {
  const CwStructure *opening = cw_structures_find(carrying->old, entity->id);
  CwTransform motion;
  bool is_rigid = find_motion(old, new, &motion);
  if (is_in_wall(new, opening, opening->at) && old->bottom == new->bottom &&
      is_in_another_wall(carrying, new, opening, opening->at))
    return;
  if (is_rigid || !is_in_wall(old, opening, opening->at))
    move(carrying->level, entity, &motion);
  else
    move_by(carrying->level, entity, cw_subtract(place_on_wall(old, new, opening), opening->at));
}

static bool is_in_an_opening(const Carrying *carrying, const CwEntity *entity) {
  CW_EACH_STRUCTURE (opening, entity->type == &cw_door_type ? carrying->old : NULL)
    if (!opening->in_prefab && cw_opening_holds(opening, entity->at))
      return true;
  return false;
}

static void carry_in_room(const Carrying *carrying, const CwStructure *old,
                          const CwStructure *new) {
  g_autoptr(GPtrArray) contents = cw_structure_contents(carrying->before, old);
  CwTransform motion;
  find_motion(old, new, &motion);
  for (guint i = 0; i < contents->len; i++) {
    const CwEntity *entity = contents->pdata[i];
    if (!is_untouched(carrying, entity) || is_in_an_opening(carrying, entity))
      continue;
    CwVec3 at = cw_transform_point(&motion, entity->at);
    if (entity->type == &cw_roof_type) {
      at = cw_room_holds(new, cw_vec3(at.x, new->bottom, at.z)) ? at : cw_room_middle(new);
      move_by(carrying->level, entity, cw_subtract(cw_vec3(at.x, new->top, at.z), entity->at));
    } else if (entity->type == &cw_doorway_type || entity->type == &cw_window_type) {
      carry_opening(carrying, old, new, entity);
    } else if (cw_distance(at, entity->at) > 0 || motion.x.x != 1 || motion.z.z != 1) {
      move(carrying->level, entity, &motion);
    }
  }
}

/* How far the floor under a point has risen: that of a room, or else the top of one. */
static double rise_at(const Carrying *carrying, CwVec3 point, bool *found) {
  double rise = 0;
  CW_EACH_STRUCTURE (old, carrying->old) {
    const CwStructure *new = cw_room_cell(old, cw_grid_cell_at(&old->grid, point.x, point.z))
                                 ? cw_structures_find(carrying->new, old->id)
                                 : NULL;
    bool on_floor = fabs(old->bottom - point.y) < CW_STANDING;
    if (new && (on_floor || fabs(old->top - point.y) < CW_STANDING)) {
      rise = on_floor ? new->bottom - old->bottom : new->top - old->top;
      *found = true;
    }
  }
  return rise;
}

/* The far end of stairs keeps to its own floor, whatever the near end's room does. */
static void level_stairs(const Carrying *carrying, const CwStructure *old) {
  const CwStructure *new = cw_structures_find(carrying->new, old->id);
  bool found = false;
  CwVec3 was = cw_value_get_point(old->values, CW_KEY_TO);
  double height = was.y + rise_at(carrying, was, &found);
  if (!new || new->stamp != old->stamp || !found)
    return;
  g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(carrying->level, old->id)->values);
  CwVec3 to = cw_value_get_point(values, CW_KEY_TO);
  cw_value_set_point(values, CW_KEY_TO, cw_vec3(to.x, height, to.z));
  cw_level_set_entity(carrying->level, old->id, values);
}

static void carry_doors(const Carrying *carrying, const CwStructure *old) {
  const CwEntity *opening = cw_level_entity(carrying->level, old->id);
  if (opening && opening->values == cw_level_entity(carrying->before, old->id)->values)
    return;
  g_autoptr(CwStructure) new = opening ? cw_structure_new(carrying->level, opening->values) : NULL;
  g_autoptr(GPtrArray) doors = cw_structure_contents(carrying->before, old);
  for (guint i = 0; i < doors->len; i++) {
    const CwEntity *door = doors->pdata[i];
    g_autoptr(CwValue) values = new ? cw_value_copy(door->values) : NULL;
    if (!is_untouched(carrying, door))
      continue;
    if (new) {
      double thickness = cw_value_point(cw_part_get(door->parts, CW_KEY_SIZE)).z;
      double turn = cw_value_get_number(new->values, CW_KEY_YAW) -
                    cw_value_get_number(old->values, CW_KEY_YAW);
      cw_value_set_point(values, CW_KEY_AT, cw_vec3(new->at.x, new->bottom, new->at.z));
      cw_value_set_point(values, CW_KEY_SIZE,
                         cw_vec3(new->width, new->top - new->bottom, thickness));
      if (turn != 0)
        cw_value_set_number(values, CW_KEY_YAW,
                            remainder(cw_value_get_number(values, CW_KEY_YAW) + turn, 360));
    }
    cw_level_set_entity(carrying->level, door->id, values);
  }
}

/* Its roof and the openings that no other room has go with it. Its furniture stays. */
static void clear_out(const Carrying *carrying, const CwStructure *room) {
  g_autoptr(GPtrArray) contents = cw_structure_contents(carrying->before, room);
  for (guint i = 0; i < contents->len; i++) {
    const CwEntity *entity = contents->pdata[i];
    const CwStructure *held = cw_structures_find(carrying->old, entity->id);
    if (held && is_untouched(carrying, entity) &&
        (held->kind == &cw_roof_kind ||
         (held->kind == &cw_opening_kind && is_in_wall(room, held, held->at) &&
          !is_in_another_wall(carrying, room, held, held->at))))
      cw_level_set_entity(carrying->level, entity->id, NULL);
  }
}

/* Rooms that were under one roof and have come apart each get its like. */
static void mend_roof(Carrying *carrying, const CwStructure *roof) {
  CW_EACH_STRUCTURE (old, roof->rooms) {
    g_autoptr(GPtrArray) now = cw_structures_new(carrying->level, carrying->new);
    const CwStructure *room = cw_structures_find(now, old->id);
    if (!room || cw_range_is_empty(room->cells) || cw_roof_over(now, room))
      continue;
    g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(carrying->before, roof->id)->values);
    CwVec3 middle = cw_room_middle(room);
    cw_value_set_point(values, CW_KEY_AT, cw_vec3(middle.x, room->top, middle.z));
    cw_value_set(values, CW_KEY_NAME, NULL);
    cw_level_add_copy(carrying->level, values, NULL);
  }
}

static bool has_changed(const Carrying *carrying, const CwStructure *old) {
  return !is_untouched(carrying, cw_level_entity(carrying->before, old->id));
}

static bool covers_a_change(const Carrying *carrying, const CwStructure *roof) {
  CW_EACH_STRUCTURE (room, roof->rooms)
    if (has_changed(carrying, room))
      return true;
  return false;
}

static void note_change(const CwEntity *before, const CwEntity *after, void *any) {
  *(bool *)any |=
      before && cw_type_is_structure(before->type) && (!after || before->values != after->values);
}

void cw_carry_contents(CwLevel *level, const CwLevel *before) {
  bool any = false;
  if (!cw_level_same_where(before, level, cw_type_is_structure))
    cw_level_compare_entities(before, level, note_change, &any);
  if (!any)
    return;
  g_autoptr(GPtrArray) old = cw_structures_new(before, cw_level_structures(before));
  g_autoptr(GPtrArray) new = cw_structures_new(level, old);
  Carrying carrying = {level, before, old, new};
  g_autoptr(GPtrArray) roofs = g_ptr_array_new();
  CW_EACH_STRUCTURE (roof, old)
    if (!roof->in_prefab && cw_level_entity(level, roof->id) && covers_a_change(&carrying, roof))
      g_ptr_array_add(roofs, (void *)roof);
  CW_EACH_STRUCTURE (room, old) {
    if (!room->points || room->in_prefab || cw_range_is_empty(room->cells) ||
        !has_changed(&carrying, room))
      continue;
    const CwStructure *now = cw_structures_find(new, room->id);
    if (!now)
      clear_out(&carrying, room);
    else if (!cw_range_is_empty(now->cells))
      carry_in_room(&carrying, room, now);
  }
  CW_EACH_STRUCTURE (each, old) {
    if (each->kind == &cw_stairs_kind && !each->in_prefab)
      level_stairs(&carrying, each);
    if (each->kind == &cw_opening_kind && !each->in_prefab)
      carry_doors(&carrying, each);
  }
  CW_EACH_STRUCTURE (roof, roofs)
    mend_roof(&carrying, roof);
}
