/* The Play page: how a run begins, the link, what it costs, and the recording. And the bar that
 * floats over the viewport during one. */
#include "app/actions.h"
#include "app/form.h"
#include "app/play.h"

#define FIGURE_TICKS (CW_TICK_RATE / 2)

enum {
  SLIDERS = 3
};

typedef enum {
  FIGURE_UP,
  FIGURE_DOWN,
  FIGURE_CORRECTIONS,
  FIGURE_SHOTS,
  FIGURE_TICK,
  FIGURES
} Figure;

typedef struct {
  CwPlaytest *playtest;
  GtkWidget *starts, *form, *link_form, *recorded;
  GtkRange *sliders[SLIDERS];
  GtkWidget *figures[FIGURES];
  bool showing;
  uint32_t sampled; /* the tick at which the bytes were counted */
  uint64_t bytes[2];
} Page;

static void set_text(GtkWidget *label, char *taken) {
  g_autofree char *text = taken;
  gtk_label_set_text(GTK_LABEL(label), text);
}

static void show_figures(Page *page) {
  const CwLocalRun *run = page->playtest->run;
  uint32_t ticks = run->recording->ticks;
  const CwChannel *links[] = {run->up, run->down};
  for (int i = 0; i < 2; i++) {
    double seconds = (ticks - page->sampled) * run->arena->tick_seconds;
    set_text(page->figures[FIGURE_UP + i],
             g_strdup_printf(_("%.0f bytes/s"),
                             (double)(cw_channel_bytes(links[i]) - page->bytes[i]) / seconds));
    page->bytes[i] = cw_channel_bytes(links[i]);
  }
  page->sampled = ticks;
  set_text(page->figures[FIGURE_CORRECTIONS], g_strdup_printf("%zu", run->client->corrections));
  set_text(page->figures[FIGURE_SHOTS],
           g_strdup_printf(_("%zu of %zu"), run->client->mispredicted_shots, run->shots));
  set_text(page->figures[FIGURE_TICK],
           g_strdup_printf(_("%.3f ms"), cw_server_seconds(run->server) * 1000 / ticks));
}

static void show_recording(const Page *page) {
  const CwRecording *recording = cw_playtest_recording(page->playtest);
  set_text(page->recorded,
           recording ? g_strdup_printf(_("%.1f s, ending with the state hash %s"),
                                       (double)recording->ticks / recording->setup.tick_rate,
                                       recording->state_hash)
                     : g_strdup(_("Every run is recorded. An edit begins a new recording.")));
}

static void on_ticked(GtkWidget *widget) {
  Page *page = cw_state(widget);
  uint32_t ticks = page->playtest->run->recording->ticks;
  if (ticks == 1)
    page->sampled = page->bytes[0] = page->bytes[1] = 0;
  if (ticks - page->sampled >= FIGURE_TICKS)
    show_figures(page);
  if (page->sampled == ticks || page->playtest->mode == CW_PLAY_PAUSED)
    show_recording(page);
}

static void list_start(uint64_t id, const void *value, void *choices) {
  const CwEntity *entity = value;
  g_autofree char *key = g_strdup_printf("%u", entity->id);
  g_array_append_vals(choices, &(CwChoice){g_intern_string(key), cw_entity_title(entity)}, 1);
}

static void show_starts(const Page *page) {
  const CwLevel *level = cw_document_level(page->playtest->workbench->document);
  g_autoptr(GArray) choices = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  cw_tree_each(cw_level_index(level, &cw_player_start_type), 0, UINT64_MAX, list_start, choices);
  gtk_widget_set_sensitive(page->starts, choices->len > 0);
  if (choices->len == 0)
    g_array_append_vals(choices, &(CwChoice){"0", _("None placed")}, 1);
  const CwChoice *listed = &g_array_index(choices, CwChoice, 0);
  g_autofree char *chosen = g_strdup_printf("%u", page->playtest->start);
  cw_choices_show(page->starts, listed,
                  cw_choice_index(listed, chosen) >= 0 ? chosen : listed->name, false);
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  const CwValue *options = page->playtest->options;
  page->showing = true;
  for (int i = 0; i < SLIDERS; i++)
    gtk_range_set_value(page->sliders[i], cw_value_get_number(options, cw_channel_fields[i].name));
  page->showing = false;
  cw_form_show(page->form, &(CwFormValues){options});
  cw_form_show(page->link_form, &(CwFormValues){options});
  show_starts(page);
  show_recording(page);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *playtest) {
  cw_playtest_set_option(playtest, field->name, cw_value_ref(value));
}

static void on_start_chosen(const char *name, void *playtest) {
  cw_playtest_set_start(playtest, (CwId)g_ascii_strtoull(name, NULL, 10));
}

static void on_slid(GtkRange *slider, const Page *page) {
  for (int i = 0; i < SLIDERS && !page->showing; i++)
    if (page->sliders[i] == slider)
      cw_playtest_set_option(page->playtest, cw_channel_fields[i].name,
                             cw_value_new_number(gtk_range_get_value(slider)));
}

static char *format_slider(GtkScale *scale, double value, void *field) {
  return ((const CwField *)field)->unit ? g_strdup_printf(_("%.0f ms"), value)
                                        : g_strdup_printf(_("%.0f%%"), 100 * value);
}

static GtkWidget *add_row(GtkBox *column, const char *name, GtkWidget *control) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_box_append(row, cw_form_label_new(name));
  gtk_box_append(row, control);
  gtk_widget_set_hexpand(control, true);
  gtk_widget_set_hexpand(GTK_WIDGET(row), false);
  gtk_box_append(column, GTK_WIDGET(row));
  return control;
}

