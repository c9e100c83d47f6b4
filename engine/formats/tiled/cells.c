/* The encodings of a tile layer. */
#include "formats/tiled/document.h"

#include "base/size_limits.h"
#include "base/text.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* These give the bytes unpacked, or 0 if the data is damaged or more than `room`. */
static size_t unpack_zlib(const uint8_t *packed, size_t size, void *out, size_t room) {
  z_stream stream = {
      .next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
  /* Adding 32 accepts gzip's header too. */
  if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK)
    return 0;
  bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return ended ? stream.total_out : 0;
}

static size_t unpack_zstd(const uint8_t *packed, size_t size, void *out, size_t room) {
  size_t unpacked = ZSTD_decompress(out, room, packed, size);
  return ZSTD_isError(unpacked) ? 0 : unpacked;
}

static bool decode_base64(const char *text, const char *compression, uint32_t *gids, size_t count,
                          GError **error) {
  gsize size = 0, room = count * sizeof *gids;
  g_autofree uint8_t *packed = g_base64_decode(text, &size);
  if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip"))
    size = unpack_zlib(packed, size, gids, room);
  else if (g_str_equal(compression, "zstd"))
    size = unpack_zstd(packed, size, gids, room);
  else if (*compression)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the compression must be zlib, gzip or zstd, not \"%s\""), compression);
  else if (size == room)
    memcpy(gids, packed, room);
  if (size != room)
    return cw_fail(error, CW_ERROR_INVALID, _("the data is damaged, or is not that of %zu cells"),
                   count);
  for (size_t i = 0; i < count; i++)
    gids[i] = GUINT32_FROM_LE(gids[i]);
  return true;
}

static bool decode_numbers(const CwValue *data, uint32_t *gids, size_t count, GError **error) {
  bool is_list = cw_value_kind(data) == CW_VALUE_LIST;
  g_autoptr(GArray) parsed = is_list ? NULL : cw_parse_numbers(cw_value_text(data));
  if (!is_list && !parsed)
    return cw_fail(error, CW_ERROR_INVALID, _("the data must be numbers with commas between them"));
  size_t given = is_list ? cw_value_count(data) : parsed->len;
  if (given != count)
    return cw_fail(error, CW_ERROR_INVALID, _("the data has %zu cells, but should have %zu"), given,
                   count);
  for (size_t i = 0; i < count; i++) {
    const CwValue *item = cw_value_item(data, i);
    double gid = is_list ? cw_value_number(item) : g_array_index(parsed, double, i);
    if (gid < 0 || gid > UINT32_MAX || fmod(gid, 1) != 0 ||
        (is_list && cw_value_kind(item) != CW_VALUE_NUMBER))
      return cw_fail(error, CW_ERROR_INVALID, _("cell %zu of the data is no tile's number"), i + 1);
    gids[i] = (uint32_t)gid;
  }
  return true;
}

/* A block is a chunk, or the whole of a finite layer. */
static bool visit_block(const CwValue *layer, const CwValue *block, CwTileVisit visit, void *data,
                        GError **error) {
  int width = cw_tiled_integer(block, "width", 0), height = cw_tiled_integer(block, "height", 0);
  CwCell first = {cw_tiled_integer(block, "x", 0), cw_tiled_integer(block, "y", 0)};
  if (width < 1 || height < 1)
    return cw_fail(error, CW_ERROR_INVALID, _("it needs a width and a height"));
  if ((int64_t)width * height > CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("%d by %d is more than the %d cells that a level can hold"), width, height,
                   CW_MAX_CELLS);
  if (MAX(abs(first.x) + width, abs(first.z) + height) > CW_MAX_CELL_INDEX)
    return cw_fail(error, CW_ERROR_LIMIT, _("it lies more than %d cells from the origin"),
                   CW_MAX_CELL_INDEX);

  size_t count = (size_t)width * (size_t)height;
  g_autofree uint32_t *gids = g_new0(uint32_t, count);
  const CwValue *encoded = cw_value_get(block, "data");
  const char *encoding = cw_value_get_text(layer, "encoding");
  bool is_base64 = g_str_equal(encoding, "base64");
  if (*encoding && !is_base64 && !g_str_equal(encoding, "csv"))
    return cw_fail(error, CW_ERROR_INVALID, _("the encoding must be csv or base64, not \"%s\""),
                   encoding);
  bool fine = is_base64 ? decode_base64(cw_value_text(encoded),
                                        cw_value_get_text(layer, "compression"), gids, count, error)
                        : decode_numbers(encoded, gids, count, error);
  for (int i = 0; fine && i < width * height; i++)
    if (gids[i] & ~CW_TILE_FLAGS)
      fine = visit(cw_cell_add(first, (CwCell){i % width, i / width}), gids[i], data, error);
  return fine;
}

bool cw_tiled_each_tile(const CwValue *layer, CwTileVisit visit, void *data, GError **error) {
  const CwValue *chunks = cw_value_get(layer, "chunks");
  if (!chunks)
    return visit_block(layer, layer, visit, data, error);
  for (size_t i = 0; i < cw_value_count(chunks); i++)
    if (!visit_block(layer, cw_value_item(chunks, i), visit, data, error))
      return false;
  return true;
}
