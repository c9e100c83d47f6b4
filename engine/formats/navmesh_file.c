#include "formats/navmesh_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/transaction.h"

#include <string.h>

#define WAITING_SUFFIX ".new"

#define MSET_MAGIC 0x4d534554
#define MSET_VERSION 1
/* A query looks at every tile within a few metres, so there can't be thousands of them. */
#define MIN_TILE_WIDTH 0.01f
#define MAX_TILE_WIDTH 1e8f

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct {
  int32_t magic, version, tile_count;
  CwTileLattice lattice;
} SetHeader;

typedef struct {
  uint32_t ref;
  int32_t size;
} TileHeader;

GBytes *cw_navmesh_format(const CwNavmesh *navmesh) {
  g_autoptr(CwTileSet) set = cw_navmesh_to_tile_set(navmesh);
  SetHeader header = {MSET_MAGIC, MSET_VERSION, (int32_t)set->tiles->len, set->lattice};
  GString *bytes = g_string_new_len((const char *)&header, sizeof header);
  for (guint i = 0; i < set->tiles->len; i++) {
    const CwStoredTile *tile = &g_array_index(set->tiles, CwStoredTile, i);
    TileHeader tile_header = {tile->ref, (int32_t)g_bytes_get_size(tile->bytes)};
    g_string_append_len(bytes, (const char *)&tile_header, sizeof tile_header);
    g_string_append_len(bytes, g_bytes_get_data(tile->bytes, NULL), tile_header.size);
  }
  return g_string_free_to_bytes(bytes);
}

static char *sidecar_path(const char *path) {
  return g_strconcat(path, ".json", NULL);
}

bool cw_navmesh_save(const CwNavmesh *navmesh, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
  g_autoptr(CwValue) sidecar = cw_navmesh_sidecar(navmesh);
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  cw_value_set_text(sidecar, "sha256", checksum);
  g_autofree char *json = cw_json_format(sidecar, 2);
  g_autofree char *text = g_strconcat(g_strchomp(json), "\n", NULL);
  g_autofree char *json_path = sidecar_path(path);
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  return cw_file_write(json_path, text, strlen(text), error) &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
         cw_transaction_commit(transaction, error);
}

/* The sidecar that an earlier release's export left waiting, if it got as far as this mesh. */
static CwValue *load_waiting(const char *json_path, GBytes *mesh) {
  g_autofree char *path = g_strconcat(json_path, WAITING_SUFFIX, NULL);
  g_autoptr(CwValue) sidecar = cw_json_load(path, NULL);
  g_autofree char *checksum =
      sidecar && mesh ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, mesh) : NULL;
  return g_strcmp0(checksum, cw_value_get_text(sidecar, "sha256")) == 0 ? g_steal_pointer(&sidecar)
                                                                        : NULL;
}

typedef struct {
  const char *bytes;
  size_t size, offset;
} Reader;

static bool read_bytes(Reader *reader, void *into, size_t size, GError **error) {
  if (size > reader->size - reader->offset)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the file is cut short: %zu more bytes should follow, but only %zu do"), size,
                   reader->size - reader->offset);
  if (into)
    memcpy(into, reader->bytes + reader->offset, size);
  return true;
}

static bool is_usable_lattice(const CwTileLattice *lattice) {
  for (int axis = 0; axis < 3; axis++)
    if (!(fabsf(lattice->origin[axis]) <= 10 * CW_MAX_COORDINATE))
      return false;
  return lattice->tile_width >= MIN_TILE_WIDTH && lattice->tile_width <= MAX_TILE_WIDTH &&
         lattice->tile_depth >= MIN_TILE_WIDTH && lattice->tile_depth <= MAX_TILE_WIDTH;
}

