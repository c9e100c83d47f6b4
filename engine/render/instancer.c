#include "render/instancer.h"

/* A batch is left out once its largest member is smaller than this on the screen. */
#define LEAST_PIXELS 1.5
/* How far a simpler mesh may stray, on the screen. */
#define MOST_ERROR_PIXELS 0.75
/* To a point light, every mesh is of this size, and one of fewer metres casts no shadow. */
#define LAMP_PIXELS 32
#define LEAST_LAMP_CASTER 1.2
/* Joined instances count from a multiple of this near the camera, so that floats stay exact. */
#define ORIGIN_STEP 256.0

/* Compared as bytes. */
typedef struct {
  CwBatchKey batch;
  uint64_t lit; /* the serial of its one batch, or 0 */
  uint16_t detail, is_cut;
  uint32_t viewer; /* see viewer_of() */
} Key;

typedef struct {
  Key key;
  CwDrawPlacement placement;
  GPtrArray *batches;
  uint64_t wanted, uploaded; /* hashes of their serials and the origin */
  GLuint buffer;
} Draw;

struct CwInstancer {
  GHashTable *draws; /* a set of Draw, by key */
  GPtrArray *due;    /* those with batches */
};

static guint hash_key(const void *data) {
  const Key *key = data;
  return g_direct_hash(key->batch.mesh) * 31 + (guint)key->lit * 7 + key->detail;
}

static gboolean same_key(const void *a, const void *b) {
  return memcmp(a, b, sizeof(Key)) == 0;
}

static void free_draw(void *data) {
  Draw *draw = data;
  glDeleteBuffers(1, &draw->buffer);
  g_ptr_array_unref(draw->batches);
  g_free(draw);
}

CwInstancer *cw_instancer_new(void) {
  CwInstancer *instancer = g_new(CwInstancer, 1);
  *instancer =
      (CwInstancer){g_hash_table_new_full(hash_key, same_key, free_draw, NULL), g_ptr_array_new()};
  return instancer;
}

void cw_instancer_free(CwInstancer *instancer) {
  g_hash_table_unref(instancer->draws);
  g_ptr_array_unref(instancer->due);
  g_free(instancer);
}

/* Of the batch's largest member, were it as near as any can be. */
static double size_in_pixels(const CwPass *pass, const CwBatch *batch) {
  const CwCamera *camera = &pass->frame->camera;
  double pixel = INFINITY;
  for (int i = 0; i < (camera->view == CW_VIEW_FREE ? 8 : 1); i++)
    pixel = fmin(pixel, cw_camera_metres_per_pixel(camera, cw_box_corner(batch->bounds, i)));
  return pixel > 0 ? batch->largest / pixel : INFINITY;
}

static uint64_t mix_in(uint64_t hash, uint64_t bits) {
  return (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15U;
}

static CwVec3 origin_for(const CwPass *pass) {
  return cw_vec3(round(pass->centre.x / ORIGIN_STEP) * ORIGIN_STEP, 0,
                 round(pass->centre.z / ORIGIN_STEP) * ORIGIN_STEP);
}

/* The sun, a point light or the camera. */
static uint32_t viewer_of(const CwPass *pass) {
  return MIN(pass->phase, CW_PHASE_SILHOUETTE);
}

void cw_instancer_offer(CwInstancer *instancer, const CwPass *pass, const CwBatch *batch) {
  CwDrawPlacement placement;
  if ((batch->key.is_marker && !pass->frame->show_markers) ||
      (batch->key.shadowless && pass->phase == CW_PHASE_SHADOW) ||
      !cw_pass_place(pass, origin_for(pass), batch->bounds, &placement))
    return;
  bool is_lamp = pass->phase == CW_PHASE_LAMP;
  double pixels = is_lamp ? LAMP_PIXELS : size_in_pixels(pass, batch);
  if (pixels < LEAST_PIXELS || (is_lamp && batch->largest < LEAST_LAMP_CASTER))
    return;
  Key key = {batch->key, placement.light_count > 0 ? batch->serial : 0,
             cw_detail_for(MOST_ERROR_PIXELS / (pixels * pass->frame->scale)), placement.is_cut,
             viewer_of(pass)};
  Draw *draw = g_hash_table_lookup(instancer->draws, &key);
  if (!draw) {
    draw = g_new(Draw, 1);
    *draw = (Draw){key, .batches = g_ptr_array_new()};
    glGenBuffers(1, &draw->buffer);
    g_hash_table_add(instancer->draws, draw);
  }
  if (draw->batches->len == 0) {
    draw->placement = placement;
    draw->wanted = mix_in(mix_in(1, (uint64_t)(int64_t)placement.origin.x),
                          (uint64_t)(int64_t)placement.origin.z);
    g_ptr_array_add(instancer->due, draw);
  }
  draw->wanted = mix_in(draw->wanted, batch->serial);
  g_ptr_array_add(draw->batches, (void *)batch);
}

static void upload(Draw *draw, size_t count) {
  g_autofree CwPackedInstance *all = g_new(CwPackedInstance, count);
  CwPackedInstance *next = all;
  for (guint i = 0; i < draw->batches->len; i++) {
    const CwBatch *batch = draw->batches->pdata[i];
    CwVec3 shift = cw_subtract(batch->origin, draw->placement.origin);
    for (guint j = 0; j < batch->instances->len; j++, next++) {
      *next = g_array_index(batch->instances, CwPackedInstance, j);
      next->rows[0][3] += (float)shift.x;
      next->rows[2][3] += (float)shift.z;
    }
  }
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *all), all, GL_DYNAMIC_DRAW);
  draw->uploaded = draw->wanted;
}

