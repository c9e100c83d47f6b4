#include "app/panels/map_panels.h"

#include "app/panels/map.h"
#include "app/widgets/form.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "render/plan.h"
#include "world/platter.h"

enum {
  MINIMAP_SIDE = 128
};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *contents, *map, *form;
} Panel;

static void show_minimap(GtkWidget *widget) {
  const Panel *panel = cw_state(widget);
  CwBox whole = cw_plan_whole_extent(cw_document_level(panel->workbench->document));
  gtk_widget_set_visible(panel->map, cw_preference_on("show_minimap") && !cw_box_is_empty(whole));
}

GtkWidget *cw_minimap_new(CwWorkbench *workbench) {
  GtkWidget *map = cw_map_new(workbench, true);
  g_object_set(map, "content-width", MINIMAP_SIDE, "content-height", MINIMAP_SIDE, "visible", false,
               "css-classes", (const char *[]){"floating", "minimap", NULL}, NULL);
  GtkWidget *widget = g_object_new(ADW_TYPE_BIN, "child", map, "halign", GTK_ALIGN_END, "valign",
                                   GTK_ALIGN_END, NULL);
  *(Panel *)cw_state_new(widget, sizeof(Panel), NULL) = (Panel){workbench, .map = map};
  cw_describe(map, _("Minimap"), _("Click or drag to move the camera, and scroll to zoom"));
  cw_sync(widget, workbench->document, "changed", show_minimap);
  cw_sync(widget, cw_preferences(), "changed", show_minimap);
  return widget;
}

static const CwField layer_fields[] = {
    {"field", CW_FIELD_REFERENCE, N_("Field"), N_("The field to show; none shows the materials"),
     .refers_to = "field"},
    {"navmesh", CW_FIELD_BOOL, N_("Navmesh"), N_("Shows where the agent can walk")},
    {"entities", CW_FIELD_BOOL, N_("Entities"),
     N_("Shows starts, spawners, features and other markers")},
    {"facing", CW_FIELD_BOOL, N_("Facing"), N_("Up is the way the camera faces, not north")},
    {NULL},
};

static void on_layer(const CwField *field, const CwValue *value, int axis, void *data) {
  CwWorkbench *workbench = data;
  CwMapLayers *layers = &workbench->map_layers;
  if (g_str_equal(field->name, "field"))
    layers->field = *cw_value_text(value) ? g_intern_string(cw_value_text(value)) : NULL;
  else if (g_str_equal(field->name, "facing"))
    cw_preference_set("map_facing", cw_value_ref(value));
  else
    *(g_str_equal(field->name, "navmesh") ? &layers->navmesh : &layers->entities) =
        cw_value_bool(value);
  cw_workbench_redraw(workbench);
}

static void show_full_map(GtkWidget *widget) {
  const Panel *panel = cw_state(widget);
  bool shown = panel->workbench->shows_map;
  if (shown != gtk_widget_get_visible(panel->contents)) {
    gtk_widget_set_visible(panel->contents, shown);
    gtk_widget_set_can_target(widget, shown);
    cw_map_reset(panel->map);
    if (!shown || !gtk_widget_grab_focus(panel->map))
      gtk_widget_activate_action(widget, "win.focus-viewport", NULL);
  }
  if (!shown)
    return;
  const CwMapLayers *layers = &panel->workbench->map_layers;
  g_autoptr(CwValue) values = cw_value_new_map();
  cw_value_set_text(values, "field", layers->field ? layers->field : "");
  cw_value_set_bool(values, "navmesh", layers->navmesh);
  cw_value_set_bool(values, "entities", layers->entities);
  cw_value_set_bool(values, "facing", cw_preference_on("map_facing"));
  cw_form_show(
      panel->form,
      &(CwFormValues){values, .catalog = cw_document_level(panel->workbench->document)->catalog});
}

static void show_level(GtkButton *button, GtkWidget *map) {
  cw_map_show_platters(map, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "level")));
}

/* While the map is up, a letter takes up no tool behind it. */
static gboolean on_key(GtkWidget *widget, unsigned key, unsigned code, GdkModifierType modifiers) {
  if (key == GDK_KEY_Escape)
    return gtk_widget_activate_action(widget, "win.map", NULL);
  return !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
         g_unichar_isgraph(gdk_keyval_to_unicode(key));
}

static GtkWidget *level_buttons(GtkWidget *map) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, "css-classes",
                                (const char *[]){"linked", NULL}, NULL);
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++) {
    g_autofree char *label = g_strdup_printf("%d", level),
                    *name = g_strdup_printf(_("Zoom to platter level %d"), level);
    GtkWidget *button = gtk_button_new_with_label(label);
    cw_describe(button, name, NULL);
    g_object_set_data(G_OBJECT(button), "level", GINT_TO_POINTER(level));
    g_signal_connect(button, "clicked", G_CALLBACK(show_level), map);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

GtkWidget *cw_full_map_new(CwWorkbench *workbench) {
  GtkWidget *contents =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", false,
                   "css-classes", (const char *[]){"background", "compact", NULL}, NULL);
  GtkWidget *widget = g_object_new(ADW_TYPE_BIN, "child", contents, "can-target", false, NULL);
  Panel *panel = cw_state_new(widget, sizeof(Panel), NULL);
  *panel = (Panel){workbench, contents, cw_map_new(workbench, false),
                   cw_form_new(CW_FORM_INLINE, on_layer, workbench)};
  GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 8, "margin-end", 4,
                                "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *close = cw_icon_button("window-close-symbolic", _("Close the map"));
  gtk_actionable_set_action_name(GTK_ACTIONABLE(close), "win.map");
  cw_form_add(panel->form, layer_fields, NULL);
  g_object_set(panel->form, "hexpand", true, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set(panel->map, "vexpand", true, "css-classes", (const char *[]){"map", NULL}, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(panel->map), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Full map"), -1);
  gtk_box_append(GTK_BOX(bar), panel->form);
  gtk_box_append(GTK_BOX(bar), level_buttons(panel->map));
  gtk_box_append(GTK_BOX(bar), close);
  gtk_box_append(GTK_BOX(contents), bar);
  gtk_box_append(GTK_BOX(contents), panel->map);
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), widget);
  gtk_widget_add_controller(widget, keys);
  cw_sync(widget, workbench, "redraw", show_full_map);
  cw_sync(widget, cw_preferences(), "changed", show_full_map);
  return widget;
}
