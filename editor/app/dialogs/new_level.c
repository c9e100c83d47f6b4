#include "app/dialogs/new_level.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "base/path.h"
#include "base/transaction.h"
#include "edit/ops/ops.h"
#include "formats/level_file.h"
#include "import/import.h"

typedef struct {
  CwWindow *window;
  GtkToggleButton *grids[CW_GRID_KINDS];
  GtkSpinButton *size;
  GtkDropDown *landscape;
  GtkEditable *name;
  char *folder; /* of the project that it is for, or NULL */
} Choice;

static void clear_choice(void *choice) {
  g_free(((Choice *)choice)->folder);
}

static void draw_grid(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *kind) {
  CwGrid grid = cw_grid((CwGridKind)GPOINTER_TO_INT(kind),
                        GPOINTER_TO_INT(kind) == CW_GRID_SQUARE ? 15 : 9.5);
  CwVec3 middle = cw_grid_centre(&grid, (CwCell){0, 0});
  cairo_translate(cairo, width / 2.0 - middle.x, height / 2.0 - middle.z);
  CW_EACH_CELL (cell, ((CwCellRange){{-1, -1}, {1, 1}})) {
    if (cw_distance(cw_grid_centre(&grid, cell), middle) > 1.5 * cw_grid_spacing(&grid))
      continue;
    cairo_new_sub_path(cairo);
    for (int corner = 0; corner < grid.corners; corner++)
      cairo_line_to(cairo, cw_grid_corner(&grid, cell, corner).x,
                    cw_grid_corner(&grid, cell, corner).z);
    cairo_close_path(cairo);
  }
  GdkRGBA color = cw_text_color(GTK_WIDGET(area));
  gdk_cairo_set_source_rgba(cairo, &color);
  cairo_set_line_width(cairo, 1.25);
  cairo_stroke(cairo);
}

static GtkToggleButton *grid_button(CwGridKind kind) {
  static const char *const labels[CW_GRID_KINDS] = {N_("Square"), N_("Pointy hex"), N_("Flat hex")};
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *picture =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 60, "content-height", 60, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_grid, GINT_TO_POINTER(kind), NULL);
  gtk_box_append(GTK_BOX(box), picture);
  gtk_box_append(GTK_BOX(box), gtk_label_new(_(labels[kind])));
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "active", kind == CW_GRID_SQUARE, NULL);
  cw_describe(button, _(labels[kind]), _("The shape of the cells"));
  return GTK_TOGGLE_BUTTON(button);
}

/* A spin button reads its value back from its text, which would otherwise have fixed digits. */
static gboolean show_size(GtkSpinButton *size) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  gtk_editable_set_text(GTK_EDITABLE(size), g_ascii_formatd(text, sizeof text, "%.15g",
                                                            gtk_spin_button_get_value(size)));
  return true;
}

static char *path_in(const char *folder, const char *name) {
  g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(name), "/", '-'));
  return g_strconcat(folder, "/", plain, cw_path_has_extension(plain, ".cwlevel") ? "" : ".cwlevel",
                     NULL);
}

static bool save_new(const CwLevel *level, const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return cw_fail(error, CW_ERROR_IO, _("%s: it exists already"), path);
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  cw_transaction_update(path, "");
  return cw_level_save(level, path, error) && cw_transaction_commit(transaction, error);
}

/* Takes the level over. One for a project has its file from the start, and so its libraries. */
static void show_level(const Choice *choice, CwLevel *level) {
  const char *name = gtk_editable_get_text(choice->name);
  g_autofree char *path = choice->folder && *name ? path_in(choice->folder, name) : NULL;
  g_autoptr(GError) error = NULL;
  if (path)
    cw_level_join_project(level, path, NULL);
  bool is_saved = path && save_new(level, path, &error);
  g_autoptr(CwDocument) document = cw_document_new(level, is_saved ? path : NULL);
  CwWindow *window = cw_window_show_document(choice->window, document);
  if (is_saved)
    cw_recent_add(path);
  if (error)
    cw_show_error(GTK_WIDGET(window), _("The Level Wasn't Saved"), error->message);
}

static void create(GtkWidget *dialog) {
  const Choice *choice = cw_state(dialog);
  CwGridKind kind = CW_GRID_SQUARE;
  while (kind + 1 < CW_GRID_KINDS && !gtk_toggle_button_get_active(choice->grids[kind]))
    kind++;
  gtk_spin_button_update(choice->size);
  CwGrid grid = cw_grid(kind, gtk_spin_button_get_value(choice->size));
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  guint landscape = gtk_drop_down_get_selected(choice->landscape);
  if (landscape > 0) {
    g_autoptr(CwValue) world = cw_operation_new("world");
    cw_value_set_text(world, "preset", cw_world_presets[landscape - 1].name);
    cw_value_set_bool(world, "scenery", true);
    cw_edit_apply(&(CwEdit){level}, world, NULL);
  }
  show_level(choice, level);
}

static void suggest_name(const Choice *choice) {
  for (int number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("level_%d", number),
                    *path = path_in(choice->folder, name);
    gtk_editable_set_text(choice->name, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      return;
  }
}

void cw_new_level(CwWindow *window) {
  g_autoptr(CwProject) project = cw_window_project(window);
  cw_new_level_in(window, project);
}

void cw_new_level_in(CwWindow *window, const CwProject *project) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_RESOURCES "new-level.ui");
  GtkWidget *dialog = GTK_WIDGET(cw_question_new(
      GTK_WIDGET(window), _("New Level"), _("A level keeps its grid for good."),
      GTK_WIDGET(gtk_builder_get_object(builder, "form")),
      (CwResponse[]){
          {"close", _("_Cancel")}, {"create", _("C_reate"), CW_SUGGESTED, true}, {NULL}}));
  Choice *choice = cw_state_new(dialog, sizeof(Choice), clear_choice);
  *choice = (Choice){window, .size = GTK_SPIN_BUTTON(gtk_builder_get_object(builder, "size")),
                     .name = GTK_EDITABLE(gtk_builder_get_object(builder, "name")),
                     .folder = project ? g_strdup(project->folder) : NULL};
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(choice->name)), project != NULL);
  if (project)
    suggest_name(choice);
  for (CwGridKind kind = 0; kind < CW_GRID_KINDS; kind++) {
    choice->grids[kind] = grid_button(kind);
    gtk_toggle_button_set_group(choice->grids[kind], kind > 0 ? choice->grids[0] : NULL);
    gtk_box_append(GTK_BOX(gtk_builder_get_object(builder, "grids")),
                   GTK_WIDGET(choice->grids[kind]));
  }
  choice->landscape = GTK_DROP_DOWN(gtk_builder_get_object(builder, "landscape"));
  for (const CwChoice *preset = cw_world_presets; preset->name; preset++)
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(choice->landscape)),
                           _(preset->label));
  g_signal_connect(choice->size, "output", G_CALLBACK(show_size), NULL);
  gtk_spin_button_set_adjustment(
      choice->size, gtk_adjustment_new(1, CW_MIN_CELL_SIZE, CW_MAX_CELL_SIZE, 0.25, 1, 0));
  g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(choice->size)), "activates-default", true,
               NULL);
  cw_name_controls(dialog);
  g_signal_connect(dialog, "response::create", G_CALLBACK(create), NULL);
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(project ? GTK_WIDGET(choice->name) : GTK_WIDGET(choice->size));
}
