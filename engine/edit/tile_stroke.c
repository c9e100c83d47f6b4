#include "edit/tile_stroke.h"

#include "edit/tile_index.h"
#include "schema/schemas.h"

const CwField cw_tile_fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What is laid, unless a tileset chooses"), "",
     .refers_to = "model"},
    {"tileset", CW_FIELD_REFERENCE, N_("Tileset"), N_("What chooses the pieces"), "",
     .refers_to = "tileset"},
    {"draw", CW_FIELD_TEXT, N_("Draw"), N_("One of the tileset's labels, such as road"), ""},
    {"module", CW_FIELD_NUMBER, N_("Module"),
     N_("From one tile of a model to the next; by default its own size"), NULL, CW_MIN_MODULE,
     CW_MAX_MODULE, "m"},
    {"slot", CW_FIELD_CHOICE, N_("Lies on"), N_("Where a model goes; by default its shape says"),
     .choices = cw_tile_slots},
    {"height", CW_FIELD_NUMBER, N_("Height"),
     N_("Of the floor; by default that of a line or a flood, or 0"), NULL, -CW_MAX_HEIGHT,
     CW_MAX_HEIGHT, "m"},
    {"turns", CW_FIELD_INTEGER, N_("Turns"),
     N_("Of a model, each by the grid's own angle; on an edge, each flips it"), "0", -6, 6},
    {"layer", CW_FIELD_REFERENCE, N_("Layer"), N_("The layer that new tiles are on"), "",
     .refers_to = "layer"},
    {"erase", CW_FIELD_BOOL, N_("Erase"),
     N_("Takes away what would be replaced, or just the label that is given"), "false"},
    {NULL},
};

static void add_place(CwTileStroke *stroke, CwVec3 at, double yaw) {
  CwTilePlace place = {cw_tile_point(cw_vec3(at.x, stroke->height, at.z)), yaw};
  g_array_append_val(stroke->places, place);
}

static int by_place(const void *a, const void *b) {
  CwVec3 first = ((const CwTilePlace *)a)->at, second = ((const CwTilePlace *)b)->at;
  return first.z != second.z ? (first.z > second.z) - (first.z < second.z)
                             : (first.x > second.x) - (first.x < second.x);
}

/* Also leaves each place there once. */
static void turn_places(GArray *places, double yaw) {
  g_array_sort(places, by_place);
  guint count = 0;
  for (guint i = 0; i < places->len; i++) {
    CwTilePlace place = g_array_index(places, CwTilePlace, i);
    place.yaw = fmod(place.yaw + yaw + 3600, 360);
    if (count == 0 || by_place(&place, &g_array_index(places, CwTilePlace, count - 1)) != 0)
      g_array_index(places, CwTilePlace, count++) = place;
    g_array_index(places, CwTilePlace, count - 1).joins |= place.joins;
  }
  g_array_set_size(places, count);
}

static bool is_on_corners(const CwTileStroke *stroke) {
  return stroke->tileset && stroke->tileset->shift.x != 0;
}

static bool is_on_edges(const CwTileStroke *stroke) {
  return stroke->tileset ? is_on_corners(stroke) : stroke->slot == CW_SLOT_EDGE;
}

static void add_joined(CwTileStroke *stroke, CwVec3 from, CwVec3 to) {
  for (int end = 0; end < 2; end++) {
    add_place(stroke, end ? to : from, 0);
    int side = cw_lattice_side_towards(&stroke->lattice,
                                       end ? cw_subtract(from, to) : cw_subtract(to, from));
    g_array_index(stroke->places, CwTilePlace, stroke->places->len - 1).joins = 1U << side;
  }
}

/* The piece's front, which is its +Z, faces the left of someone who walks from `from` to `to`. */
static void add_edge(CwTileStroke *stroke, CwVec3 from, CwVec3 to) {
  if (is_on_corners(stroke))
    add_joined(stroke, from, to);
  else
    add_place(stroke, cw_mix(from, to, 0.5), round(cw_yaw_of(cw_subtract(to, from))) - 90);
}

