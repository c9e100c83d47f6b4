/* The control for one field, chosen by its kind. It only translates: it shows the value that it is
 * given and reports what the user enters. */
#pragma once

#include "app/widgets/field_edit.h"
#include "world/level.h"

/* `field` must outlive the control. */
GtkWidget *cw_field_editor_new(const CwField *field, CwFieldEdited edited, void *data);

/* `mixed` has a bit for each axis on which several things differ; any bit marks another kind of
 * field as mixed. `catalog` supplies the names that a reference can take, and may be NULL. */
void cw_field_editor_show(GtkWidget *editor, const CwValue *value, unsigned mixed,
                          const CwCatalog *catalog);

/* Says what a number comes to while it is unset, until it is next shown. */
void cw_field_editor_show_automatic(GtkWidget *editor, double number);

/* Steps a number up or down; does nothing to other kinds. */
void cw_field_editor_step(GtkWidget *editor, int steps);
