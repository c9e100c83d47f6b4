/* An emitter's definition as plain data, and where its particles are. A particle is a function of
 * a seed and its age, so nothing is stepped or stored, and any moment can be drawn at any frame
 * rate. Emitters are immutable counted references; any thread may call. */
#pragma once

#include "base/size_limits.h"
#include "world/level.h"

G_BEGIN_DECLS

typedef enum {
  CW_BLEND_LIT,
  CW_BLEND_UNLIT,
  CW_BLEND_ADDITIVE,
} CwBlend;

/* One particle or mark, ready to draw. */
typedef struct {
  CwVec3 at;
  CwVec3 axis; /* a mark's normal; for a particle, the way over which it is drawn out */
  float size, angle;
  CwColor color;
  const CwImage *image; /* borrowed from the emitter */
  enum {
    CW_SPRITE_PARTICLE,
    CW_SPRITE_MARK,
    CW_SPRITE_RIPPLE, /* a mark on a liquid */
  } kind;
  CwBlend blend;
} CwSprite;

static inline GArray *cw_sprites_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(CwSprite));
}

/* A gradient over a particle's life. A curve is one whose alpha is the value. */
typedef struct {
  int count;
  double times[CW_MAX_STOPS];
  CwColor colors[CW_MAX_STOPS];
} CwRamp;

/* From a checked `sizes` or `colors`. */
CwRamp cw_ramp_of(const CwValue *stops);
CwColor cw_ramp_at(const CwRamp *ramp, double time);

/* The members mean what the fields of cw_emitter_schema do. */
typedef struct CwEmitter {
  int burst;
  double rate, duration, lifetime, speed, variety, cone, radius;
  double gravity, drag, spin, streak, size;
  CwRamp sizes, colors;
  CwBlend blend;
  CwAsset *texture, *mark; /* the second may be NULL */
  CwColor mark_color;
  double mark_size, mark_time;
  struct CwEmitter *also; /* may be NULL */
} CwEmitter;

/* An unknown name gives a placeholder. */
CwEmitter *cw_emitter_new(const CwLevel *level, const char *name);
CwEmitter *cw_emitter_ref(const CwEmitter *emitter);
void cw_emitter_unref(CwEmitter *emitter);

/* One use of an emitter. */
typedef struct {
  CwVec3 at, normal;
  double age, scale;
  uint32_t seed;
  bool stands; /* it has always been going, and never ends */
} CwPlume;

/* Appends its living particles, the youngest first, until `sprites` has `most`. */
void cw_emitter_draw(const CwEmitter *emitter, const CwPlume *plume, GArray *sprites, size_t most);
/* The mark that it left, of that age; false once it has faded, or if it leaves none. */
bool cw_emitter_mark(const CwEmitter *emitter, const CwPlume *plume, bool on_liquid,
                     CwSprite *sprite);

/* The age by which a hit's last particle has gone. */
double cw_emitter_seconds(const CwEmitter *emitter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEmitter, cw_emitter_unref)

G_END_DECLS
