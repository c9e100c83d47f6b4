#include "formats/gltf_clips.h"

void cw_gltf_set_pose(CwGltfNode node, const CwPose *pose) {
  const double *q = pose->rotation;
  double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  cw_value_set_point(node.values, "translation", pose->translation);
  cw_value_set_point(node.values, "scale", pose->scale);
  if (length > 0)
    cw_value_set(node.values, "rotation",
                 cw_value_new_numbers(
                     (double[]){q[0] / length, q[1] / length, q[2] / length, q[3] / length}, 4));
}

static bool *moved_nodes(const CwSkeleton *skeleton) {
  bool *moved = g_new0(bool, skeleton->nodes->len);
  for (guint i = 0; i < skeleton->animations->len; i++) {
    const GArray *tracks = g_array_index(skeleton->animations, CwAnimation, i).tracks;
    for (guint j = 0; j < tracks->len; j++)
      moved[g_array_index(tracks, CwAnimationTrack, j).node] = true;
  }
  return moved;
}

static int add_skin(CwGltf *gltf, const CwSkeleton *skeleton, const CwGltfNode *nodes) {
  CwValue *skin = cw_value_new_map();
  g_autofree float *matrices = g_new(float, (size_t)16 * skeleton->joints->len);
  g_autofree bool *is_joint = g_new0(bool, skeleton->nodes->len);
  for (guint i = 0; i < skeleton->joints->len; i++) {
    const CwJoint *joint = &g_array_index(skeleton->joints, CwJoint, i);
    const CwTransform *bind = &joint->inverse_bind;
    const CwVec3 columns[] = {bind->x, bind->y, bind->z, bind->origin};
    for (size_t j = 0; j < 4; j++)
      memcpy(matrices + 16 * (size_t)i + 4 * j,
             (float[]){(float)columns[j].x, (float)columns[j].y, (float)columns[j].z, j == 3},
             4 * sizeof(float));
    /* A skin may name a node only once. */
    CwGltfNode node = is_joint[joint->node]
                          ? cw_gltf_add_node(gltf, &nodes[joint->node], "joint", NULL, -1)
                          : nodes[joint->node];
    is_joint[joint->node] = true;
    cw_value_append_to(skin, "joints", cw_value_new_number(node.index));
  }
  cw_value_set_number(skin, "inverseBindMatrices",
                      cw_gltf_add_floats(gltf, matrices, skeleton->joints->len, 16));
  return cw_gltf_add(gltf, "skins", skin);
}

int *cw_gltf_add_skeleton(CwGltf *gltf, const CwSkeleton *skeleton, CwGltfNode root,
                          CwGltfNode skinned) {
  g_autofree bool *moved = moved_nodes(skeleton);
  g_autofree CwGltfNode *nodes = g_new0(CwGltfNode, skeleton->nodes->len);
  int *indices = g_new(int, skeleton->nodes->len);
  for (guint i = 0; i < skeleton->nodes->len; i++) {
    const CwNode *node = cw_skeleton_node(skeleton, (int)i);
    nodes[i] = cw_gltf_add_node(gltf, node->parent < 0 ? &root : &nodes[node->parent], node->name,
                                moved[i] ? NULL : &node->transform, -1);
    indices[i] = nodes[i].index;
    if (moved[i])
      cw_gltf_set_pose(nodes[i], &node->pose);
  }
  cw_value_set_number(skinned.values, "skin", add_skin(gltf, skeleton, nodes));
  return indices;
}

void cw_gltf_add_clip(CwGltf *gltf, const char *name, const GArray *tracks, const int *nodes) {
  static const char *const paths[] = {"translation", "rotation", "scale"};
  static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
  g_autoptr(CwValue) clip = cw_value_new_map();
  cw_value_set_text(clip, "name", name);
  for (guint i = 0; i < tracks->len; i++) {
    const CwAnimationTrack *track = &g_array_index(tracks, CwAnimationTrack, i);
    if (track->times->len == 0)
      continue;
    int width = track->target == CW_TRACK_ROTATION ? 4 : 3;
    CwValue *sampler = cw_value_new_map(), *channel = cw_value_new_map();
    CwValue *target = cw_value_unshare_key(channel, "target");
    cw_value_set_number(
        sampler, "input",
        cw_gltf_add_floats(gltf, &g_array_index(track->times, float, 0), track->times->len, 1));
    cw_value_set_number(sampler, "output",
                        cw_gltf_add_floats(gltf, &g_array_index(track->values, float, 0),
                                           track->values->len / (guint)width, width));
    cw_value_set_text(sampler, "interpolation", interpolations[track->interpolation]);
    cw_value_set_number(target, "node", nodes[track->node]);
    cw_value_set_text(target, "path", paths[track->target]);
    cw_value_set_number(channel, "sampler",
                        (double)cw_value_count(cw_value_append_to(clip, "samplers", sampler)) - 1);
    cw_value_append_to(clip, "channels", channel);
  }
  if (cw_value_get(clip, "channels"))
    cw_gltf_add(gltf, "animations", g_steal_pointer(&clip));
}
