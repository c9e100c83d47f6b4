/* Users' own properties. One's kind is that of its value, so a game reads it with no schema. */
#pragma once

#include "app/widgets/toolkit.h"
#include "world/level.h"

/* Edits the users' own `properties`: each has a name and a kind of value. NULL removes one. */
typedef void (*CwPropertyEdited)(const char *name, const CwValue *value, void *data);
GtkWidget *cw_properties_new(CwPropertyEdited edited, void *data);
void cw_properties_show(GtkWidget *properties, const CwValue *values, const CwValue *mixed);
/* What to set an operation's `properties` to for such an edit. */
CwValue *cw_property_change(const char *name, const CwValue *value);
