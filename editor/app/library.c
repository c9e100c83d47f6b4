/* The library: every definition that the level can use, as a grid of pictures. */
#include "app/library.h"

#include "app/field_editor.h"
#include "schema/schemas.h"

enum {
  THUMBNAIL_SIDE = 56,
  MOST_COLUMNS = 8
};

G_DEFINE_FINAL_TYPE(CwLibraryItem, cw_library_item, G_TYPE_OBJECT)

static void cw_library_item_class_init(CwLibraryItemClass *class) {
}

static void cw_library_item_init(CwLibraryItem *self) {
}

typedef struct {
  CwWorkbench *workbench;
  GListStore *store;
  GtkSingleSelection *selection;
  GtkWidget *search, *nothing, *duplicate, *edit;
  const char *kind;  /* the one that is listed; NULL for all */
  GArray *listed;    /* CwBrowserItem, as in the store */
  CwCatalog *source; /* that they came from; NULL once the filter has changed */
} Library;

static void clear_library(void *data) {
  Library *library = data;
  g_object_unref(library->selection);
  g_array_unref(library->listed);
  cw_catalog_unref(library->source);
}

static const CwCatalog *catalog_of(const Library *library) {
  return cw_document_level(library->workbench->document)->catalog;
}

static const CwBrowserItem *item_at(const Library *library, guint position) {
  return position < library->listed->len ? &g_array_index(library->listed, CwBrowserItem, position)
                                         : NULL;
}

static const CwBrowserItem *selected(const Library *library) {
  return item_at(library, gtk_single_selection_get_selected(library->selection));
}

/* The built-in entity types are no definitions. */
static bool can_edit(const Library *library, const CwBrowserItem *item) {
  return item && cw_catalog_find(catalog_of(library), item->kind, item->name);
}

static void edit(const Library *library) {
  const CwBrowserItem *item = selected(library);
  if (can_edit(library, item))
    cw_workbench_inspect(library->workbench, item->kind, item->name);
}

static void duplicate(const Library *library) {
  cw_ask_new_definition(library->workbench, selected(library)->kind, selected(library)->name);
}

static void choose(const Library *library, guint position) {
  gtk_single_selection_set_selected(library->selection, position);
  if (!cw_browser_choose(library->workbench, item_at(library, position)))
    edit(library);
}

static void on_tile_click(GtkGesture *click, int clicks, double x, double y, GtkListItem *tile) {
  const Library *library = g_object_get_data(G_OBJECT(tile), "library");
  /* Otherwise the grid would take the focus, and the tool would miss its keys. */
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
  choose(library, gtk_list_item_get_position(tile));
  if (clicks == 2)
    edit(library);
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

static void set_up_tile(GtkListItemFactory *factory, GtkListItem *tile, Library *library) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkGesture *click = gtk_gesture_click_new();
  GtkDragSource *drag = gtk_drag_source_new();
  gtk_box_append(GTK_BOX(box), cw_portrait_new(library->workbench, THUMBNAIL_SIDE));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                            "wrap", true, "lines", 2, "justify", GTK_JUSTIFY_CENTER,
                                            "max-width-chars", 1, NULL));
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                              1, "css-classes", (const char *[]){"kind", "dim-label", NULL}, NULL));
  g_object_set_data(G_OBJECT(tile), "library", library);
  g_signal_connect(click, "released", G_CALLBACK(on_tile_click), tile);
  g_signal_connect(drag, "prepare", G_CALLBACK(on_tile_drag), tile);
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(drag));
  gtk_list_item_set_child(tile, box);
}

static void bind_tile(GtkListItemFactory *factory, GtkListItem *tile, const Library *library) {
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
  gtk_widget_set_visible(caption, !library->kind);
  cw_describe(box, help, NULL);
}

static void list_items(Library *library) {
  library->source = cw_catalog_ref(catalog_of(library));
  g_autoptr(GArray) items = cw_browser_items(library->source, library->kind,
                                             gtk_editable_get_text(GTK_EDITABLE(library->search)));
  gtk_widget_set_visible(library->nothing, items->len == 0);
  guint before = library->listed->len;
  if (items->len == before && (before == 0 || memcmp(items->data, library->listed->data,
                                                     before * sizeof(CwBrowserItem)) == 0))
    return;
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < items->len; i++) {
    CwLibraryItem *object = g_object_new(CW_TYPE_LIBRARY_ITEM, NULL);
    object->item = g_array_index(items, CwBrowserItem, i);
    g_ptr_array_add(objects, object);
  }
  g_array_unref(library->listed);
  library->listed = g_steal_pointer(&items);
  g_list_store_splice(library->store, 0, before, objects->pdata, objects->len);
}

static void enable_buttons(const Library *library) {
  gtk_widget_set_sensitive(library->duplicate, can_edit(library, selected(library)));
  gtk_widget_set_sensitive(library->edit, can_edit(library, selected(library)));
}

