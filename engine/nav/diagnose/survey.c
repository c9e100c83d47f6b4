#include "nav/diagnose/survey.h"

#include "nav/bake/prop_shape.h"

#define DIRECTIONS 16

static void cast_at_part(const CwEntity *entity, const CwPart *part, CwRay ray, CwHit *hit) {
  const CwMesh *mesh = cw_part_baked_mesh(part);
  if (!mesh)
    return;
  CwTransform inward = cw_transform_invert(&part->mesh_transform);
  CwRay local = {cw_transform_point(&inward, ray.origin),
                 cw_transform_vector(&inward, ray.direction)};
  uint32_t triangle = 0;
  if (!cw_mesh_cast(mesh, local, 0, &hit->distance, &triangle))
    return;
  CwVec3 corners[3];
  cw_part_place_triangle(part, mesh, triangle, corners);
  *hit = (CwHit){hit->distance, cw_ray_at(ray, hit->distance), cw_triangle_normal(corners),
                 .entity = entity->id};
}

bool cw_survey_cast(const CwLevel *level, CwVec3 from, CwVec3 direction, double reach, CwHit *hit) {
  CwRay ray = {from, direction};
  *hit = (CwHit){.distance = reach};
  bool on_terrain = cw_level_cast(level, ray, reach, CW_RAY_SOLID, hit);
  CwBox box = cw_box_add((CwBox){from, from}, cw_ray_at(ray, hit->distance));
  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, cw_box_grow(box, 0.01));
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t part = 0; part < entity->part_count; part++)
      cast_at_part(entity, &entity->parts[part], ray, hit);
  }
  return on_terrain || hit->entity;
}

CwPartRef cw_survey_prop_at(const CwLevel *level, CwVec3 point, double reach) {
  CwBox box = cw_box_grow((CwBox){point, point}, reach);
  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, box);
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
      const CwMesh *mesh = cw_part_baked_mesh(part);
      CwTransform inward = cw_transform_invert(&part->mesh_transform);
      if (mesh)
        cw_mesh_find_triangles(mesh, cw_transform_box(&inward, box), triangles);
      if (triangles->len > 0)
        return (CwPartRef){entity, part};
    }
  }
  return (CwPartRef){0};
}

bool cw_survey_is_clear(const CwLevel *level, CwVec3 from, CwVec3 to) {
  CwHit hit;
  double distance = cw_distance(from, to);
  return distance == 0 ||
         !cw_survey_cast(level, from, cw_normalize(cw_subtract(to, from)), distance, &hit);
}

double cw_survey_depth(const CwLevel *level, CwVec3 point) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  double surface = point.y;
  for (const CwSpan *span = column.spans; span && span < column.spans + column.count; span++) {
    double bottom = cw_heights_at(grid, cell, span->bottom, point.x, point.z);
    double top = cw_heights_at(grid, cell, span->top, point.x, point.z);
    if (bottom <= surface + 1e-6 && top > surface &&
        !cw_catalog_material(level->catalog, span->top_material)->liquid)
      surface = top;
  }
  return surface - point.y;
}

static bool is_rejected_itself(const CwSolid *solid) {
  return solid->verdict != CW_VERDICT_WALKABLE && solid->verdict != CW_VERDICT_ERODED &&
         solid->verdict != CW_VERDICT_LEDGE && solid->verdict != CW_VERDICT_SMALL_REGION;
}

