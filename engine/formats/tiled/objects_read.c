/* Objects become entities. */
#include "formats/tiled/reader.h"

#include "base/file.h"
#include "base/text.h"
#include "world/definitions.h"
#include "world/schemas.h"

/* An object, with what its template and its tile give it. */
typedef struct {
  CwValue *fields, *properties, *types;
  CwTiledTile tile; /* its `set` is NULL unless the object is a tile */
} Object;

typedef struct {
  CwTiledReader *reader;
  const CwValue *layer;
  const char *layer_name;
  CwValue *templates;  /* by path */
  CwValue *tile_names; /* a tile -> the material that stands for it */
} Reading;

double cw_tiled_ground(const CwLevel *level, CwVec3 point) {
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_column(&level->terrain, cw_grid_cell_at(grid, point.x, point.z));
  return column.count > 0
             ? cw_metres(round(cw_heights_mean(grid, column.spans[column.count - 1].top)))
             : 0;
}

static void lay_over(Object *object, const CwValue *element) {
  g_autoptr(CwValue) own = cw_tiled_properties(element);
  g_autoptr(CwValue) under = object->properties;
  object->properties = cw_value_merge(under, own);
  cw_tiled_note_types(element, object->types);
  if (*cw_tiled_class(element))
    cw_value_set_text(object->fields, "class", cw_tiled_class(element));
}

static uint32_t gid_of(const CwValue *element) {
  double gid = cw_value_get_number(element, "gid");
  return (uint32_t)CLAMP(gid, 0, UINT32_MAX);
}

static const CwValue *find_template(const Reading *reading, const char *path, GError **error) {
  if (!cw_value_get(reading->templates, path)) {
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!exists)
      cw_warn(reading->reader->warnings,
              _("%s: the template is missing, so its objects lack its values"), path);
    cw_value_set(reading->templates, path,
                 exists ? cw_tiled_document_load(path, error) : cw_value_new_map());
  }
  return cw_value_get(reading->templates, path);
}

static bool resolve(const Reading *reading, const CwValue *instance, Object *object,
                    GError **error) {
  CwTiledReader *reader = reading->reader;
  const char *named = cw_value_get_text(instance, "template");
  g_autofree char *path = cw_path_resolve(reader->folder, named);
  const CwValue *template = *named ? find_template(reading, path, error) : NULL;
  if (*named && !template)
    return false;
  const CwValue *source = cw_value_get(template, "object"),
                *entry = cw_value_get(template, "tileset");
  object->fields = cw_value_merge(cw_value_kind(source) == CW_VALUE_MAP ? source : NULL, instance);
  if (gid_of(instance)) {
    if (!cw_tiled_find_tile(reader, gid_of(instance), NULL, 0, &object->tile, error))
      return false;
  } else if (gid_of(source)) {
    g_autofree char *folder = g_path_get_dirname(path);
    const CwTileset *set = cw_tileset_add(reader, entry, folder, error);
    if (!set ||
        !cw_tiled_find_tile(reader, gid_of(source), set,
                            (uint32_t)cw_tiled_integer(entry, "firstgid", 1), &object->tile, error))
      return false;
  }
  lay_over(object, object->tile.element);
  lay_over(object, source);
  lay_over(object, instance);
  return true;
}

/* The pixel at an offset from the object's own x and y, which it turns about. */
static CwVec3 pixel_at(const Reading *reading, const Object *object, CwVec3 offset) {
  CwVec3 anchor = {cw_value_get_number(object->fields, "x"), 0,
                   cw_value_get_number(object->fields, "y")};
  anchor = cw_add(cw_tiled_object_to_pixel(&reading->reader->layout, anchor),
                  cw_tiled_offset(reading->layer));
  CwTransform turn = cw_transform_make(anchor, -cw_value_get_number(object->fields, "rotation"), 0,
                                       0, cw_vec3(1, 1, 1));
  return cw_transform_point(&turn, offset);
}

/* From its x and y to the middle of a shape, or of the cell that a tile's picture stands on. */
static CwVec3 middle_of(const CwTiledLayout *layout, const Object *object) {
  const CwValue *set = object->tile.set ? object->tile.set->source : NULL;
  double width = cw_tiled_number(object->fields, "width", cw_value_get_number(set, "tilewidth"));
  double height = cw_tiled_number(object->fields, "height", cw_value_get_number(set, "tileheight"));
  if (!set)
    return cw_tiled_object_to_pixel(layout, cw_vec3(width / 2, 0, height / 2));
  const char *anchor = cw_value_get_text(set, "objectalignment");
  if (!*anchor || g_str_equal(anchor, "unspecified"))
    anchor = layout->orientation == CW_TILED_ISOMETRIC ? "bottom" : "bottomleft";
  double across = strstr(anchor, "left") ? 0.5 : strstr(anchor, "right") ? -0.5 : 0;
  double down = strstr(anchor, "top") ? 1 : strstr(anchor, "bottom") ? 0 : 0.5;
  return cw_vec3(across * width, 0, down * height - MIN(height, layout->tile_height) / 2);
}

