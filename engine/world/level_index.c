/* A level's entities by type. */
#include "world/level.h"

/* The last tree is for the types that aren't built in. */
static size_t place_of(const CwEntityType *type) {
  size_t place = 0;
  while (cw_entity_types[place] && cw_entity_types[place] != type)
    place++;
  g_assert(place <= CW_MOST_BUILTIN_TYPES);
  return place;
}

static const CwEntityType *type_at(size_t place) {
  return cw_entity_types[place] ? cw_entity_types[place] : &cw_custom_type;
}

const CwTree *cw_level_index(const CwLevel *level, const CwEntityType *type) {
  return &level->by_type[place_of(type)];
}

static void set_listed(CwLevel *level, const CwEntity *entity, bool listed) {
  for (size_t i = 0; entity && i <= entity->part_count; i++) {
    const CwEntityType *type = i < entity->part_count ? entity->parts[i].type : entity->type;
    if (type->traits & CW_TRAIT_SCENERY ||
        (type->traits & CW_TRAIT_LANDFORM && type != entity->type))
      continue;
    CwTree *tree = &level->by_type[place_of(type)];
    tree->free_value = (GDestroyNotify)cw_entity_unref;
    if (listed != (cw_tree_get(tree, entity->id) != NULL))
      cw_tree_set(tree, entity->id, listed ? cw_entity_ref(entity) : NULL);
  }
}

void cw_level_reindex(CwLevel *level, const CwEntity *before, const CwEntity *after) {
  set_listed(level, before, false);
  set_listed(level, after, true);
}

typedef struct {
  const CwEntityType *type;
  GArray *found;
} Search;

static void collect(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const Search *search = data;
  for (size_t i = 0; i < entity->part_count; i++)
    if (entity->parts[i].type == search->type)
      g_array_append_vals(search->found, &(CwPartRef){entity, &entity->parts[i]}, 1);
}

GArray *cw_level_parts(const CwLevel *level, const CwEntityType *type) {
  Search search = {type, g_array_new(FALSE, FALSE, sizeof(CwPartRef))};
  cw_tree_each(cw_level_index(level, type), 0, UINT64_MAX, collect, &search);
  return search.found;
}

static int by_key(const void *a, const void *b) {
  uint64_t first = cw_part_key(*(const CwPartRef *)a), second = cw_part_key(*(const CwPartRef *)b);
  return (first > second) - (first < second);
}

GArray *cw_level_parts_where(const CwLevel *level, CwTypeTest test) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(CwPartRef));
  for (size_t i = 0, last = place_of(&cw_custom_type); i <= last; i++)
    if (test(type_at(i)))
      cw_tree_each(&level->by_type[i], 0, UINT64_MAX, collect, &(Search){type_at(i), found});
  g_array_sort(found, by_key);
  return found;
}

bool cw_level_same_where(const CwLevel *a, const CwLevel *b, CwTypeTest test) {
  for (size_t i = 0, last = place_of(&cw_custom_type); i <= last; i++)
    if (a->by_type[i].root != b->by_type[i].root && test(type_at(i)))
      return false;
  return true;
}
