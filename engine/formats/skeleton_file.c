#include "formats/skeleton_file.h"

#include "base/json.h"
#include "base/size_limits.h"
#include "schema/fields.h"

#define MAGIC "CWS1"
#define HEADER_SIZE 8

/* The arrays are written as they lie in memory. */
G_STATIC_ASSERT(sizeof(CwBinding) == 56 && sizeof(CwTransform) == sizeof(double[12]) &&
                sizeof(CwPose) == sizeof(double[10]));

/* In the order of their enums. */
static const CwChoice targets[] = {{"translation"}, {"rotation"}, {"scale"}, {NULL}};
static const CwChoice interpolations[] = {{"linear"}, {"step"}, {"cubic"}, {NULL}};

static void append_array(GString *data, GArray *array) {
  g_string_append_len(data, array->data, (gssize)array->len * g_array_get_element_size(array));
}

static CwValue *numbers_of(const void *doubles, size_t size) {
  double numbers[12];
  memcpy(numbers, doubles, size);
  for (size_t i = 0; i < size / sizeof *numbers; i++)
    numbers[i] = isfinite(numbers[i]) ? numbers[i] : 0;
  return cw_value_new_numbers(numbers, size / sizeof *numbers);
}

static CwValue *describe_clip(const CwAnimation *clip, GString *data) {
  CwValue *description = cw_value_new_map();
  cw_value_set_text(description, "name", clip->name);
  cw_value_set_number(description, "duration", clip->duration);
  cw_value_set(description, "tracks", cw_value_new_list());
  for (guint i = 0; i < clip->tracks->len; i++) {
    const CwAnimationTrack *track = &g_array_index(clip->tracks, CwAnimationTrack, i);
    CwValue *item = cw_value_new_map();
    cw_value_set_number(item, "node", track->node);
    cw_value_set_text(item, "target", targets[track->target].name);
    cw_value_set_text(item, "interpolation", interpolations[track->interpolation].name);
    cw_value_set_number(item, "keys", track->times->len);
    cw_value_append_to(description, "tracks", item);
    append_array(data, track->times);
    append_array(data, track->values);
  }
  return description;
}

GBytes *cw_skeleton_format(const CwSkeleton *skeleton) {
  g_autoptr(CwValue) root = cw_value_new_map();
  g_autoptr(GString) data = g_string_new(NULL);
  append_array(data, skeleton->bindings);
  for (guint i = 0; i < skeleton->nodes->len; i++) {
    const CwNode *node = cw_skeleton_node(skeleton, (int)i);
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, "name", node->name);
    cw_value_set_number(item, "parent", node->parent);
    cw_value_set(item, "transform", numbers_of(&node->transform, sizeof node->transform));
    cw_value_set(item, "pose", numbers_of(&node->pose, sizeof node->pose));
    cw_value_append_to(root, "nodes", item);
  }
  for (guint i = 0; i < skeleton->joints->len; i++) {
    const CwJoint *joint = &g_array_index(skeleton->joints, CwJoint, i);
    CwValue *item = cw_value_new_map();
    cw_value_set_number(item, "node", joint->node);
    cw_value_set(item, "inverse_bind",
                 numbers_of(&joint->inverse_bind, sizeof joint->inverse_bind));
    cw_value_append_to(root, "joints", item);
  }
  cw_value_set(root, "clips", cw_value_new_list());
  for (guint i = 0; i < skeleton->animations->len; i++)
    cw_value_append_to(root, "clips",
                       describe_clip(&g_array_index(skeleton->animations, CwAnimation, i), data));
  g_autofree char *json = cw_json_format(root, 0);
  uint32_t json_size = (uint32_t)strlen(json);
  GString *file =
      g_string_append_len(g_string_new(MAGIC), (const char *)&json_size, sizeof json_size);
  return g_string_free_to_bytes(
      g_string_append_len(g_string_append(file, json), data->str, (gssize)data->len));
}

typedef struct {
  CwSkeleton *skeleton;
  const char *data;
  size_t at, size;
} Reader;

static bool take_array(Reader *reader, GArray *array, double count) {
  double size = count * g_array_get_element_size(array);
  if (!(size <= (double)(reader->size - reader->at)))
    return false;
  g_array_append_vals(array, reader->data + reader->at, (guint)count);
  reader->at += (size_t)size;
  return true;
}

static bool take_numbers(const CwValue *list, void *doubles, size_t size) {
  double numbers[12];
  for (size_t i = 0; i < size / sizeof *numbers; i++)
    numbers[i] = cw_value_number(cw_value_item(list, i));
  memcpy(doubles, numbers, size);
  return cw_value_count(list) == size / sizeof *numbers;
}

static bool is_whole(double number, double low, double end) {
  return number >= low && number < end && number == floor(number);
}

