#include "nav/marker_sketch.h"

#include "nav/links.h"
#include "nav/promise.h"
#include "nav/zones.h"

#define LIFT 0.18
#define ARC_SEGMENTS 12
#define LINK_COLOR 0xff8a3dffU
#define UNUSED_COLOR 0xb8bcc4c0U
#define KEPT_COLOR 0x8cf58cffU
#define OPEN_DOOR_COLOR 0xf5c542ffU
#define CASING_COLOR 0x10141cd0U

static const CwVec3 up = {0, 1, 0};

typedef struct {
  CwSketch *sketch;
  const CwLevel *level;
  const CwCatalog *catalog;
  CwNavmesh *navmesh;
  GHashTable *links; /* CwPart -> CwLink */
} Drawing;

static CwVec3 lifted(CwVec3 point) {
  return cw_add(point, cw_scale(up, LIFT));
}

void cw_sketch_dashes(CwSketch *sketch, CwPen pen, CwVec3 from, CwVec3 to) {
  int parts = 2 * (int)CLAMP(cw_distance(from, to) / 0.6, 1, 200) + 1;
  for (int i = 0; i < parts; i += 2)
    cw_sketch_line(sketch, pen, cw_mix(from, to, (double)i / parts),
                   cw_mix(from, to, (i + 1.0) / parts));
}

/* A dark casing keeps the line legible on any ground. */
void cw_sketch_path(CwSketch *sketch, const CwPath *path, uint32_t color) {
  const CwPen pens[] = {cw_pen(CASING_COLOR, 6, CW_DEPTH_HIDDEN),
                        cw_pen(color, 3.5F, CW_DEPTH_FAINT)};
  for (size_t pen = 0; pen < G_N_ELEMENTS(pens); pen++)
    for (guint i = 1; i < path->points->len; i++)
      cw_sketch_line(sketch, pens[pen], lifted(g_array_index(path->points, CwVec3, i - 1)),
                     lifted(g_array_index(path->points, CwVec3, i)));
}

void cw_sketch_gap(CwSketch *sketch, const CwGap *gap) {
  CwPen pen = cw_pen(CW_COLOR_BROKEN, 3.5F, CW_DEPTH_ON_TOP);
  cw_sketch_line(sketch, pen, lifted(gap->ends[0]), lifted(gap->ends[1]));
  for (int end = 0; end < 2; end++)
    cw_sketch_circle(sketch, pen, lifted(gap->ends[end]), up, 0.3);
}

static CwVec3 on_arc(const CwVec3 ends[2], int segment) {
  double share = (double)segment / ARC_SEGMENTS;
  double bulge =
      MIN(0.3 + 0.2 * cw_distance_across(ends[0], ends[1]), 3) + fabs(ends[1].y - ends[0].y) / 3;
  return cw_add(lifted(cw_mix(ends[0], ends[1], share)),
                cw_scale(up, 4 * share * (1 - share) * bulge));
}

static void draw_link(const Drawing *drawing, CwMarker marker) {
  const CwLink *link = drawing->links ? g_hash_table_lookup(drawing->links, marker.part) : NULL;
  const CwVec3 ends[2] = {cw_marker_at(marker), cw_marker_to(marker)};
  bool unused = (link && link->state == CW_LINK_UNUSED) ||
                (drawing->navmesh &&
                 !cw_part_concerns(marker.part, cw_navmesh_agent(drawing->navmesh)->name));
  uint32_t color = link && link->state != CW_LINK_WORKING ? CW_COLOR_BROKEN : LINK_COLOR;
  CwPen pen = cw_pen(unused ? UNUSED_COLOR : color, 2.5F, CW_DEPTH_FAINT);
  for (int i = 1; i + 1 < ARC_SEGMENTS; i++)
    cw_sketch_line(drawing->sketch, pen, on_arc(ends, i), on_arc(ends, i + 1));
  cw_sketch_arrow(drawing->sketch, pen, on_arc(ends, ARC_SEGMENTS - 1), on_arc(ends, ARC_SEGMENTS),
                  0.3);
  if (cw_value_bool(cw_part_get(marker.part, "two_way")))
    cw_sketch_arrow(drawing->sketch, pen, on_arc(ends, 1), on_arc(ends, 0), 0.3);
  else
    cw_sketch_line(drawing->sketch, pen, on_arc(ends, 1), on_arc(ends, 0));
  for (int end = 0; end < 2; end++)
    cw_sketch_circle(drawing->sketch, pen, lifted(ends[end]), up, 0.25);
}

static CwPen faded(CwPen pen, float alpha) {
  pen.color.alpha = alpha;
  pen.depth = CW_DEPTH_HIDDEN;
  return pen;
}

static void draw_fence(CwSketch *sketch, CwPen pen, CwVec3 from, CwVec3 to, double top) {
  const CwVec3 corners[] = {from, to, {to.x, top, to.z}, {from.x, top, from.z}};
  cw_sketch_polygon(sketch, faded(pen, 0.16F), corners, G_N_ELEMENTS(corners));
  cw_sketch_outline(sketch, pen, corners, G_N_ELEMENTS(corners));
}

