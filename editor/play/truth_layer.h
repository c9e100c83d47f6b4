/* Sets the client's picture against the server's. It alone looks past the channel. */
#pragma once

#include "play/playtest.h"

/* The caller frees its data with g_free(). */
CwPlayLayer cw_truth_layer_new(void);
