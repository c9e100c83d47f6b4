#include "bots/route.h"

#include "bots/walkthrough.h"

#define LIFT 0.08
#define NEVER_COLOR 0x8a8f9960U
#define OPTIONAL_COLOR 0xf6f5f060U

typedef struct {
  CwPuzzle *puzzle;
  CwSituation *now;
  CwDebugDraw *drawing;
  int *stages;   /* by sector: how often more had opened before it did, or -1 */
  int *arrivals; /* by sector: the move by which the last flood came to it, or -1 */
  bool *none_shut;
  int stage_count;
  CwVec3 at;
} Walker;

static CwVec3 lifted(CwVec3 point, double by) {
  return cw_add(point, cw_vec3(0, by, 0));
}

static void draw_leg(Walker *walker, CwVec3 to) {
  cw_draw_line(walker->drawing, cw_pen(0x10141cd0, 6, CW_DEPTH_HIDDEN),
               lifted(walker->at, 3 * LIFT), lifted(to, 3 * LIFT));
  cw_draw_line(walker->drawing, cw_pen(0xffffffff, 3, CW_DEPTH_FAINT), lifted(walker->at, 3 * LIFT),
               lifted(to, 3 * LIFT));
  walker->at = to;
}

static bool is_in_line(const Walker *walker, CwVec3 to) {
  const CwCrowdMesh *mesh = walker->puzzle->plan->mesh;
  CwSpot from = cw_crowd_mesh_locate(mesh, walker->at, 0.5, 1);
  if (from.polygon == CW_NO_POLYGON || fabs(to.y - walker->at.y) > 0.5)
    return false;
  return cw_crowd_mesh_cast(mesh, walker->none_shut, from, cw_xz(to)).fraction >= 1;
}

/* Breadth first over the sector's pieces, back from the end; then corners are cut where it can. */
static void walk_within(Walker *walker, int sector, CwVec3 to) {
  const CwFloorPlan *plan = walker->puzzle->plan;
  uint32_t ends[2] = {cw_plan_locate_in(plan, walker->at, sector).piece,
                      cw_plan_locate_in(plan, to, sector).piece};
  g_autoptr(GHashTable) onward = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  if (ends[1] != UINT32_MAX)
    g_array_append_val(queue, ends[1]);
  for (guint i = 0; i < queue->len && g_array_index(queue, uint32_t, i) != ends[0]; i++) {
    uint32_t piece = g_array_index(queue, uint32_t, i);
    CW_EACH_IN_RUN (CwBorder, border, plan->borders, cw_plan_piece(plan, piece)->borders) {
      if (cw_plan_piece(plan, border->piece)->sector != sector || border->piece == ends[1] ||
          g_hash_table_contains(onward, GUINT_TO_POINTER(border->piece)))
        continue;
      g_hash_table_insert(onward, GUINT_TO_POINTER(border->piece),
                          g_memdup2(&(CwBorder){piece, border->at}, sizeof *border));
      g_array_append_val(queue, border->piece);
    }
  }
  for (const CwBorder *border = g_hash_table_lookup(onward, GUINT_TO_POINTER(ends[0])); border;) {
    const CwBorder *next = g_hash_table_lookup(onward, GUINT_TO_POINTER(border->piece));
    if (!is_in_line(walker, next ? next->at : to))
      draw_leg(walker, border->at);
    border = next;
  }
  draw_leg(walker, to);
}

static void flood(Walker *walker) {
  const CwFloorPlan *plan = walker->puzzle->plan;
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  memset(walker->arrivals, -1, plan->sectors->len * sizeof(int));
  g_array_append_val(queue, walker->now->sector);
  int stage = walker->stage_count;
  for (guint i = 0; i < queue->len; i++) {
    int sector = g_array_index(queue, int, i);
    if (walker->stages[sector] < 0) {
      walker->stages[sector] = stage;
      walker->stage_count = stage + 1;
    }
    for (int j = (int)cw_plan_sector(plan, sector)->moves.first;
         j < (int)cw_plan_sector(plan, sector)->moves.end; j++) {
      const CwMove *move = cw_plan_move(plan, j);
      if (walker->arrivals[move->to] >= 0 || move->to == walker->now->sector ||
          !cw_puzzle_is_free(walker->puzzle, walker->now, move))
        continue;
      walker->arrivals[move->to] = j;
      g_array_append_val(queue, move->to);
    }
  }
}

static void walk_to(Walker *walker, int sector, CwVec3 to) {
  const CwFloorPlan *plan = walker->puzzle->plan;
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(int));
  for (int move = walker->arrivals[sector]; move >= 0;
       move = walker->arrivals[cw_plan_move(plan, move)->from])
    g_array_append_val(moves, move);
  for (guint i = moves->len; i-- > 0;) {
    const CwMove *move = cw_plan_move(plan, g_array_index(moves, int, i));
    walk_within(walker, move->from, move->start);
    draw_leg(walker, move->end);
  }
  walk_within(walker, sector, to);
}

