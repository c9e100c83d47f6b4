#include "import/gltf/animations.h"

#include "import/gltf/accessor.h"
#include "import/readers.h"

/* Of all the clips together. Channels may share accessors, so a small file can ask for any number.
 */
#define MOST_NUMBERS 100000000

static GArray *read_floats(CwGltfDocument *document, const CwAccessor *accessor, size_t *budget) {
  GArray *floats = g_array_new(false, false, sizeof(float));
  size_t count = accessor->count * (size_t)accessor->width;
  if (count > *budget)
    cw_gltf_fail(document, accessor->source, "count", _("it passes the limit of %zu"),
                 (size_t)MOST_NUMBERS);
  else
    *budget -= count;
  for (size_t i = 0; i < accessor->count && !document->error; i++) {
    double numbers[4] = {0};
    cw_accessor_read(document, accessor, i, numbers);
    float narrow[] = {(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
    g_array_append_vals(floats, narrow, (guint)accessor->width);
  }
  return floats;
}

static void read_track(CwGltfDocument *document, const CwValue *sampler, CwAnimationTrack track,
                       CwAnimation *animation, size_t *budget) {
  static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
  int width = track.target == CW_TRACK_ROTATION ? 4 : 3;
  track.interpolation = cw_gltf_choice(document, sampler, "interpolation", interpolations);
  CwAccessor times = cw_gltf_accessor(document, sampler, "input", 1, 1);
  CwAccessor values = cw_gltf_accessor(document, sampler, "output", width, width);
  if (times.count == 0 ||
      values.count != times.count * (track.interpolation == CW_INTERPOLATION_CUBIC ? 3 : 1))
    cw_gltf_fail(document, sampler, NULL, _("it has %zu times and %zu values"), times.count,
                 values.count);
  track.times = read_floats(document, &times, budget);
  track.values = read_floats(document, &values, budget);
  g_array_append_val(animation->tracks, track);
  for (guint i = 0; i < track.times->len; i++)
    animation->duration = MAX(animation->duration, g_array_index(track.times, float, i));
}

static void read_animation(CwGltfDocument *document, const CwValue *source, const int *nodes,
                           CwAnimation *animation, size_t *budget) {
  static const char *const paths[] = {"translation", "rotation", "scale"};
  const CwValue *channels = cw_gltf_list(document, source, "channels");
  const CwValue *samplers = cw_gltf_list(document, source, "samplers");
  for (size_t i = 0; i < cw_value_count(channels); i++) {
    const CwValue *channel = cw_value_item(channels, i), *target = cw_value_get(channel, "target");
    const CwValue *sampler = cw_value_item(samplers, cw_gltf_size(document, channel, "sampler"));
    int node = cw_gltf_index(document, cw_value_get(target, "node"), "nodes");
    if (!sampler)
      cw_gltf_fail(document, channel, "sampler", _("it is missing"));
    for (CwTrackTarget path = 0; node >= 0 && path < G_N_ELEMENTS(paths); path++)
      if (nodes[node] >= 0 && g_str_equal(paths[path], cw_value_get_text(target, "path")))
        read_track(document, sampler, (CwAnimationTrack){nodes[node], path}, animation, budget);
  }
}

void cw_gltf_read_animations(CwGltfDocument *document, const int *nodes) {
  CwSkeleton *skeleton = &document->mesh->skeleton;
  const CwValue *animations = cw_gltf_list(document, document->root, "animations");
  size_t budget = MOST_NUMBERS;
  if (cw_value_count(animations) > CW_MAX_CLIPS)
    cw_reader_warn(document->mesh, _("%s: only its first %d clips are read"), document->path,
                   CW_MAX_CLIPS);
  for (size_t i = 0; i < MIN(cw_value_count(animations), CW_MAX_CLIPS); i++) {
    const CwValue *source = cw_value_item(animations, i);
    read_animation(document, source, nodes,
                   cw_skeleton_add_animation(skeleton, cw_value_get_text(source, "name")), &budget);
    if (cw_gltf_forgive(document, _("a clip is left out")))
      g_array_set_size(skeleton->animations, skeleton->animations->len - 1);
  }
}
