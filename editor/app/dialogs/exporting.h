/* The export dialog, which shows a level's problems and what a package will hold. */
#pragma once

#include "app/widgets/window.h"

void cw_export(CwWindow *window);
void cw_export_again(CwWindow *window);
/* Has each save repeat the latest export, or stops that. It asks where to if there was none. */
void cw_switch_export_on_save(CwWindow *window);
void cw_export_if_wanted(CwWindow *window);

/* What follows an export that succeeds. `data` is freed either way. */
typedef struct {
  void (*run)(CwWindow *window, void *data);
  void *data;
  GDestroyNotify free_data;
} CwExportSequel;

/* It becomes the latest export. */
void cw_export_package(CwWindow *window, const char *path, CwExportSequel sequel);
