#include "nav/draw/markers.h"

#include "nav/bake/zones.h"
#include "nav/query/links.h"
#include "nav/query/promise.h"
#include "schema/schemas.h"
#include "world/device.h"

#define LIFT 0.18
#define ARC_SEGMENTS 12
#define LINK_COLOR 0xff8a3dffU
#define UNUSED_COLOR 0xb8bcc4c0U
#define KEPT_COLOR 0x8cf58cffU
#define OPEN_DOOR_COLOR 0xf5c542ffU
#define CASING_COLOR 0x10141cd0U

static const CwVec3 up = {0, 1, 0};

typedef struct {
  CwDebugDraw *drawing;
  const CwCatalog *catalog;
  CwNavmesh *navmesh;
  GHashTable *links; /* CwPart -> CwLink */
} Pass;

static CwVec3 lifted(CwVec3 point) {
  return cw_add(point, cw_scale(up, LIFT));
}

void cw_draw_dashes(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to) {
  int parts = 2 * (int)CLAMP(cw_distance(from, to) / 0.6, 1, 200) + 1;
  for (int i = 0; i < parts; i += 2)
    cw_draw_line(drawing, pen, cw_mix(from, to, (double)i / parts),
                 cw_mix(from, to, (i + 1.0) / parts));
}

/* A dark casing keeps the line legible on any ground. */
void cw_draw_path(CwDebugDraw *drawing, const CwPath *path, uint32_t color) {
  const CwPen pens[] = {cw_pen(CASING_COLOR, 6, CW_DEPTH_HIDDEN),
                        cw_pen(color, 3.5F, CW_DEPTH_FAINT)};
  for (size_t pen = 0; pen < G_N_ELEMENTS(pens); pen++)
    for (guint i = 1; i < path->points->len; i++)
      cw_draw_line(drawing, pens[pen], lifted(g_array_index(path->points, CwVec3, i - 1)),
                   lifted(g_array_index(path->points, CwVec3, i)));
}

void cw_draw_gap(CwDebugDraw *drawing, const CwGap *gap) {
  CwPen pen = cw_pen(CW_COLOR_BROKEN, 3.5F, CW_DEPTH_ON_TOP);
  cw_draw_line(drawing, pen, lifted(gap->ends[0]), lifted(gap->ends[1]));
  for (int end = 0; end < 2; end++)
    cw_draw_circle(drawing, pen, lifted(gap->ends[end]), up, 0.3);
}

static CwVec3 on_arc(CwLinkKind kind, const CwVec3 ends[2], int segment) {
  double fraction = (double)segment / ARC_SEGMENTS;
  if (kind == CW_LINK_LADDER || kind == CW_LINK_LIFT) {
    CwVec3 corner = cw_lift_corner(ends[0], ends[1]);
    return lifted(fraction < 0.5 ? cw_mix(ends[0], corner, 2 * fraction)
                                 : cw_mix(corner, ends[1], 2 * fraction - 1));
  }
  double bulge =
      MIN(0.3 + 0.2 * cw_distance_across(ends[0], ends[1]), 3) + fabs(ends[1].y - ends[0].y) / 3;
  return cw_add(lifted(cw_mix(ends[0], ends[1], fraction)),
                cw_scale(up, 4 * fraction * (1 - fraction) * bulge));
}

static void draw_link(const Pass *pass, CwPartRef marker) {
  const CwLink *link = pass->links ? g_hash_table_lookup(pass->links, marker.part) : NULL;
  const CwVec3 ends[2] = {cw_part_at(marker), cw_marker_to(marker)};
  bool unused =
      (link && link->state == CW_LINK_UNUSED) ||
      (pass->navmesh && !cw_part_concerns(marker.part, cw_navmesh_agent(pass->navmesh)->name));
  uint32_t color = link && link->state != CW_LINK_WORKING ? CW_COLOR_BROKEN : LINK_COLOR;
  CwPen pen = cw_pen(unused ? UNUSED_COLOR : color, 2.5F, CW_DEPTH_FAINT);
  CwLinkKind kind = marker.part->type->link;
  for (int i = 1; i + 1 < ARC_SEGMENTS; i += kind == CW_LINK_TELEPORTER ? 2 : 1)
    cw_draw_line(pass->drawing, pen, on_arc(kind, ends, i), on_arc(kind, ends, i + 1));
  cw_draw_arrow(pass->drawing, pen, on_arc(kind, ends, ARC_SEGMENTS - 1),
                on_arc(kind, ends, ARC_SEGMENTS), 0.3);
  if (cw_link_is_two_way(marker.part))
    cw_draw_arrow(pass->drawing, pen, on_arc(kind, ends, 1), on_arc(kind, ends, 0), 0.3);
  else
    cw_draw_line(pass->drawing, pen, on_arc(kind, ends, 1), on_arc(kind, ends, 0));
  for (int end = 0; end < 2; end++)
    cw_draw_circle(pass->drawing, pen, lifted(ends[end]), up, 0.25);
}

static CwPen faded(CwPen pen, float alpha) {
  pen.color.alpha = alpha;
  pen.depth = CW_DEPTH_HIDDEN;
  return pen;
}

static void draw_fence(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to, double top) {
  const CwVec3 corners[] = {from, to, {to.x, top, to.z}, {from.x, top, from.z}};
  cw_draw_polygon(drawing, faded(pen, 0.16F), corners, G_N_ELEMENTS(corners));
  cw_draw_outline(drawing, pen, corners, G_N_ELEMENTS(corners));
}

