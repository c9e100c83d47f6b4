#include "workbench/pointer.h"

#include "gen/building.h"

#define REACH 1e5
/* A ray makes each chunk that it crosses. This counts from where it comes down to the land. */
#define WORLD_REACH_CELLS 1500

static bool meet_cut(CwPointer *pointer, const CwLevel *level, CwVec3 point) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (cw_span_is_liquid(level, span) ||
        cw_heights_at(grid, cell, span->bottom, point.x, point.z) > point.y ||
        cw_heights_at(grid, cell, span->top, point.x, point.z) <= point.y)
      continue;
    pointer->over = CW_OVER_CUT;
    pointer->hit = (CwHit){.point = point,
                           .normal = {0, 1, 0},
                           .material = span->side_material,
                           .face = {cell, i, CW_FACE_TOP}};
    return true;
  }
  return false;
}

static bool meet_level(CwPointer *pointer, const CwLevel *level, double cut_height, unsigned mask) {
  CwRay ray = pointer->ray;
  double reach = REACH, near = 0, far = INFINITY;
  if (level->terrain.source && cw_ray_clip(ray, level->terrain.reach, &near, &far))
    reach = near + WORLD_REACH_CELLS * cw_grid_spacing(&level->terrain.grid);
  /* The hair keeps a floor that lies just at the cut. */
  double to_cut = (cut_height + 1e-4 - ray.origin.y) / ray.direction.y;
  if (ray.origin.y > cut_height) {
    if (ray.direction.y >= 0)
      return false;
    ray.origin = cw_ray_at(ray, to_cut);
    if (meet_cut(pointer, level, ray.origin))
      return true;
  } else if (ray.direction.y > 0) {
    reach = fmin(reach, to_cut);
  }
  if (!cw_level_cast(level, ray, reach, mask, &pointer->hit))
    return false;
  pointer->over = pointer->hit.entity ? CW_OVER_ENTITY : CW_OVER_TERRAIN;
  if (pointer->hit.entity)
    pointer->hit.face.cell =
        cw_grid_cell_at(&level->terrain.grid, pointer->hit.point.x, pointer->hit.point.z);
  return true;
}

void cw_pointer_pick(CwPointer *pointer, const CwLevel *level, const CwPlanes *planes,
                     unsigned mask) {
  if ((planes->on_plane && !(mask & CW_RAY_PICK)) ||
      !meet_level(pointer, level, planes->cut_height, mask)) {
    *pointer = cw_pointer_at_height(pointer, &level->terrain.grid, planes->working_height);
    return;
  }
  const CwStructure *structure = pointer->hit.entity ? NULL : cw_structure_at(level, &pointer->hit);
  pointer->owner = structure ? structure->id : pointer->hit.entity;
  /* An opening is only air, and is picked by looking through it. */
  const CwEntity *met = cw_level_entity(level, pointer->hit.entity);
  const CwStructure *opening =
      mask & CW_RAY_PICK && (!met || met->type == &cw_room_type)
          ? cw_opening_along(level, pointer->ray,
                             cw_distance(pointer->ray.origin, pointer->hit.point),
                             planes->cut_height)
          : NULL;
  pointer->owner = opening ? opening->id : pointer->owner;
}

CwPointer cw_pointer_at_height(const CwPointer *pointer, const CwGrid *grid, double height) {
  /* Near the horizon one pixel is miles, and a slip of the hand would fill them. */
  const double least_dip = 0.03;
  CwPointer moved = *pointer;
  moved.owner = 0;
  moved.hit = (CwHit){.normal = {0, 1, 0}};
  bool met = fabs(pointer->ray.direction.y) > least_dip &&
             cw_ray_plane(pointer->ray, cw_vec3(0, height, 0), moved.hit.normal, &moved.hit.point);
  moved.over = met ? CW_OVER_PLANE : CW_OVER_NOTHING;
  moved.hit.point.y = height;
  moved.hit.face.cell = cw_grid_cell_at(grid, moved.hit.point.x, moved.hit.point.z);
  return moved;
}

