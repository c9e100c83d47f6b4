#include "app/panels/world_page.h"

#include "app/dialogs/naming.h"
#include "app/widgets/choices.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "gen/landscape.h"
#include "schema/schemas.h"
#include "tools/commands.h"

typedef struct {
  CwPanel panel;
  GtkWidget *presets, *scenery, *introduction, *body, *form, *closed, *region, *tools;
  GtkBox *fields, *rules;
  const char *preset; /* interned */
  CwValue *listed;    /* the names in the two lists */
} Self;

static void clear(Self *self) {
  cw_value_unref(self->listed);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set(operation, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  cw_workbench_adjust(workbench, field, operation);
}

static void on_preset(const char *name, void *self) {
  ((Self *)self)->preset = g_intern_string(name);
}

static void generate(const Self *self) {
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set_text(operation, "preset", self->preset);
  cw_value_set_bool(operation, "scenery",
                    gtk_check_button_get_active(GTK_CHECK_BUTTON(self->scenery)));
  bool is_first = !cw_panel_level(&self->panel)->terrain.source;
  if (cw_workbench_apply(self->panel.workbench, _("Generate world"), operation) && is_first)
    cw_command_frame_first(self->panel.workbench);
}

static void roll_seed(const Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set_number(operation, "seed", g_random_int_range(2, 100000));
  cw_workbench_apply(workbench, _("Re-seed"), operation);
}

static void remove_world(const Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(workbench->document), "world", CW_WORLD_NAME, "op",
                           cw_value_new_text("undefine"));
  cw_workbench_apply(workbench, _("Remove world"), operation);
}

/* A field that the generator reads is defined when it is first opened. */
static void open_definition(GtkWidget *button, CwWorkbench *workbench) {
  const char *kind = g_object_get_data(G_OBJECT(button), "kind"),
             *name = g_object_get_data(G_OBJECT(button), "name");
  if (!name) {
    cw_ask_new_definition(workbench, kind, NULL);
    return;
  }
  g_autoptr(CwValue) define = cw_operation_new("define");
  cw_value_set_text(define, "kind", kind);
  cw_value_set_text(define, "name", name);
  if (!cw_catalog_find(cw_document_level(workbench->document)->catalog, kind, name))
    cw_workbench_apply(workbench, NULL, define);
  if (g_str_equal(kind, "field"))
    cw_workbench_set_option(workbench, &cw_field_tool, "field", cw_value_new_text(name));
  cw_workbench_inspect(workbench, kind, name);
}

static void add_chip(const Self *self, const char *kind, const char *name, const char *help) {
  bool is_field = g_str_equal(kind, "field");
  GtkWidget *button =
      name ? cw_text_button(name, help)
           : cw_icon_button("list-add-symbolic", is_field ? _("New field") : _("New rule"));
  g_object_set_data(G_OBJECT(button), "kind", (void *)kind);
  g_object_set_data(G_OBJECT(button), "name", (void *)g_intern_string(name));
  g_signal_connect(button, "clicked", G_CALLBACK(open_definition), self->panel.workbench);
  gtk_box_append(is_field ? self->fields : self->rules, button);
}

static int by_order(const void *a, const void *b, void *rules) {
  double first = cw_value_get_number(cw_value_get(rules, *(const char *const *)a), CW_KEY_ORDER);
  double second = cw_value_get_number(cw_value_get(rules, *(const char *const *)b), CW_KEY_ORDER);
  return (first > second) - (first < second);
}

