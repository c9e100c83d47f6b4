#include "present/fixtures.h"

static const CwEntityType *const types[CW_FIXTURE_KINDS] = {&cw_emitter_type, &cw_sound_type,
                                                            &cw_sound_zone_type};

bool cw_fixtures_sync(CwFixtures *fixtures, const CwLevel *level) {
  g_autoptr(CwLevel) before = fixtures->level;
  fixtures->level = cw_level_copy(level);
  for (int kind = 0; kind < CW_FIXTURE_KINDS; kind++) {
    if (before &&
        cw_level_index(before, types[kind])->root == cw_level_index(level, types[kind])->root)
      continue;
    g_clear_pointer(&fixtures->lists[kind], g_array_unref);
    fixtures->lists[kind] = cw_level_parts(level, types[kind]);
  }
  return !before || before->catalog != level->catalog;
}

void cw_fixtures_clear(CwFixtures *fixtures) {
  for (int kind = 0; kind < CW_FIXTURE_KINDS; kind++)
    g_clear_pointer(&fixtures->lists[kind], g_array_unref);
  g_clear_pointer(&fixtures->level, cw_level_free);
}

double cw_sound_zone_fraction(const CwPart *zone, CwVec3 point) {
  CwTransform inverse = cw_transform_invert(&zone->transform);
  CwBox box = cw_part_box(zone);
  CwVec3 local = cw_transform_point(&inverse, point),
         nearest = {CLAMP(local.x, box.low.x, box.high.x), CLAMP(local.y, box.low.y, box.high.y),
                    CLAMP(local.z, box.low.z, box.high.z)};
  double outside = cw_length(cw_transform_vector(&zone->transform, cw_subtract(local, nearest))),
         fade = cw_part_number(zone, CW_KEY_FADE);
  return outside == 0 ? 1 : outside < fade ? 1 - outside / fade : 0;
}
