#include "import/statements.h"

#include "base/file.h"

#include <math.h>

/* Names and comments are often in a Windows code page, which says nothing against the numbers. */
char *cw_statements_decode(GBytes *bytes, const char *path, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  if (size > 0 && !memchr(data, 0, size) && !g_utf8_validate_len(data, size, NULL)) {
    char *text = g_convert(data, (gssize)size, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    if (text)
      return text;
  }
  return cw_text_decode(bytes, path, &size, error);
}

bool cw_statements_open(CwStatements *file, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  char *text = bytes ? cw_statements_decode(bytes, path, error) : NULL;
  *file = (CwStatements){.path = path, .text = text, .following = text, .next_line = 1};
  return text != NULL;
}

void cw_statements_close(CwStatements *file) {
  g_clear_pointer(&file->text, g_free);
}

static bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\x1a';
}

/* Ends the text of the next statement with a zero, joining continued lines. */
static void cut_statement(CwStatements *file) {
  char *start = file->following, *end = start;
  file->cursor = start;
  file->line = file->next_line;
  for (;;) {
    end += strcspn(end, "\r\n");
    size_t ending = (size_t)(end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
    file->next_line++;
    file->following = end + ending;
    if (ending == 0 || end == start || end[-1] != '\\' || memchr(start, '#', (size_t)(end - start)))
      break;
    memset(end - 1, ' ', ending + 1);
  }
  *end = 0;
}

const char *cw_statements_next(CwStatements *file) {
  while (*file->following) {
    cut_statement(file);
    const char *keyword = cw_statements_word(file);
    if (keyword)
      return keyword;
  }
  return NULL;
}

const char *cw_statements_word(CwStatements *file) {
  char *word = file->cursor;
  while (is_blank(*word))
    word++;
  char *end = word;
  while (*end && !is_blank(*end) && *end != '#')
    end++;
  file->cursor = is_blank(*end) ? end + 1 : end;
  *end = 0;
  return end == word ? NULL : word;
}

const char *cw_statements_rest(CwStatements *file) {
  char *rest = file->cursor;
  /* 3ds Max names materials such as "Material #25", so a comment needs a space after it too. */
  char *comment = strstr(rest, " # ");
  if (comment)
    *comment = 0;
  size_t length = strlen(g_strstrip(rest));
  file->cursor = rest + length;
  if (length < 2 || rest[0] != '"' || strchr(rest + 1, '"') != rest + length - 1)
    return rest;
  rest[length - 1] = 0;
  return rest + 1;
}

/* Words are parted by spaces, so a comma in one can only be a decimal comma. */
static bool parse_number(const char *word, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(word, &end);
  if (*end == ',' && g_ascii_isdigit(end[1])) {
    g_autofree char *pointed = g_strdelimit(g_strdup(word), ",", '.');
    *number = g_ascii_strtod(pointed, &end);
    return *end == 0 && isfinite(*number);
  }
  return *end == 0 && isfinite(*number);
}

int cw_statements_numbers(CwStatements *file, double *numbers, int least, int most,
                          GError **error) {
  int count = 0;
  for (const char *word; count < most && (word = cw_statements_word(file)); count++) {
    if (!parse_number(word, &numbers[count])) {
      cw_statements_fail(file, error, CW_ERROR_INVALID, _("\"%s\" is not a number"), word);
      return -1;
    }
  }
  if (count >= least)
    return count;
  cw_statements_fail(file, error, CW_ERROR_INVALID, _("the line has %d of the %d numbers it needs"),
                     count, least);
  return -1;
}

bool cw_statements_fail(const CwStatements *file, GError **error, CwErrorCode code,
                        const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return cw_fail(error, code, "%s:%d: %s", file->path, file->line, cause);
}
