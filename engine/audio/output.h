/* The only part that knows OpenAL: numbered channels that play into a sound device, or into memory.
 * The listener is always at the origin, facing -Z, so far-off levels lose no precision. One thread
 * uses each. */
#pragma once

#include "assets/wave.h"
#include "base/geometry.h"

G_BEGIN_DECLS

#define CW_OUTPUT_RATE 48000
#define CW_OUTPUT_CHANNELS 96

typedef struct CwOutput CwOutput;

/* Fails with CW_ERROR_UNAVAILABLE, and prints nothing, if the machine has no sound device. */
CwOutput *cw_output_open(GError **error);
/* Time passes in this one only through cw_output_render(). */
CwOutput *cw_output_open_loopback(GError **error);
void cw_output_free(CwOutput *output);
/* Fills `frames` with so many pairs of left and right. */
void cw_output_render(CwOutput *output, float *frames, size_t count);

/* Filters each direction as a head does, for headphones. */
void cw_output_set_hrtf(CwOutput *output, bool on);
void cw_output_set_volume(CwOutput *output, double volume);

typedef struct {
  double gain;       /* 0 is no reverb */
  double decay;      /* in seconds */
  double brightness; /* how long high notes last, as a fraction of that */
  double delay;      /* until the first echo */
} CwReverb;

void cw_output_set_reverb(CwOutput *output, CwReverb reverb);

typedef struct {
  CwVec3 at, velocity; /* relative to the listener, in its own axes */
  double gain, pitch;
  double muffling; /* from 0 to 1 */
} CwSourceSettings;

typedef struct {
  const CwWave *wave;
  bool positioned; /* stereo is then mixed down */
  bool dry, loops;
  double offset; /* the seconds to skip */
} CwTake;

void cw_output_start(CwOutput *output, int channel, const CwTake *take,
                     const CwSourceSettings *state);
/* OpenAL glides to the new gains over its next block. */
void cw_output_set(CwOutput *output, int channel, const CwSourceSettings *state);
void cw_output_stop(CwOutput *output, int channel);
bool cw_output_is_playing(CwOutput *output, int channel);
/* Lets go of the waves that no channel is playing. */
void cw_output_sweep(CwOutput *output);

G_END_DECLS
