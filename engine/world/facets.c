#include "world/facets.h"

/* A wall can have a vertex for each top and bottom in the columns round both its ends. */
enum {
  MOST_POINTS = 16 * CW_MAX_SPANS,
  MOST_AROUND = 3
};

/* A convex polygon. Points that lie along an edge are there for the faces next to it. */
typedef struct {
  CwVec3 points[MOST_POINTS];
  bool along_edge[MOST_POINTS];
  int count;
} Polygon;

/* The edge of a top or underside over one side, as heights at the side's two ends. */
typedef struct {
  int start, end;
} Line;

/* A place over one side: `along` runs from 0 to 1. Crossings are exact fractions, so that the
 * cells on both sides work out the same point. */
typedef struct {
  int64_t along, height, denominator;
} Place;

typedef struct {
  const CwGrid *grid;
  const CwCatalog *catalog;
  CwTerrainReader reader;
  GArray *facets;
  CwCell cell;
  CwColumn neighbours[CW_MAX_CORNERS];
  CwVec3 corners[CW_MAX_CORNERS];
  const CwSpan *span;
  CwFace face;
  Polygon polygon;
} Mesher;

static bool is_transparent(const CwCatalog *catalog, const CwSpan *span) {
  return cw_catalog_material(catalog, span->top_material)->transparent ||
         cw_catalog_material(catalog, span->side_material)->transparent;
}

bool cw_span_is_hidden_by(const CwCatalog *catalog, const CwSpan *span, const CwSpan *other) {
  return (span->top_material == other->top_material &&
          span->side_material == other->side_material) ||
         !is_transparent(catalog, other);
}

bool cw_column_face_is_exposed(const CwCatalog *catalog, CwColumn column, int span,
                               CwFaceKind kind) {
  int next = kind == CW_FACE_TOP ? span + 1 : span - 1;
  if (next < 0 || next >= column.count)
    return true;
  return !cw_heights_equal(column.spans[MIN(span, next)].top,
                           column.spans[MAX(span, next)].bottom) ||
         !cw_span_is_hidden_by(catalog, &column.spans[span], &column.spans[next]);
}

static void emit(Mesher *mesher, CwVec3 a, CwVec3 b, CwVec3 c) {
  bool flip = mesher->face.kind == CW_FACE_UNDERSIDE;
  GQuark material =
      mesher->face.kind == CW_FACE_TOP ? mesher->span->top_material : mesher->span->side_material;
  CwFacet facet = {{a, flip ? c : b, flip ? b : c}, mesher->face, material};
  g_array_append_val(mesher->facets, facet);
}

static void add_point(Polygon *polygon, CwVec3 point, bool along_edge) {
  polygon->points[polygon->count] = point;
  polygon->along_edge[polygon->count++] = along_edge;
}

/* Cuts off corners next to a point along an edge first, which never leaves a sliver of no area. */
static void emit_polygon(Mesher *mesher) {
  Polygon *polygon = &mesher->polygon;
  for (int count = polygon->count; count >= 3; count--) {
    int ear = count - 1;
    for (int i = 0; i < count; i++)
      if (!polygon->along_edge[i] && polygon->along_edge[(i + 1) % count]) {
        ear = i;
        break;
      }
    int before = (ear + count - 1) % count;
    int after = (ear + 1) % count;
    emit(mesher, polygon->points[before], polygon->points[ear], polygon->points[after]);
    polygon->along_edge[before] = polygon->along_edge[after] = false;
    for (int i = ear; i + 1 < count; i++) {
      polygon->points[i] = polygon->points[i + 1];
      polygon->along_edge[i] = polygon->along_edge[i + 1];
    }
  }
}

static Line own_line(const Mesher *mesher, const int16_t *heights, int side) {
  return (Line){heights[side], heights[cw_grid_next(mesher->grid, side)]};
}

static Line facing_line(const Mesher *mesher, const int16_t *heights, int side) {
  Line reversed = own_line(mesher, heights, cw_grid_opposite(mesher->grid, side));
  return (Line){reversed.end, reversed.start};
}

/* Where two lines cross, if they do between the ends. */
static bool find_crossing(Line a, Line b, Place *place) {
  int64_t at_start = a.start - b.start;
  int64_t at_end = a.end - b.end;
  if (at_start * at_end >= 0)
    return false;
  int64_t along = ABS(at_start);
  int64_t rest = ABS(at_end);
  *place = (Place){along, a.start * rest + a.end * along, along + rest};
  return true;
}

