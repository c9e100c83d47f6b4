/* What a mesh's clips are for, and what can be told of a figure from them. Plain data; any thread
 * may call. */
#pragma once

#include "assets/animation.h"
#include "assets/mesh.h"
#include "base/value.h"

G_BEGIN_DECLS

typedef enum {
  CW_ROLE_IDLE,
  CW_ROLE_WALK,
  CW_ROLE_RUN,
  CW_ROLE_ATTACK,
  CW_ROLE_HIT,
  CW_ROLE_JUMP,
  CW_ROLE_DIE,
  CW_ROLES,
} CwRole;

/* The field of a model that assigns each, and what it holds for none. */
extern const char *const cw_role_fields[CW_ROLES];
#define CW_NO_CLIP "-"

/* In the model's coordinates. */
typedef struct {
  double speed;  /* of the ground under its feet; 0 if that can't be told */
  CwVec3 travel; /* of the whole figure in one cycle, where the clip has root motion */
} CwGait;

typedef struct {
  const CwSkeleton *skeleton; /* the mesh's */
  int clips[CW_ROLES];        /* -1 for none */
  CwGait gaits[CW_ROLES];     /* of walking and running */
  double turn;                /* the yaw that makes it face -Z: 0 or 180 */
  int hand;                   /* the node that holds a weapon, or -1 */
} CwRig;

/* `values` are a model's fields, and `transform` leads from the mesh to its coordinates. */
CwRig cw_rig_of(const CwMesh *mesh, const CwValue *values, const CwTransform *transform);

/* The clip whose name suits a role best, or -1. */
int cw_match_clip(const CwSkeleton *skeleton, CwRole role);

G_END_DECLS
