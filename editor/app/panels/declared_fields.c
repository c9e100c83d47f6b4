#include "app/panels/declared_fields.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "schema/schemas.h"
#include "tools/commands.h"

typedef struct {
  CwWorkbench *workbench;
  const char *type;
  GtkBox *cards;
} Declarations;

typedef struct {
  const Declarations *owner;
  size_t index;
  GtkWidget *form;
} Card;

static const CwValue *list_of(const Declarations *declarations) {
  const CwLevel *level = cw_document_level(declarations->workbench->document);
  return cw_value_get(cw_catalog_find(level->catalog, "entity_type", declarations->type),
                      CW_KEY_FIELDS);
}

/* Replaces one declaration, removes it if given NULL, or adds one past the end. */
static void put(const Declarations *declarations, size_t index, const CwValue *declaration) {
  const CwValue *old = list_of(declarations);
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i <= cw_value_count(old); i++) {
    const CwValue *item = i == index ? declaration : cw_value_item(old, i);
    if (item)
      cw_value_append(list, cw_value_ref(item));
  }
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(declarations->workbench->document), "entity_type",
                           declarations->type, "fields", list);
  cw_workbench_adjust(declarations->workbench,
                      cw_fields_find(cw_definition_kind("entity_type", NULL)->fields, "fields"),
                      operation);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const Card *card = data;
  g_autoptr(CwValue) declaration = cw_value_copy(cw_value_item(list_of(card->owner), card->index));
  cw_value_set(declaration, field->name, cw_value_ref(value));
  /* What suited the old kind would make the new one invalid. */
  if (g_str_equal(field->name, "kind")) {
    const char *kind = cw_value_text(value);
    cw_value_set(declaration, "default", NULL);
    cw_value_set(declaration, "choices",
                 g_str_equal(kind, "choice")      ? cw_value_new_text("first, second")
                 : g_str_equal(kind, "reference") ? cw_value_new_text("model")
                                                  : NULL);
  }
  put(card->owner, card->index, declaration);
}

static void remove_card(const Card *card) {
  put(card->owner, card->index, NULL);
}

static GtkWidget *card_new(const Declarations *declarations, size_t index) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *remove =
      cw_text_button(_("Remove Field"), _("Entities keep the values that they have for it"));
  GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "child", box, NULL);
  Card *card = cw_state_new(expander, sizeof(Card), NULL);
  *card = (Card){declarations, index, cw_form_new(CW_FORM_ROWS, on_edited, card)};
  cw_form_add(card->form, cw_declared_field_fields, NULL);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_card), card);
  gtk_box_append(GTK_BOX(box), card->form);
  gtk_box_append(GTK_BOX(box), remove);
  gtk_widget_add_css_class(box, "compact");
  return expander;
}

static void refresh(GtkWidget *widget) {
  const Declarations *declarations = cw_state(widget);
  const CwValue *list = list_of(declarations);
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(declarations->cards));
  for (size_t i = 0; i < cw_value_count(list); i++, child = gtk_widget_get_next_sibling(child)) {
    if (!child) {
      child = card_new(declarations, i);
      gtk_expander_set_expanded(GTK_EXPANDER(child), i + 1 == cw_value_count(list));
      gtk_box_append(declarations->cards, child);
    }
    g_autoptr(CwValue) values =
        cw_fields_complete(cw_declared_field_fields, cw_value_item(list, i));
    gtk_expander_set_label(GTK_EXPANDER(child), cw_value_get_text(values, CW_KEY_NAME));
    cw_describe(child, cw_value_get_text(values, CW_KEY_NAME), NULL);
    cw_form_show(((const Card *)cw_state(child))->form,
                 &(CwFormValues){values, cw_value_item(list, i)});
  }
  for (GtkWidget *next; child; child = next) {
    next = gtk_widget_get_next_sibling(child);
    gtk_box_remove(declarations->cards, child);
  }
}

static void on_named(GtkWidget *widget, const char *name, void *unused) {
  const Declarations *declarations = cw_state(widget);
  g_autoptr(CwValue) declaration = cw_value_new_map();
  cw_value_set_text(declaration, "name", name);
  put(declarations, cw_value_count(list_of(declarations)), declaration);
}

static void add_field(GtkWidget *widget) {
  cw_ask_name(widget, _("New Field"), "", NULL, on_named, NULL);
}

GtkWidget *cw_declared_fields_new(CwWorkbench *workbench, const char *type) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *add =
      cw_text_button(_("Add Field…"), _("Give every entity of this type one more field"));
  Declarations *declarations = cw_state_new(widget, sizeof(Declarations), NULL);
  *declarations =
      (Declarations){workbench, type, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6))};
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_field), widget);
  gtk_box_append(GTK_BOX(widget), cw_label(_("Fields"), "panel-heading"));
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(declarations->cards));
  gtk_box_append(GTK_BOX(widget), add);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
