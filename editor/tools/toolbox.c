#include "tools/toolbox.h"

CwSession *cw_session_open(CwDocument *document) {
  const CwLevel *level = cw_document_level(document);
  bool is_empty = !level->terrain.source && level->terrain.cell_count + level->entities.count == 0;
  return cw_session_new(document, is_empty ? &cw_paint_tool : &cw_select_tool);
}

void cw_choose_material(CwWorkbench *workbench, const char *material) {
  cw_workbench_set_material(workbench, material);
  if (!workbench->tool->uses_material)
    cw_workbench_set_tool(workbench, &cw_paint_tool);
}

void cw_choose_thing(CwWorkbench *workbench, const CwValue *thing) {
  cw_workbench_set_thing(workbench, thing);
  bool is_tiling = workbench->tool == &cw_tile_tool;
  if (cw_has_type(thing, &cw_tile_type))
    cw_workbench_set_tool(workbench, &cw_tile_tool);
  else if (!workbench->tool->uses_thing || (is_tiling && !cw_has_type(thing, &cw_prop_type)))
    cw_workbench_set_tool(workbench, &cw_place_tool);
}

void cw_choose_paste(CwWorkbench *workbench, CwLevel *clip) {
  cw_workbench_cancel(workbench);
  cw_level_free(workbench->clip);
  workbench->clip = clip;
  cw_value_set(workbench->options, cw_paste_tool.schema.name, NULL);
  cw_workbench_set_tool(workbench, &cw_paste_tool);
  cw_workbench_announce(workbench);
}

const CwTool *cw_tool_find(const char *name) {
  for (const CwTool *const *tool = cw_tools; *tool; tool++)
    if (g_str_equal((*tool)->schema.name, name))
      return *tool;
  return NULL;
}

int cw_tool_choice(const CwToolCall *call, const char *option) {
  const CwField *field = cw_fields_find(call->tool->schema.fields, option);
  return field ? cw_choice_index(field->choices, cw_value_get_text(call->options, option)) : 0;
}

CwValue *cw_tool_operation(const CwToolCall *call, const char *name) {
  CwValue *operation = cw_operation_new(name);
  for (const CwField *field = cw_operation_find(name, NULL)->schema.fields; field->name; field++) {
    cw_value_set(operation, field->name, cw_value_ref(cw_value_get(call->options, field->name)));
    if (call->tool->uses_material && g_str_equal(field->name, "material"))
      cw_value_set_text(operation, "material", call->workbench->material);
  }
  return operation;
}

/* A history of twenty steps that are all called "Place" would tell nothing. */
static char *step_label(const CwToolCall *call) {
  const char *subject = call->tool->uses_thing      ? cw_workbench_thing_name(call->workbench)
                        : call->tool->uses_material ? call->workbench->material
                                                    : NULL;
  return g_strjoin(" · ", _(call->tool->schema.label), subject, NULL);
}

bool cw_tool_apply(const CwToolCall *call, const CwValue *operation) {
  return cw_workbench_apply(call->workbench, _(call->tool->schema.label), operation);
}

bool cw_tool_revise(const CwToolCall *call, const CwValue *operation, const CwBox *within) {
  g_autoptr(GError) error = NULL;
  if (!cw_document_in_gesture(call->document)) {
    g_autofree char *label = step_label(call);
    cw_document_begin(call->document, label);
  }
  if (!cw_document_revise(call->document, operation, within, &error))
    cw_workbench_tell(call->workbench, "%s", error->message);
  return error == NULL;
}
