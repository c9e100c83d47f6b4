#include "sim/logic/outcome.h"

#include "sim/logic/signals.h"

#define TALLY(...) CW_MEMBER(CwTally, __VA_ARGS__)
static const CwMember tally_layout[] = {TALLY(outcome, INT, 0, CW_OUTCOME_LOST),
                                        TALLY(ticks, INT, 0, INT32_MAX / 2),
                                        TALLY(kills, INT, 0, INT32_MAX / 2),
                                        TALLY(dealt, DOUBLE),
                                        TALLY(taken, DOUBLE),
                                        {NULL}};

extern const CwSystem cw_outcome_system;

const CwTally *cw_sim_tally(const CwSim *sim) {
  return &g_array_index((const GArray *)cw_sim_state(sim, &cw_outcome_system), CwTally, 0);
}

const char *cw_outcome_name(CwOutcome outcome) {
  static const char *const names[] = {"none", "won", "lost"};
  return names[outcome];
}

static void start(CwSim *sim, void *state, const CwValue *carried) {
  cw_layout_load(tally_layout, carried, g_array_set_size(state, 1)->data);
}

static void decide(CwSim *sim, CwTally *tally, CwOutcome outcome, CwActorId player, CwId entity) {
  if (tally->outcome != CW_OUTCOME_NONE)
    return;
  tally->outcome = (int)outcome;
  const char *sound = outcome == CW_OUTCOME_WON ? "logic_win" : "logic_lose";
  cw_events_add(
      sim->events,
      (CwEvent){outcome == CW_OUTCOME_WON ? CW_EVENT_WON : CW_EVENT_LOST, player, .entity = entity,
                cw_sim_player(sim, player)->body.at,
                .amount = tally->ticks * sim->arena->tick_seconds,
                .sound = sim->arena->goals->len > 0 ? g_intern_static_string(sound) : NULL});
}

/* Returns a player who has died. */
static CwActorId count_harm(const CwSim *sim, CwTally *tally) {
  CwActorId fallen = CW_NOBODY;
  CW_EACH_RECORD (CwEvent, event, sim->events) {
    if (event->kind != CW_EVENT_DAMAGE && event->kind != CW_EVENT_DEATH)
      continue;
    if (event->actor < 0) {
      tally->taken += event->amount;
      fallen = event->kind == CW_EVENT_DEATH ? event->actor : fallen;
    } else if (cw_sim_actor(sim, event->actor)->kind == CW_ACTOR_NPC && event->other <= 0) {
      tally->dealt += event->amount;
      tally->kills += event->kind == CW_EVENT_DEATH;
    }
  }
  return fallen;
}

static CwActorId visitor_of(const CwSim *sim, const CwPart *goal) {
  const CwBodyRules *rules = &sim->arena->rules;
  CwVec3 at = goal->transform.origin;
  CW_EACH_PLAYER (player, sim)
    if (player->health > 0 && at.y >= player->body.at.y - 1 &&
        at.y <= player->body.at.y + rules->height &&
        cw_distance_across(at, player->body.at) <=
            cw_part_number(goal, CW_KEY_RADIUS) + rules->radius)
      return player->id;
  return CW_NOBODY;
}

static void watch_goal(CwSim *sim, CwTally *tally, int part) {
  CwPartRef goal = cw_arena_part(sim->arena, part);
  CwDevice *device = cw_sim_device(sim, part);
  CwActorId visitor =
      cw_device_is(*device, CW_DEVICE_ENABLED) ? visitor_of(sim, goal.part) : CW_NOBODY;
  if (cw_device_is(*device, CW_DEVICE_LOST))
    decide(sim, tally, CW_OUTCOME_LOST, cw_first_player(sim)->id, goal.entity->id);
  if (visitor && !cw_device_is(*device, CW_DEVICE_ON))
    cw_sim_emit(sim, part, CW_SIGNAL_REACHED, visitor);
  cw_device_set(device, CW_DEVICE_ON, visitor != CW_NOBODY);
  if (visitor || cw_device_is(*device, CW_DEVICE_WON))
    decide(sim, tally, CW_OUTCOME_WON, visitor ? visitor : cw_first_player(sim)->id,
           goal.entity->id);
}

static bool all_are_dead(const CwSim *sim) {
  CW_EACH_RECORD (int, spawner, sim->arena->spawners)
    if (!cw_device_is(*cw_sim_device(sim, *spawner), CW_DEVICE_DONE))
      return false;
  return sim->arena->spawners->len > 0;
}

static void step(CwSim *sim, void *state) {
  CwTally *tally = &g_array_index((GArray *)state, CwTally, 0);
  CwActorId fallen = CW_NOBODY;
  if (tally->outcome == CW_OUTCOME_NONE) {
    tally->ticks++;
    fallen = count_harm(sim, tally);
  }
  if (fallen)
    decide(sim, tally, CW_OUTCOME_LOST, fallen, 0);
  CW_EACH_RECORD (int, goal, sim->arena->goals)
    watch_goal(sim, tally, *goal);
  if (sim->arena->goals->len == 0 && all_are_dead(sim))
    decide(sim, tally, CW_OUTCOME_WON, cw_first_player(sim)->id, 0);
}

static void carry(const CwSim *sim, const void *state, CwValue *map) {
  g_autoptr(CwValue) saved = cw_layout_save(tally_layout, cw_sim_tally(sim));
  for (size_t i = 0; i < cw_value_count(saved); i++)
    cw_value_set(map, cw_value_key(saved, i), cw_value_ref(cw_value_item(saved, i)));
}

const CwSystem cw_outcome_system = {"outcome", sizeof(CwTally), start, .step = step, carry};
