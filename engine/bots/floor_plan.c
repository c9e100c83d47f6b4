#include "bots/floor_plan.h"

#include "nav/bake/markers.h"
#include "world/device.h"
#include "world/ray.h"

/* In metres. */
#define BRINK_SPACING 1.0
#define WALL_SLACK 0.7 /* how much farther than a radius the mesh may keep from a wall */

static void sort_out_parts(CwFloorPlan *plan) {
  for (int i = 0; i < (int)plan->arena->parts->len; i++) {
    CwPartRef ref = cw_arena_part(plan->arena, i);
    CwPart absent = *ref.part;
    absent.model = NULL;
    bool is_prop = absent.type == &cw_live_prop_type && ref.part->model &&
                   cw_model_collision_mesh(ref.part->model),
         is_floor = cw_part_is_floor(ref.part);
    size_t member = (size_t)(ref.part - ref.entity->parts);
    if (is_prop)
      cw_level_set_part(plan->bare, ref.entity->id, member, &absent);
    if (is_prop && !is_floor)
      cw_level_set_part(plan->floored, ref.entity->id, member, &absent);
    if ((is_prop && !is_floor) ||
        (absent.type == &cw_door_type && cw_part_concerns(ref.part, CW_DEFAULT_AGENT)) ||
        (absent.type == &cw_trigger_type && cw_wiring_leads_from(plan->arena->wiring, i)))
      g_array_append_val(plan->obstacles, i);
  }
}

static bool same_parts(const CwFloorPlan *plan, CwRun a, CwRun b) {
  return a.end - a.first == b.end - b.first &&
         (a.first == a.end ||
          memcmp(&g_array_index(plan->parts, int, a.first),
                 &g_array_index(plan->parts, int, b.first), (a.end - a.first) * sizeof(int)) == 0);
}

static void flood_sector(CwFloorPlan *plan, uint32_t seed) {
  CwSector sector = {{plan->members->len}, cw_plan_piece(plan, seed)->parts};
  int number = cw_plan_piece(plan, seed)->sector = (int)plan->sectors->len;
  g_array_append_val(plan->members, seed);
  for (guint i = sector.members.first; i < plan->members->len; i++) {
    CwRun borders = cw_plan_piece(plan, g_array_index(plan->members, uint32_t, i))->borders;
    CW_EACH_IN_RUN (CwBorder, border, plan->borders, borders) {
      CwFloorPiece *beyond = cw_plan_piece(plan, border->piece);
      if (beyond->sector >= 0 || !same_parts(plan, sector.parts, beyond->parts))
        continue;
      beyond->sector = number;
      g_array_append_val(plan->members, border->piece);
    }
  }
  sector.members.end = plan->members->len;
  g_array_append_val(plan->sectors, sector);
}

/* A start may hang in the air. */
static int find_start(const CwFloorPlan *plan) {
  const CwArena *arena = plan->arena;
  CwHit ground = {.point = arena->start};
  cw_level_cast(
      arena->level, (CwRay){cw_add(arena->start, cw_vec3(0, arena->rules.climb, 0)), {0, -1, 0}},
      MAX(0, arena->start.y - arena->kill_height), CW_RAY_TERRAIN | CW_RAY_SHAPES, &ground);
  int sector =
      cw_plan_locate(plan, arena->start, 2 * arena->rules.radius + WALL_SLACK, arena->rules.height)
          .sector;
  return sector >= 0 ? sector : cw_plan_locate(plan, ground.point, 2, arena->rules.height).sector;
}

