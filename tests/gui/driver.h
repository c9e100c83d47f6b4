/* Drives the real window with real pointer and key events. The editor runs in the test's own
 * process, on an X server of its own, so a test can read the document that it edits. Each call
 * returns once the editor has dealt with the events. Anything that fails here fails the test. */
#pragma once

#include "app/widgets/window.h"
#include "support/support.h"

/* In place of cw_test_init() and g_test_run(). */
void cw_gui_init(int *argc, char ***argv);
int cw_gui_run(void);

/* A window with the welcome page, one that takes a level over, and one with a sample's copy. */
CwWindow *cw_gui_welcome(void);
CwWindow *cw_gui_show(CwLevel *level);
CwWindow *cw_gui_sample(const char *name);
/* An empty level, with a slab of grass from -half to half metres unless that is 0. */
CwLevel *cw_gui_lawn(const CwGrid *grid, double half);
/* Discards its changes, and checks that the level is freed. */
void cw_gui_close(CwWindow *window);
const CwLevel *cw_gui_level(CwWindow *window);

/* Runs the main loop until the condition holds, for half a minute at most. */
#define CW_GUI_WAIT(condition)                                                                     \
  for (int64_t since = g_get_monotonic_time(); !(condition);)                                      \
  cw_gui_wait_more(since, #condition)
void cw_gui_wait_more(int64_t since, const char *condition);
/* Lets the events that are on their way, and a frame, pass. */
void cw_gui_settle(void);

/* The words of an xdotool command, such as "keydown shift". */
void cw_gui_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Separated by spaces: "ctrl+s Return". */
void cw_gui_keys(const char *keys);
void cw_gui_type(const char *text);

/* These take points in the level, which must be in sight and not under a floating bar. */
void cw_gui_point_at(CwWindow *window, CwVec3 point);
void cw_gui_click_at(CwWindow *window, CwVec3 point);
void cw_gui_drag(CwWindow *window, CwVec3 from, CwVec3 to);
/* Brings the camera to show so many metres round a point. */
void cw_gui_look_at(CwWindow *window, CwVec3 point, double metres);

/* The text of a label in the viewport that holds `part`, or NULL. */
const char *cw_gui_drawn(CwWindow *window, const char *part);

/* The first widget in sight under `root` with that accessible name, or else that text; or NULL. */
GtkWidget *cw_gui_find(void *root, const char *name);
/* A label in sight whose text holds `part`, or NULL. */
GtkWidget *cw_gui_find_text(void *root, const char *part);
/* Scrolls it into sight first. */
void cw_gui_point(GtkWidget *widget);
/* Waits for the widget, and clicks it. */
void cw_gui_press(void *root, const char *name);
/* Types into a field, and returns the keys to the viewport. */
void cw_gui_enter(CwWindow *window, const char *name, const char *text);
/* Chooses in a drop-down by the label. */
void cw_gui_choose(void *root, const char *name, const char *label);
/* Runs a command by typing its name in the palette. */
void cw_gui_command(const char *name);

/* Waits for the dialog with that heading or title. */
GtkWindow *cw_gui_dialog(const char *heading);
/* Presses one of its buttons, and waits for it to close. */
void cw_gui_answer(const char *heading, const char *button);
/* Types a path into the file chooser with that title. */
void cw_gui_choose_file(const char *title, const char *path);

/* Writes $CW_TEST_PICTURES/NAME.png, if that is set. */
void cw_gui_picture(const char *name);
