/* The level's generated world: its preset, seed and sea, its tools, its fields and its rules. */
#include "app/form.h"
#include "app/panels.h"
#include "app/world.h"
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "gen/landscape.h"
#include "schema/schemas.h"
#include "tools/commands.h"

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *presets, *scenery, *introduction, *body, *form, *closed, *region;
  GtkBox *fields, *rules;
  const char *preset; /* interned */
  CwValue *listed;    /* the names in the two lists */
} Page;

static void clear_page(void *page) {
  cw_value_unref(((Page *)page)->listed);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set(operation, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  cw_workbench_adjust(workbench, field, operation);
}

static void on_preset(const char *name, void *page) {
  ((Page *)page)->preset = g_intern_string(name);
}

static void generate(const Page *page) {
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set_text(operation, "preset", page->preset);
  cw_value_set_bool(operation, "scenery",
                    gtk_check_button_get_active(GTK_CHECK_BUTTON(page->scenery)));
  bool is_first = !cw_document_level(page->workbench->document)->terrain.source;
  if (cw_workbench_apply(page->workbench, _("Generate world"), operation) && is_first)
    cw_command_frame_first(page->workbench);
}

static void roll_seed(CwWorkbench *workbench) {
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set_number(operation, "seed", g_random_int_range(2, 100000));
  cw_workbench_apply(workbench, _("Re-seed"), operation);
}

static void remove_world(CwWorkbench *workbench) {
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

static void add_chip(const Page *page, const char *kind, const char *name, const char *help) {
  bool is_field = g_str_equal(kind, "field");
  GtkWidget *button =
      name ? cw_text_button(name, help)
           : cw_icon_button("list-add-symbolic", is_field ? _("New field") : _("New rule"));
  g_object_set_data(G_OBJECT(button), "kind", (void *)kind);
  g_object_set_data(G_OBJECT(button), "name", (void *)g_intern_string(name));
  g_signal_connect(button, "clicked", G_CALLBACK(open_definition), page->workbench);
  gtk_box_append(is_field ? page->fields : page->rules, button);
}

static int by_order(const void *a, const void *b, void *rules) {
  double first = cw_value_get_number(cw_value_get(rules, *(const char *const *)a), CW_KEY_ORDER);
  double second = cw_value_get_number(cw_value_get(rules, *(const char *const *)b), CW_KEY_ORDER);
  return (first > second) - (first < second);
}

static void list_definitions(Page *page, const CwCatalog *catalog) {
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
  if (cw_value_equal(names, page->listed))
    return;
  cw_value_unref(page->listed);
  page->listed = g_steal_pointer(&names);
  cw_box_clear(page->fields);
  cw_box_clear(page->rules);
  for (const CwChoice *field = cw_land_fields; field->name; field++)
    add_chip(page, "field", field->name, _(field->label));
  for (size_t i = 0; i < cw_value_count(fields); i++)
    if (cw_choice_index(cw_land_fields, cw_value_key(fields, i)) < 0)
      add_chip(page, "field", cw_value_key(fields, i), _("A field of your own, for rules to read"));
  for (guint i = 0; i < ordered->len; i++)
    add_chip(page, "rule", ordered->pdata[i],
             _("Of the rules that fit a cell, the first gives its material"));
  add_chip(page, "field", NULL, NULL);
  add_chip(page, "rule", NULL, NULL);
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  const CwLevel *level = cw_document_level(page->workbench->document);
  const CwValue *world = cw_catalog_find(level->catalog, "world", CW_WORLD_NAME);
  g_autoptr(GArray) presets = g_array_new(TRUE, TRUE, sizeof(CwChoice));
  for (const CwChoice *preset = cw_world_presets; preset->name; preset++)
    g_array_append_vals(presets, &(CwChoice){preset->name, _(preset->label)}, 1);
  cw_choices_show(page->presets, (CwChoice *)presets->data, page->preset, false);
  gtk_widget_set_visible(page->introduction, !world);
  if (gtk_widget_get_visible(page->body) != (world != NULL))
    gtk_check_button_set_active(GTK_CHECK_BUTTON(page->scenery), !world);
  gtk_widget_set_visible(page->body, world != NULL);
  if (!world)
    return;
  CwBox region = cw_terrain_playable(&level->terrain);
  g_autofree char *summary = g_strdup_printf(
      _("Playable: %.0f × %.0f m. Cells edited by hand: %zu."), region.high.x - region.low.x,
      region.high.z - region.low.z, level->terrain.cell_count);
  gtk_label_set_text(GTK_LABEL(page->region), summary);
  cw_form_show(page->form,
               &(CwFormValues){world, cw_level_own_definition(level, "world", CW_WORLD_NAME), NULL,
                               level->catalog});
  gtk_widget_set_visible(page->closed, level->terrain.grid.kind != CW_GRID_SQUARE);
  list_definitions(page, level->catalog);
}

static GtkWidget *tool_bar(CwWorkbench *workbench) {
  static const char *const actions[][2] = {
      {"tool-field", "cw-field-symbolic"},           {"tool-curve", "cw-curve-symbolic"},
      {"tool-region", "cw-region-symbolic"},         {"tool-regenerate", "cw-regenerate-symbolic"},
      {"show-footprints", "cw-footprints-symbolic"}, {"map", "cw-map-symbolic"}};
  GtkWidget *bar = cw_wrap_box_new(), *dice = cw_icon_button("cw-dice-symbolic", _("Another seed"));
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_box_append(GTK_BOX(bar), cw_action_button(actions[i][0], actions[i][1]));
  g_signal_connect_swapped(dice, "clicked", G_CALLBACK(roll_seed), workbench);
  gtk_box_append(GTK_BOX(bar), dice);
  return bar;
}

static void fill_body(Page *page) {
  for (const CwField *field = cw_world_schema.fields; field->name; field++) {
    GtkWidget *row = field->kind == CW_FIELD_LIST || g_str_equal(field->name, "version")
                         ? NULL
                         : cw_form_add_field(page->form, field);
    page->closed = g_str_equal(field->name, "closed") ? row : page->closed;
  }
  GtkWidget *remove =
      cw_text_button(_("Remove World"), _("Leaves only the cells that were edited by hand"));
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_world), page->workbench);
  GtkWidget *parts[] = {gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
                        tool_bar(page->workbench),
                        page->region,
                        cw_section_new(_("Fields"), GTK_WIDGET(page->fields), true),
                        cw_section_new(_("Material rules"), GTK_WIDGET(page->rules), true),
                        cw_section_new(_("Seed, size and sea"), page->form, true),
                        remove};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(page->body), parts[i]);
}

