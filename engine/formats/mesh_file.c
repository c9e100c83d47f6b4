#include "formats/mesh_file.h"

#include "base/json.h"
#include "base/size_limits.h"
#include "formats/skeleton_file.h"
#include "schema/fields.h"

#define MAGIC "CWM1"
#define POSITION_SIZE sizeof(float[3])

typedef struct {
  char magic[4];
  uint32_t vertex_size, vertex_count, triangle_count, json_size;
} Header;

/* The arrays are written as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
G_STATIC_ASSERT(sizeof(Header) == 20 && sizeof(CwVertex) == 36 && sizeof(CwTriangle) == 12);

/* In the order of their enums. The first of each is not written. */
static const CwChoice alpha_modes[] = {{"mask"}, {"opaque"}, {"blend"}, {NULL}};
static const CwChoice wraps[] = {{"repeat"}, {"clamp"}, {"mirror"}, {NULL}};
static const CwChoice filters[] = {{"automatic"}, {"nearest"}, {"linear"}, {NULL}};

static void set_choice(CwValue *map, const char *key, const CwChoice *choices, unsigned choice) {
  if (choice > 0)
    cw_value_set_text(map, key, choices[choice].name);
}

static int get_choice(const CwValue *map, const char *key, const CwChoice *choices) {
  return MAX(cw_choice_index(choices, cw_value_get_text(map, key)), 0);
}

static CwValue *describe_surface(const CwMesh *mesh, const CwSurface *surface, GHashTable *textures,
                                 const char *skeleton) {
  CwValue *description = cw_value_new_map();
  cw_value_set_number(description, "triangles", surface->triangle_count);
  cw_value_set_text(description, "node", surface->node);
  cw_value_set_text(description, "material", surface->material);
  if (!textures)
    return description;
  if (skeleton) {
    cw_value_set_text(description, "skeleton", skeleton);
    cw_value_set_number(description, "node_index", surface->node_index);
  }
  for (int node = surface->node_index;
       node >= 0 && (node = cw_skeleton_node(&mesh->skeleton, node)->parent) >= 0;)
    cw_value_append_to(description, "parents",
                       cw_value_new_text(cw_skeleton_node(&mesh->skeleton, node)->name));
  set_choice(description, "alpha", alpha_modes, surface->look.alpha_mode);
  set_choice(description, "wrap_u", wraps, surface->look.sampler.wrap_u);
  set_choice(description, "wrap_v", wraps, surface->look.sampler.wrap_v);
  set_choice(description, "filter", filters, surface->look.sampler.filter);
  g_autofree char *color = cw_color_format(surface->look.color);
  cw_value_set_text(description, "color", color);
  cw_value_set_bool(description, "double_sided", surface->look.double_sided);
  cw_value_set_bool(description, "glows", surface->look.glows);
  if (surface->look.texture)
    cw_value_set_text(description, "texture", g_hash_table_lookup(textures, surface->look.texture));
  return description;
}

GBytes *cw_mesh_format(const CwMesh *mesh, GHashTable *textures, const char *skeleton) {
  g_autoptr(CwValue) surfaces = cw_value_new_list();
  for (guint i = 0; i < mesh->surfaces->len; i++)
    cw_value_append(surfaces, describe_surface(mesh, &g_array_index(mesh->surfaces, CwSurface, i),
                                               textures, skeleton));
  g_autofree char *json = cw_json_format(surfaces, 0);
  Header header = {{0},
                   textures ? sizeof(CwVertex) : POSITION_SIZE,
                   mesh->vertices->len,
                   mesh->triangles->len,
                   (uint32_t)strlen(json)};
  memcpy(header.magic, MAGIC, sizeof header.magic);

  GString *file = g_string_new_len((const char *)&header, sizeof header);
  for (guint i = 0; i < mesh->vertices->len; i++)
    g_string_append_len(file, (const char *)&g_array_index(mesh->vertices, CwVertex, i),
                        header.vertex_size);
  g_string_append_len(file, mesh->triangles->data,
                      (gssize)(mesh->triangles->len * sizeof(CwTriangle)));
  return g_string_free_to_bytes(g_string_append(file, json));
}

typedef struct {
  const char *name, *data;
  Header header;
  size_t triangles_at, json_at;
  CwMesh *mesh;
  const CwMeshFiles *files;
} Reader;

static bool read_header(Reader *reader, size_t size, GError **error) {
  Header *header = &reader->header;
  if (size < sizeof *header || memcmp(reader->data, MAGIC, sizeof header->magic) != 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: byte 0: this is not a mesh"), reader->name);
  memcpy(header, reader->data, sizeof *header);
  if (header->vertex_size != sizeof(CwVertex) && header->vertex_size != POSITION_SIZE)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: byte 4: a vertex can't be %u bytes"),
                   reader->name, header->vertex_size);
  if (header->triangle_count > CW_MAX_TRIANGLES || header->vertex_count > 3 * CW_MAX_TRIANGLES)
    return cw_fail(error, CW_ERROR_LIMIT, _("%s: a mesh can have at most %d triangles"),
                   reader->name, CW_MAX_TRIANGLES);
  reader->triangles_at = sizeof *header + (size_t)header->vertex_size * header->vertex_count;
  reader->json_at = reader->triangles_at + sizeof(CwTriangle) * header->triangle_count;
  if (reader->json_at + header->json_size != size)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("%s: byte 8: the counts come to %zu bytes, but there are %zu"), reader->name,
                   reader->json_at + header->json_size, size);
  return true;
}