/* A corner or a centre, as a line passes from one to the next. */
typedef struct {
  CwCell cell;
  int corner; /* -1 for the centre */
} Node;

static CwVec3 point_of(const CwGrid *lattice, Node node) {
  return node.corner < 0 ? cw_grid_centre(lattice, node.cell)
                         : cw_grid_corner(lattice, node.cell, node.corner);
}

static Node nearest_node(const CwTileStroke *stroke, CwVec3 point) {
  const CwGrid *lattice = &stroke->lattice;
  Node best = {cw_grid_cell_at(lattice, point.x, point.z), is_on_edges(stroke) ? 0 : -1};
  for (int i = 1; is_on_edges(stroke) && i < lattice->corners; i++)
    if (cw_distance_across(point, cw_grid_corner(lattice, best.cell, i)) <
        cw_distance_across(point, point_of(lattice, best)))
      best.corner = i;
  return best;
}

/* Of the steps that lead nearer to `to`, the one that keeps closest to the line. Ties go the same
 * way from either end. */
static Node step_towards(const CwGrid *lattice, Node node, CwVec3 from, CwVec3 to) {
  CwVec3 across = cw_normalize(cw_vec3(from.z - to.z, 0, to.x - from.x));
  double left = cw_distance_across(point_of(lattice, node), to), least = INFINITY;
  Node best = node, round_corner = node;
  for (int i = 0; i < lattice->corners; i++) {
    if (node.corner >= 0)
      cw_grid_step_round_corner(lattice, &round_corner.cell, &round_corner.corner);
    Node next = node.corner < 0
                    ? (Node){cw_grid_neighbour(lattice, node.cell, i), -1}
                    : (Node){round_corner.cell, cw_grid_next(lattice, round_corner.corner)};
    CwVec3 point = point_of(lattice, next);
    double off = fabs(cw_dot(
        cw_add(cw_subtract(point, from), cw_scale(cw_vec3(3e-4, 0, 7e-4), lattice->size)), across));
    if (cw_distance_across(point, to) < left - 1e-6 && off < least) {
      least = off;
      best = next;
    }
  }
  return best;
}

static void add_nearest_edge(CwTileStroke *stroke, CwVec3 point) {
  const CwGrid *lattice = &stroke->lattice;
  CwCell cell = cw_grid_cell_at(lattice, point.x, point.z);
  int best = cw_lattice_side_towards(lattice, cw_subtract(point, cw_grid_centre(lattice, cell)));
  add_edge(stroke, cw_grid_corner(lattice, cell, best),
           cw_grid_corner(lattice, cell, cw_grid_next(lattice, best)));
}

static bool has_room(const CwTileStroke *stroke, double more, GError **error) {
  return stroke->places->len / 2.0 + more <= CW_MAX_ENTITIES ||
         cw_fail(error, CW_ERROR_LIMIT, _("the level would pass the limit of a million entities"));
}

/* An unbroken chain, one tile wide. */
static bool trace(CwTileStroke *stroke, const CwValue *points, GError **error) {
  const CwGrid *lattice = &stroke->lattice;
  if (cw_value_count(points) == 0)
    return true;
  CwVec3 first = cw_value_point(cw_value_item(points, 0));
  Node node = nearest_node(stroke, first);
  bool lays_edges = is_on_edges(stroke) && !stroke->tileset;
  if (!lays_edges)
    add_place(stroke, point_of(lattice, node), 0);
  for (size_t i = 1; i < cw_value_count(points); i++) {
    CwVec3 from = point_of(lattice, node);
    CwVec3 to = point_of(lattice, nearest_node(stroke, cw_value_point(cw_value_item(points, i))));
    if (!has_room(stroke, cw_distance(from, to) / lattice->size, error))
      return false;
    while (cw_distance(point_of(lattice, node), to) > lattice->size / 2) {
      Node last = node;
      node = step_towards(lattice, node, from, to);
      (lays_edges ? add_edge : add_joined)(stroke, point_of(lattice, last),
                                           point_of(lattice, node));
    }
  }
  if (lays_edges && cw_value_count(points) == 1)
    add_nearest_edge(stroke, first);
  return true;
}

