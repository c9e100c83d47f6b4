#include "world/tileset.h"

#include "base/noise.h"

/* What a piece is charged for each way in which it is not what a cell wants. The cheapest win. */
enum {
  CORNER_DIFFERS = 1,
  COAST_IS_MISSING = 8,  /* beside a path, for which few kits have coast */
  RUNS_ON_STRAIGHT = 16, /* a path that has no end piece leaves by an edge that is free */
  RUNS_ON_BENT = 24,
  REGION_OVER_THE_EDGE = 32,
  EDGE_DIFFERS = 1000,
};

static CwLabels bit(int label) {
  return label <= CW_BLANK_LABEL ? 0 : (CwLabels)1 << label;
}

static int find_label(const CwTileset *tileset, const char *name) {
  guint index = 0;
  return g_ptr_array_find(tileset->labels, g_intern_string(name), &index) ? (int)index : -1;
}

static bool read_labels(CwTileset *tileset, const char *list, uint8_t *labels) {
  g_auto(GStrv) names = cw_names_split(list);
  if (g_strv_length(names) != (guint)tileset->lattice.corners)
    return false;
  for (int i = 0; names[i]; i++) {
    if (find_label(tileset, names[i]) < 0)
      g_ptr_array_add(tileset->labels, (char *)g_intern_string(names[i]));
    labels[i] = (uint8_t)MIN(find_label(tileset, names[i]), CW_MAX_LABELS - 1);
  }
  return true;
}

static bool add_piece(CwTileset *tileset, const CwValue *values, GError **error) {
  const CwValue *weight = cw_value_get(values, CW_KEY_WEIGHT);
  CwPiece piece = {g_intern_string(cw_value_get_text(values, CW_KEY_MODEL)),
                   .weight = weight ? cw_value_number(weight) : 1};
  if (!read_labels(tileset, cw_value_get_text(values, CW_KEY_EDGES), piece.edges))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the tileset \"%s\" gives \"%s\" the wrong number of edges for its shape"),
                   tileset->name, piece.model);
  piece.has_corners =
      read_labels(tileset, cw_value_get_text(values, CW_KEY_CORNERS), piece.corners);
  for (int i = 0; i < tileset->lattice.corners; i++)
    piece.labels |= bit(piece.edges[i]);
  g_array_append_val(tileset->pieces, piece);
  return tileset->labels->len <= CW_MAX_LABELS ||
         cw_fail(error, CW_ERROR_LIMIT, _("the tileset \"%s\" passes the limit of %d labels"),
                 tileset->name, CW_MAX_LABELS);
}

CwGridKind cw_tileset_shape(const CwValue *values) {
  CwGrid grid = {CW_GRID_SQUARE};
  cw_grid_parse(cw_value_get_text(values, CW_KEY_SHAPE), 1, &grid, NULL);
  return grid.kind;
}

static double yaw_of_first_corner(CwGridKind kind) {
  CwGrid grid = cw_grid(kind, 1);
  return cw_yaw_of(
      cw_subtract(cw_grid_corner(&grid, (CwCell){0, 0}, 0), cw_grid_centre(&grid, (CwCell){0, 0})));
}

CwTileset *cw_tileset_new(const CwCatalog *catalog, const char *name, CwGridKind grid,
                          GError **error) {
  const CwValue *values = cw_catalog_require(catalog, "tileset", name, error);
  if (!values)
    return NULL;
  CwGridKind shape = cw_tileset_shape(values);
  if ((shape == CW_GRID_SQUARE) != (grid == CW_GRID_SQUARE))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        shape == CW_GRID_SQUARE ? _("the tileset \"%s\" is for levels of squares")
                                                : _("the tileset \"%s\" is for levels of hexes"),
                        name);
  double module = cw_value_get_number(values, CW_KEY_MODULE);
  CwPieceSlot slot = cw_tile_slot(cw_value_get(values, CW_KEY_SLOT));
  double shift = slot == CW_SLOT_EDGE && grid == CW_GRID_SQUARE ? module / 2 : 0;
  g_autoptr(CwTileset) tileset = g_new(CwTileset, 1);
  *tileset = (CwTileset){g_intern_string(name),
                         slot,
                         module,
                         cw_tile_lattice(grid, module),
                         {shift, 0, shift},
                         round(yaw_of_first_corner(grid) - yaw_of_first_corner(shape)),
                         g_ptr_array_new(),
                         0,
                         g_array_new(false, false, sizeof(CwPiece))};
  g_ptr_array_add(tileset->labels,
                  (char *)g_intern_string(cw_value_get_text(values, CW_KEY_BLANK)));
  const CwValue *pieces = cw_value_get(values, CW_KEY_PIECES);
  bool has_weight = false;
  for (size_t i = 0; i < cw_value_count(pieces); i++) {
    if (!add_piece(tileset, cw_value_item(pieces, i), error))
      return NULL;
    has_weight |= g_array_index(tileset->pieces, CwPiece, i).weight > 0;
  }
  if (!has_weight)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("the tileset \"%s\" has no piece with any weight"), name);
  tileset->regions = cw_tileset_parse_labels(tileset, cw_value_get_text(values, CW_KEY_REGIONS));
  return g_steal_pointer(&tileset);
}

