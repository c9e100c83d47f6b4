#include "render/props.h"

#include "render/instancer.h"

#define REGION_SIDE 32.0
#define MOST_LIGHTS 256

typedef struct {
  CwVec3 origin;
  CwTree entities;
  GArray *batches, *lights;
  CwBox bounds;
  bool stale, plays_clips;
} Region;

struct CwProps {
  CwTree regions;
  bool stale;
  GArray *instances; /* CwMeshInstance, as they were last set */
  CwInstancer *instancer;
};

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
  props->instancer = cw_instancer_new();
  return props;
}

void cw_props_free(CwProps *props) {
  cw_props_remove_all(props);
  g_array_unref(props->instances);
  cw_instancer_free(props->instancer);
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
                       .batches = cw_batches_new(),
                       .lights = g_array_new(FALSE, FALSE, sizeof(CwLight))};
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
      cw_batches_add(rebuild->region->batches, rebuild->region->origin,
                     &(CwMeshInstance){cw_model_mesh(part->model), part->mesh_transform},
                     part->is_marker, cw_part_clip(part));
  }
}

static void sum_up(uint64_t key, const void *value, void *unused) {
  Region *region = (Region *)value;
  region->bounds = cw_box_empty();
  region->plays_clips = false;
  for (guint i = 0; i < region->batches->len; i++) {
    const CwBatch *batch = &g_array_index(region->batches, CwBatch, i);
    region->bounds = cw_box_union(region->bounds, batch->bounds);
    region->plays_clips |= batch->key.looped >= 0;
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
  sum_up(key, region, NULL);
}

void cw_props_commit(CwProps *props, const CwLevel *level) {
  if (props->stale)
    cw_tree_each(&props->regions, 0, UINT64_MAX, rebuild_region, (void *)level);
  props->stale = false;
}

static bool same_pose(const CwClipPose *a, const CwClipPose *b) {
  return a->is_set == b->is_set && a->fade == b->fade && a->clips[0] == b->clips[0] &&
         a->clips[1] == b->clips[1] && a->times[0] == b->times[0] && a->times[1] == b->times[1];
}

static bool same_instance(const CwMeshInstance *a, const CwMeshInstance *b) {
  return a->mesh == b->mesh && a->shadowless == b->shadowless && same_pose(&a->pose, &b->pose) &&
         cw_transform_equal(&a->transform, &b->transform);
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
    Region *region = region_for(props, region_cell(instance->transform.origin));
    cw_batches_add(region->batches, region->origin, instance, false, -1);
  }
  cw_tree_each(&props->regions, 0, UINT64_MAX, sum_up, NULL);
  return true;
}

static void add_bounds(uint64_t key, const void *region, void *bounds) {
  *(CwBox *)bounds = cw_box_union(*(CwBox *)bounds, ((const Region *)region)->bounds);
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

typedef struct {
  CwInstancer *instancer;
  const CwPass *pass;
} Offering;

static void offer_region(uint64_t key, const void *value, void *data) {
  const Region *region = value;
  const Offering *offering = data;
  if (!cw_lens_sees(&offering->pass->lens, region->bounds))
    return;
  for (guint i = 0; i < region->batches->len; i++)
    cw_instancer_offer(offering->instancer, offering->pass,
                       &g_array_index(region->batches, CwBatch, i));
}

void cw_props_draw(const CwProps *props, const CwPass *pass) {
  cw_tree_each(&props->regions, 0, UINT64_MAX, offer_region, &(Offering){props->instancer, pass});
  cw_instancer_draw(props->instancer, pass);
}

static void note_clips(uint64_t key, const void *region, void *plays) {
  *(bool *)plays |= ((const Region *)region)->plays_clips;
}

bool cw_props_play_clips(const CwProps *props) {
  bool plays = false;
  cw_tree_each(&props->regions, 0, UINT64_MAX, note_clips, &plays);
  return plays;
}
