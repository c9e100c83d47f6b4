#include "app/panels/map_picture.h"

#include "app/widgets/widgets.h"
#include "nav/draw/overlay.h"
#include "render/plan.h"

#define MOST_DOTS 5000

/* A counted reference, since the worker may outlive the widget. */
struct CwMapPicture {
  GtkWidget *widget; /* NULL once that is gone */
  bool busy, is_new;
  CwMapRequest asked;       /* owns its level and bake */
  CwPlan *plan;             /* the worker's, while it is busy */
  cairo_surface_t *painted; /* likewise */
  cairo_surface_t *surface;
  CwMapRequest shown; /* its pointers are stale */
  double least, most;
};

CwMapPicture *cw_map_picture_new(GtkWidget *widget, int side) {
  CwMapPicture *picture = g_atomic_rc_box_new(CwMapPicture);
  *picture = (CwMapPicture){widget, .plan = cw_plan_new(side)};
  return picture;
}

static void forget_request(CwMapPicture *picture) {
  cw_level_free((CwLevel *)picture->asked.level);
  if (picture->asked.bake)
    cw_bake_unref((CwBake *)picture->asked.bake);
}

static void clear_picture(void *data) {
  CwMapPicture *picture = data;
  forget_request(picture);
  cw_plan_free(picture->plan);
  g_clear_pointer(&picture->surface, cairo_surface_destroy);
}

void cw_map_picture_free(CwMapPicture *picture) {
  picture->widget = NULL;
  g_atomic_rc_box_release_full(picture, clear_picture);
}

/* The plan's pixels are opaque or clear. */
static cairo_surface_t *surface_of(const CwImage *image) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
  const uint8_t *pixel = image->pixels;
  for (int y = 0; y < image->height; y++) {
    uint32_t *row = (void *)(cairo_image_surface_get_data(surface) +
                             (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
    for (int x = 0; x < image->width; x++, pixel += 4)
      row[x] =
          (uint32_t)pixel[3] << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
  }
  cairo_surface_mark_dirty(surface);
  return surface;
}

/* Cairo's numbers are too coarse for the world's, so points are turned into pixels first. */
static CwVec3 pixel_of(const CwPlan *plan, CwVec3 point) {
  return cw_scale(cw_subtract(point, plan->extent.low),
                  plan->image->width / (plan->extent.high.x - plan->extent.low.x));
}

static void draw_navmesh(cairo_t *cairo, const CwPlan *plan, const CwBake *bake) {
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_new(bake, NULL);
  g_autoptr(CwNavOverlay) overlay = cw_nav_overlay_new();
  g_autoptr(GPtrArray) drawings =
      navmesh ? cw_nav_overlay_draw(overlay, navmesh, CW_NAV_VIEW_AREAS, (CwVec3){0}) : NULL;
  cairo_push_group(cairo);
  cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; drawings && i < drawings->len; i++) {
    const GArray *triangles = ((const CwDebugDraw *)drawings->pdata[i])->triangles;
    for (guint j = 0; j < triangles->len; j++) {
      const CwDebugTriangle *triangle = &g_array_index(triangles, CwDebugTriangle, j);
      for (int corner = 0; corner < 3; corner++)
        cairo_line_to(cairo, pixel_of(plan, triangle->corners[corner]).x,
                      pixel_of(plan, triangle->corners[corner]).z);
      cairo_set_source_rgb(cairo, triangle->pen.color.red, triangle->pen.color.green,
                           triangle->pen.color.blue);
      cairo_fill(cairo);
    }
  }
  cairo_pop_group_to_source(cairo);
  cairo_paint_with_alpha(cairo, 0.55);
}

/* Props are in the plan already. */
static void draw_entities(cairo_t *cairo, const CwPlan *plan) {
  CwBox box = plan->extent;
  box.low.y = -INFINITY;
  box.high.y = INFINITY;
  g_autoptr(GPtrArray) entities = cw_level_entities_in(plan->level, box);
  cairo_set_line_width(cairo, 1.2);
  for (guint i = 0, dots = 0; i < entities->len && dots < MOST_DOTS; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (!entity->parts[0].is_marker || cw_level_is_hidden(plan->level, entity))
      continue;
    CwColor color = cw_color(entity->type->color ? entity->type->color : 0xffffffff);
    cairo_arc(cairo, pixel_of(plan, entity->at).x, pixel_of(plan, entity->at).z, 3.6, 0, 2 * G_PI);
    cairo_set_source_rgb(cairo, color.red, color.green, color.blue);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
    cairo_stroke(cairo);
    dots++;
  }
}

static void paint(void *data) {
  CwMapPicture *picture = data;
  const CwMapRequest *asked = &picture->asked;
  cw_plan_set_view(picture->plan, asked->extent, asked->field);
  cw_plan_sync(picture->plan, asked->level, asked->cut_height);
  cairo_surface_t *surface = surface_of(picture->plan->image);
  cairo_t *cairo = cairo_create(surface);
  if (asked->bake)
    draw_navmesh(cairo, picture->plan, asked->bake);
  if (asked->entities)
    draw_entities(cairo, picture->plan);
  cairo_destroy(cairo);
  picture->painted = surface;
}

static void on_painted(void *data) {
  CwMapPicture *picture = data;
  g_clear_pointer(&picture->surface, cairo_surface_destroy);
  picture->surface = g_steal_pointer(&picture->painted);
  picture->shown = picture->asked;
  picture->least = picture->plan->least;
  picture->most = picture->plan->most;
  picture->busy = false;
  picture->is_new = true;
  if (picture->widget && gtk_widget_get_root(picture->widget))
    cw_refresh_soon(picture->widget);
  g_atomic_rc_box_release_full(picture, clear_picture);
}

static bool same_request(const CwMapRequest *a, const CwMapRequest *b) {
  return a->level && cw_level_same(a->level, b->level) && a->bake == b->bake &&
         cw_box_equal(a->extent, b->extent) && a->cut_height == b->cut_height &&
         a->field == b->field && a->entities == b->entities;
}

bool cw_map_picture_ask(CwMapPicture *picture, const CwMapRequest *request) {
  bool is_new = picture->is_new;
  picture->is_new = false;
  if (picture->busy || same_request(&picture->asked, request))
    return is_new;
  forget_request(picture);
  picture->asked = *request;
  picture->asked.level = cw_level_copy(request->level);
  picture->asked.bake = request->bake ? cw_bake_ref(request->bake) : NULL;
  picture->busy = true;
  cw_task_start_then(paint, on_painted, g_atomic_rc_box_acquire(picture));
  return is_new;
}

void cw_map_picture_draw(const CwMapPicture *picture, cairo_t *cairo) {
  if (!picture->surface)
    return;
  CwBox extent = picture->shown.extent;
  double pixel = (extent.high.x - extent.low.x) / cairo_image_surface_get_width(picture->surface);
  cairo_save(cairo);
  cairo_translate(cairo, extent.low.x, extent.low.z);
  cairo_scale(cairo, pixel, pixel);
  cairo_set_source_surface(cairo, picture->surface, 0, 0);
  cairo_paint(cairo);
  cairo_restore(cairo);
}

bool cw_map_picture_range(const CwMapPicture *picture, double *least, double *most) {
  *least = picture->least;
  *most = picture->most;
  return picture->shown.field != NULL;
}