void cw_tileset_free(CwTileset *tileset) {
  if (!tileset)
    return;
  g_ptr_array_unref(tileset->labels);
  g_array_unref(tileset->pieces);
  g_free(tileset);
}

CwLabels cw_tileset_parse_labels(const CwTileset *tileset, const char *list) {
  g_auto(GStrv) names = *list ? cw_names_split(list) : NULL;
  CwLabels labels = 0;
  for (size_t i = 0; names && names[i]; i++)
    labels |= bit(MAX(find_label(tileset, names[i]), CW_BLANK_LABEL));
  return labels;
}

char *cw_tileset_format_labels(const CwTileset *tileset, CwLabels labels) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < tileset->labels->len; i++)
    if (labels & bit((int)i))
      g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                             (const char *)tileset->labels->pdata[i]);
  return g_string_free(list, false);
}

const char *cw_tileset_usual_label(const CwTileset *tileset) {
  int usual = CW_BLANK_LABEL, most = 0;
  for (int label = 1; tileset->slot != CW_SLOT_GROUND && label < (int)tileset->labels->len;
       label++) {
    int count = 0;
    for (guint i = 0; i < tileset->pieces->len; i++)
      count += (g_array_index(tileset->pieces, CwPiece, i).labels & bit(label)) != 0;
    usual = count > most ? label : usual;
    most = MAX(most, count);
  }
  return tileset->labels->pdata[usual];
}

const char *cw_tileset_sample(const CwTileset *tileset, const char *label) {
  CwSurroundings around = {cw_tileset_parse_labels(tileset, label), .preferred = ""};
  around.beside[0] = around.beside[cw_grid_opposite(&tileset->lattice, 0)] = around.own;
  return cw_tileset_choose(tileset, &around).model;
}

CwLabels cw_tileset_draw(const CwTileset *tileset, CwLabels old, CwLabels label) {
  CwLabels both = old | label;
  for (guint i = 0; label && !(both & tileset->regions) && i < tileset->pieces->len; i++)
    if ((g_array_index(tileset->pieces, CwPiece, i).labels & both) == both)
      return both;
  return label;
}

/* The paths that go on into the cell beside. Two crossings side by side share only one. */
static CwLabels joined(const CwTileset *tileset, const CwSurroundings *around, int side) {
  return around->own & around->beside[side] & ~tileset->regions;
}

static int edge_cost(const CwTileset *tileset, const CwSurroundings *around, int side,
                     CwLabels has) {
  CwLabels paths = around->own & ~tileset->regions, shore = around->beside[side] & tileset->regions;
  CwLabels wanted = around->own & tileset->regions ? around->own : joined(tileset, around, side);
  if (wanted || (shore && !paths))
    return has & (wanted ? wanted : shore) ? 0 : EDGE_DIFFERS;
  if (!has)
    return shore ? COAST_IS_MISSING : 0;
  if (has & shore)
    return 0;
  if (!shore && !(around->is_open[side] && tileset->slot == CW_SLOT_GROUND))
    return EDGE_DIFFERS;
  if (has & paths)
    return has & joined(tileset, around, cw_grid_opposite(&tileset->lattice, side))
               ? RUNS_ON_STRAIGHT
               : RUNS_ON_BENT;
  return !shore && has & tileset->regions ? REGION_OVER_THE_EDGE : EDGE_DIFFERS;
}

