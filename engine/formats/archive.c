#include "formats/archive.h"

#include "base/size_limits.h"
#include "formats/packed_files.h"

#include <errno.h>
#include <zip.h>

#define MOST_ENTRIES 1000000
#define FIRST_DOS_DATE ((1 << 5) | 1) /* 1 January 1980 */

struct CwArchive {
  char *name;
  GBytes *bytes;
  zip_t *zip;
  GPtrArray *names; /* borrowed from `zip` */
};

static int compare_names(const void *a, const void *b, void *data) {
  return strcmp(a, b);
}

GTree *cw_archive_entries_new(void) {
  return g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

typedef struct {
  const CwPackedFile *file;
  size_t offset;
} DeflatedSource;

/* libzip copies a source that says it is deflated already. */
static zip_int64_t serve_deflated(void *state, void *data, zip_uint64_t length,
                                  zip_source_cmd_t command) {
  DeflatedSource *source = state;
  size_t size = 0;
  const char *deflated = g_bytes_get_data(source->file->deflated, &size);
  switch (command) {
  case ZIP_SOURCE_READ:
    length = MIN(length, size - source->offset);
    memcpy(data, deflated + source->offset, length);
    source->offset += length;
    return (zip_int64_t)length;
  case ZIP_SOURCE_STAT:
    *(zip_stat_t *)data =
        (zip_stat_t){ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
                     .size = g_bytes_get_size(source->file->bytes), .comp_size = size,
                     .crc = source->file->crc, .comp_method = ZIP_CM_DEFLATE};
    return sizeof(zip_stat_t);
  case ZIP_SOURCE_SUPPORTS:
    return ZIP_SOURCE_SUPPORTS_READABLE;
  case ZIP_SOURCE_FREE:
    g_free(source);
    return 0;
  default:
    return 0;
  }
}

static bool is_stored(const char *name) {
  return g_str_has_suffix(name, ".png");
}

static bool add_entry(zip_t *zip, const char *name, const CwPackedFile *file) {
  zip_source_t *source =
      is_stored(name)
          ? zip_source_buffer(zip, g_bytes_get_data(file->bytes, NULL),
                              g_bytes_get_size(file->bytes), 0)
          : zip_source_function(zip, serve_deflated,
                                g_memdup2(&(DeflatedSource){file}, sizeof(DeflatedSource)));
  zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) : -1;
  if (index < 0) {
    zip_source_free(source);
    return false;
  }
  return zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DOS_DATE, 0) == 0 &&
         (!is_stored(name) ||
          zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0);
}

typedef struct {
  void **files;
  CwProgress *progress;
} Deflating;

static void deflate_one(size_t index, void *data) {
  const Deflating *job = data;
  if (cw_progress_check(job->progress, NULL))
    cw_packed_file_deflate(job->files[index]);
}

static bool deflate_entries(GTree *entries, CwArchiveOptions options, GError **error) {
  g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
  for (GTreeNode *node = g_tree_node_first(entries); node; node = g_tree_node_next(node))
    if (!is_stored(g_tree_node_key(node)))
      g_hash_table_add(distinct, cw_packed_files_get(options.packed, g_tree_node_value(node)));
  guint count = 0;
  g_autofree void **files = g_hash_table_get_keys_as_array(distinct, &count);
  cw_parallel_for(count, options.threads, deflate_one, &(Deflating){files, options.progress});
  return cw_progress_check(options.progress, error);
}

static int is_cancelled(zip_t *zip, void *progress) {
  return !cw_progress_check(progress, NULL);
}

static GBytes *read_source(zip_source_t *source) {
  zip_stat_t status;
  if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0)
    return NULL;
  g_autofree char *data = g_malloc(status.size);
  bool whole = zip_source_read(source, data, status.size) == (zip_int64_t)status.size;
  zip_source_close(source);
  return whole ? g_bytes_new_take(g_steal_pointer(&data), status.size) : NULL;
}

static bool write_entries(zip_t *zip, GTree *entries, CwArchiveOptions options, GError **error) {
  CwProgress *progress = options.progress;
  bool added = true;
  for (GTreeNode *node = g_tree_node_first(entries); added && node; node = g_tree_node_next(node))
    added = add_entry(zip, g_tree_node_key(node),
                      cw_packed_files_get(options.packed, g_tree_node_value(node)));
  zip_register_cancel_callback_with_state(zip, is_cancelled, NULL, progress);
  if (added && zip_close(zip) == 0)
    return true;
  if (cw_progress_check(progress, error))
    g_set_error(error, CW_ERROR, CW_ERROR_IO, _("the archive can't be made: %s"),
                zip_strerror(zip));
  zip_discard(zip);
  return false;
}

