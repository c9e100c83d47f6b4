#include "render/view.h"

#include "schema/schemas.h"

/* Lifts the cut off a floor that lies exactly at it. */
#define CUT_CLEARANCE 0.004

typedef struct {
  float x, y, z, w;
} Row;

/* As in view.glsl, which says what each holds. */
typedef struct {
  Row to_clip[4], to_shadow[4];
  Row eye, right, up, forward;
  Row screen, depths, heights;
  Row sun, sun_light, sky_light, sky, horizon;
  Row grid, centre, clearing;
  Row front, fog, volume, volume_shift;
} Block;

static Row row(CwVec3 vector, double last) {
  return (Row){(float)vector.x, (float)vector.y, (float)vector.z, (float)last};
}

static CwVec3 sun_of(const CwValue *settings) {
  return cw_direction(cw_value_get_number(settings, CW_KEY_SUN_YAW),
                      cw_value_get_number(settings, CW_KEY_SUN_HEIGHT));
}

CwVec3 cw_sun_direction(const CwLevel *level) {
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  return sun_of(settings);
}

/* How far shadows reach in perspective. */
static double shadow_reach(const CwCamera *camera) {
  return 60 + 3 * camera->distance;
}

/* A box round the part of `bounds` that the camera sees. */
static CwBox seen_part(const CwCamera *camera, CwBox bounds) {
  CwBox seen = cw_box_empty();
  for (int corner = 0; corner < 4; corner++) {
    CwRay ray =
        cw_camera_ray(camera, corner & 1 ? camera->width : 0, corner & 2 ? camera->height : 0);
    double near = 0, far = shadow_reach(camera);
    if (camera->view != CW_VIEW_FREE) {
      near = (bounds.high.y - ray.origin.y) / ray.direction.y;
      far = (bounds.low.y - ray.origin.y) / ray.direction.y;
    }
    seen = cw_box_add(cw_box_add(seen, cw_ray_at(ray, near)), cw_ray_at(ray, far));
  }
  CwVec3 extent = cw_subtract(seen.high, seen.low);
  double step = exp2(ceil(log2(MAX(extent.x, extent.z) / 12)));
  bounds.low.x = fmax(bounds.low.x, step * floor(seen.low.x / step));
  bounds.low.z = fmax(bounds.low.z, step * floor(seen.low.z / step));
  bounds.high.x = fmin(bounds.high.x, step * ceil(seen.high.x / step));
  bounds.high.z = fmin(bounds.high.z, step * ceil(seen.high.z / step));
  return bounds;
}

CwLens cw_sun_lens(const CwFrame *frame, CwBox bounds) {
  CwBox box = cw_box_is_empty(bounds) ? bounds : seen_part(&frame->camera, bounds);
  if (cw_box_is_empty(box))
    box = (CwBox){0};
  CwLens lens = {.eye = cw_box_centre(box),
                 .forward = cw_scale(cw_sun_direction(frame->level), -1)};
  lens.right = cw_direction(cw_yaw_of(lens.forward) - 90, 0);
  lens.up = cw_cross(lens.right, lens.forward);
  for (int i = 0; i < 8; i++) {
    CwVec3 offset = cw_subtract(cw_box_corner(cw_box_grow(box, 0.5), i), lens.eye);
    lens.half_width = fmax(lens.half_width, 1.05 * cw_dot(offset, lens.right));
    lens.half_height = fmax(lens.half_height, 1.05 * cw_dot(offset, lens.up));
    lens.far = fmax(lens.far, cw_dot(offset, lens.forward));
  }
  lens.near = -lens.far;
  return lens;
}

/* The same view with its eye near the centre, where floats are fine enough. */
static CwLens recentred(const CwLens *lens, CwVec3 centre) {
  CwLens moved = *lens;
  moved.eye = cw_subtract(lens->eye, centre);
  if (!lens->perspective) {
    double advance = -cw_dot(moved.eye, lens->forward);
    moved.eye = cw_add(moved.eye, cw_scale(lens->forward, advance));
    moved.near -= advance;
    moved.far -= advance;
  }
  return moved;
}

/* The row that gives scale * dot(point - eye, axis) + shift. */
static Row along(const CwLens *lens, CwVec3 axis, double scale, double shift) {
  return row(cw_scale(axis, scale), shift - scale * cw_dot(lens->eye, axis));
}

static void project(const CwLens *lens, Row rows[4]) {
  double depth = lens->far - lens->near, sum = lens->far + lens->near;
  rows[0] = along(lens, lens->right, 1 / lens->half_width, 0);
  rows[1] = along(lens, lens->up, 1 / lens->half_height, 0);
  if (lens->perspective) {
    rows[2] = along(lens, lens->forward, sum / depth, -2 * lens->far * lens->near / depth);
    rows[3] = along(lens, lens->forward, 1, 0);
  } else {
    rows[2] = along(lens, lens->forward, 2 / depth, -sum / depth);
    rows[3] = (Row){0, 0, 0, 1};
  }
}