static bool read_vertices(Reader *reader, GError **error) {
  for (size_t at = sizeof(Header); at < reader->triangles_at; at += reader->header.vertex_size) {
    CwVertex vertex = {.color = {255, 255, 255, 255}};
    memcpy(&vertex, reader->data + at, reader->header.vertex_size);
    for (int axis = 0; axis < 3; axis++)
      if (!(fabsf(vertex.position[axis]) <= CW_MAX_COORDINATE))
        return cw_fail(error, CW_ERROR_INVALID, _("%s: byte %zu: a vertex is out of range"),
                       reader->name, at);
    cw_mesh_add_vertex(reader->mesh, &vertex);
  }
  return true;
}

static bool read_triangles(Reader *reader, double count, GError **error) {
  size_t at = reader->triangles_at + sizeof(CwTriangle) * reader->mesh->triangles->len;
  if (count < 0 || count > reader->header.triangle_count - reader->mesh->triangles->len)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the surfaces don't add up to the triangles"),
                   reader->name);
  for (uint32_t left = (uint32_t)count; left > 0; left--, at += sizeof(CwTriangle)) {
    uint32_t corners[3];
    memcpy(corners, reader->data + at, sizeof corners);
    if (MAX(corners[0], MAX(corners[1], corners[2])) >= reader->header.vertex_count)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("%s: byte %zu: a triangle has a vertex that doesn't exist"), reader->name,
                     at);
    cw_mesh_add_triangle(reader->mesh, corners[0], corners[1], corners[2]);
  }
  return true;
}

/* The vertices are in place already, so these nodes are only names. */
static int read_nodes(CwSkeleton *skeleton, const CwValue *description) {
  const CwValue *parents = cw_value_get(description, "parents");
  CwTransform identity = cw_transform_identity();
  int node = -1;
  for (size_t i = cw_value_count(parents); i-- > 0;)
    node =
        cw_skeleton_add_node(skeleton, cw_value_text(cw_value_item(parents, i)), node, &identity);
  return cw_skeleton_add_node(skeleton, cw_value_get_text(description, "node"), node, &identity);
}

static bool read_skeleton(const Reader *reader, const char *file, GError **error) {
  if (!reader->files->skeleton)
    return true;
  g_autoptr(GBytes) bytes =
      *file ? reader->files->skeleton(file, reader->files->data, error) : NULL;
  g_autofree char *name = g_strdup_printf("%s: %s", reader->name, file);
  return !*file || (bytes && cw_skeleton_parse(&reader->mesh->skeleton, bytes,
                                               reader->header.vertex_count, name, error));
}

static bool read_surface(Reader *reader, const CwValue *description, GError **error) {
  const char *file = reader->files->texture ? cw_value_get_text(description, "texture") : "";
  const CwImage *texture = *file ? reader->files->texture(file, reader->files->data, error) : NULL;
  if (*file && !texture)
    return false;
  CwSurface *surface = cw_mesh_begin_surface(reader->mesh, cw_value_get_text(description, "node"),
                                             cw_value_get_text(description, "material"));
  cw_color_parse(cw_value_get_text(description, "color"), &surface->look.color);
  surface->look.texture = texture ? cw_image_ref(texture) : NULL;
  surface->look.double_sided = cw_value_get_bool(description, "double_sided");
  surface->look.glows = cw_value_get_bool(description, "glows");
  surface->look.alpha_mode = get_choice(description, "alpha", alpha_modes);
  surface->look.sampler = (CwSampler){get_choice(description, "wrap_u", wraps),
                                      get_choice(description, "wrap_v", wraps),
                                      get_choice(description, "filter", filters)};
  CwSkeleton *skeleton = &reader->mesh->skeleton;
  double node =
      CLAMP(cw_value_get_number(description, "node_index"), -1, skeleton->nodes->len - 1.0);
  surface->node_index = skeleton->bindings->len > 0 ? (int)node : read_nodes(skeleton, description);
  return read_triangles(reader, cw_value_get_number(description, "triangles"), error);
}

CwMesh *cw_mesh_parse(GBytes *bytes, const char *name, const CwMeshFiles *files, GError **error) {
  size_t size = 0;
  g_autoptr(CwMesh) mesh = cw_mesh_new();
  Reader reader = {name, g_bytes_get_data(bytes, &size), .mesh = mesh, .files = files};
  if (!read_header(&reader, size, error) || !read_vertices(&reader, error))
    return NULL;
  g_autofree char *json = g_strndup(reader.data + reader.json_at, reader.header.json_size);
  g_autoptr(CwValue) surfaces = cw_json_parse(json, name, 1, error);
  if (!surfaces ||
      !read_skeleton(&reader, cw_value_get_text(cw_value_item(surfaces, 0), "skeleton"), error))
    return NULL;
  for (size_t i = 0; i < cw_value_count(surfaces); i++)
    if (!read_surface(&reader, cw_value_item(surfaces, i), error))
      return NULL;
  if (mesh->triangles->len != reader.header.triangle_count)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s: the surfaces don't add up to the triangles"), name);
  return g_steal_pointer(&mesh);
}
