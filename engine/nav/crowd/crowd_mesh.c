#include "nav/crowd/crowd_mesh.h"

#include "nav/query/islands.h"
#include "schema/schemas.h"

#define MOST_GAPS_ON_PORTAL 4
#define POINT_SPACING 3.0 /* metres, where the portal is short enough */
/* Routes keep this far from a portal's ends, where a rounding error would put them behind a wall.
 */
#define PORTAL_MARGIN 0.15

typedef struct {
  CwNavmesh *navmesh;
  GArray *sources;    /* CwPolygon, in the order of the crowd mesh */
  uint32_t *polygons; /* by polygon number */
  GArray *openings, *portals, *points, *triangles;
} Builder;

static int by_place(const void *a, const void *b) {
  const CwPolygon *first = a, *second = b;
  const CwTileHeader *p = first->slot->data.header, *q = second->slot->data.header;
  int differences[] = {p->z - q->z, p->x - q->x, p->layer - q->layer};
  for (size_t i = 0; i < G_N_ELEMENTS(differences); i++)
    if (differences[i])
      return differences[i];
  return (int)first->index - (int)second->index;
}

static void list_polygons(Builder *builder) {
  cw_graph_number(builder->navmesh);
  builder->polygons = g_new(uint32_t, builder->navmesh->polygon_count + 1);
  for (CwPolygon source = {0}; cw_graph_next(builder->navmesh, &source);) {
    builder->polygons[cw_polygon_number(source)] = CW_NO_POLYGON;
    if (cw_polygon_state(source) != CW_POLYGON_PRUNED)
      g_array_append_val(builder->sources, source);
  }
  g_array_sort(builder->sources, by_place);
  for (guint i = 0; i < builder->sources->len; i++)
    builder->polygons[cw_polygon_number(g_array_index(builder->sources, CwPolygon, i))] = i;
}

static void add_outline(const Builder *builder, CwPolygon source, CwCrowdPolygon *polygon) {
  CwVec2 centre = cw_xz(cw_polygon_centre(builder->navmesh, source));
  polygon->count = source.data->corner_count;
  for (int i = 0; i < polygon->count; i++) {
    CwVec2 corner = cw_xz(cw_polygon_corner(builder->navmesh, source, i));
    CwVec2 along = cw_vec2_unit(
        cw_vec2_between(corner, cw_xz(cw_polygon_corner(builder->navmesh, source, i + 1))));
    double side = cw_vec2_cross(along, cw_vec2_between(corner, centre)) > 0 ? 1 : -1;
    polygon->corners[i] = corner;
    polygon->normals[i] = (CwVec2){along.z * side, -along.x * side};
  }
}

static int triangle_count(CwPolygon source) {
  return cw_polygon_is_link(source) ? 0 : source.slot->data.details[source.index].triangle_count;
}

static CwGroundTriangle triangle_of(const CwNavmesh *navmesh, CwPolygon source, int index) {
  const CwTileData *tile = &source.slot->data;
  const CwTileDetail *detail = &tile->details[source.index];
  int count = source.data->corner_count;
  CwGroundTriangle triangle;
  for (int i = 0; i < 3; i++) {
    int corner = tile->detail_triangles[detail->first_triangle + index][i];
    const float *vertex = corner < count
                              ? tile->vertices[source.data->vertices[corner]]
                              : tile->detail_vertices[detail->first_vertex + corner - count];
    triangle.corners[i] = cw_add(navmesh->origin, cw_vec3(vertex[0], vertex[1], vertex[2]));
  }
  return triangle;
}

static CwBox bounds_of(const CwNavmesh *navmesh, CwPolygon source) {
  CwBox bounds = cw_box_empty();
  for (int i = 0; i < source.data->corner_count; i++)
    bounds = cw_box_add(bounds, cw_polygon_corner(navmesh, source, i));
  for (int i = 0; i < triangle_count(source); i++) {
    CwGroundTriangle triangle = triangle_of(navmesh, source, i);
    for (int j = 0; j < 3; j++)
      bounds = cw_box_add(bounds, triangle.corners[j]);
  }
  return bounds;
}

