#include "app/panels/bots_page.h"

#include "app/panels/sweep_section.h"
#include "app/widgets/chart.h"
#include "app/widgets/form.h"
#include "app/widgets/preferences.h"
#include "charts/trial_charts.h"
#include "play/watching.h"
#include "schema/schemas.h"

#define MOST_LISTED 5 /* runs that went wrong */

static const CwChoice heat_maps[] = {{"none", N_("None")},
                                     {"deaths", N_("Deaths")},
                                     {"damage", N_("Damage taken")},
                                     {"routes", N_("Routes")},
                                     {NULL}};
static const int heat_kinds[] = {-1, CW_HEAT_DEATHS, CW_HEAT_DAMAGE, CW_HEAT_TRAFFIC};

static const CwField view_fields[] = {
    {"bots_heat", CW_FIELD_CHOICE, N_("Bots' heat map"),
     N_("What happened where, over all runs of this skill"), "none", .choices = heat_maps},
    {"havens", CW_FIELD_BOOL, N_("Out of reach"),
     N_("Shows in violet where the player can get to and NPCs can't"), "false"},
    {NULL},
};

typedef struct {
  CwPanel panel;
  CwTrials *trials;
  GtkWidget *status, *details, *figures, *health, *explored, *view_form, *promise_form, *sweep;
  GtkBox *skills, *losses;
  CwValue *view;
  char *listed; /* what the rows of losses say, so that an unchanged list stays under the pointer */
} Self;

typedef struct {
  const Self *page;
  const char *skill;
  GtkWidget *rate, *bar, *change;
} SkillRow;

static void clear(Self *self) {
  cw_value_unref(self->view);
  g_free(self->listed);
}

static void show_text(GtkWidget *label, const char *text) {
  gtk_label_set_text(GTK_LABEL(label), text ? text : "");
  gtk_widget_set_visible(label, text && *text);
}

static CwEstimate wins_of(const CwBotResults *results, const char *skill) {
  const GArray *trial = cw_bot_results_trial(results, skill);
  return trial ? cw_trial_summarise(trial).wins : cw_wilson_interval(0, 0);
}

static void draw_wins(CwInk ink, CwRect area, const void *data) {
  const SkillRow *row = data;
  cw_draw_wins(ink, area, wins_of(row->page->trials->now, row->skill));
}

static void draw_health(CwInk ink, CwRect area, const void *data) {
  const CwTrials *trials = ((const Self *)data)->trials;
  const GArray *trial = cw_bot_results_trial(trials->now, trials->skill);
  if (trial)
    cw_draw_health(ink, area, trial);
}

static void choose_skill(GtkWidget *button, const SkillRow *row) {
  cw_trials_set_skill(row->page->trials, row->skill);
}

static GtkWidget *skill_row_new(const Self *self, const char *skill) {
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0)),
         *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", column, "has-frame", false, NULL);
  SkillRow *row = cw_state_new(button, sizeof(SkillRow), NULL);
  g_autofree char *name = cw_readable_name(skill);
  *row = (SkillRow){self, skill, cw_label("", "numeric"), cw_chart_new(12, draw_wins, row),
                    cw_note("")};
  g_object_set(row->rate, "hexpand", true, "xalign", 1.0, NULL);
  gtk_widget_set_hexpand(button, false);
  gtk_widget_add_css_class(button, "skill-row");
  gtk_box_append(line, cw_label(name, "heading"));
  gtk_box_append(line, row->rate);
  gtk_box_append(column, GTK_WIDGET(line));
  gtk_box_append(column, row->bar);
  gtk_box_append(column, row->change);
  cw_describe(button, name,
              _("How often this bot wins, with the 95 per cent interval. Click for its figures"));
  g_signal_connect(button, "clicked", G_CALLBACK(choose_skill), row);
  return button;
}

