#include "app/panels/map.h"

#include "app/panels/map_picture.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "gen/generator.h"
#include "render/plan.h"
#include "session/world_overlay.h"
#include "workbench/preview.h"
#include "world/platter.h"

#define KEY_PIXELS 8
#define ZOOM_STEP 1.4
#define NARROWEST_PLATTER_PIXELS 28.0

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *area;
  bool small;
  CwMapPicture *picture;
  double zoom;   /* over what shows the whole level, or the playable region */
  CwVec3 pan;    /* from the usual centre */
  CwVec3 anchor; /* the usual centre of a world's map */
  bool dragging;
  CwVec3 dragged_from;
  CwCamera camera; /* as it was last drawn */
} Map;

static void clear_map(void *data) {
  cw_map_picture_free(((Map *)data)->picture);
}

static const CwLevel *level_of(const Map *map) {
  return cw_document_level(map->workbench->document);
}

static CwVec3 size_of(const Map *map) {
  return cw_vec3(MAX(gtk_widget_get_width(map->area), 1), 0,
                 MAX(gtk_widget_get_height(map->area), 1));
}

static double metres_per_pixel(const Map *map) {
  CwBox whole = cw_plan_whole_extent(level_of(map));
  return fmax(whole.high.x - whole.low.x, 1) / fmin(size_of(map).x, size_of(map).z) / map->zoom;
}

static CwVec3 centre_of(const Map *map) {
  CwBox whole = cw_plan_whole_extent(level_of(map));
  bool follows = level_of(map)->terrain.source || map->zoom > 1 || cw_box_is_empty(whole);
  return cw_add(follows ? map->anchor : cw_box_centre(whole), map->pan);
}

static double turn_of(const Map *map) {
  return cw_preference_on("map_facing") ? cw_radians(map->workbench->camera.yaw) : 0;
}

/* From the world's x and z to the widget's pixels. */
static cairo_matrix_t matrix_of(const Map *map) {
  cairo_matrix_t matrix;
  cairo_matrix_init_translate(&matrix, size_of(map).x / 2, size_of(map).z / 2);
  cairo_matrix_rotate(&matrix, turn_of(map));
  cairo_matrix_scale(&matrix, 1 / metres_per_pixel(map), 1 / metres_per_pixel(map));
  cairo_matrix_translate(&matrix, -centre_of(map).x, -centre_of(map).z);
  return matrix;
}

static CwVec3 point_at(const Map *map, double x, double y) {
  cairo_matrix_t matrix = matrix_of(map);
  cairo_matrix_invert(&matrix);
  cairo_matrix_transform_point(&matrix, &x, &y);
  return cw_vec3(CLAMP(x, -CW_MAX_WORLD_SIZE, CW_MAX_WORLD_SIZE), 0,
                 CLAMP(y, -CW_MAX_WORLD_SIZE, CW_MAX_WORLD_SIZE));
}

/* It moves in steps, since moving repaints. */
static CwBox extent_to_paint(const Map *map) {
  CwVec3 size = size_of(map), centre = centre_of(map);
  double across =
      metres_per_pixel(map) * (turn_of(map) != 0 ? cw_length(size) : fmax(size.x, size.z));
  double step = across / 8, half = across / 2 + step / 2;
  centre = cw_vec3(step * round(centre.x / step), 0, step * round(centre.z / step));
  return (CwBox){{centre.x - half, 0, centre.z - half}, {centre.x + half, 0, centre.z + half}};
}

static void refresh(GtkWidget *area) {
  Map *map = cw_state(area);
  CwWorkbench *workbench = map->workbench;
  if (map->small && !map->dragging)
    map->anchor = workbench->camera.target;
  const CwMapLayers *layers = &workbench->map_layers;
  const CwNavigationPicture *baked =
      layers->navmesh ? workbench->session->navigator->picture : NULL;
  CwMapRequest request = {level_of(map),
                          baked ? baked->bake : NULL,
                          extent_to_paint(map),
                          workbench->planes.cut_height,
                          level_of(map)->terrain.source ? layers->field : NULL,
                          layers->entities};
  if ((gtk_widget_get_width(area) > 0 && cw_map_picture_ask(map->picture, &request)) ||
      !cw_camera_equal(&map->camera, &workbench->camera))
    gtk_widget_queue_draw(area);
}

static void changed(const Map *map) {
  cw_refresh_soon(map->area);
  gtk_widget_queue_draw(map->area);
}

