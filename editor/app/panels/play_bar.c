#include "app/panels/play_bar.h"

#include "app/panels/timeline_bar.h"

typedef struct {
  CwPanel panel;
  GtkLabel *state;
  GtkWidget *take_over, *timeline, *step, *slow;
} Self;

static void show(Self *self) {
  GtkWidget *bar = GTK_WIDGET(self);
  const CwPlaytest *playtest = self->panel.workbench->session->playtest;
  bool paused = playtest->mode == CW_PLAY_PAUSED;
  gtk_widget_set_visible(bar, playtest->run != NULL);
  /* In a pause the tool's options are at the top. */
  gtk_widget_set_valign(bar, paused ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_widget_set_margin_bottom(bar, paused ? 40 : 0);
  bool is_watched = playtest->bot || playtest->replayed;
  gtk_widget_set_visible(self->take_over, is_watched);
  gtk_widget_set_visible(self->timeline, (is_watched || paused) && !playtest->shared);
  gtk_widget_set_visible(self->step, !playtest->shared);
  gtk_widget_set_visible(self->slow, !playtest->shared);
  g_autofree char *step =
      playtest->bot && !playtest->replayed ? cw_bot_describe(playtest->bot) : NULL;
  g_autofree char *text = playtest->shared ? cw_shared_game_describe(playtest->shared)
                          : paused ? g_strdup_printf(_("Paused at %.2f s"), fmax(0, playtest->time))
                          : step   ? g_strdup_printf(_("The bot's step: %s"), step)
                                   : g_strdup(playtest->replayed ? _("Replaying") : _("Playing"));
  gtk_label_set_text(self->state, text);
}

static void attach(Self *self) {
  CwPlaytest *playtest = self->panel.workbench->session->playtest;
  cw_panel_fill(&self->timeline, cw_timeline_bar_new(playtest));
  g_signal_connect_object(playtest, "changed", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(state),    CW_CHILD(take_over),
                                             CW_CHILD(timeline), CW_CHILD(step),
                                             CW_CHILD(slow),     {NULL}};

const CwPanelInfo cw_play_bar = {"CwPlayBar", "play-bar.ui", sizeof(Self), bindings,
                                 G_CALLBACK(attach)};
