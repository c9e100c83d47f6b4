#include "nav/bake/zones.h"

#include "world/device.h"

#include <string.h>

static void clear_zone(void *zone) {
  g_array_unref(((CwZone *)zone)->outline);
}

GArray *cw_zones_new(void) {
  GArray *zones = g_array_new(FALSE, FALSE, sizeof(CwZone));
  g_array_set_clear_func(zones, clear_zone);
  return zones;
}

static void add_corner(CwZone *zone, CwVec3 corner) {
  g_array_append_val(zone->outline, corner);
  zone->bounds = cw_box_add(zone->bounds, corner);
}

static void outline_box(CwZone *zone, const CwPart *part, double margin) {
  static const int round_the_base[] = {0, 1, 5, 4};
  CwBox box = cw_part_box(part);
  CwVec3 across = cw_scale(cw_normalize(part->transform.x), margin);
  CwVec3 along = cw_scale(cw_normalize(part->transform.z), margin);
  for (size_t i = 0; i < G_N_ELEMENTS(round_the_base); i++) {
    int corner = round_the_base[i];
    CwVec3 outward =
        cw_add(cw_scale(across, corner & 1 ? 1 : -1), cw_scale(along, corner & 4 ? 1 : -1));
    add_corner(zone,
               cw_add(cw_transform_point(&part->transform, cw_box_corner(box, corner)), outward));
  }
  zone->bounds = cw_box_union(zone->bounds, cw_transform_box(&part->transform, box));
}

static void outline_volume(CwZone *zone, const CwPart *part) {
  const CwValue *points = cw_part_get(part, CW_KEY_POINTS);
  for (size_t i = 0; i < cw_value_count(points); i++)
    add_corner(zone, cw_value_point(cw_value_item(points, i)));
  zone->bounds.high.y += cw_part_number(part, CW_KEY_HEIGHT);
}

static CwZone make_zone(const CwBake *bake, CwPartRef marker, CwZoneKind kind) {
  const CwAgent *agent = &bake->agent;
  GQuark area = g_quark_try_string(cw_part_text(marker.part, CW_KEY_AREA));
  CwZone zone = {kind, marker, g_array_new(FALSE, FALSE, sizeof(CwVec3)), cw_box_empty(),
                 cw_areas_find(&bake->areas, area)};
  /* Half a voxel's diagonal keeps a thin blocker from slipping between voxel centres. A door is
   * marked but not eroded, so it brings the agent's radius with it. */
  double thin = agent->voxel * G_SQRT2 / 2;
  if (cw_part_is_floor(marker.part)) {
    outline_box(&zone, marker.part, 0);
    zone.bounds.low.y = zone.bounds.high.y - 2 * agent->voxel_height;
    zone.bounds.high.y += 2 * agent->voxel_height;
    return zone;
  }
  if (kind == CW_ZONE_BOUNDS) {
    /* A floor that its underside stands on is within it. */
    outline_box(&zone, marker.part, 0);
    zone.bounds.low.y -= agent->climb;
    zone.bounds.high.y += agent->voxel_height;
    return zone;
  }
  if (kind == CW_ZONE_VOLUME)
    outline_volume(&zone, marker.part);
  else
    outline_box(&zone, marker.part, kind == CW_ZONE_DOOR ? MAX(agent->radius, thin) : thin);
  /* A zone takes every floor from which the agent's body would reach into it. */
  zone.bounds.low.y -= agent->height;
  return zone;
}

bool cw_type_is_zone(const CwEntityType *type) {
  return type->zone != CW_ZONE_NONE;
}

/* NPCs steer round one that can be pushed. */
static bool is_no_obstacle(const CwPart *part) {
  return part->type == &cw_live_prop_type &&
         (!part->model || part->model->navigation == CW_NAVIGATION_IGNORED ||
          !cw_model_collision_mesh(part->model));
}

void cw_zones_add(GArray *zones, const CwBake *bake, CwPartRef marker) {
  if (!cw_type_is_zone(marker.part->type) || !cw_part_concerns(marker.part, bake->agent.name) ||
      is_no_obstacle(marker.part))
    return;
  CwZone zone = make_zone(bake, marker, marker.part->type->zone);
  if (zone.outline->len >= 3)
    g_array_append_val(zones, zone);
  else
    clear_zone(&zone);
}

static bool zone_equal(const CwZone *a, const CwZone *b) {
  return a->kind == b->kind && a->area == b->area &&
         cw_part_key(a->marker) == cw_part_key(b->marker) && a->bounds.low.y == b->bounds.low.y &&
         a->bounds.high.y == b->bounds.high.y && a->outline->len == b->outline->len &&
         memcmp(a->outline->data, b->outline->data, a->outline->len * sizeof(CwVec3)) == 0;
}

bool cw_zones_equal(const GArray *a, const GArray *b) {
  if (a->len != b->len)
    return false;
  for (guint i = 0; i < a->len; i++)
    if (!zone_equal(&g_array_index(a, CwZone, i), &g_array_index(b, CwZone, i)))
      return false;
  return true;
}

bool cw_zone_contains(const CwZone *zone, CwVec3 point) {
  if (point.y < zone->bounds.low.y || point.y > zone->bounds.high.y)
    return false;
  const CwVec3 *corners = &g_array_index(zone->outline, CwVec3, 0);
  bool inside = false;
  for (guint i = 0, previous = zone->outline->len - 1; i < zone->outline->len; previous = i++) {
    CwVec3 a = corners[previous], b = corners[i];
    if ((a.z > point.z) != (b.z > point.z) &&
        point.x < a.x + (point.z - a.z) * (b.x - a.x) / (b.z - a.z))
      inside = !inside;
  }
  return inside;
}

bool cw_zones_leave_out(const GArray *zones, CwVec3 point) {
  bool has_bounds = false;
  for (guint i = 0; i < zones->len; i++) {
    const CwZone *zone = &g_array_index(zones, CwZone, i);
    if (zone->kind == CW_ZONE_BOUNDS && cw_zone_contains(zone, point))
      return false;
    has_bounds |= zone->kind == CW_ZONE_BOUNDS;
  }
  return has_bounds;
}

CwBox cw_bake_bounds(const CwLevel *level, const char *agent) {
  g_autoptr(GArray) parts = cw_level_parts(level, &cw_bake_bounds_type);
  CwBox bounds = cw_box_empty();
  CW_EACH_PART (ref, parts)
    if (cw_part_concerns(ref->part, agent))
      bounds =
          cw_box_union(bounds, cw_transform_box(&ref->part->transform, cw_part_box(ref->part)));
  return bounds;
}
