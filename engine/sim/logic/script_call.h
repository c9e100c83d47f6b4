/* One action of a script entity, as a function of its state. Play and the checks share it. Any
 * thread may call. */
#pragma once

#include "base/layout.h"
#include "world/wiring.h"

G_BEGIN_DECLS

#define CW_MOST_VARIABLES 16
#define CW_MOST_EMITTED 32 /* by one call */

typedef struct {
  char name[31];
  bool is_flag;
  double number;
} CwScriptVariable;

/* Sorted by name, with all the rest zeroed. */
typedef struct {
  CwScriptVariable variables[CW_MOST_VARIABLES];
} CwScriptState;

/* False if the name is empty or too long, the number is not one that files keep exactly, or there
 * is no room. The state must not have the name yet. */
bool cw_script_state_add(CwScriptState *state, const char *name, bool is_flag, double number);
uint64_t cw_script_state_hash(const CwScriptState *state, uint64_t hash);

typedef struct {
  const CwPart *part;
  const char *action;
  CwScriptState state; /* before, and then after */

  const CwPort *emitted[CW_MOST_EMITTED];
  int emitted_count;
  int instructions;

  const CwPort *events; /* private */
} CwScriptCall;

/* If it fails, the state is as it was and nothing is emitted. */
bool cw_script_act(const CwCatalog *catalog, CwScriptCall *call, GError **error);

G_END_DECLS