CwFloorPlan *cw_floor_plan_new(const CwArena *arena, CwNavmesh *navmesh) {
  CwFloorPlan *plan = g_new(CwFloorPlan, 1);
  *plan = (CwFloorPlan){arena,
                        cw_crowd_mesh_new(navmesh),
                        cw_level_copy(arena->source),
                        cw_level_copy(arena->source),
                        .obstacles = g_array_new(FALSE, FALSE, sizeof(int)),
                        .pieces = g_array_new(FALSE, FALSE, sizeof(CwFloorPiece)),
                        .corners = g_array_new(FALSE, FALSE, sizeof(CwVec2)),
                        .borders = g_array_new(FALSE, FALSE, sizeof(CwBorder)),
                        .brinks = g_array_new(FALSE, FALSE, sizeof(CwBrink)),
                        .sectors = g_array_new(FALSE, FALSE, sizeof(CwSector)),
                        .moves = g_array_new(FALSE, FALSE, sizeof(CwMove)),
                        .stands = g_array_new(FALSE, FALSE, sizeof(CwStand)),
                        .members = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        .parts = g_array_new(FALSE, FALSE, sizeof(int)),
                        .stands_of = g_new0(CwRun, arena->parts->len + 1)};
  sort_out_parts(plan);
  cw_floor_plan_cut(plan);
  for (uint32_t i = 0; i < plan->pieces->len; i++)
    if (cw_plan_piece(plan, i)->sector < 0)
      flood_sector(plan, i);
  plan->start = find_start(plan);
  return plan;
}

void cw_floor_plan_free(CwFloorPlan *plan) {
  GArray *arrays[] = {plan->obstacles, plan->pieces, plan->corners, plan->borders, plan->brinks,
                      plan->sectors,   plan->moves,  plan->stands,  plan->members, plan->parts};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  cw_crowd_mesh_free(plan->mesh);
  cw_level_free(plan->bare);
  cw_level_free(plan->floored);
  g_free(plan->first_pieces);
  g_free(plan->stands_of);
  g_free(plan);
}

static CwVec2 nearest_in(const CwFloorPlan *plan, const CwFloorPiece *piece, CwVec2 point) {
  const CwVec2 *corners = &g_array_index(plan->corners, CwVec2, piece->corners.first);
  uint32_t count = piece->corners.end - piece->corners.first;
  CwVec2 nearest = corners[0];
  bool sides[2] = {false, false};
  for (uint32_t i = 0; i < count; i++) {
    CwVec2 a = corners[i], b = corners[(i + 1) % count], on_edge = cw_vec2_nearest(a, b, point);
    double side = cw_vec2_cross(cw_vec2_between(a, b), cw_vec2_between(a, point));
    sides[side > 0] |= fabs(side) > 1e-9;
    nearest =
        cw_vec2_distance(on_edge, point) < cw_vec2_distance(nearest, point) ? on_edge : nearest;
  }
  return sides[0] && sides[1] ? nearest : point;
}

GArray *cw_plan_near(const CwFloorPlan *plan, CwVec3 point, double across) {
  g_autoptr(GArray) polygons = cw_crowd_mesh_near(plan->mesh, point, across);
  GArray *spots = g_array_new(FALSE, FALSE, sizeof(CwFloorSpot));
  for (guint i = 0; i < polygons->len; i++) {
    uint32_t polygon = g_array_index(polygons, uint32_t, i);
    for (uint32_t j = plan->first_pieces[polygon]; j < plan->first_pieces[polygon + 1]; j++) {
      CwVec3 at = cw_vec2_raise(nearest_in(plan, cw_plan_piece(plan, j), cw_xz(point)), 0);
      if (cw_distance_across(at, point) > across)
        continue;
      CwFloorSpot spot = {j, cw_plan_piece(plan, j)->sector,
                          cw_crowd_mesh_nearest_on(plan->mesh, polygon, at).at,
                          cw_distance_across(at, point)};
      g_array_append_val(spots, spot);
    }
  }
  return spots;
}

CwFloorSpot cw_plan_locate(const CwFloorPlan *plan, CwVec3 point, double across, double upright) {
  g_autoptr(GArray) spots = cw_plan_near(plan, point, across);
  CwFloorSpot best = {.sector = -1, point};
  for (guint i = 0; i < spots->len; i++) {
    CwFloorSpot spot = g_array_index(spots, CwFloorSpot, i);
    if (fabs(spot.at.y - point.y) <= upright &&
        (best.sector < 0 || cw_distance(spot.at, point) < cw_distance(best.at, point)))
      best = spot;
  }
  return best;
}

