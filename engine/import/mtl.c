#include "import/mtl.h"

#include "base/file.h"
#include "import/readers.h"
#include "import/statements.h"

typedef struct {
  CwColor color;
  bool has_color, glows;
  char *texture, *folder;
} Material;

static void material_free(void *data) {
  Material *material = data;
  g_free(material->texture);
  g_free(material->folder);
  g_free(material);
}

/* The path that a name in `file` stands for. On disk it has the same bytes, or the same letters. */
static char *path_named(const char *file, const char *bytes) {
  g_autofree char *path = cw_path_beside(file, bytes), *name = cw_statements_name(bytes);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path)
                                               : cw_path_beside(file, name);
}

static bool is_option_argument(const char *word) {
  size_t length = strcspn(word, " \t");
  return word[length] && (strspn(word, "0123456789+-.e") == length ||
                          g_str_has_prefix(word, "on ") || g_str_has_prefix(word, "off "));
}

/* The file's name follows options such as `-s 1 1 1 -clamp on`, and may have spaces in it. */
static const char *skip_options(CwStatements *file) {
  bool in_options = false;
  for (;;) {
    const char *next = file->cursor + strspn(file->cursor, " \t");
    if (*next != '-' && !(in_options && is_option_argument(next)))
      return cw_statements_rest(file);
    in_options = true;
    cw_statements_word(file);
  }
}

static bool read_property(CwStatements *file, const char *keyword, Material *material,
                          GError **error) {
  if (g_ascii_strcasecmp(keyword, "map_Kd") == 0) {
    g_free(material->texture);
    material->texture = path_named(file->path, skip_options(file));
    return true;
  }
  bool diffuse = g_ascii_strcasecmp(keyword, "Kd") == 0,
       emitted = g_ascii_strcasecmp(keyword, "Ke") == 0;
  if (!diffuse && !emitted && !g_str_equal(keyword, "d"))
    return true;
  double numbers[3] = {0};
  int count = cw_statements_numbers(file, numbers, 1, 3, error);
  if (count < 0)
    return false;
  float channels[3];
  for (int i = 0; i < 3; i++)
    channels[i] = (float)CLAMP(numbers[i < count ? i : 0], 0, 1);
  if (diffuse) {
    material->color = (CwColor){channels[0], channels[1], channels[2], material->color.alpha};
    material->has_color = true;
  } else if (emitted) {
    material->glows = channels[0] + channels[1] + channels[2] >= 1;
  } else {
    material->color.alpha = channels[0];
  }
  return true;
}

static bool read_library(CwMesh *mesh, const char *path, GHashTable *materials) {
  g_auto(CwStatements) file = {0};
  g_autoptr(GError) error = NULL;
  if (!cw_statements_open(&file, path, &error)) {
    cw_reader_warn(mesh, _("materials are left out: %s"), error->message);
    return false;
  }
  Material *material = NULL;
  for (const char *keyword; (keyword = cw_statements_next(&file));) {
    if (g_ascii_strcasecmp(keyword, "newmtl") == 0) {
      material = g_new(Material, 1);
      *material = (Material){.color = cw_color(0xffffffff), .folder = cw_path_folder(path)};
      g_hash_table_insert(materials, cw_statements_name(cw_statements_rest(&file)), material);
    } else if (material && !read_property(&file, keyword, material, &error)) {
      cw_reader_warn(mesh, "%s", error->message);
      g_clear_error(&error);
    }
  }
  return true;
}

/* A statement is a list of files by the specification, but as often one name with spaces in it. */
static bool read_libraries(CwMesh *mesh, const char *obj_path, const char *statement,
                           GHashTable *materials) {
  g_auto(GStrv) names =
      g_regex_split_simple("(?<=\\.mtl)\\s+", statement, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  g_autofree char *folder = cw_path_folder(obj_path);
  bool all_read = true;
  for (char **name = names; *name; name++) {
    g_autofree char *named = path_named(obj_path, *name);
    g_autofree char *path = cw_reader_locate(mesh, folder, named);
    all_read = read_library(mesh, path, materials) && all_read;
  }
  return all_read;
}

static void dress(CwMesh *mesh, CwSurface *surface, const Material *material,
                  GHashTable *textures) {
  CwImage *texture = material->texture
                         ? cw_reader_texture(mesh, textures, material->folder, material->texture)
                         : NULL;
  surface->look.texture = texture ? cw_image_ref(texture) : NULL;
  surface->look.glows = material->glows;
  /* Some exporters write black for a colour that the texture replaces. */
  CwColor color = material->color;
  if (texture && color.red + color.green + color.blue == 0)
    color = (CwColor){1, 1, 1, color.alpha};
  if (texture || material->has_color)
    surface->look.color = color;
}

void cw_mtl_apply(CwMesh *mesh, const char *obj_path, const GPtrArray *statements) {
  g_autoptr(GHashTable) materials =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, material_free);
  bool all_read = true;
  for (guint i = 0; i < statements->len; i++)
    all_read = read_libraries(mesh, obj_path, statements->pdata[i], materials) && all_read;

  g_autoptr(GHashTable) textures = cw_reader_textures_new();
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    const Material *material = g_hash_table_lookup(materials, surface->material);
    if (material)
      dress(mesh, surface, material, textures);
    else if (*surface->material && all_read)
      cw_reader_warn(mesh, _("no MTL file defines the material \"%s\""), surface->material);
  }
}
