#include "sim/logic/lifts.h"

#include "schema/schemas.h"
#include "sim/logic/doors.h"
#include "sim/logic/signals.h"
#include "sim/player/contact.h"

/* Before it leaves, so that one can get on. */
#define BOARDING_SECONDS 0.8
#define CALLING_REACH 1.5 /* metres, from where its edge would be */

typedef struct {
  int part;
  CwActorId actor;
  CwVec3 stops[2];
  double travelled; /* from the first stop */
  int boarding;     /* the ticks that it has waited to leave */
  bool is_spent;    /* whoever it brought is still on it */
} Lift;

extern const CwSystem cw_lift_system;

static const CwPart *part_of(const CwSim *sim, const Lift *lift) {
  return cw_arena_part(sim->arena, lift->part).part;
}

static double length_of(const Lift *lift) {
  return cw_distance_across(lift->stops[0], lift->stops[1]) +
         fabs(lift->stops[1].y - lift->stops[0].y);
}

static CwVec3 place_at(const Lift *lift, double travelled) {
  CwVec3 corner = cw_lift_corner(lift->stops[0], lift->stops[1]);
  double first = cw_distance(lift->stops[0], corner), second = length_of(lift) - first;
  if (travelled <= 0 || travelled >= length_of(lift))
    return lift->stops[travelled > 0];
  return travelled <= first ? cw_mix(lift->stops[0], corner, travelled / first)
                            : cw_mix(corner, lift->stops[1], (travelled - first) / second);
}

static void show(const CwSim *sim, const Lift *lift) {
  CwActor *actor = cw_sim_actor(sim, lift->actor);
  actor->at = place_at(lift, lift->travelled);
  actor->flags = lift->travelled > 0 ? CW_ACTOR_CHANGES_LEVEL : 0;
}

static void begin(CwSim *sim, void *lifts, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_lift_type, &i);) {
    const CwPart *part = cw_arena_part(sim->arena, i).part;
    g_autofree char *key = cw_sim_part_key(sim, i);
    Lift lift = {i,
                 cw_sim_add_actor(sim, cw_sim_actor_of(sim, i, CW_ACTOR_LIFT)),
                 {part->transform.origin, cw_value_point(cw_part_get(part, CW_KEY_TO))},
                 .is_spent = cw_value_get(carried, key) != NULL};
    CwDevice device = *cw_sim_device(sim, i);
    lift.travelled = cw_device_is(device, CW_DEVICE_BUSY)
                         ? CLAMP(cw_value_get_number(carried, key), 0, length_of(&lift))
                         : length_of(&lift) * cw_device_is(device, CW_DEVICE_ON);
    show(sim, &lift);
    cw_sim_bar(sim, i, !cw_part_bool(part, CW_KEY_AUTOMATIC));
    g_array_append_val(lifts, lift);
  }
}

static bool has_rider(const CwSim *sim, const Lift *lift) {
  CW_EACH_PLAYER (player, sim)
    if (player->ride == lift->actor && player->health > 0)
      return true;
  return false;
}

/* As if the platform were at `place`. */
static bool is_near(const CwSim *sim, const Lift *lift, CwVec3 place, CwVec3 feet, double reach) {
  return cw_part_is_within(part_of(sim, lift), cw_add(feet, cw_subtract(lift->stops[0], place)),
                           sim->arena->rules.height, reach);
}

static bool is_called(const CwSim *sim, const Lift *lift, int here) {
  CW_EACH_PLAYER (player, sim) {
    CwVec3 feet = player->body.at, there = lift->stops[!here];
    if (player->health > 0 && player->body.grounded && fabs(feet.y - there.y) < 1 &&
        cw_distance(feet, there) < cw_distance(feet, lift->stops[here]) &&
        is_near(sim, lift, there, cw_vec3(feet.x, there.y, feet.z), CALLING_REACH))
      return true;
  }
  return false;
}

