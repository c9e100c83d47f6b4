/* Objects become entities. */
#include "formats/tiled/reader.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/tiled/fields.h"
#include "formats/tiled/heights.h"
#include "schema/definitions.h"
#include "schema/schemas.h"

/* What an object has again in an export. */
#define KEPT_KEYS "class", CW_TILED_OBJECT_KEYS

/* An object, with what its class, its template and its tile give it. */
typedef struct {
  CwValue *fields, *properties, *types;
  CwValue *set;     /* the typed properties that aren't just its class's defaults */
  CwTiledTile tile; /* its `set` is NULL unless the object is a tile */
} Object;

typedef struct {
  CwTiledReader *reader;
  const CwValue *layer;
  const char *layer_name;
  CwValue *templates;  /* by path */
  CwValue *tile_names; /* a tile -> the material that stands for it */
} Reading;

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

/* In Tiled's order: the class, then the tile, the template and the instance. */
static void gather_properties(const CwTiledReader *reader, const CwValue *instance,
                              const CwValue *source, const char *source_path, Object *object) {
  const CwTiledProject *project = reader->project;
  const CwValue *const elements[] = {object->tile.element, source, instance};
  for (size_t i = 0; i < G_N_ELEMENTS(elements); i++)
    if (*cw_tiled_class(elements[i]))
      cw_value_set_text(object->fields, "class", cw_tiled_class(elements[i]));
  object->set = cw_tiled_copy(cw_value_get(object->tile.element, "own"));
  if (source)
    cw_tiled_overlay(object->set, cw_tiled_own_properties(project, source, source_path));
  cw_tiled_overlay(object->set, cw_tiled_own_properties(project, instance, reader->path));
  CwValue *usual =
      cw_tiled_class_members(project, cw_value_get_text(object->fields, "class"), "object");
  g_autoptr(CwValue) whole = cw_value_new_map();
  cw_tiled_set_complete(project, whole, cw_tiled_overlay(usual, cw_value_ref(object->set)));
  object->properties = cw_tiled_properties(whole);
  cw_tiled_check_numbers(object->properties, reader->warnings);
  object->types = cw_value_new_map();
  cw_tiled_note_types(whole, object->types);
}

static bool resolve(const Reading *reading, const CwValue *instance, Object *object,
                    GError **error) {
  CwTiledReader *reader = reading->reader;
  const char *named = cw_value_get_text(instance, "template");
  g_autofree char *path = *named ? cw_path_beside(reader->path, named) : NULL;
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
    const CwTiledTileset *set = cw_tiled_tileset_add(reader, entry, path, error);
    if (!set ||
        !cw_tiled_find_tile(reader, gid_of(source), set,
                            (uint32_t)cw_tiled_integer(entry, "firstgid", 1), &object->tile, error))
      return false;
  }
  /* An instance's shape replaces its template's. */
  const char *const *shapes =
      CW_WORDS("point", "ellipse", "capsule", "polygon", "polyline", "text");
  g_autoptr(CwValue) own_shape = cw_tiled_pick(instance, shapes);
  for (; cw_value_count(own_shape) > 0 && *shapes; shapes++)
    cw_value_set(object->fields, *shapes, cw_value_ref(cw_value_get(own_shape, *shapes)));
  cw_tiled_warn_of_unknown(reader->warnings, object->fields, "object",
                           CW_WORDS(KEPT_KEYS, "x", "y", "rotation", "gid", "template"));
  gather_properties(reader, instance, source, path, object);
  return true;
}

/* One attempt to make an entity of some type. */
typedef struct {
  const Reading *reading;
  const Object *object;
  CwValue *entity;
  CwValue *properties; /* those that no field has taken */
  CwValue *types;
  bool has_references;
} Making;

/* A field that refers to objects is filled in later, and until then has any value. */
static bool take_references(Making *making, const CwField *field, const CwValue *given) {
  const CwValue *note = cw_value_get(making->types, field->name);
  CwValue *ids = cw_tiled_field_references(field, given, note);
  if (!ids)
    return false;
  CwValue *noted = cw_tiled_copy(note);
  cw_value_set(noted, "ids", ids);
  cw_value_set(making->types, field->name, noted);
  /* In Tiled, 0 is no object. */
  if (field->kind == CW_FIELD_POINT && cw_value_number(cw_value_item(ids, 0)) != 0)
    cw_value_set_point(making->entity, field->name, cw_vec3(0, 0, 0));
  making->has_references = true;
  return true;
}

