#include "sim/weapons/spread.h"

#include "sim/weapons/shot.h"
#include "sim/weapons/volley.h"
#include "world/ray.h"

/* Pellets that stay this close together, in metres, meet the same cover. */
#define NARROW 0.02
/* As the fields of the half-angles allow. */
#define WIDEST 80

static bool enumerate(CwSpread *spread, const CwWeapon *weapon, bool is_alt, GError **error) {
  g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(CwPellet));
  for (int index = 0; index < CW_TABLE_SIZE; index++) {
    CwPellet pellets[CW_MAX_PELLETS];
    CwVolley volley = {weapon, is_alt, (uint8_t)index, .pellets = pellets};
    if (!cw_volley_fire(&volley, error))
      return false;
    CwSpreadPattern *pattern = &spread->patterns[index];
    *pattern = (CwSpreadPattern){(int)all->len, volley.count, .next = volley.index};
    spread->draws |= volley.uses_table;
    for (int i = 0; i < volley.count; i++)
      pattern->seconds = MAX(pattern->seconds, pellets[i].delay);
    g_array_append_vals(all, pellets, (guint)volley.count);
  }
  spread->count = (int)all->len;
  spread->pellets = g_array_steal(all, NULL);
  return true;
}

/* A script may draw more often at one index than at another, so not every index lies on a cycle. */
static void find_cycles(CwSpread *spread) {
  for (int start = 0; start < CW_TABLE_SIZE; start++) {
    int reached[CW_TABLE_SIZE] = {0}, shots = 0, index = start;
    for (; !reached[index]; index = spread->patterns[index].next)
      reached[index] = ++shots;
    spread->patterns[start].lead = reached[index] - 1;
    spread->patterns[start].cycle = shots - reached[index] + 1;
  }
}

static void measure_pellets(CwSpread *spread) {
  CwWeapon *weapon = &spread->weapon;
  weapon->spread = CW_SPREAD_UNIFORM;
  weapon->melee = false;
  weapon->damage_steps = 1;
  weapon->damage = weapon->spread_yaw = weapon->spread_pitch = 0;
  for (const CwPellet *pellet = spread->pellets; pellet < spread->pellets + spread->count;
       pellet++) {
    weapon->damage = MAX(weapon->damage, pellet->damage);
    weapon->spread_yaw = MAX(weapon->spread_yaw, MIN(fabs(pellet->yaw), WIDEST));
    weapon->spread_pitch = MAX(weapon->spread_pitch, MIN(fabs(pellet->pitch), WIDEST));
  }
}

static int compare_angles(const void *one, const void *other) {
  const CwPellet *a = one, *b = other;
  return a->yaw != b->yaw ? (a->yaw > b->yaw) - (a->yaw < b->yaw)
                          : (a->pitch > b->pitch) - (a->pitch < b->pitch);
}

/* A scattered pellet depends on nothing but the index at which its draws begin, so most recur. */
static GArray *merge_pellets(const CwSpread *spread) {
  GArray *merged = g_array_new(FALSE, FALSE, sizeof(CwPellet));
  g_array_sort(g_array_append_vals(merged, spread->pellets, (guint)spread->count), compare_angles);
  CwPellet *pellets = (CwPellet *)(void *)merged->data;
  guint kept = 0;
  for (guint i = 0; i < merged->len; i++) {
    CwPellet pellet = pellets[i];
    if (kept == 0 || compare_angles(&pellets[kept - 1], &pellet) != 0)
      pellets[kept++] = (CwPellet){0, pellet.yaw, pellet.pitch};
    pellets[kept - 1].damage += pellet.damage / CW_TABLE_SIZE;
  }
  return g_array_set_size(merged, kept);
}

CwSpread *cw_spread_new(const CwWeapon *weapon, bool is_alt, const CwBodyRules *target,
                        double pitch, GError **error) {
  g_autoptr(CwSpread) spread = g_new(CwSpread, 1);
  *spread = (CwSpread){*weapon, *target, pitch};
  spread->weapon.script = NULL;
  if (!enumerate(spread, weapon, is_alt, error))
    return NULL;
  find_cycles(spread);
  if (is_alt || weapon->has_on_fire)
    measure_pellets(spread);
  spread->distinct = merge_pellets(spread);
  spread->mean_damage = cw_spread_full_damage(spread).mean;
  spread->directions = g_new(CwVec3, spread->count + 1);
  for (int i = 0; i < spread->count; i++)
    spread->directions[i] =
        cw_pellet_ray(weapon, (CwMuzzle){.pitch = pitch}, spread->pellets[i]).direction;
  return g_steal_pointer(&spread);
}

