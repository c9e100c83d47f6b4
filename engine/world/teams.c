#include "world/teams.h"

const char *cw_players_team(const CwCatalog *catalog) {
  return cw_value_get_text(cw_catalog_find(catalog, "player", "default"), CW_KEY_TEAM);
}

bool cw_spawner_is_ally(const CwCatalog *catalog, const CwPart *spawner) {
  const CwValue *npc = cw_catalog_find(catalog, "npc", cw_part_text(spawner, CW_KEY_NPC));
  return npc && g_str_equal(cw_value_get_text(npc, CW_KEY_TEAM), cw_players_team(catalog));
}

uint32_t cw_team_color(const char *name, int number) {
  static const struct {
    const char *name;
    uint32_t color;
  } colors[] = {{"players", 0x3584e4ff}, {"enemies", 0xe01b24ff}, {"blue", 0x3584e4ff},
                {"red", 0xe01b24ff},     {"yellow", 0xf6d32dff},  {"green", 0x33d17aff},
                {"purple", 0x9141acff},  {"orange", 0xff7800ff},  {"white", 0xf6f5f4ff},
                {"black", 0x241f31ff}};
  const size_t reserved = 4;
  for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
    if (g_ascii_strcasecmp(name, colors[i].name) == 0)
      return colors[i].color;
  return colors[reserved + (size_t)number % (G_N_ELEMENTS(colors) - reserved)].color;
}
