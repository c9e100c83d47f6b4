#include "present/outlines.h"

#include "nav/draw/markers.h"
#include "world/wiring.h"

#define WIRE_SEGMENTS 16
#define LIFT 0.2

static const CwVec3 up = {0, 1, 0};

void cw_draw_patrol(CwDebugDraw *drawing, const CwValue *points, bool loop) {
  CwPen pen = cw_pen(cw_patrol_type.color, 2.5F, CW_DEPTH_FAINT);
  size_t count = cw_value_count(points);
  for (size_t i = 0; i < count; i++) {
    CwVec3 from = cw_add(cw_value_point(cw_value_item(points, i)), cw_scale(up, LIFT)),
           to = cw_add(cw_value_point(cw_value_item(points, (i + 1) % count)), cw_scale(up, LIFT));
    cw_draw_circle(drawing, pen, from, up, 0.3);
    if (i + 1 == count && (!loop || count < 3))
      continue;
    cw_draw_arrow(drawing, pen, from, cw_mix(from, to, 0.5), 0.5);
    cw_draw_line(drawing, pen, cw_mix(from, to, 0.5), to);
  }
}

static CwVec3 on_wire(CwVec3 from, CwVec3 to, int segment) {
  double fraction = (double)segment / WIRE_SEGMENTS;
  return cw_add(
      cw_mix(from, to, fraction),
      cw_scale(up, 1 + 4 * fraction * (1 - fraction) * MIN(0.15 * cw_distance(from, to), 4)));
}

static void draw_arc(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to) {
  for (int i = 1; i < WIRE_SEGMENTS; i++) {
    pen.lift = (float)(on_wire(from, to, i).y - fmin(from.y, to.y));
    cw_draw_line(drawing, pen, on_wire(from, to, i - 1), on_wire(from, to, i));
  }
  cw_draw_arrow(drawing, pen, on_wire(from, to, WIRE_SEGMENTS - 1),
                on_wire(from, to, WIRE_SEGMENTS), 0.5);
}

void cw_draw_wire(CwDebugDraw *drawing, CwVec3 from, CwVec3 to) {
  draw_arc(drawing, cw_pen(cw_trigger_type.color, 2.5F, CW_DEPTH_ON_TOP), from, to);
}

void cw_draw_wire_flash(CwDebugDraw *drawing, CwVec3 from, CwVec3 to, double left) {
  CwPen pen = cw_pen(0xfff3a0ff, (float)(2 + 4 * left), CW_DEPTH_ON_TOP);
  pen.color.alpha = (float)MIN(1, 2 * left);
  draw_arc(drawing, pen, from, to);
}

/* The innermost is the boldest. */
static void draw_radii(CwDebugDraw *drawing, const CwPart *part) {
  CwPen pen = cw_pen(part->type->color, 2.2F, CW_DEPTH_ON_TOP);
  for (const CwField *field = part->type->schema.fields; field->name; field++)
    if (field->is_radius) {
      cw_draw_circle(drawing, pen, part->transform.origin, up, cw_part_number(part, field->name));
      pen.width = 1.3F;
    }
}

void cw_draw_outline_of(CwDebugDraw *drawing, const CwPart *part) {
  if (part->type->outline == CW_OUTLINE_BOX)
    cw_draw_box(drawing, cw_pen(part->type->color, 2, CW_DEPTH_FAINT), cw_part_box(part),
                &part->transform);
  else if (part->type->outline == CW_OUTLINE_ROUTE)
    cw_draw_patrol(drawing, cw_part_get(part, CW_KEY_POINTS), cw_part_bool(part, CW_KEY_LOOP));
  else if (part->type->outline == CW_OUTLINE_RADII)
    draw_radii(drawing, part);
}

bool cw_type_is_outlined(const CwEntityType *type) {
  return cw_type_is_wired(type) ||
         (type->outline != CW_OUTLINE_NONE && type->outline < CW_OUTLINE_BARRIER &&
          !(type->traits & CW_TRAIT_AUDIBLE));
}

static void draw_route_of(CwDebugDraw *drawing, const CwWiring *wiring, int index) {
  CwPartRef from = cw_wiring_part(wiring, index);
  const char *name = cw_part_text(from.part, CW_KEY_PATROL);
  g_autoptr(GArray) named = *name ? cw_wiring_resolve(wiring, index, name) : NULL;
  for (guint i = 0; named && i < named->len; i++) {
    CwPartRef to = cw_wiring_part(wiring, g_array_index(named, int, i));
    const CwValue *first = cw_value_item(cw_part_get(to.part, CW_KEY_POINTS), 0);
    if (first && to.part->type->traits & CW_TRAIT_ROUTE &&
        !cw_level_is_hidden(wiring->level, to.entity))
      cw_draw_dashes(drawing, cw_pen(to.part->type->color, 2, CW_DEPTH_FAINT),
                     cw_add(cw_part_at(from), cw_scale(up, LIFT)),
                     cw_add(cw_value_point(first), cw_scale(up, LIFT)));
  }
}

CwDebugDraw *cw_draw_outlines(const CwLevel *level) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  for (int i = 0; i < (int)wiring->parts->len; i++) {
    CwPartRef from = cw_wiring_part(wiring, i);
    if (!cw_type_is_outlined(from.part->type) || cw_level_is_hidden(level, from.entity))
      continue;
    if (!(from.part->type->traits & CW_TRAIT_AUDIBLE))
      cw_draw_outline_of(drawing, from.part);
    draw_route_of(drawing, wiring, i);
    CW_EACH_WIRE (index, wiring, i) {
      CwPartRef to = cw_wiring_part(wiring, cw_wiring_wire(wiring, index)->to);
      if (!cw_level_is_hidden(level, to.entity))
        cw_draw_wire(drawing, cw_part_at(from), cw_part_at(to));
    }
  }
  return drawing;
}
