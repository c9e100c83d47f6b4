#include "app/widgets/field_editor.h"

#include "app/widgets/choices.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/image_picker.h"
#include "app/widgets/library_item.h"
#include "app/widgets/name_picker.h"
#include "app/widgets/points_editor.h"
#include "app/widgets/script_editor.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

typedef struct {
  const CwField *field;
  CwFieldEdited edited;
  void *data;
  GtkWidget *controls[3], *picker;
  char *texts[3]; /* what each entry was given, so that leaving it unchanged reports nothing */
  CwValue *value;
  bool showing;
} Editor;

static void clear_editor(void *data) {
  Editor *editor = data;
  for (int i = 0; i < 3; i++)
    g_free(editor->texts[i]);
  cw_value_unref(editor->value);
}

static bool is_triple(const CwField *field) {
  return field->kind == CW_FIELD_POINT || field->kind == CW_FIELD_VECTOR;
}

static bool is_numeric(const CwField *field) {
  return field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER || is_triple(field);
}

static int axis_of(const Editor *editor, const GtkWidget *entry) {
  return entry == editor->controls[2] ? 2 : entry == editor->controls[1];
}

/* Takes the value over. */
static void report(Editor *editor, CwValue *value, int axis) {
  g_autoptr(CwValue) given = value;
  if (!editor->showing)
    editor->edited(editor->field, given, is_triple(editor->field) ? axis : CW_WHOLE_VALUE,
                   editor->data);
}

static void put_text(Editor *editor, int axis, const char *text) {
  GtkWidget *entry = editor->controls[axis];
  if (g_strcmp0(editor->texts[axis], text) == 0)
    return;
  g_free(editor->texts[axis]);
  editor->texts[axis] = g_strdup(text);
  gtk_widget_remove_css_class(entry, "error");
  gtk_editable_set_text(GTK_EDITABLE(entry), text);
  /* A path says most at its end. */
  if (editor->field->kind == CW_FIELD_FILE)
    gtk_editable_set_position(GTK_EDITABLE(entry), -1);
}

/* Fifteen digits keep all that is typed, and drop the dust of arithmetic. */
static char *format_number(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", number + 0.0));
}

/* A number out of range is taken as the nearest one in it. */
static CwValue *read_number(const Editor *editor, int axis, double number, GError **error) {
  const CwField *field = editor->field;
  if (field->low < field->high)
    number = CLAMP(number, field->low, field->high);
  CwVec3 point = cw_value_point(editor->value);
  double numbers[3] = {point.x, point.y, point.z};
  numbers[axis] = number;
  g_autoptr(CwValue) value =
      is_triple(field) ? cw_value_new_numbers(numbers, 3) : cw_value_new_number(numbers[0]);
  return cw_field_check(field, value, error);
}

static CwValue *read_text(const Editor *editor, int axis, const char *text, GError **error) {
  if (!is_numeric(editor->field))
    return cw_field_parse(editor->field, text, error);
  g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
  double number = 0;
  if (!cw_parse_number(dotted, &number))
    return cw_fail_null(error, CW_ERROR_INVALID, _("\"%s\" is not a number"), text);
  const CwField *field = editor->field;
  if (field->low < field->high && (number < field->low || number > field->high)) {
    g_autofree char *notice =
        g_strdup_printf(_("%s goes from %.10g to %.10g"), _(field->label), field->low, field->high);
    gtk_widget_activate_action(editor->controls[axis], "win.tell", "s", notice);
  }
  return read_number(editor, axis, number, error);
}

static void accept(Editor *editor, int axis, CwValue *value) {
  const CwValue *number = is_triple(editor->field) ? cw_value_item(value, (size_t)axis) : value;
  g_autofree char *text =
      is_numeric(editor->field) && value
          ? format_number(cw_value_number(number))
          : g_strdup(gtk_editable_get_text(GTK_EDITABLE(editor->controls[axis])));
  g_clear_pointer(&editor->texts[axis], g_free);
  put_text(editor, axis, text);
  report(editor, value, axis);
}

