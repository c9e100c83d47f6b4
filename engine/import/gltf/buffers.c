#include "import/gltf/buffers.h"

#include "base/file.h"
#include "import/readers.h"

#include <meshoptimizer.h>

/* The codecs spend at least a byte on this many, so a count past that is a lie. */
#define BEST_MESHOPT_RATIO 1024

static GBytes *keep(CwGltfDocument *document, const CwValue *item, GBytes *bytes) {
  if (bytes)
    g_hash_table_insert(document->decoded, (void *)item, bytes);
  return bytes;
}

static GBytes *decode_data_uri(CwGltfDocument *document, const CwValue *item, const char *uri) {
  const char *data = strstr(uri, ";base64,");
  if (!data) {
    cw_gltf_fail(document, item, "uri", _("the data must be in base64"));
    return NULL;
  }
  gsize size = 0;
  void *bytes = g_base64_decode(data + strlen(";base64,"), &size);
  return g_bytes_new_take(bytes, size);
}

GBytes *cw_gltf_uri_bytes(CwGltfDocument *document, const CwValue *item) {
  GBytes *bytes = g_hash_table_lookup(document->decoded, item);
  if (bytes || !cw_gltf_require(document, item, "uri"))
    return bytes;
  const char *uri = cw_value_get_text(item, "uri");
  if (g_str_has_prefix(uri, "data:"))
    return keep(document, item, decode_data_uri(document, item, uri));
  g_autofree char *unescaped = g_uri_unescape_string(uri, NULL);
  g_autofree char *named = cw_path_beside(document->path, unescaped ? unescaped : uri);
  g_autofree char *path = cw_reader_locate(document->mesh, document->folder, named);
  g_autoptr(GError) error = NULL;
  bytes = cw_file_read(path, &error);
  if (!bytes)
    cw_gltf_fail(document, item, "uri", "%s", error->message);
  return keep(document, item, bytes);
}

/* The stretch of a buffer that a view, or its meshopt extension, names. */
static GBytes *slice(CwGltfDocument *document, const CwValue *view) {
  const CwValue *buffer = cw_gltf_follow(document, view, "buffer", "buffers");
  size_t offset = cw_gltf_size(document, view, "byteOffset");
  size_t length = cw_gltf_size(document, view, "byteLength");
  if (!cw_gltf_require(document, view, "buffer") || !cw_gltf_require(document, view, "byteLength"))
    return NULL;
  GBytes *bytes = document->binary && !cw_value_get(buffer, "uri")
                      ? document->binary
                      : cw_gltf_uri_bytes(document, buffer);
  if (bytes && offset + length > g_bytes_get_size(bytes))
    cw_gltf_fail(document, view, NULL, _("it ends at byte %zu, but its buffer has only %zu"),
                 offset + length, g_bytes_get_size(bytes));
  return document->error ? NULL : g_bytes_new_from_bytes(bytes, offset, length);
}

typedef enum {
  ATTRIBUTES,
  TRIANGLES,
  INDICES
} Codec;

typedef enum {
  UNFILTERED,
  OCTAHEDRAL,
  QUATERNION,
  EXPONENTIAL
} Filter;

/* The library asserts all this. */
static bool suits_meshopt(Codec codec, Filter filter, size_t count, size_t stride) {
  if (codec != ATTRIBUTES)
    return filter == UNFILTERED && (stride == 2 || stride == 4) &&
           (codec == INDICES || count % 3 == 0);
  return stride > 0 && stride <= 256 && stride % 4 == 0 && (filter != OCTAHEDRAL || stride <= 8) &&
         (filter != QUATERNION || stride == 8);
}

static GBytes *decode_meshopt(CwGltfDocument *document, const CwValue *packing) {
  static const char *const codecs[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
  static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
  static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
      meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
  static void (*const unfilters[])(void *, size_t, size_t) = {
      NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

  Codec codec = cw_gltf_choice(document, packing, "mode", codecs);
  Filter filter = cw_gltf_choice(document, packing, "filter", filters);
  size_t count = cw_gltf_size(document, packing, "count");
  size_t stride = cw_gltf_size(document, packing, "byteStride"), size = 0;
  g_autoptr(GBytes) packed = slice(document, packing);
  if (!packed)
    return NULL;
  const unsigned char *data = g_bytes_get_data(packed, &size);
  bool plausible = count > 0 && suits_meshopt(codec, filter, count, stride) &&
                   count * stride / BEST_MESHOPT_RATIO <= size;
  g_autofree void *plain = plausible ? g_malloc_n(count, stride) : NULL;
  if (!plain || decoders[codec](plain, count, stride, data, size) != 0) {
    cw_gltf_fail(document, packing, NULL, _("the compressed data is damaged"));
    return NULL;
  }
  if (unfilters[filter])
    unfilters[filter](plain, count, stride);
  return g_bytes_new_take(g_steal_pointer(&plain), count * stride);
}

GBytes *cw_gltf_view_bytes(CwGltfDocument *document, const CwValue *view) {
  GBytes *bytes = g_hash_table_lookup(document->decoded, view);
  if (bytes || document->error)
    return bytes;
  const CwValue *packing = cw_gltf_extension(view, "EXT_meshopt_compression");
  return keep(document, view, packing ? decode_meshopt(document, packing) : slice(document, view));
}