/* Moves the properties that are named as fields into them. */
static bool take_fields(Making *making, const CwField *fields, GError **error) {
  for (const CwField *field = fields; field && field->name; field++) {
    g_autoptr(CwValue) given = cw_value_ref(cw_value_get(making->properties, field->name));
    cw_value_set(making->properties, field->name, NULL);
    bool is_set = cw_value_get(making->object->set, field->name) != NULL;
    /* Tiled has no unset value but the empty one. */
    bool is_blank = cw_value_kind(given) == CW_VALUE_TEXT && !*cw_value_text(given) &&
                    (!is_set || field->kind == CW_FIELD_COLOR);
    if (!given || is_blank || take_references(making, field, given))
      continue;
    g_autoptr(GError) unsuited = NULL;
    CwValue *value = cw_tiled_field_read(field, given, cw_value_get(making->types, field->name),
                                         is_set ? error : &unsuited);
    if (!value && is_set)
      return false;
    if (unsuited)
      cw_warn(making->reading->reader->warnings, _("a default of the class \"%s\" is left out: %s"),
              cw_value_get_text(making->object->fields, "class"), unsuited->message);
    cw_value_set(making->entity, field->name, value);
  }
  return true;
}

static CwTiledShape shape_of(const Reading *reading, const Object *object) {
  return (CwTiledShape){&reading->reader->layout, object->fields,
                        object->tile.set ? object->tile.set->source : NULL,
                        cw_tiled_offset(reading->layer), reading->reader->is_ours};
}

/* What leads an export back from the entity's pose to the object's x, y and rotation. */
static void keep_anchor(const CwTiledShape *shape, const CwValue *entity, CwValue *kept) {
  double rotation = fmod(cw_value_get_number(shape->object, "rotation"), 3600);
  CwTransform unturn = cw_transform_make(cw_vec3(0, 0, 0), rotation, 0, 0, cw_vec3(1, 1, 1));
  CwVec3 pixel = cw_transform_point(&shape->layout->to_screen, cw_value_get_point(entity, "at"));
  CwVec3 back = cw_transform_vector(&unturn, cw_subtract(cw_tiled_shape_origin(shape), pixel));
  if (cw_length(back) > 1e-3)
    cw_value_set_point(kept, "anchor",
                       cw_vec3(round(back.x * 1e6) / 1e6, 0, round(back.z * 1e6) / 1e6));
  if (rotation != -cw_value_get_number(entity, "yaw"))
    cw_value_set_number(kept, "turn", rotation + cw_value_get_number(entity, "yaw"));
}

static void warn_of_fit(const Making *making, const CwTiledShape *shape, CwFootprint footprint,
                        CwShapeFit fit, bool property_differs) {
  const char *format = NULL;
  if (property_differs && shape->is_ours)
    format = _("objects of the type \"%s\" go by their shape (%s), where a property disagrees");
  else if (property_differs)
    format = _("objects of the type \"%s\" go by their property, where their shape (%s) disagrees");
  else if (fit == CW_FIT_UNUSED)
    format = _("objects of the type \"%s\" take only a position from their shape (%s)");
  else if (fit == CW_FIT_ROUGH && footprint.kind == CW_FOOTPRINT_BOX)
    format = _("objects of the type \"%s\" become the box round their shape (%s)");
  else if (fit == CW_FIT_ROUGH && footprint.kind == CW_FOOTPRINT_CIRCLE)
    format = _("objects of the type \"%s\" become a circle as narrow as their shape (%s)");
  else if (fit == CW_FIT_ROUGH)
    format = _("objects of the type \"%s\" take only the two ends of their shape (%s)");
  if (format)
    cw_warn(making->reading->reader->warnings, format, cw_value_get_text(making->entity, "type"),
            cw_tiled_shape_name(shape));
}

