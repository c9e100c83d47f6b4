/* Turns the swarm's actors into figures that face, walk, strike, cheer and fall. A model whose mesh
 * has the nodes that docs/swarm.md names moves its limbs; any other moves as a whole. */
#pragma once

#include "base/sketch.h"
#include "render/camera.h"
#include "render/figure.h"
#include "sim/actor.h"

typedef struct CwPuppets CwPuppets;

CwPuppets *cw_puppets_new(void);
void cw_puppets_free(CwPuppets *puppets);

/* What one frame is made of. Times are in seconds, and never go back. */
typedef struct {
  const CwArena *arena;
  const GArray *actors;
  const CwCamera *camera;
  double time;
  GArray *figures; /* CwFigure, which last as long as the puppets */
  CwSketch *sketch;
} CwPuppetShow;

void cw_puppets_hear(CwPuppets *puppets, const CwEvent *event, double time);
/* Adds the NPCs, the props that they push, closed doors, and shots in flight. */
void cw_puppets_show(CwPuppets *puppets, const CwPuppetShow *show);
