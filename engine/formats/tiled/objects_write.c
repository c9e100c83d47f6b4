/* Entities become objects. */
#include "formats/tiled/writer.h"

#include "base/text.h"
#include "formats/tiled/reader.h"
#include "world/schemas.h"

static CwValue *layer_named(GPtrArray *layers, const char *name) {
  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal(cw_value_get_text(layers->pdata[i], "type"), "objectgroup") &&
        g_str_equal(cw_value_get_text(layers->pdata[i], "name"), name))
      return layers->pdata[i];
  g_ptr_array_add(layers, cw_tiled_layer_new("objectgroup", name));
  return layers->pdata[layers->len - 1];
}

/* The user's properties, with the fields that an object has no place for. */
static CwValue *properties_of(const CwLevel *level, const CwEntity *entity, GPtrArray *warnings) {
  static const char *const placed[] = {"type",  "name",       "at",    "yaw", "layer",
                                       "group", "properties", "tiled", NULL};
  static const CwField unknown = {.kind = CW_FIELD_TEXT};
  const CwEntityType *type = cw_catalog_type(level->catalog, entity->type);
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
    g_autofree char *text = cw_field_format(field ? field : &unknown, value);
    cw_value_set(properties, key,
                 cw_value_kind(value) >= CW_VALUE_LIST ? cw_value_new_text(text)
                                                       : cw_value_ref(value));
  }
  return properties;
}

static void place(const CwTiledLayout *layout, const CwEntity *entity, const CwValue *layer,
                  CwValue *object) {
  double yaw = cw_value_get_number(entity->values, "yaw");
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
  static const char *const keys[] = {"width",   "height",  "visible",  "ellipse", "point",
                                     "capsule", "polygon", "polyline", "text",    NULL};
  const CwValue *kept = cw_value_get(entity->values, "tiled");
  CwValue *object = cw_tiled_pick(kept, keys);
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
                    kept && g_str_equal(entity->type, "point") ? cw_value_get_text(kept, "class")
                                                               : entity->type);
  return object;
}

void cw_tiled_write_objects(const CwLevel *level, const CwTiledLayout *layout,
                            const CwPalette *palette, GPtrArray *layers, GPtrArray *warnings) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (g_str_equal(entity->type, cw_feature_type.schema.name))
      continue;
    if (entity->group)
      cw_warn(warnings, _("the objects' groups are left out"));
    CwValue *layer =
        layer_named(layers, entity->layer ? g_quark_to_string(entity->layer) : CW_BASE_LAYER);
    CwValue *object = object_of(level, palette, entity);
    place(layout, entity, layer, object);
    g_autoptr(CwValue) properties = properties_of(level, entity, warnings);
    g_autoptr(CwValue) shared = cw_tiled_properties(layer);
    double ground = cw_tiled_number(shared, CW_TILED_ELEVATION, cw_tiled_ground(level, entity->at));
    if (cw_tiled_number(properties, CW_TILED_ELEVATION, ground) != entity->at.y)
      cw_value_set_number(properties, CW_TILED_ELEVATION, entity->at.y);
    cw_tiled_set_properties(object, properties,
                            cw_value_get(cw_value_get(entity->values, "tiled"), "types"));
    cw_value_append_to(layer, "objects", object);
  }
}
