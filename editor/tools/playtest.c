#include "tools/play_frame.h"

#include "sim/shot.h"
#include "tools/navigator.h"

/* A longer frame slows the game down, rather than making the next one longer still. */
#define MOST_TICKS_A_FRAME 15
#define USUAL_ZOOM 24.0

G_DEFINE_FINAL_TYPE(CwPlaytest, cw_playtest, G_TYPE_OBJECT)

static const CwChoice views[] = {
    {"first", N_("First person")}, {"third", N_("Third person")}, {"iso", N_("Isometric")}, {NULL}};

const CwField cw_playtest_fields[] = {
    {"view", CW_FIELD_CHOICE, N_("View"), N_("Where the camera is; V changes it in play"), "first",
     .choices = views},
    {"speed", CW_FIELD_NUMBER, N_("Speed"), N_("Under 1 is slow motion"), "1", 0.05, 2},
    {"invulnerable", CW_FIELD_BOOL, N_("Invulnerable"), N_("The player takes no damage"), "false"},
    {"overlays", CW_FIELD_BOOL, N_("Overlays"),
     N_("The navmesh and the editor's other overlays stay in play"), "false"},
    {"truth", CW_FIELD_BOOL, N_("Server's view"),
     N_("Shows the server's positions and hits in orange, and the client's in blue"), "false"},
    {NULL},
};

static void keep_recording(CwPlaytest *self) {
  if (!self->session || self->session->recording->ticks == 0 || self->replayed)
    return;
  cw_recording_free(self->last);
  self->last = cw_recording_copy(cw_session_recording(self->session));
}

static void drop_session(CwPlaytest *self) {
  keep_recording(self);
  g_clear_pointer(&self->session, cw_session_free);
  g_clear_pointer(&self->replayed, cw_recording_free);
  g_clear_pointer(&self->actors_before, g_array_unref);
}

static void finalize(GObject *object) {
  CwPlaytest *self = CW_PLAYTEST(object);
  if (self->session)
    cw_play_frames_end(self);
  drop_session(self);
  cw_pilot_clear(&self->pilot);
  cw_recording_free(self->last);
  cw_recording_free(self->awaited_replay);
  cw_value_unref(self->options);
  G_OBJECT_CLASS(cw_playtest_parent_class)->finalize(object);
}