static bool take_shape(Making *making, const CwField *fields, GError **error) {
  const CwTiledReader *reader = making->reading->reader;
  const CwTiledLayout *layout = &reader->layout;
  CwTiledShape shape = shape_of(making->reading, making->object);
  CwFootprint footprint = cw_tiled_footprint(fields);
  const char *name = footprint.field ? footprint.field->name : NULL;
  g_autoptr(CwValue) stated = cw_value_ref(cw_value_get(making->entity, name));
  g_autoptr(CwValue) drawn = cw_tiled_pick(making->entity, CW_WORDS("scale"));
  CwShapeFit fit = cw_tiled_shape_read(&shape, footprint, drawn);
  bool is_drawn = fit == CW_FIT_EXACT || fit == CW_FIT_ROUGH;
  /* In an export, it is the shape that was edited. Elsewhere, someone chose to add the property. */
  bool differs = is_drawn && stated && cw_value_get(making->object->set, name) &&
                 !cw_tiled_alike_from_above(stated, cw_value_get(drawn, name));
  bool is_overruled = differs && !reader->is_ours;
  warn_of_fit(making, &shape, footprint, fit, differs);
  CwVec3 at = cw_value_get_point(drawn, "at");
  if (!(cw_length(at) <= CW_MAX_COORDINATE))
    return cw_fail(error, CW_ERROR_LIMIT, _("it lies more than 1,000 km from the origin"));
  if (layout->orientation == CW_TILED_HEXAGONAL && !reader->is_ours && !is_drawn)
    at = cw_grid_centre(&layout->grid, cw_grid_cell_at(&layout->grid, at.x, at.z));
  at.y = cw_tiled_number(making->object->properties, CW_TILED_ELEVATION,
                         cw_tiled_number(making->reading->layer, "elevation", NAN));
  CwTiledHeights heights = {reader->level, footprint, !isnan(at.y), reader->warnings};
  at.y = heights.has_elevation ? at.y : cw_tiled_ground(reader->level, at);
  cw_value_set_point(making->entity, "at", at);
  if (cw_value_get_number(drawn, "yaw") != 0)
    cw_value_set_number(making->entity, "yaw", cw_value_get_number(drawn, "yaw"));
  if (!is_drawn || is_overruled)
    return true;
  if (footprint.kind == CW_FOOTPRINT_ROUTE && !cw_value_get(making->object->set, "loop"))
    cw_value_set(making->entity, "loop", cw_value_ref(cw_value_get(drawn, "loop")));
  cw_value_set(making->entity, name, cw_value_ref(cw_value_get(drawn, name)));
  bool refers = cw_value_get(cw_value_get(making->types, name), "ids") != NULL;
  cw_value_set(making->types, name, NULL);
  cw_tiled_heights_read(&heights, refers ? NULL : stated, making->properties, making->entity);
  return true;
}

static const CwEntityType *declare(CwLevel *level, const char *name, GError **error) {
  if (!cw_catalog_type(level->catalog, name)) {
    g_autoptr(CwValue) nothing = cw_value_new_map();
    g_autoptr(CwValue) declared =
        cw_definition_check("entity_type", name, nothing, CW_UNKNOWN_KEEP, error);
    if (!declared)
      return NULL;
    cw_level_define(level, "entity_type", name, declared);
  }
  return cw_catalog_type(level->catalog, name);
}

