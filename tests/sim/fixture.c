#include "sim/fixture.h"

#include "import/import.h"
#include "sim/npc/swarm_state.h"

CwLevel *yard_new(CwGrid grid, double half) {
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  cw_test_add_slab(level, -half, -half, half, half, -1, 0, "stone");
  cw_test_place(level, "{'type': 'player_start'}");
  return level;
}

CwLevel *usual_yard_new(void) {
  return yard_new(cw_grid(CW_GRID_SQUARE, 1), 24);
}

CwLocalRun *run_new(const CwLevel *level, const char *weapon) {
  CwSetup setup = cw_setup_default();
  setup.weapon = g_intern_string(weapon);
  g_autoptr(GError) error = NULL;
  CwLocalRun *run = cw_local_run_new(level, &setup, &error);
  g_assert_no_error(error);
  return run;
}

CwSim *sim_new(const CwLevel *level, CwSetup setup) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, &error);
  g_assert_no_error(error);
  return cw_sim_new(arena);
}

GArray *hold(CwSim *sim, CwInput input, double seconds) {
  GArray *events = cw_events_new();
  for (int ticks = cw_arena_ticks(sim->arena, seconds); ticks > 0; ticks--) {
    cw_sim_step(sim, &input);
    g_array_append_vals(events, sim->events->data, sim->events->len);
  }
  return events;
}

void hold_quietly(CwSim *sim, CwInput input, double seconds) {
  g_array_unref(hold(sim, input, seconds));
}

int count_events(const GArray *events, CwEventKind kind) {
  int count = 0;
  for (guint i = 0; i < events->len; i++)
    count += g_array_index(events, CwEvent, i).kind == (int)kind;
  return count;
}

double sum_events(const GArray *events, CwEventKind kind) {
  double sum = 0;
  for (guint i = 0; i < events->len; i++)
    if (g_array_index(events, CwEvent, i).kind == (int)kind)
      sum += g_array_index(events, CwEvent, i).amount;
  return sum;
}

CwInput random_input(GRand *random) {
  CwInput input = {.forward = fminf(1, (float)g_rand_int_range(random, -1, 4))};
  input.right = (float)g_rand_int_range(random, -1, 2);
  input.turn = (float)g_rand_double_range(random, -4, 4);
  input.look = (float)g_rand_double_range(random, -1, 1);
  input.fire = g_rand_int_range(random, 0, 3) == 0;
  input.jump = g_rand_int_range(random, 0, 3) == 0;
  input.reload = g_rand_int_range(random, 0, 20) == 0;
  input.weapon = g_rand_int_range(random, 0, 4) == 0 ? g_rand_int_range(random, 1, 5) : 0;
  return input;
}

CwSim *siege_new(const CwLevel *level) {
  CwSetup setup = cw_setup_default();
  setup.invulnerable = true;
  return sim_new(level, setup);
}

int count_npcs(const CwSim *sim, CwNpcState state) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  int count = 0;
  for (int i = 0; i < swarm->count; i++)
    count += swarm->npcs[i].state == state;
  return count;
}

int count_slots(const CwSim *sim, CwSlotState state) {
  int count = 0;
  for (int slot = 0; slot < cw_ring_sizes[CW_RING_MELEE]; slot++)
    count += cw_swarm_slot(cw_sim_swarm(sim), CW_FIRST_PLAYER, CW_RING_MELEE, slot, NULL) == state;
  return count;
}

static bool is_in_the_air(const CwActor *actor) {
  return actor->kind == CW_ACTOR_NPC && cw_npc_pose(actor).leaping;
}

double worst_overlap(const CwSim *sim) {
  CwActor player = cw_player_actor(cw_first_player(sim), sim->arena);
  double worst = 0;
  for (int i = 1; i <= (int)sim->actors->len; i++) {
    const CwActor *a = cw_sim_actor(sim, i);
    for (int j = 0; j < i && cw_actor_is_alive(a); j++) {
      const CwActor *b = j ? cw_sim_actor(sim, j) : &player;
      if (is_in_the_air(a) || is_in_the_air(b))
        continue;
      if (fabs(a->at.x - b->at.x) < 2 && fabs(a->at.y - b->at.y) < 1 && cw_actor_is_alive(b))
        worst = MAX(worst, (a->radius + b->radius - cw_distance_across(a->at, b->at)) /
                               MIN(a->radius, b->radius));
    }
  }
  return worst;
}

void add_wall(CwLevel *level, double x0, double z0, double x1, double z1) {
  cw_test_add_slab(level, x0, z0, x1, z1, 0, 3, "stone");
}

void step_or_fail(CwSim *sim, int ticks_left, const char *condition) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  for (int i = 0; ticks_left <= 0 && i < MIN(swarm->count, 24); i++) {
    CwVec3 at = swarm->npcs[i].spot.at;
    g_autofree char *doing = cw_npc_describe(swarm, i);
    g_test_message("%.2f,%.2f,%.2f %s", at.x, at.y, at.z, doing);
  }
  if (ticks_left <= 0)
    g_error("never came true: %s", condition);
  cw_sim_step(sim, &(CwInput){0});
}
