#include "present/outlines.h"

#include "nav/draw/markers.h"
#include "world/targets.h"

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

void cw_draw_wire(CwDebugDraw *drawing, CwVec3 from, CwVec3 to) {
  CwPen pen = cw_pen(cw_trigger_type.color, 2.5F, CW_DEPTH_ON_TOP);
  for (int i = 1; i < WIRE_SEGMENTS; i++)
    cw_draw_line(drawing, pen, on_wire(from, to, i - 1), on_wire(from, to, i));
  cw_draw_arrow(drawing, pen, on_wire(from, to, WIRE_SEGMENTS - 1),
                on_wire(from, to, WIRE_SEGMENTS), 0.5);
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

static void draw_target(CwDebugDraw *drawing, CwPartRef from, CwPartRef to) {
  const CwValue *first = cw_value_item(cw_part_get(to.part, CW_KEY_POINTS), 0);
  if (!(to.part->type->traits & CW_TRAIT_ROUTE))
    cw_draw_wire(drawing, cw_part_at(from), cw_part_at(to));
  else if (first)
    cw_draw_dashes(drawing, cw_pen(to.part->type->color, 2, CW_DEPTH_FAINT),
                   cw_add(cw_part_at(from), cw_scale(up, LIFT)),
                   cw_add(cw_value_point(first), cw_scale(up, LIFT)));
}

CwDebugDraw *cw_draw_outlines(const CwLevel *level) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  g_autoptr(GArray) parts = cw_level_parts_where(level, cw_type_is_outlined);
  CW_EACH_PART (from, parts) {
    if (cw_level_is_hidden(level, from->entity))
      continue;
    cw_draw_outline_of(drawing, from->part);
    const CwField *field = cw_target_field(from->part->type, NULL);
    if (!field || !*cw_part_text(from->part, field->name))
      continue;
    CW_EACH_PART (to, parts)
      if (cw_part_targets(from->part, to->part) && !cw_level_is_hidden(level, to->entity))
        draw_target(drawing, *from, *to);
  }
  return drawing;
}
