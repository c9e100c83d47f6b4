#include "app/panels/sweep_section.h"

#include "app/widgets/chart.h"
#include "app/widgets/choices.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "charts/trial_charts.h"

#define VALUES 6 /* of a sweep */

static const CwField fields[] = {
    {"sweep_from", CW_FIELD_NUMBER, N_("From"), N_("The lowest value to try"), "0", -1e6, 1e6},
    {"sweep_to", CW_FIELD_NUMBER, N_("To"), N_("The highest value to try"), "1", -1e6, 1e6},
    {"runs", CW_FIELD_INTEGER, N_("Runs"), N_("For each value"), "40", 1, 1000},
    {"target", CW_FIELD_NUMBER, N_("Target"), N_("The win rate that is wanted"), "60", 0, 100, "%"},
    {NULL},
};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *things, *numbers, *form, *start, *seek, *results, *chart, *note, *apply;
  CwDial dial;
  CwValue *options;
  CwSweep *sweep; /* the latest that has finished */
  double best;    /* of its values; NAN unless it sought one */
  bool is_busy;
} Section;

typedef struct {
  GtkWidget *widget; /* weak */
  CwSweep *sweep;
  double low, high, target; /* the last is NAN for a plain sweep */
  const CwSweepPoint *best;
} Task;

static void clear(void *data) {
  cw_value_unref(((Section *)data)->options);
  cw_sweep_free(((Section *)data)->sweep);
}

static const CwLevel *level_of(const Section *section) {
  return cw_document_level(section->workbench->document);
}

static void add_thing(GArray *choices, const char *kind, const char *name, const char *kind_label,
                      const char *title) {
  g_autofree char *key = g_strjoin(".", kind, name, NULL),
                  *label = g_strdup_printf("%s: %s", kind_label, title);
  g_array_append_vals(choices, &(CwChoice){g_intern_string(key), g_intern_string(label)}, 1);
}

static GArray *list_things(const CwLevel *level) {
  GArray *choices = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  g_autoptr(GArray) spawners = cw_level_parts(level, &cw_spawner_type);
  CW_EACH_PART (ref, spawners) {
    g_autofree char *id = g_strdup_printf("%u", ref->entity->id);
    const char *name = cw_value_get_text(ref->entity->values, CW_KEY_NAME);
    if (ref->entity->type == &cw_spawner_type)
      add_thing(choices, "spawner", *name ? name : id, _(cw_spawner_type.schema.label),
                *name ? name : id);
  }
  for (const char *const *kind = (const char *[]){"npc", "weapon", "player", NULL}; *kind; kind++) {
    const CwValue *named = cw_value_get(cw_catalog_definitions(level->catalog), *kind);
    for (size_t i = 0; i < cw_value_count(named); i++)
      add_thing(choices, *kind, cw_value_key(named, i), _(cw_definition_kind(*kind, NULL)->label),
                cw_value_key(named, i));
  }
  return choices;
}

/* The range starts as half to three times what the number is. */
static void choose_dial(Section *section, const char *thing, const char *field) {
  const char *usual = g_str_has_prefix(thing, "spawner.")  ? "count"
                      : g_str_has_prefix(thing, "player.") ? "health"
                                                           : "damage";
  g_autofree char *text = g_strjoin(".", thing, field ? field : usual, NULL);
  CwDial dial;
  if (!cw_dial_parse(&dial, level_of(section), text, NULL))
    return;
  double value = cw_dial_value(dial, level_of(section)),
         half = dial.field->kind == CW_FIELD_INTEGER ? ceil(value / 2) : value / 2;
  section->dial = dial;
  cw_value_set_number(section->options, CW_KEY_SWEEP_FROM,
                      CLAMP(half, dial.field->low, dial.field->high));
  cw_value_set_number(section->options, CW_KEY_SWEEP_TO,
                      CLAMP(value ? 3 * value : 1, dial.field->low, dial.field->high));
}

static char *thing_of(const Section *section) {
  return g_strjoin(".", section->dial.kind, section->dial.name, NULL);
}

