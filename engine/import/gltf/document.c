#include "import/gltf/document.h"

#include "base/file.h"
#include "base/json.h"
#include "import/readers.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define LARGEST_SIZE 1e15

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "EXT_texture_webp",        "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",   "KHR_node_visibility",
    "KHR_texture_transform",   NULL};

/* These concern light, shading, sound and credits: nothing that a mesh here has. */
static const char *const harmless_prefixes[] = {
    "KHR_materials_", "KHR_lights_", "EXT_lights_", "KHR_xmp", "KHR_audio", "FB_ngon_encoding"};

/* Appends the way from `from` to `to`, as in `meshes[0].primitives`. */
static bool append_place(GString *place, const CwValue *from, const CwValue *to) {
  size_t length = place->len;
  for (size_t i = 0; from != to && i < cw_value_count(from); i++) {
    if (cw_value_kind(from) == CW_VALUE_MAP)
      g_string_append_printf(place, "%s%s", length ? "." : "", cw_value_key(from, i));
    else
      g_string_append_printf(place, "[%zu]", i);
    if (append_place(place, cw_value_item(from, i), to))
      return true;
    g_string_truncate(place, length);
  }
  return from == to;
}

void cw_gltf_fail(CwGltfDocument *document, const CwValue *at, const char *key, const char *format,
                  ...) {
  if (document->error)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(GString) place = g_string_new(NULL);
  append_place(place, document->root, at);
  if (key)
    g_string_append_printf(place, "%s%s", place->len ? "." : "", key);
  g_set_error(&document->error, CW_ERROR, CW_ERROR_INVALID, "%s: %s: %s", document->path,
              place->str, cause);
}

bool cw_gltf_forgive(CwGltfDocument *document, const char *consequence) {
  if (!document->error)
    return false;
  cw_reader_warn(document->mesh, "%s: %s", consequence, document->error->message);
  g_clear_error(&document->error);
  return true;
}

bool cw_gltf_require(CwGltfDocument *document, const CwValue *map, const char *key) {
  if (!cw_value_get(map, key))
    cw_gltf_fail(document, map, key, _("it is missing"));
  return !document->error;
}

static double number_of(CwGltfDocument *document, const CwValue *value, double usual) {
  if (cw_value_kind(value) == CW_VALUE_NUMBER && isfinite(cw_value_number(value)))
    return cw_value_number(value);
  if (value)
    cw_gltf_fail(document, value, NULL, _("it must be a number"));
  return usual;
}

double cw_gltf_number(CwGltfDocument *document, const CwValue *map, const char *key, double usual) {
  return number_of(document, cw_value_get(map, key), usual);
}

static size_t size_of(CwGltfDocument *document, const CwValue *value) {
  double number = number_of(document, value, 0);
  if (number >= 0 && number <= LARGEST_SIZE && number == floor(number))
    return (size_t)number;
  cw_gltf_fail(document, value, NULL, _("it must be a whole number, from 0"));
  return 0;
}

size_t cw_gltf_size(CwGltfDocument *document, const CwValue *map, const char *key) {
  return size_of(document, cw_value_get(map, key));
}

const CwValue *cw_gltf_list(CwGltfDocument *document, const CwValue *map, const char *key) {
  const CwValue *list = cw_value_get(map, key);
  if (!list || cw_value_kind(list) == CW_VALUE_LIST)
    return list;
  cw_gltf_fail(document, map, key, _("it must be a list"));
  return NULL;
}

void cw_gltf_numbers(CwGltfDocument *document, const CwValue *map, const char *key, double *numbers,
                     size_t count) {
  const CwValue *list = cw_gltf_list(document, map, key);
  if (list && cw_value_count(list) != count)
    cw_gltf_fail(document, map, key, _("it must be %zu numbers"), count);
  for (size_t i = 0; i < count; i++)
    numbers[i] = number_of(document, cw_value_item(list, i), numbers[i]);
}

int cw_gltf_choice(CwGltfDocument *document, const CwValue *map, const char *key,
                   const char *const *names) {
  if (!cw_value_get(map, key))
    return 0;
  for (int i = 0; names[i]; i++)
    if (g_str_equal(names[i], cw_value_get_text(map, key)))
      return i;
  g_autofree char *known = g_strjoinv(", ", (char **)names);
  cw_gltf_fail(document, map, key, _("it must be one of %s"), known);
  return 0;
}

int cw_gltf_index(CwGltfDocument *document, const CwValue *index, const char *table) {
  if (!index)
    return -1;
  size_t at = size_of(document, index);
  const CwValue *item = cw_value_item(cw_gltf_list(document, document->root, table), at);
  if (cw_value_kind(item) != CW_VALUE_MAP)
    cw_gltf_fail(document, index, NULL, _("there is no %s[%zu]"), table, at);
  return document->error ? -1 : (int)at;
}

