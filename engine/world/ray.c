#include "world/ray.h"

#include "world/facets.h"

typedef struct {
  const CwLevel *level;
  const CwGrid *grid;
  CwRay ray;
  unsigned mask;
  CwHit hit; /* its distance is the reach until something is met */
  bool found;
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

static void meet_cap(Cast *cast, const CwSpan *span, CwFace face) {
  bool is_top = face.kind == CW_FACE_TOP;
  const int16_t *heights = is_top ? span->top : span->bottom;
  CwVec3 outline[CW_MAX_CORNERS];
  cw_heights_outline(cast->grid, face.cell, heights, outline);
  CwVec3 centre = cw_grid_centre(cast->grid, face.cell);
  centre.y = cw_metres(cw_heights_mean(cast->grid, heights));
  for (int corner = 0; corner < cast->grid->corners; corner++) {
    CwVec3 triangle[3] = {centre, outline[corner], outline[cw_grid_next(cast->grid, corner)]};
    CwHit hit = {.material = is_top ? span->top_material : span->side_material, .face = face};
    if (!cw_ray_triangle(cast->ray, triangle, &hit.distance))
      continue;
    hit.normal = cw_scale(cw_triangle_normal(triangle), is_top ? 1 : -1);
    if (cw_dot(hit.normal, cast->ray.direction) < 0)
      offer(cast, hit);
  }
}

/* `low` and `high` are the heights, in a span's units, between which the ray crosses the cell. */
static void meet_caps(Cast *cast, CwCell cell, CwColumn column, double low, double high) {
  for (int i = 0; i < column.count; i++)
    for (CwFaceKind kind = CW_FACE_TOP; kind <= CW_FACE_UNDERSIDE; kind++) {
      const CwSpan *span = &column.spans[i];
      const int16_t *heights = kind == CW_FACE_TOP ? span->top : span->bottom;
      if (cw_heights_highest(cast->grid, heights) >= low - 1 &&
          cw_heights_lowest(cast->grid, heights) <= high + 1 && is_wanted(cast, span) &&
          cw_column_face_is_exposed(cast->level->catalog, column, i, kind))
        meet_cap(cast, span, (CwFace){cell, i, kind, 0});
    }
}

/* The span that holds a height at a share of the way along a side, or -1. */
static int span_on_side(const CwGrid *grid, CwColumn column, int side, double share,
                        double height) {
  int next = cw_grid_next(grid, side);
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (height >= span->bottom[side] + share * (span->bottom[next] - span->bottom[side]) &&
        height < span->top[side] + share * (span->top[next] - span->top[side]))
      return i;
  }
  return -1;
}

/* The ray passes from the column `behind` into the wall's cell at `distance`. */
static void meet_wall(Cast *cast, CwFace wall, CwColumn column, CwColumn behind, double distance) {
  const CwGrid *grid = cast->grid;
  CwVec3 start = cw_grid_corner(grid, wall.cell, wall.side);
  CwVec3 edge = cw_subtract(cw_grid_corner(grid, wall.cell, cw_grid_next(grid, wall.side)), start);
  CwVec3 point = cw_ray_at(cast->ray, distance);
  double share = cw_dot(cw_subtract(point, start), edge) / cw_dot(edge, edge);
  double height = point.y * CW_UNITS_PER_METRE;
  wall.span = span_on_side(grid, column, wall.side, share, height);
  if (wall.span < 0 || !is_wanted(cast, &column.spans[wall.span]))
    return;
  const CwSpan *span = &column.spans[wall.span];
  int cover = span_on_side(grid, behind, cw_grid_opposite(grid, wall.side), 1 - share, height);
  if (cover < 0 || !cw_span_is_hidden_by(cast->level->catalog, span, &behind.spans[cover]))
    offer(cast, (CwHit){.distance = distance,
                        .normal = cw_normalize(cw_cross(edge, cw_vec3(0, 1, 0))),
                        .material = span->side_material,
                        .face = wall});
}

/* How a ray moves through a grid. A cell ends half-way to each neighbour. */
typedef struct {
  CwVec3 outward[CW_MAX_CORNERS];
  double approach[CW_MAX_CORNERS];
  double half_spacing;
} Walk;

