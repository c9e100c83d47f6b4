#include "document/game_command.h"

#define LONGEST_COMMAND 1000 /* bytes; a longer one would not fit the question */

static void fill_in(GString *word, const char *name, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_replace(word, name, g_ascii_formatd(text, sizeof text, "%.10g", number + 0.0), 0);
}

GStrv cw_game_command_words(const char *command, const CwGameStart *start, GError **error) {
  if (strlen(command) > LONGEST_COMMAND)
    return cw_fail_null(error, CW_ERROR_LIMIT,
                        _("game_command: it is longer than the limit of %d bytes"),
                        LONGEST_COMMAND);
  GStrv words = NULL;
  if (!g_shell_parse_argv(command, NULL, &words, error)) {
    g_prefix_error(error, "game_command: ");
    return NULL;
  }
  for (char **word = words; *word; word++) {
    GString *filled = g_string_new(*word);
    fill_in(filled, "{x}", start->at.x);
    fill_in(filled, "{y}", start->at.y);
    fill_in(filled, "{z}", start->at.z);
    fill_in(filled, "{yaw}", start->yaw);
    g_string_replace(filled, "{package}", start->package, 0);
    g_free(*word);
    *word = g_string_free(filled, FALSE);
  }
  return words;
}

char *cw_command_describe(GStrv words) {
  GString *text = g_string_new(NULL);
  for (char **word = words; *word; word++) {
    g_autofree char *valid = g_utf8_make_valid(*word, -1);
    g_autofree char *quoted =
        !*valid || strpbrk(valid, " '\"") ? g_shell_quote(valid) : g_strdup(valid);
    g_string_append(text, word == words ? "" : " ");
    for (const char *next = quoted; *next; next = g_utf8_next_char(next)) {
      gunichar letter = g_utf8_get_char(next);
      if (letter == ' ' || (g_unichar_isgraph(letter) && !g_unichar_isspace(letter)))
        g_string_append_unichar(text, letter);
      else
        g_string_append_printf(text, "\\u%04x", letter);
    }
  }
  return g_string_free(text, FALSE);
}