static void bind_instances(const CwPass *pass, Draw *draw, size_t count) {
  enum {
    ROWS = 4,
    CLIPS = 7,
    FADE = 8
  }; /* as in surface.vert */
  const CwBatchKey *key = &draw->key.batch;
  glBindBuffer(GL_ARRAY_BUFFER, draw->buffer);
  if (draw->uploaded != draw->wanted)
    upload(draw, count);
  for (GLuint index = ROWS; index <= FADE; index++) {
    cw_gl_attribute(index, index == FADE ? 1 : 4, GL_FLOAT, sizeof(CwPackedInstance),
                    (index - ROWS) * sizeof(float[4]));
    glVertexAttribDivisor(index, 1);
  }
  if (key->looped < 0)
    return;
  float time = cw_clip_looped(&key->mesh->skeleton, key->looped, pass->frame->time).times[0];
  glDisableVertexAttribArray(CLIPS);
  glVertexAttrib4f(CLIPS, (float)key->looped, (float)key->looped, time, time);
}

/* Exporters call whole buildings blended for the sake of a window, so what is solid in a blended
 * surface is drawn with the opaque ones too. */
static CwLook look_of(const CwPass *pass, const CwDrawPlacement *placement,
                      const CwSurfaceLook *own) {
  bool blends = own->alpha_mode == CW_ALPHA_BLEND;
  CwLook look = {.features = CW_FEATURE_PROP | (own->glows ? CW_FEATURE_GLOW : 0),
                 .color = own->color,
                 .texture = own->texture ? cw_gpu_art_texture(pass->art, own->texture) : NULL,
                 .sampler = own->sampler,
                 .texture_size = 1,
                 .see_through =
                     own->color.alpha < 1 || (blends && pass->phase == CW_PHASE_SEE_THROUGH),
                 .double_sided = own->double_sided || placement->is_cut};
  if (look.see_through)
    look.features |= CW_FEATURE_BLEND;
  else if (blends && pass->phase == CW_PHASE_OPAQUE)
    look.features |= CW_FEATURE_BLEND | CW_FEATURE_SOLID_PART;
  else if (look.texture && look.texture->has_holes && own->alpha_mode != CW_ALPHA_OPAQUE)
    look.features |= CW_FEATURE_CUTOUT;
  return look;
}

static void draw_surfaces(const CwPass *pass, Draw *draw) {
  const CwBatchKey *key = &draw->key.batch;
  size_t count = 0;
  for (guint i = 0; i < draw->batches->len; i++)
    count += ((const CwBatch *)draw->batches->pdata[i])->instances->len;
  const CwGpuMesh *mesh = cw_gpu_art_mesh(pass->art, key->mesh, draw->key.detail, key->is_posed);
  bind_instances(pass, draw, count);
  glFrontFace(key->mirrored ? GL_CW : GL_CCW);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    CwLook look = look_of(pass, &draw->placement, &surface->look);
    look.features |= mesh->is_skinned ? CW_FEATURE_SKINNED : 0;
    if (surface->triangle_count == 0 || !cw_pass_prepare(pass, &draw->placement, &look))
      continue;
    cw_gl_draw_triangles(surface->first_triangle, surface->triangle_count, count);
    pass->statistics->triangles += surface->triangle_count * count;
    pass->statistics->prop_draws++;
  }
  glFrontFace(GL_CCW);
  pass->statistics->props += pass->phase == CW_PHASE_OPAQUE ? count : 0;
}

static gboolean is_idle(void *data, void *same, void *pass) {
  const Draw *draw = data;
  return draw->batches->len == 0 && draw->key.viewer == viewer_of(pass);
}

void cw_instancer_draw(CwInstancer *instancer, const CwPass *pass) {
  g_hash_table_foreach_remove(instancer->draws, is_idle, (void *)pass);
  for (guint i = 0; i < instancer->due->len; i++) {
    Draw *draw = instancer->due->pdata[i];
    draw_surfaces(pass, draw);
    g_ptr_array_set_size(draw->batches, 0);
  }
  g_ptr_array_set_size(instancer->due, 0);
}
