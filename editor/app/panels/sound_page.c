#include "app/panels/sound_page.h"

#include "app/widgets/chart.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widgets.h"
#include "charts/sound_chart.h"
#include "schema/schemas.h"
#include "tools/commands.h"

enum {
  WAVE_HEIGHT = 38,
  PLOT_HEIGHT = 130
};

typedef struct {
  CwWorkbench *workbench;
  const char *name;
  CwProfile *profile;
  double distance;
  GtkWidget *widget, *plot;
  GtkBox *clips;
} Page;

typedef struct {
  Page *page;
  int index;
  CwAsset *asset;
} Row;

static void clear_page(void *page) {
  cw_profile_unref(((Page *)page)->profile);
}

static void clear_row(void *row) {
  cw_asset_unref(((Row *)row)->asset);
}

static char *name_of(const Row *row) {
  const char *path = cw_asset_path(row->asset);
  return g_str_has_prefix(path, CW_BUILTIN_PREFIX) ? g_strdup(path + strlen(CW_BUILTIN_PREFIX))
                                                   : g_filename_display_basename(path);
}

static void draw_wave(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Row *row = data;
  const CwWave *wave = cw_asset_wave(row->asset);
  CwInk ink = cw_window_ink(cairo);
  g_autofree char *name = name_of(row);
  bool failed = cw_asset_failure(row->asset) != NULL;
  CwLettering small = {cw_ink_text(ink) | 0xc0, 10, .room = width - 50};
  cw_ink_fill(ink, cw_ink_text(ink) | 0x0c, (CwRect){0, 0, width, height});
  cw_ink_print(ink, 4, 7, small, "%s", name);
  if (failed) {
    cw_ink_print(ink, 4, 25, (CwLettering){cw_ink_series(ink, 0) | 0xff, 11, 0, true, width - 8},
                 _("Can't be read"));
    return;
  }
  small.align = 1;
  cw_ink_print(ink, width - 4, 7, small, "%.2f s", cw_wave_seconds(wave));
  cw_chart_wave(ink, (CwRect){4, 14, width - 8, height - 16}, wave);
}

static void draw_plot(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Page *page = data;
  if (page->profile)
    cw_chart_falloff(cw_window_ink(cairo), (CwRect){0, 0, width, height}, page->profile,
                     page->distance);
}

static void audition(const Page *page) {
  cw_effects_player_audition(page->workbench->session->effects, page->name, -1, page->distance);
}

static void stop(const Page *page) {
  cw_effects_player_audition(page->workbench->session->effects, NULL, -1, 0);
}

static void play_clip(const Row *row) {
  cw_effects_player_audition(row->page->workbench->session->effects, row->page->name, row->index,
                             0);
}

static void on_plot_pressed(GtkGesture *click, int clicks, double x, double y, Page *page) {
  CwRect area = {0, 0, gtk_widget_get_width(page->plot), gtk_widget_get_height(page->plot)};
  page->distance = cw_chart_falloff_distance(area, page->profile, x);
  gtk_widget_queue_draw(page->plot);
  audition(page);
}

/* `removed` may be -1, and `added` NULL. */
static void change_clips(const Page *page, int removed, const char *added) {
  const CwValue *before = cw_value_get(page->profile->values, CW_KEY_CLIPS);
  CwValue *clips = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(before); i++)
    if ((int)i != removed)
      cw_value_append(clips, cw_value_ref(cw_value_item(before, i)));
  if (added)
    cw_value_append(clips, cw_value_new_text(added));
  g_autoptr(CwValue) operation = cw_definition_change(cw_document_level(page->workbench->document),
                                                      "sound", page->name, "clips", clips);
  cw_workbench_apply(page->workbench, added ? _("Add clip") : _("Remove clip"), operation);
}

static void remove_clip(const Row *row) {
  change_clips(row->page, row->index, NULL);
}

static void on_file(GtkWidget *widget, const char *path, void *unused) {
  change_clips(cw_state(widget), -1, path);
}

