#include "present/emitter.h"

#include "art/textures.h"
#include "base/noise.h"
#include "schema/schemas.h"

/* Of emitters joined by `also`; this ends a circle of them too. */
#define LONGEST_CHAIN 4
/* The fraction of a mark's time over which it fades. */
#define MARK_FADE 0.15

CwRamp cw_ramp_of(const CwValue *stops) {
  CwRamp ramp = {(int)MIN(cw_value_count(stops), CW_MAX_STOPS)};
  for (int i = 0; i < ramp.count; i++) {
    const CwValue *stop = cw_value_item(stops, (size_t)i), *value = cw_value_item(stop, 1);
    ramp.times[i] = cw_value_number(cw_value_item(stop, 0));
    if (!cw_color_parse(cw_value_text(value), &ramp.colors[i]))
      ramp.colors[i].alpha = (float)cw_value_number(value);
  }
  return ramp;
}

CwColor cw_ramp_at(const CwRamp *ramp, double time) {
  int next = 0;
  while (next < ramp->count && ramp->times[next] <= time)
    next++;
  if (next == 0 || next == ramp->count)
    return ramp->colors[MAX(next - 1, 0)];
  return cw_blend(ramp->colors[next - 1], ramp->colors[next],
                  (time - ramp->times[next - 1]) / (ramp->times[next] - ramp->times[next - 1]));
}

static CwValue *placeholder(void) {
  g_autoptr(CwValue) values = cw_value_new_map();
  cw_value_set_text(values, "texture", "");
  return cw_fields_complete(cw_emitter_schema.fields, values);
}

static CwEmitter *read_emitter(const CwLevel *level, const CwValue *values, const CwValue *first,
                               int depth) {
  const char *mark = cw_value_get_text(values, CW_KEY_MARK);
  const CwValue *also =
      cw_catalog_find(level->catalog, "emitter", cw_value_get_text(values, CW_KEY_ALSO));
  CwEmitter *emitter = g_atomic_rc_box_new(CwEmitter);
  *emitter = (CwEmitter){
      .burst = (int)cw_value_get_number(values, CW_KEY_BURST),
      .rate = cw_value_get_number(values, CW_KEY_RATE),
      .duration = cw_value_get_number(values, CW_KEY_DURATION),
      .lifetime = cw_value_get_number(values, CW_KEY_LIFETIME),
      .speed = cw_value_get_number(values, CW_KEY_SPEED),
      .variety = cw_value_get_number(values, CW_KEY_VARIETY),
      .cone = cw_value_get_number(values, CW_KEY_CONE),
      .radius = cw_value_get_number(values, CW_KEY_RADIUS),
      .gravity = cw_value_get_number(values, CW_KEY_GRAVITY),
      .drag = cw_value_get_number(values, CW_KEY_DRAG),
      .spin = cw_value_get_number(values, CW_KEY_SPIN),
      .streak = cw_value_get_number(values, CW_KEY_STREAK),
      .size = cw_value_get_number(values, CW_KEY_SIZE),
      .sizes = cw_ramp_of(cw_value_get(values, CW_KEY_SIZES)),
      .colors = cw_ramp_of(cw_value_get(values, CW_KEY_COLORS)),
      .blend = (CwBlend)cw_choice_index(cw_blends, cw_value_get_text(values, CW_KEY_BLEND)),
      .texture = cw_assets_get(level->assets, cw_value_get_text(values, CW_KEY_TEXTURE)),
      .mark = *mark ? cw_assets_get(level->assets, mark) : NULL,
      .mark_size = cw_value_get_number(values, CW_KEY_MARK_SIZE),
      .mark_time = cw_value_get_number(values, CW_KEY_MARK_TIME),
  };
  cw_color_parse(cw_value_get_text(values, CW_KEY_MARK_COLOR), &emitter->mark_color);
  if (also && also != first && also != values && depth < LONGEST_CHAIN)
    emitter->also = read_emitter(level, also, first, depth + 1);
  return emitter;
}

CwEmitter *cw_emitter_new(const CwLevel *level, const char *name) {
  const CwValue *known = cw_catalog_find(level->catalog, "emitter", name);
  g_autoptr(CwValue) values = known ? cw_value_ref(known) : placeholder();
  return read_emitter(level, values, values, 1);
}

CwEmitter *cw_emitter_ref(const CwEmitter *emitter) {
  return g_atomic_rc_box_acquire((CwEmitter *)emitter);
}

static void clear(void *data) {
  CwEmitter *emitter = data;
  cw_asset_unref(emitter->texture);
  cw_asset_unref(emitter->mark);
  cw_emitter_unref(emitter->also);
}

void cw_emitter_unref(CwEmitter *emitter) {
  if (emitter)
    g_atomic_rc_box_release_full(emitter, clear);
}

double cw_emitter_seconds(const CwEmitter *emitter) {
  double own = (emitter->rate > 0 ? emitter->duration : 0) + emitter->lifetime;
  return emitter->also ? fmax(own, cw_emitter_seconds(emitter->also)) : own;
}

/* What all the particles of a plume share. */
typedef struct {
  const CwEmitter *emitter;
  const CwPlume *plume;
  CwVec3 across, along; /* in the surface */
  double cap;           /* the height of the cone's cap on a unit sphere */
  uint32_t seed;
  const CwImage *image;
  GArray *sprites;
  size_t most;
} Nozzle;

/* Each is a particle's own random number. */
enum {
  LIFE,
  SPEED,
  SIZE,
  TILT,
  BEARING,
  SPOT,
  ANGLE,
  SPIN
};

static double luck(const Nozzle *nozzle, int64_t particle, int which) {
  return cw_random_at(nozzle->seed, (int)(particle % INT32_MAX), which);
}

