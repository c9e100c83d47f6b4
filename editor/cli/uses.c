#include "cli/verb.h"
#include "document/project_jobs.h"
#include "world/references.h"

static CwValue *find_uses(CwCall *call, const char *path, const char *kind, const char *name,
                          GError **error) {
  if (cw_path_is_project(path)) {
    g_autoptr(CwProject) project = cw_project_open(path, error);
    return project ? cw_project_find_uses(project, NULL, kind, name, call->warnings) : NULL;
  }
  g_autoptr(CwLevel) level = cw_call_open(call, path, NULL, error);
  CwValue *uses = level ? cw_level_find_uses(level, kind, name) : NULL;
  for (size_t i = 0; i < cw_value_count(uses); i++)
    cw_value_set_text(cw_value_unshare_item(uses, i), "map", path);
  g_autoptr(GError) unknown = NULL;
  if (level && cw_value_count(uses) == 0 &&
      !cw_catalog_require(level->catalog, kind, name, &unknown))
    cw_warn(call->warnings, "%s", unknown->message);
  return uses;
}

static bool run(CwCall *call, GError **error) {
  const char *kind = call->operands->pdata[1];
  if (!cw_definition_kind(kind, error)) {
    call->status = 2;
    return false;
  }
  CwValue *uses = find_uses(call, call->operands->pdata[0], kind, call->operands->pdata[2], error);
  cw_value_set(call->result, "uses", uses);
  double total = 0;
  for (size_t i = 0; i < cw_value_count(uses); i++) {
    const CwValue *use = cw_value_item(uses, i);
    total += cw_value_get_number(use, "count");
    g_string_append_printf(
        call->text, "%s: %s × %.0f\n",
        cw_value_get_text(use, cw_value_get(use, CW_KEY_LIBRARY) ? CW_KEY_LIBRARY : "map"),
        cw_value_get_text(use, "message"), cw_value_get_number(use, "count"));
  }
  g_string_append_printf(call->text, _("Uses: %.0f.\n"), total);
  return uses != NULL;
}

const CwVerb cw_uses_verb = {
    "uses", "MAP|PROJECT KIND NAME", N_("Lists what uses a definition"), 3, 3, NULL, NULL, run};
