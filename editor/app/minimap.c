/* A corner of the viewport: the level from above, and what the camera sees of it. The map is
 * painted on a worker. */
#include "app/panels.h"
#include "app/preferences.h"
#include "render/plan.h"

enum {
  SIDE = 128,
  KEY_PIXELS = 8
};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *area;
  CwPlan *plan; /* NULL while the worker has it */
  cairo_surface_t *picture;
  CwBox extent;    /* of the picture */
  CwCamera camera; /* as it was last drawn */
} Minimap;

typedef struct {
  CwPlan *plan;
  CwLevel *level;
  double cut_height;
  GWeakRef widget;
} Painting;

static void clear_minimap(void *data) {
  Minimap *minimap = data;
  g_clear_pointer(&minimap->plan, cw_plan_free);
  g_clear_pointer(&minimap->picture, cairo_surface_destroy);
}

static void free_painting(void *data) {
  Painting *painting = data;
  g_clear_pointer(&painting->plan, cw_plan_free);
  cw_level_free(painting->level);
  g_weak_ref_clear(&painting->widget);
  g_free(painting);
}

static void paint(GTask *task, void *source, void *data, GCancellable *cancellable) {
  Painting *painting = data;
  g_task_return_boolean(task,
                        cw_plan_follow(painting->plan, painting->level, painting->cut_height));
}

static cairo_surface_t *surface_of(const CwImage *image) {
  size_t stride = 4 * (size_t)image->width;
  g_autoptr(GBytes) bytes = g_bytes_new_static(image->pixels, stride * (size_t)image->height);
  g_autoptr(GdkTexture) texture =
      gdk_memory_texture_new(image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
  gdk_texture_download(texture, cairo_image_surface_get_data(surface),
                       (size_t)cairo_image_surface_get_stride(surface));
  cairo_surface_mark_dirty(surface);
  cairo_surface_set_device_scale(surface, (double)image->width / SIDE,
                                 (double)image->height / SIDE);
  return surface;
}

static void on_painted(GObject *source, GAsyncResult *result, void *unused) {
  Painting *painting = g_task_get_task_data(G_TASK(result));
  g_autoptr(GtkWidget) widget = g_weak_ref_get(&painting->widget);
  if (!widget || !gtk_widget_get_root(widget))
    return;
  Minimap *minimap = cw_state(widget);
  minimap->plan = g_steal_pointer(&painting->plan);
  minimap->extent = minimap->plan->extent;
  if (g_task_propagate_boolean(G_TASK(result), NULL)) {
    g_clear_pointer(&minimap->picture, cairo_surface_destroy);
    minimap->picture = surface_of(minimap->plan->image);
    gtk_widget_queue_draw(minimap->area);
  }
  cw_refresh_soon(widget);
}

static void follow_level(GtkWidget *widget, Minimap *minimap) {
  const CwLevel *level = cw_document_level(minimap->workbench->document);
  double cut_height = minimap->workbench->planes.cut_height;
  const CwPlan *plan = minimap->plan;
  if (!plan || (plan->level && cw_level_same(plan->level, level) && plan->cut_height == cut_height))
    return;
  Painting *painting = g_new(Painting, 1);
  *painting = (Painting){g_steal_pointer(&minimap->plan), cw_level_copy(level), cut_height};
  g_weak_ref_init(&painting->widget, widget);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_painted, NULL);
  g_task_set_task_data(task, painting, free_painting);
  g_task_run_in_thread(task, paint);
}

static void refresh(GtkWidget *widget) {
  Minimap *minimap = cw_state(widget);
  bool wanted = cw_preference_on("show_minimap");
  if (wanted)
    follow_level(widget, minimap);
  gtk_widget_set_visible(minimap->area, wanted && !cw_box_is_empty(minimap->extent));
  if (!cw_camera_equal(&minimap->camera, &minimap->workbench->camera))
    gtk_widget_queue_draw(minimap->area);
}

static double metres_per_pixel(const Minimap *minimap) {
  return (minimap->extent.high.x - minimap->extent.low.x) / SIDE;
}

