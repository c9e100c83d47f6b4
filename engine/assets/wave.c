#include "assets/wave.h"

#include <math.h>

CwWave *cw_wave_new(int rate, int channels, size_t frames) {
  CwWave *clip = g_atomic_rc_box_new(CwWave);
  *clip = (CwWave){rate, channels, frames, g_new0(int16_t, frames * (size_t)channels)};
  return clip;
}

CwWave *cw_wave_ref(const CwWave *clip) {
  return g_atomic_rc_box_acquire((CwWave *)clip);
}

static void clear(void *clip) {
  g_free(((CwWave *)clip)->samples);
}

void cw_wave_unref(CwWave *clip) {
  if (clip)
    g_atomic_rc_box_release_full(clip, clear);
}

CwWave *cw_wave_new_placeholder(void) {
  CwWave *clip = cw_wave_new(16000, 1, 8000);
  const size_t beep = 2400;
  for (size_t i = 0; i < beep; i++)
    clip->samples[i] = cw_sample_of(0.3 * sin(G_PI * (double)i / (double)beep) *
                                    sin(2 * G_PI * 880 * (double)i / clip->rate));
  return clip;
}

CwWave *cw_wave_mixed_down(const CwWave *clip) {
  if (clip->channels == 1)
    return cw_wave_ref(clip);
  CwWave *mono = cw_wave_new(clip->rate, 1, clip->frames);
  for (size_t i = 0; i < clip->frames; i++)
    mono->samples[i] = (int16_t)((clip->samples[2 * i] + clip->samples[2 * i + 1]) / 2);
  return mono;
}

int16_t cw_sample_of(double level) {
  return (int16_t)(isnan(level) ? 0 : lrint(CLAMP(level, -1, 1) * INT16_MAX));
}
