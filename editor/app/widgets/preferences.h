/* What the editor remembers between runs, as one JSON file in the user's configuration folder.
 * A preference is a line in the table in preferences.c. */
#pragma once

#include "schema/fields.h"

#include <glib-object.h>

/* The first are shown in the Preferences window; the second are set by switches elsewhere. */
extern const CwField cw_shown_preferences[];
extern const CwField cw_remembered_preferences[];

void cw_preferences_load(void);
/* Writes changes that are still waiting. */
void cw_preferences_flush(void);

/* Emits "changed" after any preference has. */
GObject *cw_preferences(void);

const CwValue *cw_preference(const char *name);
bool cw_preference_on(const char *name);
/* The index of its choice. */
int cw_preference_choice(const char *name);

/* These take the value over; NULL restores the default. The second changes one key of a map. */
void cw_preference_set(const char *name, CwValue *value);
void cw_preference_set_key(const char *name, const char *key, CwValue *value);

/* For a list of texts. The second puts one at its head, or else takes it out. */
bool cw_preference_lists(const char *name, const char *item);
void cw_preference_put_first(const char *name, const char *item, bool is_listed, size_t most);

void cw_recent_add(const char *path);
/* The paths that still exist, latest first. */
GPtrArray *cw_recent_paths(void);
