#include "app/panels/outliner.h"

#include "app/dialogs/naming.h"
#include "app/panels/outline.h"
#include "app/widgets/context_menu.h"
#include "app/widgets/widgets.h"
#include "tools/commands.h"

static const struct {
  const char *field, *label, *icon, *icon_when_on;
} switches[] = {
    {"isolated", N_("Isolate"), "find-location-symbolic", "find-location-symbolic"},
    {"locked", N_("Lock"), "changes-allow-symbolic", "changes-prevent-symbolic"},
    {"hidden", N_("Hide"), "view-reveal-symbolic", "view-conceal-symbolic"},
};

typedef struct {
  CwPanel panel;
  CwOutline *outline;
  GHashTable *bound; /* the widgets of the rows in sight */
  GtkWidget *list;
  CwId revealed;
} Self;

typedef struct {
  Self *outliner;
  CwOutlineRow row;
  GtkWidget *fold, *icon, *title, *detail, *switches[G_N_ELEMENTS(switches)];
} RowView;

static void clear(Self *self) {
  g_object_unref(self->outline);
  g_hash_table_unref(self->bound);
}

static const char *kind_of(const CwOutlineRow *row) {
  return row->group ? "group" : "layer";
}

static const char *name_of(const CwOutlineRow *row) {
  return g_quark_to_string(row->group ? row->group : row->layer);
}

static const char *icon_of(const CwEntity *entity) {
  return entity->type->icon ? entity->type->icon : "cw-point-symbolic";
}

static void set_style(GtkWidget *widget, const char *style, bool on) {
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

static void show_heading(const RowView *view, const CwLevel *level) {
  const CwOutlineRow *row = &view->row;
  const CwValue *values = cw_catalog_find(level->catalog, kind_of(row), name_of(row));
  g_autofree char *count = g_strdup_printf("%u", row->count);
  gtk_label_set_text(GTK_LABEL(view->title), name_of(row));
  gtk_label_set_text(GTK_LABEL(view->detail), count);
  gtk_button_set_icon_name(GTK_BUTTON(view->fold),
                           row->open ? "pan-down-symbolic" : "pan-end-symbolic");
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    bool on = cw_value_get_bool(values, switches[i].field);
    g_autofree char *name = g_strdup_printf("%s %s", _(switches[i].label), name_of(row));
    g_object_set(view->switches[i], "active", on, "icon-name",
                 on ? switches[i].icon_when_on : switches[i].icon, NULL);
    cw_describe(view->switches[i], name, NULL);
  }
}

static void show_row(GtkWidget *widget) {
  const RowView *view = cw_state(widget);
  const CwOutlineRow *row = &view->row;
  CwWorkbench *workbench = view->outliner->panel.workbench;
  const CwLevel *level = cw_document_level(workbench->document);
  const CwEntity *entity = cw_level_entity(level, row->id);
  bool is_layer = !row->id && !row->group;
  gtk_widget_set_margin_start(widget, (row->id ? 12 : 0) + (row->group ? 12 : 0));
  gtk_widget_set_visible(view->fold, !row->id);
  gtk_widget_set_visible(view->icon, row->id);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    gtk_widget_set_visible(view->switches[i], !row->id);
  set_style(view->title, "heading", is_layer);
  set_style(view->title, "accent", is_layer && g_str_equal(name_of(row), workbench->layer));
  set_style(view->title, "dim-label",
            entity && (cw_level_is_hidden(level, entity) || cw_level_is_locked(level, entity)));
  if (!row->id) {
    show_heading(view, level);
  } else if (entity) {
    g_autofree char *id = g_strdup_printf("#%u", entity->id);
    gtk_image_set_from_icon_name(GTK_IMAGE(view->icon), icon_of(entity));
    gtk_label_set_text(GTK_LABEL(view->title), cw_entity_title(entity));
    gtk_label_set_text(GTK_LABEL(view->detail), id);
  }
}

static void on_fold(const RowView *view) {
  CwOutlineRow row = view->row;
  cw_outline_fold(view->outliner->outline, &row);
}

static void on_switch(GtkWidget *button, const RowView *view) {
  CwWorkbench *workbench = view->outliner->panel.workbench;
  size_t index = GPOINTER_TO_SIZE(g_object_get_data(G_OBJECT(button), "index"));
  bool on = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));
  g_autoptr(CwValue) operation = cw_definition_change(
      cw_document_level(workbench->document), kind_of(&view->row), name_of(&view->row),
      switches[index].field, on ? cw_value_new_bool(true) : NULL);
  if (g_str_equal(switches[index].field, "isolated"))
    cw_command_isolate(workbench, kind_of(&view->row), name_of(&view->row));
  else
    cw_workbench_apply(workbench, _(switches[index].label), operation);
}

