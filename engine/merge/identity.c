/* Each side gives out ids and names without knowing of the other. Where two new things got the same
 * one, theirs gets another. */
#include "merge/merger.h"

#include "base/text.h"
#include "schema/definitions.h"
#include "world/names.h"
#include "world/references.h"
#include "world/tile.h"

#define MOST_NOTES 10

typedef struct {
  CwId from, to;
} Move;

static bool is_new(const CwMerger *merger, CwId id) {
  return merger->knows_base ? !cw_level_entity(merger->base, id) : id > merger->last_old_id;
}

static char *place_of_tile(const CwEntity *tile) {
  return g_strdup_printf("%d %.0f %.0f %.0f", cw_tile_slot(cw_part_get(tile->parts, CW_KEY_SLOT)),
                         round(tile->at.x * 100) + 0.0, round(tile->at.y * 100) + 0.0,
                         round(tile->at.z * 100) + 0.0);
}

/* A place holds one tile, so new ones there are versions of one thing. Returns place -> id. */
static GHashTable *our_new_tiles(const CwMerger *merger, const GArray *ids) {
  GHashTable *tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < ids->len; i++) {
    const CwEntity *entity = cw_level_entity(merger->sides[CW_OURS], g_array_index(ids, CwId, i));
    if (entity && entity->type->traits & CW_TRAIT_TILE && is_new(merger, entity->id))
      g_hash_table_insert(tiles, place_of_tile(entity), GUINT_TO_POINTER(entity->id));
  }
  return tiles;
}

static bool is_id_taken(const CwMerger *merger, const CwEntity *their) {
  const CwEntity *our = cw_level_entity(merger->sides[CW_OURS], their->id);
  if (!our)
    return their->id > merger->last_old_id && their->id <= cw_level_last_id(merger->sides[CW_OURS]);
  /* With no base, the last entities may be old ones that both sides changed. */
  const CwValue *name = cw_value_get(our->values, CW_KEY_NAME);
  return merger->knows_base || our->type_name != their->type_name ||
         !(cw_distance(our->at, their->at) == 0 ||
           (name && cw_value_equal(name, cw_value_get(their->values, CW_KEY_NAME))));
}

/* Where these overlap, the one with the higher id wins. */
static bool is_layered(const CwEntity *entity) {
  return entity->type->traits & (CW_TRAIT_STRUCTURE | CW_TRAIT_LANDFORM) || entity->type->zone ||
         entity->type == &cw_prefab_type;
}

static GArray *plan_moves(const CwMerger *merger) {
  const CwLevel *ours = merger->sides[CW_OURS], *theirs = merger->sides[CW_THEIRS];
  GArray *moves = g_array_new(false, false, sizeof(Move));
  g_autoptr(GArray) ids = cw_differing_entities(ours, theirs);
  g_autoptr(GHashTable) tiles = our_new_tiles(merger, ids);
  CwId last = MAX(merger->last_old_id, MAX(cw_level_last_id(ours), cw_level_last_id(theirs)));
  bool moves_layers = false;
  for (guint i = 0; i < ids->len; i++) {
    const CwEntity *entity = cw_level_entity(theirs, g_array_index(ids, CwId, i));
    if (!entity || !is_new(merger, entity->id))
      continue;
    g_autofree char *place = entity->type->traits & CW_TRAIT_TILE ? place_of_tile(entity) : NULL;
    Move move = {entity->id, place ? GPOINTER_TO_UINT(g_hash_table_lookup(tiles, place)) : 0};
    if (move.to)
      g_hash_table_remove(tiles, place);
    else if (is_id_taken(merger, entity) || (moves_layers && is_layered(entity)))
      move.to = ++last;
    moves_layers |= move.to && is_layered(entity);
    if (move.to && move.to != move.from)
      g_array_append_val(moves, move);
  }
  return moves;
}

/* Comments and earlier conflicts are all that refer to an entity by its id. */
static void move_references(CwLevel *level, const CwLevel *before, const GArray *moves) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(before);
  for (guint i = 0; i < moves->len; i++) {
    g_autofree char *from = cw_entity_anchor(g_array_index(moves, Move, i).from);
    if (cw_value_get(level->comments, from))
      cw_value_set(cw_value_unshare(&level->comments), from, NULL);
  }
  for (guint i = 0; i < moves->len; i++) {
    Move move = g_array_index(moves, Move, i);
    g_autofree char *from = cw_entity_anchor(move.from), *to = cw_entity_anchor(move.to);
    if (cw_value_get(before->comments, from))
      cw_value_set(level->comments, to, cw_value_ref(cw_value_get(before->comments, from)));
    for (guint j = 0; j < conflicts->len; j++) {
      const CwConflict *conflict = &g_array_index(conflicts, CwConflict, j);
      if (cw_conflict_entity(conflict) != move.from)
        continue;
      g_autoptr(CwValue) moved = cw_value_copy(conflict->values);
      cw_value_set_number(moved, CW_KEY_ENTITY, move.to);
      cw_level_define(level, cw_conflict_schema.name, conflict->name, moved);
    }
  }
}

static void note_move(const CwMerger *merger, const CwEntity *entity, CwId to) {
  g_autofree char *heading =
      cw_entity_heading(merger->sides[CW_THEIRS]->catalog, entity->id, entity->values);
  if (merger->knows_base)
    cw_warn(merger->notes, _("their %s has the id %u now"), heading, to);
  else
    cw_warn(merger->notes,
            _("their %s is taken to be new, and has the id %u now; if both sides moved one entity "
              "instead, delete one of the two"),
            heading, to);
}