/* Positive above the line, zero on it. */
static int64_t over(Place place, Line line) {
  return place.height - (line.start * (place.denominator - place.along) + line.end * place.along);
}

static CwVec3 point_of(const Mesher *mesher, int side, Place place) {
  double whole = (double)place.denominator;
  CwVec3 point = cw_add(
      cw_scale(mesher->corners[side], (double)(place.denominator - place.along) / whole),
      cw_scale(mesher->corners[cw_grid_next(mesher->grid, side)], (double)place.along / whole));
  point.y = cw_metres((double)place.height / whole);
  return point;
}

/* Adds the points at which the neighbour's tops and undersides cross an edge, in order. */
static void add_crossings(Mesher *mesher, Line edge, int side) {
  CwColumn column = mesher->neighbours[side];
  int first = mesher->polygon.count;
  bool descends = false;
  Line previous = edge;
  for (int i = 0; i < 2 * column.count; i++) {
    const CwSpan *other = &column.spans[i / 2];
    Line line = facing_line(mesher, i % 2 ? other->top : other->bottom, side);
    Place place;
    if ((line.start == previous.start && line.end == previous.end) ||
        !find_crossing(edge, line, &place) ||
        !cw_span_is_hidden_by(mesher->catalog, mesher->span, other))
      continue;
    add_point(&mesher->polygon, point_of(mesher, side, place), true);
    descends = edge.start > line.start;
    previous = line;
  }
  CwVec3 *points = mesher->polygon.points;
  for (int last = mesher->polygon.count - 1; descends && first < last; first++, last--) {
    CwVec3 swapped = points[first];
    points[first] = points[last];
    points[last] = swapped;
  }
}

static void add_cap(Mesher *mesher, CwFaceKind kind) {
  const int16_t *heights = kind == CW_FACE_TOP ? mesher->span->top : mesher->span->bottom;
  Polygon *polygon = &mesher->polygon;
  mesher->face.kind = kind;
  mesher->face.side = 0;
  polygon->count = 0;
  for (int side = 0; side < mesher->grid->corners; side++) {
    add_point(polygon, point_of(mesher, side, (Place){0, heights[side], 1}), false);
    add_crossings(mesher, own_line(mesher, heights, side), side);
  }
  if (cw_heights_are_planar(mesher->grid, heights)) {
    emit_polygon(mesher);
    return;
  }
  CwVec3 centre = cw_grid_centre(mesher->grid, mesher->cell);
  centre.y = cw_metres(cw_heights_mean(mesher->grid, heights));
  for (int i = 0; i < polygon->count; i++)
    emit(mesher, centre, polygon->points[i], polygon->points[(i + 1) % polygon->count]);
}

/* Adds one upright edge of a wall, from `from` to `to`, with a point wherever another column round
 * that corner has one. */
static void add_upright(Mesher *mesher, int corner, int from, int to) {
  CwColumn columns[MOST_AROUND];
  int numbers[MOST_AROUND];
  int around = mesher->grid->corners == 4 ? 3 : 2;
  CwCell cell = mesher->cell;
  for (int i = 0, number = corner; i < around; i++) {
    cw_grid_step_round_corner(mesher->grid, &cell, &number);
    columns[i] = cw_reader_column(&mesher->reader, cell);
    numbers[i] = number;
  }
  int sign = to > from ? 1 : -1;
  for (int height = from;;) {
    add_point(&mesher->polygon, point_of(mesher, corner, (Place){0, height, 1}),
              height != from && height != to);
    if (height == to)
      return;
    int next = to;
    for (int i = 0; i < around; i++)
      for (int j = 0; j < 2 * columns[i].count; j++) {
        const CwSpan *other = &columns[i].spans[j / 2];
        int candidate = (j % 2 ? other->top : other->bottom)[numbers[i]];
        if (sign * candidate > sign * height && sign * candidate < sign * next &&
            cw_span_is_hidden_by(mesher->catalog, mesher->span, other))
          next = candidate;
      }
    height = next;
  }
}

/* What is above both floors and below both ceilings. */
typedef struct {
  Line floors[2], ceilings[2];
} Opening;

