#include "app/viewport/play_input.h"

#include "app/viewport/pointer_lock.h"
#include "app/widgets/actions.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"

#define DEGREES_A_COUNT 0.1

/* By their place on the keyboard, so that they work in any layout. */
enum {
  CODE_1 = 10,
  CODE_Q = 24,
  CODE_E = 26,
  CODE_V = 55
};

static const struct {
  unsigned code;
  CwControl control;
} keys[] = {
    {25, CW_CONTROL_FORWARD}, {39, CW_CONTROL_BACK},     {38, CW_CONTROL_LEFT},
    {40, CW_CONTROL_RIGHT},   {111, CW_CONTROL_FORWARD}, {116, CW_CONTROL_BACK},
    {113, CW_CONTROL_LEFT},   {114, CW_CONTROL_RIGHT},   {65, CW_CONTROL_JUMP},
    {27, CW_CONTROL_RELOAD},  {41, CW_CONTROL_USE},
};

typedef struct {
  GtkWidget *area;
  CwPlaytest *playtest;
  CwPointerLock *lock;
  CwPlayMode mode;
  bool wants_pointer, dragging;
  unsigned tick;
  int64_t last_frame;
  double x, y, scrolled;
} Input;

static bool is_running(const Input *input) {
  return input->playtest->mode == CW_PLAY_RUNNING;
}

static bool is_isometric(const Input *input) {
  return cw_playtest_view(input->playtest) == CW_PLAY_ISOMETRIC;
}

static void update_lock(Input *input) {
  bool wanted = is_running(input) && input->wants_pointer && !is_isometric(input) &&
                !input->playtest->replayed && !input->playtest->bot;
  if (!wanted)
    g_clear_pointer(&input->lock, cw_pointer_lock_free);
  else if (!input->lock)
    input->lock = cw_pointer_lock_new(input->area);
}

/* The releases of whatever is held will never arrive. */
static void let_go(Input *input) {
  input->wants_pointer = input->dragging = false;
  cw_controller_let_go(&input->playtest->controller);
  update_lock(input);
}

static gboolean on_frame(GtkWidget *area, GdkFrameClock *clock, void *data) {
  Input *input = data;
  CwPlaytest *playtest = input->playtest;
  double right = 0, down = 0,
         rate = DEGREES_A_COUNT * cw_value_number(cw_preference("mouse_speed"));
  if (input->lock)
    cw_pointer_lock_take(input->lock, &right, &down);
  cw_controller_move_mouse(&playtest->controller, -right * rate,
                           down * (cw_preference_on("invert_mouse") ? rate : -rate),
                           cw_preference_choice("mouse_smoothing") + 1);
  if (input->dragging && !playtest->controller.enemy)
    cw_playtest_click(playtest, input->x, input->y);
  int64_t now = g_get_monotonic_time();
  double seconds = (double)(now - input->last_frame) / G_USEC_PER_SEC;
  input->last_frame = now;
  cw_playtest_advance(playtest, seconds);
  return G_SOURCE_CONTINUE;
}

static void on_changed(GtkWidget *area) {
  Input *input = g_object_get_data(G_OBJECT(area), "play-input");
  bool began = is_running(input) && (input->mode != CW_PLAY_RUNNING || input->playtest->time == 0);
  input->mode = input->playtest->mode;
  if (began) {
    gtk_widget_grab_focus(area);
    input->wants_pointer = true;
    input->last_frame = g_get_monotonic_time();
  }
  if (is_running(input) && !input->tick)
    input->tick = gtk_widget_add_tick_callback(area, on_frame, input, NULL);
  if (!is_running(input) && input->tick) {
    gtk_widget_remove_tick_callback(area, input->tick);
    input->tick = 0;
    input->dragging = false;
  }
  update_lock(input);
}

static bool is_play_shortcut(GdkEvent *event) {
  CW_EACH_ACTION (action) {
    g_autoptr(GtkShortcutTrigger) trigger =
        table->acts_in_play && *cw_action_keys(action)
            ? gtk_shortcut_trigger_parse_string(cw_action_keys(action))
            : NULL;
    if (trigger && gtk_shortcut_trigger_trigger(trigger, event, false) != GDK_KEY_MATCH_NONE)
      return true;
  }
  return false;
}

static bool press_key(Input *input, GdkEvent *event) {
  CwPlaytest *playtest = input->playtest;
  unsigned code = gdk_key_event_get_keycode(event);
  if (code >= CODE_1 && code < CODE_1 + CW_MAX_CARRIED)
    cw_controller_choose_weapon(&playtest->controller, (int)code - CODE_1 + 1);
  else if (code == CODE_V)
    cw_playtest_next_view(playtest);
  else if (code == CODE_Q || code == CODE_E)
    cw_playtest_steer_camera(playtest, code == CODE_Q ? -15 : 15, 1);
  else if (gdk_key_event_get_keyval(event) == GDK_KEY_Tab)
    let_go(input);
  else
    return !is_play_shortcut(event);
  return true;
}

