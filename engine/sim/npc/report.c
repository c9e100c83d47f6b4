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
  return (CwNpcInfo){npc->actor, cw_player_of(swarm, npc->target)->id, npc->type, npc->state,
                     npc->reason};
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
  };
  return _(texts[reason]);
}

static char *describe_chase(const CwNpc *npc) {
  if (npc->leap)
    return g_strdup(_("Chasing: crossing an off-mesh link."));
  if (npc->ring <= CW_RING_RANGED)
    return g_strdup_printf(npc->round ? _("Chasing: walking round to slot %d, which is behind "
                                          "the player or others.")
                                      : _("Chasing: making for slot %d."),
                           npc->slot + 1);
  if (npc->ring != CW_NO_RING)
    return g_strdup(_("Chasing: no slot is free, so it makes for a place to wait."));
  if (npc->hopeless)
    return g_strdup(_("Chasing: no route leads to the player, so it goes as near as it can."));
  bool slowed = npc->queued && cw_vec2_length(npc->velocity) < npc->type->speed / 2;
  return g_strdup_printf(slowed ? _("Chasing: queuing behind others, with %.0f m to go.")
                                : _("Chasing: %.0f m to go."),
                         npc->remaining);
}

char *cw_npc_describe(const CwSwarm *swarm, int index) {
  const CwNpc *npc = &swarm->npcs[index];
  switch (npc->state) {
  case CW_NPC_IDLE:
    return g_strdup(npc->flow ? _("Idle: on patrol, and has not noticed the player.")
                              : _("Idle: told to wait, and has not noticed the player."));
  case CW_NPC_CHASING:
    return describe_chase(npc);
  case CW_NPC_ATTACKING:
    return g_strdup_printf(npc->type->weapon ? _("Attacking: slot %d has a line of fire.")
                                             : _("Attacking: it holds slot %d."),
                           npc->post ? npc->post : npc->slot + 1);
  case CW_NPC_WAITING:
    return g_strdup(cw_player_of(swarm, npc->target)->health <= 0
                        ? _("Waiting: the player is dead.")
                    : npc->hopeless ? _("Waiting: it can get no nearer to the player.")
                                    : _("Waiting: every slot is held, blocked or out of reach."));
  case CW_NPC_STUCK:
    return g_strdup_printf(_("Stuck: %s."), cw_stuck_reason_text(npc->reason));
  default:
    return g_strdup(_("Dead."));
  }
}
