#include "world/crop.h"

#define LARGEST_SIDE 1024

static double number_at(const CwValue *crop, const char *key, size_t index) {
  return cw_value_number(cw_value_item(cw_value_get(crop, key), index));
}

static CwVec3 pair(const CwValue *crop, const char *key) {
  return cw_vec3(number_at(crop, key, 0), number_at(crop, key, 1), 0);
}

static void fill_clear(CwImage *image, bool opaque) {
  uint8_t *end = image->pixels + (size_t)4 * image->width * image->height;
  uint64_t sums[3] = {0}, weight = 0;
  for (const uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
    for (int i = 0; i < 3; i++)
      sums[i] += (uint64_t)pixel[i] * pixel[3];
    weight += pixel[3];
  }
  for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
    uint64_t own = opaque || pixel[3] == 0 ? pixel[3] : 255;
    for (int i = 0; i < 3; i++)
      pixel[i] =
          (uint8_t)((pixel[i] * own + (weight ? sums[i] / weight : 128) * (255 - own)) / 255);
    pixel[3] = opaque ? 255 : pixel[3];
  }
}

CwImage *cw_image_crop(const CwImage *whole, const CwValue *crop, bool opaque) {
  CwVec3 origin = pair(crop, "origin"), across = pair(crop, "across"), down = pair(crop, "down");
  CwVec3 size = pair(crop, "size"), low = pair(crop, "rect");
  CwBox within = cw_box_clip(
      (CwBox){low, {low.x + number_at(crop, "rect", 2), low.y + number_at(crop, "rect", 3)}},
      (CwBox){.high = {whole->width, whole->height}});
  CwColor key;
  bool is_keyed = cw_color_parse(cw_value_get_text(crop, "clear"), &key);
  const uint8_t clear[] = {(uint8_t)lroundf(key.red * 255), (uint8_t)lroundf(key.green * 255),
                           (uint8_t)lroundf(key.blue * 255)};

  CwImage *image =
      cw_image_new((int)CLAMP(size.x, 1, LARGEST_SIDE), (int)CLAMP(size.y, 1, LARGEST_SIDE));
  uint8_t *pixel = image->pixels;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++, pixel += 4) {
      CwVec3 at = cw_add(origin, cw_add(cw_scale(across, (x + 0.5) / image->width),
                                        cw_scale(down, (y + 0.5) / image->height)));
      if (!(at.x >= within.low.x && at.x < within.high.x && at.y >= within.low.y &&
            at.y < within.high.y))
        continue;
      const uint8_t *source = whole->pixels + 4 * ((size_t)at.y * whole->width + (size_t)at.x);
      if (!is_keyed || memcmp(source, clear, sizeof clear) != 0)
        memcpy(pixel, source, 4);
    }
  fill_clear(image, opaque);
  return image;
}
