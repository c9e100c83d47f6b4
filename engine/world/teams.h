/* Who is on whose side. Any thread may call. */
#pragma once

#include "world/entity.h"

G_BEGIN_DECLS

const char *cw_players_team(const CwCatalog *catalog);
/* Whether a spawner's NPCs are of the players' team. */
bool cw_spawner_is_ally(const CwCatalog *catalog, const CwPart *spawner);
/* As 0xrrggbbaa. A team that is named after a colour has that; `number` tells others apart. */
uint32_t cw_team_color(const char *name, int number);

G_END_DECLS
