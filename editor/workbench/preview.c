#include "workbench/preview.h"

/* Past these a preview is only outlined, so that it keeps up with the pointer. */
enum {
  MOST_FILLED_CELLS = 6000,
  MOST_GHOST_TRIANGLES = 6000
};

static void level_outline(const CwGrid *grid, CwCell cell, double height, CwVec3 *corners) {
  for (int corner = 0; corner < grid->corners; corner++)
    corners[corner] = cw_add(cw_grid_corner(grid, cell, corner), cw_vec3(0, height, 0));
}

/* From the centre, as the face itself is made. */
static void fill_face(CwDebugDraw *drawing, CwPen pen, const CwVec3 *corners, int count) {
  CwVec3 centre = {0, 0, 0};
  for (int i = 0; i < count; i++)
    centre = cw_add(centre, cw_scale(corners[i], 1.0 / count));
  for (int i = 0; i < count; i++)
    cw_draw_triangle(drawing, pen, centre, corners[i], corners[(i + 1) % count]);
}

void cw_preview_face(CwDebugDraw *drawing, const CwLevel *level, const CwPointer *pointer) {
  if (pointer->over == CW_OVER_NOTHING || pointer->over == CW_OVER_ENTITY)
    return;
  const CwGrid *grid = &level->terrain.grid;
  const CwFace *face = &pointer->hit.face;
  const CwSpan *span = pointer->over == CW_OVER_TERRAIN ? cw_pointer_span(pointer, level) : NULL;
  CwVec3 corners[CW_MAX_CORNERS];
  int count = grid->corners;
  if (span)
    cw_heights_outline(grid, face->cell, face->kind == CW_FACE_UNDERSIDE ? span->bottom : span->top,
                       corners);
  else
    level_outline(grid, face->cell, pointer->hit.point.y, corners);
  if (span && face->kind == CW_FACE_WALL) {
    int next = cw_grid_next(grid, face->side);
    CwVec3 start = corners[face->side];
    CwVec3 end = corners[next];
    corners[0] = start;
    corners[1] = cw_vec3(start.x, cw_metres(span->bottom[face->side]), start.z);
    corners[2] = cw_vec3(end.x, cw_metres(span->bottom[next]), end.z);
    corners[3] = end;
    count = 4;
  }
  fill_face(drawing, cw_pen(CW_TINT_NEUTRAL | 0x40, 0, CW_DEPTH_HIDDEN), corners, count);
  cw_draw_outline(drawing, cw_pen(CW_TINT_NEUTRAL | 0xe0, 1.5F, CW_DEPTH_HIDDEN), corners,
                  (size_t)count);
}

static bool find_outline(const CwLevel *level, const CwRegionCell *cell, double below,
                         const CwCellLook *look, CwVec3 *corners) {
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_column(&level->terrain, cell->cell);
  int index = look->is_block
                  ? -1
                  : cw_aim_pick(&(CwSpanChoice){look->face, cell->near, below, look->liquids},
                                level, column);
  if (index >= 0)
    cw_heights_outline(grid, cell->cell,
                       look->face == CW_FACE_UNDERSIDE ? column.spans[index].bottom
                                                       : column.spans[index].top,
                       corners);
  else
    level_outline(grid, cell->cell, look->top, corners);
  return index >= 0 || look->is_block || (column.count == 0 && isfinite(look->top));
}

static void draw_edge(CwDebugDraw *drawing, const CwCellLook *look, CwVec3 from, CwVec3 to) {
  CwPen line = cw_pen(look->tint | 0xff, 2, CW_DEPTH_FAINT);
  cw_draw_line(drawing, line, from, to);
  if (!look->is_block || look->bottom == look->top)
    return;
  CwVec3 wall[4] = {from, {from.x, look->bottom, from.z}, {to.x, look->bottom, to.z}, to};
  cw_draw_line(drawing, line, wall[1], wall[2]);
  cw_draw_polygon(drawing, cw_pen(look->tint | 0x48, 0, CW_DEPTH_FAINT), wall, 4);
}

void cw_preview_cells(CwDebugDraw *drawing, const CwLevel *level, const GArray *cells, double below,
                      const CwCellLook *look) {
  const CwGrid *grid = &level->terrain.grid;
  for (size_t i = 0; i < cells->len; i++) {
    const CwRegionCell *cell = &g_array_index(cells, CwRegionCell, i);
    CwVec3 corners[CW_MAX_CORNERS];
    if (!find_outline(level, cell, below, look, corners))
      continue;
    if (cells->len <= MOST_FILLED_CELLS)
      fill_face(drawing,
                cw_pen(look->tint | (uint32_t)(0x10 + 0x48 * cell->weight), 0,
                       look->is_block ? CW_DEPTH_FAINT : CW_DEPTH_HIDDEN),
                corners, grid->corners);
    for (int side = 0; side < grid->corners; side++)
      if (!cw_region_cells_hold(cells, cw_grid_neighbour(grid, cell->cell, side)))
        draw_edge(drawing, look, corners[side], corners[cw_grid_next(grid, side)]);
  }
}

