#include "nav/bake/agent.h"

#include "schema/schemas.h"

#include <string.h>

/* Absorbs the error in quotients such as 0.6 / 0.2, which would otherwise cost a whole voxel. */
#define ROUNDING 1e-6

/* Recast keeps these in a byte. */
#define MAX_RADIUS_VOXELS 127
#define MAX_HEIGHT_VOXELS 255

#define MIN_AUTOMATIC_VOXEL 0.05
#define MAX_AUTOMATIC_VOXEL 2.0
#define MIN_AUTOMATIC_TILE 64
#define MAX_AUTOMATIC_TILE 1024
/* Detour has 22 bits for tile and polygon together; this many tiles leave 1,024 polygons each. */
#define COMFORTABLE_TILE_COUNT 4096

static double voxels_to_cover(double length, double voxel) {
  return ceil(length / voxel - ROUNDING);
}

static double number_or(const CwValue *values, const char *field, double automatic) {
  const CwValue *value = cw_value_get(values, field);
  return value ? cw_value_number(value) : automatic;
}

/* A voxel that divides a square cell puts every wall on the lattice. Of those, the coarsest that
 * hardly inflates the radius keeps one-cell doors open. */
static double voxel_dividing(double cell, double wanted, double radius) {
  int fewest = (int)voxels_to_cover(cell, wanted);
  for (int count = fewest; count <= 2 * fewest; count++) {
    double voxel = cell / count;
    if (voxels_to_cover(radius, voxel) * voxel <= radius * 1.1)
      return voxel;
  }
  return cell / fewest;
}

static double automatic_voxel(const CwAgent *agent, const CwLevel *level) {
  double wanted = agent->radius > 0 ? agent->radius / 2 : agent->height / 8;
  /* The ledge filter compares voxels two apart, so a coarser one would break the steepest ramps. */
  double finest_for_slope = agent->climb / (2 * tan(cw_radians(agent->slope)));
  if (finest_for_slope >= wanted / 2)
    wanted = MIN(wanted, finest_for_slope);
  wanted = CLAMP(wanted, MIN_AUTOMATIC_VOXEL, MAX_AUTOMATIC_VOXEL);
  const CwGrid *grid = &level->terrain.grid;
  bool on_squares =
      grid->kind == CW_GRID_SQUARE && (level->terrain.cell_count > 0 || level->terrain.source);
  return on_squares && wanted < grid->size ? voxel_dividing(grid->size, wanted, agent->radius)
                                           : wanted;
}

static double automatic_voxel_height(const CwAgent *agent) {
  double wanted = agent->voxel / 2;
  if (agent->climb >= wanted / 4)
    wanted = agent->climb / voxels_to_cover(agent->climb, wanted);
  return MAX(wanted, agent->height / MAX_HEIGHT_VOXELS);
}

static int automatic_tile(const CwAgent *agent, double footprint) {
  /* A link can be no longer than a tile is wide. */
  int tile = MIN_AUTOMATIC_TILE * agent->voxel < 10 ? 2 * MIN_AUTOMATIC_TILE : MIN_AUTOMATIC_TILE;
  while (tile < MAX_AUTOMATIC_TILE &&
         (footprint / pow(tile * agent->voxel, 2) > COMFORTABLE_TILE_COUNT ||
          tile < 4 * agent->radius / agent->voxel))
    tile *= 2;
  return tile;
}

static void read_body(const CwValue *values, CwAgent *agent) {
  agent->radius = cw_value_get_number(values, CW_KEY_RADIUS);
  agent->height = cw_value_get_number(values, CW_KEY_HEIGHT);
  agent->climb = cw_value_get_number(values, CW_KEY_CLIMB);
  agent->slope = cw_value_get_number(values, CW_KEY_SLOPE);
  agent->jump_distance = cw_value_get_number(values, CW_KEY_JUMP_DISTANCE);
  agent->jump_height = cw_value_get_number(values, CW_KEY_JUMP_HEIGHT);
  agent->drop_height = cw_value_get_number(values, CW_KEY_DROP_HEIGHT);
  agent->prune = cw_value_get_bool(values, CW_KEY_PRUNE);
}

/* The automatic values are RecastDemo's. */
static void read_polygon_settings(const CwValue *values, CwAgent *agent) {
  const CwField *partition = cw_fields_find(cw_agent_schema.fields, "partition");
  agent->partition =
      (CwPartition)cw_choice_index(partition->choices, cw_value_get_text(values, CW_KEY_PARTITION));
  agent->min_region = number_or(values, "min_region", pow(8 * agent->voxel, 2));
  agent->merge_region = number_or(values, "merge_region", pow(20 * agent->voxel, 2));
  agent->edge_length = cw_value_get_number(values, CW_KEY_EDGE_LENGTH);
  agent->edge_error = cw_value_get_number(values, CW_KEY_EDGE_ERROR);
  agent->polygon_corners = (int)cw_value_get_number(values, CW_KEY_POLYGON_CORNERS);
  agent->detail_distance = number_or(values, "detail_distance", 6 * agent->voxel);
  agent->detail_error = number_or(values, "detail_error", agent->voxel_height);
  agent->avoid_ledges = cw_value_get_bool(values, CW_KEY_AVOID_LEDGES);
  agent->step_over = cw_value_get_bool(values, CW_KEY_STEP_OVER);
}

