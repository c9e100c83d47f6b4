/* Draws what a swarm is thinking, and the heat maps of a run. */
#pragma once

#include "base/debug_draw.h"
#include "sim/npc/heat.h"

typedef struct {
  bool slots, routes, velocities, neighbours;
} CwSwarmAspects;

/* `picked` may be CW_NOBODY. Of a large swarm, only those near `focus` are drawn. */
void cw_draw_swarm(CwDebugDraw *drawing, const CwSwarm *swarm, CwSwarmAspects shown,
                   CwActorId picked, CwVec3 focus);

void cw_draw_heat(CwDebugDraw *drawing, const CwHeat *heat, CwHeatKind kind, const CwLevel *level);
/* An amount with its unit. */
char *cw_heat_amount_text(CwHeatKind kind, double amount);

/* By CwSlotState. */
extern const uint32_t cw_slot_colors[CW_SLOT_ABSENT];