static void refresh(GtkWidget *widget) {
  Library *library = cw_state(widget);
  if (library->source != catalog_of(library)) {
    cw_catalog_unref(library->source);
    list_items(library);
  }
  for (guint i = 0; i < library->listed->len; i++)
    if (cw_browser_is_in_hand(library->workbench, item_at(library, i)))
      gtk_single_selection_set_selected(library->selection, i);
  enable_buttons(library);
}

static void filter(GtkWidget *widget) {
  g_clear_pointer(&((Library *)cw_state(widget))->source, cw_catalog_unref);
  cw_refresh_soon(widget);
}

static void choose_kind(const char *name, void *widget) {
  ((Library *)cw_state(widget))->kind = name[0] ? name : NULL;
  filter(widget);
}

static void choose_first(GtkWidget *widget) {
  const Library *library = cw_state(widget);
  refresh(widget);
  if (library->listed->len == 0)
    return;
  choose(library, 0);
  gtk_widget_activate_action(widget, "win.focus-viewport", NULL);
}

static GtkWidget *kinds_new(GtkWidget *widget) {
  GtkWidget *kinds = cw_choices_new(choose_kind, widget);
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  g_array_append_vals(choices, &(CwChoice){"", _("Everything")}, 1);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    g_array_append_vals(choices, &(CwChoice){(*kind)->name, _((*kind)->label)}, 1);
  cw_choices_show(kinds, (CwChoice *)choices->data, "", false);
  cw_describe(kinds, _("Kind"), _("The kind of thing that is listed"));
  gtk_widget_set_hexpand(kinds, true);
  return kinds;
}

static void make_new(GSimpleAction *action, GVariant *kind, void *workbench) {
  cw_ask_new_definition(workbench, g_variant_get_string(kind, NULL), NULL);
}

static GtkWidget *new_button(CwWorkbench *workbench) {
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
  g_menu_append_section(menu, NULL, G_MENU_MODEL(kinds));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic",
                                   "menu-model", menu, "has-frame", false, NULL);
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(group), &(GActionEntry){"new", make_new, "s"}, 1,
                                  workbench);
  gtk_widget_insert_action_group(button, "library", G_ACTION_GROUP(group));
  cw_describe(button, _("Add to the library"), NULL);
  return button;
}

static GtkWidget *bar_new(GtkWidget *widget, Library *library) {
  GtkBox *bar = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                             "css-classes", (const char *[]){"bar", "compact", NULL}, NULL);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *parts[] = {kinds_new(widget), new_button(library->workbench), library->duplicate,
                        library->edit};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(row), parts[i]);
  gtk_box_append(bar, library->search);
  gtk_box_append(bar, row);
  gtk_box_append(bar, library->nothing);
  cw_describe(library->search, _("Search the library"),
              _("By name or kind; Enter takes the first"));
  g_signal_connect_object(library->search, "changed", G_CALLBACK(filter), widget,
                          G_CONNECT_SWAPPED);
  g_signal_connect_swapped(library->search, "activate", G_CALLBACK(choose_first), widget);
  g_signal_connect_swapped(library->duplicate, "clicked", G_CALLBACK(duplicate), library);
  g_signal_connect_swapped(library->edit, "clicked", G_CALLBACK(edit), library);
  return GTK_WIDGET(bar);
}

static void on_selected(GtkWidget *widget) {
  if (gtk_widget_get_root(widget))
    enable_buttons(cw_state(widget));
}

GtkWidget *cw_library_new(CwWorkbench *workbench) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GListStore *store = g_list_store_new(CW_TYPE_LIBRARY_ITEM);
  Library *library = cw_state_new(widget, sizeof(Library), clear_library);
  *library = (Library){
      workbench,
      store,
      gtk_single_selection_new(G_LIST_MODEL(store)),
      g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search the library"), NULL),
      .nothing = cw_note(_("Nothing here matches.")),
      cw_icon_button("edit-copy-symbolic", _("Duplicate this definition")),
      cw_icon_button("document-edit-symbolic", _("Edit this definition")),
      .listed = g_array_new(false, false, sizeof(CwBrowserItem)),
  };
  gtk_single_selection_set_autoselect(library->selection, false);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_tile), library);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_tile), library);
  GtkWidget *grid =
      gtk_grid_view_new(GTK_SELECTION_MODEL(g_object_ref(library->selection)), factory);
  gtk_grid_view_set_max_columns(GTK_GRID_VIEW(grid), MOST_COLUMNS);
  g_signal_connect_swapped(grid, "activate", G_CALLBACK(choose), library);
  g_signal_connect_object(library->selection, "notify::selected", G_CALLBACK(on_selected), widget,
                          G_CONNECT_SWAPPED);
  gtk_widget_add_css_class(widget, "library");
  gtk_box_append(GTK_BOX(widget), bar_new(widget, library));
  gtk_box_append(GTK_BOX(widget),
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                              GTK_POLICY_NEVER, "vexpand", true, NULL));
  cw_sync(widget, workbench->document, "state-changed", refresh);
  cw_sync(widget, workbench, "tool-changed", refresh);
  return widget;
}
