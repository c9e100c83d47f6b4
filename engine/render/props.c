#include "render/props.h"

#define REGION_SIDE 32.0
#define MOST_LIGHTS 256
/* A batch is left out once its largest member is smaller than this on the screen. */
#define LEAST_PIXELS 1.5

/* The rows of a transform to the region's coordinates. */
typedef struct {
  float rows[3][4];
} Instance;

typedef struct {
  const CwMesh *mesh; /* borrowed from the region's entities */
  bool is_marker, mirrored, shadowless;
  GArray *instances;
  GLuint buffer;
  CwBox bounds;
  double largest;
} Batch;

typedef struct {
  CwVec3 origin;
  CwTree entities;
  GArray *batches, *lights;
  bool stale;
} Region;

struct CwProps {
  CwTree regions;
  bool stale;
  GArray *instances; /* CwMeshInstance, as they were last set */
};

static void batch_clear(void *data) {
  Batch *batch = data;
  glDeleteBuffers(1, &batch->buffer);
  g_array_unref(batch->instances);
}

static void region_free(void *data) {
  Region *region = data;
  g_array_unref(region->batches);
  g_array_unref(region->lights);
  cw_tree_clear(&region->entities);
  g_free(region);
}

CwProps *cw_props_new(void) {
  CwProps *props = g_new0(CwProps, 1);
  props->regions.free_value = region_free;
  props->instances = g_array_new(FALSE, FALSE, sizeof(CwMeshInstance));
  return props;
}

void cw_props_free(CwProps *props) {
  cw_props_remove_all(props);
  g_array_unref(props->instances);
  g_free(props);
}

void cw_props_remove_all(CwProps *props) {
  cw_tree_clear(&props->regions);
}

static CwCell region_cell(CwVec3 at) {
  return (CwCell){(int)floor(at.x / REGION_SIDE), (int)floor(at.z / REGION_SIDE)};
}

static Region *region_for(CwProps *props, CwCell cell) {
  Region *region = cw_tree_get_unshared(&props->regions, cw_cell_key(cell));
  if (!region) {
    region = g_new(Region, 1);
    *region = (Region){.origin = {cell.x * REGION_SIDE, 0, cell.z * REGION_SIDE},
                       .entities = {.free_value = (GDestroyNotify)cw_entity_unref},
                       .batches = g_array_new(FALSE, FALSE, sizeof(Batch)),
                       .lights = g_array_new(FALSE, FALSE, sizeof(CwLight))};
    g_array_set_clear_func(region->batches, batch_clear);
    cw_tree_set(&props->regions, cw_cell_key(cell), region);
  }
  return region;
}

static void set_entity(CwProps *props, const CwEntity *entity, bool present) {
  CwCell cell = region_cell(entity->at);
  Region *region = region_for(props, cell);
  cw_tree_set(&region->entities, entity->id, present ? cw_entity_ref(entity) : NULL);
  region->stale = props->stale = true;
  if (region->entities.count == 0)
    cw_tree_set(&props->regions, cw_cell_key(cell), NULL);
}

void cw_props_replace(CwProps *props, const CwEntity *before, const CwEntity *after) {
  if (before)
    set_entity(props, before, false);
  if (after)
    set_entity(props, after, true);
}

static void invalidate_region(uint64_t key, const void *value, void *data) {
  ((Region *)value)->stale = true;
}

void cw_props_invalidate(CwProps *props) {
  cw_tree_each(&props->regions, 0, UINT64_MAX, invalidate_region, NULL);
  props->stale = true;
}

static Batch *batch_for(Region *region, const CwMeshInstance *instance, bool is_marker) {
  Batch wanted = {.mesh = instance->mesh,
                  .is_marker = is_marker,
                  .shadowless = instance->shadowless,
                  .mirrored = cw_transform_mirrors(&instance->transform),
                  .bounds = cw_box_empty()};
  for (guint i = 0; i < region->batches->len; i++) {
    Batch *batch = &g_array_index(region->batches, Batch, i);
    if (batch->mesh == wanted.mesh && batch->is_marker == wanted.is_marker &&
        batch->mirrored == wanted.mirrored && batch->shadowless == wanted.shadowless)
      return batch;
  }
  wanted.instances = g_array_new(FALSE, FALSE, sizeof(Instance));
  g_array_append_val(region->batches, wanted);
  return &g_array_index(region->batches, Batch, region->batches->len - 1);
}