static void show_skill(GtkWidget *button) {
  const SkillRow *row = cw_state(button);
  const CwTrials *trials = row->page->trials;
  const GArray *now = cw_bot_results_trial(trials->now, row->skill),
               *saved = cw_bot_results_trial(trials->saved, row->skill);
  g_autofree char *rate =
      now->len > 0 ? cw_wins_describe(wins_of(trials->now, row->skill)) : g_strdup("–");
  CwEstimate change = saved ? cw_trial_compare(saved, now) : (CwEstimate){0};
  g_autofree char *since =
      change.runs == 0
          ? NULL
          : g_strdup_printf(_("%+.0f points since the last save (%+.0f to %+.0f, on %u seeds)"),
                            100 * change.value, 100 * change.low, 100 * change.high, change.runs);
  show_text(row->rate, rate);
  show_text(row->change, since);
  gtk_widget_queue_draw(row->bar);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), row->skill == trials->skill);
}

static void show_skills(const Self *self) {
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->skills));
  const GArray *skills = self->trials->now->skills;
  guint same = 0;
  for (; row && same < skills->len &&
         ((SkillRow *)cw_state(row))->skill == g_array_index(skills, CwSkill, same).name;
       same++)
    row = gtk_widget_get_next_sibling(row);
  if (row || same < skills->len) {
    cw_box_clear(self->skills);
    CW_EACH_RECORD (CwSkill, skill, skills)
      gtk_box_append(self->skills, skill_row_new(self, skill->name));
  }
  for (row = gtk_widget_get_first_child(GTK_WIDGET(self->skills)); row;
       row = gtk_widget_get_next_sibling(row))
    show_skill(row);
}

static void show_figures(const Self *self, const GArray *trial) {
  CwTrialSummary summary = cw_trial_summarise(trial);
  const CwEstimate means[] = {summary.seconds, summary.damage, summary.shots};
  const char *formats[] = {_("Time to win %.1f s (%.1f to %.1f, %u runs)\n"),
                           _("Damage taken %.0f (%.0f to %.0f, %u runs)\n"),
                           _("Shots fired %.0f (%.0f to %.0f, %u runs)\n")};
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *caveat = cw_trial_caveat(trial);
  for (size_t i = 0; i < G_N_ELEMENTS(means); i++)
    if (means[i].runs > 1)
      g_string_append_printf(text, formats[i], means[i].value, MAX(0, means[i].low), means[i].high,
                             means[i].runs);
  show_text(self->figures, g_strchomp(g_string_append(text, caveat ? caveat : "")->str));
  gtk_widget_queue_draw(self->health);
}

static void watch_run(GtkWidget *button, const Self *self) {
  cw_watch_bot(self->trials, self->trials->skill,
               GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "seed")));
}

static char *describe_loss(const CwTrialRun *run) {
  return g_strdup_printf(run->ending == CW_ENDING_LOST       ? _("Died after %.0f s: %s")
                         : cw_ending_is_failure(run->ending) ? _("The bot failed after %.0f s: %s")
                                                             : _("Not won after %.0f s: %s"),
                         run->seconds, run->objective);
}

static void list_losses(Self *self, const GArray *trial) {
  g_autoptr(GPtrArray) losses = g_ptr_array_new();
  GString *key = g_string_new(self->trials->skill);
  CW_EACH_RECORD (CwTrialRun, run, trial)
    if (run->ending != CW_ENDING_WON && losses->len < MOST_LISTED) {
      g_ptr_array_add(losses, run);
      g_string_append_printf(key, " %u %s", run->seed, run->state_hash);
    }
  g_autofree char *before = self->listed;
  self->listed = g_string_free(key, false);
  if (g_strcmp0(before, self->listed) == 0)
    return;
  cw_box_clear(self->losses);
  for (guint i = 0; i < losses->len; i++) {
    const CwTrialRun *run = losses->pdata[i];
    g_autofree char *text = describe_loss(run),
                    *help = g_strdup_printf(_("Watch this run, which has the seed %u"), run->seed);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", false, NULL);
    gtk_box_append(line, gtk_image_new_from_icon_name("media-playback-start-symbolic"));
    gtk_box_append(line, cw_label(text, NULL));
    gtk_widget_add_css_class(button, "skill-row");
    cw_describe(button, text, help);
    g_object_set_data(G_OBJECT(button), "seed", GUINT_TO_POINTER(run->seed));
    g_signal_connect(button, "clicked", G_CALLBACK(watch_run), self);
    gtk_box_append(self->losses, button);
  }
}

