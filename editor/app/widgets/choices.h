/* A drop-down whose items have a name as well as a label. */
#pragma once

#include "app/widgets/toolkit.h"
#include "world/level.h"

/* `choices` has pairs of name and label; `shown` may be one that isn't listed. */
GtkWidget *cw_choices_new(void (*chosen)(const char *name, void *data), void *data);
void cw_choices_show(GtkWidget *drop_down, const CwChoice *choices, const char *shown, bool mixed);
/* The names are those of definitions, whose pictures the list then shows. */
void cw_choices_illustrate(GtkWidget *drop_down, const char *kind);
