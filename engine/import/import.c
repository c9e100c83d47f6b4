#include "import/import.h"

#include "art/art.h"
#include "assets/animation.h"
#include "base/file.h"
#include "formats/image_file.h"
#include "import/readers.h"
#include "import/sound.h"

typedef struct {
  const char *extension;
  CwMesh *(*read)(const char *path, GError **error);
} MeshFormat;

static const MeshFormat mesh_formats[] = {
    {".obj", cw_obj_read},    {".gltf", cw_gltf_read},  {".glb", cw_gltf_read},
    {".fbx", cw_assimp_read}, {".stl", cw_assimp_read}, {".ply", cw_assimp_read},
};

static const char *const image_extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga",
                                               ".gif", ".tif", ".tiff", ".webp"};

static const MeshFormat *mesh_format_of(const char *path) {
  for (size_t i = 0; i < G_N_ELEMENTS(mesh_formats); i++)
    if (cw_path_has_extension(path, mesh_formats[i].extension))
      return &mesh_formats[i];
  return NULL;
}

bool cw_import_is_mesh_file(const char *path) {
  return mesh_format_of(path) != NULL;
}

bool cw_import_is_image_file(const char *path) {
  for (size_t i = 0; i < G_N_ELEMENTS(image_extensions); i++)
    if (cw_path_has_extension(path, image_extensions[i]))
      return true;
  return false;
}

static CwMesh *load_mesh(const char *path, GError **error) {
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    return cw_art_model(path + strlen(CW_BUILTIN_PREFIX), error);
  const MeshFormat *format = mesh_format_of(path);
  if (!format)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s: a mesh must be an .obj, .gltf, .glb, .fbx, .stl or .ply file"),
                        path);
  g_autoptr(CwMesh) mesh = format->read(path, error);
  if (mesh && mesh->triangles->len == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the file has no faces"), path);
  if (mesh && mesh->skeleton.animations->len > 0 && mesh->skeleton.joints->len > CW_MAX_JOINTS)
    cw_reader_warn(mesh, _("%s: its clips won't play, since it has more than %d joints"), path,
                   CW_MAX_JOINTS);
  return g_steal_pointer(&mesh);
}

static CwImage *load_image(const char *path, GError **error) {
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    return cw_art_texture(path + strlen(CW_BUILTIN_PREFIX), error);
  return cw_image_load(path, error);
}

static CwWave *load_wave(const char *path, GBytes *bytes, GError **error) {
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    return cw_art_wave(path + strlen(CW_BUILTIN_PREFIX), error);
  g_autoptr(GBytes) file = bytes ? g_bytes_ref(bytes) : cw_file_read(path, error);
  return file ? cw_wave_decode(file, path, error) : NULL;
}

const CwAssetLoader cw_import_loader = {load_mesh, load_image, load_wave};
