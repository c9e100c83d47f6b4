#include "formats/image_file.h"

#include "base/file.h"
#include "base/size_limits.h"
#include "base/transaction.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <webp/decode.h>

/* The decoder calls this before it allocates, and gives up on a size of 0. */
static void refuse_if_too_large(GdkPixbufLoader *loader, int width, int height, void *data) {
  bool *too_large = data;
  *too_large = width > CW_MAX_IMAGE_SIDE || height > CW_MAX_IMAGE_SIDE;
  if (*too_large)
    gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* gdk-pixbuf shows what there is of a PNG that is cut short, and reports nothing. */
static bool is_unfinished_png(const uint8_t *data, size_t size) {
  if (size < 8 || memcmp(data, "\x89PNG", 4) != 0)
    return false;
  for (size_t at = 8; at + 12 <= size;) {
    if (memcmp(data + at + 4, "IEND", 4) == 0)
      return false;
    uint32_t length = 0;
    memcpy(&length, data + at, sizeof length);
    at += 12 + (size_t)GUINT32_FROM_BE(length);
  }
  return true;
}

/* gdk-pixbuf tells formats apart with the desktop's MIME database, which a server may lack. */
static GdkPixbufLoader *loader_for(const uint8_t *data, size_t size, const char *name) {
  static const char *const signatures[][2] = {
      {"\x89PNG", "png"}, {"\xff\xd8\xff", "jpeg"}, {"GIF8", "gif"}, {"BM", "bmp"}};
  const char *type = cw_path_has_extension(name, ".tga") ? "tga" : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
    if (size >= 4 && memcmp(data, signatures[i][0], strlen(signatures[i][0])) == 0)
      type = signatures[i][1];
  GdkPixbufLoader *loader = type ? gdk_pixbuf_loader_new_with_type(type, NULL) : NULL;
  return loader ? loader : gdk_pixbuf_loader_new();
}

static CwImage *from_pixbuf(GdkPixbuf *pixbuf) {
  g_autoptr(GdkPixbuf) rgba = gdk_pixbuf_add_alpha(pixbuf, FALSE, 0, 0, 0);
  CwImage *image = cw_image_new(gdk_pixbuf_get_width(rgba), gdk_pixbuf_get_height(rgba));
  size_t row = (size_t)image->width * 4, stride = (size_t)gdk_pixbuf_get_rowstride(rgba);
  for (size_t y = 0; y < (size_t)image->height; y++)
    memcpy(image->pixels + y * row, gdk_pixbuf_read_pixels(rgba) + y * stride, row);
  return image;
}

static CwImage *fail_too_large(const char *name, GError **error) {
  return cw_fail_null(error, CW_ERROR_LIMIT, _("%s: an image can be at most %d pixels a side"),
                      name, CW_MAX_IMAGE_SIDE);
}

/* gdk-pixbuf has no WebP loader of its own. */
static CwImage *decode_webp(const uint8_t *data, size_t size, int width, int height,
                            const char *name, GError **error) {
  if (MAX(width, height) > CW_MAX_IMAGE_SIDE)
    return fail_too_large(name, error);
  g_autoptr(CwImage) image = cw_image_new(width, height);
  if (!WebPDecodeRGBAInto(data, size, image->pixels, (size_t)width * (size_t)height * 4, width * 4))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the image can't be read: %s"), name,
                        _("the compressed data is damaged"));
  return g_steal_pointer(&image);
}

static CwImage *decode(GBytes *bytes, const char *name, GError **error) {
  size_t size = 0;
  const uint8_t *data = g_bytes_get_data(bytes, &size);
  if (size == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the file is empty"), name);
  if (is_unfinished_png(data, size))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the image is cut short at byte %zu"), name,
                        size);
  int width = 0, height = 0;
  if (size > 4 && memcmp(data, "RIFF", 4) == 0 && WebPGetInfo(data, size, &width, &height))
    return decode_webp(data, size, width, height, name, error);

  bool too_large = false;
  g_autoptr(GError) failure = NULL;
  g_autoptr(GdkPixbufLoader) loader = loader_for(data, size, name);
  g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_if_too_large), &too_large);
  bool decoded = gdk_pixbuf_loader_write(loader, data, size, &failure) &&
                 gdk_pixbuf_loader_close(loader, &failure);
  if (too_large)
    return fail_too_large(name, error);
  if (!decoded || !gdk_pixbuf_loader_get_pixbuf(loader))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the image can't be read: %s"), name,
                        failure ? failure->message : _("it has no pixels"));
  return from_pixbuf(gdk_pixbuf_loader_get_pixbuf(loader));
}

CwImage *cw_image_decode(GBytes *bytes, const char *name, GError **error) {
  g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  CwImage *image = cw_image_pool_find(digest);
  if (image)
    return image;
  image = decode(bytes, name, error);
  return image ? cw_image_pool_add(image, digest) : NULL;
}

CwImage *cw_image_load(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  return bytes ? cw_image_decode(bytes, path, error) : NULL;
}

GBytes *cw_image_encode(const CwImage *image, GError **error) {
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data(image->pixels, GDK_COLORSPACE_RGB, TRUE, 8, image->width,
                               image->height, image->width * 4, NULL, NULL);
  char *data = NULL;
  gsize size = 0;
  if (!gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "png", error, NULL))
    return NULL;
  return g_bytes_new_take(data, size);
}

bool cw_image_save(const CwImage *image, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_image_encode(image, error);
  return bytes &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

char *cw_image_save_in(const CwImage *image, const char *folder, GError **error) {
  g_autoptr(GBytes) bytes = cw_image_encode(image, error);
  if (!bytes)
    return NULL;
  g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  g_autofree char *path = g_strdup_printf("%s/%.16s.png", folder, digest);
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  cw_transaction_make_folder(folder);
  /* A level that was imported from an earlier export may use this very file. */
  if (!cw_file_holds(path, bytes))
    cw_transaction_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return cw_transaction_commit(transaction, error) ? g_steal_pointer(&path) : NULL;
}
