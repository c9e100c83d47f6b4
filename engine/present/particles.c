#include "present/particles.h"

#include "present/fixtures.h"
#include "world/ray.h"

/* How far under a body its hit may stain the ground. */
#define STAIN_REACH 3.0
#define DEBRIS_BURSTS 8
#define CLEARANCE 0.02 /* from a surface, in metres */

typedef struct {
  CwEmitter *emitter;
  CwPlume plume;
  double seconds; /* that it lasts */
  bool on_liquid;
} Hit;

/* A ring, oldest first. */
typedef struct {
  Hit *hits;
  size_t size, first, count;
} Pool;

typedef struct {
  double distance;
  const CwPartRef *fixture;
} Standing;

struct CwParticles {
  CwFixtures fixtures;
  GHashTable *emitters; /* name -> CwEmitter, under the present catalog */
  Pool hits, marks;
  double time;
  uint32_t seed;
  GArray *sprites, *standing;
};

static Hit *pool_at(const Pool *pool, size_t index) {
  return &pool->hits[(pool->first + index) % pool->size];
}

static void pool_add(Pool *pool, Hit hit) {
  if (pool->count == pool->size) {
    cw_emitter_unref(pool_at(pool, 0)->emitter);
    pool->first = (pool->first + 1) % pool->size;
    pool->count--;
  }
  cw_emitter_ref(hit.emitter);
  *pool_at(pool, pool->count++) = hit;
}

static void pool_age(Pool *pool, double seconds) {
  size_t kept = 0;
  for (size_t i = 0; i < pool->count; i++) {
    Hit hit = *pool_at(pool, i);
    hit.plume.age += seconds;
    if (hit.plume.age < hit.seconds)
      *pool_at(pool, kept++) = hit;
    else
      cw_emitter_unref(hit.emitter);
  }
  pool->count = kept;
}

CwParticles *cw_particles_new(const CwLevel *level) {
  CwParticles *particles = g_new(CwParticles, 1);
  *particles = (CwParticles){
      .emitters =
          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cw_emitter_unref),
      .hits = {g_new(Hit, CW_HIT_BUDGET), CW_HIT_BUDGET},
      .marks = {g_new(Hit, CW_MARK_BUDGET), CW_MARK_BUDGET},
      .sprites = cw_sprites_new(),
      .standing = g_array_new(FALSE, FALSE, sizeof(Standing)),
  };
  cw_particles_sync(particles, level);
  return particles;
}

void cw_particles_free(CwParticles *particles) {
  if (!particles)
    return;
  cw_particles_sweep(particles);
  cw_fixtures_clear(&particles->fixtures);
  g_hash_table_unref(particles->emitters);
  g_array_unref(particles->sprites);
  g_array_unref(particles->standing);
  g_free(particles->hits.hits);
  g_free(particles->marks.hits);
  g_free(particles);
}

void cw_particles_sync(CwParticles *particles, const CwLevel *level) {
  if (cw_fixtures_sync(&particles->fixtures, level))
    g_hash_table_remove_all(particles->emitters);
}

static CwEmitter *emitter_of(CwParticles *particles, const char *name) {
  CwEmitter *emitter = g_hash_table_lookup(particles->emitters, name);
  if (!emitter) {
    emitter = cw_emitter_new(particles->fixtures.level, name);
    g_hash_table_insert(particles->emitters, g_strdup(name), emitter);
  }
  return emitter;
}

/* A body moves on, so its mark goes on the ground under it. */
static void leave_mark(CwParticles *particles, const CwEvent *event, Hit mark) {
  const CwLevel *level = particles->fixtures.level;
  CwHit surface = {
      .point = event->at, .normal = event->normal, .material = g_quark_try_string(event->material)};
  if (event->other != CW_NOBODY) {
    CwVec3 down = cw_normalize(cw_add(cw_scale(event->normal, 0.3), cw_vec3(0, -1, 0)));
    if (!cw_value_get_bool(cw_catalog_find(level->catalog, "emitter", event->name),
                           CW_KEY_STAINS) ||
        !cw_level_cast(level, (CwRay){event->at, down}, STAIN_REACH, CW_RAY_SOLID | CW_RAY_SHAPES,
                       &surface))
      return;
  }
  mark.plume.at = surface.point;
  mark.plume.normal = surface.normal;
  mark.on_liquid = cw_catalog_material(level->catalog, surface.material)->liquid;
  mark.seconds = mark.emitter->mark_time;
  pool_add(&particles->marks, mark);
}

static void burst_apart(CwParticles *particles, CwEmitter *emitter, const CwEvent *event) {
  for (int i = 0; i < DEBRIS_BURSTS; i++) {
    CwVec3 outward = cw_direction(360.0 * i / DEBRIS_BURSTS, i % 2 ? 50 : 10);
    CwPlume plume = {cw_add(event->at, cw_scale(outward, event->amount / 4)), outward, 0, 2,
                     ++particles->seed};
    pool_add(&particles->hits, (Hit){emitter, plume, cw_emitter_seconds(emitter)});
  }
}

void cw_particles_hear(CwParticles *particles, const CwEvent *event) {
  if ((event->kind != CW_EVENT_IMPACT && event->kind != CW_EVENT_DEBRIS) || !event->name ||
      !*event->name)
    return;
  CwEmitter *emitter = emitter_of(particles, event->name);
  if (event->kind == CW_EVENT_DEBRIS) {
    burst_apart(particles, emitter, event);
    return;
  }
  Hit hit = {
      emitter, {event->at, event->normal, 0, 1, ++particles->seed}, cw_emitter_seconds(emitter)};
  pool_add(&particles->hits, hit);
  if (emitter->mark)
    leave_mark(particles, event, hit);
}