static void add_clip(const Page *page) {
  g_autoptr(GPtrArray) filters = cw_filters_add(
      NULL, _("Sounds"), (const char *[]){".wav", ".ogg", ".oga", ".opus", ".flac", NULL});
  g_autofree char *folder = cw_window_folder(cw_window_of(page->workbench));
  cw_choose_file(page->widget, &(CwFileRequest){_("Add Clip"), NULL, folder, filters}, on_file,
                 NULL);
}

static void add_button(GtkBox *box, GtkWidget *button, GCallback callback, void *data) {
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  g_signal_connect_swapped(button, "clicked", callback, data);
  gtk_box_append(box, button);
}

static GtkWidget *row_new(Page *page, int index) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 2, "css-classes",
                             (const char *[]){"compact", NULL}, NULL);
  Row *row = cw_state_new(GTK_WIDGET(box), sizeof(Row), clear_row);
  *row = (Row){page, index, cw_asset_ref(page->profile->clips->pdata[index])};
  const CwWave *wave = cw_asset_wave(row->asset);
  g_autofree char *name = name_of(row);
  g_autofree char *play = g_strdup_printf(_("Play %s"), name);
  g_autofree char *remove = g_strdup_printf(_("Remove %s"), name);
  g_autofree char *help =
      cw_asset_failure(row->asset)
          ? g_utf8_make_valid(cw_asset_failure(row->asset), -1)
          : g_strdup_printf(wave->channels == 1
                                ? _("Mono, %d Hz")
                                : _("Stereo, %d Hz; mixed down when it has a place"),
                            wave->rate);
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", WAVE_HEIGHT, "hexpand", true, NULL);
  cw_describe(area, name, help);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_wave, row, NULL);
  add_button(box, cw_icon_button("media-playback-start-symbolic", play), G_CALLBACK(play_clip),
             row);
  gtk_box_append(box, area);
  add_button(box, cw_icon_button("list-remove-symbolic", remove), G_CALLBACK(remove_clip), row);
  return GTK_WIDGET(box);
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  g_autoptr(CwProfile) before = page->profile;
  page->profile = cw_profile_new(cw_document_level(page->workbench->document), page->name);
  gtk_widget_queue_draw(page->plot);
  if (before && cw_profile_equal(before, page->profile))
    return;
  cw_box_clear(page->clips);
  for (guint i = 0; i < page->profile->clips->len; i++)
    gtk_box_append(page->clips, row_new(page, (int)i));
  if (page->profile->clips->len == 0)
    gtk_box_append(page->clips, cw_note(_("It has no clips, so it is silent.")));
}

GtkWidget *cw_sound_preview_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  Page *page = cw_state_new(widget, sizeof(Page), clear_page);
  *page = (Page){workbench, name, .widget = widget,
                 g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", PLOT_HEIGHT, NULL),
                 GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3))};
  GtkBox *bar = g_object_new(GTK_TYPE_BOX, "spacing", 4, "css-classes",
                             (const char *[]){"compact", NULL}, NULL);
  GtkWidget *add = cw_text_button(_("Add Clip…"), _("A WAV, Ogg or FLAC file"));
  g_object_set(add, "hexpand", true, "halign", GTK_ALIGN_END, NULL);
  add_button(bar,
             cw_text_button(_("Audition"),
                            _("Hear it as a game would choose it, from the marked distance")),
             G_CALLBACK(audition), page);
  add_button(bar, cw_icon_button("media-playback-stop-symbolic", _("Stop the sound")),
             G_CALLBACK(stop), page);
  add_button(bar, add, G_CALLBACK(add_clip), page);

  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect(click, "pressed", G_CALLBACK(on_plot_pressed), page);
  gtk_widget_add_controller(page->plot, GTK_EVENT_CONTROLLER(click));
  cw_describe(page->plot, _("Fall-off"), _("Gain against metres. Click to hear it from there"));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(page->plot), draw_plot, page, NULL);
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(bar));
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(page->clips));
  gtk_box_append(GTK_BOX(widget), page->plot);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
