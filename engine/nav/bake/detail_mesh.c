/* Greedy insertion, after Garland and Heckbert: of the heights that are sampled along a polygon's
 * edges and then within it, the one farthest from the surface is added until all are near. Points
 * are in voxels, from the corner of the tile's border. */
#include "nav/bake/detail_mesh.h"

#include "nav/bake/delaunay.h"
#include "nav/bake/floor_walker.h"

#define MOST_CORNERS 6
#define MOST_EDGE_SAMPLES 64
/* With this many on each edge, a polygon has room for its outline whatever its neighbours are. */
#define MOST_ON_EDGE 16

typedef struct {
  CwVec3 at;
  double error;
  int triangle;
} Sample;

typedef struct {
  const CwVoxels *voxels;
  int spacing;
  double tolerance;
  CwVec3 corners[MOST_CORNERS];
  int corner_count;
  GArray *samples;
  CwDelaunay mesh;
} Builder;

static CwFloorWalker walker_at(const Builder *builder, CwVec3 corner, CwVec3 toward) {
  return cw_floor_walker(builder->voxels, (int)corner.x - (toward.x < corner.x),
                         (int)corner.z - (toward.z < corner.z), (int32_t)corner.y);
}

/* The sample farthest from the line through those that are kept, or 0 if all are near. */
static int worst_on_edge(const Builder *builder, const CwVec3 *samples, const bool *kept,
                         int last) {
  int worst = 0;
  double most = builder->tolerance;
  for (int from = 0, to = 1; to <= last; to++) {
    if (!kept[to])
      continue;
    double gradient = (samples[to].y - samples[from].y) / (to - from);
    for (int i = from + 1; i < to; i++) {
      double error = fabs(samples[from].y + gradient * (i - from) - samples[i].y);
      worst = error > most ? i : worst;
      most = MAX(most, error);
    }
    from = to;
  }
  return worst;
}

/* Both polygons at an edge sample it from the same end, and so get the same points. */
static void fit_edge(Builder *builder, int edge) {
  CwVec3 a = builder->corners[edge], b = builder->corners[(edge + 1) % builder->corner_count];
  bool backward = a.x != b.x ? a.x > b.x : a.z > b.z;
  CwVec3 from = backward ? b : a, to = backward ? a : b, samples[MOST_EDGE_SAMPLES + 1];
  int last = MIN((int)(cw_distance_across(a, b) / builder->spacing) + 1, MOST_EDGE_SAMPLES);
  if (last == 1)
    return;
  CwFloorWalker walker = walker_at(builder, from, to);
  bool kept[MOST_EDGE_SAMPLES + 1] = {true};
  samples[0] = from;
  samples[last] = to;
  kept[last] = true;
  for (int i = 1; i < last; i++) {
    samples[i] = cw_mix(from, to, (double)i / last);
    cw_floor_walker_go(&walker, (int)samples[i].x, (int)samples[i].z);
    samples[i].y = walker.y;
  }
  for (int count = 0, worst = 0;
       count < MOST_ON_EDGE && (worst = worst_on_edge(builder, samples, kept, last)); count++)
    kept[worst] = true;
  for (int i = 1, after = edge; i < last; i++)
    if (kept[backward ? last - i : i]) {
      cw_delaunay_add_on_outline(&builder->mesh, after, samples[backward ? last - i : i]);
      after = builder->mesh.point_count - 1;
    }
}

typedef struct {
  double low, high;
} Interval;

/* The part of a row that lies at least `margin` within the polygon. */
static Interval row_within(const Builder *builder, const double *lengths, double z, double margin) {
  Interval row = {0, builder->voxels->side};
  for (int i = 0; i < builder->corner_count; i++) {
    CwVec3 a = builder->corners[i], b = builder->corners[(i + 1) % builder->corner_count];
    double needed = margin * lengths[i] + (b.x - a.x) * (z - a.z);
    if (b.z > a.z)
      row.low = MAX(row.low, a.x + needed / (b.z - a.z));
    else if (b.z < a.z)
      row.high = MIN(row.high, a.x + needed / (b.z - a.z));
    else if (needed > 0)
      row.high = -1;
  }
  return row;
}

static void sample_within(Builder *builder) {
  double lengths[MOST_CORNERS] = {0};
  CwVec3 top = builder->corners[0], bottom = top;
  for (int i = 0; i < builder->corner_count; i++) {
    CwVec3 corner = builder->corners[i];
    lengths[i] = cw_distance_across(corner, builder->corners[(i + 1) % builder->corner_count]);
    top = corner.z < top.z ? corner : top;
    bottom = corner.z > bottom.z ? corner : bottom;
  }
  int spacing = builder->spacing;
  CwFloorWalker row_start = walker_at(builder, top, bottom);
  for (int z = ((int)top.z / spacing + 1) * spacing; z < bottom.z; z += spacing) {
    Interval row = row_within(builder, lengths, z + 0.5, spacing / 2.0);
    if (row.low > row.high)
      continue;
    cw_floor_walker_go(&row_start, (int)row.low, z);
    CwFloorWalker walker = row_start;
    for (int x = ((int)row.low / spacing + 1) * spacing; x + 0.5 <= row.high; x += spacing) {
      cw_floor_walker_go(&walker, x, z);
      Sample sample = {{x + 0.5, walker.y, z + 0.5}};
      if (walker.floor)
        g_array_append_val(builder->samples, sample);
    }
  }
}

