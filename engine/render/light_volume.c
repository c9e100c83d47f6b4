#include "render/light_volume.h"

/* In voxels: it moves up and down by so many. */
#define HEIGHT_STEP 8

#define ALL_SLOTS ((CwCellRange){{0, 0}, {CW_VOLUME_TILES - 1, CW_VOLUME_TILES - 1}})

void cw_light_volume_clear(CwLightVolume *volume) {
  glDeleteTextures(1, &volume->texture);
}

static CwBox bounds_of(const CwLightVolume *volume, CwCell tile) {
  CwVec3 low =
      cw_add(volume->low, cw_scale(cw_vec3(tile.x - volume->first.x, 0, tile.z - volume->first.z),
                                   CW_DAYLIGHT_SIDE * volume->voxel));
  CwVec3 size = {CW_DAYLIGHT_SIDE, CW_DAYLIGHT_LAYERS, CW_DAYLIGHT_SIDE};
  return (CwBox){low, cw_add(low, cw_scale(size, volume->voxel))};
}

void cw_light_volume_invalidate(CwLightVolume *volume, CwBox changed) {
  changed = cw_box_grow(changed, CW_DAYLIGHT_REACH * volume->voxel);
  CW_EACH_CELL (at, ALL_SLOTS)
    if (cw_box_overlaps(changed, bounds_of(volume, volume->slots[at.z][at.x].tile)))
      volume->slots[at.z][at.x].is_current = false;
}

static void create_texture(CwLightVolume *volume) {
  const int side = CW_VOLUME_TILES * CW_DAYLIGHT_SIDE;
  size_t bytes = (size_t)side * side * CW_DAYLIGHT_LAYERS;
  g_autofree uint8_t *open = memset(g_malloc(bytes), 255, bytes);
  glGenTextures(1, &volume->texture);
  glBindTexture(GL_TEXTURE_3D, volume->texture);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, side, CW_DAYLIGHT_LAYERS, side, 0, GL_RED, GL_UNSIGNED_BYTE,
               open);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/* True if it has moved so that no tile is of use. */
static bool place(CwLightVolume *volume, const CwFrame *frame) {
  const CwGrid *grid = &frame->level->terrain.grid;
  double voxel = cw_daylight_voxel(grid), side = CW_DAYLIGHT_SIDE * voxel;
  CwVec3 target = frame->camera.target, origin = cw_grid_corner(grid, (CwCell){0, 0}, 0);
  bool is_new = voxel != volume->voxel ||
                fabs((target.y - volume->low.y) / voxel - CW_DAYLIGHT_LAYERS / 2.0) > HEIGHT_STEP;
  if (is_new)
    volume->low.y =
        voxel * (HEIGHT_STEP * round(target.y / voxel / HEIGHT_STEP) - CW_DAYLIGHT_LAYERS / 2.0);
  volume->voxel = voxel;
  volume->first = (CwCell){(int)lround(target.x / side) - CW_VOLUME_TILES / 2,
                           (int)lround(target.z / side) - CW_VOLUME_TILES / 2};
  volume->low.x = origin.x + volume->first.x * side;
  volume->low.z = origin.z + volume->first.z * side;
  return is_new;
}

static int in_window(int slot, int first) {
  return first + ((slot - first) & (CW_VOLUME_TILES - 1));
}

bool cw_light_volume_update(CwLightVolume *volume, const CwFrame *frame, int64_t deadline) {
  glActiveTexture(GL_TEXTURE0 + CW_UNIT_DAYLIGHT);
  if (!volume->texture)
    create_texture(volume);
  glBindTexture(GL_TEXTURE_3D, volume->texture);
  bool is_new = place(volume, frame), changed = false;
  CwDaylightTile light;
  CW_EACH_CELL (at, ALL_SLOTS) {
    CwCell tile = {in_window(at.x, volume->first.x), in_window(at.z, volume->first.z)};
    bool *is_current = &volume->slots[at.z][at.x].is_current,
         *is_shaded = &volume->slots[at.z][at.x].is_shaded;
    bool is_other = is_new || !cw_cell_equal(tile, volume->slots[at.z][at.x].tile);
    volume->slots[at.z][at.x].tile = tile;
    if (!is_other && (*is_current || g_get_monotonic_time() >= deadline))
      continue;
    *is_current = g_get_monotonic_time() < deadline;
    volume->computed += *is_current;
    bool shades =
        *is_current && cw_daylight_compute(frame->level, bounds_of(volume, tile).low, light);
    if (!shades && !*is_shaded)
      continue;
    if (!shades)
      memset(light, 255, sizeof light);
    glTexSubImage3D(GL_TEXTURE_3D, 0, at.x * CW_DAYLIGHT_SIDE, 0, at.z * CW_DAYLIGHT_SIDE,
                    CW_DAYLIGHT_SIDE, CW_DAYLIGHT_LAYERS, CW_DAYLIGHT_SIDE, GL_RED,
                    GL_UNSIGNED_BYTE, light);
    *is_shaded = shades;
    changed = true;
  }
  glActiveTexture(GL_TEXTURE0);
  return changed;
}

bool cw_light_volume_is_current(const CwLightVolume *volume) {
  CW_EACH_CELL (at, ALL_SLOTS)
    if (!volume->slots[at.z][at.x].is_current)
      return false;
  return true;
}

bool cw_light_volume_has_shade(const CwLightVolume *volume) {
  CW_EACH_CELL (at, ALL_SLOTS)
    if (volume->slots[at.z][at.x].is_shaded)
      return true;
  return false;
}