/* Steps into a column from the height `*y`, which follows the ground. */
static CwHindrance enter_column(const CwVoxels *voxels, int column, int32_t *y) {
  const CwAgent *agent = &voxels->bake->agent;
  const CwSolid *ground = NULL;
  for (uint32_t i = voxels->lowest[column];
       i && voxels->solids[i].bottom <= *y + agent->voxels.climb; i = voxels->solids[i].next)
    ground = &voxels->solids[i];
  if (!ground)
    return (CwHindrance){CW_HINDRANCE_VOID};
  int32_t rise = ground->top - *y;
  CwHindrance hindrance = {.rise = rise * agent->voxel_height, .ground = ground};
  if (abs(rise) <= agent->voxels.climb)
    hindrance.kind = is_rejected_itself(ground) ? CW_HINDRANCE_REJECTED : CW_HINDRANCE_NONE;
  else if (rise < -agent->voxels.height)
    hindrance.kind = CW_HINDRANCE_DROP;
  else if (rise > agent->voxels.height ||
           (rise > 0 && ground->floor < ground->top - agent->voxels.climb))
    hindrance.kind = CW_HINDRANCE_WALL;
  else
    hindrance.kind = CW_HINDRANCE_STEP;
  *y = ground->top;
  return hindrance;
}

CwHindrance cw_hindrance_toward(const CwVoxels *voxels, CwCell column, int32_t y, CwVec3 direction,
                                int reach) {
  double stride = 1 / MAX(fabs(direction.x), fabs(direction.z));
  for (int step = 1; (step - 1) * stride < reach; step++) {
    int x = column.x + (int)lrint(direction.x * stride * step),
        z = column.z + (int)lrint(direction.z * stride * step);
    if (x < 0 || z < 0 || x >= voxels->side || z >= voxels->side)
      break;
    CwHindrance hindrance = enter_column(voxels, z * voxels->side + x, &y);
    hindrance.direction = direction;
    hindrance.column = (CwCell){x, z};
    hindrance.distance = (step - 0.5) * stride * voxels->bake->agent.voxel;
    if (hindrance.kind != CW_HINDRANCE_NONE)
      return hindrance;
  }
  return (CwHindrance){CW_HINDRANCE_NONE, direction, INFINITY};
}

CwHindrance cw_hindrance_nearest(const CwVoxels *voxels, CwCell column, int32_t y) {
  CwHindrance nearest = {.distance = INFINITY};
  for (int i = 0; i < DIRECTIONS; i++) {
    CwHindrance hindrance =
        cw_hindrance_toward(voxels, column, y, cw_direction(360.0 * i / DIRECTIONS, 0),
                            voxels->bake->agent.voxels.radius + 2);
    if (hindrance.distance < nearest.distance)
      nearest = hindrance;
  }
  return nearest;
}

CwReason cw_survey_reason(const CwVoxels *voxels, CwCell column, const CwSolid *solid) {
  static const CwReason reasons[] = {
      [CW_VERDICT_WALKABLE] = CW_REASON_NONE,
      [CW_VERDICT_SLOPE] = CW_REASON_SLOPE,
      [CW_VERDICT_UNDERSIDE] = CW_REASON_SLOPE,
      [CW_VERDICT_SHELL_BOTTOM] = CW_REASON_SLOPE,
      [CW_VERDICT_OBSTACLE] = CW_REASON_BLOCKED_AREA,
      [CW_VERDICT_HEADROOM] = CW_REASON_HEADROOM,
      [CW_VERDICT_LEDGE] = CW_REASON_CLEARANCE,
      [CW_VERDICT_UNEVEN] = CW_REASON_STEP,
      [CW_VERDICT_BLOCKED] = CW_REASON_BLOCKED_AREA,
      [CW_VERDICT_ERODED] = CW_REASON_CLEARANCE,
      [CW_VERDICT_SMALL_REGION] = CW_REASON_SMALL_ISLAND,
  };
  if (reasons[solid->verdict] != CW_REASON_CLEARANCE)
    return reasons[solid->verdict];
  CwHindranceKind kind = cw_hindrance_nearest(voxels, column, solid->top).kind;
  bool on_brink = kind == CW_HINDRANCE_DROP && solid->verdict == CW_VERDICT_LEDGE;
  return kind == CW_HINDRANCE_STEP || on_brink ? CW_REASON_STEP : CW_REASON_CLEARANCE;
}
