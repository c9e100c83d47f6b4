/* The targets for the two ends of a shared game. */
#pragma once

#include "support/support.h"

bool cw_fuzz_host(GBytes *bytes);
bool cw_fuzz_guest(GBytes *bytes);
