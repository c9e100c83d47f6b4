#include "gen/dressing.h"

#include "base/noise.h"
#include "world/tileset.h"

/* In metres. Half of a piece's thickness is sunk in the wall. */
#define LINING 0.3
#define LEAST_LINED 0.2
#define SHORTEST_PIECE 1.5
#define FLOOR_RELIEF 0.05
#define MOST_BANDS 4

typedef struct {
  const CwStructure *room;
  const CwLevel *level;
  GPtrArray *neighbours; /* the other rooms at its height */
  const CwTileset *tileset;
  CwLabels label;
  CwValue *props;
} Dressing;

/* The heights between which one face of a wall is solid. */
typedef struct {
  int count;
  int bands[MOST_BANDS][2];
} Face;

/* Stands a model on `foot`, stretched to a size whose x runs along `yaw`'s right. */
static void add_piece(const Dressing *dressing, const char *model, CwVec3 foot, double yaw,
                      CwVec3 size) {
  CwBox box = cw_model_box(cw_catalog_model(dressing->level->catalog, model));
  CwVec3 own = cw_subtract(box.high, box.low), centre = cw_box_centre(box);
  if (own.z > 1.5 * own.x) {
    yaw += 90;
    size = cw_vec3(size.z, size.y, size.x);
  }
  CwVec3 scale = {size.x / fmax(own.x, 0.01), size.y / fmax(own.y, 0.01),
                  size.z / fmax(own.z, 0.01)};
  CwTransform pose = cw_transform_make(cw_vec3(0, 0, 0), yaw, 0, 0, scale);
  CwValue *prop = cw_definition_thing("model", model);
  cw_value_set_point(
      prop, CW_KEY_AT,
      cw_subtract(foot, cw_transform_vector(&pose, cw_vec3(centre.x, box.low.y, centre.z))));
  cw_value_set_number(prop, CW_KEY_YAW, yaw);
  cw_value_set_point(prop, CW_KEY_SCALE, scale);
  cw_value_append(dressing->props, prop);
}

static const char *straight_piece(const Dressing *dressing, uint64_t seed) {
  CwSurroundings around = {dressing->label, .preferred = "", .seed = seed};
  around.beside[0] = around.beside[dressing->tileset->lattice.corners / 2] = dressing->label;
  return cw_tileset_choose(dressing->tileset, &around).model;
}

/* Each room lines what is seen from inside it, and what is seen from no room. */
static Face face_of(const Dressing *dressing, CwCell cell, int side) {
  const CwStructure *room = dressing->room;
  CwCell front = cw_grid_neighbour(&room->grid, cell, side);
  CwRoomCell seen_from = cw_room_cell(room, front);
  Face face = {0};
  if (cw_room_cell(room, cell) != CW_ROOM_WALL || seen_from == CW_ROOM_WALL)
    return face;
  CW_EACH_STRUCTURE (other, dressing->neighbours)
    if (cw_room_cell(other, front) == CW_ROOM_WALL ||
        (!seen_from && (cw_room_cell(other, front) ||
                        (other->id < room->id && cw_room_cell(other, cell) == CW_ROOM_WALL &&
                         *cw_value_get_text(other->values, CW_KEY_TILESET)))))
      return face;
  int floor = cw_units(room->bottom), ceiling = cw_units(room->top - (seen_from ? CW_SLAB : 0));
  CwColumn column = cw_terrain_column(&dressing->level->terrain, cell);
  for (int i = 0; i < column.count && face.count < MOST_BANDS; i++) {
    int low = MAX(floor, cw_heights_highest(&room->grid, column.spans[i].bottom)),
        high = MIN(ceiling, cw_heights_lowest(&room->grid, column.spans[i].top));
    if (low < high && face.count > 0 && face.bands[face.count - 1][1] == low)
      face.bands[face.count - 1][1] = high;
    else if (cw_metres(high - low) >= LEAST_LINED)
      memcpy(face.bands[face.count++], (int[]){low, high}, sizeof face.bands[0]);
  }
  return face;
}

static void line_run(const Dressing *dressing, const Face *face, CwVec3 from, CwVec3 to) {
  double length = cw_distance(from, to), yaw = cw_yaw_of(cw_subtract(to, from)) + 90;
  for (int band = 0; band < face->count; band++) {
    double height = cw_metres(face->bands[band][1] - face->bands[band][0]);
    int count = (int)fmax(1, round(length / fmax(height, SHORTEST_PIECE)));
    for (int i = 0; i < count; i++) {
      CwVec3 foot = cw_mix(from, to, (i + 0.5) / count);
      foot.y = cw_metres(face->bands[band][0]);
      const char *model =
          straight_piece(dressing, cw_hash_number(cw_hash_number(band, foot.x), foot.z));
      if (*model)
        add_piece(dressing, model, foot, yaw, cw_vec3(length / count, height, LINING));
    }
  }
}

