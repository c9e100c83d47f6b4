#include "sim/logic/doors.h"

#include "nav/bake/markers.h"
#include "sim/weapons/shot.h"
#include "world/targets.h"

static void start(CwSim *sim, void *doors, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_door_type, &i);) {
    CwPartRef ref = cw_arena_part(sim->arena, i);
    if (cw_part_bool(ref.part, CW_KEY_OPEN))
      continue;
    CwDoor door = {i, .shut = true, .changes = 1};
    if (cw_part_concerns(ref.part, CW_DEFAULT_AGENT))
      door.actor = cw_sim_add_actor(sim, (CwActor){cw_part_at(ref), .kind = CW_ACTOR_DOOR,
                                                   .state = i, .entity = ref.entity->id});
    g_array_append_val(doors, door);
  }
}

static void activate(CwSim *sim, void *doors, const CwPart *by) {
  CW_EACH_RECORD (CwDoor, door, doors) {
    if (!cw_part_targets(by, cw_arena_part(sim->arena, door->part).part))
      continue;
    door->shut = false;
    door->changes++;
    if (door->actor)
      cw_sim_actor(sim, door->actor)->kind = CW_ACTOR_GONE;
  }
}

bool cw_sim_sees(const CwSim *sim, CwVec3 from, CwVec3 to) {
  CwRay ray = {from, cw_normalize(cw_subtract(to, from))};
  double reach = cw_distance(from, to);
  const GArray *doors = cw_sim_doors(sim);
  CwHit hit;
  CW_EACH_RECORD (CwDoor, door, doors)
    if (door->actor && door->shut &&
        cw_door_cast(cw_arena_part(sim->arena, door->part).part, ray, reach, &hit))
      return false;
  return !cw_level_cast(sim->arena->level, ray, reach, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
}

const CwSystem cw_door_system = {"doors", sizeof(CwDoor), start, .activate = activate};