static void follow(Walker *walker, CwDeed deed, int *number) {
  const CwFloorPlan *plan = walker->puzzle->plan;
  const CwStep *step = cw_puzzle_step(walker->puzzle, deed.step);
  if (step->kind == CW_STEP_MOVE) {
    walk_to(walker, deed.sector, cw_plan_move(plan, step->index)->start);
    draw_leg(walker, cw_plan_move(plan, step->index)->end);
  } else if (deed.stand >= 0) {
    walk_to(walker, deed.sector, g_array_index(plan->stands, CwStand, deed.stand).at);
  }
  if (deed.stand >= 0 || !step->is_benign)
    walker->now->sector = deed.sector;
  cw_puzzle_take(walker->puzzle, walker->now, step);
  flood(walker);
  CwFinding finding;
  if (!cw_deed_describe(walker->puzzle, deed, &finding))
    return;
  cw_draw_label(walker->drawing, lifted(finding.at, 1), "%d", ++*number);
  g_free(finding.message);
}

/* From blue by green and yellow to red. */
static CwPen pen_of(int stage, int count) {
  static const uint32_t ramp[] = {0x3d8bff90, 0x2fd0c090, 0x7ddc4a90,
                                  0xf5d03c90, 0xff8a3d90, 0xf0487890};
  double place = count > 1 ? (double)stage / (count - 1) * (G_N_ELEMENTS(ramp) - 1) : 0;
  size_t below = MIN((size_t)place, G_N_ELEMENTS(ramp) - 2);
  CwColor low = cw_color(ramp[below]), high = cw_color(ramp[below + 1]);
  float part = (float)(place - (double)below);
  return (CwPen){{low.red + (high.red - low.red) * part,
                  low.green + (high.green - low.green) * part,
                  low.blue + (high.blue - low.blue) * part, low.alpha},
                 1,
                 CW_DEPTH_HIDDEN};
}

static void draw_ground(const Walker *walker, const bool *reached) {
  const CwFloorPlan *plan = walker->puzzle->plan;
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  for (uint32_t i = 0; i < plan->pieces->len; i++) {
    const CwFloorPiece *piece = cw_plan_piece(plan, i);
    int stage = walker->stages[piece->sector];
    CwPen pen = stage >= 0 ? pen_of(stage, walker->stage_count)
                           : cw_pen(reached[piece->sector] ? OPTIONAL_COLOR : NEVER_COLOR, 1,
                                    CW_DEPTH_HIDDEN);
    CwRun triangles = plan->mesh->polygons[piece->polygon].triangles;
    bool is_whole =
        plan->first_pieces[piece->polygon + 1] - plan->first_pieces[piece->polygon] == 1;
    if (!cw_plan_sector(plan, piece->sector)->is_reached)
      continue;
    for (uint32_t j = triangles.first; is_whole && j < triangles.end; j++) {
      const CwVec3 *points = plan->mesh->triangles[j].corners;
      cw_draw_triangle(walker->drawing, pen, lifted(points[0], LIFT), lifted(points[1], LIFT),
                       lifted(points[2], LIFT));
    }
    g_array_set_size(corners, 0);
    CW_EACH_IN_RUN (CwVec2, corner, plan->corners, piece->corners) {
      CwVec3 point = lifted(
          cw_crowd_mesh_nearest_on(plan->mesh, piece->polygon, cw_vec2_raise(*corner, 0)).at, LIFT);
      g_array_append_val(corners, point);
    }
    if (!is_whole)
      cw_draw_polygon(walker->drawing, pen, &g_array_index(corners, CwVec3, 0), corners->len);
  }
}

CwDebugDraw *cw_draw_route(CwStateSearch *search, const GArray *deeds, const bool *reached) {
  CwPuzzle *puzzle = search->closure->puzzle;
  guint sectors = puzzle->plan->sectors->len;
  g_autofree CwSituation *now = cw_puzzle_start(puzzle);
  g_autofree int *stages = memset(g_new(int, sectors), -1, sectors * sizeof(int)),
                 *arrivals = g_new(int, sectors);
  g_autofree bool *none_shut = g_new0(bool, puzzle->plan->mesh->polygon_count);
  Walker walker = {puzzle,
                   now,
                   cw_debug_draw_new(),
                   stages,
                   arrivals,
                   none_shut,
                   .at = puzzle->plan->arena->start};
  flood(&walker);
  /* With no win to show, it shows how far the benign steps lead. */
  if (!deeds)
    cw_closure_run(search->closure, now, NULL, NULL);
  deeds = deeds ? deeds : search->closure->deeds;
  int number = 0;
  for (guint i = 0; i < deeds->len; i++)
    follow(&walker, g_array_index(deeds, CwDeed, i), &number);
  draw_ground(&walker, reached);
  return walker.drawing;
}
