/* The win rate against one number of a level. All values are tried on the same seeds. Any thread
 * may call. */
#pragma once

#include "bots/trial.h"

/* A number of a definition, or of a spawner. */
typedef struct {
  const char *kind, *name; /* interned; a spawner goes by its name or its id */
  const CwField *field;
} CwDial;

/* From KIND.NAME.FIELD. Fails, suggesting a name, if the level has no such number. */
bool cw_dial_parse(CwDial *dial, const CwLevel *level, const char *text, GError **error);
char *cw_dial_format(CwDial dial);
/* The fields of a kind. NULL, with an error, for one that has no say in play. */
const CwField *cw_dial_fields(const char *kind, GError **error);
static inline bool cw_field_is_number(const CwField *field) {
  return field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER;
}
double cw_dial_value(CwDial dial, const CwLevel *level);
CwValue *cw_dial_operation(CwDial dial, const CwLevel *level, double value);

typedef struct {
  double value;
  GArray *trial;
} CwSweepPoint;

typedef struct {
  CwLevel *level;
  CwDial dial;
  CwTrialOptions options;
  GPtrArray *bakes; /* of the latest value */
  GArray *points;   /* CwSweepPoint, in the order of trying */
} CwSweep;

/* `bakes` may be NULL. */
CwSweep *cw_sweep_new(const CwLevel *level, CwDial dial, const CwTrialOptions *options,
                      const GPtrArray *bakes);
void cw_sweep_free(CwSweep *sweep);

/* Checks all the values before it tries the first. */
bool cw_sweep_try(CwSweep *sweep, const double *values, size_t count, GError **error);
/* Bisects between two values for a share of wins. Returns the point that comes nearest to that; or
 * NULL, with an error, if the share lies beyond what both give. */
const CwSweepPoint *cw_sweep_seek(CwSweep *sweep, double low, double high, double share,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSweep, cw_sweep_free)
