#include "cli/verb.h"
#include "document/formats.h"

static const CwField flags[] = {
    CW_OUTPUT_FLAG(N_("The file to write; its extension chooses the format")),
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static bool run(CwCall *call, GError **error) {
  const char *output = cw_value_get_text(call->flags, "output");
  const CwExporter *exporter = cw_exporter_for(output, error);
  if (!exporter) {
    call->status = 2;
    return false;
  }
  g_autoptr(CwLevel) level =
      cw_level_open(call->operands->pdata[0], &(CwImportOptions){1, call->warnings}, error);
  CwExportOptions options = {cw_value_get_text(call->flags, "agent"),
                             (int)cw_value_get_number(call->flags, "threads"), call->progress,
                             call->warnings};
  g_string_append_printf(call->text, _("Wrote %s.\n"), output);
  return level && exporter->write(level, output, &options, error);
}

static void append_formats(GString *text) {
  g_string_append_c(text, '\n');
  for (const CwExporter *const *exporter = cw_exporters; *exporter; exporter++)
    g_string_append_printf(text, "  %-20s %s\n", (*exporter)->extension, _((*exporter)->label));
}

const CwVerb cw_export_verb = {"export", "LEVEL", N_("Writes a package, a navmesh or a mesh"),
                               1,        1,       flags,
                               NULL,     run,     append_formats};