/* Shaders take a colour's square as its linear light. */
static CwVec3 linear_color(const CwValue *settings, const char *field) {
  CwColor color;
  cw_color_parse(cw_value_get_text(settings, field), &color);
  return cw_vec3(color.red * color.red, color.green * color.green, color.blue * color.blue);
}

static void describe_light(Block *block, const CwLevel *level, double shadow_texel) {
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  CwVec3 sky = linear_color(settings, "sky_color"),
         horizon = linear_color(settings, "horizon_color");
  /* Shadows take on the sky's hue, but only in part: eyes discount it. */
  CwVec3 dome = cw_mix(sky, horizon, 0.45);
  double grey = cw_dot(dome, cw_vec3(0.3, 0.55, 0.15));
  CwVec3 sky_light = cw_mix(dome, cw_vec3(grey, grey, grey), 0.25);
  block->sun = row(sun_of(settings), shadow_texel);
  block->sun_light = row(cw_scale(linear_color(settings, "sun_color"),
                                  1.08 * cw_value_get_number(settings, CW_KEY_SUN_INTENSITY)),
                         0);
  block->sky_light =
      row(cw_scale(sky_light, 0.68 * cw_value_get_number(settings, CW_KEY_AMBIENT)), 0);
  /* With neither sun nor sky light it is night, and the backdrop darkens with the level. */
  double day = fmin(1, fmax(cw_value_get_number(settings, CW_KEY_SUN_INTENSITY),
                            cw_value_get_number(settings, CW_KEY_AMBIENT)));
  block->sky = row(cw_scale(sky, day * day), 0);
  block->horizon = row(cw_scale(horizon, day * day), 0);
  block->fog = cw_value_get(settings, CW_KEY_FOG_COLOR)
                   ? row(linear_color(settings, CW_KEY_FOG_COLOR), 0)
                   : block->horizon;
  block->fog.w = (float)(1 / fmax(cw_value_get_number(settings, CW_KEY_FOG), 0.1));
}

static void describe_interior(Block *block, const CwPass *pass) {
  const CwCutAway *cut = &pass->frame->cut_away;
  const CwLightVolume *volume = pass->daylight;
  block->front = (Row){.w = block->heights.x};
  if (cut->extent > 0)
    block->front = row(cw_vec3(cut->onward.x, cut->onward.z,
                               cw_dot(cw_subtract(cut->at, pass->centre), cut->onward)),
                       cut->knee - pass->centre.y);
  block->heights.z = (float)(cut->extent > 0);
  block->volume = row(cw_subtract(volume->low, pass->centre), 1 / volume->voxel);
  block->volume_shift = row(cw_scale(cw_vec3(volume->first.x & (CW_VOLUME_TILES - 1), 0,
                                             volume->first.z & (CW_VOLUME_TILES - 1)),
                                     CW_DAYLIGHT_SIDE),
                            0);
}

static void describe_grid(Block *block, const CwGrid *grid, CwVec3 centre) {
  CwVec3 offset =
      cw_subtract(centre, cw_grid_centre(grid, cw_grid_cell_at(grid, centre.x, centre.z)));
  block->grid = (Row){(float)offset.x, (float)offset.z, (float)grid->size, (float)grid->kind};
}

void cw_view_upload(GLuint buffer, const CwPass *pass, const CwLens *sun, int shadow_side) {
  const CwFrame *frame = pass->frame;
  const CwCamera *camera = &frame->camera;
  CwLens lens = recentred(&pass->lens, pass->centre), sun_lens = recentred(sun, pass->centre);
  double cut = fmin(frame->cut_height + CUT_CLEARANCE - pass->centre.y, 1e7);
  Block block = {
      .eye = row(lens.eye, lens.perspective),
      .right = row(lens.right, lens.half_width),
      .up = row(lens.up, lens.half_height),
      .forward = row(lens.forward, camera->distance),
      .screen = row(
          cw_vec3(camera->width * frame->scale, camera->height * frame->scale, frame->scale), 0),
      .depths =
          row(cw_vec3(lens.near, lens.far, 1 / cw_camera_haze_depth(camera)), 1.0 / shadow_side),
      .heights = row(cw_vec3(cut, frame->working_height - pass->centre.y, 0), 0),
      .centre = row(pass->centre, 0),
      .clearing = row(cw_subtract(camera->target, pass->centre), frame->clearing),
  };
  project(&lens, block.to_clip);
  project(&sun_lens, block.to_shadow);
  describe_light(&block, frame->level, 2 * MAX(sun->half_width, sun->half_height) / shadow_side);
  describe_interior(&block, pass);
  describe_grid(&block, &frame->level->terrain.grid, pass->centre);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
