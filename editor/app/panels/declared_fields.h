/* The fields of an entity type that the user declares: a small form for each. */
#pragma once

#include "app/widgets/window.h"

/* The part of that page that declares an entity type's fields. `type` is interned. */
GtkWidget *cw_declared_fields_new(CwWorkbench *workbench, const char *type);
