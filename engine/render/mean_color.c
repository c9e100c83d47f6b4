#include "render/mean_color.h"

#define SAMPLES 1024

CwColor cw_image_mean_color(const CwImage *image) {
  float sums[3] = {0}, weight = 0;
  for (int i = 0; i < SAMPLES; i++) {
    /* Steps of the golden ratio fall in with no pattern's period. */
    size_t x = (size_t)(fmod(i * 0.6180339887, 1) * image->width);
    size_t y = (size_t)i * (size_t)image->height / SAMPLES;
    const uint8_t *pixel = image->pixels + 4 * (y * (size_t)image->width + x);
    for (int channel = 0; channel < 3; channel++)
      sums[channel] += (float)(pixel[channel] * pixel[3]);
    weight += (float)(255 * pixel[3]);
  }
  weight = MAX(weight, 1);
  return (CwColor){sums[0] / weight, sums[1] / weight, sums[2] / weight, 1};
}

CwColor cw_material_mean_color(const CwMaterial *material) {
  if (!material->texture)
    return material->color;
  return cw_color_multiply(material->color, cw_image_mean_color(cw_asset_image(material->texture)));
}
