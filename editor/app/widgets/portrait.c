#include "app/widgets/portrait.h"

#include "app/widgets/swatch.h"
#include "app/widgets/widgets.h"
#include "render/thumbnailer.h"

enum {
  TURNTABLE_SIDE = 168,
  KEY_DEGREES = 15
};

typedef struct {
  CwWorkbench *workbench;
  int side;
  CwThumbnail wanted;
  double turn_at_press;
  /* What is shown: an image, or else what a colour or a kind's name stands for. */
  CwImage *image;
  const char *stand_in; /* interned */
  GdkTexture *texture;
  CwThumbnails *thumbnails;
  bool shows_collision;
  unsigned ticking;
} Portrait;

static void drop_picture(Portrait *portrait) {
  g_clear_pointer(&portrait->image, cw_image_unref);
  g_clear_object(&portrait->texture);
}

static void clear_portrait(void *portrait) {
  drop_picture(portrait);
  g_object_unref(((Portrait *)portrait)->thumbnails);
}

static GtkWidget *icon_of(GtkWidget *widget, const char *kind, int side) {
  g_autofree char *own = g_strdup_printf("cw-%s-symbolic", kind);
  GtkIconTheme *theme = gtk_icon_theme_get_for_display(gtk_widget_get_display(widget));
  GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name",
                                 gtk_icon_theme_has_icon(theme, own) ? own : "cw-library-symbolic",
                                 "pixel-size", side / 2, NULL);
  gtk_widget_add_css_class(icon, "dim-label");
  return icon;
}

static GtkWidget *picture_of(Portrait *portrait, const CwImage *image) {
  portrait->image = cw_image_ref(image);
  portrait->texture = cw_texture_of(image);
  return g_object_new(GTK_TYPE_IMAGE, "paintable", portrait->texture, "pixel-size", portrait->side,
                      NULL);
}

static void refresh(GtkWidget *widget) {
  Portrait *portrait = cw_state(widget);
  CwThumbnail *wanted = &portrait->wanted;
  if (!wanted->kind)
    return;
  const CwLevel *level = cw_document_level(portrait->workbench->document);
  wanted->show_collision = portrait->shows_collision && !wanted->clip;
  wanted->side = portrait->side * gtk_widget_get_scale_factor(widget);
  const CwImage *image = cw_thumbnail_can_show(wanted->kind)
                             ? cw_thumbnailer_get(portrait->thumbnails->thumbnailer, level, wanted,
                                                  portrait->side == TURNTABLE_SIDE)
                             : NULL;
  const CwValue *values = cw_catalog_find(level->catalog, wanted->kind, wanted->name);
  const char *tint = cw_value_get_text(values, CW_KEY_COLOR);
  CwColor color;
  /* A material's colour only tints its texture, and is mostly white. */
  bool has_color = cw_color_parse(tint, &color) && !*cw_value_get_text(values, CW_KEY_TEXTURE);
  const char *stand_in = image ? NULL : g_intern_string(has_color ? tint : wanted->kind);
  if (image == portrait->image && stand_in == portrait->stand_in)
    return;
  drop_picture(portrait);
  portrait->stand_in = stand_in;
  adw_bin_set_child(ADW_BIN(widget), image       ? picture_of(portrait, image)
                                     : has_color ? cw_swatch_new(color, portrait->side * 2 / 3)
                                                 : icon_of(widget, wanted->kind, portrait->side));
}

