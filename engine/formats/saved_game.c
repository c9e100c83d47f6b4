#include "formats/saved_game.h"

#include "base/file.h"
#include "base/json.h"

#define FORMAT "causeway-saved-game"
#define VERSION 1

GBytes *cw_saved_game_format(const CwSim *sim) {
  g_autoptr(CwValue) root = cw_value_new_map();
  cw_value_set_text(root, CW_KEY_FORMAT, FORMAT);
  cw_value_set_number(root, CW_KEY_VERSION, VERSION);
  cw_value_set(root, CW_KEY_STATE, cw_sim_carry_over(sim));
  g_autofree char *json = cw_json_format(root, 0);
  g_autoptr(GBytes) exact = cw_sim_save(sim);
  GString *bytes = g_string_append_c(g_string_new(json), '\0');
  return g_string_free_to_bytes(
      g_string_append_len(bytes, g_bytes_get_data(exact, NULL), (gssize)g_bytes_get_size(exact)));
}

CwSim *cw_saved_game_parse(const CwArena *arena, GBytes *bytes, bool is_trusted, GError **error) {
  size_t size = 0;
  const char *start = g_bytes_get_data(bytes, &size),
             *end = size ? memchr(start, '\0', size) : NULL;
  size_t length = end ? (size_t)(end - start) : size;
  g_autoptr(GBytes) head = g_bytes_new_from_bytes(bytes, 0, length);
  g_autofree char *text = cw_text_decode(head, _("the saved game"), NULL, error);
  g_autoptr(CwValue) root = text ? cw_json_parse(text, _("the saved game"), 1, error) : NULL;
  if (!root)
    return NULL;
  if (!g_str_equal(cw_value_get_text(root, CW_KEY_FORMAT), FORMAT) ||
      cw_value_kind(cw_value_get(root, CW_KEY_STATE)) != CW_VALUE_MAP)
    return cw_fail_null(error, CW_ERROR_INVALID, _("this is not a saved game"));
  if (cw_value_get_number(root, CW_KEY_VERSION) > VERSION)
    return cw_fail_null(error, CW_ERROR_VERSION,
                        _("the game was saved by a later version of Causeway"));
  g_autoptr(GBytes) exact =
      end && is_trusted ? g_bytes_new_from_bytes(bytes, length + 1, size - length - 1) : NULL;
  CwSim *sim = exact ? cw_sim_restore(arena, exact, NULL) : NULL;
  return sim ? sim : cw_sim_resume(arena, cw_value_get(root, CW_KEY_STATE));
}
