#include "app/widgets/name_picker.h"

#include "app/widgets/portrait.h"
#include "app/widgets/widgets.h"
#include "tools/names.h"

enum {
  PICTURE_SIDE = 28
};

typedef struct {
  const char *kind;
  void (*chosen)(const char *list, void *data);
  void *data;
  GtkBox *checks;
  char *list;
  CwCatalog *catalog;
} Picker;

static void clear_picker(void *data) {
  Picker *picker = data;
  g_free(picker->list);
  cw_catalog_unref(picker->catalog);
}

static void on_toggled(GtkCheckButton *check, Picker *picker) {
  g_autofree char *before = picker->list;
  picker->list = cw_names_toggled(before, gtk_check_button_get_label(check));
  picker->chosen(picker->list, picker->data);
}

static void fill(GtkMenuButton *button, void *unused) {
  Picker *picker = cw_state(button);
  const CwValue *named = picker->catalog ? cw_catalog_list(picker->catalog, picker->kind) : NULL;
  cw_box_clear(picker->checks);
  for (size_t i = 0; i < cw_value_count(named); i++) {
    const char *name = cw_value_key(named, i);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", name, "active",
                                    cw_names_have(picker->list, name), NULL);
    cw_describe(check, name, NULL);
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), picker);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    CwWorkbench *workbench =
        cw_thumbnail_can_show(picker->kind) ? cw_workbench_of(GTK_WIDGET(button)) : NULL;
    if (workbench) {
      gtk_box_append(GTK_BOX(row), cw_portrait_new(workbench, PICTURE_SIDE));
      cw_portrait_show(gtk_widget_get_first_child(row), picker->kind, name);
    }
    gtk_box_append(GTK_BOX(row), check);
    gtk_box_append(picker->checks, row);
  }
}

GtkWidget *cw_name_picker_new(const char *kind, void (*chosen)(const char *list, void *data),
                              void *data) {
  GtkWidget *checks = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic",
                                   "popover", cw_list_popover_new(checks), NULL);
  *(Picker *)cw_state_new(button, sizeof(Picker), clear_picker) =
      (Picker){kind, chosen, data, GTK_BOX(checks), g_strdup("")};
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, NULL, NULL);
  cw_describe(button, _("Choose from a list"), NULL);
  return button;
}

void cw_name_picker_show(GtkWidget *button, const char *list, const CwCatalog *catalog) {
  Picker *picker = cw_state(button);
  Picker before = *picker;
  picker->list = g_strdup(list);
  picker->catalog = catalog ? cw_catalog_ref(catalog) : NULL;
  clear_picker(&before);
}
