#include "render/renderer.h"

#include "render/mesher.h"
#include "render/overlays.h"
#include "render/picture.h"
#include "render/sprites.h"
#include "render/streamer.h"

#define UPLOAD_MICROSECONDS 12000 /* in one frame, while a level is loading */
#define DAYLIGHT_MICROSECONDS 6000
#define REST_MICROSECONDS 300000 /* before a software renderer redraws in high quality */

struct CwRenderer {
  CwPrograms *programs;
  CwGpuArt *art;
  CwMesher *mesher;
  CwStreamer *streamer; /* in place of the mesher, for a generated world; or NULL */
  CwGpuTerrain *ground;
  CwProps *props, *selection, *instances;
  CwOverlays *overlays;
  CwSpriteLayer *sprites;
  CwPicture picture;
  CwLightVolume daylight;
  CwRenderStatistics statistics;

  CwLevel *level;   /* as it was last drawn */
  GArray *selected; /* CwId */
  CwFrame shown;    /* the frame that the picture is of; its pointers are stale */
  bool shown_in_high_quality;
  bool scene_changed, look_changed, selection_changed;

  GSource *meshed, *rested; /* these call `wake` */
  bool has_rested;
  void (*wake)(void *data);
  void *wake_data;
};

CwFrame cw_frame_default(const CwLevel *level, CwCamera camera) {
  return (CwFrame){
      .level = level, .camera = camera, .scale = 1, .cut_height = INFINITY, .show_sky = true};
}

static gboolean dispatch_alarm(GSource *source, GSourceFunc callback, void *data) {
  CwRenderer *renderer = data;
  g_source_set_ready_time(source, -1);
  renderer->has_rested |= source == renderer->rested;
  if (renderer->wake)
    renderer->wake(renderer->wake_data);
  return G_SOURCE_CONTINUE;
}

/* A source that any thread can set off with g_source_set_ready_time(). */
static GSource *alarm_new(CwRenderer *renderer) {
  static GSourceFuncs functions = {.dispatch = dispatch_alarm};
  GSource *source = g_source_new(&functions, sizeof(GSource));
  g_source_set_callback(source, NULL, renderer, NULL);
  return source;
}

static void alarm_free(GSource *source) {
  if (g_source_get_context(source))
    g_source_destroy(source);
  g_source_unref(source);
}

static void on_meshed(void *data) {
  g_source_set_ready_time(((CwRenderer *)data)->meshed, 0);
}

static bool is_software(void) {
  const char *name = (const char *)glGetString(GL_RENDERER);
  return name && g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software", name,
                                      G_REGEX_CASELESS, 0);
}

CwRenderer *cw_renderer_new(GError **error) {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33)
    return cw_fail_null(error, CW_ERROR_UNAVAILABLE,
                        _("drawing needs OpenGL 3.3, but the graphics driver offers %s"),
                        (const char *)glGetString(GL_VERSION));
  CwPrograms *programs = cw_programs_new(error);
  if (!programs)
    return NULL;
  CwRenderer *renderer = g_new0(CwRenderer, 1);
  renderer->programs = programs;
  renderer->statistics.software = is_software();
  renderer->art = cw_gpu_art_new(renderer->statistics.software);
  renderer->meshed = alarm_new(renderer);
  renderer->rested = alarm_new(renderer);
  renderer->mesher = cw_mesher_new(on_meshed, renderer);
  renderer->ground = cw_gpu_terrain_new();
  renderer->props = cw_props_new();
  renderer->selection = cw_props_new();
  renderer->instances = cw_props_new();
  renderer->overlays = cw_overlays_new();
  renderer->sprites = cw_sprite_layer_new();
  renderer->selected = g_array_new(FALSE, FALSE, sizeof(CwId));
  return renderer;
}

void cw_renderer_free(CwRenderer *renderer) {
  if (!renderer)
    return;
  cw_streamer_free(renderer->streamer);
  cw_mesher_free(renderer->mesher);
  alarm_free(renderer->meshed);
  alarm_free(renderer->rested);
  cw_picture_clear(&renderer->picture);
  cw_light_volume_clear(&renderer->daylight);
  cw_sprite_layer_free(renderer->sprites);
  cw_overlays_free(renderer->overlays);
  cw_props_free(renderer->instances);
  cw_props_free(renderer->selection);
  cw_props_free(renderer->props);
  cw_gpu_terrain_free(renderer->ground);
  cw_gpu_art_free(renderer->art);
  cw_programs_free(renderer->programs);
  g_array_unref(renderer->selected);
  g_clear_pointer(&renderer->level, cw_level_free);
  g_free(renderer);
}

