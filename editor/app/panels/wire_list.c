#include "app/panels/wire_list.h"

#include "app/widgets/widgets.h"
#include "app/widgets/wire_popover.h"
#include "tools/wires.h"

#define MOST_ROWS 40

typedef struct {
  CwWorkbench *workbench;
  GtkBox *rows, *host; /* the popover's, so that it outlasts the rows that it changes */
} List;

typedef struct {
  List *list;
  CwWireKey key;
} Row;

static void on_clicked(GtkWidget *button) {
  const Row *row = cw_state(button);
  GtkWidget *popover = cw_wire_popover_new(row->list->workbench, row->key);
  graphene_rect_t bounds;
  cw_box_clear(row->list->host);
  gtk_box_append(row->list->host, popover);
  if (gtk_widget_compute_bounds(button, GTK_WIDGET(row->list->host), &bounds))
    gtk_popover_set_pointing_to(
        GTK_POPOVER(popover), &(GdkRectangle){0, (int)bounds.origin.y, 1, (int)bounds.size.height});
  gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_LEFT);
  gtk_popover_popup(GTK_POPOVER(popover));
}

static void add_row(List *list, const CwWiring *wiring, const CwWire *wire) {
  g_autofree char *sentence = cw_wire_describe(wiring, wire);
  GtkWidget *label = cw_note(sentence),
            *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);
  Row *row = cw_state_new(button, sizeof *row, NULL);
  row->list = list;
  bool is_own = cw_wire_key_of(wiring, wire, &row->key);
  gtk_widget_remove_css_class(label, "dim-label");
  gtk_widget_add_css_class(button, "wire-row");
  gtk_widget_set_sensitive(button, is_own);
  cw_describe(button, sentence,
              is_own ? _("Change or remove this wire") : _("This wire belongs to the prefab"));
  g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
  gtk_box_append(list->rows, button);
}

static void add_rows(List *list, const CwWiring *wiring, CwId id, bool outward) {
  guint count = 0;
  for (guint i = 0; i < wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(wiring, i);
    bool leaves = cw_wiring_part(wiring, wire->from).entity->id == id;
    if (outward ? !leaves : leaves || cw_wiring_part(wiring, wire->to).entity->id != id)
      continue;
    if (count == 0)
      gtk_box_append(list->rows,
                     cw_label(outward ? _("Wires out") : _("Wires in"), "panel-heading"));
    if (count++ < MOST_ROWS)
      add_row(list, wiring, wire);
  }
  g_autofree char *more = g_strdup_printf(_("And %u more"), count - MOST_ROWS);
  if (count > MOST_ROWS)
    gtk_box_append(list->rows, cw_note(more));
}

static void refresh(GtkWidget *widget) {
  List *list = cw_state(widget);
  CwDocument *document = list->workbench->document;
  g_autoptr(GPtrArray) entities =
      cw_selection_entities(cw_document_selection(document), cw_document_level(document));
  const CwEntity *entity = entities->len == 1 ? entities->pdata[0] : NULL;
  if (cw_document_in_gesture(document))
    return;
  cw_box_clear(list->rows);
  if (!entity || entity->type == &cw_prop_type)
    return;
  g_autoptr(CwWiring) wiring = cw_wiring_new(cw_document_level(document));
  add_rows(list, wiring, entity->id, false);
  add_rows(list, wiring, entity->id, true);
}

GtkWidget *cw_wire_list_new(CwWorkbench *workbench) {
  static const char *const signals[] = {"changed", "selection-changed", "state-changed"};
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  List *list = cw_state_new(widget, sizeof *list, NULL);
  *list = (List){workbench, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3)),
                 GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0))};
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(list->host));
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(list->rows));
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    cw_sync(widget, workbench->document, signals[i], refresh);
  return widget;
}
