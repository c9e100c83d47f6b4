#include "app/effects.h"

#include "app/actions.h"
#include "app/library.h"
#include "app/preferences.h"
#include "app/swatch.h"

enum {
  BELOW_OPTIONS = 48,
  MOST_LISTED = 14,
  PORTRAIT_SIDE = 44
};

static void take_preferences(CwEffectsPlayer *effects) {
  cw_effects_player_set_options(
      effects,
      (CwEffectsPlayerOptions){cw_value_number(cw_preference("volume")), cw_preference_on("hrtf"),
                               effects->options.listening, cw_preference_on("animate_emitters")});
}

void cw_effects_attach(GtkWidget *area, CwWorkbench *workbench) {
  CwEffectsPlayer *effects = workbench->session->effects;
  take_preferences(effects);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(take_preferences), effects,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(effects, "frame", G_CALLBACK(gtk_gl_area_queue_render), area,
                          G_CONNECT_SWAPPED);
}

static bool is_listening(CwWorkbench *workbench, int unused) {
  return workbench->session->effects->options.listening;
}

static void switch_listening(CwWorkbench *workbench) {
  CwEffectsPlayerOptions options = workbench->session->effects->options;
  options.listening = !options.listening;
  cw_effects_player_set_options(workbench->session->effects, options);
}

static bool has_surfaces(CwWorkbench *workbench, int view) {
  return cw_surfaces_view(workbench->session->surfaces) == (CwSurfaceView)view;
}

static void switch_surfaces(CwWorkbench *workbench, int view) {
  cw_surfaces_set_view(workbench->session->surfaces,
                       has_surfaces(workbench, view) ? CW_SURFACES_PLAIN : (CwSurfaceView)view);
}

const CwAction cw_effect_actions[] = {
    {"listen", N_("Listen from the Camera"), "<Shift>h", .on_workbench = switch_listening,
     .is_on = is_listening},
    {"show-moving-emitters", N_("Moving Emitters"), .preference = "animate_emitters"},
    {"show-impacts", N_("Surfaces by Emitter"), "<Shift>e", .flags = CW_STARTS_SECTION,
     .with_argument = switch_surfaces, .argument = CW_SURFACES_BY_EMITTER, .is_on = has_surfaces},
    {"show-footsteps", N_("Surfaces by Footstep"), "<Shift>f", .with_argument = switch_surfaces,
     .argument = CW_SURFACES_BY_FOOTSTEP, .is_on = has_surfaces},
    {NULL},
};

typedef struct {
  CwWorkbench *workbench;
  GtkBox *card;
  CwValue *listed;
} Legend;

static void clear_legend(void *legend) {
  cw_value_unref(((Legend *)legend)->listed);
}

static void refresh_legend(GtkWidget *widget) {
  Legend *legend = cw_state(widget);
  const CwValue *colors = cw_surfaces_legend(legend->workbench->session->surfaces);
  gtk_widget_set_visible(GTK_WIDGET(legend->card), colors != NULL);
  if (!colors || cw_value_equal(colors, legend->listed))
    return;
  cw_value_unref(legend->listed);
  legend->listed = cw_value_copy(colors);
  cw_box_clear(legend->card);
  gtk_box_append(legend->card, cw_label(has_surfaces(legend->workbench, CW_SURFACES_BY_EMITTER)
                                            ? _("Impact emitters")
                                            : _("Footsteps"),
                                        "heading"));
  for (size_t i = 0; i < MIN(cw_value_count(colors), MOST_LISTED); i++) {
    CwColor color;
    cw_color_parse(cw_value_text(cw_value_item(colors, i)), &color);
    gtk_box_append(
        legend->card,
        cw_swatch_row_new(color, *cw_value_key(colors, i) ? cw_value_key(colors, i) : _("None")));
  }
}

GtkWidget *cw_surface_legend_new(CwWorkbench *workbench) {
  GtkBox *card =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "visible",
                   false, "css-classes", (const char *[]){"floating", "compact", NULL}, NULL);
  GtkWidget *widget =
      g_object_new(ADW_TYPE_BIN, "child", card, "halign", GTK_ALIGN_START, "valign",
                   GTK_ALIGN_START, "margin-top", BELOW_OPTIONS, "can-target", false, NULL);
  *(Legend *)cw_state_new(widget, sizeof(Legend), clear_legend) = (Legend){workbench, card};
  cw_sync(widget, workbench, "tool-changed", refresh_legend);
  cw_sync(widget, workbench->document, "state-changed", refresh_legend);
  return widget;
}

typedef struct {
  CwWorkbench *workbench;
  const char *material, *emitter;
  GtkWidget *button, *portrait, *title, *origin;
} Applied;

static bool find_applied(const Applied *row, CwApplied *applied) {
  const CwLevel *level = cw_document_level(row->workbench->document);
  const GArray *ids = cw_document_selection(row->workbench->document)->ids;
  if (row->material) {
    *applied = cw_applied_emitter(level, NULL, row->material);
    return true;
  }
  const CwEntity *entity =
      ids->len == 1 ? cw_level_entity(level, g_array_index(ids, CwId, 0)) : NULL;
  return entity && cw_applied_to_entity(level, entity, applied);
}

static void refresh_applied(GtkWidget *widget) {
  Applied *row = cw_state(widget);
  CwApplied applied;
  row->emitter = find_applied(row, &applied) && *applied.emitter ? applied.emitter : NULL;
  gtk_widget_set_visible(row->button, row->emitter != NULL);
  if (!row->emitter)
    return;
  g_autofree char *title = g_strdup_printf(_("A hit gives %s"), row->emitter);
  g_autofree char *origin = cw_applied_origin(applied);
  gtk_label_set_text(GTK_LABEL(row->title), title);
  gtk_label_set_text(GTK_LABEL(row->origin), origin);
  cw_portrait_show(row->portrait, "emitter", row->emitter);
}

static void edit_applied(const Applied *row) {
  cw_workbench_inspect(row->workbench, "emitter", row->emitter);
}

GtkWidget *cw_applied_emitter_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = adw_bin_new(), *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkBox *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                               GTK_ALIGN_CENTER, NULL);
  Applied *row = cw_state_new(widget, sizeof(Applied), NULL);
  *row = (Applied){workbench,
                   name,
                   .button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", false, NULL),
                   cw_portrait_new(workbench, PORTRAIT_SIDE),
                   cw_label("", "caption-heading"),
                   cw_label("", "caption")};
  gtk_box_append(lines, row->title);
  gtk_box_append(lines, row->origin);
  gtk_box_append(GTK_BOX(box), row->portrait);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(lines));
  adw_bin_set_child(ADW_BIN(widget), row->button);
  cw_describe(row->button, _("Edit the emitter that applies"), NULL);
  g_signal_connect_swapped(row->button, "clicked", G_CALLBACK(edit_applied), row);
  cw_sync(widget, workbench->document, "state-changed", refresh_applied);
  cw_sync(widget, workbench->document, "selection-changed", refresh_applied);
  return widget;
}