static CwVec3 to_map(const Minimap *minimap, CwVec3 point) {
  return cw_scale(cw_subtract(point, minimap->extent.low), 1 / metres_per_pixel(minimap));
}

/* Where a corner of the viewport meets the target's height; one in the sky goes far off the map. */
static CwVec3 seen_corner(const Minimap *minimap, int corner) {
  const CwCamera *camera = &minimap->camera;
  CwRay ray = cw_camera_ray(camera, corner == 1 || corner == 2 ? camera->width : 0,
                            corner >= 2 ? camera->height : 0);
  double far = cw_distance(ray.origin, camera->target) + 4 * SIDE * metres_per_pixel(minimap);
  double distance = (camera->target.y - ray.origin.y) / ray.direction.y;
  return to_map(minimap, cw_ray_at(ray, distance > 0 && distance < far ? distance : far));
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  Minimap *minimap = data;
  minimap->camera = minimap->workbench->camera;
  cairo_set_source_surface(cairo, minimap->picture, 0, 0);
  cairo_paint(cairo);
  for (int corner = 0; corner < 4; corner++) {
    CwVec3 point = seen_corner(minimap, corner);
    cairo_line_to(cairo, point.x, point.z);
  }
  cairo_close_path(cairo);

  /* An arrowhead at the target shows which way is up the screen. */
  CwVec3 target = to_map(minimap, minimap->camera.target);
  static const double turns[] = {0, 140, -140};
  cairo_new_sub_path(cairo);
  for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
    CwVec3 point = cw_add(target, cw_scale(cw_direction(minimap->camera.yaw + turns[i], 0), 5));
    cairo_line_to(cairo, point.x, point.z);
  }
  cairo_close_path(cairo);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_source_rgba(cairo, 0, 0, 0, 0.5);
  cairo_set_line_width(cairo, 3.5);
  cairo_stroke_preserve(cairo);
  cairo_set_source_rgb(cairo, 1, 1, 1);
  cairo_set_line_width(cairo, 1.5);
  cairo_stroke(cairo);
}

static void go_to(const Minimap *minimap, double x, double y) {
  CwCamera camera = minimap->workbench->camera;
  camera.target.x = minimap->extent.low.x + CLAMP(x, 0, SIDE) * metres_per_pixel(minimap);
  camera.target.z = minimap->extent.low.z + CLAMP(y, 0, SIDE) * metres_per_pixel(minimap);
  cw_workbench_set_camera(minimap->workbench, camera);
}

static void on_drag(GtkGestureDrag *drag, double right, double down, const Minimap *minimap) {
  double x = 0;
  double y = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  go_to(minimap, x + right, y + down);
}

static gboolean on_key(const Minimap *minimap, unsigned key) {
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  CwVec3 target = to_map(minimap, minimap->workbench->camera.target);
  if (right || down)
    go_to(minimap, target.x + right * KEY_PIXELS, target.z + down * KEY_PIXELS);
  return right || down;
}

GtkWidget *cw_minimap_new(CwWorkbench *workbench) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SIDE, "content-height", SIDE,
                   "focusable", true, "visible", false, "overflow", GTK_OVERFLOW_HIDDEN,
                   "css-classes", (const char *[]){"floating", "minimap", NULL}, NULL);
  GtkWidget *widget = g_object_new(ADW_TYPE_BIN, "child", area, "halign", GTK_ALIGN_END, "valign",
                                   GTK_ALIGN_END, NULL);
  Minimap *minimap = cw_state_new(widget, sizeof(Minimap), clear_minimap);
  *minimap = (Minimap){workbench, area, cw_plan_new(2 * SIDE), .extent = cw_box_empty()};
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(go_to), minimap);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), minimap);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), minimap);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(area, keys);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, minimap, NULL);
  cw_describe(area, _("Minimap"), _("Click or drag to move the camera"));
  cw_follow(widget, workbench, "redraw", refresh);
  cw_follow(widget, workbench->document, "changed", refresh);
  cw_follow(widget, cw_preferences(), "changed", refresh);
  return widget;
}
