#include "sim/npc/heat.h"

#include "sim/npc/swarm_state.h"

#define SAMPLE_TICKS 6 /* each NPC is looked at once in so many */
#define STOREY 2.0
#define JAMMED_FRACTION 0.3 /* of its speed */
#define STUCK_RADIUS 8.0
#define MOST_STUCK_PLACES 50

CwHeat *cw_heat_new(void) {
  CwHeat *heat = g_new(CwHeat, 1);
  *heat = (CwHeat){g_array_new(FALSE, FALSE, sizeof(CwHeatSquare)),
                   g_array_new(FALSE, FALSE, sizeof(CwStuckPlace)), .first_contact = -1,
                   .index = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
  return heat;
}

void cw_heat_free(CwHeat *heat) {
  if (!heat)
    return;
  g_array_unref(heat->squares);
  g_array_unref(heat->stuck);
  g_hash_table_unref(heat->index);
  g_free(heat);
}

static CwHeatSquare *square_at(CwHeat *heat, CwVec3 at) {
  double x = floor(at.x / CW_HEAT_SQUARE), z = floor(at.z / CW_HEAT_SQUARE);
  /* A square that is taken by another floor passes it on to the next key. */
  for (int64_t key = ((int64_t)z * 4194319 + (int64_t)x) * 1021;; key++) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(heat->index, &key));
    if (!place) {
      CwHeatSquare square = {{(x + 0.5) * CW_HEAT_SQUARE, at.y, (z + 0.5) * CW_HEAT_SQUARE}};
      place = g_array_append_val(heat->squares, square)->len;
      g_hash_table_insert(heat->index, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(place));
    }
    if (fabs(g_array_index(heat->squares, CwHeatSquare, place - 1).at.y - at.y) < STOREY)
      return &g_array_index(heat->squares, CwHeatSquare, place - 1);
  }
}

void cw_heat_add(CwHeat *heat, CwHeatKind kind, CwVec3 at, double amount) {
  if (amount <= 0)
    return;
  CwHeatSquare *square = square_at(heat, at);
  square->amounts[kind] += amount;
  heat->totals[kind] += amount;
  heat->peaks[kind] = MAX(heat->peaks[kind], square->amounts[kind]);
}

static void note_stuck(CwHeat *heat, const CwNpc *npc) {
  for (guint i = 0; i < heat->stuck->len; i++) {
    CwStuckPlace *place = &g_array_index(heat->stuck, CwStuckPlace, i);
    if (place->reason == npc->reason && place->type == npc->type->name &&
        cw_distance(place->at, npc->spot.at) < STUCK_RADIUS) {
      place->count_now++;
      place->count = MAX(place->count, place->count_now);
      return;
    }
  }
  if (heat->stuck->len < MOST_STUCK_PLACES)
    g_array_append_vals(heat->stuck,
                        &(CwStuckPlace){npc->spot.at, npc->reason, npc->type->name, 1, 1}, 1);
}

void cw_heat_note(CwHeat *heat, const CwSim *sim) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  heat->seconds = swarm->seconds;
  heat->first_contact = swarm->first_contact;
  int turn = (int)(sim->tick % SAMPLE_TICKS);
  for (guint i = 0; turn == 0 && i < heat->stuck->len; i++)
    g_array_index(heat->stuck, CwStuckPlace, i).count_now = 0;
  double seconds = SAMPLE_TICKS * sim->arena->tick_seconds;
  for (int i = turn; i < swarm->count; i += SAMPLE_TICKS) {
    const CwNpc *npc = &swarm->npcs[i];
    double speed = cw_vec2_length(npc->velocity);
    cw_heat_add(heat, CW_HEAT_TRAFFIC, npc->spot.at, speed * seconds);
    if (npc->state == CW_NPC_STUCK || (npc->state != CW_NPC_DEAD && !npc->leap &&
                                       speed < JAMMED_FRACTION * cw_vec2_length(npc->wish)))
      cw_heat_add(heat, CW_HEAT_JAMS, npc->spot.at, seconds);
    if (npc->state == CW_NPC_STUCK)
      note_stuck(heat, npc);
  }
  for (guint i = 0; i < sim->events->len; i++) {
    const CwEvent *event = &g_array_index(sim->events, CwEvent, i);
    if (event->kind == CW_EVENT_DEATH)
      cw_heat_add(heat, CW_HEAT_DEATHS, event->at, 1);
    if (event->kind == CW_EVENT_DAMAGE && event->actor < 0)
      cw_heat_add(heat, CW_HEAT_DAMAGE, event->at, event->amount);
    if (sim->arena->setup.invulnerable && event->other < 0 &&
        (event->kind == CW_EVENT_STRIKE || event->kind == CW_EVENT_IMPACT))
      cw_heat_add(heat, CW_HEAT_DAMAGE, cw_sim_player(sim, event->other)->body.at, event->amount);
  }
}
