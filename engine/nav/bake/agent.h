/* An agent's bake settings with nothing left automatic, and what they come to in whole voxels.
 * Plain data; any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_DEFAULT_AGENT "default"

/* In the order of the `partition` field's choices. */
typedef enum {
  CW_PARTITION_WATERSHED,
  CW_PARTITION_MONOTONE,
  CW_PARTITION_LAYERS,
} CwPartition;

/* The members mean what the fields of cw_agent_schema do. */
typedef struct {
  const char *name; /* interned */
  double radius, height, climb, slope;
  double voxel, voxel_height;
  int tile;
  CwPartition partition;
  double min_region, merge_region;
  double edge_length, edge_error;
  int polygon_corners;
  double detail_distance, detail_error;
  bool avoid_ledges, step_over;
  double jump_distance, jump_height, drop_height;
  bool prune;

  struct {
    int radius, height, climb;
    int border; /* what a tile reads of its neighbours */
  } voxels;
} CwAgent;

/* What an agent is sure to manage, however the level lies on the voxel lattice. */
typedef struct {
  double narrowest_door, narrowest_slanted; /* along the x or z axis, and at any angle */
  double lowest_ceiling, steepest_slope, highest_step;
} CwAgentLimits;

/* `footprint` is the ground to be baked, in square metres; an automatic tile size grows with it. */
bool cw_agent_resolve(const CwLevel *level, const char *name, double footprint, CwAgent *agent,
                      GError **error);
/* Whether two agents give the same tiles. */
bool cw_agent_bakes_like(const CwAgent *a, const CwAgent *b);
CwAgentLimits cw_agent_limits(const CwAgent *agent);

/* The least climb with which it walks a slope, at the same voxel size. */
double cw_agent_climb_for(const CwAgent *agent, double slope);

/* In metres. */
static inline double cw_agent_tile_width(const CwAgent *agent) {
  return agent->tile * agent->voxel;
}

/* How many columns of voxels make so many square metres. */
static inline int cw_agent_columns_in(const CwAgent *agent, double area) {
  return (int)MIN(area / (agent->voxel * agent->voxel) + 0.5, 1e9);
}

/* The level's agents, `default` first, as interned strings. */
GPtrArray *cw_agent_names(const CwLevel *level);

G_END_DECLS
