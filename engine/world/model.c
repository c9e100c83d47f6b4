#include "world/model.h"

#include "schema/schemas.h"

enum {
  CYLINDER_SIDES = 16
};

static int choice_of(const CwValue *values, const char *name) {
  const CwField *field = cw_fields_find(cw_model_schema.fields, name);
  return cw_choice_index(field->choices, cw_value_get_text(values, name));
}

/* The pitch that stands the mesh upright. */
static double pitch_of(const CwValue *values) {
  return g_str_equal(cw_value_get_text(values, CW_KEY_UP), "z") ? -90 : 0;
}

CwModel *cw_model_new(const char *name, const CwValue *values, CwAsset *asset) {
  double scale = cw_value_get_number(values, CW_KEY_SCALE);
  CwTransform transform =
      cw_transform_make(cw_vec3(0, 0, 0), cw_value_get_number(values, CW_KEY_YAW), pitch_of(values),
                        0, cw_vec3(scale, scale, scale));
  transform.origin =
      cw_transform_vector(&transform, cw_scale(cw_value_get_point(values, CW_KEY_PIVOT), -1));
  CwModel *model = g_atomic_rc_box_new(CwModel);
  *model = (CwModel){
      .name = g_quark_from_string(name),
      .values = cw_value_ref(values),
      .asset = cw_asset_ref(asset),
      .transform = transform,
      .collision = (CwCollision)choice_of(values, "collision"),
      .navigation = cw_value_get_bool(values, CW_KEY_MOVABLE)
                        ? CW_NAVIGATION_IGNORED
                        : (CwNavigationPart)choice_of(values, "navigation"),
      .inside = (CwInside)choice_of(values, "inside"),
      .faces = (CwFaces)choice_of(values, "faces"),
  };
  return model;
}

CwModel *cw_model_ref(const CwModel *model) {
  return model ? g_atomic_rc_box_acquire((void *)model) : NULL;
}

static void clear_model(void *data) {
  CwModel *model = data;
  cw_value_unref(model->values);
  cw_asset_unref(model->asset);
  cw_mesh_unref(model->shown);
  cw_mesh_unref(model->shape);
  cw_mesh_unref(model->baked);
  g_free(model->rig);
}

void cw_model_unref(CwModel *model) {
  if (model)
    g_atomic_rc_box_release_full(model, clear_model);
}

/* The surfaces whose nodes a field's patterns match, or those that they don't. */
static CwMesh *select_nodes(const CwModel *model, const CwMesh *mesh, const char *field,
                            bool matching) {
  const char *patterns = cw_value_get_text(model->values, field);
  if (!*patterns)
    return cw_mesh_ref(mesh);
  g_autofree bool *kept = cw_mesh_match_nodes(mesh, patterns);
  for (guint i = 0; i < mesh->surfaces->len; i++)
    kept[i] = kept[i] == matching;
  return cw_mesh_select(mesh, kept);
}

static CwMesh *make_shown(const CwModel *model) {
  const CwMesh *whole = cw_asset_mesh(model->asset);
  g_autoptr(CwMesh) own = select_nodes(model, whole, CW_KEY_ONLY_NODES, true);
  CwMesh *shown = select_nodes(model, own, CW_KEY_HIDE_NODES, false);
  /* Whatever is fitted to it needs bounds. */
  if (shown != whole && shown->triangles->len == 0)
    shown->bounds = (CwBox){0};
  return shown;
}

static CwMesh *make_upright_shape(const CwModel *model, CwBox bounds, const CwTransform *upright) {
  CwMesh *shape = cw_mesh_new();
  bounds = cw_transform_box(upright, bounds);
  double scale = cw_value_get_number(model->values, CW_KEY_SCALE);
  double radius = cw_value_get_number(model->values, CW_KEY_COLLISION_RADIUS) / scale;
  double height = cw_value_get_number(model->values, CW_KEY_COLLISION_HEIGHT) / scale;
  if (height > 0)
    bounds.high.y = bounds.low.y + height;
  CwColor white = cw_color(0xffffffff);
  if (model->collision == CW_COLLISION_BOX) {
    cw_mesh_add_box(shape, bounds, white);
    return shape;
  }
  CwVec3 size = cw_subtract(bounds.high, bounds.low);
  CwVec3 base = radius > 0
                    ? cw_transform_point(upright, cw_value_get_point(model->values, CW_KEY_PIVOT))
                    : cw_box_centre(bounds);
  base.y = bounds.low.y;
  cw_mesh_add_cylinder(shape, base, radius > 0 ? radius : MAX(size.x, size.z) / 2, size.y,
                       CYLINDER_SIDES, white);
  return shape;
}

static CwMesh *shape_round(const CwModel *model, const CwMesh *solid) {
  if (model->collision == CW_COLLISION_MESH || solid->triangles->len == 0)
    return cw_mesh_ref(solid);
  double pitch = pitch_of(model->values);
  CwTransform upright = cw_transform_make(cw_vec3(0, 0, 0), 0, pitch, 0, cw_vec3(1, 1, 1));
  g_autoptr(CwMesh) standing = make_upright_shape(model, solid->bounds, &upright);
  if (pitch == 0)
    return g_steal_pointer(&standing);
  CwTransform back = cw_transform_invert(&upright);
  CwMesh *shape = cw_mesh_new();
  for (guint i = 0; i < standing->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(standing, i, corners);
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = cw_transform_point(&back, corners[corner]);
    cw_mesh_add_polygon(shape, corners, 3, cw_color(0xffffffff));
  }
  return shape;
}

