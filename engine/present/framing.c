#include "present/framing.h"

/* Above this, a box for each chunk is as good as one for every few cells. */
#define MANY_CHUNKS 64
#define SMALL_BLOCK 2
#define MOST_VERTICES 200000

static void add_block(GArray *boxes, const CwGrid *grid, const CwChunk *chunk, CwCellRange cells) {
  int lowest = INT_MAX, highest = INT_MIN;
  for (CwCell cell = cells.low; cell.z <= cells.high.z; cell.z++) {
    for (cell.x = cells.low.x; cell.x <= cells.high.x; cell.x++) {
      CwColumn column = cw_chunk_column(chunk, cell);
      if (column.count == 0)
        continue;
      int bottom = cw_heights_lowest(grid, column.spans[0].bottom);
      int top = cw_heights_highest(grid, column.spans[column.count - 1].top);
      lowest = MIN(lowest, bottom);
      highest = MAX(highest, top);
    }
  }
  CwBox box = cw_grid_range_bounds(grid, cells);
  box.low.y = cw_metres(lowest);
  box.high.y = cw_metres(highest);
  if (lowest <= highest)
    g_array_append_val(boxes, box);
}

/* A level may be one large prop, which its vertices frame better than its bounds do. */
static void add_part(GArray *boxes, const CwPart *part) {
  const GArray *vertices = part->model ? cw_model_mesh(part->model)->vertices : NULL;
  if (!vertices || part->is_marker || boxes->len + vertices->len > MOST_VERTICES) {
    g_array_append_vals(boxes, &part->bounds, 1);
    return;
  }
  for (guint i = 0; i < vertices->len; i++) {
    const float *position = g_array_index(vertices, CwVertex, i).position;
    CwVec3 point =
        cw_transform_point(&part->mesh_transform, cw_vec3(position[0], position[1], position[2]));
    CwBox box = {point, point};
    g_array_append_val(boxes, box);
  }
}

void cw_camera_frame_level(CwCamera *camera, const CwLevel *level) {
  const CwTerrain *terrain = &level->terrain;
  g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(CwBox));
  if (terrain->source) {
    cw_camera_frame(camera, cw_level_playable_bounds(level));
    return;
  }
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  int side = chunks->len > MANY_CHUNKS ? CW_CHUNK_SIDE : SMALL_BLOCK;
  for (guint i = 0; i < chunks->len; i++) {
    CwCell at = g_array_index(chunks, CwCell, i);
    CwCellRange cells = cw_chunk_cells(at);
    for (CwCell low = cells.low; low.z <= cells.high.z; low.z += side)
      for (low.x = cells.low.x; low.x <= cells.high.x; low.x += side)
        add_block(boxes, &terrain->grid, cw_terrain_chunk(terrain, at),
                  (CwCellRange){low, {low.x + side - 1, low.z + side - 1}});
  }
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++)
      add_part(boxes, &entity->parts[j]);
  }
  cw_camera_frame_all(camera, (const CwBox *)boxes->data, boxes->len);
}
