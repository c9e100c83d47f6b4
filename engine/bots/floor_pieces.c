/* Cuts the crowd mesh along the edges of triggers, since a player may walk round one. */
#include "bots/floor_plan.h"

#define MOST_CORNERS 32
/* In metres: how far apart two edges may lie, and how long a stretch they must share. */
#define SEAM_SLACK 0.02
#define LEAST_BORDER 0.03

typedef struct {
  int count;
  CwVec2 corners[MOST_CORNERS];
} Outline;

/* The part on the left of a line, as in Sutherland and Hodgman's clipping. */
static Outline clip(const Outline *whole, CwVec2 from, CwVec2 to) {
  Outline kept = {0};
  CwVec2 along = cw_vec2_unit(cw_vec2_between(from, to));
  bool has_area = false;
  for (int i = 0; i < whole->count && kept.count + 2 <= MOST_CORNERS; i++) {
    CwVec2 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
    double here = cw_vec2_cross(along, cw_vec2_between(from, a)),
           next = cw_vec2_cross(along, cw_vec2_between(from, b));
    has_area |= here > SEAM_SLACK / 4;
    if (here >= 0)
      kept.corners[kept.count++] = a;
    if (here * next < 0)
      kept.corners[kept.count++] = cw_vec2_step(a, cw_vec2_between(a, b), here / (here - next));
  }
  kept.count = has_area ? kept.count : 0;
  return kept;
}

static void cut_by(GArray *outlines, const CwPart *trigger) {
  static const int round_the_base[] = {0, 1, 5, 4};
  CwVec2 base[4];
  for (int i = 0; i < 4; i++)
    base[i] = cw_xz(cw_transform_point(&trigger->transform,
                                       cw_box_corner(cw_part_box(trigger), round_the_base[i])));
  bool turns_left =
      cw_vec2_cross(cw_vec2_between(base[0], base[1]), cw_vec2_between(base[1], base[2])) > 0;
  for (guint i = outlines->len; i-- > 0;) {
    Outline inside = g_array_index(outlines, Outline, i);
    g_array_remove_index(outlines, i);
    for (int side = 0; side < 4; side++) {
      CwVec2 from = base[(side + !turns_left) % 4], to = base[(side + turns_left) % 4];
      Outline outside = clip(&inside, to, from);
      if (outside.count >= 3)
        g_array_append_val(outlines, outside);
      inside = clip(&inside, from, to);
    }
    if (inside.count >= 3)
      g_array_append_val(outlines, inside);
  }
}

/* A polygon's number -> the triggers over it, as a GArray of int. */
static GHashTable *find_triggers(const CwFloorPlan *plan) {
  GHashTable *found = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < plan->obstacles->len; i++) {
    int index = g_array_index(plan->obstacles, int, i);
    const CwPart *part = cw_plan_part(plan, index);
    if (part->type != &cw_trigger_type)
      continue;
    CwBox box = cw_transform_box(&part->transform, cw_part_box(part));
    box.low.y -= plan->arena->rules.height;
    g_autoptr(GArray) near = cw_crowd_mesh_near(plan->mesh, cw_box_centre(box),
                                                cw_distance_across(box.low, box.high) / 2);
    for (guint j = 0; j < near->len; j++) {
      uint32_t polygon = g_array_index(near, uint32_t, j);
      GArray *triggers = g_hash_table_lookup(found, GUINT_TO_POINTER(polygon));
      if (!cw_box_overlaps(box, plan->mesh->polygons[polygon].bounds))
        continue;
      if (!triggers)
        g_hash_table_insert(found, GUINT_TO_POINTER(polygon),
                            triggers = g_array_new(FALSE, FALSE, sizeof(int)));
      if (triggers->len == 0 || g_array_index(triggers, int, triggers->len - 1) != index)
        g_array_append_val(triggers, index);
    }
  }
  return found;
}

static void add_piece(CwFloorPlan *plan, uint32_t polygon, const Outline *outline,
                      const GArray *triggers) {
  CwFloorPiece piece = {polygon,
                        {plan->corners->len, plan->corners->len + outline->count},
                        .parts = {plan->parts->len},
                        .sector = -1};
  g_array_append_vals(plan->corners, outline->corners, outline->count);
  uint64_t key = plan->mesh->polygons[polygon].door;
  int door = key ? cw_wiring_find(plan->arena->wiring, key) : -1;
  if (door >= 0)
    g_array_append_val(plan->parts, door);
  CwVec2 centre = {0};
  for (int i = 0; i < outline->count; i++)
    centre = cw_vec2_step(centre, outline->corners[i], 1.0 / outline->count);
  for (guint i = 0; triggers && i < triggers->len; i++)
    if (cw_trigger_holds(cw_plan_part(plan, g_array_index(triggers, int, i)),
                         cw_crowd_mesh_nearest_on(plan->mesh, polygon, cw_vec2_raise(centre, 0)).at,
                         plan->arena->rules.height))
      g_array_append_val(plan->parts, g_array_index(triggers, int, i));
  piece.parts.end = plan->parts->len;
  g_array_append_val(plan->pieces, piece);
}

