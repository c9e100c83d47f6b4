#include "world/entity.h"

#include "base/size_limits.h"
#include "base/text.h"
#include "schema/schemas.h"
#include "world/tile.h"

static const CwField *fields_of(const CwCatalog *catalog, const CwValue *values) {
  static const CwField none[] = {{NULL}};
  const CwEntityType *type = cw_catalog_type(catalog, cw_value_get_text(values, CW_KEY_TYPE));
  return type ? type->schema.fields : none;
}

CwTransform cw_entity_pose(const CwValue *values) {
  const CwValue *scale = cw_value_get(values, CW_KEY_SCALE);
  return cw_transform_make(
      cw_value_get_point(values, CW_KEY_AT), cw_value_get_number(values, CW_KEY_YAW),
      cw_value_get_number(values, CW_KEY_PITCH), cw_value_get_number(values, CW_KEY_ROLL),
      scale ? cw_value_point(scale) : cw_vec3(1, 1, 1));
}

const CwValue *cw_part_get(const CwPart *part, const char *field) {
  const CwValue *value = cw_value_get(part->values, field);
  return value ? value : cw_value_get(part->defaults, field);
}

CwBox cw_part_box(const CwPart *part) {
  if (!cw_part_get(part, CW_KEY_SIZE) || part->type == &cw_live_prop_type) {
    const CwMesh *shape = part->model ? cw_model_collision_mesh(part->model) : NULL;
    return shape ? cw_transform_box(&part->model->transform, shape->bounds) : (CwBox){0};
  }
  CwVec3 size = cw_value_point(cw_part_get(part, CW_KEY_SIZE));
  return (CwBox){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}

int cw_part_clip(const CwPart *part) {
  const CwRig *rig = cw_model_rig(part->model);
  if (!cw_skeleton_is_animated(rig->skeleton))
    return -1;
  const char *name = cw_part_text(part, CW_KEY_CLIP);
  return *name ? cw_skeleton_find_clip(rig->skeleton, name) : rig->clips[CW_ROLE_IDLE];
}

/* From a model's meshes to a box. One that is deeper than it is wide is turned to lie across. */
static CwTransform stretch(const CwModel *model, CwBox box) {
  CwBox own = cw_transform_box(&model->transform, cw_model_mesh(model)->bounds);
  bool deep = own.high.z - own.low.z > 1.5 * (own.high.x - own.low.x);
  CwTransform turn = cw_transform_make(cw_vec3(0, 0, 0), deep ? 90 : 0, 0, 0, cw_vec3(1, 1, 1));
  own = cw_transform_box(&turn, own);
  CwVec3 from = cw_subtract(own.high, own.low), to = cw_subtract(box.high, box.low);
  CwTransform fit = cw_transform_make(
      cw_vec3(0, 0, 0), 0, 0, 0,
      cw_vec3(to.x / MAX(from.x, 1e-3), to.y / MAX(from.y, 1e-3), to.z / MAX(from.z, 1e-3)));
  fit.origin = cw_subtract(cw_box_centre(box), cw_transform_vector(&fit, cw_box_centre(own)));
  turn = cw_transform_compose(&turn, &model->transform);
  return cw_transform_compose(&fit, &turn);
}

CwTransform cw_door_pose(const CwPart *door, const CwModel *model, double opening) {
  /* A little of an open door stays in sight. */
  const double travel = 0.92 * opening;
  CwBox box = cw_part_box(door);
  const char *motion = cw_part_text(door, CW_KEY_MOTION);
  CwTransform pose = stretch(model, box), move = cw_transform_identity();
  if (g_str_equal(motion, "swing")) {
    CwVec3 hinge = {box.low.x, 0, 0};
    move = cw_transform_make(cw_vec3(0, 0, 0), 90 * travel, 0, 0, cw_vec3(1, 1, 1));
    move.origin = cw_subtract(hinge, cw_transform_vector(&move, hinge));
  } else if (g_str_equal(motion, "slide")) {
    move.origin.x = 2 * box.low.x * travel;
  } else {
    move.origin.y = box.high.y * travel;
  }
  pose = cw_transform_compose(&move, &pose);
  return cw_transform_compose(&door->transform, &pose);
}

static CwBox part_bounds(const CwPart *part, const CwField *fields) {
  CwBox bounds = {part->transform.origin, part->transform.origin};
  if (part->model) {
    const CwMesh *shape = part->is_marker ? NULL : cw_model_collision_mesh(part->model);
    CwBox local =
        cw_box_union(cw_model_mesh(part->model)->bounds, shape ? shape->bounds : cw_box_empty());
    bounds = cw_box_union(bounds, cw_transform_box(&part->mesh_transform, local));
  }
  if (part->type == &cw_door_type)
    bounds = cw_box_union(bounds, cw_transform_box(&part->transform, cw_part_box(part)));
  if (part->type->traits & CW_TRAIT_STRUCTURE)
    bounds.high.y += cw_part_number(part, CW_KEY_SILL) + cw_part_number(part, CW_KEY_HEIGHT);
  for (const CwField *field = fields; field->name; field++) {
    const CwValue *value = cw_value_get(part->values, field->name);
    if (value && field->kind == CW_FIELD_POINT)
      bounds = cw_box_add(bounds, cw_value_point(value));
    for (size_t i = 0; field->kind == CW_FIELD_POINTS && i < cw_value_count(value); i++)
      bounds = cw_box_add(bounds, cw_value_point(cw_value_item(value, i)));
  }
  return bounds;
}

/* A prefab's member of a type that a library might have declared hasn't been checked yet. */
static const CwEntityType *type_of(const CwEntityType *named, const CwValue *values) {
  const CwValue *shown = named == &cw_prop_type ? cw_value_get(values, CW_KEY_SHOWN) : NULL;
  if (named == &cw_prop_type &&
      (cw_value_get_number(values, CW_KEY_HEALTH) > 0 ||
       cw_value_get_bool(values, CW_KEY_HIDEABLE) || (shown && !cw_value_bool(shown))))
    return &cw_live_prop_type;
  if (!named || named->declared)
    return &cw_custom_type;
  g_autoptr(CwValue) checked =
      named->since > 1 ? cw_fields_check(named->schema.fields, NULL, values, CW_UNKNOWN_KEEP, NULL)
                       : NULL;
  if (checked && named == &cw_tile_type && cw_value_get_bool(values, CW_KEY_MISFIT))
    return &cw_misfit_tile_type;
  return checked || named->since <= 1 ? named : &cw_custom_type;
}

static CwTransform mesh_transform_of(const CwPart *part, bool has_own_model) {
  if (part->type == &cw_door_type && has_own_model)
    return cw_door_pose(part, part->model,
                        cw_part_bool(part, CW_KEY_OPEN) && !cw_part_bool(part, CW_KEY_LOCKED));
  CwTransform own = part->type->traits & CW_TRAIT_STRETCHED && has_own_model
                        ? stretch(part->model, cw_part_box(part))
                        : part->model->transform;
  if (part->type->traits & CW_TRAIT_TILE)
    own.origin =
        cw_add(own.origin, cw_tile_offset(part->model, cw_tile_slot(cw_part_get(part, CW_KEY_SLOT)),
                                          cw_part_number(part, CW_KEY_MODULE)));
  return cw_transform_compose(&part->transform, &own);
}

static void show_own_npc(const CwCatalog *catalog, CwPart *spawner) {
  const CwValue *npc = cw_catalog_find(catalog, "npc", cw_part_text(spawner, CW_KEY_NPC));
  const char *model = cw_value_get_text(npc, CW_KEY_MODEL);
  const CwValue *agent = cw_catalog_find(catalog, "agent", cw_value_get_text(npc, CW_KEY_AGENT));
  double height =
      cw_value_get_number(cw_value_get_number(npc, CW_KEY_HEIGHT) > 0 ? npc : agent, CW_KEY_HEIGHT);
  if (!cw_catalog_find(catalog, "model", model) || height <= 0)
    return;
  cw_model_unref(spawner->model);
  spawner->model = cw_model_ref(cw_catalog_model(catalog, model));
  CwTransform fit = cw_model_fit(spawner->model, height);
  fit = cw_transform_compose(&fit, &spawner->model->transform);
  spawner->mesh_transform = cw_transform_compose(&spawner->transform, &fit);
}

static CwPart make_part(const CwCatalog *catalog, const CwValue *values,
                        const CwTransform *transform) {
  CwPart part = {.type_name = g_intern_string(cw_value_get_text(values, CW_KEY_TYPE)),
                 .values = cw_value_ref(values),
                 .transform = *transform};
  part.defaults = cw_value_ref(cw_catalog_type_defaults(catalog, part.type_name));
  const CwEntityType *type = cw_catalog_type(catalog, part.type_name);
  part.type = type_of(type, values);
  const char *model = cw_part_text(&part, CW_KEY_MODEL);
  bool has_own_model =
      type && cw_fields_find(type->schema.fields, "model") && model[0] && !type->fit;
  part.is_marker = !has_own_model || part.type->traits & CW_TRAIT_ANIMATED;
  if (!has_own_model)
    model = (type && type->declared ? type : part.type)->marker;
  if (part.type->choose_model)
    model = part.type->choose_model(values, cw_catalog_definitions(catalog));
  if (model && model[0]) {
    part.model = cw_model_ref(cw_catalog_model(catalog, model));
    part.mesh_transform = mesh_transform_of(&part, has_own_model);
  }
  if (part.type == &cw_spawner_type)
    show_own_npc(catalog, &part);
  part.bounds = part_bounds(&part, fields_of(catalog, values));
  return part;
}

/* The prefabs that are being expanded, so that one that holds itself ends. */
typedef struct Nest {
  const CwValue *prefab;
  const struct Nest *outer;
  int depth;
  const CwValue *instances;
} Nest;

typedef struct {
  const CwCatalog *catalog;
  GArray *parts;
  CwOverflow overflow;
} Expansion;

static const CwValue *prefab_to_expand(Expansion *expansion, const CwValue *values,
                                       const Nest *nest) {
  if (!cw_has_type(values, &cw_prefab_type))
    return NULL;
  const CwValue *prefab =
      cw_catalog_find(expansion->catalog, "prefab", cw_value_get_text(values, CW_KEY_PREFAB));
  if (cw_value_count(cw_value_get(prefab, CW_KEY_ENTITIES)) == 0)
    return NULL;
  if (nest && nest->depth >= CW_MAX_NESTING) {
    expansion->overflow = CW_OVERFLOW_DEPTH;
    return NULL;
  }
  for (; nest; nest = nest->outer)
    if (nest->prefab == prefab) {
      expansion->overflow = CW_OVERFLOW_CYCLE;
      return NULL;
    }
  return prefab;
}

static bool has_room(Expansion *expansion) {
  if (expansion->parts->len < CW_MAX_PREFAB_PARTS)
    return true;
  expansion->overflow = CW_OVERFLOW_PARTS;
  return false;
}

static void add_fittings(Expansion *expansion, const CwPart *owner) {
  g_autoptr(CwValue) complete = cw_value_merge(owner->defaults, owner->values);
  g_autoptr(GArray) poses = g_array_new(false, false, sizeof(CwTransform));
  owner->type->fit(complete, poses);
  g_autoptr(CwValue) prop = cw_value_new_map();
  cw_set_type(prop, &cw_prop_type);
  cw_value_set_text(prop, CW_KEY_MODEL, cw_part_text(owner, CW_KEY_MODEL));
  for (guint i = 0; i < poses->len && has_room(expansion); i++) {
    CwPart part = make_part(expansion->catalog, prop, &g_array_index(poses, CwTransform, i));
    g_array_append_val(expansion->parts, part);
  }
}

static void add_part(Expansion *expansion, const CwValue *values, const CwTransform *transform,
                     const Nest *nest) {
  CwPart part = make_part(expansion->catalog, values, transform);
  part.instances = nest ? cw_value_ref(nest->instances) : NULL;
  g_array_append_val(expansion->parts, part);
  if (part.type->fit)
    add_fittings(expansion, &part);
}

static void add_parts(Expansion *expansion, const CwValue *values, const CwTransform *transform,
                      const Nest *outer) {
  const CwValue *prefab = prefab_to_expand(expansion, values, outer);
  if (!prefab) {
    add_part(expansion, values, transform, outer);
    return;
  }
  g_autoptr(CwValue) instances = outer ? cw_value_copy(outer->instances) : cw_value_new_list();
  cw_value_append(instances, cw_value_ref(values));
  Nest nest = {prefab, outer, outer ? outer->depth + 1 : 1, instances};
  const CwValue *members = cw_value_get(prefab, CW_KEY_ENTITIES);
  for (size_t i = 0; i < cw_value_count(members) && has_room(expansion); i++) {
    CwTransform local = cw_entity_pose(cw_value_item(members, i));
    CwTransform world = cw_transform_compose(transform, &local);
    g_autoptr(CwValue) placed =
        cw_entity_transformed(expansion->catalog, cw_value_item(members, i), transform);
    add_parts(expansion, placed, &world, &nest);
  }
}

static GQuark optional_quark(const char *name) {
  return name[0] ? g_quark_from_string(name) : 0;
}

static CwEntity *make_entity(const CwCatalog *catalog, CwId id, const CwValue *values,
                             const CwValue *plants, bool expands) {
  CwTransform transform = cw_entity_pose(values);
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(CwPart));
  Expansion expansion = {catalog, parts};
  if (expands)
    add_parts(&expansion, values, &transform, NULL);
  else
    add_part(&expansion, values, &transform, NULL);
  for (size_t i = 0; i < cw_value_count(plants) && has_room(&expansion); i++) {
    CwTransform pose = cw_entity_pose(cw_value_item(plants, i));
    add_parts(&expansion, cw_value_item(plants, i), &pose, NULL);
  }
  CwEntity *entity = g_atomic_rc_box_new(CwEntity);
  *entity = (CwEntity){
      .id = id,
      .values = cw_value_ref(values),
      .type = cw_has_type(values, &cw_prefab_type) ? &cw_prefab_type
                                                   : g_array_index(parts, CwPart, 0).type,
      .type_name = g_intern_string(cw_value_get_text(values, CW_KEY_TYPE)),
      .at = transform.origin,
      .layer = optional_quark(cw_value_get_text(values, CW_KEY_LAYER)),
      .group = optional_quark(cw_value_get_text(values, CW_KEY_GROUP)),
      .bounds = {transform.origin, transform.origin},
      .plants = cw_value_ref(plants),
      .part_count = parts->len,
      .parts = g_memdup2(parts->data, parts->len * sizeof(CwPart)),
      .overflow = expansion.overflow,
  };
  for (size_t i = 0; i < entity->part_count; i++)
    entity->bounds = cw_box_union(entity->bounds, entity->parts[i].bounds);
  return entity;
}