static void trace(cairo_t *cairo, const cairo_matrix_t *matrix, const CwVec3 *points, int count) {
  cairo_new_sub_path(cairo);
  for (int i = 0; i < count; i++) {
    double x = points[i].x, y = points[i].z;
    cairo_matrix_transform_point(matrix, &x, &y);
    cairo_line_to(cairo, CLAMP(x, -1e5, 1e5), CLAMP(y, -1e5, 1e5));
  }
  cairo_close_path(cairo);
}

static void stroke(cairo_t *cairo, uint32_t rgba, double width) {
  CwColor color = cw_color(rgba);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_source_rgba(cairo, 0, 0, 0, color.alpha / 2);
  cairo_set_line_width(cairo, width + 2);
  cairo_stroke_preserve(cairo);
  cairo_set_source_rgba(cairo, color.red, color.green, color.blue, color.alpha);
  cairo_set_line_width(cairo, width);
  cairo_stroke(cairo);
}

/* Where the corners of the viewport meet the target's height; one in the sky goes far off the map.
 */
static void trace_camera(const Map *map, cairo_t *cairo, const cairo_matrix_t *matrix) {
  const CwCamera *camera = &map->camera;
  CwVec3 corners[4], head[3];
  for (int i = 0; i < 4; i++) {
    CwRay ray =
        cw_camera_ray(camera, i == 1 || i == 2 ? camera->width : 0, i >= 2 ? camera->height : 0);
    double far =
        cw_distance(ray.origin, camera->target) + 4 * size_of(map).x * metres_per_pixel(map);
    double distance = (camera->target.y - ray.origin.y) / ray.direction.y;
    corners[i] = cw_ray_at(ray, distance > 0 && distance < far ? distance : far);
  }
  static const double turns[] = {0, 140, -140};
  for (int i = 0; i < 3; i++)
    head[i] = cw_add(camera->target,
                     cw_scale(cw_direction(camera->yaw + turns[i], 0), 5 * metres_per_pixel(map)));
  trace(cairo, matrix, corners, 4);
  trace(cairo, matrix, head, 3);
}

/* The finest level whose platters are wide enough to make out. */
static int platter_level(const Map *map) {
  int level = 0;
  while (level < CW_PLATTER_LEVELS && cw_platter_spacing(&level_of(map)->terrain.grid, level) <
                                          NARROWEST_PLATTER_PIXELS * metres_per_pixel(map))
    level++;
  return level;
}

static void draw_platters(const Map *map, cairo_t *cairo, const cairo_matrix_t *matrix) {
  const CwGrid *grid = &level_of(map)->terrain.grid;
  int level = platter_level(map);
  CwVec3 centre = centre_of(map), corners[CW_MAX_CORNERS];
  CwCell middle = cw_platter_of(grid, cw_grid_cell_at(grid, centre.x, centre.z), level);
  double rings =
      0.6 * cw_length(size_of(map)) * metres_per_pixel(map) / cw_platter_spacing(grid, level);
  CW_EACH_CELL (platter, cw_range_grow((CwCellRange){middle, middle}, (int)fmin(rings + 2, 60))) {
    cw_platter_outline(grid, platter, level, corners);
    trace(cairo, matrix, corners, grid->corners);
  }
  cairo_set_source_rgba(cairo, 1, 1, 1, 0.28);
  cairo_set_line_width(cairo, 1);
  cairo_stroke(cairo);
}

static void draw_caption(const Map *map, cairo_t *cairo) {
  int level = platter_level(map);
  double least = 0, most = 0;
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, _("Platter level %d: %.4g m across"), level,
                  cw_platter_spacing(&level_of(map)->terrain.grid, level));
  if (cw_map_picture_range(map->picture, &least, &most))
    g_string_append_printf(text, _(" · dark is %.3g, light is %.3g"), least, most);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(map->area, text->str);
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_set_source_rgba(cairo, 0.08, 0.09, 0.11, 0.85);
  cairo_rectangle(cairo, 0, size_of(map).z - height - 8, width + 16, height + 8);
  cairo_fill(cairo);
  cairo_set_source_rgb(cairo, 1, 1, 1);
  cairo_move_to(cairo, 8, size_of(map).z - height - 4);
  pango_cairo_show_layout(cairo, layout);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  Map *map = data;
  cairo_matrix_t matrix = matrix_of(map);
  map->camera = map->workbench->camera;
  cairo_save(cairo);
  cairo_transform(cairo, &matrix);
  cw_map_picture_draw(map->picture, cairo);
  cairo_restore(cairo);
  if (!map->small)
    draw_platters(map, cairo, &matrix);
  if (level_of(map)->terrain.source) {
    CwBox region = cw_terrain_playable(&level_of(map)->terrain);
    trace(cairo, &matrix,
          (CwVec3[]){cw_box_corner(region, 0), cw_box_corner(region, 1), cw_box_corner(region, 5),
                     cw_box_corner(region, 4)},
          4);
    stroke(cairo, CW_TINT_GOOD | 0xc0, 1);
  }
  trace_camera(map, cairo, &matrix);
  stroke(cairo, 0xffffffff, 1.5);
  if (!map->small)
    draw_caption(map, cairo);
}

