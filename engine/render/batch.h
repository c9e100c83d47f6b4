/* The instances of one mesh in one region, as the vertex shader takes them. No OpenGL. */
#pragma once

#include "present/mesh_instance.h"

G_BEGIN_DECLS

typedef struct {
  float rows[3][4]; /* of the transform to the batch's origin */
  float clips[2], times[2], fade;
} CwPackedInstance;

/* What instances must have in common to be drawn as one. It is compared as bytes. */
typedef struct {
  const CwMesh *mesh; /* borrowed from whatever the instances stand for */
  int32_t looped;     /* the clip that all play by the frame's time, or -1 */
  uint8_t is_marker, mirrored, shadowless, is_posed;
} CwBatchKey;

typedef struct {
  CwBatchKey key;
  uint64_t serial; /* no other batch has it */
  CwVec3 origin;
  GArray *instances; /* CwPackedInstance */
  CwBox bounds;
  double largest; /* of the instances' diagonals */
} CwBatch;

/* An array of CwBatch that frees what they own. */
GArray *cw_batches_new(void);
/* With `looped` at -1 it holds the instance's own pose. */
void cw_batches_add(GArray *batches, CwVec3 origin, const CwMeshInstance *instance, bool is_marker,
                    int looped);

G_END_DECLS