static CwVec3 in_world(const CwTiledLayout *layout, CwVec3 pixel, double y) {
  CwVec3 point = cw_transform_point(&layout->to_world, pixel);
  return cw_vec3(round(point.x * 1e6) / 1e6 + 0.0, y, round(point.z * 1e6) / 1e6 + 0.0);
}

static bool place(const Reading *reading, const Object *object, CwValue *entity, CwValue *kept,
                  GError **error) {
  const CwTiledLayout *layout = &reading->reader->layout;
  CwVec3 at = in_world(layout, pixel_at(reading, object, middle_of(layout, object)), 0);
  if (!(cw_length(at) <= CW_MAX_COORDINATE))
    return cw_fail(error, CW_ERROR_LIMIT, _("it lies more than 1,000 km from the origin"));
  if (layout->orientation == CW_TILED_HEXAGONAL && !reading->reader->is_ours)
    at = cw_grid_centre(&layout->grid, cw_grid_cell_at(&layout->grid, at.x, at.z));
  at.y = cw_tiled_number(
      object->properties, CW_TILED_ELEVATION,
      cw_tiled_number(reading->layer, "elevation", cw_tiled_ground(reading->reader->level, at)));
  cw_value_set_point(entity, "at", at);
  double rotation = fmod(cw_value_get_number(object->fields, "rotation"), 3600);
  if (rotation != 0)
    cw_value_set_number(entity, "yaw", -rotation);
  /* The way back to its x and y, before it is turned. */
  CwTransform unturn = cw_transform_make(cw_vec3(0, 0, 0), rotation, 0, 0, cw_vec3(1, 1, 1));
  CwVec3 back =
      cw_transform_vector(&unturn, cw_subtract(pixel_at(reading, object, cw_vec3(0, 0, 0)),
                                               cw_transform_point(&layout->to_screen, at)));
  if (cw_length(back) > 1e-3)
    cw_value_set_point(kept, "anchor",
                       cw_vec3(round(back.x * 1e6) / 1e6, 0, round(back.z * 1e6) / 1e6));
  return true;
}

/* A shape gives a volume its outline, and a blocker or a door its size. */
static void take_shape(const Reading *reading, const Object *object, const CwField *fields,
                       CwValue *entity) {
  const CwTiledLayout *layout = &reading->reader->layout;
  const CwValue *outline = cw_value_get(object->fields, "polygon");
  for (size_t i = 0; cw_fields_find(fields, "points") && i < cw_value_count(outline); i++) {
    const CwValue *corner = cw_value_item(outline, i);
    CwVec3 offset = cw_tiled_object_to_pixel(
        layout, cw_vec3(cw_value_get_number(corner, "x"), 0, cw_value_get_number(corner, "y")));
    cw_value_append_to(entity, "points",
                       cw_value_new_point(in_world(layout, pixel_at(reading, object, offset),
                                                   cw_value_get_point(entity, "at").y)));
  }
  CwVec3 size = {cw_value_get_number(object->fields, "width"), 0,
                 cw_value_get_number(object->fields, "height")};
  const CwField *field = cw_fields_find(fields, "size");
  if (!field || field->kind != CW_FIELD_VECTOR || !field->initial || size.x <= 0 || size.z <= 0)
    return;
  g_autoptr(CwValue) usual = cw_field_parse(field, field->initial, NULL);
  size = cw_transform_vector(&layout->to_world, cw_tiled_object_to_pixel(layout, size));
  cw_value_set_point(entity, "size", cw_vec3(fabs(size.x), cw_value_point(usual).y, fabs(size.z)));
}

/* Moves the properties that are named as fields into them. */
static bool take_fields(const CwField *fields, CwValue *properties, CwValue *entity,
                        GError **error) {
  for (const CwField *field = fields; field && field->name; field++) {
    const CwValue *given = cw_value_get(properties, field->name);
    if (!given)
      continue;
    CwValue *value = cw_value_kind(given) == CW_VALUE_TEXT
                         ? cw_field_parse(field, cw_value_text(given), error)
                         : cw_field_check(field, given, error);
    if (!value)
      return false;
    cw_value_set(entity, field->name, value);
    cw_value_set(properties, field->name, NULL);
  }
  return true;
}

