/* A weapon has only 256 patterns, so these statistics enumerate them all and are exact. The target
 * is an upright body, and the shooter aims at its centre. Any thread may call. */
#pragma once

#include "sim/arena/body_rules.h"
#include "sim/arena/weapon.h"
#include "world/level.h"

G_BEGIN_DECLS

/* One pull of the trigger, from one index. */
typedef struct {
  int first, count; /* among the spread's pellets */
  double seconds;   /* until its last round */
  uint8_t next;     /* the index that it leaves */
  int lead, cycle;  /* firing on takes so many shots to enter a cycle, of so many */
} CwSpreadPattern;

/* Every pattern of one trigger of a weapon, fired from the origin at yaw 0. */
typedef struct {
  /* With no script. Its half-angles and damage are the most that the script's pellets have. */
  CwWeapon weapon;
  CwBodyRules target;
  double pitch;
  CwSpreadPattern patterns[CW_TABLE_SIZE];
  bool draws; /* from the table at all */
  int count;
  CwPellet *pellets;
  CwVec3 *directions; /* of each pellet */
  GArray *distinct;   /* CwPellet: one for each direction, with its mean damage in a shot */
  double mean_damage; /* of them all */
} CwSpread;

/* Fails if the weapon's script does at any index, or has no such trigger. */
CwSpread *cw_spread_new(const CwWeapon *weapon, bool is_alt, const CwBodyRules *target,
                        double pitch, GError **error);
void cw_spread_free(CwSpread *spread);

/* How many patterns repeated fire goes round, from index 0. */
static inline int cw_spread_cycle(const CwSpread *spread) {
  return spread->patterns[0].cycle;
}
/* Whether its patterns vary, yet come round so soon that players will notice. */
bool cw_spread_repeats_soon(const CwSpread *spread);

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
  CwExtremes seconds_to_kill; /* from the first pull, with a full magazine, to the last */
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
