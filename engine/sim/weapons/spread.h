/* A weapon has only 256 patterns, so these statistics enumerate them all and are exact. The target
 * is an upright body, and the shooter aims at its centre. Any thread may call. */
#pragma once

#include "sim/arena/body_rules.h"
#include "sim/arena/weapon.h"
#include "world/level.h"

G_BEGIN_DECLS

/* Every pattern of a weapon, fired from the origin at yaw 0. */
typedef struct {
  CwWeapon weapon;
  CwBodyRules target;
  double pitch;
  CwPellet *pellets;  /* by the starting index, then the pellet */
  CwVec3 *directions; /* likewise */
} CwSpread;

CwSpread *cw_spread_new(const CwWeapon *weapon, const CwBodyRules *target, double pitch);
void cw_spread_free(CwSpread *spread);

typedef struct {
  CwPellet pellet;
  double right, up; /* in metres, where it passes the target's centre as the shooter sees it */
  bool hits;
  double dealt;
} CwLanding;

CwLanding cw_spread_landing(const CwSpread *spread, int index, int pellet, double distance);

typedef struct {
  double least, mean, most;
} CwExtremes;

/* Of a shot whose pellets all hit, before any fall-off. */
CwExtremes cw_spread_full_damage(const CwSpread *spread);

typedef struct {
  double on_target; /* the mean fraction of pellets */
  CwExtremes damage;
  CwExtremes shots_to_kill;   /* firing on from each index; INFINITY where it never does */
  double per_second;          /* the mean damage of firing on and on, with its reloads */
  CwExtremes seconds_to_kill; /* from the first shot, with a full magazine, to the last */
} CwSpreadResult;

CwSpreadResult cw_spread_at(const CwSpread *spread, double distance);
/* A round distance that shows how the weapon fades. */
double cw_spread_horizon(const CwSpread *spread);

/* The mean damage of a shot from `eye` to a target with its feet at a point of the level. `props`
 * are the CwEntity that may be in the way. */
double cw_spread_expected(const CwSpread *spread, const CwLevel *level, const GPtrArray *props,
                          CwVec3 eye, CwVec3 feet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSpread, cw_spread_free)

G_END_DECLS
