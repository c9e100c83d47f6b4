#include "formats/gltf.h"

#include "base/json.h"
#include "formats/image_file.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* OpenGL's numbers, which glTF uses. */
enum {
  UNSIGNED_SHORT = 5123,
  UNSIGNED_INT = 5125,
  FLOAT = 5126,
  VERTEX_BUFFER = 34962,
  INDEX_BUFFER = 34963,
};

#define LIGHTS "KHR_lights_punctual"

struct CwGltf {
  CwValue *root, *scene;
  GString *binary;
  GHashTable *materials;           /* its JSON -> its index plus one */
  GHashTable *samplers, *textures; /* likewise */
  GHashTable *images;              /* CwImage -> the same */
  GHashTable *lights, *floats;     /* likewise, and by a checksum */
  CwNameFilter filter;
  GError *error; /* the first */
};

/* glTF forbids empty lists, so each is made with its first item. Returns the item's index. */
static int append(CwValue *map, const char *key, CwValue *item) {
  return (int)cw_value_count(cw_value_append_to(map, key, item)) - 1;
}

static GHashTable *index_table_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

CwGltf *cw_gltf_new(CwNameFilter filter) {
  CwGltf *gltf = g_new(CwGltf, 1);
  *gltf = (CwGltf){cw_value_new_map(),
                   cw_value_new_map(),
                   g_string_new(NULL),
                   index_table_new(),
                   index_table_new(),
                   index_table_new(),
                   g_hash_table_new(NULL, NULL),
                   index_table_new(),
                   index_table_new(),
                   filter};
  CwValue *asset = cw_value_new_map();
  cw_value_set_text(asset, "version", "2.0");
  cw_value_set_text(asset, "generator", "Causeway");
  cw_value_set(gltf->root, "asset", asset);
  cw_value_set_number(gltf->root, "scene", append(gltf->root, "scenes", gltf->scene));
  return gltf;
}

void cw_gltf_free(CwGltf *gltf) {
  cw_value_unref(gltf->root);
  g_string_free(gltf->binary, true);
  g_hash_table_unref(gltf->materials);
  g_hash_table_unref(gltf->samplers);
  g_hash_table_unref(gltf->textures);
  g_hash_table_unref(gltf->images);
  g_hash_table_unref(gltf->lights);
  g_hash_table_unref(gltf->floats);
  g_clear_error(&gltf->error);
  g_free(gltf);
}

CwValue *cw_gltf_scene(CwGltf *gltf) {
  return gltf->scene;
}

int cw_gltf_add(CwGltf *gltf, const char *list, CwValue *item) {
  return append(gltf->root, list, item);
}

static void set_name(const CwGltf *gltf, CwValue *item, const char *name) {
  g_autofree char *filtered = gltf->filter(name);
  cw_value_set_text(item, "name", filtered);
}

static void pad(GString *bytes, char filler) {
  while (bytes->len % 4 != 0)
    g_string_append_c(bytes, filler);
}

static int add_view(CwGltf *gltf, const void *data, size_t size, int target) {
  CwValue *view = cw_value_new_map();
  cw_value_set_number(view, "buffer", 0);
  cw_value_set_number(view, "byteOffset", (double)gltf->binary->len);
  cw_value_set_number(view, "byteLength", (double)size);
  if (target)
    cw_value_set_number(view, "target", target);
  /* Past the limit the file is refused, so the rest needs no memory. */
  if (gltf->binary->len <= UINT32_MAX)
    pad(g_string_append_len(gltf->binary, data, (gssize)size), 0);
  return append(gltf->root, "bufferViews", view);
}

static CwValue *accessor_new(CwGltf *gltf, const void *data, size_t count, int width, int component,
                             int target) {
  static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", [15] = "MAT4"};
  CwValue *accessor = cw_value_new_map();
  size_t size = count * (size_t)width * (component == UNSIGNED_SHORT ? 2 : 4);
  cw_value_set_number(accessor, "bufferView", add_view(gltf, data, size, target));
  cw_value_set_number(accessor, "componentType", component);
  cw_value_set_number(accessor, "count", (double)count);
  cw_value_set_text(accessor, "type", types[width - 1]);
  return accessor;
}