static void show_exploration(const Self *self) {
  const CwExploration *found = self->trials->now->exploration;
  g_autoptr(GString) text =
      g_string_new(found ? NULL : _("It looks for escapes, traps and ways round locked doors."));
  guint counts[CW_EXPLOIT_KINDS] = {0};
  for (guint i = 0; found && i < found->exploits->len; i++)
    counts[g_array_index(found->exploits, CwExploit, i).kind]++;
  if (found)
    g_string_printf(text, _("Escapes: %u. Traps: %u. Skips: %u."), counts[0], counts[1], counts[2]);
  if (found && found->exploits->len > 0)
    g_string_append_printf(text, " %s", _("Problems lists them."));
  for (guint i = 0; found && i < found->caveats->len; i++)
    g_string_append_printf(text, " %s", (char *)found->caveats->pdata[i]);
  show_text(self->explored, text->str);
}

static void refresh(Self *self) {
  const CwLevel *level = cw_panel_level(&self->panel);
  const GArray *trial = cw_bot_results_trial(self->trials->now, self->trials->skill);
  show_text(self->status, cw_trials_status(self->trials));
  show_skills(self);
  gtk_widget_set_visible(self->details, trial && trial->len > 0);
  if (trial) {
    show_figures(self, trial);
    list_losses(self, trial);
  }
  show_exploration(self);
  g_autoptr(CwValue) automatic = cw_value_new_map();
  cw_value_set_number(automatic, CW_KEY_PROMISE_WINS_FROM, 0);
  cw_value_set_number(automatic, CW_KEY_PROMISE_WINS_TO, 100);
  cw_form_show(self->view_form, &(CwFormValues){self->view});
  cw_form_show(self->promise_form,
               &(CwFormValues){level->settings, level->settings, NULL, level->catalog, automatic});
}

static void on_view_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  Self *self = data;
  g_autoptr(CwValue) changed = self->view;
  cw_value_set(changed, field->name, cw_value_ref(value));
  self->view = cw_fields_complete(view_fields, changed);
  cw_trials_show(
      self->trials,
      heat_kinds[cw_choice_index(heat_maps, cw_value_get_text(self->view, CW_KEY_BOTS_HEAT))],
      cw_value_get_bool(self->view, CW_KEY_HAVENS));
}

static void on_promise_edited(const CwField *field, const CwValue *value, int axis,
                              void *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("settings");
  cw_value_set(operation, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  cw_workbench_adjust(workbench, field, operation);
}

static void follow_preference(CwTrials *trials) {
  cw_trials_set_enabled(trials, cw_preference_on("run_trials"));
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  self->trials = workbench->session->trials;
  self->view = cw_fields_complete(view_fields, NULL);
  cw_panel_fill(&self->health, cw_chart_new(104, draw_health, self));
  cw_describe(self->health, _("Health"),
              _("The player's health in each run: blue if it was won, and otherwise orange"));
  cw_panel_fill(&self->view_form, cw_form_new(CW_FORM_ROWS, on_view_edited, self));
  cw_form_add(self->view_form, view_fields, NULL);
  cw_panel_fill(&self->promise_form, cw_form_new(CW_FORM_ROWS, on_promise_edited, workbench));
  for (const CwField *field = cw_level_fields; field->name; field++)
    if (cw_field_is_promise(field))
      cw_form_add_field(self->promise_form, field);
  cw_panel_fill(&self->sweep, cw_sweep_section_new(workbench));
  CW_PANEL_SYNC(self, self->trials, "changed", refresh);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(follow_preference), self->trials,
                          G_CONNECT_SWAPPED);
  follow_preference(self->trials);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(status),
                                             CW_CHILD(skills),
                                             CW_CHILD(details),
                                             CW_CHILD(figures),
                                             CW_CHILD(health),
                                             CW_CHILD(losses),
                                             CW_CHILD(explored),
                                             CW_CHILD(view_form),
                                             CW_CHILD(promise_form),
                                             CW_CHILD(sweep),
                                             {NULL}};

const CwPanelInfo cw_bots_page = {"CwBotsPage", "bots-page.ui",     sizeof(Self),
                                  bindings,     G_CALLBACK(attach), G_CALLBACK(clear)};
