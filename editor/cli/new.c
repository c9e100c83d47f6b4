#include "base/transaction.h"
#include "cli/verb.h"
#include "formats/level_file.h"
#include "formats/project.h"
#include "import/import.h"

static const CwChoice grids[] = {{"square"}, {"hex"}, {"hex-flat"}, {NULL}};

const CwField cw_new_level_flags[] = {
    {"grid", CW_FIELD_CHOICE, N_("Grid"), N_("The shape of the cells"), "square", .choices = grids},
    {"cell", CW_FIELD_NUMBER, N_("Cell size"), N_("A cell's edge"), "1", CW_MIN_CELL_SIZE,
     CW_MAX_CELL_SIZE, "m"},
    {"force", CW_FIELD_BOOL, N_("Force"), N_("Replaces a file that is there already"), "false"},
    {NULL},
};

CwLevel *cw_call_new_level(CwCall *call, GError **error) {
  const char *path = call->operands->pdata[0];
  CwGrid grid;
  if (!cw_grid_parse(cw_value_get_text(call->flags, CW_KEY_GRID),
                     cw_value_get_number(call->flags, CW_KEY_CELL), &grid, error))
    return NULL;
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !cw_value_get_bool(call->flags, CW_KEY_FORCE))
    return cw_fail_null(error, CW_ERROR_IO, _("%s: it exists already; --force replaces it"), path);
  if (!cw_value_get_bool(call->flags, CW_KEY_FORCE))
    cw_transaction_update(path, "");
  g_string_append_printf(call->text, _("Made %s.\n"), path);
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  cw_level_join_project(level, path, call->warnings);
  return level;
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_new_level(call, error);
  return level && cw_level_save(level, call->operands->pdata[0], error);
}

const CwVerb cw_new_verb = {"new", "LEVEL", N_("Makes an empty level"), 1, 1, cw_new_level_flags,
                            NULL,  run};