void cw_spread_free(CwSpread *spread) {
  if (!spread)
    return;
  g_free(spread->pellets);
  g_free(spread->directions);
  g_clear_pointer(&spread->distinct, g_array_unref);
  g_free(spread);
}

bool cw_spread_repeats_soon(const CwSpread *spread) {
  return spread->draws && cw_spread_cycle(spread) < 32;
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
  pellet += spread->patterns[index].first;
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
  for (int index = 0; index < CW_TABLE_SIZE; index++)
    for (int i = 0; i < spread->patterns[index].count; i++)
      damage[index] += spread->pellets[spread->patterns[index].first + i].damage;
  return extremes_of(damage);
}

/* `bursts` gets the time that the rounds of all but the last shot take. */
static double shots_to_kill(const CwSpread *spread, const double *damage, int index,
                            double *bursts) {
  const CwSpreadPattern *patterns = spread->patterns;
  double health = spread->target.health, shots = 0, last = 0;
  int lead = patterns[index].lead, cycle = patterns[index].cycle;
  for (int i = 0; health > 1e-9 && i < lead + cycle; i++, shots++) {
    if (i == lead) {
      double dealt = 0, seconds = 0;
      for (int j = 0; j < cycle; j++, index = patterns[index].next) {
        dealt += damage[index];
        seconds += patterns[index].seconds;
      }
      if (dealt <= 0)
        return INFINITY;
      double cycles = ceil(health / dealt) - 1;
      health -= cycles * dealt;
      shots += cycles * cycle;
      *bursts += cycles * seconds;
      if (health <= 1e-9)
        break;
    }
    health -= damage[index];
    *bursts += last;
    last = patterns[index].seconds;
    index = patterns[index].next;
  }
  return shots;
}

/* From the first of so many shots to the one after them. A reload cuts the cooldown short. */
static double seconds_for(const CwWeapon *weapon, double shots) {
  double reloads = weapon->magazine > 0 ? floor(shots / weapon->magazine) : 0;
  return isinf(shots) ? shots
                      : shots * (weapon->fire_time + weapon->cooldown_time) +
                            reloads * (weapon->reload_time - weapon->cooldown_time);
}

CwSpreadResult cw_spread_at(const CwSpread *spread, double distance) {
  double damage[CW_TABLE_SIZE] = {0}, shots[CW_TABLE_SIZE], seconds[CW_TABLE_SIZE], mean_burst = 0;
  int hits = 0;
  CwVec3 feet = feet_at(spread, distance);
  for (int index = 0; index < CW_TABLE_SIZE; index++) {
    const CwSpreadPattern *pattern = &spread->patterns[index];
    mean_burst += pattern->seconds / CW_TABLE_SIZE;
    for (int i = 0; i < pattern->count; i++) {
      bool hit = false;
      damage[index] += dealt_by(spread, pattern->first + i, feet, &hit);
      hits += hit;
    }
  }
  for (int i = 0; i < CW_TABLE_SIZE; i++) {
    double bursts = 0;
    shots[i] = shots_to_kill(spread, damage, i, &bursts);
    seconds[i] = seconds_for(&spread->weapon, shots[i] - 1) + bursts;
  }
  int magazine = MAX(spread->weapon.magazine, 1);
  CwExtremes dealt = extremes_of(damage);
  return (CwSpreadResult){
      (double)hits / MAX(spread->count, 1), dealt, extremes_of(shots),
      dealt.mean * magazine /
          fmax(seconds_for(&spread->weapon, magazine) + magazine * mean_burst, 1e-3),
      extremes_of(seconds)};
}

double cw_spread_horizon(const CwSpread *spread) {
  static const double round_ones[] = {4, 8, 20, 40, 80, 200, 400, 1000, 2000, 4000, 10000, 20000};
  for (size_t i = 0; i < G_N_ELEMENTS(round_ones); i++)
    if (cw_spread_at(spread, round_ones[i]).on_target < 0.08)
      return round_ones[i];
  return 100000;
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
  double expected = 0;
  for (guint i = 0; i < (narrow ? 1 : spread->distinct->len); i++) {
    CwPellet pellet =
        narrow ? (CwPellet){spread->mean_damage} : g_array_index(spread->distinct, CwPellet, i);
    CwRay ray = cw_pellet_ray(weapon, muzzle, pellet);
    double distance = 0;
    CwHit hit;
    if (meets_target(spread, ray, feet, &distance) &&
        !cw_level_cast_among(level, near, ray, distance, cw_weapon_ray_mask(weapon), &hit))
      expected += pellet.damage * cw_weapon_falloff(weapon, distance);
  }
  return expected;
}
