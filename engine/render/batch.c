#include "render/batch.h"

#include <stdatomic.h>

/* As a share of its size at rest: how far a clip may take a mesh outside its bounds. */
#define REACH 0.5

static atomic_uint_fast64_t last_serial;

static void clear_batch(void *batch) {
  g_array_unref(((CwBatch *)batch)->instances);
}

GArray *cw_batches_new(void) {
  GArray *batches = g_array_new(FALSE, FALSE, sizeof(CwBatch));
  g_array_set_clear_func(batches, clear_batch);
  return batches;
}

static CwBatch *batch_for(GArray *batches, CwVec3 origin, const CwBatchKey *key) {
  for (guint i = 0; i < batches->len; i++)
    if (memcmp(&g_array_index(batches, CwBatch, i).key, key, sizeof *key) == 0)
      return &g_array_index(batches, CwBatch, i);
  CwBatch batch = {*key, ++last_serial, origin, g_array_new(FALSE, FALSE, sizeof(CwPackedInstance)),
                   cw_box_empty()};
  g_array_append_val(batches, batch);
  return &g_array_index(batches, CwBatch, batches->len - 1);
}

static double reach_along(double x, double y, double z, CwVec3 half) {
  return fabs(x) * half.x + fabs(y) * half.y + fabs(z) * half.z;
}

void cw_batches_add(GArray *batches, CwVec3 origin, const CwMeshInstance *instance, bool is_marker,
                    int looped) {
  const CwTransform *axes = &instance->transform;
  const CwClipPose *pose = &instance->pose;
  if (instance->mesh->triangles->len == 0)
    return;
  CwBatchKey key = {instance->mesh,
                    looped,
                    is_marker,
                    cw_transform_mirrors(axes),
                    instance->shadowless,
                    pose->is_set || looped >= 0};
  CwVec3 at = cw_subtract(axes->origin, origin);
  CwPackedInstance packed = {{{(float)axes->x.x, (float)axes->y.x, (float)axes->z.x, (float)at.x},
                              {(float)axes->x.y, (float)axes->y.y, (float)axes->z.y, (float)at.y},
                              {(float)axes->x.z, (float)axes->y.z, (float)axes->z.z, (float)at.z}},
                             {(float)pose->clips[0], (float)pose->clips[1]},
                             {pose->times[0], pose->times[1]},
                             pose->fade};
  CwBatch *batch = batch_for(batches, origin, &key);
  g_array_append_val(batch->instances, packed);

  CwBox own = instance->mesh->bounds;
  CwVec3 centre = cw_transform_point(axes, cw_box_centre(own));
  CwVec3 half = cw_scale(cw_subtract(own.high, own.low), 0.5);
  half = cw_vec3(reach_along(axes->x.x, axes->y.x, axes->z.x, half),
                 reach_along(axes->x.y, axes->y.y, axes->z.y, half),
                 reach_along(axes->x.z, axes->y.z, axes->z.z, half));
  double size = 2 * cw_length(half);
  CwBox bounds = {cw_subtract(centre, half), cw_add(centre, half)};
  batch->bounds = cw_box_union(batch->bounds, cw_box_grow(bounds, key.is_posed ? REACH * size : 0));
  batch->largest = MAX(batch->largest, size);
}
