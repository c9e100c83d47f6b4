#include "kit.h"

#include "base/file.h"
#include "formats/gltf.h"

CwShaper shaper_new(void) {
  CwShaper shaper = {cw_mesh_new(), cw_transform_identity()};
  cw_mesh_begin_surface(shaper.mesh, "", "");
  return shaper;
}

void write_file(const char *folder, const char *name, const char *extension, const void *data,
                size_t size) {
  g_autofree char *path = g_strconcat(folder, "/", name, extension, NULL);
  g_autoptr(GError) error = NULL;
  g_mkdir_with_parents(folder, 0777);
  cw_file_write(path, data, size, &error);
  g_assert_no_error(error);
}

void write_piece(const char *folder, const char *name, CwMesh *mesh, const char *more_name,
                 CwMesh *more) {
  g_autoptr(CwGltf) gltf = cw_gltf_new(g_strdup);
  CwTransform identity = cw_transform_identity();
  cw_gltf_add_node(gltf, NULL, name, &identity, cw_gltf_add_mesh(gltf, name, mesh, CW_GLTF_LOOKS));
  if (more)
    cw_gltf_add_node(gltf, NULL, more_name, &identity,
                     cw_gltf_add_mesh(gltf, more_name, more, CW_GLTF_LOOKS));
  g_autoptr(GBytes) bytes = cw_gltf_finish(gltf, NULL);
  write_file(folder, name, ".glb", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  cw_mesh_unref(mesh);
  cw_mesh_unref(more);
}
