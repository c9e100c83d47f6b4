#include "nav/bake/prop_shape.h"

#include "base/disjoint_sets.h"
#include "world/device.h"

/* In metres, each way. */
#define SMALLEST_SKY_BOX 10.0

/* What a set of joined triangles adds up to. */
typedef struct {
  uint64_t balance;
  double volume;
  CwBox bounds;
  uint32_t triangle;
} Piece;

static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

/* A vertex's place on a fine lattice, since seams seldom agree to the last bit. */
static uint64_t hash_position(const CwVertex *vertex, double lattice) {
  uint64_t place = 0;
  for (int axis = 0; axis < 3; axis++)
    place = (place << 21) + (uint64_t)llrint(vertex->position[axis] * lattice);
  return scramble(place + 1);
}

/* For each vertex, the first one at the same place. */
static uint32_t *weld(const CwMesh *mesh, uint64_t *hashes) {
  uint32_t count = mesh->vertices->len;
  CwBox bounds = mesh->bounds;
  double lattice = ((1 << 20) - 1) / MAX(MAX(cw_length(bounds.low), cw_length(bounds.high)), 1e-6);
  size_t mask = ((size_t)2 << g_bit_storage(count)) - 1;
  g_autofree uint32_t *table = g_new0(uint32_t, mask + 1); /* a vertex's number plus one */
  uint32_t *welded = g_new0(uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    hashes[i] = hash_position(&g_array_index(mesh->vertices, CwVertex, i), lattice);
  for (uint32_t i = 0; i < count; i++) {
    __builtin_prefetch(&table[hashes[MIN(i + 16, count - 1)] & mask]);
    size_t slot = hashes[i] & mask;
    while (table[slot] && hashes[table[slot] - 1] != hashes[i])
      slot = (slot + 1) & mask;
    if (!table[slot])
      table[slot] = i + 1;
    welded[i] = table[slot] - 1;
  }
  return welded;
}

/* A shell is closed when each edge is run as often one way as the other. The sum of a hash that
 * changes sign with the direction tells that without a table of edges. */
static uint64_t edge_balance(uint64_t from, uint64_t to) {
  return from * GUINT64_SWAP_LE_BE(to) - to * GUINT64_SWAP_LE_BE(from);
}

/* Leaves each vertex with the lowest of its piece. Since a parent is always the lower, one pass
 * from the start flattens every chain. */
static void join_corners(const CwMesh *mesh, uint32_t *sets) {
  for (guint i = 0; i < mesh->triangles->len; i++) {
    const uint32_t *corners = g_array_index(mesh->triangles, CwTriangle, i).vertices;
    uint32_t a = cw_sets_find(sets, sets[sets[corners[0]]]),
             b = cw_sets_find(sets, sets[sets[corners[1]]]),
             c = cw_sets_find(sets, sets[sets[corners[2]]]);
    sets[a] = sets[b] = sets[c] = MIN(a, MIN(b, c));
  }
  for (guint i = 0; i < mesh->vertices->len; i++)
    sets[i] = sets[sets[i]];
}

/* Leaves each triangle's piece in its `shell`. */
static GArray *find_pieces(CwPropShape *shape) {
  const CwMesh *mesh = shape->mesh;
  const CwTriangle *triangles = &g_array_index(mesh->triangles, CwTriangle, 0);
  g_autofree uint64_t *hashes = g_new0(uint64_t, mesh->vertices->len);
  g_autofree uint32_t *sets = weld(mesh, hashes);
  join_corners(mesh, sets);
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  g_autofree uint32_t *numbers = g_new0(uint32_t, mesh->vertices->len);
  for (uint32_t i = 0; i < mesh->triangles->len; i++) {
    const uint32_t *corners = triangles[i].vertices;
    uint32_t *number = &numbers[sets[corners[0]]];
    if (!*number)
      *number = g_array_append_vals(pieces, &(Piece){0, 0, cw_box_empty(), i}, 1)->len;
    shape->triangles[i].shell = *number - 1;
    for (int corner = 0; corner < 3; corner++)
      g_array_index(pieces, Piece, *number - 1).balance +=
          edge_balance(hashes[corners[corner]], hashes[corners[(corner + 1) % 3]]);
  }
  return pieces;
}

static void measure_closed_pieces(const CwPropShape *shape, GArray *pieces) {
  for (uint32_t i = 0; i < shape->mesh->triangles->len; i++) {
    Piece *piece = &g_array_index(pieces, Piece, shape->triangles[i].shell);
    if (piece->balance != 0)
      continue;
    CwVec3 at[3];
    cw_mesh_triangle_corners(shape->mesh, i, at);
    piece->volume += cw_dot(at[0], cw_cross(cw_subtract(at[1], at[0]), cw_subtract(at[2], at[0])));
    piece->bounds = cw_box_add(cw_box_add(cw_box_add(piece->bounds, at[0]), at[1]), at[2]);
  }
}

/* A shell round a room is that room's walls, and one round nothing is a block. */
static void find_what_holds_the_rest(CwPropShape *shape, guint piece_count) {
  CwShell *shells = &g_array_index(shape->shells, CwShell, 0);
  guint outermost = 0;
  for (guint i = 0; i < shape->shells->len; i++) {
    if (shells[i].is_room)
      return;
    outermost += cw_box_equal(shells[i].bounds, shape->mesh->bounds);
  }
  for (guint i = 0; outermost < piece_count && i < shape->shells->len; i++)
    shells[i].holds_rest = cw_box_equal(shells[i].bounds, shape->mesh->bounds);
}

static void find_shells(CwPropShape *shape) {
  g_autoptr(GArray) pieces = find_pieces(shape);
  measure_closed_pieces(shape, pieces);
  g_autofree uint32_t *numbers = g_new0(uint32_t, pieces->len);
  for (guint i = 0; i < pieces->len; i++) {
    const Piece *piece = &g_array_index(pieces, Piece, i);
    CwShell shell = {piece->bounds, piece->triangle, piece->volume < 0};
    if (piece->balance == 0)
      numbers[i] = g_array_append_val(shape->shells, shell)->len;
  }
  for (guint i = 0; i < shape->mesh->triangles->len; i++)
    shape->triangles[i].shell = numbers[shape->triangles[i].shell];
  find_what_holds_the_rest(shape, pieces->len);
}

CwPropShape *cw_prop_shape_new(const CwMesh *mesh, const CwAreas *areas) {
  CwPropShape *shape = g_new(CwPropShape, 1);
  *shape = (CwPropShape){cw_mesh_ref(mesh), g_new0(CwShapeTriangle, mesh->triangles->len),
                         g_array_new(FALSE, FALSE, sizeof(CwShell))};
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    CwShapeTriangle like = {0, (uint8_t)cw_areas_match(areas, surface), surface->look.double_sided};
    for (uint32_t j = 0; j < surface->triangle_count; j++)
      shape->triangles[surface->first_triangle + j] = like;
  }
  find_shells(shape);
  return shape;
}