/* Sets `key` of `user` to a new accessor, which it returns. */
static CwValue *add_accessor(CwGltf *gltf, CwValue *user, const char *key, const void *data,
                             size_t count, int width, int component) {
  CwValue *accessor =
      accessor_new(gltf, data, count, width, component, width == 1 ? INDEX_BUFFER : VERTEX_BUFFER);
  cw_value_set_number(user, key, append(gltf->root, "accessors", accessor));
  return accessor;
}

int cw_gltf_add_floats(CwGltf *gltf, const float *numbers, size_t count, int width) {
  g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)numbers,
                                                     count * (size_t)width * sizeof *numbers);
  char *key = g_strdup_printf("%d %s", width, sum);
  int index = GPOINTER_TO_INT(g_hash_table_lookup(gltf->floats, key)) - 1;
  if (index < 0) {
    CwValue *accessor = accessor_new(gltf, numbers, count, width, FLOAT, 0);
    if (width == 1) {
      cw_value_set(accessor, "min", cw_value_new_numbers(&(double){numbers[0]}, 1));
      cw_value_set(accessor, "max", cw_value_new_numbers(&(double){numbers[count - 1]}, 1));
    }
    index = append(gltf->root, "accessors", accessor);
  }
  g_hash_table_insert(gltf->floats, key, GINT_TO_POINTER(index + 1));
  return index;
}

/* Returns the index in the holder's `list` of an item like this one, which it adds if need be. */
static int intern(CwValue *holder, GHashTable *known, const char *list, const CwValue *item) {
  char *key = cw_json_format(item, 0);
  int index = GPOINTER_TO_INT(g_hash_table_lookup(known, key)) - 1;
  index = index < 0 ? append(holder, list, cw_value_ref(item)) : index;
  g_hash_table_insert(known, key, GINT_TO_POINTER(index + 1));
  return index;
}

static CwValue *lights_of(CwValue *holder) {
  return cw_value_unshare_key(cw_value_unshare_key(holder, "extensions"), LIGHTS);
}

void cw_gltf_set_light(CwGltf *gltf, CwGltfNode node, const CwValue *light) {
  if (g_hash_table_size(gltf->lights) == 0)
    append(gltf->root, "extensionsUsed", cw_value_new_text(LIGHTS));
  cw_value_set_number(lights_of(node.values), "light",
                      intern(lights_of(gltf->root), gltf->lights, "lights", light));
}

static int add_image(CwGltf *gltf, const CwImage *image) {
  int index = GPOINTER_TO_INT(g_hash_table_lookup(gltf->images, image)) - 1;
  g_autoptr(GBytes) png = index < 0 && !gltf->error ? cw_image_encode(image, &gltf->error) : NULL;
  if (png) {
    CwValue *source = cw_value_new_map();
    cw_value_set_text(source, "mimeType", "image/png");
    cw_value_set_number(source, "bufferView",
                        add_view(gltf, g_bytes_get_data(png, NULL), g_bytes_get_size(png), 0));
    index = append(gltf->root, "images", source);
    g_hash_table_insert(gltf->images, (void *)image, GINT_TO_POINTER(index + 1));
  }
  return index;
}

