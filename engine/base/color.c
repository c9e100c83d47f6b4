#include "base/color.h"

#include <math.h>

static float channel(uint32_t rgba, int shift) {
  return (float)(rgba >> shift & 0xff) / 255;
}

CwColor cw_color(uint32_t rgba) {
  return (CwColor){channel(rgba, 24), channel(rgba, 16), channel(rgba, 8), channel(rgba, 0)};
}

bool cw_color_parse(const char *text, CwColor *color) {
  *color = cw_color(0xffffffff);
  size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
  if ((digits != 6 && digits != 8) || text[digits + 1] != '\0')
    return false;
  uint32_t bits = (uint32_t)g_ascii_strtoull(text + 1, NULL, 16);
  *color = cw_color(digits == 6 ? bits << 8 | 0xff : bits);
  return true;
}

static unsigned byte_of(float fraction) {
  return (unsigned)lroundf(CLAMP(fraction, 0, 1) * 255);
}

char *cw_color_format(CwColor color) {
  unsigned rgb = byte_of(color.red) << 16 | byte_of(color.green) << 8 | byte_of(color.blue);
  unsigned alpha = byte_of(color.alpha);
  return alpha == 255 ? g_strdup_printf("#%06x", rgb) : g_strdup_printf("#%06x%02x", rgb, alpha);
}