static void cw_playtest_class_init(CwPlaytestClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("changed", CW_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("ticked", CW_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_playtest_init(CwPlaytest *self) {
  self->options = cw_value_new_map();
  self->zoom = USUAL_ZOOM;
}

static void announce(CwPlaytest *self) {
  bool bare = self->mode == CW_PLAY_RUNNING && !cw_value_get_bool(self->options, "overlays");
  cw_workbench_set_sole_overlay(self->workbench, bare ? "play" : NULL);
  if (self->session)
    cw_play_frames_compose(self, 0);
  g_signal_emit_by_name(self, "changed");
}

static void remember_tick(CwPlaytest *self) {
  g_clear_pointer(&self->actors_before, g_array_unref);
  self->actors_before = g_array_ref(self->session->client->actors);
  self->before = self->session->client->player;
}

static void take_session(CwPlaytest *self, CwSession *session) {
  drop_session(self);
  self->session = session;
  remember_tick(self);
}

static void give_up(CwPlaytest *self, const GError *error) {
  if (!g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_workbench_tell(self->workbench, _("The play-test has stopped: %s"), error->message);
  cw_playtest_stop(self);
}

static void resume_carrying_on(CwWorkbench *workbench, const GError *error);

/* Begins a new session, and so a new recording, from the present state. */
static void carry_on(CwPlaytest *self) {
  const CwLevel *level = cw_document_level(self->workbench->document);
  const CwArena *arena = self->session->arena;
  CwSim *sim = cw_session_sim(self->session);
  keep_recording(self);
  cw_session_settle(self->session);
  self->session->recording->ticks = 0;
  g_autoptr(CwValue) state = cw_sim_save(sim);
  g_autoptr(GError) error = NULL;
  CwSetup setup = arena->setup;
  setup.state = state;
  setup.invulnerable = cw_value_get_bool(self->options, "invulnerable");
  CwArena *next =
      cw_stager_make(&self->stager, self->workbench, level, setup, arena, resume_carrying_on, NULL);
  if (!next && !self->stager.job) {
    /* The start itself may be gone. */
    setup = (CwSetup){0,
                      true,
                      arena->start,
                      arena->start_yaw,
                      NULL,
                      setup.invulnerable,
                      setup.tick_rate,
                      setup.seed,
                      .state = state};
    next = cw_stager_make(&self->stager, self->workbench, level, setup, arena, resume_carrying_on,
                          &error);
  }
  if (next)
    take_session(self, cw_session_in(next));
  else if (!self->stager.job)
    give_up(self, error);
}

static void resume_carrying_on(CwWorkbench *workbench, const GError *error) {
  CwPlaytest *self = cw_playtest_of(workbench);
  if (error)
    give_up(self, error);
  else
    carry_on(self);
  announce(self);
}

static void follow_document(CwPlaytest *self) {
  CwDocument *document = self->workbench->document;
  if (!self->session || cw_document_in_gesture(document) ||
      cw_level_same(self->session->arena->source, cw_document_level(document)))
    return;
  carry_on(self);
  announce(self);
}

/* The player's body shows once the camera has left it. */
static void follow_camera(CwPlaytest *self) {
  const CwCamera *camera = &self->workbench->camera;
  if (self->mode != CW_PLAY_PAUSED || cw_camera_equal(camera, &self->composed_for))
    return;
  if (camera->width != self->composed_for.width || camera->height != self->composed_for.height) {
    self->frame.camera.width = camera->width;
    self->frame.camera.height = camera->height;
  }
  cw_play_frames_compose(self, 0);
}

CwPlaytest *cw_playtest_of(CwWorkbench *workbench) {
  CwPlaytest *self = g_object_get_data(G_OBJECT(workbench), "playtest");
  if (self)
    return self;
  self = g_object_new(CW_TYPE_PLAYTEST, NULL);
  self->workbench = workbench;
  g_object_set_data_full(G_OBJECT(workbench), "playtest", self, g_object_unref);
  cw_playtest_set_option(self, "view", NULL);
  g_signal_connect_object(workbench->document, "changed", G_CALLBACK(follow_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->document, "state-changed", G_CALLBACK(follow_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(follow_camera), self, G_CONNECT_SWAPPED);
  return self;
}

void cw_playtest_set_option(CwPlaytest *playtest, const char *name, CwValue *value) {
  g_autoptr(CwValue) before = playtest->options;
  g_autoptr(CwValue) changed = cw_value_copy(before);
  cw_value_set(changed, name, value);
  g_autoptr(CwValue) own = cw_fields_complete(cw_playtest_fields, changed);
  playtest->options = cw_fields_complete(cw_link_fields, own);
  if (g_str_equal(name, "view"))
    cw_pilot_clear(&playtest->pilot);
  if (playtest->session && !playtest->replayed && g_str_equal(name, "invulnerable"))
    carry_on(playtest);
  announce(playtest);
}

void cw_playtest_set_start(CwPlaytest *playtest, CwId start) {
  playtest->start = start;
  announce(playtest);
}

CwPlayView cw_playtest_view(const CwPlaytest *playtest) {
  return (CwPlayView)cw_choice_index(views, cw_value_get_text(playtest->options, "view"));
}

void cw_playtest_next_view(CwPlaytest *playtest) {
  cw_playtest_set_option(
      playtest, "view",
      cw_value_new_text(views[(cw_playtest_view(playtest) + 1) % CW_PLAY_VIEWS].name));
}

bool cw_playtest_has_camera(const CwPlaytest *playtest) {
  return playtest->session &&
         cw_camera_equal(&playtest->workbench->camera, &playtest->frame.camera);
}

static void take_input(CwPlaytest *self) {
  cw_workbench_cancel(self->workbench);
  cw_workbench_leave(self->workbench);
  self->mode = CW_PLAY_RUNNING;
}

static void resume_beginning(CwWorkbench *workbench, const GError *error);

/* True too if it is to begin after a bake. */
static bool begin(CwPlaytest *self, const CwSetup *setup, const CwRecording *replayed,
                  GError **error) {
  cw_workbench_cancel(self->workbench);
  bool behind = self->session && self->stager.job;
  g_autoptr(GError) failure = NULL;
  CwArena *arena =
      cw_stager_make(&self->stager, self->workbench, cw_document_level(self->workbench->document),
                     *setup, NULL, resume_beginning, &failure);
  if (!arena && !self->stager.job) {
    if (behind)
      carry_on(self);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
  }
  CwRecording *script = replayed ? cw_recording_copy(replayed) : NULL;
  if (!arena) {
    cw_recording_free(self->awaited_replay);
    self->awaited_replay = script;
    self->awaited = script ? script->setup : *setup;
    return true;
  }
  if (self->session)
    cw_play_frames_end(self);
  else
    self->edit_camera = self->workbench->camera;
  take_session(self, cw_session_in(arena));
  self->replayed = script;
  self->time = self->owed = 0;
  cw_pilot_clear(&self->pilot);
  cw_play_frames_begin(self);
  take_input(self);
  announce(self);
  return true;
}

static void resume_beginning(CwWorkbench *workbench, const GError *error) {
  CwPlaytest *self = cw_playtest_of(workbench);
  g_autoptr(GError) failure = NULL;
  if (error || !begin(self, &self->awaited, self->awaited_replay, &failure))
    give_up(self, error ? error : failure);
}

static CwSetup setup_of(const CwPlaytest *self) {
  CwSetup setup = cw_setup_default();
  setup.start =
      cw_level_entity(cw_document_level(self->workbench->document), self->start) ? self->start : 0;
  setup.invulnerable = cw_value_get_bool(self->options, "invulnerable");
  return setup;
}

static bool has_start(const CwLevel *level) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++)
      if (g_str_equal(entity->parts[j].type, "player_start"))
        return true;
  }
  return false;
}

void cw_playtest_play(CwPlaytest *playtest) {
  CwSetup setup = setup_of(playtest);
  g_autoptr(GError) error = NULL;
  if (begin(playtest, &setup, NULL, &error))
    return;
  if (has_start(cw_document_level(playtest->workbench->document)))
    cw_workbench_tell(playtest->workbench, _("Can't play: %s"), error->message);
  else
    cw_workbench_tell(playtest->workbench,
                      _("The level has no player start. Place one from the library, or press "
                        "Shift+F5 to play from the pointer."));
}

void cw_playtest_play_from_pointer(CwPlaytest *playtest) {
  CwWorkbench *workbench = playtest->workbench;
  const CwCamera *camera = &workbench->camera;
  /* From a menu, the pointer is elsewhere. */
  CwPointer pointer = {
      .ray = workbench->inside ? workbench->pointer.ray
                               : cw_camera_ray(camera, camera->width / 2.0, camera->height / 2.0)};
  cw_pointer_pick(&pointer, cw_document_level(workbench->document), &workbench->planes,
                  CW_RAY_SOLID | CW_RAY_SHAPES);
  if (pointer.over == CW_OVER_NOTHING || pointer.over == CW_OVER_PLANE) {
    cw_workbench_tell(workbench, _("Point at something to stand on"));
    return;
  }
  CwSetup setup = setup_of(playtest);
  setup.elsewhere = true;
  setup.at = cw_round_to_millimetres(cw_add(pointer.hit.point, cw_scale(pointer.hit.normal, 0.01)));
  setup.yaw = fmod(round(camera->yaw), 360);
  g_autoptr(GError) error = NULL;
  if (!begin(playtest, &setup, NULL, &error))
    cw_workbench_tell(workbench, _("Can't play: %s"), error->message);
}

void cw_playtest_replay(CwPlaytest *playtest, const CwRecording *recording) {
  g_autoptr(GError) error = NULL;
  if (!recording)
    cw_workbench_tell(playtest->workbench, _("Nothing has been played yet"));
  else if (!begin(playtest, &recording->setup, recording, &error))
    cw_workbench_tell(playtest->workbench, _("Can't replay: %s"), error->message);
}

void cw_playtest_set_paused(CwPlaytest *playtest, bool paused) {
  if (!playtest->session || paused == (playtest->mode == CW_PLAY_PAUSED))
    return;
  cw_pilot_let_go(&playtest->pilot);
  if (paused)
    playtest->mode = CW_PLAY_PAUSED;
  else
    take_input(playtest);
  announce(playtest);
}

void cw_playtest_stop(CwPlaytest *playtest) {
  cw_stager_cancel(&playtest->stager);
  if (!playtest->session)
    return;
  cw_play_frames_end(playtest);
  drop_session(playtest);
  playtest->mode = CW_PLAY_STOPPED;
  CwCamera camera = playtest->edit_camera;
  camera.width = playtest->workbench->camera.width;
  camera.height = playtest->workbench->camera.height;
  cw_workbench_set_camera(playtest->workbench, camera);
  cw_workbench_set_overlay(playtest->workbench, "play", NULL);
  announce(playtest);
}

const CwRecording *cw_playtest_recording(CwPlaytest *playtest) {
  if (playtest->replayed)
    return playtest->replayed;
  return playtest->session && playtest->session->recording->ticks > 0
             ? cw_session_recording(playtest->session)
             : playtest->last;
}

/* Pauses, and the player may take over from there. */
static void end_replay(CwPlaytest *self) {
  const char *hash = cw_session_recording(self->session)->state_hash;
  if (g_str_equal(hash, self->replayed->state_hash))
    cw_workbench_tell(self->workbench, _("The replay ended in the recorded state, %s"), hash);
  else
    cw_workbench_tell(
        self->workbench,
        _("The replay ended in another state: the level is not the one that was played"));
  g_clear_pointer(&self->replayed, cw_recording_free);
  cw_playtest_set_paused(self, true);
}

static CwInput read_input(CwPlaytest *self, int ticks_left) {
  if (cw_playtest_view(self) != CW_PLAY_ISOMETRIC)
    return cw_pilot_input(&self->pilot, self->session->client, ticks_left);
  CwNavmesh *navmesh = cw_navigator_navmesh(cw_navigator_of(self->workbench));
  return cw_pilot_follow_orders(&self->pilot, self->session->client, navmesh,
                                self->frame.camera.yaw);
}

/* False if a replay ended with it. */
static bool tick(CwPlaytest *self, int ticks_left) {
  CwSession *session = self->session;
  CwCue cue = self->replayed ? *cw_recording_cue(self->replayed, session->recording->ticks)
                             : (CwCue){0, read_input(self, ticks_left),
                                       cw_link_settings_with((CwLinkSettings){0}, self->options)};
  remember_tick(self);
  cw_session_tick(session, cue.input, cue.link);
  self->time += session->arena->tick_seconds;
  cw_play_frames_hear(self);
  g_signal_emit_by_name(self, "ticked");
  if (!self->replayed || session->recording->ticks < self->replayed->ticks)
    return true;
  end_replay(self);
  return false;
}

void cw_playtest_step(CwPlaytest *playtest) {
  if (!playtest->session || playtest->stager.job)
    return;
  cw_playtest_set_paused(playtest, true);
  tick(playtest, 1);
  cw_play_frames_compose(playtest, playtest->session->arena->tick_seconds);
}

void cw_playtest_advance(CwPlaytest *playtest, double seconds) {
  if (playtest->mode != CW_PLAY_RUNNING || playtest->stager.job)
    return;
  double length = playtest->session->arena->tick_seconds;
  seconds =
      MIN(seconds * cw_value_get_number(playtest->options, "speed"), MOST_TICKS_A_FRAME * length);
  int due = (int)((playtest->owed + seconds) / length + 1e-9);
  playtest->owed = MAX(0, playtest->owed + seconds - due * length);
  while (due > 0 && tick(playtest, due))
    due--;
  cw_play_frames_compose(playtest, seconds);
}

static bool is_faded(const CwPlaytest *self, CwVec3 point) {
  CwVec3 ahead = cw_direction(self->frame.camera.yaw, self->frame.camera.pitch),
         offset = cw_subtract(point, self->frame.camera.target);
  return offset.y > 0 && cw_dot(offset, ahead) < 0 &&
         cw_length(cw_cross(offset, ahead)) < 0.8 * CW_PLAY_CLEARING;
}

void cw_playtest_click(CwPlaytest *playtest, double x, double y) {
  static const CwWeapon pointer = {.hits_bodies = true, .hits_props = true};
  if (playtest->mode != CW_PLAY_RUNNING)
    return;
  CwScene scene = cw_scene(playtest->session->arena, playtest->frame.actors);
  CwRay ray = cw_camera_ray(&playtest->frame.camera, x, y);
  CwEvent hit;
  while (cw_trace(&scene, CW_THE_PLAYER, &pointer, ray, CW_MAX_COORDINATE, &hit)) {
    if (hit.other > 0 || !is_faded(playtest, hit.at)) {
      cw_pilot_order(&playtest->pilot, hit.at, hit.other);
      return;
    }
    ray.origin = cw_add(hit.at, cw_scale(ray.direction, 0.01));
  }
}

void cw_playtest_steer_camera(CwPlaytest *playtest, double turn, double zoom) {
  playtest->bearing = fmod(playtest->bearing + turn, 360);
  playtest->zoom = CLAMP(playtest->zoom * zoom, 8, 150);
}
