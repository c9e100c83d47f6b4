/* The members of the player and of an input. */
#include "sim/player/player.h"

#define INPUT(...) CW_MEMBER(CwInput, __VA_ARGS__)
const CwMember cw_input_layout[] = {
    INPUT(turn, FLOAT, -3600, 3600),
    INPUT(look, FLOAT, -180, 180),
    INPUT(forward, FLOAT, -1, 1),
    INPUT(right, FLOAT, -1, 1),
    INPUT(fire, BOOL),
    INPUT(jump, BOOL),
    INPUT(reload, BOOL),
    INPUT(weapon, INT, 0, CW_MAX_CARRIED),
    INPUT(use, BOOL),
    INPUT(alt_fire, BOOL),
    {NULL},
};

#define PLAYER(...) CW_MEMBER(CwPlayer, __VA_ARGS__)
#define SLOT(i)                                                                                    \
  PLAYER(slots[i].loaded, INT, 0, CW_MAX_AMMUNITION),                                              \
      PLAYER(slots[i].spare, INT, 0, CW_MAX_AMMUNITION), PLAYER(slots[i].weapon, NAME)
G_STATIC_ASSERT(CW_MAX_CARRIED == 9 && CW_MAX_KEYS == 128);
const CwMember cw_player_layout[] = {
    PLAYER(body.at.x, DOUBLE),
    PLAYER(body.at.z, DOUBLE),
    PLAYER(yaw, DOUBLE),
    PLAYER(pitch, DOUBLE),
    PLAYER(walked, DOUBLE),
    PLAYER(hands_wait, INT, 0, INT32_MAX),
    PLAYER(hands, INT, 0, CW_HANDS_SWITCHING),
    PLAYER(index, BYTE),
    PLAYER(right_foot, BOOL),
    PLAYER(body.at.y, DOUBLE),
    PLAYER(body.rise, DOUBLE),
    PLAYER(body.foothold, DOUBLE),
    PLAYER(body.summit, DOUBLE),
    PLAYER(body.grounded, BOOL),
    PLAYER(slot, INT, 0, CW_MAX_CARRIED - 1),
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
    PLAYER(id, INT, -INT32_MAX, CW_FIRST_PLAYER, .transient = true),
    PLAYER(ride, INT, 0, INT32_MAX, .transient = true),
    PLAYER(ride_x, DOUBLE, .transient = true),
    PLAYER(ride_z, DOUBLE, .transient = true),
    PLAYER(keys.bits[0], INT, .transient = true),
    PLAYER(keys.bits[1], INT, .transient = true),
    PLAYER(keys.bits[2], INT, .transient = true),
    PLAYER(keys.bits[3], INT, .transient = true),
    PLAYER(burst.tick, INT, 0, CW_ALL_ROUNDS - 1, .is_rare = true),
    PLAYER(burst.index, BYTE, .is_rare = true),
    PLAYER(burst.is_alt, BOOL, .is_rare = true),
    {NULL},
};
