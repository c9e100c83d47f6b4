#include "nav/bake/polygons.h"

void cw_polygons_clear(CwPolygons *polygons) {
  g_free(polygons->vertices);
  g_free(polygons->polygons);
  g_free(polygons->labels);
  g_free(polygons->detail_meshes);
  g_free(polygons->detail_vertices);
  g_free(polygons->detail_triangles);
  *polygons = (CwPolygons){polygons->base, polygons->top};
}