CwEntity *cw_entity_new_planted(const CwCatalog *catalog, CwId id, const CwValue *values,
                                const CwValue *plants) {
  return make_entity(catalog, id, values, plants, true);
}

CwEntity *cw_entity_new_unexpanded(const CwCatalog *catalog, CwId id, const CwValue *values) {
  return make_entity(catalog, id, values, NULL, false);
}

CwEntity *cw_entity_new(const CwCatalog *catalog, CwId id, const CwValue *values) {
  return cw_entity_new_planted(catalog, id, values, NULL);
}

CwEntity *cw_entity_with_part(const CwEntity *entity, size_t index, const CwPart *part) {
  CwEntity *copy = g_atomic_rc_box_new(CwEntity);
  *copy = *entity;
  cw_value_ref(copy->values);
  cw_value_ref(copy->plants);
  copy->parts = g_memdup2(entity->parts, entity->part_count * sizeof(CwPart));
  copy->parts[index] = *part;
  copy->bounds = cw_box_union(copy->bounds, part->bounds);
  for (size_t i = 0; i < copy->part_count; i++) {
    cw_value_ref(copy->parts[i].values);
    cw_value_ref(copy->parts[i].defaults);
    cw_value_ref(copy->parts[i].instances);
    cw_model_ref(copy->parts[i].model);
  }
  return copy;
}