/* On squares, like faces in a row are lined as one, from the first of them. */
static void line_face(const Dressing *dressing, CwCell cell, int side) {
  const CwGrid *grid = &dressing->room->grid;
  Face face = face_of(dressing, cell, side);
  int onward = cw_grid_next(grid, side);
  CwCell last = cell;
  if (face.count == 0)
    return;
  if (grid->kind == CW_GRID_SQUARE) {
    Face other =
        face_of(dressing, cw_grid_neighbour(grid, cell, cw_grid_opposite(grid, onward)), side);
    if (memcmp(&other, &face, sizeof face) == 0)
      return;
    for (;; last = cw_grid_neighbour(grid, last, onward)) {
      other = face_of(dressing, cw_grid_neighbour(grid, last, onward), side);
      if (memcmp(&other, &face, sizeof face) != 0)
        break;
    }
  }
  line_run(dressing, &face, cw_grid_corner(grid, cell, side), cw_grid_corner(grid, last, onward));
}

static bool is_bare_floor(const Dressing *dressing, const CwTree *laid, CwCellRange cells) {
  const CwStructure *room = dressing->room;
  CW_EACH_CELL (cell, cells) {
    double height = 0;
    if (cw_room_cell(room, cell) != CW_ROOM_INSIDE || cw_tree_get(laid, cw_cell_key(cell)) ||
        !cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, room->bottom, INFINITY}, dressing->level,
                       cw_grid_centre(&room->grid, cell), &height) ||
        cw_units(height) != cw_units(room->bottom))
      return false;
  }
  return true;
}

static void lay_floor(const Dressing *dressing, const char *model) {
  const CwStructure *room = dressing->room;
  CwBox own = cw_model_box(cw_catalog_model(dressing->level->catalog, model));
  int most = (int)fmax(1, round(0.75 * (own.high.x - own.low.x) / room->grid.size));
  double thickness = fmin(own.high.y - own.low.y, CW_SLAB / 2 + FLOOR_RELIEF);
  CwTree laid = {0};
  CW_EACH_CELL (cell, room->cells) {
    CwCellRange tile = {cell, cell};
    if (!is_bare_floor(dressing, &laid, tile))
      continue;
    for (int i = 0; i < 2 * (most - 1); i++) {
      CwCellRange wider = {cell, cw_cell_add(tile.high, (CwCell){i < most - 1, i >= most - 1})};
      tile = is_bare_floor(dressing, &laid, wider) ? wider : tile;
    }
    CW_EACH_CELL (each, tile)
      cw_tree_set(&laid, cw_cell_key(each), (void *)room);
    CwBox box = cw_grid_range_bounds(&room->grid, tile);
    add_piece(dressing, model,
              cw_add(cw_box_centre(box), cw_vec3(0, room->bottom + FLOOR_RELIEF - thickness, 0)), 0,
              cw_vec3(box.high.x - box.low.x, thickness, box.high.z - box.low.z));
  }
  cw_tree_clear(&laid);
}

void cw_room_dress(const CwStructure *room, const CwLevel *level, const GPtrArray *structures,
                   CwValue *props) {
  const char *name = room->points ? cw_value_get_text(room->values, CW_KEY_TILESET) : "";
  const CwValue *values = cw_catalog_find(level->catalog, "tileset", name);
  g_autoptr(CwTileset) tileset =
      values ? cw_tileset_new(level->catalog, name, cw_tileset_shape(values), NULL) : NULL;
  if (!tileset || tileset->slot == CW_SLOT_GROUND)
    return;
  g_autoptr(GPtrArray) neighbours = g_ptr_array_new();
  CW_EACH_STRUCTURE (other, structures)
    if (other != room && other->points && other->bottom < room->top - CW_SLAB &&
        other->top > room->bottom + CW_SLAB &&
        cw_ranges_overlap(other->cells, cw_range_grow(room->cells, 1)))
      g_ptr_array_add(neighbours, (void *)other);
  Dressing dressing = {room,
                       level,
                       neighbours,
                       tileset,
                       cw_tileset_parse_labels(tileset, cw_tileset_usual_label(tileset)),
                       props};
  CW_EACH_CELL (cell, room->cells)
    for (int side = 0; side < room->grid.corners; side++)
      line_face(&dressing, cell, side);
  if (room->grid.kind == CW_GRID_SQUARE && *cw_value_get_text(values, CW_KEY_FLOOR))
    lay_floor(&dressing, cw_value_get_text(values, CW_KEY_FLOOR));
}
