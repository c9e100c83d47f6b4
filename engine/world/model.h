/* A `model` definition with its mesh. Immutable, so any thread may read one. */
#pragma once

#include "assets/assets.h"

G_BEGIN_DECLS

typedef enum {
  CW_COLLISION_MESH,
  CW_COLLISION_BOX,
  CW_COLLISION_CYLINDER,
  CW_COLLISION_NONE,
} CwCollision;

typedef enum {
  CW_NAVIGATION_WALKABLE,
  CW_NAVIGATION_OBSTACLE,
  CW_NAVIGATION_IGNORED,
} CwNavigationPart;

/* A counted reference. Catalogs share a model for as long as it is unchanged. */
typedef struct {
  GQuark name;
  CwValue *values;
  CwAsset *asset;
  CwTransform transform; /* from the mesh's coordinates to the entity's: pivot and scale */
  CwCollision collision;
  bool skips_nodes;
  CwNavigationPart navigation; /* CW_NAVIGATION_IGNORED for a movable model */
  CwMesh *shape;               /* private */
} CwModel;

/* What rays and the bake meet, in the mesh's coordinates; NULL with CW_COLLISION_NONE. */
const CwMesh *cw_model_collision_mesh(const CwModel *model);

/* `values` has every field. */
CwModel *cw_model_new(const char *name, const CwValue *values, CwAsset *asset);
CwModel *cw_model_ref(const CwModel *model);
void cw_model_unref(CwModel *model);

G_END_DECLS
