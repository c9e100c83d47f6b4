#include "app/panels/tool_options.h"

#include "app/widgets/form.h"
#include "app/widgets/portrait.h"
#include "app/widgets/widgets.h"
#include "tools/stroke.h"
#include "world/tileset.h"

enum {
  PICTURE_SIDE = 26
};

static const CwField material_field = {"in_hand",
                                       CW_FIELD_REFERENCE,
                                       N_("Material"),
                                       N_("What it builds or paints with"),
                                       .refers_to = "material",
                                       .required = true};

typedef struct {
  CwWorkbench *workbench;
  const CwTool *shown;
  GtkWidget *thing, *labels;
  CwValue *tileset; /* the one that the Tile tool has in hand, or NULL */
} Bar;

static void clear_bar(void *bar) {
  cw_value_unref(((Bar *)bar)->tileset);
}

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

static void on_label(GtkWidget *button, CwWorkbench *workbench) {
  cw_workbench_set_option(workbench, &cw_tile_tool, CW_KEY_DRAW,
                          cw_value_new_text(gtk_widget_get_name(button)));
  gtk_widget_activate_action(button, "win.focus-viewport", NULL);
}

/* A button for each thing that the tileset can draw. */
static GtkWidget *labels_new(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  g_autoptr(CwTileset) tileset =
      cw_tileset_new(level->catalog, cw_value_get_text(workbench->thing, CW_KEY_TILESET),
                     level->terrain.grid.kind, NULL);
  GtkWidget *labels = g_object_new(ADW_TYPE_BIN, "child", cw_wrap_box_new(), NULL);
  GtkWidget *buttons = adw_bin_get_child(ADW_BIN(labels));
  for (guint i = tileset && tileset->slot != CW_SLOT_GROUND; tileset && i < tileset->labels->len;
       i++) {
    const char *label = tileset->labels->pdata[i];
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4),
              *picture = cw_portrait_new(workbench, PICTURE_SIDE);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "name", label, "has-frame", false,
                     "group", gtk_widget_get_first_child(buttons), NULL);
    cw_portrait_show(picture, "model", cw_tileset_sample(tileset, label));
    gtk_box_append(GTK_BOX(box), picture);
    gtk_box_append(GTK_BOX(box), gtk_label_new(label));
    cw_describe(button, label, _("Draw this"));
    g_signal_connect(button, "clicked", G_CALLBACK(on_label), workbench);
    gtk_box_append(GTK_BOX(buttons), button);
  }
  return labels;
}

static void show_label(const Bar *bar) {
  const char *label = cw_tile_tool_label(bar->workbench);
  for (GtkWidget *button = gtk_widget_get_first_child(adw_bin_get_child(ADW_BIN(bar->labels)));
       button; button = gtk_widget_get_next_sibling(button))
    if (g_str_equal(gtk_widget_get_name(button), label))
      gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), true);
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
  bar->labels = bar->tileset ? labels_new(bar->workbench) : NULL;
  if (bar->labels)
    gtk_box_append(GTK_BOX(form), bar->labels);
  /* A tileset decides the last two. */
  const char *skipped[] = {CW_KEY_DRAW, CW_KEY_TURNS, bar->tileset ? CW_KEY_SLOT : NULL,
                           CW_KEY_MODULE, NULL};
  cw_form_add(form, tool->schema.fields, tool == &cw_tile_tool ? skipped : NULL);
}

static void refresh(GtkWidget *frame) {
  Bar *bar = cw_state(frame);
  CwWorkbench *workbench = bar->workbench;
  GtkWidget *form = adw_bin_get_child(ADW_BIN(frame));
  g_autoptr(CwValue) before = bar->tileset;
  bar->tileset =
      workbench->tool == &cw_tile_tool
          ? cw_value_ref(cw_catalog_find(cw_document_level(workbench->document)->catalog, "tileset",
                                         cw_value_get_text(workbench->thing, CW_KEY_TILESET)))
          : NULL;
  if (bar->shown != workbench->tool || bar->tileset != before)
    build(form, bar);
  if (bar->labels)
    show_label(bar);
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
  *(Bar *)cw_state_new(frame, sizeof(Bar), clear_bar) = (Bar){workbench};
  cw_sync(frame, workbench, "tool-changed", refresh);
  cw_sync(frame, workbench->document, "state-changed", refresh);
  return frame;
}