GBytes *cw_archive_format(GTree *entries, CwArchiveOptions options, GError **error) {
  g_autoptr(GHashTable) packed = options.packed =
      options.packed ? g_hash_table_ref(options.packed) : cw_packed_files_new();
  if (!deflate_entries(entries, options, error))
    return NULL;
  zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
  zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
  if (zip)
    zip_source_keep(memory);
  bool written = zip && write_entries(zip, entries, options, error);
  GBytes *bytes = written ? read_source(memory) : NULL;
  zip_source_free(memory);
  if (!zip || (written && !bytes))
    return cw_fail_null(error, CW_ERROR_IO, _("the archive can't be made: %s"), g_strerror(ENOMEM));
  return bytes;
}

static bool is_safe_name(const char *name) {
  if (!*name || *name == '/' || strpbrk(name, "\\:") || !g_utf8_validate(name, -1, NULL))
    return false;
  g_auto(GStrv) parts = g_strsplit(name, "/", -1);
  return !g_strv_contains((const char *const *)parts, "..");
}

static bool list_entries(CwArchive *archive, GError **error) {
  zip_int64_t count = zip_get_num_entries(archive->zip, 0);
  if (count > MOST_ENTRIES)
    return cw_fail(error, CW_ERROR_LIMIT, _("%s: holds more than the limit of %d files"),
                   archive->name, MOST_ENTRIES);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  uint64_t room = CW_MAX_FILE_BYTES;
  for (zip_int64_t i = 0; i < count; i++) {
    zip_stat_t status;
    if (zip_stat_index(archive->zip, (zip_uint64_t)i, 0, &status) != 0)
      return cw_fail(error, CW_ERROR_INVALID, "%s: %s", archive->name, zip_strerror(archive->zip));
    if (!is_safe_name(status.name))
      return cw_fail(error, CW_ERROR_INVALID, _("%s: the name of file %d in it leads outside it"),
                     archive->name, (int)i + 1);
    if (!g_hash_table_add(seen, (char *)status.name))
      return cw_fail(error, CW_ERROR_INVALID, _("%s: holds %s twice"), archive->name, status.name);
    if (status.size > room)
      return cw_fail(error, CW_ERROR_LIMIT, _("%s: unpacks to more than the limit of 4 GiB"),
                     archive->name);
    room -= status.size;
    /* Other programs list folders too. */
    if (!g_str_has_suffix(status.name, "/"))
      g_ptr_array_add(archive->names, (char *)status.name);
  }
  return true;
}

static bool open_zip(CwArchive *archive, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(archive->bytes, &size);
  if (size == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the file is empty"), archive->name);
  if (size < 2 || memcmp(data, "PK", 2) != 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: byte 0: this is not a ZIP archive"),
                   archive->name);
  zip_error_t failure;
  zip_error_init(&failure);
  zip_source_t *source = zip_source_buffer_create(data, size, 0, &failure);
  archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &failure) : NULL;
  if (!archive->zip) {
    zip_source_free(source);
    g_set_error(error, CW_ERROR, CW_ERROR_INVALID,
                _("%s: byte %zu: the archive is cut short or damaged (%s)"), archive->name, size,
                zip_error_strerror(&failure));
  }
  zip_error_fini(&failure);
  return archive->zip != NULL;
}

CwArchive *cw_archive_open(GBytes *bytes, const char *name, GError **error) {
  g_autoptr(CwArchive) archive = g_new(CwArchive, 1);
  *archive = (CwArchive){g_strdup(name), g_bytes_ref(bytes), NULL, g_ptr_array_new()};
  return open_zip(archive, error) && list_entries(archive, error) ? g_steal_pointer(&archive)
                                                                  : NULL;
}

void cw_archive_free(CwArchive *archive) {
  if (!archive)
    return;
  if (archive->zip)
    zip_discard(archive->zip);
  g_ptr_array_unref(archive->names);
  g_bytes_unref(archive->bytes);
  g_free(archive->name);
  g_free(archive);
}

size_t cw_archive_count(const CwArchive *archive) {
  return archive->names->len;
}

const char *cw_archive_name(const CwArchive *archive, size_t index) {
  return archive->names->pdata[index];
}

GBytes *cw_archive_read(CwArchive *archive, const char *entry, GError **error) {
  zip_stat_t status;
  if (zip_stat(archive->zip, entry, 0, &status) != 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: has no file \"%s\" in it"), archive->name,
                        entry);
  g_autofree char *data = g_try_malloc(status.size + 1);
  if (!data)
    return cw_fail_null(error, CW_ERROR_LIMIT, "%s: %s: %s", archive->name, entry,
                        g_strerror(ENOMEM));
  zip_file_t *file = zip_fopen_index(archive->zip, status.index, 0);
  if (!file)
    return cw_fail_null(error, CW_ERROR_INVALID, "%s: %s: %s", archive->name, entry,
                        zip_strerror(archive->zip));
  /* libzip checks the CRC on the read that finds nothing more. */
  bool whole = zip_fread(file, data, status.size) == (zip_int64_t)status.size &&
               zip_fread(file, data + status.size, 1) == 0;
  zip_fclose(file);
  if (!whole)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: %s: is damaged and can't be unpacked"),
                        archive->name, entry);
  return g_bytes_new_take(g_steal_pointer(&data), status.size);
}