static void add_instance(Region *region, const CwMeshInstance *instance, bool is_marker) {
  const CwTransform *axes = &instance->transform;
  CwVec3 at = cw_subtract(axes->origin, region->origin);
  Instance rows = {{{(float)axes->x.x, (float)axes->y.x, (float)axes->z.x, (float)at.x},
                    {(float)axes->x.y, (float)axes->y.y, (float)axes->z.y, (float)at.y},
                    {(float)axes->x.z, (float)axes->y.z, (float)axes->z.z, (float)at.z}}};
  Batch *batch = batch_for(region, instance, is_marker);
  CwBox bounds = cw_transform_box(axes, batch->mesh->bounds);
  g_array_append_val(batch->instances, rows);
  batch->bounds = cw_box_union(batch->bounds, bounds);
  batch->largest = MAX(batch->largest, cw_distance(bounds.low, bounds.high));
}

static void add_light(Region *region, const CwPart *part) {
  CwLight light = {.at = part->transform.origin,
                   .intensity = cw_part_number(part, CW_KEY_INTENSITY),
                   .range = cw_part_number(part, CW_KEY_RANGE)};
  cw_color_parse(cw_part_text(part, CW_KEY_COLOR), &light.color);
  if (light.intensity > 0 && light.range > 0)
    g_array_append_val(region->lights, light);
}

typedef struct {
  const CwLevel *level;
  Region *region;
} Rebuild;

static void add_entity(uint64_t key, const void *value, void *data) {
  const CwEntity *entity = value;
  const Rebuild *rebuild = data;
  if (cw_level_is_hidden(rebuild->level, entity))
    return;
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    bool is_light = part->type == &cw_light_type;
    if (is_light && cw_part_bool(part, CW_KEY_ON))
      add_light(rebuild->region, part);
    /* A light in a prefab has its lamp to show it. */
    if (part->model && !(is_light && entity->part_count > 1))
      add_instance(rebuild->region,
                   &(CwMeshInstance){cw_asset_mesh(part->model->asset), part->mesh_transform},
                   part->is_marker);
  }
}

static void upload_region(uint64_t key, const void *value, void *data) {
  const Region *region = value;
  for (guint i = 0; i < region->batches->len; i++) {
    Batch *batch = &g_array_index(region->batches, Batch, i);
    glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->instances->len * sizeof(Instance)),
                 batch->instances->data, GL_STATIC_DRAW);
  }
}

static void rebuild_region(uint64_t key, const void *value, void *data) {
  Region *region = (Region *)value;
  if (!region->stale)
    return;
  region->stale = false;
  g_array_set_size(region->batches, 0);
  g_array_set_size(region->lights, 0);
  cw_tree_each(&region->entities, 0, UINT64_MAX, add_entity, &(Rebuild){data, region});
  upload_region(key, region, NULL);
}

void cw_props_commit(CwProps *props, const CwLevel *level) {
  if (props->stale)
    cw_tree_each(&props->regions, 0, UINT64_MAX, rebuild_region, (void *)level);
  props->stale = false;
}

static bool same_instance(const CwMeshInstance *a, const CwMeshInstance *b) {
  const CwTransform *first = &a->transform, *second = &b->transform;
  return a->mesh == b->mesh && a->shadowless == b->shadowless &&
         cw_distance(first->origin, second->origin) == 0 &&
         cw_distance(first->x, second->x) + cw_distance(first->y, second->y) +
                 cw_distance(first->z, second->z) ==
             0;
}

bool cw_props_set_instances(CwProps *props, const CwFrame *frame, bool cast_shadows) {
  bool same = props->instances->len == frame->instance_count;
  g_array_set_size(props->instances, (guint)frame->instance_count);
  for (size_t i = 0; i < frame->instance_count; i++) {
    CwMeshInstance instance = frame->instances[i],
                   *kept = &g_array_index(props->instances, CwMeshInstance, i);
    instance.shadowless |= !cast_shadows;
    same = same && same_instance(kept, &instance);
    *kept = instance;
  }
  if (same)
    return false;
  cw_props_remove_all(props);
  for (guint i = 0; i < props->instances->len; i++) {
    const CwMeshInstance *instance = &g_array_index(props->instances, CwMeshInstance, i);
    add_instance(region_for(props, region_cell(instance->transform.origin)), instance, false);
  }
  cw_tree_each(&props->regions, 0, UINT64_MAX, upload_region, NULL);
  return true;
}