/* The camera keeps its height over the ground. */
static void go_to(const Map *map, double x, double y) {
  CwCamera camera = map->workbench->camera;
  CwVec3 target = point_at(map, CLAMP(x, 0, size_of(map).x), CLAMP(y, 0, size_of(map).z));
  target.y =
      level_of(map)->terrain.source ? cw_world_height(level_of(map), target) : camera.target.y;
  camera.target = target;
  cw_workbench_set_camera(map->workbench, camera);
}

static void on_drag(GtkGestureDrag *drag, double unused_x, double unused_y, Map *map) {
  double x = 0, y = 0, right = 0, down = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  gtk_gesture_drag_get_offset(drag, &right, &down);
  if (!map->dragging)
    map->dragged_from = point_at(map, x, y);
  map->dragging = true;
  if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY)
    go_to(map, x + right, y + down);
  else if (!map->small)
    map->pan = cw_add(map->pan, cw_subtract(map->dragged_from, point_at(map, x + right, y + down)));
  changed(map);
}

static void on_drag_end(Map *map) {
  map->dragging = false;
  changed(map);
}

static void set_zoom(Map *map, double zoom) {
  double whole = metres_per_pixel(map) * map->zoom * size_of(map).x;
  map->zoom =
      CLAMP(zoom, whole / CW_MAX_WORLD_SIZE, whole / (8 * level_of(map)->terrain.grid.size));
  changed(map);
}

static gboolean on_scroll(Map *map, double right, double down) {
  set_zoom(map, map->zoom * pow(ZOOM_STEP, -down));
  return true;
}

static gboolean on_key(Map *map, unsigned key) {
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int out = (key == GDK_KEY_minus) - (key == GDK_KEY_plus || key == GDK_KEY_equal);
  cairo_matrix_t matrix = matrix_of(map);
  double x = map->workbench->camera.target.x, y = map->workbench->camera.target.z;
  cairo_matrix_transform_point(&matrix, &x, &y);
  if (right || down)
    go_to(map, x + right * KEY_PIXELS, y + down * KEY_PIXELS);
  return right || down || (out && on_scroll(map, 0, out));
}

void cw_map_reset(GtkWidget *widget) {
  Map *map = cw_state(widget);
  map->anchor = map->workbench->camera.target;
  map->pan = cw_vec3(0, 0, 0);
  map->zoom = !map->small && level_of(map)->terrain.source ? 0.5 : 1;
  changed(map);
}

void cw_map_show_platters(GtkWidget *widget, int level) {
  Map *map = cw_state(widget);
  cw_map_reset(widget);
  double wanted =
      cw_platter_spacing(&level_of(map)->terrain.grid, level) / (3 * NARROWEST_PLATTER_PIXELS);
  set_zoom(map, map->zoom * metres_per_pixel(map) / wanted);
}

GtkWidget *cw_map_new(CwWorkbench *workbench, bool small) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "focusable", true, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  Map *map = cw_state_new(area, sizeof(Map), clear_map);
  *map = (Map){workbench, area, small, cw_map_picture_new(area, small ? 256 : 720), .zoom = 1};
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), map);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), map);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), map);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), map);
  g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), map);
  g_signal_connect(area, "resize", G_CALLBACK(cw_refresh_soon), NULL);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(gtk_widget_queue_draw), area,
                          G_CONNECT_SWAPPED);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(area, keys);
  gtk_widget_add_controller(area, wheel);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, map, NULL);
  cw_sync(area, workbench, "redraw", refresh);
  cw_sync(area, workbench->document, "changed", refresh);
  cw_sync(area, cw_preferences(), "changed", refresh);
  return area;
}