static void draw_volume(const Drawing *drawing, CwMarker marker) {
  const CwValue *points = cw_part_get(marker.part, "points");
  const CwValue *area =
      cw_catalog_find(drawing->catalog, "area", cw_value_text(cw_part_get(marker.part, "area")));
  CwPen pen = cw_pen(0, 1.5F, CW_DEPTH_FAINT);
  cw_color_parse(cw_value_get_text(area, "color"), &pen.color);
  size_t count = cw_value_count(points);
  double top = -INFINITY;
  for (size_t i = 0; i < count; i++)
    top = MAX(top, cw_value_point(cw_value_item(points, i)).y +
                       cw_value_number(cw_part_get(marker.part, "height")));
  for (size_t i = 0; i < count; i++)
    draw_fence(drawing->sketch, pen, cw_value_point(cw_value_item(points, i)),
               cw_value_point(cw_value_item(points, (i + 1) % count)), top);
}

static void draw_box(const Drawing *drawing, CwMarker marker) {
  static const int sides[4][4] = {{0, 1, 3, 2}, {1, 5, 7, 3}, {5, 4, 6, 7}, {4, 0, 2, 6}};
  bool open = cw_value_bool(cw_part_get(marker.part, "open"));
  CwPen pen = cw_pen(open ? OPEN_DOOR_COLOR : CW_COLOR_BROKEN, 2, CW_DEPTH_FAINT);
  CwBox box = cw_zone_box(marker.part);
  cw_sketch_box(drawing->sketch, pen, box, &marker.part->transform);
  for (int side = 0; !open && side < 4; side++) {
    CwVec3 corners[4];
    for (int i = 0; i < 4; i++)
      corners[i] = cw_transform_point(&marker.part->transform, cw_box_corner(box, sides[side][i]));
    cw_sketch_polygon(drawing->sketch, faded(pen, 0.22F), corners, 4);
  }
}

static void label_promise(CwSketch *sketch, CwMarker promise, const CwPath *path) {
  const char *name = cw_value_text(cw_part_get(promise.part, "name"));
  double within = cw_value_number(cw_part_get(promise.part, "within"));
  g_autofree char *length = within > 0 ? g_strdup_printf(_("%.1f of %g m"), path->length, within)
                                       : g_strdup_printf(_("%.1f m"), path->length);
  cw_sketch_label(sketch, cw_marker_to(promise), "%s%s%s", name, *name ? ": " : "",
                  path->status == CW_PATH_REACHED ? length : _("no path"));
}

static void draw_promise(const Drawing *drawing, CwMarker promise) {
  CwVec3 from = cw_marker_at(promise), to = cw_marker_to(promise);
  bool is_ours =
      drawing->navmesh && cw_part_concerns(promise.part, cw_navmesh_agent(drawing->navmesh)->name);
  g_autoptr(CwPath) path = is_ours ? cw_path_find(drawing->navmesh, from, to) : NULL;
  uint32_t color = path && cw_promise_is_kept(promise, path) ? KEPT_COLOR : CW_COLOR_BROKEN;
  CwPen pen = cw_pen(path ? color : UNUSED_COLOR, 2.5F, CW_DEPTH_FAINT);
  if (path && path->status == CW_PATH_REACHED)
    cw_sketch_path(drawing->sketch, path, color);
  else
    cw_sketch_dashes(drawing->sketch, pen, lifted(from), lifted(to));
  cw_sketch_circle(drawing->sketch, pen, lifted(to), up, 0.35);
  if (path)
    label_promise(drawing->sketch, promise, path);
}

static void draw_entity(uint64_t id, const void *value, void *data) {
  static const struct {
    const char *type;
    void (*draw)(const Drawing *drawing, CwMarker marker);
  } kinds[] = {{"link", draw_link},
               {"volume", draw_volume},
               {"blocker", draw_box},
               {"door", draw_box},
               {"promise", draw_promise}};
  const CwEntity *entity = value;
  const Drawing *drawing = data;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++)
    for (size_t i = 0; part->is_marker && i < G_N_ELEMENTS(kinds); i++)
      if (g_str_equal(part->type, kinds[i].type) &&
          !(drawing->level && cw_level_is_hidden(drawing->level, entity)))
        kinds[i].draw(drawing, (CwMarker){entity, part});
}

CwSketch *cw_sketch_markers(const CwLevel *level, CwNavmesh *navmesh) {
  g_autoptr(GHashTable) by_part = g_hash_table_new(NULL, NULL);
  const GArray *links = navmesh ? cw_navmesh_links(navmesh) : NULL;
  for (guint i = 0; links && i < links->len; i++) {
    CwLink *link = &g_array_index(links, CwLink, i);
    g_hash_table_insert(by_part, (void *)link->marker.part, link);
  }
  Drawing drawing = {cw_sketch_new(), level, level->catalog, navmesh, by_part};
  cw_tree_each(&level->entities, 0, UINT64_MAX, draw_entity, &drawing);
  return drawing.sketch;
}

void cw_sketch_marker_preview(CwSketch *sketch, const CwCatalog *catalog, const CwValue *values) {
  g_autoptr(CwEntity) entity = cw_entity_new(catalog, 0, values);
  draw_entity(0, entity, &(Drawing){sketch, .catalog = catalog});
}