void cw_renderer_set_wake(CwRenderer *renderer, void (*wake)(void *data), void *data) {
  /* Until then the main context never touches a renderer, which may be another thread's. */
  if (!g_source_get_context(renderer->meshed)) {
    g_source_attach(renderer->meshed, NULL);
    g_source_attach(renderer->rested, NULL);
  }
  renderer->wake = wake;
  renderer->wake_data = data;
}

static void note_caster(CwRenderer *renderer, const CwEntity *entity) {
  for (size_t i = 0; entity && i < entity->part_count; i++)
    if (entity->parts[i].model && !entity->parts[i].is_marker)
      cw_lamp_shadows_invalidate(&renderer->picture.lamps, entity->parts[i].bounds);
}

static void on_entity_changed(const CwEntity *before, const CwEntity *after, void *data) {
  CwRenderer *renderer = data;
  cw_props_replace(renderer->props, before, after);
  note_caster(renderer, before);
  note_caster(renderer, after);
  renderer->scene_changed = renderer->selection_changed = true;
}

static void sync_entities(CwRenderer *renderer, const CwLevel *level) {
  if (renderer->level) {
    cw_level_compare_entities(renderer->level, level, on_entity_changed, renderer);
    return;
  }
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++)
    on_entity_changed(NULL, entities->pdata[i], renderer);
}

static void sync_terrain(CwRenderer *renderer, const CwFrame *frame) {
  bool is_world = frame->level->terrain.source != NULL;
  if (is_world != (renderer->streamer != NULL)) {
    cw_streamer_free(renderer->streamer);
    cw_mesher_free(renderer->mesher);
    cw_gpu_terrain_free(renderer->ground);
    renderer->streamer = is_world ? cw_streamer_new(CW_STREAMING_BYTES, on_meshed, renderer) : NULL;
    renderer->mesher = is_world ? NULL : cw_mesher_new(on_meshed, renderer);
    renderer->ground = cw_gpu_terrain_new();
    renderer->scene_changed = true;
  }
  if (!is_world)
    cw_mesher_sync(renderer->mesher, frame->level, frame->camera.target);
}

static void note_light_change(CwRenderer *renderer, CwBox changed) {
  changed.low.y = -INFINITY;
  changed.high.y = INFINITY;
  cw_light_volume_invalidate(&renderer->daylight, changed);
  cw_lamp_shadows_touch(&renderer->picture.lamps, changed);
}

static void sync_lighting(CwRenderer *renderer, const CwLevel *before, const CwLevel *level) {
  const CwBox everywhere = cw_box_grow((CwBox){0}, INFINITY);
  if (!before || before->catalog != level->catalog || !cw_meshes_alike(before, level)) {
    note_light_change(renderer, everywhere);
    cw_lamp_shadows_invalidate(&renderer->picture.lamps, everywhere);
    return;
  }
  g_autoptr(GArray) changes = cw_terrain_changes(&before->terrain, &level->terrain);
  for (guint i = 0; i < changes->len; i++)
    note_light_change(
        renderer, cw_grid_range_bounds(&level->terrain.grid,
                                       cw_range_grow(g_array_index(changes, CwCellRange, i), 1)));
}

static void sync_level(CwRenderer *renderer, const CwFrame *frame) {
  const CwLevel *before = renderer->level, *level = frame->level;
  if (before && cw_level_same(before, level))
    return;
  sync_terrain(renderer, frame);
  sync_lighting(renderer, before, level);
  sync_entities(renderer, level);
  if (!before || before->catalog != level->catalog) {
    cw_props_invalidate(renderer->props);
    cw_gpu_art_sweep(renderer->art);
    renderer->scene_changed = renderer->selection_changed = true;
  }
  renderer->look_changed |= !before || !cw_value_equal(before->settings, level->settings) ||
                            before->terrain.grid.kind != level->terrain.grid.kind ||
                            before->terrain.grid.size != level->terrain.grid.size;
  cw_props_commit(renderer->props, level);
  g_clear_pointer(&renderer->level, cw_level_free);
  renderer->level = cw_level_copy(level);
}

static void sync_selection(CwRenderer *renderer, const CwFrame *frame) {
  GArray *ids = renderer->selected;
  if (ids->len != frame->selected_count ||
      (ids->len > 0 && memcmp(ids->data, frame->selected, ids->len * sizeof(CwId)) != 0)) {
    g_array_append_vals(g_array_set_size(ids, 0), frame->selected, (guint)frame->selected_count);
    renderer->selection_changed = true;
  }
  if (!renderer->selection_changed)
    return;
  cw_props_remove_all(renderer->selection);
  for (size_t i = 0; i < frame->selected_count; i++)
    cw_props_replace(renderer->selection, NULL, cw_level_entity(frame->level, frame->selected[i]));
  cw_props_commit(renderer->selection, frame->level);
}

