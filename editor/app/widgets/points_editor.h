/* A button that opens a list of points, each of which can be typed, removed or followed by a new
 * one. */
#pragma once

#include "app/widgets/field_edit.h"
#include "world/level.h"

/* The functions of field_editor.h, which both uses this and makes its rows. */
typedef struct {
  GtkWidget *(*create)(const CwField *field, CwFieldEdited edited, void *data);
  void (*show)(GtkWidget *editor, const CwValue *value, unsigned mixed, const CwCatalog *catalog);
} CwRowControl;

GtkWidget *cw_points_editor_new(const CwField *field, CwFieldEdited edited, void *data,
                                CwRowControl rows);
void cw_points_editor_show(GtkWidget *button, const CwValue *points, bool mixed);
