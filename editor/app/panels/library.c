#include "app/panels/library.h"

#include "app/dialogs/naming.h"
#include "app/panels/definition_menu.h"
#include "app/widgets/choices.h"
#include "app/widgets/library_item.h"
#include "app/widgets/portrait.h"
#include "app/widgets/preferences.h"
#include "schema/schemas.h"

enum {
  THUMBNAIL_SIDE = 56,
  MOST_RECENT = 24
};

/* These stand among the folders, whose own names go after a slash. */
#define FAVOURITES "favourites"
#define RECENT "recent_items"

typedef struct {
  CwPanel panel;
  GListStore *store;
  GtkSingleSelection *selection;
  GtkWidget *search, *nothing, *duplicate, *edit, *kinds, *folders, *add, *menu;
  GtkGridView *grid;
  const char *kind;   /* the one that is listed; NULL for all */
  const char *folder; /* interned; "" for all */
  GArray *listed;     /* CwBrowserItem, as in the store */
  CwCatalog *source;  /* that they came from; NULL once the filter has changed */
} Self;

static void clear(Self *self) {
  g_object_unref(self->selection);
  g_array_unref(self->listed);
  cw_catalog_unref(self->source);
}

static const CwCatalog *catalog_of(const Self *self) {
  return cw_panel_level(&self->panel)->catalog;
}

static const CwBrowserItem *item_at(const Self *self, guint position) {
  return position < self->listed->len ? &g_array_index(self->listed, CwBrowserItem, position)
                                      : NULL;
}

static const CwBrowserItem *selected(const Self *self) {
  return item_at(self, gtk_single_selection_get_selected(self->selection));
}

/* The built-in entity types are no definitions. */
static bool can_edit(const Self *self, const CwBrowserItem *item) {
  return item && cw_catalog_find(catalog_of(self), item->kind, item->name);
}

static void edit(const Self *self) {
  const CwBrowserItem *item = selected(self);
  if (can_edit(self, item))
    cw_workbench_inspect(self->panel.workbench, item->kind, item->name);
}

static void duplicate(const Self *self) {
  cw_ask_new_definition(self->panel.workbench, selected(self)->kind, selected(self)->name);
}

static void choose(const Self *self, guint position) {
  gtk_single_selection_set_selected(self->selection, position);
  CwBrowserItem item = *item_at(self, position);
  g_autofree char *key = cw_browser_key(&item);
  /* The list would otherwise change under the pointer. */
  if (!g_str_equal(self->folder, RECENT))
    cw_preference_put_first(RECENT, key, true, MOST_RECENT);
  if (!cw_browser_choose(self->panel.workbench, &item))
    edit(self);
}

static void on_tile_menu(GtkGesture *click, int clicks, double x, double y, GtkListItem *tile) {
  Self *self = g_object_get_data(G_OBJECT(tile), "library");
  const CwBrowserItem *item = item_at(self, gtk_list_item_get_position(tile));
  g_autoptr(GMenuModel) menu =
      cw_definition_menu_new(self->menu, self->panel.workbench, item->kind, item->name);
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
  cw_translate_point(gtk_list_item_get_child(tile), gtk_widget_get_parent(self->menu), x, y, &x,
                     &y);
  gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_tile_click(GtkGesture *click, int clicks, double x, double y, GtkListItem *tile) {
  const Self *self = g_object_get_data(G_OBJECT(tile), "library");
  /* Otherwise the grid would take the focus, and the tool would miss its keys. */
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
  choose(self, gtk_list_item_get_position(tile));
  if (clicks == 2)
    edit(self);
  gtk_widget_activate_action(gtk_list_item_get_child(tile), "win.focus-viewport", NULL);
}

static GdkContentProvider *on_tile_drag(GtkDragSource *source, double x, double y,
                                        GtkListItem *tile) {
  GdkTexture *texture =
      cw_portrait_texture(gtk_widget_get_first_child(gtk_list_item_get_child(tile)));
  /* Beside the pointer, where it doesn't hide the tool's preview. */
  gtk_drag_source_set_icon(source, GDK_PAINTABLE(texture), -THUMBNAIL_SIDE / 4,
                           -THUMBNAIL_SIDE / 4);
  return gdk_content_provider_new_typed(CW_TYPE_LIBRARY_ITEM, gtk_list_item_get_item(tile));
}

static void set_up_tile(GtkListItemFactory *factory, GtkListItem *tile, Self *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkGesture *click = gtk_gesture_click_new();
  GtkGesture *context = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  GtkDragSource *drag = gtk_drag_source_new();
  gtk_box_append(GTK_BOX(box), cw_portrait_new(self->panel.workbench, THUMBNAIL_SIDE));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                            "wrap", true, "lines", 2, "justify", GTK_JUSTIFY_CENTER,
                                            "max-width-chars", 1, NULL));
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                              1, "css-classes", (const char *[]){"kind", "dim-label", NULL}, NULL));
  g_object_set_data(G_OBJECT(tile), "library", self);
  g_signal_connect(click, "released", G_CALLBACK(on_tile_click), tile);
  g_signal_connect(context, "released", G_CALLBACK(on_tile_menu), tile);
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(context));
  g_signal_connect(drag, "prepare", G_CALLBACK(on_tile_drag), tile);
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(drag));
  gtk_list_item_set_child(tile, box);
}

