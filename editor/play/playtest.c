#include "play/playtest.h"

#include "sim/weapons/shot.h"

/* A longer frame slows the game down, rather than making the next one longer still. */
#define MOST_TICKS_A_FRAME 15
#define USUAL_ZOOM 24.0
#define ENDING_SECONDS 4.0
#define CLOCK_MILLISECONDS 15
#define LATE_FRAME_MICROSECONDS 30000
/* That of the window's frames, so that neither starves the other. */
#define CLOCK_PRIORITY (G_PRIORITY_HIGH_IDLE + 20)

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
  if (!self->run || self->run->recording->ticks == 0 || self->replayed || self->shared)
    return;
  cw_recording_free(self->last);
  self->last = cw_recording_copy(cw_local_run_recording(self->run));
}

static void drop_run(CwPlaytest *self) {
  keep_recording(self);
  if (self->shared)
    self->run = NULL;
  g_clear_pointer(&self->shared, cw_shared_game_free);
  g_clear_handle_id(&self->clock, g_source_remove);
  g_clear_pointer(&self->run, cw_local_run_free);
  cw_playtest_drop_future(self);
  g_clear_pointer(&self->actors_before, g_array_unref);
}

static void finalize(GObject *object) {
  CwPlaytest *self = CW_PLAYTEST(object);
  if (self->run)
    cw_play_frames_end(self);
  drop_run(self);
  cw_controller_clear(&self->controller);
  cw_recording_free(self->last);
  cw_recording_free(self->awaited_replay);
  cw_value_unref(self->options);
  g_array_unref(self->layers);
  g_array_unref(self->moments);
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
  self->moments = cw_moments_new();
  self->layers = g_array_new(FALSE, FALSE, sizeof(CwPlayLayer));
}

static void announce(CwPlaytest *self) {
  bool bare = self->mode == CW_PLAY_RUNNING && !cw_value_get_bool(self->options, CW_KEY_OVERLAYS);
  cw_workbench_set_sole_overlay(self->workbench, bare ? "play" : NULL);
  if (self->run)
    cw_playtest_compose(self, 0);
  g_signal_emit_by_name(self, "changed");
}

static void remember_tick(CwPlaytest *self) {
  g_clear_pointer(&self->actors_before, g_array_unref);
  self->actors_before = g_array_ref(self->run->client->actors);
  self->before = self->run->client->player;
}

static void take_run(CwPlaytest *self, CwLocalRun *run) {
  drop_run(self);
  self->run = run;
  remember_tick(self);
}

void cw_playtest_show_anew(CwPlaytest *playtest) {
  CwCamera camera = playtest->frame.camera;
  CwCutAway cut_away = playtest->frame.cut_away;
  cw_play_frames_end(playtest);
  remember_tick(playtest);
  cw_play_frames_begin(playtest);
  playtest->frame.camera = camera;
  playtest->frame.cut_away = cut_away;
  playtest->ending_until = playtest->owed = 0;
  announce(playtest);
}

