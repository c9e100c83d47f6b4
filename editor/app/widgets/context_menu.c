#include "app/widgets/context_menu.h"

#include "app/widgets/actions.h"

/* Each list is one section of the menu. */
static const char *const for_selection[][6] = {
    {"cut", "copy", "duplicate", "delete"},
    {"turn", "mirror", "drop"},
    {"select-alike", "frame"},
    {"group", "ungroup", "make-prefab", "unpack"},
};
static const char *const for_nothing[][6] = {{"paste", "select-all"}, {"frame", "storey-new"}};

static bool applies(CwWindow *window, const char *name) {
  g_autoptr(GPtrArray) entities = cw_selection_entities(cw_document_selection(window->document),
                                                        cw_document_level(window->document));
  bool is_grouped = false, is_packed = false;
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    is_grouped |= entity->group != 0;
    is_packed |= entity->type == &cw_prefab_type || entity->type == &cw_feature_type;
  }
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), name) &&
         (is_grouped || !g_str_equal(name, "ungroup")) &&
         (is_packed || !g_str_equal(name, "unpack")) &&
         (entities->len > 1 || !g_str_equal(name, "group"));
}

static void add_section(GMenu *menu, CwWindow *window, const char *const *names) {
  g_autoptr(GMenu) section = g_menu_new();
  for (; *names; names++) {
    const CwAction *action = cw_action_find(*names);
    g_autofree char *full_name = g_strconcat("win.", *names, NULL),
                    *keys = cw_action_first_keys(action);
    g_autoptr(GMenuItem) item = g_menu_item_new(_(action->label), full_name);
    if (*keys)
      g_menu_item_set_attribute(item, "accel", "s", keys);
    if (applies(window, *names))
      g_menu_append_item(section, item);
  }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static void remove_menu(void *popover) {
  if (gtk_widget_get_parent(popover))
    gtk_widget_unparent(popover);
  g_object_unref(popover);
}

/* The chosen item acts after this, and needs the menu still to be in the window then. */
static void on_closed(GtkWidget *popover) {
  g_idle_add_once(remove_menu, g_object_ref(popover));
}

void cw_show_context_menu(CwWorkbench *workbench, GtkWidget *widget, double x, double y) {
  CwWindow *window = cw_window_of(workbench);
  graphene_point_t at;
  if (!window || !gtk_widget_compute_point(widget, window->editor, &GRAPHENE_POINT_INIT(x, y), &at))
    return;
  bool is_empty = cw_selection_is_empty(cw_document_selection(workbench->document));
  g_autoptr(GMenu) menu = g_menu_new();
  for (size_t i = 0; i < (is_empty ? G_N_ELEMENTS(for_nothing) : G_N_ELEMENTS(for_selection)); i++)
    add_section(menu, window, is_empty ? for_nothing[i] : for_selection[i]);
  GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
  g_object_set(popover, "has-arrow", false, "halign", GTK_ALIGN_START, "pointing-to",
               &(GdkRectangle){(int)at.x, (int)at.y, 1, 1}, NULL);
  gtk_widget_set_parent(popover, window->editor);
  g_signal_connect(popover, "closed", G_CALLBACK(on_closed), NULL);
  gtk_popover_popup(GTK_POPOVER(popover));
}
