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
  GArray *fillings;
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
  size_t columns = (size_t)voxels->side * voxels->side;
  CwInsides *insides = g_new(CwInsides, 1);
  *insides = (CwInsides){voxels,
                         NULL,
                         1,
                         0,
                         g_new0(uint32_t, columns),
                         g_new(int, columns),
                         .fillings = g_array_new(FALSE, FALSE, sizeof(Filling))};
  insides->touched = insides->columns;
  return insides;
}

static void add_crossing(CwInsides *insides, int column, Crossing crossing) {
  insides->crossings =
      cw_reserve(insides->crossings, &insides->capacity, insides->count + 1, sizeof crossing);
  uint32_t *link = &insides->lowest[column];
  if (!*link)
    *insides->touched++ = column;
  while (*link && insides->crossings[*link].y < crossing.y)
    link = &insides->crossings[*link].next;
  crossing.next = *link;
  *link = insides->count++;
  insides->crossings[*link] = crossing;
}

/* The first sample at or past a coordinate, within the tile or just past it. */
static int first_sample(const CwInsides *insides, double value, double offset) {
  return -cw_round_down(offset - CLAMP(value, 0, insides->voxels->side));
}

/* Two triangles that share the edge get the same point, since both go by rising z. */
static CwVec3 on_edge(const CwVec3 *from, const CwVec3 *to, double z) {
  return cw_mix(*from, *to, (z - from->z) / (to->z - from->z));
}

void cw_insides_add(CwInsides *insides, const CwShell *shell, const CwVec3 corners[3]) {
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
    for (int x = first_sample(insides, MIN(a.x, b.x), SAMPLE_X); x < end; x++) {
      /* Entering first at equal heights keeps two blocks that touch from having a gap. */
      crossing.y = a.y + (b.y - a.y) * (x + SAMPLE_X - a.x) / (b.x - a.x) -
                   crossing.depth * CW_VOXEL_SLACK / 4;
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
    if (item->depth > 0 && !is_hollowed(windings, item->shell))
      return item->shell;
  return NULL;
}

static void plan_column(CwInsides *insides, CwPartRef part, int column) {
  guint planned = insides->fillings->len;
  Windings windings;
  windings.count = 0;
  for (uint32_t i = insides->lowest[column]; i; i = insides->crossings[i].next) {
    const Crossing *crossing = &insides->crossings[i];
    wind(&windings, crossing);
    const CwShell *shell = crossing->next ? solid_shell(&windings) : NULL;
    if (!shell)
      continue;
    Filling filling = {part, shell, column, cw_voxel_from(crossing->y),
                       cw_voxel_until(insides->crossings[crossing->next].y)};
    /* The faces' own voxels fill what is thinner. */
    if (filling.top - filling.bottom > 2)
      g_array_append_val(insides->fillings, filling);
  }
  /* The line went through a crack. */
  if (windings.count > 0)
    g_array_set_size(insides->fillings, planned);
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
  for (uint32_t i = voxels->lowest[filling->column]; i; i = voxels->solids[i].next) {
    const CwSolid *solid = &voxels->solids[i];
    if (solid->floor == solid->top && solid->top >= filling->bottom &&
        MIN(filling->top, cw_voxels_ceiling(voxels, solid)) - solid->top >= height) {
      cw_voxels_note_lost(voxels, filling->column,
                          (CwLostFloor){cw_part_key(filling->part), filling->shell->triangle},
                          solid->top);
      return;
    }
  }
}

void cw_insides_fill(CwInsides *insides) {
  for (guint i = 0; i < insides->fillings->len; i++) {
    const Filling *filling = &g_array_index(insides->fillings, Filling, i);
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
  g_array_unref(insides->fillings);
  g_free(insides);
}
