#include "present/profile.h"

#include "schema/schemas.h"

double cw_falloff_gain(CwFalloff falloff, double distance) {
  if (distance >= falloff.far)
    return 0;
  if (distance <= falloff.near)
    return 1;
  double beyond = distance - falloff.near, fraction = beyond / (falloff.far - falloff.near);
  return falloff.near / (falloff.near + falloff.rolloff * beyond) * (1 - fraction * fraction);
}

CwProfile *cw_profile_new(const CwLevel *level, const char *name) {
  const CwValue *known = cw_catalog_find(level->catalog, "sound", name);
  CwValue *values = known ? cw_value_ref(known) : cw_fields_complete(cw_sound_schema.fields, NULL);
  CwProfile *profile = g_atomic_rc_box_new(CwProfile);
  *profile = (CwProfile){
      g_intern_string(name),
      values,
      g_ptr_array_new_with_free_func((GDestroyNotify)cw_asset_unref),
      (CwAnchor)cw_choice_index(cw_anchors, cw_value_get_text(values, CW_KEY_ANCHOR)),
      cw_value_get_number(values, CW_KEY_GAIN_MIN),
      cw_value_get_number(values, CW_KEY_GAIN_MAX),
      cw_value_get_number(values, CW_KEY_PITCH_MIN),
      cw_value_get_number(values, CW_KEY_PITCH_MAX),
      {cw_value_get_number(values, CW_KEY_NEAR), cw_value_get_number(values, CW_KEY_FAR),
       cw_value_get_number(values, CW_KEY_ROLLOFF)},
      cw_value_get_bool(values, CW_KEY_LOOP),
      cw_value_get_number(values, CW_KEY_PAUSE),
  };
  const CwValue *clips = cw_value_get(values, CW_KEY_CLIPS);
  for (size_t i = 0; i < (known ? cw_value_count(clips) : 1); i++)
    g_ptr_array_add(profile->clips,
                    cw_assets_get(level->assets, cw_value_text(cw_value_item(clips, i))));
  return profile;
}

CwProfile *cw_profile_ref(const CwProfile *profile) {
  return g_atomic_rc_box_acquire((CwProfile *)profile);
}

static void clear(void *data) {
  CwProfile *profile = data;
  cw_value_unref(profile->values);
  g_ptr_array_unref(profile->clips);
}

void cw_profile_unref(CwProfile *profile) {
  if (profile)
    g_atomic_rc_box_release_full(profile, clear);
}

/* A clip whose file has changed is another asset. */
bool cw_profile_equal(const CwProfile *a, const CwProfile *b) {
  bool equal = a == b || (a->clips->len == b->clips->len && cw_value_equal(a->values, b->values));
  for (guint i = 0; equal && i < a->clips->len; i++)
    equal = a->clips->pdata[i] == b->clips->pdata[i];
  return equal;
}

int cw_choose_clip(GRand *random, int count, int last) {
  if (count == 1 || last < 0 || last >= count)
    return g_rand_int_range(random, 0, count);
  return (last + g_rand_int_range(random, 1, count)) % count;
}
