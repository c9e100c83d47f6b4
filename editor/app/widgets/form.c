#include "app/widgets/form.h"

#include "app/widgets/field_editor.h"
#include "app/widgets/widgets.h"
#include "schema/schemas.h"

enum {
  PIXELS_PER_STEP = 8,
  LABEL_WIDTH = 98
};

typedef struct {
  CwFormStyle style;
  CwFieldEdited edited;
  void *data;
} Form;

typedef struct {
  const Form *form;
  const CwField *field;
  GtkWidget *editor, *reset;
  int steps_taken;
  bool is_hidden;
} Row;

GtkWidget *cw_form_new(CwFormStyle style, CwFieldEdited edited, void *data) {
  GtkWidget *form =
      style == CW_FORM_INLINE ? cw_wrap_box_new() : gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  gtk_widget_add_css_class(form, "form");
  *(Form *)cw_state_new(form, sizeof(Form), NULL) = (Form){style, edited, data};
  return form;
}

static void begin_scrub(Row *row) {
  row->steps_taken = 0;
}

static void scrub(Row *row, double offset) {
  int steps = (int)(offset / PIXELS_PER_STEP);
  cw_field_editor_step(row->editor, steps - row->steps_taken);
  row->steps_taken = steps;
}

static void measure_label(GtkWidget *frame, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline) {
  *minimum = *natural = LABEL_WIDTH;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    gtk_widget_measure(gtk_widget_get_first_child(frame), orientation, LABEL_WIDTH, minimum,
                       natural, NULL, NULL);
}

static void allocate_label(GtkWidget *frame, int width, int height, int baseline) {
  gtk_widget_allocate(gtk_widget_get_first_child(frame), width, height, -1, NULL);
}

/* A box would widen a long label rather than wrap it, and push its control out of the column. */
GtkWidget *cw_form_label_new(const char *text) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", true,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  GtkWidget *frame = g_object_new(ADW_TYPE_BIN, "child", label, NULL);
  gtk_widget_set_layout_manager(frame, gtk_custom_layout_new(NULL, measure_label, allocate_label));
  return frame;
}

static GtkWidget *label_new(Row *row) {
  const CwField *field = row->field;
  GtkWidget *label = row->form->style == CW_FORM_ROWS ? cw_form_label_new(_(field->label))
                                                      : gtk_label_new(_(field->label));
  if (field->help && field->help[0])
    gtk_widget_set_tooltip_text(label, _(field->help));
  if (field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER) {
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_scrub), row);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(scrub), row);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(label, "ew-resize");
  }
  return label;
}

static void reset(Row *row) {
  row->form->edited(row->field, NULL, CW_WHOLE_VALUE, row->form->data);
}

/* In a panel the unit lies within the field, so that all the fields end in one line. */
static void add_editor(GtkBox *box, const Row *row) {
  const CwField *field = row->field;
  bool is_number = field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER;
  if (!is_number || !field->unit || !field->unit[0]) {
    gtk_box_append(box, row->editor);
    return;
  }
  GtkWidget *unit = g_object_new(GTK_TYPE_LABEL, "label", field->unit, "can-target", false,
                                 "halign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class(unit, "dim-label");
  if (row->form->style == CW_FORM_INLINE) {
    gtk_box_append(box, row->editor);
    gtk_box_append(box, unit);
    return;
  }
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", row->editor, NULL);
  gtk_widget_set_margin_end(unit, 7);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), unit);
  gtk_box_append(box, overlay);
}

GtkWidget *cw_form_add_field(GtkWidget *form, const CwField *field) {
  const Form *state = cw_state(form);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  Row *row = cw_state_new(GTK_WIDGET(box), sizeof(Row), NULL);
  *row = (Row){state, field, cw_field_editor_new(field, state->edited, state->data)};
  gtk_widget_set_valign(row->editor, GTK_ALIGN_CENTER);
  add_editor(box, row);
  if (state->style == CW_FORM_INLINE && field->kind == CW_FIELD_BOOL)
    gtk_check_button_set_label(GTK_CHECK_BUTTON(gtk_widget_get_first_child(row->editor)),
                               _(field->label));
  else
    gtk_box_prepend(box, label_new(row));
  if (state->style == CW_FORM_ROWS) {
    g_autofree char *name = g_strdup_printf(_("Reset %s"), _(field->label));
    row->reset = cw_icon_button("edit-clear-symbolic", name);
    gtk_widget_add_css_class(row->reset, "reset");
    g_signal_connect_swapped(row->reset, "clicked", G_CALLBACK(reset), row);
    gtk_box_append(box, row->reset);
  }
  /* Rows of one height line up when they wrap. */
  gtk_widget_set_size_request(GTK_WIDGET(box), -1, 26);
  gtk_widget_set_hexpand(GTK_WIDGET(box), false);
  gtk_box_append(GTK_BOX(form), GTK_WIDGET(box));
  return GTK_WIDGET(box);
}

void cw_form_add(GtkWidget *form, const CwField *fields, const char *const *skipped) {
  for (const CwField *field = fields; field && field->name; field++)
    if (field->kind != CW_FIELD_LIST && field->kind != CW_FIELD_MAP &&
        field->kind != CW_FIELD_FILES && !(skipped && g_strv_contains(skipped, field->name)))
      cw_form_add_field(form, field);
}

void cw_form_clear(GtkWidget *form) {
  cw_box_clear(GTK_BOX(form));
}

void cw_form_show(GtkWidget *form, const CwFormValues *values) {
  for (GtkWidget *child = gtk_widget_get_first_child(form); child;
       child = gtk_widget_get_next_sibling(child)) {
    /* A bar may hold other things between its fields. */
    Row *row = GTK_IS_BOX(child) ? cw_state(child) : NULL;
    if (!row)
      continue;
    const char *name = row->field->name;
    bool hide = (values->shape && !cw_shape_uses(values->shape, name)) ||
                g_strcmp0(values->unused, name) == 0;
    if (hide || row->is_hidden)
      gtk_widget_set_visible(child, !hide);
    row->is_hidden = hide;
    cw_field_editor_show(row->editor, cw_value_get(values->values, name),
                         (unsigned)cw_value_get_number(values->mixed, name), values->catalog);
    if (cw_value_get(values->automatic, name))
      cw_field_editor_show_automatic(row->editor, cw_value_get_number(values->automatic, name));
    if (row->reset)
      gtk_widget_set_sensitive(row->reset,
                               cw_value_get(values->own, name) && !row->field->required);
  }
}