static CwValue *as_type(const Reading *reading, const Object *object, const CwValue *common,
                        const char *name, GError **error) {
  CwLevel *level = reading->reader->level;
  if (!cw_catalog_type(level->catalog, name)) {
    g_autoptr(CwValue) nothing = cw_value_new_map();
    g_autoptr(CwValue) declared =
        cw_definition_check("entity_type", name, nothing, CW_UNKNOWN_KEEP, error);
    if (!declared)
      return NULL;
    cw_level_define(level, "entity_type", name, declared);
  }
  const CwField *fields = cw_catalog_type(level->catalog, name)->schema.fields;
  g_autoptr(CwValue) entity = cw_tiled_copy(common);
  g_autoptr(CwValue) properties = cw_tiled_copy(object->properties);
  cw_value_set_text(entity, "type", name);
  take_shape(reading, object, fields, entity);
  const CwField pose[] = {*cw_fields_find(cw_entity_fields, "pitch"),
                          *cw_fields_find(cw_entity_fields, "roll"),
                          *cw_fields_find(cw_entity_fields, "scale"),
                          {NULL}};
  if (!take_fields(fields, properties, entity, error) ||
      (reading->reader->is_ours && *cw_value_get_text(object->fields, "class") &&
       !take_fields(pose, properties, entity, error)))
    return NULL;
  if (reading->reader->is_ours)
    cw_value_set(properties, CW_TILED_ELEVATION, NULL);
  if (cw_value_count(properties) > 0)
    cw_value_set(entity, "properties", cw_value_ref(properties));
  return cw_entity_check(level->catalog, entity, CW_UNKNOWN_KEEP, error);
}

/* An export finds the tile, and its image, through a material. */
static void keep_tile(const Reading *reading, const CwTiledTile *tile, CwValue *kept) {
  g_autofree char *key = g_strdup_printf("%u %u %u", tile->set_index, tile->id, tile->flags);
  bool is_sparse = false;
  if (!cw_value_get(reading->tile_names, key))
    cw_value_set_text(
        reading->tile_names, key,
        g_quark_to_string(cw_tiled_define_material(
            reading->reader, tile, cw_tiled_material(reading->reader, tile, &is_sparse))));
  cw_value_set_text(kept, "tile", cw_value_get_text(reading->tile_names, key));
  cw_warn(reading->reader->warnings,
          _("the tile objects of the layer \"%s\" show as markers, without their art"),
          reading->layer_name);
}

static bool add_entity(const Reading *reading, const Object *object, GError **error) {
  static const char *const keys[] = {"class",    "width", "height",  "visible",
                                     "ellipse",  "point", "capsule", "polygon",
                                     "polyline", "text",  NULL};
  g_autoptr(CwValue) kept = cw_tiled_pick(object->fields, keys);
  g_autoptr(CwValue) common = cw_tiled_pick(object->fields, (const char *const[]){"name", NULL});
  if (!place(reading, object, common, kept, error))
    return false;
  if (object->tile.set)
    keep_tile(reading, &object->tile, kept);
  if (cw_value_count(object->types) > 0)
    cw_value_set(kept, "types", cw_value_ref(object->types));
  cw_value_set(common, "tiled", cw_value_ref(kept));
  cw_value_set_text(common, "layer", reading->layer_name);

  const char *type = cw_value_get_text(object->fields, "class");
  g_autoptr(GError) unsuited = NULL;
  g_autoptr(CwValue) entity = *type ? as_type(reading, object, common, type, &unsuited) : NULL;
  if (unsuited)
    cw_warn(reading->reader->warnings, _("objects of the class \"%s\" become points: %s"), type,
            unsuited->message);
  if (!entity && !(entity = as_type(reading, object, common, "point", error)))
    return false;
  /* Properties refer to objects by their ids. */
  CwLevel *level = reading->reader->level;
  int id = cw_tiled_integer(object->fields, "id", 0);
  if (id < 1 || cw_level_entity(level, (CwId)id) || level->entities.count >= CW_MAX_ENTITIES)
    return cw_level_add_copy(level, entity, error) != 0;
  cw_level_set_entity(level, (CwId)id, entity);
  return true;
}

bool cw_tiled_read_objects(CwTiledReader *reader, const CwValue *layer, const char *name,
                           GError **error) {
  g_autoptr(CwValue) templates = cw_value_new_map();
  g_autoptr(CwValue) tile_names = cw_value_new_map();
  Reading reading = {reader, layer, name, templates, tile_names};
  const CwValue *objects = cw_value_get(layer, "objects");
  for (size_t i = 0; i < cw_value_count(objects); i++) {
    const CwValue *instance = cw_value_item(objects, i);
    Object object = {.properties = cw_value_new_map(), .types = cw_value_new_map()};
    bool added =
        cw_value_kind(instance) == CW_VALUE_MAP
            ? resolve(&reading, instance, &object, error) && add_entity(&reading, &object, error)
            : cw_fail(error, CW_ERROR_INVALID, _("an object with named fields belongs here"));
    cw_value_unref(object.fields);
    cw_value_unref(object.properties);
    cw_value_unref(object.types);
    if (!added) {
      g_prefix_error(error, _("object %d: "), cw_tiled_integer(instance, "id", (int)i + 1));
      return false;
    }
  }
  return true;
}
