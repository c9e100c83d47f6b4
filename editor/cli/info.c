#include "base/file.h"
#include "cli/navigation.h"
#include "schema/schemas.h"

static CwValue *describe_entity(const CwEntity *entity) {
  CwValue *item = cw_value_new_map();
  cw_value_set_number(item, "id", entity->id);
  cw_value_set_text(item, "type", entity->type_name);
  cw_value_set_text(item, "name", cw_value_get_text(entity->values, CW_KEY_NAME));
  cw_value_set_point(item, "at", entity->at);
  return item;
}

typedef struct {
  size_t cells, spans;
} Counts;

static void count_column(CwCell cell, CwColumn column, void *data) {
  Counts *counts = data;
  counts->cells++;
  counts->spans += (size_t)column.count;
}

static void describe_world(CwCall *call, const CwLevel *level) {
  const CwValue *world = cw_catalog_find(level->catalog, "world", CW_WORLD_NAME);
  CwBox region = cw_terrain_playable(&level->terrain);
  CwValue *described = cw_value_copy(world);
  cw_value_set(described, "region",
               cw_value_new_numbers(
                   (double[]){region.low.x, region.low.z, region.high.x, region.high.z}, 4));
  cw_value_set_number(described, "stored_cells", (double)level->terrain.cell_count);
  cw_value_set(call->result, "world", described);
  g_string_append_printf(
      call->text, _("World     %g m, seed %.0f; the cells are those from %g,%g to %g,%g\n"),
      cw_value_get_number(world, CW_KEY_SIZE), cw_value_get_number(world, CW_KEY_SEED),
      region.low.x, region.low.z, region.high.x, region.high.z);
}

static void describe_level(CwCall *call, const CwLevel *level) {
  const CwTerrain *terrain = &level->terrain;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  Counts counts = {0};
  cw_terrain_each(terrain, count_column, &counts);
  if (terrain->source)
    describe_world(call, level);
  cw_value_set_text(call->result, "grid", cw_grid_name(terrain->grid.kind));
  cw_value_set_number(call->result, "cell", terrain->grid.size);
  cw_value_set_number(call->result, "cells", (double)counts.cells);
  cw_value_set_number(call->result, "spans", (double)counts.spans);
  g_string_append_printf(call->text,
                         _("Grid      %s, %g m\nCells     %zu\nSpans     %zu\nEntities  %u\n"),
                         cw_grid_name(terrain->grid.kind), terrain->grid.size, counts.cells,
                         counts.spans, entities->len);
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    cw_value_append(list, describe_entity(entity));
    g_string_append_printf(call->text, "  %6u  %-14s %-20s %g,%g,%g\n", entity->id,
                           entity->type_name, cw_entity_title(entity), entity->at.x, entity->at.y,
                           entity->at.z);
  }
  cw_value_set(call->result, "entities", list);
}

/* The level's keys are there too, so that a script needn't ask which kind of file it has. */
static bool describe_navmesh(CwCall *call, GError **error) {
  g_autoptr(CwNavmesh) navmesh = cw_call_open_navmesh(call, error);
  if (!navmesh)
    return false;
  cw_call_describe_navmesh(call, navmesh);
  cw_value_set(call->result, "grid", cw_value_new_null());
  cw_value_set_number(call->result, "cells", 0);
  cw_value_set_number(call->result, "spans", 0);
  cw_value_set(call->result, "entities", cw_value_new_list());
  return true;
}

static bool run(CwCall *call, GError **error) {
  if (cw_path_has_extension(call->operands->pdata[0], ".navmesh"))
    return describe_navmesh(call, error);
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  if (level)
    describe_level(call, level);
  return level != NULL;
}

const CwVerb cw_info_verb = {
    "info", "MAP", N_("Tells what a level, package or navmesh holds"), 1, 1, NULL, NULL, run};
