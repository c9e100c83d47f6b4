/* Turning entities into an instance of a prefab, and back. */
#include "edit/clip.h"
#include "edit/ops/ops.h"
#include "gen/structure.h"
#include "world/names.h"

static const CwField prefab_fields[] = {
    CW_IDS_FIELD,
    {"name", CW_FIELD_TEXT, N_("Name"),
     N_("Of a new prefab, or of one whose instances are to change"), .required = true},
    {"library", CW_FIELD_FILE, N_("Library"),
     N_("A .cwlib to keep it in; otherwise the level keeps it")},
    {"origin", CW_FIELD_POINT, N_("Origin"),
     N_("The point that an instance stands on; otherwise under their middle")},
    {NULL},
};

/* Unpacking notes the instance's pose on each member, so that saving them again keeps the origin.
 */
#define POSE_KEY "unpacked_from"

static CwValue *pose_of(const CwValue *values) {
  static const char *const keys[] = {"prefab", "at", "yaw", "pitch", "roll", "scale"};
  CwValue *pose = cw_value_new_map();
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    cw_value_set(pose, keys[i], cw_value_ref(cw_value_get(values, keys[i])));
  return pose;
}

const char *cw_unpacked_from(const GPtrArray *entities) {
  for (size_t i = 0; i < entities->len; i++) {
    const CwValue *noted = cw_value_get(((const CwEntity *)entities->pdata[i])->values, POSE_KEY);
    if (noted)
      return cw_value_get_text(noted, CW_KEY_PREFAB);
  }
  return NULL;
}

/* What is built of cells must stay on cells when an instance snaps to one. */
static CwVec3 origin_among(const GPtrArray *entities) {
  CwVec3 origin = cw_entities_middle(entities);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (entity->type == &cw_room_type || entity->type == &cw_patch_type)
      return cw_vec3(entity->at.x, origin.y, entity->at.z);
  }
  return origin;
}

static CwValue *choose_instance(const GPtrArray *entities, const CwValue *values) {
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  const CwValue *pose = NULL;
  for (size_t i = 0; i < entities->len; i++) {
    const CwValue *noted = cw_value_get(((const CwEntity *)entities->pdata[i])->values, POSE_KEY);
    if (!cw_value_get(values, CW_KEY_ORIGIN) &&
        g_str_equal(cw_value_get_text(noted, CW_KEY_PREFAB), name))
      pose = noted;
  }
  CwValue *instance = pose_of(pose);
  if (!pose)
    cw_value_set_point(instance, "at",
                       cw_value_get(values, CW_KEY_ORIGIN)
                           ? cw_value_get_point(values, CW_KEY_ORIGIN)
                           : origin_among(entities));
  cw_set_type(instance, &cw_prefab_type);
  cw_value_set_text(instance, "prefab", name);
  return instance;
}

static bool holds_prefab(const CwCatalog *catalog, const CwValue *entity, const char *name,
                         int depth) {
  const char *inner = cw_value_get_text(entity, CW_KEY_PREFAB);
  const CwValue *members = cw_value_get(cw_catalog_find(catalog, "prefab", inner), CW_KEY_ENTITIES);
  for (size_t i = 0; depth < 4 && i < cw_value_count(members); i++)
    if (holds_prefab(catalog, cw_value_item(members, i), name, depth + 1))
      return true;
  return g_str_equal(inner, name);
}

/* Cells become a patch among the entities, and leave level ground at its foot. */
static bool add_patch(CwEdit *edit, const CwValue *values, GPtrArray *entities, GError **error) {
  g_autoptr(CwRegion) region = cw_region_new(edit->level, values, NULL, error);
  g_autoptr(GPtrArray) none = g_ptr_array_new();
  g_autoptr(CwLevel) clip = region ? cw_clip_of_region(edit->level, region, none) : NULL;
  if (!clip || clip->terrain.cell_count == 0)
    return clip != NULL;
  CwVec3 origin = cw_clip_anchor(clip);
  g_autoptr(CwValue) patch = cw_patch_of(&clip->terrain, origin, error);
  if (!patch)
    return false;
  g_ptr_array_add(entities, cw_entity_new(edit->level->catalog, 0, patch));
  g_autoptr(GArray) cells = cw_terrain_cells(&clip->terrain);
  CwStack stack;
  for (guint i = 0; i < cells->len; i++) {
    cw_stack_load(&stack, edit->level, g_array_index(cells, CwCell, i));
    CwColumn taken = cw_terrain_column(&clip->terrain, stack.cell);
    cw_structure_lay(&stack, (CwSpan){0}, origin.y,
                     cw_metres(cw_heights_highest(stack.grid, taken.spans[taken.count - 1].top)));
    if (!cw_stack_store(&stack, edit->level, error))
      return false;
  }
  return true;
}

