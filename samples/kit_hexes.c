/* Each piece is a mesh of small triangles, cut along the contours of its distance from water and
 * from the road (marching triangles). Sides are bits, in the grid's own order. */
#include "kit.h"

#include "world/tile.h"

#define MODULE 4.0
#define DEPTH 1.5
#define WATER_LEVEL (-0.6)
#define BANK 0.4
#define SHORE 0.5 /* how far the sea comes in */
#define RIVER_HALF_WIDTH 0.5
#define ROAD_HALF_WIDTH 0.55
enum {
  DIVISIONS = 4,
  CURVE_STEPS = 12,
  MOST_CORNERS = 8
};

typedef struct {
  const char *name;
  unsigned road, river, sea;
} Piece;

/* Distances are negative within. */
typedef struct {
  CwVec3 at;
  double distances[3];
} Point;

enum {
  WATER,
  ROAD,
  SEA
};

typedef struct {
  Point corners[MOST_CORNERS];
  int count;
} Polygon;

static double from_segment(CwVec3 point, CwVec3 a, CwVec3 b) {
  CwVec3 along = cw_subtract(b, a);
  return cw_distance(
      point,
      cw_mix(a, b, CLAMP(cw_dot(cw_subtract(point, a), along) / cw_dot(along, along), 0, 1)));
}

/* A path with two ends is a curve, and any other meets in the middle. */
static double from_path(const CwVec3 *corners, unsigned sides, CwVec3 point) {
  CwVec3 ends[6], middle = {0, 0, 0};
  int count = 0;
  for (int i = 0; i < 6; i++)
    if (sides >> i & 1)
      ends[count++] = cw_mix(corners[i], corners[(i + 1) % 6], 0.5);
  double least = MODULE;
  for (int i = 0; count != 2 && i < count; i++)
    least = MIN(least, from_segment(point, middle, ends[i]));
  CwVec3 last = count == 2 ? ends[0] : middle;
  for (int i = 1; count == 2 && i <= CURVE_STEPS; i++) {
    double along = (double)i / CURVE_STEPS;
    CwVec3 next = cw_mix(cw_mix(ends[0], middle, along), cw_mix(middle, ends[1], along), along);
    least = MIN(least, from_segment(point, last, next));
    last = next;
  }
  return least;
}

static Point point_of(const Piece *piece, const CwVec3 *corners, CwVec3 at) {
  double sea = piece->sea == 0x3f ? -SHORE : MODULE;
  for (int i = 0; i < 6; i++)
    if (piece->sea >> i & 1)
      sea = MIN(sea, from_segment(at, corners[i], corners[(i + 1) % 6]) - SHORE);
  double water = MIN(sea, from_path(corners, piece->river, at) - RIVER_HALF_WIDTH);
  return (Point){at, {water, from_path(corners, piece->road, at) - ROAD_HALF_WIDTH, sea}};
}

/* What is under the contour, or with a `sign` of -1 over it. */
static Polygon clip(const Polygon *polygon, int field, double contour, double sign) {
  Polygon kept = {.count = 0};
  for (int i = 0; i < polygon->count; i++) {
    Point a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
    double from = sign * (a.distances[field] - contour), to = sign * (b.distances[field] - contour);
    if (from <= 0)
      kept.corners[kept.count++] = a;
    if (from * to >= 0)
      continue;
    Point *cut = &kept.corners[kept.count++];
    cut->at = cw_mix(a.at, b.at, from / (from - to));
    for (int j = 0; j < 3; j++)
      cut->distances[j] = a.distances[j] + (b.distances[j] - a.distances[j]) * from / (from - to);
  }
  return kept;
}

static CwVec3 raised(Point point) {
  double height = WATER_LEVEL * (1 - CLAMP(point.distances[WATER] / BANK, 0, 1));
  return cw_vec3(round(point.at.x * 1e4) / 1e4, round(height * 1e4) / 1e4,
                 round(point.at.z * 1e4) / 1e4);
}

static bool is_on_rim(const CwVec3 *corners, CwVec3 a, CwVec3 b) {
  for (int i = 0; i < 6; i++)
    if (from_segment(a, corners[i], corners[(i + 1) % 6]) +
            from_segment(b, corners[i], corners[(i + 1) % 6]) <
        1e-6)
      return true;
  return false;
}

static void add_polygon(CwMesh *mesh, const CwVec3 *corners, Polygon polygon, uint32_t top,
                        uint32_t wall) {
  CwVec3 points[MOST_CORNERS];
  for (int i = 0; i < polygon.count; i++)
    points[i] = raised(polygon.corners[i]);
  if (polygon.count < 3)
    return;
  cw_mesh_add_polygon(mesh, points, polygon.count, cw_color(top << 8 | 0xff));
  for (int i = 0; i < polygon.count; i++) {
    int next = (i + 1) % polygon.count;
    CwVec3 a = points[i], b = points[next];
    if (is_on_rim(corners, polygon.corners[i].at, polygon.corners[next].at))
      cw_mesh_add_polygon(mesh, (CwVec3[]){a, {a.x, -DEPTH, a.z}, {b.x, -DEPTH, b.z}, b}, 4,
                          cw_color(wall << 8 | 0xff));
  }
}

