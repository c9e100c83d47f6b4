/* What a guest is sent in a full game with a swarm, and whether its shots are foreseen. */
#include "bench/measure.h"
#include "formats/package.h"
#include "online/party.h"
#include "sim/fixture.h"

#define NPCS 200
#define SECONDS 30
#define CIRCLING 12 /* degrees a second */

typedef struct {
  double mean, worst_second; /* kilobytes a second, of the guest that got most */
  double moving;             /* the mean fraction of the NPCs */
  size_t shots, mispredicted, on_dummies;
} Figures;

/* The knights can't be killed, so that all of them keep chasing. */
static CwLevel *field_new(void) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 2), 80);
  cw_test_define(level, "weapon", "automatic",
                 "{'base': 'rifle', 'magazine': 0, 'fire_time': 0.05, 'cooldown_time': 0.05}");
  cw_test_apply(level, "{'op': 'set', 'ids': [1], 'loadout': 'automatic'}");
  cw_test_define(level, "npc", "tough", "{'base': 'knight', 'health': 900000}");
  cw_test_place(level,
                "{'type': 'spawner', 'npc': 'tough', 'at': [-24, 0, 16], 'count': " G_STRINGIFY(
                    NPCS) ", 'radius': 10}");
  for (int yaw = 0; yaw < 360; yaw += 10) {
    CwVec3 at = cw_add(cw_vec3(-24, 0, 0), cw_scale(cw_direction(yaw, 0), 36));
    g_autofree char *dummy =
        g_strdup_printf("{'type': 'dummy', 'at': [%.0f, 0, %.0f], 'health': 900000}", at.x, at.z);
    cw_test_place(level, dummy);
  }
  return level;
}

static double fraction_moving(const GArray *before, const GArray *now) {
  int count = 0;
  for (guint i = 0; i < MIN(before->len, now->len); i++) {
    const CwActor *actor = &g_array_index(now, CwActor, i);
    count += actor->kind == CW_ACTOR_NPC &&
             cw_distance(actor->at, g_array_index(before, CwActor, i).at) > 0.5;
  }
  return (double)count / NPCS;
}

static size_t count_dummies_hit(const CwSim *sim) {
  size_t count = 0;
  CW_EACH_RECORD (CwEvent, event, sim->events)
    count += event->kind == CW_EVENT_DAMAGE && event->actor > 0 &&
             cw_sim_actor(sim, event->actor)->kind == CW_ACTOR_DUMMY;
  return count;
}

static Figures measure(GBytes *package, CwChannelSettings channel, CwInput input) {
  CwSetup setup = cw_setup_default();
  setup.invulnerable = true;
  g_autoptr(Party) party = party_new(package, setup, NULL);
  party->channel = channel;
  CwGuest *guests[CW_MOST_GUESTS];
  CwInput inputs[CW_MOST_GUESTS];
  double totals[CW_MOST_GUESTS] = {0};
  for (int i = 0; i < CW_MOST_GUESTS; i++) {
    guests[i] = party_join(party, NULL);
    inputs[i] = input;
  }
  party_hold(party, NULL, 1);
  Figures figures = {0};
  for (int second = 0; second < SECONDS; second++) {
    uint64_t before[CW_MOST_GUESTS];
    g_autoptr(GArray) actors = g_array_copy(cw_server_sim(party->server)->actors);
    for (int i = 0; i < CW_MOST_GUESTS; i++)
      before[i] = cw_udp_received(guests[i]->transport);
    for (int tick = 0; tick < CW_TICK_RATE; tick++) {
      party_tick(party, inputs);
      figures.on_dummies += count_dummies_hit(cw_server_sim(party->server));
    }
    figures.moving += fraction_moving(actors, cw_server_sim(party->server)->actors) / SECONDS;
    for (int i = 0; i < CW_MOST_GUESTS; i++) {
      double kilobytes = (double)(cw_udp_received(guests[i]->transport) - before[i]) / 1000;
      totals[i] += kilobytes;
      figures.worst_second = MAX(figures.worst_second, kilobytes);
    }
  }
  party_hold(party, NULL, 1.5);
  for (int i = 0; i < CW_MOST_GUESTS; i++) {
    g_assert_cmpint(guests[i]->stage, ==, CW_GUEST_PLAYING);
    figures.mean = MAX(figures.mean, totals[i] / SECONDS);
    figures.shots += guests[i]->run->shots;
    figures.mispredicted += guests[i]->run->client->mispredicted_shots;
    cw_guest_free(guests[i]);
  }
  return figures;
}

static void test_together(void) {
  static const CwInput running = {1, .turn = (float)CIRCLING / CW_TICK_RATE, .fire = true},
                       standing = {.turn = 30.0F / CW_TICK_RATE, .fire = true};
  const struct {
    const char *name;
    CwChannelSettings channel;
    CwInput input;
  } cases[] = {{"chased, 0 ms", {.predict = true}, running},
               {"chased, 200 ms", {200, .predict = true}, running},
               {"chased, 200 ms, 20 ms jitter, 10% loss", {200, 20, 0.1, true}, running},
               {"besieged, 200 ms", {200, .predict = true}, standing}};
  g_autoptr(CwLevel) level = field_new();
  g_autoptr(GBytes) package = cw_package_format(level, NULL, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    Figures figures = measure(package, cases[i].channel, cases[i].input);
    g_print("# %s: %.0f%% of the NPCs move; %zu shots, %zu of them on still dummies; %.1f kB in "
            "the worst second\n",
            cases[i].name, 100 * figures.moving, figures.shots, figures.on_dummies,
            figures.worst_second);
    cw_bench_at_most("kB a second to a guest", figures.mean, 32);
    cw_bench_at_most("mispredicted shots", (double)figures.mispredicted, 0);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/bench/together", test_together);
  return g_test_run();
}
