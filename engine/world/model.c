#include "world/model.h"

#include "schema/schemas.h"

enum {
  CYLINDER_SIDES = 16
};

static int choice_of(const CwValue *values, const char *name) {
  const CwField *field = cw_fields_find(cw_definition_kind("model", NULL)->fields, name);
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
      .skips_nodes = *cw_value_get_text(values, CW_KEY_SKIP_NODES) != 0,
      .navigation = cw_value_get_bool(values, CW_KEY_MOVABLE)
                        ? CW_NAVIGATION_IGNORED
                        : (CwNavigationPart)choice_of(values, "navigation"),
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
  cw_mesh_unref(model->shape);
}

void cw_model_unref(CwModel *model) {
  if (model)
    g_atomic_rc_box_release_full(model, clear_model);
}

static CwMesh *without_skipped_nodes(const CwModel *model) {
  const CwMesh *mesh = cw_asset_mesh(model->asset);
  if (!model->skips_nodes)
    return cw_mesh_ref(mesh);
  g_autofree bool *skipped =
      cw_mesh_match_nodes(mesh, cw_value_get_text(model->values, CW_KEY_SKIP_NODES));
  CwMesh *solid = cw_mesh_new();
  for (guint i = 0; i < mesh->surfaces->len; i++)
    if (!skipped[i])
      cw_mesh_copy_surface(solid, mesh, &g_array_index(mesh->surfaces, CwSurface, i));
  return solid;
}

static CwMesh *make_upright_shape(const CwModel *model, CwBox bounds, const CwTransform *upright) {
  CwMesh *shape = cw_mesh_new();
  if (cw_box_is_empty(bounds))
    return shape;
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

static CwMesh *make_shape(const CwModel *model) {
  g_autoptr(CwMesh) solid = without_skipped_nodes(model);
  if (model->collision == CW_COLLISION_MESH)
    return g_steal_pointer(&solid);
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

const CwMesh *cw_model_collision_mesh(const CwModel *model) {
  if (model->collision == CW_COLLISION_NONE)
    return NULL;
  if (model->collision == CW_COLLISION_MESH && !model->skips_nodes)
    return cw_asset_mesh(model->asset);
  /* Made when first wanted, since it needs the mesh, and a library may hold many unused models. */
  CwMesh **slot = &((CwModel *)model)->shape;
  if (!g_atomic_pointer_get(slot)) {
    CwMesh *shape = make_shape(model);
    if (!g_atomic_pointer_compare_and_exchange(slot, NULL, shape))
      cw_mesh_unref(shape);
  }
  return g_atomic_pointer_get(slot);
}
