/* The swarm's rule, on random levels that are made to jam it: an NPC that has a way to its foe gets
 * there, or to the back of a crowd that reaches the foe; any other is stuck within 10 s. */
#include "sim/fixture.h"

#include "import/import.h"
#include "nav/query/path.h"
#include "sim/npc/swarm_state.h"

#define ROOMS 3
#define ROOM 12.0
#define WIDTH 16.0
#define TICK_RATE 30
#define MOVING_SECONDS 15
#define MOST_SECONDS 150
#define LONGEST_SILENCE 10
/* In metres between two bodies: the lanes between the rings of those who wait. */
#define CROWD_GAP 2.6

typedef struct {
  GRand *random;
  CwLevel *level;
  double x[ROOMS]; /* where each room begins */
  bool may_be_plugged;
} Plan;

static double between(const Plan *plan, double low, double high) {
  return g_rand_double_range(plan->random, low, high);
}

static bool one_in(const Plan *plan, int count) {
  return g_rand_int_range(plan->random, 0, count) == 0;
}

G_GNUC_PRINTF(2, 3) static void place(const Plan *plan, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *json = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  cw_test_place(plan->level, json);
}

/* A prop, or a guard who notices nothing. */
static void add_nuisance(Plan *plan, double x, double z) {
  int kind = g_rand_int_range(plan->random, 0, 8);
  if (kind < 2)
    place(plan, "{'type': 'prop', 'model': '%s', 'at': [%g,0,%g]}",
          kind ? "boulder" : "light_crate", x, z);
  if (kind == 2)
    place(plan, "{'type': 'spawner', 'npc': 'guard', 'at': [%g,0,%g], 'radius': 0, 'wait': true}",
          x, z);
  plan->may_be_plugged |= kind <= 2;
}

/* One or two doors, which in a thick wall are corridors. */
static void add_wall_with_doors(Plan *plan, double x0, double x1) {
  int doors = 1 + one_in(plan, 2);
  double z = 0;
  for (int i = 0; i < doors; i++) {
    double width = between(plan, 1, 3),
           from = between(plan, 1, WIDTH / doors - 4) + i * WIDTH / doors;
    add_wall(plan->level, x0, z, x1, from);
    z = from + width;
    add_nuisance(plan, between(plan, x0, x1), from + width / 2);
  }
  add_wall(plan->level, x0, z, x1, WIDTH);
}

/* A chasm or a ridge, with links over it and perhaps a footbridge. */
static void add_crossing(Plan *plan, double x0, double x1) {
  bool is_ridge = one_in(plan, 2), has_bridge = !is_ridge && one_in(plan, 2);
  if (is_ridge)
    cw_test_add_slab(plan->level, x0, 0, x1, WIDTH, -1, 1, "stone");
  if (has_bridge)
    cw_test_add_slab(plan->level, x0, 0, x1, between(plan, 2, 4), -1, 0, "stone");
  for (int i = 1 + one_in(plan, 3); i > 0; i--) {
    double z = 5 * i + between(plan, 0, 4);
    place(plan, "{'type': 'link', 'at': [%g,0,%g], 'to': [%g,%d,%g]}", x0 - 0.7, z,
          is_ridge ? x0 + 0.9 : x1 + 0.7, is_ridge, z);
    if (is_ridge)
      place(plan, "{'type': 'link', 'at': [%g,1,%g], 'to': [%g,0,%g]}", x1 - 0.9, z, x1 + 0.7, z);
    add_nuisance(plan, x1 + between(plan, 0.8, 2.5), z);
  }
}

static void add_rooms(Plan *plan) {
  double x = 0;
  for (int room = 0; room < ROOMS; room++) {
    plan->x[room] = x;
    cw_test_add_slab(plan->level, x, 0, x + ROOM, WIDTH, -1, 0, "stone");
    for (int i = g_rand_int_range(plan->random, 0, 3); i > 0; i--) {
      double left = x + between(plan, 3.5, 6), near = between(plan, 1, 5) + 8 * (i - 1);
      add_wall(plan->level, left, near, left + between(plan, 0.6, 2.5),
               near + between(plan, 0.6, 2));
    }
    x += ROOM;
    if (room + 1 == ROOMS)
      return;
    bool is_wall = !one_in(plan, 3);
    double depth = !is_wall ? between(plan, 2.5, 4) : one_in(plan, 3) ? between(plan, 3, 8) : 1;
    if (is_wall) {
      cw_test_add_slab(plan->level, x, 0, x + depth, WIDTH, -1, 0, "stone");
      add_wall_with_doors(plan, x, x + depth);
    } else {
      add_crossing(plan, x, x + depth);
    }
    x += depth;
  }
}

