#include "tools/marquee.h"

#include "workbench/preview.h"

const CwChoice cw_marquee_choices[] = {
    {"objects", N_("Objects")}, {"cells", N_("Cells")}, {"both", N_("Cells and objects")}, {NULL}};

/* NULL if an end is over the sky. */
static CwRegion *ground_region(const CwMarquee *marquee) {
  const CwGrid *grid = &marquee->level->terrain.grid;
  CwPointer far = cw_pointer_at_height(marquee->to, grid, marquee->from->hit.point.y);
  if (marquee->from->over == CW_OVER_NOTHING || far.over == CW_OVER_NOTHING)
    return NULL;
  g_autoptr(CwValue) values = cw_value_new_map();
  cw_value_set(values, "rect",
               cw_rect_to_value(grid, cw_grid_centre(grid, marquee->from->hit.face.cell),
                                cw_grid_centre(grid, far.hit.face.cell)));
  return cw_region_new(marquee->level, values, NULL, NULL);
}

static bool is_boxed(const CwMarquee *marquee, CwVec3 point) {
  double x = 0;
  double y = 0;
  return cw_camera_project(marquee->camera, point, &x, &y) &&
         (x - marquee->from->x) * (x - marquee->to->x) <= 0 &&
         (y - marquee->from->y) * (y - marquee->to->y) <= 0;
}

/* A box within a room is for what is in it, so a room is taken only whole. */
static bool is_in_screen_box(const CwMarquee *marquee, const CwEntity *entity) {
  const CwValue *corners =
      entity->type == &cw_room_type ? cw_value_get(entity->values, CW_KEY_POINTS) : NULL;
  for (size_t i = 0; i < cw_value_count(corners); i++)
    if (!is_boxed(marquee, cw_value_point(cw_value_item(corners, i))))
      return false;
  return is_boxed(marquee, cw_box_centre(entity->bounds));
}

CwSelection *cw_marquee_take(const CwMarquee *marquee) {
  const CwLevel *level = marquee->level;
  CwSelection *selection = cw_selection_new();
  g_autoptr(CwRegion) region = marquee->kind == CW_MARQUEE_OBJECTS ? NULL : ground_region(marquee);
  for (size_t i = 0; region && i < cw_region_cells(region)->len; i++) {
    CwCell cell = g_array_index(cw_region_cells(region), CwRegionCell, i).cell;
    if (cw_terrain_column(&level->terrain, cell).count > 0)
      g_array_append_val(selection->cells, cell);
  }
  g_autoptr(GPtrArray) entities =
      marquee->kind == CW_MARQUEE_CELLS ? g_ptr_array_new() : cw_level_entities(level);
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    bool inside = marquee->kind == CW_MARQUEE_OBJECTS
                      ? is_in_screen_box(marquee, entity)
                      : region && cw_region_cells_hold(cw_region_cells(region),
                                                       cw_grid_cell_at(&level->terrain.grid,
                                                                       entity->at.x, entity->at.z));
    if (inside && entity->bounds.low.y <= marquee->cut_height &&
        !cw_level_is_hidden(level, entity) && !cw_level_is_locked(level, entity))
      g_array_append_val(selection->ids, entity->id);
  }
  cw_selection_add_groups(selection, level);
  return selection;
}

void cw_marquee_draw(const CwMarquee *marquee, CwDebugDraw *drawing) {
  if (marquee->kind != CW_MARQUEE_OBJECTS) {
    g_autoptr(CwRegion) region = ground_region(marquee);
    CwCellLook look = {CW_TINT_SELECTED, CW_FACE_TOP, true, .top = marquee->from->hit.point.y};
    if (region)
      cw_preview_cells(drawing, marquee->level, cw_region_cells(region), marquee->cut_height,
                       &look);
    return;
  }
  CwVec3 corners[4];
  for (int i = 0; i < 4; i++) {
    CwRay ray = cw_camera_ray(marquee->camera, i == 0 || i == 3 ? marquee->from->x : marquee->to->x,
                              i < 2 ? marquee->from->y : marquee->to->y);
    cw_ray_plane(ray, marquee->camera->target, cw_camera_lens(marquee->camera).forward,
                 &corners[i]);
  }
  cw_draw_polygon(drawing, cw_pen(CW_TINT_SELECTED | 0x28, 0, CW_DEPTH_ON_TOP), corners, 4);
  cw_draw_outline(drawing, cw_pen(CW_TINT_SELECTED | 0xff, 1.5F, CW_DEPTH_ON_TOP), corners, 4);
}
