/* How a verb comes by a level. */
#include "cli/verb.h"
#include "document/checks/checker.h"
#include "document/level_files.h"

void cw_call_use_level(CwCall *call, const CwLevel *level) {
  cw_level_free(call->level);
  call->level = cw_level_copy(level);
  cw_level_warn_of_files(level, call->warnings);
  cw_level_warn_of_limits(level, call->warnings);
}

CwLevel *cw_call_open(CwCall *call, const char *path, const CwImportOptions *options,
                      GError **error) {
  const CwImportOptions usual = {.warnings = call->warnings};
  CwLevel *level = cw_level_open(path, options ? options : &usual, error);
  if (level)
    cw_call_use_level(call, level);
  return level;
}
