/* What happened where in a run: the heat maps, and the places where NPCs stuck. It only watches a
 * simulation, and may outlive it. One thread uses each. */
#pragma once

#include "sim/npc/swarm.h"

G_BEGIN_DECLS

#define CW_HEAT_SQUARE 1.0 /* metres */

typedef enum {
  CW_HEAT_TRAFFIC, /* the metres that NPCs walked */
  CW_HEAT_JAMS,    /* the seconds that they were held up */
  CW_HEAT_DEATHS,
  CW_HEAT_DAMAGE, /* that the player took, or would have if not invulnerable */
  CW_HEAT_KINDS,
} CwHeatKind;

/* Each floor has squares of its own. */
typedef struct {
  CwVec3 at; /* its middle */
  double amounts[CW_HEAT_KINDS];
} CwHeatSquare;

typedef struct {
  CwVec3 at;
  CwStuckReason reason;
  const char *type; /* interned */
  int count;        /* the most that were stuck there at once */
  int count_now;    /* private */
} CwStuckPlace;

/* Read the members freely. */
typedef struct {
  GArray *squares, *stuck;
  double seconds, first_contact; /* as the swarm's */
  double totals[CW_HEAT_KINDS], peaks[CW_HEAT_KINDS];
  GHashTable *index; /* private */
} CwHeat;

CwHeat *cw_heat_new(void);
void cw_heat_free(CwHeat *heat);
void cw_heat_add(CwHeat *heat, CwHeatKind kind, CwVec3 at, double amount);
/* After each tick. */
void cw_heat_note(CwHeat *heat, const CwSim *sim);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwHeat, cw_heat_free)

G_END_DECLS
