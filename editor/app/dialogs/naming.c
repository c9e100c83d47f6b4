#include "app/dialogs/naming.h"

#include "app/widgets/widgets.h"
#include "base/file.h"
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "schema/schemas.h"
#include "tools/commands.h"

/* Libraries lie beside the level, so that the two travel together. */
static char *library_beside(CwWorkbench *workbench, const char *name) {
  const char *level = cw_document_path(workbench->document);
  g_autofree char *folder = level ? cw_path_folder(level) : NULL;
  g_autofree char *file =
      g_strconcat(name, cw_path_has_extension(name, ".cwlib") ? "" : ".cwlib", NULL);
  return folder ? cw_path_resolve(folder, file) : NULL;
}

static void on_library_named(GtkWidget *asker, const char *name, void *answered) {
  g_autofree char *path = library_beside(CW_WINDOW(gtk_widget_get_root(asker))->workbench, name);
  ((CwAnswer)answered)(asker, path, NULL);
}

void cw_ask_library(GtkWidget *asker, CwWorkbench *workbench, CwAnswer answered) {
  const char *path = cw_document_path(workbench->document);
  if (!path) {
    cw_workbench_tell(workbench,
                      _("Save the level first, so that the library has a place beside it"));
    return;
  }
  const CwValue *first = cw_value_item(cw_document_level(workbench->document)->libraries, 0);
  g_autofree char *folder = cw_path_folder(path);
  g_autofree char *suggestion =
      first ? cw_path_relative(folder, cw_value_get_text(first, CW_KEY_PATH))
            : g_strdup("shared.cwlib");
  cw_ask_name(asker, _("Move to a Library"), suggestion,
              cw_note(_("A file beside the level. One that exists keeps what it holds.")),
              on_library_named, (void *)answered);
}

static void on_definition_named(GtkWidget *window, const char *name, void *unused) {
  CwWorkbench *workbench = CW_WINDOW(window)->workbench;
  CwValue *operation = g_object_get_data(G_OBJECT(window), "new-definition");
  const char *kind = cw_value_get_text(operation, CW_KEY_KIND);
  if (cw_catalog_find(cw_document_level(workbench->document)->catalog, kind, name)) {
    cw_workbench_tell(workbench, _("“%s” is taken"), name);
    return;
  }
  cw_value_set_text(operation, "name", name);
  if (!cw_workbench_apply(workbench, NULL, operation))
    return;
  if (g_str_equal(kind, "layer"))
    cw_workbench_set_layer(workbench, name);
  else
    cw_workbench_inspect(workbench, kind, name);
}

void cw_ask_new_definition(CwWorkbench *workbench, const char *kind, const char *base) {
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  g_autofree char *suggestion = cw_catalog_free_name(
      cw_document_level(workbench->document)->catalog, kind, base ? base : kind);
  g_autofree char *heading =
      g_strdup_printf(_("New: %s"), _(cw_definition_kind(kind, NULL)->label));
  CwValue *operation = cw_operation_new("define");
  cw_value_set_text(operation, "kind", kind);
  if (base)
    cw_value_set_text(operation, "base", base);
  g_object_set_data_full(G_OBJECT(window), "new-definition", operation,
                         (GDestroyNotify)cw_value_unref);
  cw_ask_name(window, heading, suggestion, NULL, on_definition_named, NULL);
}

/* The operation has the name of the kind that it defines. */
static void on_composed(GtkWidget *window, const char *name, void *shared) {
  CwWorkbench *workbench = CW_WINDOW(window)->workbench;
  const CwLevel *level = cw_document_level(workbench->document);
  const char *kind = g_object_get_data(shared, "kind");
  g_autoptr(CwValue) operation =
      cw_selection_operation(cw_document_selection(workbench->document), kind);
  if (g_str_equal(kind, "prefab"))
    cw_operation_take_cells(operation, cw_document_selection(workbench->document), workbench);
  const char *home = cw_level_library_of(level, kind, name);
  g_autofree char *plural = g_strconcat(kind, "s", NULL);
  g_autofree char *library = home ? g_strdup(home)
                             : gtk_check_button_get_active(shared)
                                 ? library_beside(workbench, plural)
                                 : NULL;
  cw_value_set_text(operation, "name", name);
  if (library)
    cw_value_set_text(operation, "library", library);
  if (cw_workbench_apply(workbench, NULL, operation))
    cw_document_select_placed(workbench->document);
}

static void ask_to_compose(CwWindow *window, const char *kind, const char *heading,
                           const char *suggestion) {
  g_autofree char *fresh =
      cw_catalog_free_name(cw_document_level(window->document)->catalog, kind, kind);
  g_autofree char *label = g_strdup_printf(_("Share it, in %ss.cwlib"), kind);
  GtkWidget *shared = gtk_check_button_new_with_label(label);
  g_object_set_data(G_OBJECT(shared), "kind", (void *)kind);
  cw_describe(
      shared, _("Share it"),
      _("Keeps it in a library beside the level, once that is saved, for other levels to use too"));
  gtk_widget_set_sensitive(shared, cw_document_path(window->document) != NULL);
  cw_ask_name(GTK_WIDGET(window), heading, suggestion ? suggestion : fresh, shared, on_composed,
              shared);
}

void cw_ask_prefab(CwWindow *window) {
  cw_command_select_contents(window->workbench);
  g_autoptr(GPtrArray) entities = cw_selection_entities(cw_document_selection(window->document),
                                                        cw_document_level(window->document));
  ask_to_compose(window, "prefab", _("Save as Prefab"), cw_unpacked_from(entities));
}

void cw_ask_pattern(CwWindow *window) {
  ask_to_compose(window, "pattern", _("Save as Pattern"), NULL);
}
