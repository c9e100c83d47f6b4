/* Materials and areas in the terrain that nothing defines, and textures that can't be read. */
#include "document/checks/checks.h"

/* The names of one kind that have been looked at. Most spans repeat the one before. */
typedef struct {
  const char *kind;
  GHashTable *seen;
  GQuark latest;
} Names;

static const char *texture_failure(const CwCatalog *catalog, GQuark material) {
  CwAsset *texture = cw_catalog_material(catalog, material)->texture;
  if (!texture || g_str_has_prefix(cw_asset_path(texture), CW_BUILTIN_PREFIX))
    return NULL;
  cw_asset_image(texture);
  return cw_asset_failure(texture);
}

static void check_name(CwInspection *inspection, Names *names, GQuark name, CwCell cell,
                       const CwSpan *span) {
  if (name == names->latest || !name)
    return;
  names->latest = name;
  if (!g_hash_table_add(names->seen, (void *)g_quark_to_string(name)))
    return;
  const CwLevel *level = inspection->level;
  g_autoptr(GError) error = NULL;
  const char *failure =
      g_str_equal(names->kind, "material") ? texture_failure(level->catalog, name) : NULL;
  if (cw_catalog_require(level->catalog, names->kind, g_quark_to_string(name), &error) && !failure)
    return;
  CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
  at.y = cw_metres(span->top[0]);
  cw_problem_place(cw_report(inspection, CW_SEVERITY_ERROR,
                             error ? "unknown_definition" : "missing_asset", _("Terrain: %s"),
                             error ? error->message : failure),
                   at, NULL);
}

static void check_terrain(CwInspection *inspection) {
  const CwTerrain *terrain = &inspection->level->terrain;
  g_autoptr(GArray) chunks = cw_terrain_stored_chunks(terrain);
  g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) area_names = g_hash_table_new(NULL, NULL);
  Names tops = {"material", materials}, sides = {"material", materials},
        areas = {"area", area_names};
  for (guint i = 0; i < chunks->len && cw_progress_check(inspection->progress, NULL); i++) {
    const CwChunk *chunk = cw_terrain_stored_chunk(terrain, g_array_index(chunks, CwCell, i));
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i))) {
      CwColumn column = cw_chunk_column(chunk, cell);
      for (int j = 0; j < column.count; j++) {
        const CwSpan *span = &column.spans[j];
        check_name(inspection, &tops, span->top_material, cell, span);
        check_name(inspection, &sides, span->side_material, cell, span);
        check_name(inspection, &areas, span->area, cell, span);
      }
    }
  }
}

const CwCheck cw_terrain_check = {check_terrain};