/* Walls go round the cells, and face them. */
static void add_cells(CwTileStroke *stroke, const GArray *cells) {
  const CwGrid *lattice = &stroke->lattice;
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwRegionCell, i).cell;
    if (!is_on_edges(stroke))
      add_place(stroke, cw_grid_centre(lattice, cell), 0);
    for (int side = 0; is_on_edges(stroke) && side < lattice->corners; side++)
      if (!cw_region_cells_hold(cells, cw_grid_neighbour(lattice, cell, side)))
        add_edge(stroke, cw_grid_corner(lattice, cell, side),
                 cw_grid_corner(lattice, cell, cw_grid_next(lattice, side)));
  }
}

typedef struct {
  const CwLevel *level;
  const CwTileStroke *stroke;
  CwTileIndex *index;
  double height; /* of the point that it starts from */
} Flood;

/* What a flood stays on, interned: tiles of one model or label, or else terrain, or else nothing.
 */
static const char *ground_at(const Flood *flood, CwVec3 point) {
  const CwEntity *tile = cw_tile_index_at(flood->index, point, CW_SLOT_GROUND);
  double top = INFINITY;
  if (!tile) {
    cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, flood->height, INFINITY, false}, flood->level, point,
                  &top);
    return g_intern_static_string(fabs(top - flood->height) < CW_TILE_FLOOR ? "terrain" : "");
  }
  bool is_drawn = *cw_part_text(tile->parts, CW_KEY_TILESET) != '\0';
  g_autofree char *key =
      g_strconcat(is_drawn ? "label " : "model ",
                  flood->stroke->slot == CW_SLOT_EDGE
                      ? ""
                      : cw_part_text(tile->parts, is_drawn ? CW_KEY_DRAWN : CW_KEY_MODEL),
                  NULL);
  return g_intern_string(key);
}

static bool is_walled(const Flood *flood, CwVec3 point) {
  const GPtrArray *near = cw_tile_index_near(flood->index, point);
  for (guint i = 0; i < near->len; i++) {
    const CwEntity *tile = near->pdata[i];
    CwBox bounds = cw_box_grow(cw_tile_box(tile), 0.01);
    if (point.x > bounds.low.x && point.x < bounds.high.x && point.z > bounds.low.z &&
        point.z < bounds.high.z && cw_slot_of(tile) == CW_SLOT_EDGE)
      return true;
  }
  return false;
}

static bool spread(const Flood *flood, GArray *cells, GError **error) {
  const CwGrid *lattice = &flood->stroke->lattice;
  CwCell start = g_array_index(cells, CwRegionCell, 0).cell;
  const char *ground = ground_at(flood, cw_grid_centre(lattice, start));
  CwBox reach = cw_box_union(flood->level->entity_reach, flood->level->terrain.reach);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(cw_cell_key_hash, g_int64_equal, g_free, NULL);
  g_hash_table_add(seen, g_memdup2(&(uint64_t){cw_cell_key(start)}, sizeof(uint64_t)));
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwRegionCell, i).cell;
    CwVec3 centre = cw_grid_centre(lattice, cell);
    if (!*ground && !cw_box_overlaps(reach, (CwBox){{centre.x, -INFINITY, centre.z},
                                                    {centre.x, INFINITY, centre.z}}))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("nothing encloses this place, so a flood would never end"));
    if (!has_room(flood->stroke, i, error))
      return false;
    for (int side = 0; side < lattice->corners; side++) {
      CwRegionCell next = {cw_grid_neighbour(lattice, cell, side), 0, 1};
      CwVec3 there = cw_grid_centre(lattice, next.cell);
      uint64_t key = cw_cell_key(next.cell);
      if (g_hash_table_contains(seen, &key) || is_walled(flood, cw_mix(centre, there, 0.5)) ||
          ground_at(flood, there) != ground)
        continue;
      g_hash_table_add(seen, g_memdup2(&key, sizeof key));
      g_array_append_val(cells, next);
    }
  }
  return true;
}

