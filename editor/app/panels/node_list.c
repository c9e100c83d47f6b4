#include "app/panels/node_list.h"

#include "app/widgets/field_editor.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "formats/library.h"
#include "schema/schemas.h"
#include "tools/commands.h"
#include "tools/names.h"

/* A mesh with more is a whole scene, whose nodes are better taken by patterns. */
enum {
  MOST_ROWS = 60
};

static const struct {
  const char *field, *icon, *label;
} switches[] = {
    {CW_KEY_HIDE_NODES, "view-reveal-symbolic", N_("Shown")},
    {CW_KEY_SKIP_NODES, "cw-volume-symbolic", N_("Solid")},
    {CW_KEY_UNBAKED_NODES, "cw-navmesh-symbolic", N_("Baked")},
};

static const CwField area_field = {"area",
                                   CW_FIELD_REFERENCE,
                                   N_("Area"),
                                   N_("What their tops become"),
                                   .refers_to = "area",
                                   .unset = N_("Automatic")};

typedef struct {
  CwWorkbench *workbench;
  const char *model;
  GtkBox *rows;
  GtkWidget *form;
  CwAsset *listed;
  bool is_showing;
} List;

typedef struct {
  List *list;
  const char *pattern; /* interned */
  guint surface;       /* the first of the node's */
  GtkWidget *switches[G_N_ELEMENTS(switches)], *area, *split;
} Row;

static void clear_list(void *list) {
  cw_asset_unref(((List *)list)->listed);
}

static const CwLevel *level_of(const List *list) {
  return cw_document_level(list->workbench->document);
}

static const CwModel *model_of(const List *list) {
  return cw_catalog_model(level_of(list)->catalog, list->model);
}

static bool matches(const Row *row, const char *patterns) {
  g_autofree bool *surfaces =
      *patterns ? cw_mesh_match_nodes(cw_asset_mesh(row->list->listed), patterns) : NULL;
  return surfaces && surfaces[row->surface];
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const List *list = data;
  g_autoptr(CwValue) operation =
      cw_definition_change(level_of(list), "model", list->model, field->name, cw_value_ref(value));
  cw_workbench_apply(list->workbench, _(field->label), operation);
}

static void on_switched(GtkWidget *button, const Row *row) {
  for (size_t i = 0; !row->list->is_showing && i < G_N_ELEMENTS(switches); i++) {
    if (button != row->switches[i])
      continue;
    const char *old = cw_value_get_text(model_of(row->list)->values, switches[i].field);
    g_autofree char *names = cw_names_toggled(old, row->pattern);
    g_autoptr(CwValue) value = *names ? cw_value_new_text(names) : NULL;
    if (matches(row, old) && matches(row, names))
      cw_workbench_tell(row->list->workbench,
                        _("A pattern below, or a node above it, decides for this one"));
    else
      on_edited(cw_fields_find(cw_model_schema.fields, switches[i].field), value, 0, row->list);
    cw_refresh_soon(gtk_widget_get_parent(GTK_WIDGET(row->list->rows)));
  }
}

static void on_area(const CwField *field, const CwValue *area, int axis, void *data) {
  const Row *row = data;
  const CwValue *old = cw_value_get(model_of(row->list)->values, CW_KEY_NODE_AREAS);
  g_autoptr(CwValue) rules = cw_value_new_list(), rule = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(old); i++)
    if (!g_str_equal(cw_value_get_text(cw_value_item(old, i), CW_KEY_NODES), row->pattern))
      cw_value_append(rules, cw_value_ref(cw_value_item(old, i)));
  cw_value_set_text(rule, CW_KEY_NODES, row->pattern);
  cw_value_set(rule, CW_KEY_AREA, cw_value_ref(area));
  if (*cw_value_text(area))
    cw_value_append(rules, g_steal_pointer(&rule));
  on_edited(cw_fields_find(cw_model_schema.fields, CW_KEY_NODE_AREAS),
            cw_value_count(rules) > 0 ? rules : NULL, 0, row->list);
}

