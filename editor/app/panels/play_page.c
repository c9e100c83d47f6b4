#include "app/panels/play_page.h"

#include "app/panels/swarm_section.h"
#include "app/widgets/choices.h"
#include "app/widgets/form.h"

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
  CwPanel panel;
  CwPlaytest *playtest;
  GtkWidget *starts, *form, *network_form, *recorded, *swarm, *verdict, *players;
  GtkBox *start_row, *network;
  GtkRange *sliders[SLIDERS];
  GtkWidget *figures[FIGURES];
  bool showing;
  uint32_t sampled; /* the tick at which the bytes were counted */
  uint64_t bytes[2];
} Self;

static void set_text(GtkWidget *label, char *taken) {
  g_autofree char *text = taken;
  gtk_label_set_text(GTK_LABEL(label), text);
}

static void show_figures(Self *self) {
  const CwLocalRun *run = self->playtest->run;
  uint32_t ticks = run->recording->ticks;
  const CwChannel *channels[] = {run->up, run->down};
  for (int i = 0; i < 2; i++) {
    double seconds = (ticks - self->sampled) * run->arena->tick_seconds;
    set_text(self->figures[FIGURE_UP + i],
             g_strdup_printf(_("%.0f bytes/s"),
                             (double)(cw_channel_bytes(channels[i]) - self->bytes[i]) / seconds));
    self->bytes[i] = cw_channel_bytes(channels[i]);
  }
  self->sampled = ticks;
  set_text(self->figures[FIGURE_CORRECTIONS], g_strdup_printf("%zu", run->client->corrections));
  set_text(self->figures[FIGURE_SHOTS],
           g_strdup_printf(_("%zu of %zu"), run->client->mispredicted_shots, run->shots));
  set_text(self->figures[FIGURE_TICK],
           run->server
               ? g_strdup_printf(_("%.3f ms"), cw_server_seconds(run->server) * 1000 / ticks)
               : g_strdup("–"));
}

static void show_recording(const Self *self) {
  const CwRecording *recording = cw_playtest_recording(self->playtest);
  set_text(self->recorded,
           recording ? g_strdup_printf(_("%.1f s, ending with the state hash %s"),
                                       (double)recording->ticks / recording->setup.tick_rate,
                                       recording->state_hash)
                     : g_strdup(_("Every run is recorded. An edit begins a new recording.")));
}

static void show_players(const Self *self) {
  const CwSharedGame *game = self->playtest->shared;
  gtk_widget_set_visible(self->players, game != NULL);
  if (!game)
    return;
  GString *text = g_string_new(_("The shared game goes on in a pause."));
  CW_EACH_RECORD (CwScore, score, game->board->scores)
    if (score->is_present)
      g_string_append_printf(g_string_append_c(text, '\n'), _("Player %d: health %.0f, shots %d"),
                             score->number, ceil(score->health), score->shots);
  set_text(self->players, g_string_free(text, FALSE));
}

static void on_ticked(Self *self) {
  uint32_t ticks = self->playtest->run->recording->ticks;
  if (ticks == 1)
    self->sampled = self->bytes[0] = self->bytes[1] = 0;
  if (ticks - self->sampled >= FIGURE_TICKS) {
    show_figures(self);
    show_players(self);
  }
  if (self->sampled == ticks || self->playtest->mode == CW_PLAY_PAUSED)
    show_recording(self);
}

static void list_start(uint64_t id, const void *value, void *choices) {
  const CwEntity *entity = value;
  g_autofree char *key = g_strdup_printf("%u", entity->id);
  g_array_append_vals(choices, &(CwChoice){g_intern_string(key), cw_entity_title(entity)}, 1);
}

static void show_starts(const Self *self) {
  const CwLevel *level = cw_document_level(self->playtest->workbench->document);
  g_autoptr(GArray) choices = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  cw_tree_each(cw_level_index(level, &cw_player_start_type), 0, UINT64_MAX, list_start, choices);
  gtk_widget_set_sensitive(self->starts, choices->len > 0);
  if (choices->len == 0)
    g_array_append_vals(choices, &(CwChoice){"0", _("None placed")}, 1);
  const CwChoice *listed = &g_array_index(choices, CwChoice, 0);
  g_autofree char *chosen = g_strdup_printf("%u", self->playtest->start);
  cw_choices_show(self->starts, listed,
                  cw_choice_index(listed, chosen) >= 0 ? chosen : listed->name, false);
}

