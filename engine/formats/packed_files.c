#include "formats/packed_files.h"

#define ZLIB_CONST
#include <zlib.h>

#define COMPRESSION_LEVEL 4
#define HASHED_BYTES 256

/* Reading all of each file would take a tenth of the time that is to be saved. */
static guint hash_sample(const void *bytes) {
  size_t size = 0;
  const uint8_t *data = g_bytes_get_data((GBytes *)bytes, &size);
  guint hash = (guint)size;
  for (size_t i = 0; i < size; i += size / HASHED_BYTES + 1)
    hash = 33 * hash + data[i];
  return hash;
}

static gboolean are_equal(const void *a, const void *b) {
  return a == b || g_bytes_equal(a, b);
}

static void free_file(void *data) {
  CwPackedFile *file = data;
  g_bytes_unref(file->bytes);
  g_clear_pointer(&file->deflated, g_bytes_unref);
  g_free(file->digest);
  g_free(file);
}

GHashTable *cw_packed_files_new(void) {
  return g_hash_table_new_full(hash_sample, are_equal, NULL, free_file);
}

CwPackedFile *cw_packed_files_get(GHashTable *files, GBytes *bytes) {
  CwPackedFile *file = g_hash_table_lookup(files, bytes);
  if (!file) {
    file = g_new0(CwPackedFile, 1);
    file->bytes = g_bytes_ref(bytes);
    g_hash_table_insert(files, bytes, file);
  }
  file->is_used = true;
  return file;
}

static gboolean is_unused(void *bytes, void *value, void *unused) {
  CwPackedFile *file = value;
  bool was_used = file->is_used;
  file->is_used = false;
  return !was_used;
}

void cw_packed_files_sweep(GHashTable *files) {
  g_hash_table_foreach_remove(files, is_unused, NULL);
}

const char *cw_packed_file_digest(CwPackedFile *file) {
  if (!file->digest)
    file->digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes);
  return file->digest;
}

void cw_packed_file_deflate(CwPackedFile *file) {
  if (file->deflated)
    return;
  size_t size = 0;
  z_stream stream = {.next_in = g_bytes_get_data(file->bytes, &size)};
  file->crc = (uint32_t)crc32_z(0, stream.next_in, size);
  if (deflateInit2(&stream, COMPRESSION_LEVEL, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    g_error("Out of memory");
  size_t room = deflateBound(&stream, size);
  uint8_t *deflated = stream.next_out = g_malloc(room);
  /* zlib counts in 32 bits. */
  for (int status = Z_OK; status == Z_OK;) {
    stream.avail_in = (uInt)MIN(size - stream.total_in, INT_MAX);
    stream.avail_out = (uInt)MIN(room - stream.total_out, INT_MAX);
    status = deflate(&stream, stream.total_in + stream.avail_in == size ? Z_FINISH : Z_NO_FLUSH);
  }
  file->deflated = g_bytes_new_take(g_realloc(deflated, stream.total_out), stream.total_out);
  deflateEnd(&stream);
}