static bool round_to_voxels(CwAgent *agent, GError **error) {
  double radius = voxels_to_cover(agent->radius, agent->voxel);
  double height = voxels_to_cover(agent->height, agent->voxel_height);
  if (radius > MAX_RADIUS_VOXELS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("The radius of agent \"%s\" is %.0f voxels; Recast allows %d. Raise its voxel "
                     "to %.3g m or more."),
                   agent->name, radius, MAX_RADIUS_VOXELS, agent->radius / (MAX_RADIUS_VOXELS - 1));
  if (height > MAX_HEIGHT_VOXELS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("The height of agent \"%s\" is %.0f voxels; Recast allows %d. Raise its "
                     "voxel_height to %.3g m or more."),
                   agent->name, height, MAX_HEIGHT_VOXELS, agent->height / (MAX_HEIGHT_VOXELS - 2));
  agent->voxels.radius = (int)radius;
  agent->voxels.height = (int)height;
  agent->voxels.climb = (int)floor(agent->climb / agent->voxel_height + ROUNDING);
  /* The floor just beyond a seam is eroded by edges up to the radius beyond, and a ledge is told by
   * the column after its neighbour. */
  agent->voxels.border = agent->voxels.radius + 2;
  return true;
}

bool cw_agent_resolve(const CwLevel *level, const char *name, double footprint, CwAgent *agent,
                      GError **error) {
  const CwValue *values = cw_catalog_require(level->catalog, "agent", name, error);
  if (!values)
    return false;
  *agent = (CwAgent){.name = g_intern_string(name)};
  read_body(values, agent);
  agent->voxel = number_or(values, "voxel", automatic_voxel(agent, level));
  agent->voxel_height = number_or(values, "voxel_height", automatic_voxel_height(agent));
  agent->tile = (int)number_or(values, "tile", automatic_tile(agent, footprint));
  read_polygon_settings(values, agent);
  return round_to_voxels(agent, error);
}

bool cw_agent_bakes_like(const CwAgent *a, const CwAgent *b) {
  return a->radius == b->radius && a->height == b->height && a->climb == b->climb &&
         a->slope == b->slope && a->voxel == b->voxel && a->voxel_height == b->voxel_height &&
         a->tile == b->tile && a->partition == b->partition && a->min_region == b->min_region &&
         a->merge_region == b->merge_region && a->edge_length == b->edge_length &&
         a->edge_error == b->edge_error && a->polygon_corners == b->polygon_corners &&
         a->detail_distance == b->detail_distance && a->detail_error == b->detail_error &&
         a->avoid_ledges == b->avoid_ledges && a->step_over == b->step_over;
}

/* The distance over which the ground may rise by one step. */
static double run_of(const CwAgent *agent) {
  return (agent->avoid_ledges ? 2 : 1) * agent->voxel;
}

double cw_agent_climb_for(const CwAgent *agent, double slope) {
  double climb = voxels_to_cover(run_of(agent) * tan(cw_radians(slope)), agent->voxel_height) *
                 agent->voxel_height;
  return voxels_to_cover(climb, 0.01) / 100;
}

CwAgentLimits cw_agent_limits(const CwAgent *agent) {
  double step = agent->voxels.climb * agent->voxel_height;
  return (CwAgentLimits){
      /* The radius on each side, a voxel to walk on, and one that the posts may share. */
      .narrowest_door = (2 * agent->voxels.radius + 2) * agent->voxel,
      /* A slanted wall cuts through more voxels, and they are joined only side by side. */
      .narrowest_slanted = (2 * agent->voxels.radius + 4) * agent->voxel,
      .lowest_ceiling = (agent->voxels.height + 1) * agent->voxel_height,
      .steepest_slope = MIN(agent->slope, cw_degrees(atan2(step, run_of(agent)))),
      .highest_step = step,
  };
}

GPtrArray *cw_agent_names(const CwLevel *level) {
  const CwValue *agents = cw_catalog_list(level->catalog, "agent");
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < cw_value_count(agents); i++) {
    const char *name = g_intern_string(cw_value_key(agents, i));
    g_ptr_array_insert(names, strcmp(name, CW_DEFAULT_AGENT) == 0 ? 0 : -1, (gpointer)name);
  }
  return names;
}
