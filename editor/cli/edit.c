#include "base/file.h"
#include "base/transaction.h"
#include "cli/verb.h"
#include "edit/operation.h"
#include "formats/project.h"
#include "formats/renames.h"
#include "import/import.h"

#include <stdio.h>

static char *read_standard_input(const char *name, GError **error) {
  GByteArray *input = g_byte_array_new();
  uint8_t block[1 << 14];
  for (size_t size; input->len < INT_MAX && (size = fread(block, 1, sizeof block, stdin)) > 0;)
    g_byte_array_append(input, block, (unsigned)size);
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(input);
  if (!feof(stdin))
    return cw_fail_null(error, CW_ERROR_IO, _("%s: can't be read to its end"), name);
  return cw_text_decode(bytes, name, NULL, error);
}

static bool run(CwCall *call, GError **error) {
  const char *path = call->operands->pdata[0];
  const char *source = call->operands->pdata[1];
  bool is_piped = g_str_equal(source, "-");
  const char *name = is_piped ? "stdin" : source;
  g_autoptr(CwLevel) level =
      cw_level_load_in_project(path, &cw_import_loader, call->warnings, error);
  if (!level)
    return false;
  cw_transaction_update(path, NULL);
  /* A pipe with a name can't be read twice either. */
  if (!call->operations)
    call->operations =
        is_piped ? read_standard_input(name, error) : cw_file_read_text(source, NULL, error);
  const char *text = call->operations;
  g_autoptr(GArray) placed = g_array_new(false, false, sizeof(CwId));
  g_autofree char *folder = cw_path_folder(path);
  CwEdit edit = {level, folder, placed, .progress = call->progress};
  size_t applied = 0;
  if (!text || !cw_edit_apply_lines(&edit, text, name, &applied, error) ||
      !cw_progress_check(call->progress, error) || !cw_level_save_in_project(level, path, error))
    return false;
  cw_call_use_level(call, level);

  CwValue *ids = cw_value_new_list();
  for (size_t i = 0; i < placed->len; i++)
    cw_value_append(ids, cw_value_new_number(g_array_index(placed, CwId, i)));
  cw_value_set(call->result, "ids", ids);
  cw_value_set_number(call->result, "applied", (double)applied);
  g_string_append_printf(call->text, _("Operations applied: %zu. Entities placed: %u.\n"), applied,
                         placed->len);
  return true;
}

static void append_operations(GString *text) {
  g_string_append(
      text, _("\nEach line is one operation, such as {\"op\": \"fill\", \"rect\": [0, 0, 8, 8]}.\n"
              "Relative paths in it start from the level's folder.\n"));
  for (const CwOperation *const *operation = cw_operations; *operation; operation++) {
    const CwSchema *schema = &(*operation)->schema;
    g_string_append_printf(text, "\n  %s%s: %s\n", schema->name,
                           (*operation)->takes_region ? " *" : "", _(schema->help));
    cw_append_field_help(text, schema->fields, false);
  }
  g_string_append(text, _("\n  * These take their cells from:\n"));
  cw_append_field_help(text, cw_region_fields, false);
}

const CwVerb cw_edit_verb = {
    "edit", "LEVEL FILE|-",   N_("Applies operations to a level, all or none"), 2, 2, NULL, NULL,
    run,    append_operations};