static CwValue *texture_reference(CwGltf *gltf, const CwSurfaceLook *look) {
  g_autoptr(CwValue) texture = cw_value_new_map();
  g_autoptr(CwValue) sampler = cw_value_new_map();
  cw_value_set_number(texture, "source", add_image(gltf, look->texture));
  if (look->sampler.wrap_u != CW_WRAP_REPEAT)
    cw_value_set_number(sampler, "wrapS", cw_gl_wraps[look->sampler.wrap_u]);
  if (look->sampler.wrap_v != CW_WRAP_REPEAT)
    cw_value_set_number(sampler, "wrapT", cw_gl_wraps[look->sampler.wrap_v]);
  CwFilter filter =
      look->sampler.filter == CW_FILTER_AUTOMATIC && cw_image_is_pixel_art(look->texture)
          ? CW_FILTER_NEAREST
          : look->sampler.filter;
  if (filter != CW_FILTER_AUTOMATIC)
    cw_value_set_number(sampler, "magFilter", cw_gl_filters[filter]);
  if (cw_value_count(sampler) > 0)
    cw_value_set_number(texture, "sampler",
                        intern(gltf->root, gltf->samplers, "samplers", sampler));
  CwValue *reference = cw_value_new_map();
  cw_value_set_number(reference, "index", intern(gltf->root, gltf->textures, "textures", texture));
  return reference;
}

/* Rounded, so that the file doesn't depend on the last bit of pow(). */
static double linear(double srgb) {
  return round(1e5 * (srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4))) / 1e5;
}

CwValue *cw_gltf_color(CwColor color, size_t count) {
  return cw_value_new_numbers((double[]){linear(color.red), linear(color.green), linear(color.blue),
                                         round(color.alpha * 1e3) / 1e3},
                              count);
}

static int add_material(CwGltf *gltf, const CwSurface *surface, const char *usual_name) {
  g_autoptr(CwValue) material = cw_value_new_map();
  CwValue *pbr = cw_value_new_map();
  cw_value_set(material, "pbrMetallicRoughness", pbr);
  set_name(gltf, material, *surface->material ? surface->material : usual_name);
  cw_value_set(pbr, "baseColorFactor", cw_gltf_color(surface->look.color, 4));
  cw_value_set_number(pbr, "metallicFactor", 0);
  if (surface->look.texture)
    cw_value_set(pbr, "baseColorTexture", texture_reference(gltf, &surface->look));
  if (surface->look.glows)
    cw_value_set(material, "emissiveFactor", cw_gltf_color(surface->look.color, 3));
  if (surface->look.glows && surface->look.texture)
    cw_value_set(material, "emissiveTexture", texture_reference(gltf, &surface->look));
  if (surface->look.double_sided)
    cw_value_set_bool(material, "doubleSided", true);
  if (surface->look.color.alpha < 0.9995 || surface->look.alpha_mode == CW_ALPHA_BLEND)
    cw_value_set_text(material, "alphaMode", "BLEND");
  else if (surface->look.alpha_mode == CW_ALPHA_MASK && surface->look.texture &&
           cw_image_has_holes(surface->look.texture))
    cw_value_set_text(material, "alphaMode", "MASK");
  return intern(gltf->root, gltf->materials, "materials", material);
}

static void add_positions(CwGltf *gltf, CwValue *attributes, const CwVertex *const *vertices,
                          size_t count) {
  g_autofree float *positions = g_new(float, 3 * count);
  CwBox bounds = cw_box_empty();
  for (size_t i = 0; i < count; i++) {
    const float *at = memcpy(positions + 3 * i, vertices[i]->position, 3 * sizeof(float));
    bounds = cw_box_add(bounds, cw_vec3(at[0], at[1], at[2]));
  }
  CwValue *accessor = add_accessor(gltf, attributes, "POSITION", positions, count, 3, FLOAT);
  cw_value_set_point(accessor, "min", bounds.low);
  cw_value_set_point(accessor, "max", bounds.high);
}

