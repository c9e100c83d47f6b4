#include "render/gpu_terrain.h"

#include "render/mean_color.h"

/* A level of no more is quick to draw whole. */
#define FEW_CHUNKS 32

typedef struct {
  CwGeometry geometry;
  GArray *runs;
} Detail;

typedef struct {
  CwVec3 origin;
  CwBox bounds;
  Detail fine, coarse, hem, blend; /* all but the first may have no runs */
  CwShowing showing;
  bool is_far;
} Chunk;

struct CwGpuTerrain {
  CwTree chunks; /* sorted, so that a picture doesn't depend on which worker finished first */
};

static void chunk_free(void *data) {
  Chunk *chunk = data;
  Detail *details[] = {&chunk->fine, &chunk->coarse, &chunk->hem, &chunk->blend};
  for (size_t i = 0; i < G_N_ELEMENTS(details); i++) {
    cw_geometry_clear(&details[i]->geometry);
    g_clear_pointer(&details[i]->runs, g_array_unref);
  }
  g_free(chunk);
}

CwGpuTerrain *cw_gpu_terrain_new(void) {
  CwGpuTerrain *ground = g_new0(CwGpuTerrain, 1);
  ground->chunks.free_value = chunk_free;
  return ground;
}

void cw_gpu_terrain_free(CwGpuTerrain *ground) {
  cw_tree_clear(&ground->chunks);
  g_free(ground);
}

static Detail upload(const CwChunkMesh *mesh) {
  if (!mesh)
    return (Detail){0};
  Detail detail = {.runs = g_array_ref(mesh->runs)};
  cw_geometry_upload(&detail.geometry, mesh->vertices, mesh->triangles);
  cw_gl_attribute(0, 3, GL_FLOAT, sizeof(CwChunkVertex), offsetof(CwChunkVertex, position));
  cw_gl_attribute(1, 3, GL_FLOAT, sizeof(CwChunkVertex), offsetof(CwChunkVertex, normal));
  cw_gl_attribute(2, 2, GL_FLOAT, sizeof(CwChunkVertex), offsetof(CwChunkVertex, uv));
  cw_gl_attribute(3, 1, GL_FLOAT, sizeof(CwChunkVertex), offsetof(CwChunkVertex, drop));
  return detail;
}

CwBox cw_gpu_terrain_set(CwGpuTerrain *ground, CwCell at, const CwChunkMesh *mesh) {
  const Chunk *old = cw_tree_get(&ground->chunks, cw_cell_key(at));
  CwBox changed = old ? cw_box_union(old->bounds, mesh->bounds) : mesh->bounds;
  Chunk *chunk = mesh->triangles->len > 0 ? g_new(Chunk, 1) : NULL;
  if (chunk)
    *chunk = (Chunk){mesh->origin,
                     mesh->bounds,
                     upload(mesh),
                     upload(mesh->coarse),
                     upload(mesh->hem),
                     upload(mesh->blend),
                     old ? old->showing : CW_SHOWING_PLAIN};
  cw_tree_set(&ground->chunks, cw_cell_key(at), chunk);
  return changed;
}

CwBox cw_gpu_terrain_show(CwGpuTerrain *ground, CwCell at, CwShowing showing) {
  Chunk *chunk = cw_tree_get_unshared(&ground->chunks, cw_cell_key(at));
  if (!chunk || chunk->showing == showing)
    return cw_box_empty();
  CwBox changed = chunk->showing > CW_SHOWING_HIDDEN || showing > CW_SHOWING_HIDDEN
                      ? chunk->bounds
                      : cw_box_empty();
  chunk->showing = showing;
  if (showing == CW_SHOWING_GONE)
    cw_tree_set(&ground->chunks, cw_cell_key(at), NULL);
  return changed;
}

typedef struct {
  CwLens lens;
  double farthest_fine; /* as half the height of the view there, in metres */
  bool changed;
} Choice;

static void choose_detail(uint64_t key, const void *value, void *data) {
  Chunk *chunk = (Chunk *)value;
  Choice *choice = data;
  CwVec3 eye = choice->lens.eye, low = chunk->bounds.low, high = chunk->bounds.high;
  CwVec3 nearest = {CLAMP(eye.x, low.x, high.x), CLAMP(eye.y, low.y, high.y),
                    CLAMP(eye.z, low.z, high.z)};
  double half_height =
      choice->lens.half_height * (choice->lens.perspective ? cw_distance(eye, nearest) : 1);
  bool is_far = chunk->coarse.runs && half_height > choice->farthest_fine;
  choice->changed |= is_far != chunk->is_far;
  chunk->is_far = is_far;
}

bool cw_gpu_terrain_choose_detail(CwGpuTerrain *ground, const CwFrame *frame, double least_pixels) {
  double pixel = cw_grid_spacing(&frame->level->terrain.grid) / least_pixels;
  Choice choice = {cw_camera_lens(&frame->camera), pixel * frame->camera.height / 2};
  if (ground->chunks.count <= FEW_CHUNKS)
    choice.farthest_fine = INFINITY;
  cw_tree_each(&ground->chunks, 0, UINT64_MAX, choose_detail, &choice);
  return choice.changed;
}

