#include "app/panels/swarm_bar.h"

typedef struct {
  CwPanel panel;
  GtkLabel *state;
} Self;

static void show(Self *self) {
  const CwSim *sim = self->panel.workbench->session->swarm_view->preview.sim;
  int count = sim ? cw_swarm_count(cw_sim_swarm(sim)) : 0;
  g_autofree char *text =
      g_strdup_printf(dngettext(GETTEXT_PACKAGE, "%d NPC", "%d NPCs", count), count);
  gtk_label_set_text(self->state, text);
  gtk_widget_set_visible(GTK_WIDGET(self), sim != NULL);
}

static void attach(Self *self) {
  g_signal_connect_object(self->panel.workbench->session->swarm_view, "changed", G_CALLBACK(show),
                          self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(state), {NULL}};

const CwPanelInfo cw_swarm_bar = {"CwSwarmBar", "swarm-bar.ui", sizeof(Self), bindings,
                                  G_CALLBACK(attach)};