static bool add_flood(CwTileStroke *stroke, const CwLevel *level, CwVec3 start, GError **error) {
  g_autoptr(CwTileIndex) index = cw_tile_index_new(level, stroke->module, stroke->height);
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwRegionCell));
  g_array_append_vals(
      cells, &(CwRegionCell){cw_grid_cell_at(&stroke->lattice, start.x, start.z), 0, 1}, 1);
  if (!spread(&(Flood){level, stroke, index, start.y}, cells, error))
    return false;
  cw_region_cells_sort(cells);
  add_cells(stroke, cells);
  return true;
}

static bool add_shape(CwTileStroke *stroke, const CwLevel *level, const CwValue *values,
                      GError **error) {
  const CwValue *line = cw_value_get(values, CW_KEY_LINE),
                *flood = cw_value_get(values, CW_KEY_FLOOD);
  bool is_thin =
      line && (is_on_edges(stroke) || cw_value_get_number(values, CW_KEY_RADIUS) < stroke->module);
  if (!cw_region_check_shape(values, error))
    return false;
  if (is_thin || flood)
    return flood ? add_flood(stroke, level, cw_value_point(flood), error)
                 : trace(stroke, line, error);
  g_autoptr(CwValue) shape = cw_value_copy(values);
  if (is_on_edges(stroke))
    cw_value_set(shape, CW_KEY_HOLLOW, NULL);
  g_autoptr(CwRegion) region =
      cw_region_new(level, shape, &(CwRegionOptions){.grid = &stroke->lattice}, error);
  if (!region || !has_room(stroke, is_on_edges(stroke) ? 0 : cw_region_cells(region)->len, error))
    return false;
  add_cells(stroke, cw_region_cells(region));
  return true;
}

static bool take_tileset(CwTileStroke *stroke, const CwLevel *level, const CwValue *values,
                         GError **error) {
  CwTileset *tileset = stroke->tileset = cw_tileset_new(
      level->catalog, cw_value_get_text(values, CW_KEY_TILESET), level->terrain.grid.kind, error);
  if (!tileset)
    return false;
  stroke->slot = tileset->slot;
  stroke->module = tileset->module;
  const char *label = cw_value_get_text(values, CW_KEY_DRAW);
  if (*label && !g_ptr_array_find(tileset->labels, g_intern_string(label), NULL)) {
    g_autofree char *hint =
        cw_suggest(label, (const char *const *)tileset->labels->pdata, tileset->labels->len);
    return cw_fail(error, CW_ERROR_INVALID, _("the tileset \"%s\" has no label \"%s\".%s"),
                   tileset->name, label, hint);
  }
  stroke->label =
      cw_tileset_parse_labels(tileset, *label ? label : cw_tileset_usual_label(tileset));
  return true;
}

