#include "art/models.h"

#include "art/textures.h"
#include "base/noise.h"

#define MOST_CORNERS 8

static void add_face(CwShaper *shaper, const CwVec3 *corners, int count, CwColor color) {
  CwVec3 placed[MOST_CORNERS];
  for (int i = 0; i < count; i++)
    placed[i] = cw_transform_point(&shaper->place, corners[i]);
  double tone = 0.96 + 0.08 * cw_random_at(1, (int)shaper->mesh->triangles->len, 0);
  cw_mesh_add_polygon(shaper->mesh, placed, count, cw_shade(color, tone));
}

static CwColor opaque(uint32_t color) {
  return cw_color(color << 8 | 0xff);
}

/* Moves the shaper within its present place, which it returns to be restored. */
static CwTransform enter(CwShaper *shaper, CwTransform inner) {
  CwTransform outer = shaper->place;
  shaper->place = cw_transform_compose(&outer, &inner);
  return outer;
}

void cw_shape_place(CwShaper *shaper, CwVec3 at, double yaw, double pitch, double roll) {
  shaper->place = cw_transform_make(at, yaw, pitch, roll, cw_vec3(1, 1, 1));
}

void cw_shape_glow(CwShaper *shaper) {
  cw_mesh_begin_surface(shaper->mesh, "", "glow")->look.glows = true;
}

static CwVec3 on_ring(CwRing ring, int corner, int sides) {
  CwVec3 point = cw_scale(cw_direction(360 * (corner % sides + 0.5) / sides, 0), ring.radius);
  return cw_vec3(point.x, ring.height, point.z);
}

void cw_shape_lathe(CwShaper *shaper, int sides, const CwRing *rings, size_t count) {
  for (size_t band = 0; band + 1 < count; band++) {
    CwRing lower = rings[band], upper = rings[band + 1];
    for (int side = 0; side < sides; side++) {
      CwVec3 corners[4] = {on_ring(lower, side, sides)};
      int used = 1;
      if (lower.radius > 0)
        corners[used++] = on_ring(lower, side + 1, sides);
      if (upper.radius > 0)
        corners[used++] = on_ring(upper, side + 1, sides);
      corners[used++] = on_ring(upper, side, sides);
      add_face(shaper, corners, used, opaque(lower.color));
    }
  }
}

void cw_shape_slab(CwShaper *shaper, double thickness, uint32_t color, const CwVec3 *outline,
                   size_t count) {
  g_return_if_fail(count >= 3 && count <= MOST_CORNERS);
  CwVec3 half = {0, 0, thickness / 2};
  CwVec3 front[MOST_CORNERS], back[MOST_CORNERS];
  for (size_t i = 0; i < count; i++) {
    CwVec3 from = outline[i], to = outline[(i + 1) % count];
    front[i] = cw_add(from, half);
    back[count - 1 - i] = cw_subtract(from, half);
    CwVec3 rim[] = {cw_subtract(from, half), cw_subtract(to, half), cw_add(to, half), front[i]};
    add_face(shaper, rim, 4, opaque(color));
  }
  add_face(shaper, front, (int)count, opaque(color));
  add_face(shaper, back, (int)count, opaque(color));
}

void cw_shape_block(CwShaper *shaper, CwVec3 centre, CwVec3 size, uint32_t color) {
  CwTransform outer = enter(shaper, cw_transform_make(centre, 0, 0, 0, size));
  CW_SLAB(shaper, 1, color, {-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5});
  shaper->place = outer;
}

void cw_shape_pole(CwShaper *shaper, int sides, CwVec3 from, CwVec3 to, double radius,
                   double end_radius, uint32_t color) {
  CwTransform axes = {.y = cw_normalize(cw_subtract(to, from)), .origin = from};
  CwVec3 aside = fabs(axes.y.z) < 0.9 ? cw_vec3(0, 0, 1) : cw_vec3(0, 1, 0);
  axes.x = cw_normalize(cw_cross(axes.y, aside));
  axes.z = cw_cross(axes.x, axes.y);
  double length = cw_distance(from, to);
  CwRing rings[] = {{0, 0, color}, {radius, 0, color}, {end_radius, length, color}, {0, length}};
  CwTransform outer = enter(shaper, axes);
  cw_shape_lathe(shaper, sides, rings, end_radius > 0 ? 4 : 3);
  shaper->place = outer;
}

typedef struct {
  CwVec3 centre, radii;
  double roughness;
  uint32_t under, over, seed;
} Lump;

/* A function of the direction alone, so that faces agree on the corners they share. */
static CwVec3 on_lump(const Lump *lump, CwVec3 way) {
  int key = (int)lround(way.x * 40) + 101 * (int)lround(way.y * 40);
  double bump = 2 * cw_random_at(lump->seed, key, (int)lround(way.z * 40)) - 1;
  CwVec3 offset = {way.x * lump->radii.x, way.y * lump->radii.y, way.z * lump->radii.z};
  return cw_add(lump->centre, cw_scale(offset, 1 + lump->roughness * bump));
}

static void add_lump_face(CwShaper *shaper, const Lump *lump, CwVec3 a, CwVec3 b, CwVec3 c) {
  CwVec3 corners[] = {on_lump(lump, a), on_lump(lump, b), on_lump(lump, c)};
  double upward = cw_ease(-0.7, 1, cw_triangle_normal(corners).y);
  add_face(shaper, corners, 3, cw_between(lump->under, lump->over, upward));
}

static void add_quartered(CwShaper *shaper, const Lump *lump, CwVec3 a, CwVec3 b, CwVec3 c) {
  CwVec3 ab = cw_normalize(cw_add(a, b)), bc = cw_normalize(cw_add(b, c));
  CwVec3 ca = cw_normalize(cw_add(c, a));
  add_lump_face(shaper, lump, a, ab, ca);
  add_lump_face(shaper, lump, b, bc, ab);
  add_lump_face(shaper, lump, c, ca, bc);
  add_lump_face(shaper, lump, ab, bc, ca);
}

/* The ten corners that zigzag round the waist of an icosahedron; the even ones are the upper. */
static CwVec3 waist(int corner) {
  return cw_direction(36 * (corner % 10), corner % 2 ? -26.565 : 26.565);
}

void cw_shape_lump(CwShaper *shaper, CwVec3 centre, CwVec3 radii, double roughness, uint32_t under,
                   uint32_t over) {
  Lump lump = {centre, radii, roughness, under, over, shaper->mesh->triangles->len + over};
  /* Twenty faces are enough for what is small. */
  void (*add)(CwShaper *, const Lump *, CwVec3, CwVec3, CwVec3) =
      radii.x < 0.45 ? add_lump_face : add_quartered;
  for (int i = 0; i < 10; i += 2) {
    add(shaper, &lump, cw_vec3(0, 1, 0), waist(i), waist(i + 2));
    add(shaper, &lump, waist(i), waist(i + 1), waist(i + 2));
    add(shaper, &lump, waist(i + 1), waist(i + 3), waist(i + 2));
    add(shaper, &lump, cw_vec3(0, -1, 0), waist(i + 3), waist(i + 1));
  }
}
