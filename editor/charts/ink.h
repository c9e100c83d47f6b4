/* What charts are drawn with, in Cairo, for the window and for files alike. */
#pragma once

#include "base/color.h"

#include <cairo.h>

typedef struct {
  double x, y, width, height;
} CwRect;

typedef struct {
  cairo_t *cairo;
  bool dark;
} CwInk;

/* As 0xRRGGBB00, to which alpha is added: the text's colour, and those of the first two series. */
uint32_t cw_ink_text(CwInk ink);
uint32_t cw_ink_series(CwInk ink, int series);
void cw_ink_color(CwInk ink, uint32_t rgba);

typedef struct {
  uint32_t rgba;
  double size;  /* in pixels */
  double align; /* from 0, which starts at x, to 1, which ends there */
  bool bold;
  double room; /* longer text is cut short; 0 for no limit */
} CwLettering;

/* Plain text, whose middle is at `y`. */
void cw_ink_print(CwInk ink, double x, double y, CwLettering lettering, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
void cw_ink_line(CwInk ink, uint32_t rgba, double x0, double y0, double x1, double y1);
void cw_ink_fill(CwInk ink, uint32_t rgba, CwRect area);

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. */
double cw_round_step(double least);
