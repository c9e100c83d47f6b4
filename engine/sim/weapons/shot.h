/* The one pellet loop, for the client, the server and the previews. Any thread may call. */
#pragma once

#include "sim/arena/actor.h"
#include "world/ray.h"

G_BEGIN_DECLS

/* Appends a CW_EVENT_SHOT and its impacts, for the pellets of a burst that leave in its `tick`, and
 * then moves the burst on to the next such round, or zeroes it. It deals no damage. Returns the
 * index past the draws of the whole burst. If a script fails, the round has an error and no
 * impacts. */
uint8_t cw_shoot_round(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon,
                       CwMuzzle muzzle, CwBurst *burst, GArray *events);
/* The same for all the rounds of the first trigger at once. It moves the index. */
void cw_shoot(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
              uint8_t *index, GArray *events);
/* The same for the shot in an event, with nothing but its muzzle and index to go by. */
void cw_shoot_again(const CwScene *scene, const CwEvent *shot, GArray *events);

/* The impact, without its damage, of one ray of length 1. False if it meets nothing in `range`. */
bool cw_trace(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwRay ray,
              double range, CwEvent *impact);
/* The same for a ray that no weapon casts. It meets what of the level is in a CwRayMask, and living
 * bodies other than `ignored` if asked. `hit` begins with the reach as its distance, and `met`
 * gets the body, or CW_NOBODY. */
bool cw_scene_cast(const CwScene *scene, CwRay ray, unsigned mask, bool meets_bodies,
                   CwActorId ignored, CwHit *hit, CwActorId *met);
/* What of the level stops the weapon, as a CwRayMask. */
unsigned cw_weapon_ray_mask(const CwWeapon *weapon);

/* An upright cylinder, met at distance 0 from inside. `normal` may be NULL. */
bool cw_ray_cylinder(CwRay ray, CwVec3 base, double radius, double height, double *distance,
                     CwVec3 *normal);

/* The object's own emitter, else its material's, else the level's default; interned. `own` may be
 * NULL or empty. */
const char *cw_impact_emitter(const CwLevel *level, const char *own, GQuark material);
/* The `own` of what a ray met. In a prefab, the member that was hit has the say before the
 * instance. */
const char *cw_own_emitter(const CwLevel *level, const CwHit *hit);

G_END_DECLS
