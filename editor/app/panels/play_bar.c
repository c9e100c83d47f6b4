#include "app/panels/play_bar.h"

typedef struct {
  CwPanel panel;
  GtkLabel *state;
} Self;

static void show(Self *self) {
  GtkWidget *bar = GTK_WIDGET(self);
  const CwPlaytest *playtest = self->panel.workbench->session->playtest;
  bool paused = playtest->mode == CW_PLAY_PAUSED;
  gtk_widget_set_visible(bar, playtest->run != NULL);
  /* In a pause the tool's options are at the top. */
  gtk_widget_set_valign(bar, paused ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_widget_set_margin_bottom(bar, paused ? 40 : 0);
  g_autofree char *text = paused ? g_strdup_printf(_("Paused at %.2f s"), playtest->time)
                                 : g_strdup(playtest->replayed ? _("Replaying") : _("Playing"));
  gtk_label_set_text(self->state, text);
}

static void attach(Self *self) {
  CwPlaytest *playtest = self->panel.workbench->session->playtest;
  g_signal_connect_object(playtest, "changed", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(state), {NULL}};

const CwPanelInfo cw_play_bar = {"CwPlayBar", "play-bar.ui", sizeof(Self), bindings,
                                 G_CALLBACK(attach)};
