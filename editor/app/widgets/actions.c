#include "app/widgets/actions.h"

#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"

const CwAction *cw_action_find(const char *name) {
  CW_EACH_ACTION (action)
    if (g_str_equal(action->name, name))
      return action;
  return NULL;
}

const char *cw_action_keys(const CwAction *action) {
  const CwValue *chosen = cw_value_get(cw_preference("keys"), action->name);
  return chosen ? cw_value_text(chosen) : action->keys ? action->keys : "";
}

char *cw_action_first_keys(const CwAction *action) {
  return g_strndup(cw_action_keys(action), strcspn(cw_action_keys(action), "|"));
}

char *cw_action_keys_label(const CwAction *action) {
  g_autofree char *keys = cw_action_first_keys(action);
  unsigned key = 0;
  GdkModifierType modifiers = 0;
  return gtk_accelerator_parse(keys, &key, &modifiers) ? gtk_accelerator_get_label(key, modifiers)
                                                       : g_strdup("");
}

char *cw_action_tooltip(const CwAction *action) {
  g_autofree char *keys = cw_action_keys_label(action);
  GString *text = g_string_new(_(action->label));
  g_string_replace(text, "…", "", 0);
  if (keys[0])
    g_string_append_printf(text, " (%s)", keys);
  return g_string_free(text, false);
}

static void describe_button(GtkWidget *button) {
  const char *name = gtk_actionable_get_action_name(GTK_ACTIONABLE(button));
  const CwAction *action = cw_action_find(name + strlen("win."));
  const char *label = gtk_button_get_label(GTK_BUTTON(button));
  g_autofree char *tooltip = cw_action_tooltip(action);
  g_autofree char *more = g_strjoin("\n", tooltip, action->help ? _(action->help) : NULL, NULL);
  cw_describe(button, label ? label : _(action->label), more);
}

void cw_action_dress_button(GtkButton *button) {
  GtkWidget *widget = GTK_WIDGET(button);
  if (gtk_button_get_icon_name(button))
    cw_flatten_button(widget);
  if (gtk_actionable_get_action_name(GTK_ACTIONABLE(button)) &&
      !gtk_widget_get_tooltip_text(widget)) {
    describe_button(widget);
    cw_sync(widget, cw_preferences(), "changed", describe_button);
  }
}

GtkWidget *cw_action_button(const char *name, const char *icon) {
  const CwAction *action = cw_action_find(name);
  g_autofree char *full_name = g_strconcat("win.", name, NULL);
  GtkWidget *button =
      g_object_new(action->is_on || action->preference ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON,
                   "icon-name", icon, "action-name", full_name, NULL);
  cw_action_dress_button(GTK_BUTTON(button));
  return button;
}

static bool is_met(CwNeed need, const CwWindow *window) {
  CwDocument *document = window->document;
  if (!document)
    return need == CW_NEEDS_NOTHING;
  switch (need) {
  case CW_NEEDS_SELECTION:
    return !cw_selection_is_empty(cw_document_selection(document));
  case CW_NEEDS_ENTITIES:
    return cw_document_selection(document)->ids->len > 0;
  case CW_NEEDS_SWARM:
    return window->session->swarm_view->preview.sim != NULL;
  case CW_NEEDS_PLAY:
    return window->session->playtest->run != NULL;
  case CW_NEEDS_UNDO:
    return cw_document_position(document) > 0;
  case CW_NEEDS_REDO:
    return cw_document_position(document) + 1 < cw_document_step_count(document);
  default:
    return true;
  }
}

void cw_actions_update(CwWindow *window) {
  CW_EACH_ACTION (action) {
    GSimpleAction *simple =
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), action->name));
    g_simple_action_set_enabled(simple, is_met(action->need, window));
    if (action->preference)
      g_simple_action_set_state(simple,
                                g_variant_new_boolean(cw_preference_on(action->preference)));
    else if (action->is_on && window->workbench)
      g_simple_action_set_state(
          simple, g_variant_new_boolean(action->is_on(window->workbench, action->argument)));
  }
}
