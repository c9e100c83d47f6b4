#include "nav/bake/seams.h"

#include "nav/bake/floor_walker.h"

/* Of the agent's height. Floors above one another are at least that height apart, so twice this
 * leaves room for a line to stray. */
#define HIGHEST_CLIMB 0.3
#define LOWEST_CLIMB 0.1

double cw_seam_climb(const CwAgent *agent) {
  return CLAMP(agent->climb, LOWEST_CLIMB * agent->height, HIGHEST_CLIMB * agent->height);
}

typedef struct {
  const CwVoxels *voxels;
  CwPolygons *polygons;
  double reach; /* within which Detour joins, in voxels */
} Fitter;

/* The height that Recast gives the corner between a floor, the next along, and the two beyond the
 * seam. */
static int32_t corner_height(const CwFloor *floors, uint32_t before, uint32_t after, int outward) {
  const uint32_t round[] = {after, floors[before].neighbours[outward],
                            floors[after].neighbours[outward]};
  int32_t y = floors[before].y;
  for (size_t i = 0; i < G_N_ELEMENTS(round); i++)
    y = round[i] ? MAX(y, floors[round[i]].y) : y;
  return y;
}

static bool leads_across(const CwFloorWalker *walker, int outward) {
  const CwFloor *floors = walker->voxels->floors;
  return floors[walker->floor].label && floors[floors[walker->floor].neighbours[outward]].label;
}

/* How far a line may pass above or below the corner at height `y` that the walker has just passed.
 * Where two edges overlap, each end of the overlap is a vertex of one of them, and so has the
 * ground's own height. The line must be within reach of its own floor, and of no other. */
static double leeway(const Fitter *fitter, const CwFloorWalker *walker, int along, int outward,
                     int32_t y, bool above) {
  const CwVoxels *voxels = fitter->voxels;
  const uint32_t *first = &voxels->first_floor[walker->z * voxels->side + walker->x];
  double room = fitter->reach;
  for (uint32_t i = first[0]; i < first[1]; i++)
    if (above ? i > walker->floor : i < walker->floor) {
      int32_t other =
          corner_height(voxels->floors, i, voxels->floors[i].neighbours[along ^ 2], outward);
      room = MIN(room, abs(other - y) - fitter->reach);
    }
  return MAX(room - 0.5, 0.5);
}

typedef struct {
  bool is_open; /* somewhere its floor goes on in the next tile */
  bool strays;
  uint16_t worst[3];
} Finding;

static Finding examine(const Fitter *fitter, const uint16_t *from, const uint16_t *to,
                       int outward) {
  int border = fitter->voxels->bake->agent.voxels.border, axis = outward % 2 == 0 ? 2 : 0;
  int length = abs(to[axis] - from[axis]), sign = to[axis] > from[axis] ? 1 : -1;
  int along = axis == 0 ? 1 + sign : 2 - sign, base = fitter->polygons->base;
  CwFloorWalker walker =
      cw_floor_walker(fitter->voxels, from[0] + border - (outward == 2 || along == 0),
                      from[2] + border - (outward == 1 || along == 3), from[1] + base);
  Finding finding = {leads_across(&walker, outward)};
  double most = 1;
  for (int step = 1; step < length; step++) {
    CwFloorWalker before = walker;
    cw_floor_walker_step(&walker, along);
    if (!leads_across(&walker, outward))
      continue;
    finding.is_open = true;
    int32_t y = corner_height(fitter->voxels->floors, walker.floor, before.floor, outward);
    double rise = base + from[1] + (double)(to[1] - from[1]) * step / length - y;
    double error = fabs(rise) / MIN(leeway(fitter, &walker, along, outward, y, rise > 0),
                                    leeway(fitter, &before, along ^ 2, outward, y, rise > 0));
    if (error <= most)
      continue;
    most = error;
    finding = (Finding){true, true, {from[0], (uint16_t)(y - base), from[2]}};
    finding.worst[axis] = (uint16_t)(from[axis] + sign * step);
  }
  return finding;
}

static uint16_t add_vertex(CwPolygons *polygons, const uint16_t vertex[3]) {
  polygons->vertices =
      g_renew(uint16_t, polygons->vertices, (size_t)3 * (polygons->vertex_count + 1));
  for (int axis = 0; axis < 3; axis++)
    polygons->vertices[3 * polygons->vertex_count + axis] = vertex[axis];
  return (uint16_t)polygons->vertex_count++;
}

