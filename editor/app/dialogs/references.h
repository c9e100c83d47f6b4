/* Rename, Replace Everywhere and Find Uses, for any definition. */
#pragma once

#include "app/widgets/window.h"

void cw_ask_rename(CwWorkbench *workbench, const char *kind, const char *name);
void cw_ask_replace(CwWorkbench *workbench, const char *kind, const char *name);
void cw_show_uses(CwWorkbench *workbench, const char *kind, const char *name);
