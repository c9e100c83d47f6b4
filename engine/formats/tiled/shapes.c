#include "formats/tiled/shapes.h"

#define ROUND_CORNERS 16
#define MOST_EDGES_TRIED 256
/* The fraction by which a shape may miss its field and still count as exact. */
#define SLACK 0.02

CwFootprint cw_tiled_footprint(const CwField *fields) {
  static const struct {
    const char *name;
    CwFieldKind holds;
    CwFootprintKind kind;
  } known[] = {
      {"points", CW_FIELD_POINTS, CW_FOOTPRINT_OUTLINE},
      {"to", CW_FIELD_POINT, CW_FOOTPRINT_SEGMENT},
      {"size", CW_FIELD_VECTOR, CW_FOOTPRINT_BOX},
      {"radius", CW_FIELD_NUMBER, CW_FOOTPRINT_CIRCLE},
      {"range", CW_FIELD_NUMBER, CW_FOOTPRINT_CIRCLE},
      {"far", CW_FIELD_NUMBER, CW_FOOTPRINT_CIRCLE},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
    const CwField *field = cw_fields_find(fields, known[i].name);
    bool is_route = known[i].kind == CW_FOOTPRINT_OUTLINE && cw_fields_find(fields, "loop");
    /* A goal's radius would make a level of a later version of any map that has one. */
    if (field && field->kind == known[i].holds && field->since <= 1)
      return (CwFootprint){is_route ? CW_FOOTPRINT_ROUTE : known[i].kind, field};
  }
  return (CwFootprint){CW_FOOTPRINT_NONE};
}

static CwVec3 size_of(const CwTiledShape *shape) {
  return cw_vec3(
      cw_tiled_number(shape->object, "width", cw_value_get_number(shape->tileset, "tilewidth")), 0,
      cw_tiled_number(shape->object, "height", cw_value_get_number(shape->tileset, "tileheight")));
}

const char *cw_tiled_shape_name(const CwTiledShape *shape) {
  static const char *const marked[] = {"point", "polygon", "polyline",
                                       "text",  "ellipse", "capsule"};
  if (shape->tileset)
    return "tile";
  bool is_empty = size_of(shape).x == 0 && size_of(shape).z == 0;
  for (size_t i = 0; i < G_N_ELEMENTS(marked); i++) {
    const CwValue *mark = cw_value_get(shape->object, marked[i]);
    if (cw_value_count(mark) > 0 || (cw_value_bool(mark) && !is_empty))
      return marked[i];
  }
  return is_empty ? "point" : "rectangle";
}

static bool is_a(const CwTiledShape *shape, const char *name) {
  return g_str_equal(cw_tiled_shape_name(shape), name);
}

CwVec3 cw_tiled_shape_origin(const CwTiledShape *shape) {
  CwVec3 origin = {cw_value_get_number(shape->object, "x"), 0,
                   cw_value_get_number(shape->object, "y")};
  return cw_add(cw_tiled_object_to_pixel(shape->layout, origin), shape->offset);
}

static double tidy(double number) {
  return round(number * 1e6) / 1e6 + 0.0;
}

static CwValue *point_value(CwVec3 point) {
  return cw_value_new_point(cw_vec3(tidy(point.x), 0, tidy(point.z)));
}

/* Of a point that lies so many pixels from the origin before the object is turned. */
static CwVec3 in_world(const CwTiledShape *shape, CwVec3 pixels) {
  CwTransform turn =
      cw_transform_make(cw_tiled_shape_origin(shape),
                        -cw_value_get_number(shape->object, "rotation"), 0, 0, cw_vec3(1, 1, 1));
  return cw_transform_point(&shape->layout->to_world, cw_transform_point(&turn, pixels));
}

/* From its origin to the middle of a tile's picture. */
static CwVec3 picture_middle(const CwTiledShape *shape) {
  const char *anchor = cw_value_get_text(shape->tileset, "objectalignment");
  if (!*anchor || g_str_equal(anchor, "unspecified"))
    anchor = shape->layout->orientation == CW_TILED_ISOMETRIC ? "bottom" : "bottomleft";
  double across = strstr(anchor, "left") ? 0.5 : strstr(anchor, "right") ? -0.5 : 0;
  double down = strstr(anchor, "top") ? 0.5 : strstr(anchor, "bottom") ? -0.5 : 0;
  return cw_vec3(across * size_of(shape).x, 0, down * size_of(shape).z);
}

/* To the middle of a shape, or of the cell that a tile's picture stands on. */
static CwVec3 middle_of(const CwTiledShape *shape) {
  CwVec3 size = size_of(shape);
  if (!shape->tileset)
    return cw_tiled_object_to_pixel(shape->layout, cw_scale(size, 0.5));
  return cw_add(picture_middle(shape),
                cw_vec3(0, 0, (size.z - MIN(size.z, shape->layout->tile_height)) / 2));
}

