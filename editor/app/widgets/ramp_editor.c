#include "app/widgets/ramp_editor.h"

#include "app/widgets/deprecated.h"
#include "app/widgets/widgets.h"
#include "charts/ink.h"
#include "present/emitter.h"

enum {
  MARGIN = 7,
  GRIP = 9,
  CHECKER = 6,
  CURVE_HEIGHT = 66,
  GRADIENT_HEIGHT = 38
};

#define KEY_STEP 0.02

typedef struct {
  const CwField *field;
  bool colored;
  CwFieldEdited edited;
  void *data;
  CwRamp ramp;
  int chosen;
  double press_x, press_y;
  GtkWidget *area, *color, *remove, *reset;
} Editor;

static CwRect plot_of(const Editor *editor) {
  return (CwRect){MARGIN, editor->colored ? 2 : MARGIN,
                  gtk_widget_get_width(editor->area) - 2 * MARGIN,
                  gtk_widget_get_height(editor->area) - 2 * MARGIN};
}

static CwVec3 pixel_of(const Editor *editor, int stop) {
  CwRect plot = plot_of(editor);
  double height = editor->colored ? -0.15 : editor->ramp.colors[stop].alpha;
  return cw_vec3(plot.x + plot.width * editor->ramp.times[stop],
                 plot.y + plot.height * (1 - height), 0);
}

static void draw_gradient(const CwRamp *ramp, CwInk ink, CwRect plot) {
  cairo_save(ink.cairo);
  cairo_rectangle(ink.cairo, plot.x, plot.y, plot.width, plot.height);
  cairo_clip(ink.cairo);
  for (int row = 0; row * CHECKER < plot.height; row++)
    for (int column = 0; column * CHECKER < plot.width; column++)
      cw_ink_fill(ink, (row + column) % 2 ? 0x707070ff : 0xa0a0a0ff,
                  (CwRect){plot.x + column * CHECKER, plot.y + row * CHECKER, CHECKER, CHECKER});
  for (int x = 0; x < plot.width; x++) {
    CwColor color = cw_ramp_at(ramp, (x + 0.5) / plot.width);
    cairo_set_source_rgba(ink.cairo, color.red, color.green, color.blue, color.alpha);
    cairo_rectangle(ink.cairo, plot.x + x, plot.y, 1, plot.height);
    cairo_fill(ink.cairo);
  }
  cairo_restore(ink.cairo);
}

