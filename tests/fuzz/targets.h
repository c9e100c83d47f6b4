/* One target for each reader. Whatever the bytes, it must end without a fault, and what it accepts
 * must be fit to use. Each has a folder of its name in corpus/. */
#pragma once

#include "support/support.h"

typedef struct {
  const char *name;
  bool (*read)(GBytes *bytes); /* true if they were accepted */
} CwFuzzTarget;

/* Ends with a NULL name. */
extern const CwFuzzTarget cw_fuzz_targets[];
