#include "gen/field.h"

#include "base/noise.h"

#define HALF_ROOT_3 0.86602540378443864676

CwPlane cw_plane(CwGrid grid, int poles) {
  CwPlane plane = {grid, poles};
  /* Off the grid's own axes, so that no grain shows. */
  CwVec3 u = {0.96, 0, 0.28};
  CwVec3 v = {0.5 * u.x + HALF_ROOT_3 * u.z, 0, 0.5 * u.z - HALF_ROOT_3 * u.x};
  if (poles > 0) {
    CwCell vectors[2];
    cw_wrap_vectors(poles, vectors);
    plane.lap = cw_length(cw_grid_centre(&grid, vectors[0]));
    u = cw_normalize(cw_grid_centre(&grid, vectors[0]));
    v = cw_normalize(cw_grid_centre(&grid, vectors[1]));
  }
  double area = u.x * v.z - u.z * v.x;
  plane.u_of = cw_vec3(v.z / area, 0, -v.x / area);
  plane.v_of = cw_vec3(-u.z / area, 0, u.x / area);
  return plane;
}

CwSite cw_plane_site(const CwPlane *plane, CwCell cell) {
  cell = cw_wrap_cell(plane->poles, cell);
  CwVec3 centre = cw_grid_centre(&plane->grid, cell);
  return (CwSite){cell, centre, cw_dot(centre, plane->u_of), cw_dot(centre, plane->v_of)};
}

/* What one corner of the triangular lattice adds, `u` and `v` away from it. */
static double swell(uint64_t seed, int period, int x, int z, double u, double v) {
  /* Twelve directions, as how fast each rises along the two axes. */
  static const double rises[12] = {1,  HALF_ROOT_3,  0.5,  0, -0.5, -HALF_ROOT_3,
                                   -1, -HALF_ROOT_3, -0.5, 0, 0.5,  HALF_ROOT_3};
  double near = 0.75 - (u * u + u * v + v * v);
  if (near <= 0)
    return 0;
  if (period > 0) {
    x = (x % period + period) % period;
    z = (z % period + period) % period;
  }
  uint64_t bits = (seed ^ cw_cell_key((CwCell){x, z})) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9U;
  unsigned direction = (unsigned)((bits >> 32) * 12 >> 32);
  near *= near;
  return near * near * (u * rises[direction] + v * rises[(direction + 2) % 12]);
}

double cw_plane_noise(const CwPlane *plane, const CwSite *site, uint64_t seed, double wavelength) {
  int period = plane->poles > 0 ? MAX(2, (int)(plane->lap / wavelength + 0.5)) : 0;
  double frequency = period > 0 ? period / plane->lap : 1 / wavelength;
  /* The shift keeps the lattices of all layers from meeting at the origin. */
  double u = site->u * frequency + (double)(seed & 0xff) / 256;
  double v = site->v * frequency + (double)(seed >> 8 & 0xff) / 256;
  int x = (int)floor(u), z = (int)floor(v);
  u -= x;
  v -= z;
  int far = u + v > 1;
  double sum = swell(seed, period, x + far, z + far, u - far, v - far) +
               swell(seed, period, x + 1, z, u - 1, v) + swell(seed, period, x, z + 1, u, v - 1);
  return CLAMP(16 * sum, -1, 1);
}

static void read_painted(CwWorldField *field, const CwPlane *plane, const CwValue *painted) {
  double least[CW_PLATTER_LEVELS + 1] = {0}, most[CW_PLATTER_LEVELS + 1] = {0};
  for (size_t i = 0; i < cw_value_count(painted); i++) {
    double dab[4];
    for (size_t j = 0; j < G_N_ELEMENTS(dab); j++)
      dab[j] = cw_value_number(cw_value_item(cw_value_item(painted, i), j));
    int level = (int)dab[0];
    /* A platter larger than a pole is no part of a closed world. */
    if (plane->poles > 0 && level > plane->poles)
      continue;
    CwCell centre = cw_platter_centre(&plane->grid, (CwCell){(int)dab[1], (int)dab[2]}, level);
    cw_tree_set(&field->painted[level], cw_cell_key(cw_wrap_cell(plane->poles, centre)),
                g_memdup2(&dab[3], sizeof(double)));
    least[level] = MIN(least[level], dab[3]);
    most[level] = MAX(most[level], dab[3]);
  }
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++) {
    field->least += least[level];
    field->most += most[level];
  }
}

