/* Giving a level a generated world, and giving cells back to it. */
#include "base/json.h"
#include "edit/ops/ops.h"
#include "gen/generator.h"
#include "schema/definitions.h"
#include "schema/schemas.h"

#include <gio/gio.h>

#define HOME_RADIUS 170.0

/* Each has an entry in resources/library/worlds.json. */
const CwChoice cw_world_presets[] = {
    {"isles", N_("Isles")},
    {"highlands", N_("Highlands")},
    {"basalt_coast", N_("Basalt coast")},
    {"canyon", N_("Canyon")},
    {"caverns", N_("Caverns")},
    {"plain", N_("Plain")},
    {NULL},
};

static const CwField world_fields[] = {
    {"preset", CW_FIELD_CHOICE, N_("Preset"), N_("Replaces the level's fields, rules and light"),
     .choices = cw_world_presets},
    {"scenery", CW_FIELD_BOOL, N_("Scenery"),
     N_("Also places the preset's features and a player start"), "false"},
    {NULL},
};

bool cw_edit_require_world(const CwEdit *edit, GError **error) {
  return edit->level->terrain.source ||
         cw_fail(error, CW_ERROR_INVALID, _("the level has no generated world; give it one first"));
}

static CwValue *load_presets(GError **error) {
  const char *path = "/causeway/library/worlds.json";
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, error);
  return bytes ? cw_json_parse(g_bytes_get_data(bytes, NULL), path, 1, error) : NULL;
}

/* The preset is copied into the level, so that a later release is free to change it. */
static bool copy_preset(CwEdit *edit, const CwValue *preset, GError **error) {
  static const char *const kinds[] = {"field", "rule"};
  g_autoptr(CwValue) definitions = cw_value_copy(edit->level->definitions);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const CwValue *named = cw_value_get(preset, kinds[i]);
    CwValue *checked = cw_value_count(named) > 0 ? cw_value_new_map() : NULL;
    cw_value_set(definitions, kinds[i], checked);
    for (size_t j = 0; j < cw_value_count(named); j++) {
      CwValue *values = cw_definition_check(kinds[i], cw_value_key(named, j),
                                            cw_value_item(named, j), CW_UNKNOWN_REFUSE, error);
      if (!values)
        return false;
      cw_value_set(checked, cw_value_key(named, j), values);
    }
  }
  cw_level_set_definitions(edit->level, definitions);
  g_autoptr(CwValue) settings = cw_value_copy(cw_value_get(preset, "settings"));
  cw_value_set_text(settings, "op", "settings");
  return cw_edit_apply(edit, settings, error);
}

/* The fields of a `define` that leave just the preset's, and what says where and how large it is.
 */
static CwValue *reset_to(const CwValue *preset) {
  static const char *const kept[] = {"seed", "size", "closed", "region", NULL};
  CwValue *changes = cw_value_copy(cw_value_get(preset, "world"));
  for (const CwField *field = cw_world_schema.fields; field->name; field++)
    if (!cw_value_get(changes, field->name) && !g_strv_contains(kept, field->name))
      cw_value_set(changes, field->name, cw_value_new_null());
  cw_value_set_number(changes, "version", CW_GENERATOR_VERSION);
  return changes;
}

/* Paints the height at the origin, so that whatever the seed there is land to begin on. */
static bool raise_home(CwEdit *edit, double height, GError **error) {
  const CwLandscape *landscape = cw_world_landscape(edit->level);
  CwSite site = cw_plane_site(&landscape->plane, (CwCell){0, 0});
  double lack = round(height - cw_landscape_value(landscape, CW_LAND_HEIGHT, &site));
  g_autoptr(CwValue) paint = cw_operation_new("paint_field");
  cw_value_set_number(paint, "level",
                      cw_platter_spacing(&landscape->plane.grid, 1) > HOME_RADIUS / 2 ? 1 : 2);
  cw_value_set(paint, "points", cw_value_new_list());
  cw_value_append((CwValue *)cw_value_get(paint, CW_KEY_POINTS), cw_value_new_point(site.centre));
  cw_value_set_number(paint, "amount", lack);
  return lack <= 0 || cw_edit_apply(edit, paint, error);
}

static bool check_fit(const CwLevel *level, const CwValue *given, GError **error) {
  const CwValue *world = cw_catalog_find(level->catalog, "world", CW_WORLD_NAME);
  const CwGrid *grid = &level->terrain.grid;
  if (grid->kind == CW_GRID_SQUARE &&
      cw_choice_index(cw_closures, cw_value_get_text(given, CW_KEY_CLOSED)) > 0)
    return cw_fail(error, CW_ERROR_INVALID, _("only a world of hexes can be closed"));
  bool cut = false;
  CwBox region = cw_world_region(world, grid, &cut);
  return !cut || !cw_value_get(given, CW_KEY_REGION) ||
         cw_fail(error, CW_ERROR_LIMIT,
                 _("the playable region must lie within one lap and hold at most 64 million cells; "
                   "%.0f by %.0f m would fit"),
                 floor(region.high.x - region.low.x), floor(region.high.z - region.low.z));
}

static bool change_world(CwEdit *edit, const CwValue *values, GError **error) {
  const char *name = cw_value_get_text(values, CW_KEY_PRESET);
  if (!name[0] && !edit->level->terrain.source)
    name = "plain";
  g_autoptr(CwValue) presets = name[0] ? load_presets(error) : NULL;
  const CwValue *preset = cw_value_get(presets, name);
  if (name[0] && (!preset || !copy_preset(edit, preset, error)))
    return false;
  g_autoptr(CwValue) given = cw_edit_rest(values, world_fields);
  g_autoptr(CwValue) define = preset ? reset_to(preset) : cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(given); i++)
    cw_value_set(define, cw_value_key(given, i), cw_value_ref(cw_value_item(given, i)));
  cw_value_set_text(define, "op", "define");
  cw_value_set_text(define, "kind", "world");
  cw_value_set_text(define, "name", CW_WORLD_NAME);
  if (!cw_edit_apply(edit, define, error) || !check_fit(edit->level, given, error))
    return false;
  if (cw_value_get(preset, "home") && !raise_home(edit, cw_value_get_number(preset, "home"), error))
    return false;
  return !cw_value_get_bool(values, CW_KEY_SCENERY) ||
         cw_edit_place_scenery(edit, cw_value_get(preset, CW_KEY_SCENERY), error);
}

const CwOperation cw_world_operation = {
    {"world", N_("Change world"),
     N_("Gives the level a generated world, or changes its seed, size, region or other fields"),
     world_fields},
    change_world,
    .open_ended = true};

static bool regenerate(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwRegion) region =
      cw_edit_require_world(edit, error) ? cw_region_new(edit->level, values, NULL, error) : NULL;
  for (guint i = 0; region && i < cw_region_cells(region)->len; i++)
    cw_terrain_forget(&edit->level->terrain,
                      g_array_index(cw_region_cells(region), CwRegionCell, i).cell);
  return region != NULL;
}

const CwOperation cw_regenerate_operation = {
    {"regenerate", N_("Regenerate"),
     N_("Forgets the hand edits of cells, so that the world shows there again"),
     (const CwField[]){{NULL}}},
    regenerate,
    .takes_region = true};
