/* Tiles that no piece fits, and tilesets that can't be used. */
#include "document/checks/checks.h"

#include "world/tileset.h"

enum {
  MOST_MISFITS = 50
};

static void check_misfits(CwInspection *inspection) {
  g_autoptr(GArray) misfits = cw_level_parts(inspection->level, &cw_misfit_tile_type);
  for (guint i = 0; i < MIN(misfits->len, MOST_MISFITS); i++) {
    CwPartRef tile = g_array_index(misfits, CwPartRef, i);
    cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "tile_misfit",
                               _("No piece of the tileset \"%s\" fits here; \"%s\" comes nearest"),
                               cw_part_text(tile.part, CW_KEY_TILESET),
                               cw_part_text(tile.part, CW_KEY_MODEL)),
                     cw_part_at(tile), tile.entity);
  }
  if (misfits->len > MOST_MISFITS)
    cw_report(inspection, CW_SEVERITY_WARNING, "tile_misfit",
              _("Further tiles that no piece fits: %u"), misfits->len - MOST_MISFITS);
}

/* One for the other kind of grid is no fault, since a project may have both. */
static void check_tilesets(CwInspection *inspection) {
  const CwCatalog *catalog = inspection->level->catalog;
  const CwValue *named = cw_catalog_list(catalog, "tileset");
  for (size_t i = 0; i < cw_value_count(named); i++) {
    g_autoptr(GError) error = NULL;
    cw_tileset_free(cw_tileset_new(catalog, cw_value_key(named, i),
                                   cw_tileset_shape(cw_value_item(named, i)), &error));
    if (error)
      cw_report(inspection, CW_SEVERITY_WARNING, "broken_tileset", "%s", error->message);
  }
}

static void check_tiles(CwInspection *inspection) {
  check_tilesets(inspection);
  check_misfits(inspection);
}

const CwCheck cw_tiles_check = {check_tiles};