/* The picture seen from above, or on a slanted map the diamond that it stands on. */
static CwVec3 tile_corner(const CwTiledShape *shape, CwVec3 unit) {
  const CwTiledLayout *layout = shape->layout;
  CwVec3 size = size_of(shape);
  if (layout->orientation == CW_TILED_ORTHOGONAL || layout->orientation == CW_TILED_HEXAGONAL)
    return cw_add(picture_middle(shape), cw_vec3(unit.x * size.x, 0, unit.z * size.z));
  double side = layout->grid.size * size.x / layout->tile_width;
  return cw_add(middle_of(shape), cw_transform_vector(&layout->to_screen, cw_scale(unit, side)));
}

/* From the middle. A capsule is a circle whose halves are drawn apart. */
static CwVec3 round_corner(CwVec3 size, bool is_capsule, int index) {
  CwVec3 outward = cw_direction(-360.0 * index / ROUND_CORNERS, 0), half = cw_scale(size, 0.5);
  if (!is_capsule)
    return cw_vec3(outward.x * half.x, 0, outward.z * half.z);
  double radius = MIN(half.x, half.z);
  return cw_add(cw_scale(outward, radius), cw_vec3(copysign(half.x - radius, outward.x), 0,
                                                   copysign(half.z - radius, outward.z)));
}

/* In the world. With `squared`, an ellipse or capsule gives the rectangle round it. */
static GArray *corners_of(const CwTiledShape *shape, bool squared) {
  static const CwVec3 square[] = {{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}};
  const CwValue *listed = cw_value_get(shape->object, cw_tiled_shape_name(shape));
  bool is_listed = cw_value_kind(listed) == CW_VALUE_LIST;
  bool is_round = !squared && (is_a(shape, "ellipse") || is_a(shape, "capsule"));
  size_t count = is_listed ? cw_value_count(listed) : is_round ? ROUND_CORNERS : 4;
  CwVec3 size = size_of(shape);
  GArray *corners = g_array_new(false, false, sizeof(CwVec3));
  for (size_t i = 0; i < count; i++) {
    const CwValue *item = cw_value_item(listed, i);
    CwVec3 corner = {cw_value_get_number(item, "x"), 0, cw_value_get_number(item, "y")};
    if (!is_listed)
      corner = cw_add(cw_scale(size, 0.5),
                      is_round ? round_corner(size, is_a(shape, "capsule"), (int)i)
                               : cw_vec3(square[i].x * size.x, 0, square[i].z * size.z));
    corner = in_world(shape, shape->tileset ? tile_corner(shape, square[i % 4])
                                            : cw_tiled_object_to_pixel(shape->layout, corner));
    g_array_append_val(corners, corner);
  }
  return corners;
}

static CwVec3 corner_at(const GArray *corners, guint index) {
  return g_array_index(corners, CwVec3, index % corners->len);
}

/* By the shoelace formula. */
static double area_of(const GArray *corners) {
  double twice = 0;
  for (guint i = 0; i < corners->len; i++)
    twice += cw_cross(cw_subtract(corner_at(corners, i), corner_at(corners, 0)),
                      cw_subtract(corner_at(corners, i + 1), corner_at(corners, 0)))
                 .y;
  return fabs(twice) / 2;
}

typedef struct {
  CwVec3 centre, size;
  double yaw;
} Rectangle;

static Rectangle enclose_turned(const GArray *corners, double yaw) {
  CwTransform turn = cw_transform_make(corner_at(corners, 0), yaw, 0, 0, cw_vec3(1, 1, 1));
  CwTransform back = cw_transform_invert(&turn);
  CwBox box = cw_box_empty();
  for (guint i = 0; i < corners->len; i++)
    box = cw_box_add(box, cw_transform_point(&back, corner_at(corners, i)));
  return (Rectangle){cw_transform_point(&turn, cw_box_centre(box)), cw_subtract(box.high, box.low),
                     yaw};
}

/* The smallest that lies along an edge. Its width runs along the first, if that is as good. */
static Rectangle enclose(const GArray *corners) {
  Rectangle best = {0};
  for (guint i = 0; i < MIN(corners->len, MOST_EDGES_TRIED); i++) {
    CwVec3 edge = cw_subtract(corner_at(corners, i + 1), corner_at(corners, i));
    Rectangle other = enclose_turned(corners, remainder(cw_yaw_of(edge) + 90, 360));
    if (i == 0 || other.size.x * other.size.z < (1 - SLACK) * best.size.x * best.size.z - 1e-6)
      best = other;
  }
  return best;
}

