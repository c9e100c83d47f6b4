#include "formats/navmesh_sidecar.h"

#include "nav/bake/zones.h"
#include "schema/schemas.h"
#include "world/device.h"

#include <string.h>

#define FORMAT_NAME "causeway-navmesh"

static CwValue *describe_agent(const CwAgent *agent) {
  CwValue *map = cw_value_new_map();
  cw_value_set_text(map, "name", agent->name);
  cw_value_set_number(map, "radius", agent->radius);
  cw_value_set_number(map, "height", agent->height);
  cw_value_set_number(map, "climb", agent->climb);
  cw_value_set_number(map, "slope", agent->slope);
  cw_value_set_number(map, "voxel", agent->voxel);
  cw_value_set_number(map, "voxel_height", agent->voxel_height);
  cw_value_set_number(map, "tile", agent->tile);
  return map;
}

static CwValue *describe_areas(const CwAreas *areas) {
  CwValue *list = cw_value_new_list();
  for (int i = 0; i < CW_MAX_AREAS; i++) {
    const CwArea *area = &areas->items[i];
    if (!area->name || !area->walkable)
      continue;
    CwValue *map = cw_value_new_map();
    cw_value_set_text(map, "name", g_quark_to_string(area->name));
    cw_value_set_number(map, "number", i);
    cw_value_set_number(map, "cost", area->cost);
    cw_value_set_number(map, "flags", area->flags);
    cw_value_append(list, map);
  }
  return list;
}

static void set_key(CwValue *map, uint64_t key) {
  cw_value_set_number(map, "id", (double)(key >> 32));
  if (key & UINT32_MAX)
    cw_value_set_number(map, "member", (double)(key & UINT32_MAX));
}

static CwValue *describe_links(const GArray *links) {
  CwValue *list = cw_value_new_list();
  for (guint i = 0; i < links->len; i++) {
    const CwLinkPolygon *link = &g_array_index(links, CwLinkPolygon, i);
    CwValue *map = cw_value_new_map();
    set_key(map, link->key);
    cw_value_set_text(map, "kind", cw_link_kind_name(link->kind));
    cw_value_set_number(map, "polygon", link->polygon);
    cw_value_append(list, map);
  }
  return list;
}

static CwValue *describe_door(const CwTileSet *set, CwPartRef door) {
  CwValue *map = cw_value_new_map(), *polygons = cw_value_new_list();
  for (guint i = 0; i < set->doors->len; i++) {
    const CwDoorPolygon *item = &g_array_index(set->doors, CwDoorPolygon, i);
    if (item->door == cw_part_key(door))
      cw_value_append(polygons, cw_value_new_number(item->polygon));
  }
  int area = cw_areas_find(&set->areas, g_quark_try_string(cw_part_text(door.part, CW_KEY_AREA)));
  set_key(map, cw_part_key(door));
  cw_value_set_text(map, "name", cw_part_text(door.part, CW_KEY_NAME));
  cw_value_set_bool(map, "open", !cw_part_starts_shut(door.part));
  cw_value_set_number(map, "flags", set->areas.items[area].flags);
  cw_value_set(map, "polygons", polygons);
  return map;
}

CwValue *cw_navmesh_sidecar(const CwNavmesh *navmesh) {
  g_autoptr(CwTileSet) set = cw_navmesh_to_tile_set(navmesh);
  const CwBake *bake = cw_navmesh_source(navmesh);
  CwValue *sidecar = cw_value_new_map(), *doors = cw_value_new_list();
  for (guint i = 0; bake && i < bake->zones->len; i++) {
    const CwZone *zone = &g_array_index(bake->zones, CwZone, i);
    if (zone->kind == CW_ZONE_DOOR)
      cw_value_append(doors, describe_door(set, zone->marker));
  }
  cw_value_set_text(sidecar, "format", FORMAT_NAME);
  cw_value_set_number(sidecar, "version", CW_NAVMESH_SIDECAR_VERSION);
  cw_value_set_point(sidecar, "origin", set->origin);
  cw_value_set(sidecar, "agent", describe_agent(&set->agent));
  cw_value_set(sidecar, "areas", describe_areas(&set->areas));
  cw_value_set(sidecar, "doors", doors);
  if (set->links->len > 0)
    cw_value_set(sidecar, "links", describe_links(set->links));
  return sidecar;
}

