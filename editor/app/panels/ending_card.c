#include "app/panels/ending_card.h"

typedef struct {
  CwPanel panel;
  GtkLabel *title, *figures;
  GtkWidget *go_on;
} Self;

static void show(Self *self) {
  const CwPlaytest *playtest = self->panel.workbench->session->playtest;
  const CwTally *tally = &playtest->ending;
  gtk_widget_set_visible(GTK_WIDGET(self), cw_playtest_has_ended(playtest));
  if (!cw_playtest_has_ended(playtest))
    return;
  double seconds = tally->ticks * playtest->run->arena->tick_seconds;
  g_autofree char *figures =
      g_strdup_printf(_("Time: %.1f s\nKills: %d\nDamage dealt: %.0f\nDamage taken: %.0f"), seconds,
                      tally->kills, tally->dealt, tally->taken);
  gtk_label_set_text(self->title, tally->outcome == CW_OUTCOME_WON ? _("You Won") : _("You Lost"));
  gtk_label_set_text(self->figures, figures);
  gtk_widget_set_visible(self->go_on, playtest->mode == CW_PLAY_PAUSED);
}

static void resume(Self *self) {
  cw_playtest_set_paused(self->panel.workbench->session->playtest, false);
}

static void attach(Self *self) {
  CwPlaytest *playtest = self->panel.workbench->session->playtest;
  g_signal_connect_object(playtest, "changed", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(title), CW_CHILD(figures), CW_CHILD(go_on), CW_HANDLER(resume), {NULL}};

const CwPanelInfo cw_ending_card = {"CwEndingCard", "ending-card.ui", sizeof(Self), bindings,
                                    G_CALLBACK(attach)};
