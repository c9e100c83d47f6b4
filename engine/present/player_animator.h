/* Turns the players, their weapons, dummies and pickups into mesh instances. */
#pragma once

#include "present/animator.h"
#include "sim/player/player.h"

typedef struct CwPlayerAnimator CwPlayerAnimator;

/* The player between two ticks. */
typedef struct {
  const CwPlayer *player; /* as of the last */
  double since_tick;
  CwVec3 feet;
  CwMuzzle eyes;
} CwPlayerPose;

CwPlayerAnimator *cw_player_animator_new(CwActorId player);
void cw_player_animator_free(CwPlayerAnimator *animator);
void cw_player_animator_hear(CwPlayerAnimator *animator, const CwEvent *event, double time);
void cw_player_animator_show(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                             const CwPlayerPose *pose);
