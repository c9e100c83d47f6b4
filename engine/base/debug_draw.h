/* A drawing is what is drawn over the level: previews, gizmos, the navmesh, paths. It is plain
 * data, so that whoever makes one needs no OpenGL. Once handed to a renderer it is not changed, and
 * the renderer may keep it on the GPU for as long as it is given the same one. */
#pragma once

#include "base/color.h"
#include "base/geometry.h"

G_BEGIN_DECLS

typedef enum {
  CW_DEPTH_HIDDEN, /* by whatever is in front, but not by the surface that it lies on */
  CW_DEPTH_FAINT,  /* the same, but shows through faintly */
  CW_DEPTH_ON_TOP,
} CwDepth;

typedef struct {
  CwColor color;
  float width; /* of lines, in pixels */
  CwDepth depth;
  float lift; /* how far it floats over what it is about, which is what a cut-away goes by */
} CwPen;

typedef struct {
  CwVec3 ends[2];
  CwPen pen;
} CwDebugLine;

typedef struct {
  CwVec3 corners[3];
  CwPen pen;
} CwDebugTriangle;

/* Plain text, drawn by the window beside a point. */
typedef struct {
  CwVec3 at;
  char *text;
} CwDebugLabel;

typedef struct {
  GArray *lines, *triangles, *labels;
} CwDebugDraw;

CwDebugDraw *cw_debug_draw_new(void);
CwDebugDraw *cw_debug_draw_ref(const CwDebugDraw *drawing);
void cw_debug_draw_unref(CwDebugDraw *drawing);

/* From 0xRRGGBBAA. */
CwPen cw_pen(uint32_t rgba, float width, CwDepth depth);

void cw_draw_line(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to);
/* Seen from both sides. */
void cw_draw_triangle(CwDebugDraw *drawing, CwPen pen, CwVec3 a, CwVec3 b, CwVec3 c);
void cw_draw_outline(CwDebugDraw *drawing, CwPen pen, const CwVec3 *points, size_t count);
/* Fills a convex polygon. */
void cw_draw_polygon(CwDebugDraw *drawing, CwPen pen, const CwVec3 *points, size_t count);
void cw_draw_circle(CwDebugDraw *drawing, CwPen pen, CwVec3 centre, CwVec3 axis, double radius);
void cw_draw_arrow(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to, double head_length);
/* The edges of a box; `transform` may be NULL. */
void cw_draw_box(CwDebugDraw *drawing, CwPen pen, CwBox box, const CwTransform *transform);
void cw_draw_label(CwDebugDraw *drawing, CwVec3 at, const char *format, ...) G_GNUC_PRINTF(3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDebugDraw, cw_debug_draw_unref)

G_END_DECLS
