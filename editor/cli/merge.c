#include "merge/merge.h"

#include "base/file.h"
#include "base/text.h"
#include "base/transaction.h"
#include "cli/verb.h"
#include "document/revisions.h"
#include "merge/conflicts.h"

static const CwField flags[] = {
    CW_OUTPUT_FLAG(N_("The file to write, which may be one of the three")),
    CW_PATH_FLAG,
    {NULL},
};

static void list_conflicts(CwCall *call, const CwLevel *merged, const char *name) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(merged);
  CwValue *items = cw_value_new_list();
  cw_value_set(call->result, "conflicts", items);
  for (guint i = 0; i < conflicts->len; i++) {
    const CwConflict *conflict = &g_array_index(conflicts, CwConflict, i);
    if (conflict->library)
      continue;
    g_autofree char *message = cw_conflict_describe(merged, conflict);
    CwVec3 at;
    bool has_place = cw_conflict_place(merged, conflict, &at);
    CwValue *item = cw_call_note(call, _("Conflict: "), message, has_place ? &at : NULL);
    cw_value_set_text(item, "name", conflict->name);
    cw_value_append(items, item);
  }
  size_t count = cw_value_count(items);
  if (count == 0) {
    g_string_append_printf(call->text, _("Merged %s.\n"), name);
    return;
  }
  call->status = EXIT_FAILURE;
  cw_warn(call->warnings,
          ngettext("%s has %zu conflict; choose a version in the editor's Problems",
                   "%s has %zu conflicts; choose a version of each in the editor's Problems",
                   count),
          name, count);
}

static bool run(CwCall *call, GError **error) {
  const char *const *files = (const char *const *)call->operands->pdata;
  const char *output = cw_value_get_text(call->flags, CW_KEY_OUTPUT),
             *path = cw_value_get_text(call->flags, CW_KEY_PATH);
  g_auto(CwRevisions) revisions = {0};
  if (!cw_revisions_read(&revisions, files, 3, *path ? path : files[1], error))
    return false;
  g_autoptr(CwLevel) merged = cw_level_merge(revisions.levels[0], revisions.levels[1],
                                             revisions.levels[2], call->warnings, error);
  if (!merged) {
    g_prefix_error(error, "%s, %s: ", files[1], files[2]);
    return false;
  }
  g_autoptr(GBytes) bytes = cw_revisions_format(&revisions, merged, *path ? path : output);
  g_autofree char *target = cw_file_identity(output);
  for (size_t i = 0; i < 3; i++) {
    g_autofree char *source = cw_file_identity(files[i]);
    if (g_str_equal(source, target))
      cw_transaction_update(output, NULL);
  }
  list_conflicts(call, merged, *path ? path : output);
  call->level = g_steal_pointer(&merged);
  return cw_file_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

const CwVerb cw_merge_verb = {
    "merge",
    "BASE OURS THEIRS",
    N_("Merges two versions of a level or a library, and fails if they conflict"),
    3,
    3,
    flags,
    NULL,
    run};