static void bind_tile(GtkListItemFactory *factory, GtkListItem *tile, const Self *self) {
  const CwBrowserItem *item = &CW_LIBRARY_ITEM(gtk_list_item_get_item(tile))->item;
  GtkWidget *box = gtk_list_item_get_child(tile);
  GtkWidget *caption = gtk_widget_get_last_child(box);
  const char *kind = _(cw_definition_kind(item->kind, NULL)->label);
  g_autofree char *help = g_strdup_printf("%s: %s", kind, item->label);
  /* A space of no width lets a long name wrap after an underscore. */
  g_autoptr(GString) label = g_string_new(item->label);
  g_string_replace(label, "_", "_\u200b", 0);
  cw_portrait_show(gtk_widget_get_first_child(box), item->kind, item->name);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_prev_sibling(caption)), label->str);
  /* A knight is both a model and an NPC type, with one picture. */
  gtk_label_set_text(GTK_LABEL(caption), kind);
  gtk_widget_set_visible(caption, !self->kind);
  cw_describe(box, help, NULL);
}

static void list_folders(const Self *self) {
  g_autoptr(CwValue) folders = cw_browser_folders(catalog_of(self));
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  g_array_append_vals(
      choices,
      (CwChoice[]){{"", _("All folders")}, {FAVOURITES, _("Favourites")}, {RECENT, _("Recent")}},
      3);
  for (size_t i = 0; i < cw_value_count(folders); i++) {
    g_autofree char *name = g_strconcat("/", cw_value_key(folders, i), NULL);
    g_array_append_vals(choices, &(CwChoice){g_intern_string(name), cw_value_key(folders, i)}, 1);
  }
  cw_choices_show(self->folders, (CwChoice *)choices->data, self->folder, false);
}

static GArray *find_items(const Self *self, const char *folder) {
  bool is_folder = folder[0] == '/';
  g_autoptr(CwValue) none = cw_value_new_list();
  const CwValue *picked = is_folder || !folder[0] ? NULL
                          : cw_preference(folder) ? cw_preference(folder)
                                                  : none;
  return cw_browser_items(self->source,
                          &(CwBrowserFilter){self->kind,
                                             gtk_editable_get_text(GTK_EDITABLE(self->search)),
                                             is_folder ? folder + 1 : NULL, picked});
}

static void list_items(Self *self) {
  self->source = cw_catalog_ref(catalog_of(self));
  list_folders(self);
  g_autoptr(GArray) items = find_items(self, self->folder);
  gtk_widget_set_visible(self->nothing, items->len == 0);
  /* An import leaves its folder chosen, which would hide all else from a search. */
  if (items->len == 0 && self->folder[0] && *gtk_editable_get_text(GTK_EDITABLE(self->search))) {
    g_array_unref(items);
    items = find_items(self, "");
  }
  gtk_label_set_text(GTK_LABEL(self->nothing), items->len
                                                   ? _("Nothing here matches. In other folders:")
                                                   : _("Nothing here matches."));
  guint before = self->listed->len;
  if (items->len == before &&
      (before == 0 || memcmp(items->data, self->listed->data, before * sizeof(CwBrowserItem)) == 0))
    return;
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < items->len; i++) {
    CwLibraryItem *object = g_object_new(CW_TYPE_LIBRARY_ITEM, NULL);
    object->item = g_array_index(items, CwBrowserItem, i);
    g_ptr_array_add(objects, object);
  }
  g_array_unref(self->listed);
  self->listed = g_steal_pointer(&items);
  g_list_store_splice(self->store, 0, before, objects->pdata, objects->len);
}

static void enable_buttons(const Self *self) {
  gtk_widget_set_sensitive(self->duplicate, can_edit(self, selected(self)));
  gtk_widget_set_sensitive(self->edit, can_edit(self, selected(self)));
}

static void refresh(Self *self) {
  if (self->source != catalog_of(self)) {
    cw_catalog_unref(self->source);
    list_items(self);
  }
  for (guint i = 0; i < self->listed->len; i++)
    if (cw_browser_is_in_hand(self->panel.workbench, item_at(self, i)))
      gtk_single_selection_set_selected(self->selection, i);
  enable_buttons(self);
}