static Plan plan_new(guint32 seed) {
  static const CwGridKind grids[] = {CW_GRID_SQUARE, CW_GRID_HEX, CW_GRID_HEX_FLAT};
  static const char *const types[] = {"knight", "knight", "brute", "archer"};
  CwGridKind grid = grids[seed % G_N_ELEMENTS(grids)];
  Plan plan = {
      g_rand_new_with_seed(seed),
      cw_level_create(cw_grid(grid, grid == CW_GRID_SQUARE ? 0.5 : 0.3), &cw_import_loader)};
  cw_test_define(plan.level, "model", "boulder", "{'movable': true}");
  cw_test_define(plan.level, "npc", "guard", "{'base': 'knight', 'sight': 0, 'hearing': 0}");
  add_rooms(&plan);
  double start =
      plan.x[ROOMS - 1] + (one_in(&plan, 2) ? between(&plan, 0.7, 2.8) : between(&plan, 9, 11));
  place(&plan, "{'type': 'player_start', 'at': [%g,0,%g]}", start,
        between(&plan, 0.7, WIDTH - 0.7));
  for (int i = 0; i < 3; i++) {
    const char *type = types[i ? g_rand_int_range(plan.random, 0, G_N_ELEMENTS(types)) : 0];
    int count = g_rand_int_range(plan.random, 1, *type == 'k' ? 16 : 4);
    place(&plan, "{'type': 'spawner', 'npc': '%s', 'count': %d, 'at': [%g,0,%g]}", type, count,
          plan.x[i % 2] + (i == 1 ? 10 : 2), between(&plan, 2, WIDTH - 2));
  }
  return plan;
}

/* Where an NPC was when it last had an excuse, or last had come a metre. */
typedef struct {
  CwVec3 at;
  uint32_t tick;
} Alibi;

typedef struct {
  const Plan *plan;
  CwSim *sim;
  const CwSwarm *swarm;
  Alibi *alibis;
  bool *in_crowd;
  GString *breach;
} Trial;

static bool are_beside(const CwNpc *a, const CwNpc *b) {
  double gap = cw_distance(a->spot.at, b->spot.at) - a->type->radius - b->type->radius;
  const CwCrowdPortal *link = a->route.link;
  return gap < CROWD_GAP ||
         (link && cw_vec2_distance(cw_xz(a->spot.at), a->route.corner) < CROWD_GAP &&
          cw_distance(cw_crowd_mesh_landing(cw_territory_of(a)->mesh, link)->ends[0], b->spot.at) <
              CROWD_GAP);
}

/* Floods outward from those who attack. */
static void find_crowd(const Trial *trial) {
  const CwNpc *npcs = trial->swarm->npcs;
  int count = trial->swarm->count;
  bool is_attacked = false;
  for (int i = 0; i < count; i++)
    is_attacked |= npcs[i].state == CW_NPC_ATTACKING;
  for (int i = 0; i < count; i++)
    trial->in_crowd[i] = npcs[i].state == CW_NPC_ATTACKING ||
                         (is_attacked && cw_distance(npcs[i].spot.at, npcs[i].target->at) <
                                             trial->swarm->crowd_edge + 2);
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = 0; i < count; i++)
      for (int j = 0; !trial->in_crowd[i] && j < count; j++)
        grew |= trial->in_crowd[i] =
            trial->in_crowd[j] && npcs[j].hunting && are_beside(&npcs[i], &npcs[j]);
  }
}

static void note_breach(const Trial *trial, int index, const char *what) {
  const CwNpc *npc = &trial->swarm->npcs[index];
  g_autofree char *doing = cw_npc_describe(trial->swarm, index);
  if (trial->breach->len == 0)
    g_string_printf(trial->breach, "%s: at %.1f s, %s %d at %.1f,%.1f. %s", what,
                    (double)trial->sim->tick / TICK_RATE, npc->type->name, index, npc->spot.at.x,
                    npc->spot.at.z, doing);
}

/* A queue is an excuse while one near in it has lately come a metre. */
static bool is_in_moving_queue(const Trial *trial, int index) {
  const CwNpc *npcs = trial->swarm->npcs;
  for (int i = 0; i < trial->swarm->count; i++)
    if (npcs[i].hunting && npcs[i].state == CW_NPC_CHASING &&
        trial->sim->tick - trial->alibis[i].tick < LONGEST_SILENCE * TICK_RATE &&
        cw_distance(npcs[i].spot.at, npcs[index].spot.at) < 8)
      return true;
  return false;
}

