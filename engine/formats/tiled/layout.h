/* Where a Tiled map's places, which are columns and rows, lie on its screen and in the world, and
 * how high its layers are. A pixel is a CwVec3 whose z is down the screen. For this folder alone.
 */
#pragma once

#include "formats/tiled/document.h"
#include "formats/tiled/properties.h"
#include "world/span.h"

/* The properties that mean something to Causeway. */
#define CW_TILED_CELL_SIZE "cell_size"
#define CW_TILED_LAYER_HEIGHT "layer_height"
#define CW_TILED_ELEVATION "elevation"
#define CW_TILED_THICKNESS "thickness"
/* Marks the layers and the tileset that an export made up, and the next will make again. */
#define CW_TILED_OURS "causeway"

/* Warns of those among plain properties that should be numbers, and aren't. */
void cw_tiled_check_numbers(const CwValue *properties, GPtrArray *warnings);

typedef enum {
  CW_TILED_ORTHOGONAL,
  CW_TILED_ISOMETRIC,
  CW_TILED_STAGGERED,
  CW_TILED_HEXAGONAL,
} CwTiledOrientation;

typedef struct {
  CwTiledOrientation orientation;
  CwGrid grid;
  double tile_width, tile_height;
  bool staggers_columns, shifts_even;
  CwVec3 step;                     /* between the centres of columns, and of rows */
  CwTransform to_world, to_screen; /* from pixels, and back */
} CwTiledLayout;

bool cw_tiled_layout(const CwValue *map, double cell_size, CwTiledLayout *layout, GError **error);

/* The pixel at a place's centre. */
CwVec3 cw_tiled_centre(const CwTiledLayout *layout, CwCell place);
CwCell cw_tiled_cell(const CwTiledLayout *layout, CwCell place);
CwCell cw_tiled_place(const CwTiledLayout *layout, CwCell cell);

/* A layer's offset in pixels, and the whole cells that come nearest to it. */
CwVec3 cw_tiled_offset(const CwValue *layer);
CwCell cw_tiled_shift(const CwTiledLayout *layout, const CwValue *layer);

/* Between pixels and the coordinates of objects, which differ on isometric maps. */
CwVec3 cw_tiled_object_to_pixel(const CwTiledLayout *layout, CwVec3 point);
CwVec3 cw_tiled_pixel_to_object(const CwTiledLayout *layout, CwVec3 pixel);

/* In metres. */
typedef struct {
  double elevation;
  double thickness; /* 0 reaches down to what is beneath */
  bool is_film;     /* it lies right on what is beneath, whatever its elevation */
} CwTiledHeight;

/* The span of a tile. `beneath` is the one under it, or NULL. */
CwSpan cw_tiled_span(const CwGrid *grid, CwTiledHeight height, const CwSpan *beneath,
                     GQuark material);
