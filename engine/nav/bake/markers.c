#include "nav/bake/markers.h"

bool cw_part_concerns(const CwPart *part, const char *agent) {
  const char *only = cw_part_text(part, CW_KEY_AGENT);
  return !*only || strcmp(only, agent) == 0;
}

GArray *cw_markers_find(const CwBake *bake, const CwEntityType *type) {
  g_autoptr(GArray) all = cw_level_parts(bake->level, type);
  GArray *markers = g_array_new(FALSE, FALSE, sizeof(CwPartRef));
  CW_EACH_PART (marker, all)
    if (cw_part_concerns(marker->part, bake->agent.name))
      g_array_append_vals(markers, marker, 1);
  return markers;
}

CwPartRef cw_marker_of_key(const CwBake *bake, uint64_t key) {
  const CwEntity *entity = cw_level_entity(bake->level, (CwId)(key >> 32));
  return (CwPartRef){entity, &entity->parts[key & UINT32_MAX]};
}
