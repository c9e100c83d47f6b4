#include "sim/player/solids.h"

typedef struct CwPieceCorner Corner;

static CwVec3 upward_normal(const CwSolidPiece *piece, bool of_top) {
  CwVec3 points[3];
  for (int i = 0; i < 3; i++) {
    Corner corner = piece->corners[i];
    points[i] = cw_vec3(corner.x, of_top ? corner.top : corner.bottom, corner.z);
  }
  CwVec3 normal = cw_triangle_normal(points);
  return normal.y < 0 ? cw_scale(normal, -1) : normal;
}

static void add_piece(GArray *pieces, CwSolidPiece *piece, CwBox box) {
  piece->bounds = cw_box_empty();
  for (int i = 0; i < piece->count; i++) {
    Corner corner = piece->corners[i];
    piece->bounds = cw_box_union(piece->bounds, (CwBox){{corner.x, corner.bottom, corner.z},
                                                        {corner.x, corner.top, corner.z}});
  }
  if (!cw_box_overlaps(piece->bounds, box))
    return;
  piece->top_normal = upward_normal(piece, true);
  piece->bottom_normal = upward_normal(piece, false);
  g_array_append_vals(pieces, piece, 1);
}

static void add_span(GArray *pieces, const CwGrid *grid, CwCell cell, const CwSpan *span,
                     CwBox box) {
  CwSolidPiece whole = {.count = grid->corners, .material = span->top_material};
  for (int i = 0; i < grid->corners; i++) {
    CwVec3 at = cw_grid_corner(grid, cell, i);
    whole.corners[i] = (Corner){at.x, at.z, cw_metres(span->bottom[i]), cw_metres(span->top[i])};
  }
  if (cw_heights_are_planar(grid, span->top) && cw_heights_are_planar(grid, span->bottom)) {
    add_piece(pieces, &whole, box);
    return;
  }
  CwVec3 centre = cw_grid_centre(grid, cell);
  Corner middle = {centre.x, centre.z, cw_metres(cw_heights_mean(grid, span->bottom)),
                   cw_metres(cw_heights_mean(grid, span->top))};
  for (int i = 0; i < grid->corners; i++) {
    CwSolidPiece wedge = {{middle, whole.corners[i], whole.corners[cw_grid_next(grid, i)]},
                          3,
                          .material = span->top_material};
    add_piece(pieces, &wedge, box);
  }
}

static void add_terrain(GArray *pieces, const CwLevel *level, CwBox box) {
  const CwGrid *grid = &level->terrain.grid;
  CwTerrainReader reader = {&level->terrain};
  CW_EACH_CELL (cell, cw_grid_range(grid, box)) {
    CwColumn column = cw_reader_column(&reader, cell);
    for (int i = 0; i < column.count; i++) {
      const CwSpan *span = &column.spans[i];
      if (cw_box_overlaps(cw_column_bounds(grid, cell, (CwColumn){span, 1}), box) &&
          !cw_catalog_material(level->catalog, span->top_material)->liquid)
        add_span(pieces, grid, cell, span, box);
    }
  }
}

static int ascending(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void add_part(GArray *pieces, const CwPart *part, CwBox box) {
  const CwMesh *mesh =
      part->model && !part->is_marker ? cw_model_collision_mesh(part->model) : NULL;
  if (!mesh || !cw_box_overlaps(part->bounds, box))
    return;
  CwTransform inward = cw_transform_invert(&part->mesh_transform);
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  cw_mesh_find_triangles(mesh, cw_transform_box(&inward, box), triangles);
  g_array_sort(triangles, ascending);
  GQuark material = g_quark_try_string(cw_value_get_text(part->model->values, CW_KEY_MATERIAL));
  for (guint i = 0; i < triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, g_array_index(triangles, uint32_t, i), corners);
    CwSolidPiece piece = {.count = 3, .material = material};
    for (int j = 0; j < 3; j++) {
      CwVec3 at = cw_transform_point(&part->mesh_transform, corners[j]);
      piece.corners[j] = (Corner){at.x, at.z, at.y, at.y};
    }
    add_piece(pieces, &piece, box);
  }
}

GArray *cw_pieces_in(const CwLevel *level, CwBox box) {
  GArray *pieces = g_array_sized_new(FALSE, FALSE, sizeof(CwSolidPiece), 16);
  add_terrain(pieces, level, box);
  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, box);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++)
      add_part(pieces, &entity->parts[j], box);
  }
  return pieces;
}

static Corner between(Corner a, Corner b, double fraction) {
  return (Corner){a.x + (b.x - a.x) * fraction, a.z + (b.z - a.z) * fraction,
                  a.bottom + (b.bottom - a.bottom) * fraction, a.top + (b.top - a.top) * fraction};
}

