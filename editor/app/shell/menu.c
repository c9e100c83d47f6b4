#include "app/shell/menu.h"

#include "app/widgets/preferences.h"

static void take_tool(CwWorkbench *workbench, int index) {
  cw_workbench_set_tool(workbench, cw_tools[index]);
}

static bool has_tool(CwWorkbench *workbench, int index) {
  return workbench->tool == cw_tools[index];
}

static const CwAction *make_tool_actions(void) {
  GArray *actions = g_array_new(true, false, sizeof(CwAction));
  for (CwToolGroup group = 0; group < CW_TOOLS_UNLISTED; group++) {
    guint first = actions->len;
    for (int i = 0; cw_tools[i]; i++) {
      const CwTool *tool = cw_tools[i];
      g_autofree char *name = g_strconcat("tool-", tool->schema.name, NULL);
      CwAction action = {g_intern_string(name),
                         tool->schema.label,
                         tool->key,
                         .flags = actions->len == first ? CW_STARTS_SECTION : 0,
                         .with_argument = take_tool,
                         .argument = i,
                         .is_on = has_tool,
                         .help = tool->schema.help};
      if (tool->group == group)
        g_array_append_val(actions, action);
    }
  }
  return (const CwAction *)g_array_free(actions, false);
}

const CwActionTable *cw_action_tables(void) {
  /* The last is in the main menu itself. The others are submenus, so that it fits 720 lines. */
  static CwActionTable tables[] = {
      {N_("File"), cw_file_actions},
      {N_("Tools"), NULL},
      {N_("Edit"), cw_edit_actions},
      {N_("Selection"), cw_selection_actions},
      {N_("View"), cw_view_actions},
      {N_("Navigation"), cw_navigation_actions},
      {N_("Play"), cw_play_actions, .acts_in_play = true},
      {N_("Bots"), cw_bot_actions},
      {N_("Swarm"), cw_swarm_actions},
      {N_("Impacts and Sound"), cw_effect_actions},
      {N_("World"), cw_world_actions},
      {N_("Heights"), cw_height_actions},
      {N_("Bookmarks"), cw_bookmark_actions},
      {N_("Team"), cw_team_actions},
      {N_("General"), cw_help_actions},
      {NULL},
  };
  if (!tables[1].actions)
    tables[1].actions = make_tool_actions();
  return tables;
}

static void activate(GSimpleAction *simple, GVariant *parameter, CwWindow *window) {
  const CwAction *action = g_object_get_data(G_OBJECT(simple), "action");
  /* A command in the middle of a drag would become part of it. */
  if (window->workbench && action->need != CW_NEEDS_LEVEL && action->need != CW_NEEDS_NOTHING)
    cw_workbench_release(window->workbench);
  if (action->on_window)
    action->on_window(window);
  else if (action->on_workbench)
    action->on_workbench(window->workbench);
  else if (action->with_argument)
    action->with_argument(window->workbench, action->argument);
  else
    cw_preference_set(action->preference, cw_value_new_bool(!cw_preference_on(action->preference)));
  if (action->is_on)
    cw_actions_update(window);
}

void cw_actions_install(CwWindow *window) {
  CW_EACH_ACTION (action) {
    g_autoptr(GSimpleAction) simple =
        action->is_on || action->preference
            ? g_simple_action_new_stateful(action->name, NULL, g_variant_new_boolean(false))
            : g_simple_action_new(action->name, NULL);
    g_object_set_data(G_OBJECT(simple), "action", (void *)action);
    g_signal_connect(simple, "activate", G_CALLBACK(activate), window);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(simple));
  }
}

static bool is_typing_key(const CwAction *action) {
  g_autofree char *keys = cw_action_first_keys(action);
  unsigned key = 0;
  GdkModifierType modifiers = 0;
  gtk_accelerator_parse(keys, &key, &modifiers);
  return !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) &&
         !(key >= GDK_KEY_F1 && key <= GDK_KEY_F35);
}

static gboolean on_shortcut(GtkWidget *widget, GVariant *arguments, void *data) {
  const CwAction *action = data;
  CwWindow *window = CW_WINDOW(widget);
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  bool in_viewport = window->editor && focus == window->viewport;
  bool typing =
      GTK_IS_EDITABLE(focus) || (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER));
  if ((action->flags & CW_IN_VIEWPORT && !in_viewport) || (typing && is_typing_key(action)))
    return false;
  if (!g_action_group_get_action_enabled(G_ACTION_GROUP(window), action->name))
    return in_viewport;
  g_action_group_activate_action(G_ACTION_GROUP(window), action->name, NULL);
  return true;
}

static void fill_menu(GMenu *menu, const CwAction *actions) {
  GMenu *section = NULL;
  for (const CwAction *action = actions; action->name; action++) {
    if (action->flags & CW_NOT_IN_MENU)
      continue;
    if (!section || action->flags & CW_STARTS_SECTION) {
      g_autoptr(GMenu) next = section = g_menu_new();
      g_menu_append_section(menu, NULL, G_MENU_MODEL(next));
    }
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    g_autofree char *keys = cw_action_first_keys(action);
    g_autoptr(GMenuItem) item = g_menu_item_new(_(action->label), name);
    if (keys[0])
      g_menu_item_set_attribute(item, "accel", "s", keys);
    g_menu_append_item(section, item);
  }
}

static GMenu *make_menu(void) {
  const CwActionTable *table = cw_action_tables();
  GMenu *menu = g_menu_new();
  g_autoptr(GMenu) submenus = g_menu_new();
  for (; table[1].title; table++) {
    g_autoptr(GMenu) submenu = g_menu_new();
    fill_menu(submenu, table->actions);
    g_menu_append_submenu(submenus, _(table->title), G_MENU_MODEL(submenu));
  }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(submenus));
  fill_menu(menu, table->actions);
  return menu;
}

/* On closing from a submenu, GTK leaves the focus in the hidden menu, where it swallows all keys.
 */
static void on_menu_closed(GtkWidget *menu, CwWindow *window) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  if (focus && gtk_widget_is_ancestor(focus, menu))
    gtk_window_set_focus(GTK_WINDOW(window), window->editor ? window->viewport : NULL);
}

/* The application's own accelerators would take keys before a text field saw them; these come
 * after. */
void cw_actions_bind(CwWindow *window) {
  if (window->shortcuts)
    gtk_widget_remove_controller(GTK_WIDGET(window), window->shortcuts);
  window->shortcuts = gtk_shortcut_controller_new();
  CW_EACH_ACTION (action) {
    GtkShortcutTrigger *trigger = cw_action_keys(action)[0]
                                      ? gtk_shortcut_trigger_parse_string(cw_action_keys(action))
                                      : NULL;
    if (trigger)
      gtk_shortcut_controller_add_shortcut(
          GTK_SHORTCUT_CONTROLLER(window->shortcuts),
          gtk_shortcut_new(trigger, gtk_callback_action_new(on_shortcut, (void *)action, NULL)));
  }
  gtk_widget_add_controller(GTK_WIDGET(window), window->shortcuts);
  g_autoptr(GMenu) menu = make_menu();
  gtk_menu_button_set_menu_model(window->menu_button, G_MENU_MODEL(menu));
  g_signal_connect_object(gtk_menu_button_get_popover(window->menu_button), "closed",
                          G_CALLBACK(on_menu_closed), window, 0);
}