static const CwField sidecar_fields[] = {
    {"origin", CW_FIELD_POINT, .required = true},
    {"agent", CW_FIELD_MAP},
    {"areas", CW_FIELD_LIST},
    {"doors", CW_FIELD_LIST},
    {"links", CW_FIELD_LIST},
    {NULL},
};

static bool read_area(const CwValue *item, CwAreas *areas, GError **error) {
  g_autoptr(CwValue) checked =
      cw_fields_check(cw_area_schema.fields, NULL, item, CW_UNKNOWN_KEEP, error);
  if (!checked)
    return false;
  if (!cw_value_get(checked, "number"))
    return cw_fail(error, CW_ERROR_INVALID, _("it has no number"));
  g_autoptr(CwValue) values = cw_fields_complete(cw_area_schema.fields, checked);
  CwArea *area = &areas->items[(int)cw_value_get_number(values, "number")];
  area->name = g_quark_from_string(cw_value_get_text(values, "name"));
  area->cost = cw_value_get_number(values, "cost");
  area->flags = (uint16_t)cw_value_get_number(values, "flags");
  return true;
}

static uint32_t whole_number(const CwValue *value) {
  return (uint32_t)CLAMP(cw_value_number(value), 0, UINT32_MAX);
}

static uint64_t key_of(const CwValue *item) {
  return cw_part_key_of(whole_number(cw_value_get(item, "id")),
                        whole_number(cw_value_get(item, "member")));
}

/* One of a kind that is not known counts as a jump. */
static void read_link(const CwValue *item, GArray *links) {
  CwLinkPolygon link = {key_of(item), CW_LINK_TELEPORTER,
                        whole_number(cw_value_get(item, "polygon"))};
  while (link.kind > CW_LINK_JUMP &&
         !g_str_equal(cw_link_kind_name(link.kind), cw_value_get_text(item, "kind")))
    link.kind--;
  g_array_append_val(links, link);
}

static void read_door(const CwValue *door, GArray *doors) {
  uint64_t key = key_of(door);
  const CwValue *polygons = cw_value_get(door, "polygons");
  for (size_t i = 0; i < cw_value_count(polygons); i++) {
    CwDoorPolygon item = {key, whole_number(cw_value_item(polygons, i))};
    g_array_append_val(doors, item);
  }
}

bool cw_navmesh_sidecar_read(const CwValue *sidecar, CwTileSet *set, GError **error) {
  if (strcmp(cw_value_get_text(sidecar, "format"), FORMAT_NAME) != 0)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("this is not a navmesh's sidecar: its \"format\" isn't \"%s\""), FORMAT_NAME);
  double version = cw_value_get_number(sidecar, "version");
  if (version != CW_NAVMESH_SIDECAR_VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("the sidecar has version %g; this program reads version %d"), version,
                   CW_NAVMESH_SIDECAR_VERSION);
  g_autoptr(CwValue) values =
      cw_fields_check(sidecar_fields, NULL, sidecar, CW_UNKNOWN_KEEP, error);
  if (!values)
    return false;
  const char *agent = cw_value_get_text(cw_value_get(values, "agent"), "name");
  const CwValue *areas = cw_value_get(values, "areas"), *doors = cw_value_get(values, "doors");
  set->origin = cw_value_get_point(values, "origin");
  set->agent.climb = cw_value_get_number(cw_value_get(values, "agent"), "climb");
  set->agent.name = *agent ? g_intern_string(agent) : set->agent.name;
  for (size_t i = 0; i < cw_value_count(areas); i++)
    if (!read_area(cw_value_item(areas, i), &set->areas, error)) {
      g_prefix_error(error, _("area %zu: "), i + 1);
      return false;
    }
  for (size_t i = 0; i < cw_value_count(doors); i++)
    read_door(cw_value_item(doors, i), set->doors);
  for (size_t i = 0; i < cw_value_count(cw_value_get(values, "links")); i++)
    read_link(cw_value_item(cw_value_get(values, "links"), i), set->links);
  return true;
}
