#include "nav/walkways.h"

#include "nav/islands.h"
#include "world/schemas.h"

#define MOST_GAPS_ON_GATE 4
#define POINT_SPACING 3.0 /* metres, where the gate is short enough */
/* Routes keep this far from a gate's ends, where a rounding error would put them behind a wall. */
#define GATE_MARGIN 0.15

typedef struct {
  CwNavmesh *navmesh;
  GArray *polygons;  /* CwPolygon, in the order of the patches */
  uint32_t *patches; /* by polygon number */
  GArray *openings, *gates, *points, *triangles;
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
  builder->patches = g_new(uint32_t, builder->navmesh->polygon_count + 1);
  for (CwPolygon polygon = {0}; cw_graph_next(builder->navmesh, &polygon);) {
    builder->patches[cw_polygon_number(polygon)] = CW_NO_PATCH;
    if (cw_polygon_state(polygon) != CW_POLYGON_PRUNED)
      g_array_append_val(builder->polygons, polygon);
  }
  g_array_sort(builder->polygons, by_place);
  for (guint i = 0; i < builder->polygons->len; i++)
    builder->patches[cw_polygon_number(g_array_index(builder->polygons, CwPolygon, i))] = i;
}

static void add_outline(const Builder *builder, CwPolygon polygon, CwPatch *patch) {
  CwFlat centre = cw_flat(cw_polygon_centre(builder->navmesh, polygon));
  patch->count = polygon.data->corner_count;
  for (int i = 0; i < patch->count; i++) {
    CwFlat corner = cw_flat(cw_polygon_corner(builder->navmesh, polygon, i));
    CwFlat along = cw_flat_unit(
        cw_flat_between(corner, cw_flat(cw_polygon_corner(builder->navmesh, polygon, i + 1))));
    double side = cw_flat_cross(along, cw_flat_between(corner, centre)) > 0 ? 1 : -1;
    patch->corners[i] = corner;
    patch->normals[i] = (CwFlat){along.z * side, -along.x * side};
  }
}

static int triangle_count(CwPolygon polygon) {
  return cw_polygon_is_link(polygon) ? 0 : polygon.slot->data.details[polygon.index].triangle_count;
}

static CwGroundTriangle triangle_of(const CwNavmesh *navmesh, CwPolygon polygon, int index) {
  const CwTileData *tile = &polygon.slot->data;
  const CwTileDetail *detail = &tile->details[polygon.index];
  int count = polygon.data->corner_count;
  CwGroundTriangle triangle;
  for (int i = 0; i < 3; i++) {
    int corner = tile->detail_triangles[detail->first_triangle + index][i];
    const float *vertex = corner < count
                              ? tile->vertices[polygon.data->vertices[corner]]
                              : tile->detail_vertices[detail->first_vertex + corner - count];
    triangle.corners[i] = cw_add(navmesh->origin, cw_vec3(vertex[0], vertex[1], vertex[2]));
  }
  return triangle;
}

static CwBox bounds_of(const CwNavmesh *navmesh, CwPolygon polygon) {
  CwBox bounds = cw_box_empty();
  for (int i = 0; i < polygon.data->corner_count; i++)
    bounds = cw_box_add(bounds, cw_polygon_corner(navmesh, polygon, i));
  for (int i = 0; i < triangle_count(polygon); i++) {
    CwGroundTriangle triangle = triangle_of(navmesh, polygon, i);
    for (int j = 0; j < 3; j++)
      bounds = cw_box_add(bounds, triangle.corners[j]);
  }
  return bounds;
}

static void add_triangles(const Builder *builder, CwPolygon polygon, CwPatch *patch) {
  patch->triangles.first = builder->triangles->len;
  for (int i = 0; i < triangle_count(polygon); i++) {
    CwGroundTriangle triangle = triangle_of(builder->navmesh, polygon, i);
    g_array_append_val(builder->triangles, triangle);
  }
  patch->triangles.end = builder->triangles->len;
}

static void add_gate(const Builder *builder, CwGate gate, CwFlat outward) {
  CwVec3 a = gate.ends[0], b = gate.ends[1];
  double width = cw_distance_across(a, b), margin = MIN(GATE_MARGIN / MAX(width, 1e-6), 0.4);
  bool swapped = cw_flat_cross(outward, cw_flat_between(cw_flat(b), cw_flat(a))) < 0;
  gate.ends[swapped] = cw_mix(a, b, margin);
  gate.ends[!swapped] = cw_mix(b, a, margin);
  int gaps = width < 4 * GATE_MARGIN ? 0 : (int)MIN(ceil(width / POINT_SPACING), MOST_GAPS_ON_GATE);
  gate.points = (CwRun){builder->points->len, builder->points->len + gaps + 1};
  for (int i = 0; i <= gaps; i++) {
    CwVec3 at = cw_mix(gate.ends[0], gate.ends[1], gaps ? (double)i / gaps : 0.5);
    g_array_append_vals(builder->points, &(CwGatePoint){cw_flat(at), builder->gates->len}, 1);
  }
  g_array_append_val(builder->gates, gate);
}

typedef struct {
  const CwTilePortal *portal;
  uint32_t to;
} Exit;

static int by_edge(const void *a, const void *b) {
  const Exit *first = a, *second = b;
  return first->portal->edge != second->portal->edge
             ? first->portal->edge - second->portal->edge
             : (first->to > second->to) - (first->to < second->to);
}