static CwValue *as_type(const Reading *reading, const Object *object, const CwValue *common,
                        const char *name, bool *has_references, GError **error) {
  const CwTiledReader *reader = reading->reader;
  const CwEntityType *type = declare(reader->level, name, error);
  if (!type)
    return NULL;
  g_autoptr(CwValue) entity = cw_tiled_copy(common);
  g_autoptr(CwValue) properties = cw_tiled_copy(object->properties);
  g_autoptr(CwValue) types = cw_tiled_copy(object->types);
  Making making = {reading, object, entity, properties, types};
  cw_value_set_text(entity, "type", name);
  const CwField exported[] = {*cw_fields_find(cw_entity_fields, "pitch"),
                              *cw_fields_find(cw_entity_fields, "roll"),
                              *cw_fields_find(cw_entity_fields, "scale"),
                              *cw_fields_find(cw_entity_fields, CW_KEY_LOGIC_WIRES),
                              {NULL}};
  bool is_exported = reader->is_ours && *cw_value_get_text(object->fields, "class");
  if (!take_fields(&making, type->schema.fields, error) ||
      !take_fields(&making, is_exported ? exported : NULL, error) ||
      !take_shape(&making, type->schema.fields, error))
    return NULL;
  if (reader->is_ours)
    cw_value_set(properties, CW_TILED_ELEVATION, NULL);
  if (cw_value_count(properties) > 0)
    cw_value_set(entity, "properties", cw_value_ref(properties));
  CwValue *kept = cw_tiled_copy(cw_value_get(common, "tiled"));
  CwTiledShape shape = shape_of(reading, object);
  keep_anchor(&shape, entity, kept);
  if (cw_value_count(types) > 0)
    cw_value_set(kept, "types", cw_value_ref(types));
  cw_value_set(entity, "tiled", kept);
  *has_references = making.has_references;
  return cw_entity_check(reader->level->catalog, entity, CW_UNKNOWN_KEEP, error);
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
  g_autoptr(CwValue) kept = cw_tiled_pick(object->fields, CW_WORDS(KEPT_KEYS));
  g_autoptr(CwValue) common = cw_tiled_pick(object->fields, CW_WORDS("name"));
  if (object->tile.set)
    keep_tile(reading, &object->tile, kept);
  if (cw_tiled_number(kept, "opacity", 1) != 1)
    cw_warn(reading->reader->warnings, _("the opacity of objects has no effect"));
  cw_value_set(common, "tiled", cw_value_ref(kept));
  cw_value_set_text(common, "layer", reading->layer_name);

  const char *type = cw_value_get_text(object->fields, "class");
  g_autoptr(GError) unsuited = NULL;
  bool has_references = false;
  g_autoptr(CwValue) entity =
      *type ? as_type(reading, object, common, type, &has_references, &unsuited) : NULL;
  /* Many maps have a ladder or a lift of their own making. */
  if (unsuited && cw_builtin_entity_type(type) && !cw_released_entity_type(type)) {
    g_autoptr(CwValue) blank = cw_value_new_map();
    cw_warn(reading->reader->warnings,
            _("the class \"%s\" becomes a type of your own, not the built-in one: %s"), type,
            unsuited->message);
    g_clear_error(&unsuited);
    cw_level_define(reading->reader->level, "entity_type", type, blank);
    entity = as_type(reading, object, common, type, &has_references, &unsuited);
  }
  if (unsuited)
    cw_warn(reading->reader->warnings, _("objects of the class \"%s\" become points: %s"), type,
            unsuited->message);
  if (!entity && !(entity = as_type(reading, object, common, "point", &has_references, error)))
    return false;
  /* Properties refer to objects by their ids. */
  CwLevel *level = reading->reader->level;
  CwId id = (CwId)MAX(0, cw_tiled_integer(object->fields, "id", 0));
  if (id == 0 || cw_level_entity(level, id) || level->entities.count >= CW_MAX_ENTITIES)
    id = cw_level_add_copy(level, entity, error);
  else
    cw_level_set_entity(level, id, entity);
  if (has_references)
    g_array_append_val(reading->reader->referrers, id);
  return id != 0;
}

bool cw_tiled_read_objects(CwTiledReader *reader, const CwValue *layer, const char *name,
                           GError **error) {
  g_autoptr(CwValue) templates = cw_value_new_map();
  g_autoptr(CwValue) tile_names = cw_value_new_map();
  Reading reading = {reader, layer, name, templates, tile_names};
  const CwValue *objects = cw_value_get(layer, "objects");
  for (size_t i = 0; i < cw_value_count(objects); i++) {
    const CwValue *instance = cw_value_item(objects, i);
    Object object = {0};
    bool added =
        cw_value_kind(instance) == CW_VALUE_MAP
            ? resolve(&reading, instance, &object, error) && add_entity(&reading, &object, error)
            : cw_fail(error, CW_ERROR_INVALID, _("an object with named fields belongs here"));
    cw_value_unref(object.fields);
    cw_value_unref(object.properties);
    cw_value_unref(object.types);
    cw_value_unref(object.set);
    if (!added) {
      g_prefix_error(error, _("object %d: "), cw_tiled_integer(instance, "id", (int)i + 1));
      return false;
    }
  }
  return true;
}
