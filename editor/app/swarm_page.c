/* The swarm's part of the Play page, the bar that floats over a swarm preview, and the
 * commands for both. */
#include "app/actions.h"
#include "app/form.h"
#include "app/play.h"
#include "sim/npc/swarm_draw.h"

static void switch_pause(CwWorkbench *workbench) {
  CwSwarmView *view = workbench->session->swarm_view;
  cw_swarm_preview_set_paused(view, !view->preview.paused);
}

static bool is_paused(CwWorkbench *workbench, int unused) {
  return workbench->session->swarm_view->preview.paused;
}

static void step(CwWorkbench *workbench) {
  CwSwarmView *view = workbench->session->swarm_view;
  cw_swarm_preview_set_paused(view, true);
  cw_swarm_preview_advance(view, 1);
}

static void stop(CwWorkbench *workbench) {
  cw_swarm_preview_stop(workbench->session->swarm_view);
}

static void forget(CwWorkbench *workbench) {
  cw_swarm_view_forget(workbench->session->swarm_view);
}

static bool is_shown(CwWorkbench *workbench, int field) {
  return cw_value_get_bool(workbench->session->swarm_view->options,
                           cw_swarm_view_fields[field].name);
}

static void flip(CwWorkbench *workbench, int field) {
  cw_swarm_view_set_option(workbench->session->swarm_view, cw_swarm_view_fields[field].name,
                           cw_value_new_bool(!is_shown(workbench, field)));
}

const CwAction cw_swarm_actions[] = {
    {"pause-swarm", N_("Pause the Swarm"), NULL, CW_NEEDS_SWARM, .on_workbench = switch_pause,
     .is_on = is_paused},
    {"step-swarm", N_("Step the Swarm"), NULL, CW_NEEDS_SWARM, .on_workbench = step},
    {"stop-swarm", N_("Remove the Swarm"), "<Control><Shift>w", CW_NEEDS_SWARM,
     .on_workbench = stop},
    {"show-slots", N_("Show Slots"), .flags = CW_STARTS_SECTION, .with_argument = flip,
     .is_on = is_shown},
    {"show-routes", N_("Show Routes"), .with_argument = flip, .argument = 1, .is_on = is_shown},
    {"show-velocities", N_("Show Velocities"), .with_argument = flip, .argument = 2,
     .is_on = is_shown},
    {"show-neighbours", N_("Show Neighbours"), .with_argument = flip, .argument = 3,
     .is_on = is_shown},
    {"forget-run", N_("Forget the Last Run"), .flags = CW_STARTS_SECTION, .on_workbench = forget},
    {NULL},
};

typedef struct {
  CwSwarmView *view;
  GtkWidget *form, *census, *run;
} Page;

static void show_census(const Page *page) {
  static const char *const formats[CW_NPC_STATES] = {N_("%d idle"),      N_("%d chasing"),
                                                     N_("%d attacking"), N_("%d waiting"),
                                                     N_("%d stuck"),     N_("%d dead")};
  const CwSim *sim = cw_swarm_view_sim(page->view);
  int counts[CW_NPC_STATES] = {0};
  for (int i = 0; sim && i < cw_swarm_count(cw_sim_swarm(sim)); i++)
    counts[cw_swarm_npc(cw_sim_swarm(sim), i).state]++;
  g_autoptr(GString) text = g_string_new(NULL);
  for (int state = 0; state < CW_NPC_STATES; state++) {
    g_string_append(text, counts[state] && text->len ? " · " : "");
    if (counts[state])
      g_string_append_printf(text, _(formats[state]), counts[state]);
  }
  gtk_label_set_text(GTK_LABEL(page->census),
                     text->len ? text->str
                               : _("Drop NPCs with the Swarm tool, or place a spawner and play."));
}

static void show_run(const Page *page) {
  const CwHeat *heat = page->view->heat;
  g_autoptr(GString) text = g_string_new(heat ? NULL : _("Nothing has run yet."));
  if (heat && heat->first_contact >= 0)
    g_string_printf(text, _("First contact after %.1f s"), heat->first_contact);
  else if (heat)
    g_string_printf(text, _("No contact in %.0f s"), heat->seconds);
  for (CwHeatKind kind = 0; heat && kind < CW_HEAT_KINDS; kind++) {
    g_autofree char *amount = cw_heat_amount_text(kind, heat->totals[kind]);
    g_string_append_printf(text, "%s%s", kind % 2 ? " · " : "\n", amount);
  }
  gtk_label_set_text(GTK_LABEL(page->run), text->str);
}

static void refresh(GtkWidget *widget) {
  const Page *page = cw_state(widget);
  cw_form_show(page->form, &(CwFormValues){page->view->options});
  show_census(page);
  show_run(page);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *view) {
  cw_swarm_view_set_option(view, field->name, cw_value_ref(value));
}

GtkWidget *cw_swarm_section_new(CwWorkbench *workbench) {
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  GtkWidget *widget = GTK_WIDGET(column);
  CwSwarmView *view = workbench->session->swarm_view;
  Page *page = cw_state_new(widget, sizeof(Page), NULL);
  *page = (Page){view, cw_form_new(CW_FORM_ROWS, on_edited, view), cw_note(""), cw_note("")};
  cw_form_add(page->form, cw_swarm_view_fields, NULL);
  gtk_box_append(column, cw_label(_("Swarm"), "panel-heading"));
  gtk_box_append(column, page->census);
  gtk_box_append(column, page->form);
  gtk_box_append(column, page->run);
  cw_sync(widget, view, "changed", refresh);
  return widget;
}

static void show_bar(GtkWidget *bar) {
  CwSwarmView *view = g_object_get_data(G_OBJECT(bar), "view");
  gtk_widget_set_visible(bar, view->preview.sim != NULL);
  if (view->preview.sim) {
    int count = cw_swarm_count(cw_sim_swarm(view->preview.sim));
    g_autofree char *text =
        g_strdup_printf(dngettext(GETTEXT_PACKAGE, "%d NPC", "%d NPCs", count), count);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(bar)), text);
  }
  if (cw_window_of(view->workbench))
    cw_actions_update(cw_window_of(view->workbench));
}

GtkWidget *cw_swarm_bar_new(CwWorkbench *workbench) {
  GtkWidget *bar = cw_run_bar_new();
  CwSwarmView *view = workbench->session->swarm_view;
  g_object_set(bar, "valign", GTK_ALIGN_END, "margin-bottom", 40, NULL);
  g_object_set_data(G_OBJECT(bar), "view", view);
  gtk_box_append(GTK_BOX(bar), cw_action_button("pause-swarm", "media-playback-pause-symbolic"));
  gtk_box_append(GTK_BOX(bar), cw_action_button("step-swarm", "media-skip-forward-symbolic"));
  gtk_box_append(GTK_BOX(bar), cw_action_button("stop-swarm", "media-playback-stop-symbolic"));
  g_signal_connect_object(view, "changed", G_CALLBACK(show_bar), bar, G_CONNECT_SWAPPED);
  return bar;
}
