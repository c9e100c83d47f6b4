#include "import/whole.h"

#include "base/file.h"
#include "base/size_limits.h"

#include <glib/gstdio.h>

typedef struct {
  const char *data;
  size_t size, at;
  bool text, big_endian;
} Body;

/* As strstr(), for bytes that may hold zeros. */
static const char *find(const char *data, size_t size, const char *word) {
  size_t length = strlen(word);
  for (size_t at = 0; at + length <= size; at++)
    if (g_ascii_strncasecmp(data + at, word, length) == 0)
      return data + at;
  return NULL;
}

static size_t size_of_type(const char *type) {
  if (strstr(type, "char") || strchr(type, '8'))
    return 1;
  if (strstr(type, "short") || strstr(type, "16"))
    return 2;
  return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

/* Passes one value, and gives it as a count. False at the end of the file. */
static bool pass_value(Body *body, const char *type, uint64_t *count) {
  while (body->text && body->at < body->size && g_ascii_isspace(body->data[body->at]))
    body->at++;
  size_t size = body->text ? 1 : size_of_type(type);
  if (body->at + size > body->size)
    return false;
  *count = 0;
  if (body->text) {
    for (; body->at < body->size && !g_ascii_isspace(body->data[body->at]); body->at++)
      *count = *count * 10 + (uint64_t)MAX(g_ascii_digit_value(body->data[body->at]), 0);
    return true;
  }
  for (size_t i = 0; i < size; i++)
    *count = *count << 8 | (uint8_t)body->data[body->at + (body->big_endian ? i : size - 1 - i)];
  body->at += size;
  return true;
}

/* `words` is `property TYPE NAME` or `property list TYPE TYPE NAME`. */
static bool pass_property(Body *body, char **words) {
  bool is_list = g_strv_length(words) >= 4 && g_str_equal(words[1], "list");
  uint64_t left = 1, ignored = 0;
  if (is_list && !pass_value(body, words[2], &left))
    return false;
  while (left > 0 && pass_value(body, words[is_list ? 3 : 1], &ignored))
    left--;
  return left == 0;
}

static bool pass_element(Body *body, uint64_t count, const GPtrArray *properties) {
  for (uint64_t i = 0; properties->len > 0 && i < count; i++)
    for (guint j = 0; j < properties->len; j++)
      if (!pass_property(body, properties->pdata[j]))
        return false;
  return true;
}

static bool is_whole_ply(const char *data, size_t size) {
  const char *end = find(data, size, "end_header");
  const char *newline = end ? memchr(end, '\n', size - (size_t)(end - data)) : NULL;
  if (!newline)
    return false;
  g_autofree char *header = g_strndup(data, (size_t)(end - data));
  Body body = {data, size, (size_t)(newline - data) + 1, !strstr(header, "format binary"),
               strstr(header, "binary_big") != NULL};
  g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
  g_autoptr(GPtrArray) properties = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  uint64_t count = 0;
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(*line), G_REGEX_RAW, 0);
    if (g_strv_length(words) < 3)
      continue;
    if (g_str_equal(words[0], "property")) {
      g_ptr_array_add(properties, g_steal_pointer(&words));
    } else if (g_str_equal(words[0], "element")) {
      if (!pass_element(&body, count, properties))
        return false;
      g_ptr_array_set_size(properties, 0);
      count = g_ascii_strtoull(words[2], NULL, 10);
    }
  }
  return pass_element(&body, count, properties);
}

/* A binary one has zeros in it, and Assimp checks its length. */
static bool is_whole_stl(const char *data, size_t size) {
  size_t tail = MIN(size, 512);
  return memchr(data, 0, size) || !find(data, size, "facet") ||
         find(data + size - tail, tail, "endsolid");
}

/* As the header of a PLY, or of a binary STL of the right length, gives them; otherwise 0. */
static uint64_t declared_faces(const char *path) {
  char head[4096] = {0};
  GStatBuf status;
  FILE *file = g_stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
  size_t size = file ? fread(head, 1, sizeof head - 1, file) : 0;
  if (file)
    fclose(file);
  const char *faces = find(head, MIN(size, 8), "ply") ? find(head, size, "element face ") : NULL;
  if (faces)
    return g_ascii_strtoull(faces + strlen("element face "), NULL, 10);
  uint32_t count = 0;
  memcpy(&count, head + 80, sizeof count);
  count = GUINT32_FROM_LE(count);
  return size >= 84 && (uint64_t)status.st_size == 84 + (uint64_t)50 * count ? count : 0;
}

bool cw_mesh_file_check_size(const char *path, GError **error) {
  if (declared_faces(path) > CW_MAX_TRIANGLES)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("%s: the mesh passes the limit of 20 million triangles"), path);
  return true;
}

bool cw_mesh_file_check_whole(GBytes *bytes, const char *path, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  if (!data || size == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the file is empty"), path);
  bool is_ply = find(data, MIN(size, 8), "ply") != NULL;
  if ((is_ply && !is_whole_ply(data, size)) ||
      (cw_path_has_extension(path, ".stl") && !is_whole_stl(data, size)))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: byte %zu: the file is cut short"), path, size);
  return true;
}
