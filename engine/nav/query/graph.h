/* The inside of a CwNavmesh: its polygons and the portals between them. For engine/nav alone. */
#pragma once

#include "nav/query/detour_shim.h"

G_BEGIN_DECLS

typedef enum {
  CW_POLYGON_OPEN,
  CW_POLYGON_CLOSED_DOOR,
  CW_POLYGON_PRUNED,
} CwPolygonState;

/* What a link's polygon stands for. */
typedef struct {
  uint64_t key; /* a cw_part_key() */
  CwLinkKind kind;
  uint64_t door; /* that of the door that it passes through, or 0 */
} CwLinkLabel;

typedef struct CwPortalTable CwPortalTable;
typedef struct CwPathMemory CwPathMemory;

/* One of Detour's places for a tile. */
typedef struct {
  CwPolygonRef ref; /* 0 while it is free */
  CwTileData data;  /* Detour's copy, in which it has joined the portals */
  GBytes *pristine;
  const CwTile *tile;       /* NULL for one from a file */
  GArray *links;            /* the CwDetourLink that it was made with, or NULL */
  uint8_t *states;          /* a CwPolygonState for each polygon */
  uint64_t *doors;          /* each polygon's, for one from a file that has any */
  CwLinkLabel *link_labels; /* each link's, where they are known; or NULL */
  uint64_t areas;           /* a bit for each that it has */
  uint32_t first_polygon;   /* see cw_graph_number() */
  CwPortalTable *table;     /* see portals.h; may be NULL */
} CwTileSlot;

struct CwNavmesh {
  CwBake *bake;
  CwAgent agent;
  const char *walker; /* see cw_navmesh_speak_of() */
  CwAreas areas;
  CwVec3 origin;
  CwTileLattice lattice;
  int polygon_bits;
  CwDetour *detour;
  CwTileSlot *slots; /* lattice.max_tiles of them */
  GArray *links;     /* CwLink */
  CwTree tile_links; /* a tile's key -> an array of the CwDetourLink that start or end in it */
  GArray *far_joins; /* see cw_links_join_far(); may be NULL */
  GArray *teleporter_ends;   /* CwVec3 */
  CwPathMemory *path_memory; /* NULL before the first path */
  uint64_t revision;         /* grows with every change */
  uint8_t *view_states;      /* NULL unless it is a view; see view.h */

  /* Worked out when first wanted, and forgotten at every change. */
  bool numbered;
  uint32_t polygon_count;
  double cheapest;   /* the lowest cost of any area in use */
  uint32_t *islands; /* by polygon number; see islands.h */
  uint32_t island_count;
  CwTileStages inspected; /* the tile that cw_why() looked at last */
};

static inline const char *cw_graph_walker(const CwNavmesh *navmesh) {
  return navmesh->walker ? navmesh->walker : navmesh->agent.name;
}

void cw_graph_clear(CwNavmesh *navmesh);
/* Replaces Detour's mesh by an empty one. */
void cw_graph_reset(CwNavmesh *navmesh, const CwTileLattice *lattice);
/* The lattice with the most room for polygons that holds this many tiles. */
CwTileLattice cw_graph_lattice(double tile_width, size_t tile_count);
/* NULL if there is no room. `wanted` may be 0. */
CwTileSlot *cw_graph_add(CwNavmesh *navmesh, GBytes *bytes, CwPolygonRef wanted);
void cw_graph_remove(CwNavmesh *navmesh, CwTileSlot *slot);
void cw_graph_forget(CwNavmesh *navmesh);
/* NULL if there is none. */
CwTileSlot *cw_graph_slot_at(const CwNavmesh *navmesh, CwCell at);

/* Numbers polygons without gaps, so that what is known of them can be kept in plain arrays. */
void cw_graph_number(CwNavmesh *navmesh);

typedef struct {
  CwTileSlot *slot;
  CwTilePolygon *data;
  CwPolygonRef ref;
  uint32_t index; /* within its tile */
} CwPolygon;

static inline CwPolygon cw_graph_polygon(const CwNavmesh *navmesh, CwPolygonRef ref) {
  CwTileSlot *slot =
      &navmesh->slots[ref >> navmesh->polygon_bits & (uint32_t)(navmesh->lattice.max_tiles - 1)];
  uint32_t index = ref & ((1U << navmesh->polygon_bits) - 1);
  return (CwPolygon){slot, &slot->data.polygons[index], ref, index};
}

