#include "base/text.h"

#include <math.h>

void cw_append_number(GString *text, double number) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    /* Adding zero turns -0 into 0. */
    g_ascii_formatd(digits, sizeof digits, formats[i], number + 0.0);
    if (g_ascii_strtod(digits, NULL) == number)
      break;
  }
  g_string_append(text, digits);
}

/* Returns what follows the number and its white space, or NULL. */
static const char *read_number(const char *text, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(text, &end);
  if (end == text || !isfinite(*number))
    return NULL;
  return end + strspn(end, " \t\r\n");
}

bool cw_parse_number(const char *text, double *number) {
  const char *rest = read_number(text, number);
  return rest && *rest == '\0';
}

GArray *cw_parse_numbers(const char *text) {
  g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
  text += strspn(text, " \t\r\n");
  while (*text) {
    double number = 0;
    text = read_number(text, &number);
    if (!text || (*text && *text != ',' && !g_ascii_isspace(text[-1])))
      return NULL;
    g_array_append_val(numbers, number);
    text += *text == ',';
  }
  return g_steal_pointer(&numbers);
}

enum {
  LONGEST_NAME = 64
};

/* The insertions, deletions and replacements that turn one into the other, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
  size_t length = strlen(b);
  if (length > LONGEST_NAME || strlen(a) > LONGEST_NAME)
    return SIZE_MAX;
  size_t row[LONGEST_NAME + 1] = {0};
  for (size_t j = 0; j <= length; j++)
    row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
      size_t shifted = MIN(row[j], row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = MIN(replaced, shifted);
    }
  }
  return row[length];
}

char *cw_suggest(const char *wrong, const char *const *names, size_t count) {
  const char *best = NULL;
  size_t least = strlen(wrong) / 4 + 2;
  for (size_t i = 0; i < count; i++) {
    size_t distance = edit_distance(wrong, names[i]);
    if (distance < least) {
      least = distance;
      best = names[i];
    }
  }
  return best ? g_strdup_printf(_(" Did you mean \"%s\"?"), best) : g_strdup("");
}

void cw_warn(GPtrArray *warnings, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *warning = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (warnings && !g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL))
    g_ptr_array_add(warnings, g_steal_pointer(&warning));
}

GStrv cw_names_split(const char *list) {
  g_auto(GStrv) parts = g_strsplit(list, ",", -1);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (size_t i = 0; parts[i]; i++)
    if (*g_strstrip(parts[i]))
      g_strv_builder_add(names, parts[i]);
  return g_strv_builder_end(names);
}

GStrv cw_words_of(const char *identifier) {
  g_autoptr(GString) parted = g_string_new(NULL);
  for (const char *at = identifier; *at; at++) {
    if (at > identifier && (g_ascii_isupper(*at) || g_ascii_isdigit(*at)) &&
        g_ascii_islower(at[-1]))
      g_string_append_c(parted, ',');
    g_string_append_c(parted, g_ascii_isalnum(*at) || *at & 0x80 ? g_ascii_tolower(*at) : ',');
  }
  return cw_names_split(parted->str);
}

char *cw_readable_name(const char *name) {
  if (!*name)
    return g_strdup("");
  GString *text =
      g_string_append_unichar(g_string_new(NULL), g_unichar_totitle(g_utf8_get_char(name)));
  return g_strdelimit(g_string_free(g_string_append(text, g_utf8_next_char(name)), false), "_",
                      ' ');
}
