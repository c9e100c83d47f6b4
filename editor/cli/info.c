#include "cli/verb.h"
#include "document/formats.h"

static CwValue *describe_entity(const CwEntity *entity) {
  CwValue *item = cw_value_new_map();
  cw_value_set_number(item, "id", entity->id);
  cw_value_set_text(item, "type", entity->type);
  cw_value_set_text(item, "name", cw_value_get_text(entity->values, "name"));
  cw_value_set_point(item, "at", entity->at);
  return item;
}

static void describe_level(CwCall *call, const CwLevel *level) {
  const CwTerrain *terrain = &level->terrain;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  cw_value_set_text(call->result, "grid", cw_grid_name(terrain->grid.kind));
  cw_value_set_number(call->result, "cell", terrain->grid.size);
  cw_value_set_number(call->result, "cells", (double)terrain->cell_count);
  cw_value_set_number(call->result, "spans", (double)terrain->span_count);
  g_string_append_printf(call->text,
                         _("Grid      %s, %g m\nCells     %zu\nSpans     %zu\nEntities  %u\n"),
                         cw_grid_name(terrain->grid.kind), terrain->grid.size, terrain->cell_count,
                         terrain->span_count, entities->len);
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    cw_value_append(list, describe_entity(entity));
    g_string_append_printf(call->text, "  %6u  %-14s %-20s %g,%g,%g\n", entity->id, entity->type,
                           cw_entity_title(entity), entity->at.x, entity->at.y, entity->at.z);
  }
  cw_value_set(call->result, "entities", list);
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level =
      cw_level_open(call->operands->pdata[0], &(CwImportOptions){1, call->warnings}, error);
  if (level)
    describe_level(call, level);
  return level != NULL;
}

const CwVerb cw_info_verb = {
    "info", "MAP", N_("Tells what a level, package or navmesh holds"), 1, 1, NULL, NULL, run};
