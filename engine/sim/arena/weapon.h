/* A weapon's definition as plain data, and the pellets of a shot. Any thread may call. */
#pragma once

#include "base/size_limits.h"
#include "world/catalog.h"

G_BEGIN_DECLS

#define CW_TABLE_SIZE 256

typedef enum {
  CW_SPREAD_UNIFORM,
  CW_SPREAD_TRIANGULAR,
  CW_SPREAD_ELLIPTICAL,
  CW_SPREAD_FIXED,
} CwSpreadKind;

/* The members mean what the fields of cw_weapon_schema do. Strings are interned. */
typedef struct {
  const char *name, *model, *fire_sound, *reload_sound, *death_cause;
  int pellets, damage_steps;
  double damage;
  CwSpreadKind spread;
  double spread_yaw, spread_pitch;
  bool muzzle_frame;
  double range, falloff_start, falloff_end, falloff_share;
  double fire_time, cooldown_time, reload_time;
  int magazine, ammunition;
  double recoil, recoil_time;
  bool hits_bodies, hits_corpses, hits_props, hits_water;
  bool melee;
  double reach, arc;
  uint8_t table[CW_TABLE_SIZE];
  double pattern[CW_MAX_PELLETS][2];
  const CwScript *script; /* the catalog's; may be NULL */
  /* Which functions that has. One that didn't load has them all, so that any shot says why. */
  bool has_on_fire, has_on_alt_fire, has_on_hit;
} CwWeapon;

/* The angles are offsets from the muzzle's, to the left and up. */
typedef struct {
  double damage, yaw, pitch;
  double delay; /* from the pull of the trigger */
} CwPellet;

typedef struct {
  CwVec3 at;
  double yaw, pitch;
} CwMuzzle;

/* A pull of the trigger, whose pellets a script may spread over time. Each round works them all out
 * again, so this is all that has to be kept. */
typedef struct {
  int tick;      /* since the pull, of the round that is next */
  uint8_t index; /* before the pull */
  bool is_alt;
} CwBurst;

#define CW_ALL_ROUNDS INT32_MAX

/* `values` are the catalog's, which must outlive the weapon if that has a script. */
void cw_weapon_read(CwWeapon *weapon, const CwCatalog *catalog, const char *name,
                    const CwValue *values);
/* Fails, suggesting a name, if the catalog has no such weapon. */
bool cw_weapon_find(CwWeapon *weapon, const CwCatalog *catalog, const char *name, GError **error);

/* In an array of CwWeapon; NULL if there is none. `name` is interned. */
const CwWeapon *cw_weapon_among(const GArray *weapons, const char *name);

/* The built-in pattern: fills in the weapon's number of pellets, and moves the index past the
 * draws. weapons/volley.h heeds a script too. */
void cw_weapon_draw(const CwWeapon *weapon, uint8_t *index, CwPellet *pellets);

CwRay cw_pellet_ray(const CwWeapon *weapon, CwMuzzle muzzle, CwPellet pellet);
/* The fraction of a pellet's damage that is left at a distance. */
double cw_weapon_falloff(const CwWeapon *weapon, double distance);
/* How far a shot has kicked the view up, so many seconds after it. It and its rate start and end
 * at zero, so that the kicks of several shots add up smoothly. */
double cw_weapon_kick(const CwWeapon *weapon, double seconds);

G_END_DECLS