static CwMesh *make_shape(const CwModel *model) {
  g_autoptr(CwMesh) solid = select_nodes(model, cw_model_mesh(model), CW_KEY_SKIP_NODES, false);
  return shape_round(model, solid);
}

/* A later rule wins. */
static CwMesh *with_areas(const CwMesh *mesh, const CwValue *rules) {
  g_autofree bool *all = cw_mesh_match_nodes(mesh, "*");
  CwMesh *marked = cw_mesh_select(mesh, all);
  for (size_t i = 0; i < cw_value_count(rules); i++) {
    const CwValue *rule = cw_value_item(rules, i);
    g_autofree bool *matches = cw_mesh_match_nodes(marked, cw_value_get_text(rule, CW_KEY_NODES));
    for (guint j = 0; j < marked->surfaces->len; j++)
      if (matches[j])
        g_array_index(marked->surfaces, CwSurface, j).area =
            g_quark_from_string(cw_value_get_text(rule, CW_KEY_AREA));
  }
  return marked;
}

static CwMesh *make_baked(const CwModel *model) {
  const CwValue *rules = cw_value_get(model->values, CW_KEY_NODE_AREAS);
  if (!*cw_value_get_text(model->values, CW_KEY_UNBAKED_NODES) && cw_value_count(rules) == 0)
    return cw_mesh_ref(cw_model_collision_mesh(model));
  g_autoptr(CwMesh) solid = select_nodes(model, cw_model_mesh(model), CW_KEY_SKIP_NODES, false);
  g_autoptr(CwMesh) baked = select_nodes(model, solid, CW_KEY_UNBAKED_NODES, false);
  g_autoptr(CwMesh) marked = with_areas(baked, rules);
  CwMesh *shape = shape_round(model, marked);
  /* A box or a cylinder takes the area of any node in it. */
  for (guint i = 0; shape != marked && shape->surfaces->len > 0 && i < marked->surfaces->len; i++)
    if (g_array_index(marked->surfaces, CwSurface, i).area)
      g_array_index(shape->surfaces, CwSurface, 0).area =
          g_array_index(marked->surfaces, CwSurface, i).area;
  return shape;
}

/* Made when first wanted, since it needs the file, and a library may hold many unused models. */
static const CwMesh *derive(const CwModel *model, CwMesh *const *member,
                            CwMesh *(*make)(const CwModel *model)) {
  CwMesh **slot = (CwMesh **)member;
  if (!g_atomic_pointer_get(slot)) {
    CwMesh *mesh = make(model);
    if (!g_atomic_pointer_compare_and_exchange(slot, NULL, mesh))
      cw_mesh_unref(mesh);
  }
  return g_atomic_pointer_get(slot);
}

const CwMesh *cw_model_mesh(const CwModel *model) {
  return derive(model, &model->shown, make_shown);
}

const CwMesh *cw_model_collision_mesh(const CwModel *model) {
  return model->collision == CW_COLLISION_NONE ? NULL : derive(model, &model->shape, make_shape);
}

const CwMesh *cw_model_baked_mesh(const CwModel *model) {
  return model->collision == CW_COLLISION_NONE ? NULL : derive(model, &model->baked, make_baked);
}

const CwRig *cw_model_rig(const CwModel *model) {
  CwRig **slot = &((CwModel *)model)->rig;
  if (!g_atomic_pointer_get(slot)) {
    CwRig *rig = g_new(CwRig, 1);
    *rig = cw_rig_of(cw_model_mesh(model), model->values, &model->transform);
    if (!g_atomic_pointer_compare_and_exchange(slot, NULL, rig))
      g_free(rig);
  }
  return g_atomic_pointer_get(slot);
}

bool cw_model_faces_back(const CwModel *model) {
  const char *path = cw_value_get_text(model->values, CW_KEY_MESH);
  if (cw_model_mesh(model)->skeleton.bindings->len > 0 || !g_path_is_absolute(path))
    return cw_model_rig(model)->turn != 0;
  const char *front = cw_value_get_text(model->values, CW_KEY_FRONT);
  CwBox box = cw_transform_box(&model->transform, cw_model_mesh(model)->bounds);
  return g_str_equal(front, "+z") || (!g_str_equal(front, "-z") && box.high.z > -0.25 * box.low.z);
}

CwTransform cw_model_fit(const CwModel *model, double height) {
  CwBox box = cw_transform_box(&model->transform, cw_model_mesh(model)->bounds);
  double feet = box.low.y < -0.1 * box.high.y ? box.low.y : 0;
  double scale = height / MAX(box.high.y - feet, 0.01);
  double across = cw_model_rig(model)->turn == 0 ? scale : -scale;
  return (CwTransform){{across, 0, 0}, {0, scale, 0}, {0, 0, across}, {0, -feet * scale, 0}};
}
