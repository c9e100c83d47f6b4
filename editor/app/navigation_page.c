/* The Navigation page: which agent is baked and how, what that costs and what came of it. */
#include "app/actions.h"
#include "app/form.h"
#include "app/navigation_panels.h"
#include "formats/library.h"
#include "tools/agent_presets.h"
#include "tools/commands.h"

enum {
  LABEL_WIDTH = 52
};

typedef struct {
  CwNavigator *navigator;
  GtkWidget *agents, *remove, *presets, *views, *result, *cost;
} Page;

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
  CwNavigator *navigator = ((Page *)cw_state(widget))->navigator;
  g_autoptr(CwValue) operation = cw_operation_new("agent");
  cw_value_set_text(operation, "name", name);
  if (cw_catalog_find(level_of(navigator)->catalog, "agent", name))
    cw_workbench_tell(navigator->workbench, _("“%s” is taken"), name);
  else if (cw_workbench_apply(navigator->workbench, _("Add agent"), operation))
    cw_navigator_set_agent(navigator, name);
}

static void add_agent(GtkWidget *widget) {
  const CwLevel *level = level_of(((Page *)cw_state(widget))->navigator);
  g_autofree char *name = cw_catalog_free_name(level->catalog, "agent", "agent");
  cw_ask_name(widget, _("New Agent"), name, NULL, on_agent_named, NULL);
}

static void remove_agent(const CwNavigator *navigator) {
  g_autoptr(CwValue) operation = cw_definition_change(
      level_of(navigator), "agent", navigator->agent, "op", cw_value_new_text("undefine"));
  cw_workbench_apply(navigator->workbench, _("Remove agent"), operation);
}

static void show_choices(const Page *page) {
  const CwNavigator *navigator = page->navigator;
  const CwLevel *level = level_of(navigator);
  g_autoptr(GPtrArray) agents = cw_agent_names(level);
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  for (guint i = 0; i < agents->len; i++)
    g_array_append_vals(choices, &(CwChoice){agents->pdata[i], agents->pdata[i]}, 1);
  cw_choices_show(page->agents, (CwChoice *)choices->data, navigator->agent, false);
  gtk_widget_set_sensitive(page->remove,
                           !g_str_equal(navigator->agent, CW_DEFAULT_AGENT) &&
                               cw_level_own_definition(level, "agent", navigator->agent));

  g_array_set_size(choices, 0);
  for (const CwAgentPreset *preset = cw_agent_presets; preset->label; preset++)
    g_array_append_vals(choices, &(CwChoice){preset->label, _(preset->label)}, 1);
  const CwAgentPreset *match = cw_agent_preset_of(level, navigator->agent);
  cw_choices_show(page->presets, (CwChoice *)choices->data, match ? match->label : _("Custom"),
                  false);

  g_array_set_size(choices, 0);
  for (const CwChoice *view = cw_nav_views; view->name; view++)
    g_array_append_vals(choices, &(CwChoice){view->name, _(view->label)}, 1);
  cw_choices_show(page->views, (CwChoice *)choices->data, cw_nav_views[navigator->view].name,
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

static void refresh(GtkWidget *widget) {
  const Page *page = cw_state(widget);
  g_autofree char *result = describe_result(page->navigator->review);
  g_autofree char *cost = describe_cost(page->navigator->review);
  show_choices(page);
  gtk_label_set_text(GTK_LABEL(page->result), result);
  gtk_label_set_text(GTK_LABEL(page->cost), cost);
}

static GtkBox *add_row(GtkBox *column, const char *name, const char *help, GtkWidget *control) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  cw_describe(control, name, help);
  gtk_widget_set_hexpand(control, true);
  gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "width-request",
                                   LABEL_WIDTH, NULL));
  gtk_box_append(row, control);
  gtk_box_append(column, GTK_WIDGET(row));
  return row;
}

static GtkWidget *bound_to(const char *action, GtkWidget *control) {
  gtk_actionable_set_action_name(GTK_ACTIONABLE(control), action);
  return control;
}

static void add_top(GtkWidget *widget, Page *page, GtkBox *column) {
  GtkWidget *add = cw_icon_button("list-add-symbolic", _("Add an agent"));
  GtkWidget *live = bound_to("win.live-bake", gtk_check_button_new_with_label(_("Live")));
  cw_describe(live, _("Live"), _("Bake the tiles that each edit touches, as it happens"));
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_agent), widget);
  g_signal_connect_swapped(page->remove, "clicked", G_CALLBACK(remove_agent), page->navigator);
  GtkBox *row =
      add_row(column, _("Agent"), _("Whose navmesh is shown; each has its own"), page->agents);
  gtk_box_append(row, add);
  gtk_box_append(row, page->remove);
  add_row(column, _("Preset"), _("Sets the body, the jumps and the voxels"), page->presets);
  gtk_box_append(add_row(column, _("View"), _("The navmesh, or a stage of its bake"), page->views),
                 live);
  gtk_box_append(column, page->result);
  gtk_box_append(column, page->cost);
}

static GtkWidget *commands_new(void) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *buttons[] = {
      bound_to("win.propose-links",
               cw_text_button(_("Propose Links"),
                              _("Place the jumps and drops that this agent can make"))),
      bound_to("win.switch-doors", cw_text_button(_("Open or Close Doors"),
                                                  _("The selected doors, or else all of them"))),
      bound_to(
          "win.pin-path",
          cw_text_button(_("Pin Path"), _("Promise that the Path tool's path stays possible"))),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
    gtk_box_append(GTK_BOX(box), buttons[i]);
  return box;
}

GtkWidget *cw_navigation_page_new(CwWorkbench *workbench) {
  CwNavigator *navigator = workbench->session->navigator;
  GtkBox *column = NULL;
  GtkWidget *widget = cw_page_new(&column);
  Page *page = cw_state_new(widget, sizeof(Page), NULL);
  *page = (Page){
      navigator,
      cw_choices_new(choose_agent, navigator),
      cw_icon_button("list-remove-symbolic", _("Remove this agent")),
      cw_choices_new(choose_preset, navigator),
      cw_choices_new(choose_view, navigator),
      cw_note(""),
      cw_note(""),
  };
  gtk_widget_add_css_class(GTK_WIDGET(column), "compact");
  add_top(widget, page, column);
  gtk_box_append(column, cw_agent_form_new(navigator));
  gtk_box_append(column, cw_section_new(_("Areas and Costs"), cw_area_list_new(workbench), false));
  gtk_box_append(column, cw_section_new(_("Links, Doors and Promises"), commands_new(), true));
  cw_sync(widget, navigator, "changed", refresh);
  cw_sync(widget, navigator, "reviewed", refresh);
  return widget;
}