static void commit(GtkWidget *entry, Editor *editor) {
  int axis = axis_of(editor, entry);
  const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
  /* The focus can pass through an entry before it has been given its value. */
  if (!gtk_widget_get_mapped(entry) || !editor->texts[axis] ||
      strcmp(text, editor->texts[axis]) == 0)
    return;
  g_autoptr(GError) error = NULL;
  bool unset = text[0] == '\0' && !is_triple(editor->field) && editor->field->kind != CW_FIELD_FILE;
  CwValue *value = unset ? NULL : read_text(editor, axis, text, &error);
  if (!error) {
    accept(editor, axis, value);
    return;
  }
  gtk_widget_add_css_class(entry, "error");
  gtk_widget_activate_action(entry, "win.tell", "s", error->message);
}

static void on_leave(GtkEventController *controller, Editor *editor) {
  commit(gtk_event_controller_get_widget(controller), editor);
}

/* An open popover would keep the keys. */
static bool return_to_viewport(GtkWidget *entry) {
  GtkWidget *popover = gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER);
  if (popover)
    gtk_popover_popdown(GTK_POPOVER(popover));
  return gtk_widget_activate_action(entry, "win.focus-viewport", NULL);
}

/* Enter hands the keys back to the viewport, where there is one. */
static void on_activate(GtkWidget *entry, Editor *editor) {
  commit(entry, editor);
  if (!gtk_widget_has_css_class(entry, "error"))
    return_to_viewport(entry);
}

static double step_size(const CwField *field) {
  double range = field->high - field->low;
  if (field->kind == CW_FIELD_INTEGER)
    return 1;
  if (g_strcmp0(field->unit, "°") == 0)
    return 5;
  return range > 0 && range <= 50 ? 0.05 : 0.25;
}

static void step(Editor *editor, int axis, int steps) {
  double number = 0;
  double size = step_size(editor->field);
  if (!is_numeric(editor->field) || steps == 0)
    return;
  if (!cw_parse_number(gtk_editable_get_text(GTK_EDITABLE(editor->controls[axis])), &number))
    number = 0;
  CwValue *value =
      read_number(editor, axis, round((round(number / size) + steps) * size * 1e4) / 1e4, NULL);
  if (value)
    accept(editor, axis, value);
}

void cw_field_editor_step(GtkWidget *editor, int steps) {
  Editor *state = cw_state(editor);
  if (!is_triple(state->field))
    step(state, 0, steps);
}

static gboolean on_key(GtkEventController *controller, unsigned key, unsigned code,
                       GdkModifierType modifiers, Editor *editor) {
  GtkWidget *entry = gtk_event_controller_get_widget(controller);
  int axis = axis_of(editor, entry);
  if (key == GDK_KEY_Escape) {
    gtk_widget_remove_css_class(entry, "error");
    gtk_editable_set_text(GTK_EDITABLE(entry), editor->texts[axis] ? editor->texts[axis] : "");
    return return_to_viewport(entry);
  }
  int steps = is_numeric(editor->field) ? (key == GDK_KEY_Up) - (key == GDK_KEY_Down) : 0;
  step(editor, axis, modifiers & GDK_SHIFT_MASK ? 4 * steps : steps);
  return steps != 0;
}

/* In a page that scrolls, the wheel changes only the number that has the focus. */
static gboolean on_scroll(GtkEventController *controller, double dx, double dy, Editor *editor) {
  GtkWidget *entry = gtk_event_controller_get_widget(controller);
  if (gtk_widget_get_ancestor(entry, GTK_TYPE_SCROLLED_WINDOW) &&
      !(gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_FOCUS_WITHIN))
    return false;
  step(editor, axis_of(editor, entry), (int)-dy);
  return true;
}

static void add_controller(GtkWidget *widget, GtkEventController *controller, const char *signal,
                           GCallback callback, Editor *editor) {
  g_signal_connect(controller, signal, callback, editor);
  gtk_widget_add_controller(widget, controller);
}

static GtkWidget *entry_new(Editor *editor) {
  bool numeric = is_numeric(editor->field);
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", numeric ? 3 : 6, "max-width-chars",
                                  numeric ? 4 : 12, NULL);
  if (is_triple(editor->field)) {
    gtk_widget_add_css_class(entry, "axis");
    gtk_editable_set_alignment(GTK_EDITABLE(entry), 0.5F);
  }
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  add_controller(entry, keys, "key-pressed", G_CALLBACK(on_key), editor);
  add_controller(entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_leave), editor);
  if (numeric)
    add_controller(entry,
                   gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                   GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                   "scroll", G_CALLBACK(on_scroll), editor);
  g_signal_connect(entry, "activate", G_CALLBACK(on_activate), editor);
  return entry;
}

