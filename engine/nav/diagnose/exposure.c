/* The navmesh is cut into squares, and one ray is cast from each square's middle to each viewer. */
#include "nav/diagnose/exposure.h"

#include "base/layout.h"
#include "nav/query/welded.h"
#include "world/ray.h"

#define FINEST_SQUARE 1.0 /* metres */
#define MOST_RAYS 3e5
#define SPREAD_VIEWERS 64
#define SIGHT_LINES 3
/* Two lines run apart if an end of one is this fraction of its length from those of the other. */
#define APART 0.5
#define EYE 0.9 /* of the agent's height */
#define GOLDEN_FRACTION 0.6180339887498949

/* One floor of one square. */
typedef struct {
  CwVec3 at; /* the middle of its largest piece */
  double largest, area, exposure;
  CwSightLine longest;
} Place;

typedef struct {
  const CwLevel *level;
  double square, height;
  GArray *pieces, *places, *eyes;
  GArray *owners;      /* each piece's place, as guint */
  GHashTable *numbers; /* a place's key -> its index plus one */
} Survey;

/* Keeps the side where `normal` · point <= `limit`, as Sutherland and Hodgman do. */
static CwExposedPiece cut(const CwExposedPiece *piece, CwVec3 normal, double limit) {
  CwExposedPiece kept = {0};
  for (int i = 0; i < piece->count; i++) {
    CwVec3 a = piece->corners[i], b = piece->corners[(i + 1) % piece->count];
    double from = cw_dot(normal, a) - limit, to = cw_dot(normal, b) - limit;
    if (from <= 0 && kept.count < CW_PIECE_CORNERS)
      kept.corners[kept.count++] = a;
    if (from * to < 0 && kept.count < CW_PIECE_CORNERS)
      kept.corners[kept.count++] = cw_mix(a, b, from / (from - to));
  }
  return kept;
}

double cw_piece_area(const CwExposedPiece *piece) {
  double area = 0;
  for (int i = 2; i < piece->count; i++)
    area += cw_cross(cw_subtract(piece->corners[i - 1], piece->corners[0]),
                     cw_subtract(piece->corners[i], piece->corners[0]))
                .y /
            2;
  return fabs(area);
}

static void add_piece(const Survey *survey, const CwExposedPiece *piece, CwCell square) {
  double area = cw_piece_area(piece);
  if (area < 1e-6)
    return;
  CwVec3 middle = {0};
  for (int i = 0; i < piece->count; i++)
    middle = cw_add(middle, cw_scale(piece->corners[i], 1.0 / piece->count));
  uint64_t key =
      cw_hash_double(cw_hash_bits(0, cw_cell_key(square)), floor(middle.y / survey->height + 0.5));
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(survey->numbers, &key));
  if (!number) {
    number = g_array_append_vals(survey->places, &(Place){0}, 1)->len;
    g_hash_table_insert(survey->numbers, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(number));
  }
  Place *place = &g_array_index(survey->places, Place, number - 1);
  place->at = area > place->largest ? middle : place->at;
  place->largest = MAX(place->largest, area);
  place->area += area;
  g_array_append_vals(survey->pieces, piece, 1);
  g_array_append_vals(survey->owners, &(guint){number - 1}, 1);
}

static void add_triangle(const Survey *survey, const CwExposedPiece *triangle) {
  CwBox box = {triangle->corners[0], triangle->corners[0]};
  for (int i = 1; i < 3; i++)
    box = cw_box_add(box, triangle->corners[i]);
  double side = survey->square;
  for (int x = (int)floor(box.low.x / side); x * side < box.high.x; x++) {
    CwExposedPiece strip = cut(triangle, cw_vec3(1, 0, 0), (x + 1) * side);
    strip = cut(&strip, cw_vec3(-1, 0, 0), -x * side);
    for (int z = (int)floor(box.low.z / side); z * side < box.high.z; z++) {
      CwExposedPiece piece = cut(&strip, cw_vec3(0, 0, 1), (z + 1) * side);
      piece = cut(&piece, cw_vec3(0, 0, -1), -z * side);
      add_piece(survey, &piece, (CwCell){x, z});
    }
  }
}

static GArray *triangles_of(const CwNavmesh *navmesh, double *area) {
  CwVec3 origin;
  g_autoptr(CwMesh) mesh = cw_navmesh_welded(navmesh, &origin);
  GArray *triangles = g_array_new(FALSE, FALSE, sizeof(CwExposedPiece));
  for (guint i = 0; i < mesh->triangles->len; i++) {
    CwExposedPiece triangle = {.count = 3};
    cw_mesh_triangle_corners(mesh, i, triangle.corners);
    for (int corner = 0; corner < 3; corner++)
      triangle.corners[corner] = cw_add(origin, triangle.corners[corner]);
    *area += cw_piece_area(&triangle);
    g_array_append_val(triangles, triangle);
  }
  return triangles;
}