static void add_triangles(const Builder *builder, CwPolygon source, CwCrowdPolygon *polygon) {
  polygon->triangles.first = builder->triangles->len;
  for (int i = 0; i < triangle_count(source); i++) {
    CwGroundTriangle triangle = triangle_of(builder->navmesh, source, i);
    g_array_append_val(builder->triangles, triangle);
  }
  polygon->triangles.end = builder->triangles->len;
}

static void add_portal(const Builder *builder, CwCrowdPortal portal, CwVec2 outward) {
  CwVec3 a = portal.ends[0], b = portal.ends[1];
  double width = cw_distance_across(a, b), margin = MIN(PORTAL_MARGIN / MAX(width, 1e-6), 0.4);
  bool swapped = cw_vec2_cross(outward, cw_vec2_between(cw_xz(b), cw_xz(a))) < 0;
  portal.ends[swapped] = cw_mix(a, b, margin);
  portal.ends[!swapped] = cw_mix(b, a, margin);
  int gaps =
      width < 4 * PORTAL_MARGIN ? 0 : (int)MIN(ceil(width / POINT_SPACING), MOST_GAPS_ON_PORTAL);
  portal.points = (CwRun){builder->points->len, builder->points->len + gaps + 1};
  for (int i = 0; i <= gaps; i++) {
    CwVec3 at = cw_mix(portal.ends[0], portal.ends[1], gaps ? (double)i / gaps : 0.5);
    g_array_append_vals(builder->points, &(CwPortalPoint){cw_xz(at), builder->portals->len}, 1);
  }
  g_array_append_val(builder->portals, portal);
}

typedef struct {
  const CwTilePortal *link;
  uint32_t to;
} Exit;

static int by_edge(const void *a, const void *b) {
  const Exit *first = a, *second = b;
  return first->link->edge != second->link->edge
             ? first->link->edge - second->link->edge
             : (first->to > second->to) - (first->to < second->to);
}

static bool leads_to(CwPolygon from, CwPolygonRef to) {
  CW_EACH_PORTAL (link, from) {
    if (link->to == to)
      return true;
  }
  return false;
}

static void add_exits(const Builder *builder, CwPolygon source, uint32_t number,
                      CwCrowdPolygon *polygon) {
  g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
  CW_EACH_PORTAL (link, source) {
    CwPolygon to = cw_graph_polygon(builder->navmesh, link->to);
    Exit way = {link, builder->polygons[cw_polygon_number(to)]};
    if (way.to != CW_NO_POLYGON && !cw_polygon_is_link(to))
      g_array_append_val(exits, way);
  }
  g_array_sort(exits, by_edge);
  polygon->openings.first = builder->openings->len;
  for (guint i = 0; i < exits->len; i++) {
    Exit way = g_array_index(exits, Exit, i);
    CwCrowdPortal portal = {.polygons = {number, way.to}};
    CwVec2 normal = polygon->normals[way.link->edge];
    cw_portal_ends(builder->navmesh, source, way.link, portal.ends);
    portal.one_way =
        !polygon->count && !leads_to(cw_graph_polygon(builder->navmesh, way.link->to), source.ref);
    if (!polygon->count || number < way.to)
      add_portal(builder, portal, normal);
    CwOpening opening = {{cw_xz(portal.ends[0]), cw_xz(portal.ends[1])}, normal, way.to};
    if (polygon->count)
      g_array_append_val(builder->openings, opening);
  }
  polygon->openings.end = builder->openings->len;
}

static CwCrowdPolygon make_polygon(const Builder *builder, uint32_t number) {
  CwPolygon source = g_array_index(builder->sources, CwPolygon, number);
  CwCrowdPolygon polygon = {.cost = cw_polygon_cost(builder->navmesh, source),
                            .bounds = bounds_of(builder->navmesh, source),
                            .island = cw_island_of(builder->navmesh, source),
                            .door = cw_polygon_is_link(source) ? cw_polygon_link(source).key
                                                               : cw_polygon_door(source),
                            .barrier = cw_polygon_is_link(source) ? cw_polygon_door(source) : 0,
                            .link = cw_polygon_link(source).kind,
                            cw_polygon_state(source) == CW_POLYGON_CLOSED_DOOR};
  if (!cw_polygon_is_link(source)) {
    add_outline(builder, source, &polygon);
    add_triangles(builder, source, &polygon);
  }
  add_exits(builder, source, number, &polygon);
  return polygon;
}

