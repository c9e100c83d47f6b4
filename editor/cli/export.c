#include "cli/verb.h"
#include "document/project_jobs.h"

static const CwChoice presets[] = {
    {"godot", N_("Godot")}, {"navmesh", N_("The navmesh alone")}, {NULL}};

static const CwField flags[] = {
    {"output", CW_FIELD_FILE, N_("Output"),
     N_("The file to write, whose extension chooses the format; for a project, a folder in place "
        "of its own")},
    {"preset", CW_FIELD_CHOICE, N_("Preset"), N_("A variant of the format"), .choices = presets},
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static void append_contents(GString *text, const CwValue *contents) {
  for (size_t i = 0; i < cw_value_count(contents); i++) {
    const CwValue *item = cw_value_item(contents, i);
    g_autofree char *size = g_format_size((guint64)cw_value_get_number(item, "bytes"));
    g_string_append_printf(text, "%*s%s  %s\n", (int)(10 - g_utf8_strlen(size, -1)), "", size,
                           cw_value_get_text(item, "label"));
  }
}

static bool export_project(CwCall *call, const char *output, GError **error) {
  if (cw_value_get(call->flags, CW_KEY_PRESET) || cw_exporter_for(output, NULL, NULL))
    return cw_fail_usage(
        call, error, _("a project is exported to a folder, in the format that its settings name"));
  g_autoptr(CwProject) project = cw_project_open(call->operands->pdata[0], error);
  CwExportOptions options = {cw_value_get_text(call->flags, CW_KEY_AGENT),
                             (int)cw_value_get_number(call->flags, CW_KEY_THREADS), call->progress,
                             call->warnings};
  CwValue *written =
      project ? cw_project_export(project, *output ? output : NULL, &options, error) : NULL;
  cw_value_set(call->result, "exports", written);
  for (size_t i = 0; i < cw_value_count(written); i++)
    g_string_append_printf(call->text, _("Wrote %s.\n"),
                           cw_value_get_text(cw_value_item(written, i), "file"));
  return written != NULL;
}

static bool run(CwCall *call, GError **error) {
  const char *output = cw_value_get_text(call->flags, CW_KEY_OUTPUT);
  if (cw_path_is_project(call->operands->pdata[0]))
    return export_project(call, output, error);
  if (!*output)
    return cw_fail_usage(call, error, _("--output is needed, unless a project is exported"));
  const CwValue *preset = cw_value_get(call->flags, CW_KEY_PRESET);
  const CwExporter *exporter =
      cw_exporter_for(output, preset ? cw_value_text(preset) : NULL, error);
  if (!exporter) {
    call->status = 2;
    return false;
  }
  g_autoptr(CwLevel) level = cw_call_open(call, call->operands->pdata[0], NULL, error);
  CwExportOptions options = {cw_value_get_text(call->flags, CW_KEY_AGENT),
                             (int)cw_value_get_number(call->flags, CW_KEY_THREADS), call->progress,
                             call->warnings, cw_value_new_list()};
  cw_value_set(call->result, "contents", options.contents);
  if (!level || !exporter->write(level, output, &options, error))
    return false;
  append_contents(call->text, options.contents);
  g_string_append_printf(call->text, _("Wrote %s.\n"), output);
  return true;
}

static void append_formats(GString *text) {
  g_string_append_c(text, '\n');
  for (const CwExporter *const *exporter = cw_exporters; *exporter; exporter++) {
    const char *preset = (*exporter)->preset;
    g_autofree char *name =
        g_strconcat((*exporter)->extension, preset ? " --preset " : NULL, preset, NULL);
    g_string_append_printf(text, "  %-22s %s\n", name, _((*exporter)->label));
  }
}

const CwVerb cw_export_verb = {"export",
                               "LEVEL|PROJECT",
                               N_("Writes a package, a navmesh, a scene or a Tiled map"),
                               1,
                               1,
                               flags,
                               NULL,
                               run,
                               append_formats};
