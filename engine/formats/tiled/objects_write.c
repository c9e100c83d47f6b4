/* Entities become objects. */
#include "formats/tiled/writer.h"

#include "base/text.h"
#include "formats/tiled/fields.h"
#include "formats/tiled/heights.h"
#include "schema/schemas.h"

static CwValue *layer_named(GPtrArray *layers, const char *name) {
  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal(cw_value_get_text(layers->pdata[i], "type"), "objectgroup") &&
        g_str_equal(cw_value_get_text(layers->pdata[i], "name"), name))
      return layers->pdata[i];
  g_ptr_array_add(layers, cw_tiled_layer_new("objectgroup", name));
  return layers->pdata[layers->len - 1];
}

/* The user's properties, with the fields that an object has no place for. */
static CwValue *properties_of(const CwLevel *level, const CwEntity *entity, CwValue *types,
                              GPtrArray *warnings) {
  static const char *const placed[] = {"type",  "name",       "at",    "yaw", "layer",
                                       "group", "properties", "tiled", NULL};
  const CwEntityType *type = cw_catalog_type(level->catalog, entity->type_name);
  CwValue *properties = cw_tiled_copy(cw_value_get(entity->values, "properties"));
  for (size_t i = 0; i < cw_value_count(entity->values); i++) {
    const char *key = cw_value_key(entity->values, i);
    const CwValue *value = cw_value_item(entity->values, i);
    if (g_strv_contains(placed, key))
      continue;
    if (cw_value_get(properties, key))
      cw_warn(warnings, _("the property \"%s\" is left out where a field has that name"), key);
    const CwField *field = cw_fields_find(cw_entity_fields, key);
    field = field || !type ? field : cw_fields_find(type->schema.fields, key);
    CwField unknown = {key, CW_FIELD_TEXT};
    cw_value_set(properties, key,
                 cw_tiled_field_write(level, field ? field : &unknown, value, types));
  }
  return properties;
}

static void place(const CwTiledLayout *layout, const CwEntity *entity, const CwValue *layer,
                  CwValue *object) {
  double yaw = cw_value_get_number(entity->values, "yaw") -
               cw_value_get_number(cw_value_get(entity->values, "tiled"), "turn");
  CwTransform turn = cw_transform_make(cw_transform_point(&layout->to_screen, entity->at), yaw, 0,
                                       0, cw_vec3(1, 1, 1));
  CwVec3 pixel = cw_transform_point(
      &turn, cw_value_get_point(cw_value_get(entity->values, "tiled"), "anchor"));
  CwVec3 point = cw_tiled_pixel_to_object(layout, cw_subtract(pixel, cw_tiled_offset(layer)));
  cw_value_set_number(object, "x", round(point.x * 1e3) / 1e3 + 0.0);
  cw_value_set_number(object, "y", round(point.z * 1e3) / 1e3 + 0.0);
  cw_value_set_number(object, "rotation", 0 - yaw);
}

static CwValue *object_of(const CwLevel *level, const CwPalette *palette, const CwEntity *entity) {
  const CwValue *kept = cw_value_get(entity->values, "tiled");
  CwValue *object = cw_tiled_pick(kept, CW_WORDS(CW_TILED_OBJECT_KEYS));
  if (!kept)
    cw_value_set_bool(object, "point", true);
  if (!cw_value_get(object, "visible"))
    cw_value_set_bool(object, "visible", true);
  uint32_t gid = cw_palette_original(palette, g_quark_try_string(cw_value_get_text(kept, "tile")));
  if (gid)
    cw_value_set_number(object, "gid", gid);
  cw_value_set_number(object, "id", entity->id);
  cw_value_set_text(object, "name", cw_value_get_text(entity->values, "name"));
  /* Every Tiled reads `type`; 1.8 drops `class`. */
  cw_value_set_text(object, "type",
                    kept && entity->type == &cw_point_type ? cw_value_get_text(kept, "class")
                                                           : entity->type_name);
  return object;
}

