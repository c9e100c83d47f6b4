#include "cli/diff_picture.h"

#include "charts/chart_files.h"
#include "merge/diff_draw.h"
#include "present/framing.h"
#include "render/offscreen.h"

/* In the chart's units, which are two pixels each. */
enum {
  WIDTH = 800,
  VIEW_HEIGHT = 450,
  LINE = 20,
  MARGIN = 14,
  KEY_WIDTH = 110,
  MOST_LINES = 10
};

/* In metres: what is shown round the changes. */
#define SURROUNDINGS 7.0

typedef struct {
  const CwImage *view;
  const GArray *lines;
} Sheet;

static void draw_view(CwInk ink, const CwImage *view) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, view->width, view->height);
  uint32_t *words = (uint32_t *)(void *)cairo_image_surface_get_data(surface);
  for (size_t i = 0; words && i < (size_t)view->width * (size_t)view->height; i++) {
    const uint8_t *pixel = view->pixels + 4 * i;
    words[i] = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
  }
  cairo_surface_mark_dirty(surface);
  cairo_save(ink.cairo);
  cairo_scale(ink.cairo, (double)WIDTH / view->width, (double)WIDTH / view->width);
  cairo_set_source_surface(ink.cairo, surface, 0, 0);
  cairo_paint(ink.cairo);
  cairo_restore(ink.cairo);
  cairo_surface_destroy(surface);
}

static void draw_sheet(CwInk ink, CwRect area, const void *data) {
  const Sheet *sheet = data;
  CwLettering lettering = {cw_ink_text(ink) | 0xff, 13, .room = WIDTH - 2 * MARGIN};
  draw_view(ink, sheet->view);
  double y = VIEW_HEIGHT + LINE;
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++) {
    double x = MARGIN + (double)KEY_WIDTH * kind;
    cw_ink_fill(ink, cw_change_tints[kind] | 0xff, (CwRect){x, y - 6, 12, 12});
    cw_ink_print(ink, x + 18, y, lettering, "%s", cw_change_label(kind));
  }
  for (guint i = 0; i < MIN(sheet->lines->len, MOST_LINES); i++)
    cw_ink_print(ink, MARGIN, y += LINE, lettering, "%s",
                 g_array_index(sheet->lines, CwDifference, i).message);
  if (sheet->lines->len > MOST_LINES)
    cw_ink_print(ink, MARGIN, y + LINE, lettering, _("And %u more."),
                 sheet->lines->len - MOST_LINES);
}

static CwCamera camera_for(const CwDiff *diff, const CwDebugDraw *drawing) {
  CwCamera camera = cw_camera_default(2 * WIDTH, 2 * VIEW_HEIGHT);
  cw_camera_frame_level(&camera, diff->after);
  CwBox changed = cw_box_empty();
  for (guint i = 0; i < drawing->lines->len; i++)
    for (int end = 0; end < 2; end++)
      changed = cw_box_add(changed, g_array_index(drawing->lines, CwDebugLine, i).ends[end]);
  CwCamera near = camera;
  if (!cw_box_is_empty(changed))
    cw_camera_frame(&near, cw_box_grow(changed, SURROUNDINGS));
  return near.distance < camera.distance || diff->after->terrain.cell_count == 0 ? near : camera;
}

bool cw_diff_picture_save(const CwDiff *diff, const GArray *consequences, const char *path,
                          GError **error) {
  g_autoptr(CwDebugDraw) drawing = cw_draw_diff(diff);
  CwFrame frame = cw_frame_default(diff->after, camera_for(diff, drawing));
  frame.overlays = &drawing;
  frame.overlay_count = 1;
  frame.show_markers = true;
  frame.show_grid = frame.show_plane = false;
  g_autoptr(CwImage) view = cw_offscreen_draw(&frame, NULL, error);
  Sheet sheet = {view, consequences->len > 0 ? consequences : diff->differences};
  double height = VIEW_HEIGHT + LINE * (2.0 + MIN(sheet.lines->len, MOST_LINES + 1));
  return view && cw_ink_save(path, (CwRect){0, 0, WIDTH, height}, draw_sheet, &sheet, error);
}
