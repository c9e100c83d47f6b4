#include "play/truth_layer.h"

#include "workbench/preview.h"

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
    if (event->kind == CW_EVENT_IMPACT && event->actor < 0)
      truth->hits[truth->count++ % MOST_HITS] = (struct Hit){event->at, time, by_server};
  }
}

static void ticked(void *state, CwPlaytest *playtest) {
  if (!playtest->run->server)
    return;
  note(state, playtest->run->client->events, playtest->time, false);
  note(state, cw_local_run_sim(playtest->run)->events, playtest->time, true);
}

static void draw_body(CwDebugDraw *drawing, const CwActor *actor, uint32_t color) {
  CwPen pen = cw_pen(color, 2, CW_DEPTH_FAINT);
  CwVec3 up = {0, actor->height, 0};
  cw_draw_circle(drawing, pen, actor->at, up, actor->radius);
  cw_draw_circle(drawing, pen, cw_add(actor->at, up), up, actor->radius);
  for (int yaw = 45; yaw < 360; yaw += 90) {
    CwVec3 foot =
        cw_add(actor->at, cw_scale(cw_direction(actor->yaw + (float)yaw, 0), actor->radius));
    cw_draw_line(drawing, pen, foot, cw_add(foot, up));
  }
}

static void draw_pair(CwDebugDraw *drawing, const CwActor *seen, const CwActor *true_one) {
  draw_body(drawing, seen, CLIENT_COLOR);
  draw_body(drawing, true_one, SERVER_COLOR);
}

static void show(void *state, CwPlaytest *playtest, CwPlayFrame *frame) {
  if (!cw_value_get_bool(playtest->options, CW_KEY_TRUTH) || !playtest->run->server)
    return;
  const Truth *truth = state;
  const CwSim *sim = cw_local_run_sim(playtest->run);
  const CwClient *client = playtest->run->client;
  const CwCamera *camera = &playtest->workbench->camera;
  CwActor seen = cw_player_actor(&client->player, sim->arena),
          true_one = cw_player_actor(cw_first_player(sim), sim->arena);
  if (cw_distance(cw_camera_lens(camera).eye, frame->eyes.at) > 2 * seen.radius)
    draw_body(frame->drawing, &seen, CLIENT_COLOR);
  if (cw_distance(seen.at, true_one.at) > 0.01)
    draw_body(frame->drawing, &true_one, SERVER_COLOR);
  for (guint i = 0; i < MIN(client->actors->len, sim->actors->len); i++) {
    const CwActor *actor = &g_array_index(client->actors, CwActor, i),
                  *real = cw_sim_actor(sim, (int)i + 1);
    if (cw_actor_is_alive(actor) && cw_distance(actor->at, real->at) > 0.01 &&
        cw_distance(actor->at, frame->feet) < FARTHEST_BODY)
      draw_pair(frame->drawing, actor, real);
  }
  /* Where they agree, a blue dot has an orange rim. */
  for (int pass = 0; pass < 2; pass++)
    for (const struct Hit *hit = truth->hits; hit < truth->hits + MIN(truth->count, MOST_HITS);
         hit++)
      if (hit->by_server == (pass == 0) && frame->time - hit->time < HIT_SECONDS)
        cw_preview_dot(frame->drawing, camera, hit->at, pass == 0 ? 5 : 2.5,
                       pass == 0 ? SERVER_COLOR : CLIENT_COLOR);
}

static void begin(void *state) {
  ((Truth *)state)->count = 0;
}

CwPlayLayer cw_truth_layer_new(void) {
  return (CwPlayLayer){g_new0(Truth, 1), begin, ticked, show};
}