static void add_looks(CwGltf *gltf, CwValue *attributes, const CwVertex *const *vertices,
                      size_t count, bool textured) {
  g_autofree float *normals = g_new(float, 3 * count);
  g_autofree float *uvs = g_new(float, 2 * count);
  g_autofree uint16_t *colors = g_new(uint16_t, 4 * count);
  bool is_white = true;
  for (size_t i = 0; i < count; i++) {
    const CwVertex *vertex = vertices[i];
    CwVec3 normal = cw_vec3(vertex->normal[0], vertex->normal[1], vertex->normal[2]);
    normal = cw_length(normal) > 0 ? cw_normalize(normal) : cw_vec3(0, 1, 0);
    memcpy(normals + 3 * i, (float[]){(float)normal.x, (float)normal.y, (float)normal.z},
           sizeof vertex->normal);
    memcpy(uvs + 2 * i, vertex->uv, sizeof vertex->uv);
    for (int channel = 0; channel < 4; channel++) {
      uint8_t byte = vertex->color[channel];
      is_white &= byte == 255;
      colors[4 * i + channel] =
          channel == 3 || byte == 255 ? byte * 257 : (uint16_t)(linear(byte / 255.0) * UINT16_MAX);
    }
  }
  add_accessor(gltf, attributes, "NORMAL", normals, count, 3, FLOAT);
  if (textured)
    add_accessor(gltf, attributes, "TEXCOORD_0", uvs, count, 2, FLOAT);
  if (!is_white)
    cw_value_set_bool(add_accessor(gltf, attributes, "COLOR_0", colors, count, 4, UNSIGNED_SHORT),
                      "normalized", true);
}

/* `vertices` point into `first`, the array that the bindings are parallel to. */
static void add_bindings(CwGltf *gltf, CwValue *attributes, const CwVertex *const *vertices,
                         size_t count, const CwVertex *first, const GArray *bindings) {
  g_autofree uint16_t *joints = g_new(uint16_t, 4 * count);
  g_autofree float *weights = g_new(float, 4 * count);
  for (size_t i = 0; i < 4 * count; i++) {
    const CwBinding *binding = &g_array_index(bindings, CwBinding, vertices[i / 4] - first);
    weights[i] = binding->weights[i % 4];
    joints[i] = weights[i] > 0 ? (uint16_t)binding->joints[i % 4] : 0;
  }
  add_accessor(gltf, attributes, "JOINTS_0", joints, count, 4, UNSIGNED_SHORT);
  add_accessor(gltf, attributes, "WEIGHTS_0", weights, count, 4, FLOAT);
}

static GArray *in_bind_pose(const CwMesh *mesh) {
  GArray *vertices = g_array_copy(mesh->vertices);
  for (guint i = 0; i < vertices->len; i++) {
    const CwBinding *binding = &g_array_index(mesh->skeleton.bindings, CwBinding, i);
    CwVertex *vertex = &g_array_index(vertices, CwVertex, i);
    memcpy(vertex->position, binding->position, sizeof vertex->position);
    memcpy(vertex->normal, binding->normal, sizeof vertex->normal);
  }
  return vertices;
}

/* It gets only the vertices that it uses, since importers copy them for each primitive. */
static CwValue *primitive_of(CwGltf *gltf, const CwMesh *mesh, const GArray *all,
                             const CwSurface *surface, CwGltfMeshKind kind) {
  size_t corners = (size_t)3 * surface->triangle_count, count = 0;
  g_autofree uint32_t *copies = g_new0(uint32_t, mesh->vertices->len); /* an index plus one */
  g_autofree uint32_t *indices = g_new(uint32_t, corners);
  g_autofree const CwVertex **vertices = g_new(const CwVertex *, corners);
  for (size_t i = 0; i < corners; i++) {
    uint32_t index =
        g_array_index(mesh->triangles, CwTriangle, surface->first_triangle + i / 3).vertices[i % 3];
    if (!copies[index]) {
      vertices[count++] = &g_array_index(all, CwVertex, index);
      copies[index] = (uint32_t)count;
    }
    indices[i] = copies[index] - 1;
  }
  CwValue *primitive = cw_value_new_map(), *attributes = cw_value_new_map();
  add_accessor(gltf, primitive, "indices", indices, corners, 1, UNSIGNED_INT);
  add_positions(gltf, attributes, vertices, count);
  if (kind != CW_GLTF_BARE)
    add_looks(gltf, attributes, vertices, count, surface->look.texture != NULL);
  if (kind == CW_GLTF_SKINNED)
    add_bindings(gltf, attributes, vertices, count, &g_array_index(all, CwVertex, 0),
                 mesh->skeleton.bindings);
  cw_value_set(primitive, "attributes", attributes);
  return primitive;
}

