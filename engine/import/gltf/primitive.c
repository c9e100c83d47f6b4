#include "import/gltf/primitive.h"

#include "base/size_limits.h"
#include "import/gltf/buffers.h"
#include "import/gltf/draco_shim.h"
#include "import/gltf/material.h"
#include "import/readers.h"

typedef enum {
  TRIANGLE_LIST = 4,
  TRIANGLE_STRIP,
  TRIANGLE_FAN
} Topology;

typedef struct {
  CwAccessor positions, normals;
  double weight;
} MorphTarget;

typedef struct {
  CwAccessor joints, weights;
} InfluenceSet;

typedef struct {
  CwGltfDocument *document;
  const CwValue *source;
  const CwGltfPlacement *placement;
  CwDraco *draco; /* may be NULL */
  CwGltfMaterial material;
  size_t topology;
  CwAccessor indices, positions, normals, uvs, colors;
  GArray *targets, *influences;
} Primitive;

static size_t read_topology(CwGltfDocument *document, const CwValue *primitive) {
  size_t mode =
      cw_value_get(primitive, "mode") ? cw_gltf_size(document, primitive, "mode") : TRIANGLE_LIST;
  if (mode > TRIANGLE_FAN)
    cw_gltf_fail(document, primitive, "mode", _("it must be from 0 to 6"));
  return mode;
}

static size_t triangles_of(size_t topology, size_t corners) {
  return topology < TRIANGLE_LIST    ? 0
         : topology == TRIANGLE_LIST ? corners / 3
                                     : MAX(corners, 2) - 2;
}

size_t cw_gltf_count_triangles(CwGltfDocument *document, const CwValue *primitive) {
  const CwValue *corners = cw_gltf_follow(document, primitive, "indices", "accessors");
  if (!corners)
    corners =
        cw_gltf_follow(document, cw_value_get(primitive, "attributes"), "POSITION", "accessors");
  return triangles_of(read_topology(document, primitive), cw_gltf_size(document, corners, "count"));
}

static const CwValue *draco_of(const CwValue *primitive) {
  return cw_gltf_extension(primitive, "KHR_draco_mesh_compression");
}

static CwAccessor attribute(const Primitive *primitive, const char *name, int narrowest,
                            int widest) {
  CwGltfDocument *document = primitive->document;
  CwAccessor accessor = cw_gltf_accessor(document, cw_value_get(primitive->source, "attributes"),
                                         name, narrowest, widest);
  const CwValue *ids = cw_value_get(draco_of(primitive->source), "attributes");
  if (primitive->draco && accessor.source && cw_value_get(ids, name) &&
      !cw_draco_attribute(primitive->draco, (uint32_t)cw_gltf_size(document, ids, name), &accessor))
    cw_gltf_fail(document, ids, name, _("the compressed data is damaged"));
  return accessor;
}

static CwAccessor numbered_attribute(const Primitive *primitive, const char *kind, size_t set,
                                     int width) {
  g_autofree char *name = g_strdup_printf("%s_%zu", kind, set);
  return attribute(primitive, name, width, width);
}

static void read_indices(Primitive *primitive) {
  CwGltfDocument *document = primitive->document;
  const CwValue *packing = draco_of(primitive->source);
  primitive->indices = cw_gltf_accessor(document, primitive->source, "indices", 1, 1);
  if (!packing || !cw_gltf_require(document, packing, "bufferView"))
    return;
  GBytes *bytes =
      cw_gltf_view_bytes(document, cw_gltf_follow(document, packing, "bufferView", "bufferViews"));
  primitive->draco = bytes ? cw_draco_decode(bytes) : NULL;
  if (!primitive->draco) {
    cw_gltf_fail(document, packing, NULL, _("the compressed data is damaged"));
    return;
  }
  primitive->topology = TRIANGLE_LIST;
  primitive->indices.source = packing;
  cw_draco_indices(primitive->draco, &primitive->indices);
}

static void read_morph_targets(Primitive *primitive) {
  CwGltfDocument *document = primitive->document;
  const CwValue *targets = cw_gltf_list(document, primitive->source, "targets");
  size_t count = cw_value_count(targets);
  g_autofree double *weights = g_new0(double, count);
  if (count > 0)
    cw_gltf_numbers(document, primitive->placement->weights, "weights", weights, count);
  for (size_t i = 0; i < count; i++) {
    if (weights[i] == 0)
      continue;
    const CwValue *source = cw_value_item(targets, i);
    MorphTarget target = {cw_gltf_accessor(document, source, "POSITION", 3, 3),
                          cw_gltf_accessor(document, source, "NORMAL", 3, 3), weights[i]};
    g_array_append_val(primitive->targets, target);
  }
}

