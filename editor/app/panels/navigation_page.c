#include "app/panels/navigation_page.h"

#include "app/panels/agent_form.h"
#include "app/panels/area_list.h"
#include "app/widgets/choices.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widgets.h"
#include "formats/library.h"
#include "tools/agent_presets.h"
#include "tools/commands.h"

typedef struct {
  CwPanel panel;
  CwNavigator *navigator;
  GtkWidget *agents, *remove, *presets, *views, *result, *cost, *settings, *areas;
} Self;

static const CwLevel *level_of(const CwNavigator *navigator) {
  return cw_document_level(navigator->workbench->document);
}

static void choose_agent(const char *name, void *navigator) {
  cw_navigator_set_agent(navigator, name);
}

static void choose_view(const char *name, void *navigator) {
  cw_navigator_set_view(navigator, (CwNavView)cw_choice_index(cw_nav_views, name));
}

static void choose_preset(const char *label, void *data) {
  const CwNavigator *navigator = data;
  const CwAgentPreset *preset = cw_agent_presets;
  while (!g_str_equal(preset->label, label))
    preset++;
  g_autoptr(CwValue) operations =
      cw_agent_preset_operations(level_of(navigator), navigator->agent, preset);
  cw_workbench_apply(navigator->workbench, _("Apply preset"), operations);
}

static void on_agent_named(GtkWidget *widget, const char *name, void *unused) {
  CwNavigator *navigator = ((Self *)widget)->navigator;
  g_autoptr(CwValue) operation = cw_operation_new("agent");
  cw_value_set_text(operation, "name", name);
  if (cw_catalog_find(level_of(navigator)->catalog, "agent", name))
    cw_workbench_tell(navigator->workbench, _("“%s” is taken"), name);
  else if (cw_workbench_apply(navigator->workbench, _("Add agent"), operation))
    cw_navigator_set_agent(navigator, name);
}

static void add_agent(GtkWidget *widget) {
  const CwLevel *level = level_of(((Self *)widget)->navigator);
  g_autofree char *name = cw_catalog_free_name(level->catalog, "agent", "agent");
  cw_ask_name(widget, _("New Agent"), name, NULL, on_agent_named, NULL);
}

static void remove_agent(const Self *self) {
  const CwNavigator *navigator = self->navigator;
  g_autoptr(CwValue) operation = cw_definition_change(
      level_of(navigator), "agent", navigator->agent, "op", cw_value_new_text("undefine"));
  cw_workbench_apply(navigator->workbench, _("Remove agent"), operation);
}

static void show_choices(const Self *self) {
  const CwNavigator *navigator = self->navigator;
  const CwLevel *level = level_of(navigator);
  g_autoptr(GPtrArray) agents = cw_agent_names(level);
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  for (guint i = 0; i < agents->len; i++)
    g_array_append_vals(choices, &(CwChoice){agents->pdata[i], agents->pdata[i]}, 1);
  cw_choices_show(self->agents, (CwChoice *)choices->data, navigator->agent, false);
  gtk_widget_set_sensitive(self->remove,
                           !g_str_equal(navigator->agent, CW_DEFAULT_AGENT) &&
                               cw_level_own_definition(level, "agent", navigator->agent));

  g_array_set_size(choices, 0);
  for (const CwAgentPreset *preset = cw_agent_presets; preset->label; preset++)
    g_array_append_vals(choices, &(CwChoice){preset->label, _(preset->label)}, 1);
  const CwAgentPreset *match = cw_agent_preset_of(level, navigator->agent);
  cw_choices_show(self->presets, (CwChoice *)choices->data, match ? match->label : _("Custom"),
                  false);

  g_array_set_size(choices, 0);
  for (const CwChoice *view = cw_nav_views; view->name; view++)
    g_array_append_vals(choices, &(CwChoice){view->name, _(view->label)}, 1);
  cw_choices_show(self->views, (CwChoice *)choices->data, cw_nav_views[navigator->view].name,
                  false);
}

static char *describe_result(const CwNavigationReview *review) {
  if (!review || !review->has_stats)
    return g_strdup(_("Not baked yet"));
  const CwNavmeshStats *stats = &review->stats;
  g_autofree char *polygons = g_strdup_printf(
      dngettext(GETTEXT_PACKAGE, "%zu polygon", "%zu polygons", stats->polygons), stats->polygons);
  g_autofree char *islands = g_strdup_printf(
      dngettext(GETTEXT_PACKAGE, "%zu island", "%zu islands", stats->islands), stats->islands);
  g_autofree char *links = g_strdup_printf(
      dngettext(GETTEXT_PACKAGE, "%zu link", "%zu links", stats->links), stats->links);
  return g_strdup_printf(_("%.0f m² in %s\n%s · %s"), stats->area, polygons, islands, links);
}

static char *describe_cost(const CwNavigationReview *review) {
  if (!review || !review->has_cost || review->cost.tiles == 0)
    return g_strdup("");
  double seconds = review->cost.seconds;
  if (seconds < 1)
    return g_strdup_printf(_("A full bake takes about %.0f ms"), ceil(seconds * 1000));
  return seconds < 120 ? g_strdup_printf(_("A full bake takes about %.0f s"), seconds)
                       : g_strdup_printf(_("A full bake takes about %.0f minutes"), seconds / 60);
}

static void refresh(const Self *self) {
  g_autofree char *result = describe_result(self->navigator->review);
  g_autofree char *cost = describe_cost(self->navigator->review);
  show_choices(self);
  gtk_label_set_text(GTK_LABEL(self->result), result);
  gtk_label_set_text(GTK_LABEL(self->cost), cost);
}

static void attach(Self *self) {
  CwNavigator *navigator = self->navigator = self->panel.workbench->session->navigator;
  cw_panel_fill(&self->agents, cw_choices_new(choose_agent, navigator));
  cw_panel_fill(&self->presets, cw_choices_new(choose_preset, navigator));
  cw_panel_fill(&self->views, cw_choices_new(choose_view, navigator));
  cw_panel_fill(&self->settings, cw_agent_form_new(navigator));
  cw_panel_fill(&self->areas, cw_area_list_new(self->panel.workbench));
  cw_describe(self->agents, _("Agent"), _("Whose navmesh is shown; each has its own"));
  cw_describe(self->presets, _("Preset"), _("Sets the body, the jumps and the voxels"));
  cw_describe(self->views, _("View"), _("The navmesh, or a stage of its bake"));
  CW_PANEL_SYNC(self, navigator, "changed", refresh);
  CW_PANEL_SYNC(self, navigator, "reviewed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(agents),
                                             CW_CHILD(remove),
                                             CW_CHILD(presets),
                                             CW_CHILD(views),
                                             CW_CHILD(result),
                                             CW_CHILD(cost),
                                             CW_CHILD(settings),
                                             CW_CHILD(areas),
                                             CW_HANDLER(add_agent),
                                             CW_HANDLER(remove_agent),
                                             {NULL}};

const CwPanelInfo cw_navigation_page = {"CwNavigationPage", "navigation-page.ui", sizeof(Self),
                                        bindings, G_CALLBACK(attach)};