static int cost_of(const CwTileset *tileset, const CwSurroundings *around, const CwPiece *piece,
                   int turns) {
  int sides = tileset->lattice.corners;
  /* Only a piece of a wall may stand for it with no edge at all, as a pillar does. */
  int cost = tileset->slot == CW_SLOT_GROUND && around->own & ~piece->labels ? EDGE_DIFFERS : 0;
  for (int i = 0; i < sides; i++) {
    int side = (i + turns) % sides;
    CwLabels wanted = (around->own | around->at_corner[side]) & tileset->regions;
    CwLabels has = piece->has_corners
                       ? bit(piece->corners[i])
                       : bit(piece->edges[i]) | bit(piece->edges[(i + sides - 1) % sides]);
    cost += edge_cost(tileset, around, side, bit(piece->edges[i]));
    cost += (wanted ? has & wanted : !(has & tileset->regions)) ? 0 : CORNER_DIFFERS;
  }
  return cost;
}

static const CwPiece *find_piece(const CwTileset *tileset, const char *model) {
  for (guint i = 0; i < tileset->pieces->len; i++)
    if (g_str_equal(g_array_index(tileset->pieces, CwPiece, i).model, model))
      return &g_array_index(tileset->pieces, CwPiece, i);
  return NULL;
}

bool cw_tileset_can_swap(const CwTileset *tileset, const char *piece, const char *model) {
  const CwPiece *old = find_piece(tileset, piece), *other = find_piece(tileset, model);
  int sides = tileset->lattice.corners;
  for (int turns = 0; old && other && turns < sides; turns++) {
    bool same = true;
    for (int i = 0; i < sides; i++)
      same &= other->edges[i] == old->edges[(i + turns) % sides];
    if (same)
      return true;
  }
  return false;
}

static CwPieceChoice choice_of(const CwTileset *tileset, const char *model, int turns, int cost) {
  return (CwPieceChoice){model,
                         fmod(tileset->yaw + 360.0 * turns / tileset->lattice.corners + 720, 360),
                         cost < EDGE_DIFFERS};
}

/* The least cost of a piece, and the turns that have it. */
static int best_turns(const CwTileset *tileset, const CwSurroundings *around, const CwPiece *piece,
                      int *turns, int *count) {
  int least = INT_MAX;
  for (int i = 0; i < tileset->lattice.corners; i++) {
    int cost = cost_of(tileset, around, piece, i);
    if (cost < least)
      *count = 0;
    if (cost <= least)
      turns[(*count)++] = i;
    least = MIN(least, cost);
  }
  return least;
}

CwPieceChoice cw_tileset_choose(const CwTileset *tileset, const CwSurroundings *around) {
  CwPieceChoice choice = {""};
  int turns[CW_MAX_CORNERS] = {0}, count = 1, least = INT_MAX;
  double longest = -INFINITY;
  for (guint i = 0; i < tileset->pieces->len; i++) {
    const CwPiece *piece = &g_array_index(tileset->pieces, CwPiece, i);
    int cost = piece->weight > 0 ? best_turns(tileset, around, piece, turns, &count) : INT_MAX;
    if (cost > least || cost == INT_MAX)
      continue;
    /* Weighted rendezvous hashing: a new variant changes only the cells that it wins. */
    uint64_t hash = cw_hash_mix(around->seed, g_str_hash(piece->model));
    double draw = log(((double)(hash >> 11) + 1) / 0x1p53) / piece->weight;
    if (cost == least && draw <= longest)
      continue;
    least = cost;
    longest = draw;
    choice = choice_of(tileset, piece->model, turns[(hash & 0x7ff) % (unsigned)count], cost);
  }
  const CwPiece *preferred = find_piece(tileset, around->preferred);
  int cost = preferred ? best_turns(tileset, around, preferred, turns, &count) : INT_MAX;
  return cost < EDGE_DIFFERS ? choice_of(tileset, g_intern_string(around->preferred),
                                         turns[around->is_flipped ? count / 2 : 0], cost)
                             : choice;
}
