#include "tools/fittings.h"

#include "world/tile.h"

/* In metres. */
#define STEP 0.25
#define LEAST_WALL_HEIGHT 1.0

typedef struct {
  CwVec3 out, origin; /* heights and places along it count from the origin */
} Wall;

/* The bricks of a modelled wall face every way, so its own axes decide. */
static bool find_wall(const CwLevel *level, const CwPointer *pointer, Wall *wall) {
  if (cw_pointer_on_face(pointer, CW_FACE_WALL)) {
    *wall =
        (Wall){pointer->hit.normal, cw_grid_centre(&level->terrain.grid, pointer->hit.face.cell)};
    wall->origin.y = pointer->hit.point.y;
    cw_pointer_wall_foot(pointer, level, &wall->origin.y);
    return true;
  }
  const CwEntity *entity =
      pointer->over == CW_OVER_ENTITY ? cw_level_entity(level, pointer->hit.entity) : NULL;
  if (!entity || fabs(pointer->hit.normal.y) > 0.75 ||
      entity->bounds.high.y - entity->at.y < LEAST_WALL_HEIGHT)
    return false;
  double own = cw_value_get_number(entity->values, CW_KEY_YAW);
  *wall = (Wall){cw_direction(own + cw_snap_number(cw_yaw_of(pointer->hit.normal) - own, 90), 0),
                 entity->at};
  return true;
}

bool cw_fit_to_wall(CwValue *thing, const CwLevel *level, const CwPointer *pointer, bool snaps) {
  const CwModel *model = cw_catalog_model(level->catalog, cw_value_get_text(thing, CW_KEY_MODEL));
  Wall wall;
  if (!cw_has_type(thing, &cw_prop_type) ||
      !g_path_is_absolute(cw_value_get_text(model->values, CW_KEY_MESH)) ||
      !find_wall(level, pointer, &wall))
    return false;
  CwBox box = cw_model_box(model);
  bool faces_back = cw_model_faces_back(model);
  CwVec3 along = {wall.out.z, 0, -wall.out.x}, from = cw_subtract(pointer->hit.point, wall.origin);
  double step = snaps ? STEP : 0;
  /* One that floats over its pivot is modelled at its place on a wall. */
  double height = box.low.y > STEP ? 0 : cw_snap_number(from.y, step);
  double back = faces_back ? box.low.z : -box.high.z, depth = cw_dot(from, wall.out) - back;
  /* So is one that stands off its pivot, which is then in the middle of the wall. */
  if (pointer->over == CW_OVER_ENTITY && back > STEP / 2)
    depth = MAX(depth, 0);
  CwVec3 at =
      cw_add(cw_add(wall.origin, cw_scale(along, cw_snap_number(cw_dot(from, along), 2 * step))),
             cw_scale(wall.out, depth));
  cw_value_set_point(
      thing, CW_KEY_AT,
      cw_vec3(cw_snap_number(at.x, 0), cw_snap_number(at.y + height, 0), cw_snap_number(at.z, 0)));
  cw_value_set_number(thing, CW_KEY_YAW,
                      remainder(round(cw_yaw_of(wall.out)) + (faces_back ? 180 : 0), 360));
  return true;
}