static void list_definitions(Self *self, const CwCatalog *catalog) {
  const CwValue *fields = cw_catalog_list(catalog, "field"),
                *rules = cw_catalog_list(catalog, "rule");
  g_autoptr(GPtrArray) ordered = g_ptr_array_new();
  g_autoptr(CwValue) names = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(rules); i++)
    g_ptr_array_add(ordered, (void *)cw_value_key(rules, i));
  g_ptr_array_sort_with_data(ordered, by_order, (void *)rules);
  for (size_t i = 0; i < cw_value_count(fields) + ordered->len; i++)
    cw_value_append(names,
                    cw_value_new_text(i < ordered->len ? ordered->pdata[i]
                                                       : cw_value_key(fields, i - ordered->len)));
  if (cw_value_equal(names, self->listed))
    return;
  cw_value_unref(self->listed);
  self->listed = g_steal_pointer(&names);
  cw_box_clear(self->fields);
  cw_box_clear(self->rules);
  for (const CwChoice *field = cw_land_fields; field->name; field++)
    add_chip(self, "field", field->name, _(field->label));
  for (size_t i = 0; i < cw_value_count(fields); i++)
    if (cw_choice_index(cw_land_fields, cw_value_key(fields, i)) < 0)
      add_chip(self, "field", cw_value_key(fields, i), _("A field of your own, for rules to read"));
  for (guint i = 0; i < ordered->len; i++)
    add_chip(self, "rule", ordered->pdata[i],
             _("Of the rules that fit a cell, the first gives its material"));
  add_chip(self, "field", NULL, NULL);
  add_chip(self, "rule", NULL, NULL);
}

static void refresh(Self *self) {
  const CwLevel *level = cw_panel_level(&self->panel);
  const CwValue *world = cw_catalog_find(level->catalog, "world", CW_WORLD_NAME);
  g_autoptr(GArray) presets = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  for (const CwChoice *preset = cw_world_presets; preset->name; preset++)
    g_array_append_vals(presets, &(CwChoice){preset->name, _(preset->label)}, 1);
  cw_choices_show(self->presets, (CwChoice *)presets->data, self->preset, false);
  gtk_widget_set_visible(self->introduction, !world);
  if (gtk_widget_get_visible(self->body) != (world != NULL))
    gtk_check_button_set_active(GTK_CHECK_BUTTON(self->scenery), !world);
  gtk_widget_set_visible(self->body, world != NULL);
  if (!world)
    return;
  CwBox region = cw_terrain_playable(&level->terrain);
  g_autofree char *summary = g_strdup_printf(
      _("Playable: %.0f × %.0f m. Cells edited by hand: %zu."), region.high.x - region.low.x,
      region.high.z - region.low.z, level->terrain.cell_count);
  gtk_label_set_text(GTK_LABEL(self->region), summary);
  cw_form_show(self->form,
               &(CwFormValues){world, cw_level_own_definition(level, "world", CW_WORLD_NAME), NULL,
                               level->catalog});
  gtk_widget_set_visible(self->closed, level->terrain.grid.kind != CW_GRID_SQUARE);
  list_definitions(self, level->catalog);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  self->preset = cw_world_presets[0].name;
  cw_panel_fill(&self->presets, cw_choices_new(on_preset, self));
  cw_panel_fill(&self->form, cw_form_new(CW_FORM_ROWS, on_edited, workbench));
  for (const CwField *field = cw_world_schema.fields; field->name; field++) {
    GtkWidget *row = field->kind == CW_FIELD_LIST || g_str_equal(field->name, CW_KEY_VERSION)
                         ? NULL
                         : cw_form_add_field(self->form, field);
    self->closed = g_str_equal(field->name, CW_KEY_CLOSED) ? row : self->closed;
  }
  cw_wrap_children(self->tools);
  cw_wrap_children(GTK_WIDGET(self->fields));
  cw_wrap_children(GTK_WIDGET(self->rules));
  cw_describe(self->presets, _("Preset"), _("The kind of landscape"));
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(introduction),
                                             CW_CHILD(presets),
                                             CW_CHILD(scenery),
                                             CW_CHILD(body),
                                             CW_CHILD(tools),
                                             CW_CHILD(region),
                                             CW_CHILD(fields),
                                             CW_CHILD(rules),
                                             CW_CHILD(form),
                                             CW_HANDLER(generate),
                                             CW_HANDLER(roll_seed),
                                             CW_HANDLER(remove_world),
                                             {NULL}};

const CwPanelInfo cw_world_page = {"CwWorldPage", "world-page.ui",    sizeof(Self),
                                   bindings,      G_CALLBACK(attach), G_CALLBACK(clear)};
