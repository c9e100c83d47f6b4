#include "import/assimp_files.h"

#include "base/file.h"
#include "import/readers.h"
#include "import/statements.h"
#include "import/whole.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

/* One statement a line, with single spaces and no comments. Only names keep their capitals. */
static char *plain_statements(char *taken, const char *path) {
  g_auto(CwStatements) file = {path, taken, .following = taken};
  GString *text = g_string_new(NULL);
  bool is_stl = cw_path_has_extension(path, ".stl");
  for (const char *word; (word = cw_statements_next(&file));) {
    bool is_name = g_ascii_strcasecmp(word, "solid") == 0;
    for (bool first = true; word; word = cw_statements_word(&file), first = false) {
      g_autofree char *plain =
          is_stl && (first || !is_name) ? g_ascii_strdown(word, -1) : cw_statements_name(word);
      g_string_append(g_string_append(text, first ? "" : " "), plain);
    }
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

static bool is_binary_ply(const char *text) {
  return g_regex_match_simple("^format\\s+binary", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* A binary file stays as it is. */
static GBytes *plain_form(GBytes *bytes, const char *path, GError **error) {
  char *text = cw_statements_decode(bytes, path, NULL);
  bool is_ply = cw_path_has_extension(path, ".ply");
  if (!text || !*text || (is_ply && is_binary_ply(text))) {
    g_free(text);
    return g_bytes_ref(bytes);
  }
  if (is_ply || cw_path_has_extension(path, ".stl"))
    text = plain_statements(text, path);
  return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

typedef struct {
  struct aiFileIO calls; /* first, so that its address is this one's */
  const char *path, *name, *folder;
  GBytes *bytes;
  CwMesh *mesh;
} Files;

typedef struct {
  struct aiFile calls; /* likewise */
  GBytes *bytes;
  size_t at;
} File;

static size_t size_of(struct aiFile *file) {
  return g_bytes_get_size(((File *)file)->bytes);
}

static size_t tell(struct aiFile *file) {
  return ((File *)file)->at;
}

static size_t read_items(struct aiFile *calls, char *into, size_t size, size_t count) {
  File *file = (File *)calls;
  count = size ? MIN(count, (size_of(calls) - file->at) / size) : 0;
  if (count > 0)
    memcpy(into, (const char *)g_bytes_get_data(file->bytes, NULL) + file->at, size * count);
  file->at += size * count;
  return count;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  size_t at = offset + (origin == aiOrigin_CUR   ? tell(file)
                        : origin == aiOrigin_END ? size_of(file)
                                                 : 0);
  if (at > size_of(file))
    return aiReturn_FAILURE;
  ((File *)file)->at = at;
  return aiReturn_SUCCESS;
}

static GBytes *read_named(const Files *files, const char *name) {
  if (g_str_equal(name, files->name))
    return g_bytes_ref(files->bytes);
  g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
  g_autofree char *path =
      cw_reader_locate(files->mesh, files->folder, unescaped ? unescaped : name);
  return cw_file_read(path, NULL);
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *name, const char *mode) {
  GBytes *bytes = read_named((Files *)calls, name);
  File file = {{read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek}, bytes};
  return bytes ? g_memdup2(&file, sizeof file) : NULL;
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
  g_bytes_unref(((File *)file)->bytes);
  g_free(file);
}

static const struct aiScene *import_scene(Files *files, GError **error) {
  /* Assimp keeps its last error in a global. */
  static GMutex lock;
  g_mutex_lock(&lock);
  const struct aiScene *scene =
      aiImportFileEx(files->name,
                     aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                         aiProcess_GenNormals | aiProcess_TransformUVCoords | aiProcess_FlipUVs,
                     &files->calls);
  if (!scene) {
    g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
    g_set_error(error, CW_ERROR, CW_ERROR_INVALID, _("%s: the mesh can't be read: %s"), files->path,
                cause);
  }
  g_mutex_unlock(&lock);
  return scene;
}

const struct aiScene *cw_assimp_open(const char *path, CwMesh *mesh, GError **error) {
  g_autoptr(GBytes) saved = cw_mesh_file_check_size(path, error) ? cw_file_read(path, error) : NULL;
  g_autoptr(GBytes) bytes = saved ? plain_form(saved, path, error) : NULL;
  if (!bytes || !cw_mesh_file_check_whole(bytes, path, error))
    return NULL;
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  return import_scene(&(Files){{open_file, close_file}, path, name, folder, bytes, mesh}, error);
}