static void on_toggled(GtkCheckButton *check, Editor *editor) {
  report(editor, cw_value_new_bool(gtk_check_button_get_active(check)), 0);
}

static void on_color(GtkWidget *button, Editor *editor) {
  g_autofree char *text = cw_color_format(cw_color_button_get(button));
  report(editor, cw_value_new_text(text), 0);
}

static void on_chosen(const char *name, void *editor) {
  report(editor, cw_value_new_text(name), 0);
}

static void on_file(GtkWidget *box, const char *path, void *unused) {
  report(cw_state(box), cw_value_new_text(path), 0);
}

static void browse(GtkWidget *box) {
  const CwField *field = ((Editor *)cw_state(box))->field;
  cw_choose_file(box, &(CwFileRequest){_(field->label)}, on_file, NULL);
}

/* What a script of the user's own begins as. */
static const char *script_in(const Editor *editor) {
  return *cw_value_text(editor->value) ? cw_value_text(editor->value)
         : editor->field->initial      ? editor->field->initial
                                       : CW_FIRST_WEAPON_SCRIPT;
}

static void on_script_named(GtkWidget *box, const char *answer, void *unused) {
  g_autofree char *path = cw_copy_script(box, script_in(cw_state(box)), answer);
  if (!path)
    return;
  g_autoptr(GtkWidget) kept = g_object_ref(box);
  report(cw_state(box), cw_value_new_text(path), 0);
  if (gtk_widget_get_root(box))
    cw_show_script(box, path);
}

static void edit_script(GtkWidget *box) {
  const char *path = script_in(cw_state(box));
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    cw_ask_script_file(box, path + strlen(CW_BUILTIN_PREFIX), on_script_named);
  else
    cw_show_script(box, path);
}

static GtkWidget *control_new(Editor *editor) {
  GtkWidget *control = NULL;
  switch (editor->field->kind) {
  case CW_FIELD_BOOL:
    control = gtk_check_button_new();
    g_signal_connect(control, "toggled", G_CALLBACK(on_toggled), editor);
    return control;
  case CW_FIELD_COLOR:
    return cw_color_button_new(G_CALLBACK(on_color), editor);
  case CW_FIELD_CHOICE:
  case CW_FIELD_REFERENCE:
    return cw_choices_new(on_chosen, editor);
  case CW_FIELD_POINTS:
    return cw_points_editor_new(editor->field, editor->edited, editor->data,
                                (CwRowControl){cw_field_editor_new, cw_field_editor_show});
  default:
    return entry_new(editor);
  }
}

