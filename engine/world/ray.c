#include "world/ray.h"

#include "world/device.h"

#include "world/facets.h"
#include "world/max_height_grid.h"

/* Without it, rounding lets a ray slip between two triangles that share an edge. */
#define SLACK 1e-9

typedef struct {
  const CwLevel *level;
  const CwGrid *grid;
  CwRay ray;
  unsigned mask;
  CwHit hit; /* its distance is the reach until something is met */
  bool found;
  CwVec3 corners[CW_MAX_CORNERS]; /* of any cell, from its centre */
  CwCell steps[CW_MAX_CORNERS];
} Cast;

static bool is_wanted(const Cast *cast, const CwSpan *span) {
  bool liquid = cw_catalog_material(cast->level->catalog, span->top_material)->liquid;
  return cast->mask & (liquid ? CW_RAY_LIQUID : CW_RAY_SOLID);
}

static void offer(Cast *cast, CwHit hit) {
  if (hit.distance > cast->hit.distance || (cast->found && hit.distance == cast->hit.distance))
    return;
  hit.point = cw_ray_at(cast->ray, hit.distance);
  cast->hit = hit;
  cast->found = true;
}

/* Seen from above, a point's cross products with two corners are its weights in their triangle of
 * the fan. */
static void meet_cap(Cast *cast, const CwSpan *span, CwFace face, CwVec3 centre) {
  bool is_top = face.kind == CW_FACE_TOP;
  const int16_t *heights = is_top ? span->top : span->bottom;
  const CwVec3 *corners = cast->corners;
  centre.y = cw_metres(cw_heights_mean(cast->grid, heights));
  CwVec3 start = cw_subtract(cast->ray.origin, centre), way = cast->ray.direction;
  double area = cw_cross(corners[0], corners[1]).y;
  double middle = cw_cross(way, start).y, slack = SLACK * cast->grid->size;
  /* The ray passes wide of a triangle whose corners are all on one side of it. */
  unsigned crossed = 0;
  for (int i = 0; i < cast->grid->corners; i++)
    crossed |= (unsigned)(cw_cross(way, corners[i]).y * copysign(1, middle) >= fabs(middle) - slack)
               << i;
  crossed |= crossed >> 1 | (crossed & 1) << (cast->grid->corners - 1);
  crossed = fabs(middle) > slack ? crossed : (1U << cast->grid->corners) - 1;
  for (; crossed; crossed &= crossed - 1) {
    int a = __builtin_ctz(crossed), b = cw_grid_next(cast->grid, a);
    double rise_a = cw_metres(heights[a]) - centre.y, rise_b = cw_metres(heights[b]) - centre.y;
    CwVec3 up = cw_cross(cw_vec3(corners[a].x, rise_a, corners[a].z),
                         cw_vec3(corners[b].x, rise_b, corners[b].z));
    double approach = cw_dot(up, way), distance = -cw_dot(up, start) / approach;
    CwVec3 at = cw_add(start, cw_scale(way, distance));
    double weight_a = cw_cross(at, corners[b]).y, weight_b = cw_cross(corners[a], at).y;
    if (MIN(MIN(weight_a, weight_b), area - weight_a - weight_b) >= -SLACK * area &&
        distance >= 0 && (is_top ? approach < 0 : approach > 0))
      offer(cast, (CwHit){.distance = distance,
                          .normal = cw_normalize(cw_scale(up, is_top ? 1 : -1)),
                          .material = is_top ? span->top_material : span->side_material,
                          .face = face});
  }
}

static void meet_caps(Cast *cast, const CwCrossing *crossing, CwColumn column, CwVec3 centre) {
  double first = cw_ray_at(cast->ray, crossing->enter).y * CW_UNITS_PER_METRE,
         last = cw_ray_at(cast->ray, crossing->leave).y * CW_UNITS_PER_METRE;
  for (int i = 0; i < column.count; i++)
    for (CwFaceKind kind = CW_FACE_TOP; kind <= CW_FACE_UNDERSIDE; kind++) {
      const CwSpan *span = &column.spans[i];
      const int16_t *heights = kind == CW_FACE_TOP ? span->top : span->bottom;
      if (cw_heights_highest(cast->grid, heights) >= MIN(first, last) - 1 &&
          cw_heights_lowest(cast->grid, heights) <= MAX(first, last) + 1 && is_wanted(cast, span) &&
          cw_column_face_is_exposed(cast->level->catalog, column, i, kind))
        meet_cap(cast, span, (CwFace){crossing->cell, i, kind, 0}, centre);
    }
}