/* The route's numbers in the viewport are those of the steps. */
static void show_verdict(const Self *self) {
  const CwNavigator *navigator = self->panel.workbench->session->navigator;
  const CwSolution *solution = navigator->review ? navigator->review->solution : NULL;
  GString *text = g_string_new(
      solution ? solution->verdict.message
               : _("Once a baked level has a goal or a spawner, this says whether it can be won."));
  for (guint i = 0; solution && navigator->shows_route && i < solution->steps->len; i++)
    g_string_append_printf(text, "\n%u. %s", i + 1,
                           g_array_index(solution->steps, CwFinding, i).message);
  set_text(self->verdict, g_string_free(text, FALSE));
}

static void refresh(Self *self) {
  const CwValue *options = self->playtest->options;
  self->showing = true;
  for (int i = 0; i < SLIDERS; i++)
    gtk_range_set_value(self->sliders[i], cw_value_get_number(options, cw_channel_fields[i].name));
  self->showing = false;
  cw_form_show(self->form, &(CwFormValues){options});
  cw_form_show(self->network_form, &(CwFormValues){options});
  show_starts(self);
  show_verdict(self);
  show_players(self);
  show_recording(self);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *playtest) {
  cw_playtest_set_option(playtest, field->name, cw_value_ref(value));
}

static void on_start_chosen(const char *name, void *playtest) {
  cw_playtest_set_start(playtest, (CwId)g_ascii_strtoull(name, NULL, 10));
}

static void on_slid(GtkRange *slider, const Self *self) {
  for (int i = 0; i < SLIDERS && !self->showing; i++)
    if (self->sliders[i] == slider)
      cw_playtest_set_option(self->playtest, cw_channel_fields[i].name,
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

static void add_network(GtkBox *column, Self *self) {
  static const char *const names[FIGURES] = {N_("To server"), N_("To client"), N_("Corrections"),
                                             N_("Mispredicted"), N_("Server's tick")};
  for (int i = 0; i < SLIDERS; i++) {
    const CwField *field = &cw_channel_fields[i];
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, field->high,
                                                 field->unit ? 5 : 0.01);
    g_object_set(slider, "draw-value", true, "value-pos", GTK_POS_RIGHT, NULL);
    gtk_widget_add_css_class(slider, "link-slider");
    gtk_scale_set_format_value_func(GTK_SCALE(slider), format_slider, (void *)field, NULL);
    cw_describe(slider, _(field->label), _(field->help));
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_slid), self);
    self->sliders[i] = GTK_RANGE(add_row(column, _(field->label), slider));
  }
  cw_form_add_field(self->network_form, cw_fields_find(cw_channel_fields, "predict"));
  cw_form_add_field(self->network_form, cw_fields_find(cw_playtest_fields, "truth"));
  gtk_box_append(column, self->network_form);
  for (int i = 0; i < FIGURES; i++)
    self->figures[i] = add_row(column, _(names[i]), cw_label("–", "numeric"));
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  CwPlaytest *playtest = self->playtest = workbench->session->playtest;
  self->starts = add_row(self->start_row, _("Start"), cw_choices_new(on_start_chosen, playtest));
  cw_describe(self->starts, _("Start"),
              _("The player start, with its loadout, that the next run begins at"));
  cw_panel_fill(&self->form, cw_form_new(CW_FORM_ROWS, on_edited, playtest));
  cw_form_add(self->form, cw_playtest_fields, (const char *[]){"truth", NULL});
  cw_panel_fill(&self->swarm, cw_panel_new(&cw_swarm_section, workbench));
  self->network_form = cw_form_new(CW_FORM_ROWS, on_edited, playtest);
  add_network(self->network, self);
  CW_PANEL_SYNC(self, workbench->session->navigator, "reviewed", refresh);
  CW_PANEL_SYNC(self, workbench->session->navigator, "changed", refresh);
  CW_PANEL_SYNC(self, playtest, "changed", refresh);
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
  g_signal_connect_object(playtest, "ticked", G_CALLBACK(on_ticked), self, G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(form),    CW_CHILD(recorded), CW_CHILD(swarm),   CW_CHILD(start_row),
    CW_CHILD(network), CW_CHILD(verdict),  CW_CHILD(players), {NULL}};

const CwPanelInfo cw_play_page = {"CwPlayPage", "play-page.ui", sizeof(Self), bindings,
                                  G_CALLBACK(attach)};
