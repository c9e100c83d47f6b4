/* Starts a play-test that a bot plays. Main thread only. */
#pragma once

#include "play/trials.h"

/* With a trial's skill and seed, it is that very run. It begins once a job has made the course, if
 * the trials have none; and tells the user why it can't. */
void cw_watch_bot(CwTrials *trials, const char *skill, uint32_t seed);