/* While a large level loads, most chunks are neither in view nor shade what is. */
static void note_ground_change(CwRenderer *renderer, const CwLens *lens, CwBox changed) {
  /* A generated world's tiles come and go with no edit. */
  (renderer->streamer ? cw_lamp_shadows_invalidate
                      : cw_lamp_shadows_note_chunk)(&renderer->picture.lamps, changed);
  renderer->scene_changed |= !renderer->picture.has_shadows || cw_lens_sees(lens, changed) ||
                             cw_lens_sees(&renderer->picture.sun, changed);
}

static CwChunkMesh *next_mesh(CwRenderer *renderer, bool wait, CwCell *chunk) {
  if (renderer->streamer)
    return cw_streamer_take(renderer->streamer, wait, chunk);
  return wait ? cw_mesher_wait(renderer->mesher, chunk) : cw_mesher_take(renderer->mesher, chunk);
}

static void take_meshes(CwRenderer *renderer, const CwLens *lens, bool wait) {
  int64_t deadline = g_get_monotonic_time() + UPLOAD_MICROSECONDS;
  g_source_set_ready_time(renderer->meshed, -1);
  while (wait || g_get_monotonic_time() < deadline) {
    CwCell chunk;
    g_autoptr(CwChunkMesh) mesh = next_mesh(renderer, wait, &chunk);
    if (!mesh)
      return;
    note_ground_change(renderer, lens, cw_gpu_terrain_set(renderer->ground, chunk, mesh));
  }
  on_meshed(renderer);
}

static void sync_ground(CwRenderer *renderer, const CwFrame *frame, const CwLens *lens) {
  if (renderer->streamer)
    cw_streamer_sync(renderer->streamer, frame->level, &frame->camera);
  take_meshes(renderer, lens, frame->wait);
  g_autoptr(GArray) news = renderer->streamer ? cw_streamer_arrange(renderer->streamer) : NULL;
  for (guint i = 0; news && i < news->len; i++) {
    const CwTileNews *item = &g_array_index(news, CwTileNews, i);
    note_ground_change(renderer, lens,
                       cw_gpu_terrain_show(renderer->ground, item->name, item->showing));
  }
}

static size_t count_pending(const CwRenderer *renderer) {
  return renderer->streamer ? cw_streamer_use(renderer->streamer).pending
                            : cw_mesher_pending(renderer->mesher);
}

/* In a generated world it waits for the streamer, whose workers make the chunks that it reads. */
static void sync_daylight(CwRenderer *renderer, const CwFrame *frame) {
  const double farthest = 400;
  bool works =
      !renderer->streamer || (count_pending(renderer) == 0 && frame->camera.distance < farthest);
  int64_t deadline = frame->wait ? INT64_MAX : g_get_monotonic_time() + DAYLIGHT_MICROSECONDS;
  renderer->look_changed |=
      cw_light_volume_update(&renderer->daylight, frame, works ? deadline : 0);
  if (works && !cw_light_volume_is_current(&renderer->daylight))
    on_meshed(renderer);
}

static bool same_cut_away(const CwCutAway *a, const CwCutAway *b) {
  return a->extent == b->extent &&
         (a->extent == 0 ||
          (a->height == b->height && a->knee == b->knee && cw_distance(a->at, b->at) == 0));
}

static void note_frame_changes(CwRenderer *renderer, const CwFrame *frame) {
  const CwFrame *shown = &renderer->shown;
  renderer->scene_changed |= (shown->cut_height != frame->cut_height &&
                              frame->cut_away.extent * shown->cut_away.extent == 0) ||
                             shown->show_markers != frame->show_markers;
  renderer->look_changed |=
      !same_cut_away(&shown->cut_away, &frame->cut_away) ||
      !cw_camera_equal(&shown->camera, &frame->camera) || shown->scale != frame->scale ||
      shown->show_grid != frame->show_grid || shown->show_plane != frame->show_plane ||
      shown->show_sky != frame->show_sky || shown->clearing != frame->clearing ||
      shown->working_height != frame->working_height;
}

static bool steps_down(const CwRenderer *renderer, const CwFrame *frame) {
  return frame->quality == CW_QUALITY_AUTOMATIC && renderer->statistics.software && !frame->wait;
}

/* A software renderer can't afford new shadows in every frame. */
static void sync_instances(CwRenderer *renderer, const CwFrame *frame) {
  if (!cw_props_set_instances(renderer->instances, frame, !steps_down(renderer, frame)) &&
      !(frame->time != renderer->shown.time && cw_props_play_clips(renderer->props)))
    return;
  renderer->look_changed = true;
  renderer->scene_changed |= !steps_down(renderer, frame);
}

