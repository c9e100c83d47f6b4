/* Numbers as text, whatever the locale, and suggestions for misspelt names. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Appends the shortest form that reads back as the same number. */
void cw_append_number(GString *text, double number);

/* Reads all of `text` as one finite number. */
bool cw_parse_number(const char *text, double *number);

/* Reads finite numbers separated by commas or white space; NULL if there is anything else. */
GArray *cw_parse_numbers(const char *text);

/* A sentence to follow an error, such as ` Did you mean "grass"?`, or an empty string. */
char *cw_suggest(const char *wrong, const char *const *names, size_t count);

/* Adds a sentence to an array that owns them, unless it is there already or the array is NULL. */
void cw_warn(GPtrArray *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The words of an identifier, in lower case: "Armature|RunFast_02" has armature, run, fast and 02.
 */
GStrv cw_words_of(const char *identifier);

/* The names in a text that separates them by commas. */
GStrv cw_names_split(const char *list);

/* An identifier as people read it: "Super shotgun" for super_shotgun. */
char *cw_readable_name(const char *name);

G_END_DECLS
