#include "app/widgets/panel.h"

#include "app/widgets/actions.h"

typedef struct {
  AdwBinClass parent;
  const CwPanelInfo *info;
} CwPanelClass;

G_DEFINE_ABSTRACT_TYPE(CwPanel, cw_panel, ADW_TYPE_BIN)

static void finalize(GObject *object) {
  GCallback clear = ((CwPanelClass *)G_OBJECT_GET_CLASS(object))->info->clear;
  if (clear)
    ((GDestroyNotify)clear)(object);
  if (((CwPanel *)object)->workbench)
    g_object_unref(((CwPanel *)object)->workbench->session);
  G_OBJECT_CLASS(cw_panel_parent_class)->finalize(object);
}

static void cw_panel_class_init(CwPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void cw_panel_init(CwPanel *self) {
}

static void init_subclass(void *class, void *data) {
  const CwPanelInfo *info = ((CwPanelClass *)class)->info = data;
  g_autofree char *resource = g_strconcat(CW_RESOURCES, info->template_name, NULL);
  gtk_widget_class_set_template_from_resource(class, resource);
  for (const CwTemplateBinding *binding = info->bindings; binding->name; binding++)
    if (binding->handler)
      gtk_widget_class_bind_template_callback_full(class, binding->name, binding->handler);
    else
      gtk_widget_class_bind_template_child_full(class, binding->name, false, binding->offset);
}

static void dress_buttons(GtkWidget *root) {
  if (GTK_IS_BUTTON(root))
    cw_action_dress_button(GTK_BUTTON(root));
  for (GtkWidget *child = gtk_widget_get_first_child(root); child && !GTK_IS_MENU_BUTTON(root);
       child = gtk_widget_get_next_sibling(child))
    dress_buttons(child);
}

GtkWidget *cw_panel_new(const CwPanelInfo *info, CwWorkbench *workbench) {
  GType type = g_type_from_name(info->type_name);
  if (!type)
    type = g_type_register_static(CW_TYPE_PANEL, info->type_name,
                                  &(GTypeInfo){sizeof(CwPanelClass), .class_init = init_subclass,
                                               .class_data = info,
                                               .instance_size = (guint16)info->size},
                                  G_TYPE_FLAG_FINAL);
  GtkWidget *widget = g_object_new(type, NULL);
  gtk_widget_init_template(widget);
  dress_buttons(widget);
  cw_name_controls(widget);
  ((CwPanel *)widget)->workbench = workbench;
  if (workbench)
    g_object_ref(workbench->session);
  ((GDestroyNotify)info->attach)(widget);
  return widget;
}

void cw_panel_fill(GtkWidget **member, GtkWidget *control) {
  adw_bin_set_child(ADW_BIN(*member), control);
  *member = control;
}
