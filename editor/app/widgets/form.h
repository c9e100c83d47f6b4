/* A labelled control for each field of a table. Dragging a number's label changes it. */
#pragma once

#include "app/widgets/field_edit.h"
#include "world/level.h"

typedef enum {
  CW_FORM_ROWS,   /* for panels: a row each, with a button back to the default */
  CW_FORM_INLINE, /* for bars: side by side, wrapping */
} CwFormStyle;

/* All but `values` may be NULL. */
typedef struct {
  const CwValue *values; /* with the defaults */
  const CwValue *own;    /* the fields that are set, and so can be reset */
  const CwValue *mixed;  /* field -> the bits that cw_field_editor_show() takes */
  const CwCatalog *catalog;
  const CwValue *automatic; /* what the numbers that are unset come to */
  const char *shape;        /* of a pattern: hides the fields that make no difference to it */
  const char *unused;       /* one more field to hide */
} CwFormValues;

GtkWidget *cw_form_new(CwFormStyle style, CwFieldEdited edited, void *data);

/* The fields must outlive their rows. Lists and maps get none. `skipped` ends with NULL, or is
 * NULL. */
void cw_form_add(GtkWidget *form, const CwField *fields, const char *const *skipped);
/* Returns the row. */
GtkWidget *cw_form_add_field(GtkWidget *form, const CwField *field);
/* As wide as the labels of a panel's rows, for a row that is no field. */
GtkWidget *cw_form_label_new(const char *text);
void cw_form_clear(GtkWidget *form);
void cw_form_show(GtkWidget *form, const CwFormValues *values);