static void show_dial(Section *section) {
  g_autoptr(GArray) things = list_things(level_of(section)),
                    numbers = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  const CwChoice *listed = &g_array_index(things, CwChoice, 0);
  g_autofree char *before = section->dial.field ? thing_of(section) : NULL;
  if (!before || cw_choice_index(listed, before) < 0)
    choose_dial(section, listed->name, NULL);
  if (!section->dial.field)
    return;
  for (const CwField *field = cw_dial_fields(section->dial.kind, NULL); field->name; field++)
    if (cw_field_is_number(field))
      g_array_append_vals(numbers, &(CwChoice){field->name, field->label}, 1);
  g_autofree char *thing = thing_of(section);
  cw_choices_show(section->things, listed, thing, false);
  cw_choices_show(section->numbers, &g_array_index(numbers, CwChoice, 0), section->dial.field->name,
                  false);
}

static void refresh(GtkWidget *widget) {
  Section *section = cw_state(widget);
  show_dial(section);
  g_autofree char *seek =
      g_strdup_printf(_("Make It %g%%"), cw_value_get_number(section->options, CW_KEY_TARGET));
  cw_form_show(section->form, &(CwFormValues){section->options});
  gtk_button_set_label(GTK_BUTTON(section->seek), seek);
  cw_describe(section->seek, seek, _("Search that range for the value that gives the target"));
  gtk_widget_set_sensitive(section->start, !section->is_busy);
  gtk_widget_set_sensitive(section->seek, !section->is_busy);
  gtk_widget_set_visible(section->results, section->sweep && section->sweep->points->len > 0);
  gtk_widget_set_visible(section->apply, section->sweep && !isnan(section->best));
  gtk_widget_set_visible(section->note, *gtk_label_get_text(GTK_LABEL(section->note)));
  gtk_widget_queue_draw(section->chart);
}

static void on_thing_chosen(const char *name, void *widget) {
  choose_dial(cw_state(widget), name, NULL);
  cw_refresh_soon(widget);
}

static void on_number_chosen(const char *name, void *widget) {
  g_autofree char *thing = thing_of(cw_state(widget));
  choose_dial(cw_state(widget), thing, name);
  cw_refresh_soon(widget);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *widget) {
  if (value)
    cw_value_set(((Section *)cw_state(widget))->options, field->name, cw_value_ref(value));
  cw_refresh_soon(widget);
}

static void free_task(void *data) {
  Task *task = data;
  g_clear_weak_pointer(&task->widget);
  cw_sweep_free(task->sweep);
  g_free(task);
}

static bool work(void *data, CwProgress *progress, GError **error) {
  Task *task = data;
  task->sweep->options.progress = progress;
  if (!isnan(task->target))
    return (task->best = cw_sweep_seek(task->sweep, task->low, task->high, task->target, error)) !=
           NULL;
  double values[VALUES], scale = task->sweep->dial.field->kind == CW_FIELD_INTEGER ? 1 : 1e4;
  size_t count = 0;
  for (int i = 0; i < VALUES; i++) {
    values[count] =
        round((task->low + (task->high - task->low) * i / (VALUES - 1)) * scale) / scale;
    count += count == 0 || values[count] != values[count - 1];
  }
  return cw_sweep_try(task->sweep, values, count, error);
}

static void finish(CwWorkbench *workbench, void *data, const GError *error) {
  Task *task = data;
  if (!task->widget)
    return;
  Section *section = cw_state(task->widget);
  g_autofree char *wins =
      task->best ? cw_wins_describe(cw_trial_summarise(task->best->trial).wins) : NULL;
  g_autofree char *note =
      error  ? g_strdup_printf(_("The sweep stopped: %s."), error->message)
      : wins ? g_strdup_printf(_("%g comes nearest: the bot wins %s."), task->best->value, wins)
             : g_strdup("");
  gtk_label_set_text(GTK_LABEL(section->note), note);
  cw_sweep_free(section->sweep);
  section->sweep = g_steal_pointer(&task->sweep);
  section->best = task->best ? task->best->value : NAN;
  section->is_busy = false;
  cw_refresh_soon(task->widget);
}