static bool on_key(Input *input, GdkEvent *event, bool down) {
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i].code == gdk_key_event_get_keycode(event)) {
      if (down && (input->playtest->bot || input->playtest->replayed))
        cw_playtest_take_over(input->playtest);
      cw_controller_hold(&input->playtest->controller, keys[i].control, down);
      return true;
    }
  return !down || press_key(input, event);
}

static void on_button(Input *input, unsigned button, bool down) {
  bool takes_pointer = down && !input->wants_pointer;
  if (takes_pointer) {
    gtk_widget_grab_focus(input->area);
    input->wants_pointer = true;
    update_lock(input);
  }
  if (!is_isometric(input) ? button == GDK_BUTTON_PRIMARY && !takes_pointer
                           : button == GDK_BUTTON_SECONDARY)
    cw_controller_hold(&input->playtest->controller, CW_CONTROL_FIRE, down);
  else if (button == (is_isometric(input) ? GDK_BUTTON_MIDDLE : GDK_BUTTON_SECONDARY) &&
           !takes_pointer)
    cw_controller_hold(&input->playtest->controller, CW_CONTROL_ALT_FIRE, down);
  if (button == GDK_BUTTON_PRIMARY)
    input->dragging = down && is_isometric(input);
  if (input->dragging)
    cw_playtest_click(input->playtest, input->x, input->y);
}

static gboolean on_event(GtkEventControllerLegacy *controller, GdkEvent *event, Input *input) {
  GdkEventType type = gdk_event_get_event_type(event);
  /* In a pause, Esc first ends whatever a tool is in the middle of. */
  if (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_Escape &&
      input->playtest->run) {
    if (is_running(input) || !cw_workbench_cancel(input->playtest->workbench))
      cw_playtest_stop(input->playtest);
    return true;
  }
  if (!is_running(input))
    return false;
  if (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE)
    return on_key(input, event, type == GDK_KEY_PRESS);
  if (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE && type != GDK_MOTION_NOTIFY)
    return false;
  cw_event_position(event, input->area, &input->x, &input->y);
  if (type != GDK_MOTION_NOTIFY)
    on_button(input, gdk_button_event_get_button(event), type == GDK_BUTTON_PRESS);
  return true;
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          Input *input) {
  if (!is_running(input))
    return false;
  CwPlaytest *playtest = input->playtest;
  input->scrolled +=
      gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE ? dy / 25 : dy;
  if (fabs(input->scrolled) < 1)
    return true;
  if (is_isometric(input))
    cw_playtest_steer_camera(playtest, 0, pow(1.15, input->scrolled));
  else
    cw_controller_cycle_weapon(&playtest->controller, &playtest->run->client->player,
                               input->scrolled > 0 ? 1 : -1);
  input->scrolled = 0;
  return true;
}

void cw_play_attach_input(GtkWidget *area, CwWorkbench *workbench) {
  Input *input = g_new(Input, 1);
  *input = (Input){area, workbench->session->playtest};
  g_object_set_data_full(G_OBJECT(area), "play-input", input, g_free);
  GtkEventController *events = gtk_event_controller_legacy_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase(scroll, GTK_PHASE_CAPTURE);
  g_signal_connect(events, "event", G_CALLBACK(on_event), input);
  g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), input);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(let_go), input);
  g_signal_connect_swapped(area, "unmap", G_CALLBACK(let_go), input);
  gtk_widget_add_controller(area, events);
  gtk_widget_add_controller(area, scroll);
  gtk_widget_add_controller(area, focus);
  g_signal_connect_object(input->playtest, "changed", G_CALLBACK(on_changed), area,
                          G_CONNECT_SWAPPED);
}

void cw_play_dress_frame(CwWorkbench *workbench, CwFrame *frame) {
  const CwPlaytest *playtest = workbench->session->playtest;
  CwSwarmView *swarm = workbench->session->swarm_view;
  const GArray *instances = playtest->run ? playtest->frame.instances : swarm->preview.instances;
  frame->level = cw_swarm_view_level(swarm, frame->level);
  frame->instances = instances ? (const CwMeshInstance *)(const void *)instances->data : NULL;
  frame->instance_count = instances ? instances->len : 0;
  frame->time = swarm->preview.sim ? cw_swarm_seconds(cw_sim_swarm(swarm->preview.sim)) : 0;
  if (!playtest->run)
    return;
  frame->time = playtest->frame.time;
  bool running = playtest->mode == CW_PLAY_RUNNING;
  if (!running && !cw_playtest_has_camera(playtest))
    return;
  frame->show_markers = frame->show_grid = frame->show_plane = false;
  frame->cut_away = playtest->frame.cut_away;
  frame->cut_height = frame->cut_away.extent > 0 ? frame->cut_away.height : INFINITY;
  frame->clearing = cw_playtest_view(playtest) == CW_PLAY_ISOMETRIC
                        ? CW_PLAY_CLEARING * (1 - frame->cut_away.extent)
                        : 0;
  if (running)
    frame->selected_count = 0;
}