static int add_polygon(CwPolygons *polygons, uint8_t label) {
  size_t count = (size_t)polygons->polygon_count + 1;
  polygons->polygons = g_renew(uint16_t, polygons->polygons, count * 2 * polygons->corners);
  polygons->labels = g_renew(uint8_t, polygons->labels, count);
  polygons->labels[count - 1] = label;
  return polygons->polygon_count++;
}

/* A corner, and what lies beyond the edge that starts there. */
typedef struct {
  uint16_t vertex, neighbour;
} Corner;

static void set_polygon(CwPolygons *polygons, int polygon, const Corner *corners, int count) {
  uint16_t *item = cw_polygons_item(polygons, polygon);
  for (int i = 0; i < polygons->corners; i++) {
    item[i] = i < count ? corners[i].vertex : CW_NO_INDEX;
    item[polygons->corners + i] = i < count ? corners[i].neighbour : CW_NO_INDEX;
    if (i >= count || corners[i].neighbour & CW_ON_SEAM)
      continue;
    uint16_t *other = cw_polygons_item(polygons, corners[i].neighbour);
    for (int j = 0; j < polygons->corners; j++)
      if (other[j] == corners[(i + 1) % count].vertex)
        other[polygons->corners + j] = (uint16_t)polygon;
  }
}

/* Cuts a polygon in two, from a new vertex on one edge to the corner farthest from that edge. */
static void split(CwPolygons *polygons, int polygon, int edge, const uint16_t vertex[3]) {
  int count = cw_polygons_corner_count(polygons, polygon), opposite = 0, farthest = 0;
  const uint16_t *item = cw_polygons_item(polygons, polygon);
  int axis = item[polygons->corners + edge] % 2 == 0 ? 0 : 2;
  Corner ring[8] = {{0}};
  for (int i = 0; i < count; i++) {
    int corner = (edge + 1 + i) % count;
    ring[i + 1] = (Corner){item[corner], item[polygons->corners + corner]};
    int distance = abs(cw_polygons_vertex(polygons, item[corner])[axis] - vertex[axis]);
    opposite = distance > farthest ? i + 1 : opposite;
    farthest = MAX(farthest, distance);
  }
  uint16_t seam = ring[count].neighbour;
  if (!opposite) {
    cw_polygons_item(polygons, polygon)[polygons->corners + edge] = CW_NO_INDEX;
    return;
  }
  int added = add_polygon(polygons, polygons->labels[polygon]);
  ring[0] = (Corner){add_vertex(polygons, vertex), seam};
  ring[count + 1] = (Corner){ring[0].vertex, (uint16_t)polygon};
  set_polygon(polygons, added, ring + opposite, count + 2 - opposite);
  ring[opposite].neighbour = (uint16_t)added;
  set_polygon(polygons, polygon, ring, opposite + 1);
}

/* True if it split the polygon. */
static bool fit_polygon(const Fitter *fitter, int polygon) {
  CwPolygons *polygons = fitter->polygons;
  uint16_t *item = cw_polygons_item(polygons, polygon), *neighbours = item + polygons->corners;
  int count = cw_polygons_corner_count(polygons, polygon);
  for (int edge = 0; edge < count; edge++) {
    if (neighbours[edge] == CW_NO_INDEX || !(neighbours[edge] & CW_ON_SEAM))
      continue;
    Finding finding =
        examine(fitter, cw_polygons_vertex(polygons, item[edge]),
                cw_polygons_vertex(polygons, item[(edge + 1) % count]), neighbours[edge] & 3);
    if (!finding.is_open)
      neighbours[edge] = CW_NO_INDEX;
    if (finding.strays) {
      split(polygons, polygon, edge, finding.worst);
      return true;
    }
  }
  return false;
}

void cw_seams_fit(const CwVoxels *voxels, CwPolygons *polygons) {
  const CwAgent *agent = &voxels->bake->agent;
  Fitter fitter = {voxels, polygons, 2 * cw_seam_climb(agent) / agent->voxel_height};
  for (int polygon = 0; polygon < polygons->polygon_count;)
    polygon += !fit_polygon(&fitter, polygon);
}
