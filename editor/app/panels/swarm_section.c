#include "app/panels/swarm_section.h"

#include "app/widgets/form.h"
#include "sim/npc/swarm_draw.h"

typedef struct {
  CwPanel panel;
  CwSwarmView *view;
  GtkWidget *form, *census, *run;
} Self;

static void show_census(const Self *self) {
  static const char *const formats[CW_NPC_STATES] = {N_("%d idle"),      N_("%d chasing"),
                                                     N_("%d attacking"), N_("%d waiting"),
                                                     N_("%d stuck"),     N_("%d dead")};
  const CwSim *sim = cw_swarm_view_sim(self->view);
  int counts[CW_NPC_STATES] = {0};
  for (int i = 0; sim && i < cw_swarm_count(cw_sim_swarm(sim)); i++)
    counts[cw_swarm_npc(cw_sim_swarm(sim), i).state]++;
  g_autoptr(GString) text = g_string_new(NULL);
  for (int state = 0; state < CW_NPC_STATES; state++) {
    g_string_append(text, counts[state] && text->len ? " · " : "");
    if (counts[state])
      g_string_append_printf(text, _(formats[state]), counts[state]);
  }
  gtk_label_set_text(GTK_LABEL(self->census),
                     text->len ? text->str
                               : _("Drop NPCs with the Swarm tool, or place a spawner and play."));
}

static void show_run(const Self *self) {
  const CwHeat *heat = self->view->heat;
  g_autoptr(GString) text = g_string_new(heat ? NULL : _("Nothing has run yet."));
  if (heat && heat->first_contact >= 0)
    g_string_printf(text, _("First contact after %.1f s"), heat->first_contact);
  else if (heat)
    g_string_printf(text, _("No contact in %.0f s"), heat->seconds);
  for (CwHeatKind kind = 0; heat && kind < CW_HEAT_KINDS; kind++) {
    g_autofree char *amount = cw_heat_amount_text(kind, heat->totals[kind]);
    g_string_append_printf(text, "%s%s", kind % 2 ? " · " : "\n", amount);
  }
  gtk_label_set_text(GTK_LABEL(self->run), text->str);
}

static void refresh(const Self *self) {
  cw_form_show(self->form, &(CwFormValues){self->view->options});
  show_census(self);
  show_run(self);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *view) {
  cw_swarm_view_set_option(view, field->name, cw_value_ref(value));
}

static void attach(Self *self) {
  self->view = self->panel.workbench->session->swarm_view;
  cw_panel_fill(&self->form, cw_form_new(CW_FORM_ROWS, on_edited, self->view));
  cw_form_add(self->form, cw_swarm_view_fields, NULL);
  CW_PANEL_SYNC(self, self->view, "changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(census), CW_CHILD(form), CW_CHILD(run), {NULL}};

const CwPanelInfo cw_swarm_section = {"CwSwarmSection", "swarm-section.ui", sizeof(Self), bindings,
                                      G_CALLBACK(attach)};
