/* Something that is wrong with a level. Plain data, for any thread. */
#pragma once

#include "net/recording.h"

typedef enum {
  CW_SEVERITY_ERROR,
  CW_SEVERITY_WARNING,
} CwSeverity;

typedef struct {
  CwSeverity severity;
  const char *kind; /* a fixed name, for scripts */
  char *message;
  bool has_place;
  CwVec3 at;
  CwId entity;            /* or 0 */
  CwValue *fix;           /* an operation or a list of them; NULL where none is obvious */
  const char *fix_label;  /* translated */
  CwRecording *recording; /* that shows it; may be NULL */
  CwValue *other_fix;     /* where there are two to choose from */
  const char *other_fix_label;
  const char *script; /* the interned path of the one that is at fault, or NULL */
} CwProblem;

/* An array that owns its CwProblem. */
GPtrArray *cw_problems_new(void);
