/* Plays the crypt from its start to its exit, for a recording. */
#include "builder.h"

#include "net/local_run.h"

#define MOST_TICKS (120 * CW_TICK_RATE)

static const CwPlayer *player_of(const CwLocalRun *run) {
  return cw_first_player(cw_local_run_sim(run));
}

static void tick(CwLocalRun *run, CwInput input) {
  if (run->recording->ticks > MOST_TICKS)
    g_error("The player is stuck at %g, %g", player_of(run)->body.at.x, player_of(run)->body.at.z);
  cw_local_run_tick(run, input, (CwChannelSettings){.predict = true});
}

static void stand(CwLocalRun *run, double seconds) {
  for (int i = cw_arena_ticks(run->arena, seconds); i > 0; i--)
    tick(run, (CwInput){0});
}

/* In whole degrees, which keeps the file short. */
static float turn_to(const CwLocalRun *run, CwVec3 point) {
  const CwPlayer *player = player_of(run);
  double wanted =
      round(cw_wrap_angle(cw_yaw_of(cw_subtract(point, player->body.at)) - player->yaw));
  return (float)CLAMP(wanted, -6, 6);
}

static void walk(CwLocalRun *run, double x, double z) {
  CwVec3 to = {x, 0, z};
  while (cw_distance_across(player_of(run)->body.at, to) > 0.3) {
    float turn = turn_to(run, to);
    tick(run, (CwInput){.forward = fabsf(turn) < 6 ? 1 : 0, .turn = turn});
  }
}

static const CwActor *nearest_foe(const CwLocalRun *run) {
  const CwActor *nearest = NULL;
  CwVec3 at = player_of(run)->body.at;
  CW_EACH_RECORD (CwActor, actor, cw_local_run_sim(run)->actors)
    if (actor->kind == CW_ACTOR_NPC && cw_actor_is_alive(actor) &&
        (!nearest || cw_distance(actor->at, at) < cw_distance(nearest->at, at)))
      nearest = actor;
  return nearest;
}

static void fight(CwLocalRun *run) {
  for (const CwActor *foe = nearest_foe(run); foe; foe = nearest_foe(run)) {
    float turn = turn_to(run, foe->at);
    tick(run, (CwInput){.turn = turn, .fire = fabsf(turn) < 3});
  }
}

CwRecording *crypt_win(const CwLevel *level) {
  CwSetup setup = cw_setup_default();
  g_autoptr(CwLocalRun) run = cw_local_run_new(level, &setup, NULL);
  walk(run, -3, 7);
  tick(run, (CwInput){.use = true});
  walk(run, -6, 7);
  walk(run, -11, 6);
  walk(run, -6, 7);
  walk(run, 0, 7);
  walk(run, 0, -1);
  stand(run, 0.2);
  fight(run);
  walk(run, 10, -1);
  tick(run, (CwInput){.use = true});
  walk(run, 0, -1);
  walk(run, 0, -8.75);
  stand(run, 5);
  walk(run, 0, -13.5);
  walk(run, -11.5, -13.5);
  walk(run, 5, -14);
  walk(run, 10.5, -14);
  cw_local_run_settle(run);
  return cw_recording_copy(cw_local_run_recording(run));
}
