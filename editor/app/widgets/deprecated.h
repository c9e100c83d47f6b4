/* The one place for what GTK 4.8 and libadwaita 1.2 need and later versions deprecate. */
#pragma once

#include "app/widgets/toolkit.h"
#include "base/color.h"

/* `changed` is given the button and `data`. */
GtkWidget *cw_color_button_new(GCallback changed, void *data);
CwColor cw_color_button_get(GtkWidget *button);
void cw_color_button_set(GtkWidget *button, CwColor color);
GdkRGBA cw_text_color(GtkWidget *widget);
void cw_translate_point(GtkWidget *from, GtkWidget *to, double x, double y, double *to_x,
                        double *to_y);

/* Not yet presented. Its `title` and `search-enabled` can be set. */
GtkWindow *cw_preferences_window_new(GtkWindow *parent, AdwPreferencesPage *page);
void cw_preferences_window_tell(GtkWindow *window, const char *markup);
void cw_show_about(GtkWindow *parent);

typedef struct {
  const char *title;
  const char *name;   /* the suggested one makes it a dialog for saving; NULL for opening */
  const char *folder; /* may be NULL */
  GPtrArray *filters; /* GtkFileFilter; may be NULL */
  bool is_for_a_folder, takes_many;
} CwFileRequest;

/* The paths end with NULL, and there are none after cancelling. `filter` is a name, or NULL. */
typedef void (*CwFileChosen)(const char *const *paths, const char *filter, void *data);
void cw_file_chooser_show(GtkWindow *parent, const CwFileRequest *request, CwFileChosen chosen,
                          void *data);
