#include "app/viewport/viewport_input.h"

#include "app/widgets/context_menu.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "tools/commands.h"
#include "workbench/camera_control.h"

/* By their place on the keyboard, so that flying works in any layout. X11 and Wayland agree on
 * these. */
static const struct {
  unsigned code;
  CwVec3 way;
} flying_keys[] = {
    {25, {0, 0, 1}}, {39, {0, 0, -1}}, {38, {-1, 0, 0}},
    {40, {1, 0, 0}}, {26, {0, 1, 0}},  {24, {0, -1, 0}},
};

typedef struct {
  GtkWidget *area;
  CwWorkbench *workbench;
  CwSteering steering;
  unsigned steering_button;
  bool space, hurrying;
  bool wants_menu; /* the right button is down, and has done nothing else yet */
  double pressed_x, pressed_y;
  unsigned flying; /* a bit for each of flying_keys that is held */
  unsigned tick;
  int64_t last_tick;
  double x, y;
  struct {
    uint32_t time;
    double x, y;
    int count;
  } clicks;
} Input;

static unsigned modifiers_of(GdkModifierType state) {
  return (state & GDK_SHIFT_MASK ? CW_SHIFT : 0) | (state & GDK_CONTROL_MASK ? CW_CONTROL : 0);
}

static void move(Input *input, GdkModifierType state) {
  const double slop = 4;
  input->hurrying = state & GDK_SHIFT_MASK;
  input->wants_menu &= hypot(input->x - input->pressed_x, input->y - input->pressed_y) <= slop;
  if (input->wants_menu)
    return;
  if (input->steering.mode != CW_STEER_NONE)
    cw_steering_move(&input->steering, input->workbench, input->x, input->y);
  else
    cw_workbench_move(input->workbench, input->x, input->y, modifiers_of(state));
}

static void stop_steering(Input *input) {
  input->steering.mode = CW_STEER_NONE;
  input->flying = 0;
  input->wants_menu = false;
  gtk_widget_set_cursor_from_name(input->area, input->space ? "grab" : NULL);
}

static int count_click(Input *input, uint32_t time) {
  int interval = 400;
  g_object_get(gtk_widget_get_settings(input->area), "gtk-double-click-time", &interval, NULL);
  bool again = time - input->clicks.time < (uint32_t)interval &&
               hypot(input->x - input->clicks.x, input->y - input->clicks.y) < 5;
  input->clicks.count = again ? input->clicks.count + 1 : 1;
  input->clicks.time = time;
  input->clicks.x = input->x;
  input->clicks.y = input->y;
  return input->clicks.count;
}

static void press(Input *input, unsigned button, GdkEvent *event) {
  GdkModifierType state = gdk_event_get_modifier_state(event);
  gtk_widget_grab_focus(input->area);
  bool was_held = input->workbench->held;
  if (was_held && button == GDK_BUTTON_SECONDARY)
    cw_workbench_cancel(input->workbench);
  if (input->workbench->held || input->steering.mode != CW_STEER_NONE ||
      button > GDK_BUTTON_SECONDARY)
    return;
  CwSteerMode mode = button == GDK_BUTTON_SECONDARY                ? CW_STEER_LOOK
                     : state & GDK_ALT_MASK                        ? CW_STEER_ORBIT
                     : button == GDK_BUTTON_MIDDLE || input->space ? CW_STEER_PAN
                                                                   : CW_STEER_NONE;
  if (mode == CW_STEER_NONE) {
    move(input, state);
    cw_workbench_press(input->workbench, count_click(input, gdk_event_get_time(event)));
    return;
  }
  input->steering_button = button;
  input->wants_menu = button == GDK_BUTTON_SECONDARY && !was_held &&
                      input->workbench->session->playtest->mode != CW_PLAY_RUNNING;
  input->pressed_x = input->x;
  input->pressed_y = input->y;
  cw_workbench_leave(input->workbench);
  cw_steering_begin(&input->steering, input->workbench, mode, input->x, input->y);
  gtk_widget_set_cursor_from_name(input->area, mode == CW_STEER_PAN ? "grabbing" : "all-scroll");
}

static void release(Input *input, unsigned button, GdkEvent *event) {
  move(input, gdk_event_get_modifier_state(event));
  bool shows_menu = input->wants_menu && button == GDK_BUTTON_SECONDARY;
  if (input->steering.mode != CW_STEER_NONE && button == input->steering_button)
    stop_steering(input);
  else if (button == GDK_BUTTON_PRIMARY)
    cw_workbench_release(input->workbench);
  if (!shows_menu)
    return;
  move(input, 0);
  cw_command_select_pointed(input->workbench);
  cw_show_context_menu(input->workbench, input->area, input->x, input->y);
}