static void add_bounds(uint64_t key, const void *value, void *data) {
  const Region *region = value;
  CwBox *bounds = data;
  for (guint i = 0; i < region->batches->len; i++)
    *bounds = cw_box_union(*bounds, g_array_index(region->batches, Batch, i).bounds);
}

CwBox cw_props_bounds(const CwProps *props) {
  CwBox bounds = cw_box_empty();
  cw_tree_each(&props->regions, 0, UINT64_MAX, add_bounds, &bounds);
  return bounds;
}

typedef struct {
  const CwFrame *frame;
  CwLens lens;
  GArray *lights;
} LightSearch;

static void gather_lights(uint64_t key, const void *value, void *data) {
  const Region *region = value;
  LightSearch *search = data;
  for (guint i = 0; i < region->lights->len; i++) {
    const CwLight *light = &g_array_index(region->lights, CwLight, i);
    if (light->at.y <= search->frame->cut_height &&
        cw_lens_sees(&search->lens, cw_box_grow((CwBox){light->at, light->at}, light->range)))
      g_array_append_vals(search->lights, light, 1);
  }
}

static int nearest_first(const void *a, const void *b, void *data) {
  const CwVec3 *target = data;
  double first = cw_distance(((const CwLight *)a)->at, *target),
         second = cw_distance(((const CwLight *)b)->at, *target);
  return (first > second) - (first < second);
}

GArray *cw_props_lights(const CwProps *props, const CwFrame *frame) {
  LightSearch search = {frame, cw_camera_lens(&frame->camera),
                        g_array_new(FALSE, FALSE, sizeof(CwLight))};
  cw_tree_each(&props->regions, 0, UINT64_MAX, gather_lights, &search);
  g_array_sort_with_data(search.lights, nearest_first, (void *)&frame->camera.target);
  return g_array_set_size(search.lights, MIN(search.lights->len, MOST_LIGHTS));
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

static bool is_too_small(const CwCamera *camera, const Batch *batch) {
  double pixel = INFINITY;
  for (int i = 0; i < (camera->view == CW_VIEW_FREE ? 8 : 1); i++)
    pixel = fmin(pixel, cw_camera_metres_per_pixel(camera, cw_box_corner(batch->bounds, i)));
  return batch->largest < LEAST_PIXELS * pixel;
}

static void draw_batch(const CwPass *pass, const CwDrawPlacement *placement, const Batch *batch) {
  const CwGpuMesh *mesh = cw_gpu_art_mesh(pass->art, batch->mesh);
  glBindVertexArray(mesh->geometry.vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
  for (GLuint row = 0; row < 3; row++) {
    cw_gl_attribute(4 + row, 4, GL_FLOAT, sizeof(Instance), row * sizeof(float[4]));
    glVertexAttribDivisor(4 + row, 1);
  }
  glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    CwLook look = look_of(pass, placement, &surface->look);
    if (!cw_pass_prepare(pass, placement, &look))
      continue;
    cw_gl_draw_triangles(surface->first_triangle, surface->triangle_count, batch->instances->len);
    pass->statistics->triangles += (size_t)surface->triangle_count * batch->instances->len;
  }
  glFrontFace(GL_CCW);
  pass->statistics->props += pass->phase == CW_PHASE_OPAQUE ? batch->instances->len : 0;
}

static void draw_region(uint64_t key, const void *value, void *data) {
  const Region *region = value;
  const CwPass *pass = data;
  for (guint i = 0; i < region->batches->len; i++) {
    const Batch *batch = &g_array_index(region->batches, Batch, i);
    CwDrawPlacement placement;
    if ((!batch->is_marker || pass->frame->show_markers) &&
        (!batch->shadowless || pass->phase != CW_PHASE_SHADOW) &&
        cw_pass_place(pass, region->origin, batch->bounds, &placement) &&
        !is_too_small(&pass->frame->camera, batch))
      draw_batch(pass, &placement, batch);
  }
}

void cw_props_draw(const CwProps *props, const CwPass *pass) {
  cw_tree_each(&props->regions, 0, UINT64_MAX, draw_region, (void *)pass);
}