static void rest(const CwSim *sim, Lift *lift, CwDevice *device) {
  bool ridden = has_rider(sim, lift);
  lift->is_spent &= ridden;
  lift->boarding = ridden && !lift->is_spent ? lift->boarding + 1 : 0;
  if (cw_part_bool(part_of(sim, lift), CW_KEY_AUTOMATIC) &&
      (ridden ? lift->boarding >= cw_arena_ticks(sim->arena, BOARDING_SECONDS)
              : is_called(sim, lift, cw_device_is(*device, CW_DEVICE_ON))))
    cw_device_act(device, part_of(sim, lift), CW_SIGNAL_GO);
}

static bool would_crush(const CwSim *sim, const Lift *lift, CwVec3 next) {
  CW_EACH_PLAYER (player, sim)
    if (player->health > 0 && player->body.at.y < next.y - 0.05 &&
        is_near(sim, lift, next, player->body.at, sim->arena->rules.radius))
      return true;
  return false;
}

static void travel(CwSim *sim, Lift *lift, CwDevice *device) {
  if (++lift->boarding < cw_arena_ticks(sim->arena, BOARDING_SECONDS))
    return;
  bool outward = cw_device_is(*device, CW_DEVICE_ON);
  double step = cw_part_number(part_of(sim, lift), CW_KEY_SPEED) * sim->arena->tick_seconds;
  double travelled = CLAMP(lift->travelled + (outward ? step : -step), 0, length_of(lift));
  CwVec3 next = place_at(lift, travelled);
  if (next.y < place_at(lift, lift->travelled).y && !has_rider(sim, lift) &&
      would_crush(sim, lift, next))
    return;
  lift->travelled = travelled;
  show(sim, lift);
  if (travelled != (outward ? length_of(lift) : 0))
    return;
  cw_device_set(device, CW_DEVICE_BUSY, false);
  lift->boarding = 0;
  lift->is_spent = has_rider(sim, lift);
  cw_sim_emit(sim, lift->part, CW_SIGNAL_ARRIVED, CW_NOBODY);
}

static void step(CwSim *sim, void *lifts) {
  CW_EACH_RECORD (Lift, lift, lifts) {
    CwDevice *device = cw_sim_device(sim, lift->part);
    if (cw_device_is(*device, CW_DEVICE_BUSY))
      travel(sim, lift, device);
    else
      rest(sim, lift, device);
  }
}

static const Lift *lift_of(const CwSim *sim, int part) {
  CW_EACH_RECORD (Lift, lift, cw_sim_state(sim, &cw_lift_system))
    if (lift->part == part)
      return lift;
  return NULL;
}

bool cw_lift_board(CwSim *sim, int part, CwVec3 from) {
  const Lift *lift = lift_of(sim, part);
  CwDevice *device = cw_sim_device(sim, part);
  if (!lift || cw_device_is(*device, CW_DEVICE_BUSY) || has_rider(sim, lift))
    return false;
  int here = cw_device_is(*device, CW_DEVICE_ON);
  cw_device_act(device, part_of(sim, lift), CW_SIGNAL_GO);
  return cw_distance(from, lift->stops[here]) < cw_distance(from, lift->stops[!here]);
}

bool cw_lift_is_under_way(const CwSim *sim, int part, CwVec3 *deck) {
  const Lift *lift = lift_of(sim, part);
  const CwPart *own = part_of(sim, lift);
  *deck = cw_add(cw_sim_actor(sim, lift->actor)->at,
                 cw_scale(own->transform.y, cw_part_box(own).high.y));
  return cw_device_is(*cw_sim_device(sim, part), CW_DEVICE_BUSY);
}

static void carry(const CwSim *sim, const void *lifts, CwValue *map) {
  CW_EACH_RECORD (Lift, lift, lifts) {
    g_autofree char *key = cw_sim_part_key(sim, lift->part);
    cw_value_set_number(map, key, lift->travelled);
  }
}

static uint64_t hash_lifts(const void *lifts, uint64_t hash) {
  CW_EACH_RECORD (Lift, lift, lifts)
    hash = cw_hash_bits(hash, (uint64_t)lift->boarding << 1 | lift->is_spent);
  return hash;
}

const CwSystem cw_lift_system = {"lifts", sizeof(Lift), .begin = begin, step, carry, hash_lifts};