/* The one that an entity's tile is from, as the level keeps it. */
static const CwValue *tileset_of(const CwLevel *level, const CwEntity *entity) {
  const char *tile = cw_value_get_text(cw_value_get(entity->values, "tiled"), "tile");
  const CwValue *origin = cw_value_get(cw_catalog_find(level->catalog, "material", tile), "tiled");
  return cw_value_item(cw_value_get(cw_value_get(level->settings, "tiled"), "tilesets"),
                       (size_t)cw_tiled_integer(origin, "tileset", -1));
}

/* No property repeats what the shape tells, so that whichever is edited in Tiled counts. */
static void add_shape_and_properties(const CwLevel *level, const CwTiledLayout *layout,
                                     const CwEntity *entity, const CwValue *layer, CwValue *object,
                                     GPtrArray *warnings) {
  g_autoptr(CwValue) types =
      cw_tiled_copy(cw_value_get(cw_value_get(entity->values, "tiled"), "types"));
  g_autoptr(CwValue) properties = properties_of(level, entity, types, warnings);
  g_autoptr(CwValue) shared = cw_tiled_properties(layer);
  double usual = cw_tiled_number(shared, CW_TILED_ELEVATION, NAN);
  if (cw_tiled_number(properties, CW_TILED_ELEVATION,
                      isnan(usual) ? cw_tiled_ground(level, entity->at) : usual) != entity->at.y)
    cw_value_set(properties, CW_TILED_ELEVATION,
                 cw_tiled_field_write(level, &(CwField){CW_TILED_ELEVATION, CW_FIELD_NUMBER},
                                      cw_value_item(cw_value_get(entity->values, "at"), 1), types));

  CwFootprint footprint = cw_tiled_footprint(entity->type->schema.fields);
  bool is_tile = cw_value_get(object, "gid") != NULL;
  CwTiledShape shape = {layout, object, is_tile ? tileset_of(level, entity) : NULL,
                        cw_tiled_offset(layer), true};
  bool is_reference =
      footprint.kind == CW_FOOTPRINT_SEGMENT && !cw_value_get(object, "polyline") &&
      cw_value_kind(cw_value_get(properties, footprint.field->name)) == CW_VALUE_NUMBER;
  if (footprint.field && !is_reference &&
      cw_tiled_shape_write(&shape, footprint, entity->values, object)) {
    cw_value_set(properties, footprint.field->name, NULL);
    if (footprint.kind == CW_FOOTPRINT_ROUTE)
      cw_value_set(properties, "loop", NULL);
    bool has_elevation = !isnan(cw_tiled_number(properties, CW_TILED_ELEVATION, usual));
    cw_tiled_heights_write(&(CwTiledHeights){level, footprint, has_elevation, warnings},
                           entity->values, properties);
  }
  if (is_tile && !cw_value_get(object, "gid"))
    cw_warn(warnings, _("tile objects whose size has changed become shapes, without their tiles"));
  cw_tiled_set_properties(object, properties, types);
}

void cw_tiled_write_objects(const CwLevel *level, const CwTiledLayout *layout,
                            const CwPalette *palette, GPtrArray *layers, GPtrArray *warnings) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (entity->type->traits & CW_TRAIT_STRUCTURE)
      cw_warn(warnings, _("rooms, stairs and roofs are written as the cells that they build"));
    if (entity->type->traits & (CW_TRAIT_LANDFORM | CW_TRAIT_STRUCTURE))
      continue;
    if (entity->group)
      cw_warn(warnings, _("the objects' groups are left out"));
    CwValue *layer =
        layer_named(layers, entity->layer ? g_quark_to_string(entity->layer) : CW_BASE_LAYER);
    CwValue *object = object_of(level, palette, entity);
    place(layout, entity, layer, object);
    add_shape_and_properties(level, layout, entity, layer, object, warnings);
    cw_value_append_to(layer, "objects", object);
  }
}