/* Gestures follow one button at a time, and a viewport needs them all at once. */
static gboolean on_event(GtkEventControllerLegacy *controller, GdkEvent *event, Input *input) {
  GdkEventType type = gdk_event_get_event_type(event);
  if (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE && type != GDK_MOTION_NOTIFY)
    return false;
  cw_event_position(event, input->area, &input->x, &input->y);
  if (type == GDK_MOTION_NOTIFY)
    move(input, gdk_event_get_modifier_state(event));
  else
    (type == GDK_BUTTON_PRESS ? press : release)(input, gdk_button_event_get_button(event), event);
  return type != GDK_MOTION_NOTIFY;
}

static void on_pointer_leave(Input *input) {
  cw_workbench_leave(input->workbench);
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          Input *input) {
  /* A touchpad reports pixels, of which this many make a notch. */
  double notches =
      gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE ? dy / 25 : dy;
  cw_steer_zoom(input->workbench,
                notches * cw_value_number(cw_preference("zoom_speed")) *
                    (cw_preference_on("invert_zoom") ? -1 : 1),
                input->x, input->y);
  return true;
}

static gboolean fly(GtkWidget *area, GdkFrameClock *clock, void *data) {
  Input *input = data;
  int64_t now = g_get_monotonic_time();
  CwVec3 way = {0, 0, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(flying_keys); i++)
    if (input->flying >> i & 1)
      way = cw_add(way, flying_keys[i].way);
  if (input->flying)
    cw_steer_fly(input->workbench, way,
                 fmin(0.25, (double)(now - input->last_tick) / 1e6) * (input->hurrying ? 4 : 1));
  else
    input->tick = 0;
  input->last_tick = now;
  return input->flying != 0;
}

static unsigned flying_bit(unsigned code) {
  for (size_t i = 0; i < G_N_ELEMENTS(flying_keys); i++)
    if (flying_keys[i].code == code)
      return 1U << i;
  return 0;
}

/* An event's state is that before its key. */
static void follow_modifier(Input *input, unsigned key, GdkModifierType state, bool down) {
  GdkModifierType bit = key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R       ? GDK_SHIFT_MASK
                        : key == GDK_KEY_Control_L || key == GDK_KEY_Control_R ? GDK_CONTROL_MASK
                                                                               : 0;
  if (bit && (input->workbench->inside || input->steering.mode != CW_STEER_NONE))
    move(input, down ? state | bit : state & ~bit);
}

/* Each press backs out of one more thing. */
static void escape(CwWorkbench *workbench) {
  if (cw_workbench_cancel(workbench))
    return;
  if (workbench->tool == &cw_select_tool)
    cw_command_select_none(workbench);
  cw_workbench_set_tool(workbench, &cw_select_tool);
}

static gboolean on_key_pressed(GtkEventControllerKey *controller, unsigned key, unsigned code,
                               GdkModifierType state, Input *input) {
  follow_modifier(input, key, state, true);
  if (input->steering.mode == CW_STEER_LOOK) {
    input->flying |= flying_bit(code);
    input->wants_menu &= !input->flying;
    if (input->flying && !input->tick) {
      input->last_tick = g_get_monotonic_time();
      input->tick = gtk_widget_add_tick_callback(input->area, fly, input, NULL);
    }
    return true;
  }
  if (key == GDK_KEY_Escape)
    escape(input->workbench);
  if (key == GDK_KEY_space && !input->space) {
    input->space = true;
    gtk_widget_set_cursor_from_name(input->area, "grab");
  }
  if (key == GDK_KEY_Escape || key == GDK_KEY_space)
    return true;
  gunichar typed = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ? CW_TYPED_ENTER
                                                                    : gdk_keyval_to_unicode(key);
  return !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && typed &&
         cw_workbench_type(input->workbench, typed);
}

static void on_key_released(GtkEventControllerKey *controller, unsigned key, unsigned code,
                            GdkModifierType state, Input *input) {
  follow_modifier(input, key, state, false);
  input->flying &= ~flying_bit(code);
  if (key == GDK_KEY_space)
    input->space = false;
  if (key == GDK_KEY_space && input->steering.mode == CW_STEER_NONE)
    stop_steering(input);
}

/* The releases of whatever is held will never arrive. */
static void on_focus_leave(Input *input) {
  input->space = false;
  stop_steering(input);
  cw_workbench_release(input->workbench);
}

void cw_viewport_attach_input(GtkWidget *area, CwWorkbench *workbench) {
  Input *input = cw_state_new(area, sizeof(Input), NULL);
  *input = (Input){area, workbench};
  GtkEventController *events = gtk_event_controller_legacy_new();
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new();
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect(events, "event", G_CALLBACK(on_event), input);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_pointer_leave), input);
  g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), input);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), input);
  g_signal_connect(keys, "key-released", G_CALLBACK(on_key_released), input);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_leave), input);
  GtkEventController *controllers[] = {events, motion, scroll, keys, focus};
  for (size_t i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(area, controllers[i]);
}
