/* What a limit leaves out: parts of prefabs and features, and NPCs. */
#include "document/checks/checks.h"

#include "gen/feature.h"

typedef struct {
  CwInspection *inspection;
  GHashTable *reported; /* one prefab may be placed a thousand times */
  double npcs;
  const CwEntity *last_spawner;
} Tally;

static const char *loss_of(const CwLevel *level, const CwEntity *entity) {
  if (entity->overflow == CW_OVERFLOW_PARTS)
    return _("it has more than the limit of 10,000 parts, and the rest are left out");
  if (entity->overflow == CW_OVERFLOW_DEPTH)
    return _("its prefabs nest deeper than the limit of 64 levels, and the rest are left out");
  if (entity->overflow == CW_OVERFLOW_CYCLE)
    return _("a prefab in it holds itself, and is left out there");
  if (entity->type->traits & CW_TRAIT_LANDFORM &&
      cw_feature_is_cut(level->catalog, &level->terrain.grid, entity->values))
    return _("it passes the limit of 2,000 parts, 1,000 points or members, 8 levels or 20 km of "
             "curve, and the rest is left out");
  return NULL;
}

static void tally_entity(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  Tally *tally = data;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++)
    if (part->type == &cw_spawner_type) {
      tally->npcs += cw_part_number(part, CW_KEY_COUNT);
      tally->last_spawner = entity;
    }
  const char *loss = loss_of(tally->inspection->level, entity);
  const char *prefab = cw_value_get_text(entity->values, CW_KEY_PREFAB);
  if (loss && (!*prefab || g_hash_table_add(tally->reported, (char *)prefab)))
    cw_problem_place(cw_report(tally->inspection, CW_SEVERITY_ERROR, "over_limit",
                               _("%s (entity %u): %s"), cw_entity_title(entity), entity->id, loss),
                     entity->at, entity);
}

static void check_limits(CwInspection *inspection) {
  g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
  Tally tally = {inspection, reported};
  cw_tree_each(&inspection->level->entities, 0, UINT64_MAX, tally_entity, &tally);
  if (tally.npcs > CW_MAX_NPCS)
    cw_problem_place(cw_report(inspection, CW_SEVERITY_ERROR, "over_limit",
                               _("The spawners have %.0f NPCs, and the limit is %d."), tally.npcs,
                               CW_MAX_NPCS),
                     tally.last_spawner->at, tally.last_spawner);
}

const CwCheck cw_limits_check = {check_limits};