CwEntity *cw_entity_ref(const CwEntity *entity) {
  return g_atomic_rc_box_acquire((void *)entity);
}

static void clear_entity(void *data) {
  CwEntity *entity = data;
  for (size_t i = 0; i < entity->part_count; i++) {
    cw_value_unref(entity->parts[i].values);
    cw_value_unref(entity->parts[i].defaults);
    cw_value_unref(entity->parts[i].instances);
    cw_model_unref(entity->parts[i].model);
  }
  g_free(entity->parts);
  cw_value_unref(entity->plants);
  cw_value_unref(entity->values);
}

void cw_entity_unref(CwEntity *entity) {
  if (entity)
    g_atomic_rc_box_release_full(entity, clear_entity);
}

bool cw_entity_equal(const CwEntity *a, const CwEntity *b) {
  bool equal = a->part_count == b->part_count && a->overflow == b->overflow &&
               cw_value_equal(a->values, b->values);
  for (size_t i = 0; equal && i < a->part_count; i++)
    equal = a->parts[i].model == b->parts[i].model &&
            a->parts[i].is_marker == b->parts[i].is_marker &&
            a->parts[i].type == b->parts[i].type &&
            cw_transform_equal(&a->parts[i].mesh_transform, &b->parts[i].mesh_transform) &&
            cw_box_equal(a->parts[i].bounds, b->parts[i].bounds) &&
            cw_value_equal(a->parts[i].instances, b->parts[i].instances) &&
            cw_value_equal(a->parts[i].values, b->parts[i].values) &&
            cw_value_equal(a->parts[i].defaults, b->parts[i].defaults);
  return equal;
}

