#include "sim/weapons/spread.h"

#include "sim/weapons/shot.h"
#include "world/ray.h"

/* Pellets that stay this close together, in metres, meet the same cover. */
#define NARROW 0.02

CwSpread *cw_spread_new(const CwWeapon *weapon, const CwBodyRules *target, double pitch) {
  size_t count = (size_t)weapon->pellets * CW_TABLE_SIZE;
  CwSpread *spread = g_new(CwSpread, 1);
  *spread = (CwSpread){*weapon, *target, pitch, g_new0(CwPellet, count), g_new(CwVec3, count)};
  for (size_t start = 0; start < CW_TABLE_SIZE; start++)
    cw_weapon_draw(weapon, &(uint8_t){(uint8_t)start}, spread->pellets + start * weapon->pellets);
  for (size_t i = 0; i < count; i++)
    spread->directions[i] =
        cw_pellet_ray(weapon, (CwMuzzle){.pitch = pitch}, spread->pellets[i]).direction;
  return spread;
}

void cw_spread_free(CwSpread *spread) {
  if (!spread)
    return;
  g_free(spread->pellets);
  g_free(spread->directions);
  g_free(spread);
}

static double range_of(const CwSpread *spread) {
  return spread->weapon.melee ? spread->weapon.reach + spread->target.radius : spread->weapon.range;
}

static bool meets_target(const CwSpread *spread, CwRay ray, CwVec3 feet, double *distance) {
  return spread->weapon.hits_bodies &&
         cw_ray_cylinder(ray, feet, spread->target.radius, spread->target.height, distance, NULL) &&
         *distance <= range_of(spread);
}

static CwVec3 feet_at(const CwSpread *spread, double distance) {
  return cw_subtract(cw_scale(cw_direction(0, spread->pitch), distance),
                     cw_vec3(0, spread->target.height / 2, 0));
}

static double dealt_by(const CwSpread *spread, int pellet, CwVec3 feet, bool *hits) {
  double distance = 0;
  *hits = meets_target(spread, (CwRay){.direction = spread->directions[pellet]}, feet, &distance);
  return *hits ? spread->pellets[pellet].damage * cw_weapon_falloff(&spread->weapon, distance) : 0;
}

CwLanding cw_spread_landing(const CwSpread *spread, int index, int pellet, double distance) {
  pellet += index * spread->weapon.pellets;
  CwVec3 way = spread->directions[pellet], ahead = cw_direction(0, spread->pitch),
         up = {0, -ahead.z, ahead.y};
  double stretch = distance / MAX(cw_dot(way, ahead), 1e-3);
  CwLanding landing = {spread->pellets[pellet], way.x * stretch, cw_dot(way, up) * stretch};
  landing.dealt = dealt_by(spread, pellet, feet_at(spread, distance), &landing.hits);
  return landing;
}

static CwExtremes extremes_of(const double values[CW_TABLE_SIZE]) {
  CwExtremes extremes = {values[0], 0, values[0]};
  for (int i = 0; i < CW_TABLE_SIZE; i++)
    extremes =
        (CwExtremes){MIN(extremes.least, values[i]), extremes.mean + values[i] / CW_TABLE_SIZE,
                     MAX(extremes.most, values[i])};
  return extremes;
}

CwExtremes cw_spread_full_damage(const CwSpread *spread) {
  double damage[CW_TABLE_SIZE] = {0};
  for (int i = 0; i < CW_TABLE_SIZE * spread->weapon.pellets; i++)
    damage[i / spread->weapon.pellets] += spread->pellets[i].damage;
  return extremes_of(damage);
}

static double shots_to_kill(const CwSpread *spread, const double *damage, int index) {
  int draws = cw_weapon_draws(&spread->weapon), cycle = cw_weapon_cycle(&spread->weapon);
  double in_cycle = 0, health = spread->target.health;
  for (int i = 0; i < cycle; i++)
    in_cycle += damage[(index + i * draws) % CW_TABLE_SIZE];
  if (in_cycle <= 0)
    return INFINITY;
  double cycles = ceil(health / in_cycle) - 1;
  int shots = 0;
  for (health -= cycles * in_cycle; health > 1e-9 && shots < cycle; shots++)
    health -= damage[(index + shots * draws) % CW_TABLE_SIZE];
  return cycles * cycle + shots;
}

/* From the first of so many shots to the one after them. A reload cuts the cooldown short. */
static double seconds_for(const CwWeapon *weapon, double shots) {
  double reloads = weapon->magazine > 0 ? floor(shots / weapon->magazine) : 0;
  return isinf(shots) ? shots
                      : shots * (weapon->fire_time + weapon->cooldown_time) +
                            reloads * (weapon->reload_time - weapon->cooldown_time);
}

