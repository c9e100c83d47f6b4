#include "base/debug_draw.h"

static void clear_label(void *label) {
  g_free(((CwDebugLabel *)label)->text);
}

CwDebugDraw *cw_debug_draw_new(void) {
  CwDebugDraw *drawing = g_atomic_rc_box_new0(CwDebugDraw);
  drawing->lines = g_array_new(false, false, sizeof(CwDebugLine));
  drawing->triangles = g_array_new(false, false, sizeof(CwDebugTriangle));
  drawing->labels = g_array_new(false, false, sizeof(CwDebugLabel));
  g_array_set_clear_func(drawing->labels, clear_label);
  return drawing;
}

CwDebugDraw *cw_debug_draw_ref(const CwDebugDraw *drawing) {
  return g_atomic_rc_box_acquire((void *)drawing);
}

static void clear_drawing(void *data) {
  CwDebugDraw *drawing = data;
  g_array_unref(drawing->lines);
  g_array_unref(drawing->triangles);
  g_array_unref(drawing->labels);
}

void cw_debug_draw_unref(CwDebugDraw *drawing) {
  if (drawing)
    g_atomic_rc_box_release_full(drawing, clear_drawing);
}

CwPen cw_pen(uint32_t rgba, float width, CwDepth depth) {
  return (CwPen){cw_color(rgba), width, depth};
}

void cw_draw_line(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to) {
  CwDebugLine line = {{from, to}, pen};
  g_array_append_val(drawing->lines, line);
}

void cw_draw_triangle(CwDebugDraw *drawing, CwPen pen, CwVec3 a, CwVec3 b, CwVec3 c) {
  CwDebugTriangle triangle = {{a, b, c}, pen};
  g_array_append_val(drawing->triangles, triangle);
}

void cw_draw_outline(CwDebugDraw *drawing, CwPen pen, const CwVec3 *points, size_t count) {
  for (size_t i = 0; i < count; i++)
    cw_draw_line(drawing, pen, points[i], points[(i + 1) % count]);
}

void cw_draw_polygon(CwDebugDraw *drawing, CwPen pen, const CwVec3 *points, size_t count) {
  for (size_t i = 2; i < count; i++)
    cw_draw_triangle(drawing, pen, points[0], points[i - 1], points[i]);
}

/* A point on the circle of that radius round an axis through the origin. */
static CwVec3 round_axis(CwVec3 axis, double radius, double turns) {
  axis = cw_normalize(axis);
  CwVec3 first =
      cw_normalize(cw_cross(axis, fabs(axis.y) < 0.9 ? cw_vec3(0, 1, 0) : cw_vec3(1, 0, 0)));
  return cw_add(cw_scale(first, radius * cos(2 * G_PI * turns)),
                cw_scale(cw_cross(axis, first), radius * sin(2 * G_PI * turns)));
}

void cw_draw_circle(CwDebugDraw *drawing, CwPen pen, CwVec3 centre, CwVec3 axis, double radius) {
  enum {
    SEGMENTS = 48
  };
  CwVec3 points[SEGMENTS];
  for (int i = 0; i < SEGMENTS; i++)
    points[i] = cw_add(centre, round_axis(axis, radius, (double)i / SEGMENTS));
  cw_draw_outline(drawing, pen, points, SEGMENTS);
}

void cw_draw_arrow(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to, double head_length) {
  const int sides = 8;
  CwVec3 axis = cw_normalize(cw_subtract(to, from));
  CwVec3 neck = cw_subtract(to, cw_scale(axis, head_length));
  cw_draw_line(drawing, pen, from, neck);
  for (int i = 0; i < sides; i++)
    cw_draw_triangle(drawing, pen, to,
                     cw_add(neck, round_axis(axis, head_length / 3, (double)i / sides)),
                     cw_add(neck, round_axis(axis, head_length / 3, (i + 1.0) / sides)));
}

void cw_draw_box(CwDebugDraw *drawing, CwPen pen, CwBox box, const CwTransform *transform) {
  CwVec3 corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] =
        transform ? cw_transform_point(transform, cw_box_corner(box, i)) : cw_box_corner(box, i);
  for (int i = 0; i < 8; i++)
    for (int axis = 1; axis < 8; axis *= 2)
      if (!(i & axis))
        cw_draw_line(drawing, pen, corners[i], corners[i | axis]);
}

void cw_draw_label(CwDebugDraw *drawing, CwVec3 at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  CwDebugLabel label = {at, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_array_append_val(drawing->labels, label);
}