/* Gives the number who are still on their way. */
static int watch(const Trial *trial) {
  find_crowd(trial);
  int walking = 0;
  for (int i = 0; i < trial->swarm->count; i++) {
    const CwNpc *npc = &trial->swarm->npcs[i];
    Alibi *alibi = &trial->alibis[i];
    bool is_done = !npc->hunting || npc->state == CW_NPC_STUCK ||
                   (trial->in_crowd[i] && npc->state != CW_NPC_CHASING);
    if (is_done || cw_distance(alibi->at, npc->spot.at) > 1)
      *alibi = (Alibi){npc->spot.at, trial->sim->tick};
    if (trial->sim->tick - alibi->tick > LONGEST_SILENCE * TICK_RATE && !trial->in_crowd[i] &&
        !is_in_moving_queue(trial, i))
      note_breach(trial, i, "silent");
    if (!npc->hunting && cw_distance(npc->spot.at, npc->home) > 5)
      note_breach(trial, i, "herded");
    walking += !is_done;
    if (!is_done && trial->sim->tick >= MOST_SECONDS * TICK_RATE)
      note_breach(trial, i, "endless");
  }
  return walking;
}

static void watch_overlap(const Trial *trial) {
  const CwNpc *npcs = trial->swarm->npcs;
  for (int i = 0; i < trial->swarm->count; i++)
    for (int j = -1; j < i && !npcs[i].leap; j++) {
      CwVec3 at = j < 0 ? cw_first_player(trial->sim)->body.at : npcs[j].spot.at;
      double radii =
          npcs[i].type->radius + (j < 0 ? trial->sim->arena->rules.radius : npcs[j].type->radius);
      if (fabs(at.y - npcs[i].spot.at.y) < 0.9 &&
          cw_distance_across(at, npcs[i].spot.at) < radii - 0.04 && (j < 0 || !npcs[j].leap))
        note_breach(trial, i, "overlap");
    }
}

/* Only what the level put in the way excuses one who has a route. */
static void judge_the_end(const Trial *trial) {
  for (int i = 0; i < trial->swarm->count; i++) {
    const CwNpc *npc = &trial->swarm->npcs[i];
    bool has_culprit = npc->reason == CW_STUCK_PROP || npc->reason == CW_STUCK_BODY ||
                       npc->reason == CW_STUCK_LANDING;
    if (npc->state == CW_NPC_STUCK && !npc->hopeless && npc->spot.polygon != CW_NO_POLYGON &&
        !(has_culprit && trial->plan->may_be_plugged))
      note_breach(trial, i, "jammed");
    if (npc->ring == CW_RING_MELEE && npc->state != CW_NPC_ATTACKING)
      note_breach(trial, i, "slot");
  }
}

static void run_trial(const Trial *trial, bool moves) {
  CwInput input = {0};
  for (int calm = 0; calm < 4 && trial->breach->len == 0;) {
    bool is_moving = moves && trial->sim->tick < MOVING_SECONDS * TICK_RATE;
    CwVec3 at = cw_first_player(trial->sim)->body.at,
           middle = {trial->plan->x[ROOMS - 1] + ROOM / 2, 0, WIDTH / 2};
    /* It walks in curves, and turns back before the room's edge. */
    double yaw =
        cw_yaw_of(cw_subtract(middle, at)) + (cw_distance_across(at, middle) < 4.5 ? 70 : 0);
    input = (CwInput){
        .forward = is_moving ? 0.7F : 0,
        .turn = is_moving ? (float)cw_wrap_angle(yaw - cw_first_player(trial->sim)->yaw) : 0};
    for (int tick = 0; tick < TICK_RATE / 5; tick++, input.turn = 0) {
      cw_sim_step(trial->sim, &input);
      watch_overlap(trial);
    }
    if (trial->sim->tick % TICK_RATE == 0)
      calm = watch(trial) == 0 && !is_moving ? calm + 1 : 0;
  }
  judge_the_end(trial);
}

static void test_levels(void) {
  for (guint32 seed = 0; seed < (g_test_thorough() ? 1000U : 36U); seed++) {
    Plan plan = plan_new(seed);
    CwSetup setup = cw_setup_default();
    setup.invulnerable = true;
    setup.tick_rate = TICK_RATE;
    setup.threads = 1;
    g_autoptr(CwSim) sim = sim_new(plan.level, setup);
    g_autofree Alibi *alibis = g_new0(Alibi, 64);
    g_autofree bool *in_crowd = g_new0(bool, 64);
    g_autoptr(GString) breach = g_string_new(NULL);
    run_trial(&(Trial){&plan, sim, cw_sim_swarm(sim), alibis, in_crowd, breach}, seed / 3 % 3 == 0);
    if (breach->len > 0)
      g_test_fail_printf("level %u: %s", seed, breach->str);
    g_rand_free(plan.random);
    cw_level_free(plan.level);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/awkward/levels", test_levels);
  return g_test_run();
}