int cw_gltf_add_mesh(CwGltf *gltf, const char *name, const CwMesh *mesh, CwGltfMeshKind kind) {
  if (mesh->triangles->len == 0)
    return -1;
  CwValue *added = cw_value_new_map();
  set_name(gltf, added, name);
  bool bare = kind == CW_GLTF_BARE;
  g_autoptr(GArray) vertices =
      kind == CW_GLTF_SKINNED ? in_bind_pose(mesh) : g_array_ref(mesh->vertices);
  if (bare)
    append(added, "primitives",
           primitive_of(gltf, mesh, vertices, &(CwSurface){.triangle_count = mesh->triangles->len},
                        kind));
  for (guint i = 0; !bare && i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    if (surface->triangle_count == 0)
      continue;
    CwValue *primitive = primitive_of(gltf, mesh, vertices, surface, kind);
    cw_value_set_number(primitive, "material", add_material(gltf, surface, name));
    append(added, "primitives", primitive);
  }
  return append(gltf->root, "meshes", added);
}

static void set_matrix(CwValue *node, const CwTransform *transform) {
  const CwVec3 columns[] = {transform->x, transform->y, transform->z, transform->origin};
  double matrix[16];
  bool is_identity = true;
  for (int i = 0; i < 16; i++) {
    const CwVec3 *column = &columns[i / 4];
    matrix[i] =
        round((double[]){column->x, column->y, column->z, i == 15}[i % 4] * 1e10) / 1e10 + 0.0;
    is_identity &= matrix[i] == (i % 5 == 0);
  }
  if (!is_identity)
    cw_value_set(node, "matrix", cw_value_new_numbers(matrix, 16));
}

CwGltfNode cw_gltf_add_node(CwGltf *gltf, const CwGltfNode *parent, const char *name,
                            const CwTransform *transform, int mesh) {
  CwValue *values = cw_value_new_map();
  set_name(gltf, values, name);
  if (mesh >= 0)
    cw_value_set_number(values, "mesh", mesh);
  if (transform)
    set_matrix(values, transform);
  CwGltfNode node = {values, append(gltf->root, "nodes", values)};
  append(parent ? parent->values : gltf->scene, parent ? "children" : "nodes",
         cw_value_new_number(node.index));
  return node;
}

static void append_words(GString *file, const char *tag, const uint32_t *words, size_t count,
                         bool tag_first) {
  g_string_append_len(file, tag, tag_first ? 4 : 0);
  g_string_append_len(file, (const char *)words, (gssize)(4 * count));
  g_string_append_len(file, tag, tag_first ? 0 : 4);
}

GBytes *cw_gltf_finish(CwGltf *gltf, GError **error) {
  if (gltf->error) {
    g_propagate_error(error, g_steal_pointer(&gltf->error));
    return NULL;
  }
  GString *binary = gltf->binary;
  if (binary->len > 0) {
    CwValue *buffer = cw_value_new_map();
    cw_value_set_number(buffer, "byteLength", (double)binary->len);
    append(gltf->root, "buffers", buffer);
  }
  g_autofree char *text = cw_json_format(gltf->root, 0);
  g_autoptr(GString) json = g_string_new(text);
  pad(json, ' ');
  size_t size = 20 + json->len + (binary->len > 0 ? 8 + binary->len : 0);
  if (size > UINT32_MAX)
    return cw_fail_null(error, CW_ERROR_LIMIT, _("a GLB file can hold at most 4 GiB"));
  GString *file = g_string_sized_new(size);
  append_words(file, "glTF", (uint32_t[]){2, (uint32_t)size}, 2, true);
  append_words(file, "JSON", (uint32_t[]){(uint32_t)json->len}, 1, false);
  g_string_append_len(file, json->str, (gssize)json->len);
  if (binary->len > 0)
    append_words(file, "BIN", (uint32_t[]){(uint32_t)binary->len}, 1, false);
  return g_string_free_to_bytes(g_string_append_len(file, binary->str, (gssize)binary->len));
}