const char *cw_entity_title(const CwEntity *entity) {
  static const char *const keys[] = {"name", "model", "prefab", "effect", "pattern", "sound"};
  size_t count = entity->type->traits & CW_TRAIT_ANIMATED ? 1 : G_N_ELEMENTS(keys);
  for (size_t i = 0; i < count; i++)
    if (cw_value_get_text(entity->values, keys[i])[0])
      return cw_value_get_text(entity->values, keys[i]);
  return entity->type_name;
}

char *cw_suggest_entity_type(const CwCatalog *catalog, const char *name) {
  size_t count = cw_catalog_type_count(catalog);
  g_autofree const char **names = g_new(const char *, count);
  for (size_t i = 0; i < count; i++)
    names[i] = cw_catalog_type_at(catalog, i)->schema.name;
  return cw_suggest(name, names, count);
}

static CwValue *refuse_type(const CwCatalog *catalog, const char *name, GError **error) {
  g_autofree char *hint = cw_suggest_entity_type(catalog, name);
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no entity type \"%s\".%s"), name, hint);
}

CwValue *cw_entity_check(const CwCatalog *catalog, const CwValue *values, CwUnknownKeys unknown,
                         GError **error) {
  const char *type = cw_value_get_text(values, CW_KEY_TYPE);
  bool strict = unknown == CW_UNKNOWN_REFUSE;
  if (strict && cw_value_get(values, CW_KEY_TYPE) && !cw_catalog_type(catalog, type))
    return refuse_type(catalog, type, error);
  /* A declared type may have changed since the file was saved; its entities must still open. */
  const CwField *fields =
      !strict && cw_catalog_find(catalog, "entity_type", type) ? NULL : fields_of(catalog, values);
  g_autoptr(CwValue) checked = cw_fields_check(cw_entity_fields, fields, values, unknown, error);
  if (checked && strict &&
      !(cw_catalog_check_references(catalog, cw_entity_fields, checked, error) &&
        cw_catalog_check_references(catalog, fields, checked, error)))
    return NULL;
  return g_steal_pointer(&checked);
}

