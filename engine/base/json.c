#include "base/json.h"

#include "base/file.h"
#include "base/size_limits.h"

#include <cJSON.h>

typedef struct {
  const char *name, *text;
  int first_line;
} Source;

static CwValue *fail_at(const Source *source, const char *place, const char *cause,
                        GError **error) {
  int line = source->first_line;
  const char *line_start = source->text;
  for (const char *at = source->text; at < place; at++)
    if (*at == '\n') {
      line++;
      line_start = at + 1;
    }
  return cw_fail_null(error, CW_ERROR_INVALID, "%s:%d:%ld: %s", source->name, line,
                      g_utf8_strlen(line_start, place - line_start) + 1, cause);
}

/* The closing quote, or the end of the text. */
static char *end_of_string(char *quote) {
  char *at = quote + 1;
  while (*at && *at != '"')
    at += at[0] == '\\' && at[1] ? 2 : 1;
  return at;
}

/* Overwrites a comment with spaces, which keeps every later line and column, and returns its end.
 */
static char *blank_comment(char *at) {
  char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
  char *end = close ? close + 2 : at + strcspn(at, "\r\n");
  for (; at < end; at++)
    *at = *at == '\n' ? '\n' : ' ';
  return end;
}

static bool begins_comment(const char *at) {
  return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* Blanks comments and trailing commas, and returns where the nesting gets too deep, or NULL. */
static const char *prepare(char *text, bool *cut_short) {
  int depth = 0;
  for (char *at = text, *comma = NULL; *at;) {
    if (begins_comment(at)) {
      at = blank_comment(at);
      continue;
    }
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    if (depth > CW_MAX_NESTING)
      return at;
    if (comma && (*at == ']' || *at == '}'))
      *comma = ' ';
    if (!g_ascii_isspace(*at))
      comma = *at == ',' ? at : NULL;
    if (*at == '"')
      at = end_of_string(at);
    at += *at != '\0';
  }
  *cut_short = depth > 0;
  return NULL;
}

typedef struct {
  char *cursor;   /* in the text, after the number that was last looked up */
  size_t skipped; /* the numbers converted since then */
  char *cause;    /* of a failure. It names the key, since cJSON keeps no positions */
} Conversion;

/* cJSON keeps only a double, so a large integer's digits come from the text. */
static CwValue *convert_number(double number, Conversion *conversion) {
  if (fabs(number) < CW_LARGE_INTEGER) {
    conversion->skipped++;
    return cw_value_new_number(number);
  }
  char *start = NULL, *end = conversion->cursor;
  for (size_t i = 0; i <= conversion->skipped; i++) {
    while (*(start = end + strcspn(end, "\"-0123456789")) == '"')
      end = end_of_string(start) + 1;
    end = start + strspn(start, "+-.0123456789eE");
  }
  *conversion = (Conversion){end};
  g_autofree char *digits = g_strndup(start, (size_t)(end - start));
  CwValue *value = cw_value_parse_number(digits);
  if (!value)
    conversion->cause = g_strdup(_("a number is too large"));
  return value;
}

static CwValue *convert(const cJSON *node, Conversion *conversion) {
  if (cJSON_IsBool(node))
    return cw_value_new_bool(cJSON_IsTrue(node));
  if (cJSON_IsString(node))
    return cw_value_new_text(node->valuestring);
  if (cJSON_IsNull(node))
    return cw_value_new_null();
  if (cJSON_IsNumber(node))
    return convert_number(node->valuedouble, conversion);
  g_autoptr(CwValue) value = cJSON_IsArray(node) ? cw_value_new_list() : cw_value_new_map();
  for (const cJSON *child = node->child; child; child = child->next) {
    if (cw_value_get(value, child->string)) {
      conversion->cause = g_strdup_printf(_("the key \"%s\" is given twice"), child->string);
      return NULL;
    }
    CwValue *item = convert(child, conversion);
    if (!item)
      return NULL;
    if (cJSON_IsArray(node))
      cw_value_append(value, item);
    else
      cw_value_set(value, child->string, item);
  }
  return g_steal_pointer(&value);
}

CwValue *cw_json_parse(const char *text, const char *name, int first_line, GError **error) {
  g_autofree char *plain = g_strdup(text);
  Source source = {name, plain, first_line};
  bool cut_short = false;
  const char *too_deep = prepare(plain, &cut_short);
  if (too_deep)
    return fail_at(&source, too_deep, _("nested deeper than the limit of 64 levels"), error);
  if (plain[strspn(plain, " \t\r\n")] == '\0')
    return fail_at(&source, plain, _("it is empty"), error);
  const char *end = plain;
  cJSON *root = cJSON_ParseWithOpts(plain, &end, true);
  if (!root)
    return fail_at(&source, end,
                   cut_short ? _("the JSON is cut short: a bracket is never closed")
                             : _("this is not valid JSON"),
                   error);
  Conversion conversion = {plain};
  CwValue *value = convert(root, &conversion);
  g_autofree char *cause = conversion.cause;
  cJSON_Delete(root);
  return value ? value : fail_at(&source, plain, cause, error);
}

CwValue *cw_json_load(const char *path, GError **error) {
  g_autofree char *text = cw_file_read_text(path, NULL, error);
  return text ? cw_json_parse(text, path, 1, error) : NULL;
}

/* The end of the line on which the brackets close; of the first, if they never do. */
static char *end_of_value(char *start) {
  char *at = start;
  for (int depth = 0; *at && (*at != '\n' || depth > 0);) {
    if (*at == '#' || begins_comment(at)) {
      at = blank_comment(at);
      continue;
    }
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    if (*at == '"')
      at = end_of_string(at);
    at += *at != '\0';
    if (!*at && depth > 0)
      return start + strcspn(start, "\n");
  }
  return at;
}

bool cw_json_parse_lines(const char *text, const char *name, CwJsonTaker take, void *data,
                         GError **error) {
  g_autofree char *plain = g_strdup(text);
  if (!strchr(plain, '\n'))
    g_strdelimit(plain, "\r", '\n');
  int line = 1;
  for (char *start = plain, *end = NULL; *start; start = end + (*end != '\0'), line++) {
    end = end_of_value(start);
    g_autofree char *own = g_strndup(start, (size_t)(end - start));
    if (own[strspn(own, " \t\r\n")] != '\0') {
      g_autoptr(CwValue) value = cw_json_parse(own, name, line, error);
      if (!value)
        return false;
      if (!take(value, data, error)) {
        g_prefix_error(error, "%s:%d: ", name, line);
        return false;
      }
    }
    for (; start < end; start++)
      line += *start == '\n';
  }
  return true;
}

static void append_string(GString *json, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_append_c(json, '"');
  for (const char *at = valid; *at; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_printf(json, "\\%c", *at);
    else if ((unsigned char)*at < ' ')
      g_string_append_printf(json, "\\u%04x", (unsigned)*at);
    else
      g_string_append_c(json, *at);
  }
  g_string_append_c(json, '"');
}

static void append_value(GString *json, const CwValue *value, int depth, int open_depth);

static void append_items(GString *json, const CwValue *value, int depth, int open_depth) {
  bool is_map = cw_value_kind(value) == CW_VALUE_MAP;
  /* A list of numbers is one thing to the reader, such as a point. */
  bool open = depth < open_depth && cw_value_count(value) > 0 &&
              (is_map || cw_value_kind(cw_value_item(value, 0)) != CW_VALUE_NUMBER);
  g_string_append_c(json, is_map ? '{' : '[');
  for (size_t i = 0; i < cw_value_count(value); i++) {
    if (i > 0)
      g_string_append(json, open ? "," : ", ");
    if (open)
      g_string_append_printf(json, "\n%*s", 2 * (depth + 1), "");
    if (is_map) {
      append_string(json, cw_value_key(value, i));
      g_string_append(json, ": ");
    }
    append_value(json, cw_value_item(value, i), depth + 1, open_depth);
  }
  if (open)
    g_string_append_printf(json, "\n%*s", 2 * depth, "");
  g_string_append_c(json, is_map ? '}' : ']');
}

static void append_value(GString *json, const CwValue *value, int depth, int open_depth) {
  CwValueKind kind = cw_value_kind(value);
  if (kind == CW_VALUE_BOOL)
    g_string_append(json, cw_value_bool(value) ? "true" : "false");
  else if (kind == CW_VALUE_NUMBER && isfinite(cw_value_number(value)))
    cw_value_print_number(json, value);
  else if (kind == CW_VALUE_TEXT)
    append_string(json, cw_value_text(value));
  else if (kind == CW_VALUE_LIST || kind == CW_VALUE_MAP)
    append_items(json, value, depth, open_depth);
  else
    g_string_append(json, "null");
}

char *cw_json_format(const CwValue *value, int open_depth) {
  GString *json = g_string_new(NULL);
  append_value(json, value, 0, open_depth);
  return g_string_free(json, false);
}
