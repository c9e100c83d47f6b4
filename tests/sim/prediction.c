/* Client and server over a bad link, against one simulation that is given the same inputs. */
#include "sim/fixture.h"

#include "base/layout.h"

#define DUMMIES 24

static const CwChannelSettings slow = {.latency = 200, .predict = true},
                               awful = {
                                   .latency = 200, .jitter = 120, .loss = 0.2, .predict = true};

/* A walled yard with dummies that never fall or recover. */
static CwLevel *gallery_new(void) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 8);
  cw_test_add_slab(level, -9, -9, 9, -8, 0, 9, "wood");
  cw_test_add_slab(level, -9, 8, 9, 9, 0, 9, "metal");
  cw_test_add_slab(level, -9, -8, -8, 8, 0, 9, "dirt");
  cw_test_add_slab(level, 8, -8, 9, 8, 0, 9, "brick");
  for (int i = 0; i < DUMMIES; i++) {
    CwVec3 at = cw_scale(cw_direction(360.0 * i / DUMMIES, 0), 5);
    g_autofree char *dummy = g_strdup_printf(
        "{'type': 'dummy', 'at': [%.3f,0,%.3f], 'health': 1e6, 'recovery': 3600}", at.x, at.z);
    cw_test_place(level, dummy);
  }
  return level;
}

static void test_impact_on_the_trigger(void) {
  g_autoptr(CwLevel) level = gallery_new();
  for (int predict = 0; predict < 2; predict++) {
    g_autoptr(CwLocalRun) run = run_new(level, NULL);
    int impact = -1, damage = -1;
    for (int tick = 0; tick < 60; tick++) {
      cw_local_run_tick(run, (CwInput){.fire = tick == 20},
                        (CwChannelSettings){.latency = 200, .predict = predict});
      if (count_events(run->client->events, CW_EVENT_IMPACT)) {
        g_assert_cmpint(impact, ==, -1);
        g_assert_cmpint(count_events(run->client->events, CW_EVENT_IMPACT), ==, 20);
        impact = tick - 20;
      }
      if (count_events(run->client->events, CW_EVENT_DAMAGE))
        damage = tick - 20;
    }
    g_assert_cmpint(damage, ==, 12);
    g_assert_cmpint(impact, ==, predict ? 0 : 12);
  }
}

static void append_events(GArray *all, const GArray *events) {
  g_array_append_vals(all, events->data, events->len);
}

static void test_agrees_with_one_simulation(const void *link) {
  g_autoptr(CwLevel) level = gallery_new();
  g_autoptr(CwLocalRun) run = run_new(level, NULL);
  g_autoptr(CwSim) alone = sim_new(level, cw_setup_default());
  g_autoptr(GArray) shown = cw_events_new();
  g_autoptr(GArray) expected = cw_events_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  CwInput input = {0};
  for (int tick = 0; tick < 63 * CW_TICK_RATE; tick++) {
    if (tick % 15 == 0)
      input = tick < 60 * CW_TICK_RATE ? random_input(random) : (CwInput){0};
    input.look = 0;
    cw_local_run_tick(run, input, *(const CwChannelSettings *)link);
    cw_sim_step(alone, &input);
    append_events(shown, run->client->events);
    append_events(expected, alone->events);
  }
  const CwSim *server = cw_local_run_sim(run);
  g_assert_cmpint(count_events(expected, CW_EVENT_DAMAGE), >, 5);
  for (CwEventKind kind = 0; kind < CW_EVENT_KINDS; kind++) {
    g_assert_cmpint(count_events(shown, kind), ==, count_events(expected, kind));
    g_assert_cmpfloat(sum_events(shown, kind), ==, sum_events(expected, kind));
  }
  for (int i = 1; i <= DUMMIES; i++) {
    g_assert_cmpfloat(cw_sim_actor(server, i)->health, ==, cw_sim_actor(alone, i)->health);
    g_assert_cmpfloat(g_array_index(run->client->actors, CwActor, i - 1).health, ==,
                      cw_sim_actor(alone, i)->health);
  }
  g_assert_cmphex(
      cw_layout_changes(cw_player_layout, cw_first_player(alone), cw_first_player(server)), ==, 0);
  g_assert_cmphex(cw_layout_changes(cw_player_layout, cw_first_player(alone), &run->client->player),
                  ==, 0);
  g_assert_cmpuint(run->client->mispredicted_shots, ==, 0);
}