static void measure(const CwDelaunay *mesh, const int *triangles, int count, Sample *sample) {
  double height = sample->at.y;
  int i = 0;
  while (i < count && !cw_delaunay_height(mesh, triangles[i], sample->at, &height))
    i++;
  sample->triangle = i < count ? triangles[i] : 0;
  sample->error = fabs(height - sample->at.y);
}

/* Measures again the samples whose triangle has changed. NULL if all are near. */
static const Sample *worst_within(Builder *builder) {
  CwDelaunay *mesh = &builder->mesh;
  int changed[CW_DELAUNAY_TRIANGLES], count = 0;
  for (int i = 0; i < mesh->triangle_count; i++)
    if (mesh->changed[i])
      changed[count++] = i;
  const Sample *worst = NULL;
  for (guint i = 0; i < builder->samples->len; i++) {
    Sample *sample = &g_array_index(builder->samples, Sample, i);
    if (mesh->changed[sample->triangle])
      measure(mesh, changed, count, sample);
    if (sample->error > (worst ? worst->error : builder->tolerance))
      worst = sample;
  }
  for (int i = 0; i < count; i++)
    mesh->changed[changed[i]] = false;
  return worst;
}

static void follow_ground(Builder *builder) {
  for (int edge = 0; edge < builder->corner_count; edge++)
    fit_edge(builder, edge);
  g_array_set_size(builder->samples, 0);
  sample_within(builder);
  for (const Sample *worst = NULL;
       builder->mesh.point_count < CW_DELAUNAY_POINTS && (worst = worst_within(builder));)
    cw_delaunay_add_within(&builder->mesh, worst->triangle, worst->at);
}

static void store(const Builder *builder, int32_t base, GArray *vertices, GArray *triangles) {
  const CwAgent *agent = &builder->voxels->bake->agent;
  const CwDelaunay *mesh = &builder->mesh;
  g_array_set_size(vertices, vertices->len + mesh->point_count);
  g_array_set_size(triangles, triangles->len + mesh->triangle_count);
  float *vertex = (float *)(void *)vertices->data + (size_t)3 * (vertices->len - mesh->point_count);
  for (const CwVec3 *point = mesh->points; point < mesh->points + mesh->point_count; point++) {
    *vertex++ = (float)((point->x - agent->voxels.border) * agent->voxel);
    *vertex++ = (float)((point->y - base) * agent->voxel_height);
    *vertex++ = (float)((point->z - agent->voxels.border) * agent->voxel);
  }
  uint8_t *triangle =
      (uint8_t *)triangles->data + (size_t)4 * (triangles->len - mesh->triangle_count);
  for (int edge = 0; edge < 3 * mesh->triangle_count; edge += 3, triangle += 4) {
    triangle[3] = 0;
    for (int i = 0; i < 3; i++) {
      triangle[i] = mesh->corners[edge + i];
      triangle[3] |= (uint8_t)((mesh->twins[edge + i] == CW_ON_OUTLINE) << 2 * i);
    }
  }
}

static void start_polygon(Builder *builder, const CwPolygons *polygons, int polygon) {
  int border = builder->voxels->bake->agent.voxels.border;
  builder->corner_count = cw_polygons_corner_count(polygons, polygon);
  for (int i = 0; i < builder->corner_count; i++) {
    const uint16_t *vertex = cw_polygons_vertex(polygons, cw_polygons_item(polygons, polygon)[i]);
    builder->corners[i] =
        cw_vec3(vertex[0] + border, vertex[1] + polygons->base, vertex[2] + border);
  }
  cw_delaunay_start(&builder->mesh, builder->corners, builder->corner_count);
}

void cw_detail_mesh_build(const CwVoxels *voxels, CwPolygons *polygons) {
  const CwAgent *agent = &voxels->bake->agent;
  guint expected = 8 * (guint)polygons->polygon_count;
  g_autoptr(GArray) samples = g_array_new(false, false, sizeof(Sample));
  GArray *vertices = g_array_sized_new(false, false, 3 * sizeof(float), expected);
  GArray *triangles = g_array_sized_new(false, false, 4, expected);
  Builder builder = {voxels, MAX((int)lrint(agent->detail_distance / agent->voxel), 1),
                     agent->detail_error / agent->voxel_height + CW_VOXEL_SLACK,
                     .samples = samples};
  bool is_flat = polygons->top - polygons->base == 2 || agent->detail_distance == 0;
  uint32_t *record = polygons->detail_meshes = g_new(uint32_t, (size_t)4 * polygons->polygon_count);
  for (int i = 0; i < polygons->polygon_count; i++) {
    start_polygon(&builder, polygons, i);
    if (!is_flat)
      follow_ground(&builder);
    *record++ = vertices->len;
    *record++ = (uint32_t)builder.mesh.point_count;
    *record++ = triangles->len;
    *record++ = (uint32_t)builder.mesh.triangle_count;
    store(&builder, polygons->base, vertices, triangles);
  }
  polygons->detail_vertex_count = (int)vertices->len;
  polygons->detail_triangle_count = (int)triangles->len;
  polygons->detail_vertices = (float *)(void *)g_array_free(vertices, false);
  polygons->detail_triangles = (uint8_t *)g_array_free(triangles, false);
}
