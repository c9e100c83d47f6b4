/* The control for one field, chosen by its kind. It only translates: it shows the value that it is
 * given and reports what the user enters. */
#pragma once

#include "app/widgets.h"
#include "world/level.h"

/* The axis that is reported for a field that isn't three numbers. */
#define CW_WHOLE_VALUE (-1)

/* `value` is checked and borrowed; NULL asks for the default. With an `axis`, only that one of its
 * three numbers was changed. */
typedef void (*CwFieldEdited)(const CwField *field, const CwValue *value, int axis, void *data);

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

/* A drop-down of names. `choices` has pairs of name and label; `shown` may be one that isn't
 * listed. */
GtkWidget *cw_choices_new(void (*chosen)(const char *name, void *data), void *data);
void cw_choices_show(GtkWidget *drop_down, const CwChoice *choices, const char *shown, bool mixed);
/* The names are those of definitions, whose pictures the list then shows. */
void cw_choices_illustrate(GtkWidget *drop_down, const char *kind);

/* A button that offers the definitions of a kind, to tick into a list separated by commas. */
GtkWidget *cw_name_picker_new(const char *kind, void (*chosen)(const char *list, void *data),
                              void *data);
void cw_name_picker_show(GtkWidget *button, const char *list, const CwCatalog *catalog);

/* For cw_field_editor_new(), which uses it for a list of points. */
GtkWidget *cw_points_editor_new(const CwField *field, CwFieldEdited edited, void *data);
void cw_points_editor_show(GtkWidget *button, const CwValue *points, bool mixed);