/* Rounds off the dust of turning, which would otherwise fill the file with digits. */
static double tidy(double number) {
  return round(number * 1e6) / 1e6 + 0.0;
}

static CwValue *tidy_point(CwVec3 point) {
  return cw_value_new_point(cw_vec3(tidy(point.x), tidy(point.y), tidy(point.z)));
}

static void set_angle(CwValue *values, const char *key, double degrees) {
  cw_value_set(values, key, tidy(degrees) == 0 ? NULL : cw_value_new_number(tidy(degrees)));
}

static void set_pose(CwValue *values, CwTransform pose) {
  if (cw_dot(pose.x, cw_cross(pose.y, pose.z)) < 0)
    pose.x = cw_scale(pose.x, -1);
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
  cw_transform_angles(&pose, &yaw, &pitch, &roll);
  set_angle(values, "yaw", yaw);
  set_angle(values, "pitch", pitch);
  set_angle(values, "roll", roll);
  CwVec3 scale = {cw_length(pose.x), cw_length(pose.y), cw_length(pose.z)};
  cw_value_set(values, "scale",
               cw_distance(scale, cw_vec3(1, 1, 1)) < 1e-6 ? NULL : tidy_point(scale));
}

static bool only_moves(const CwTransform *transform) {
  CwTransform identity = cw_transform_identity();
  return cw_distance(transform->x, identity.x) + cw_distance(transform->y, identity.y) +
             cw_distance(transform->z, identity.z) ==
         0;
}

