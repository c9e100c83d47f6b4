#include "bots/moves.h"

#include "bots/attempt.h"
#include "nav/bake/markers.h"
#include "sim/player/body.h"
#include "world/device.h"
#include "world/ray.h"

/* Of the places from which one sector might be reached from another, the nearest are tried. */
#define MOST_ATTEMPTS 12
/* In metres. */
#define EDGE_SLACK 0.7 /* how much farther than a radius the mesh may keep from an edge */
#define LONGEST_JUMP 12.0

typedef struct {
  CwVec3 from;
  CwFloorSpot to;
} Leap;

static bool has_clear_move(const CwFloorPlan *plan, int from, int to) {
  for (guint i = cw_plan_sector(plan, from)->moves.first; i < plan->moves->len; i++) {
    const CwMove *move = cw_plan_move(plan, (int)i);
    if (move->to == to && move->kind < CW_MOVE_CARRIED && move->parts.first == move->parts.end)
      return true;
  }
  return false;
}

static void add_walks(CwFloorPlan *plan, int sector) {
  CW_EACH_IN_RUN (uint32_t, member, plan->members, cw_plan_sector(plan, sector)->members)
    CW_EACH_IN_RUN (CwBorder, border, plan->borders, cw_plan_piece(plan, *member)->borders) {
      CwMove walk = {CW_MOVE_WALK, sector,     cw_plan_piece(plan, border->piece)->sector,
                     border->at,   border->at, .carrier = -1};
      if (walk.to != sector && !has_clear_move(plan, sector, walk.to))
        g_array_append_val(plan->moves, walk);
    }
}

/* How far apart, seen from above, two places on the mesh can be that a jump joins. */
static double span_of(const CwBodyRules *rules, double rise) {
  double seconds = sqrt(2 * rules->jump_height / rules->gravity) +
                   sqrt(2 * MAX(0, rules->jump_height - rise) / rules->gravity);
  return MIN(rules->speed * seconds + 4 * rules->radius + EDGE_SLACK, LONGEST_JUMP);
}

static bool has_neighbours(const CwFloorPlan *plan, const CwFloorPiece *piece, double across) {
  CwBox bounds = plan->mesh->polygons[piece->polygon].bounds;
  g_autoptr(GArray) near = cw_crowd_mesh_near(
      plan->mesh, cw_box_centre(bounds), across + cw_distance_across(bounds.low, bounds.high) / 2);
  for (guint i = 0; i < near->len; i++) {
    const uint32_t *pieces = &plan->first_pieces[g_array_index(near, uint32_t, i)];
    for (uint32_t j = pieces[0]; j < pieces[1]; j++)
      if (cw_plan_piece(plan, j)->sector != piece->sector)
        return true;
  }
  return false;
}

static void list_leaps_from(const CwFloorPlan *plan, int sector, CwBrink brink, GArray *leaps) {
  const CwBodyRules *rules = &plan->arena->rules;
  bool swims = cw_water_coverage(plan->bare, cw_subtract(brink.at, cw_vec3(0, rules->height, 0)),
                                 2 * rules->height) > 0;
  CwVec3 beyond = cw_add(brink.at, cw_scale(brink.outward, 2 * rules->radius + EDGE_SLACK));
  g_autoptr(GArray) spots = cw_plan_near(plan, beyond, span_of(rules, -rules->safe_fall));
  for (guint i = 0; i < spots->len; i++) {
    Leap leap = {brink.at, g_array_index(spots, CwFloorSpot, i)};
    CwVec3 way = cw_subtract(leap.to.at, brink.at);
    leap.to.distance = cw_distance_across(brink.at, leap.to.at);
    if (leap.to.sector != sector &&
        way.y <= rules->jump_height + rules->climb + (swims ? rules->height : 0) &&
        leap.to.distance <= span_of(rules, way.y) &&
        cw_dot(way, brink.outward) > leap.to.distance / 2)
      g_array_append_val(leaps, leap);
  }
}

static int by_sector_and_distance(const void *a, const void *b) {
  const CwFloorSpot *one = &((const Leap *)a)->to, *other = &((const Leap *)b)->to;
  return one->sector != other->sector
             ? one->sector - other->sector
             : (one->distance > other->distance) - (one->distance < other->distance);
}

/* A ray at the height of a jump rules most out far sooner than the body would. */
static bool is_walled_off(const CwFloorPlan *plan, const Leap *leap) {
  CwRay ray = {
      cw_add(leap->from, cw_vec3(0, plan->arena->rules.jump_height + 0.1, 0)),
      cw_normalize(cw_vec3(leap->to.at.x - leap->from.x, 0, leap->to.at.z - leap->from.z))};
  return leap->to.at.y < ray.origin.y && cw_level_cast(plan->bare, ray, leap->to.distance,
                                                       CW_RAY_SOLID | CW_RAY_SHAPES, &(CwHit){0});
}

static bool is_on_floor(const CwFloorPlan *plan, int sector) {
  CW_EACH_IN_RUN (int, part, plan->parts, cw_plan_sector(plan, sector)->parts)
    if (cw_part_is_floor(cw_plan_part(plan, *part)))
      return true;
  return false;
}

