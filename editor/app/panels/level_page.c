#include "app/panels/level_page.h"

#include "app/dialogs/naming.h"
#include "app/widgets/form.h"
#include "app/widgets/properties.h"
#include "schema/schemas.h"
#include "tools/commands.h"

typedef struct {
  CwPanel panel;
  GtkWidget *summary, *form, *properties;
  GtkBox *libraries, *definitions, *makers;
  CwCatalog *listed;
} Self;

static void clear(Self *self) {
  cw_catalog_unref(self->listed);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("settings");
  cw_value_set(operation, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  cw_workbench_adjust(workbench, field, operation);
}

static void on_property(const char *name, const CwValue *value, void *workbench) {
  g_autoptr(CwValue) change = cw_property_change(name, value);
  on_edited(cw_fields_find(cw_level_fields, "properties"), change, CW_WHOLE_VALUE, workbench);
}

static void on_sky_chosen(GtkWidget *self, const char *path, void *unused) {
  CwWorkbench *workbench = ((Self *)self)->panel.workbench;
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwValue *settings = cw_operation_new("settings");
  cw_value_set_text(settings, CW_KEY_SKY, "sky");
  cw_value_append(operations,
                  cw_definition_change(cw_document_level(workbench->document), "material", "sky",
                                       CW_KEY_TEXTURE, cw_value_new_text(path)));
  cw_value_append(operations, settings);
  cw_workbench_apply(workbench, _("Sky image"), operations);
}

static void ask_for_sky(Self *self) {
  g_autofree char *folder = cw_window_folder(cw_window_of(self->panel.workbench));
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("Images"), (const char *[]){".png", ".jpg", ".jpeg", ".webp", NULL});
  cw_choose_file(GTK_WIDGET(self), &(CwFileRequest){_("Choose a Sky Image"), NULL, folder, filters},
                 on_sky_chosen, NULL);
}

static const char *tag_of(GtkWidget *button, const char *key) {
  return g_object_get_data(G_OBJECT(button), key);
}

static void set_tag(GtkWidget *button, const char *key, const char *text) {
  g_object_set_data_full(G_OBJECT(button), key, g_strdup(text), g_free);
}

static void unlink_library(GtkWidget *button, CwWorkbench *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("library");
  cw_value_set_text(operation, "path", tag_of(button, "path"));
  cw_value_set_bool(operation, "remove", true);
  cw_workbench_apply(workbench, _("Unlink library"), operation);
}

static GtkWidget *library_row(CwWorkbench *workbench, const CwValue *link) {
  const char *path = cw_value_get_text(link, CW_KEY_PATH);
  const CwValue *failure = cw_value_get(link, "failure");
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *tooltip = g_utf8_make_valid(failure ? cw_value_text(failure) : path, -1);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = cw_label(name, failure ? "error" : NULL);
  GtkWidget *remove = cw_icon_button("list-remove-symbolic", _("Stop using this library"));
  g_object_set(label, "hexpand", true, "tooltip-text", tooltip, NULL);
  set_tag(remove, "path", path);
  g_signal_connect(remove, "clicked", G_CALLBACK(unlink_library), workbench);
  gtk_box_append(GTK_BOX(row), label);
  gtk_box_append(GTK_BOX(row), remove);
  return row;
}

static void open_definition(GtkWidget *button, CwWorkbench *workbench) {
  if (tag_of(button, "name"))
    cw_workbench_inspect(workbench, tag_of(button, "kind"), tag_of(button, "name"));
  else
    cw_ask_new_definition(workbench, tag_of(button, "kind"), NULL);
}

/* Without a name, it makes a new one. */
static GtkWidget *definition_button(CwWorkbench *workbench, const CwSchema *kind,
                                    const char *name) {
  g_autofree char *text = name ? g_strdup_printf("%s: %s", _(kind->label), name)
                               : g_strdup_printf(_("New: %s"), _(kind->label));
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "child", cw_label(text, NULL), "has-frame", name == NULL, NULL);
  cw_describe(button, text, _(kind->help));
  set_tag(button, "kind", kind->name);
  set_tag(button, "name", name);
  g_signal_connect(button, "clicked", G_CALLBACK(open_definition), workbench);
  return button;
}

static void list_definitions(Self *self, const CwLevel *level) {
  cw_catalog_unref(self->listed);
  self->listed = cw_catalog_ref(level->catalog);
  cw_box_clear(self->libraries);
  cw_box_clear(self->definitions);
  for (size_t i = 0; i < cw_value_count(level->libraries); i++)
    gtk_box_append(self->libraries,
                   library_row(self->panel.workbench, cw_value_item(level->libraries, i)));
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_value_get(level->definitions, (*kind)->name);
    /* A kit is in a folder of the library, and may be thousands. */
    for (size_t i = 0; i < cw_value_count(named); i++)
      if (!*cw_value_get_text(cw_value_item(named, i), CW_KEY_FOLDER))
        gtk_box_append(self->definitions,
                       definition_button(self->panel.workbench, *kind, cw_value_key(named, i)));
  }
}

static void refresh(Self *self) {
  const CwLevel *level = cw_panel_level(&self->panel);
  g_autoptr(CwValue) values = cw_fields_complete(cw_level_fields, level->settings);
  g_autofree char *summary = g_strdup_printf(
      _("%s grid of %g m · %zu cells · %zu objects"), cw_grid_name(level->terrain.grid.kind),
      level->terrain.grid.size, level->terrain.cell_count, level->entities.count);
  gtk_label_set_text(GTK_LABEL(self->summary), summary);
  /* These have no defaults of their own, which would raise the version of every export. */
  cw_value_set_number(values, CW_KEY_FOG, cw_value_get_number(values, CW_KEY_FOG));
  if (!cw_value_get(values, CW_KEY_FOG_COLOR))
    cw_value_set_text(values, CW_KEY_FOG_COLOR, cw_value_get_text(values, CW_KEY_HORIZON_COLOR));
  cw_form_show(self->form, &(CwFormValues){values, level->settings, NULL, level->catalog});
  cw_properties_show(self->properties, cw_value_get(values, CW_KEY_PROPERTIES), NULL);
  if (self->listed != level->catalog)
    list_definitions(self, level);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  cw_panel_fill(&self->form, cw_form_new(CW_FORM_ROWS, on_edited, workbench));
  cw_panel_fill(&self->properties, cw_properties_new(on_property, workbench));
  for (const CwField *field = cw_level_fields; field->name; field++)
    if (!cw_field_is_promise(field) && field->kind != CW_FIELD_MAP)
      cw_form_add_field(self->form, field);
  gtk_box_append(self->makers,
                 definition_button(workbench, cw_definition_kind("material", NULL), NULL));
  gtk_box_append(self->makers,
                 definition_button(workbench, cw_definition_kind("entity_type", NULL), NULL));
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(summary),     CW_CHILD(form),   CW_CHILD(properties),    CW_CHILD(libraries),
    CW_CHILD(definitions), CW_CHILD(makers), CW_HANDLER(ask_for_sky), {NULL}};

const CwPanelInfo cw_level_page = {"CwLevelPage", "level-page.ui",    sizeof(Self),
                                   bindings,      G_CALLBACK(attach), G_CALLBACK(clear)};