static CwVec2 corner_of(const CwFloorPlan *plan, const CwFloorPiece *piece, uint32_t index) {
  return g_array_index(plan->corners, CwVec2,
                       index < piece->corners.end ? index : piece->corners.first);
}

static bool share_an_edge(const CwFloorPlan *plan, const CwFloorPiece *one,
                          const CwFloorPiece *other, CwVec2 ends[2]) {
  for (uint32_t i = one->corners.first; i < one->corners.end; i++) {
    CwVec2 start = corner_of(plan, one, i),
           edge = cw_vec2_between(start, corner_of(plan, one, i + 1)), along = cw_vec2_unit(edge);
    for (uint32_t j = other->corners.first; j < other->corners.end; j++) {
      CwVec2 a = cw_vec2_between(start, corner_of(plan, other, j)),
             b = cw_vec2_between(start, corner_of(plan, other, j + 1));
      double low = fmax(0, fmin(cw_vec2_dot(a, along), cw_vec2_dot(b, along))),
             high = fmin(cw_vec2_length(edge), fmax(cw_vec2_dot(a, along), cw_vec2_dot(b, along)));
      ends[0] = cw_vec2_step(start, along, low);
      ends[1] = cw_vec2_step(start, along, high);
      if (high - low > LEAST_BORDER && fabs(cw_vec2_cross(along, a)) < SEAM_SLACK &&
          fabs(cw_vec2_cross(along, b)) < SEAM_SLACK)
        return true;
    }
  }
  return false;
}

/* `opening` is NULL for the piece's own polygon. */
static void add_borders(CwFloorPlan *plan, uint32_t index, uint32_t polygon,
                        const CwOpening *opening) {
  const CwFloorPiece *piece = cw_plan_piece(plan, index);
  const uint32_t *own = &plan->first_pieces[piece->polygon], *beyond = &plan->first_pieces[polygon];
  bool both_whole = opening && own[1] - own[0] == 1 && beyond[1] - beyond[0] == 1;
  for (uint32_t other = beyond[0]; other < beyond[1]; other++) {
    CwVec2 ends[2] = {{0}};
    if (both_whole)
      memcpy(ends, opening->ends, sizeof ends);
    else if (other == index || !share_an_edge(plan, piece, cw_plan_piece(plan, other), ends))
      continue;
    CwVec2 middle = cw_vec2_step(ends[0], cw_vec2_between(ends[0], ends[1]), 0.5),
           centre = cw_plan_centre(plan, index);
    bool is_reversed =
        cw_vec2_cross(cw_vec2_between(centre, ends[0]), cw_vec2_between(centre, ends[1])) < 0;
    CwBorder border = {other,
                       cw_crowd_mesh_nearest_on(plan->mesh, polygon, cw_vec2_raise(middle, 0)).at,
                       {ends[is_reversed], ends[!is_reversed]}};
    g_array_append_val(plan->borders, border);
  }
}

void cw_floor_plan_cut(CwFloorPlan *plan) {
  const CwCrowdMesh *mesh = plan->mesh;
  g_autoptr(GHashTable) over = find_triggers(plan);
  g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
  plan->first_pieces = g_new0(uint32_t, mesh->polygon_count + 1);
  for (uint32_t i = 0; i < mesh->polygon_count; i++) {
    const GArray *triggers = g_hash_table_lookup(over, GUINT_TO_POINTER(i));
    Outline *whole = &g_array_index(g_array_set_size(outlines, 1), Outline, 0);
    whole->count = mesh->polygons[i].count;
    memcpy(whole->corners, mesh->polygons[i].corners, sizeof mesh->polygons[i].corners);
    for (guint j = 0; triggers && j < triggers->len; j++)
      cut_by(outlines, cw_plan_part(plan, g_array_index(triggers, int, j)));
    for (guint j = 0; mesh->polygons[i].count > 0 && j < outlines->len; j++)
      add_piece(plan, i, &g_array_index(outlines, Outline, j), triggers);
    plan->first_pieces[i + 1] = plan->pieces->len;
  }
  for (uint32_t i = 0; i < plan->pieces->len; i++) {
    CwFloorPiece *piece = cw_plan_piece(plan, i);
    CwRun openings = mesh->polygons[piece->polygon].openings;
    piece->borders.first = plan->borders->len;
    add_borders(plan, i, piece->polygon, NULL);
    for (uint32_t j = openings.first; j < openings.end; j++)
      add_borders(plan, i, mesh->openings[j].to, &mesh->openings[j]);
    piece->borders.end = plan->borders->len;
  }
}
