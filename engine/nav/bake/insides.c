#include "nav/bake/insides.h"

#include "base/reserve.h"

/* Insides are sampled just off the voxels' centres, where no modelled edge is likely to run. */
#define SAMPLE_X 0.500137
#define SAMPLE_Z 0.500311
/* Shells within one another; any more are taken for part of the last. */
#define DEEPEST_NESTING 32

/* Where a vertical line through a column meets a shell. */
typedef struct {
  double y;
  const CwShell *shell;
  int depth;     /* 1 where a climb passes behind the face, -1 where it comes out */
  uint32_t next; /* the one above, or 0 */
} Crossing;

typedef struct {
  CwPartRef part;
  const CwShell *shell;
  int column;
  int32_t bottom, top;
} Filling;

struct CwInsides {
  CwVoxels *voxels;
  Crossing *crossings; /* item 0 stands for none */
  uint32_t count, capacity;
  uint32_t *lowest;       /* each column's first crossing */
  int *columns, *touched; /* those that have any, and their end */
  Filling *fillings;
  uint32_t filling_count, filling_capacity;
};

/* A shell's winding number at some height in a column. */
typedef struct {
  const CwShell *shell;
  int depth;
} Winding;

typedef struct {
  Winding items[DEEPEST_NESTING];
  int count;
} Windings;

CwInsides *cw_insides_new(CwVoxels *voxels) {
  uint32_t columns = (uint32_t)(voxels->side * voxels->side);
  CwInsides *insides = g_new(CwInsides, 1);
  *insides = (CwInsides){voxels,
                         g_new(Crossing, 4 * columns),
                         1,
                         4 * columns,
                         g_new0(uint32_t, columns),
                         g_new(int, columns),
                         .fillings = g_new(Filling, 2 * columns),
                         .filling_capacity = 2 * columns};
  insides->touched = insides->columns;
  return insides;
}

G_ALWAYS_INLINE static inline void add_crossing(CwInsides *insides, int column, Crossing crossing) {
  insides->crossings =
      cw_reserve(insides->crossings, &insides->capacity, insides->count + 1, sizeof crossing);
  uint32_t *link = &insides->lowest[column];
  if (!*link)
    *insides->touched++ = column;
  while (*link && insides->crossings[*link].y < crossing.y)
    link = &insides->crossings[*link].next;
  insides->crossings[insides->count] =
      (Crossing){crossing.y, crossing.shell, crossing.depth, *link};
  *link = insides->count++;
}

/* The first sample at or past a coordinate, within the tile or just past it. */
static int first_sample(const CwInsides *insides, double value, double offset) {
  return -cw_round_down(offset - CLAMP(value, 0, insides->voxels->side));
}

/* Two triangles that share the edge get the same point, since both go by rising z. */
static CwVec3 on_edge(const CwVec3 *from, const CwVec3 *to, double z) {
  return cw_mix(*from, *to, (z - from->z) / (to->z - from->z));
}

CW_VECTORISED void cw_insides_add(CwInsides *insides, const CwShell *shell,
                                  const CwVec3 corners[3]) {
  double facing =
      cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])).y;
  if (facing == 0)
    return;
  const CwVec3 *sorted[3];
  cw_sort_along_z(corners, sorted);
  Crossing crossing = {0, shell, facing > 0 ? -1 : 1};
  int end_row = first_sample(insides, sorted[2]->z, SAMPLE_Z);
  for (int row = first_sample(insides, sorted[0]->z, SAMPLE_Z); row < end_row; row++) {
    double z = row + SAMPLE_Z;
    int leg = z >= sorted[1]->z;
    CwVec3 a = on_edge(sorted[0], sorted[2], z), b = on_edge(sorted[leg], sorted[leg + 1], z);
    int end = first_sample(insides, MAX(a.x, b.x), SAMPLE_X);
    double gradient = (b.y - a.y) / (b.x - a.x);
    for (int x = first_sample(insides, MIN(a.x, b.x), SAMPLE_X); x < end; x++) {
      /* Entering first at equal heights keeps two blocks that touch from having a gap. */
      crossing.y = a.y + gradient * (x + SAMPLE_X - a.x) - crossing.depth * CW_VOXEL_SLACK / 4;
      add_crossing(insides, row * insides->voxels->side + x, crossing);
    }
  }
}

