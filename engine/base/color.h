/* Colours: sRGB with straight alpha, each channel from 0 to 1. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct {
  float red, green, blue, alpha;
} CwColor;

/* From 0xRRGGBBAA. */
CwColor cw_color(uint32_t rgba);
/* From "#rrggbb" or "#rrggbbaa". Anything else is false, and gives white. */
bool cw_color_parse(const char *text, CwColor *color);
char *cw_color_format(CwColor color);

G_END_DECLS