static void split(const Row *row) {
  const List *list = row->list;
  g_autofree char *name = cw_catalog_free_name(level_of(list)->catalog, "model", row->pattern);
  g_autoptr(CwValue) operation = cw_operation_new("split");
  cw_value_set_text(operation, CW_KEY_MODEL, list->model);
  cw_value_set_text(operation, CW_KEY_NODES, row->pattern);
  cw_value_set_text(operation, CW_KEY_NAME, name);
  if (cw_workbench_apply(list->workbench, NULL, operation))
    cw_workbench_tell(list->workbench, _("“%s” is now a model of its own"), name);
}

static GtkWidget *row_new(List *list, const char *node, guint surface) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkBox *controls = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
  g_autofree char *pattern = g_strdelimit(g_strdup(node), ",", '?');
  Row *row = cw_state_new(widget, sizeof(Row), NULL);
  *row = (Row){list, g_intern_string(pattern), surface,
               .area = cw_field_editor_new(&area_field, on_area, row)};
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    g_autofree char *label = g_strdup_printf("%s: %s", _(switches[i].label), node);
    row->switches[i] = cw_icon_toggle(switches[i].icon, label);
    g_signal_connect(row->switches[i], "toggled", G_CALLBACK(on_switched), row);
    gtk_box_append(controls, row->switches[i]);
  }
  g_autofree char *label = g_strdup_printf(_("Split off %s"), node);
  row->split = cw_icon_button("edit-cut-symbolic", label);
  g_signal_connect_swapped(row->split, "clicked", G_CALLBACK(split), row);
  gtk_box_append(controls, row->area);
  gtk_box_append(controls, row->split);
  gtk_box_append(GTK_BOX(widget), cw_label(node, NULL));
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(controls));
  return widget;
}

static void list_nodes(List *list, CwAsset *asset) {
  const CwMesh *mesh = cw_asset_mesh(asset);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  cw_asset_unref(list->listed);
  list->listed = cw_asset_ref(asset);
  cw_box_clear(list->rows);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    char *node = g_array_index(mesh->surfaces, CwSurface, i).node;
    if (*node && g_hash_table_add(seen, node) && g_hash_table_size(seen) <= MOST_ROWS)
      gtk_box_append(list->rows, row_new(list, node, i));
  }
  if (g_hash_table_size(seen) > MOST_ROWS)
    gtk_box_append(list->rows, cw_note(_("There are more, which the patterns below can name.")));
}

static void show_row(const Row *row, const CwValue *values) {
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->switches[i]),
                                 !matches(row, cw_value_get_text(values, switches[i].field)));
  const CwValue *rules = cw_value_get(values, CW_KEY_NODE_AREAS), *area = NULL;
  for (size_t i = 0; i < cw_value_count(rules); i++)
    if (matches(row, cw_value_get_text(cw_value_item(rules, i), CW_KEY_NODES)))
      area = cw_value_get(cw_value_item(rules, i), CW_KEY_AREA);
  cw_field_editor_show(row->area, area, 0, level_of(row->list)->catalog);
  gtk_widget_set_sensitive(row->split, !matches(row, cw_value_get_text(values, CW_KEY_HIDE_NODES)));
}

static void refresh(GtkWidget *widget) {
  List *list = cw_state(widget);
  const CwModel *model = model_of(list);
  if (list->listed != model->asset)
    list_nodes(list, model->asset);
  list->is_showing = true;
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(list->rows)); GTK_IS_BOX(row);
       row = gtk_widget_get_next_sibling(row))
    show_row(cw_state(row), model->values);
  list->is_showing = false;
  cw_form_show(list->form,
               &(CwFormValues){model->values,
                               cw_level_own_definition(level_of(list), "model", list->model)});
}

GtkWidget *cw_node_list_new(CwWorkbench *workbench, const char *model) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  List *list = cw_state_new(widget, sizeof(List), clear_list);
  *list = (List){workbench, model, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6)),
                 cw_form_new(CW_FORM_ROWS, on_edited, list)};
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    cw_form_add_field(list->form, cw_fields_find(cw_model_schema.fields, switches[i].field));
  cw_form_add_field(list->form, cw_fields_find(cw_model_schema.fields, CW_KEY_ONLY_NODES));
  gtk_widget_add_css_class(GTK_WIDGET(list->rows), "form");
  gtk_widget_add_css_class(GTK_WIDGET(list->rows), "compact");
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(list->rows));
  gtk_box_append(GTK_BOX(widget), list->form);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