/* The span that holds a height at a fraction of the way along a side, or -1. */
static int span_on_side(const CwGrid *grid, CwColumn column, int side, double fraction,
                        double height) {
  int next = cw_grid_next(grid, side);
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (height >= span->bottom[side] + fraction * (span->bottom[next] - span->bottom[side]) &&
        height < span->top[side] + fraction * (span->top[next] - span->top[side]))
      return i;
  }
  return -1;
}

static void meet_wall(Cast *cast, const CwCrossing *crossing, CwColumn column, CwVec3 centre) {
  const CwGrid *grid = cast->grid;
  CwFace wall = {crossing->cell, 0, CW_FACE_WALL, 0};
  CwCell back = {crossing->from.x - wall.cell.x, crossing->from.z - wall.cell.z};
  for (int side = 0; side < grid->corners; side++)
    wall.side += side * cw_cell_equal(cast->steps[side], back);
  CwVec3 start = cast->corners[wall.side];
  CwVec3 edge = cw_subtract(cast->corners[cw_grid_next(grid, wall.side)], start);
  CwVec3 point = cw_subtract(cw_ray_at(cast->ray, crossing->enter), centre);
  double fraction = cw_dot(cw_subtract(point, start), edge) / cw_dot(edge, edge);
  double height = point.y * CW_UNITS_PER_METRE;
  wall.span = span_on_side(grid, column, wall.side, fraction, height);
  if (wall.span < 0 || !is_wanted(cast, &column.spans[wall.span]))
    return;
  const CwSpan *span = &column.spans[wall.span];
  CwColumn behind = crossing->from_open_air
                        ? (CwColumn){NULL, 0}
                        : cw_terrain_column(&cast->level->terrain, crossing->from);
  int cover = span_on_side(grid, behind, cw_grid_opposite(grid, wall.side), 1 - fraction, height);
  if (cover < 0 || !cw_span_is_hidden_by(cast->level->catalog, span, &behind.spans[cover]))
    offer(cast, (CwHit){.distance = crossing->enter,
                        .normal = cw_normalize(cw_cross(edge, cw_vec3(0, 1, 0))),
                        .material = span->side_material,
                        .face = wall});
}

static bool meet_column(const CwCrossing *crossing, CwColumn column, void *data) {
  Cast *cast = data;
  CwVec3 centre = cw_grid_centre(cast->grid, crossing->cell);
  if (!cw_cell_equal(crossing->from, crossing->cell))
    meet_wall(cast, crossing, column, centre);
  if (!cast->found)
    meet_caps(cast, crossing, column, centre);
  return cast->found;
}

static void cast_at_terrain(Cast *cast) {
  cw_grid_outline(cast->grid, cast->corners, cast->steps);
  cw_max_height_walk(&cast->level->terrain, cast->ray, cast->hit.distance, meet_column, cast);
}

static void meet_part(Cast *cast, CwId id, const CwPart *part, const CwMesh *mesh) {
  CwTransform inward = cw_transform_invert(&part->mesh_transform);
  CwRay local = {cw_transform_point(&inward, cast->ray.origin),
                 cw_transform_vector(&inward, cast->ray.direction)};
  CwHit hit = {.distance = cast->hit.distance, .entity = id};
  uint32_t triangle = 0;
  if (!mesh || !cw_mesh_cast(mesh, local, 0, &hit.distance, &triangle))
    return;
  CwVec3 corners[3];
  cw_mesh_triangle_corners(mesh, triangle, corners);
  for (int i = 0; i < 3; i++)
    corners[i] = cw_transform_point(&part->mesh_transform, corners[i]);
  hit.normal = cw_triangle_normal(corners);
  if (cw_dot(hit.normal, cast->ray.direction) > 0)
    hit.normal = cw_scale(hit.normal, -1);
  hit.material = g_quark_try_string(cw_value_get_text(part->model->values, CW_KEY_MATERIAL));
  offer(cast, hit);
}

