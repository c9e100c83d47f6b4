/* What ladders, lifts and teleporters do to a player's step. They keep no state of their own, so a
 * client predicts them. For player.c. */
#pragma once

#include "sim/player/player.h"

G_BEGIN_DECLS

/* Before the move: climbing, and keeping up with a lift. */
void cw_carriers_shape_stride(const CwPlayer *player, const CwScene *scene, CwInput input,
                              CwStride *stride);
/* After it: notes the lift underfoot, and teleports one who has stepped onto a pad. */
void cw_carriers_follow_move(CwPlayer *player, const CwScene *scene, CwVec3 from, GArray *events);

G_END_DECLS
