/* A sound profile as plain data. Immutable counted references; any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef enum {
  CW_ANCHOR_FOLLOW,
  CW_ANCHOR_STAY,
  CW_ANCHOR_LOCAL,
} CwAnchor;

typedef struct {
  double near, far, rolloff;
} CwFalloff;

/* The fraction of its gain that a sound has at a distance. What is plotted is what is played. */
double cw_falloff_gain(CwFalloff falloff, double distance);

/* The members mean what the fields of cw_sound_schema do. */
typedef struct {
  const char *name; /* interned */
  CwValue *values;
  GPtrArray *clips; /* CwAsset */
  CwAnchor anchor;
  double gain_min, gain_max, pitch_min, pitch_max;
  CwFalloff falloff;
  bool loop;
  double pause;
} CwProfile;

/* An unknown name gives a placeholder. */
CwProfile *cw_profile_new(const CwLevel *level, const char *name);
CwProfile *cw_profile_ref(const CwProfile *profile);
void cw_profile_unref(CwProfile *profile);
bool cw_profile_equal(const CwProfile *a, const CwProfile *b);

/* One of `count` clips, and not `last` unless it is the only one. `last` may be -1. */
int cw_choose_clip(GRand *random, int count, int last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwProfile, cw_profile_unref)

G_END_DECLS
