#include "import/readers.h"

#include "base/file.h"
#include "formats/image_file.h"

#define MOST_WARNINGS 20

static void add_once(GPtrArray *texts, const char *text) {
  if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
    g_ptr_array_add(texts, g_strdup(text));
}

void cw_reader_warn(CwMesh *mesh, const char *format, ...) {
  if (mesh->warnings->len >= MOST_WARNINGS)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *warning = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  add_once(mesh->warnings, warning);
}

static char *find_in_folder(const char *folder, const char *path) {
  g_autofree char *wanted = g_path_get_basename(path);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (g_ascii_strcasecmp(name, wanted) == 0)
      return cw_path_resolve(folder, name);
  return NULL;
}

char *cw_reader_locate(CwMesh *mesh, const char *folder, const char *name) {
  char *path = cw_path_resolve(folder, name);
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
    g_autofree char *named_folder = g_path_get_dirname(path);
    char *found = find_in_folder(named_folder, path);
    found = found ? found : find_in_folder(folder, path);
    if (found) {
      g_free(path);
      path = found;
    }
  }
  add_once(mesh->sources, path);
  return path;
}

GHashTable *cw_reader_textures_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cw_image_unref);
}

CwImage *cw_reader_texture(CwMesh *mesh, GHashTable *textures, const char *folder,
                           const char *name) {
  g_autofree char *path = cw_reader_locate(mesh, folder, name);
  CwImage *image = g_hash_table_lookup(textures, path);
  if (image)
    return image;
  g_autoptr(GError) error = NULL;
  image = cw_image_load(path, &error);
  if (image)
    g_hash_table_insert(textures, g_steal_pointer(&path), image);
  else
    cw_reader_warn(mesh, _("a texture is left out: %s"), error->message);
  return image;
}
