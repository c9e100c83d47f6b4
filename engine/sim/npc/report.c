/* What a swarm tells of itself. */
#include "sim/npc/swarm_state.h"

double cw_swarm_seconds(const CwSwarm *swarm) {
  return swarm->seconds;
}

double cw_swarm_first_contact(const CwSwarm *swarm) {
  return swarm->first_contact;
}

int cw_swarm_count(const CwSwarm *swarm) {
  return swarm->count;
}

CwNpcInfo cw_swarm_npc(const CwSwarm *swarm, int index) {
  const CwNpc *npc = &swarm->npcs[index];
  CwActorId foe = npc->rival ? cw_rival_of(swarm, npc)->actor
                  : npc->duels || (cw_swarm_is_crowd(swarm) ? !npc->hunting
                                                            : npc->type->team == CW_PLAYERS_TEAM)
                      ? CW_NOBODY
                      : cw_player_of(swarm, npc->target)->id;
  return (CwNpcInfo){npc->actor,  foe,         npc->type,
                     npc->state,  npc->reason, swarm->roster->teams->pdata[npc->type->team],
                     npc->culprit};
}

const char *cw_npc_state_name(CwNpcState state) {
  static const char *const names[CW_NPC_STATES] = {"idle",    "chasing", "attacking",
                                                   "waiting", "stuck",   "dead"};
  return names[state];
}

const char *cw_stuck_reason_text(CwStuckReason reason) {
  static const char *const texts[] = {
      N_("there is no navmesh here for a body of this size"),
      N_("no route for a body of this size leads to the goal"),
      N_("a closed door or a one-way link bars the route"),
      N_("a prop that can't be pushed is in the way"),
      N_("there is no room to get by"),
      N_("another body is in the way, and has no room to step aside"),
      N_("the landing of its link is taken"),
      N_("it can get to no place from which to attack"),
  };
  return _(texts[reason]);
}

static char *describe_chase(const CwNpc *npc) {
  if (npc->leap)
    return g_strdup(_("Chasing: crossing an off-mesh link."));
  if (npc->refuge.ticks > 0)
    return g_strdup(_("Stepping aside to let others by."));
  if (npc->ring <= CW_RING_RANGED)
    return g_strdup_printf(npc->round ? _("Chasing: walking round to slot %d, which is behind "
                                          "the player or others.")
                                      : _("Chasing: making for slot %d."),
                           npc->slot + 1);
  if (npc->ring != CW_NO_RING)
    return g_strdup(_("Chasing: no slot is free, so it makes for a place to wait."));
  if (npc->hopeless)
    return g_strdup(_("Chasing: no route leads to its foe, so it goes as near as it can."));
  bool slowed = npc->queued && cw_vec2_length(npc->velocity) < npc->type->speed / 2;
  return g_strdup_printf(slowed ? _("Chasing: queuing behind others, with %.0f m to go.")
                                : _("Chasing: %.0f m to go."),
                         npc->remaining);
}

static const char *describe_idling(const CwSwarm *swarm, const CwNpc *npc) {
  const CwSpawner *spawner = cw_spawner_of(swarm, npc);
  if (npc->refuge.ticks > 0)
    return _("Stepping aside to let others by.");
  if (spawner->order != CW_ORDER_ATTACK)
    return spawner->order == CW_ORDER_HOLD ? _("Idle: holding its place, with no foe near it.")
                                           : _("Idle: escorting the player, with no foe near.");
  if (spawner->alert)
    return _("Idle: it has no foe left.");
  return npc->flow ? _("Idle: on patrol, and has noticed no foe.")
                   : _("Idle: told to wait, and has noticed no foe.");
}

static char *describe_jam(const CwSwarm *swarm, const CwNpc *npc) {
  const CwEntity *culprit = cw_level_entity(swarm->sim->arena->source, npc->culprit);
  const char *reason = cw_stuck_reason_text(npc->reason);
  return culprit ? g_strdup_printf(_("Stuck: %s (%s, id %u)."), reason, cw_entity_title(culprit),
                                   culprit->id)
                 : g_strdup_printf(_("Stuck: %s."), reason);
}

char *cw_npc_describe(const CwSwarm *swarm, int index) {
  const CwNpc *npc = &swarm->npcs[index];
  switch (npc->state) {
  case CW_NPC_IDLE:
    return g_strdup(describe_idling(swarm, npc));
  case CW_NPC_CHASING:
    return describe_chase(npc);
  case CW_NPC_ATTACKING:
    if (npc->rival)
      return g_strdup_printf(_("Attacking %s %d, of the team \"%s\"."),
                             cw_rival_of(swarm, npc)->type->name, npc->rival,
                             cw_swarm_npc(swarm, npc->rival - 1).team);
    return g_strdup_printf(npc->type->weapon ? _("Attacking: slot %d has a line of fire.")
                                             : _("Attacking: it holds slot %d."),
                           npc->post ? npc->post : npc->slot + 1);
  case CW_NPC_WAITING:
    return g_strdup(!npc->duels && cw_player_of(swarm, npc->target)->health <= 0
                        ? _("Waiting: the player is dead.")
                    : npc->hopeless ? _("Waiting: it can get no nearer to its foe.")
                                    : _("Waiting: every slot is held, blocked or out of reach."));
  case CW_NPC_STUCK:
    return describe_jam(swarm, npc);
  default:
    return g_strdup(_("Dead."));
  }
}
