#include "base/json_comments.h"

/* Walks the keys and comments of a text. */
typedef struct {
  const char *text;
  GMatchInfo *match;
  GPtrArray *path; /* for each open bracket, its latest key or a comma for each item passed */
  int start;       /* of the latest token */
} Scanner;

static Scanner scanner_begin(const char *text) {
  g_autoptr(GRegex) tokens =
      g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"(?:\\s*:)?|/\\*.*?\\*/|/[/*][^\\r\\n]*|[][{},]",
                  G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  Scanner scanner = {text, NULL, g_ptr_array_new_null_terminated(0, g_free, true)};
  g_regex_match(tokens, text, 0, &scanner.match);
  return scanner;
}

static void scanner_clear(Scanner *scanner) {
  g_match_info_free(scanner->match);
  g_ptr_array_unref(scanner->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scanner, scanner_clear)

/* A comment, which begins with a slash, or the path to a key; NULL at the end. */
static char *scan(Scanner *scanner) {
  GPtrArray *path = scanner->path;
  while (g_match_info_matches(scanner->match)) {
    g_autofree char *token = g_match_info_fetch(scanner->match, 0);
    g_match_info_fetch_pos(scanner->match, 0, &scanner->start, NULL);
    g_match_info_next(scanner->match, NULL);
    if (*token == '/')
      return g_steal_pointer(&token);
    bool is_key = g_str_has_suffix(token, ":");
    if (*token == '{' || *token == '[') {
      g_ptr_array_add(path, g_strdup(""));
    } else if (path->len > 0 && (*token != '"' || is_key)) {
      g_autofree char *last = g_ptr_array_steal_index(path, path->len - 1);
      if (is_key)
        g_ptr_array_add(path, g_strndup(token, (size_t)(strrchr(token, '"') - token) + 1));
      else if (*token == ',')
        g_ptr_array_add(path, g_strconcat(last, ",", NULL));
      if (is_key)
        return g_strjoinv(" ", (char **)path->pdata);
    }
  }
  return NULL;
}

static int start_of_line(const Scanner *scanner, int earliest) {
  int start = scanner->start;
  while (start > earliest && scanner->text[start - 1] != '\n')
    start--;
  return start;
}

/* The path of each key -> its line's offset, plus one. */
static GHashTable *find_lines(const char *text) {
  GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_auto(Scanner) scanner = scanner_begin(text);
  for (char *key; (key = scan(&scanner));)
    g_hash_table_insert(lines, key, GINT_TO_POINTER(start_of_line(&scanner, 0) + 1));
  return lines;
}

typedef struct {
  int offset; /* of the line that it goes above */
  char *text;
} Comment;

static int by_offset(const void *a, const void *b) {
  return ((const Comment *)a)->offset - ((const Comment *)b)->offset;
}

static void clear_comment(void *comment) {
  g_free(((Comment *)comment)->text);
}

static GArray *place_comments(const char *old, const char *fresh) {
  g_autoptr(GHashTable) lines = find_lines(fresh);
  GArray *comments = g_array_new(false, false, sizeof(Comment));
  g_array_set_clear_func(comments, clear_comment);
  g_auto(Scanner) scanner = scanner_begin(old);
  int end = (int)strlen(fresh), key_start = -1, offset = end;
  guint placed = 0;
  for (char *token; (token = scan(&scanner));) {
    if (*token == '/') {
      bool is_beside = key_start >= 0 && start_of_line(&scanner, key_start) == key_start;
      g_array_append_vals(comments, &(Comment){is_beside ? offset : end, token}, 1);
      placed = is_beside ? comments->len : placed;
      continue;
    }
    int line = GPOINTER_TO_INT(g_hash_table_lookup(lines, token));
    g_free(token);
    offset = line ? line - 1 : end;
    key_start = scanner.start;
    for (; placed < comments->len; placed++)
      g_array_index(comments, Comment, placed).offset = offset;
  }
  g_array_sort(comments, by_offset);
  return comments;
}

static char *write_comments(const GArray *comments, const char *fresh) {
  GString *text = g_string_new(NULL);
  int done = 0;
  for (guint i = 0; i < comments->len; i++) {
    const Comment *comment = &g_array_index(comments, Comment, i);
    g_string_append_len(text, fresh + done, comment->offset - done);
    done = comment->offset;
    /* A block that never ends is read as one line, and must not find an end in its new place. */
    bool is_open = comment->text[1] == '*' && !g_str_has_suffix(comment->text + 2, "*/");
    g_string_append_printf(text, "%*s%s%s\n", (int)strspn(fresh + done, " "), "",
                           is_open ? "// " : "", comment->text);
  }
  return g_string_free(g_string_append(text, fresh + done), false);
}

char *cw_json_carry_comments(const char *old, const char *fresh) {
  g_autoptr(GArray) comments = place_comments(old, fresh);
  return write_comments(comments, fresh);
}

static bool has_comment(const GArray *comments, const Comment *wanted) {
  for (guint i = 0; i < comments->len; i++)
    if (g_str_equal(g_array_index(comments, Comment, i).text, wanted->text))
      return true;
  return false;
}

char *cw_json_merge_comments(const char *base, const char *ours, const char *theirs,
                             const char *fresh) {
  g_autoptr(GArray) old = place_comments(base, fresh), our = place_comments(ours, fresh),
                    their = place_comments(theirs, fresh);
  g_autoptr(GArray) kept = g_array_new(false, false, sizeof(Comment));
  for (guint i = 0; i < our->len; i++) {
    const Comment *comment = &g_array_index(our, Comment, i);
    g_array_append_vals(kept, comment, !has_comment(old, comment) || has_comment(their, comment));
  }
  for (guint i = 0; i < their->len; i++) {
    const Comment *comment = &g_array_index(their, Comment, i);
    g_array_append_vals(kept, comment, !has_comment(old, comment) && !has_comment(our, comment));
  }
  g_array_sort(kept, by_offset);
  return write_comments(kept, fresh);
}
