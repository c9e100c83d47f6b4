/* How a play-test makes its frames. For playtest.c, and for a layer whose options have changed. */
#pragma once

#include "tools/playtest.h"

void cw_play_frames_begin(CwPlaytest *playtest);
void cw_play_frames_end(CwPlaytest *playtest);
/* Passes the last tick's events to the layers. */
void cw_play_frames_hear(CwPlaytest *playtest);
/* `seconds` of play have passed since the last frame. */
void cw_play_frames_compose(CwPlaytest *playtest, double seconds);