static void wind(Windings *windings, const Crossing *crossing) {
  int i = 0;
  while (i < windings->count && windings->items[i].shell != crossing->shell)
    i++;
  if (i == windings->count && i < DEEPEST_NESTING)
    windings->items[windings->count++] = (Winding){crossing->shell};
  Winding *winding = &windings->items[MIN(i, DEEPEST_NESTING - 1)];
  winding->depth += crossing->depth;
  if (winding->depth == 0)
    *winding = windings->items[--windings->count];
}

static bool is_hollowed(const Windings *windings, const CwShell *shell) {
  for (const Winding *room = windings->items; room < windings->items + windings->count; room++)
    if (room->depth < 0 &&
        cw_box_equal(cw_box_union(shell->bounds, room->shell->bounds), shell->bounds))
      return true;
  return false;
}

/* NULL if the point is in the open. */
static const CwShell *solid_shell(const Windings *windings) {
  for (const Winding *item = windings->items; item < windings->items + windings->count; item++)
    if (item->depth > 0 && item->shell && !is_hollowed(windings, item->shell))
      return item->shell;
  return NULL;
}

static inline void plan_filling(CwInsides *insides, CwPartRef part, int column,
                                const CwShell *shell, const Crossing *from) {
  int32_t bottom = cw_voxel_from(from->y), top = cw_voxel_until(insides->crossings[from->next].y);
  /* The faces' own voxels fill what is thinner. */
  if (top - bottom <= 2)
    return;
  insides->fillings = cw_reserve(insides->fillings, &insides->filling_capacity,
                                 insides->filling_count + 1, sizeof(Filling));
  insides->fillings[insides->filling_count++] = (Filling){part, shell, column, bottom, top};
}

static void plan_column(CwInsides *insides, CwPartRef part, int column) {
  const Crossing *first = &insides->crossings[insides->lowest[column]],
                 *second = &insides->crossings[first->next];
  /* Most lines go through one shell, once. */
  if (first->next && !second->next && first->shell == second->shell &&
      first->depth > second->depth) {
    plan_filling(insides, part, column, first->shell, first);
    return;
  }
  uint32_t planned = insides->filling_count;
  Windings windings;
  windings.count = 0;
  for (uint32_t i = insides->lowest[column]; i; i = insides->crossings[i].next) {
    const Crossing *crossing = &insides->crossings[i];
    wind(&windings, crossing);
    const CwShell *shell = crossing->next ? solid_shell(&windings) : NULL;
    if (shell)
      plan_filling(insides, part, column, shell, crossing);
  }
  /* The line went through a crack. */
  if (windings.count > 0)
    insides->filling_count = planned;
}

void cw_insides_end_part(CwInsides *insides, CwPartRef part) {
  for (const int *column = insides->columns; column < insides->touched; column++) {
    plan_column(insides, part, *column);
    insides->lowest[*column] = 0;
  }
  insides->touched = insides->columns;
  insides->count = 1;
}

static void note_buried_floor(CwVoxels *voxels, const Filling *filling) {
  int height = voxels->bake->agent.voxels.height;
  if (filling->top - filling->bottom < height)
    return;
  for (uint32_t i = voxels->lowest[filling->column]; voxels->solids[i].top <= filling->top - height;
       i = voxels->solids[i].next) {
    const CwSolid *solid = &voxels->solids[i];
    if (solid->floor == solid->top && solid->top >= filling->bottom &&
        cw_voxels_ceiling(voxels, solid) - solid->top >= height) {
      cw_voxels_note_lost(voxels, filling->column,
                          (CwLostFloor){cw_part_key(filling->part), filling->shell->triangle},
                          solid->top);
      return;
    }
  }
}

void cw_insides_fill(CwInsides *insides) {
  for (uint32_t i = 0; i < insides->filling_count; i++) {
    const Filling *filling = &insides->fillings[i];
    const CwModel *model = filling->part.part->model;
    bool obstacle = model->navigation == CW_NAVIGATION_OBSTACLE;
    if (!obstacle && model->inside == CW_INSIDE_AUTOMATIC)
      note_buried_floor(insides->voxels, filling);
    cw_voxels_add_solid(insides->voxels, filling->column,
                        (CwSolid){filling->bottom, filling->top,
                                  .verdict = obstacle ? CW_VERDICT_OBSTACLE : CW_VERDICT_SLOPE});
  }
  g_free(insides->crossings);
  g_free(insides->lowest);
  g_free(insides->columns);
  g_free(insides->fillings);
  g_free(insides);
}
