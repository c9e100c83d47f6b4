#include "formats/tiled/layout.h"

#include "base/text.h"

static bool is_staggered(const CwTiledLayout *layout) {
  return layout->orientation >= CW_TILED_STAGGERED;
}

/* `& 1` is right for negative numbers too. */
static double stagger(const CwTiledLayout *layout, int line) {
  return (line & 1) != layout->shifts_even ? 0.5 : 0;
}

CwVec3 cw_tiled_centre(const CwTiledLayout *layout, CwCell place) {
  double width = layout->tile_width, height = layout->tile_height;
  if (layout->orientation == CW_TILED_ISOMETRIC)
    return cw_vec3((place.x - place.z) * width / 2, 0, (place.x + place.z + 1) * height / 2);
  double x = place.x, z = place.z;
  if (is_staggered(layout) && layout->staggers_columns)
    z += stagger(layout, place.x);
  else if (is_staggered(layout))
    x += stagger(layout, place.z);
  return cw_vec3(x * layout->step.x + width / 2, 0, z * layout->step.z + height / 2);
}

static void find_transforms(CwTiledLayout *layout) {
  double size = layout->grid.size, width = layout->tile_width, height = layout->tile_height;
  CwTransform *world = &layout->to_world;
  *world = cw_transform_identity();
  if (layout->orientation == CW_TILED_ISOMETRIC || layout->orientation == CW_TILED_STAGGERED) {
    world->x = cw_vec3(size / width, 0, -size / width);
    world->z = cw_vec3(size / height, 0, size / height);
  } else {
    double along = cw_grid_spacing(&layout->grid), between = 1.5 * size;
    world->x.x = (layout->grid.kind == CW_GRID_HEX_FLAT ? between : along) / layout->step.x;
    world->z.z = (layout->grid.kind == CW_GRID_HEX ? between : along) / layout->step.z;
  }
  CwCell first = {0, 0};
  world->origin = cw_subtract(cw_grid_centre(&layout->grid, first),
                              cw_transform_vector(world, cw_tiled_centre(layout, first)));
  layout->to_screen = cw_transform_invert(world);
}

static bool read_orientation(const CwValue *map, CwTiledLayout *layout, GError **error) {
  static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
  const char *name = cw_value_get_text(map, "orientation");
  for (layout->orientation = 0; layout->orientation < G_N_ELEMENTS(names); layout->orientation++)
    if (g_str_equal(name, names[layout->orientation]))
      return true;
  if (!*name)
    return cw_fail(error, CW_ERROR_INVALID, _("this is not a Tiled map: it has no orientation"));
  g_autofree char *hint = cw_suggest(name, names, G_N_ELEMENTS(names));
  return cw_fail(
      error, CW_ERROR_INVALID,
      _("the orientation must be orthogonal, isometric, staggered or hexagonal, not \"%s\".%s"),
      name, hint);
}

bool cw_tiled_layout(const CwValue *map, double cell_size, CwTiledLayout *layout, GError **error) {
  *layout =
      (CwTiledLayout){.staggers_columns = g_str_equal(cw_value_get_text(map, "staggeraxis"), "x"),
                      .shifts_even = g_str_equal(cw_value_get_text(map, "staggerindex"), "even")};
  if (!read_orientation(map, layout, error))
    return false;
  bool is_hex = layout->orientation == CW_TILED_HEXAGONAL;
  int width = cw_tiled_integer(map, "tilewidth", 0),
      height = cw_tiled_integer(map, "tileheight", 0);
  /* Tiled makes these even. */
  if (is_staggered(layout)) {
    width &= ~1;
    height &= ~1;
  }
  if (MIN(width, height) < 1 || MAX(width, height) > CW_MAX_IMAGE_SIDE)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("\"tilewidth\" and \"tileheight\" must be from 2 to %d pixels"),
                   CW_MAX_IMAGE_SIDE);
  layout->tile_width = width;
  layout->tile_height = height;
  layout->step = cw_vec3(width, 0, height);
  if (is_staggered(layout)) {
    double *step = layout->staggers_columns ? &layout->step.x : &layout->step.z;
    int side = is_hex ? MAX(0, cw_tiled_integer(map, "hexsidelength", 0)) : 0;
    *step = trunc((*step - side) / 2) + side;
  }
  CwGridKind kind = !is_hex                    ? CW_GRID_SQUARE
                    : layout->staggers_columns ? CW_GRID_HEX_FLAT
                                               : CW_GRID_HEX;
  if (!cw_grid_parse(cw_grid_name(kind), cell_size, &layout->grid, error))
    return false;
  find_transforms(layout);
  return true;
}

