/* What NPCs do once all have moved: their states, blows, footsteps and cheers. */
#include "sim/npc/swarm_state.h"

#include "world/ray.h"

#define STUCK_SECONDS 5.0
#define PLUG_SECONDS 2.0
#define CHEER_SECONDS 7.0
#define TURN_RATE 9.0 /* radians a second */
/* In metres. */
#define AT_LINK 0.45
#define EARSHOT 30.0
#define STRIDE 1.3
/* In a tick. An ear can't tell more apart, and each crosses the link. */
#define MOST_NOISES 3

enum {
  STATE_BITS = 7,
  LEAPING = 8,
  SHOOTS = 16,
  SWING_SHIFT = 5,
  SWING_STEPS = 64
};

CwNpcPose cw_npc_pose(const CwActor *actor) {
  return (CwNpcPose){(CwNpcState)MIN(actor->state & STATE_BITS, CW_NPC_DEAD),
                     (actor->state & LEAPING) != 0, (actor->state & SHOOTS) != 0,
                     (double)((actor->state & ((1 << CW_TEAM_SHIFT) - 1)) >> SWING_SHIFT) /
                         SWING_STEPS};
}

static int swing_ticks(const CwSwarm *swarm, const CwNpc *npc) {
  return cw_swarm_ticks(swarm, npc->type->attack_time);
}

void cw_npc_show(const CwSwarm *swarm, const CwNpc *npc) {
  CwActor *actor = cw_sim_actor(swarm->sim, npc->actor);
  int swing = npc->swing ? npc->swing * SWING_STEPS / swing_ticks(swarm, npc) : 0;
  actor->at = npc->leap ? cw_npc_in_leap(swarm, npc) : npc->spot.at;
  actor->state = (int)npc->state | (npc->leap && npc->leap_kind != CW_LINK_LIFT ? LEAPING : 0) |
                 (npc->type->weapon ? SHOOTS : 0) | swing << SWING_SHIFT |
                 npc->type->team << CW_TEAM_SHIFT;
}

static void turn(const CwSwarm *swarm, CwNpc *npc) {
  CwVec2 wanted = npc->leap ? cw_vec2_between(cw_xz(npc->leap_from), cw_xz(npc->spot.at))
                            : cw_vec2_step(npc->velocity, npc->wish, 0.5);
  if (!npc->leap && npc->settled)
    wanted = npc->hunting ? cw_vec2_between(cw_xz(npc->spot.at), cw_xz(cw_npc_foe_at(swarm, npc)))
                          : (CwVec2){0};
  double aside = cw_vec2_cross(npc->facing, wanted), ahead = cw_vec2_dot(npc->facing, wanted);
  if (fabs(aside) <= 0.02 * ahead || cw_vec2_dot(wanted, wanted) < 0.04)
    return;
  double most = TURN_RATE * swarm->sim->arena->tick_seconds;
  double by = fabs(aside) < most * ahead ? aside / ahead : copysign(most, aside);
  npc->facing =
      cw_vec2_unit(cw_vec2_step(npc->facing, (CwVec2){-npc->facing.z, npc->facing.x}, by));
  cw_sim_actor(swarm->sim, npc->actor)->yaw = (float)cw_yaw_of(cw_vec2_raise(npc->facing, 0));
}

static CwStuckReason why_no_route(const CwSwarm *swarm, const CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(npc);
  const CwCrowdPolygon *polygons = territory->mesh->polygons;
  uint32_t goal =
      npc->hunting && !npc->duels ? territory->foot.polygon : cw_flow_goal(npc->flow).polygon;
  return goal != CW_NO_POLYGON && polygons[goal].island == polygons[npc->spot.polygon].island
             ? CW_STUCK_SHUT_OUT
             : CW_STUCK_CUT_OFF;
}

static CwId entity_of_peer(const CwSwarm *swarm, uint32_t peer) {
  const CwNpc *npc = cw_npc_of_peer(swarm, peer);
  if (!npc && cw_pushable_of(swarm, peer))
    return cw_pushable_of(swarm, peer)->entity->id;
  CwActorId actor = npc ? npc->actor : g_array_index(swarm->obstacles, CwObstacle, peer).actor;
  return actor > 0 ? cw_sim_actor(swarm->sim, actor)->entity : 0;
}

static void blame(const CwSwarm *swarm, CwNpc *npc, uint32_t peer, bool takes_landing) {
  npc->culprit = entity_of_peer(swarm, peer);
  npc->reason = takes_landing                                                 ? CW_STUCK_LANDING
                : !cw_npc_of_peer(swarm, peer) && cw_pushable_of(swarm, peer) ? CW_STUCK_PROP
                                                                              : CW_STUCK_BODY;
}