/* Seen from above. An outline with no area, as a wall's is, holds nothing. */
static bool holds(const Corner *corners, int count, double x, double z) {
  int left = 0, right = 0;
  for (int i = 0; i < count; i++) {
    Corner a = corners[i], b = corners[(i + 1) % count];
    double side = (b.x - a.x) * (z - a.z) - (b.z - a.z) * (x - a.x);
    left += side > 1e-14;
    right += side < -1e-14;
  }
  return (left == 0) != (right == 0);
}

/* The stretch of an edge that is within a circle, as fractions of the edge. */
static bool chord(Corner a, Corner b, CwVec3 centre, double radius, double fractions[2]) {
  CwVec3 along = {b.x - a.x, 0, b.z - a.z}, start = {a.x - centre.x, 0, a.z - centre.z};
  double square = cw_dot(along, along), half = cw_dot(along, start),
         outside = cw_dot(start, start) - radius * radius;
  fractions[0] = 0;
  fractions[1] = 1;
  if (square < 1e-18)
    return outside < 0;
  double discriminant = half * half - square * outside;
  if (discriminant <= 0)
    return false;
  fractions[0] = MAX(0, (-half - sqrt(discriminant)) / square);
  fractions[1] = MIN(1, (-half + sqrt(discriminant)) / square);
  return fractions[0] <= fractions[1];
}

/* A plane's extreme over a circle is on the rim, straight up or down the slope. */
static bool rim_height(const CwSolidPiece *piece, CwVec3 centre, double radius, bool of_top,
                       double *height) {
  CwVec3 normal = of_top ? piece->top_normal : piece->bottom_normal;
  if (normal.y < 1e-6)
    return false;
  CwVec3 rim = cw_add(
      centre, cw_scale(cw_normalize(cw_vec3(normal.x, 0, normal.z)), of_top ? -radius : radius));
  Corner first = piece->corners[0];
  *height = (of_top ? first.top : first.bottom) -
            (normal.x * (rim.x - first.x) + normal.z * (rim.z - first.z)) / normal.y;
  return holds(piece->corners, piece->count, rim.x, rim.z);
}

static bool is_far(const CwSolidPiece *piece, CwVec3 centre, double radius) {
  return centre.x + radius < piece->bounds.low.x || centre.x - radius > piece->bounds.high.x ||
         centre.z + radius < piece->bounds.low.z || centre.z - radius > piece->bounds.high.z;
}

bool cw_piece_heights(const CwSolidPiece *piece, CwVec3 centre, double radius, double *low,
                      double *high) {
  if (is_far(piece, centre, radius))
    return false;
  *low = INFINITY;
  *high = -INFINITY;
  for (int i = 0; i < piece->count; i++) {
    Corner a = piece->corners[i], b = piece->corners[(i + 1) % piece->count];
    double fractions[2];
    if (!chord(a, b, centre, radius, fractions))
      continue;
    for (int end = 0; end < 2; end++) {
      Corner at = between(a, b, fractions[end]);
      *low = MIN(*low, at.bottom);
      *high = MAX(*high, at.top);
    }
  }
  double height = 0;
  if (rim_height(piece, centre, radius, true, &height))
    *high = MAX(*high, height);
  if (rim_height(piece, centre, radius, false, &height))
    *low = MIN(*low, height);
  return isfinite(*low) && isfinite(*high);
}

/* Keeps the part whose top is above a height, or whose bottom is below it. */
static int clip(const Corner *corners, int count, bool by_top, double height, Corner *kept) {
  int kept_count = 0;
  for (int i = 0; i < count; i++) {
    Corner a = corners[i], b = corners[(i + 1) % count];
    double in_a = by_top ? a.top - height : height - a.bottom,
           in_b = by_top ? b.top - height : height - b.bottom;
    if (in_a > 0)
      kept[kept_count++] = a;
    if ((in_a > 0) != (in_b > 0))
      kept[kept_count++] = between(a, b, in_a / (in_a - in_b));
  }
  return kept_count;
}

bool cw_piece_nearest(const CwSolidPiece *piece, CwVec3 to, double low, double high,
                      CwVec3 *nearest) {
  if (piece->bounds.high.y <= low || piece->bounds.low.y >= high)
    return false;
  Corner above[2 * G_N_ELEMENTS(piece->corners)], part[2 * G_N_ELEMENTS(above)];
  int count = clip(above, clip(piece->corners, piece->count, true, low, above), false, high, part);
  *nearest = to;
  if (holds(part, count, to.x, to.z))
    return true;
  double least = INFINITY;
  for (int i = 0; i < count; i++) {
    Corner a = part[i], b = part[(i + 1) % count];
    CwVec3 along = {b.x - a.x, 0, b.z - a.z}, offset = {to.x - a.x, 0, to.z - a.z};
    double square = cw_dot(along, along),
           fraction = square > 0 ? cw_dot(along, offset) / square : 0;
    Corner at = between(a, b, CLAMP(fraction, 0, 1));
    double distance = (at.x - to.x) * (at.x - to.x) + (at.z - to.z) * (at.z - to.z);
    if (distance < least) {
      least = distance;
      *nearest = cw_vec3(at.x, to.y, at.z);
    }
  }
  return count > 0;
}
