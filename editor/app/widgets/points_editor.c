#include "app/widgets/points_editor.h"

#include "app/widgets/widgets.h"

typedef struct {
  const CwField *field;
  CwFieldEdited edited;
  void *data;
  GtkWidget *rows, *add_first;
  CwValue *points;
  CwRowControl control;
} List;

typedef struct {
  List *list;
  size_t index;
  CwField field;
  GtkWidget *editor;
} Row;

static void clear_list(void *list) {
  cw_value_unref(((List *)list)->points);
}

static void clear_row(void *row) {
  g_free((char *)((Row *)row)->field.label);
}

/* Reports the points with `removed` of them gone from `index`, and `added` there unless it is NULL.
 */
static void splice(List *list, size_t index, size_t removed, const CwValue *added) {
  g_autoptr(CwValue) points = cw_value_new_list();
  size_t count = cw_value_count(list->points);
  for (size_t i = 0; i < MIN(index, count); i++)
    cw_value_append(points, cw_value_ref(cw_value_item(list->points, i)));
  if (added)
    cw_value_append(points, cw_value_ref(added));
  for (size_t i = index + removed; i < count; i++)
    cw_value_append(points, cw_value_ref(cw_value_item(list->points, i)));
  /* A second edit may come before the list is shown again. */
  cw_value_unref(list->points);
  list->points = cw_value_ref(points);
  list->edited(list->field, points, CW_WHOLE_VALUE, list->data);
}

static void on_typed(const CwField *field, const CwValue *point, int axis, void *data) {
  const Row *row = data;
  splice(row->list, row->index, 1, point);
}

static void remove_point(const Row *row) {
  splice(row->list, row->index, 1, NULL);
}

static CwVec3 point_at(const List *list, size_t index) {
  return cw_value_point(cw_value_item(list->points, index));
}

/* Half-way to the next point, or as far beyond the last as that is from the one before. */
static void add_point_after(const Row *row) {
  CwVec3 here = point_at(row->list, row->index), step = {2, 0, 0};
  if (row->index + 1 < cw_value_count(row->list->points))
    step = cw_scale(cw_subtract(point_at(row->list, row->index + 1), here), 0.5);
  else if (row->index > 0)
    step = cw_subtract(here, point_at(row->list, row->index - 1));
  g_autoptr(CwValue) point = cw_value_new_point(cw_add(here, step));
  splice(row->list, row->index + 1, 0, point);
}

static void add_first_point(List *list) {
  g_autoptr(CwValue) origin = cw_value_new_point(cw_vec3(0, 0, 0));
  splice(list, 0, 0, origin);
}

static void add_button(GtkWidget *box, const char *icon, const char *format,
                       void (*clicked)(const Row *row)) {
  Row *row = cw_state(box);
  g_autofree char *name = g_strdup_printf(format, (int)row->index + 1);
  GtkWidget *button = cw_icon_button(icon, name);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), row);
  gtk_box_append(GTK_BOX(box), button);
}

static GtkWidget *row_new(List *list, size_t index) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  Row *row = cw_state_new(box, sizeof(Row), clear_row);
  *row =
      (Row){list, index, {"point", CW_FIELD_POINT, g_strdup_printf(_("Point %d"), (int)index + 1)}};
  row->editor = list->control.create(&row->field, on_typed, row);
  gtk_widget_set_size_request(row->editor, 180, -1);
  g_autofree char *number = g_strdup_printf("%zu", index + 1);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", number, "width-chars", 3, NULL);
  gtk_widget_add_css_class(label, "dim-label");
  gtk_box_append(GTK_BOX(box), label);
  gtk_box_append(GTK_BOX(box), row->editor);
  add_button(box, "list-add-symbolic", _("Add a point after point %d"), add_point_after);
  add_button(box, "list-remove-symbolic", _("Remove point %d"), remove_point);
  return box;
}

/* Rows that stay are kept, and with them the focus. */
static void fill(GtkMenuButton *button, void *unused) {
  List *list = cw_state(button);
  size_t count = cw_value_count(list->points);
  GtkWidget *box = gtk_widget_get_first_child(list->rows);
  for (size_t i = 0; i < count || box; i++) {
    if (!box)
      gtk_box_append(GTK_BOX(list->rows), box = row_new(list, i));
    GtkWidget *next = gtk_widget_get_next_sibling(box);
    if (i < count)
      list->control.show(((Row *)cw_state(box))->editor, cw_value_item(list->points, i), 0, NULL);
    else
      gtk_box_remove(GTK_BOX(list->rows), box);
    box = next;
  }
  gtk_widget_set_visible(list->add_first, count == 0);
}

GtkWidget *cw_points_editor_new(const CwField *field, CwFieldEdited edited, void *data,
                                CwRowControl rows) {
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "popover", cw_list_popover_new(column), NULL);
  List *list = cw_state_new(button, sizeof(List), clear_list);
  *list = (List){field, edited, data, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2),
                 cw_text_button(_("Add a Point"), NULL)};
  g_signal_connect_swapped(list->add_first, "clicked", G_CALLBACK(add_first_point), list);
  gtk_box_append(GTK_BOX(column), list->rows);
  gtk_box_append(GTK_BOX(column), list->add_first);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, NULL, NULL);
  list->control = rows;
  return button;
}

void cw_points_editor_show(GtkWidget *button, const CwValue *points, bool mixed) {
  List *list = cw_state(button);
  g_autoptr(CwValue) old = list->points;
  list->points = cw_value_ref(points);
  int count = (int)cw_value_count(points);
  g_autofree char *label = g_strdup_printf(ngettext("%d point", "%d points", count), count);
  gtk_menu_button_set_label(GTK_MENU_BUTTON(button), mixed ? _("Mixed") : label);
  gtk_widget_set_sensitive(button, !mixed);
  if (gtk_widget_get_mapped(GTK_WIDGET(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)))))
    fill(GTK_MENU_BUTTON(button), NULL);
}
