#include "nav/markers.h"

#include <string.h>

static const char *const marker_types[] = {"link", "volume",       "blocker", "door", "promise",
                                           "goal", "player_start", "spawner", NULL};

bool cw_entity_has_markers(const CwEntity *entity) {
  for (size_t i = 0; i < entity->part_count; i++)
    if (g_strv_contains(marker_types, entity->parts[i].type))
      return true;
  return false;
}

bool cw_part_concerns(const CwPart *part, const char *agent) {
  const char *only = cw_value_text(cw_part_get(part, "agent"));
  return !*only || strcmp(only, agent) == 0;
}

typedef struct {
  const char *type, *agent;
  GArray *markers;
} Search;

static void collect(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  Search *search = data;
  for (size_t i = 0; i < entity->part_count; i++) {
    CwMarker marker = {entity, &entity->parts[i]};
    if (marker.part->type == search->type && cw_part_concerns(marker.part, search->agent))
      g_array_append_val(search->markers, marker);
  }
}

GArray *cw_markers_find(const CwBake *bake, const char *type) {
  Search search = {g_intern_string(type), bake->agent.name,
                   g_array_new(FALSE, FALSE, sizeof(CwMarker))};
  cw_tree_each(&bake->markers, 0, UINT64_MAX, collect, &search);
  return search.markers;
}

uint64_t cw_marker_key(CwMarker marker) {
  return cw_marker_key_of(marker.entity->id, (uint32_t)(marker.part - marker.entity->parts));
}

CwMarker cw_marker_of_key(const CwBake *bake, uint64_t key) {
  const CwEntity *entity = cw_tree_get(&bake->markers, key >> 32);
  return (CwMarker){entity, &entity->parts[key & UINT32_MAX]};
}