static bool passes_through(const Cast *cast, CwBox box) {
  double near = 0;
  double far = cast->hit.distance;
  return cw_ray_clip(cast->ray, box, &near, &far);
}

bool cw_door_cast(const CwPart *door, CwRay ray, double reach, CwHit *hit) {
  CwTransform inward = cw_transform_invert(&door->transform);
  CwRay own = {cw_transform_point(&inward, ray.origin),
               cw_transform_vector(&inward, ray.direction)};
  CwBox box = cw_part_box(door);
  double near = 0;
  if (!cw_ray_clip(own, box, &near, &reach))
    return false;
  CwVec3 at = cw_ray_at(own, near), axis = door->transform.z;
  if (near > 0 && fabs(at.z) < box.high.z - 1e-9)
    axis = fabs(at.x) < box.high.x - 1e-9 ? door->transform.y : door->transform.x;
  *hit = (CwHit){near,
                 .normal = cw_scale(cw_normalize(axis), cw_dot(axis, ray.direction) > 0 ? -1 : 1),
                 .material = g_quark_from_static_string("wood")};
  return true;
}

static void meet_door(Cast *cast, CwId id, const CwPart *part) {
  CwHit hit;
  if (part->type != &cw_door_type || !cw_part_starts_shut(part) ||
      !cw_door_cast(part, cast->ray, cast->hit.distance, &hit))
    return;
  hit.entity = id;
  offer(cast, hit);
}

static void meet_entity(Cast *cast, const CwEntity *entity) {
  bool pickable = cast->mask & CW_RAY_PICK && !cw_level_is_hidden(cast->level, entity) &&
                  !cw_level_is_locked(cast->level, entity);
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    if (cast->mask & CW_RAY_DOORS)
      meet_door(cast, entity->id, part);
    if (!part->model || !passes_through(cast, part->bounds))
      continue;
    if (pickable)
      meet_part(cast, entity->id, part, cw_model_mesh(part->model));
    if (cast->mask & CW_RAY_SHAPES && !part->is_marker)
      meet_part(cast, entity->id, part, cw_model_collision_mesh(part->model));
  }
}

static void meet_entities(Cast *cast, const GPtrArray *entities) {
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (passes_through(cast, entity->bounds))
      meet_entity(cast, entity);
  }
}

/* Goes a stretch at a time, so that a long ray doesn't ask for all that is in its box. */
static void cast_at_entities(Cast *cast) {
  const double stretch = 64;
  double near = 0;
  double far = cast->hit.distance;
  if (!cw_ray_clip(cast->ray, cw_box_grow(cast->level->entity_reach, 0.01), &near, &far))
    return;
  while (near <= MIN(far, cast->hit.distance)) {
    CwVec3 start = cw_ray_at(cast->ray, near);
    near += stretch;
    CwBox box = cw_box_add((CwBox){start, start}, cw_ray_at(cast->ray, MIN(near, far)));
    g_autoptr(GPtrArray) entities = cw_level_entities_in(cast->level, box);
    meet_entities(cast, entities);
  }
}

bool cw_level_cast_among(const CwLevel *level, const GPtrArray *entities, CwRay ray, double reach,
                         unsigned mask, CwHit *hit) {
  Cast cast; /* clearing all of it would take a twentieth of the time */
  cast.level = level;
  cast.grid = &level->terrain.grid;
  cast.ray = ray;
  cast.mask = mask;
  cast.hit.distance = reach;
  cast.found = false;
  if (!(cw_dot(ray.direction, ray.direction) > 0) || !isfinite(cw_dot(ray.origin, ray.origin)))
    return false;
  if (mask & CW_RAY_TERRAIN)
    cast_at_terrain(&cast);
  if (entities)
    meet_entities(&cast, entities);
  else if (mask & (CW_RAY_SHAPES | CW_RAY_PICK | CW_RAY_DOORS))
    cast_at_entities(&cast);
  if (cast.found)
    *hit = cast.hit;
  return cast.found;
}

bool cw_level_cast(const CwLevel *level, CwRay ray, double reach, unsigned mask, CwHit *hit) {
  return cw_level_cast_among(level, NULL, ray, reach, mask, hit);
}
