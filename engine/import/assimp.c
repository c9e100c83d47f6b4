/* glTF, GLB, FBX, STL and PLY through Assimp, flattened into one mesh. */
#include "base/file.h"
#include "base/size_limits.h"
#include "formats/image_file.h"
#include "import/assimp_files.h"
#include "import/readers.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

typedef struct {
  const char *path, *folder;
  const struct aiScene *scene;
  CwMesh *mesh;
  GHashTable *textures;
  bool linear_colors; /* as glTF has them */
} Reader;

typedef struct {
  const struct aiNode *node;
  CwTransform transform;
} Placed;

static float to_srgb(const Reader *reader, float value) {
  value = value > 0 ? MIN(value, 1) : 0;
  if (!reader->linear_colors)
    return value;
  return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

static CwColor to_color(const Reader *reader, struct aiColor4D color) {
  return (CwColor){to_srgb(reader, color.r), to_srgb(reader, color.g), to_srgb(reader, color.b),
                   color.a > 0 ? MIN(color.a, 1) : 0};
}

/* glTF calls an image in the file "*0"; FBX keeps the name that it once had. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
  for (unsigned i = 0; i < scene->mNumTextures; i++) {
    g_autofree char *numbered = g_strdup_printf("*%u", i);
    if (g_str_equal(name, numbered) || g_str_equal(name, scene->mTextures[i]->mFilename.data))
      return scene->mTextures[i];
  }
  return NULL;
}

/* Borrowed; NULL if it can't be read. */
static CwImage *read_texture(Reader *reader, const char *name) {
  const struct aiTexture *embedded = find_embedded(reader->scene, name);
  if (!embedded) {
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    return cw_reader_texture(reader->mesh, reader->textures, reader->folder,
                             unescaped ? unescaped : name);
  }
  CwImage *image = g_hash_table_lookup(reader->textures, name);
  if (image)
    return image;
  /* These formats embed whole image files, whose size Assimp gives as the width. */
  g_autoptr(GBytes) bytes = g_bytes_new_static(embedded->pcData, embedded->mWidth);
  g_autoptr(GError) error = NULL;
  image = cw_image_decode(bytes, reader->path, &error);
  if (image)
    g_hash_table_insert(reader->textures, g_strdup(name), image);
  else
    cw_reader_warn(reader->mesh, _("a texture is left out: %s"), error->message);
  return image;
}

/* Borrowed: the image without the alpha that an opaque material is to ignore. */
static CwImage *opaque_texture(Reader *reader, const CwImage *image) {
  g_autofree char *key = g_strdup_printf("%p", (const void *)image);
  CwImage *opaque = g_hash_table_lookup(reader->textures, key);
  if (!opaque) {
    opaque = cw_image_new(image->width, image->height);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++)
      opaque->pixels[i] = i % 4 == 3 ? 255 : image->pixels[i];
    g_hash_table_insert(reader->textures, g_steal_pointer(&key), opaque);
  }
  return opaque;
}

static void begin_surface(Reader *reader, const struct aiNode *node, const struct aiMesh *source) {
  const struct aiMaterial *material = reader->scene->mMaterials[source->mMaterialIndex];
  struct aiString name = {0}, file = {0}, mode = {0};
  struct aiColor4D diffuse = {1, 1, 1, 1}, emitted = {0};
  int two_sided = 0;
  aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &file);
  aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode);
  aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
  aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emitted);
  aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);

  bool opaque = g_str_equal(mode.data, "OPAQUE");
  CwImage *texture = file.length ? read_texture(reader, file.data) : NULL;
  g_autofree char *node_name = g_utf8_make_valid(node->mName.data, -1);
  g_autofree char *material_name = g_utf8_make_valid(name.data, -1);
  CwSurface *surface = cw_mesh_begin_surface(reader->mesh, node_name, material_name);
  surface->color = to_color(reader, diffuse);
  surface->color.alpha = opaque ? 1 : surface->color.alpha;
  surface->double_sided = two_sided != 0;
  surface->glows = emitted.r + emitted.g + emitted.b >= 1 &&
                   aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) == 0;
  if (texture)
    surface->texture = cw_image_ref(opaque ? opaque_texture(reader, texture) : texture);
}

static CwVec3 to_vec3(struct aiVector3D vector) {
  return cw_vec3(vector.x, vector.y, vector.z);
}

static bool add_vertices(Reader *reader, const struct aiMesh *source, const CwTransform *transform,
                         const CwTransform *normals, GError **error) {
  for (unsigned i = 0; i < source->mNumVertices; i++) {
    CwVec3 point = cw_transform_point(transform, to_vec3(source->mVertices[i]));
    if (!(fabs(point.x) <= CW_MAX_COORDINATE && fabs(point.y) <= CW_MAX_COORDINATE &&
          fabs(point.z) <= CW_MAX_COORDINATE))
      return cw_fail(error, CW_ERROR_LIMIT,
                     _("%s: vertex %u of \"%s\" is not within %.0f of the origin"), reader->path, i,
                     source->mName.data, CW_MAX_COORDINATE);
    CwVec3 normal = source->mNormals ? to_vec3(source->mNormals[i]) : cw_vec3(0, 1, 0);
    normal = cw_normalize(cw_transform_vector(normals, normal));
    struct aiVector3D uv =
        source->mTextureCoords[0] ? source->mTextureCoords[0][i] : (struct aiVector3D){0};
    CwColor color =
        source->mColors[0] ? to_color(reader, source->mColors[0][i]) : cw_color(0xffffffff);
    CwVertex vertex = {
        {(float)point.x, (float)point.y, (float)point.z},
        {(float)normal.x, (float)normal.y, (float)normal.z},
        {uv.x, uv.y},
        {cw_reader_byte(color.red), cw_reader_byte(color.green), cw_reader_byte(color.blue), 255}};
    cw_mesh_add_vertex(reader->mesh, &vertex);
  }
  return true;
}

