#include "app/dialogs/shortcuts_window.h"

#include "app/widgets/actions.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"

static const char *const mouse[][2] = {
    {N_("Pan"), N_("Middle button, or Space and the left button")},
    {N_("Orbit"), N_("Alt and the left button")},
    {N_("Zoom at the pointer"), N_("Wheel")},
    {N_("Look and fly"), N_("Right button, with W A S D, and Q E for down and up")},
    {N_("Cancel a drag"), N_("Esc, or the right button")},
};

static const CwAction *action_of(void *object) {
  return g_object_get_data(object, "action");
}

static bool has_keys(const CwAction *action, unsigned key, GdkModifierType modifiers) {
  g_auto(GStrv) alternatives = g_strsplit(cw_action_keys(action), "|", -1);
  for (size_t i = 0; alternatives[i]; i++) {
    unsigned other_key = 0;
    GdkModifierType other_modifiers = 0;
    if (gtk_accelerator_parse(alternatives[i], &other_key, &other_modifiers) && other_key == key &&
        other_modifiers == modifiers)
      return true;
  }
  return false;
}

/* A key does one thing, so whichever command had it loses it. */
static void rebind(GtkWindow *parent, const CwAction *chosen, unsigned key,
                   GdkModifierType modifiers) {
  CW_EACH_ACTION (action) {
    if (action == chosen || !has_keys(action, key, modifiers))
      continue;
    g_autofree char *message =
        g_markup_printf_escaped(_("“%s” no longer has a shortcut"), _(action->label));
    cw_preference_set_key("keys", action->name, cw_value_new_text(""));
    cw_preferences_window_tell(parent, message);
  }
  g_autofree char *keys = gtk_accelerator_name(key, modifiers);
  cw_preference_set_key("keys", chosen->name, cw_value_new_text(keys));
}

static gboolean on_key(GtkEventController *controller, unsigned key, unsigned code,
                       GdkModifierType state, GtkWindow *dialog) {
  GdkEvent *event = gtk_event_controller_get_current_event(controller);
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
  if (gdk_key_event_is_modifier(event) ||
      (!modifiers && (key == GDK_KEY_Escape || key == GDK_KEY_Tab || key == GDK_KEY_Return ||
                      key == GDK_KEY_space)))
    return false;
  /* Shift is part of a key such as "?", but a modifier of a letter. */
  unsigned lower = gdk_keyval_to_lower(key);
  if (lower == gdk_keyval_to_upper(key) && gdk_keyval_to_unicode(key) > ' ')
    modifiers &= ~(gdk_key_event_get_consumed_modifiers(event) & GDK_SHIFT_MASK);
  rebind(gtk_window_get_transient_for(dialog), action_of(dialog), lower, modifiers);
  gtk_window_close(dialog);
  return true;
}

static void on_response(GtkWidget *dialog, const char *response) {
  const CwAction *action = action_of(dialog);
  unsigned key = 0;
  GdkModifierType modifiers = 0;
  g_autofree char *first =
      g_strndup(action->keys ? action->keys : "", action->keys ? strcspn(action->keys, "|") : 0);
  if (g_str_equal(response, "default") && first[0] &&
      gtk_accelerator_parse(first, &key, &modifiers))
    rebind(gtk_window_get_transient_for(GTK_WINDOW(dialog)), action, key, modifiers);
  if (!g_str_equal(response, "close"))
    cw_preference_set_key("keys", action->name,
                          g_str_equal(response, "none") ? cw_value_new_text("") : NULL);
}

static void ask_keys(GtkWidget *row) {
  GtkWindow *dialog = cw_question_new(
      row, _(action_of(row)->label), _("Press the new shortcut."), NULL,
      (CwResponse[]){
          {"close", _("Cancel")}, {"none", _("None")}, {"default", _("Default")}, {NULL}});
  GtkEventController *keys = gtk_event_controller_key_new();
  g_object_set_data(G_OBJECT(dialog), "action", (void *)action_of(row));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), dialog);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), NULL);
  gtk_widget_add_controller(GTK_WIDGET(dialog), keys);
  gtk_window_present(dialog);
}

static void show_keys(GtkWidget *label) {
  g_autofree char *keys = g_strdelimit(g_strdup(cw_action_keys(action_of(label))), "|", ' ');
  gtk_shortcut_label_set_accelerator(GTK_SHORTCUT_LABEL(label), keys);
}

static GtkWidget *action_row(const CwAction *action) {
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", false, "title", _(action->label),
                                "activatable", true, NULL);
  GtkWidget *label = g_object_new(GTK_TYPE_SHORTCUT_LABEL, "valign", GTK_ALIGN_CENTER,
                                  "disabled-text", _("None"), NULL);
  g_object_set_data(G_OBJECT(row), "action", (void *)action);
  g_object_set_data(G_OBJECT(label), "action", (void *)action);
  cw_describe(row, _(action->label), _("Change this shortcut"));
  cw_sync(label, cw_preferences(), "changed", show_keys);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), label);
  g_signal_connect(row, "activated", G_CALLBACK(ask_keys), NULL);
  return row;
}

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title) {
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
  adw_preferences_page_add(page, group);
  return group;
}

void cw_show_shortcuts(CwWindow *window) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = add_group(page, _("Mouse"));
  for (size_t i = 0; i < G_N_ELEMENTS(mouse); i++) {
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", false, "title", _(mouse[i][0]), NULL);
    adw_action_row_add_suffix(row, cw_label(_(mouse[i][1]), "dim-label"));
    adw_preferences_group_add(group, GTK_WIDGET(row));
  }
  CW_EACH_ACTION (action) {
    if (action == table->actions)
      group = add_group(page, _(table->title));
    adw_preferences_group_add(group, action_row(action));
  }
  GtkWindow *dialog = cw_preferences_window_new(GTK_WINDOW(window), page);
  g_object_set(dialog, "title", _("Keyboard Shortcuts"), NULL);
  cw_present_dialog(dialog);
}