void cw_particles_advance(CwParticles *particles, double seconds) {
  particles->time += seconds;
  pool_age(&particles->hits, seconds);
  pool_age(&particles->marks, seconds);
}

void cw_particles_sweep(CwParticles *particles) {
  pool_age(&particles->hits, INFINITY);
  pool_age(&particles->marks, INFINITY);
}

/* A particle is a function of its age, and so can't bounce. One that has passed through a surface
 * on the way from its nozzle is put back on it, and slides there. `props` may be NULL. */
static void stop_at_surfaces(const CwLevel *level, const GPtrArray *props, CwVec3 nozzle,
                             CwSprite *sprite) {
  for (int bend = 0; bend < 2; bend++) {
    CwVec3 way = cw_subtract(sprite->at, nozzle);
    CwHit hit;
    if (!cw_level_cast_among(level, props, (CwRay){nozzle, cw_normalize(way)}, cw_length(way),
                             CW_RAY_SOLID | (props ? CW_RAY_SHAPES : 0), &hit))
      return;
    double depth = bend == 0 ? cw_dot(cw_subtract(hit.point, sprite->at), hit.normal) : 0;
    sprite->at =
        cw_add(bend == 0 ? sprite->at : hit.point, cw_scale(hit.normal, depth + CLEARANCE));
    sprite->axis = cw_vec3(0, 0, 0);
  }
}

/* A standing emitter is often inside its own prop, so only terrain stops its particles. */
static void add_plume(CwParticles *particles, const CwEmitter *emitter, const CwPlume *plume,
                      size_t most) {
  const CwLevel *level = particles->fixtures.level;
  GArray *sprites = particles->sprites;
  guint first = sprites->len;
  cw_emitter_draw(emitter, plume, sprites, most);
  CwVec3 nozzle = cw_add(plume->at, cw_scale(plume->normal, CLEARANCE));
  CwBox reach = {nozzle, nozzle};
  for (guint i = first; i < sprites->len; i++)
    reach = cw_box_add(reach, g_array_index(sprites, CwSprite, i).at);
  g_autoptr(GPtrArray) props = plume->stands ? NULL : cw_level_entities_in(level, reach);
  for (guint i = first; i < sprites->len; i++)
    stop_at_surfaces(level, props, nozzle, &g_array_index(sprites, CwSprite, i));
}

static int nearest_first(const void *a, const void *b) {
  double one = ((const Standing *)a)->distance, other = ((const Standing *)b)->distance;
  return (one > other) - (one < other);
}

static void add_standing(CwParticles *particles, CwVec3 focus, size_t most) {
  const GArray *fixtures = particles->fixtures.lists[CW_FIXTURE_EMITTER];
  GArray *standing = g_array_set_size(particles->standing, 0);
  for (guint i = 0; i < fixtures->len; i++) {
    const CwPartRef *fixture = &g_array_index(fixtures, CwPartRef, i);
    Standing each = {cw_distance(focus, fixture->part->transform.origin), fixture};
    if (cw_part_bool(fixture->part, CW_KEY_ON) &&
        !cw_level_is_hidden(particles->fixtures.level, fixture->entity))
      g_array_append_val(standing, each);
  }
  g_array_sort(standing, nearest_first);
  for (guint i = 0; i < standing->len && particles->sprites->len < most; i++) {
    const CwPartRef *fixture = g_array_index(standing, Standing, i).fixture;
    const CwTransform *pose = &fixture->part->transform;
    const char *name = cw_part_text(fixture->part, CW_KEY_EFFECT);
    uint32_t seed = (uint32_t)(cw_part_key(*fixture) % 1000003);
    /* The seed's fraction of a second keeps neighbours out of step. */
    CwPlume plume = {pose->origin,
                     cw_normalize(pose->y),
                     particles->time + seed % 97 / 97.0,
                     cw_length(pose->y),
                     seed,
                     true};
    if (*name)
      add_plume(particles, emitter_of(particles, name), &plume, most);
  }
}

const GArray *cw_particles_sprites(CwParticles *particles, CwVec3 focus) {
  GArray *sprites = g_array_set_size(particles->sprites, 0);
  for (size_t i = 0; i < particles->marks.count; i++) {
    const Hit *mark = pool_at(&particles->marks, i);
    CwSprite sprite;
    if (cw_emitter_mark(mark->emitter, &mark->plume, mark->on_liquid, &sprite))
      g_array_append_val(sprites, sprite);
  }
  size_t most = sprites->len + CW_PARTICLE_BUDGET;
  /* Half is kept for hits, so that torches can't crowd them out, nor they the nearest torches. */
  add_standing(particles, focus, most - CW_PARTICLE_BUDGET / 2);
  for (size_t i = particles->hits.count; i-- > 0 && sprites->len < most;) {
    const Hit *hit = pool_at(&particles->hits, i);
    add_plume(particles, hit->emitter, &hit->plume, most);
  }
  return sprites;
}

CwParticleCounts cw_particles_count(const CwParticles *particles) {
  return (CwParticleCounts){particles->hits.count, particles->marks.count,
                            particles->fixtures.lists[CW_FIXTURE_EMITTER]->len};
}
