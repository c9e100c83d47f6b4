#include "merge/diff_draw.h"

#include "merge/conflicts.h"

#define MOST_CELLS 100000
#define MOST_TRIANGLES 400000 /* past these, entities are boxes */
#define LEAST_SIZE 0.15
#define MINE_TINT 0x62c8ff00U
#define THEIRS_TINT 0xff5ad200U

const uint32_t cw_change_tints[] = {0x2bffb000U, 0xff2a3c00U, 0xffc41f00U};

const char *cw_change_label(CwChangeKind kind) {
  return kind == CW_ADDED ? _("Added") : kind == CW_REMOVED ? _("Removed") : _("Changed");
}

static void draw_mesh(CwDebugDraw *drawing, CwPen pen, const CwMesh *mesh,
                      const CwTransform *pose) {
  for (guint i = 0; i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    cw_draw_triangle(drawing, pen, cw_transform_point(pose, corners[0]),
                     cw_transform_point(pose, corners[1]), cw_transform_point(pose, corners[2]));
  }
}

static void draw_entity(CwDebugDraw *drawing, const CwEntity *entity, uint32_t tint) {
  CwPen edges = cw_pen(tint | 0xff, 2, CW_DEPTH_FAINT);
  if (!cw_box_is_empty(entity->bounds))
    cw_draw_box(drawing, edges, cw_box_grow(entity->bounds, LEAST_SIZE / 2), NULL);
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const CwMesh *mesh = part->model ? cw_model_mesh(part->model) : NULL;
    if (mesh && drawing->triangles->len + mesh->triangles->len <= MOST_TRIANGLES)
      draw_mesh(drawing, cw_pen(tint | 0x60, 0, CW_DEPTH_HIDDEN), mesh, &part->mesh_transform);
  }
}

static bool has_span(CwColumn column, const CwSpan *span) {
  for (int i = 0; i < column.count; i++)
    if (cw_span_equal(&column.spans[i], span))
      return true;
  return false;
}

/* The tops of the spans that `other` lacks. Returns whether there were any. */
static bool draw_column(CwDebugDraw *drawing, const CwGrid *grid, CwCell cell, CwColumn column,
                        CwColumn other, uint32_t tint) {
  bool any = false;
  for (int i = 0; i < column.count; i++) {
    CwVec3 corners[CW_MAX_CORNERS];
    if (has_span(other, &column.spans[i]))
      continue;
    cw_heights_outline(grid, cell, column.spans[i].top, corners);
    cw_draw_polygon(drawing, cw_pen(tint | 0x90, 0, CW_DEPTH_FAINT), corners,
                    (size_t)grid->corners);
    cw_draw_outline(drawing, cw_pen(tint | 0xc0, 1, CW_DEPTH_FAINT), corners,
                    (size_t)grid->corners);
    any = true;
  }
  return any;
}

static void draw_cells(CwDebugDraw *drawing, const CwDiff *diff) {
  const CwGrid *grid = &diff->after->terrain.grid;
  /* An even sample still shows where a vast change is. */
  for (guint i = 0; i < diff->cells->len; i += diff->cells->len / MOST_CELLS + 1) {
    CwCell cell = g_array_index(diff->cells, CwCell, i);
    uint32_t tint = cw_change_tints[cw_diff_cell_kind(diff, cell)];
    CwColumn before = cw_terrain_ground(&diff->before->terrain, cell),
             after = cw_terrain_ground(&diff->after->terrain, cell);
    if (!draw_column(drawing, grid, cell, after, before, tint))
      draw_column(drawing, grid, cell, before, after, cw_change_tints[CW_REMOVED]);
  }
}

CwDebugDraw *cw_draw_diff(const CwDiff *diff) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++)
    for (guint i = 0; i < diff->entities[kind]->len; i++) {
      CwId id = g_array_index(diff->entities[kind], CwId, i);
      const CwEntity *was = cw_level_entity(diff->before, id),
                     *is = cw_level_entity(diff->after, id);
      draw_entity(drawing, is ? is : was, cw_change_tints[kind]);
      if (was && is && cw_distance(was->at, is->at) > LEAST_SIZE)
        cw_draw_arrow(drawing, cw_pen(cw_change_tints[kind] | 0xff, 3, CW_DEPTH_ON_TOP), was->at,
                      is->at, 2 * LEAST_SIZE);
    }
  draw_cells(drawing, diff);
  return drawing;
}

static CwVec3 top_of(const CwEntity *entity) {
  return cw_box_is_empty(entity->bounds)
             ? entity->at
             : cw_vec3(entity->at.x, entity->bounds.high.y, entity->at.z);
}

static void draw_rival_entities(CwDebugDraw *drawing, const CwLevel *level,
                                const CwConflict *conflict) {
  CwId id = cw_conflict_entity(conflict);
  const CwEntity *mine = cw_level_entity(level, id);
  g_autoptr(CwValue) values = cw_conflict_theirs(level, conflict);
  g_autoptr(CwValue) checked =
      values ? cw_entity_check(level->catalog, values, CW_UNKNOWN_KEEP, NULL) : NULL;
  g_autoptr(CwEntity) theirs = checked ? cw_entity_new(level->catalog, id, checked) : NULL;
  bool coincide = mine && theirs && cw_distance(mine->at, theirs->at) < 1;
  if (theirs)
    draw_entity(drawing, theirs, THEIRS_TINT);
  if (mine)
    draw_entity(drawing, mine, MINE_TINT);
  if (mine)
    cw_draw_label(drawing, top_of(mine), "%s", coincide ? _("Mine and theirs") : _("Mine"));
  if (theirs && !coincide)
    cw_draw_label(drawing, top_of(theirs), "%s", _("Theirs"));
}

static void draw_rival_cells(CwDebugDraw *drawing, const CwLevel *level,
                             const CwConflict *conflict) {
  const CwGrid *grid = &level->terrain.grid;
  g_auto(CwTerrain) theirs = cw_terrain_new(*grid);
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwCell));
  if (!cw_conflict_read_cells(conflict, cells, &theirs, NULL) || cells->len == 0)
    return;
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwColumn our = cw_terrain_ground(&level->terrain, cell),
             their = cw_terrain_ground(&theirs, cell);
    draw_column(drawing, grid, cell, our, their, MINE_TINT);
    draw_column(drawing, grid, cell, their, our, THEIRS_TINT);
  }
  cw_draw_label(drawing, cw_cell_summit(&theirs, g_array_index(cells, CwCell, 0)), "%s",
                _("Theirs"));
}

CwDebugDraw *cw_draw_conflicts(const CwLevel *level) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  g_autoptr(GArray) conflicts = cw_level_conflicts(level);
  for (guint i = 0; i < conflicts->len; i++) {
    const CwConflict *conflict = &g_array_index(conflicts, CwConflict, i);
    if (cw_conflict_entity(conflict))
      draw_rival_entities(drawing, level, conflict);
    else if (cw_conflict_is_of(conflict, CW_OF_CELLS))
      draw_rival_cells(drawing, level, conflict);
  }
  return drawing;
}