void cw_prop_shape_free(CwPropShape *shape) {
  cw_mesh_unref(shape->mesh);
  g_free(shape->triangles);
  g_array_unref(shape->shells);
  g_free(shape);
}

static bool is_sky_box(const CwPart *part, const CwShell *shell) {
  if (!shell->holds_rest || part->model->inside != CW_INSIDE_AUTOMATIC)
    return false;
  CwVec3 size = cw_subtract(shell->bounds.high, shell->bounds.low);
  const CwTransform *placed = &part->mesh_transform;
  return MIN(size.x * cw_length(placed->x),
             MIN(size.y * cw_length(placed->y), size.z * cw_length(placed->z))) >= SMALLEST_SKY_BOX;
}

const CwShell *cw_part_shell(const CwPart *part, const CwPropShape *shape, uint32_t triangle) {
  uint32_t number = shape->triangles[triangle].shell;
  if (!number || part->model->inside == CW_INSIDE_HOLLOW)
    return NULL;
  const CwShell *shell = &g_array_index(shape->shells, CwShell, number - 1);
  return is_sky_box(part, shell) ? NULL : shell;
}

bool cw_part_is_two_sided(const CwPart *part, const CwPropShape *shape, uint32_t triangle) {
  if (part->model->faces != CW_FACES_AUTOMATIC)
    return part->model->faces == CW_FACES_BOTH;
  /* A closed shell shows by its shape which side is which. */
  return shape->triangles[triangle].double_sided && !shape->triangles[triangle].shell;
}

const CwMesh *cw_part_baked_mesh(const CwPart *part) {
  if (!part->model || part->is_marker || part->model->navigation == CW_NAVIGATION_IGNORED ||
      (part->type->traits & CW_TRAIT_LIVE && !cw_part_is_floor(part)))
    return NULL;
  const CwMesh *mesh = cw_model_baked_mesh(part->model);
  return mesh && mesh->triangles->len > 0 ? mesh : NULL;
}