GtkWidget *cw_field_editor_new(const CwField *field, CwFieldEdited edited, void *data) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  Editor *editor = cw_state_new(box, sizeof(Editor), clear_editor);
  *editor = (Editor){field, edited, data};
  for (int axis = 0; axis < (is_triple(field) ? 3 : 1); axis++) {
    g_autofree char *name = is_triple(field) ? g_strdup_printf("%s %c", _(field->label), 'X' + axis)
                                             : g_strdup(_(field->label));
    g_autofree char *range = field->low < field->high && field->high < 1e5
                                 ? g_strdup_printf(" (%g – %g)", field->low, field->high)
                                 : g_strdup("");
    g_autofree char *help =
        g_strconcat(field->help && field->help[0] ? _(field->help) : name, range, NULL);
    editor->controls[axis] = control_new(editor);
    cw_describe(editor->controls[axis], name, help);
    gtk_widget_set_hexpand(editor->controls[axis], true);
    gtk_box_append(GTK_BOX(box), editor->controls[axis]);
  }
  if (field->kind == CW_FIELD_REFERENCE) {
    cw_accept_definitions(box, field->refers_to, on_chosen, editor);
    cw_choices_illustrate(editor->controls[0], field->refers_to);
  }
  if (field->kind == CW_FIELD_REFERENCES) {
    editor->picker = cw_name_picker_new(field->refers_to, on_chosen, editor);
    gtk_box_append(GTK_BOX(box), editor->picker);
  }
  if (field->kind == CW_FIELD_FILE && g_str_equal(field->name, CW_KEY_TEXTURE))
    gtk_box_append(
        GTK_BOX(box),
        cw_image_picker_new(field->initial && g_str_has_prefix(field->initial, CW_BUILTIN_PREFIX),
                            on_chosen, editor));
  if (field->is_script) {
    GtkWidget *button = cw_icon_button("document-edit-symbolic", _("Edit the script"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(edit_script), box);
    gtk_box_append(GTK_BOX(box), button);
  }
  if (field->kind == CW_FIELD_FILE) {
    GtkWidget *button = cw_icon_button("document-open-symbolic", _("Choose a file"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(browse), box);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

static void show_choices(const Editor *editor, bool mixed, const CwCatalog *catalog) {
  const CwField *field = editor->field;
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  const CwValue *named = catalog && field->kind == CW_FIELD_REFERENCE
                             ? cw_catalog_list(catalog, field->refers_to)
                             : NULL;
  bool is_layer = g_strcmp0(field->refers_to, "layer") == 0;
  if (field->kind == CW_FIELD_REFERENCE && !field->required)
    g_array_append_vals(choices,
                        &(CwChoice){"", is_layer       ? CW_BASE_LAYER
                                        : field->unset ? _(field->unset)
                                                       : _("None")},
                        1);
  for (size_t i = 0; i < cw_value_count(named); i++)
    if (!is_layer || !g_str_equal(cw_value_key(named, i), CW_BASE_LAYER))
      g_array_append_vals(choices, &(CwChoice){cw_value_key(named, i), cw_value_key(named, i)}, 1);
  for (const CwChoice *choice = field->choices; choice && choice->name; choice++)
    g_array_append_vals(choices,
                        &(CwChoice){choice->name, choice->label[0] ? _(choice->label) : ""}, 1);
  cw_choices_show(editor->controls[0], (const CwChoice *)choices->data,
                  cw_value_text(editor->value), mixed);
}

static void show_entries(Editor *editor, unsigned mixed) {
  const CwField *field = editor->field;
  for (int axis = 0; axis < 3 && editor->controls[axis]; axis++) {
    bool differs = is_triple(field) ? mixed >> axis & 1 : mixed;
    const CwValue *value =
        is_triple(field) ? cw_value_item(editor->value, (size_t)axis) : editor->value;
    g_autofree char *text = !value || differs   ? g_strdup("")
                            : is_numeric(field) ? format_number(cw_value_number(value))
                                                : cw_field_format(field, value);
    put_text(editor, axis, text);
    gtk_entry_set_placeholder_text(GTK_ENTRY(editor->controls[axis]), differs ? _("Mixed")
                                                                      : is_numeric(field)
                                                                          ? _("Auto")
                                                                          : "");
  }
}

void cw_field_editor_show(GtkWidget *editor, const CwValue *value, unsigned mixed,
                          const CwCatalog *catalog) {
  Editor *state = cw_state(editor);
  GtkWidget *control = state->controls[0];
  g_autoptr(CwValue) old = state->value;
  state->value = cw_value_ref(value);
  state->showing = true;
  if (GTK_IS_CHECK_BUTTON(control)) {
    g_object_set(control, "active", cw_value_bool(value) && !mixed, "inconsistent", mixed != 0,
                 NULL);
  } else if (state->field->kind == CW_FIELD_COLOR) {
    CwColor color;
    cw_color_parse(cw_value_text(value), &color);
    cw_color_button_set(control, color);
  } else if (GTK_IS_DROP_DOWN(control)) {
    show_choices(state, mixed != 0, catalog);
  } else if (state->field->kind == CW_FIELD_POINTS) {
    cw_points_editor_show(control, value, mixed != 0);
  } else {
    show_entries(state, mixed);
  }
  if (state->picker)
    cw_name_picker_show(state->picker, mixed ? "" : cw_value_text(value), catalog);
  state->showing = false;
}

void cw_field_editor_show_automatic(GtkWidget *editor, double number) {
  g_autofree char *text = g_strdup_printf(_("Auto: %.4g"), number);
  gtk_entry_set_placeholder_text(GTK_ENTRY(((Editor *)cw_state(editor))->controls[0]), text);
}
