#include "render/pass.h"

static bool draws_shapes_only(const CwPass *pass) {
  return pass->phase <= CW_PHASE_SILHOUETTE;
}

static void add_light(const CwPass *pass, const CwLight *light, CwDrawPlacement *placement) {
  CwVec3 at = cw_subtract(light->at, pass->centre);
  CwColor color = light->color;
  float strength = (float)light->intensity;
  const float packed[] = {(float)at.x,
                          (float)at.y,
                          (float)at.z,
                          (float)(1 / (light->range * light->range)),
                          color.red * color.red * strength,
                          color.green * color.green * strength,
                          color.blue * color.blue * strength,
                          (float)light->slot};
  memcpy(placement->lights[placement->light_count++], packed, sizeof packed);
}

bool cw_pass_place(const CwPass *pass, CwVec3 origin, CwBox bounds, CwDrawPlacement *placement) {
  double cut_height = pass->frame->cut_height;
  if (bounds.low.y > cut_height || !cw_lens_sees(&pass->lens, bounds))
    return false;
  placement->origin = origin;
  const CwCutAway *cut_away = &pass->frame->cut_away;
  placement->is_cut = bounds.high.y > (cut_away->extent > 0 ? cut_away->knee : cut_height);
  placement->light_count = 0;
  guint light_count = draws_shapes_only(pass) ? 0 : pass->lights->len;
  for (guint i = 0; i < light_count && placement->light_count < CW_MOST_LIGHTS_A_DRAW; i++) {
    const CwLight *light = &g_array_index(pass->lights, CwLight, i);
    if (cw_box_overlaps(bounds, cw_box_grow((CwBox){light->at, light->at}, light->range)))
      add_light(pass, light, placement);
  }
  return true;
}

static bool takes_part(CwPhase phase, const CwLook *look) {
  if (phase == CW_PHASE_SILHOUETTE)
    return look->features & CW_FEATURE_PROP ||
           !(look->see_through || look->features & CW_FEATURE_CUTOUT);
  if (phase == CW_PHASE_LAMP && look->features & CW_FEATURE_GLOW)
    return false;
  return look->see_through == (phase == CW_PHASE_SEE_THROUGH);
}

static const CwProgram *use_program(const CwPass *pass, const CwDrawPlacement *placement,
                                    const CwLook *look) {
  if (draws_shapes_only(pass))
    return cw_programs_use(
        pass->programs, pass->phase == CW_PHASE_LAMP ? CW_SHADER_LAMP : CW_SHADER_SILHOUETTE,
        look->features & (CW_FEATURE_PROP | CW_FEATURE_CUTOUT | CW_FEATURE_SKINNED));
  unsigned features = pass->features | look->features;
  features |= look->texture ? CW_FEATURE_TEXTURE : 0;
  features |= placement->light_count > 0 ? CW_FEATURE_LIGHTS : 0;
  return cw_programs_use(pass->programs, look->liquid ? CW_SHADER_LIQUID : CW_SHADER_SURFACE,
                         features);
}

static void set_color(GLint location, CwColor color) {
  glUniform4f(location, color.red, color.green, color.blue, color.alpha);
}

void cw_placement_upload_lights(const CwDrawPlacement *placement, const CwProgram *program) {
  if (placement->light_count == 0)
    return;
  glUniform1i(program->light_count, placement->light_count);
  glUniform4fv(program->lights, 2 * placement->light_count, placement->lights[0]);
}

bool cw_pass_prepare(const CwPass *pass, const CwDrawPlacement *placement, const CwLook *look) {
  if (!takes_part(pass->phase, look))
    return false;
  const CwProgram *program = use_program(pass, placement, look);
  CwVec3 offset = cw_subtract(placement->origin, pass->centre);
  glUniform3f(program->offset, (float)offset.x, (float)offset.y, (float)offset.z);
  glUniform1f(program->texture_scale, (float)(1 / look->texture_size));
  set_color(program->color, look->color);
  set_color(program->rim_color, look->rim_color);
  cw_placement_upload_lights(placement, program);
  if (look->texture)
    cw_gpu_texture_bind(look->texture, look->sampler);
  /* A solid that is cut open stops the sun with its inside. */
  bool both_sides = look->double_sided || pass->phase == CW_PHASE_SILHOUETTE ||
                    pass->phase == CW_PHASE_LAMP ||
                    (pass->phase == CW_PHASE_SHADOW && isfinite(pass->frame->cut_height));
  cw_gl_switch(GL_CULL_FACE, !both_sides);
  return true;
}
