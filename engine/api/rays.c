#include "api/rays.h"

#include "sim/weapons/shot.h"

static unsigned mask_of(unsigned meets) {
  return (meets & CAUSEWAY_MEET_TERRAIN ? CW_RAY_SOLID : 0) |
         (meets & CAUSEWAY_MEET_LIQUIDS ? CW_RAY_LIQUID : 0) |
         (meets & CAUSEWAY_MEET_PROPS ? CW_RAY_SHAPES : 0) |
         (meets & CAUSEWAY_MEET_DOORS ? CW_RAY_DOORS : 0);
}

/* Puts the reach in `hit`. */
static bool aim(CwApiRay given, CwRay *ray, CwHit *hit) {
  *ray = (CwRay){cw_api_vector(given.from), cw_normalize(cw_api_vector(given.direction))};
  *hit = (CwHit){.distance = fmin(given.reach, 4 * CW_MAX_COORDINATE)};
  if (cw_is_in_world(given.from) && cw_length(ray->direction) > 0.5 && given.reach > 0)
    return true;
  cw_api_refuse(_("a ray needs a start in the world, a direction, and a reach above 0"));
  return false;
}

static const CausewayHit *show(const CwHit *own, CwActorId actor, CausewayHit *hit) {
  *hit = (CausewayHit){sizeof *hit,
                       own->distance,
                       cw_api_point(own->point),
                       cw_api_point(own->normal),
                       cw_api_text(g_quark_to_string(own->material)),
                       own->entity,
                       actor};
  return hit;
}

const CausewayHit *cw_api_cast(const CwLevel *level, CwApiRay ray, CausewayHit *hit) {
  CwRay aimed;
  CwHit own;
  return aim(ray, &aimed, &own) &&
                 cw_level_cast(level, aimed, own.distance, mask_of(ray.meets), &own)
             ? show(&own, CW_NOBODY, hit)
             : NULL;
}

const CausewayHit *cw_api_cast_in(const CwScene *scene, CwApiRay ray, CwActorId ignored,
                                  CausewayHit *hit) {
  CwRay aimed;
  CwHit own;
  CwActorId met = CW_NOBODY;
  return aim(ray, &aimed, &own) &&
                 cw_scene_cast(scene, aimed, mask_of(ray.meets), ray.meets & CAUSEWAY_MEET_BODIES,
                               ignored, &own, &met)
             ? show(&own, met, hit)
             : NULL;
}