GtkWidget *cw_portrait_new(CwWorkbench *workbench, int side) {
  GtkWidget *widget = g_object_new(ADW_TYPE_BIN, "width-request", side, "height-request", side,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  Portrait *state = cw_state_new(widget, sizeof(Portrait), clear_portrait);
  *state =
      (Portrait){workbench, side, .thumbnails = g_object_ref(cw_window_of(workbench)->thumbnails)};
  cw_sync(widget, state->thumbnails, "drawn", refresh);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  g_signal_connect(widget, "notify::scale-factor", G_CALLBACK(cw_refresh_soon), NULL);
  return widget;
}

void cw_portrait_show(GtkWidget *portrait, const char *kind, const char *name) {
  CwThumbnail *wanted = &((Portrait *)cw_state(portrait))->wanted;
  wanted->kind = g_intern_string(kind);
  wanted->name = g_intern_string(name);
  cw_refresh_soon(portrait);
}

void cw_portrait_show_plan(GtkWidget *portrait, const char *model, double width) {
  ((Portrait *)cw_state(portrait))->wanted.plan_width = width;
  cw_portrait_show(portrait, "model", model);
}

GdkTexture *cw_portrait_texture(GtkWidget *portrait) {
  return ((Portrait *)cw_state(portrait))->texture;
}

static void begin_turning(GtkWidget *widget) {
  Portrait *portrait = cw_state(widget);
  portrait->turn_at_press = portrait->wanted.turn;
}

static void turn(GtkWidget *widget, double pixels) {
  Portrait *portrait = cw_state(widget);
  portrait->wanted.turn = portrait->turn_at_press - pixels;
  cw_refresh_soon(widget);
}

static gboolean turn_by_key(GtkWidget *widget, unsigned key) {
  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return false;
  begin_turning(widget);
  turn(widget, key == GDK_KEY_Right ? KEY_DEGREES : -KEY_DEGREES);
  return true;
}

GtkWidget *cw_turntable_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = cw_portrait_new(workbench, TURNTABLE_SIDE);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  cw_portrait_show(widget, kind, name);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_turning), widget);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(turn), widget);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(turn_by_key), widget);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(widget, keys);
  gtk_widget_set_focusable(widget, true);
  gtk_widget_set_cursor_from_name(widget, "ew-resize");
  gtk_widget_add_css_class(widget, "turntable");
  cw_describe(widget, _("Preview"), _("Drag, or press Left and Right, to turn it"));
  return widget;
}

static void show_collision(GtkToggleButton *button, GtkWidget *turntable) {
  ((Portrait *)cw_state(turntable))->shows_collision = gtk_toggle_button_get_active(button);
  cw_refresh_soon(turntable);
}

GtkWidget *cw_collision_turntable_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *turntable = cw_turntable_new(workbench, kind, name);
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", turntable, NULL);
  GtkWidget *toggle = cw_icon_toggle("cw-volume-symbolic", _("Show the collision shape"));
  g_object_set(toggle, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "margin-top", 4,
               "margin-end", 4, NULL);
  g_signal_connect(toggle, "toggled", G_CALLBACK(show_collision), turntable);
  const CwCatalog *catalog = cw_document_level(workbench->document)->catalog;
  /* A mesh that is its own shape would only be scribbled over. */
  gtk_toggle_button_set_active(
      GTK_TOGGLE_BUTTON(toggle),
      !g_str_equal(cw_value_get_text(cw_catalog_find(catalog, kind, name), CW_KEY_COLLISION),
                   "mesh"));
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), toggle);
  return overlay;
}

static gboolean advance(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
  ((Portrait *)cw_state(widget))->wanted.time =
      (double)gdk_frame_clock_get_frame_time(clock) / G_USEC_PER_SEC;
  cw_refresh_soon(widget);
  return G_SOURCE_CONTINUE;
}

void cw_turntable_play(GtkWidget *turntable, const char *clip) {
  GtkWidget *widget = gtk_overlay_get_child(GTK_OVERLAY(turntable));
  Portrait *portrait = cw_state(widget);
  if (portrait->ticking)
    gtk_widget_remove_tick_callback(widget, portrait->ticking);
  portrait->ticking = clip ? gtk_widget_add_tick_callback(widget, advance, NULL, NULL) : 0;
  portrait->wanted.clip = g_intern_string(clip);
  portrait->wanted.time = 0;
  cw_refresh_soon(widget);
}