const CwValue *cw_gltf_follow(CwGltfDocument *document, const CwValue *map, const char *key,
                              const char *table) {
  int index = cw_gltf_index(document, cw_value_get(map, key), table);
  return index < 0 ? NULL : cw_value_item(cw_value_get(document->root, table), (size_t)index);
}

static uint32_t word_at(GBytes *bytes, size_t at) {
  uint32_t word = 0;
  const void *place = g_bytes_get_region(bytes, sizeof word, at, 1);
  if (place)
    memcpy(&word, place, sizeof word);
  return word;
}

/* Gives the JSON chunk, and keeps the binary one. */
static GBytes *unpack_glb(CwGltfDocument *document, GBytes *bytes, GError **error) {
  enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942
  };
  size_t size = g_bytes_get_size(bytes), end = word_at(bytes, 8);
  if (size >= HEADER_SIZE && word_at(bytes, 4) != 2)
    return cw_fail_null(error, CW_ERROR_VERSION, _("%s: this is glTF %u, and only 2 can be read"),
                        document->path, word_at(bytes, 4));
  g_autoptr(GBytes) json = NULL;
  size_t at = HEADER_SIZE;
  while (at + CHUNK_HEADER_SIZE <= MIN(size, end)) {
    size_t start = at + CHUNK_HEADER_SIZE, length = word_at(bytes, at);
    uint32_t kind = word_at(bytes, at + 4);
    at = start + length;
    if (at <= size && kind == JSON_CHUNK && !json)
      json = g_bytes_new_from_bytes(bytes, start, length);
    if (at <= size && kind == BINARY_CHUNK && !document->binary)
      document->binary = g_bytes_new_from_bytes(bytes, start, length);
  }
  if (MAX(at, end) > size)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: byte %zu: the file is cut short"),
                        document->path, size);
  if (!json)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: byte 12: there is no JSON chunk"),
                        document->path);
  /* Some writers pad it with zeros, where the specification asks for spaces. */
  const char *text = g_bytes_get_data(json, &size);
  return g_bytes_new_from_bytes(json, 0, size ? strnlen(text, size) : 0);
}

static CwValue *read_json(CwGltfDocument *document, GError **error) {
  enum {
    GLB_MAGIC = 0x46546c67
  };
  g_autoptr(GBytes) bytes = cw_file_read(document->path, error);
  if (!bytes)
    return NULL;
  if (g_bytes_get_size(bytes) == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the file is empty"), document->path);
  g_autoptr(GBytes) json =
      word_at(bytes, 0) == GLB_MAGIC ? unpack_glb(document, bytes, error) : g_bytes_ref(bytes);
  g_autofree char *text = json ? cw_text_decode(json, document->path, NULL, error) : NULL;
  return text ? cw_json_parse(text, document->path, 1, error) : NULL;
}

static bool is_understood(const char *extension) {
  for (size_t i = 0; i < G_N_ELEMENTS(harmless_prefixes); i++)
    if (g_str_has_prefix(extension, harmless_prefixes[i]))
      return true;
  return g_strv_contains(supported_extensions, extension);
}

static void check_extensions(CwGltfDocument *document) {
  const CwValue *required = cw_gltf_list(document, document->root, "extensionsRequired");
  for (size_t i = 0; i < cw_value_count(required); i++) {
    const char *name = cw_value_text(cw_value_item(required, i));
    if (!is_understood(name))
      cw_gltf_fail(document, required, NULL, _("%s is not supported; export without it"), name);
  }
  const CwValue *used = cw_gltf_list(document, document->root, "extensionsUsed");
  for (size_t i = 0; i < cw_value_count(used); i++) {
    const char *name = cw_value_text(cw_value_item(used, i));
    if (!is_understood(name))
      cw_reader_warn(document->mesh,
                     _("%s: the extension %s is not supported, so what it adds is left out"),
                     document->path, name);
  }
}

bool cw_gltf_document_open(CwGltfDocument *document, const char *path, CwMesh *mesh) {
  *document = (CwGltfDocument){
      .path = path,
      .folder = g_path_get_dirname(path),
      .decoded = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref),
      .mesh = mesh};
  document->root = read_json(document, &document->error);
  if (!cw_gltf_require(document, document->root, "asset"))
    return false;
  const CwValue *asset = cw_value_get(document->root, "asset");
  const CwValue *version = cw_value_get(asset, "version");
  if (floor(cw_value_number(version) + g_ascii_strtod(cw_value_text(version), NULL)) != 2)
    cw_gltf_fail(document, asset, "version", _("only glTF 2 can be read"));
  check_extensions(document);
  return !document->error;
}

void cw_gltf_document_clear(CwGltfDocument *document) {
  g_free(document->folder);
  cw_value_unref(document->root);
  g_bytes_unref(document->binary);
  g_clear_pointer(&document->decoded, g_hash_table_unref);
  g_clear_error(&document->error);
}
