#include "nav/diagnose/floor_loss.h"

#include "nav/bake/markers.h"
#include "nav/bake/prop_shape.h"
#include "nav/diagnose/survey.h"
#include "nav/query/graph.h"

/* Every rock covers some ground. A loss is told if it has both this many square metres, and this
 * fraction of what is left. */
#define LEAST_AREA 25.0
#define LEAST_FRACTION 0.4

static void add_tile(uint64_t key, const void *tile, void *floors) {
  const GArray *lost = ((const CwTile *)tile)->lost;
  for (guint i = 0; lost && i < lost->len; i++)
    cw_lost_floors_add(floors, &g_array_index(lost, CwLostFloor, i));
}

static double area_left(const CwNavmesh *navmesh) {
  double area = 0;
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    area += cw_polygon_area(navmesh, polygon);
  return area;
}

static const char *node_of(const CwMesh *mesh, uint32_t triangle) {
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    if (triangle - surface->first_triangle < surface->triangle_count)
      return surface->node;
  }
  return "";
}

/* False if a model asks for it. */
static bool find_cause(const CwBake *bake, const CwLostFloor *floor, CwFloorLoss *loss) {
  if (floor->part) {
    loss->prop = cw_marker_of_key(bake, floor->part);
    loss->node = node_of(cw_part_baked_mesh(loss->prop.part), floor->triangle);
    return true;
  }
  double reach = bake->agent.voxel + bake->agent.voxel_height;
  loss->prop = cw_survey_prop_at(bake->level, floor->at, reach);
  return loss->prop.part && loss->prop.part->model->faces == CW_FACES_AUTOMATIC;
}

GArray *cw_floor_losses(const CwNavmesh *navmesh) {
  const CwBake *bake = navmesh->bake;
  GArray *losses = g_array_new(FALSE, FALSE, sizeof(CwFloorLoss));
  g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(CwLostFloor));
  cw_tree_each(&bake->tiles, 0, UINT64_MAX, add_tile, floors);
  double least = floors->len > 0 ? MAX(LEAST_AREA, LEAST_FRACTION * area_left(navmesh)) : 0;
  for (guint i = 0; i < floors->len; i++) {
    const CwLostFloor *floor = &g_array_index(floors, CwLostFloor, i);
    CwFloorLoss loss = {.is_buried = floor->part != 0,
                        "",
                        floor->columns * bake->agent.voxel * bake->agent.voxel,
                        floor->at};
    if (loss.area >= least && find_cause(bake, floor, &loss))
      g_array_append_val(losses, loss);
  }
  return losses;
}

char *cw_floor_loss_describe(const CwFloorLoss *loss) {
  const char *title = cw_entity_title(loss->prop.entity),
             *model = g_quark_to_string(loss->prop.part->model->name);
  if (!loss->is_buried)
    return g_strdup_printf(
        _("%.0f m² of floor face down and are not walked on, in \"%s\" for one. Flip the faces, or "
          "set `faces` of the model \"%s\" to both; front says that it is meant."),
        loss->area, title, model);
  g_autofree char *shell =
      *loss->node ? g_strdup_printf("%s: %s", title, loss->node) : g_strdup(title);
  return g_strdup_printf(
      _("%.0f m² of floor lie inside the closed shell of \"%s\", which is baked as solid. To keep "
        "them, set `inside` of the model \"%s\" to hollow; solid says that it is meant."),
      loss->area, shell, model);
}
