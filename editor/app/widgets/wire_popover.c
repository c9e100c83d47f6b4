#include "app/widgets/wire_popover.h"

#include "app/widgets/choices.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "edit/ops/ops.h"
#include "tools/wires.h"

/* In pixels. */
#define WIDTH 320
#define GAP 24

typedef struct {
  CwWorkbench *workbench;
  CwWireKey key;
  CwValue *shown; /* the operation that would make it; NULL until it shows */
  GtkWidget *events, *actions, *form;
} Editor;

static void clear(void *editor) {
  cw_value_unref(((Editor *)editor)->shown);
}

static void show_ports(GtkWidget *drop_down, const CwCatalog *catalog, CwPartRef ref, bool actions,
                       const char *shown) {
  g_autoptr(GArray) ports = cw_entity_ports(catalog, ref.entity, actions),
                    choices = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  g_autofree char *title = cw_part_name(ref);
  for (guint i = 0; i < ports->len; i++) {
    const CwPort *port = &g_array_index(ports, CwPort, i);
    g_autofree char *label = cw_port_describe(port, title);
    g_array_append_vals(choices, &(CwChoice){g_intern_string(port->name), g_intern_string(label)},
                        1);
  }
  cw_choices_show(drop_down, &g_array_index(choices, CwChoice, 0), shown, false);
}

static void refresh(GtkWidget *contents) {
  Editor *editor = cw_state(contents);
  const CwLevel *level = cw_document_level(editor->workbench->document);
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  const CwWire *wire = cw_wire_find(wiring, editor->key);
  if (!wire) {
    GtkWidget *popover = gtk_widget_get_ancestor(contents, GTK_TYPE_POPOVER);
    gtk_widget_set_visible(popover ? popover : gtk_widget_get_parent(contents), false);
    return;
  }
  cw_value_unref(editor->shown);
  editor->shown = cw_wire_operation_of(editor->key, wire);
  show_ports(editor->events, level->catalog, cw_wiring_part(wiring, wire->from), false,
             editor->key.event);
  show_ports(editor->actions, level->catalog, cw_wiring_part(wiring, wire->to), true,
             editor->key.action);
  cw_form_show(editor->form, &(CwFormValues){editor->shown});
}

/* Takes the value over. */
static void change(Editor *editor, const char *field, CwValue *value) {
  g_autoptr(CwValue) changed = cw_value_copy(editor->shown);
  cw_value_set(changed, field, value);
  if (editor->shown && !cw_value_equal(changed, editor->shown))
    cw_wire_replace(editor->workbench, &editor->key, changed);
}

static void on_event(const char *name, void *editor) {
  change(editor, CW_KEY_ON, cw_value_new_text(name));
}

static void on_action(const char *name, void *editor) {
  change(editor, CW_KEY_DO, cw_value_new_text(name));
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *editor) {
  change(editor, field->name, cw_value_ref(value));
}

static void on_remove(Editor *editor) {
  cw_wire_replace(editor->workbench, &editor->key, NULL);
}

static GtkWidget *add_choice(GtkBox *column, const char *name, GtkWidget *control) {
  const CwField *field = cw_fields_find(cw_wire_fields, name);
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_box_append(row, cw_form_label_new(_(field->label)));
  gtk_box_append(row, control);
  gtk_widget_set_hexpand(control, true);
  cw_describe(control, _(field->label), _(field->help));
  gtk_box_append(column, GTK_WIDGET(row));
  return control;
}

static GtkWidget *editor_new(CwWorkbench *workbench, CwWireKey key) {
  GtkWidget *contents = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4),
            *remove = cw_text_button(_("Remove Wire"), NULL);
  Editor *editor = cw_state_new(contents, sizeof *editor, clear);
  *editor = (Editor){workbench, key, NULL, .form = cw_form_new(CW_FORM_ROWS, on_edited, editor)};
  gtk_widget_add_css_class(contents, "compact");
  gtk_widget_set_size_request(contents, WIDTH, -1);
  editor->events = add_choice(GTK_BOX(contents), CW_KEY_ON, cw_choices_new(on_event, editor));
  editor->actions = add_choice(GTK_BOX(contents), CW_KEY_DO, cw_choices_new(on_action, editor));
  cw_form_add(editor->form, cw_wire_fields,
              (const char *[]){CW_KEY_ON, CW_KEY_TO, CW_KEY_DO, NULL});
  gtk_box_append(GTK_BOX(contents), editor->form);
  gtk_box_append(GTK_BOX(contents), remove);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), editor);
  cw_sync(contents, workbench->document, "changed", refresh);
  return contents;
}

GtkWidget *cw_wire_popover_new(CwWorkbench *workbench, CwWireKey key) {
  return g_object_new(GTK_TYPE_POPOVER, "child", editor_new(workbench, key), NULL);
}

static void dismiss(GtkWidget *card) {
  gtk_widget_set_visible(card, false);
}

/* Under the pointer where there is room, and otherwise over it. */
static void follow_tool(GtkWidget *card, CwWorkbench *workbench) {
  CwWireKey key = workbench->wire;
  workbench->wire.from = 0;
  gtk_widget_set_visible(card, key.from != 0);
  if (!key.from)
    return;
  GtkWidget *editor = editor_new(workbench, key);
  int height = 0, x = (int)workbench->pointer.x - WIDTH / 2, y = (int)workbench->pointer.y;
  adw_bin_set_child(ADW_BIN(card), editor);
  gtk_widget_measure(editor, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  y = y + height + 3 * GAP < workbench->camera.height ? y + GAP : y - height - 2 * GAP;
  gtk_widget_set_margin_start(card, MAX(0, MIN(x, workbench->camera.width - WIDTH - 2 * GAP)));
  gtk_widget_set_margin_top(card, MAX(0, y));
}

GtkWidget *cw_wire_card_new(CwWorkbench *workbench) {
  GtkWidget *card = g_object_new(ADW_TYPE_BIN, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START,
                                 "visible", false, NULL);
  gtk_widget_add_css_class(card, "floating");
  gtk_widget_add_css_class(card, "wire-card");
  g_signal_connect_object(workbench, "tool-changed", G_CALLBACK(follow_tool), card,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->session->playtest, "changed", G_CALLBACK(dismiss), card,
                          G_CONNECT_SWAPPED);
  return card;
}
