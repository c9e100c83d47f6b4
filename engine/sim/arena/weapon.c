#include "sim/arena/weapon.h"

#include "schema/schemas.h"

/* Recordings and games depend on this very order. */
static void shuffle_table(uint8_t *table) {
  for (int i = 0; i < CW_TABLE_SIZE; i++)
    table[i] = (uint8_t)i;
  uint32_t state = 0xca05e3a7U;
  for (uint32_t i = CW_TABLE_SIZE - 1; i > 0; i--) {
    state = state * 1664525U + 1013904223U;
    uint32_t other = (state >> 16) % (i + 1);
    uint8_t swapped = table[i];
    table[i] = table[other];
    table[other] = swapped;
  }
}

static void read_lists(CwWeapon *weapon, const CwValue *values) {
  const CwValue *table = cw_value_get(values, CW_KEY_RANDOM_TABLE),
                *pattern = cw_value_get(values, CW_KEY_PATTERN);
  shuffle_table(weapon->table);
  for (size_t i = 0; i < MIN(cw_value_count(table), CW_TABLE_SIZE); i++)
    weapon->table[i] = (uint8_t)cw_value_number(cw_value_item(table, i));
  int points = (int)MIN(cw_value_count(pattern), CW_MAX_PELLETS);
  for (int i = 0; i < 2 * points; i++)
    weapon->pattern[i / 2][i % 2] =
        cw_value_number(cw_value_item(cw_value_item(pattern, i / 2), i % 2));
  if (weapon->spread == CW_SPREAD_FIXED && points > 0)
    weapon->pellets = points;
}

static bool defines(const CwScript *script, const char *function) {
  return script && (cw_script_failure(script) || cw_script_defines(script, function));
}

static void read_script(CwWeapon *weapon, const CwScript *script) {
  weapon->script = script;
  weapon->has_on_fire = defines(script, "on_fire");
  weapon->has_on_alt_fire = defines(script, "on_alt_fire");
  weapon->has_on_hit = defines(script, "on_hit");
  weapon->melee &= !weapon->has_on_fire;
}

#define NUMBER(field) .field = cw_value_get_number(values, #field)
#define WHOLE(field) .field = (int)cw_value_get_number(values, #field)
#define FLAG(field) .field = cw_value_get_bool(values, #field)
#define NAME(field) .field = g_intern_string(cw_value_get_text(values, #field))

void cw_weapon_read(CwWeapon *weapon, const CwCatalog *catalog, const char *name,
                    const CwValue *values) {
  *weapon = (CwWeapon){
      .name = g_intern_string(name),
      .spread =
          (CwSpreadKind)cw_choice_index(cw_spread_kinds, cw_value_get_text(values, CW_KEY_SPREAD)),
      NAME(model),
      NAME(fire_sound),
      NAME(reload_sound),
      NAME(death_cause),
      WHOLE(pellets),
      WHOLE(damage_steps),
      NUMBER(damage),
      NUMBER(spread_yaw),
      NUMBER(spread_pitch),
      FLAG(muzzle_frame),
      NUMBER(range),
      NUMBER(falloff_start),
      NUMBER(falloff_end),
      NUMBER(falloff_share),
      NUMBER(fire_time),
      NUMBER(cooldown_time),
      NUMBER(reload_time),
      WHOLE(magazine),
      WHOLE(ammunition),
      NUMBER(recoil),
      NUMBER(recoil_time),
      FLAG(hits_bodies),
      FLAG(hits_corpses),
      FLAG(hits_props),
      FLAG(hits_water),
      FLAG(melee),
      NUMBER(reach),
      NUMBER(arc),
  };
  read_lists(weapon, values);
  read_script(weapon, cw_catalog_script(catalog, cw_value_get_text(values, CW_KEY_SCRIPT)));
  /* A strike is one pellet that draws no angles. */
  if (weapon->melee) {
    weapon->pellets = 1;
    weapon->spread = CW_SPREAD_FIXED;
    weapon->spread_yaw = weapon->spread_pitch = 0;
  }
}

bool cw_weapon_find(CwWeapon *weapon, const CwCatalog *catalog, const char *name, GError **error) {
  const CwValue *values = cw_catalog_require(catalog, "weapon", name, error);
  if (values)
    cw_weapon_read(weapon, catalog, name, values);
  return values != NULL;
}

static int draw(const CwWeapon *weapon, uint8_t *index) {
  return weapon->table[++*index];
}

static double draw_angle(const CwWeapon *weapon, uint8_t *index, double half_angle) {
  int first = draw(weapon, index);
  if (weapon->spread == CW_SPREAD_UNIFORM)
    return (first - 128) / 128.0 * half_angle;
  return (first - draw(weapon, index)) / 255.0 * half_angle;
}

void cw_weapon_draw(const CwWeapon *weapon, uint8_t *index, CwPellet *pellets) {
  for (int i = 0; i < weapon->pellets; i++) {
    CwPellet *pellet = &pellets[i];
    *pellet = (CwPellet){weapon->damage};
    if (weapon->damage_steps > 1)
      pellet->damage *= 1 + draw(weapon, index) % weapon->damage_steps;
    if (weapon->spread == CW_SPREAD_FIXED) {
      pellet->yaw = weapon->pattern[i][0] * weapon->spread_yaw;
      pellet->pitch = weapon->pattern[i][1] * weapon->spread_pitch;
    } else if (weapon->spread == CW_SPREAD_ELLIPTICAL) {
      double bearing = draw(weapon, index) * (360.0 / CW_TABLE_SIZE);
      double radius = sqrt(draw(weapon, index) / 255.0);
      pellet->yaw = radius * cw_cosine(bearing) * weapon->spread_yaw;
      pellet->pitch = radius * cw_sine(bearing) * weapon->spread_pitch;
    } else {
      pellet->yaw = draw_angle(weapon, index, weapon->spread_yaw);
      pellet->pitch = draw_angle(weapon, index, weapon->spread_pitch);
    }
  }
}

CwRay cw_pellet_ray(const CwWeapon *weapon, CwMuzzle muzzle, CwPellet pellet) {
  if (!weapon->muzzle_frame)
    return (CwRay){muzzle.at, cw_direction(muzzle.yaw + pellet.yaw, muzzle.pitch + pellet.pitch)};
  CwTransform frame = cw_transform_make(muzzle.at, muzzle.yaw, muzzle.pitch, 0, cw_vec3(1, 1, 1));
  return (CwRay){muzzle.at, cw_transform_vector(&frame, cw_direction(pellet.yaw, pellet.pitch))};
}

double cw_weapon_falloff(const CwWeapon *weapon, double distance) {
  if (distance <= weapon->falloff_start)
    return 1;
  if (distance >= weapon->falloff_end)
    return weapon->falloff_share;
  return 1 + (weapon->falloff_share - 1) * (distance - weapon->falloff_start) /
                 (weapon->falloff_end - weapon->falloff_start);
}

double cw_weapon_kick(const CwWeapon *weapon, double seconds) {
  const double peak = 0.2;
  double fraction = seconds / weapon->recoil_time;
  if (fraction <= 0 || fraction >= 1)
    return 0;
  double eased = fraction < peak ? fraction / peak : (1 - fraction) / (1 - peak);
  return weapon->recoil * eased * eased * (3 - 2 * eased);
}

const CwWeapon *cw_weapon_among(const GArray *weapons, const char *name) {
  for (guint i = 0; i < weapons->len; i++)
    if (g_array_index(weapons, CwWeapon, i).name == name)
      return &g_array_index(weapons, CwWeapon, i);
  return NULL;
}
