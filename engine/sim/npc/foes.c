/* Whom each NPC goes for: the nearest player or NPC of another team. One search from all of a
 * team's rivals at once, its front, tells each of its NPCs which is nearest and the way there. */
#include "sim/npc/swarm_state.h"

#define CHOICE_SECONDS 0.4
#define LOYAL_SECONDS 1.0 /* the least for which it keeps a foe who lives */
#define FRONT_SECONDS 0.5
#define LARGE_SWARM 200 /* its fronts are searched half as often */
/* Another foe must be at this fraction of the distance, so that an NPC doesn't waver. */
#define MUCH_NEARER 0.7
#define LEASH_SLACK 1.25 /* for the foe that it has */
/* In metres, added to a foe's distance. */
#define NO_ROUTE 1e4
#define SURROUNDED 3.0
#define OTHER_MESH_REACH 1.5

/* A player or an NPC; with neither it is no one. */
typedef struct {
  CwFoe *player;
  int rival;
  double distance;
} Choice;

static void aim_front(const CwSwarm *swarm, CwFlow *front, int team, int agent_mesh) {
  const CwCrowdMesh *mesh = cw_any_territory(swarm, agent_mesh)->mesh;
  g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(CwFlowGoal));
  for (int i = 0; i < swarm->count; i++) {
    const CwNpc *npc = &swarm->npcs[i];
    if (npc->type->team == team || npc->state == CW_NPC_DEAD)
      continue;
    CwSpot spot = npc->type->agent_mesh == agent_mesh
                      ? npc->spot
                      : cw_crowd_mesh_locate(mesh, npc->spot.at, OTHER_MESH_REACH, 1);
    if (spot.polygon != CW_NO_POLYGON)
      g_array_append_vals(goals, &(CwFlowGoal){cw_xz(spot.at), spot.polygon, i + 1}, 1);
  }
  cw_flow_aim_at_any(front, (const CwFlowGoal *)(void *)goals->data, goals->len);
}

CwFlow *cw_front_of(CwSwarm *swarm, const CwNpc *npc) {
  void **front = &swarm->fronts->pdata[npc->type->team * swarm->shut->len + npc->type->agent_mesh];
  if (!*front) {
    *front = cw_territory_flow_new(cw_territory_of(npc));
    aim_front(swarm, *front, npc->type->team, npc->type->agent_mesh);
  }
  return *front;
}

void cw_fronts_update(CwSwarm *swarm) {
  uint32_t ticks =
      (uint32_t)cw_swarm_ticks(swarm, FRONT_SECONDS * (swarm->count > LARGE_SWARM ? 2 : 1));
  for (guint i = 0; i < swarm->fronts->len; i++)
    if (swarm->fronts->pdata[i] && (swarm->sim->tick + i) % ticks == 0)
      aim_front(swarm, swarm->fronts->pdata[i], (int)(i / swarm->shut->len),
                (int)(i % swarm->shut->len));
}

static bool is_rival(const CwNpc *npc, const CwNpc *other) {
  return other && other->type->team != npc->type->team && other->state != CW_NPC_DEAD;
}

static bool is_within_leash(const CwSwarm *swarm, const CwNpc *npc, CwVec3 foe, double slack) {
  const CwSpawner *spawner = cw_spawner_of(swarm, npc);
  return spawner->order == CW_ORDER_ATTACK ||
         cw_distance(foe, spawner->order == CW_ORDER_HOLD ? spawner->post : npc->target->at) <
             slack * spawner->leash;
}

static void offer(const CwSwarm *swarm, const CwNpc *npc, Choice choice, Choice *best) {
  bool is_own = npc->hunting && (choice.rival ? choice.rival == npc->rival
                                              : !npc->duels && choice.player == npc->target);
  CwVec3 at = choice.rival ? swarm->npcs[choice.rival - 1].spot.at : choice.player->at;
  choice.distance *= is_own ? MUCH_NEARER : 1;
  if (choice.distance < best->distance && is_within_leash(swarm, npc, at, is_own ? LEASH_SLACK : 1))
    *best = choice;
}

/* Among players alone the straight line will do, and costs no search. */
static void offer_players(const CwSwarm *swarm, const CwNpc *npc, Choice *best) {
  for (guint i = 0; npc->type->team != CW_PLAYERS_TEAM && i < swarm->targets->len; i++) {
    CwFoe *target = cw_target_at(swarm, i);
    if (cw_player_of(swarm, target)->has_left)
      continue;
    CwFlow *chase = target->territories[npc->type->agent_mesh].chase;
    double distance = cw_distance(npc->spot.at, target->at);
    if (cw_player_of(swarm, target)->health <= 0)
      distance += 2 * NO_ROUTE;
    else if (best->rival && MUCH_NEARER * distance < best->distance &&
             !(npc->type->weapon && npc->state == CW_NPC_ATTACKING))
      distance = cw_flow_extend(chase, npc->spot.polygon, INFINITY)
                     ? MAX(distance, cw_flow_length(chase, npc->spot))
                     : distance + NO_ROUTE;
    offer(swarm, npc, (Choice){target, 0, distance}, best);
  }
}