/* One who knows what it is stuck by; or NULL. */
static const CwNpc *stuck_neighbour(const CwSwarm *swarm, const CwNpc *npc) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwNpc *other = cw_npc_of_peer(swarm, npc->near[i]);
    if (other && other->state == CW_NPC_STUCK && !other->hopeless && other->reason != CW_STUCK_JAM)
      return other;
  }
  return NULL;
}

static void find_culprit(const CwSwarm *swarm, CwNpc *npc) {
  const CwNpc *other = npc->blocker ? cw_npc_of_peer(swarm, npc->blocker - 1) : NULL;
  const CwNpc *fellow = stuck_neighbour(swarm, npc);
  const CwPlug *plug = cw_npc_is_plugged(npc) ? cw_nearest_plug(swarm, npc) : NULL;
  if (plug) {
    blame(swarm, npc, plug->peer, plug->link != CW_NO_POLYGON);
  } else if (npc->blocker &&
             (!other || cw_peer_of(swarm, other)->cause != cw_peer_of(swarm, npc)->cause)) {
    blame(swarm, npc, npc->blocker - 1, npc->at_link > 0);
  } else if (fellow) {
    npc->culprit = fellow->culprit;
    npc->reason = fellow->reason;
  } else if (npc->state != CW_NPC_STUCK) {
    bool is_near = npc->hunting && npc->direct && npc->remaining < swarm->crowd_edge;
    npc->culprit = 0;
    npc->reason = npc->at_link ? CW_STUCK_LANDING : is_near ? CW_STUCK_NO_SLOT : CW_STUCK_JAM;
  }
}

static bool is_stuck(const CwSwarm *swarm, CwNpc *npc) {
  if (npc->spot.polygon == CW_NO_POLYGON || (npc->flow && npc->hopeless)) {
    bool is_off_mesh = npc->spot.polygon == CW_NO_POLYGON;
    npc->reason = is_off_mesh ? CW_STUCK_OFF_MESH : why_no_route(swarm, npc);
    npc->culprit = 0;
    npc->hopeless_for++;
    return is_off_mesh || npc->still > cw_swarm_ticks(swarm, 1) ||
           npc->hopeless_for > cw_swarm_ticks(swarm, STUCK_SECONDS);
  }
  npc->hopeless_for = 0;
  bool is_content =
      !npc->flow || npc->leap || npc->type->speed == 0 ||
      (npc->settled && (!npc->hunting || npc->ring != CW_NO_RING || npc->post ||
                        npc->contact == swarm->sim->tick || cw_peer_of(swarm, npc)->in_crowd));
  /* Slots that no one gets to are soon given up. */
  bool jostles = npc->hunting && !cw_npc_is_plugged(npc) && !cw_is_unattended(swarm, npc) &&
                 ((npc->ring != CW_NO_RING && npc->remaining < swarm->crowd_edge + 2 &&
                   cw_is_recent(swarm, npc->target->busy, CW_CONTACT_SECONDS)) ||
                  cw_is_recent(swarm, npc->contact, CW_CONTACT_SECONDS));
  if (is_content || jostles)
    npc->progressed = swarm->sim->tick;
  if (cw_is_recent(swarm, npc->progressed, STUCK_SECONDS))
    return false;
  find_culprit(swarm, npc);
  return true;
}

/* What stays in its way for long is a plug. */
static void report_blocker(CwSwarm *swarm, const CwNpc *npc) {
  if (!npc->blocker || npc->at_link || !npc->flow || npc->hopeless ||
      MAX(npc->futile, npc->held) < cw_swarm_ticks(swarm, PLUG_SECONDS))
    return;
  const CwPeer *peer = &swarm->peers[npc->blocker - 1];
  if (!cw_peer_is_foe_of(peer, npc) && !cw_peers_gather(peer, cw_peer_of(swarm, npc)) &&
      (peer->kind != CW_PEER_NPC || (peer->cause != cw_peer_of(swarm, npc)->cause &&
                                     (peer->is_bystander || peer->in_crowd || peer->stuck))))
    cw_npc_report_plug(swarm, npc, CW_NO_POLYGON);
}

static CwNpcState state_of(const CwSwarm *swarm, CwNpc *npc) {
  if (is_stuck(swarm, npc))
    return CW_NPC_STUCK;
  if (!npc->hunting)
    return CW_NPC_IDLE;
  if (!npc->settled || npc->leap || (npc->refuge.ticks > 0))
    return CW_NPC_CHASING;
  if (npc->duels)
    return cw_duel_is_joined(swarm, npc) ? CW_NPC_ATTACKING : CW_NPC_WAITING;
  bool has_slot = npc->ring <= CW_RING_RANGED || npc->post;
  return has_slot && cw_player_of(swarm, npc->target)->health > 0 ? CW_NPC_ATTACKING
                                                                  : CW_NPC_WAITING;
}