static void start(GtkWidget *button, GtkWidget *widget) {
  static const CwJobKind kind = {work, finish, free_task, true};
  Section *section = cw_state(widget);
  const CwTrials *trials = section->workbench->session->trials;
  CwTrialOptions options = {{trials->skill},
                            1,
                            (guint)cw_value_get_number(section->options, CW_KEY_RUNS),
                            CW_TRIAL_SECONDS};
  Task *task = g_new(Task, 1);
  *task = (Task){
      NULL, cw_sweep_new(level_of(section), section->dial, &options, trials->bakes),
      cw_value_get_number(section->options, CW_KEY_SWEEP_FROM),
      cw_value_get_number(section->options, CW_KEY_SWEEP_TO),
      button == section->seek ? cw_value_get_number(section->options, CW_KEY_TARGET) / 100 : NAN};
  g_set_weak_pointer(&task->widget, widget);
  section->is_busy = true;
  cw_job_start(section->workbench, &kind, _("Sweeping"), task);
  cw_refresh_soon(widget);
}

static void apply(GtkWidget *button, GtkWidget *widget) {
  Section *section = cw_state(widget);
  g_autoptr(CwValue) operation =
      cw_dial_operation(section->sweep->dial, level_of(section), section->best);
  cw_workbench_apply(section->workbench, _(section->sweep->dial.field->label), operation);
  section->best = NAN;
  cw_refresh_soon(widget);
}

static void on_path_chosen(GtkWidget *widget, const char *path, void *unused) {
  g_autoptr(GError) error = NULL;
  if (!cw_sweep_save(((Section *)cw_state(widget))->sweep, path, &error))
    cw_show_error(widget, _("The Chart Was Not Exported"), error->message);
}

static void export(GtkWidget *button, GtkWidget *widget) {
  g_autofree char *folder =
      cw_window_folder(cw_window_of(((Section *)cw_state(widget))->workbench));
  g_autoptr(GPtrArray) filters = cw_filters_add(NULL, _("Picture"), (const char *[]){".png", NULL});
  cw_filters_add(filters, _("Table"), (const char *[]){".csv", NULL});
  cw_choose_file(widget, &(CwFileRequest){_("Export the Sweep"), "sweep.png", folder, filters},
                 on_path_chosen, NULL);
}

static void draw_chart(CwInk ink, CwRect area, const void *data) {
  if (((const Section *)data)->sweep)
    cw_draw_sweep(ink, area, ((const Section *)data)->sweep);
}

static GtkWidget *add(void *box, GtkWidget *child) {
  gtk_box_append(box, child);
  return child;
}

static GtkWidget *add_button(GtkWidget *row, const char *label, const char *help, GCallback clicked,
                             GtkWidget *widget) {
  GtkWidget *button = add(row, cw_text_button(label, help));
  g_signal_connect(button, "clicked", clicked, widget);
  return button;
}

static GtkWidget *add_row(GtkWidget *column) {
  return add(column, g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", true, NULL));
}

GtkWidget *cw_sweep_section_new(CwWorkbench *workbench) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  Section *section = cw_state_new(widget, sizeof(Section), clear);
  section->workbench = workbench;
  section->options = cw_fields_complete(fields, NULL);
  section->things = add(widget, cw_choices_new(on_thing_chosen, widget));
  section->numbers = add(widget, cw_choices_new(on_number_chosen, widget));
  cw_describe(section->things, _("Swept thing"),
              _("The spawner, NPC, weapon or player that has the number"));
  cw_describe(section->numbers, _("Swept number"), _("The number that is varied"));
  section->form = add(widget, cw_form_new(CW_FORM_ROWS, on_edited, widget));
  cw_form_add(section->form, fields, NULL);
  GtkWidget *row = add_row(widget);
  section->start =
      add_button(row, _("Chart It"), _("Try six values, with the skill that is chosen above"),
                 G_CALLBACK(start), widget);
  section->seek = add_button(row, "", NULL, G_CALLBACK(start), widget);
  section->note = add(widget, cw_note(""));
  section->results = add(widget, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  section->chart = add(section->results, cw_chart_new(230, draw_chart, section));
  row = add_row(section->results);
  add_button(row, _("Export…"), _("Save the chart as a picture or a table"), G_CALLBACK(export),
             widget);
  section->apply = add_button(row, _("Use That Value"), _("Set it, as one step that can be undone"),
                              G_CALLBACK(apply), widget);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
