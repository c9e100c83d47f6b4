/* Skeletons and clips in a glTF file that is being built. */
#pragma once

#include "formats/gltf.h"

/* Adds a copy of the skeleton under `root`, and has it carry the mesh of `skinned`. Returns the
 * index that each of its nodes has in the file. */
int *cw_gltf_add_skeleton(CwGltf *gltf, const CwSkeleton *skeleton, CwGltfNode root,
                          CwGltfNode skinned);
/* `nodes` has the file's node for each that the CwAnimationTrack name. */
void cw_gltf_add_clip(CwGltf *gltf, const char *name, const GArray *tracks, const int *nodes);
/* What a clip moves has a pose in place of a matrix. */
void cw_gltf_set_pose(CwGltfNode node, const CwPose *pose);