static Walk plan_walk(const CwGrid *grid, CwRay ray) {
  Walk walk = {.half_spacing = cw_grid_spacing(grid) / 2};
  const CwCell home = {0, 0};
  for (int side = 0; side < grid->corners; side++) {
    CwVec3 next = cw_grid_centre(grid, cw_grid_neighbour(grid, home, side));
    walk.outward[side] = cw_normalize(cw_subtract(next, cw_grid_centre(grid, home)));
    walk.approach[side] = cw_dot(walk.outward[side], ray.direction);
  }
  return walk;
}

/* The distance at which the ray leaves a cell, and through which side. */
static double find_exit(const Cast *cast, const Walk *walk, CwCell cell, int *exit_side) {
  CwVec3 to_centre = cw_subtract(cw_grid_centre(cast->grid, cell), cast->ray.origin);
  double nearest = INFINITY;
  for (int side = 0; side < cast->grid->corners; side++) {
    if (walk->approach[side] < 1e-12)
      continue;
    double distance =
        (walk->half_spacing + cw_dot(walk->outward[side], to_centre)) / walk->approach[side];
    if (distance < nearest) {
      nearest = distance;
      *exit_side = side;
    }
  }
  return nearest;
}

static void cast_at_terrain(Cast *cast) {
  double enter = 0;
  double far = cast->hit.distance;
  if (!cw_ray_clip(cast->ray, cw_box_grow(cast->level->terrain.reach, 0.01), &enter, &far))
    return;
  Walk walk = plan_walk(cast->grid, cast->ray);
  CwTerrainReader reader = {&cast->level->terrain};
  CwVec3 start = cw_ray_at(cast->ray, enter);
  CwCell cell = cw_grid_cell_at(cast->grid, start.x, start.z);
  CwColumn column = cw_reader_column(&reader, cell);
  while (!cast->found) {
    int side = 0;
    double leave = MAX(enter, find_exit(cast, &walk, cell, &side));
    double first = cw_ray_at(cast->ray, enter).y * CW_UNITS_PER_METRE;
    double last = cw_ray_at(cast->ray, MIN(leave, far)).y * CW_UNITS_PER_METRE;
    meet_caps(cast, cell, column, MIN(first, last), MAX(first, last));
    if (leave > far)
      return;
    CwColumn behind = column;
    cell = cw_grid_neighbour(cast->grid, cell, side);
    column = cw_reader_column(&reader, cell);
    if (column.count > 0)
      meet_wall(cast, (CwFace){cell, 0, CW_FACE_WALL, cw_grid_opposite(cast->grid, side)}, column,
                behind, leave);
    enter = leave;
  }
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
  hit.material = g_quark_try_string(cw_value_get_text(part->model->values, "material"));
  offer(cast, hit);
}

static bool passes_through(const Cast *cast, CwBox box) {
  double near = 0;
  double far = cast->hit.distance;
  return cw_ray_clip(cast->ray, box, &near, &far);
}

static void meet_entity(Cast *cast, const CwEntity *entity) {
  bool pickable = cast->mask & CW_RAY_PICK && !cw_level_is_hidden(cast->level, entity) &&
                  !cw_level_is_locked(cast->level, entity);
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    if (!part->model || !passes_through(cast, part->bounds))
      continue;
    if (pickable)
      meet_part(cast, entity->id, part, cw_asset_mesh(part->model->asset));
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
  Cast cast = {level, &level->terrain.grid, ray, mask, {.distance = reach}};
  if (!(cw_length(ray.direction) > 0) || !isfinite(cw_length(ray.origin)))
    return false;
  if (mask & CW_RAY_TERRAIN)
    cast_at_terrain(&cast);
  if (entities)
    meet_entities(&cast, entities);
  else if (mask & (CW_RAY_SHAPES | CW_RAY_PICK))
    cast_at_entities(&cast);
  if (cast.found)
    *hit = cast.hit;
  return cast.found;
}

bool cw_level_cast(const CwLevel *level, CwRay ray, double reach, unsigned mask, CwHit *hit) {
  return cw_level_cast_among(level, NULL, ray, reach, mask, hit);
}
