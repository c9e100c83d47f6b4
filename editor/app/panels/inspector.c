#include "app/panels/inspector.h"

#include "app/panels/applied_emitter.h"
#include "app/panels/definition_page.h"
#include "app/panels/level_page.h"
#include "app/panels/wire_list.h"
#include "app/widgets/form.h"
#include "app/widgets/properties.h"
#include "schema/schemas.h"

typedef struct {
  CwPanel panel;
  GtkStack *stack;
  GtkWidget *feature_buttons, *title, *subtitle, *common, *own, *link, *properties, *definition,
      *applied, *wires, *level;
  const CwEntityType *type; /* whose fields `own` has */
  CwCatalog *catalog;       /* keeps a declared type alive */
} Self;

static void clear(Self *self) {
  cw_catalog_unref(self->catalog);
}

static CwValue *with_axis(const CwValue *triple, const CwValue *source, int axis) {
  double numbers[3];
  for (size_t i = 0; i < 3; i++)
    numbers[i] = cw_value_number(cw_value_item((int)i == axis ? source : triple, i));
  return cw_value_new_numbers(numbers, 3);
}

/* One axis is set on each entity, which keeps its other two. Moving one takes its points along. */
static CwValue *change_axis(const CwCatalog *catalog, const CwEntity *entity, const char *name,
                            const CwValue *value, int axis) {
  g_autoptr(CwValue) changed = with_axis(cw_entity_get(catalog, entity->values, name), value, axis);
  bool moves = g_str_equal(name, "at");
  CwValue *operation = cw_operation_new(moves ? "transform" : "set");
  cw_value_set(operation, "ids", cw_value_new_numbers((double[]){entity->id}, 1));
  if (moves)
    cw_value_set_point(operation, "by", cw_subtract(cw_value_point(changed), entity->at));
  else
    cw_value_set(operation, name, cw_value_ref(changed));
  return operation;
}

/* A room's walls are its points, which only a turn takes along. */
static void turn_outlines(CwValue **operation, const GPtrArray *entities, double yaw) {
  CwValue *operations = cw_value_new_list();
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (entity->type != &cw_room_type && entity->type != &cw_stairs_type)
      continue;
    CwValue *turn = cw_operation_new("transform");
    cw_value_set(turn, CW_KEY_IDS, cw_value_new_numbers((double[]){entity->id}, 1));
    cw_value_set_number(turn, CW_KEY_YAW,
                        remainder(yaw - cw_value_get_number(entity->values, CW_KEY_YAW), 360));
    cw_value_append(operations, turn);
  }
  cw_value_append(operations, *operation);
  *operation = operations;
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  CwWorkbench *workbench = data;
  const CwLevel *level = cw_document_level(workbench->document);
  const CwSelection *selection = cw_document_selection(workbench->document);
  g_autoptr(GPtrArray) entities = cw_selection_entities(selection, level);
  g_autoptr(CwValue) operation =
      axis == CW_WHOLE_VALUE ? cw_selection_operation(selection, "set") : cw_value_new_list();
  if (axis == CW_WHOLE_VALUE)
    cw_value_set(operation, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  if (g_str_equal(field->name, CW_KEY_YAW))
    turn_outlines(&operation, entities, cw_value_number(value));
  for (size_t i = 0; axis != CW_WHOLE_VALUE && i < entities->len; i++)
    cw_value_append(operation,
                    change_axis(level->catalog, entities->pdata[i], field->name, value, axis));
  cw_workbench_adjust(workbench, field, operation);
}

static void on_property(const char *name, const CwValue *value, void *workbench) {
  g_autoptr(CwValue) change = cw_property_change(name, value);
  on_edited(cw_fields_find(cw_entity_fields, "properties"), change, CW_WHOLE_VALUE, workbench);
}

/* What several maps have in common. */
typedef struct {
  CwValue *values, *mixed;
} Survey;

static unsigned differences(const CwValue *a, const CwValue *b) {
  unsigned bits = 0;
  if (cw_value_equal(a, b))
    return 0;
  for (size_t i = 0; i < 3; i++)
    bits |= (unsigned)!cw_value_equal(cw_value_item(a, i), cw_value_item(b, i)) << i;
  return bits ? bits : 7;
}

