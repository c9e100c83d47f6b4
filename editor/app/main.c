#include "app/application.h"

#include <locale.h>

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  cw_find_translations();
  textdomain(GETTEXT_PACKAGE);
  g_autoptr(AdwApplication) application = cw_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
