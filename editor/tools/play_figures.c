/* The layer that shows the player, the weapon in hand, dummies and pickups. */
#include "tools/playtest.h"

#include "base/trigonometry.h"
#include "world/ray.h"

#define FALL_SECONDS 0.35
#define LABEL_SECONDS 2.5
/* The weapon in first person is this small and this near, so that it never pokes into a wall. */
#define HAND_SCALE 0.36

typedef struct {
  double hit_time, last, total;
  int hits;
} Wounds;

typedef struct {
  GHashTable *wounds; /* actor -> Wounds */
  double shot_time, gait;
  bool has_shot;
  CwVec3 last_feet;
} Figures;

static Wounds *wounds_of(const Figures *figures, int actor) {
  return figures->wounds ? g_hash_table_lookup(figures->wounds, GINT_TO_POINTER(actor)) : NULL;
}

static void hear(void *state, CwPlaytest *playtest, const CwEvent *event) {
  Figures *figures = state;
  if (!figures->wounds)
    figures->wounds = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  if (event->kind == CW_EVENT_SHOT && event->actor == CW_THE_PLAYER) {
    figures->shot_time = playtest->time;
    figures->has_shot = true;
  }
  if (event->kind == CW_EVENT_SPAWN)
    g_hash_table_remove(figures->wounds, GINT_TO_POINTER(event->actor));
  if (event->kind != CW_EVENT_DAMAGE)
    return;
  if (!wounds_of(figures, event->actor))
    g_hash_table_insert(figures->wounds, GINT_TO_POINTER(event->actor), g_new0(Wounds, 1));
  Wounds *wounds = wounds_of(figures, event->actor);
  *wounds =
      (Wounds){playtest->time, event->amount, wounds->total + event->amount, wounds->hits + 1};
}

static void add(CwPlayFrame *frame, const CwPlaytest *playtest, const char *model, CwTransform pose,
                bool shadowless) {
  if (!model || !*model)
    return;
  CwFigure figure =
      cw_figure_of(cw_catalog_model(playtest->session->arena->level->catalog, model), pose);
  figure.shadowless = shadowless;
  g_array_append_val(frame->figures, figure);
}

static CwTransform pose_of(CwVec3 at, double yaw, double pitch, double roll, double scale) {
  return cw_transform_make(at, yaw, pitch, roll, cw_vec3(scale, scale, scale));
}

/* How far a body leans back: it flinches at a hit, and falls when dead. */
static double lean_of(const Wounds *wounds, bool alive, double time) {
  double share = wounds ? MIN(1, (time - wounds->hit_time) / FALL_SECONDS) : 1;
  return alive ? 10 * cw_sine(180 * share) : 84 * share * share;
}

static void show_dummy(const Figures *figures, const CwPlaytest *playtest, CwPlayFrame *frame,
                       int number) {
  const CwActor *dummy = &g_array_index(frame->actors, CwActor, number - 1);
  const Wounds *wounds = wounds_of(figures, number);
  double lean = lean_of(wounds, dummy->health > 0, frame->time), width = dummy->radius / 0.4;
  CwVec3 at = cw_add(dummy->at, cw_vec3(0, 0.2 * cw_sine(lean), 0));
  add(frame, playtest, dummy->model,
      cw_transform_make(at, dummy->yaw, lean, 0, cw_vec3(width, dummy->height / 1.8, width)),
      false);
  if (!wounds || frame->time - wounds->hit_time > LABEL_SECONDS)
    return;
  at.y += dummy->height * (dummy->health > 0 ? 1 : 0.5);
  if (wounds->hits > 1)
    cw_sketch_label(frame->sketch, at, _("%.4g · %.4g in %d hits"), wounds->last, wounds->total,
                    wounds->hits);
  else
    cw_sketch_label(frame->sketch, at, "%.4g", wounds->last);
}

/* From the hand's place to the weapon's, as the hands are busy. */
static CwTransform weapon_motion(const Figures *figures, const CwPlaytest *playtest,
                                 const CwWeapon *weapon, double time) {
  const CwPlayer *player = &playtest->session->client->player;
  const CwArena *arena = playtest->session->arena;
  double left = MAX(0, player->hands_wait * arena->tick_seconds - playtest->owed);
  double since = figures->has_shot ? time - figures->shot_time : INFINITY;
  double kick = weapon->melee ? 0 : exp(-9 * since),
         swing = weapon->melee && since < 0.4 ? cw_sine(180 * sqrt(since / 0.4)) : 0;
  double lowered = 0;
  if (player->hands == CW_HANDS_RELOADING)
    lowered = MIN(1, 5 * MIN(left, weapon->reload_time - left));
  if (player->hands == CW_HANDS_SWITCHING)
    lowered = MIN(1, 6 * left);
  CwVec3 shift = {0.012 * cw_sine(figures->gait) - 0.25 * swing,
                  0.008 * cw_sine(2 * figures->gait) - 0.08 * lowered, 0.09 * kick - 0.15 * swing};
  return pose_of(shift, 3 + 55 * swing + 20 * lowered, 9 * kick - 25 * lowered - 35 * swing,
                 50 * swing, 1);
}