static CwShapeFit read_box(const CwTiledShape *shape, const CwField *field, CwValue *entity) {
  g_autoptr(GArray) corners = corners_of(shape, true);
  Rectangle box = enclose(corners);
  double yaw = cw_value_get_number(entity, "yaw");
  /* Where someone began to draw a polygon says nothing of the way that it faces. */
  if (is_a(shape, "polygon") && !shape->is_ours)
    box = enclose_turned(corners, yaw + remainder(box.yaw - yaw, 90));
  if (box.size.x < 1e-6 && box.size.z < 1e-6)
    return CW_FIT_MARKER;
  bool is_line = MIN(box.size.x, box.size.z) < 1e-6;
  bool is_filled = is_line || (area_of(corners) >= (1 - SLACK) * box.size.x * box.size.z &&
                               !is_a(shape, "ellipse") && !is_a(shape, "capsule"));
  CwVec3 scale =
      cw_value_get(entity, "scale") ? cw_value_get_point(entity, "scale") : cw_vec3(1, 1, 1);
  /* A line is a wall, as thin as a door. */
  double thin = MAX(field->low, 0.2);
  CwVec3 size = {box.size.x < 1e-6 ? thin : box.size.x / scale.x, 0,
                 box.size.z < 1e-6 ? thin : box.size.z / scale.z};
  cw_value_set(entity, field->name, point_value(size));
  cw_value_set(entity, "at", point_value(box.centre));
  if (fabs(remainder(box.yaw - yaw, 360)) > 1e-3)
    cw_value_set_number(entity, "yaw", round(box.yaw * 1e4) / 1e4);
  return is_filled ? CW_FIT_EXACT : CW_FIT_ROUGH;
}

static CwShapeFit read_circle(const CwTiledShape *shape, const CwField *field, CwValue *entity) {
  g_autoptr(GArray) corners = corners_of(shape, true);
  Rectangle box = enclose(corners);
  double least = MIN(box.size.x, box.size.z), most = MAX(box.size.x, box.size.z);
  if (least < 1e-6)
    return CW_FIT_UNUSED;
  cw_value_set(entity, "at", point_value(box.centre));
  cw_value_set_number(entity, field->name, tidy(least / 2));
  return is_a(shape, "ellipse") && least >= (1 - SLACK) * most ? CW_FIT_EXACT : CW_FIT_ROUGH;
}

static CwShapeFit read_points(const CwTiledShape *shape, CwFootprint footprint, CwValue *entity) {
  g_autoptr(GArray) corners = corners_of(shape, false);
  guint count = corners->len;
  if (footprint.kind == CW_FOOTPRINT_SEGMENT) {
    if (!is_a(shape, "polyline") && count != 2)
      return CW_FIT_UNUSED;
    cw_value_set(entity, "at", point_value(corner_at(corners, 0)));
    cw_value_set(entity, footprint.field->name, point_value(corner_at(corners, count - 1)));
    return count == 2 ? CW_FIT_EXACT : CW_FIT_ROUGH;
  }
  bool returns = is_a(shape, "polyline") && count > 2 &&
                 cw_distance(corner_at(corners, 0), corner_at(corners, count - 1)) < 1e-6;
  count -= returns;
  if (footprint.kind == CW_FOOTPRINT_OUTLINE && is_a(shape, "polyline") && count < 3)
    return CW_FIT_UNUSED;
  for (guint i = 0; i < count; i++)
    cw_value_append_to(entity, footprint.field->name, point_value(corner_at(corners, i)));
  if (footprint.kind == CW_FOOTPRINT_ROUTE && is_a(shape, "polyline") && !returns)
    cw_value_set_bool(entity, "loop", false);
  return CW_FIT_EXACT;
}

static bool is_marker(const CwTiledShape *shape) {
  const CwTiledLayout *layout = shape->layout;
  CwVec3 size = size_of(shape);
  return shape->tileset ||
         (is_a(shape, "rectangle") && size.z <= layout->tile_height &&
          size.x <= (layout->orientation == CW_TILED_ISOMETRIC ? layout->tile_height
                                                               : layout->tile_width));
}

CwShapeFit cw_tiled_shape_read(const CwTiledShape *shape, CwFootprint footprint, CwValue *entity) {
  cw_value_set(entity, "at", point_value(in_world(shape, middle_of(shape))));
  double rotation = fmod(cw_value_get_number(shape->object, "rotation"), 3600);
  cw_value_set(entity, "yaw", rotation != 0 ? cw_value_new_number(-rotation) : NULL);
  if (is_a(shape, "point"))
    return CW_FIT_MARKER;
  if (footprint.kind == CW_FOOTPRINT_BOX)
    return read_box(shape, footprint.field, entity);
  if (footprint.kind != CW_FOOTPRINT_OUTLINE && is_marker(shape))
    return CW_FIT_MARKER;
  if (footprint.kind == CW_FOOTPRINT_NONE || is_a(shape, "text"))
    return CW_FIT_UNUSED;
  if (footprint.kind != CW_FOOTPRINT_CIRCLE)
    return read_points(shape, footprint, entity);
  return is_a(shape, "polyline") ? CW_FIT_UNUSED : read_circle(shape, footprint.field, entity);
}