void cw_preview_selected_cells(CwDebugDraw *drawing, const CwLevel *level,
                               const CwSelection *selection, double below) {
  g_autoptr(GArray) cells =
      g_array_sized_new(false, false, sizeof(CwRegionCell), selection->cells->len);
  for (size_t i = 0; i < selection->cells->len; i++) {
    CwRegionCell cell = {g_array_index(selection->cells, CwCell, i), INFINITY, 1};
    g_array_append_val(cells, cell);
  }
  cw_preview_cells(drawing, level, cells, below,
                   &(CwCellLook){CW_TINT_SELECTED, CW_FACE_TOP, true, .top = INFINITY});
}

static void draw_ghost(CwDebugDraw *drawing, const CwPart *part, const CwMesh *mesh) {
  const CwVec3 light = cw_normalize(cw_vec3(0.5, 0.8, 0.3));
  for (uint32_t i = 0; i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = cw_transform_point(&part->mesh_transform, corners[corner]);
    float shade = (float)(0.75 + 0.25 * cw_dot(cw_triangle_normal(corners), light));
    CwPen pen = {{0.55F * shade, 0.85F * shade, shade, 0.4F}, 0, CW_DEPTH_HIDDEN};
    cw_draw_triangle(drawing, pen, corners[0], corners[1], corners[2]);
  }
}

void cw_preview_entity(CwDebugDraw *drawing, const CwCatalog *catalog, const CwValue *values) {
  g_autoptr(CwEntity) entity = cw_entity_new(catalog, 0, values);
  CwPen line = cw_pen(CW_TINT_ADD | 0xff, 1.5F, CW_DEPTH_FAINT);
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    const CwMesh *mesh = part->model ? cw_model_mesh(part->model) : NULL;
    if (mesh && drawing->triangles->len + mesh->triangles->len <= MOST_GHOST_TRIANGLES)
      draw_ghost(drawing, part, mesh);
    else
      cw_draw_box(drawing, line, part->bounds, NULL);
  }
}

void cw_preview_entity_box(CwDebugDraw *drawing, const CwEntity *entity, CwPen pen) {
  const CwPart *part = entity->part_count == 1 ? entity->parts : NULL;
  if (part && part->model)
    cw_draw_box(drawing, pen, cw_model_mesh(part->model)->bounds, &part->mesh_transform);
  else
    cw_draw_box(drawing, pen, entity->bounds, NULL);
}

void cw_preview_dot(CwDebugDraw *drawing, const CwCamera *camera, CwVec3 at, double pixels,
                    uint32_t rgba) {
  enum {
    SIDES = 16
  };
  CwLens lens = cw_camera_lens(camera);
  double radius = pixels * cw_camera_metres_per_pixel(camera, at);
  CwVec3 rim[SIDES];
  for (int i = 0; i < SIDES; i++) {
    double angle = 2 * G_PI * i / SIDES;
    rim[i] = cw_add(at, cw_add(cw_scale(lens.right, radius * cos(angle)),
                               cw_scale(lens.up, radius * sin(angle))));
  }
  cw_draw_polygon(drawing, cw_pen(rgba, 0, CW_DEPTH_ON_TOP), rim, SIDES);
  cw_draw_outline(drawing, cw_pen(0x202020c0, 1.2F, CW_DEPTH_ON_TOP), rim, SIDES);
}

void cw_preview_spot(CwDebugDraw *drawing, CwVec3 at, CwVec3 normal, double radius, uint32_t rgba) {
  CwVec3 across =
      cw_normalize(cw_cross(normal, fabs(normal.y) < 0.9 ? cw_vec3(0, 1, 0) : cw_vec3(1, 0, 0)));
  CwVec3 along = cw_cross(normal, across), rim[8];
  for (int i = 0; i < 8; i++)
    rim[i] = cw_add(at, cw_add(cw_scale(across, radius * cos(G_PI * i / 4)),
                               cw_scale(along, radius * sin(G_PI * i / 4))));
  cw_draw_polygon(drawing, cw_pen(rgba, 0, CW_DEPTH_HIDDEN), rim, 8);
}
