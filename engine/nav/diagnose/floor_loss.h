/* Where the rules for closed shells and for the direction of faces take much floor away. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

typedef struct {
  CwPartRef prop;
  bool is_buried;   /* within a closed shell; otherwise it faces down */
  const char *node; /* the shell's, as the mesh's file names it; or "" */
  double area;      /* in square metres */
  CwVec3 at;
} CwFloorLoss;

/* The CwFloorLoss of each prop whose model leaves the rule automatic. They borrow from the bake,
 * from which the navmesh must come. */
GArray *cw_floor_losses(const CwNavmesh *navmesh);
/* What is lost, and the remedy. */
char *cw_floor_loss_describe(const CwFloorLoss *loss);

G_END_DECLS
