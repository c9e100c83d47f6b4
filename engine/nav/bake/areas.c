#include "nav/bake/areas.h"

#include <string.h>

#define GROUND_COLOR 0x19b5feffU

void cw_areas_init(CwAreas *areas) {
  for (size_t i = 0; i < G_N_ELEMENTS(areas->items); i++)
    areas->items[i] = (CwArea){
        .cost = 1, .flags = CW_FLAG_WALK, .walkable = true, .color = cw_color(GROUND_COLOR)};
}

/* Whether a pattern in a comma-separated list matches, whatever the case. */
static bool list_matches(const char *patterns, const char *name) {
  if (!*patterns || !*name)
    return false;
  g_autofree char *folded_patterns = g_utf8_casefold(patterns, -1);
  g_autofree char *valid_name = g_utf8_make_valid(name, -1);
  g_autofree char *folded_name = g_utf8_casefold(valid_name, -1);
  g_auto(GStrv) items = g_strsplit(folded_patterns, ",", -1);
  for (char **item = items; *item; item++)
    if (g_pattern_match_simple(g_strstrip(*item), folded_name))
      return true;
  return false;
}

static CwArea read_area(const char *name, const CwValue *values, const char *avoided) {
  const CwValue *mesh_names = cw_value_get(values, CW_KEY_MESH_NAMES);
  CwArea area = {
      .name = g_quark_from_string(name),
      .cost = cw_value_get_number(values, CW_KEY_COST),
      .flags = (uint16_t)((unsigned)cw_value_get_number(values, CW_KEY_FLAGS) & ~CW_FLAG_DISABLED),
      .walkable = cw_value_get_bool(values, CW_KEY_WALKABLE) && !list_matches(avoided, name),
      .mesh_names = g_intern_string(mesh_names ? cw_value_text(mesh_names) : name),
  };
  /* No Detour filter passes a polygon without flags. */
  if (!area.flags)
    area.flags = CW_FLAG_WALK;
  cw_color_parse(cw_value_get_text(values, CW_KEY_COLOR), &area.color);
  return area;
}

static int first_free(const CwAreas *areas) {
  for (int i = 0; i < CW_MAX_AREAS; i++)
    if (!areas->items[i].name)
      return i;
  return -1;
}

static bool place_area(CwAreas *areas, CwArea area, int number, GError **error) {
  if (number < 0)
    return cw_fail(
        error, CW_ERROR_LIMIT,
        _("There are more than %d areas, which is all that Detour can tell apart. Remove some."),
        CW_MAX_AREAS);
  if (areas->items[number].name)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("The areas \"%s\" and \"%s\" both have the number %d. Give one of them "
                     "another, or none."),
                   g_quark_to_string(areas->items[number].name), g_quark_to_string(area.name),
                   number);
  areas->items[number] = area;
  return true;
}

bool cw_areas_resolve(const CwLevel *level, const char *agent, CwAreas *areas, GError **error) {
  const CwValue *list = cw_catalog_list(level->catalog, "area");
  const char *avoided =
      cw_value_get_text(cw_catalog_find(level->catalog, "agent", agent), CW_KEY_AVOIDS);
  cw_areas_init(areas);
  /* Those with a number choose first. */
  for (int pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < cw_value_count(list); i++) {
      const char *name = cw_value_key(list, i);
      const CwValue *values = cw_value_item(list, i), *number = cw_value_get(values, CW_KEY_NUMBER);
      /* A number is not inherited, or no area could be based on another. */
      const CwValue *base = cw_value_get(list, cw_value_get_text(values, CW_KEY_BASE));
      if (base != values && cw_value_equal(number, cw_value_get(base, CW_KEY_NUMBER)))
        number = NULL;
      if ((pass == 0) == (number != NULL) &&
          !place_area(areas, read_area(name, values, avoided),
                      number ? (int)cw_value_number(number) : first_free(areas), error))
        return false;
    }
  return true;
}

bool cw_areas_bake_like(const CwAreas *a, const CwAreas *b) {
  for (int i = 0; i < CW_MAX_AREAS; i++) {
    const CwArea *one = &a->items[i], *other = &b->items[i];
    if (one->name != other->name || one->walkable != other->walkable ||
        one->mesh_names != other->mesh_names)
      return false;
  }
  return true;
}

int cw_areas_find(const CwAreas *areas, GQuark name) {
  for (int i = 0; name && i < CW_MAX_AREAS; i++)
    if (areas->items[i].name == name)
      return i;
  return CW_AREA_GROUND;
}

int cw_areas_match(const CwAreas *areas, const CwSurface *surface) {
  if (surface->area)
    return cw_areas_find(areas, surface->area);
  for (int i = CW_MAX_AREAS - 1; i > CW_AREA_GROUND; i--) {
    const char *patterns = areas->items[i].mesh_names;
    if (patterns &&
        (list_matches(patterns, surface->material) || list_matches(patterns, surface->node)))
      return i;
  }
  return CW_AREA_GROUND;
}