static void on_right_click(GtkGesture *click, int count, double x, double y, const RowView *view) {
  CwWorkbench *workbench = view->outliner->panel.workbench;
  g_autoptr(CwSelection) pointed = cw_selection_new();
  GtkWidget *list = view->outliner->list;
  graphene_point_t at;
  if (!view->row.id ||
      !gtk_widget_compute_point(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click)), list,
                                &GRAPHENE_POINT_INIT(x, y), &at))
    return;
  g_array_append_val(pointed->ids, view->row.id);
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
  if (!cw_selection_has(cw_document_selection(workbench->document), view->row.id))
    cw_document_select(workbench->document, pointed, CW_SELECT_REPLACE);
  cw_show_context_menu(workbench, list, at.x, at.y);
}

static void set_up(GtkListItemFactory *factory, GtkListItem *item, Self *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
  RowView *view = cw_state_new(box, sizeof(RowView), NULL);
  *view = (RowView){self, .fold = cw_icon_button("pan-down-symbolic", _("Open or close")),
                    .icon = g_object_new(GTK_TYPE_IMAGE, "margin-end", 5, "opacity", 0.6, NULL),
                    .title = cw_label("", NULL), .detail = gtk_label_new("")};
  gtk_widget_set_hexpand(view->title, true);
  g_object_set(view->detail, "margin-end", 4, "css-classes",
               (const char *[]){"dim-label", "caption", NULL}, NULL);
  g_signal_connect_swapped(view->fold, "clicked", G_CALLBACK(on_fold), view);
  gtk_box_append(GTK_BOX(box), view->fold);
  gtk_box_append(GTK_BOX(box), view->icon);
  gtk_box_append(GTK_BOX(box), view->title);
  gtk_box_append(GTK_BOX(box), view->detail);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    view->switches[i] = cw_icon_toggle(switches[i].icon, _(switches[i].label));
    g_object_set_data(G_OBJECT(view->switches[i]), "index", GSIZE_TO_POINTER(i));
    gtk_widget_add_css_class(view->switches[i], "switch");
    g_signal_connect(view->switches[i], "clicked", G_CALLBACK(on_switch), view);
    gtk_box_append(GTK_BOX(box), view->switches[i]);
  }
  GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  g_signal_connect(click, "pressed", G_CALLBACK(on_right_click), view);
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(click));
  gtk_list_item_set_child(item, box);
}

static void bind(GtkListItemFactory *factory, GtkListItem *item, Self *self) {
  GtkWidget *widget = gtk_list_item_get_child(item);
  ((RowView *)cw_state(widget))->row = *cw_outline_row(gtk_list_item_get_item(item));
  g_hash_table_add(self->bound, widget);
  show_row(widget);
}

static void unbind(GtkListItemFactory *factory, GtkListItem *item, Self *self) {
  g_hash_table_remove(self->bound, gtk_list_item_get_child(item));
}

/* Scrolls to an object that is selected alone, once. */
static void reveal_selection(Self *self) {
  const GArray *ids = cw_document_selection(self->panel.workbench->document)->ids;
  CwId id = ids->len == 1 ? g_array_index(ids, CwId, 0) : 0;
  if (id && id != self->revealed) {
    g_autoptr(GtkBitset) rows =
        gtk_selection_model_get_selection(GTK_SELECTION_MODEL(self->outline));
    if (!gtk_bitset_is_empty(rows))
      gtk_widget_activate_action(self->list, "list.scroll-to-item", "u",
                                 gtk_bitset_get_minimum(rows));
  }
  self->revealed = id;
}

static void refresh(Self *self) {
  cw_outline_update(self->outline);
  g_autoptr(GList) widgets = g_hash_table_get_keys(self->bound);
  for (GList *item = widgets; item; item = item->next)
    show_row(item->data);
  reveal_selection(self);
}

static void on_activate(Self *self, unsigned position) {
  g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->outline), position);
  const CwOutlineRow *row = cw_outline_row(item);
  if (row->id)
    cw_command_frame(self->panel.workbench);
  else
    cw_workbench_inspect(self->panel.workbench, kind_of(row), name_of(row));
}

static void on_search(const Self *self, GtkEditable *entry) {
  cw_outline_search(self->outline, gtk_editable_get_text(entry));
}

static void add_layer(const Self *self) {
  cw_ask_new_definition(self->panel.workbench, "layer", NULL);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  self->outline = cw_outline_new(workbench);
  self->bound = g_hash_table_new(NULL, NULL);
  g_autoptr(GObject) factory = (GObject *)gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up), self);
  g_signal_connect(factory, "bind", G_CALLBACK(bind), self);
  g_signal_connect(factory, "unbind", G_CALLBACK(unbind), self);
  g_object_set(self->list, "factory", factory, "model", self->outline, NULL);
  cw_describe(self->list, _("Outliner"),
              _("Double-click an object to frame it, or a layer or group to edit it"));
  /* Rows don't change in the middle of a drag in any way that is worth its frames. */
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
  CW_PANEL_SYNC(self, workbench->document, "selection-changed", refresh);
  CW_PANEL_SYNC(self, workbench, "tool-changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(list), CW_HANDLER(on_search), CW_HANDLER(add_layer), CW_HANDLER(on_activate), {NULL}};

const CwPanelInfo cw_outliner = {"CwOutliner", "outliner.ui",      sizeof(Self),
                                 bindings,     G_CALLBACK(attach), G_CALLBACK(clear)};
