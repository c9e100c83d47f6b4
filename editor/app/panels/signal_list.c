#include "app/panels/signal_list.h"

typedef struct {
  CwPanel panel;
  GtkLabel *lines;
} Self;

static void show(Self *self) {
  const CwSession *session = self->panel.workbench->session;
  const GPtrArray *lines = session->log.lines;
  bool shown = session->playtest->mode == CW_PLAY_PAUSED && lines->len > 0 &&
               !cw_playtest_has_ended(session->playtest);
  gtk_widget_set_visible(GTK_WIDGET(self), shown);
  if (!shown)
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = lines->len; i-- > 0;)
    g_string_append_printf(text, "%s%s", (const char *)lines->pdata[i], i > 0 ? "\n" : "");
  gtk_label_set_text(self->lines, text->str);
}

static void attach(Self *self) {
  CwPlaytest *playtest = self->panel.workbench->session->playtest;
  g_signal_connect_object(playtest, "changed", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(show), self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(lines), {NULL}};

const CwPanelInfo cw_signal_list = {"CwSignalList", "signal-list.ui", sizeof(Self), bindings,
                                    G_CALLBACK(attach)};
