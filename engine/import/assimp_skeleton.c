#include "import/assimp_skeleton.h"

#include "assets/animation.h"

#define USUAL_TICKS_A_SECOND 25

bool cw_assimp_can_move(const struct aiScene *scene) {
  for (unsigned i = 0; i < scene->mNumMeshes; i++)
    if (scene->mMeshes[i]->mNumBones > 0)
      return true;
  return scene->mNumAnimations > 0;
}

static int node_named(GHashTable *nodes, const struct aiString *name) {
  return GPOINTER_TO_INT(g_hash_table_lookup(nodes, name->data)) - 1;
}

/* The meshes of one figure mostly share their bones. */
static uint32_t add_joint(CwSkeleton *skeleton, CwJoint joint) {
  for (guint i = 0; i < skeleton->joints->len && i <= CW_MAX_JOINTS; i++) {
    const CwJoint *other = &g_array_index(skeleton->joints, CwJoint, i);
    if (other->node == joint.node && cw_transform_equal(&other->inverse_bind, &joint.inverse_bind))
      return i;
  }
  g_array_append_val(skeleton->joints, joint);
  return skeleton->joints->len - 1;
}

void cw_assimp_bind(CwSkeleton *skeleton, GHashTable *nodes, int node,
                    const struct aiMesh *source) {
  g_autofree CwBinding *bindings = g_new0(CwBinding, source->mNumVertices + 1);
  for (unsigned i = 0; i < source->mNumBones; i++) {
    const struct aiBone *bone = source->mBones[i];
    CwJoint joint = {node_named(nodes, &bone->mName), cw_assimp_transform(&bone->mOffsetMatrix)};
    uint32_t index = joint.node < 0 ? 0 : add_joint(skeleton, joint);
    for (unsigned j = 0; joint.node >= 0 && j < bone->mNumWeights; j++)
      if (bone->mWeights[j].mVertexId < source->mNumVertices && isfinite(bone->mWeights[j].mWeight))
        cw_binding_add(&bindings[bone->mWeights[j].mVertexId], index, bone->mWeights[j].mWeight);
  }
  int rigid = -1;
  for (unsigned i = 0; i < source->mNumVertices; i++) {
    CwBinding *binding = &bindings[i];
    cw_vec3_store(cw_assimp_vec3(source->mVertices[i]), binding->position);
    cw_vec3_store(source->mNormals ? cw_assimp_vec3(source->mNormals[i]) : cw_vec3(0, 1, 0),
                  binding->normal);
    if (cw_binding_normalize(binding))
      continue;
    if (rigid < 0)
      rigid = (int)add_joint(skeleton, (CwJoint){node, cw_transform_identity()});
    cw_binding_add(binding, (uint32_t)rigid, 1);
  }
  g_array_append_vals(skeleton->bindings, bindings, source->mNumVertices);
}

/* False if it holds what is no number. */
static bool add_key(CwAnimationTrack *track, double time, const float value[4]) {
  guint width = track->target == CW_TRACK_ROTATION ? 4 : 3;
  g_array_append_vals(track->times, &(float){(float)time}, 1);
  g_array_append_vals(track->values, value, width);
  return isfinite((float)time + value[0] + value[1] + value[2] + value[3]);
}

static bool add_vector_keys(CwSkeleton *skeleton, CwAnimationTrack blank,
                            const struct aiVectorKey *keys, unsigned count, double start,
                            double rate) {
  CwAnimationTrack *track = count > 0 ? cw_skeleton_add_track(skeleton, blank) : NULL;
  for (const struct aiVectorKey *key = keys; track && key < keys + count; key++)
    if (!add_key(track, (key->mTime - start) / rate,
                 (float[4]){key->mValue.x, key->mValue.y, key->mValue.z}))
      return false;
  return true;
}

static bool add_channel(CwSkeleton *skeleton, int node, const struct aiNodeAnim *channel,
                        double start, double rate) {
  CwAnimationTrack *track =
      channel->mNumRotationKeys > 0
          ? cw_skeleton_add_track(skeleton, (CwAnimationTrack){node, CW_TRACK_ROTATION})
          : NULL;
  for (unsigned i = 0; track && i < channel->mNumRotationKeys; i++) {
    struct aiQuatKey key = channel->mRotationKeys[i];
    if (!add_key(track, (key.mTime - start) / rate,
                 (float[]){key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}))
      return false;
  }
  return add_vector_keys(skeleton, (CwAnimationTrack){node, CW_TRACK_TRANSLATION},
                         channel->mPositionKeys, channel->mNumPositionKeys, start, rate) &&
         add_vector_keys(skeleton, (CwAnimationTrack){node, CW_TRACK_SCALE}, channel->mScalingKeys,
                         channel->mNumScalingKeys, start, rate);
}

/* The takes of a file may follow one another on one timeline. */
static double start_of(const struct aiAnimation *source) {
  double start = INFINITY;
  for (unsigned i = 0; i < source->mNumChannels; i++) {
    const struct aiNodeAnim *channel = source->mChannels[i];
    if (channel->mNumRotationKeys > 1)
      start = fmin(start, channel->mRotationKeys->mTime);
    if (channel->mNumPositionKeys > 1)
      start = fmin(start, channel->mPositionKeys->mTime);
    if (channel->mNumScalingKeys > 1)
      start = fmin(start, channel->mScalingKeys->mTime);
  }
  return isfinite(start) ? start : 0;
}

static bool read_clip(CwSkeleton *skeleton, GHashTable *nodes, const struct aiAnimation *source) {
  /* Blender puts the armature's name first. */
  const char *bar = strrchr(source->mName.data, '|');
  CwAnimation *clip = cw_skeleton_add_animation(skeleton, bar ? bar + 1 : source->mName.data);
  double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_A_SECOND;
  double start = start_of(source);
  for (unsigned i = 0; i < source->mNumChannels; i++) {
    int node = node_named(nodes, &source->mChannels[i]->mNodeName);
    /* The root holds the file's axes and unit. */
    if (node > 0 && !add_channel(skeleton, node, source->mChannels[i], start, rate))
      return false;
  }
  for (guint i = 0; i < clip->tracks->len; i++) {
    const GArray *times = g_array_index(clip->tracks, CwAnimationTrack, i).times;
    clip->duration = MAX(clip->duration, g_array_index(times, float, times->len - 1));
  }
  return true;
}

void cw_assimp_read_clips(CwMesh *mesh, GHashTable *nodes, const struct aiScene *scene,
                          const char *path) {
  CwSkeleton *skeleton = &mesh->skeleton;
  if (scene->mNumAnimations > CW_MAX_CLIPS)
    cw_reader_warn(mesh, _("%s: only its first %d clips are read"), path, CW_MAX_CLIPS);
  for (unsigned i = 0; i < MIN(scene->mNumAnimations, CW_MAX_CLIPS); i++) {
    if (read_clip(skeleton, nodes, scene->mAnimations[i]))
      continue;
    g_array_set_size(skeleton->animations, skeleton->animations->len - 1);
    cw_reader_warn(mesh, _("%s: clip %u is left out: a key is no number"), path, i + 1);
  }
}