GtkWidget *cw_world_page_new(CwWorkbench *workbench) {
  GtkBox *column = NULL;
  GtkWidget *widget = cw_page_new(&column);
  Page *page = cw_state_new(widget, sizeof(Page), clear_page);
  *page = (Page){
      .workbench = workbench,
      .presets = cw_choices_new(on_preset, page),
      .scenery = gtk_check_button_new_with_label(_("With a village and woods")),
      .introduction = cw_note(_("Begin from a landscape. Its hills, roads and woods stay editable, "
                                "and cells that you change by hand stay as you left them.")),
      .body =
          g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL),
      .form = cw_form_new(CW_FORM_ROWS, on_edited, workbench),
      .region = cw_note(""),
      .fields = GTK_BOX(cw_wrap_box_new()),
      .rules = GTK_BOX(cw_wrap_box_new()),
      .preset = cw_world_presets[0].name,
  };
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *apply = cw_text_button(
      _("Generate"),
      _("Replaces the fields and rules with the preset's. Features and hand edits stay."));
  cw_describe(page->presets, _("Preset"), _("The kind of landscape"));
  cw_describe(page->scenery, _("With a village and woods"),
              _("Also places the preset's features and a player start"));
  gtk_widget_set_hexpand(page->presets, true);
  gtk_box_append(GTK_BOX(row), page->presets);
  gtk_box_append(GTK_BOX(row), apply);
  g_signal_connect_swapped(apply, "clicked", G_CALLBACK(generate), page);
  fill_body(page);
  GtkWidget *parts[] = {page->introduction, row, page->scenery, page->body};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(column, parts[i]);
  gtk_widget_add_css_class(GTK_WIDGET(column), "compact");
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