CwValue *cw_entity_transformed(const CwCatalog *catalog, const CwValue *values,
                               const CwTransform *transform) {
  CwValue *moved = cw_value_copy(values);
  CwTransform own = cw_entity_pose(values);
  CwTransform pose = cw_transform_compose(transform, &own);
  cw_value_set(moved, "at", tidy_point(pose.origin));
  if (!only_moves(transform))
    set_pose(moved, pose);
  for (const CwField *field = fields_of(catalog, values); field->name; field++) {
    const CwValue *value = cw_value_get(values, field->name);
    if (value && field->kind == CW_FIELD_POINT)
      cw_value_set(moved, field->name,
                   tidy_point(cw_transform_point(transform, cw_value_point(value))));
    if (value && field->kind == CW_FIELD_POINTS) {
      CwValue *points = cw_value_new_list();
      for (size_t i = 0; i < cw_value_count(value); i++)
        cw_value_append(points, tidy_point(cw_transform_point(
                                    transform, cw_value_point(cw_value_item(value, i)))));
      cw_value_set(moved, field->name, points);
    }
  }
  return moved;
}

CwValue *cw_definition_thing(const char *kind, const char *name) {
  static const struct {
    const char *kind;
    const CwEntityType *type;
  } placers[] = {{"entity_type"},
                 {"model", &cw_prop_type},
                 {"tileset", &cw_tile_type},
                 {"prefab", &cw_prefab_type},
                 {"pattern", &cw_feature_type},
                 {"npc", &cw_spawner_type}};
  for (size_t i = 0; i < G_N_ELEMENTS(placers); i++) {
    if (!g_str_equal(kind, placers[i].kind))
      continue;
    CwValue *thing = cw_value_new_map();
    cw_value_set_text(thing, placers[i].type ? kind : CW_KEY_TYPE, name);
    if (placers[i].type)
      cw_set_type(thing, placers[i].type);
    return thing;
  }
  return NULL;
}

static const CwValue *pattern_of(const CwCatalog *catalog, const CwValue *values) {
  return cw_has_type(values, &cw_feature_type)
             ? cw_catalog_find(catalog, "pattern", cw_value_get_text(values, CW_KEY_PATTERN))
             : NULL;
}

const char *cw_entity_shape(const CwCatalog *catalog, const CwValue *values) {
  const CwValue *pattern = pattern_of(catalog, values);
  return pattern ? cw_value_get_text(pattern, CW_KEY_SHAPE) : NULL;
}

const CwValue *cw_entity_get(const CwCatalog *catalog, const CwValue *values, const char *field) {
  const CwValue *value = cw_value_get(values, field);
  value = value ? value : cw_value_get(pattern_of(catalog, values), field);
  return value ? value
               : cw_value_get(
                     cw_catalog_type_defaults(catalog, cw_value_get_text(values, CW_KEY_TYPE)),
                     field);
}