static void draw_curve(const CwRamp *ramp, CwInk ink, CwRect plot) {
  cw_ink_fill(ink, cw_ink_text(ink) | 0x10, plot);
  for (int x = 0; x <= plot.width; x++)
    cairo_line_to(ink.cairo, plot.x + x,
                  plot.y + plot.height * (1 - cw_ramp_at(ramp, x / plot.width).alpha));
  cw_ink_color(ink, cw_ink_series(ink, 1) | 0xff);
  cairo_set_line_width(ink.cairo, 2);
  cairo_stroke_preserve(ink.cairo);
  cairo_line_to(ink.cairo, plot.x + plot.width, plot.y + plot.height);
  cairo_line_to(ink.cairo, plot.x, plot.y + plot.height);
  cw_ink_color(ink, cw_ink_series(ink, 1) | 0x30);
  cairo_fill(ink.cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Editor *editor = data;
  CwInk ink = {cairo, adw_style_manager_get_dark(adw_style_manager_get_default())};
  (editor->colored ? draw_gradient : draw_curve)(&editor->ramp, ink, plot_of(editor));
  for (int i = 0; i < editor->ramp.count; i++) {
    CwVec3 at = pixel_of(editor, i);
    CwColor color = editor->ramp.colors[i];
    bool chosen = i == editor->chosen;
    cairo_arc(cairo, at.x, at.y, chosen ? 5.5 : 4.5, 0, 2 * G_PI);
    cairo_set_source_rgb(cairo, color.red, color.green, color.blue);
    cairo_fill_preserve(cairo);
    cw_ink_color(ink, chosen ? cw_ink_series(ink, 1) | 0xff : cw_ink_text(ink) | 0xa0);
    cairo_set_line_width(cairo, chosen ? 2.5 : 1);
    cairo_stroke(cairo);
  }
}

static void show_chosen(Editor *editor) {
  editor->chosen = CLAMP(editor->chosen, 0, MAX(0, editor->ramp.count - 1));
  CwColor color = editor->ramp.colors[editor->chosen];
  if (editor->color)
    cw_color_button_set(editor->color, color);
  gtk_widget_set_sensitive(editor->remove, editor->ramp.count > 1);
  gtk_widget_queue_draw(editor->area);
}

static void report(Editor *editor) {
  g_autoptr(CwValue) stops = cw_value_new_list();
  for (int i = 0; i < editor->ramp.count; i++) {
    CwColor color = editor->ramp.colors[i];
    g_autofree char *text = cw_color_format(color);
    CwValue *stop = cw_value_new_numbers(&editor->ramp.times[i], 1);
    cw_value_append(stop, editor->colored ? cw_value_new_text(text)
                                          : cw_value_new_number(round(color.alpha * 100.0) / 100));
    cw_value_append(stops, stop);
  }
  show_chosen(editor);
  editor->edited(editor->field, stops, CW_WHOLE_VALUE, editor->data);
}

/* A stop stays between its neighbours. A gradient's has no height. */
static void move_chosen(Editor *editor, double time, double height) {
  CwRamp *ramp = &editor->ramp;
  int i = editor->chosen;
  ramp->times[i] = fmin(fmax(round(time * 100) / 100, i > 0 ? ramp->times[i - 1] : 0),
                        i + 1 < ramp->count ? ramp->times[i + 1] : 1);
  if (!editor->colored)
    ramp->colors[i].alpha = (float)CLAMP(height, 0, 1);
  report(editor);
}

static void move_to_pixel(Editor *editor, double x, double y) {
  CwRect plot = plot_of(editor);
  move_chosen(editor, (x - plot.x) / plot.width, 1 - (y - plot.y) / plot.height);
}

static bool add_stop(Editor *editor, double time) {
  CwRamp *ramp = &editor->ramp;
  if (ramp->count == CW_MAX_STOPS)
    return false;
  CwColor color = cw_ramp_at(ramp, time);
  int i = ramp->count++;
  for (; i > 0 && ramp->times[i - 1] > time; i--) {
    ramp->times[i] = ramp->times[i - 1];
    ramp->colors[i] = ramp->colors[i - 1];
  }
  ramp->times[i] = time;
  ramp->colors[i] = color;
  editor->chosen = i;
  return true;
}

static void remove_chosen(Editor *editor) {
  CwRamp *ramp = &editor->ramp;
  if (ramp->count < 2)
    return;
  ramp->count--;
  for (int i = editor->chosen; i < ramp->count; i++) {
    ramp->times[i] = ramp->times[i + 1];
    ramp->colors[i] = ramp->colors[i + 1];
  }
  report(editor);
}

static bool choose_at(Editor *editor, double x, double y) {
  double nearest = GRIP;
  for (int i = 0; i < editor->ramp.count; i++) {
    CwVec3 at = pixel_of(editor, i);
    double distance = hypot(at.x - x, editor->colored ? 0 : at.y - y);
    editor->chosen = distance < nearest ? i : editor->chosen;
    nearest = fmin(nearest, distance);
  }
  show_chosen(editor);
  return nearest < GRIP;
}

static void on_press(GtkGesture *drag, double x, double y, Editor *editor) {
  CwRect plot = plot_of(editor);
  bool on_stop = choose_at(editor, x, y),
       adds = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY;
  editor->press_x = x;
  editor->press_y = y;
  gtk_widget_grab_focus(editor->area);
  if (!adds && on_stop)
    remove_chosen(editor);
  if (adds && !on_stop && (adds = add_stop(editor, (x - plot.x) / plot.width)))
    move_to_pixel(editor, x, y);
  gtk_gesture_set_state(drag, adds ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void on_drag(Editor *editor, double right, double down) {
  if (right != 0 || down != 0)
    move_to_pixel(editor, editor->press_x + right, editor->press_y + down);
}

static gboolean on_key(Editor *editor, unsigned key) {
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  const CwRamp *ramp = &editor->ramp;
  int i = editor->chosen;
  double time = ramp->times[i], height = ramp->colors[i].alpha;
  if (right || up) {
    move_chosen(editor, time + right * KEY_STEP, height + up * KEY_STEP);
  } else if (key == GDK_KEY_BackSpace) {
    remove_chosen(editor);
  } else if (key == GDK_KEY_Insert) {
    if (add_stop(editor, round(50 * (time + (i + 1 < ramp->count ? ramp->times[i + 1] : 1))) / 100))
      report(editor);
  } else if (key == GDK_KEY_Return) {
    editor->chosen = (i + 1) % ramp->count;
    show_chosen(editor);
  } else {
    return false;
  }
  return true;
}

static void on_color(GtkWidget *button, Editor *editor) {
  editor->ramp.colors[editor->chosen] = cw_color_button_get(button);
  report(editor);
}

static void reset(Editor *editor) {
  editor->edited(editor->field, NULL, CW_WHOLE_VALUE, editor->data);
}

static GtkWidget *heading_new(Editor *editor) {
  GtkBox *box =
      g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"form", "compact", NULL}, NULL);
  GtkWidget *label = cw_label(_(editor->field->label), NULL);
  g_autofree char *reset_name = g_strdup_printf(_("Reset %s"), _(editor->field->label));
  gtk_widget_set_hexpand(label, true);
  gtk_box_append(box, label);
  if (editor->colored) {
    editor->color = cw_color_button_new(G_CALLBACK(on_color), editor);
    cw_describe(editor->color, _("The stop's colour"), NULL);
    gtk_box_append(box, editor->color);
  }
  editor->remove = cw_icon_button("list-remove-symbolic", _("Remove the stop"));
  editor->reset = cw_icon_button("edit-clear-symbolic", reset_name);
  gtk_widget_add_css_class(editor->reset, "reset");
  g_signal_connect_swapped(editor->remove, "clicked", G_CALLBACK(remove_chosen), editor);
  g_signal_connect_swapped(editor->reset, "clicked", G_CALLBACK(reset), editor);
  gtk_box_append(box, editor->remove);
  gtk_box_append(box, editor->reset);
  return GTK_WIDGET(box);
}

GtkWidget *cw_ramp_editor_new(const CwField *field, bool colored, CwFieldEdited edited,
                              void *data) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Editor *editor = cw_state_new(box, sizeof(Editor), NULL);
  *editor = (Editor){field, colored, edited, data};
  editor->area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height",
                              colored ? GRADIENT_HEIGHT : CURVE_HEIGHT, "focusable", true, NULL);
  cw_describe(editor->area, _(field->label),
              _("Click to add a stop, drag to move it, right-click to remove it. Keys: Enter takes "
                "the next stop, the arrows move it, Insert adds and Backspace removes"));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(editor->area), draw, editor, NULL);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), editor);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), editor);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), editor);
  gtk_widget_add_controller(editor->area, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(editor->area, keys);
  gtk_box_append(GTK_BOX(box), heading_new(editor));
  gtk_box_append(GTK_BOX(box), editor->area);
  return box;
}

void cw_ramp_editor_show(GtkWidget *editor, const CwValue *stops, bool own) {
  Editor *state = cw_state(editor);
  if (stops)
    state->ramp = cw_ramp_of(stops);
  gtk_widget_set_sensitive(state->reset, own);
  show_chosen(state);
}
