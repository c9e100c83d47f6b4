/* The movement of NPCs for a client across a real network, where it is most of the traffic. Places
 * and yaws are quantised, so that a step takes a byte or two. The server judges shots against the
 * same quantised places, so nothing is mispredicted for it. */
#pragma once

#include "net/protocol.h"

G_BEGIN_DECLS

/* Moves each NPC to the nearest place and yaw that can be sent. */
void cw_motion_quantise(GArray *actors);

/* Both return new actors: the `known` ones, moved. What else has changed is sent against those. */
GArray *cw_wire_put_motion(GByteArray *message, const GArray *known, const GArray *actors);
GArray *cw_wire_take_motion(CwWireReader *reader, const GArray *known);

G_END_DECLS
