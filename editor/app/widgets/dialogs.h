/* Questions and file choosers. A callback runs only if the widget that asked is still in a window.
 */
#pragma once

#include "app/widgets/deprecated.h"
#include "app/widgets/question.h"

/* `body` is plain text. */
void cw_show_error(GtkWidget *asker, const char *heading, const char *body);

/* Shows nothing if there are no sentences. */
void cw_show_warnings(GtkWidget *asker, const char *heading, const GPtrArray *warnings);

/* Presents a window that Esc closes. */
void cw_present_dialog(GtkWindow *dialog);

typedef void (*CwAnswer)(GtkWidget *asker, const char *answer, void *data);

/* `extra` is shown under the entry, and may be NULL. */
void cw_ask_name(GtkWidget *asker, const char *heading, const char *suggestion, GtkWidget *extra,
                 CwAnswer answered, void *data);

/* Answers with a path. When saving, a name with no extension gets that of the filter chosen. */
void cw_choose_file(GtkWidget *asker, const CwFileRequest *request, CwAnswer answered, void *data);

/* The paths end with NULL. */
typedef void (*CwPathsAnswer)(GtkWidget *asker, const char *const *paths);
void cw_choose_files(GtkWidget *asker, const CwFileRequest *request, CwPathsAnswer answered);

/* Adds a filter to an array that it creates if given NULL. `extensions` ends with NULL. */
GPtrArray *cw_filters_add(GPtrArray *filters, const char *label, const char *const *extensions);