static bool wants_high_quality(CwRenderer *renderer, const CwFrame *frame) {
  if (!steps_down(renderer, frame))
    return frame->quality != CW_QUALITY_LOW;
  bool changed = renderer->scene_changed || renderer->look_changed;
  return !changed && (renderer->shown_in_high_quality || renderer->has_rested);
}

static int shadow_side(const CwRenderer *renderer, const CwFrame *frame) {
  int pixels = MAX(frame->camera.width, frame->camera.height) * frame->scale;
  int most = frame->quality == CW_QUALITY_LOW || steps_down(renderer, frame) ? 2048 : 4096;
  return CLAMP(1 << g_bit_storage(2 * (gulong)pixels), 256, most);
}

/* A software renderer pays dearly for each triangle. */
static double least_cell_pixels(const CwRenderer *renderer, const CwFrame *frame, bool high) {
  if (!high)
    return 3.5;
  return steps_down(renderer, frame) ? 2 : 1;
}

static void update_picture(CwRenderer *renderer, const CwPass *pass) {
  const CwFrame *frame = pass->frame;
  bool high = wants_high_quality(renderer, frame);
  bool moved = renderer->scene_changed || renderer->look_changed;
  if (moved || high != renderer->shown_in_high_quality) {
    CwRenderStatistics *counts = &renderer->statistics;
    *counts = (CwRenderStatistics){.pictures = counts->pictures + 1, .software = counts->software};
    renderer->scene_changed |= cw_gpu_terrain_choose_detail(
        renderer->ground, frame, least_cell_pixels(renderer, frame, high));
    CwPictureContents contents = {renderer->ground,
                                  renderer->props,
                                  renderer->scene_changed,
                                  high,
                                  shadow_side(renderer, frame),
                                  renderer->instances};
    cw_picture_draw(&renderer->picture, *pass, &contents);
  }
  if ((moved || renderer->selection_changed) && frame->selected_count > 0)
    cw_picture_mark(&renderer->picture, *pass, renderer->selection);
  renderer->shown = *frame;
  renderer->shown_in_high_quality = high;
  renderer->scene_changed = renderer->look_changed = renderer->selection_changed = false;
}

void cw_renderer_draw(CwRenderer *renderer, const CwFrame *frame) {
  if (frame->camera.width < 1 || frame->camera.height < 1)
    return;
  GLint framebuffer = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  sync_level(renderer, frame);
  sync_selection(renderer, frame);
  CwLens lens = cw_camera_lens(&frame->camera);
  sync_ground(renderer, frame, &lens);
  sync_daylight(renderer, frame);
  note_frame_changes(renderer, frame);
  sync_instances(renderer, frame);

  CwVec3 target = frame->camera.target;
  CwPass pass = {.frame = frame,
                 .lens = lens,
                 .centre = {round(target.x), round(target.y), round(target.z)},
                 .features = frame->camera.view == CW_VIEW_FREE ? CW_FEATURE_PERSPECTIVE : 0,
                 .programs = renderer->programs,
                 .art = renderer->art,
                 .daylight = &renderer->daylight,
                 .statistics = &renderer->statistics};
  pass.features |= cw_light_volume_has_shade(&renderer->daylight) ? CW_FEATURE_INDOORS : 0;
  pass.features |= cw_value_get_number(frame->level->settings, CW_KEY_FOG) > 0 ? CW_FEATURE_FOG : 0;
  update_picture(renderer, &pass);
  pass.phase = CW_PHASE_SEE_THROUGH;
  pass.lights = renderer->picture.lights;
  cw_picture_show(&renderer->picture, &pass, (GLuint)framebuffer,
                  cw_props_bounds(renderer->selection));
  cw_sprite_layer_draw(renderer->sprites, &pass, renderer->picture.shadow.depth);
  cw_overlays_draw(renderer->overlays, &pass);

  renderer->statistics.pending_chunks = count_pending(renderer);
  renderer->statistics.lamp_shadows = renderer->picture.lamps.drawn;
  renderer->statistics.daylight_tiles = renderer->daylight.computed;
  if (renderer->statistics.pending_chunks == 0)
    cw_lamp_shadows_settle(&renderer->picture.lamps);
  renderer->statistics.loaded_tiles =
      renderer->streamer ? cw_streamer_use(renderer->streamer).tiles : 0;
  bool owes_quality = steps_down(renderer, frame) && !renderer->shown_in_high_quality;
  /* The rest starts when the frame is done, and a software renderer has only queued it so far. */
  if (owes_quality)
    glFinish();
  renderer->has_rested = false;
  g_source_set_ready_time(renderer->rested,
                          owes_quality ? g_get_monotonic_time() + REST_MICROSECONDS : -1);
}

CwRenderStatistics cw_renderer_statistics(const CwRenderer *renderer) {
  return renderer->statistics;
}