static void read_attributes(Primitive *primitive) {
  primitive->positions = attribute(primitive, "POSITION", 3, 3);
  primitive->normals = attribute(primitive, "NORMAL", 3, 3);
  primitive->colors = attribute(primitive, "COLOR_0", 3, 4);
  if (primitive->material.look.texture)
    primitive->uvs = numbered_attribute(primitive, "TEXCOORD", primitive->material.uv_set, 2);
  if (primitive->material.look.texture && !primitive->uvs.source)
    cw_reader_warn(primitive->document->mesh,
                   _("%s: a mesh with the material \"%s\" lacks the texture coordinates for it"),
                   primitive->document->path, primitive->material.name);
  for (size_t set = 0; primitive->placement->is_skinned; set++) {
    InfluenceSet influences = {numbered_attribute(primitive, "JOINTS", set, 4),
                               numbered_attribute(primitive, "WEIGHTS", set, 4)};
    if (!influences.joints.source || !influences.weights.source)
      break;
    g_array_append_val(primitive->influences, influences);
  }
  read_morph_targets(primitive);
}

static void add_weighted(CwTransform *sum, const CwTransform *term, double weight) {
  sum->x = cw_add(sum->x, cw_scale(term->x, weight));
  sum->y = cw_add(sum->y, cw_scale(term->y, weight));
  sum->z = cw_add(sum->z, cw_scale(term->z, weight));
  sum->origin = cw_add(sum->origin, cw_scale(term->origin, weight));
}

/* Linear blend skinning. A vertex with no weights follows the first joint. */
static CwTransform blend_joints(const Primitive *primitive, size_t index, CwBinding *binding) {
  const CwGltfPlacement *placement = primitive->placement;
  CwTransform sum = {0}, blend = {0};
  double total = 0;
  for (guint set = 0; set < primitive->influences->len; set++) {
    const InfluenceSet *influences = &g_array_index(primitive->influences, InfluenceSet, set);
    double joints[4] = {0}, weights[4] = {0};
    cw_accessor_read(primitive->document, &influences->joints, index, joints);
    cw_accessor_read(primitive->document, &influences->weights, index, weights);
    for (int i = 0; i < 4; i++) {
      if (weights[i] <= 0)
        continue;
      if (joints[i] < 0 || joints[i] >= (double)placement->joint_count) {
        cw_gltf_fail(primitive->document, influences->joints.source, NULL,
                     _("element %zu is %g, but there are only %zu to choose from"), index,
                     joints[i], placement->joint_count);
        continue;
      }
      add_weighted(&sum, &placement->joints[(size_t)joints[i]], weights[i]);
      cw_binding_add(binding, placement->first_joint + (uint32_t)joints[i], weights[i]);
      total += weights[i];
    }
  }
  if (total == 0) {
    cw_binding_add(binding, placement->first_joint, 1);
    return placement->joints[0];
  }
  cw_binding_normalize(binding);
  add_weighted(&blend, &sum, 1 / total);
  return blend;
}

static CwVec3 morphed(const Primitive *primitive, size_t index, bool normal) {
  const CwVec3 zero = {0};
  CwVec3 sum = cw_accessor_vec3(primitive->document,
                                normal ? &primitive->normals : &primitive->positions, index, zero);
  for (guint i = 0; i < primitive->targets->len; i++) {
    const MorphTarget *target = &g_array_index(primitive->targets, MorphTarget, i);
    CwVec3 shift = cw_accessor_vec3(primitive->document,
                                    normal ? &target->normals : &target->positions, index, zero);
    sum = cw_add(sum, cw_scale(shift, target->weight));
  }
  return sum;
}

static void paint(const Primitive *primitive, size_t index, CwVertex *vertex) {
  double uv[2] = {0}, color[4] = {1, 1, 1, 1};
  cw_accessor_read(primitive->document, &primitive->uvs, index, uv);
  cw_accessor_read(primitive->document, &primitive->colors, index, color);
  for (int axis = 0; axis < 2; axis++) {
    const double *row = primitive->material.uv_transform[axis];
    vertex->uv[axis] = (float)(row[0] * uv[0] + row[1] * uv[1] + row[2]);
  }
  for (int channel = 0; channel < 3; channel++)
    vertex->color[channel] = cw_reader_byte(cw_reader_srgb(color[channel]));
  vertex->color[3] =
      primitive->material.look.alpha_mode == CW_ALPHA_BLEND ? cw_reader_byte(color[3]) : 255;
}

/* `normal` is in the primitive's own space. */
static uint32_t add_vertex(const Primitive *primitive, const CwTransform *instance, size_t index,
                           CwVec3 normal) {
  CwMesh *mesh = primitive->document->mesh;
  CwBinding binding = {0};
  CwVertex vertex = {0};
  CwTransform skin = blend_joints(primitive, index, &binding);
  CwVec3 bound = cw_transform_point(instance, morphed(primitive, index, false));
  CwVec3 point = cw_transform_point(&skin, bound);
  normal = cw_transform_normal(instance, normal);
  if (!cw_reader_is_within_reach(point))
    cw_gltf_fail(primitive->document, primitive->source, NULL,
                 _("vertex %zu is not within %.0f of the origin"), index, CW_MAX_COORDINATE);
  cw_vec3_store(bound, binding.position);
  cw_vec3_store(normal, binding.normal);
  cw_vec3_store(point, vertex.position);
  cw_vec3_store(cw_transform_normal(&skin, normal), vertex.normal);
  paint(primitive, index, &vertex);
  if (primitive->placement->can_move)
    g_array_append_val(mesh->skeleton.bindings, binding);
  return cw_mesh_add_vertex(mesh, &vertex);
}