static bool make_prefab(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  if (!entities || (cw_region_is_given(values) && !add_patch(edit, values, entities, error)))
    return false;
  if (entities->len == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("a prefab needs at least one entity"));
  g_autoptr(CwValue) instance = choose_instance(entities, values);
  CwTransform outward = cw_entity_pose(instance);
  CwTransform inward = cw_transform_invert(&outward);
  g_autoptr(CwValue) members = cw_value_new_list();
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (holds_prefab(edit->level->catalog, entity->values, cw_value_get_text(values, CW_KEY_NAME),
                     0))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("a prefab can't hold itself; unpack the instance first"));
    if (entity->type == &cw_feature_type)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("a prefab can't hold a feature; save features as a pattern"));
    CwValue *member = cw_entity_transformed(edit->level->catalog, entity->values, &inward);
    cw_value_set(member, POSE_KEY, NULL);
    cw_value_set(member, "layer", NULL);
    cw_value_set(member, "group", NULL);
    cw_value_append(members, member);
    cw_level_set_entity(edit->level, entity->id, NULL);
  }
  g_autoptr(CwValue) define = cw_operation_new("define");
  cw_value_set_text(define, "kind", "prefab");
  cw_value_set(define, "name", cw_value_ref(cw_value_get(values, CW_KEY_NAME)));
  cw_value_set(define, "library", cw_value_ref(cw_value_get(values, CW_KEY_LIBRARY)));
  cw_value_set(define, "entities", cw_value_ref(members));
  cw_value_set(
      instance, "layer",
      cw_value_ref(cw_value_get(((const CwEntity *)entities->pdata[0])->values, CW_KEY_LAYER)));
  return cw_edit_apply(edit, define, error) && cw_edit_add(edit, instance, error);
}

const CwOperation cw_prefab_operation = {
    {"prefab", N_("Save as prefab"),
     N_("Makes entities the members of a prefab, and puts an instance in their place"),
     prefab_fields},
    make_prefab,
    .takes_region = true};

static const CwField unpack_fields[] = {CW_IDS_FIELD, {NULL}};

static bool unpack_one(CwEdit *edit, const CwEntity *instance, GError **error) {
  const CwValue *prefab = cw_catalog_require(
      edit->level->catalog, "prefab", cw_value_get_text(instance->values, CW_KEY_PREFAB), error);
  CwTransform outward = cw_entity_pose(instance->values);
  cw_level_set_entity(edit->level, instance->id, NULL);
  g_autoptr(CwValue) members = cw_rename_copies(edit->level, cw_value_get(prefab, CW_KEY_ENTITIES));
  for (size_t i = 0; i < cw_value_count(members); i++) {
    g_autoptr(CwValue) member =
        cw_entity_transformed(edit->level->catalog, cw_value_item(members, i), &outward);
    cw_value_set(member, "layer", cw_value_ref(cw_value_get(instance->values, CW_KEY_LAYER)));
    cw_value_set(member, POSE_KEY, pose_of(instance->values));
    if (!cw_edit_add(edit, member, error))
      return false;
  }
  return prefab != NULL;
}

static bool unpack(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  for (size_t i = 0; entities && i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (entity->type == &cw_prefab_type && !unpack_one(edit, entity, error))
      return false;
    if (entity->type == &cw_feature_type && !cw_edit_unpack_feature(edit, entity, error))
      return false;
  }
  return entities != NULL;
}

const CwOperation cw_unpack_operation = {
    {"unpack", N_("Unpack"),
     N_("Replaces prefab instances, villages and groups of features by their members"),
     unpack_fields},
    unpack};