static bool leads_to(CwPolygon from, CwPolygonRef to) {
  CW_EACH_PORTAL (portal, from) {
    if (portal->to == to)
      return true;
  }
  return false;
}

static void add_exits(const Builder *builder, CwPolygon polygon, uint32_t number, CwPatch *patch) {
  g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
  CW_EACH_PORTAL (portal, polygon) {
    CwPolygon to = cw_graph_polygon(builder->navmesh, portal->to);
    Exit way = {portal, builder->patches[cw_polygon_number(to)]};
    if (way.to != CW_NO_PATCH && !cw_polygon_is_link(to))
      g_array_append_val(exits, way);
  }
  g_array_sort(exits, by_edge);
  patch->openings.first = builder->openings->len;
  for (guint i = 0; i < exits->len; i++) {
    Exit way = g_array_index(exits, Exit, i);
    CwGate gate = {.patches = {number, way.to}};
    CwFlat normal = patch->normals[way.portal->edge];
    cw_portal_ends(builder->navmesh, polygon, way.portal, gate.ends);
    gate.one_way =
        !patch->count && !leads_to(cw_graph_polygon(builder->navmesh, way.portal->to), polygon.ref);
    if (!patch->count || number < way.to)
      add_gate(builder, gate, normal);
    CwOpening opening = {{cw_flat(gate.ends[0]), cw_flat(gate.ends[1])}, normal, way.to};
    if (patch->count)
      g_array_append_val(builder->openings, opening);
  }
  patch->openings.end = builder->openings->len;
}

static CwPatch make_patch(const Builder *builder, uint32_t number) {
  CwPolygon polygon = g_array_index(builder->polygons, CwPolygon, number);
  CwPatch patch = {.cost = cw_polygon_cost(builder->navmesh, polygon),
                   .bounds = bounds_of(builder->navmesh, polygon),
                   .island = cw_island_of(builder->navmesh, polygon),
                   .door = cw_polygon_door(polygon)};
  if (!cw_polygon_is_link(polygon)) {
    add_outline(builder, polygon, &patch);
    add_triangles(builder, polygon, &patch);
  }
  add_exits(builder, polygon, number, &patch);
  return patch;
}

static void list_gates(CwWalkways *ways, uint32_t gate_count) {
  for (uint32_t i = 0; i < 2 * gate_count; i++)
    ways->patches[ways->gates[i / 2].patches[i % 2]].gates.end++;
  for (uint32_t i = 0, first = 0; i < ways->patch_count; i++) {
    uint32_t count = ways->patches[i].gates.end;
    ways->patches[i].gates = (CwRun){first, first};
    first += count;
  }
  ways->patch_gates = g_new(uint32_t, 2 * (size_t)gate_count);
  for (uint32_t i = 0; i < 2 * gate_count; i++)
    ways->patch_gates[ways->patches[ways->gates[i / 2].patches[i % 2]].gates.end++] = i / 2;
}

bool cw_walkways_can_use(const CwNavmesh *navmesh, const CwAgent *agent) {
  double widest = 1.01 * cw_fields_find(cw_agent_schema.fields, "tile")->high * agent->voxel;
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    CwBox bounds = bounds_of(navmesh, polygon);
    CwVec3 size = cw_subtract(bounds.high, bounds.low);
    if (!cw_polygon_is_link(polygon) && MAX(size.x, size.z) > widest)
      return false;
  }
  return true;
}

CwWalkways *cw_walkways_new(CwNavmesh *navmesh) {
  g_autoptr(GArray) polygons = g_array_new(FALSE, FALSE, sizeof(CwPolygon));
  Builder builder = {navmesh,
                     polygons,
                     .openings = g_array_new(FALSE, FALSE, sizeof(CwOpening)),
                     g_array_new(FALSE, FALSE, sizeof(CwGate)),
                     g_array_new(FALSE, FALSE, sizeof(CwGatePoint)),
                     g_array_new(FALSE, FALSE, sizeof(CwGroundTriangle))};
  list_polygons(&builder);
  CwWalkways *ways = g_new0(CwWalkways, 1);
  ways->patch_count = polygons->len;
  ways->patches = g_new0(CwPatch, polygons->len + 1);
  for (uint32_t i = 0; i < ways->patch_count; i++)
    ways->patches[i] = make_patch(&builder, i);
  uint32_t gate_count = builder.gates->len;
  ways->point_count = builder.points->len;
  ways->openings = (void *)g_array_free(builder.openings, FALSE);
  ways->gates = (void *)g_array_free(builder.gates, FALSE);
  ways->points = (void *)g_array_free(builder.points, FALSE);
  ways->triangles = (void *)g_array_free(builder.triangles, FALSE);
  g_free(builder.patches);
  list_gates(ways, gate_count);
  cw_walkways_index(ways);
  return ways;
}

void cw_walkways_free(CwWalkways *ways) {
  g_free(ways->patches);
  g_free(ways->openings);
  g_free(ways->gates);
  g_free(ways->patch_gates);
  g_free(ways->points);
  g_free(ways->triangles);
  g_hash_table_unref(ways->squares);
  g_free(ways);
}

const CwGate *cw_walkways_landing(const CwWalkways *ways, const CwGate *gate) {
  CwRun gates = ways->patches[gate->patches[0]].gates;
  const CwGate *first = &ways->gates[ways->patch_gates[gates.first]];
  return first != gate ? first : &ways->gates[ways->patch_gates[gates.end - 1]];
}
