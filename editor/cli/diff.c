#include "base/file.h"
#include "cli/diff_picture.h"
#include "cli/verb.h"
#include "document/consequences.h"
#include "document/revisions.h"

static const CwField flags[] = {
    {"output", CW_FIELD_FILE, N_("Output"), N_("A PNG file that shows the changes")},
    CW_PATH_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static CwValue *describe(CwCall *call, const char *heading, const GArray *differences) {
  CwValue *items = cw_value_new_list();
  if (differences->len > 0)
    g_string_append_printf(call->text, "%s\n", heading);
  for (guint i = 0; i < differences->len; i++) {
    const CwDifference *difference = &g_array_index(differences, CwDifference, i);
    CwValue *item = cw_call_note(call, "  ", difference->message,
                                 difference->has_place ? &difference->at : NULL);
    cw_value_set(item, "id", difference->entity ? cw_value_new_number(difference->entity) : NULL);
    cw_value_append(items, item);
  }
  return items;
}

static void report(CwCall *call, const CwDiff *diff, const GArray *consequences) {
  static const char *const keys[] = {"added", "removed", "changed"};
  CwValue *entities = cw_value_new_map();
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++) {
    CwValue *ids = cw_value_new_list();
    for (guint i = 0; i < diff->entities[kind]->len; i++)
      cw_value_append(ids, cw_value_new_number(g_array_index(diff->entities[kind], CwId, i)));
    cw_value_set(entities, keys[kind], ids);
  }
  cw_value_set(call->result, "entities", entities);
  cw_value_set_number(call->result, "cells", diff->cells->len);
  if (cw_value_get(call->flags, CW_KEY_PATH))
    g_string_append_printf(call->text, "%s\n", cw_value_get_text(call->flags, CW_KEY_PATH));
  if (diff->differences->len == 0)
    g_string_append(call->text, _("Nothing has changed.\n"));
  cw_value_set(call->result, "changes", describe(call, _("Changes:"), diff->differences));
  cw_value_set(call->result, "consequences", describe(call, _("Consequences:"), consequences));
}

static bool is_package(const char *path) {
  return cw_path_has_extension(path, ".cwmap");
}

static bool read_both(CwCall *call, CwRevisions *revisions, GError **error) {
  const char *const *files = (const char *const *)call->operands->pdata;
  const char *path = cw_value_get_text(call->flags, CW_KEY_PATH);
  if (!is_package(files[0]) && !is_package(files[1])) {
    if (!cw_revisions_read(revisions, files, 2, *path ? path : files[1], error))
      return false;
    cw_call_use_level(call, revisions->levels[1]);
    return true;
  }
  revisions->levels[0] = cw_call_open(call, files[0], NULL, error);
  revisions->levels[1] = revisions->levels[0] ? cw_call_open(call, files[1], NULL, error) : NULL;
  return revisions->levels[1] != NULL;
}

static bool run(CwCall *call, GError **error) {
  const char *output = cw_value_get_text(call->flags, CW_KEY_OUTPUT);
  if (*output && !cw_path_has_extension(output, ".png"))
    return cw_fail_usage(call, error, _("%s: the name must end in .png"), output);
  g_auto(CwRevisions) revisions = {0};
  if (!read_both(call, &revisions, error))
    return false;
  if (*output && revisions.is_library)
    return cw_fail_usage(call, error, _("%s: a library has no picture"), output);
  g_autoptr(CwDiff) diff = cw_diff_new(revisions.levels[0], revisions.levels[1], error);
  if (!diff) {
    g_prefix_error(error, "%s, %s: ", (char *)call->operands->pdata[0],
                   (char *)call->operands->pdata[1]);
    return false;
  }
  g_autoptr(CwChecker) old = cw_checker_new(), new = cw_checker_new();
  CwCheckOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                            .progress = call->progress,
                            .without_advice = true};
  g_autoptr(GArray) consequences =
      revisions.is_library ? cw_differences_new()
                           : cw_diff_consequences(diff, (CwChecker *[]){old, new}, &options, error);
  if (!consequences)
    return false;
  report(call, diff, consequences);
#ifdef CW_WITH_RENDERER
  return !*output || cw_diff_picture_save(diff, consequences, output, error);
#else
  return !*output ||
         cw_fail(error, CW_ERROR_INVALID, _("%s: this build draws no pictures"), output);
#endif
}

const CwVerb cw_diff_verb = {
    "diff", "OLD NEW", N_("Says what changed in a level or a library, and what follows from it"),
    2,      2,         flags,
    NULL,   run};
