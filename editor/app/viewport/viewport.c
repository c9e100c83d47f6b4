#include "app/viewport/viewport.h"

#include "app/viewport/play_input.h"
#include "app/viewport/viewport_input.h"
#include "app/widgets/actions.h"
#include "app/widgets/gl_area.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "render/renderer.h"
#include "tools/commands.h"
#include "world/platter.h"

#include <epoxy/gl.h>

enum {
  MOST_LABELS = 200,
  LABEL_WIDTH = 340,
  LABEL_OFFSET = 14,
  LABEL_PADDING = 6
};

G_DECLARE_FINAL_TYPE(CwViewport, cw_viewport, CW, VIEWPORT, GtkGLArea)

struct _CwViewport {
  GtkGLArea parent;
  CwWorkbench *workbench;
  CwRenderer *renderer;
  GtkOverlay *overlay;
  GtkWidget *debug;
  double frame_milliseconds;
  bool framed;
  CwView view;
};

G_DEFINE_FINAL_TYPE(CwViewport, cw_viewport, GTK_TYPE_GL_AREA)

static void show_failure(CwViewport *self, const char *reason) {
  g_autofree char *description =
      g_markup_printf_escaped(_("The viewport needs OpenGL 3.3. Updating the graphics driver may "
                                "help, or starting with LIBGL_ALWAYS_SOFTWARE=1. "
                                "The level can still be saved, baked and exported.\n\n%s"),
                              reason);
  GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "computer-fail-symbolic",
                                 "title", _("No OpenGL 3.3"), "description", description, NULL);
  gtk_widget_add_css_class(page, "background");
  gtk_overlay_add_overlay(self->overlay, page);
}

static void wake(void *area) {
  gtk_gl_area_queue_render(area);
}

static void realize(GtkWidget *widget) {
  CwViewport *self = CW_VIEWPORT(widget);
  GtkGLArea *area = GTK_GL_AREA(widget);
  GTK_WIDGET_CLASS(cw_viewport_parent_class)->realize(widget);
  gtk_gl_area_make_current(area);
  g_autoptr(GError) error =
      gtk_gl_area_get_error(area) ? g_error_copy(gtk_gl_area_get_error(area)) : NULL;
  self->renderer = error ? NULL : cw_renderer_new(&error);
  if (self->renderer)
    cw_renderer_set_wake(self->renderer, wake, self);
  else
    show_failure(self, error->message);
}

static void unrealize(GtkWidget *widget) {
  CwViewport *self = CW_VIEWPORT(widget);
  if (self->renderer)
    gtk_gl_area_make_current(GTK_GL_AREA(widget));
  g_clear_pointer(&self->renderer, cw_renderer_free);
  GTK_WIDGET_CLASS(cw_viewport_parent_class)->unrealize(widget);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  CwViewport *self = CW_VIEWPORT(widget);
  GTK_WIDGET_CLASS(cw_viewport_parent_class)->size_allocate(widget, width, height, baseline);
  CwCamera camera = self->workbench->camera;
  camera.width = MAX(width, 1);
  camera.height = MAX(height, 1);
  cw_workbench_set_camera(self->workbench, camera);
}

