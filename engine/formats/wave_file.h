/* Writes 16-bit WAV, so that packages need no sound library. Any thread may call. */
#pragma once

#include "assets/wave.h"

G_BEGIN_DECLS

GBytes *cw_wave_format(const CwWave *clip);

G_END_DECLS
