/* How a play-test makes its frames. Private to playtest.c. */
#pragma once

#include "tools/playtest.h"

void cw_play_frames_begin(CwPlaytest *playtest);
void cw_play_frames_end(CwPlaytest *playtest);
/* Passes the last tick's events to the layers. */
void cw_play_frames_hear(CwPlaytest *playtest);
/* `seconds` of play have passed since the last frame. */
void cw_play_frames_compose(CwPlaytest *playtest, double seconds);
