#include "formats/project.h"

#include "cli/verb.h"

/* Takes the paths over. */
static void list(CwCall *call, const char *key, const char *heading, GPtrArray *paths) {
  CwValue *items = cw_value_new_list();
  g_string_append_printf(call->text, "%s\n", heading);
  for (guint i = 0; i < paths->len; i++) {
    cw_value_append(items, cw_value_new_text(paths->pdata[i]));
    g_string_append_printf(call->text, "  %s\n", (const char *)paths->pdata[i]);
  }
  cw_value_set(call->result, key, items);
  g_ptr_array_unref(paths);
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwProject) project = cw_project_open_or_begin(call->operands->pdata[0], error);
  g_autoptr(CwValue) changes = cw_value_new_map();
  for (const CwField *field = cw_project_fields; field->name; field++)
    cw_value_set(changes, field->name, cw_value_ref(cw_value_get(call->flags, field->name)));
  if (!project || ((!project->has_file || cw_value_count(changes) > 0) &&
                   !cw_project_save(project, changes, error)))
    return false;
  cw_value_set(call->result, "settings", cw_value_ref(project->values));
  list(call, CW_KEY_LEVELS, _("Levels:"), cw_project_levels(project));
  list(call, CW_KEY_LIBRARIES, _("Libraries:"), cw_project_libraries(project));
  return true;
}

const CwVerb cw_project_verb = {
    "project",
    "FOLDER",
    N_("Makes a folder a project or changes its settings, and lists what is in it"),
    1,
    1,
    NULL,
    cw_project_fields,
    run};