static void note_value(Survey *survey, const char *name, const CwValue *value, bool is_first) {
  unsigned bits = is_first ? 0 : differences(cw_value_get(survey->values, name), value);
  if (value && !cw_value_get(survey->values, name))
    cw_value_set(survey->values, name, cw_value_ref(value));
  unsigned known = (unsigned)cw_value_get_number(survey->mixed, name);
  if (bits & ~known)
    cw_value_set_number(survey->mixed, name, bits | known);
}

static void show_fields(GtkWidget *form, const CwField *fields, const GPtrArray *entities,
                        const CwCatalog *catalog) {
  g_autoptr(CwValue) values = cw_value_new_map();
  g_autoptr(CwValue) mixed = cw_value_new_map();
  g_autoptr(CwValue) own = cw_value_new_map();
  Survey survey = {values, mixed};
  for (size_t i = 0; i < entities->len; i++)
    for (const CwField *field = fields; field && field->name; field++) {
      const CwEntity *entity = entities->pdata[i];
      note_value(&survey, field->name, cw_entity_get(catalog, entity->values, field->name), i == 0);
      if (!cw_value_get(own, field->name))
        cw_value_set(own, field->name, cw_value_ref(cw_value_get(entity->values, field->name)));
    }
  cw_value_set(own, "at", NULL);
  const char *shape =
      cw_value_get(mixed, CW_KEY_PATTERN)
          ? NULL
          : cw_entity_shape(catalog, ((const CwEntity *)entities->pdata[0])->values);
  cw_form_show(form, &(CwFormValues){values, own, mixed, catalog, .shape = shape});
}

static void show_properties(GtkWidget *properties, const GPtrArray *entities) {
  g_autoptr(CwValue) values = cw_value_new_map();
  g_autoptr(CwValue) mixed = cw_value_new_map();
  Survey survey = {values, mixed};
  for (size_t i = 0; i < entities->len; i++) {
    const CwValue *given =
        cw_value_get(((const CwEntity *)entities->pdata[i])->values, CW_KEY_PROPERTIES);
    g_autoptr(CwValue) names = cw_value_merge(values, given);
    for (size_t j = 0; j < cw_value_count(names); j++)
      note_value(&survey, cw_value_key(names, j), cw_value_get(given, cw_value_key(names, j)),
                 i == 0);
  }
  cw_properties_show(properties, values, mixed);
}

/* The definition that an entity is most about: such as its model or its declared type. */
static const char *source_kind(const CwCatalog *catalog, const CwEntity *entity,
                               const char **name) {
  static const char *const kinds[] = {"model",   "prefab", "pattern",
                                      "emitter", "sound",  "entity_type"};
  static const char *const fields[] = {"model", "prefab", "pattern", "effect", "sound", "type"};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    *name = cw_value_text(cw_entity_get(catalog, entity->values, fields[i]));
    if (cw_catalog_find(catalog, kinds[i], *name))
      return kinds[i];
  }
  return NULL;
}

static void inspect_source(const Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  const CwLevel *level = cw_document_level(workbench->document);
  g_autoptr(GPtrArray) entities =
      cw_selection_entities(cw_document_selection(workbench->document), level);
  const char *name = NULL;
  const char *kind =
      entities->len > 0 ? source_kind(level->catalog, entities->pdata[0], &name) : NULL;
  if (kind)
    cw_workbench_inspect(workbench, kind, name);
}

static void show_heading(Self *self, const GPtrArray *entities, const CwCatalog *catalog) {
  const CwEntity *first = entities->pdata[0];
  const char *type = self->type           ? _(self->type->schema.label)
                     : entities->len == 1 ? first->type_name
                                          : _("Of several types");
  g_autofree char *title = entities->len == 1 ? g_strdup(cw_entity_title(first))
                                              : g_strdup_printf(_("%u objects"), entities->len);
  g_autofree char *subtitle =
      entities->len == 1 ? g_strdup_printf(_("%s · id %u"), type, first->id) : g_strdup(type);
  gtk_label_set_text(GTK_LABEL(self->title), title);
  gtk_label_set_text(GTK_LABEL(self->subtitle), subtitle);
  const char *name = NULL;
  bool has_source = self->type && source_kind(catalog, first, &name);
  g_autofree char *edit = g_strdup_printf(_("Edit “%s”"), name ? name : "");
  gtk_widget_set_visible(self->link, has_source);
  cw_describe(self->link, edit, NULL);
}

