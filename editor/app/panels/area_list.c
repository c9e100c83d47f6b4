#include "app/panels/area_list.h"

#include "app/dialogs/naming.h"
#include "app/widgets/field_editor.h"
#include "app/widgets/swatch.h"
#include "app/widgets/widgets.h"
#include "schema/schemas.h"
#include "tools/commands.h"

enum {
  COST_WIDTH = 64
};

typedef struct {
  CwWorkbench *workbench;
  const char *name; /* interned */
  GtkWidget *cost, *blocked;
} Row;

typedef struct {
  CwWorkbench *workbench;
  GtkBox *rows;
  char *listed; /* the names and colours that the rows were made for */
} List;

static void clear_list(void *list) {
  g_free(((List *)list)->listed);
}

static void on_cost(const CwField *field, const CwValue *value, int axis, void *data) {
  const Row *row = data;
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(row->workbench->document), "area", row->name,
                           field->name, cw_value_ref(value));
  cw_workbench_adjust(row->workbench, field, operation);
}

static void edit(const Row *row) {
  cw_workbench_inspect(row->workbench, "area", row->name);
}

static void paint(const Row *row) {
  cw_workbench_set_option(row->workbench, &cw_area_tool, "area", cw_value_new_text(row->name));
  cw_workbench_set_tool(row->workbench, &cw_area_tool);
}

static GtkWidget *row_new(CwWorkbench *workbench, const char *name, const CwValue *area) {
  CwColor color;
  cw_color_parse(cw_value_get_text(area, CW_KEY_COLOR), &color);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  Row *row = cw_state_new(box, sizeof(Row), NULL);
  *row = (Row){workbench, g_intern_string(name),
               cw_field_editor_new(cw_fields_find(cw_area_schema.fields, "cost"), on_cost, row),
               cw_label(_("not walkable"), "dim-label")};
  g_autofree char *cost_name = g_strdup_printf(_("Cost of %s"), name);
  GtkWidget *entry = gtk_widget_get_first_child(row->cost);
  g_autofree char *help = g_strdup(gtk_widget_get_tooltip_text(entry));
  cw_describe(entry, cost_name, help);
  g_autofree char *paint_name = g_strdup_printf(_("Paint %s"), name);
  g_autofree char *edit_name = g_strdup_printf(_("Edit %s"), name);
  GtkWidget *parts[] = {cw_swatch_row_new(color, name), row->cost, row->blocked,
                        cw_icon_button("cw-area-symbolic", paint_name),
                        cw_icon_button("document-edit-symbolic", edit_name)};
  gtk_widget_set_hexpand(parts[0], true);
  g_object_set(row->cost, "hexpand", false, "width-request", COST_WIDTH, NULL);
  g_signal_connect_swapped(parts[3], "clicked", G_CALLBACK(paint), row);
  g_signal_connect_swapped(parts[4], "clicked", G_CALLBACK(edit), row);
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(box), parts[i]);
  return box;
}

static char *names_and_colors(const CwValue *areas) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < cw_value_count(areas); i++)
    g_string_append_printf(text, "%s%s\n", cw_value_key(areas, i),
                           cw_value_get_text(cw_value_item(areas, i), CW_KEY_COLOR));
  return g_string_free(text, false);
}

static void refresh(GtkWidget *widget) {
  List *list = cw_state(widget);
  const CwValue *areas =
      cw_catalog_list(cw_document_level(list->workbench->document)->catalog, "area");
  g_autofree char *before = list->listed;
  list->listed = names_and_colors(areas);
  if (g_strcmp0(before, list->listed) != 0) {
    cw_box_clear(list->rows);
    for (size_t i = 0; i < cw_value_count(areas); i++)
      gtk_box_append(list->rows,
                     row_new(list->workbench, cw_value_key(areas, i), cw_value_item(areas, i)));
  }
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(list->rows)); child;
       child = gtk_widget_get_next_sibling(child)) {
    const Row *row = cw_state(child);
    const CwValue *area = cw_value_get(areas, row->name);
    cw_field_editor_show(row->cost, cw_value_get(area, CW_KEY_COST), 0, NULL);
    gtk_widget_set_visible(row->cost, cw_value_get_bool(area, CW_KEY_WALKABLE));
    gtk_widget_set_visible(row->blocked, !cw_value_get_bool(area, CW_KEY_WALKABLE));
  }
}

static void add_area(CwWorkbench *workbench) {
  cw_ask_new_definition(workbench, "area", NULL);
}

GtkWidget *cw_area_list_new(CwWorkbench *workbench) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  List *list = cw_state_new(widget, sizeof(List), clear_list);
  *list = (List){workbench, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3))};
  GtkWidget *add = cw_text_button(_("New Area…"), _("Add a kind of ground with a cost of its own"));
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_area), workbench);
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(list->rows));
  gtk_box_append(GTK_BOX(widget), add);
  cw_sync(widget, workbench->document, "changed", refresh);
  return widget;
}
