#include "tools/theatre.h"

#include "tools/playtest.h"

#define TICK_MILLISECONDS 16
#define LONGEST_STEP 0.1
/* An open device mixes even silence. */
#define CLOSING_SECONDS 20.0
/* An orthographic camera has no eye, so it listens from this share of its distance. */
#define EAR_SHARE 0.2
#define SOUND_COLOR 0x2cc9c200U

G_DEFINE_FINAL_TYPE(CwTheatre, cw_theatre, G_TYPE_OBJECT)

static void close_device(CwTheatre *self) {
  g_clear_pointer(&self->scape, cw_soundscape_free);
  g_clear_pointer(&self->output, cw_output_free);
}

static void finalize(GObject *object) {
  CwTheatre *self = CW_THEATRE(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  close_device(self);
  cw_particles_free(self->particles);
  cw_fixtures_clear(&self->fixtures);
  G_OBJECT_CLASS(cw_theatre_parent_class)->finalize(object);
}

static void cw_theatre_class_init(CwTheatreClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("frame", CW_TYPE_THEATRE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_theatre_init(CwTheatre *self) {
  self->options.volume = 1;
}

static const CwLevel *level_of(const CwTheatre *self) {
  return cw_document_level(self->workbench->document);
}

static CwPlayMode mode_of(const CwTheatre *self) {
  return cw_playtest_of(self->workbench)->mode;
}

static double seconds_since(int64_t *last) {
  int64_t before = *last;
  *last = g_get_monotonic_time();
  return (double)(*last - before) / G_USEC_PER_SEC;
}

/* NULL if nothing can be heard. */
static CwSoundscape *open_device(CwTheatre *self) {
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
  self->scape = cw_soundscape_new(self->output, level_of(self));
  self->quiet = 0;
  seconds_since(&self->heard);
  return self->scape;
}

static void listen_from_camera(CwTheatre *self) {
  const CwCamera *camera = &self->workbench->camera;
  double back = camera->distance * (camera->view == CW_VIEW_FREE ? 1 : EAR_SHARE),
         seconds = seconds_since(&self->heard);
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

static bool is_moving(const CwTheatre *self) {
  bool stands = self->shows_emitter ||
                (self->options.animated && cw_particles_count(self->particles).standing > 0);
  return self->busy > 0 || (stands && mode_of(self) == CW_PLAY_STOPPED);
}

/* A running play-test drives the theatre itself. */
static bool needs_clock(const CwTheatre *self) {
  return mode_of(self) != CW_PLAY_RUNNING && (self->scape || is_moving(self));
}

static gboolean tick(void *data) {
  CwTheatre *self = data;
  double seconds = fmin(seconds_since(&self->ticked), LONGEST_STEP);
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

static void wake(CwTheatre *self) {
  if (self->timer || !needs_clock(self))
    return;
  seconds_since(&self->ticked);
  self->timer = g_timeout_add(TICK_MILLISECONDS, tick, self);
}

void cw_sketch_sound(CwSketch *sketch, const CwPart *part) {
  CwPen bold = cw_pen(SOUND_COLOR | 0xff, 2.2F, CW_DEPTH_FAINT),
        thin = cw_pen(SOUND_COLOR | 0xd0, 1.3F, CW_DEPTH_ON_TOP);
  if (g_str_equal(part->type, "sound")) {
    bold.depth = CW_DEPTH_ON_TOP;
    cw_sketch_circle(sketch, bold, part->transform.origin, cw_vec3(0, 1, 0),
                     cw_value_number(cw_part_get(part, "near")));
    cw_sketch_circle(sketch, thin, part->transform.origin, cw_vec3(0, 1, 0),
                     cw_value_number(cw_part_get(part, "far")));
  } else if (g_str_equal(part->type, "sound_zone")) {
    cw_sketch_box(sketch, bold, cw_sound_zone_box(part), &part->transform);
  }
}

/* Those that are selected, and all of them while listening. */
static void sketch_sounds(CwTheatre *self) {
  const CwSelection *selection = cw_document_selection(self->workbench->document);
  g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)cw_sketch_unref);
  CwSketch *sketch = cw_sketch_new();
  g_ptr_array_add(sketches, sketch);
  self->shows_emitter = false;
  for (int kind = 0; kind < CW_FIXTURE_KINDS && mode_of(self) != CW_PLAY_RUNNING; kind++) {
    for (guint i = 0; i < self->fixtures.lists[kind]->len; i++) {
      const CwFixture *fixture = &g_array_index(self->fixtures.lists[kind], CwFixture, i);
      bool selected = cw_selection_has(selection, fixture->entity->id);
      self->shows_emitter |= selected && g_str_equal(fixture->entity->type, "emitter");
      if (selected ||
          (self->options.listening && !cw_level_is_hidden(level_of(self), fixture->entity)))
        cw_sketch_sound(sketch, fixture->part);
    }
  }
  if (self->has_sketch || sketch->lines->len > 0)
    cw_workbench_set_overlay(self->workbench, "sound", sketch->lines->len ? sketches : NULL);
  self->has_sketch = sketch->lines->len > 0;
}

static void follow(CwTheatre *self) {
  cw_fixtures_follow(&self->fixtures, level_of(self));
  cw_particles_follow(self->particles, level_of(self));
  if (self->scape)
    cw_soundscape_follow(self->scape, level_of(self));
  sketch_sounds(self);
  wake(self);
}

static void follow_play(CwTheatre *self) {
  if (mode_of(self) == CW_PLAY_STOPPED)
    cw_theatre_sweep(self);
  follow(self);
}

CwTheatre *cw_theatre_of(CwWorkbench *workbench) {
  static const char *const signals[] = {"changed", "state-changed", "selection-changed"};
  CwTheatre *self = g_object_get_data(G_OBJECT(workbench), "theatre");
  if (self)
    return self;
  self = g_object_new(CW_TYPE_THEATRE, NULL);
  self->workbench = workbench;
  self->particles = cw_particles_new(level_of(self));
  g_object_set_data_full(G_OBJECT(workbench), "theatre", self, g_object_unref);
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_connect_object(workbench->document, signals[i], G_CALLBACK(follow), self,
                            G_CONNECT_SWAPPED);
  g_signal_connect_object(cw_playtest_of(workbench), "changed", G_CALLBACK(follow_play), self,
                          G_CONNECT_SWAPPED);
  follow(self);
  return self;
}

void cw_theatre_set_options(CwTheatre *theatre, CwTheatreOptions options) {
  /* A device may have been plugged in since. */
  theatre->has_no_device &= options.listening == theatre->options.listening;
  theatre->options = options;
  if (theatre->output) {
    cw_output_set_hrtf(theatre->output, options.hrtf);
    cw_output_set_volume(theatre->output, options.volume);
  }
  if (options.listening)
    open_device(theatre);
  follow(theatre);
}

void cw_theatre_stage(CwTheatre *theatre, const CwEvent *event) {
  cw_particles_hear(theatre->particles, event);
  if (event->kind == CW_EVENT_IMPACT) {
    g_autoptr(CwEmitter) emitter = cw_emitter_new(level_of(theatre), event->name);
    bool ripples =
        cw_catalog_material(level_of(theatre)->catalog, g_quark_try_string(event->material))
            ->liquid;
    theatre->busy = fmax(theatre->busy, fmax(cw_emitter_seconds(emitter),
                                             ripples && emitter->mark ? emitter->mark_time : 0));
  }
  if (open_device(theatre))
    cw_soundscape_hear(theatre->scape, event, NULL);
  wake(theatre);
}

void cw_theatre_audition(CwTheatre *theatre, const char *name, int clip, double distance) {
  if (name ? open_device(theatre) : theatre->scape)
    cw_soundscape_audition(theatre->scape, name, clip, distance);
  wake(theatre);
}

void cw_theatre_sweep(CwTheatre *theatre) {
  cw_particles_sweep(theatre->particles);
  theatre->busy = 0;
  g_signal_emit_by_name(theatre, "frame");
}

const GArray *cw_theatre_sprites(CwTheatre *theatre) {
  return cw_particles_sprites(theatre->particles, theatre->workbench->camera.target);
}

typedef struct {
  bool has_begun;
  double time;
} Layer;

static void hear(void *state, CwPlaytest *playtest, const CwEvent *event) {
  CwTheatre *self = cw_theatre_of(playtest->workbench);
  cw_particles_hear(self->particles, event);
  if (open_device(self))
    cw_soundscape_hear(self->scape, event, playtest->session->client->actors);
}

/* The ears are the player's in any view, and face as the camera does. */
static void show(void *state, CwPlaytest *playtest, CwPlayFrame *frame) {
  CwTheatre *self = cw_theatre_of(playtest->workbench);
  Layer *layer = state;
  if (!layer->has_begun) {
    self->has_no_device = false;
    cw_theatre_sweep(self);
  }
  cw_particles_advance(self->particles, fmax(0, frame->time - layer->time));
  *layer = (Layer){true, fmax(frame->time, layer->time)};
  if (playtest->mode != CW_PLAY_RUNNING || !open_device(self))
    return;
  CwHearing hearing = {{frame->eyes.at, frame->camera.yaw, frame->camera.pitch, true},
                       frame->feet,
                       frame->actors,
                       true};
  cw_soundscape_update(self->scape, &hearing, seconds_since(&self->heard));
}

const CwPlayLayer cw_theatre_layer = {sizeof(Layer), hear, show};
