#include "render/stage.h"

#include "present/particles.h"

CwLevel *cw_stage_new(const CwLevel *level, CwGrid grid, double yaw) {
  CwLevel *stage = cw_level_new_like(level, grid);
  g_autoptr(CwValue) settings = cw_value_new_map();
  cw_value_set_number(settings, "sun_yaw", remainder(yaw + 135, 360));
  cw_value_set_number(settings, "ambient", 1.2);
  cw_level_set_settings(stage, settings);
  return stage;
}

#define YAW 215.0
#define REST_SECONDS 0.5
#define MOMENTS 6

/* A material that uses the emitter, and a plain one before the others. */
static const char *ground_for(const CwCatalog *catalog, const char *emitter) {
  const CwValue *materials = cw_catalog_list(catalog, "material");
  const char *found = NULL;
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    const char *name = cw_value_key(materials, i);
    if (g_str_equal(cw_value_get_text(cw_value_item(materials, i), CW_KEY_EMITTER), emitter) &&
        (!found || g_str_has_prefix(emitter, name)))
      found = name;
  }
  return found ? found : "basalt_top";
}

static CwPlume plume_at(const CwEmitterStage *stage, double time) {
  double period = stage->stands ? INFINITY : cw_emitter_seconds(stage->emitter) + REST_SECONDS;
  return (CwPlume){{0, 0, 0},    {0, 1, 0}, fmod(time, period), 1, (uint32_t)(time / period),
                   stage->stands};
}

/* In steps, so that the camera stays put while a field is nudged. */
static double measure_reach(CwEmitterStage *stage) {
  for (int i = 1; i <= MOMENTS; i++) {
    CwPlume plume = plume_at(stage, cw_emitter_seconds(stage->emitter) * i / (MOMENTS + 1));
    cw_emitter_draw(stage->emitter, &plume, stage->sprites, CW_PARTICLE_BUDGET);
  }
  double squares = 0, weights = 1e-9;
  for (guint i = 0; i < stage->sprites->len; i++) {
    const CwSprite *sprite = &g_array_index(stage->sprites, CwSprite, i);
    double weight = sprite->at.y < 0 ? 0 : sprite->color.alpha * sprite->size;
    squares += weight * pow(cw_length(sprite->at) + sprite->size / 2, 2);
    weights += weight;
  }
  double reach = CLAMP(1.4 * sqrt(squares / weights), 0.6, 500);
  return pow(1.3, round(log(reach) / log(1.3)));
}

CwEmitterStage *cw_emitter_stage_new(const CwLevel *level, const char *name) {
  GQuark ground = g_quark_from_string(ground_for(level->catalog, name));
  CwEmitterStage *stage = g_new(CwEmitterStage, 1);
  *stage = (CwEmitterStage){.emitter = cw_emitter_new(level, name),
                            .stands = cw_value_get_bool(
                                cw_catalog_find(level->catalog, "emitter", name), CW_KEY_STANDING),
                            .on_liquid = cw_catalog_material(level->catalog, ground)->liquid,
                            .sprites = cw_sprites_new()};
  stage->reach = measure_reach(stage);
  double size = CLAMP(0.42 * stage->reach, CW_MIN_CELL_SIZE, CW_MAX_CELL_SIZE);
  stage->level = cw_stage_new(level, cw_grid(CW_GRID_SQUARE, size), YAW);
  CwTerrain *terrain = &stage->level->terrain;
  int16_t depth = cw_units(-0.25 * size);
  CwSpan spans[] = {cw_span_flat(&terrain->grid, (int16_t)(2 * depth), depth,
                                 stage->on_liquid ? g_quark_from_string("sand") : ground),
                    cw_span_flat(&terrain->grid, depth, 0, ground)};
  CW_EACH_CELL (cell, ((CwCellRange){{-1, -1}, {0, 0}}))
    cw_terrain_set_column(terrain, cell, (CwColumn){spans, 2}, NULL);
  return stage;
}

void cw_emitter_stage_free(CwEmitterStage *stage) {
  if (!stage)
    return;
  cw_level_free(stage->level);
  cw_emitter_unref(stage->emitter);
  g_array_unref(stage->sprites);
  g_free(stage);
}

double cw_emitter_stage_moment(const CwEmitterStage *stage) {
  return 0.22 * cw_emitter_seconds(stage->emitter);
}

CwFrame cw_emitter_stage_frame(CwEmitterStage *stage, int width, int height, double turn,
                               double time) {
  CwCamera camera = cw_camera_default(width, height);
  camera.yaw = YAW + turn;
  camera.pitch = -24;
  camera.target = cw_vec3(0, 0.32 * stage->reach, 0);
  camera.distance *= 0.74 * stage->reach / cw_camera_lens(&camera).half_height;
  CwPlume plume = plume_at(stage, time);
  CwSprite mark;
  g_array_set_size(stage->sprites, 0);
  if (!stage->stands && cw_emitter_mark(stage->emitter, &plume, stage->on_liquid, &mark))
    g_array_append_val(stage->sprites, mark);
  cw_emitter_draw(stage->emitter, &plume, stage->sprites, CW_PARTICLE_BUDGET);
  CwFrame frame = cw_frame_default(stage->level, camera);
  frame.wait = true;
  frame.sprites = stage->sprites;
  return frame;
}