CwWorldField *cw_world_field_new(const CwPlane *plane, const char *name, const CwValue *values,
                                 uint64_t seed) {
  g_autoptr(CwValue) text = cw_value_new_text(name);
  CwWorldField *field = g_new(CwWorldField, 1);
  *field = (CwWorldField){
      .name = g_strdup(name),
      .seed = cw_value_hash(text, seed),
      .mean = cw_value_get_number(values, CW_KEY_MEAN),
      .variation = cw_value_get_number(values, CW_KEY_VARIATION),
      .wavelength = cw_value_get_number(values, CW_KEY_WAVELENGTH),
      .ridges = cw_value_get_number(values, CW_KEY_RIDGES),
      .detail = (int)cw_value_get_number(values, CW_KEY_DETAIL),
  };
  field->least = field->mean - field->variation;
  field->most = field->mean + field->variation;
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++)
    field->painted[level].free_value = g_free;
  read_painted(field, plane, cw_value_get(values, CW_KEY_PAINTED));
  return field;
}

void cw_world_field_free(CwWorldField *field) {
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++)
    cw_tree_clear(&field->painted[level]);
  g_free(field->name);
  g_free(field);
}

static double layered_noise(const CwWorldField *field, const CwPlane *plane, const CwSite *site) {
  double sum = 0, total = 0, weight = 1, wavelength = field->wavelength;
  for (int layer = 0; layer < field->detail; layer++) {
    sum +=
        weight * cw_plane_noise(plane, site, cw_hash_mix(field->seed, (uint64_t)layer), wavelength);
    total += weight;
    weight *= 0.42;
    wavelength *= 0.46;
  }
  double noise = sum / total;
  double folded = (field->ridges < 0 ? -1 : 1) * MAX(-1, 1 - 3 * fabs(noise));
  return noise + fabs(field->ridges) * (folded - noise);
}

static double painted_at(const CwTree *painted, const CwPlane *plane, CwCell cell, int level) {
  CwPlatterWeight shares[4];
  int count = cw_platter_weights(&plane->grid, cell, level, shares);
  double sum = 0;
  for (int i = 0; i < count; i++) {
    CwCell centre = cw_platter_centre(&plane->grid, shares[i].platter, level);
    const double *amount = cw_tree_get(painted, cw_cell_key(cw_wrap_cell(plane->poles, centre)));
    sum += amount ? *amount * shares[i].weight : 0;
  }
  return sum;
}

double cw_world_field_at(const CwWorldField *field, const CwPlane *plane, const CwSite *site) {
  double value = field->mean;
  if (field->variation > 0)
    value += field->variation * layered_noise(field, plane, site);
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++)
    if (field->painted[level].count > 0)
      value += painted_at(&field->painted[level], plane, site->cell, level);
  return value;
}

typedef struct {
  uint64_t stamp;
  int reach;
  GArray *influences;
} Listing;

static void add_influence(uint64_t key, const void *amount, void *data) {
  const Listing *listing = data;
  CwCell centre = cw_cell_of_key(key);
  CwInfluence influence = {
      cw_range_grow((CwCellRange){centre, centre}, listing->reach),
      cw_hash_number(cw_hash_mix(listing->stamp, key), *(const double *)amount)};
  g_array_append_val(listing->influences, influence);
}

void cw_world_field_add_influences(const CwWorldField *field, GArray *influences) {
  int across = 1;
  for (int level = 0; level <= CW_PLATTER_LEVELS; level++, across *= CW_PLATTER_SIDE) {
    /* On hexes a coordinate changes by up to 2/√3 for each cell's width. */
    Listing listing = {cw_hash_mix(field->seed, (uint64_t)level), across + across / 6 + 1,
                       influences};
    cw_tree_each(&field->painted[level], 0, UINT64_MAX, add_influence, &listing);
  }
}
