/* Turns held keys, the mouse and clicks into one input a tick. */
#pragma once

#include "nav/query/path.h"
#include "net/client.h"

typedef enum {
  CW_CONTROL_FORWARD,
  CW_CONTROL_BACK,
  CW_CONTROL_LEFT,
  CW_CONTROL_RIGHT,
  CW_CONTROL_JUMP,
  CW_CONTROL_FIRE,
  CW_CONTROL_RELOAD,
  CW_CONTROL_USE,
  CW_CONTROL_ALT_FIRE,
} CwControl;

/* Starts zeroed. */
typedef struct {
  unsigned held, tapped; /* a bit for each CwControl; a tap counts for a tick, however short */
  double turn, look;     /* the degrees that no tick has taken yet */
  double samples[3][2];  /* of the mouse, newest first */
  int weapon, weapon_wait, reload_wait;

  bool has_goal;
  CwVec3 goal;
  CwActorId enemy; /* may be CW_NOBODY */
  CwPath *path;    /* NULL until it is planned */
  guint next_point;
  int ticks_held_up;
  CwVec3 last_place;
} CwInputController;

void cw_controller_clear(CwInputController *controller);
/* Releases every key, and keeps the orders. */
void cw_controller_let_go(CwInputController *controller);

void cw_controller_hold(CwInputController *controller, CwControl control, bool held);
/* Once a frame, in degrees. It takes the mean of the last `smoothing` samples, from 1 to 3. */
void cw_controller_move_mouse(CwInputController *controller, double turn, double look,
                              int smoothing);
/* Counting from 1. */
void cw_controller_choose_weapon(CwInputController *controller, int slot);
/* The next that the player carries, or with -1 the one before. */
void cw_controller_cycle_weapon(CwInputController *controller, const CwPlayer *player, int step);

/* The mouse's movement is shared among the ticks that are left in the frame. */
CwInput cw_controller_input(CwInputController *controller, const CwClient *client, int ticks_left);

/* Go there, or close in on an enemy and attack until it falls. */
void cw_controller_order(CwInputController *controller, CwVec3 goal, CwActorId enemy);
/* Here the keys move as seen by a camera at that yaw, and cancel the orders. With no navmesh, or no
 * path on it, the player walks straight. */
CwInput cw_controller_follow_orders(CwInputController *controller, const CwClient *client,
                                    CwNavmesh *navmesh, double camera_yaw);
