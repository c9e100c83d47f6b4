#include "bots/wayfinder.h"

/* In metres. */
#define CORNER_ROOM 0.25
#define MOVE_COST 6.0
#define HARM_COST 1000.0
#define LOOKAHEAD 24 /* waypoints */

struct CwWayNode {
  uint32_t search, parent;
  bool is_closed;
  double cost;
  CwVec2 at; /* where it is entered */
  CwBotWaypoint entry;
};

void cw_wayfinder_init(CwWayfinder *finder, const CwCourse *course) {
  *finder = (CwWayfinder){g_array_new(FALSE, FALSE, sizeof(CwBotWaypoint)), .course = course,
                          g_new0(CwWayNode, course->plan->pieces->len)};
}

void cw_wayfinder_clear(CwWayfinder *finder) {
  g_array_unref(finder->way);
  g_free(finder->nodes);
  cw_heap_clear(&finder->open);
}

/* One who has been pushed where it shouldn't be may have to do harm to get back. */
static double penalty_of(const CwCourse *course, const CwObjective *objective, const CwMove *move) {
  if (!cw_puzzle_can_move(course->puzzle, objective->before, move) ||
      (objective->leads_there[move->from] && !objective->leads_there[move->to]))
    return INFINITY;
  return cw_puzzle_is_free(course->puzzle, objective->before, move) ? 0 : HARM_COST;
}

static double penalty_of_border(const CwCourse *course, const CwObjective *objective, uint32_t from,
                                uint32_t to) {
  CwMove walk = {CW_MOVE_WALK, cw_plan_piece(course->plan, from)->sector,
                 cw_plan_piece(course->plan, to)->sector, .carrier = -1};
  return walk.from == walk.to ? 0 : penalty_of(course, objective, &walk);
}

static CwBotWaypoint waypoint_of(const CwBorder *border) {
  CwVec2 along = cw_vec2_between(border->ends[0], border->ends[1]);
  double share = MIN(0.4, CORNER_ROOM / cw_vec2_length(along));
  return (CwBotWaypoint){
      {cw_vec2_step(border->ends[0], along, share), cw_vec2_step(border->ends[1], along, -share)},
      .move = -1};
}

static CwBotWaypoint place_at(CwVec3 at, int move) {
  return (CwBotWaypoint){{cw_xz(at), cw_xz(at)}, true, move};
}

static void offer(CwWayfinder *finder, uint32_t piece, CwWayNode node, CwVec2 aim) {
  CwWayNode *known = &finder->nodes[piece];
  if (isinf(node.cost) ||
      (known->search == finder->search && (known->is_closed || known->cost <= node.cost)))
    return;
  *known = node;
  known->search = finder->search;
  cw_heap_push(&finder->open, (CwHeapEntry){node.cost + cw_vec2_distance(node.at, aim), piece});
}

static void expand(CwWayfinder *finder, const CwObjective *objective, uint32_t piece, CwVec2 aim) {
  const CwCourse *course = finder->course;
  const CwWayNode *node = &finder->nodes[piece];
  CW_EACH_IN_RUN (CwBorder, border, course->plan->borders,
                  cw_plan_piece(course->plan, piece)->borders) {
    CwBotWaypoint entry = waypoint_of(border);
    CwVec2 at = cw_vec2_nearest(entry.ends[0], entry.ends[1], node->at);
    double cost = node->cost + cw_vec2_distance(node->at, at) +
                  penalty_of_border(course, objective, piece, border->piece);
    offer(finder, border->piece, (CwWayNode){.parent = piece, .cost = cost, at, entry}, aim);
  }
  for (int i = course->first_moves[piece]; i >= 0; i = course->move_pieces[i].next) {
    const CwMove *move = cw_plan_move(course->plan, i);
    double cost = node->cost + cw_vec2_distance(node->at, cw_xz(move->start)) + MOVE_COST +
                  cw_distance(move->start, move->end) + penalty_of(course, objective, move);
    offer(finder, course->move_pieces[i].to,
          (CwWayNode){.parent = piece, .cost = cost, cw_xz(move->end), place_at(move->start, i)},
          aim);
  }
}

static void trace_back(CwWayfinder *finder, uint32_t first, uint32_t last) {
  guint count = 0;
  for (uint32_t piece = last; piece != first; piece = finder->nodes[piece].parent)
    count++;
  CwBotWaypoint *way = (void *)g_array_set_size(finder->way, count + 1)->data;
  way[count] = place_at(finder->end, -1);
  for (uint32_t piece = last; piece != first; piece = finder->nodes[piece].parent)
    way[--count] = finder->nodes[piece].entry;
  finder->length =
      finder->nodes[last].cost + cw_vec2_distance(finder->nodes[last].at, cw_xz(finder->end));
}

