/* Any number of voices, of which the most audible get the output's channels. One that loses its
 * channel fades out, and one that gains a channel in mid-clip fades in, so neither clicks. One
 * thread uses each. */
#pragma once

#include "audio/output.h"
#include "present/profile.h"

G_BEGIN_DECLS

/* The output's other channels are for voices that are fading out. */
#define CW_AUDIBLE_VOICES 48

/* Its owner sets the members down to `ended`, and may change them between updates. */
typedef struct {
  CwVec3 at;
  CwFalloff falloff;
  double gain; /* multiplies the one drawn from the profile */
  bool positioned, dry;
  bool repeats; /* it goes on until it is ended: looping, or with the profile's pauses */
  int body;     /* for the owner: whom it follows, and how far over their feet */
  double height;
  uint64_t key; /* for the owner too */
  bool ended;   /* it fades out, and is then freed */

  CwProfile *profile;
  CwAsset *clip;
  double drawn_gain, pitch;
  double age, length; /* in seconds as played; the age is negative in a pause */
  int channel;        /* -1 for none */
  double fade, silence, audibility, distance_gain;
  double muffling, wall, wall_age;
  CwVec3 offset, velocity; /* from the listener, in the world's axes */
  bool fresh;
} CwVoice;

typedef struct {
  CwVec3 at;
  double yaw, pitch;
  bool doppler; /* off for a camera, which flies faster than anyone walks */
} CwEar;

typedef struct CwMixer CwMixer;

/* Borrows the output. The same calls always give the same sound. */
CwMixer *cw_mixer_new(CwOutput *output);
void cw_mixer_free(CwMixer *mixer);

/* A positioned voice with the profile's fall-off, which starts at the next update. The mixer owns
 * it, and frees it in an update. NULL for a profile with no clips. `clip` is -1 for any. */
CwVoice *cw_mixer_add(CwMixer *mixer, const CwProfile *profile, int clip);
/* CwVoice, oldest first. */
const GPtrArray *cw_mixer_voices(const CwMixer *mixer);

/* `seconds` have been heard since the last update. The level's walls muffle. */
void cw_mixer_update(CwMixer *mixer, const CwEar *ear, const CwLevel *level, double seconds);

G_END_DECLS
