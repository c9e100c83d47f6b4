/* Small things that every panel needs. */
#pragma once

#include "app/widgets/toolkit.h"

/* Gives a control its accessible name and its tooltip; without `help` the name serves as both. */
void cw_describe(GtkWidget *widget, const char *name, const char *help);
/* Names each control under `root` that has only a tooltip after it. */
void cw_name_controls(GtkWidget *root);

/* It then takes no focus from a click either. */
void cw_flatten_button(GtkWidget *button);
/* Flat, with an icon. */
GtkWidget *cw_icon_button(const char *icon, const char *name);
GtkWidget *cw_icon_toggle(const char *icon, const char *name);
GtkWidget *cw_text_button(const char *label, const char *help);
/* At the start of its space, and cut short where that is narrow. `style` may be NULL. */
GtkWidget *cw_label(const char *text, const char *style);
/* Dimmed and wrapped. */
GtkWidget *cw_note(const char *text);
/* A padded column, and a scrolling page that holds it. */
GtkWidget *cw_page_new(GtkBox **column);
/* A heading that folds its contents away. */
GtkWidget *cw_section_new(const char *title, GtkWidget *contents, bool open);
/* Scrolls once its contents are tall. */
GtkWidget *cw_list_popover_new(GtkWidget *contents);
void cw_box_clear(GtkBox *box);

/* Where a pointer's event happened, in a widget's coordinates. */
void cw_event_position(GdkEvent *event, GtkWidget *widget, double *x, double *y);

typedef void (*CwRefresh)(GtkWidget *widget);

/* Calls `refresh` once after any number of the signals, before the next frame, and not while the
 * widget is out of sight. It also runs when the widget first shows. A widget has one `refresh`,
 * which may rebuild it safely, since no handler of its children is running then. */
void cw_sync(GtkWidget *widget, void *source, const char *signal, CwRefresh refresh);
void cw_refresh_soon(GtkWidget *widget);

/* A zeroed struct that lives as long as the widget, for a generated control that needs no type. */
void *cw_state_new(GtkWidget *widget, size_t size, GDestroyNotify clear);
void *cw_state(void *widget);

/* Lays children out like words in a paragraph. */
void cw_wrap_children(GtkWidget *box);
GtkWidget *cw_wrap_box_new(void);