double cw_pointer_along(const CwPointer *pointer, CwVec3 origin, CwVec3 axis) {
  CwVec3 across = cw_cross(pointer->ray.direction, cw_cross(axis, pointer->ray.direction));
  double scale = cw_dot(axis, across);
  return scale > 1e-6 ? cw_dot(cw_subtract(pointer->ray.origin, origin), across) / scale : 0;
}

double cw_pointer_rise(const CwPointer *pointer, const CwPointer *pressed, const CwCamera *camera) {
  double upright = fmax(0.5, cos(cw_radians(camera->pitch)));
  return (pressed->y - pointer->y) * cw_camera_metres_per_pixel(camera, pressed->hit.point) /
         upright;
}

const CwSpan *cw_pointer_span(const CwPointer *pointer, const CwLevel *level) {
  if (pointer->over != CW_OVER_TERRAIN && pointer->over != CW_OVER_CUT)
    return NULL;
  CwColumn column = cw_terrain_column(&level->terrain, pointer->hit.face.cell);
  return pointer->hit.face.span < column.count ? &column.spans[pointer->hit.face.span] : NULL;
}

bool cw_pointer_on_face(const CwPointer *pointer, CwFaceKind kind) {
  return pointer->over == CW_OVER_TERRAIN && pointer->hit.face.kind == kind;
}

CwVec3 cw_pointer_centre(const CwPointer *pointer, const CwLevel *level) {
  const CwGrid *grid = &level->terrain.grid;
  const CwSpan *span = cw_pointer_span(pointer, level);
  CwVec3 centre = cw_grid_centre(grid, pointer->hit.face.cell);
  centre.y = pointer->hit.point.y;
  if (span && cw_pointer_on_face(pointer, CW_FACE_TOP))
    centre.y = cw_metres(cw_heights_mean(grid, span->top));
  if (span && cw_pointer_on_face(pointer, CW_FACE_UNDERSIDE))
    centre.y = cw_metres(cw_heights_mean(grid, span->bottom));
  return centre;
}

CwCell cw_pointer_open_cell(const CwPointer *pointer, const CwGrid *grid) {
  const CwFace *face = &pointer->hit.face;
  return cw_pointer_on_face(pointer, CW_FACE_WALL) ? cw_grid_neighbour(grid, face->cell, face->side)
                                                   : face->cell;
}

bool cw_pointer_wall_foot(const CwPointer *pointer, const CwLevel *level, double *height) {
  const CwGrid *grid = &level->terrain.grid;
  CwSpanChoice aim = {CW_FACE_TOP, pointer->hit.point.y, pointer->hit.point.y + grid->size / 2};
  return cw_aim_height(&aim, level, cw_grid_centre(grid, cw_pointer_open_cell(pointer, grid)),
                       height);
}

const CwChoice cw_snap_choices[] = {
    {"off", N_("No snap")}, {"cells", N_("Cell centres")}, {"edges", N_("Cell edges")}, {NULL}};

CwVec3 cw_snap_point(const CwGrid *grid, CwSnap snap, CwVec3 point) {
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwVec3 best = snap == CW_SNAP_CELLS ? cw_grid_centre(grid, cell) : point;
  for (int i = 0; snap == CW_SNAP_EDGES && i < 2 * grid->corners; i++) {
    CwVec3 candidate =
        cw_mix(cw_grid_corner(grid, cell, i / 2),
               cw_grid_corner(grid, cell, cw_grid_next(grid, i / 2)), i % 2 ? 0.5 : 0);
    if (i == 0 || cw_distance_across(point, candidate) < cw_distance_across(point, best))
      best = candidate;
  }
  return cw_vec3(cw_snap_number(best.x, 0), point.y, cw_snap_number(best.z, 0));
}

double cw_snap_number(double number, double step) {
  return step > 0 ? round(number / step) * step : round(number * 1000) / 1000;
}