CwFloorSpot cw_plan_locate_in(const CwFloorPlan *plan, CwVec3 point, int sector) {
  g_autoptr(GArray) spots = cw_plan_near(plan, point, 2);
  CwFloorSpot best = {UINT32_MAX, -1, point};
  for (guint i = 0; i < spots->len; i++) {
    CwFloorSpot spot = g_array_index(spots, CwFloorSpot, i);
    if (spot.sector == sector &&
        (best.sector < 0 || cw_distance(spot.at, point) < cw_distance(best.at, point)))
      best = spot;
  }
  return best;
}

CwVec2 cw_plan_centre(const CwFloorPlan *plan, uint32_t piece) {
  CwRun corners = cw_plan_piece(plan, piece)->corners;
  CwVec2 centre = {0};
  CW_EACH_IN_RUN (CwVec2, corner, plan->corners, corners)
    centre = cw_vec2_step(centre, *corner, 1.0 / (corners.end - corners.first));
  return centre;
}

static bool is_floor(const CwFloorPlan *plan, uint32_t polygon) {
  uint64_t key = plan->mesh->polygons[polygon].door;
  int part = key ? cw_wiring_find(plan->arena->wiring, key) : -1;
  return part >= 0 && cw_part_is_floor(cw_plan_part(plan, part));
}

/* A bridge may be gone, so the ground's edge counts where one begins. */
static bool leads_on(const CwFloorPlan *plan, uint32_t polygon, CwVec2 at) {
  CwRun run = plan->mesh->polygons[polygon].openings;
  for (const CwOpening *opening = plan->mesh->openings + run.first;
       opening < plan->mesh->openings + run.end; opening++)
    if (cw_vec2_distance(cw_vec2_nearest(opening->ends[0], opening->ends[1], at), at) < 0.05)
      return is_floor(plan, polygon) || !is_floor(plan, opening->to);
  return false;
}

static void try_brink(CwFloorPlan *plan, const CwFloorPiece *piece, CwVec2 at, CwVec2 normal) {
  const CwBodyRules *rules = &plan->arena->rules;
  if (leads_on(plan, piece->polygon, at) ||
      cw_vec2_distance(nearest_in(plan, piece, at), at) > 1e-3)
    return;
  CwBrink brink = {cw_crowd_mesh_nearest_on(plan->mesh, piece->polygon, cw_vec2_raise(at, 0)).at,
                   cw_vec2_raise(normal, 0)};
  CwVec3 eye = cw_add(
      brink.at, cw_vec3(0, MAX(rules->height * rules->eye_share, rules->jump_height + 0.1), 0));
  if (!cw_level_cast(plan->bare, (CwRay){eye, brink.outward}, rules->radius + WALL_SLACK,
                     CW_RAY_SOLID | CW_RAY_SHAPES, &(CwHit){0}))
    g_array_append_val(plan->brinks, brink);
}

CwRun cw_plan_brinks(CwFloorPlan *plan, uint32_t piece) {
  CwFloorPiece *own = cw_plan_piece(plan, piece);
  const CwCrowdPolygon *polygon = &plan->mesh->polygons[own->polygon];
  if (own->has_brinks)
    return own->brinks;
  own->has_brinks = true;
  own->brinks.first = plan->brinks->len;
  for (int i = 0; i < polygon->count; i++) {
    CwVec2 edge = cw_vec2_between(polygon->corners[i], polygon->corners[(i + 1) % polygon->count]);
    int count = (int)ceil(cw_vec2_length(edge) / BRINK_SPACING);
    for (int j = 0; j < count; j++)
      try_brink(plan, own, cw_vec2_step(polygon->corners[i], edge, (j + 0.5) / count),
                polygon->normals[i]);
  }
  own->brinks.end = plan->brinks->len;
  return own->brinks;
}
