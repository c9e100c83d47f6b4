#include "app/panels/definition_menu.h"

#include "app/dialogs/references.h"
#include "app/widgets/preferences.h"
#include "tools/asset_browser.h"
#include "tools/commands.h"

typedef struct {
  CwWorkbench *workbench;
  CwBrowserItem item;
} Subject;

static void toggle_favourite(CwWorkbench *workbench, const char *kind, const char *name) {
  g_autofree char *key = cw_browser_key(&(CwBrowserItem){kind, name});
  cw_preference_put_first("favourites", key, !cw_preference_lists("favourites", key), SIZE_MAX);
}

static void paint_as_tiles(CwWorkbench *workbench, const char *kind, const char *name) {
  g_autoptr(CwValue) thing = cw_definition_thing(kind, name);
  cw_workbench_set_thing(workbench, thing);
  cw_workbench_set_tool(workbench, &cw_tile_tool);
}

static void make_npc(CwWorkbench *workbench, const char *kind, const char *name) {
  cw_command_make_npc(workbench, name);
}

static const struct {
  const char *name, *label;
  void (*run)(CwWorkbench *workbench, const char *kind, const char *name);
  bool is_for_models;
} commands[] = {
    {"edit", N_("Edit"), cw_workbench_inspect},
    {"favourite", NULL, toggle_favourite},
    {"tile", N_("Paint as Tiles"), paint_as_tiles, true},
    {"npc", N_("Use as an NPC"), make_npc, true},
    {"rename", N_("Rename…"), cw_ask_rename},
    {"replace", N_("Replace Everywhere…"), cw_ask_replace},
    {"uses", N_("Find Uses"), cw_show_uses},
};

static void activate(GSimpleAction *action, GVariant *unused, const Subject *subject) {
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(g_action_get_name(G_ACTION(action)), commands[i].name))
      commands[i].run(subject->workbench, subject->item.kind, subject->item.name);
}

static void free_subject(void *subject, GClosure *closure) {
  g_free(subject);
}

GMenuModel *cw_definition_menu_new(GtkWidget *owner, CwWorkbench *workbench, const char *kind,
                                   const char *name) {
  Subject subject = {workbench, {g_intern_string(kind), g_intern_string(name)}};
  g_autofree char *key = cw_browser_key(&subject.item);
  const char *favour =
      cw_preference_lists("favourites", key) ? _("Remove from Favourites") : _("Add to Favourites");
  bool is_defined =
      cw_catalog_find(cw_document_level(workbench->document)->catalog, kind, name) != NULL;
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  GMenu *menu = g_menu_new();
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    if ((commands[i].is_for_models && !g_str_equal(kind, "model")) ||
        (!is_defined && commands[i].label))
      continue;
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_autofree char *detailed = g_strconcat("definition.", commands[i].name, NULL);
    g_signal_connect_data(action, "activate", G_CALLBACK(activate),
                          g_memdup2(&subject, sizeof subject), free_subject, 0);
    g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
    g_menu_append(menu, commands[i].label ? _(commands[i].label) : favour, detailed);
  }
  gtk_widget_insert_action_group(owner, "definition", G_ACTION_GROUP(group));
  return G_MENU_MODEL(menu);
}
