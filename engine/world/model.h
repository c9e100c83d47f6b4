/* A `model` definition with its mesh. Immutable, so any thread may read one. */
#pragma once

#include "assets/assets.h"
#include "assets/rig.h"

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

/* What the bake makes of a closed shell that faces outward. */
typedef enum {
  CW_INSIDE_AUTOMATIC,
  CW_INSIDE_SOLID,
  CW_INSIDE_HOLLOW,
} CwInside;

/* Which side of a face agents walk on. */
typedef enum {
  CW_FACES_AUTOMATIC,
  CW_FACES_FRONT,
  CW_FACES_BOTH,
} CwFaces;

/* A counted reference. Catalogs share a model for as long as it is unchanged. */
typedef struct {
  GQuark name;
  CwValue *values;
  CwAsset *asset;
  CwTransform transform; /* from the mesh's coordinates to the entity's: pivot and scale */
  CwCollision collision;
  CwNavigationPart navigation; /* CW_NAVIGATION_IGNORED for a movable model */
  CwInside inside;
  CwFaces faces;
  CwMesh *shown, *shape, *baked; /* private */
  CwRig *rig;                    /* private */
} CwModel;

/* What is drawn: the file's mesh, without the nodes that are hidden. */
const CwMesh *cw_model_mesh(const CwModel *model);
/* What rays and bodies meet, and what the bake does. Both are in the mesh's coordinates, and NULL
 * with CW_COLLISION_NONE. */
const CwMesh *cw_model_collision_mesh(const CwModel *model);
const CwMesh *cw_model_baked_mesh(const CwModel *model);

/* Of the mesh that is drawn. */
const CwRig *cw_model_rig(const CwModel *model);
/* Whether its front is its +Z, as in most kits, and so not the way that an entity faces. */
bool cw_model_faces_back(const CwModel *model);
/* What makes it a figure of that height, which faces -Z. One whose origin is well above its feet is
 * lifted. */
CwTransform cw_model_fit(const CwModel *model, double height);

/* `values` has every field. */
CwModel *cw_model_new(const char *name, const CwValue *values, CwAsset *asset);
CwModel *cw_model_ref(const CwModel *model);
void cw_model_unref(CwModel *model);

G_END_DECLS
