/* An object's shape, and the field of an entity that stands for it. The type's table of fields
 * decides which that is. For this folder alone. */
#pragma once

#include "formats/tiled/layout.h"
#include "schema/fields.h"

/* The keys that tell how an object looks. */
#define CW_TILED_OBJECT_KEYS                                                                       \
  "width", "height", "visible", "opacity", "ellipse", "point", "capsule", "polygon", "polyline",   \
      "text"

typedef enum {
  CW_FOOTPRINT_NONE,
  CW_FOOTPRINT_BOX,     /* `size` */
  CW_FOOTPRINT_CIRCLE,  /* a radius */
  CW_FOOTPRINT_SEGMENT, /* from `at` to `to` */
  CW_FOOTPRINT_OUTLINE, /* `points` */
  CW_FOOTPRINT_ROUTE,   /* `points` and `loop` */
} CwFootprintKind;

typedef struct {
  CwFootprintKind kind;
  const CwField *field;
} CwFootprint;

CwFootprint cw_tiled_footprint(const CwField *fields);

typedef struct {
  const CwTiledLayout *layout;
  const CwValue *object;  /* with what its template gives it */
  const CwValue *tileset; /* NULL unless it is a tile */
  CwVec3 offset;          /* its layer's, in pixels */
  bool is_ours;
} CwTiledShape;

typedef enum {
  CW_FIT_MARKER, /* it tells a place and no more: a point, or a tile or rectangle of one cell */
  CW_FIT_EXACT,
  CW_FIT_ROUGH,  /* the field is the nearest that there is */
  CW_FIT_UNUSED, /* the type has nothing for such a shape */
} CwShapeFit;

/* As in Tiled's files: point, rectangle, ellipse, capsule, polygon, polyline, text or tile. */
const char *cw_tiled_shape_name(const CwTiledShape *shape);
/* The pixel of its x and y, which it turns about. */
CwVec3 cw_tiled_shape_origin(const CwTiledShape *shape);

/* Sets `at`, `yaw` and, for an exact or rough fit, the footprint's fields, as seen from above:
 * every height is 0. A box is divided by the entity's `scale`. */
CwShapeFit cw_tiled_shape_read(const CwTiledShape *shape, CwFootprint footprint, CwValue *entity);

/* shapes_write.c */
/* Compares numbers, points or lists of points. */
bool cw_tiled_alike_from_above(const CwValue *a, const CwValue *b);
/* Gives `object`, which is the shape's, one that reads as the entity's footprint.
 * It keeps its own if that does. False if it is left a marker, and a property must tell the field.
 */
bool cw_tiled_shape_write(const CwTiledShape *shape, CwFootprint footprint, const CwValue *entity,
                          CwValue *object);