static void add_link(GtkBox *column, Page *page) {
  static const char *const names[FIGURES] = {N_("To server"), N_("To client"), N_("Corrections"),
                                             N_("Mispredicted"), N_("Server's tick")};
  gtk_box_append(column, cw_label(_("Link"), "panel-heading"));
  for (int i = 0; i < SLIDERS; i++) {
    const CwField *field = &cw_channel_fields[i];
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, field->high,
                                                 field->unit ? 5 : 0.01);
    g_object_set(slider, "draw-value", true, "value-pos", GTK_POS_RIGHT, NULL);
    gtk_widget_add_css_class(slider, "link-slider");
    gtk_scale_set_format_value_func(GTK_SCALE(slider), format_slider, (void *)field, NULL);
    cw_describe(slider, _(field->label), _(field->help));
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_slid), page);
    page->sliders[i] = GTK_RANGE(add_row(column, _(field->label), slider));
  }
  cw_form_add_field(page->link_form, cw_fields_find(cw_channel_fields, "predict"));
  cw_form_add_field(page->link_form, cw_fields_find(cw_playtest_fields, "truth"));
  gtk_box_append(column, page->link_form);
  for (int i = 0; i < FIGURES; i++)
    page->figures[i] = add_row(column, _(names[i]), cw_label("–", "numeric"));
}

static void add_buttons(GtkBox *column, const char *const *actions, const char *const *labels) {
  GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", true, NULL);
  for (size_t i = 0; actions[i]; i++) {
    g_autofree char *help = cw_action_tooltip(cw_action_find(actions[i]));
    g_autofree char *name = g_strconcat("win.", actions[i], NULL);
    GtkWidget *button = cw_text_button(labels[i], help);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), name);
    gtk_box_append(row, button);
  }
  gtk_box_append(column, GTK_WIDGET(row));
}

GtkWidget *cw_play_page_new(CwWorkbench *workbench) {
  GtkBox *column = NULL;
  GtkWidget *widget = cw_page_new(&column);
  CwPlaytest *playtest = workbench->session->playtest;
  Page *page = cw_state_new(widget, sizeof(Page), NULL);
  *page = (Page){playtest, cw_choices_new(on_start_chosen, playtest),
                 cw_form_new(CW_FORM_ROWS, on_edited, playtest),
                 cw_form_new(CW_FORM_ROWS, on_edited, playtest), cw_note("")};
  gtk_widget_add_css_class(GTK_WIDGET(column), "compact");
  add_buttons(column, (const char *[]){"weapons", "jump-arc", NULL},
              (const char *[]){_("Weapons"), _("Jump Arc")});
  cw_describe(add_row(column, _("Start"), page->starts), _("Start"),
              _("The player start, with its loadout, that the next run begins at"));
  cw_form_add(page->form, cw_playtest_fields, (const char *[]){"truth", NULL});
  gtk_box_append(column, page->form);
  gtk_box_append(column, cw_swarm_section_new(workbench));
  add_link(column, page);
  gtk_box_append(column, cw_label(_("Recording"), "panel-heading"));
  gtk_box_append(column, page->recorded);
  add_buttons(column, (const char *[]){"replay", "save-recording", "open-recording", NULL},
              (const char *[]){_("Replay"), _("Save…"), _("Open…")});
  cw_sync(widget, playtest, "changed", refresh);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(on_ticked), widget, G_CONNECT_SWAPPED);
  return widget;
}

static void show_bar(GtkWidget *bar) {
  CwPlaytest *playtest = g_object_get_data(G_OBJECT(bar), "playtest");
  bool paused = playtest->mode == CW_PLAY_PAUSED;
  gtk_widget_set_visible(bar, playtest->run != NULL);
  /* In a pause the tool's options are at the top. */
  gtk_widget_set_valign(bar, paused ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_widget_set_margin_bottom(bar, paused ? 40 : 0);
  if (playtest->run)
    set_text(gtk_widget_get_first_child(bar),
             paused ? g_strdup_printf(_("Paused at %.2f s"), playtest->time)
                    : g_strdup(playtest->replayed ? _("Replaying") : _("Playing")));
}

GtkWidget *cw_run_bar_new(void) {
  GtkWidget *bar =
      g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "spacing", 2, "visible", false,
                   "css-classes", (const char *[]){"floating", "switches", "compact", NULL}, NULL);
  gtk_box_append(GTK_BOX(bar),
                 g_object_new(GTK_TYPE_LABEL, "margin-start", 8, "margin-end", 6, "css-classes",
                              (const char *[]){"numeric", NULL}, NULL));
  return bar;
}

GtkWidget *cw_play_bar_new(CwWorkbench *workbench) {
  GtkWidget *bar = cw_run_bar_new();
  CwPlaytest *playtest = workbench->session->playtest;
  g_object_set_data(G_OBJECT(bar), "playtest", playtest);
  gtk_box_append(GTK_BOX(bar), cw_action_button("pause", "media-playback-pause-symbolic"));
  gtk_box_append(GTK_BOX(bar), cw_action_button("step", "media-skip-forward-symbolic"));
  gtk_box_append(GTK_BOX(bar), cw_action_button("slow-motion", "document-open-recent-symbolic"));
  gtk_box_append(GTK_BOX(bar), cw_action_button("stop", "media-playback-stop-symbolic"));
  g_signal_connect_object(playtest, "changed", G_CALLBACK(show_bar), bar, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(show_bar), bar, G_CONNECT_SWAPPED);
  return bar;
}
