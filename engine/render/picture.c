#include "render/picture.h"

#include "render/view.h"

#define SAMPLES 4
#define OUTLINE_PIXELS 4

void cw_picture_clear(CwPicture *picture) {
  CwTarget *targets[] = {&picture->shadow, &picture->draft, &picture->smooth,   &picture->creases,
                         &picture->color,  &picture->depth, &picture->selection};
  for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
    cw_target_clear(targets[i]);
  cw_lamp_shadows_clear(&picture->lamps);
  g_clear_pointer(&picture->lights, g_array_unref);
  cw_geometry_clear(&picture->screen);
  glDeleteBuffers(1, &picture->view);
}

static CwTargetShape frame_shape(const CwFrame *frame, GLenum color, GLenum depth) {
  return (CwTargetShape){color, depth, frame->camera.width * frame->scale,
                         frame->camera.height * frame->scale, 1};
}

static void draw_screen(CwPicture *picture, const CwPass *pass, CwShader shader,
                        unsigned features) {
  glDisable(GL_CULL_FACE);
  cw_programs_use(pass->programs, shader, (pass->features & CW_FEATURE_PERSPECTIVE) | features);
  cw_gl_draw_screen(&picture->screen);
}

/* Either may be NULL. */
static void draw_phase(CwPass pass, CwPhase phase, const CwGpuTerrain *ground,
                       const CwProps *props) {
  CwRenderStatistics unseen = {0};
  pass.phase = phase;
  if (phase == CW_PHASE_SHADOW || phase == CW_PHASE_SILHOUETTE)
    pass.statistics = &unseen;
  cw_gl_switch(GL_CLIP_DISTANCE0, isfinite(pass.frame->cut_height));
  /* Props stand in front of the ground more often than behind it. */
  if (props && phase != CW_PHASE_SEE_THROUGH)
    cw_props_draw(props, &pass);
  if (ground)
    cw_gpu_terrain_draw(ground, &pass);
  if (props && phase == CW_PHASE_SEE_THROUGH)
    cw_props_draw(props, &pass);
  glDisable(GL_CLIP_DISTANCE0);
}

static bool same_sun(const CwLens *a, const CwLens *b) {
  return cw_distance(a->eye, b->eye) == 0 && cw_distance(a->forward, b->forward) == 0 &&
         a->half_width == b->half_width && a->half_height == b->half_height && a->far == b->far;
}

static void draw_shadows(CwPicture *picture, CwPass pass, const CwPictureContents *contents) {
  int side = contents->shadow_side;
  CwFrame whole = *pass.frame;
  whole.cut_height = whole.cut_away.extent > 0 ? INFINITY : whole.cut_height;
  whole.cut_away = (CwCutAway){0};
  pass.frame = &whole;
  pass.lens = cw_sun_lens(pass.frame, cw_box_union(cw_gpu_terrain_bounds(contents->ground),
                                                   cw_props_bounds(contents->props)));
  if (picture->has_shadows && !contents->changed && picture->shadow.shape.width == side &&
      same_sun(&pass.lens, &picture->sun))
    return;
  picture->sun = pass.lens;
  picture->has_shadows = true;
  cw_view_upload(picture->view, &pass, &picture->sun, side);
  cw_target_bind(&picture->shadow, (CwTargetShape){0, GL_DEPTH_COMPONENT32F, side, side, 1});
  glClear(GL_DEPTH_BUFFER_BIT);
  /* What stands between the sun and the map's near side still casts a shadow. */
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.2F, 8);
  draw_phase(pass, CW_PHASE_SHADOW, contents->ground, contents->props);
  draw_phase(pass, CW_PHASE_SHADOW, NULL, contents->instances);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

/* The terrain is closed, so the cut is inside it wherever an odd number of faces lie beyond. */
static void draw_cap(CwPicture *picture, const CwPass *pass, const CwGpuTerrain *ground) {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
  glDisable(GL_DEPTH_TEST);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_phase(*pass, CW_PHASE_SILHOUETTE, ground, NULL);

  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glEnable(GL_DEPTH_TEST);
  glStencilFunc(GL_EQUAL, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  draw_screen(picture, pass, CW_SHADER_CAP, 0);
  glDisable(GL_STENCIL_TEST);
}

static void blend_over(void) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_borders(const CwPass *pass, const CwGpuTerrain *ground) {
  blend_over();
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-0.5F, -4);
  draw_phase(*pass, CW_PHASE_BORDERS, ground, NULL);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_BLEND);
}

static void draw_sky(CwPicture *picture, const CwPass *pass) {
  const CwLevel *level = pass->frame->level;
  const char *name = cw_value_get_text(level->settings, CW_KEY_SKY);
  const CwMaterial *sky =
      *name ? cw_catalog_material(level->catalog, g_quark_from_string(name)) : NULL;
  unsigned features = (pass->features & (CW_FEATURE_PERSPECTIVE | CW_FEATURE_FOG)) |
                      (pass->frame->show_plane ? CW_FEATURE_GRID : 0);
  if (sky && sky->texture) {
    features |= CW_FEATURE_TEXTURE;
    cw_gpu_texture_bind(cw_gpu_art_texture(pass->art, cw_asset_image(sky->texture)),
                        (CwSampler){0});
    glUniform4f(cw_programs_use(pass->programs, CW_SHADER_SKY, features)->color, sky->color.red,
                sky->color.green, sky->color.blue, 1);
  }
  draw_screen(picture, pass, CW_SHADER_SKY, features);
}

