#include "art/textures.h"

#include "base/noise.h"

#define SIDE 256

static int wrap(int index, int period) {
  return ((index % period) + period) % period;
}

static double lattice(uint32_t seed, int x, int y, int across, int down) {
  return cw_random_at(seed, wrap(x, across), wrap(y, down));
}

double cw_ease(double from, double to, double value) {
  double fraction = CLAMP((value - from) / (to - from), 0, 1);
  return fraction * fraction * (3 - 2 * fraction);
}

double cw_grain(uint32_t seed, double u, double v, int across, int down) {
  int x = (int)floor(u * across), y = (int)floor(v * down);
  double right = cw_ease(0, 1, u * across - x), lower = cw_ease(0, 1, v * down - y);
  double rows[2];
  for (int i = 0; i < 2; i++)
    rows[i] = lattice(seed, x, y + i, across, down) * (1 - right) +
              lattice(seed, x + 1, y + i, across, down) * right;
  return rows[0] * (1 - lower) + rows[1] * lower;
}

double cw_clouds(uint32_t seed, double u, double v, int across, int down) {
  /* The offsets keep the octaves' lattices from lining up. */
  return 0.54 * cw_grain(seed, u, v, across, down) +
         0.3 * cw_grain(seed + 101, u + 0.37, v + 0.11, across * 2, down * 2) +
         0.16 * cw_grain(seed + 202, u + 0.71, v + 0.53, across * 4, down * 4);
}

CwTexturePiece cw_pebbles(uint32_t seed, double u, double v, int across, int down) {
  int column = (int)floor(u * across), row = (int)floor(v * down);
  double nearest = INFINITY, second = INFINITY;
  CwTexturePiece piece = {0};
  for (int y = row - 1; y <= row + 1; y++) {
    for (int x = column - 1; x <= column + 1; x++) {
      double du = u * across - (x + 0.15 + 0.7 * lattice(seed, x, y, across, down));
      double dv = v * down - (y + 0.15 + 0.7 * lattice(seed + 1, x, y, across, down));
      double distance = sqrt(du * du + dv * dv);
      second = MIN(second, MAX(distance, nearest));
      if (distance < nearest) {
        nearest = distance;
        piece = (CwTexturePiece){.tone = lattice(seed + 2, x, y, across, down), .du = du, .dv = dv};
      }
    }
  }
  piece.edge = (second - nearest) / 2;
  return piece;
}

CwTexturePiece cw_courses(uint32_t seed, double u, double v, int across, int down, double ragged) {
  int row = (int)floor(v * down);
  double along = u * across + 0.5 * wrap(row, 2) + ragged * lattice(seed, 0, row, 1, down);
  int column = (int)floor(along);
  double length = (double)down / across;
  CwTexturePiece piece = {.tone = lattice(seed + 1, column, row, across, down),
                          .du = (along - column - 0.5) * length,
                          .dv = v * down - row - 0.5};
  piece.edge = MIN(length / 2 - fabs(piece.du), 0.5 - fabs(piece.dv));
  return piece;
}

CwColor cw_blend(CwColor a, CwColor b, double fraction) {
  float part = (float)CLAMP(fraction, 0, 1);
  return (CwColor){a.red + (b.red - a.red) * part, a.green + (b.green - a.green) * part,
                   a.blue + (b.blue - a.blue) * part, a.alpha + (b.alpha - a.alpha) * part};
}

CwColor cw_between(uint32_t a, uint32_t b, double fraction) {
  return cw_blend(cw_color(a << 8 | 0xff), cw_color(b << 8 | 0xff), fraction);
}

CwColor cw_shade(CwColor color, double brightness) {
  float factor = (float)brightness;
  return (CwColor){MIN(color.red * factor, 1), MIN(color.green * factor, 1),
                   MIN(color.blue * factor, 1), color.alpha};
}

static double height_at(const CwTexel *texels, int x, int y) {
  return texels[wrap(y, SIDE) * SIDE + wrap(x, SIDE)].height;
}

static double relief_light(const CwTexel *texels, int x, int y) {
  double across = height_at(texels, x + 1, y) - height_at(texels, x - 1, y);
  double down = height_at(texels, x, y + 1) - height_at(texels, x, y - 1);
  return 1 + CLAMP(0.15 * across + 0.3 * down, -0.3, 0.22);
}

CwImage *cw_texture_paint(CwPattern pattern) {
  g_autofree CwTexel *texels = g_new(CwTexel, (size_t)SIDE * SIDE);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      texels[y * SIDE + x] = pattern((x + 0.5) / SIDE, (y + 0.5) / SIDE);

  CwImage *image = cw_image_new(SIDE, SIDE);
  uint8_t *byte = image->pixels;
  for (int i = 0; i < SIDE * SIDE; i++) {
    CwColor color = cw_shade(texels[i].color, relief_light(texels, i % SIDE, i / SIDE));
    const float channels[] = {color.red, color.green, color.blue, color.alpha};
    for (int channel = 0; channel < 4; channel++)
      *byte++ = (uint8_t)lroundf(channels[channel] * 255);
  }
  return image;
}