CwSpreadResult cw_spread_at(const CwSpread *spread, double distance) {
  double damage[CW_TABLE_SIZE] = {0}, shots[CW_TABLE_SIZE], seconds[CW_TABLE_SIZE];
  int hits = 0, count = CW_TABLE_SIZE * spread->weapon.pellets;
  CwVec3 feet = feet_at(spread, distance);
  for (int i = 0; i < count; i++) {
    bool hit = false;
    damage[i / spread->weapon.pellets] += dealt_by(spread, i, feet, &hit);
    hits += hit;
  }
  for (int i = 0; i < CW_TABLE_SIZE; i++) {
    shots[i] = shots_to_kill(spread, damage, i);
    seconds[i] = seconds_for(&spread->weapon, shots[i] - 1);
  }
  int magazine = MAX(spread->weapon.magazine, 1);
  CwExtremes dealt = extremes_of(damage);
  return (CwSpreadResult){(double)hits / count, dealt, extremes_of(shots),
                          dealt.mean * magazine /
                              fmax(seconds_for(&spread->weapon, magazine), 1e-3),
                          extremes_of(seconds)};
}

double cw_spread_horizon(const CwSpread *spread) {
  static const double round_ones[] = {4, 8, 20, 40, 80, 200, 400, 1000, 2000, 4000, 10000, 20000};
  for (size_t i = 0; i < G_N_ELEMENTS(round_ones); i++)
    if (cw_spread_at(spread, round_ones[i]).on_target < 0.08)
      return round_ones[i];
  return 100000;
}

/* A scattered pellet depends on nothing but the index at which its draws begin, so the first of
 * each pattern stands for all. Drawn ones each have the mean damage. */
static size_t distinct_pellets(const CwSpread *spread, CwPellet *pellets) {
  const CwWeapon *weapon = &spread->weapon;
  if (weapon->spread == CW_SPREAD_FIXED) {
    double mean = cw_spread_full_damage(spread).mean / weapon->pellets;
    for (int i = 0; i < weapon->pellets; i++)
      pellets[i] = (CwPellet){mean, spread->pellets[i].yaw, spread->pellets[i].pitch};
    return (size_t)weapon->pellets;
  }
  for (size_t i = 0; i < CW_TABLE_SIZE; i++) {
    pellets[i] = spread->pellets[i * weapon->pellets];
    pellets[i].damage *= (double)weapon->pellets / CW_TABLE_SIZE;
  }
  return CW_TABLE_SIZE;
}

double cw_spread_expected(const CwSpread *spread, const CwLevel *level, const GPtrArray *props,
                          CwVec3 eye, CwVec3 feet) {
  const CwWeapon *weapon = &spread->weapon;
  CwVec3 way = cw_subtract(cw_add(feet, cw_vec3(0, spread->target.height / 2, 0)), eye);
  CwMuzzle muzzle = {eye, cw_yaw_of(way),
                     cw_arctangent(way.y, cw_length(cw_vec3(way.x, 0, way.z)))};
  g_autoptr(GPtrArray) near = g_ptr_array_new();
  for (guint i = 0; i < props->len; i++) {
    CwBox wide = cw_box_grow(((const CwEntity *)props->pdata[i])->bounds,
                             spread->target.height / 2 + spread->target.radius);
    if (cw_ray_clip((CwRay){eye, way}, wide, &(double){0}, &(double){1}))
      g_ptr_array_add(near, props->pdata[i]);
  }
  bool narrow = cw_radians(MAX(weapon->spread_yaw, weapon->spread_pitch)) * cw_length(way) < NARROW;
  CwPellet pellets[MAX(CW_TABLE_SIZE, CW_MAX_PELLETS)];
  size_t count = distinct_pellets(spread, pellets);
  for (; narrow && count > 1; count--)
    pellets[0].damage += pellets[count - 1].damage;
  double expected = 0;
  for (size_t i = 0; i < count; i++) {
    CwRay ray = cw_pellet_ray(weapon, muzzle, pellets[i]);
    double distance = 0;
    CwHit hit;
    if (meets_target(spread, ray, feet, &distance) &&
        !cw_level_cast_among(level, near, ray, distance, cw_weapon_ray_mask(weapon), &hit))
      expected += pellets[i].damage * cw_weapon_falloff(weapon, distance);
  }
  return expected;
}
