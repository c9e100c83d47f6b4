#include "base/base.h"

G_DEFINE_QUARK(causeway, cw_error)

void cw_find_translations(void) {
  bindtextdomain(GETTEXT_PACKAGE, g_file_test(CW_BUILT_LOCALE_DIR, G_FILE_TEST_IS_DIR)
                                      ? CW_BUILT_LOCALE_DIR
                                      : CW_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}