static void offer_rival(const CwSwarm *swarm, const CwNpc *npc, const CwNpc *other, double walk,
                        Choice *best) {
  if (!is_rival(npc, other))
    return;
  double crowding = npc->type->weapon || npc->sector
                        ? 0
                        : SURROUNDED * cw_npc_count_attackers(other) / CW_SECTORS;
  offer(swarm, npc,
        (Choice){NULL, (int)(other - swarm->npcs) + 1,
                 MAX(walk, cw_distance(npc->spot.at, other->spot.at)) + crowding},
        best);
}

/* True if its front leads to one who has died since, so that there may be more. */
static bool offer_rivals(CwSwarm *swarm, const CwNpc *npc, Choice *best) {
  if (npc->state == CW_NPC_ATTACKING && npc->rival) {
    offer_rival(swarm, npc, cw_rival_of(swarm, npc), 0, best);
    if (best->rival && !npc->type->weapon)
      return false;
  }
  CwFlow *front = cw_front_of(swarm, npc);
  int nearest =
      cw_flow_extend(front, npc->spot.polygon, INFINITY) ? cw_flow_goal_id(front, npc->spot) : 0;
  double walk = nearest ? cw_flow_length(front, npc->spot) : NO_ROUTE;
  offer_rival(swarm, npc, cw_rival_of(swarm, npc), npc->direct ? 0 : walk, best);
  if (nearest)
    offer_rival(swarm, npc, &swarm->npcs[nearest - 1], walk, best);
  for (int i = 0; nearest && i < npc->near_count; i++)
    offer_rival(swarm, npc, cw_npc_of_peer(swarm, npc->near[i]), walk, best);
  for (int i = 0; !nearest && i < swarm->count; i++)
    if (is_rival(npc, &swarm->npcs[i]))
      offer_rival(swarm, npc, &swarm->npcs[i],
                  NO_ROUTE + cw_distance(npc->spot.at, swarm->npcs[i].spot.at), best);
  return nearest && !best->rival && !is_rival(npc, &swarm->npcs[nearest - 1]);
}

static void turn_on(CwSwarm *swarm, CwNpc *npc, Choice choice, bool duels) {
  bool hunting = choice.player || duels;
  if (hunting == npc->hunting && duels == npc->duels && choice.rival == npc->rival &&
      (!choice.player || choice.player == npc->target))
    return;
  cw_npc_leave_post(npc);
  cw_npc_release(swarm, npc);
  cw_duel_leave(swarm, npc);
  npc->target = choice.player ? choice.player : npc->target;
  npc->hunting = hunting;
  npc->chose = swarm->sim->tick;
  npc->duels = duels;
  npc->rival = choice.rival;
  npc->routed_on = CW_NO_POLYGON;
  npc->settled = npc->hopeless = npc->direct = npc->has_line = false;
}

void cw_npc_forget_foe(CwSwarm *swarm, CwNpc *npc) {
  turn_on(swarm, npc, (Choice){0}, false);
}

static void turn_on_quarry(CwSwarm *swarm, CwNpc *npc, CwActorId quarry) {
  int number = cw_actor_number(quarry);
  npc->is_alert = true;
  turn_on(swarm, npc,
          number < 0 ? (Choice){cw_target_at(swarm, (guint)(-number - 1))} : (Choice){NULL, number},
          number > 0);
}

static void escort_the_nearest(const CwSwarm *swarm, CwNpc *npc) {
  for (guint i = 0; npc->type->team == CW_PLAYERS_TEAM && i < swarm->targets->len; i++) {
    CwFoe *target = cw_target_at(swarm, i);
    if (cw_player_of(swarm, target)->health > 0 &&
        (cw_player_of(swarm, npc->target)->health <= 0 ||
         cw_distance(npc->spot.at, target->at) <
             MUCH_NEARER * cw_distance(npc->spot.at, npc->target->at)))
      npc->target = target;
  }
}

void cw_npc_choose_foe(CwSwarm *swarm, CwNpc *npc) {
  const CwSpawner *spawner = cw_spawner_of(swarm, npc);
  if (spawner->quarry) {
    turn_on_quarry(swarm, npc, spawner->quarry);
    return;
  }
  bool has_choice = cw_swarm_is_crowd(swarm) || swarm->has_rivals || swarm->targets->len > 1 ||
                    spawner->order != CW_ORDER_ATTACK;
  bool is_due =
      spawner->alert != npc->is_alert || (npc->rival && !is_rival(npc, cw_rival_of(swarm, npc)));
  if (!is_due && !(has_choice && cw_is_its_turn(swarm, npc, CHOICE_SECONDS) &&
                   !(npc->hunting && cw_is_recent(swarm, npc->chose, LOYAL_SECONDS))))
    return;
  npc->is_alert = spawner->alert;
  escort_the_nearest(swarm, npc);
  Choice best = {.distance = INFINITY};
  bool looks_on =
      spawner->alert && swarm->has_rivals && offer_rivals(swarm, npc, &best) && npc->duels;
  if (spawner->alert && !looks_on)
    offer_players(swarm, npc, &best);
  turn_on(swarm, npc, best, best.rival || looks_on);
}