/* The client can't foresee a death, and goes on firing; its index is then wrong. */
static void test_corrections_repeat_nothing(void) {
  g_autoptr(CwLevel) level = gallery_new();
  cw_test_define(level, "weapon", "rapid",
                 "{'base': 'shotgun', 'fire_time': 0.05, 'cooldown_time': 0, 'magazine': 0}");
  g_autoptr(CwLocalRun) run = run_new(level, "rapid");
  CwSim *server = cw_local_run_sim(run);
  double told = 0;
  for (int tick = 0; tick < 900; tick++) {
    if (tick % 250 == 100 && tick < 700)
      cw_sim_damage(server, CW_FIRST_PLAYER, CW_NOBODY, 100, g_intern_string("test"));
    cw_local_run_tick(run, (CwInput){.fire = tick < 780}, awful);
    const GArray *events = run->client->events;
    g_assert_cmpint(count_events(events, CW_EVENT_SHOT), <=, 1);
    g_assert_cmpint(count_events(events, CW_EVENT_IMPACT), ==,
                    (gint64)20 * count_events(events, CW_EVENT_SHOT));
    told += sum_events(events, CW_EVENT_DAMAGE);
  }
  g_assert_cmpuint(run->client->corrections, >=, 3);
  g_assert_cmpuint(run->client->mispredicted_shots, >=, 3);
  g_assert_cmphex(
      cw_layout_changes(cw_player_layout, cw_first_player(server), &run->client->player), ==, 0);
  g_assert_cmpfloat(told, >, 0);
  g_assert_cmpfloat(told, ==, 1e6 - cw_sim_actor(server, 1)->health);
}

/* By the time that the server has the shot, the dummy is two of its widths further on. */
static void test_judged_as_seen(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-10], 'sway': 6, 'health': 1e6,"
                       " 'recovery': 3600}");
  g_autoptr(CwLocalRun) run = run_new(level, "rifle");
  for (int tick = 0; tick < 300; tick++) {
    const CwActor *seen = &g_array_index(run->client->actors, CwActor, 0);
    double turn = cw_yaw_of(seen->at) - run->client->player.yaw;
    cw_local_run_tick(run, (CwInput){.turn = (float)turn, .fire = tick < 270}, awful);
  }
  cw_local_run_settle(run);
  g_assert_cmpuint(run->shots, ==, 9);
  g_assert_cmpuint(run->client->mispredicted_shots, ==, 0);
  g_assert_cmpfloat(cw_sim_actor(cw_local_run_sim(run), 1)->health, ==, 1e6 - 9 * 60);
}

static int bytes_of_run(CwLevel *level, int pellets, bool fire, bool predict) {
  g_autofree char *weapon = g_strdup_printf("{'base': 'shotgun', 'pellets': %d}", pellets);
  cw_test_define(level, "weapon", "counted", weapon);
  g_autoptr(CwLocalRun) run = run_new(level, "counted");
  for (int tick = 0; tick < 100; tick++)
    cw_local_run_tick(run, (CwInput){.fire = fire && tick == 10},
                      (CwChannelSettings){.predict = predict});
  g_assert_cmpuint(run->shots, ==, fire);
  return (int)(cw_channel_bytes(run->up) + cw_channel_bytes(run->down));
}

static void test_bytes_of_a_shot(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 8);
  cw_test_add_slab(level, -8, -8, 8, -7, 0, 9, "wood");
  for (int predict = 0; predict < 2; predict++) {
    int one = bytes_of_run(level, 1, true, predict), idle = bytes_of_run(level, 1, false, predict);
    g_test_message("a shot costs %d bytes", one - idle);
    g_assert_cmpint(bytes_of_run(level, 20, true, predict), ==, one);
    g_assert_cmpint(one - idle, <, 200);
  }
}

static void test_recording_repeats_the_run(void) {
  g_autoptr(CwLevel) level = gallery_new();
  g_autoptr(CwLocalRun) played = run_new(level, "rifle");
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int tick = 0; tick < 600; tick++)
    cw_local_run_tick(played, random_input(random), tick < 300 ? awful : (CwChannelSettings){50});
  g_autofree char *text = cw_recording_format(cw_local_run_recording(played));
  g_autoptr(GError) error = NULL;
  g_autoptr(CwRecording) read = cw_recording_parse(text, "run", &error);
  g_assert_no_error(error);
  g_autoptr(CwLocalRun) again = cw_local_run_new(level, &read->setup, NULL);
  for (uint32_t tick = 0; tick < read->ticks; tick++) {
    g_assert_cmpstr(cw_local_run_recording(again)->state_hash, !=, read->state_hash);
    cw_local_run_tick(again, cw_recording_cue(read, tick)->input,
                      cw_recording_cue(read, tick)->channel);
  }
  g_autofree char *text_again = cw_recording_format(cw_local_run_recording(again));
  g_assert_cmpstr(text_again, ==, text);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/prediction/impact-on-the-trigger", test_impact_on_the_trigger);
  g_test_add_data_func("/prediction/agrees/latency", &slow, test_agrees_with_one_simulation);
  g_test_add_data_func("/prediction/agrees/loss", &awful, test_agrees_with_one_simulation);
  g_test_add_func("/prediction/corrections-repeat-nothing", test_corrections_repeat_nothing);
  g_test_add_func("/prediction/judged-as-seen", test_judged_as_seen);
  g_test_add_func("/prediction/bytes-of-a-shot", test_bytes_of_a_shot);
  g_test_add_func("/prediction/recording-repeats-the-run", test_recording_repeats_the_run);
  return g_test_run();
}
