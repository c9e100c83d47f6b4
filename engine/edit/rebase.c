#include "edit/rebase.h"

#include "gen/building.h"
#include "gen/generator.h"
#include "merge/values.h"

/* The edit wins a clash. Any of the three may be NULL, and so may the result. */
static CwValue *rebase_value(const CwValue *base, const CwValue *edited, const CwValue *next) {
  return cw_merge_values(base, edited, next, &(bool){false});
}

static void rebase_entity(const CwEntity *before, const CwEntity *after, void *data) {
  CwLevel *level = data;
  CwId id = before ? before->id : after->id;
  const CwEntity *next = cw_level_entity(level, id);
  if (before && (!next || next->type_name != before->type_name))
    return;
  g_autoptr(CwValue) values = before && after
                                  ? rebase_value(before->values, after->values, next->values)
                                  : cw_value_ref(after ? after->values : NULL);
  cw_level_set_entity(level, id, values);
}

static void displace_newcomers(const CwLevel *base, CwId used, CwLevel *next) {
  g_autoptr(CwLevel) before = cw_level_copy(next);
  g_autoptr(GPtrArray) entities = cw_level_entities(before);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (entity->id >= MIN(used, CW_DISPLACED_IDS) || cw_level_entity(base, entity->id))
      continue;
    cw_level_set_entity(next, entity->id, NULL);
    cw_level_set_entity(next, entity->id + CW_DISPLACED_IDS, entity->values);
  }
  next->next_id = before->next_id;
}

static bool rebase_terrain(const CwTerrain *base, const CwTerrain *edited, CwTerrain *next,
                           GError **error) {
  g_autoptr(GArray) ranges = cw_terrain_ground_changes(base, edited);
  if (ranges->len > 0 && (base->grid.kind != next->grid.kind || base->grid.size != next->grid.size))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the level's grid has changed, so edits to its terrain can't be kept"));
  for (guint i = 0; i < ranges->len; i++)
    CW_EACH_CELL (cell, g_array_index(ranges, CwCellRange, i)) {
      CwColumn before = {0}, after = {0};
      bool was_stored = cw_terrain_stored_ground(base, cell, &before),
           is_stored = cw_terrain_stored_ground(edited, cell, &after);
      if (was_stored == is_stored && cw_column_equal(before, after))
        continue;
      if (!is_stored && next->source)
        cw_terrain_forget(next, cell);
      else if (!cw_terrain_set_column(next, cell, after, error))
        return false;
    }
  return true;
}

CwLevel *cw_level_rebase(const CwLevel *base, const CwLevel *edited, CwLevel *next,
                         GError **error) {
  displace_newcomers(base, edited->next_id, next);
  g_autoptr(CwLevel) level = cw_level_copy(next);
  g_autoptr(CwValue) definitions =
      rebase_value(base->definitions, edited->definitions, next->definitions);
  g_autoptr(CwValue) settings = rebase_value(base->settings, edited->settings, next->settings);
  cw_level_set_definitions(level, definitions);
  cw_level_set_settings(level, settings);
  cw_level_compare_entities(base, edited, rebase_entity, level);
  level->next_id = MAX(edited->next_id, next->next_id);
  if (!rebase_terrain(&base->terrain, &edited->terrain, &level->terrain, error))
    return NULL;
  cw_world_sync(level, NULL);
  cw_level_build(level);
  return g_steal_pointer(&level);
}
