/* Laying and erasing tiles. A tileset's pieces are chosen afterwards; see edit/tile_mend.h. */
#include "edit/ops/ops.h"
#include "edit/tile_index.h"
#include "edit/tile_stroke.h"

typedef struct {
  CwEdit *edit;
  const CwTileStroke *stroke;
  CwTileIndex *index;
  bool erases, is_flipped;
  const char *layer;
} Laying;

static bool is_drawn(const CwEntity *tile) {
  return *cw_value_get_text(tile->values, CW_KEY_TILESET) != '\0';
}

/* Edges that only meet at their ends are not in each other's way. */
static bool is_in_the_way(const Laying *laying, const CwEntity *tile, CwVec3 at) {
  const CwTileStroke *stroke = laying->stroke;
  CwGridKind kind = stroke->lattice.kind;
  double module = cw_part_number(tile->parts, CW_KEY_MODULE);
  if (!stroke->tileset && !*stroke->model)
    return cw_tile_cell_holds(kind, stroke->module, at, tile->at);
  if (cw_slot_of(tile) != stroke->slot)
    return false;
  if (stroke->slot != CW_SLOT_EDGE)
    return cw_tile_cell_holds(kind, stroke->module, at, tile->at) ||
           cw_tile_cell_holds(kind, module, tile->at, at);
  return cw_distance_across(at, tile->at) < 0.34 * MAX(module, stroke->module);
}

static void set_text(CwValue *values, const char *key, const char *text) {
  cw_value_set(values, key, *text ? cw_value_new_text(text) : NULL);
}

static void set_drawn(const CwTileStroke *stroke, CwValue *values, CwLabels labels,
                      unsigned joins) {
  g_autofree char *drawn = cw_tileset_format_labels(stroke->tileset, labels);
  set_text(values, CW_KEY_DRAWN, drawn);
  bool has_path = labels & ~stroke->tileset->regions;
  cw_value_set(values, CW_KEY_JOINS,
               cw_joins_to_value(&stroke->lattice, cw_value_get_point(values, CW_KEY_AT),
                                 has_path ? joins : 0));
}

/* Draws on a tile of the same tileset, or rubs a label out. False if the tile is to go. */
static bool redraw(const Laying *laying, const CwEntity *tile, const CwTilePlace *place) {
  const CwTileStroke *stroke = laying->stroke;
  if (!stroke->tileset ||
      !g_str_equal(cw_part_text(tile->parts, CW_KEY_TILESET), stroke->tileset->name) ||
      cw_part_number(tile->parts, CW_KEY_MODULE) != stroke->module)
    return false;
  CwLabels old = cw_tileset_parse_labels(stroke->tileset, cw_part_text(tile->parts, CW_KEY_DRAWN));
  CwLabels labels =
      laying->erases ? old & ~stroke->label : cw_tileset_draw(stroke->tileset, old, stroke->label);
  if (laying->erases && (!stroke->label || (!labels && stroke->slot != CW_SLOT_GROUND)))
    return false;
  g_autoptr(CwValue) values = cw_value_copy(tile->values);
  set_drawn(stroke, values, labels,
            (labels & old ? cw_tile_joins(tile, &stroke->lattice) : 0) |
                (laying->erases ? 0 : place->joins));
  cw_level_set_entity(laying->edit->level, tile->id, values);
  return true;
}

/* A model that is painted on a tileset's tile stays a part of that, if it has the same edges. */
static bool prefer(const Laying *laying, const CwEntity *tile) {
  CwLevel *level = laying->edit->level;
  g_autoptr(CwTileset) tileset =
      is_drawn(tile) && !laying->erases && *laying->stroke->model
          ? cw_tileset_new(level->catalog, cw_part_text(tile->parts, CW_KEY_TILESET),
                           level->terrain.grid.kind, NULL)
          : NULL;
  if (!tileset ||
      !cw_tileset_can_swap(tileset, cw_part_text(tile->parts, CW_KEY_MODEL), laying->stroke->model))
    return false;
  g_autoptr(CwValue) values = cw_value_copy(tile->values);
  cw_value_set_text(values, CW_KEY_PREFERRED, laying->stroke->model);
  cw_value_set(values, CW_KEY_FLIPPED, laying->is_flipped ? cw_value_new_bool(true) : NULL);
  cw_level_set_entity(level, tile->id, values);
  return true;
}

static bool is_same(const CwEntity *tile, const CwValue *values) {
  static const char *const keys[] = {CW_KEY_MODEL, CW_KEY_AT, CW_KEY_YAW, CW_KEY_MODULE,
                                     CW_KEY_TILESET};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (!cw_value_equal(cw_value_get(tile->values, keys[i]), cw_value_get(values, keys[i])))
      return false;
  return true;
}

static bool lay(const Laying *laying, const CwTilePlace *place, GError **error) {
  CwLevel *level = laying->edit->level;
  g_autoptr(CwValue) values = cw_tile_stroke_entity(laying->stroke, place);
  set_text(values, CW_KEY_LAYER, laying->layer);
  const GPtrArray *near = cw_tile_index_near(laying->index, place->at);
  bool is_done = laying->erases;
  for (guint i = 0; i < near->len; i++) {
    const CwEntity *tile = near->pdata[i];
    if (!cw_level_entity(level, tile->id) || !is_in_the_way(laying, tile, place->at))
      continue;
    if (cw_level_is_locked(level, tile) || redraw(laying, tile, place) || prefer(laying, tile) ||
        (!is_done && is_same(tile, values)))
      is_done = true;
    else
      cw_level_set_entity(level, tile->id, NULL);
  }
  if (laying->stroke->tileset)
    set_drawn(laying->stroke, values, laying->stroke->label, place->joins);
  return is_done || cw_edit_add(laying->edit, values, error);
}

/* A drawn wall's pieces stand on corners, half a module from where a wall's model would. A click on
 * one with a doorway in hand is meant for that piece. */
static bool prefer_in_wall(const Laying *laying, const CwValue *values) {
  const CwValue *line = cw_value_get(values, CW_KEY_LINE);
  if (laying->stroke->tileset || laying->stroke->slot == CW_SLOT_GROUND ||
      cw_value_count(line) != 1)
    return false;
  CwVec3 point = cw_value_point(cw_value_item(line, 0));
  const CwEntity *wall = cw_tile_index_at(laying->index, point, CW_SLOT_EDGE);
  CwBox reach =
      wall ? cw_box_grow(cw_tile_box(wall), 0.15 * laying->stroke->module) : cw_box_empty();
  return wall && cw_box_overlaps(reach, (CwBox){point, point}) && prefer(laying, wall);
}

static bool tile(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwTileStroke) stroke = cw_tile_stroke_new(edit->level, values, error);
  if (!stroke)
    return false;
  g_autoptr(CwTileIndex) index = cw_tile_index_new(edit->level, stroke->module, stroke->height);
  Laying laying = {edit,
                   stroke,
                   index,
                   cw_value_get_bool(values, CW_KEY_ERASE),
                   (int)cw_value_get_number(values, CW_KEY_TURNS) % 2 != 0,
                   cw_value_get_text(values, CW_KEY_LAYER)};
  if (prefer_in_wall(&laying, values))
    return true;
  for (guint i = 0; i < stroke->places->len; i++)
    if (!lay(&laying, &g_array_index(stroke->places, CwTilePlace, i), error))
      return false;
  return true;
}

const CwOperation cw_tile_operation = {
    {"tile", N_("Paint tiles"),
     N_("Lays a model as tiles, or draws with a tileset; its cells are those of the module"),
     cw_tile_fields},
    tile,
    .takes_region = true};
