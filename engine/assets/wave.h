/* The samples of a sound clip. A counted reference: filled by one thread, then immutable. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct {
  int rate, channels; /* one or two, interleaved */
  size_t frames;
  int16_t *samples;
} CwWave;

/* Silent. */
CwWave *cw_wave_new(int rate, int channels, size_t frames);
CwWave *cw_wave_ref(const CwWave *clip);
void cw_wave_unref(CwWave *clip);

/* The beep that stands for a clip that can't be read. */
CwWave *cw_wave_new_placeholder(void);
/* The mean of its channels. */
CwWave *cw_wave_mixed_down(const CwWave *clip);

static inline double cw_wave_seconds(const CwWave *clip) {
  return (double)clip->frames / clip->rate;
}
/* From -1 to 1; what is beyond is cut off, and what is no number is silence. */
int16_t cw_sample_of(double level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwWave, cw_wave_unref)

G_END_DECLS