static void list_portals(CwCrowdMesh *mesh, uint32_t portal_count) {
  for (uint32_t i = 0; i < 2 * portal_count; i++)
    mesh->polygons[mesh->portals[i / 2].polygons[i % 2]].portals.end++;
  for (uint32_t i = 0, first = 0; i < mesh->polygon_count; i++) {
    uint32_t count = mesh->polygons[i].portals.end;
    mesh->polygons[i].portals = (CwRun){first, first};
    first += count;
  }
  mesh->polygon_portals = g_new(uint32_t, 2 * (size_t)portal_count);
  for (uint32_t i = 0; i < 2 * portal_count; i++)
    mesh->polygon_portals[mesh->polygons[mesh->portals[i / 2].polygons[i % 2]].portals.end++] =
        i / 2;
}

bool cw_crowd_mesh_can_use(const CwNavmesh *navmesh, const CwAgent *agent) {
  double widest = 1.01 * cw_fields_find(cw_agent_schema.fields, "tile")->high * agent->voxel;
  for (CwPolygon source = {0}; cw_graph_next(navmesh, &source);) {
    CwBox bounds = bounds_of(navmesh, source);
    CwVec3 size = cw_subtract(bounds.high, bounds.low);
    if (!cw_polygon_is_link(source) && MAX(size.x, size.z) > widest)
      return false;
  }
  return true;
}

CwCrowdMesh *cw_crowd_mesh_new(CwNavmesh *navmesh) {
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(CwPolygon));
  Builder builder = {navmesh,
                     sources,
                     .openings = g_array_new(FALSE, FALSE, sizeof(CwOpening)),
                     g_array_new(FALSE, FALSE, sizeof(CwCrowdPortal)),
                     g_array_new(FALSE, FALSE, sizeof(CwPortalPoint)),
                     g_array_new(FALSE, FALSE, sizeof(CwGroundTriangle))};
  list_polygons(&builder);
  CwCrowdMesh *mesh = g_new0(CwCrowdMesh, 1);
  mesh->polygon_count = sources->len;
  mesh->polygons = g_new0(CwCrowdPolygon, sources->len + 1);
  for (uint32_t i = 0; i < mesh->polygon_count; i++)
    mesh->polygons[i] = make_polygon(&builder, i);
  uint32_t portal_count = builder.portals->len;
  mesh->point_count = builder.points->len;
  mesh->openings = (void *)g_array_free(builder.openings, FALSE);
  mesh->portals = (void *)g_array_free(builder.portals, FALSE);
  mesh->points = (void *)g_array_free(builder.points, FALSE);
  mesh->triangles = (void *)g_array_free(builder.triangles, FALSE);
  g_free(builder.polygons);
  list_portals(mesh, portal_count);
  cw_crowd_mesh_index(mesh);
  return mesh;
}

void cw_crowd_mesh_free(CwCrowdMesh *mesh) {
  g_free(mesh->polygons);
  g_free(mesh->openings);
  g_free(mesh->portals);
  g_free(mesh->polygon_portals);
  g_free(mesh->points);
  g_free(mesh->triangles);
  g_hash_table_unref(mesh->squares);
  g_free(mesh);
}

const CwCrowdPortal *cw_crowd_mesh_landing(const CwCrowdMesh *mesh, const CwCrowdPortal *portal) {
  CwRun portals = mesh->polygons[portal->polygons[0]].portals;
  const CwCrowdPortal *first = &mesh->portals[mesh->polygon_portals[portals.first]];
  return first != portal ? first : &mesh->portals[mesh->polygon_portals[portals.end - 1]];
}