static void separate_ids(CwMerger *merger) {
  CwLevel *theirs = merger->sides[CW_THEIRS];
  g_autoptr(CwLevel) before = cw_level_copy(theirs);
  g_autoptr(GArray) moves = plan_moves(merger);
  for (guint i = 0; i < moves->len; i++)
    cw_level_set_entity(theirs, g_array_index(moves, Move, i).from, NULL);
  for (guint i = 0; i < moves->len; i++) {
    Move move = g_array_index(moves, Move, i);
    cw_level_set_entity(theirs, move.to, cw_entity_values(before, move.from));
    if (i < MOST_NOTES)
      note_move(merger, cw_level_entity(before, move.from), move.to);
  }
  if (moves->len > MOST_NOTES)
    cw_warn(merger->notes, _("in all, %u of their entities have new ids"), moves->len);
  move_references(theirs, before, moves);
}

/* `targets` may be NULL. */
static void gather_names(const CwLevel *level, GHashTable *names, GHashTable *targets) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwValue *values = ((const CwEntity *)entities->pdata[i])->values;
    if (cw_value_get(values, CW_KEY_NAME))
      g_hash_table_add(names, g_strdup(cw_value_get_text(values, CW_KEY_NAME)));
    if (targets)
      cw_add_targets(targets, values);
  }
}

/* name -> the ids that have it on one side alone. */
static CwValue *own_names(const CwLevel *level, const CwLevel *other, const GArray *ids) {
  CwValue *holders = cw_value_new_map();
  for (guint i = 0; i < ids->len; i++) {
    CwId id = g_array_index(ids, CwId, i);
    if (*cw_entity_name_in(level, id) &&
        !g_str_equal(cw_entity_name_in(level, id), cw_entity_name_in(other, id)))
      cw_value_append_to(holders, cw_entity_name_in(level, id), cw_value_new_number(id));
  }
  return holders;
}

/* A wire reaches all that have its target's name, so each side's would reach the other's too. */
static void separate_names(CwMerger *merger) {
  CwLevel *ours = merger->sides[CW_OURS], *theirs = merger->sides[CW_THEIRS];
  g_autoptr(GArray) ids = cw_differing_entities(ours, theirs);
  g_autoptr(CwValue) our = own_names(ours, theirs, ids), their = own_names(theirs, ours, ids);
  g_autoptr(GHashTable) old = cw_name_set_new(), taken = cw_name_set_new(),
                        targets = cw_name_set_new();
  if (cw_value_count(our) == 0 || cw_value_count(their) == 0)
    return;
  gather_names(merger->base, old, NULL);
  gather_names(ours, taken, targets);
  gather_names(theirs, taken, targets);
  for (size_t i = 0; i < cw_value_count(their); i++) {
    const char *name = cw_value_key(their, i);
    if (!cw_value_get(our, name) || g_hash_table_contains(old, name) ||
        !g_hash_table_contains(targets, name))
      continue;
    const char *fresh = cw_take_free_name(taken, name);
    CwId id = 0;
    for (size_t j = 0; j < cw_value_count(cw_value_item(their, i)); j++) {
      id = (CwId)cw_value_number(cw_value_item(cw_value_item(their, i), j));
      cw_set_entity_name(theirs, id, fresh);
    }
    cw_follow_new_name(theirs, id, name);
    cw_warn(merger->notes, _("both sides named an entity \"%s\", so theirs is \"%s\" now"), name,
            fresh);
  }
}

static bool share_a_member(const CwLevel *ours, const CwLevel *theirs, const char *group) {
  g_autoptr(GPtrArray) entities = cw_level_entities(ours);
  GQuark name = g_quark_from_string(group);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *our = entities->pdata[i], *their = cw_level_entity(theirs, our->id);
    if (our->group == name && their && their->group == name)
      return true;
  }
  return false;
}

/* The editor names groups itself, and the same on both sides. */
static void separate_groups(CwMerger *merger) {
  CwLevel *ours = merger->sides[CW_OURS], *theirs = merger->sides[CW_THEIRS];
  g_autoptr(GHashTable) taken = cw_name_set_new();
  for (CwMergeSide side = 0; side < CW_SIDES; side++) {
    const CwValue *groups = cw_catalog_list(merger->sides[side]->catalog, CW_KEY_GROUP);
    for (size_t i = 0; i < cw_value_count(groups); i++)
      g_hash_table_add(taken, g_strdup(cw_value_key(groups, i)));
  }
  const CwValue *groups = cw_value_get(ours->definitions, CW_KEY_GROUP);
  for (size_t i = 0; ours->entities.count > 0 && i < cw_value_count(groups); i++) {
    const char *name = cw_value_key(groups, i);
    if (!cw_library_get(theirs->definitions, CW_KEY_GROUP, name) ||
        cw_catalog_find(merger->base->catalog, CW_KEY_GROUP, name) ||
        share_a_member(ours, theirs, name))
      continue;
    const char *fresh = cw_take_free_name(taken, name);
    cw_level_rename(theirs, &(CwSubstitution){CW_KEY_GROUP, name, fresh}, true);
    cw_warn(merger->notes, _("both sides made a group \"%s\", so theirs is \"%s\" now"), name,
            fresh);
  }
}

void cw_merger_separate_newcomers(CwMerger *merger) {
  separate_ids(merger);
  if (!merger->knows_base)
    return;
  separate_names(merger);
  separate_groups(merger);
}