static gboolean render(GtkGLArea *area, GdkGLContext *context) {
  CwViewport *self = CW_VIEWPORT(area);
  CwWorkbench *workbench = self->workbench;
  if (!self->renderer)
    return true;
  const CwLevel *level = cw_document_level(workbench->document);
  if (!self->framed)
    cw_command_frame_first(workbench);
  self->framed = true;
  const GArray *selected = cw_document_selection(workbench->document)->ids;
  g_autoptr(GPtrArray) drawings = cw_workbench_drawings(workbench);
  CwFrame frame =
      cw_frame_default(cw_surfaces_level(workbench->session->surfaces), workbench->camera);
  frame.scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
  frame.cut_height = workbench->planes.cut_height;
  frame.working_height = workbench->planes.working_height;
  frame.show_grid = cw_preference_on("show_grid");
  frame.show_plane = frame.show_grid || workbench->planes.on_plane ||
                     workbench->tool == &cw_paint_tool ||
                     (level->terrain.cell_count == 0 && !level->terrain.source);
  frame.show_markers = cw_preference_on("show_markers");
  frame.selected = (const CwId *)selected->data;
  frame.selected_count = selected->len;
  frame.overlays = (CwDebugDraw *const *)drawings->pdata;
  frame.overlay_count = drawings->len;
  frame.uncut_overlays = !workbench->sole_overlay; /* the tool's */
  frame.quality = (CwQuality)cw_preference_choice("quality");
  frame.sprites = cw_effects_player_sprites(workbench->session->effects);
  cw_play_dress_frame(workbench, &frame);
  int64_t start = g_get_monotonic_time();
  cw_renderer_draw(self->renderer, &frame);
  /* The driver works behind the caller's back, so only waiting for it gives a true time. */
  if (gtk_widget_get_visible(self->debug))
    glFinish();
  self->frame_milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
  cw_refresh_soon(self->debug);
  return true;
}

static void draw_label(GtkWidget *widget, GtkSnapshot *snapshot, const char *text, double x,
                       double y) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  int width = 0;
  int height = 0;
  pango_layout_set_width(layout, LABEL_WIDTH * PANGO_SCALE);
  pango_layout_get_pixel_size(layout, &width, &height);
  graphene_rect_t box = GRAPHENE_RECT_INIT(0, 0, width + 2 * LABEL_PADDING, height + LABEL_PADDING);
  x = fmax(0, fmin(round(x) + LABEL_OFFSET, (double)gtk_widget_get_width(widget) - box.size.width));
  y = fmax(0, round(y) - LABEL_OFFSET - box.size.height);
  GskRoundedRect rounded;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, y));
  gtk_snapshot_push_rounded_clip(snapshot,
                                 gsk_rounded_rect_init_from_rect(&rounded, &box, LABEL_PADDING));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.08F, 0.09F, 0.11F, 0.85F}, &box);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(LABEL_PADDING, LABEL_PADDING / 2.0));
  gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 1});
  gtk_snapshot_restore(snapshot);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  CwWorkbench *workbench = CW_VIEWPORT(widget)->workbench;
  GTK_WIDGET_CLASS(cw_viewport_parent_class)->snapshot(widget, snapshot);
  g_autoptr(GPtrArray) drawings = cw_workbench_drawings(workbench);
  int drawn = 0;
  for (size_t i = 0; i < drawings->len; i++) {
    const GArray *labels = ((const CwDebugDraw *)drawings->pdata[i])->labels;
    for (size_t j = 0; j < labels->len && (drawn < MOST_LABELS || i + 1 == drawings->len); j++) {
      const CwDebugLabel *label = &g_array_index(labels, CwDebugLabel, j);
      double x = 0;
      double y = 0;
      if (!cw_camera_project(&workbench->camera, label->at, &x, &y) ||
          !gtk_widget_contains(widget, x, y) ||
          (i + 1 < drawings->len && label->at.y > workbench->planes.cut_height + 1))
        continue;
      draw_label(widget, snapshot, label->text, x, y);
      drawn++;
    }
  }
}

static void finalize(GObject *object) {
  g_object_unref(CW_VIEWPORT(object)->workbench->session);
  G_OBJECT_CLASS(cw_viewport_parent_class)->finalize(object);
}

static void cw_viewport_class_init(CwViewportClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget_class->realize = realize;
  widget_class->unrealize = unrealize;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  GTK_GL_AREA_CLASS(class)->render = render;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void cw_viewport_init(CwViewport *self) {
  cw_gl_area_configure(GTK_GL_AREA(self));
  gtk_widget_set_focusable(GTK_WIDGET(self), true);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Viewport"),
                                 -1);
}

