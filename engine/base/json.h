/* JSON to and from the value tree. */
#pragma once

#include "base/value.h"

G_BEGIN_DECLS

/* Comments and trailing commas are allowed. Errors begin "name:line:column: ", counting lines from
 * `first_line`. */
CwValue *cw_json_parse(const char *text, const char *name, int first_line, GError **error);
CwValue *cw_json_load(const char *path, GError **error);

/* A value a line, though one may run over several. Blank lines and comments, which may also begin
 * with #, are passed over. An error of `take` gets "name:line: " before it. */
typedef bool (*CwJsonTaker)(const CwValue *value, void *data, GError **error);
bool cw_json_parse_lines(const char *text, const char *name, CwJsonTaker take, void *data,
                         GError **error);

/* Lists and maps nested less deep than `open_depth` get a line for each item; 0 gives one line. */
char *cw_json_format(const CwValue *value, int open_depth);

G_END_DECLS
