#include "assets/crop.h"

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

typedef struct {
  const CwImage *whole;
  CwVec3 origin, across, down;
  CwBox within;
  bool is_keyed;
  uint8_t clear[3];
} Source;

/* Lays what is at a place of the result over `pixel`. */
static void lay_over(const Source *source, double u, double v, uint8_t *pixel) {
  CwVec3 at =
      cw_add(source->origin, cw_add(cw_scale(source->across, u), cw_scale(source->down, v)));
  CwBox box = source->within;
  if (!(at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y))
    return;
  const uint8_t *over =
      source->whole->pixels + 4 * ((size_t)at.y * source->whole->width + (size_t)at.x);
  if (over[3] == 0 || (source->is_keyed && memcmp(over, source->clear, sizeof source->clear) == 0))
    return;
  int beneath = pixel[3] * (255 - over[3]) / 255;
  for (int i = 0; i < 3; i++)
    pixel[i] = (uint8_t)((over[i] * over[3] + pixel[i] * beneath) / (over[3] + beneath));
  pixel[3] = (uint8_t)(over[3] + beneath);
}

CwImage *cw_image_crop(const CwImage *whole, const CwValue *crop, bool opaque) {
  CwVec3 size = pair(crop, "size"), low = pair(crop, "rect");
  CwColor key = {0};
  bool is_keyed = cw_color_parse(cw_value_get_text(crop, "clear"), &key);
  Source source = {
      whole,
      pair(crop, "origin"),
      pair(crop, "across"),
      pair(crop, "down"),
      cw_box_clip(
          (CwBox){low, {low.x + number_at(crop, "rect", 2), low.y + number_at(crop, "rect", 3)}},
          (CwBox){.high = {whole->width, whole->height}}),
      is_keyed,
      {(uint8_t)lroundf(key.red * 255), (uint8_t)lroundf(key.green * 255),
       (uint8_t)lroundf(key.blue * 255)}};
  double overlap = opaque ? cw_value_get_number(crop, "overlap") : 0;

  CwImage *image =
      cw_image_new((int)CLAMP(size.x, 1, LARGEST_SIDE), (int)CLAMP(size.y, 1, LARGEST_SIDE));
  uint8_t *pixel = image->pixels;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++, pixel += 4) {
      double u = (x + 0.5) / image->width, v = (y + 0.5) / image->height;
      /* Copies of the tile stand in for the neighbours behind it and in front. */
      for (int behind = 2; overlap > 0 && behind > 0; behind--)
        lay_over(&source, u + behind * overlap, v + behind * overlap, pixel);
      lay_over(&source, u, v, pixel);
      if (MAX(u, v) > 1 - overlap)
        lay_over(&source, u - overlap, v - overlap, pixel);
    }
  fill_clear(image, opaque);
  return image;
}
