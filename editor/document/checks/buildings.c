/* Structures that build nothing, or not what was meant. */
#include "document/checks/checks.h"

#include "gen/building.h"
#include "world/tile.h"

static bool is_in_a_wall(const CwLevel *level, CwVec3 point, double height) {
  CwCell cell = cw_grid_cell_at(&level->terrain.grid, point.x, point.z);
  CW_EACH_STRUCTURE (room, cw_level_structures(level))
    if (cw_room_cell(room, cell) == CW_ROOM_WALL && height >= room->bottom && height < room->top)
      return true;
  return false;
}

static bool runs_into_a_wall(const CwLevel *level, const CwStructure *stairs) {
  int steps = (int)ceil(2 * stairs->depth / cw_grid_spacing(&stairs->grid));
  for (int i = 0; i <= steps; i++) {
    CwVec3 point = cw_mix(stairs->at, stairs->to, (double)i / steps);
    if (is_in_a_wall(level, point, point.y + 1))
      return true;
  }
  return false;
}

static const char *fault_of(const CwLevel *level, const CwStructure *structure) {
  const CwValue *tileset = cw_catalog_find(level->catalog, "tileset",
                                           cw_value_get_text(structure->values, CW_KEY_TILESET));
  bool builds = !cw_range_is_empty(structure->cells);
  if (structure->is_too_large)
    return _("is left out: it would cover more than a million cells, or lies too far away");
  if (structure->kind == &cw_room_kind && !builds)
    return _("covers nothing: its outline needs three points or more");
  if (structure->kind == &cw_stairs_kind && !builds)
    return _("leads nowhere: its ends must lie apart, and at two heights");
  if (structure->kind == &cw_stairs_kind && runs_into_a_wall(level, structure))
    return _("runs into a wall");
  if (tileset && cw_tile_slot(cw_value_get(tileset, CW_KEY_SLOT)) == CW_SLOT_GROUND)
    return _("isn't dressed: its tileset is of ground, and it needs one of walls");
  return NULL;
}

static void check_buildings(CwInspection *inspection) {
  const CwLevel *level = inspection->level;
  CW_EACH_STRUCTURE (structure, cw_level_structures(level)) {
    const char *fault = fault_of(level, structure);
    const CwEntity *entity = cw_level_entity(level, structure->id);
    if (fault && entity)
      cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "broken_building", _("\"%s\" %s"),
                                 cw_entity_title(entity), fault),
                       structure->at, entity);
  }
}

const CwCheck cw_buildings_check = {check_buildings};
