#include "app/panels/emitter_page.h"

#include "app/widgets/gl_area.h"
#include "app/widgets/ramp_editor.h"
#include "app/widgets/widgets.h"
#include "formats/library.h"
#include "render/stage.h"
#include "schema/schemas.h"
#include "tools/commands.h"

enum {
  PREVIEW_HEIGHT = 180
};

#define LONGEST_STEP 0.1

typedef struct {
  CwWorkbench *workbench;
  const char *name;
  GtkWidget *area, *pause, *hear;
  CwRenderer *renderer;
  CwCatalog *staged;
  CwEmitterStage *stage;
  unsigned ticking;
  int64_t ticked;
  double time, turn, turn_at_press;
} Page;

static void clear_page(void *data) {
  Page *page = data;
  cw_catalog_unref(page->staged);
  cw_emitter_stage_free(page->stage);
}

static const CwLevel *level_of(const Page *page) {
  return cw_document_level(page->workbench->document);
}

static const CwValue *values_of(const Page *page) {
  return cw_catalog_find(level_of(page)->catalog, "emitter", page->name);
}

static gboolean tick(GtkWidget *area, GdkFrameClock *clock, void *data) {
  Page *page = data;
  int64_t now = gdk_frame_clock_get_frame_time(clock);
  page->time += fmin((double)(now - page->ticked) / G_USEC_PER_SEC, LONGEST_STEP);
  page->ticked = now;
  gtk_gl_area_queue_render(GTK_GL_AREA(area));
  return G_SOURCE_CONTINUE;
}

/* It stands still out of sight, and leaves the frames to a play-test. */
static void set_clock(GtkWidget *area) {
  Page *page = g_object_get_data(G_OBJECT(area), "page");
  bool runs = gtk_widget_get_mapped(area) && page->renderer &&
              !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(page->pause)) &&
              page->workbench->session->playtest->mode != CW_PLAY_RUNNING;
  if (runs && !page->ticking)
    page->ticking = gtk_widget_add_tick_callback(area, tick, page, NULL);
  if (!runs && page->ticking) {
    gtk_widget_remove_tick_callback(area, page->ticking);
    page->ticking = 0;
  }
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  const CwLevel *level = level_of(page);
  gtk_widget_set_visible(page->hear, *cw_value_get_text(values_of(page), CW_KEY_SOUND));
  if (page->staged == level->catalog)
    return;
  clear_page(page);
  page->staged = cw_catalog_ref(level->catalog);
  page->stage = cw_emitter_stage_new(level, page->name);
  gtk_gl_area_queue_render(GTK_GL_AREA(page->area));
}

static void realize(GtkGLArea *area, Page *page) {
  gtk_gl_area_make_current(area);
  page->renderer = gtk_gl_area_get_error(area) ? NULL : cw_renderer_new(NULL);
}

static void unrealize(GtkGLArea *area, Page *page) {
  if (page->renderer)
    gtk_gl_area_make_current(area);
  g_clear_pointer(&page->renderer, cw_renderer_free);
}

static gboolean render(GtkWidget *area, GdkGLContext *context, Page *page) {
  if (!page->renderer || !page->stage)
    return true;
  CwFrame frame = cw_emitter_stage_frame(page->stage, gtk_widget_get_width(area),
                                         gtk_widget_get_height(area), page->turn, page->time);
  frame.scale = gtk_widget_get_scale_factor(area);
  cw_renderer_draw(page->renderer, &frame);
  return true;
}

static void begin_turning(Page *page) {
  page->turn_at_press = page->turn;
}

static void turn(Page *page, double pixels) {
  page->turn = page->turn_at_press - pixels;
  gtk_gl_area_queue_render(GTK_GL_AREA(page->area));
}

static void hear(Page *page) {
  page->time = 0;
  cw_effects_player_audition(page->workbench->session->effects,
                             cw_value_get_text(values_of(page), CW_KEY_SOUND), -1, 0);
}

static GtkWidget *preview_new(Page *page) {
  GtkWidget *area = page->area =
      g_object_new(GTK_TYPE_GL_AREA, "height-request", PREVIEW_HEIGHT, NULL);
  GtkGesture *drag = gtk_gesture_drag_new();
  cw_gl_area_configure(GTK_GL_AREA(area));
  cw_describe(area, _("Preview"), _("Drag to turn it"));
  g_object_set_data(G_OBJECT(area), "page", page);
  g_signal_connect(area, "realize", G_CALLBACK(realize), page);
  g_signal_connect(area, "unrealize", G_CALLBACK(unrealize), page);
  g_signal_connect(area, "render", G_CALLBACK(render), page);
  g_signal_connect(area, "map", G_CALLBACK(set_clock), NULL);
  g_signal_connect(area, "unmap", G_CALLBACK(set_clock), NULL);
  g_signal_connect_object(page->workbench->session->playtest, "changed", G_CALLBACK(set_clock),
                          area, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_turning), page);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(turn), page);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));

  GtkBox *buttons =
      g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "css-classes",
                   (const char *[]){"floating", "compact", NULL}, NULL);
  page->hear = cw_icon_button("cw-sound-symbolic", _("Play it with its sound"));
  page->pause = cw_icon_toggle("media-playback-pause-symbolic", _("Pause the preview"));
  g_signal_connect_swapped(page->hear, "clicked", G_CALLBACK(hear), page);
  g_signal_connect_swapped(page->pause, "toggled", G_CALLBACK(set_clock), area);
  gtk_box_append(buttons, page->hear);
  gtk_box_append(buttons, page->pause);
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), GTK_WIDGET(buttons));
  return overlay;
}

GtkWidget *cw_emitter_preview_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = adw_bin_new();
  Page *page = cw_state_new(widget, sizeof(Page), clear_page);
  *page = (Page){workbench, name};
  adw_bin_set_child(ADW_BIN(widget), preview_new(page));
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}

static const char *const ramp_keys[] = {"sizes", "colors"};

typedef struct {
  CwWorkbench *workbench;
  const char *name;
  GtkWidget *editors[G_N_ELEMENTS(ramp_keys)];
} Ramps;

static void on_ramp(const CwField *field, const CwValue *value, int axis, void *data) {
  const Ramps *ramps = data;
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(ramps->workbench->document), "emitter", ramps->name,
                           field->name, cw_value_ref(value));
  cw_workbench_adjust(ramps->workbench, field, operation);
}

static void refresh_ramps(GtkWidget *widget) {
  const Ramps *ramps = cw_state(widget);
  const CwLevel *level = cw_document_level(ramps->workbench->document);
  const CwValue *own = cw_level_own_definition(level, "emitter", ramps->name),
                *values = cw_catalog_find(level->catalog, "emitter", ramps->name);
  for (size_t i = 0; i < G_N_ELEMENTS(ramp_keys); i++)
    cw_ramp_editor_show(ramps->editors[i], cw_value_get(values, ramp_keys[i]),
                        cw_value_get(own, ramp_keys[i]) != NULL);
}

GtkWidget *cw_emitter_ramps_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  Ramps *ramps = cw_state_new(box, sizeof(Ramps), NULL);
  *ramps = (Ramps){workbench, name};
  for (size_t i = 0; i < G_N_ELEMENTS(ramp_keys); i++) {
    ramps->editors[i] = cw_ramp_editor_new(cw_fields_find(cw_emitter_schema.fields, ramp_keys[i]),
                                           i == 1, on_ramp, ramps);
    gtk_box_append(GTK_BOX(box), ramps->editors[i]);
  }
  cw_sync(box, workbench->document, "state-changed", refresh_ramps);
  return box;
}
