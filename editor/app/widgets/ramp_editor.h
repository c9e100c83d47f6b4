/* The curve and the gradient over a particle's life. Both are stops that are dragged along it. */
#pragma once

#include "app/widgets/field_edit.h"
#include "world/level.h"

/* Edits the stops of an emitter's `sizes`, or with `colored` of its `colors`. */
GtkWidget *cw_ramp_editor_new(const CwField *field, bool colored, CwFieldEdited edited, void *data);
/* `own` says that it can be reset. */
void cw_ramp_editor_show(GtkWidget *editor, const CwValue *stops, bool own);
