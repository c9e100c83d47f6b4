/* FBX, STL and PLY through Assimp, flattened into one mesh. */
#include "formats/image_file.h"
#include "import/assimp_files.h"
#include "import/assimp_skeleton.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

typedef struct {
  const char *path, *folder;
  const struct aiScene *scene;
  CwMesh *mesh;
  GHashTable *textures;
} Reader;

static float to_fraction(float value) {
  return value > 0 ? MIN(value, 1) : 0;
}

static CwColor to_color(struct aiColor4D color) {
  return (CwColor){to_fraction(color.r), to_fraction(color.g), to_fraction(color.b),
                   to_fraction(color.a)};
}

/* An image in the file goes by a number, as "*0", or by the name that it once had. */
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

static CwWrap read_wrap(const struct aiMaterial *material, const char *key) {
  int mode = aiTextureMapMode_Wrap;
  aiGetMaterialIntegerArray(material, key, aiTextureType_DIFFUSE, 0, &mode, NULL);
  return mode == aiTextureMapMode_Clamp ? CW_WRAP_CLAMP : CW_WRAP_REPEAT;
}

static void begin_surface(Reader *reader, int node, const struct aiMesh *source) {
  const struct aiMaterial *material = reader->scene->mMaterials[source->mMaterialIndex];
  struct aiString name = {0}, file = {0};
  struct aiColor4D diffuse = {1, 1, 1, 1}, emitted = {0};
  int two_sided = 0;
  aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &file);
  aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
  aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emitted);
  aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);

  CwSurfaceLook look = {.color = to_color(diffuse),
                        .texture = file.length ? read_texture(reader, file.data) : NULL,
                        .sampler = {read_wrap(material, _AI_MATKEY_MAPPINGMODE_U_BASE),
                                    read_wrap(material, _AI_MATKEY_MAPPINGMODE_V_BASE)},
                        .double_sided = two_sided != 0,
                        .glows = emitted.r + emitted.g + emitted.b >= 1 &&
                                 aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) == 0};
  CwSurface *surface = cw_mesh_begin_surface(
      reader->mesh, cw_skeleton_node(&reader->mesh->skeleton, node)->name, name.data);
  surface->node_index = node;
  cw_surface_set_look(surface, &look);
}

static bool add_vertices(Reader *reader, const struct aiMesh *source, const CwTransform *transform,
                         GError **error) {
  for (unsigned i = 0; i < source->mNumVertices; i++) {
    CwVec3 point = cw_transform_point(transform, cw_assimp_vec3(source->mVertices[i]));
    if (!cw_reader_is_within_reach(point))
      return cw_fail(error, CW_ERROR_LIMIT,
                     _("%s: vertex %u of \"%s\" is not within %.0f of the origin"), reader->path, i,
                     source->mName.data, CW_MAX_COORDINATE);
    CwVec3 normal = source->mNormals ? cw_assimp_vec3(source->mNormals[i]) : cw_vec3(0, 1, 0);
    struct aiVector3D uv =
        source->mTextureCoords[0] ? source->mTextureCoords[0][i] : (struct aiVector3D){0};
    CwColor color = source->mColors[0] ? to_color(source->mColors[0][i]) : cw_color(0xffffffff);
    CwVertex vertex = {.uv = {uv.x, uv.y},
                       .color = {cw_reader_byte(color.red), cw_reader_byte(color.green),
                                 cw_reader_byte(color.blue), 255}};
    cw_vec3_store(point, vertex.position);
    cw_vec3_store(cw_transform_normal(transform, normal), vertex.normal);
    cw_mesh_add_vertex(reader->mesh, &vertex);
  }
  return true;
}

static bool add_instance(Reader *reader, int node, const CwTransform *transform,
                         const struct aiMesh *source, GError **error) {
  bool mirrored = cw_transform_mirrors(transform);
  uint32_t first = reader->mesh->vertices->len;
  if (!add_vertices(reader, source, transform, error))
    return false;
  begin_surface(reader, node, source);
  for (unsigned i = 0; i < source->mNumFaces; i++) {
    const unsigned *corners = source->mFaces[i].mIndices;
    if (source->mFaces[i].mNumIndices == 3)
      cw_mesh_add_triangle(reader->mesh, first + corners[0], first + corners[mirrored ? 2 : 1],
                           first + corners[mirrored ? 1 : 2]);
  }
  return true;
}

static const struct aiMetadataEntry *find_setting(const struct aiScene *scene, const char *key) {
  const struct aiMetadata *settings = scene->mMetaData;
  for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
    if (g_str_equal(settings->mKeys[i].data, key))
      return &settings->mValues[i];
  return NULL;
}

static double number_setting(const struct aiScene *scene, const char *key, double usual) {
  const struct aiMetadataEntry *entry = find_setting(scene, key);
  return !entry                      ? usual
         : entry->mType == AI_INT32  ? (double)*(const int32_t *)entry->mData
         : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
         : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                     : usual;
}

/* Zero if the file names no axis there. */
static CwVec3 axis_setting(const struct aiScene *scene, const char *key, const char *sign_key,
                           int usual) {
  double axis = number_setting(scene, key, usual);
  return cw_scale(cw_vec3(axis == 0, axis == 1, axis == 2),
                  number_setting(scene, sign_key, 1) < 0 ? -1 : 1);
}

/* From the unit and axes that an FBX file states to metres with Y up. It stands in for Assimp's own
 * transform of the root, which has both, one or neither, by version. */
