#include "app/widgets/properties.h"

#include "app/widgets/field_editor.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "base/color.h"

static const CwChoice kinds[] = {
    {"text", N_("Text")},    {"number", N_("Number")}, {"bool", N_("On or off")},
    {"color", N_("Colour")}, {"vector", N_("Vector")}, {NULL},
};
static const CwField blanks[] = {
    {"text", CW_FIELD_TEXT, .initial = ""},
    {"number", CW_FIELD_NUMBER, .initial = "0"},
    {"bool", CW_FIELD_BOOL, .initial = "false"},
    {"color", CW_FIELD_COLOR, .initial = "#ffffff"},
    {"vector", CW_FIELD_VECTOR, .initial = "0,0,0"},
    {NULL},
};
static const CwField kind_field = {"kind", CW_FIELD_CHOICE, N_("Kind of property"),
                                   N_("What the new property holds"), .choices = kinds};

typedef struct {
  CwPropertyEdited edited;
  void *data;
  GtkWidget *form, *name;
  GArray *fields; /* CwField */
  const CwField *blank;
} Properties;

static void clear_properties(void *data) {
  g_array_unref(((Properties *)data)->fields);
}

static CwFieldKind kind_of(const CwValue *value) {
  CwColor color;
  g_autoptr(CwValue) vector = cw_value_kind(value) == CW_VALUE_LIST
                                  ? cw_field_check(cw_fields_find(blanks, "vector"), value, NULL)
                                  : NULL;
  switch (cw_value_kind(value)) {
  case CW_VALUE_BOOL:
    return CW_FIELD_BOOL;
  case CW_VALUE_NUMBER:
    return CW_FIELD_NUMBER;
  case CW_VALUE_LIST:
    return vector ? CW_FIELD_VECTOR : CW_FIELD_LIST;
  case CW_VALUE_MAP:
    return CW_FIELD_MAP;
  default:
    return cw_color_parse(cw_value_text(value), &color) ? CW_FIELD_COLOR : CW_FIELD_TEXT;
  }
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const Properties *properties = data;
  properties->edited(field->name, value, properties->data);
}

static void on_kind(const CwField *field, const CwValue *value, int axis, void *data) {
  ((Properties *)data)->blank = cw_fields_find(blanks, cw_value_text(value));
}

static void add_property(Properties *properties) {
  g_autofree char *name =
      g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(properties->name))));
  g_autoptr(CwValue) value = cw_field_parse(properties->blank, properties->blank->initial, NULL);
  if (name[0] && !cw_fields_find((const CwField *)properties->fields->data, name))
    properties->edited(name, value, properties->data);
  gtk_editable_set_text(GTK_EDITABLE(properties->name), "");
}

static GtkWidget *adder_new(Properties *properties) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *kind = cw_field_editor_new(&kind_field, on_kind, properties);
  GtkWidget *add = cw_icon_button("list-add-symbolic", _("Add the property"));
  g_autoptr(CwValue) first = cw_value_new_text(kinds[0].name);
  properties->name = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("New property"),
                                  "width-chars", 8, "hexpand", true, NULL);
  cw_describe(properties->name, _("New property"),
              _("The name of a value of your own, for the game to read"));
  cw_field_editor_show(kind, first, 0, NULL);
  gtk_widget_set_hexpand(kind, false);
  g_signal_connect_swapped(properties->name, "activate", G_CALLBACK(add_property), properties);
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_property), properties);
  gtk_widget_add_css_class(GTK_WIDGET(box), "compact");
  gtk_box_append(box, properties->name);
  gtk_box_append(box, kind);
  gtk_box_append(box, add);
  return GTK_WIDGET(box);
}

GtkWidget *cw_properties_new(CwPropertyEdited edited, void *data) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  Properties *properties = cw_state_new(box, sizeof(Properties), clear_properties);
  *properties = (Properties){edited, data, cw_form_new(CW_FORM_ROWS, on_edited, properties),
                             .fields = g_array_new(true, true, sizeof(CwField)), .blank = blanks};
  gtk_box_append(GTK_BOX(box), cw_label(_("Properties"), "panel-heading"));
  gtk_box_append(GTK_BOX(box), properties->form);
  gtk_box_append(GTK_BOX(box), adder_new(properties));
  return box;
}

void cw_properties_show(GtkWidget *properties, const CwValue *values, const CwValue *mixed) {
  Properties *state = cw_state(properties);
  bool same = state->fields->len == cw_value_count(values);
  for (size_t i = 0; same && i < state->fields->len; i++) {
    const CwField *field = &g_array_index(state->fields, CwField, i);
    same = g_str_equal(field->name, cw_value_key(values, i)) &&
           field->kind == kind_of(cw_value_item(values, i));
  }
  if (!same) {
    cw_form_clear(state->form);
    g_array_set_size(state->fields, (unsigned)cw_value_count(values));
    for (size_t i = 0; i < state->fields->len; i++) {
      const char *name = g_intern_string(cw_value_key(values, i));
      g_array_index(state->fields, CwField, i) =
          (CwField){name, kind_of(cw_value_item(values, i)), name[0] ? name : " "};
      cw_form_add_field(state->form, &g_array_index(state->fields, CwField, i));
    }
  }
  cw_form_show(state->form, &(CwFormValues){values, values, mixed});
}

CwValue *cw_property_change(const char *name, const CwValue *value) {
  CwValue *change = cw_value_new_map();
  cw_value_set(change, name, value ? cw_value_ref(value) : cw_value_new_null());
  return change;
}