static void show_debug(GtkWidget *label) {
  CwViewport *self = CW_VIEWPORT(gtk_overlay_get_child(GTK_OVERLAY(gtk_widget_get_parent(label))));
  const CwPointer *pointer = &self->workbench->pointer;
  const CwTerrain *terrain = &cw_document_level(self->workbench->document)->terrain;
  CwRenderStatistics drawn =
      self->renderer ? cw_renderer_statistics(self->renderer) : (CwRenderStatistics){0};
  CwCell cell = pointer->hit.face.cell;
  g_autoptr(GString) text = g_string_new(NULL);
  if (pointer->over != CW_OVER_NOTHING)
    g_string_append_printf(text, _("cell       %d, %d\nheight     %.3f m\nchunk      %d, %d\n"),
                           cell.x, cell.z, pointer->hit.point.y, cw_chunk_of(cell).x,
                           cw_chunk_of(cell).z);
  for (int level = 1; pointer->over != CW_OVER_NOTHING && level <= CW_PLATTER_LEVELS; level++) {
    CwCell platter = cw_platter_of(&terrain->grid, cell, level);
    g_string_append_printf(text, _("platter %d  %d, %d\n"), level, platter.x, platter.z);
  }
  if (terrain->source)
    g_string_append_printf(text, _("generated  %zu MB\n"),
                           cw_chunk_cache_use(terrain->source->cache).bytes >> 20);
  g_string_append_printf(text,
                         _("frame      %.1f ms\ntriangles  %zu\nchunks     %zu of %zu\nmeshing    "
                           "%zu\nprops      %zu\ncells      %zu"),
                         self->frame_milliseconds, drawn.triangles, drawn.chunks,
                         terrain->source ? drawn.loaded_tiles : terrain->chunks.count,
                         drawn.pending_chunks, drawn.props, terrain->cell_count);
  gtk_label_set_text(GTK_LABEL(label), text->str);
}

static void on_change(CwViewport *self) {
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
  if (!gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  gtk_widget_set_visible(self->debug, cw_preference_on("show_debug"));
  /* Orbiting and flying change the view too, and the switches must show it. */
  CwWindow *window = cw_window_of(self->workbench);
  if (window && self->view != self->workbench->camera.view)
    cw_actions_update(window);
  self->view = self->workbench->camera.view;
}

static void take_preferences(CwEffectsPlayer *effects) {
  cw_effects_player_set_options(
      effects,
      (CwEffectsPlayerOptions){cw_value_number(cw_preference("volume")), cw_preference_on("hrtf"),
                               effects->options.listening, cw_preference_on("animate_emitters")});
}

/* The viewport needs a frame whenever particles move. */
static void attach_effects(GtkWidget *area, CwWorkbench *workbench) {
  CwEffectsPlayer *effects = workbench->session->effects;
  take_preferences(effects);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(take_preferences), effects,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(effects, "frame", G_CALLBACK(gtk_gl_area_queue_render), area,
                          G_CONNECT_SWAPPED);
}

GtkWidget *cw_viewport_new(CwWorkbench *workbench, GtkWidget **area) {
  CwViewport *self = g_object_new(cw_viewport_get_type(), NULL);
  *area = GTK_WIDGET(self);
  self->workbench = workbench;
  g_object_ref(workbench->session);
  self->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self, "vexpand", true, NULL);
  self->debug = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER,
                             "can-target", false, "width-chars", 22, "xalign", 0.0, "visible",
                             cw_preference_on("show_debug"), "css-classes",
                             (const char *[]){"floating", "debug", NULL}, NULL);
  gtk_overlay_add_overlay(self->overlay, self->debug);
  cw_sync(self->debug, cw_preferences(), "changed", show_debug);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(on_change), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(on_change), self,
                          G_CONNECT_SWAPPED);
  cw_viewport_attach_input(*area, workbench);
  cw_play_attach_input(*area, workbench);
  attach_effects(*area, workbench);
  return GTK_WIDGET(self->overlay);
}