static void land_blow(CwSwarm *swarm, CwNpc *npc) {
  CwSim *sim = swarm->sim;
  const CwNpcType *type = npc->type;
  CwActor foe = npc->duels ? *cw_sim_actor(sim, cw_rival_of(swarm, npc)->actor)
                           : cw_player_actor(cw_player_of(swarm, npc->target), sim->arena);
  CwVec3 hand = cw_add(npc->spot.at, cw_vec3(0, 0.75 * type->height, 0));
  if (type->weapon && !cw_swarm_is_crowd(swarm)) {
    CwVec3 way = cw_subtract(foe.at, hand);
    way.y += 0.6 * foe.height;
    CwMuzzle muzzle = {hand, cw_yaw_of(way), cw_arctangent(way.y, cw_vec2_length(cw_xz(way)))};
    cw_sim_shoot(sim, npc->actor, type->weapon, muzzle, &npc->index);
    return;
  }
  cw_events_add(sim->events, (CwEvent){CW_EVENT_STRIKE, npc->actor, foe.id, .at = hand,
                                       .name = type->strike_sound, .amount = type->damage});
  if (foe.at.y < npc->spot.at.y + type->height && !cw_swarm_is_crowd(swarm))
    cw_sim_damage(sim, foe.id, npc->actor, type->damage, type->name);
}

static void fight(CwSwarm *swarm, CwNpc *npc) {
  if (npc->state != CW_NPC_ATTACKING) {
    npc->swing -= npc->swing > 0;
    return;
  }
  if (swarm->first_contact < 0 && !npc->duels)
    swarm->first_contact = swarm->seconds;
  if (++npc->swing < swing_ticks(swarm, npc))
    return;
  npc->swing = 0;
  land_blow(swarm, npc);
}

static void tread(const CwSwarm *swarm, CwNpc *npc) {
  const CwArena *arena = swarm->sim->arena;
  CwBodyRules rules = arena->rules;
  rules.height = npc->type->height;
  CwHit hit;
  if (cw_level_cast(arena->level, (CwRay){cw_add(npc->spot.at, cw_vec3(0, 0.6, 0)), {0, -1, 0}}, 2,
                    CW_RAY_SOLID | CW_RAY_SHAPES, &hit))
    cw_footstep(arena->level, &rules, npc->actor, hit.point, hit.material, npc->right_foot,
                swarm->sim->events);
}

/* Returns how many noises it made. */
static int make_noise(const CwSwarm *swarm, CwNpc *npc, bool allowed) {
  npc->walked += cw_vec2_length(npc->velocity) * swarm->sim->arena->tick_seconds;
  bool steps = npc->walked >= STRIDE;
  if (steps) {
    npc->walked -= STRIDE;
    npc->right_foot = !npc->right_foot;
  }
  bool cheers =
      allowed && npc->state == CW_NPC_WAITING && *npc->type->cheer_sound &&
      (uint32_t)cw_hash_bits((uint64_t)cw_actor_number(npc->actor) << 32, swarm->sim->tick) <
          UINT32_MAX / (uint32_t)cw_swarm_ticks(swarm, CHEER_SECONDS);
  if (!allowed || !(steps || cheers) || cw_distance(npc->spot.at, npc->target->at) > EARSHOT)
    return 0;
  if (steps)
    tread(swarm, npc);
  else
    cw_events_add(swarm->sim->events, (CwEvent){CW_EVENT_CHEER, npc->actor, .at = npc->spot.at,
                                                .name = npc->type->cheer_sound});
  return 1;
}

void cw_swarm_conduct(CwSwarm *swarm) {
  for (int i = 0, noises = 0; i < swarm->count; i++) {
    CwNpc *npc = &swarm->npcs[i];
    if (npc->state == CW_NPC_DEAD)
      continue;
    bool is_at_link =
        !npc->leap && npc->route.link && npc->flow && npc->ring != CW_RING_MELEE &&
        (!npc->settled || npc->waits_for_landing) && npc->refuge.ticks == 0 &&
        cw_vec2_distance(cw_xz(npc->spot.at), npc->route.corner) <
            AT_LINK + (npc->held > 0 || npc->at_link ? npc->type->radius + AT_LINK : 0);
    npc->at_link = is_at_link ? npc->at_link + 1 : 0;
    npc->waits_for_landing &= is_at_link;
    if (npc->leap)
      cw_npc_go_on_leaping(swarm, npc);
    else if (is_at_link)
      cw_npc_try_leap(swarm, npc);
    report_blocker(swarm, npc);
    npc->state = state_of(swarm, npc);
    turn(swarm, npc);
    fight(swarm, npc);
    noises += make_noise(swarm, npc, noises < MOST_NOISES && !cw_swarm_is_crowd(swarm));
    cw_npc_show(swarm, npc);
  }
}
