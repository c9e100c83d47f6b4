#include "app/panels/tool_options.h"

#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "tools/stroke.h"

static const CwField material_field = {"in_hand",
                                       CW_FIELD_REFERENCE,
                                       N_("Material"),
                                       N_("What it builds or paints with"),
                                       .refers_to = "material",
                                       .required = true};

typedef struct {
  CwWorkbench *workbench;
  const CwTool *shown;
  GtkWidget *thing;
} Bar;

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  CwWorkbench *workbench = data;
  if (field == &material_field)
    cw_choose_material(workbench, cw_value_text(value));
  else
    cw_workbench_set_option(workbench, workbench->tool, field->name, cw_value_ref(value));
  /* After a choice or a tick the hand goes back to the level, and the keys should be there too. */
  CwWindow *window = cw_window_of(workbench);
  if (window && field->kind != CW_FIELD_NUMBER && field->kind != CW_FIELD_INTEGER)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.focus-viewport", NULL);
}

static void build(GtkWidget *form, Bar *bar) {
  const CwTool *tool = bar->shown = bar->workbench->tool;
  GtkWidget *title =
      g_object_new(GTK_TYPE_LABEL, "label", _(tool->schema.label), "height-request", 26, NULL);
  gtk_widget_add_css_class(title, "heading");
  cw_form_clear(form);
  gtk_box_append(GTK_BOX(form), title);
  bar->thing =
      tool->uses_thing ? cw_text_button("", _("Choose what to place in the library")) : NULL;
  if (bar->thing) {
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(bar->thing), "win.show-panel::library");
    gtk_box_append(GTK_BOX(form), bar->thing);
  }
  if (tool->uses_material)
    cw_form_add_field(form, &material_field);
  cw_form_add(form, tool->schema.fields, NULL);
}

static void refresh(GtkWidget *frame) {
  Bar *bar = cw_state(frame);
  CwWorkbench *workbench = bar->workbench;
  GtkWidget *form = adw_bin_get_child(ADW_BIN(frame));
  if (bar->shown != workbench->tool)
    build(form, bar);
  if (bar->thing) {
    gtk_button_set_label(GTK_BUTTON(bar->thing), cw_workbench_thing_name(workbench));
    cw_describe(bar->thing, cw_workbench_thing_name(workbench),
                _("Choose what to place in the library"));
  }
  g_autoptr(CwValue) values = cw_workbench_options(workbench, workbench->tool);
  cw_value_set_text(values, material_field.name, workbench->material);
  cw_form_show(form,
               &(CwFormValues){values, .catalog = cw_document_level(workbench->document)->catalog,
                               .unused = cw_stroke_unused_option(workbench->tool, values)});
}

GtkWidget *cw_tool_options_new(CwWorkbench *workbench) {
  GtkWidget *frame =
      g_object_new(ADW_TYPE_BIN, "child", cw_form_new(CW_FORM_INLINE, on_edited, workbench),
                   "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(frame, "floating");
  *(Bar *)cw_state_new(frame, sizeof(Bar), NULL) = (Bar){workbench};
  cw_sync(frame, workbench, "tool-changed", refresh);
  cw_sync(frame, workbench->document, "state-changed", refresh);
  return frame;
}