/* What either end is in is met there anyway. */
static void add_leap(CwFloorPlan *plan, CwMove move) {
  CwRun met = move.parts;
  move.parts.end = met.first;
  CW_EACH_IN_RUN (int, part, plan->parts, met)
    if (!cw_plan_lists(plan, cw_plan_sector(plan, move.from)->parts, *part) &&
        !cw_plan_lists(plan, cw_plan_sector(plan, move.to)->parts, *part))
      g_array_index(plan->parts, int, move.parts.end++) = *part;
  g_array_append_val(plan->moves, move);
}

static void add_leaps(CwFloorPlan *plan, int sector, const CwProgress *progress) {
  const CwBodyRules *rules = &plan->arena->rules;
  g_autoptr(GArray) leaps = g_array_new(FALSE, FALSE, sizeof(Leap));
  CW_EACH_IN_RUN (uint32_t, member, plan->members, cw_plan_sector(plan, sector)->members) {
    if (!cw_progress_check(progress, NULL) ||
        !has_neighbours(plan, cw_plan_piece(plan, *member), span_of(rules, -rules->safe_fall)))
      continue;
    CwRun brinks = cw_plan_brinks(plan, *member);
    CW_EACH_IN_RUN (CwBrink, brink, plan->brinks, brinks)
      list_leaps_from(plan, sector, *brink, leaps);
  }
  g_array_sort(leaps, by_sector_and_distance);
  int target = -1, attempts = 0;
  for (guint i = 0; i < leaps->len && cw_progress_check(progress, NULL); i++) {
    const Leap *leap = &g_array_index(leaps, Leap, i);
    if (leap->to.sector != target)
      attempts = has_clear_move(plan, sector, leap->to.sector) ? MOST_ATTEMPTS : 0;
    target = leap->to.sector;
    if (attempts == MOST_ATTEMPTS || is_walled_off(plan, leap))
      continue;
    attempts++;
    CwMove move = {leap->to.at.y < leap->from.y - rules->climb ? CW_MOVE_DROP : CW_MOVE_JUMP,
                   sector,
                   target,
                   leap->from,
                   leap->to.at,
                   .carrier = -1};
    if (!cw_attempt(plan,
                    (CwAttempt){move.start, move.end, 0,
                                is_on_floor(plan, sector) || is_on_floor(plan, target)},
                    &move.parts, &move.jumps_gaps))
      continue;
    add_leap(plan, move);
    attempts = MOST_ATTEMPTS;
  }
}

static GArray *list_carriers(CwFloorPlan *plan) {
  const CwArena *arena = plan->arena;
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(CwMove));
  for (int i = 0; i < (int)arena->parts->len; i++) {
    CwPartRef ref = cw_arena_part(arena, i);
    if (ref.part->type->link <= CW_LINK_JUMP)
      continue;
    bool is_lift = ref.part->type->link == CW_LINK_LIFT;
    CwBox box = cw_part_box(ref.part);
    double across = arena->rules.radius + EDGE_SLACK +
                    (is_lift ? cw_distance_across(box.low, box.high) / 2 : 0);
    CwFloorSpot ends[] = {cw_plan_locate(plan, cw_part_at(ref), across, 1),
                          cw_plan_locate(plan, cw_marker_to(ref), across, 1)};
    CwMove move = {is_lift && !cw_part_bool(ref.part, CW_KEY_AUTOMATIC) ? CW_MOVE_WIRED_LIFT
                                                                        : CW_MOVE_CARRIED,
                   .parts = {plan->parts->len, plan->parts->len}, .carrier = i};
    if (move.kind == CW_MOVE_CARRIED && cw_wiring_leads_from(arena->wiring, i))
      move.parts.end = g_array_append_val(plan->parts, i)->len;
    for (int end = 0;
         ends[0].sector >= 0 && ends[1].sector >= 0 && end <= cw_link_is_two_way(ref.part); end++) {
      move = (CwMove){
          move.kind, ends[end].sector, ends[!end].sector, ends[end].at, ends[!end].at, move.parts,
          i,         end == 0};
      g_array_append_val(moves, move);
    }
  }
  return moves;
}

void cw_plan_find_moves(CwFloorPlan *plan, const CwProgress *progress) {
  g_autoptr(GArray) carriers = list_carriers(plan);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(queue, plan->start);
  cw_plan_sector(plan, plan->start)->is_reached = true;
  for (guint i = 0; i < queue->len; i++) {
    int number = g_array_index(queue, int, i);
    CwSector *sector = cw_plan_sector(plan, number);
    sector->moves.first = plan->moves->len;
    add_walks(plan, number);
    add_leaps(plan, number, progress);
    for (guint j = 0; j < carriers->len; j++)
      if (g_array_index(carriers, CwMove, j).from == number)
        g_array_append_val(plan->moves, g_array_index(carriers, CwMove, j));
    sector->moves.end = plan->moves->len;
    CW_EACH_IN_RUN (CwMove, move, plan->moves, sector->moves) {
      if (!cw_plan_sector(plan, move->to)->is_reached)
        g_array_append_val(queue, move->to);
      cw_plan_sector(plan, move->to)->is_reached = true;
    }
  }
}
