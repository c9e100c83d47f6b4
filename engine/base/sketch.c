#include "base/sketch.h"

static void clear_label(void *label) {
  g_free(((CwSketchLabel *)label)->text);
}

CwSketch *cw_sketch_new(void) {
  CwSketch *sketch = g_atomic_rc_box_new0(CwSketch);
  sketch->lines = g_array_new(false, false, sizeof(CwSketchLine));
  sketch->triangles = g_array_new(false, false, sizeof(CwSketchTriangle));
  sketch->labels = g_array_new(false, false, sizeof(CwSketchLabel));
  g_array_set_clear_func(sketch->labels, clear_label);
  return sketch;
}

CwSketch *cw_sketch_ref(const CwSketch *sketch) {
  return g_atomic_rc_box_acquire((void *)sketch);
}

static void clear_sketch(void *data) {
  CwSketch *sketch = data;
  g_array_unref(sketch->lines);
  g_array_unref(sketch->triangles);
  g_array_unref(sketch->labels);
}

void cw_sketch_unref(CwSketch *sketch) {
  if (sketch)
    g_atomic_rc_box_release_full(sketch, clear_sketch);
}

CwPen cw_pen(uint32_t rgba, float width, CwDepth depth) {
  return (CwPen){cw_color(rgba), width, depth};
}

void cw_sketch_line(CwSketch *sketch, CwPen pen, CwVec3 from, CwVec3 to) {
  CwSketchLine line = {{from, to}, pen};
  g_array_append_val(sketch->lines, line);
}

void cw_sketch_triangle(CwSketch *sketch, CwPen pen, CwVec3 a, CwVec3 b, CwVec3 c) {
  CwSketchTriangle triangle = {{a, b, c}, pen};
  g_array_append_val(sketch->triangles, triangle);
}

void cw_sketch_outline(CwSketch *sketch, CwPen pen, const CwVec3 *points, size_t count) {
  for (size_t i = 0; i < count; i++)
    cw_sketch_line(sketch, pen, points[i], points[(i + 1) % count]);
}

void cw_sketch_polygon(CwSketch *sketch, CwPen pen, const CwVec3 *points, size_t count) {
  for (size_t i = 2; i < count; i++)
    cw_sketch_triangle(sketch, pen, points[0], points[i - 1], points[i]);
}

/* A point on the circle of that radius round an axis through the origin. */
static CwVec3 round_axis(CwVec3 axis, double radius, double turns) {
  axis = cw_normalize(axis);
  CwVec3 first =
      cw_normalize(cw_cross(axis, fabs(axis.y) < 0.9 ? cw_vec3(0, 1, 0) : cw_vec3(1, 0, 0)));
  return cw_add(cw_scale(first, radius * cos(2 * G_PI * turns)),
                cw_scale(cw_cross(axis, first), radius * sin(2 * G_PI * turns)));
}

void cw_sketch_circle(CwSketch *sketch, CwPen pen, CwVec3 centre, CwVec3 axis, double radius) {
  enum {
    SEGMENTS = 48
  };
  CwVec3 points[SEGMENTS];
  for (int i = 0; i < SEGMENTS; i++)
    points[i] = cw_add(centre, round_axis(axis, radius, (double)i / SEGMENTS));
  cw_sketch_outline(sketch, pen, points, SEGMENTS);
}

void cw_sketch_arrow(CwSketch *sketch, CwPen pen, CwVec3 from, CwVec3 to, double head_length) {
  const int sides = 8;
  CwVec3 axis = cw_normalize(cw_subtract(to, from));
  CwVec3 neck = cw_subtract(to, cw_scale(axis, head_length));
  cw_sketch_line(sketch, pen, from, neck);
  for (int i = 0; i < sides; i++)
    cw_sketch_triangle(sketch, pen, to,
                       cw_add(neck, round_axis(axis, head_length / 3, (double)i / sides)),
                       cw_add(neck, round_axis(axis, head_length / 3, (i + 1.0) / sides)));
}

void cw_sketch_box(CwSketch *sketch, CwPen pen, CwBox box, const CwTransform *transform) {
  CwVec3 corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] =
        transform ? cw_transform_point(transform, cw_box_corner(box, i)) : cw_box_corner(box, i);
  for (int i = 0; i < 8; i++)
    for (int axis = 1; axis < 8; axis *= 2)
      if (!(i & axis))
        cw_sketch_line(sketch, pen, corners[i], corners[i | axis]);
}

void cw_sketch_label(CwSketch *sketch, CwVec3 at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  CwSketchLabel label = {at, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_array_append_val(sketch->labels, label);
}