/* On a slope a cylinder touches with its rim, and the feet would hang in the air. */
static CwVec3 on_ground(const CwPlaytest *playtest, CwVec3 feet) {
  const CwArena *arena = playtest->session->arena;
  CwHit hit;
  bool found = playtest->session->client->player.body.grounded &&
               cw_level_cast(arena->level, (CwRay){cw_add(feet, cw_vec3(0, 0.05, 0)), {0, -1, 0}},
                             arena->rules.radius + 0.05, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
  return found ? hit.point : feet;
}

static void show_player(Figures *figures, const CwPlaytest *playtest, CwPlayFrame *frame) {
  const CwPlayer *player = &playtest->session->client->player;
  const CwArena *arena = playtest->session->arena;
  const CwWeapon *weapon = player->health > 0 ? cw_player_weapon(player, arena) : NULL;
  if (player->body.grounded)
    figures->gait +=
        180 * MIN(1, cw_distance_across(frame->feet, figures->last_feet)) / arena->rules.stride;
  figures->last_feet = frame->feet;

  const CwCamera *camera = &playtest->workbench->camera;
  CwVec3 eye = cw_camera_lens(camera).eye;
  bool from_within = cw_distance(eye, frame->eyes.at) < 1.5 * arena->rules.radius;
  CwTransform holder = pose_of(eye, camera->yaw, camera->pitch, 0, HAND_SCALE),
              hand = pose_of(cw_vec3(0.22, -0.27, -0.56), 0, 0, 0, 1);
  if (!from_within) {
    const CwModel *model = cw_catalog_model(arena->level->catalog, arena->rules.model);
    double lean = lean_of(wounds_of(figures, CW_THE_PLAYER), player->health > 0, frame->time);
    CwVec3 feet = cw_add(on_ground(playtest, frame->feet),
                         cw_vec3(0, 0.04 * fabs(cw_sine(figures->gait)) + 0.2 * cw_sine(lean), 0));
    CwTransform stance = pose_of(feet, frame->eyes.yaw, lean, 3 * cw_sine(figures->gait), 1),
                fit = cw_figure_fit(model, arena->rules.height);
    add(frame, playtest, arena->rules.model, cw_transform_compose(&stance, &fit), false);
    holder = pose_of(feet, frame->eyes.yaw, lean, 0, arena->rules.height / 1.8);
    hand = pose_of(cw_vec3(0.17, 1.2, -0.28), 0, frame->eyes.pitch, 0, 1);
  }
  if (!weapon)
    return;
  CwTransform motion = weapon_motion(figures, playtest, weapon, frame->time),
              held = cw_transform_compose(&hand, &motion);
  add(frame, playtest, weapon->model, cw_transform_compose(&holder, &held), from_within);
}

static void show_orders(const CwPlaytest *playtest, CwPlayFrame *frame) {
  const CwPilot *pilot = &playtest->pilot;
  if (pilot->enemy > 0 && (guint)pilot->enemy <= frame->actors->len) {
    const CwActor *enemy = &g_array_index(frame->actors, CwActor, pilot->enemy - 1);
    cw_sketch_circle(frame->sketch, cw_pen(0xff5a46ff, 3, CW_DEPTH_FAINT), enemy->at,
                     cw_vec3(0, 1, 0), enemy->radius + 0.2);
  } else if (pilot->has_goal) {
    cw_sketch_circle(frame->sketch, cw_pen(0xffffffe0, 2.5F, CW_DEPTH_FAINT), pilot->goal,
                     cw_vec3(0, 1, 0), 0.35);
  }
}

static void show(void *state, CwPlaytest *playtest, CwPlayFrame *frame) {
  for (guint i = 0; i < frame->actors->len; i++) {
    const CwActor *actor = &g_array_index(frame->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_DUMMY)
      show_dummy(state, playtest, frame, (int)i + 1);
    if (actor->kind == CW_ACTOR_PICKUP)
      add(frame, playtest, actor->model,
          pose_of(cw_add(actor->at, cw_vec3(0, 0.5 + 0.07 * cw_sine(150 * frame->time), 0)),
                  90 * frame->time, 0, 0, 1.2),
          false);
  }
  show_player(state, playtest, frame);
  show_orders(playtest, frame);
}

static void clear(void *state) {
  g_clear_pointer(&((Figures *)state)->wounds, g_hash_table_unref);
}

const CwPlayLayer cw_figure_layer = {sizeof(Figures), hear, show, clear};
