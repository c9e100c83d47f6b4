/* Saved games; see docs/formats/saved-game.md. Any thread may call. */
#pragma once

#include "sim/sim.h"

G_BEGIN_DECLS

GBytes *cw_saved_game_format(const CwSim *sim);
/* The exact state is raw memory, so it is read only from bytes that are trusted. */
CwSim *cw_saved_game_parse(const CwArena *arena, GBytes *bytes, bool is_trusted, GError **error);

G_END_DECLS