static void find_corners(const Primitive *primitive, size_t triangle, size_t corners[3]) {
  size_t odd = triangle % 2;
  const size_t places[][3] = {{3 * triangle, 3 * triangle + 1, 3 * triangle + 2},
                              {triangle, triangle + 1 + odd, triangle + 2 - odd},
                              {triangle + 1, triangle + 2, 0}};
  for (int i = 0; i < 3; i++) {
    size_t place = places[primitive->topology - TRIANGLE_LIST][i];
    corners[i] = primitive->indices.source
                     ? cw_accessor_index(primitive->document, &primitive->indices, place,
                                         primitive->positions.count)
                     : place;
  }
}

/* Only the vertices that are used: primitives may share one long list. Without normals, triangles
 * are flat, and share none. */
static void add_instance(const Primitive *primitive, const CwTransform *instance, size_t count) {
  CwGltfDocument *document = primitive->document;
  bool mirrored =
      cw_transform_mirrors(instance) != cw_transform_mirrors(&primitive->placement->joints[0]);
  g_autofree uint32_t *copies = g_new0(uint32_t, primitive->positions.count); /* index plus one */
  for (size_t triangle = 0; triangle < count && !document->error; triangle++) {
    size_t corners[3];
    CwVec3 points[3];
    uint32_t added[3];
    find_corners(primitive, triangle, corners);
    for (int i = 0; !primitive->normals.source && i < 3; i++)
      points[i] = morphed(primitive, corners[i], false);
    for (int i = 0; i < 3; i++) {
      uint32_t *copy = &copies[corners[i]];
      if (!primitive->normals.source)
        *copy = 1 + add_vertex(primitive, instance, corners[i], cw_triangle_normal(points));
      else if (!*copy)
        *copy =
            1 + add_vertex(primitive, instance, corners[i], morphed(primitive, corners[i], true));
      added[i] = *copy - 1;
    }
    cw_mesh_add_triangle(document->mesh, added[0], added[mirrored ? 2 : 1],
                         added[mirrored ? 1 : 2]);
  }
}

static void add_instances(const Primitive *primitive) {
  CwGltfDocument *document = primitive->document;
  const CwGltfPlacement *placement = primitive->placement;
  const CwAccessor *corners =
      primitive->indices.source ? &primitive->indices : &primitive->positions;
  size_t count = triangles_of(primitive->topology, corners->count);
  if (primitive->topology == TRIANGLE_LIST && corners->count % 3 != 0)
    cw_gltf_fail(document, corners->source, "count", _("%zu corners make no whole triangles"),
                 corners->count);
  /* Draco's data may hold more than its accessor owns up to. */
  if (document->mesh->triangles->len + count * placement->instance_count > CW_MAX_TRIANGLES)
    cw_gltf_fail(document, primitive->source, NULL, _("it passes the limit of %zu"),
                 (size_t)CW_MAX_TRIANGLES);
  if (document->error || count == 0)
    return;
  CwSurface *surface = cw_mesh_begin_surface(
      document->mesh, cw_skeleton_node(&document->mesh->skeleton, placement->node)->name,
      primitive->material.name);
  surface->node_index = placement->node;
  cw_surface_set_look(surface, &primitive->material.look);
  for (size_t i = 0; i < placement->instance_count && !document->error; i++)
    add_instance(primitive, &placement->instances[i], count);
}

void cw_gltf_add_primitive(CwGltfDocument *document, const CwValue *primitive,
                           const CwGltfPlacement *placement, GHashTable *textures) {
  g_autoptr(GArray) targets = g_array_new(false, false, sizeof(MorphTarget));
  g_autoptr(GArray) influences = g_array_new(false, false, sizeof(InfluenceSet));
  Primitive read = {document,           primitive,
                    placement,          .topology = read_topology(document, primitive),
                    .targets = targets, .influences = influences};
  if (read.topology < TRIANGLE_LIST) {
    cw_reader_warn(document->mesh, _("%s: points and lines are left out"), document->path);
    return;
  }
  read.material = cw_gltf_material(
      document, cw_gltf_follow(document, primitive, "material", "materials"), textures);
  read_indices(&read);
  g_autoptr(CwDraco) draco = read.draco;
  read_attributes(&read);
  if (read.positions.count > 0)
    add_instances(&read);
  else
    cw_reader_warn(document->mesh, _("%s: a part with no positions is left out"), document->path);
}