static void add_triangle(CwMesh *mesh, const Piece *piece, const CwVec3 *corners,
                         const CwVec3 *three) {
  const uint32_t earth = 0x8a6544, deep = 0x246aa8;
  Polygon whole = {{point_of(piece, corners, three[0]), point_of(piece, corners, three[1]),
                    point_of(piece, corners, three[2])},
                   3};
  Polygon wet = clip(&whole, WATER, 0, 1), dry = clip(&whole, WATER, 0, -1);
  Polygon level = clip(&dry, WATER, BANK, -1);
  add_polygon(mesh, corners, clip(&wet, SEA, 0, 1), 0x2f86c8, deep);
  add_polygon(mesh, corners, clip(&wet, SEA, 0, -1), 0x55b4e0, deep);
  add_polygon(mesh, corners, clip(&dry, WATER, BANK, 1), 0xe2cd92, earth);
  add_polygon(mesh, corners, clip(&level, ROAD, 0, 1), 0xc49a62, earth);
  add_polygon(mesh, corners, clip(&level, ROAD, 0, -1), 0x7cb648, earth);
}

static void add_sector(CwMesh *mesh, const Piece *piece, const CwVec3 *corners, int side) {
  int divisions = piece->road || piece->river || (piece->sea && piece->sea != 0x3f) ? DIVISIONS : 1;
  CwVec3 a = cw_scale(corners[side], 1.0 / divisions),
         b = cw_scale(corners[(side + 1) % 6], 1.0 / divisions);
  for (int i = 0; i < divisions; i++)
    for (int j = 0; i + j < divisions; j++) {
      CwVec3 at = cw_add(cw_scale(a, i), cw_scale(b, j));
      add_triangle(mesh, piece, corners, (CwVec3[]){at, cw_add(at, a), cw_add(at, b)});
      if (i + j + 1 < divisions)
        add_triangle(mesh, piece, corners,
                     (CwVec3[]){cw_add(at, a), cw_add(cw_add(at, a), b), cw_add(at, b)});
    }
}

static void add_bridge(CwShaper *shaper, CwVec3 along) {
  cw_shape_place(shaper, cw_vec3(0, 0, 0), cw_yaw_of(along), 0, 0);
  for (int i = -4; i <= 4; i++)
    cw_shape_block(shaper, cw_vec3(0, 0.02, 0.36 * i), cw_vec3(1.9, 0.12, 0.35),
                   i % 2 ? 0x9a6a3c : 0x8a5a33);
  for (int side = -1; side <= 1; side += 2) {
    cw_shape_block(shaper, cw_vec3(0.92 * side, 0.55, 0), cw_vec3(0.08, 0.08, 2.4), 0x6e4526);
    for (int i = -1; i <= 1; i++)
      cw_shape_block(shaper, cw_vec3(0.92 * side, 0, 1.1 * i), cw_vec3(0.12, 1.3, 0.12), 0x6e4526);
  }
}

static CwMesh *flowers(void) {
  CwShaper shaper = shaper_new();
  for (int i = 0; i < 7; i++) {
    CwVec3 at = cw_scale(cw_direction(137.5 * i, 0), 0.45 * sqrt(i + 0.5));
    cw_shape_pole(&shaper, 4, at, cw_add(at, cw_vec3(0, 0.16, 0)), 0.1, 0,
                  i % 3 ? 0x5c9a38 : 0xf6e27a);
  }
  return shaper.mesh;
}

void write_hex_pieces(const char *folder) {
  static const Piece pieces[] = {
      {"grass_A"},
      {"grass_B"},
      {"sea", .sea = 0x3f},
      {"road_A", 0x09},
      {"road_B", 0x05},
      {"road_C", 0x03},
      {"road_D", 0x01},
      {"road_E", 0x15},
      {"road_F", 0x0b},
      {"road_G", 0x0d},
      {"road_H", 0x1b},
      {"river_A", .river = 0x09},
      {"river_B", .river = 0x05},
      {"river_C", .river = 0x03},
      {"river_D", .river = 0x01},
      {"river_E", .river = 0x15},
      {"coast_A", .sea = 0x01},
      {"coast_B", .sea = 0x03},
      {"coast_C", .sea = 0x07},
      {"coast_D", .sea = 0x0f},
      {"mouth_A", 0, 0x09, 0x01},
      {"mouth_B", 0, 0x09, 0x03},
      {"mouth_C", 0, 0x12, 0x03},
      {"bridge_A", 0x09, 0x12},
      {"bridge_B", 0x09, 0x24},
  };
  CwGrid lattice = cw_tile_lattice(CW_GRID_HEX, MODULE);
  CwVec3 corners[CW_MAX_CORNERS];
  CwCell steps[CW_MAX_CORNERS];
  cw_grid_outline(&lattice, corners, steps);
  for (const Piece *piece = pieces; piece < pieces + G_N_ELEMENTS(pieces); piece++) {
    CwShaper shaper = shaper_new();
    for (int side = 0; side < 6; side++)
      add_sector(shaper.mesh, piece, corners, side);
    if (piece->road && piece->river)
      add_bridge(&shaper, cw_lattice_half_step(&lattice, 0));
    write_piece(folder, piece->name, shaper.mesh, "flowers",
                piece == &pieces[1] ? flowers() : NULL);
  }
}
