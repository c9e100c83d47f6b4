/* How things look from so far away that only one colour is left. Any thread may call. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

/* Opaque; the image's clear parts don't count. */
CwColor cw_image_mean_color(const CwImage *image);
/* The material's colour times the mean of its texture. */
CwColor cw_material_mean_color(const CwMaterial *material);

static inline CwColor cw_color_multiply(CwColor a, CwColor b) {
  return (CwColor){a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
}

G_END_DECLS