static void add_bounds(uint64_t key, const void *value, void *data) {
  CwBox *bounds = data;
  const Chunk *chunk = value;
  if (chunk->showing != CW_SHOWING_HIDDEN)
    *bounds = cw_box_union(*bounds, chunk->bounds);
}

CwBox cw_gpu_terrain_bounds(const CwGpuTerrain *ground) {
  CwBox bounds = cw_box_empty();
  cw_tree_each(&ground->chunks, 0, UINT64_MAX, add_bounds, &bounds);
  return bounds;
}

static const CwGpuTexture *texture_of(const CwPass *pass, const CwMaterial *material) {
  return material->texture ? cw_gpu_art_texture(pass->art, cw_asset_image(material->texture))
                           : NULL;
}

/* The alpha is 0 for no rim, a half for a straight one and 1 for a ragged one. */
static CwColor rim_color(const CwPass *pass, const CwChunkRun *run) {
  if (run->rim == run->material)
    return (CwColor){0};
  const CwMaterial *top = cw_catalog_material(pass->frame->level->catalog, run->rim);
  const CwGpuTexture *texture = texture_of(pass, top);
  CwColor color = texture ? cw_color_multiply(top->color, texture->mean) : top->color;
  color.alpha = top->is_soft ? 1 : 0.5F;
  return color;
}

static CwLook look_of(const CwPass *pass, const CwChunkRun *run) {
  const CwMaterial *material = cw_catalog_material(pass->frame->level->catalog, run->material);
  bool cutout = material->cutout && material->texture && !material->liquid;
  CwLook look = {.color = material->color,
                 .rim_color = rim_color(pass, run),
                 .texture = texture_of(pass, material),
                 .texture_size = material->texture_size,
                 .liquid = material->liquid,
                 .see_through = material->liquid || material->color.alpha < 1,
                 .double_sided = cutout};
  look.features |= cutout ? CW_FEATURE_CUTOUT : material->color.alpha < 1 ? CW_FEATURE_BLEND : 0;
  look.features |= pass->phase == CW_PHASE_BORDERS ? CW_FEATURE_BORDER : 0;
  look.features |= run->kind == CW_FACE_WALL ? CW_FEATURE_WALL : 0;
  look.features |= run->kind == CW_FACE_TOP && pass->frame->show_grid ? CW_FEATURE_GRID : 0;
  return look;
}

/* Undersides are half of most terrain, and nearly always face away. */
static bool needs_undersides(const CwPass *pass, const Chunk *chunk) {
  if (pass->phase == CW_PHASE_LAMP)
    return true;
  if (pass->phase == CW_PHASE_SHADOW || pass->phase == CW_PHASE_SILHOUETTE)
    return isfinite(pass->frame->cut_height);
  return pass->lens.perspective && pass->lens.eye.y < chunk->bounds.high.y;
}

static void draw_detail(const Detail *detail, const CwPass *pass, const CwDrawPlacement *placement,
                        bool undersides) {
  glBindVertexArray(detail->geometry.vertex_array);
  for (guint i = 0; i < detail->runs->len; i++) {
    const CwChunkRun *run = &g_array_index(detail->runs, CwChunkRun, i);
    if (run->faces_down && !undersides)
      continue;
    CwLook look = look_of(pass, run);
    if (!cw_pass_prepare(pass, placement, &look))
      continue;
    cw_gl_draw_triangles(run->first_triangle, run->triangle_count, 1);
    pass->statistics->triangles += run->triangle_count;
  }
}

static void draw_chunk(uint64_t key, const void *value, void *data) {
  const Chunk *chunk = value;
  const CwPass *pass = data;
  CwDrawPlacement placement;
  if (chunk->showing == CW_SHOWING_HIDDEN ||
      !cw_pass_place(pass, chunk->origin, chunk->bounds, &placement))
    return;
  pass->statistics->chunks += pass->phase == CW_PHASE_OPAQUE;
  if (pass->phase == CW_PHASE_BORDERS) {
    if (chunk->blend.runs && !chunk->is_far)
      draw_detail(&chunk->blend, pass, &placement, false);
    return;
  }
  draw_detail(chunk->is_far && pass->phase != CW_PHASE_LAMP ? &chunk->coarse : &chunk->fine, pass,
              &placement, needs_undersides(pass, chunk));
  if (chunk->showing == CW_SHOWING_HEMMED && pass->phase == CW_PHASE_OPAQUE)
    draw_detail(&chunk->hem, pass, &placement, false);
}

void cw_gpu_terrain_draw(const CwGpuTerrain *ground, const CwPass *pass) {
  cw_tree_each(&ground->chunks, 0, UINT64_MAX, draw_chunk, (void *)pass);
}
