/* Reads sound files with libsndfile. Any thread may call. */
#pragma once

#include "assets/wave.h"

G_BEGIN_DECLS

/* More than two channels are mixed down to one. `name` stands for the file in errors. */
CwWave *cw_wave_decode(GBytes *bytes, const char *name, GError **error);

G_END_DECLS