/* Returns the yaw that lines it up. On hexes, what stands on a tile takes that tile's module. */
static double take_model(CwTileStroke *stroke, const CwLevel *level, const CwValue *values,
                         const CwValue *start) {
  CwTileFit fit =
      *stroke->model
          ? cw_tile_fit(cw_catalog_model(level->catalog, stroke->model), &level->terrain.grid)
          : (CwTileFit){CW_SLOT_GROUND, cw_grid_spacing(&level->terrain.grid)};
  stroke->slot = cw_value_get(values, CW_KEY_SLOT) ? cw_tile_slot(cw_value_get(values, CW_KEY_SLOT))
                                                   : fit.slot;
  stroke->module = fit.module;
  bool is_on_hexes = level->terrain.grid.kind != CW_GRID_SQUARE;
  g_autoptr(CwTileIndex) index =
      start && is_on_hexes ? cw_tile_index_new(level, fit.module, stroke->height) : NULL;
  const CwEntity *under =
      index ? cw_tile_index_at(index, cw_value_point(start), CW_SLOT_GROUND) : NULL;
  double wider = under ? cw_part_number(under->parts, CW_KEY_MODULE) : fit.module;
  /* Such as a field of grain, which is flat but doesn't fill its cell. */
  if (!cw_value_get(values, CW_KEY_SLOT) && fit.slot == CW_SLOT_GROUND && fit.module < 0.99 * wider)
    stroke->slot = CW_SLOT_OBJECT;
  if (stroke->slot != CW_SLOT_GROUND)
    stroke->module = wider;
  if (cw_value_get(values, CW_KEY_MODULE))
    stroke->module = cw_value_get_number(values, CW_KEY_MODULE);
  double step = stroke->slot == CW_SLOT_EDGE ? 180 : 360.0 / level->terrain.grid.corners;
  return (stroke->slot == fit.slot ? fit.yaw : 0) +
         step * cw_value_get_number(values, CW_KEY_TURNS);
}

CwTileStroke *cw_tile_stroke_new(const CwLevel *level, const CwValue *values, GError **error) {
  const CwValue *start = cw_value_get(values, CW_KEY_LINE)
                             ? cw_value_item(cw_value_get(values, CW_KEY_LINE), 0)
                             : cw_value_get(values, CW_KEY_FLOOD);
  const CwValue *height = cw_value_get(values, CW_KEY_HEIGHT);
  g_autoptr(CwTileStroke) stroke = g_new(CwTileStroke, 1);
  *stroke = (CwTileStroke){g_intern_string(cw_value_get_text(values, CW_KEY_MODEL)),
                           .height = height ? cw_value_number(height) : cw_value_point(start).y,
                           .places = g_array_new(false, false, sizeof(CwTilePlace))};
  bool has_tileset = *cw_value_get_text(values, CW_KEY_TILESET) != '\0';
  if (has_tileset ? *stroke->model : !*stroke->model && !cw_value_get_bool(values, CW_KEY_ERASE))
    return cw_fail_null(error, CW_ERROR_INVALID, _("give either \"model\" or \"tileset\""));
  if (has_tileset && !take_tileset(stroke, level, values, error))
    return NULL;
  double yaw = has_tileset ? 0 : take_model(stroke, level, values, start);
  stroke->lattice = cw_tile_lattice(level->terrain.grid.kind, stroke->module);
  if (!add_shape(stroke, level, values, error))
    return NULL;
  turn_places(stroke->places, yaw);
  return g_steal_pointer(&stroke);
}

void cw_tile_stroke_free(CwTileStroke *stroke) {
  if (!stroke)
    return;
  cw_tileset_free(stroke->tileset);
  g_array_unref(stroke->places);
  g_free(stroke);
}

CwValue *cw_tile_stroke_entity(const CwTileStroke *stroke, const CwTilePlace *place) {
  CwValue *values = cw_value_new_map();
  cw_set_type(values, &cw_tile_type);
  cw_value_set_point(values, CW_KEY_AT, place->at);
  cw_value_set_number(values, CW_KEY_MODULE, stroke->module);
  if (stroke->slot != CW_SLOT_GROUND)
    cw_value_set_text(values, CW_KEY_SLOT, cw_tile_slots[stroke->slot].name);
  if (stroke->tileset)
    cw_value_set_text(values, CW_KEY_TILESET, stroke->tileset->name);
  else
    cw_value_set_text(values, CW_KEY_MODEL, stroke->model);
  cw_value_set(values, CW_KEY_YAW, place->yaw != 0 ? cw_value_new_number(place->yaw) : NULL);
  return values;
}
