#include "world/blending.h"

#include "world/facets.h"

/* Grounds blend across a step of no more than this, as at the edge of a generated road. */
enum {
  KERB = CW_UNITS_PER_METRE / 6
};

/* The material of the open top that meets a corner at this height, or 0. */
static GQuark top_at(const CwCatalog *catalog, CwColumn column, int corner, int height) {
  for (int i = column.count - 1; i >= 0; i--)
    if (abs(column.spans[i].top[corner] - height) <= KERB &&
        (i + 1 == column.count || cw_column_face_is_exposed(catalog, column, i, CW_FACE_TOP)))
      return column.spans[i].top_material;
  return 0;
}

int cw_blend_layers(const CwCatalog *catalog, CwTerrainReader *reader, CwCell cell, CwSpan span,
                    CwBlendLayer layers[CW_MAX_CORNERS]) {
  const CwGrid *grid = &reader->terrain->grid;
  int count = 0, others = grid->corners == 4 ? 3 : 2;
  for (int first = 0; first < grid->corners; first++) {
    CwCell other = cell;
    GQuark met[3] = {0};
    int blending = 1;
    for (int step = 0, corner = first; step < others; step++) {
      cw_grid_step_round_corner(grid, &other, &corner);
      GQuark top = top_at(catalog, cw_reader_column(reader, other), corner, span.top[first]);
      bool blends = top == span.top_material || (top && cw_catalog_material(catalog, top)->blends);
      met[step] = blends && top != span.top_material ? top : 0;
      blending += blends;
    }
    for (int step = 0; step < others; step++) {
      int layer = 0;
      while (layer < count && layers[layer].material != met[step])
        layer++;
      if (!met[step] || layer == CW_MAX_CORNERS)
        continue;
      if (layer == count)
        layers[count++] = (CwBlendLayer){met[step]};
      layers[layer].shares[first] += 1.0F / (float)blending;
    }
  }
  return count;
}
