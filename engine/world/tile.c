#include "world/tile.h"

#include "base/size_limits.h"
#include "schema/schemas.h"

/* How far a piece's size may be from its module, as a fraction, for trims and bevels. */
#define TOLERANCE 0.04

CwGrid cw_tile_lattice(CwGridKind kind, double module) {
  return cw_grid(kind, kind == CW_GRID_SQUARE ? module : module / sqrt(3));
}

CwVec3 cw_lattice_half_step(const CwGrid *lattice, int side) {
  CwCell cell = {0, 0};
  return cw_scale(cw_subtract(cw_grid_centre(lattice, cw_grid_neighbour(lattice, cell, side)),
                              cw_grid_centre(lattice, cell)),
                  0.5);
}

int cw_lattice_side_towards(const CwGrid *lattice, CwVec3 offset) {
  int best = 0;
  for (int side = 1; side < lattice->corners; side++)
    if (cw_dot(offset, cw_lattice_half_step(lattice, side)) >
        cw_dot(offset, cw_lattice_half_step(lattice, best)))
      best = side;
  return best;
}

CwPieceSlot cw_tile_slot(const CwValue *name) {
  return (CwPieceSlot)MAX(0, cw_choice_index(cw_tile_slots, cw_value_text(name)));
}

CwBox cw_model_box(const CwModel *model) {
  return cw_transform_box(&model->transform, cw_model_mesh(model)->bounds);
}

static double whole_cells(const CwGrid *grid, double length) {
  return MAX(1, round(length / cw_grid_spacing(grid))) * cw_grid_spacing(grid);
}

/* Pieces that are to meet keep their own size where that is no whole number of cells. */
static double module_of(const CwGrid *grid, double length) {
  double whole = whole_cells(grid, length);
  double module = fabs(whole - length) <= TOLERANCE * length ? whole : round(length * 20) / 20;
  return CLAMP(module, CW_MIN_MODULE, CW_MAX_MODULE);
}

CwTileFit cw_tile_fit(const CwModel *model, const CwGrid *grid) {
  CwBox box = cw_model_box(model);
  CwVec3 size = cw_subtract(box.high, box.low);
  double length = MAX(size.x, size.z), width = MIN(size.x, size.z);
  bool on_hexes = grid->kind != CW_GRID_SQUARE;
  if (width <= 0.42 * length && size.y >= 0.2 * length && box.low.y < 0.05 * size.y)
    return (CwTileFit){CW_SLOT_EDGE, module_of(grid, on_hexes ? length * sqrt(3) : length),
                       size.z > size.x ? 90 : 0};
  double aspect = on_hexes ? 2 / sqrt(3) : 1;
  if (fabs(length - aspect * width) > 2 * TOLERANCE * length || box.high.y > 0.3 * width)
    return (CwTileFit){CW_SLOT_OBJECT, MIN(whole_cells(grid, length), CW_MAX_MODULE), 0};
  bool is_turned = on_hexes && (size.z > size.x) != (grid->kind == CW_GRID_HEX);
  return (CwTileFit){CW_SLOT_GROUND, module_of(grid, width), is_turned ? 30 : 0};
}

CwVec3 cw_tile_offset(const CwModel *model, CwPieceSlot slot, double module) {
  CwVec3 centre = cw_box_centre(cw_model_box(model));
  bool off_x = fabs(fabs(centre.x) - module / 2) < TOLERANCE * module;
  bool off_z = fabs(fabs(centre.z) - module / 2) < TOLERANCE * module;
  if (slot != CW_SLOT_EDGE && off_x != off_z)
    return cw_vec3(0, 0, 0);
  return cw_vec3(off_x ? -copysign(module / 2, centre.x) : 0, 0,
                 off_z ? -copysign(module / 2, centre.z) : 0);
}
