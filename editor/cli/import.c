#include "base/file.h"
#include "cli/verb.h"
#include "document/formats.h"
#include "formats/level_file.h"

static const CwField flags[] = {
    CW_OUTPUT_FLAG(N_("The level to write")),
    {NULL},
};

static bool run(CwCall *call, GError **error) {
  const char *source = call->operands->pdata[0];
  const char *output = cw_value_get_text(call->flags, "output");
  if (!cw_path_has_extension(output, ".cwlevel"))
    return cw_fail_usage(call, error, _("%s: the name must end in .cwlevel"), output);
  if (!cw_importer_for(source))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: files of this kind can't be imported"), source);
  CwImportOptions options = cw_import_options(call->flags, call->warnings);
  g_autoptr(CwLevel) level = cw_level_open(source, &options, error);
  g_string_append_printf(call->text, _("Made %s.\n"), output);
  return level && cw_progress_check(call->progress, error) && cw_level_save(level, output, error);
}

const CwVerb cw_import_verb = {"import",
                               "SOURCE",
                               N_("Makes a level from a mesh, a map or a height image"),
                               1,
                               1,
                               flags,
                               cw_import_fields,
                               run};
