/* What NPCs see and hear, and which player each goes for. */
#include "sim/npc/swarm_state.h"

#define LOOK_SECONDS 0.2
#define WIDEST_GLANCE 0.2 /* the cosine of half the field of view */
#define STEP_LOUDNESS 0.25
/* Another player must be at this fraction of the distance, so that an NPC doesn't waver. */
#define MUCH_NEARER 0.7

void cw_targets_listen(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->targets->len; i++)
    cw_target_at(swarm, i)->loudness = 0;
  CW_EACH_RECORD (CwEvent, event, swarm->sim->events) {
    if (event->actor >= 0)
      continue;
    CwFoe *target = cw_target_at(swarm, (guint)(-cw_actor_number(event->actor) - 1));
    const CwWeapon *weapon =
        event->kind == CW_EVENT_SHOT ? cw_arena_weapon(swarm->sim->arena, event->name) : NULL;
    if (weapon || event->kind == CW_EVENT_FOOTSTEP || event->kind == CW_EVENT_LAND)
      target->loudness = MAX(target->loudness, weapon && !weapon->melee ? 1 : STEP_LOUDNESS);
  }
}

/* They take turns, which spreads the cost over the ticks. */
static bool looks_now(const CwSwarm *swarm, const CwNpc *npc) {
  return (swarm->sim->tick + (uint32_t)cw_actor_number(npc->actor)) %
             (uint32_t)cw_swarm_ticks(swarm, LOOK_SECONDS) ==
         0;
}

static bool notices(const CwSwarm *swarm, const CwNpc *npc, const CwFoe *target) {
  const CwPlayer *player = cw_player_of(swarm, target);
  if (player->health <= 0)
    return false;
  CwVec3 eye = cw_add(npc->spot.at, cw_vec3(0, 0.9 * npc->type->height, 0)),
         head = cw_player_muzzle(player, swarm->sim->arena).at;
  double distance = cw_distance(eye, head);
  if (distance < target->loudness * npc->type->hearing)
    return true;
  CwVec2 way = cw_vec2_unit(cw_vec2_between(cw_xz(eye), cw_xz(head)));
  return looks_now(swarm, npc) && distance < npc->type->sight &&
         cw_vec2_dot(way, npc->facing) > WIDEST_GLANCE && cw_sim_sees(swarm->sim, eye, head);
}

/* One who notices a player, or is hurt, rouses all of its spawner. */
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc) {
  CwSpawner *spawner = cw_spawner_of(swarm, npc);
  spawner->alert |= cw_sim_actor(swarm->sim, npc->actor)->health < (float)npc->type->health;
  for (guint i = 0; !spawner->alert && i < swarm->targets->len; i++)
    spawner->alert = notices(swarm, npc, cw_target_at(swarm, i));
}

static double distance_to(const CwSwarm *swarm, const CwNpc *npc, const CwFoe *target) {
  return cw_player_of(swarm, target)->health > 0 ? cw_distance(npc->spot.at, target->at) : INFINITY;
}

void cw_npc_choose_target(CwSwarm *swarm, CwNpc *npc) {
  if (swarm->targets->len == 1 || !looks_now(swarm, npc))
    return;
  CwFoe *best = npc->target;
  double least = MUCH_NEARER * distance_to(swarm, npc, best);
  for (guint i = 0; i < swarm->targets->len; i++) {
    double distance = distance_to(swarm, npc, cw_target_at(swarm, i));
    best = distance < least ? cw_target_at(swarm, i) : best;
    least = MIN(least, distance);
  }
  if (best == npc->target)
    return;
  cw_npc_leave_post(npc);
  cw_npc_release(swarm, npc);
  npc->target = best;
  npc->routed_on = CW_NO_POLYGON;
  npc->settled = npc->hopeless = false;
}
