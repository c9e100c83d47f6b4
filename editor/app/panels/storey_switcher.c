#include "app/panels/storey_switcher.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/field_editor.h"
#include "tools/commands.h"
#include "tools/storeys.h"

static const CwField elevation_field = {
    "elevation",
    CW_FIELD_NUMBER,
    N_("Storey elevation"),
    N_("Raises this storey, with all that is on it and above it"),
    NULL,
    -511,
    511,
    "m"};

typedef struct {
  CwPanel panel;
  GtkBox *list;
  GtkWidget *frame, *current, *elevation;
  CwValue *listed; /* the storeys that it has buttons for */
} Self;

static void clear(Self *self) {
  cw_value_unref(self->listed);
}

static void on_chosen(GtkWidget *button, CwWorkbench *workbench) {
  const char *name = gtk_widget_get_name(button);
  cw_storey_visit(workbench, gtk_widget_get_prev_sibling(button) ? name : NULL);
}

static void add_button(const Self *self, const char *name) {
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", name, "name", name, "group",
                                   gtk_widget_get_first_child(GTK_WIDGET(self->list)), NULL);
  cw_flatten_button(button);
  g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "xalign", 0.0, "ellipsize",
               PANGO_ELLIPSIZE_END, "width-chars", 11, "max-width-chars", 16, NULL);
  cw_describe(button, name, NULL);
  g_signal_connect(button, "clicked", G_CALLBACK(on_chosen), self->panel.workbench);
  gtk_box_append(self->list, button);
}

static void refresh(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  const CwLevel *level = cw_panel_level(&self->panel);
  g_autoptr(GPtrArray) names = cw_storeys(level);
  const char *current = cw_storey_current(workbench);
  if (!self->listed || !cw_value_equal(self->listed, cw_catalog_list(level->catalog, "storey"))) {
    cw_value_unref(self->listed);
    self->listed = cw_value_copy(cw_catalog_list(level->catalog, "storey"));
    cw_box_clear(self->list);
    add_button(self, _("All storeys"));
    for (guint i = names->len; i-- > 0;)
      add_button(self, names->pdata[i]);
  }
  GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->list));
  for (guint i = names->len; current && i-- > 0;) {
    button = gtk_widget_get_next_sibling(button);
    if (names->pdata[i] == current)
      break;
  }
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), true);
  g_autoptr(CwValue) elevation =
      cw_value_new_number(current ? cw_storey_elevation(level, current) : 0);
  cw_field_editor_show(self->elevation, elevation, 0, NULL);
  gtk_widget_set_visible(self->current, current != NULL);
  gtk_widget_set_visible(self->frame, names->len > 0);
}

static void on_elevation(const CwField *field, const CwValue *value, int axis, void *workbench) {
  if (value)
    cw_storey_raise(workbench, cw_value_number(value));
}

static void on_named(GtkWidget *self, const char *name, void *old_name) {
  if (!g_str_equal(name, old_name))
    cw_command_rename(((Self *)self)->panel.workbench, "storey", old_name, name);
}

static void ask_name(Self *self) {
  const char *name = cw_storey_current(self->panel.workbench);
  if (name)
    cw_ask_name(GTK_WIDGET(self), _("Rename Storey"), name, NULL, on_named, (void *)name);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  cw_panel_fill(&self->elevation, cw_field_editor_new(&elevation_field, on_elevation, workbench));
  CW_PANEL_SYNC(self, workbench, "tool-changed", refresh);
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(frame),      CW_CHILD(list),
                                             CW_CHILD(current),    CW_CHILD(elevation),
                                             CW_HANDLER(ask_name), {NULL}};

const CwPanelInfo cw_storey_switcher = {"CwStoreySwitcher", "storey-switcher.ui",
                                        sizeof(Self),       bindings,
                                        G_CALLBACK(attach), G_CALLBACK(clear)};
