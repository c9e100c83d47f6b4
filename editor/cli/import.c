#include "import/import.h"
#include "base/file.h"
#include "base/text.h"
#include "base/transaction.h"
#include "cli/verb.h"
#include "document/kit.h"
#include "formats/level_file.h"
#include "formats/library.h"

#include <errno.h>

static const CwField flags[] = {
    CW_OUTPUT_FLAG(N_("The level to write, or the library to make or update")),
    {NULL},
};

/* The first of NAME.bak, NAME.2.bak and so on that is free or holds the same already. */
static char *backup_path(const char *path, GBytes *contents) {
  char *backup = g_strconcat(path, ".bak", NULL);
  for (int i = 2; g_file_test(backup, G_FILE_TEST_EXISTS) && !cw_file_holds(backup, contents);
       i++) {
    g_free(backup);
    backup = g_strdup_printf("%s.%d.bak", path, i);
  }
  return backup;
}

static bool keep_backup(CwCall *call, const CwLevel *level, const char *path, GError **error) {
  /* The commit refuses to replace an input. */
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || cw_transaction_protects(path))
    return true;
  g_autofree char *folder = cw_path_folder(path);
  g_autoptr(GBytes) old = cw_file_read(path, error), fresh = cw_level_format(level, folder);
  cw_transaction_update(path, NULL);
  if (!old || g_bytes_equal(old, fresh))
    return old != NULL;
  g_autofree char *backup = backup_path(path, old);
  cw_warn(call->warnings, _("%s holds another level, which the import moves to %s"), path, backup);
  cw_value_set_text(call->result, "backup", backup);
  return cw_file_holds(backup, old) ||
         cw_file_write(backup, g_bytes_get_data(old, NULL), g_bytes_get_size(old), error);
}

static void describe_kit(CwCall *call, const CwValue *kit, const char *output) {
  static const char *const keys[] = {CW_KEY_MODELS, "materials", "tilesets"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    cw_value_set(call->result, keys[i], cw_value_ref(cw_value_get(kit, keys[i])));
  g_string_append_printf(call->text, _("Models: %zu. New tilesets: %zu.\n"),
                         cw_value_count(cw_value_get(kit, CW_KEY_MODELS)),
                         cw_value_count(cw_value_get(kit, "tilesets")));
  g_string_append_printf(call->text, _("Wrote %s.\n"), output);
}

static bool import_kit(CwCall *call, const char *source, const char *output, GError **error) {
  g_autofree char *library = g_canonicalize_filename(output, NULL);
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_autoptr(CwValue) link = cw_operation_new("library");
  cw_value_set_text(link, CW_KEY_PATH, library);
  CwEdit edit = {level};
  if (g_file_test(library, G_FILE_TEST_EXISTS) && !cw_edit_apply(&edit, link, error))
    return false;
  if (!g_file_test(source, G_FILE_TEST_EXISTS))
    return cw_fail(error, CW_ERROR_IO, _("%s: can't be read: %s"), source, g_strerror(ENOENT));
  CwKitRequest request = {(const char *[]){source, NULL}, library,
                          cw_import_options(call->flags, call->warnings), call->progress};
  g_autoptr(CwValue) kit = cw_kit_read(level, &request, error);
  if (!kit || !cw_edit_apply(&edit, cw_value_get(kit, "operations"), error))
    return false;
  describe_kit(call, kit, output);
  return cw_level_save_libraries(level, error);
}

static bool run(CwCall *call, GError **error) {
  const char *source = call->operands->pdata[0];
  const char *output = cw_value_get_text(call->flags, CW_KEY_OUTPUT);
  if (cw_path_has_extension(output, ".cwlib"))
    return import_kit(call, source, output, error);
  if (!cw_path_has_extension(output, ".cwlevel"))
    return cw_fail_usage(call, error, _("%s: the name must end in .cwlevel or .cwlib"), output);
  if (g_file_test(source, G_FILE_TEST_IS_DIR))
    return cw_fail_usage(
        call, error, _("%s: a folder is imported as a library, whose name ends in .cwlib"), source);
  if (!cw_importer_for(source))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: files of this kind can't be imported"), source);
  CwImportOptions options = cw_import_options(call->flags, call->warnings);
  g_autoptr(CwLevel) level = cw_call_open(call, source, &options, error);
  g_string_append_printf(call->text, _("Made %s.\n"), output);
  return level && keep_backup(call, level, output, error) && cw_level_save(level, output, error);
}

const CwVerb cw_import_verb = {
    "import",
    "SOURCE",
    N_("Makes a level from a mesh, a map or a height image, or a library from a kit"),
    1,
    1,
    flags,
    cw_import_fields,
    run};