static void show_entities(Self *self, const GPtrArray *entities, const CwCatalog *catalog) {
  const char *name = ((const CwEntity *)entities->pdata[0])->type_name;
  for (size_t i = 1; name && i < entities->len; i++)
    name = ((const CwEntity *)entities->pdata[i])->type_name == name ? name : NULL;
  const CwEntityType *type = name ? cw_catalog_type(catalog, name) : NULL;
  if (type != self->type) {
    cw_form_clear(self->own);
    cw_catalog_unref(self->catalog);
    self->catalog = cw_catalog_ref(catalog);
    self->type = type;
    cw_form_add(self->own, type ? type->schema.fields : NULL, NULL);
  }
  gtk_widget_set_visible(self->feature_buttons, type == &cw_feature_type);
  show_heading(self, entities, catalog);
  show_fields(self->common, cw_entity_fields, entities, catalog);
  show_fields(self->own, type ? type->schema.fields : NULL, entities, catalog);
  show_properties(self->properties, entities);
}

static void refresh(Self *self) {
  CwDocument *document = self->panel.workbench->document;
  const CwSelection *selection = cw_document_selection(document);
  g_autoptr(GPtrArray) entities = cw_selection_entities(selection, cw_document_level(document));
  /* Surveying thousands on every step of a drag would slow the drag. */
  if (entities->len > 1000 && cw_document_in_gesture(document))
    return;
  if (entities->len > 0)
    show_entities(self, entities, cw_document_level(document)->catalog);
  g_autofree char *cells =
      g_strdup_printf(ngettext("%u Cell Selected", "%u Cells Selected", selection->cells->len),
                      selection->cells->len);
  g_object_set(gtk_stack_get_child_by_name(self->stack, "cells"), "title", cells, "description",
               _("Drag, turn, copy or delete them."), NULL);
  gtk_stack_set_visible_child_name(self->stack, adw_bin_get_child(ADW_BIN(self->definition))
                                                    ? "definition"
                                                : entities->len         ? "entities"
                                                : selection->cells->len ? "cells"
                                                                        : "level");
}

static void on_inspect(Self *self, const char *kind, const char *name) {
  adw_bin_set_child(ADW_BIN(self->definition),
                    kind ? cw_definition_page_new(self->panel.workbench, kind, name) : NULL);
  cw_refresh_soon(GTK_WIDGET(self));
}

static void on_selection(Self *self) {
  if (!cw_selection_is_empty(cw_document_selection(self->panel.workbench->document)))
    on_inspect(self, NULL, NULL);
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  cw_wrap_children(self->feature_buttons);
  cw_panel_fill(&self->level, cw_panel_new(&cw_level_page, workbench));
  cw_panel_fill(&self->own, cw_form_new(CW_FORM_ROWS, on_edited, workbench));
  cw_panel_fill(&self->wires, cw_wire_list_new(workbench));
  cw_panel_fill(&self->applied, cw_applied_emitter_new(workbench, NULL, NULL));
  cw_panel_fill(&self->common, cw_form_new(CW_FORM_ROWS, on_edited, workbench));
  cw_panel_fill(&self->properties, cw_properties_new(on_property, workbench));
  cw_form_add(self->common, cw_entity_fields, (const char *[]){CW_KEY_TYPE, NULL});
  g_signal_connect_object(workbench, "inspect", G_CALLBACK(on_inspect), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->document, "selection-changed", G_CALLBACK(on_selection), self,
                          G_CONNECT_SWAPPED);
  CW_PANEL_SYNC(self, workbench->document, "changed", refresh);
  CW_PANEL_SYNC(self, workbench->document, "selection-changed", refresh);
  CW_PANEL_SYNC(self, workbench->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(stack),
                                             CW_CHILD(feature_buttons),
                                             CW_CHILD(title),
                                             CW_CHILD(subtitle),
                                             CW_CHILD(link),
                                             CW_CHILD(own),
                                             CW_CHILD(wires),
                                             CW_CHILD(applied),
                                             CW_CHILD(common),
                                             CW_CHILD(properties),
                                             CW_CHILD(definition),
                                             CW_CHILD(level),
                                             CW_HANDLER(inspect_source),
                                             {NULL}};

const CwPanelInfo cw_inspector = {"CwInspector", "inspector.ui",     sizeof(Self),
                                  bindings,      G_CALLBACK(attach), G_CALLBACK(clear)};
