#include "document/autosave.h"
#include "import/import.h"
#include "support/support.h"

#include <signal.h>

static CwDocument *edited_document(void) {
  CwDocument *document =
      cw_document_new(cw_level_create(cw_grid(CW_GRID_HEX, 1), &cw_import_loader), NULL);
  g_autoptr(CwValue) fill = cw_test_value("{'op': 'fill', 'circle': [0, 0, 9]}");
  g_assert_true(cw_document_apply(document, NULL, fill, NULL));
  return document;
}

static void test_never_saved_level(void) {
  if (g_test_subprocess()) {
    cw_autosave_flush(cw_autosave_new(edited_document(), g_getenv("AUTOSAVES"), 60));
    raise(SIGKILL);
  }
  g_autofree char *stray = cw_test_write("notes.cwlevel", "mine");
  g_autofree char *folder = g_path_get_dirname(stray);
  g_setenv("AUTOSAVES", folder, true);
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_failed();

  /* That of an editor which is still running isn't offered. */
  g_autoptr(CwDocument) running = edited_document();
  CwAutosave *autosave = cw_autosave_new(running, folder, 60);
  cw_autosave_flush(autosave);
  g_autoptr(GPtrArray) found = cw_recoveries_find(folder);
  g_assert_cmpuint(found->len, ==, 1);
  g_autoptr(CwDocument) recovered = cw_recovery_open(found->pdata[0], NULL);
  cw_test_assert_same_file(cw_document_level(recovered), cw_document_level(running));
  g_assert_null(cw_document_path(recovered));
  g_assert_true(cw_document_is_modified(recovered));

  cw_recovery_discard(found->pdata[0]);
  cw_autosave_free(autosave);
  g_autoptr(GDir) left = g_dir_open(folder, 0, NULL);
  g_assert_cmpstr(g_dir_read_name(left), ==, "notes.cwlevel");
  g_assert_null(g_dir_read_name(left));
}

static void test_failure_is_told(void) {
  g_autofree char *not_a_folder = cw_test_write("file", "");
  g_autoptr(CwDocument) document = edited_document();
  CwAutosave *autosave = cw_autosave_new(document, not_a_folder, 60);
  cw_autosave_flush(autosave);
  g_assert_nonnull(strstr(cw_autosave_failure(autosave), not_a_folder));
  cw_autosave_free(autosave);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/never-saved-level", test_never_saved_level);
  g_test_add_func("/failure-is-told", test_failure_is_told);
  return g_test_run();
}