static void draw_volume(const Pass *pass, CwPartRef marker) {
  const CwValue *points = cw_part_get(marker.part, CW_KEY_POINTS);
  const CwValue *area =
      cw_catalog_find(pass->catalog, "area", cw_part_text(marker.part, CW_KEY_AREA));
  CwPen pen = cw_pen(0, 1.5F, CW_DEPTH_FAINT);
  cw_color_parse(cw_value_get_text(area, CW_KEY_COLOR), &pen.color);
  size_t count = cw_value_count(points);
  double top = -INFINITY;
  for (size_t i = 0; i < count; i++)
    top = MAX(top, cw_value_point(cw_value_item(points, i)).y +
                       cw_part_number(marker.part, CW_KEY_HEIGHT));
  for (size_t i = 0; i < count; i++)
    draw_fence(pass->drawing, pen, cw_value_point(cw_value_item(points, i)),
               cw_value_point(cw_value_item(points, (i + 1) % count)), top);
}

static void draw_box(const Pass *pass, CwPartRef marker) {
  static const int sides[4][4] = {{0, 1, 3, 2}, {1, 5, 7, 3}, {5, 4, 6, 7}, {4, 0, 2, 6}};
  bool open = marker.part->type == &cw_door_type && !cw_part_starts_shut(marker.part);
  CwPen pen = cw_pen(open ? OPEN_DOOR_COLOR : CW_COLOR_BROKEN, 2, CW_DEPTH_FAINT);
  CwBox box = cw_part_box(marker.part);
  cw_draw_box(pass->drawing, pen, box, &marker.part->transform);
  for (int side = 0; !open && !*cw_part_text(marker.part, CW_KEY_MODEL) && side < 4; side++) {
    CwVec3 corners[4];
    for (int i = 0; i < 4; i++)
      corners[i] = cw_transform_point(&marker.part->transform, cw_box_corner(box, sides[side][i]));
    cw_draw_polygon(pass->drawing, faded(pen, 0.22F), corners, 4);
  }
}

static void label_promise(CwDebugDraw *drawing, CwPartRef promise, const CwPath *path) {
  const char *name = cw_part_text(promise.part, CW_KEY_NAME);
  double within = cw_part_number(promise.part, CW_KEY_WITHIN);
  g_autofree char *length = within > 0 ? g_strdup_printf(_("%.1f of %g m"), path->length, within)
                                       : g_strdup_printf(_("%.1f m"), path->length);
  cw_draw_label(drawing, cw_marker_to(promise), "%s%s%s", name, *name ? ": " : "",
                path->status == CW_PATH_REACHED ? length : _("no path"));
}

static void draw_promise(const Pass *pass, CwPartRef promise) {
  CwVec3 from = cw_part_at(promise), to = cw_marker_to(promise);
  bool is_ours =
      pass->navmesh && cw_part_concerns(promise.part, cw_navmesh_agent(pass->navmesh)->name);
  g_autoptr(CwPath) path = is_ours ? cw_path_find(pass->navmesh, from, to) : NULL;
  uint32_t color = path && cw_promise_is_kept(promise, path) ? KEPT_COLOR : CW_COLOR_BROKEN;
  CwPen pen = cw_pen(path ? color : UNUSED_COLOR, 2.5F, CW_DEPTH_FAINT);
  if (path && path->status == CW_PATH_REACHED)
    cw_draw_path(pass->drawing, path, color);
  else
    cw_draw_dashes(pass->drawing, pen, lifted(from), lifted(to));
  cw_draw_circle(pass->drawing, pen, lifted(to), up, 0.35);
  if (path)
    label_promise(pass->drawing, promise, path);
}

static void (*const outlines[CW_OUTLINE_KINDS])(const Pass *pass, CwPartRef marker) = {
    [CW_OUTLINE_BARRIER] = draw_box,
    [CW_OUTLINE_FENCE] = draw_volume,
    [CW_OUTLINE_LEAP] = draw_link,
    [CW_OUTLINE_PATH] = draw_promise};

static bool is_drawn(const CwEntityType *type) {
  return outlines[type->outline] != NULL;
}

CwDebugDraw *cw_draw_markers(const CwLevel *level, CwNavmesh *navmesh) {
  g_autoptr(GHashTable) by_part = g_hash_table_new(NULL, NULL);
  const GArray *links = navmesh ? cw_navmesh_links(navmesh) : NULL;
  for (guint i = 0; links && i < links->len; i++) {
    CwLink *link = &g_array_index(links, CwLink, i);
    g_hash_table_insert(by_part, (void *)link->marker.part, link);
  }
  Pass pass = {cw_debug_draw_new(), level->catalog, navmesh, by_part};
  g_autoptr(GArray) markers = cw_level_parts_where(level, is_drawn);
  CW_EACH_PART (marker, markers)
    if (!cw_level_is_hidden(level, marker->entity))
      outlines[marker->part->type->outline](&pass, *marker);
  return pass.drawing;
}

void cw_draw_marker_preview(CwDebugDraw *drawing, const CwCatalog *catalog, const CwValue *values) {
  g_autoptr(CwEntity) entity = cw_entity_new(catalog, 0, values);
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++)
    if (is_drawn(part->type))
      outlines[part->type->outline](&(Pass){drawing, catalog}, (CwPartRef){entity, part});
}