static void filter(GtkWidget *widget) {
  g_clear_pointer(&((Self *)widget)->source, cw_catalog_unref);
  cw_refresh_soon(widget);
}

static void choose_kind(const char *name, void *widget) {
  ((Self *)widget)->kind = name[0] ? name : NULL;
  filter(widget);
}

static void choose_folder(const char *name, void *widget) {
  ((Self *)widget)->folder = name;
  filter(widget);
}

static void on_browse(Self *self, const char *folder) {
  g_autofree char *name = g_strconcat("/", folder, NULL);
  gtk_editable_set_text(GTK_EDITABLE(self->search), "");
  gtk_drop_down_set_selected(GTK_DROP_DOWN(self->kinds), 0);
  choose_folder(g_intern_string(name), self);
}

static void on_preferences(Self *self) {
  if (g_str_equal(self->folder, FAVOURITES))
    filter(GTK_WIDGET(self));
}

static void choose_first(Self *self) {
  refresh(self);
  if (self->listed->len == 0)
    return;
  choose(self, 0);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-viewport", NULL);
}

static GtkWidget *kinds_new(GtkWidget *widget) {
  GtkWidget *kinds = cw_choices_new(choose_kind, widget);
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  g_array_append_vals(choices, &(CwChoice){"", _("Everything")}, 1);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    g_array_append_vals(choices, &(CwChoice){(*kind)->name, _((*kind)->label)}, 1);
  cw_choices_show(kinds, (CwChoice *)choices->data, "", false);
  cw_describe(kinds, _("Kind"), _("The kind of thing that is listed"));
  return kinds;
}

static void make_new(GSimpleAction *action, GVariant *kind, void *workbench) {
  cw_ask_new_definition(workbench, g_variant_get_string(kind, NULL), NULL);
}

static void fill_menu(GtkWidget *button, CwWorkbench *workbench) {
  /* These are made from a selection or from the camera, and would be empty. */
  static const char *const made_elsewhere[] = {"prefab", "group", "bookmark", "world", NULL};
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) kinds = g_menu_new();
  g_autoptr(GMenu) others = g_menu_new();
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    g_autofree char *action = g_strconcat("library.new::", (*kind)->name, NULL);
    if (!g_strv_contains(made_elsewhere, (*kind)->name))
      g_menu_append(kinds, _((*kind)->label), action);
  }
  g_menu_append(others, _("Prefab from the Selection…"), "win.make-prefab");
  g_menu_append(others, _("Import…"), "win.import");
  g_menu_append(others, _("Import a Folder…"), "win.import-folder");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(kinds));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(group), &(GActionEntry){"new", make_new, "s"}, 1,
                                  workbench);
  gtk_widget_insert_action_group(button, "library", G_ACTION_GROUP(group));
}

static void on_selected(GtkWidget *widget) {
  if (gtk_widget_get_root(widget))
    enable_buttons((Self *)widget);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  self->store = g_list_store_new(CW_TYPE_LIBRARY_ITEM);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->store));
  self->listed = g_array_new(false, false, sizeof(CwBrowserItem));
  gtk_single_selection_set_autoselect(self->selection, false);
  cw_panel_fill(&self->kinds, kinds_new(GTK_WIDGET(self)));
  self->folder = "";
  cw_panel_fill(&self->folders, cw_choices_new(choose_folder, self));
  cw_describe(self->folders, _("Folder"), _("The part of the library that is listed"));
  g_signal_connect_object(workbench, "browse", G_CALLBACK(on_browse), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(on_preferences), self,
                          G_CONNECT_SWAPPED);
  fill_menu(self->add, workbench);
  g_autoptr(GObject) factory = (GObject *)gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_tile), self);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_tile), self);
  g_object_set(self->grid, "factory", factory, "model", self->selection, NULL);
  g_signal_connect_object(self->selection, "notify::selected", G_CALLBACK(on_selected), self,
                          G_CONNECT_SWAPPED);
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
  CW_PANEL_SYNC(self, workbench, "tool-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(search),
                                             CW_CHILD(kinds),
                                             CW_CHILD(folders),
                                             CW_CHILD(menu),
                                             CW_CHILD(add),
                                             CW_CHILD(duplicate),
                                             CW_CHILD(edit),
                                             CW_CHILD(nothing),
                                             CW_CHILD(grid),
                                             CW_HANDLER(filter),
                                             CW_HANDLER(choose_first),
                                             CW_HANDLER(duplicate),
                                             CW_HANDLER(edit),
                                             CW_HANDLER(choose),
                                             {NULL}};

const CwPanelInfo cw_library = {"CwLibraryPage", "library.ui",       sizeof(Self),
                                bindings,        G_CALLBACK(attach), G_CALLBACK(clear)};
