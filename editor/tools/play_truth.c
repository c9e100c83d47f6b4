/* The layer that sets the client's picture against the server's. It alone looks past the link. */
#include "tools/playtest.h"

#include "tools/preview.h"

#define CLIENT_COLOR 0x3fb4ffffU
#define SERVER_COLOR 0xff9a2effU
#define MOST_HITS 512
#define HIT_SECONDS 4.0
#define FARTHEST_BODY 40.0

typedef struct {
  struct Hit {
    CwVec3 at;
    double time;
    bool by_server;
  } hits[MOST_HITS];
  size_t count;
} Truth;

static void note(Truth *truth, const GArray *events, double time, bool by_server) {
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    if (event->kind == CW_EVENT_IMPACT && event->actor == CW_THE_PLAYER)
      truth->hits[truth->count++ % MOST_HITS] = (struct Hit){event->at, time, by_server};
  }
}

static void ticked(void *state, CwPlaytest *playtest) {
  note(state, playtest->session->client->events, playtest->time, false);
  note(state, cw_session_sim(playtest->session)->events, playtest->time, true);
}

static void sketch_body(CwSketch *sketch, const CwActor *actor, uint32_t color) {
  CwPen pen = cw_pen(color, 2, CW_DEPTH_FAINT);
  CwVec3 up = {0, actor->height, 0};
  cw_sketch_circle(sketch, pen, actor->at, up, actor->radius);
  cw_sketch_circle(sketch, pen, cw_add(actor->at, up), up, actor->radius);
  for (int yaw = 45; yaw < 360; yaw += 90) {
    CwVec3 foot =
        cw_add(actor->at, cw_scale(cw_direction(actor->yaw + (float)yaw, 0), actor->radius));
    cw_sketch_line(sketch, pen, foot, cw_add(foot, up));
  }
}

static void sketch_pair(CwSketch *sketch, const CwActor *seen, const CwActor *true_one) {
  sketch_body(sketch, seen, CLIENT_COLOR);
  sketch_body(sketch, true_one, SERVER_COLOR);
}

static void show(void *state, CwPlaytest *playtest, CwPlayFrame *frame) {
  if (!cw_value_get_bool(playtest->options, "truth"))
    return;
  const Truth *truth = state;
  const CwSim *sim = cw_session_sim(playtest->session);
  const CwClient *client = playtest->session->client;
  const CwCamera *camera = &playtest->workbench->camera;
  CwActor seen = cw_player_actor(&client->player, sim->arena),
          true_one = cw_player_actor(&sim->player, sim->arena);
  if (cw_distance(cw_camera_lens(camera).eye, frame->eyes.at) > 2 * seen.radius)
    sketch_body(frame->sketch, &seen, CLIENT_COLOR);
  if (cw_distance(seen.at, true_one.at) > 0.01)
    sketch_body(frame->sketch, &true_one, SERVER_COLOR);
  for (guint i = 0; i < MIN(client->actors->len, sim->actors->len); i++) {
    const CwActor *actor = &g_array_index(client->actors, CwActor, i),
                  *real = cw_sim_actor(sim, (int)i + 1);
    if (cw_actor_is_alive(actor) && cw_distance(actor->at, real->at) > 0.01 &&
        cw_distance(actor->at, frame->feet) < FARTHEST_BODY)
      sketch_pair(frame->sketch, actor, real);
  }
  /* Where they agree, a blue dot has an orange rim. */
  for (int pass = 0; pass < 2; pass++)
    for (const struct Hit *hit = truth->hits; hit < truth->hits + MIN(truth->count, MOST_HITS);
         hit++)
      if (hit->by_server == (pass == 0) && frame->time - hit->time < HIT_SECONDS)
        cw_preview_dot(frame->sketch, camera, hit->at, pass == 0 ? 5 : 2.5,
                       pass == 0 ? SERVER_COLOR : CLIENT_COLOR);
}

const CwPlayLayer cw_truth_layer = {sizeof(Truth), .show = show, .ticked = ticked};
