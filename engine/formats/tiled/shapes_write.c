/* Turned shapes are sheared or stretched on some maps, so each is read back before it is chosen. */
#include "formats/tiled/shapes.h"

#include "world/entity.h"

/* In metres or degrees. */
#define TOLERANCE 1e-3

typedef struct {
  const CwTiledShape *shape;
  CwFootprint footprint;
  const CwValue *entity;
  const CwValue *value; /* of the footprint's field */
  double yaw;
} Drawing;

bool cw_tiled_alike_from_above(const CwValue *a, const CwValue *b) {
  if (cw_value_kind(a) != cw_value_kind(b) || cw_value_count(a) != cw_value_count(b))
    return false;
  if (cw_value_kind(cw_value_item(a, 0)) == CW_VALUE_NUMBER)
    return cw_distance_across(cw_value_point(a), cw_value_point(b)) < TOLERANCE;
  for (size_t i = 0; i < cw_value_count(a); i++)
    if (!cw_tiled_alike_from_above(cw_value_item(a, i), cw_value_item(b, i)))
      return false;
  return fabs(cw_value_number(a) - cw_value_number(b)) < TOLERANCE;
}

static bool loops(const CwValue *entity) {
  return !cw_value_get(entity, "loop") || cw_value_get_bool(entity, "loop");
}

static CwShapeFit fit_of(const Drawing *drawing, const CwTiledShape *shape, bool *is_alike) {
  g_autoptr(CwValue) read = cw_tiled_pick(drawing->entity, CW_WORDS("scale"));
  CwShapeFit fit = cw_tiled_shape_read(shape, drawing->footprint, read);
  *is_alike = (fit == CW_FIT_EXACT || fit == CW_FIT_ROUGH) &&
              cw_tiled_alike_from_above(cw_value_get(read, drawing->footprint.field->name),
                                        drawing->value) &&
              cw_distance_across(cw_value_get_point(read, "at"),
                                 cw_value_get_point(drawing->entity, "at")) < TOLERANCE &&
              fabs(remainder(cw_value_get_number(read, "yaw") - drawing->yaw, 360)) < TOLERANCE &&
              loops(read) == loops(drawing->entity);
  return fit;
}

static void set_number(CwValue *object, const char *key, double number) {
  cw_value_set_number(object, key, round(number * 1e6) / 1e6 + 0.0);
}

/* From an offset in the world to one in the coordinates of an object that is turned by `yaw`. */
static CwVec3 within(const CwTiledLayout *layout, CwVec3 offset, double yaw) {
  CwTransform unturn = cw_transform_make(cw_vec3(0, 0, 0), -yaw, 0, 0, cw_vec3(1, 1, 1));
  CwVec3 pixels = cw_transform_vector(&layout->to_screen, offset);
  return cw_tiled_pixel_to_object(layout, cw_transform_vector(&unturn, pixels));
}

static CwValue *object_at(const Drawing *drawing, CwVec3 origin, double yaw) {
  const CwTiledLayout *layout = drawing->shape->layout;
  CwVec3 point = cw_tiled_pixel_to_object(
      layout, cw_subtract(cw_transform_point(&layout->to_screen, origin), drawing->shape->offset));
  CwValue *object = cw_value_new_map();
  set_number(object, "x", point.x);
  set_number(object, "y", point.z);
  set_number(object, "rotation", -yaw);
  return object;
}

/* A rectangle or ellipse round the entity, `size` metres along its own axes. */
static CwValue *draw_frame(const Drawing *drawing, CwVec3 size) {
  const CwTiledLayout *layout = drawing->shape->layout;
  CwVec3 pixels = {0};
  double *sides[] = {&pixels.x, &pixels.z};
  CwVec3 origin = cw_value_get_point(drawing->entity, "at");
  CwTransform turn = cw_transform_make(cw_vec3(0, 0, 0), drawing->yaw, 0, 0, cw_vec3(1, 1, 1));
  for (int i = 0; i < 2; i++) {
    CwVec3 unit = cw_tiled_object_to_pixel(layout, cw_vec3(i == 0, 0, i == 1));
    CwVec3 step = cw_transform_vector(&layout->to_world, cw_transform_vector(&turn, unit));
    *sides[i] = (i == 0 ? size.x : size.z) / cw_length(step);
    origin = cw_subtract(origin, cw_scale(step, *sides[i] / 2));
  }
  CwValue *object = object_at(drawing, origin, drawing->yaw);
  set_number(object, "width", pixels.x);
  set_number(object, "height", pixels.z);
  return object;
}