void cw_wayfinder_search(CwWayfinder *finder, const CwObjective *objective, CwFloorSpot from,
                         CwFloorSpot to) {
  const CwFloorPlan *plan = finder->course->plan;
  CwVec2 aim = cw_xz(to.at);
  finder->search++;
  finder->open.count = 0;
  offer(finder, from.piece, (CwWayNode){.at = cw_xz(from.at)}, aim);
  uint32_t best = from.piece;
  while (finder->open.count > 0 && best != to.piece) {
    uint32_t piece = cw_heap_pop(&finder->open);
    CwWayNode *node = &finder->nodes[piece];
    if (node->is_closed)
      continue;
    node->is_closed = true;
    if (piece == to.piece ||
        (node->cost < HARM_COST &&
         cw_vec2_distance(node->at, aim) < cw_vec2_distance(finder->nodes[best].at, aim)))
      best = piece;
    expand(finder, objective, piece, aim);
  }
  finder->end = best == to.piece
                    ? to.at
                    : cw_crowd_mesh_nearest_on(plan->mesh, cw_plan_piece(plan, best)->polygon,
                                               cw_vec2_raise(cw_plan_centre(plan, best), 0))
                          .at;
  trace_back(finder, from.piece, best);
}

/* The funnel algorithm, as far as its first corner. */
CwVec2 cw_wayfinder_corner(const CwWayfinder *finder, guint next, CwVec2 at) {
  const CwBotWaypoint *way = &g_array_index(finder->way, CwBotWaypoint, next);
  CwVec2 sides[2] = {cw_vec2_between(at, way->ends[0]), cw_vec2_between(at, way->ends[1])};
  for (int i = 1; i < LOOKAHEAD && !way[i - 1].is_place; i++)
    for (int side = 0; side < 2; side++) {
      CwVec2 end = cw_vec2_between(at, way[i].ends[side]);
      double sign = side ? -1 : 1;
      if (sign * cw_vec2_cross(sides[side], end) < 0)
        continue;
      if (sign * cw_vec2_cross(end, sides[!side]) < 0)
        return cw_vec2_step(at, sides[!side], 1);
      sides[side] = end;
    }
  return cw_vec2_step(cw_vec2_step(at, sides[0], 0.5), sides[1], 0.5);
}

/* How far along a ray a segment is met, if from the side on which its ends are in order. */
static double distance_to(CwVec2 from, CwVec2 way, CwVec2 first, CwVec2 second) {
  CwVec2 a = cw_vec2_between(from, first), b = cw_vec2_between(from, second);
  double left = cw_vec2_cross(a, way), right = cw_vec2_cross(way, b);
  return left >= 0 && right >= 0 && left + right > 0 ? cw_vec2_cross(a, b) / (left + right)
                                                     : -INFINITY;
}

static double distance_to_wall(const CwFloorPlan *plan, uint32_t piece, CwVec2 from, CwVec2 way) {
  CwRun run = cw_plan_piece(plan, piece)->corners;
  const CwVec2 *corners = &g_array_index(plan->corners, CwVec2, run.first);
  double farthest = 0;
  for (uint32_t i = 0, count = run.end - run.first; i < count; i++) {
    CwVec2 a = corners[i], b = corners[(i + 1) % count];
    farthest = fmax(farthest, fmax(distance_to(from, way, a, b), distance_to(from, way, b, a)));
  }
  return farthest;
}

double cw_wayfinder_room(const CwWayfinder *finder, const CwObjective *objective, CwFloorSpot from,
                         CwVec2 way, double most) {
  const CwFloorPlan *plan = finder->course->plan;
  CwVec2 at = cw_xz(from.at);
  uint32_t piece = from.piece;
  for (int crossed = 0; crossed < LOOKAHEAD; crossed++) {
    const CwBorder *exit = NULL;
    CW_EACH_IN_RUN (CwBorder, border, plan->borders, cw_plan_piece(plan, piece)->borders)
      if (distance_to(at, way, border->ends[0], border->ends[1]) > -1e-6)
        exit = border;
    if (!exit || distance_to(at, way, exit->ends[0], exit->ends[1]) >= most ||
        penalty_of_border(finder->course, objective, piece, exit->piece) > 0)
      break;
    piece = exit->piece;
  }
  return fmin(most, distance_to_wall(plan, piece, at, way));
}