static bool read_header(Reader *reader, SetHeader *header, GError **error) {
  if (reader->size == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("the file is empty"));
  if (memcmp(reader->bytes, "TESM", MIN(reader->size, 4)) != 0)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("this is not a navmesh: it doesn't begin with the mark of an MSET file"));
  if (!read_bytes(reader, header, sizeof *header, error))
    return false;
  if (header->version != MSET_VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("the file has MSET version %d; this program reads version %d"),
                   header->version, MSET_VERSION);
  const CwTileLattice *lattice = &header->lattice;
  if (lattice->max_tiles < 1 || lattice->max_polygons < 1 ||
      cw_bits_for(lattice->max_tiles) + cw_bits_for(lattice->max_polygons) > CW_REFERENCE_BITS)
    return cw_fail(
        error, CW_ERROR_INVALID,
        _("the header asks for %d tiles of %d polygons, which Detour's %d bits can't number"),
        lattice->max_tiles, lattice->max_polygons, CW_REFERENCE_BITS);
  if (header->tile_count < 0 || header->tile_count > lattice->max_tiles)
    return cw_fail(error, CW_ERROR_INVALID, _("the header counts %d tiles, but has room for %d"),
                   header->tile_count, lattice->max_tiles);
  if (!is_usable_lattice(lattice))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the header's origin or tile size is not a usable number"));
  reader->offset += sizeof *header;
  return true;
}

static bool read_tile(Reader *reader, CwTileSet *set, GError **error) {
  TileHeader header;
  if (!read_bytes(reader, &header, sizeof header, error))
    return false;
  if (header.size <= 0 ||
      header.ref >> cw_bits_for(set->lattice.max_tiles) >> cw_bits_for(set->lattice.max_polygons) ==
          0)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("its size or reference is impossible; the file is damaged, or made for a "
                     "Detour with 64-bit references"));
  reader->offset += sizeof header;
  if (!read_bytes(reader, NULL, header.size, error))
    return false;
  void *bytes = g_memdup2(reader->bytes + reader->offset, header.size);
  CwStoredTile tile = {header.ref, g_bytes_new_take(bytes, header.size)};
  g_array_append_val(set->tiles, tile);
  if (!cw_tile_data_check(bytes, header.size, error))
    return false;
  reader->offset += header.size;
  return true;
}

static bool read_set(Reader *reader, CwTileSet *set, GError **error) {
  SetHeader header;
  if (!read_header(reader, &header, error))
    return false;
  set->lattice = header.lattice;
  for (int i = 0; i < header.tile_count; i++)
    if (!read_tile(reader, set, error)) {
      g_prefix_error(error, _("tile %d of %d: "), i + 1, header.tile_count);
      return false;
    }
  return reader->offset == reader->size ||
         cw_fail(error, CW_ERROR_INVALID, _("there are %zu bytes after the last tile"),
                 reader->size - reader->offset);
}

static CwNavmesh *parse(GBytes *bytes, const char *name, const CwValue *sidecar,
                        const char *sidecar_name, GError **error) {
  g_autoptr(CwTileSet) set = cw_tile_set_new();
  Reader reader = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0};
  if (!read_set(&reader, set, error)) {
    g_prefix_error(error, _("%s: byte %zu: "), name, reader.offset);
    return NULL;
  }
  if (sidecar && !cw_navmesh_sidecar_read(sidecar, set, error)) {
    g_prefix_error(error, "%s: ", sidecar_name);
    return NULL;
  }
  CwNavmesh *navmesh = cw_navmesh_from_tile_set(set, error);
  if (!navmesh)
    g_prefix_error(error, "%s: ", name);
  return navmesh;
}

CwNavmesh *cw_navmesh_parse(GBytes *bytes, const CwValue *sidecar, const char *name,
                            GError **error) {
  return parse(bytes, name, sidecar, name, error);
}

CwNavmesh *cw_navmesh_load(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  g_autofree char *json_path = sidecar_path(path);
  g_autoptr(CwValue) sidecar = load_waiting(json_path, bytes);
  if (!bytes || (!sidecar && g_file_test(json_path, G_FILE_TEST_EXISTS) &&
                 !(sidecar = cw_json_load(json_path, error))))
    return NULL;
  return parse(bytes, path, sidecar, json_path, error);
}
