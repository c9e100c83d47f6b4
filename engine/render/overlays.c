#include "render/overlays.h"

/* A line just outside the view may be wide enough to reach into it. */
#define CULLING_MARGIN 1.0
/* What is drawn on a floor lies a little above it. */
#define ABOVE_CUT 0.2

/* The order of drawing, across all drawings. */
typedef enum {
  LAYER_FILLS,
  LAYER_LINES,
  LAYER_TOP_FILLS,
  LAYER_TOP_LINES,
  LAYERS,
} Layer;

typedef struct {
  float position[3];
  uint8_t color[4];
  float width, when_hidden; /* the fraction of its alpha that is left behind something */
} Vertex;

typedef struct {
  CwDebugDraw *drawing;
  CwVec3 origin;
  CwBox bounds;
  CwGeometry geometry;
  guint starts[LAYERS + 1];
  uint64_t last_frame;
  double cut;      /* the height that it was last drawn under */
  bool has_on_top; /* which is left out above the cut as it is uploaded; the shader cuts the rest */
} Overlay;

struct CwOverlays {
  GHashTable *uploaded; /* CwDebugDraw -> Overlay */
  uint64_t frame;
};

static void overlay_free(void *data) {
  Overlay *overlay = data;
  cw_geometry_clear(&overlay->geometry);
  cw_debug_draw_unref(overlay->drawing);
  g_free(overlay);
}

CwOverlays *cw_overlays_new(void) {
  CwOverlays *overlays = g_new0(CwOverlays, 1);
  overlays->uploaded = g_hash_table_new_full(NULL, NULL, NULL, overlay_free);
  return overlays;
}

void cw_overlays_free(CwOverlays *overlays) {
  g_hash_table_unref(overlays->uploaded);
  g_free(overlays);
}

static uint8_t to_byte(float fraction) {
  return (uint8_t)lroundf(CLAMP(fraction, 0, 1) * 255);
}

static void add_points(Overlay *overlay, GArray *vertices, const CwPen *pen, const CwVec3 *points,
                       int count) {
  static const float when_hidden[] = {
      [CW_DEPTH_HIDDEN] = 0, [CW_DEPTH_FAINT] = 0.28F, [CW_DEPTH_ON_TOP] = 1};
  overlay->has_on_top |= pen->depth == CW_DEPTH_ON_TOP;
  if (pen->depth == CW_DEPTH_ON_TOP &&
      fmin(points[0].y, points[count - 1].y) - pen->lift > overlay->cut)
    return;
  if (vertices->len == 0)
    overlay->origin = cw_vec3(round(points[0].x), round(points[0].y), round(points[0].z));
  for (int i = 0; i < count; i++) {
    CwVec3 local = cw_subtract(points[i], overlay->origin);
    Vertex vertex = {{(float)local.x, (float)local.y, (float)local.z},
                     {to_byte(pen->color.red), to_byte(pen->color.green), to_byte(pen->color.blue),
                      to_byte(pen->color.alpha)},
                     pen->width,
                     when_hidden[pen->depth]};
    g_array_append_val(vertices, vertex);
    overlay->bounds = cw_box_add(overlay->bounds, points[i]);
  }
}

static bool has_lines(Layer layer) {
  return layer == LAYER_LINES || layer == LAYER_TOP_LINES;
}

static void add_layer(Overlay *overlay, GArray *vertices, Layer layer) {
  const CwDebugDraw *drawing = overlay->drawing;
  bool on_top = layer >= LAYER_TOP_FILLS;
  for (guint i = 0; has_lines(layer) && i < drawing->lines->len; i++) {
    const CwDebugLine *line = &g_array_index(drawing->lines, CwDebugLine, i);
    if ((line->pen.depth == CW_DEPTH_ON_TOP) == on_top)
      add_points(overlay, vertices, &line->pen, line->ends, 2);
  }
  for (guint i = 0; !has_lines(layer) && i < drawing->triangles->len; i++) {
    const CwDebugTriangle *triangle = &g_array_index(drawing->triangles, CwDebugTriangle, i);
    if ((triangle->pen.depth == CW_DEPTH_ON_TOP) == on_top)
      add_points(overlay, vertices, &triangle->pen, triangle->corners, 3);
  }
}

static Overlay *upload(const CwDebugDraw *drawing, double cut) {
  Overlay *overlay = g_new(Overlay, 1);
  *overlay = (Overlay){.drawing = cw_debug_draw_ref(drawing), .bounds = cw_box_empty(), .cut = cut};
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
  for (Layer layer = 0; layer < LAYERS; layer++) {
    add_layer(overlay, vertices, layer);
    overlay->starts[layer + 1] = vertices->len;
  }
  cw_geometry_upload(&overlay->geometry, vertices, NULL);
  cw_gl_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
  cw_gl_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
  cw_gl_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, width));
  return overlay;
}

static void draw_layer(const GPtrArray *visible, const CwPass *pass, Layer layer) {
  const CwProgram *program = NULL;
  for (guint i = 0; i < visible->len; i++) {
    const Overlay *overlay = visible->pdata[i];
    guint first = overlay->starts[layer], count = overlay->starts[layer + 1] - first;
    if (count == 0)
      continue;
    if (!program)
      program = cw_programs_use(pass->programs, has_lines(layer) ? CW_SHADER_LINE : CW_SHADER_FILL,
                                pass->features & CW_FEATURE_PERSPECTIVE);
    CwVec3 offset = cw_subtract(overlay->origin, pass->centre);
    glUniform3f(program->offset, (float)offset.x, (float)offset.y, (float)offset.z);
    glUniform1f(program->ceiling, (float)fmin(overlay->cut - pass->centre.y, FLT_MAX));
    glBindVertexArray(overlay->geometry.vertex_array);
    glDrawArrays(has_lines(layer) ? GL_LINES : GL_TRIANGLES, (GLint)first, (GLsizei)count);
  }
}

static gboolean was_dropped(void *key, void *value, void *data) {
  return ((const Overlay *)value)->last_frame != ((const CwOverlays *)data)->frame;
}

void cw_overlays_draw(CwOverlays *overlays, const CwPass *pass) {
  overlays->frame++;
  g_autoptr(GPtrArray) visible = g_ptr_array_new();
  for (size_t i = 0; i < pass->frame->overlay_count; i++) {
    CwDebugDraw *drawing = pass->frame->overlays[i];
    Overlay *overlay = g_hash_table_lookup(overlays->uploaded, drawing);
    double cut = i + pass->frame->uncut_overlays < pass->frame->overlay_count
                     ? pass->frame->cut_height + ABOVE_CUT
                     : INFINITY;
    if (!overlay || (overlay->has_on_top && overlay->cut != cut)) {
      overlay = upload(drawing, cut);
      g_hash_table_insert(overlays->uploaded, drawing, overlay);
    }
    overlay->last_frame = overlays->frame;
    overlay->cut = cut;
    if (cw_lens_sees(&pass->lens, cw_box_grow(overlay->bounds, CULLING_MARGIN)))
      g_ptr_array_add(visible, overlay);
  }
  g_hash_table_foreach_remove(overlays->uploaded, was_dropped, overlays);
  glDisable(GL_CULL_FACE);
  for (Layer layer = 0; layer < LAYERS; layer++)
    draw_layer(visible, pass, layer);
}
