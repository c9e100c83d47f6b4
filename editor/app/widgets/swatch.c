#include "app/widgets/swatch.h"

#include "app/widgets/widgets.h"

enum {
  ROW_SIDE = 12
};

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const CwColor *color = data;
  cairo_set_source_rgb(cairo, color->red, color->green, color->blue);
  cairo_paint(cairo);
}

GtkWidget *cw_swatch_new(CwColor color, int side) {
  GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", side, "content-height",
                                   side, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                                   "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(swatch, "swatch");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw, g_memdup2(&color, sizeof color),
                                 g_free);
  return swatch;
}

GtkWidget *cw_swatch_row_new(CwColor color, const char *text) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = cw_label(text, NULL);
  gtk_box_append(GTK_BOX(row), cw_swatch_new(color, ROW_SIDE));
  gtk_box_append(GTK_BOX(row), label);
  return row;
}

GdkTexture *cw_texture_of(const CwImage *image) {
  size_t stride = 4 * (size_t)image->width;
  g_autoptr(GBytes) bytes = g_bytes_new(image->pixels, stride * (size_t)image->height);
  return gdk_memory_texture_new(image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}