static CwValue *draw_line(const Drawing *drawing, const char *kind, const CwValue *points,
                          double yaw) {
  CwVec3 at = cw_value_get_point(drawing->entity, "at");
  CwValue *object = object_at(drawing, at, yaw);
  for (size_t i = 0; i < cw_value_count(points); i++) {
    CwVec3 offset = cw_subtract(cw_value_point(cw_value_item(points, i)), at);
    offset = within(drawing->shape->layout, offset, yaw);
    CwValue *corner = cw_value_new_map();
    set_number(corner, "x", offset.x);
    set_number(corner, "y", offset.z);
    cw_value_append_to(object, kind, corner);
  }
  return object;
}

static CwValue *draw_box(const Drawing *drawing, bool as_polygon) {
  CwTransform pose = cw_entity_pose(drawing->entity);
  CwVec3 size = cw_value_point(drawing->value);
  size = cw_vec3(size.x * cw_length(pose.x), 1, size.z * cw_length(pose.z));
  if (!as_polygon)
    return draw_frame(drawing, size);
  pose = cw_transform_make(pose.origin, drawing->yaw, 0, 0, size);
  g_autoptr(CwValue) corners = cw_value_new_list();
  for (int i = 0; i < 4; i++) {
    CwVec3 corner = {i == 1 || i == 2 ? 0.5 : -0.5, 0, i >= 2 ? 0.5 : -0.5};
    cw_value_append(corners, cw_value_new_point(cw_transform_point(&pose, corner)));
  }
  return draw_line(drawing, "polygon", corners, 0);
}

/* The plainest shape first; NULL when there are no more to try. */
static CwValue *draw(const Drawing *drawing, int attempt) {
  CwFootprintKind kind = drawing->footprint.kind;
  if (attempt > (kind == CW_FOOTPRINT_BOX) || !drawing->value)
    return NULL;
  if (kind == CW_FOOTPRINT_BOX)
    return draw_box(drawing, attempt == 1);
  if (kind == CW_FOOTPRINT_CIRCLE) {
    CwValue *object =
        draw_frame(drawing, cw_scale(cw_vec3(2, 0, 2), cw_value_number(drawing->value)));
    cw_value_set_bool(object, "ellipse", true);
    return object;
  }
  if (kind != CW_FOOTPRINT_SEGMENT)
    return draw_line(drawing, loops(drawing->entity) ? "polygon" : "polyline", drawing->value,
                     drawing->yaw);
  g_autoptr(CwValue) ends = cw_value_new_list();
  cw_value_append(ends, cw_value_new_point(cw_value_get_point(drawing->entity, "at")));
  cw_value_append(ends, cw_value_ref(drawing->value));
  return draw_line(drawing, "polyline", ends, drawing->yaw);
}

static void replace_shape(CwValue *object, const CwValue *drawn) {
  for (const char *const *key = CW_WORDS("x", "y", "rotation", "width", "height", "gid", "point",
                                         "ellipse", "capsule", "polygon", "polyline", "text");
       *key; key++)
    cw_value_set(object, *key, cw_value_ref(cw_value_get(drawn, *key)));
}

bool cw_tiled_shape_write(const CwTiledShape *shape, CwFootprint footprint, const CwValue *entity,
                          CwValue *object) {
  const CwField *field = footprint.field;
  const CwValue *own = cw_value_get(entity, field->name);
  g_autoptr(CwValue) usual = footprint.kind == CW_FOOTPRINT_BOX && field->initial
                                 ? cw_field_parse(field, field->initial, NULL)
                                 : NULL;
  Drawing drawing = {shape, footprint, entity, own ? own : usual,
                     cw_value_get_number(entity, "yaw")};
  bool is_alike = false;
  CwShapeFit fit = fit_of(&drawing, shape, &is_alike);
  bool is_read = fit == CW_FIT_EXACT || fit == CW_FIT_ROUGH;
  /* A size or a radius moves with a marker, so one from Tiled can stay. Points would not. */
  bool can_stay = cw_value_get(entity, "tiled") &&
                  (footprint.kind == CW_FOOTPRINT_BOX || footprint.kind == CW_FOOTPRINT_CIRCLE);
  if (is_alike || (!is_read && can_stay))
    return is_alike;
  for (int attempt = 0;; attempt++) {
    g_autoptr(CwValue) drawn = draw(&drawing, attempt);
    if (!drawn)
      break;
    CwTiledShape candidate = {shape->layout, drawn, NULL, shape->offset, true};
    if (fit_of(&drawing, &candidate, &is_alike) == CW_FIT_EXACT && is_alike) {
      replace_shape(object, drawn);
      return true;
    }
  }
  if (is_read) {
    g_autoptr(CwValue) point = object_at(&drawing, cw_value_get_point(entity, "at"), drawing.yaw);
    cw_value_set_bool(point, "point", true);
    replace_shape(object, point);
  }
  return false;
}