static bool read_nodes(const Reader *reader, const CwValue *nodes, const CwValue *joints) {
  CwSkeleton *skeleton = reader->skeleton;
  for (size_t i = 0; i < cw_value_count(nodes); i++) {
    const CwValue *item = cw_value_item(nodes, i);
    double parent = cw_value_get_number(item, "parent");
    CwTransform transform;
    if (!is_whole(parent, -1, (double)i) ||
        !take_numbers(cw_value_get(item, "transform"), &transform, sizeof transform))
      return false;
    int node =
        cw_skeleton_add_node(skeleton, cw_value_get_text(item, "name"), (int)parent, &transform);
    if (!take_numbers(cw_value_get(item, "pose"), &cw_skeleton_node(skeleton, node)->pose,
                      sizeof(CwPose)))
      return false;
  }
  for (size_t i = 0; i < cw_value_count(joints); i++) {
    const CwValue *item = cw_value_item(joints, i);
    double node = cw_value_get_number(item, "node");
    CwJoint joint;
    if (!is_whole(node, 0, skeleton->nodes->len) ||
        !take_numbers(cw_value_get(item, "inverse_bind"), &joint.inverse_bind,
                      sizeof joint.inverse_bind))
      return false;
    joint.node = (int)node;
    g_array_append_val(skeleton->joints, joint);
  }
  return true;
}

static bool read_bindings(Reader *reader, size_t count) {
  const CwSkeleton *skeleton = reader->skeleton;
  if (!take_array(reader, skeleton->bindings, (double)count))
    return false;
  for (size_t i = 0; i < 4 * count; i++) {
    const CwBinding *binding = &g_array_index(skeleton->bindings, CwBinding, i / 4);
    if (binding->joints[i % 4] >= skeleton->joints->len ||
        !isfinite(binding->weights[i % 4] + binding->position[i % 3]))
      return false;
  }
  return true;
}

static bool are_finite(const GArray *floats) {
  for (guint i = 0; i < floats->len; i++)
    if (!isfinite(g_array_index(floats, float, i)))
      return false;
  return true;
}

static bool read_track(Reader *reader, const CwValue *item) {
  double node = cw_value_get_number(item, "node"), keys = cw_value_get_number(item, "keys");
  int target = cw_choice_index(targets, cw_value_get_text(item, "target"));
  int interpolation = cw_choice_index(interpolations, cw_value_get_text(item, "interpolation"));
  if (!is_whole(node, 0, reader->skeleton->nodes->len) || !is_whole(keys, 1, UINT32_MAX) ||
      target < 0 || interpolation < 0)
    return false;
  CwAnimationTrack *track =
      cw_skeleton_add_track(reader->skeleton, (CwAnimationTrack){(int)node, target, interpolation});
  int width =
      (target == CW_TRACK_ROTATION ? 4 : 3) * (interpolation == CW_INTERPOLATION_CUBIC ? 3 : 1);
  return take_array(reader, track->times, keys) &&
         take_array(reader, track->values, keys * width) && are_finite(track->times) &&
         are_finite(track->values);
}

static bool read_clips(Reader *reader, const CwValue *clips) {
  if (cw_value_count(clips) > CW_MAX_CLIPS)
    return false;
  for (size_t i = 0; i < cw_value_count(clips); i++) {
    const CwValue *item = cw_value_item(clips, i), *tracks = cw_value_get(item, "tracks");
    cw_skeleton_add_animation(reader->skeleton, cw_value_get_text(item, "name"))->duration =
        CLAMP(cw_value_get_number(item, "duration"), 0, FLT_MAX);
    for (size_t j = 0; j < cw_value_count(tracks); j++)
      if (!read_track(reader, cw_value_item(tracks, j)))
        return false;
  }
  return true;
}

bool cw_skeleton_parse(CwSkeleton *skeleton, GBytes *bytes, size_t vertex_count, const char *name,
                       GError **error) {
  Reader reader = {skeleton, g_bytes_get_data(bytes, NULL), HEADER_SIZE, g_bytes_get_size(bytes)};
  uint32_t json_size = 0;
  if (reader.size >= HEADER_SIZE)
    memcpy(&json_size, reader.data + strlen(MAGIC), sizeof json_size);
  if (reader.size < HEADER_SIZE + (size_t)json_size ||
      memcmp(reader.data, MAGIC, strlen(MAGIC)) != 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: byte 0: this is not a skeleton"), name);
  g_autofree char *json = g_strndup(reader.data + HEADER_SIZE, json_size);
  g_autoptr(CwValue) root = cw_json_parse(json, name, 1, error);
  if (!root)
    return false;
  bool has_tree = read_nodes(&reader, cw_value_get(root, "nodes"), cw_value_get(root, "joints"));
  reader.at += has_tree ? json_size : 0;
  if (has_tree && read_bindings(&reader, vertex_count) &&
      read_clips(&reader, cw_value_get(root, "clips")) && reader.at == reader.size)
    return true;
  return cw_fail(error, CW_ERROR_INVALID,
                 _("%s: byte %zu: a count, an index or a number is out of range"), name, reader.at);
}