static CwCell cell_at_pixel(const CwTiledLayout *layout, CwVec3 pixel) {
  CwVec3 point = cw_transform_point(&layout->to_world, pixel);
  return cw_grid_cell_at(&layout->grid, point.x, point.z);
}

CwCell cw_tiled_cell(const CwTiledLayout *layout, CwCell place) {
  return is_staggered(layout) ? cell_at_pixel(layout, cw_tiled_centre(layout, place)) : place;
}

CwCell cw_tiled_place(const CwTiledLayout *layout, CwCell cell) {
  if (!is_staggered(layout))
    return cell;
  CwVec3 pixel = cw_transform_point(&layout->to_screen, cw_grid_centre(&layout->grid, cell));
  double x = (pixel.x - layout->tile_width / 2) / layout->step.x;
  double z = (pixel.z - layout->tile_height / 2) / layout->step.z;
  if (layout->staggers_columns)
    z -= stagger(layout, cw_nearest_whole(x));
  else
    x -= stagger(layout, cw_nearest_whole(z));
  return (CwCell){cw_nearest_whole(x), cw_nearest_whole(z)};
}

CwVec3 cw_tiled_offset(const CwValue *layer) {
  double x = cw_value_get_number(layer, "offsetx"), z = cw_value_get_number(layer, "offsety");
  return cw_vec3(CLAMP(x, -1e6, 1e6), 0, CLAMP(z, -1e6, 1e6));
}

CwCell cw_tiled_shift(const CwTiledLayout *layout, const CwValue *layer) {
  return cell_at_pixel(layout,
                       cw_add(cw_tiled_centre(layout, (CwCell){0, 0}), cw_tiled_offset(layer)));
}

CwVec3 cw_tiled_object_to_pixel(const CwTiledLayout *layout, CwVec3 point) {
  if (layout->orientation != CW_TILED_ISOMETRIC)
    return point;
  return cw_vec3((point.x - point.z) * layout->tile_width / layout->tile_height / 2, 0,
                 (point.x + point.z) / 2);
}

CwVec3 cw_tiled_pixel_to_object(const CwTiledLayout *layout, CwVec3 pixel) {
  if (layout->orientation != CW_TILED_ISOMETRIC)
    return pixel;
  double across = pixel.x * layout->tile_height / layout->tile_width;
  return cw_vec3(pixel.z + across, 0, pixel.z - across);
}

CwSpan cw_tiled_span(const CwGrid *grid, CwTiledHeight height, const CwSpan *beneath,
                     GQuark material) {
  int top = height.is_film && beneath ? beneath->top[0] : cw_units(height.elevation);
  int floor = beneath ? beneath->top[0] : MIN(top, 0) - CW_UNITS_PER_METRE;
  top = MAX(top, floor + 1);
  int bottom = height.thickness > 0 ? top - MAX(1, cw_units(height.thickness)) : floor;
  bottom = beneath ? MAX(bottom, floor) : bottom;
  return cw_span_flat(grid, cw_units(cw_metres(bottom)), cw_units(cw_metres(top)), material);
}

void cw_tiled_check_numbers(const CwValue *properties, GPtrArray *warnings) {
  for (const char *const *name = CW_WORDS(CW_TILED_CELL_SIZE, CW_TILED_LAYER_HEIGHT,
                                          CW_TILED_ELEVATION, CW_TILED_THICKNESS);
       *name; name++)
    if (cw_value_get(properties, *name) && isnan(cw_tiled_number(properties, *name, NAN)))
      cw_warn(warnings,
              _("the property \"%s\" has no effect: it must be a number such as 2.5, not \"%s\""),
              *name, cw_value_get_text(properties, *name));
}
