#include "import/statements.h"

#include "base/file.h"

#include <math.h>

char *cw_statements_decode(GBytes *bytes, const char *path, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  /* Only UTF-16, and what isn't text, has zeros. */
  if (size == 0 || memchr(data, 0, size))
    return cw_text_decode(bytes, path, NULL, error);
  size_t mark = strlen(CW_BYTE_ORDER_MARK);
  mark = size >= mark && memcmp(data, CW_BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
  return g_strndup(data + mark, size - mark);
}

char *cw_statements_name(const char *bytes) {
  if (g_utf8_validate(bytes, -1, NULL))
    return g_strdup(bytes);
  /* Latin-1 has a character for each of the five bytes that Windows leaves out. */
  const char *page = strpbrk(bytes, "\x81\x8d\x8f\x90\x9d") ? "ISO-8859-1" : "WINDOWS-1252";
  char *name = g_convert(bytes, -1, "UTF-8", page, NULL, NULL, NULL);
  return name ? name : g_utf8_make_valid(bytes, -1);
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

/* In Shift JIS, GBK and Big5, a character's second byte may be that of a backslash. */
static bool is_continued(const char *start, const char *end) {
  return end > start && end[-1] == '\\' && (end - start < 2 || (uint8_t)end[-2] < 0x80) &&
         !memchr(start, '#', (size_t)(end - start));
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
    if (ending == 0 || !is_continued(start, end))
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
  g_autofree char *valid = g_utf8_make_valid(cause, -1);
  return cw_fail(error, code, "%s:%d: %s", file->path, file->line, valid);
}