static void give_up(CwPlaytest *self, const GError *error) {
  if (!g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_workbench_tell(self->workbench, _("The play-test has stopped: %s"), error->message);
  cw_playtest_stop(self);
}

static void resume_carrying_on(void *owner, const GError *error);

/* Begins a new run, and so a new recording, from the present state. */
static void carry_on(CwPlaytest *self) {
  cw_playtest_finish_seeking(self);

  const CwLevel *level = cw_document_level(self->workbench->document);
  const CwArena *arena = self->run->arena;
  CwSim *sim = cw_local_run_sim(self->run);
  keep_recording(self);
  cw_local_run_settle(self->run);
  self->run->recording->ticks = 0;
  g_autoptr(CwValue) state = cw_sim_carry_over(sim);
  g_autoptr(GError) error = NULL;
  CwSetup setup = arena->setup;
  setup.state = state;
  setup.invulnerable = cw_value_get_bool(self->options, CW_KEY_INVULNERABLE);
  CwArena *next =
      cw_arena_loader_make(&self->loader, level, setup, arena, resume_carrying_on, NULL);
  if (!next && !self->loader.job) {
    /* The start itself may be gone. */
    setup = (CwSetup){.elsewhere = true,
                      .at = arena->start,
                      .yaw = arena->start_yaw,
                      .invulnerable = setup.invulnerable,
                      .tick_rate = setup.tick_rate,
                      .seed = setup.seed,
                      .state = state};
    next = cw_arena_loader_make(&self->loader, level, setup, arena, resume_carrying_on, &error);
  }
  if (next)
    take_run(self, cw_local_run_in(next));
  else if (!self->loader.job)
    give_up(self, error);
}

static void resume_carrying_on(void *owner, const GError *error) {
  CwPlaytest *self = owner;
  if (error)
    give_up(self, error);
  else
    carry_on(self);
  announce(self);
}

static void tell_of_edit(CwPlaytest *self) {
  if (self->has_told_of_edit ||
      cw_level_same(self->shared->level, cw_document_level(self->workbench->document)))
    return;
  self->has_told_of_edit = true;
  cw_workbench_tell(
      self->workbench,
      _("Edits stay in this window. A shared game keeps the level that it began with."));
}

static void sync_document(CwPlaytest *self) {
  CwDocument *document = self->workbench->document;
  if (self->shared)
    tell_of_edit(self);
  if (!self->run || self->shared || cw_document_in_gesture(document) ||
      cw_level_same(self->run->arena->source, cw_document_level(document)))
    return;
  carry_on(self);
  announce(self);
}

/* The player's body shows once the camera has left it. */
static void sync_camera(CwPlaytest *self) {
  const CwCamera *camera = &self->workbench->camera;
  if (self->mode != CW_PLAY_PAUSED || cw_camera_equal(camera, &self->composed_for))
    return;
  if (camera->width != self->composed_for.width || camera->height != self->composed_for.height) {
    self->frame.camera.width = camera->width;
    self->frame.camera.height = camera->height;
  }
  cw_playtest_compose(self, 0);
}

CwPlaytest *cw_playtest_new(CwNavigator *navigator) {
  CwPlaytest *self = g_object_new(CW_TYPE_PLAYTEST, NULL);
  CwWorkbench *workbench = self->workbench = navigator->workbench;
  self->loader = (CwArenaLoader){navigator, self};
  cw_playtest_set_option(self, "view", NULL);
  g_signal_connect_object(workbench->document, "changed", G_CALLBACK(sync_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->document, "state-changed", G_CALLBACK(sync_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(sync_camera), self, G_CONNECT_SWAPPED);
  return self;
}

void cw_playtest_add_layer(CwPlaytest *playtest, CwPlayLayer layer) {
  g_array_append_val(playtest->layers, layer);
}

void cw_playtest_set_option(CwPlaytest *playtest, const char *name, CwValue *value) {
  g_autoptr(CwValue) before = playtest->options;
  g_autoptr(CwValue) changed = cw_value_copy(before);
  cw_value_set(changed, name, value);
  g_autoptr(CwValue) own = cw_fields_complete(cw_playtest_fields, changed);
  playtest->options = cw_fields_complete(cw_channel_fields, own);
  if (g_str_equal(name, "view"))
    cw_controller_clear(&playtest->controller);
  if (playtest->run && !playtest->replayed && !playtest->shared &&
      g_str_equal(name, "invulnerable"))
    carry_on(playtest);
  announce(playtest);
}

void cw_playtest_set_start(CwPlaytest *playtest, CwId start) {
  playtest->start = start;
  announce(playtest);
}

CwPlayView cw_playtest_view(const CwPlaytest *playtest) {
  return (CwPlayView)cw_choice_index(views, cw_value_get_text(playtest->options, CW_KEY_VIEW));
}

void cw_playtest_next_view(CwPlaytest *playtest) {
  cw_playtest_set_option(
      playtest, "view",
      cw_value_new_text(views[(cw_playtest_view(playtest) + 1) % CW_PLAY_VIEWS].name));
}

bool cw_playtest_has_camera(const CwPlaytest *playtest) {
  return playtest->run && cw_camera_equal(&playtest->workbench->camera, &playtest->frame.camera);
}

static void take_input(CwPlaytest *self) {
  cw_workbench_cancel(self->workbench);
  cw_workbench_leave(self->workbench);
  self->mode = CW_PLAY_RUNNING;
}

static void resume_beginning(void *owner, const GError *error);

/* Takes all four over. The last three may be NULL. */
static void begin_run(CwPlaytest *self, CwLocalRun *run, CwRecording *script, CwBot *bot,
                      CwSharedGame *shared) {
  if (self->run)
    cw_play_frames_end(self);
  else
    self->edit_camera = self->workbench->camera;
  take_run(self, run);
  self->shared = shared;
  self->replayed = script;
  self->bot = bot;
  if (script)
    cw_playtest_read_ahead(self);
  self->time = self->owed = self->ending_until = 0;
  cw_controller_clear(&self->controller);
  cw_play_frames_begin(self);
  take_input(self);
  announce(self);
}

/* A stray key mustn't end the game for everyone. */
static bool check_alone(const CwPlaytest *self, GError **error) {
  return !self->shared ||
         cw_fail(error, CW_ERROR_BUSY, _("a shared game is under way; Esc stops it"));
}

/* True too if it is to begin after a bake. */
static bool begin(CwPlaytest *self, const CwSetup *setup, const CwRecording *replayed,
                  GError **error) {
  if (!check_alone(self, error))
    return false;
  cw_workbench_cancel(self->workbench);
  bool behind = self->run && self->loader.job;
  g_autoptr(GError) failure = NULL;
  CwArena *arena = cw_arena_loader_make(&self->loader, cw_document_level(self->workbench->document),
                                        *setup, NULL, resume_beginning, &failure);
  if (!arena && !self->loader.job) {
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
  begin_run(self, cw_local_run_in(arena), script, NULL, NULL);
  return true;
}

static void resume_beginning(void *owner, const GError *error) {
  CwPlaytest *self = owner;
  g_autoptr(GError) failure = NULL;
  if (error || !begin(self, &self->awaited, self->awaited_replay, &failure))
    give_up(self, error ? error : failure);
}

CwSetup cw_playtest_setup(const CwPlaytest *playtest) {
  const CwLevel *level = cw_document_level(playtest->workbench->document);
  CwSetup setup = cw_setup_default();
  setup.start = cw_level_entity(level, playtest->start) ? playtest->start : 0;
  setup.invulnerable = cw_value_get_bool(playtest->options, CW_KEY_INVULNERABLE);
  return setup;
}

void cw_playtest_play(CwPlaytest *playtest) {
  CwSetup setup = cw_playtest_setup(playtest);
  g_autoptr(GError) error = NULL;
  if (begin(playtest, &setup, NULL, &error))
    return;
  if (cw_level_index(cw_document_level(playtest->workbench->document), &cw_player_start_type)
          ->count > 0)
    cw_workbench_tell(playtest->workbench, _("Can't play: %s"), error->message);
  else
    cw_workbench_tell(playtest->workbench,
                      _("The level has no player start. Place one from the library, or press "
                        "Shift+F5 to play from the pointer."));
}

void cw_playtest_play_from_pointer(CwPlaytest *playtest) {
  CwWorkbench *workbench = playtest->workbench;
  CwSetup setup = cw_playtest_setup(playtest);
  setup.elsewhere = true;
  if (!cw_workbench_pointed_place(workbench, &setup.at, &setup.yaw))
    return;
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

void cw_playtest_watch(CwPlaytest *playtest, const CwCourse *course, CwSkill skill, uint32_t seed) {
  g_autoptr(GError) error = NULL;
  if (!check_alone(playtest, &error)) {
    cw_workbench_tell(playtest->workbench, _("Can't play: %s"), error->message);
    return;
  }
  cw_arena_loader_cancel(&playtest->loader);
  begin_run(playtest, cw_local_run_in(cw_arena_ref(course->arena)), NULL,
            cw_bot_new(course, skill, seed), NULL);
}

static gboolean keep_time(void *data) {
  CwPlaytest *self = data;
  if (self->mode == CW_PLAY_PAUSED ||
      g_get_monotonic_time() - self->shared->listened > LATE_FRAME_MICROSECONDS)
    cw_playtest_advance(self, 0);
  return G_SOURCE_CONTINUE;
}

void cw_playtest_share(CwPlaytest *playtest, CwSharedGame *game) {
  cw_arena_loader_cancel(&playtest->loader);
  playtest->has_told_of_edit = false;
  begin_run(playtest, game->run, NULL, NULL, game);
  playtest->clock =
      g_timeout_add_full(CLOCK_PRIORITY, CLOCK_MILLISECONDS, keep_time, playtest, NULL);
}

const CwLevel *cw_playtest_level(const CwPlaytest *playtest) {
  return playtest->shared && playtest->mode == CW_PLAY_RUNNING
             ? playtest->shared->level
             : cw_document_level(playtest->workbench->document);
}

void cw_playtest_take_over(CwPlaytest *playtest) {
  if (!playtest->run)
    return;
  cw_playtest_finish_seeking(playtest);
  cw_playtest_drop_future(playtest);
  cw_playtest_set_paused(playtest, false);
  announce(playtest);
}

void cw_playtest_set_paused(CwPlaytest *playtest, bool paused) {
  if (!playtest->run || paused == (playtest->mode == CW_PLAY_PAUSED))
    return;
  cw_playtest_finish_seeking(playtest);
  cw_controller_let_go(&playtest->controller);
  if (paused)
    playtest->mode = CW_PLAY_PAUSED;
  else
    take_input(playtest);
  announce(playtest);
}

void cw_playtest_stop(CwPlaytest *playtest) {
  cw_arena_loader_cancel(&playtest->loader);
  if (!playtest->run)
    return;
  cw_play_frames_end(playtest);
  drop_run(playtest);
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
  return playtest->run && !playtest->shared && playtest->run->recording->ticks > 0
             ? cw_local_run_recording(playtest->run)
             : playtest->last;
}

/* Pauses, and the player may take over from there. */
static void end_replay(CwPlaytest *self) {
  const CwRecording *replay = cw_local_run_recording(self->run);
  const char *hash = replay->state_hash;
  if (g_str_equal(hash, self->replayed->state_hash))
    cw_workbench_tell(self->workbench, _("The replay ended in the recorded state, %s"), hash);
  else
    cw_workbench_tell(self->workbench, _("The replay ended in another state: %s"),
                      cw_recording_why_differs(self->replayed, replay));
  cw_playtest_drop_future(self);
  cw_playtest_set_paused(self, true);
}

static CwInput read_input(CwPlaytest *self, int ticks_left) {
  if (cw_playtest_view(self) != CW_PLAY_ISOMETRIC)
    return cw_controller_input(&self->controller, self->run->client, ticks_left);
  CwNavmesh *navmesh = cw_navigator_navmesh(self->loader.navigator);
  return cw_controller_follow_orders(&self->controller, self->run->client, navmesh,
                                     self->frame.camera.yaw);
}

/* A level with no goal is a free play-test, which goes on. */
static void watch_for_ending(CwPlaytest *self) {
  CW_EACH_RECORD (CwEvent, event, self->run->client->events) {
    if (event->kind != CW_EVENT_WON && event->kind != CW_EVENT_LOST)
      continue;
    bool pauses = (self->run->arena->goals->len > 0 || self->bot) && !self->replayed;
    self->ending = *cw_sim_tally(cw_local_run_sim(self->run));
    self->ending_until =
        self->time + (pauses ? self->run->arena->tick_seconds / 2 : ENDING_SECONDS);
    if (pauses)
      cw_playtest_set_paused(self, true);
  }
}

static CwCue next_cue(CwPlaytest *self, int ticks_left) {
  if (self->replayed)
    return *cw_recording_cue(self->replayed, self->run->recording->ticks);
  if (self->bot)
    return (CwCue){0, cw_bot_act(self->bot, cw_local_run_sim(self->run)), {.predict = true}};
  bool is_away = self->shared && self->mode == CW_PLAY_PAUSED;
  return (CwCue){0, is_away ? (CwInput){0} : read_input(self, ticks_left),
                 cw_channel_settings_with((CwChannelSettings){0}, self->options)};
}

/* False if it ended a replay or the run. */
static bool tick(CwPlaytest *self, int ticks_left) {
  CwLocalRun *run = self->run;
  CwCue cue = next_cue(self, ticks_left);
  remember_tick(self);
  cw_local_run_tick(run, cue.input, cue.channel);
  self->time += run->arena->tick_seconds;
  cw_play_frames_hear(self);
  cw_moments_note(self->moments, cw_local_run_sim(run));
  if (self->bot && self->replayed && run->recording->ticks == self->replayed->ticks)
    g_clear_pointer(&self->replayed, cw_recording_free);
  watch_for_ending(self);
  if (self->bot && !self->replayed && cw_bot_has_given_up(self->bot)) {
    cw_workbench_tell(self->workbench, _("The bot has given up. Play on to take over."));
    cw_playtest_drop_future(self);
    cw_playtest_set_paused(self, true);
  }
  g_signal_emit_by_name(self, "ticked");
  if (!self->replayed || run->recording->ticks < self->replayed->ticks)
    return self->mode == CW_PLAY_RUNNING;
  end_replay(self);
  return false;
}

static bool tick_shared(CwPlaytest *self, int ticks_left) {
  CwCue cue = next_cue(self, ticks_left);
  remember_tick(self);
  cw_shared_game_tick(self->shared, cue.input, cue.channel);
  self->time += self->run->arena->tick_seconds;
  cw_play_frames_hear(self);
  g_signal_emit_by_name(self, "ticked");
  return true;
}

void cw_playtest_step(CwPlaytest *playtest) {
  if (!playtest->run || playtest->loader.job || playtest->shared)
    return;
  cw_playtest_finish_seeking(playtest);
  cw_playtest_set_paused(playtest, true);
  tick(playtest, 1);
  cw_playtest_compose(playtest, playtest->run->arena->tick_seconds);
}

static void run_ticks(CwPlaytest *self, double seconds) {
  double length = self->run->arena->tick_seconds;
  seconds = MIN(seconds, MOST_TICKS_A_FRAME * length);
  int due = (int)((self->owed + seconds) / length + 1e-9);
  self->owed = MAX(0, self->owed + seconds - due * length);
  while (due > 0 && (self->shared ? tick_shared : tick)(self, due))
    due--;
  cw_playtest_compose(self, seconds);
}

static void advance_shared(CwPlaytest *self) {
  double seconds = cw_shared_game_listen(self->shared);
  const char *why = cw_shared_game_why_over(self->shared);
  if (!why) {
    run_ticks(self, seconds);
    return;
  }
  cw_workbench_tell(self->workbench, _("The shared game is over: %s"), why);
  cw_playtest_stop(self);
}

void cw_playtest_advance(CwPlaytest *playtest, double seconds) {
  if (playtest->shared)
    advance_shared(playtest);
  else if (playtest->mode == CW_PLAY_RUNNING && !playtest->loader.job)
    run_ticks(playtest, seconds * cw_value_get_number(playtest->options, CW_KEY_SPEED));
}

static bool is_faded(const CwPlaytest *self, CwVec3 point) {
  CwVec3 ahead = cw_direction(self->frame.camera.yaw, self->frame.camera.pitch),
         offset = cw_subtract(point, self->frame.camera.target);
  return offset.y > 0 && cw_dot(offset, ahead) < 0 &&
         cw_length(cw_cross(offset, ahead)) <
             0.8 * CW_PLAY_CLEARING * (1 - self->frame.cut_away.extent);
}

void cw_playtest_click(CwPlaytest *playtest, double x, double y) {
  static const CwWeapon pointer = {.hits_bodies = true, .hits_props = true};
  if (playtest->mode != CW_PLAY_RUNNING)
    return;
  CwScene scene = cw_playtest_scene(playtest);
  CwRay seen = cw_camera_ray(&playtest->frame.camera, x, y),
        ray = cw_cut_away_enter(&playtest->frame.cut_away, seen);
  CwEvent hit;
  /* Figures stand whole in front of the player, up to the ceiling. */
  CwCutAway level_cut = playtest->frame.cut_away;
  level_cut.knee = level_cut.height;
  CwScene bodies = scene;
  g_autoptr(CwLevel) nothing = cw_level_new_like(scene.level, scene.level->terrain.grid);
  bodies.level = nothing;
  CwRay high = cw_cut_away_enter(&level_cut, seen);
  double gap = cw_distance(high.origin, ray.origin);
  if (gap > 0 && cw_trace(&bodies, playtest->run->client->player.id, &pointer, high, gap, &hit) &&
      hit.other > 0) {
    cw_controller_order(&playtest->controller, hit.at, hit.other);
    return;
  }
  while (
      cw_trace(&scene, playtest->run->client->player.id, &pointer, ray, CW_MAX_COORDINATE, &hit)) {
    if (hit.other > 0 || !is_faded(playtest, hit.at)) {
      cw_controller_order(&playtest->controller, hit.at, hit.other);
      return;
    }
    ray.origin = cw_add(hit.at, cw_scale(ray.direction, 0.01));
  }
}

void cw_playtest_steer_camera(CwPlaytest *playtest, double turn, double zoom) {
  playtest->bearing = fmod(playtest->bearing + turn, 360);
  playtest->zoom = CLAMP(playtest->zoom * zoom, 8, 150);
}
