/* What NPCs see and hear. */
#include "sim/npc/swarm_state.h"

#define LOOK_SECONDS 0.2
#define WIDEST_GLANCE 0.2 /* the cosine of half the field of view */
#define STEP_LOUDNESS 0.25
#define MOST_GLANCES 256 /* at NPCs, in one look */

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

static CwVec3 eye_of(const CwNpc *npc) {
  return cw_add(npc->spot.at, cw_vec3(0, 0.9 * npc->type->height, 0));
}

static bool is_in_view(const CwNpc *npc, CwVec3 head) {
  CwVec2 way = cw_vec2_between(cw_xz(npc->spot.at), cw_xz(head));
  return cw_distance(eye_of(npc), head) < npc->type->sight &&
         cw_vec2_dot(cw_vec2_unit(way), npc->facing) > WIDEST_GLANCE;
}

/* It looks at the nearest of another team that is in view. */
static bool notices_a_rival(const CwSwarm *swarm, const CwNpc *npc) {
  const CwNpc *nearest = NULL;
  uint32_t first = swarm->sim->tick / (uint32_t)cw_swarm_ticks(swarm, LOOK_SECONDS) * MOST_GLANCES;
  for (int i = 0; i < MIN(swarm->count, MOST_GLANCES); i++) {
    const CwNpc *other = &swarm->npcs[(first + (uint32_t)i) % (uint32_t)swarm->count];
    if (other->type->team != npc->type->team && other->state != CW_NPC_DEAD &&
        is_in_view(npc, eye_of(other)) &&
        (!nearest ||
         cw_distance(npc->spot.at, other->spot.at) < cw_distance(npc->spot.at, nearest->spot.at)))
      nearest = other;
  }
  return nearest && cw_sim_sees(swarm->sim, eye_of(npc), eye_of(nearest));
}

static bool notices(const CwSwarm *swarm, const CwNpc *npc, const CwFoe *target) {
  const CwPlayer *player = cw_player_of(swarm, target);
  if (player->health <= 0 || npc->type->team == CW_PLAYERS_TEAM)
    return false;
  CwVec3 head = cw_player_muzzle(player, swarm->sim->arena).at;
  if (cw_distance(eye_of(npc), head) < target->loudness * npc->type->hearing)
    return true;
  return cw_is_its_turn(swarm, npc, LOOK_SECONDS) && is_in_view(npc, head) &&
         cw_sim_sees(swarm->sim, eye_of(npc), head);
}

/* One who notices a foe, or is hurt, rouses all of its spawner. */
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc) {
  CwSpawner *spawner = cw_spawner_of(swarm, npc);
  spawner->alert |= cw_sim_actor(swarm->sim, npc->actor)->health < (float)npc->type->health;
  for (guint i = 0; !spawner->alert && i < swarm->targets->len; i++)
    spawner->alert = notices(swarm, npc, cw_target_at(swarm, i));
  if (!spawner->alert && swarm->has_rivals && cw_is_its_turn(swarm, npc, LOOK_SECONDS))
    spawner->alert = notices_a_rival(swarm, npc);
}
