#include "app/widgets/library_item.h"

G_DEFINE_FINAL_TYPE(CwLibraryItem, cw_library_item, G_TYPE_OBJECT)

static void cw_library_item_class_init(CwLibraryItemClass *class) {
}

static void cw_library_item_init(CwLibraryItem *self) {
}

typedef struct {
  CwWorkbench *workbench;
  const CwTool *interrupted;
} Drop;

static GdkDragAction on_motion(GtkDropTarget *target, double x, double y, Drop *drop) {
  const GValue *value = gtk_drop_target_get_value(target);
  if (!drop->interrupted)
    drop->interrupted = drop->workbench->tool;
  if (value)
    cw_browser_hover(drop->workbench, &CW_LIBRARY_ITEM(g_value_get_object(value))->item, x, y);
  return GDK_ACTION_COPY;
}

static void on_leave(GtkDropTarget *target, Drop *drop) {
  if (!drop->interrupted)
    return;
  cw_workbench_set_tool(drop->workbench, g_steal_pointer(&drop->interrupted));
  cw_workbench_leave(drop->workbench);
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        Drop *drop) {
  cw_browser_drop(drop->workbench, &CW_LIBRARY_ITEM(g_value_get_object(value))->item, x, y);
  on_leave(target, drop);
  gtk_widget_grab_focus(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target)));
  return true;
}

void cw_accept_library_items(GtkWidget *viewport, CwWorkbench *workbench) {
  GtkDropTarget *target = gtk_drop_target_new(CW_TYPE_LIBRARY_ITEM, GDK_ACTION_COPY);
  Drop *drop = g_new0(Drop, 1);
  drop->workbench = workbench;
  g_object_set_data_full(G_OBJECT(target), "drop", drop, g_free);
  gtk_drop_target_set_preload(target, true);
  g_signal_connect(target, "motion", G_CALLBACK(on_motion), drop);
  g_signal_connect(target, "leave", G_CALLBACK(on_leave), drop);
  g_signal_connect(target, "drop", G_CALLBACK(on_drop), drop);
  gtk_widget_add_controller(viewport, GTK_EVENT_CONTROLLER(target));
}

typedef struct {
  const char *kind; /* interned */
  void (*chosen)(const char *name, void *data);
  void *data;
} FieldDrop;

static const char *name_for(const FieldDrop *drop, const GValue *value) {
  const CwBrowserItem *item = value ? &CW_LIBRARY_ITEM(g_value_get_object(value))->item : NULL;
  return item && item->kind == drop->kind ? item->name : NULL;
}

static GdkDragAction on_field_motion(GtkDropTarget *target, double x, double y, FieldDrop *drop) {
  return name_for(drop, gtk_drop_target_get_value(target)) ? GDK_ACTION_COPY : 0;
}

static gboolean on_field_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                              FieldDrop *drop) {
  const char *name = name_for(drop, value);
  if (name)
    drop->chosen(name, drop->data);
  return name != NULL;
}

void cw_accept_definitions(GtkWidget *widget, const char *kind,
                           void (*chosen)(const char *name, void *data), void *data) {
  GtkDropTarget *target = gtk_drop_target_new(CW_TYPE_LIBRARY_ITEM, GDK_ACTION_COPY);
  FieldDrop *drop = g_memdup2(&(FieldDrop){g_intern_string(kind), chosen, data}, sizeof(FieldDrop));
  g_object_set_data_full(G_OBJECT(target), "drop", drop, g_free);
  gtk_drop_target_set_preload(target, true);
  g_signal_connect(target, "motion", G_CALLBACK(on_field_motion), drop);
  g_signal_connect(target, "drop", G_CALLBACK(on_field_drop), drop);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}
