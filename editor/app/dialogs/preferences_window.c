#include "app/dialogs/preferences_window.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/field_editor.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"

static void on_edited(const CwField *field, const CwValue *value, int axis, void *unused) {
  cw_preference_set(field->name, cw_value_ref(value));
}

static void refresh(GtkWidget *editor) {
  cw_field_editor_show(editor, cw_preference(g_object_get_data(G_OBJECT(editor), "name")), 0, NULL);
}

static GtkWidget *row_new(const CwField *field) {
  g_autofree char *title = field->unit
                               ? g_markup_printf_escaped("%s (%s)", _(field->label), field->unit)
                               : g_markup_escape_text(_(field->label), -1);
  g_autofree char *subtitle = g_markup_escape_text(_(field->help), -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);
  GtkWidget *editor = cw_field_editor_new(field, on_edited, NULL);
  g_object_set(editor, "valign", GTK_ALIGN_CENTER, "hexpand", false, NULL);
  g_object_set_data(G_OBJECT(editor), "name", (char *)field->name);
  cw_sync(editor, cw_preferences(), "changed", refresh);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), editor);
  return row;
}

void cw_show_preferences(CwWindow *window) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
  for (const CwField *field = cw_shown_preferences; field->name; field++)
    adw_preferences_group_add(group, row_new(field));
  adw_preferences_page_add(page, group);
  GtkWindow *dialog = cw_preferences_window_new(GTK_WINDOW(window), page);
  g_object_set(dialog, "search-enabled", false, "default-height", 440, NULL);
  cw_present_dialog(dialog);
}