static CwTransform root_transform(const struct aiScene *scene) {
  if (!find_setting(scene, "UnitScaleFactor"))
    return cw_assimp_transform(&scene->mRootNode->mTransformation);
  CwVec3 right = axis_setting(scene, "CoordAxis", "CoordAxisSign", 0);
  CwVec3 up = axis_setting(scene, "UpAxis", "UpAxisSign", 1);
  CwVec3 front = axis_setting(scene, "FrontAxis", "FrontAxisSign", 2);
  /* A file that states only which way is up is right-handed. */
  if (cw_length(up) == 0)
    up = cw_vec3(0, 1, 0);
  if (cw_length(cw_cross(right, up)) == 0)
    right = up.x == 0 ? cw_vec3(1, 0, 0) : cw_vec3(0, -up.x, 0);
  if (cw_dot(front, cw_cross(right, up)) == 0)
    front = cw_cross(right, up);

  /* Assimp's own exporter states centimetres, whatever it was given. */
  const struct aiMetadataEntry *writer = find_setting(scene, "SourceAsset_Generator");
  bool by_assimp = writer && writer->mType == AI_AISTRING &&
                   strstr(((const struct aiString *)writer->mData)->data, "Assimp");
  double centimetres = number_setting(scene, "UnitScaleFactor", 1);
  double metres = by_assimp || !(centimetres > 0) ? 1 : centimetres / 100;
  return (CwTransform){cw_scale(cw_vec3(right.x, up.x, front.x), metres),
                       cw_scale(cw_vec3(right.y, up.y, front.y), metres),
                       cw_scale(cw_vec3(right.z, up.z, front.z), metres)};
}

static CwPose decompose(const struct aiMatrix4x4 *matrix) {
  struct aiVector3D scale, translation;
  struct aiQuaternion rotation;
  aiDecomposeMatrix(matrix, &scale, &rotation, &translation);
  bool is_sound = isfinite(rotation.x + rotation.y + rotation.z + rotation.w);
  rotation = is_sound ? rotation : (struct aiQuaternion){.w = 1};
  return (CwPose){cw_assimp_vec3(translation),
                  {rotation.x, rotation.y, rotation.z, rotation.w},
                  cw_assimp_vec3(scale)};
}

/* Assimp's nodes, in the order in which they are added to the skeleton. */
static GPtrArray *read_tree(const struct aiScene *scene, CwSkeleton *skeleton,
                            uint64_t *triangles) {
  GPtrArray *nodes = g_ptr_array_new();
  CwTransform transform = root_transform(scene);
  g_ptr_array_add(nodes, scene->mRootNode);
  cw_skeleton_add_node(skeleton, scene->mRootNode->mName.data, -1, &transform);
  for (guint i = 0; i < nodes->len; i++) {
    const struct aiNode *parent = nodes->pdata[i];
    for (unsigned j = 0; j < parent->mNumMeshes; j++)
      *triangles += scene->mMeshes[parent->mMeshes[j]]->mNumFaces;
    for (unsigned j = 0; j < parent->mNumChildren; j++) {
      struct aiNode *child = parent->mChildren[j];
      transform = cw_assimp_transform(&child->mTransformation);
      g_ptr_array_add(nodes, child);
      int node = cw_skeleton_add_node(skeleton, child->mName.data, (int)i, &transform);
      cw_skeleton_node(skeleton, node)->pose = decompose(&child->mTransformation);
    }
  }
  return nodes;
}

static bool flatten(Reader *reader, GError **error) {
  uint64_t triangles = 0;
  g_autoptr(GPtrArray) nodes = read_tree(reader->scene, &reader->mesh->skeleton, &triangles);
  if (triangles > CW_MAX_TRIANGLES)
    return cw_fail(error, CW_ERROR_LIMIT, _("%s: a mesh can have at most %d triangles"),
                   reader->path, CW_MAX_TRIANGLES);
  g_autofree CwTransform *rest = cw_skeleton_rest_transforms(&reader->mesh->skeleton);
  g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = nodes->len; i > 0; i--)
    g_hash_table_insert(named, ((struct aiNode *)nodes->pdata[i - 1])->mName.data,
                        GUINT_TO_POINTER(i));
  bool can_move = cw_assimp_can_move(reader->scene);
  for (guint i = 0; i < nodes->len; i++) {
    const struct aiNode *node = nodes->pdata[i];
    for (unsigned j = 0; j < node->mNumMeshes; j++) {
      const struct aiMesh *source = reader->scene->mMeshes[node->mMeshes[j]];
      if (!(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
        cw_reader_warn(reader->mesh, _("%s: points and lines are left out"), reader->path);
      else if (!add_instance(reader, (int)i, &rest[i], source, error))
        return false;
      else if (can_move)
        cw_assimp_bind(&reader->mesh->skeleton, named, (int)i, source);
    }
  }
  cw_assimp_read_clips(reader->mesh, named, reader->scene, reader->path);
  return true;
}

CwMesh *cw_assimp_read(const char *path, GError **error) {
  g_autoptr(CwMesh) mesh = cw_mesh_new();
  const struct aiScene *scene = cw_assimp_open(path, mesh, error);
  if (!scene)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GHashTable) textures = cw_reader_textures_new();
  bool read = !scene->mRootNode || flatten(&(Reader){path, folder, scene, mesh, textures}, error);
  aiReleaseImport(scene);
  return read ? g_steal_pointer(&mesh) : NULL;
}
