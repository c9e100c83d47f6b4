#include "effects/profile.h"

#include "world/schemas.h"

double cw_falloff_gain(CwFalloff falloff, double distance) {
  if (distance >= falloff.far)
    return 0;
  if (distance <= falloff.near)
    return 1;
  double beyond = distance - falloff.near, share = beyond / (falloff.far - falloff.near);
  return falloff.near / (falloff.near + falloff.rolloff * beyond) * (1 - share * share);
}

CwProfile *cw_profile_new(const CwLevel *level, const char *name) {
  const CwValue *known = cw_catalog_find(level->catalog, "sound", name);
  CwValue *values = known ? cw_value_ref(known) : cw_fields_complete(cw_sound_schema.fields, NULL);
  CwProfile *profile = g_atomic_rc_box_new(CwProfile);
  *profile = (CwProfile){
      g_intern_string(name),
      values,
      g_ptr_array_new_with_free_func((GDestroyNotify)cw_asset_unref),
      (CwAnchor)cw_choice_index(cw_anchors, cw_value_get_text(values, "anchor")),
      cw_value_get_number(values, "gain_min"),
      cw_value_get_number(values, "gain_max"),
      cw_value_get_number(values, "pitch_min"),
      cw_value_get_number(values, "pitch_max"),
      {cw_value_get_number(values, "near"), cw_value_get_number(values, "far"),
       cw_value_get_number(values, "rolloff")},
      cw_value_get_bool(values, "loop"),
      cw_value_get_number(values, "pause"),
  };
  const CwValue *clips = cw_value_get(values, "clips");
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