static void draw_opaque(CwPicture *picture, const CwPass *pass, const CwPictureContents *contents) {
  const CwFrame *frame = pass->frame;
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  CwPass figures = *pass, level = *pass;
  figures.features |= CW_FEATURE_FIGURE;
  draw_phase(figures, CW_PHASE_OPAQUE, NULL, contents->instances);
  level.features |= frame->clearing > 0 ? CW_FEATURE_CLEARING : 0;
  draw_phase(level, CW_PHASE_OPAQUE, contents->ground, contents->props);
  if (pass->lens.eye.y > frame->cut_height)
    draw_cap(picture, pass, contents->ground);
  glDepthMask(GL_FALSE);
  draw_borders(&level, contents->ground);
  if (frame->show_sky)
    draw_sky(picture, pass);
}

static void darken_creases(CwPicture *picture, const CwPass *pass) {
  glDisable(GL_DEPTH_TEST);
  cw_target_bind(&picture->creases, frame_shape(pass->frame, GL_R8, 0));
  draw_screen(picture, pass, CW_SHADER_CREASES, 0);
  cw_target_bind(&picture->smooth, picture->smooth.shape);
  cw_gl_bind_texture(CW_UNIT_IMAGE, picture->creases.color);
  /* Twice the product, so that a half changes nothing and ridges can be lightened too. */
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE);
  draw_screen(picture, pass, CW_SHADER_DARKEN, 0);
  glEnable(GL_DEPTH_TEST);
}

static void reset_state(void) {
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClearColor(0, 0, 0, 0);
}

void cw_picture_draw(CwPicture *picture, CwPass pass, const CwPictureContents *contents) {
  if (!picture->view)
    glGenBuffers(1, &picture->view);
  reset_state();
  draw_shadows(picture, pass, contents);
  g_clear_pointer(&picture->lights, g_array_unref);
  pass.lights = picture->lights = cw_props_lights(contents->props, pass.frame);
  cw_lamp_shadows_update(&picture->lamps, pass, picture->view, contents->ground, contents->props);
  cw_gl_bind_texture(CW_UNIT_LAMPS, picture->lamps.atlas.depth);
  cw_view_upload(picture->view, &pass, &picture->sun, contents->shadow_side);
  cw_gl_bind_texture(CW_UNIT_SHADOW, picture->shadow.depth);

  pass.features |= contents->high_quality ? CW_FEATURE_SOFT : 0;
  CwTarget *scene = contents->high_quality ? &picture->smooth : &picture->draft;
  CwTargetShape shape = frame_shape(pass.frame, GL_RGBA8, GL_DEPTH24_STENCIL8);
  GLint most_samples = 1;
  glGetIntegerv(GL_MAX_DEPTH_TEXTURE_SAMPLES, &most_samples);
  shape.samples = contents->high_quality ? MIN(SAMPLES, most_samples) : 1;
  cw_target_bind(scene, shape);
  draw_opaque(picture, &pass, contents);

  /* Creases, liquids and overlays all read the depths of what is opaque. */
  cw_target_bind(&picture->depth, frame_shape(pass.frame, 0, GL_DEPTH24_STENCIL8));
  cw_target_copy(scene, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  cw_gl_bind_texture(CW_UNIT_DEPTH, picture->depth.depth);
  if (contents->high_quality)
    darken_creases(picture, &pass);
  cw_target_bind(scene, shape);
  blend_over();
  draw_phase(pass, CW_PHASE_SEE_THROUGH, contents->ground, contents->props);
  draw_phase(pass, CW_PHASE_SEE_THROUGH, NULL, contents->instances);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);

  cw_target_bind(&picture->color, frame_shape(pass.frame, GL_RGBA8, 0));
  cw_target_copy(scene, GL_COLOR_BUFFER_BIT);
}

void cw_picture_mark(CwPicture *picture, CwPass pass, const CwProps *selection) {
  reset_state();
  cw_target_bind(&picture->selection, frame_shape(pass.frame, GL_R8, 0));
  glClear(GL_COLOR_BUFFER_BIT);
  draw_phase(pass, CW_PHASE_SILHOUETTE, NULL, selection);
}

/* Keeps the outline's cost to the pixels near the selection. */
static void scissor_round(const CwFrame *frame, CwBox box) {
  const CwCamera *camera = &frame->camera;
  CwBox pixels = cw_box_empty();
  for (int i = 0; i < 8; i++) {
    double x = 0, y = 0;
    if (!cw_camera_project(camera, cw_box_corner(box, i), &x, &y))
      return;
    pixels = cw_box_add(pixels, cw_vec3(CLAMP(x, 0, camera->width),
                                        camera->height - CLAMP(y, 0, camera->height), 0));
  }
  pixels = cw_box_grow(pixels, OUTLINE_PIXELS);
  CwVec3 low = cw_scale(pixels.low, frame->scale),
         size = cw_scale(cw_subtract(pixels.high, pixels.low), frame->scale);
  glEnable(GL_SCISSOR_TEST);
  glScissor((int)low.x, (int)low.y, (int)size.x + 1, (int)size.y + 1);
}

void cw_picture_show(CwPicture *picture, const CwPass *pass, GLuint framebuffer, CwBox marked) {
  reset_state();
  glDisable(GL_DEPTH_TEST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, picture->color.shape.width, picture->color.shape.height);
  cw_target_copy(&picture->color, GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, picture->view);
  cw_gl_bind_texture(CW_UNIT_DEPTH, picture->depth.depth);
  cw_gl_bind_texture(CW_UNIT_LAMPS, picture->lamps.atlas.depth);
  blend_over();
  if (cw_box_is_empty(marked))
    return;
  scissor_round(pass->frame, marked);
  cw_gl_bind_texture(CW_UNIT_IMAGE, picture->selection.color);
  draw_screen(picture, pass, CW_SHADER_OUTLINE, 0);
  glDisable(GL_SCISSOR_TEST);
}