static bool add_instance(Reader *reader, const Placed *placed, const struct aiMesh *source,
                         GError **error) {
  const CwTransform *axes = &placed->transform;
  bool mirrored = cw_dot(axes->x, cw_cross(axes->y, axes->z)) < 0;
  double sign = mirrored ? -1 : 1;
  CwTransform normals = {cw_scale(cw_cross(axes->y, axes->z), sign),
                         cw_scale(cw_cross(axes->z, axes->x), sign),
                         cw_scale(cw_cross(axes->x, axes->y), sign)};
  uint32_t first = reader->mesh->vertices->len;
  if (!add_vertices(reader, source, axes, &normals, error))
    return false;
  begin_surface(reader, placed->node, source);
  for (unsigned i = 0; i < source->mNumFaces; i++) {
    const unsigned *corners = source->mFaces[i].mIndices;
    if (source->mFaces[i].mNumIndices == 3)
      cw_mesh_add_triangle(reader->mesh, first + corners[0], first + corners[mirrored ? 2 : 1],
                           first + corners[mirrored ? 1 : 2]);
  }
  return true;
}

static Placed place(const struct aiNode *node, const CwTransform *parent) {
  const struct aiMatrix4x4 *m = &node->mTransformation;
  CwTransform own = {
      {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
  return (Placed){node, cw_transform_compose(parent, &own)};
}

static const void *find_setting(const struct aiScene *scene, const char *key, aiMetadataType type) {
  const struct aiMetadata *settings = scene->mMetaData;
  for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
    if (g_str_equal(settings->mKeys[i].data, key) && settings->mValues[i].mType == type)
      return settings->mValues[i].mData;
  return NULL;
}

/* From the centimetres in a unit and the up axis, which an FBX file states, to metres with Y up. */
static CwTransform frame_of(const struct aiScene *scene) {
  const float *unit = find_setting(scene, "UnitScaleFactor", AI_FLOAT);
  const int32_t *up = find_setting(scene, "UpAxis", AI_INT32);
  const struct aiString *writer = find_setting(scene, "SourceAsset_Generator", AI_AISTRING);
  /* Assimp's own exporter states centimetres, whatever it was given. */
  if (!unit || !(*unit > 0) || (writer && strstr(writer->data, "Assimp")))
    return cw_transform_identity();
  /* Later versions of Assimp have put both into the root already. */
  const struct aiMatrix4x4 *root = &scene->mRootNode->mTransformation;
  bool applied = root->a1 != 1 || root->b2 != 1;
  double metres = (applied ? 1 : *unit) / 100.0;
  if (!applied && up && *up == 2)
    return (CwTransform){{metres, 0, 0}, {0, 0, -metres}, {0, metres, 0}};
  return (CwTransform){{metres, 0, 0}, {0, metres, 0}, {0, 0, metres}};
}

/* Every node with its place in the file's world, and the triangles that they add up to. */
static GArray *list_nodes(const struct aiScene *scene, uint64_t *triangles) {
  GArray *nodes = g_array_new(FALSE, FALSE, sizeof(Placed));
  CwTransform frame = frame_of(scene);
  Placed root = place(scene->mRootNode, &frame);
  g_array_append_val(nodes, root);
  for (guint i = 0; i < nodes->len; i++) {
    Placed parent = g_array_index(nodes, Placed, i);
    for (unsigned j = 0; j < parent.node->mNumMeshes; j++)
      *triangles += scene->mMeshes[parent.node->mMeshes[j]]->mNumFaces;
    for (unsigned j = 0; j < parent.node->mNumChildren; j++) {
      Placed child = place(parent.node->mChildren[j], &parent.transform);
      g_array_append_val(nodes, child);
    }
  }
  return nodes;
}

static bool flatten(Reader *reader, GError **error) {
  uint64_t triangles = 0;
  g_autoptr(GArray) nodes = list_nodes(reader->scene, &triangles);
  if (triangles > CW_MAX_TRIANGLES)
    return cw_fail(error, CW_ERROR_LIMIT, _("%s: a mesh can have at most %d triangles"),
                   reader->path, CW_MAX_TRIANGLES);
  for (guint i = 0; i < nodes->len; i++) {
    const Placed *placed = &g_array_index(nodes, Placed, i);
    for (unsigned j = 0; j < placed->node->mNumMeshes; j++) {
      const struct aiMesh *source = reader->scene->mMeshes[placed->node->mMeshes[j]];
      if (!(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
        cw_reader_warn(reader->mesh, _("%s: points and lines are left out"), reader->path);
      else if (!add_instance(reader, placed, source, error))
        return false;
    }
  }
  return true;
}

CwMesh *cw_assimp_read(const char *path, GError **error) {
  g_autoptr(CwMesh) mesh = cw_mesh_new();
  const struct aiScene *scene = cw_assimp_open(path, mesh, error);
  if (!scene)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GHashTable) textures = cw_reader_textures_new();
  Reader reader = {
      path, folder,   scene,
      mesh, textures, cw_path_has_extension(path, ".gltf") || cw_path_has_extension(path, ".glb")};
  bool read = !scene->mRootNode || flatten(&reader, error);
  aiReleaseImport(scene);
  return read ? g_steal_pointer(&mesh) : NULL;
}
