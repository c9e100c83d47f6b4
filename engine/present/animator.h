/* Turns the swarm's actors into mesh instances that face, walk, strike, cheer and fall. A model
 * plays its clips, or else moves its limbs, or else moves as a whole. */
#pragma once

#include "base/debug_draw.h"
#include "present/camera.h"
#include "present/mesh_instance.h"
#include "sim/arena/actor.h"

typedef struct CwAnimator CwAnimator;

CwAnimator *cw_animator_new(void);
void cw_animator_free(CwAnimator *animator);

/* What one frame is made of. Times are in seconds, and never go back. */
typedef struct {
  const CwArena *arena;
  const GArray *actors;
  const CwCamera *camera;
  double time;
  GArray *instances; /* CwMeshInstance, which last as long as the animator */
  CwDebugDraw *drawing;
} CwAnimatorFrame;

void cw_animator_hear(CwAnimator *animator, const CwEvent *event, double time);
/* Adds the NPCs, the props that they push, doors, switches, goals, and shots in flight. */
void cw_animator_show(CwAnimator *animator, const CwAnimatorFrame *show);
