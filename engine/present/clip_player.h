/* Chooses a figure's clip from what it does, cross-fades from the last, and keeps its feet in pace
 * with the ground. It only reads the simulation. */
#pragma once

#include "present/mesh_instance.h"

G_BEGIN_DECLS

typedef struct {
  double walked; /* since the last frame, in the model's own lengths; negative is backward */
  double height; /* in those too */
  bool attacks;  /* and then: */
  double swing;  /* from 0 to 1, where the blow lands */
  bool leaps, is_dead;
  double since_hit; /* in seconds */
} CwDoing;

/* Starts zeroed. */
typedef struct {
  const CwRig *rig; /* only compared */
  CwRole roles[2];  /* the one that plays, and the one that fades */
  CwClipPose pose;
  double speed; /* smoothed */
} CwClipPlayer;

void cw_clip_player_advance(CwClipPlayer *player, const CwRig *rig, const CwDoing *doing,
                            double seconds);
/* The figure, with any root motion taken out. `body` leads from the model's coordinates. */
CwMeshInstance cw_clip_player_instance(const CwClipPlayer *player, const CwModel *model,
                                       CwTransform body);

G_END_DECLS