/* Steps a polygon that starts zeroed through all of them, links included. */
bool cw_graph_next(const CwNavmesh *navmesh, CwPolygon *polygon);

static inline uint32_t cw_polygon_number(CwPolygon polygon) {
  return polygon.slot->first_polygon + polygon.index;
}
static inline CwPolygonState cw_polygon_state(CwPolygon polygon) {
  return polygon.slot->states[polygon.index];
}
static inline bool cw_polygon_is_link(CwPolygon polygon) {
  return cw_tile_polygon_is_link(polygon.data);
}
void cw_polygon_set_state(CwPolygon polygon, CwPolygonState state);
/* The cw_part_key() of its door, or 0. */
uint64_t cw_polygon_door(CwPolygon polygon);
/* Seen from above. */
double cw_polygon_area(const CwNavmesh *navmesh, CwPolygon polygon);
CwVec3 cw_polygon_centre(const CwNavmesh *navmesh, CwPolygon polygon);

/* CW_LINK_NONE for the ground. */
static inline CwLinkLabel cw_polygon_link(CwPolygon polygon) {
  if (!cw_polygon_is_link(polygon))
    return (CwLinkLabel){0, CW_LINK_NONE};
  CwLinkLabel label =
      polygon.slot->link_labels ? polygon.slot->link_labels[polygon.index] : (CwLinkLabel){0};
  return (CwLinkLabel){label.key, MAX(label.kind, CW_LINK_JUMP), label.door};
}
void cw_polygon_set_link(CwNavmesh *navmesh, CwPolygon polygon, CwLinkLabel label);

/* For each metre. It takes no time, but a search needs every step to cost something. */
#define CW_TELEPORTER_COST 1e-3

static inline double cw_polygon_cost(const CwNavmesh *navmesh, CwPolygon polygon) {
  if (cw_polygon_link(polygon).kind == CW_LINK_TELEPORTER)
    return CW_TELEPORTER_COST;
  return navmesh->areas.items[cw_tile_polygon_area(polygon.data)].cost;
}

/* `corner` wraps round. */
static inline CwVec3 cw_polygon_corner(const CwNavmesh *navmesh, CwPolygon polygon, int corner) {
  const float *vertex =
      polygon.slot->data.vertices[polygon.data->vertices[corner % polygon.data->corner_count]];
  return cw_add(navmesh->origin, cw_vec3(vertex[0], vertex[1], vertex[2]));
}

/* The portal after `portal`, or with NULL the first. NULL after the last. */
static inline const CwTilePortal *cw_polygon_portal(CwPolygon polygon, const CwTilePortal *portal) {
  uint32_t index = portal ? portal->next : polygon.data->first_portal;
  return index == CW_NO_PORTAL ? NULL : &polygon.slot->data.portals[index];
}

#define CW_EACH_PORTAL(portal, polygon)                                                            \
  for (const CwTilePortal *(portal) = cw_polygon_portal(polygon, NULL); (portal);                  \
       (portal) = cw_polygon_portal(polygon, portal))

/* Both are the same point where an off-mesh link begins or ends. */
void cw_portal_ends(const CwNavmesh *navmesh, CwPolygon from, const CwTilePortal *portal,
                    CwVec3 ends[2]);

/* The nearest point of a ground polygon whose state is at most `worst`, no farther than `across`
 * sideways and `upright` up or down. Its polygon is 0 if there is none. */
CwWaypoint cw_graph_nearest(CwNavmesh *navmesh, CwVec3 point, double across, double upright,
                            CwPolygonState worst);
/* The same, within the distances at which a path's end still counts as on the mesh. */
CwWaypoint cw_graph_locate(CwNavmesh *navmesh, CwVec3 point, CwPolygonState worst);

/* The fraction of the way from `a` to `b` at which they come nearest to `point`, seen from above.
 */
static inline double cw_fraction_nearest(CwVec3 a, CwVec3 b, CwVec3 point) {
  double x = b.x - a.x, z = b.z - a.z, squared = x * x + z * z;
  double fraction = squared > 0 ? ((point.x - a.x) * x + (point.z - a.z) * z) / squared : 0;
  return CLAMP(fraction, 0, 1);
}

G_END_DECLS
