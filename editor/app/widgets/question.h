/* A modal window with a heading and a row of answers. libadwaita's own is cut off under later
 * versions of GTK, and what replaced it is missing from 1.2. */
#pragma once

#include "app/widgets/toolkit.h"

/* A list of these ends with a NULL name. Esc gives "close". */
typedef struct {
  const char *name, *label;
  const char *style; /* may be NULL */
  bool is_default;
} CwResponse;

#define CW_SUGGESTED "suggested-action"
#define CW_DESTRUCTIVE "destructive-action"

/* Not yet presented. It emits "response" once, with a name that is also the signal's detail. `body`
 * and `extra` may be NULL. */
GtkWindow *cw_question_new(GtkWidget *asker, const char *heading, const char *body,
                           GtkWidget *extra, const CwResponse *responses);
