#include "app/dialogs/import_options.h"

#include "app/widgets/form.h"
#include "app/widgets/question.h"
#include "app/widgets/widgets.h"
#include "document/kit.h"
#include "import/import.h"

#include <glib/gstdio.h>

/* A larger mesh isn't read a second time only to be measured. */
#define MOST_MEASURED_BYTES (64 << 20)

typedef struct {
  CwWindow *window;
  GStrv paths;
  CwOptionsChosen chosen;
  CwValue *values; /* those that the user has set */
  GtkWidget *form, *outcome;
  CwVec3 size; /* of a mesh, in its own units; 0 until that is known */
} Question;

static void question_clear(void *data) {
  Question *question = data;
  g_strfreev(question->paths);
  cw_value_unref(question->values);
}

static void show_values(const Question *question) {
  g_autoptr(CwValue) complete = cw_fields_complete(cw_import_fields, question->values);
  g_autoptr(CwValue) automatic = cw_value_new_map();
  for (const CwField *field = cw_import_fields; field->name; field++)
    if (!cw_value_get(complete, field->name))
      cw_value_set_number(automatic, field->name, 1);
  cw_form_show(question->form, &(CwFormValues){complete, question->values, .automatic = automatic});
  CwVec3 size = cw_scale(question->size, cw_value_get_number(complete, CW_KEY_SCALE));
  bool z_is_up = g_str_equal(cw_value_get_text(complete, CW_KEY_UP), "z");
  g_autofree char *outcome =
      g_strdup_printf(_("%.4g m high, on %.4g × %.4g m"), z_is_up ? size.z : size.y, size.x,
                      z_is_up ? size.y : size.z);
  gtk_label_set_text(GTK_LABEL(question->outcome), cw_length(size) > 0 ? outcome : "");
}

typedef struct {
  GtkWidget *dialog;
  char *path;
  CwVec3 size;
} Measuring;

/* Nobody can choose a scale without knowing how large the mesh is. */
static void measure(void *data) {
  Measuring *job = data;
  GStatBuf status;
  g_autoptr(CwMesh) mesh = g_stat(job->path, &status) == 0 && status.st_size <= MOST_MEASURED_BYTES
                               ? cw_import_loader.load_mesh(job->path, NULL)
                               : NULL;
  job->size = mesh ? cw_subtract(mesh->bounds.high, mesh->bounds.low) : (CwVec3){0};
}

static void on_measured(void *data) {
  g_autofree Measuring *job = data;
  g_autoptr(GtkWidget) dialog = job->dialog;
  g_free(job->path);
  if (!gtk_widget_get_visible(dialog))
    return;
  Question *question = cw_state(dialog);
  question->size = job->size;
  show_values(question);
}

static void measure_soon(GtkWidget *dialog, const char *path) {
  Measuring job = {g_object_ref(dialog), g_strdup(path)};
  cw_task_start_then(measure, on_measured, g_memdup2(&job, sizeof job));
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  Question *question = data;
  cw_value_set(question->values, field->name, value ? cw_value_ref(value) : NULL);
  show_values(question);
}

static void on_accepted(GtkWidget *dialog) {
  const Question *question = cw_state(dialog);
  /* What is typed in a field counts, though Enter wasn't pressed. */
  gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
  question->chosen(question->window, (const char *const *)question->paths, question->values);
}

static void let_enter_accept(GtkWidget *widget) {
  if (GTK_IS_TEXT(widget))
    gtk_text_set_activates_default(GTK_TEXT(widget), true);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    let_enter_accept(child);
}

/* Returns how many meshes a kit has, and the first of them. */
static guint count_meshes(const char *const *paths, char **first) {
  g_autoptr(GPtrArray) files = cw_kit_files(paths);
  guint count = 0;
  for (guint i = 0; i < files->len; i++)
    if (cw_import_is_mesh_file(files->pdata[i]) && count++ == 0)
      *first = g_strdup(files->pdata[i]);
  return count;
}

static char *describe_files(const char *const *paths, const char *first, guint count) {
  g_autofree char *kit = cw_kit_name(paths);
  return count > 1 ? g_strdup_printf(_("%u models from “%s”"), count, kit)
                   : g_filename_display_basename(first);
}

void cw_ask_import_options(CwWindow *window, const char *const *paths, bool is_kit,
                           CwOptionsChosen chosen) {
  g_autofree char *path = is_kit ? NULL : g_strdup(paths[0]);
  guint count = is_kit ? count_meshes(paths, &path) : 1;
  const CwImporter *importer = path ? cw_importer_for(path) : NULL;
  if (!importer || !importer->options) {
    chosen(window, paths, NULL);
    return;
  }
  g_autofree char *name = describe_files(paths, path, count);
  GtkWidget *holder = adw_bin_new();
  GtkWindow *dialog = cw_question_new(GTK_WIDGET(window), _("Import Options"), name, holder,
                                      (CwResponse[]){{"close", _("_Cancel")},
                                                     {"import", _("_Import"), CW_SUGGESTED, true},
                                                     {NULL}});
  Question *question = cw_state_new(GTK_WIDGET(dialog), sizeof(Question), question_clear);
  *question = (Question){window,
                         g_strdupv((char **)paths),
                         chosen,
                         cw_value_new_map(),
                         cw_form_new(CW_FORM_ROWS, on_edited, question),
                         gtk_label_new("")};
  for (const char *const *option = importer->options; *option; option++)
    cw_form_add_field(question->form, cw_fields_find(cw_import_fields, *option));
  gtk_widget_set_margin_top(question->outcome, 6);
  gtk_widget_set_visible(question->outcome, cw_import_is_mesh_file(path) && count == 1);
  gtk_box_append(GTK_BOX(question->form), question->outcome);
  if (cw_import_is_mesh_file(path) && count == 1)
    measure_soon(GTK_WIDGET(dialog), path);
  show_values(question);
  let_enter_accept(question->form);
  adw_bin_set_child(ADW_BIN(holder), question->form);
  g_signal_connect(dialog, "response::import", G_CALLBACK(on_accepted), NULL);
  gtk_window_present(dialog);
}
