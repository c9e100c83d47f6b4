/* A button that ticks names into a list, so that nobody need know how they are spelt. */
#pragma once

#include "app/widgets/toolkit.h"
#include "world/level.h"

/* A button that offers the definitions of a kind, to tick into a list separated by commas. */
GtkWidget *cw_name_picker_new(const char *kind, void (*chosen)(const char *list, void *data),
                              void *data);
void cw_name_picker_show(GtkWidget *button, const char *list, const CwCatalog *catalog);