static double varied(const Nozzle *nozzle, int64_t particle, int which) {
  return 1 - nozzle->emitter->variety * luck(nozzle, particle, which);
}

static void add_particle(const Nozzle *nozzle, int64_t number, double age) {
  const CwEmitter *emitter = nozzle->emitter;
  const CwPlume *plume = nozzle->plume;
  double fraction = age / (emitter->lifetime * varied(nozzle, number, LIFE));
  if (fraction >= 1)
    return;
  double bearing = 2 * G_PI * luck(nozzle, number, BEARING),
         up = 1 - nozzle->cap * luck(nozzle, number, TILT);
  CwVec3 outward =
      cw_add(cw_scale(nozzle->across, cos(bearing)), cw_scale(nozzle->along, sin(bearing)));
  CwVec3 launch =
      cw_scale(cw_add(cw_scale(plume->normal, up), cw_scale(outward, sqrt(fmax(0, 1 - up * up)))),
               emitter->speed * varied(nozzle, number, SPEED));
  /* The exact solution of dv/dt = gravity - drag * v. */
  double drag = emitter->drag, left = exp(-drag * age);
  double coasted = drag > 1e-4 ? (1 - left) / drag : age,
         fallen = drag > 1e-4 ? (age - coasted) / drag : age * age / 2;
  CwVec3 offset = cw_add(cw_scale(outward, emitter->radius * sqrt(luck(nozzle, number, SPOT))),
                         cw_scale(launch, coasted)),
         velocity = cw_scale(launch, left);
  offset.y -= emitter->gravity * fallen;
  velocity.y -= emitter->gravity * coasted;
  CwSprite sprite = {
      .at = cw_add(plume->at, cw_scale(offset, plume->scale)),
      .axis = cw_scale(velocity, fmin(emitter->streak, age) * plume->scale),
      .size = (float)(emitter->size * plume->scale * varied(nozzle, number, SIZE) *
                      cw_ramp_at(&emitter->sizes, fraction).alpha),
      .angle = (float)(2 * G_PI * luck(nozzle, number, ANGLE) * (emitter->spin > 0) +
                       cw_radians(emitter->spin) * (2 * luck(nozzle, number, SPIN) - 1) * age),
      .color = cw_ramp_at(&emitter->colors, fraction),
      .image = nozzle->image,
      .blend = emitter->blend,
  };
  g_array_append_val(nozzle->sprites, sprite);
}

static bool has_room(const Nozzle *nozzle) {
  return nozzle->sprites->len < nozzle->most;
}

static void add_stream(const Nozzle *nozzle) {
  const CwEmitter *emitter = nozzle->emitter;
  const CwPlume *plume = nozzle->plume;
  double last = floor(plume->age * emitter->rate),
         first = ceil((plume->age - emitter->lifetime) * emitter->rate);
  if (!plume->stands) {
    last = fmin(last, ceil(emitter->duration * emitter->rate) - 1);
    first = fmax(first, 0);
  }
  for (int64_t i = (int64_t)last; i >= (int64_t)first && has_room(nozzle); i--)
    add_particle(nozzle, 2 * i + 1, plume->age - (double)i / emitter->rate);
}

static void add_bursts(const Nozzle *nozzle) {
  const CwEmitter *emitter = nozzle->emitter;
  const CwPlume *plume = nozzle->plume;
  int64_t round = plume->stands ? (int64_t)floor(plume->age / emitter->duration) : 0;
  for (; plume->stands || round == 0; round--) {
    double age = plume->age - (double)round * emitter->duration;
    if (age >= emitter->lifetime)
      return;
    for (int i = 0; i < emitter->burst && has_room(nozzle); i++)
      add_particle(nozzle, 2 * (round * emitter->burst + i), age);
  }
}

void cw_emitter_draw(const CwEmitter *emitter, const CwPlume *plume, GArray *sprites, size_t most) {
  CwVec3 across = cw_normalize(
      cw_cross(plume->normal, fabs(plume->normal.y) < 0.9 ? cw_vec3(0, 1, 0) : cw_vec3(1, 0, 0)));
  for (uint32_t seed = plume->seed; emitter && sprites->len < most;
       emitter = emitter->also, seed += 0x9e3779b9) {
    Nozzle nozzle = {emitter,
                     plume,
                     across,
                     cw_cross(plume->normal, across),
                     1 - cos(cw_radians(emitter->cone)),
                     seed,
                     cw_asset_image(emitter->texture),
                     sprites,
                     most};
    if (emitter->rate > 0)
      add_stream(&nozzle);
    if (emitter->burst > 0)
      add_bursts(&nozzle);
  }
}

bool cw_emitter_mark(const CwEmitter *emitter, const CwPlume *plume, bool on_liquid,
                     CwSprite *sprite) {
  double fraction = plume->age / emitter->mark_time;
  if (!emitter->mark || fraction >= 1)
    return false;
  double size =
      on_liquid ? 0.1 + 0.9 * sqrt(fraction) : 1 - 0.25 * cw_random_at(plume->seed, 0, SIZE);
  *sprite = (CwSprite){plume->at,
                       plume->normal,
                       (float)(emitter->mark_size * plume->scale * size),
                       (float)(2 * G_PI * cw_random_at(plume->seed, 0, ANGLE)),
                       emitter->mark_color,
                       cw_asset_image(emitter->mark),
                       on_liquid ? CW_SPRITE_RIPPLE : CW_SPRITE_MARK};
  sprite->color.alpha *= (float)fmin(1, (1 - fraction) / (on_liquid ? 1 : MARK_FADE));
  return true;
}
