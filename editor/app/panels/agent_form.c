#include "app/panels/agent_form.h"

#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "formats/library.h"
#include "schema/schemas.h"
#include "tools/commands.h"

/* The settings from `first` to the next section's. */
static const struct {
  const char *first, *title;
  bool open;
} sections[] = {
    {"radius", N_("Body"), true},
    {"jump_distance", N_("Jumps and Drops")},
    {"voxel", N_("Voxels")},
    {"partition", N_("Regions and Polygons")},
};

/* Those whose effect is rounded. */
static const struct {
  const char *field, *format;
  size_t offset;
} limits[] = {
    {"radius", N_("Doors from %.3g m, %.3g m aslant"), offsetof(CwAgentLimits, narrowest_door)},
    {"height", N_("Lowest ceiling %.3g m"), offsetof(CwAgentLimits, lowest_ceiling)},
    {"climb", N_("Highest step %.3g m"), offsetof(CwAgentLimits, highest_step)},
    {"slope", N_("Steepest slope %.3g°"), offsetof(CwAgentLimits, steepest_slope)},
};

typedef struct {
  CwNavigator *navigator;
  GtkWidget *failure, *forms[G_N_ELEMENTS(sections)], *limits[G_N_ELEMENTS(limits)];
} Settings;

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const CwNavigator *navigator = data;
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(navigator->workbench->document), "agent",
                           navigator->agent, field->name, cw_value_ref(value));
  cw_workbench_adjust(navigator->workbench, field, operation);
}

static CwValue *automatic_values(const CwAgent *agent) {
  CwValue *values = cw_value_new_map();
  cw_value_set_number(values, "voxel", agent->voxel);
  cw_value_set_number(values, "voxel_height", agent->voxel_height);
  cw_value_set_number(values, "tile", agent->tile);
  cw_value_set_number(values, "min_region", agent->min_region);
  cw_value_set_number(values, "merge_region", agent->merge_region);
  cw_value_set_number(values, "detail_distance", agent->detail_distance);
  cw_value_set_number(values, "detail_error", agent->detail_error);
  return values;
}

static void show_limits(const Settings *settings, const CwAgent *agent) {
  CwAgentLimits sure = agent ? cw_agent_limits(agent) : (CwAgentLimits){0};
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autofree char *text =
        g_strdup_printf(_(limits[i].format), G_STRUCT_MEMBER(double, &sure, limits[i].offset),
                        sure.narrowest_slanted);
    gtk_label_set_text(GTK_LABEL(settings->limits[i]), agent ? text : "");
  }
}

static void refresh(GtkWidget *widget) {
  const Settings *settings = cw_state(widget);
  const CwNavigator *navigator = settings->navigator;
  const CwLevel *level = cw_document_level(navigator->workbench->document);
  const CwNavigationReview *review = navigator->review;
  CwAgent agent;
  g_autoptr(GError) error = NULL;
  bool sound = cw_agent_resolve(level, navigator->agent, 0, &agent, &error);
  /* An automatic tile size grows with the level, which only the worker measures. */
  if (sound && review && review->has_cost && review->cost.agent.name == agent.name &&
      review->cost.agent.voxel == agent.voxel)
    agent.tile = review->cost.agent.tile;
  g_autoptr(CwValue) automatic = sound ? automatic_values(&agent) : NULL;
  const GError *failure = error ? error : navigator->picture ? navigator->picture->error : NULL;
  gtk_label_set_text(GTK_LABEL(settings->failure), failure ? failure->message : "");
  gtk_widget_set_visible(settings->failure, failure != NULL);
  show_limits(settings, sound ? &agent : NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
    cw_form_show(settings->forms[i],
                 &(CwFormValues){cw_catalog_find(level->catalog, "agent", navigator->agent),
                                 cw_level_own_definition(level, "agent", navigator->agent),
                                 .catalog = level->catalog, .automatic = automatic});
}

static void add_field(Settings *settings, GtkWidget *form, const CwField *field) {
  cw_form_add_field(form, field);
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    if (!g_str_equal(limits[i].field, field->name))
      continue;
    settings->limits[i] = cw_label("", "comes-to");
    gtk_widget_set_tooltip_text(
        settings->limits[i],
        _("What it is sure to manage after rounding to voxels, however the level lies"));
    gtk_box_append(GTK_BOX(form), settings->limits[i]);
  }
}

GtkWidget *cw_agent_form_new(CwNavigator *navigator) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  Settings *settings = cw_state_new(widget, sizeof(Settings), NULL);
  *settings = (Settings){navigator, cw_note("")};
  gtk_widget_set_css_classes(settings->failure, (const char *[]){"error", NULL});
  gtk_box_append(GTK_BOX(widget), settings->failure);
  const CwField *field = cw_agent_fields;
  for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
    const char *next = i + 1 < G_N_ELEMENTS(sections) ? sections[i + 1].first : NULL;
    GtkWidget *form = settings->forms[i] = cw_form_new(CW_FORM_ROWS, on_edited, navigator);
    for (; g_strcmp0(field->name, next) != 0; field++)
      add_field(settings, form, field);
    gtk_box_append(GTK_BOX(widget), cw_section_new(_(sections[i].title), form, sections[i].open));
  }
  cw_sync(widget, navigator, "changed", refresh);
  cw_sync(widget, navigator, "reviewed", refresh);
  return widget;
}
