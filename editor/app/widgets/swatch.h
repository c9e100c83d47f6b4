/* Colours and images as GTK shows them. */
#pragma once

#include "app/widgets/toolkit.h"
#include "assets/image.h"
#include "base/color.h"

/* The colour's alpha is ignored. */
GtkWidget *cw_swatch_new(CwColor color, int side);
/* A swatch with a label beside it. */
GtkWidget *cw_swatch_row_new(CwColor color, const char *text);
GdkTexture *cw_texture_of(const CwImage *image);