static void add_if_within(Mesher *mesher, const Opening *opening, Line a, Line b) {
  Place place;
  if (!find_crossing(a, b, &place))
    return;
  for (int i = 0; i < 2; i++)
    if (over(place, opening->floors[i]) < 0 || over(place, opening->ceilings[i]) > 0)
      return;
  add_point(&mesher->polygon, point_of(mesher, mesher->face.side, place), false);
}

/* Adds the tip at which an opening closes before one end of the side. Index 0 is the span's own
 * line and index 1 the neighbour's, and only those can cross. */
static void add_tip(Mesher *mesher, const Opening *opening, bool at_end) {
  for (int i = 0; i < 2; i++) {
    Line floor = opening->floors[i];
    Line ceiling = opening->ceilings[1 - i];
    if (at_end ? floor.end > ceiling.end : floor.start > ceiling.start)
      add_if_within(mesher, opening, floor, ceiling);
  }
}

static bool ever_above(Line a, Line b) {
  return a.start > b.start || a.end > b.end;
}

static void add_opening(Mesher *mesher, const Opening *opening) {
  const Line *floors = opening->floors;
  const Line *ceilings = opening->ceilings;
  for (int i = 0; i < 4; i++)
    if (!ever_above(ceilings[i / 2], floors[i % 2]))
      return;
  Line low = {MAX(floors[0].start, floors[1].start), MAX(floors[0].end, floors[1].end)};
  Line high = {MIN(ceilings[0].start, ceilings[1].start), MIN(ceilings[0].end, ceilings[1].end)};
  int side = mesher->face.side;
  mesher->polygon.count = 0;
  if (high.start >= low.start)
    add_upright(mesher, side, high.start, low.start);
  else
    add_tip(mesher, opening, false);
  add_if_within(mesher, opening, floors[0], floors[1]);
  if (high.end >= low.end)
    add_upright(mesher, cw_grid_next(mesher->grid, side), low.end, high.end);
  else
    add_tip(mesher, opening, true);
  add_if_within(mesher, opening, ceilings[0], ceilings[1]);
  emit_polygon(mesher);
}

/* A wall shows through each gap between the neighbour's spans. */
static void add_walls(Mesher *mesher, int side) {
  const Line abyss = {INT16_MIN - 1, INT16_MIN - 1};
  const Line sky = {INT16_MAX + 1, INT16_MAX + 1};
  CwColumn column = mesher->neighbours[side];
  mesher->face.kind = CW_FACE_WALL;
  mesher->face.side = side;
  Opening opening = {{own_line(mesher, mesher->span->bottom, side), abyss},
                     {own_line(mesher, mesher->span->top, side), sky}};
  for (int i = 0; i < column.count; i++) {
    if (!cw_span_is_hidden_by(mesher->catalog, mesher->span, &column.spans[i]))
      continue;
    opening.ceilings[1] = facing_line(mesher, column.spans[i].bottom, side);
    add_opening(mesher, &opening);
    opening.floors[1] = facing_line(mesher, column.spans[i].top, side);
  }
  opening.ceilings[1] = sky;
  add_opening(mesher, &opening);
}

static void add_cell(Mesher *mesher, CwCell cell) {
  CwColumn column = cw_reader_column(&mesher->reader, cell);
  if (column.count == 0)
    return;
  mesher->cell = mesher->face.cell = cell;
  for (int side = 0; side < mesher->grid->corners; side++) {
    mesher->corners[side] = cw_grid_corner(mesher->grid, cell, side);
    mesher->neighbours[side] =
        cw_reader_column(&mesher->reader, cw_grid_neighbour(mesher->grid, cell, side));
  }
  for (int i = 0; i < column.count; i++) {
    mesher->span = &column.spans[i];
    mesher->face.span = i;
    for (CwFaceKind kind = CW_FACE_TOP; kind <= CW_FACE_UNDERSIDE; kind++)
      if (cw_column_face_is_exposed(mesher->catalog, column, i, kind))
        add_cap(mesher, kind);
    for (int side = 0; side < mesher->grid->corners; side++)
      add_walls(mesher, side);
  }
}

void cw_facets_add(const CwLevel *level, CwCellRange cells, GArray *facets) {
  g_autofree Mesher *mesher = g_new(Mesher, 1);
  mesher->grid = &level->terrain.grid;
  mesher->catalog = level->catalog;
  mesher->reader = (CwTerrainReader){&level->terrain};
  mesher->facets = facets;
  CW_EACH_CELL (cell, cells)
    add_cell(mesher, cell);
}
