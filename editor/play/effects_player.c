#include "play/effects_player.h"

#include "base/clock.h"
#include "present/outlines.h"

#define TICK_MILLISECONDS 16
#define LONGEST_STEP 0.1
/* An open device mixes even silence. */
#define CLOSING_SECONDS 20.0
/* An orthographic camera has no eye, so it listens from this fraction of its distance. */
#define EAR_FRACTION 0.2

G_DEFINE_FINAL_TYPE(CwEffectsPlayer, cw_effects_player, G_TYPE_OBJECT)

static void close_device(CwEffectsPlayer *self) {
  g_clear_pointer(&self->scape, cw_soundscape_free);
  g_clear_pointer(&self->output, cw_output_free);
}

static void finalize(GObject *object) {
  CwEffectsPlayer *self = CW_EFFECTS_PLAYER(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  close_device(self);
  cw_particles_free(self->particles);
  cw_fixtures_clear(&self->fixtures);
  cw_live_level_free(self->live);
  G_OBJECT_CLASS(cw_effects_player_parent_class)->finalize(object);
}

static void cw_effects_player_class_init(CwEffectsPlayerClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("frame", CW_TYPE_EFFECTS_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void cw_effects_player_init(CwEffectsPlayer *self) {
  self->options.volume = 1;
  self->live = cw_live_level_new();
}

static const CwLevel *level_of(const CwEffectsPlayer *self) {
  return cw_document_level(self->workbench->document);
}

static CwPlayMode mode_of(const CwEffectsPlayer *self) {
  return self->playtest->mode;
}

/* NULL if nothing can be heard. */
static CwSoundscape *open_device(CwEffectsPlayer *self) {
  static bool has_told;
  if (self->scape || self->has_no_device || self->options.volume == 0)
    return self->scape;
  self->output = cw_output_open(NULL);
  self->has_no_device = !self->output;
  if (!self->output) {
    if (!has_told)
      cw_workbench_tell(self->workbench, _("There is no sound device, so nothing will be heard"));
    has_told = true;
    return NULL;
  }
  cw_output_set_hrtf(self->output, self->options.hrtf);
  cw_output_set_volume(self->output, self->options.volume);
  self->scape = cw_soundscape_new(self->output, level_of(self), CW_FIRST_PLAYER);
  self->quiet = 0;
  cw_seconds_since(&self->heard);
  return self->scape;
}

static void listen_from_camera(CwEffectsPlayer *self) {
  const CwCamera *camera = &self->workbench->camera;
  double back = camera->distance * (camera->view == CW_VIEW_FREE ? 1 : EAR_FRACTION),
         seconds = cw_seconds_since(&self->heard);
  CwHearing hearing = {
      {cw_subtract(camera->target, cw_scale(cw_direction(camera->yaw, camera->pitch), back)),
       camera->yaw, camera->pitch},
      .surroundings = self->options.listening};
  cw_soundscape_update(self->scape, &hearing, seconds);
  bool in_use = self->options.listening || cw_soundscape_voices(self->scape)->len > 0;
  self->quiet = in_use ? 0 : self->quiet + seconds;
  if (self->quiet > CLOSING_SECONDS)
    close_device(self);
}

static bool is_moving(const CwEffectsPlayer *self) {
  bool stands = self->shows_emitter ||
                (self->options.animated && cw_particles_count(self->particles).standing > 0);
  return self->busy > 0 || (stands && mode_of(self) == CW_PLAY_STOPPED);
}

/* A running play-test drives the effects player itself. */
static bool needs_clock(const CwEffectsPlayer *self) {
  return mode_of(self) != CW_PLAY_RUNNING && (self->scape || is_moving(self));
}

static gboolean tick(void *data) {
  CwEffectsPlayer *self = data;
  double seconds = fmin(cw_seconds_since(&self->ticked), LONGEST_STEP);
  if (!needs_clock(self)) {
    self->timer = 0;
    return G_SOURCE_REMOVE;
  }
  if (self->scape)
    listen_from_camera(self);
  if (is_moving(self)) {
    self->busy -= seconds;
    cw_particles_advance(self->particles, seconds);
    g_signal_emit_by_name(self, "frame");
  }
  return G_SOURCE_CONTINUE;
}

static void wake(CwEffectsPlayer *self) {
  if (self->timer || !needs_clock(self))
    return;
  cw_seconds_since(&self->ticked);
  self->timer = g_timeout_add(TICK_MILLISECONDS, tick, self);
}

/* Those that are selected, and all of them while listening. */
static void draw_sounds(CwEffectsPlayer *self) {
  const CwSelection *selection = cw_document_selection(self->workbench->document);
  CwDebugDraw *drawing = cw_debug_draw_new();
  self->shows_emitter = false;
  for (int kind = 0; kind < CW_FIXTURE_KINDS && mode_of(self) != CW_PLAY_RUNNING; kind++) {
    for (guint i = 0; i < self->fixtures.lists[kind]->len; i++) {
      const CwPartRef *fixture = &g_array_index(self->fixtures.lists[kind], CwPartRef, i);
      bool selected = cw_selection_has(selection, fixture->entity->id);
      self->shows_emitter |= selected && fixture->entity->type == &cw_emitter_type;
      if (selected ||
          (self->options.listening && !cw_level_is_hidden(level_of(self), fixture->entity)))
        cw_draw_outline_of(drawing, fixture->part);
    }
  }
  cw_workbench_show(self->workbench, "sound", drawing);
}

/* In play, wires turn emitters and sounds on and off. */
static void sync_sources(CwEffectsPlayer *self) {
  const CwLocalRun *run = self->playtest->run;
  const CwLevel *level =
      run ? cw_live_level_sync(self->live, cw_playtest_level(self->playtest), run->client->actors)
          : level_of(self);
  cw_particles_sync(self->particles, level);
  if (!self->scape)
    return;
  cw_soundscape_sync(self->scape, level);
  cw_soundscape_set_player(self->scape, run ? run->client->player.id : CW_FIRST_PLAYER);
}

static void resync(CwEffectsPlayer *self) {
  cw_fixtures_sync(&self->fixtures, level_of(self));
  sync_sources(self);
  draw_sounds(self);
  wake(self);
}

static void sync_play(CwEffectsPlayer *self) {
  if (mode_of(self) == CW_PLAY_STOPPED)
    cw_effects_player_sweep(self);
  resync(self);
}

static void begin(void *data) {
  CwEffectsPlayer *self = data;
  self->has_no_device = false;
  self->play_time = 0;
  cw_effects_player_sweep(self);
}

static void ticked(void *data, CwPlaytest *playtest) {
  CwEffectsPlayer *self = data;
  const CwClient *client = playtest->run->client;
  open_device(self);
  sync_sources(self);
  for (guint i = 0; i < client->events->len; i++) {
    const CwEvent *event = &g_array_index(client->events, CwEvent, i);
    cw_particles_hear(self->particles, event);
    if (self->scape)
      cw_soundscape_hear(self->scape, event, client->actors);
  }
}

/* The ears are the player's in any view, and face as the camera does. */
static void show(void *data, CwPlaytest *playtest, CwPlayFrame *frame) {
  CwEffectsPlayer *self = data;
  cw_particles_advance(self->particles, fmax(0, frame->time - self->play_time));
  self->play_time = fmax(frame->time, self->play_time);
  if (playtest->mode != CW_PLAY_RUNNING || !open_device(self))
    return;
  CwHearing hearing = {{frame->eyes.at, frame->camera.yaw, frame->camera.pitch, true},
                       frame->feet,
                       frame->actors,
                       true};
  cw_soundscape_update(self->scape, &hearing, cw_seconds_since(&self->heard));
}

CwEffectsPlayer *cw_effects_player_new(CwPlaytest *playtest) {
  static const char *const signals[] = {"changed", "state-changed", "selection-changed"};
  CwEffectsPlayer *self = g_object_new(CW_TYPE_EFFECTS_PLAYER, NULL);
  CwWorkbench *workbench = self->workbench = playtest->workbench;
  self->playtest = playtest;
  self->particles = cw_particles_new(level_of(self));
  cw_playtest_add_layer(playtest, (CwPlayLayer){self, begin, ticked, show});
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_connect_object(workbench->document, signals[i], G_CALLBACK(resync), self,
                            G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "changed", G_CALLBACK(sync_play), self, G_CONNECT_SWAPPED);
  resync(self);
  return self;
}

void cw_effects_player_set_options(CwEffectsPlayer *effects, CwEffectsPlayerOptions options) {
  /* A device may have been plugged in since. */
  effects->has_no_device &= options.listening == effects->options.listening;
  effects->options = options;
  if (effects->output) {
    cw_output_set_hrtf(effects->output, options.hrtf);
    cw_output_set_volume(effects->output, options.volume);
  }
  if (options.listening)
    open_device(effects);
  resync(effects);
}

void cw_effects_player_play(CwEffectsPlayer *effects, const CwEvent *event) {
  cw_particles_hear(effects->particles, event);
  if (event->kind == CW_EVENT_IMPACT) {
    g_autoptr(CwEmitter) emitter = cw_emitter_new(level_of(effects), event->name);
    bool ripples =
        cw_catalog_material(level_of(effects)->catalog, g_quark_try_string(event->material))
            ->liquid;
    effects->busy = fmax(effects->busy, fmax(cw_emitter_seconds(emitter),
                                             ripples && emitter->mark ? emitter->mark_time : 0));
  }
  if (open_device(effects))
    cw_soundscape_hear(effects->scape, event, NULL);
  wake(effects);
}

void cw_effects_player_audition(CwEffectsPlayer *effects, const char *name, int clip,
                                double distance) {
  if (name ? open_device(effects) : effects->scape)
    cw_soundscape_audition(effects->scape, name, clip, distance);
  wake(effects);
}

void cw_effects_player_sweep(CwEffectsPlayer *effects) {
  cw_particles_sweep(effects->particles);
  effects->busy = 0;
  g_signal_emit_by_name(effects, "frame");
}

const GArray *cw_effects_player_sprites(CwEffectsPlayer *effects) {
  return cw_particles_sprites(effects->particles, effects->workbench->camera.target);
}
