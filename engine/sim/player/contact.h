/* What a body meets among the actors: doors, other bodies, and things to use. */
#pragma once

#include "sim/arena/actor.h"

G_BEGIN_DECLS

/* In metres, from a body's middle. */
#define CW_USE_REACH 2.0
#define CW_DOOR_REACH 1.4 /* at which a key or an approach opens one */

/* An upright cylinder. */
typedef struct {
  CwVec3 at;
  double radius, height;
  CwActorId id;
} CwColumnBody;

/* The point of a part's box that is nearest, on the level of `to`. False if a body of that height
 * there is on another floor. */
bool cw_part_nearest(const CwPart *part, CwVec3 to, double height, CwVec3 *nearest);
/* Whether that point is within `reach`. */
bool cw_part_is_within(const CwPart *part, CwVec3 to, double height, double reach);

/* Takes out of a step what would bring the body into a closed door or another body. */
CwVec3 cw_scene_restrain(const CwScene *scene, CwColumnBody body, CwVec3 step);
/* Whether going to a place would take the body into an NPC. */
bool cw_scene_bars(const CwScene *scene, CwColumnBody body, CwVec3 to);

/* The switch or door that the use key would work for a player who stands at `feet`; or NULL. */
const CwActor *cw_scene_usable(const CwScene *scene, CwVec3 feet, double yaw);

G_END_DECLS