static CwVec3 eye_over(const Survey *survey, CwVec3 feet) {
  return cw_add(feet, cw_vec3(0, EYE * survey->height, 0));
}

/* One in each equal part of the area, at an uneven place in it so that they form no rows. */
static void spread_eyes(const Survey *survey, double area) {
  double passed = 0;
  for (guint i = 0; i < survey->places->len; i++) {
    const Place *place = &g_array_index(survey->places, Place, i);
    passed += place->area * SPREAD_VIEWERS / area;
    while (survey->eyes->len + fmod(survey->eyes->len * GOLDEN_FRACTION + 0.5, 1) < passed)
      g_array_append_vals(survey->eyes, (CwVec3[]){eye_over(survey, place->at)}, 1);
  }
}

static double length_of(const CwSightLine *line) {
  return cw_distance(line->ends[0], line->ends[1]);
}

static void look_at_place(size_t index, void *data) {
  const Survey *survey = data;
  Place *place = &g_array_index(survey->places, Place, index);
  for (guint i = 0; i < survey->eyes->len; i++) {
    CwSightLine line = {{eye_over(survey, place->at), g_array_index(survey->eyes, CwVec3, i)}};
    CwRay ray = {line.ends[0], cw_normalize(cw_subtract(line.ends[1], line.ends[0]))};
    CwHit hit;
    if (length_of(&line) > 0 && cw_level_cast(survey->level, ray, length_of(&line),
                                              CW_RAY_SOLID | CW_RAY_SHAPES | CW_RAY_DOORS, &hit))
      continue;
    place->exposure += 1.0 / survey->eyes->len;
    place->longest = length_of(&line) > length_of(&place->longest) ? line : place->longest;
  }
}

static bool runs_apart(const CwSightLine *line, const GArray *others) {
  double near = APART * length_of(line);
  for (guint i = 0; i < others->len; i++)
    for (int end = 0; end < 2; end++) {
      const CwVec3 *ends = g_array_index(others, CwSightLine, i).ends;
      if (cw_distance(line->ends[0], ends[end]) < near &&
          cw_distance(line->ends[1], ends[1 - end]) < near)
        return false;
    }
  return true;
}

static GArray *longest_lines(const GArray *places) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(CwSightLine));
  for (int count = 0; count < SIGHT_LINES; count++) {
    CwSightLine best = {0};
    for (guint i = 0; i < places->len; i++) {
      const CwSightLine *line = &g_array_index(places, Place, i).longest;
      best = length_of(line) > length_of(&best) && runs_apart(line, lines) ? *line : best;
    }
    if (length_of(&best) > 0)
      g_array_append_val(lines, best);
  }
  return lines;
}

CwExposure *cw_exposure_new(const CwNavmesh *navmesh, const GArray *viewers) {
  double area = 0;
  guint count = viewers ? viewers->len : 0;
  g_autoptr(GArray) triangles = triangles_of(navmesh, &area);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
  g_autoptr(GArray) eyes = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  Survey survey = {
      cw_navmesh_source(navmesh)->level,
      MAX(FINEST_SQUARE, sqrt(area * MAX(count ? count : SPREAD_VIEWERS, 8) / MOST_RAYS)),
      cw_navmesh_agent(navmesh)->height,
      g_array_new(FALSE, FALSE, sizeof(CwExposedPiece)),
      places,
      eyes,
      owners,
      numbers};
  for (guint i = 0; i < triangles->len; i++)
    add_triangle(&survey, &g_array_index(triangles, CwExposedPiece, i));
  for (guint i = 0; i < count; i++)
    g_array_append_vals(eyes, (CwVec3[]){eye_over(&survey, g_array_index(viewers, CwVec3, i))}, 1);
  if (count == 0)
    spread_eyes(&survey, area);
  cw_parallel_for(places->len, 0, look_at_place, &survey);
  for (guint i = 0; i < owners->len; i++)
    g_array_index(survey.pieces, CwExposedPiece, i).exposure =
        g_array_index(places, Place, g_array_index(owners, guint, i)).exposure;
  return g_memdup2(&(CwExposure){survey.pieces, longest_lines(places)}, sizeof(CwExposure));
}

void cw_exposure_free(CwExposure *exposure) {
  g_array_unref(exposure->pieces);
  g_array_unref(exposure->sight_lines);
  g_free(exposure);
}
