/* Spawners that have no room for all their NPCs. The simulation itself places them. */
#include "document/checks/checks.h"

#include "sim/npc/swarm.h"

static void check_spawners(CwInspection *inspection) {
  if (inspection->bakes->len == 0)
    return;
  g_autoptr(GArray) markers = cw_level_parts(inspection->level, &cw_spawner_type);
  CwSetup setup = cw_setup_default();
  setup.elsewhere = true;
  setup.bakes = inspection->bakes;
  setup.threads = 1;
  /* Other checks report whatever keeps a level from being played. */
  g_autoptr(CwArena) arena =
      markers->len > 0 ? cw_arena_new(inspection->level, &setup, NULL) : NULL;
  if (!arena)
    return;
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  CwSwarm *swarm = (CwSwarm *)cw_sim_swarm(sim);
  for (guint i = 0; i < markers->len; i++) {
    CwPartRef placed = g_array_index(markers, CwPartRef, i);
    int count = (int)cw_part_number(placed.part, CW_KEY_COUNT);
    int room = cw_spawner_try(swarm, i);
    if (room >= count)
      continue;
    g_autofree char *title = cw_part_title(inspection->level, placed);
    cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "spawner_full",
                               _("%s has room for %d of its %d NPCs. The rest appear only as "
                                 "others move away."),
                               title, room, count),
                     placed.part->transform.origin, placed.entity);
  }
}

const CwCheck cw_spawners_check = {check_spawners, .after_baking = true};
