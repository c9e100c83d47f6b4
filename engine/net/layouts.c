/* The members of each struct that crosses the channel. */
#include "net/wire.h"
#include "sim/player/player.h"

#define INPUT(member, kind) CW_MEMBER(CwInput, member, kind)
const CwMember cw_input_layout[] = {
    INPUT(turn, FLOAT),  INPUT(look, FLOAT), INPUT(forward, FLOAT),
    INPUT(right, FLOAT), INPUT(fire, BOOL),  INPUT(jump, BOOL),
    INPUT(reload, BOOL), INPUT(weapon, INT), {NULL},
};

#define PLAYER(member, kind) CW_MEMBER(CwPlayer, member, kind)
#define SLOT(i)                                                                                    \
  PLAYER(slots[i].loaded, INT), PLAYER(slots[i].spare, INT), PLAYER(slots[i].weapon, NAME)
G_STATIC_ASSERT(CW_MAX_CARRIED == 9);
const CwMember cw_player_layout[] = {
    PLAYER(body.at.x, DOUBLE),
    PLAYER(body.at.z, DOUBLE),
    PLAYER(yaw, DOUBLE),
    PLAYER(pitch, DOUBLE),
    PLAYER(walked, DOUBLE),
    PLAYER(hands_wait, INT),
    PLAYER(hands, INT),
    PLAYER(index, BYTE),
    PLAYER(right_foot, BOOL),
    PLAYER(body.at.y, DOUBLE),
    PLAYER(body.rise, DOUBLE),
    PLAYER(body.foothold, DOUBLE),
    PLAYER(body.summit, DOUBLE),
    PLAYER(body.grounded, BOOL),
    PLAYER(slot, INT),
    PLAYER(health, DOUBLE),
    SLOT(0),
    SLOT(1),
    SLOT(2),
    SLOT(3),
    SLOT(4),
    SLOT(5),
    SLOT(6),
    SLOT(7),
    SLOT(8),
    {NULL},
};

#define ACTOR(member, kind) CW_MEMBER(CwActor, member, kind)
const CwMember cw_actor_layout[] = {
    ACTOR(at.x, MILLIMETRES), ACTOR(at.y, MILLIMETRES),
    ACTOR(at.z, MILLIMETRES), ACTOR(yaw, FLOAT),
    ACTOR(state, INT),        ACTOR(health, FLOAT),
    ACTOR(kind, INT),         ACTOR(radius, FLOAT),
    ACTOR(height, FLOAT),     ACTOR(entity, INT),
    ACTOR(model, NAME),       ACTOR(emitter, NAME),
    ACTOR(material, NAME),    {NULL},
};

/* Only impacts have a normal, and they are never sent. */
#define EVENT(member, kind) CW_MEMBER(CwEvent, member, kind)
const CwMember cw_event_layout[] = {
    EVENT(kind, INT),      EVENT(actor, INT),
    EVENT(other, INT),     EVENT(at.x, DOUBLE),
    EVENT(at.y, DOUBLE),   EVENT(at.z, DOUBLE),
    EVENT(amount, DOUBLE), EVENT(name, NAME),
    EVENT(yaw, DOUBLE),    EVENT(pitch, DOUBLE),
    EVENT(index, INT),     EVENT(entity, INT),
    EVENT(material, NAME), {NULL},
};
