#include "effects/fixtures.h"

static CwFixtureKind kind_of(const CwPart *part) {
  static const char *const types[CW_FIXTURE_KINDS] = {"emitter", "sound", "sound_zone"};
  CwFixtureKind kind = 0;
  while (kind < CW_FIXTURE_KINDS && !g_str_equal(types[kind], part->type))
    kind++;
  return kind;
}

typedef struct {
  GTree *entities;
  bool changed;
} Update;

static void note_entity(const CwEntity *before, const CwEntity *after, void *data) {
  Update *update = data;
  if (before)
    update->changed |= g_tree_remove(update->entities, GUINT_TO_POINTER(before->id));
  for (size_t i = 0; after && i < after->part_count; i++) {
    if (kind_of(&after->parts[i]) < CW_FIXTURE_KINDS) {
      g_tree_insert(update->entities, GUINT_TO_POINTER(after->id), cw_entity_ref(after));
      update->changed = true;
      return;
    }
  }
}

static void note_first(uint64_t id, const void *entity, void *update) {
  note_entity(NULL, entity, update);
}

static gboolean list_parts(void *id, void *value, void *data) {
  const CwEntity *entity = value;
  CwFixtures *fixtures = data;
  for (size_t i = 0; i < entity->part_count; i++) {
    CwFixture fixture = {entity, &entity->parts[i], (uint64_t)entity->id << 32 | i};
    CwFixtureKind kind = kind_of(fixture.part);
    if (kind < CW_FIXTURE_KINDS)
      g_array_append_val(fixtures->lists[kind], fixture);
  }
  return FALSE;
}

static int compare_ids(const void *a, const void *b, void *unused) {
  return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) - (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

bool cw_fixtures_follow(CwFixtures *fixtures, const CwLevel *level) {
  if (fixtures->level && cw_level_same(fixtures->level, level))
    return false;
  g_autoptr(CwLevel) before = fixtures->level;
  fixtures->level = cw_level_copy(level);
  if (!before)
    fixtures->entities = g_tree_new_full(compare_ids, NULL, NULL, (GDestroyNotify)cw_entity_unref);
  Update update = {fixtures->entities, !before};
  if (before)
    cw_level_compare_entities(before, level, note_entity, &update);
  else
    cw_tree_each(&level->entities, 0, UINT64_MAX, note_first, &update);
  if (update.changed) {
    for (int kind = 0; kind < CW_FIXTURE_KINDS; kind++)
      fixtures->lists[kind] = before ? g_array_set_size(fixtures->lists[kind], 0)
                                     : g_array_new(FALSE, FALSE, sizeof(CwFixture));
    g_tree_foreach(fixtures->entities, list_parts, fixtures);
  }
  return !before || before->catalog != level->catalog;
}

void cw_fixtures_clear(CwFixtures *fixtures) {
  for (int kind = 0; kind < CW_FIXTURE_KINDS; kind++)
    g_clear_pointer(&fixtures->lists[kind], g_array_unref);
  g_clear_pointer(&fixtures->entities, g_tree_unref);
  g_clear_pointer(&fixtures->level, cw_level_free);
}

CwBox cw_sound_zone_box(const CwPart *zone) {
  CwVec3 size = cw_value_point(cw_part_get(zone, "size"));
  return (CwBox){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}

double cw_sound_zone_share(const CwPart *zone, CwVec3 point) {
  CwTransform inverse = cw_transform_invert(&zone->transform);
  CwBox box = cw_sound_zone_box(zone);
  CwVec3 local = cw_transform_point(&inverse, point),
         nearest = {CLAMP(local.x, box.low.x, box.high.x), CLAMP(local.y, box.low.y, box.high.y),
                    CLAMP(local.z, box.low.z, box.high.z)};
  double outside = cw_length(cw_transform_vector(&zone->transform, cw_subtract(local, nearest))),
         fade = cw_value_number(cw_part_get(zone, "fade"));
  return outside == 0 ? 1 : outside < fade ? 1 - outside / fade : 0;
}
