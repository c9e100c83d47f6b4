#include "gen/feature.h"

#include "base/noise.h"
#include "schema/schemas.h"

#define DEEPEST_NESTING 8
#define NODE_TRIES 12
#define HOUSE_SETBACK 7.0

static bool has_shape(const CwValue *complete, const char *shape) {
  return g_str_equal(cw_value_get_text(complete, CW_KEY_SHAPE), shape);
}

static uint32_t seed_of(const CwValue *values) {
  return (uint32_t)cw_value_get_number(values, CW_KEY_SEED);
}

static CwVec3 bearing(double yaw) {
  return cw_vec3(-cw_sine(yaw), 0, -cw_cosine(yaw));
}

CwTransform cw_feature_pose(const CwValue *values) {
  double yaw = cw_value_get_number(values, CW_KEY_YAW);
  CwVec3 scale = cw_value_get(values, CW_KEY_SCALE) ? cw_value_get_point(values, CW_KEY_SCALE)
                                                    : cw_vec3(1, 1, 1);
  CwVec3 at = cw_value_get_point(values, CW_KEY_AT);
  double across = (scale.x + scale.z) / 2;
  return (CwTransform){cw_scale(bearing(yaw - 90), across),
                       {0, scale.y, 0},
                       cw_scale(bearing(yaw + 180), across),
                       {at.x, 0, at.z}};
}

CwValue *cw_feature_complete(const CwCatalog *catalog, const CwValue *values) {
  const CwValue *pattern =
      cw_catalog_find(catalog, "pattern", cw_value_get_text(values, CW_KEY_PATTERN));
  if (!pattern)
    return NULL;
  CwValue *complete = cw_value_copy(pattern);
  static const char *const placing[] = {"at", "yaw", "scale"};
  cw_value_set_number(complete, "seed", 1);
  for (size_t i = 0; i < cw_value_count(values); i++) {
    const char *key = cw_value_key(values, i);
    if (cw_fields_find(cw_feature_type.schema.fields, key))
      cw_value_set(complete, key, cw_value_ref(cw_value_item(values, i)));
  }
  for (size_t i = 0; i < G_N_ELEMENTS(placing); i++)
    cw_value_set(complete, placing[i], cw_value_ref(cw_value_get(values, placing[i])));
  return complete;
}

static double distance_to_nearest(const GArray *points, CwVec3 point) {
  double least = INFINITY;
  for (guint i = 0; i < points->len; i++)
    least = fmin(least, cw_distance_across(g_array_index(points, CwVec3, i), point));
  return least;
}

/* Each node is the loneliest of a few tries, which spreads them evenly. */
static void scatter_nodes(const CwValue *complete, GArray *nodes) {
  CwTransform pose = cw_feature_pose(complete);
  uint32_t seed = seed_of(complete);
  for (int node = 1; node < (int)cw_value_get_number(complete, CW_KEY_COUNT); node++) {
    CwVec3 best = pose.origin;
    for (int try = 0; try < NODE_TRIES; try++) {
      double distance =
          cw_value_get_number(complete, CW_KEY_RADIUS) * sqrt(cw_random_at(seed, node, 2 * try));
      CwVec3 point = cw_transform_point(
          &pose, cw_scale(bearing(360 * cw_random_at(seed, node, 2 * try + 1)), distance));
      if (distance_to_nearest(nodes, point) > distance_to_nearest(nodes, best))
        best = point;
    }
    g_array_append_val(nodes, best);
  }
}

GArray *cw_feature_points(const CwValue *complete) {
  CwTransform pose = cw_feature_pose(complete);
  GArray *points = g_array_new(false, false, sizeof(CwVec3));
  g_array_append_val(points, pose.origin);
  if (!cw_shape_uses(cw_value_get_text(complete, CW_KEY_SHAPE), "points"))
    return points;
  const CwValue *given = cw_value_get(complete, CW_KEY_POINTS);
  for (size_t i = 0; i < MIN(cw_value_count(given), CW_MAX_FEATURE_PARTS / 2); i++) {
    CwVec3 point = cw_value_point(cw_value_item(given, i));
    point.y = 0;
    g_array_append_val(points, point);
  }
  if (points->len == 1 && has_shape(complete, "village")) {
    scatter_nodes(complete, points);
  } else if (points->len == 1) {
    CwVec3 end =
        cw_transform_point(&pose, cw_vec3(0, 0, -cw_value_get_number(complete, CW_KEY_LENGTH)));
    g_array_append_val(points, end);
  }
  return points;
}

CwCurve *cw_feature_curve(const CwValue *complete) {
  const char *shape = cw_value_get_text(complete, CW_KEY_SHAPE);
  if (!cw_shape_uses(shape, "points") || has_shape(complete, "village"))
    return NULL;
  g_autoptr(GArray) points = cw_feature_points(complete);
  double winding =
      cw_shape_uses(shape, "roughness") ? cw_value_get_number(complete, CW_KEY_ROUGHNESS) : 0;
  return cw_curve_new((const CwVec3 *)points->data, points->len, winding, seed_of(complete));
}

/* The shortest tree that joins the nodes, as the parent of each but the first. */
static guint *span_nodes(const GArray *nodes) {
  guint *parents = g_new0(guint, nodes->len);
  g_autofree bool *joined = g_new0(bool, nodes->len);
  const CwVec3 *at = (const CwVec3 *)nodes->data;
  for (guint latest = 0, count = 1; count < nodes->len; count++) {
    joined[latest] = true;
    guint next = 0;
    for (guint i = 1; i < nodes->len; i++) {
      if (joined[i])
        continue;
      if (cw_distance(at[i], at[latest]) < cw_distance(at[i], at[parents[i]]))
        parents[i] = latest;
      if (next == 0 ||
          cw_distance(at[i], at[parents[i]]) < cw_distance(at[next], at[parents[next]]))
        next = i;
    }
    latest = next;
  }
  return parents;
}

static CwValue *add_child(CwValue *children, const CwValue *parent, const CwValue *given) {
  CwValue *child = cw_value_copy(given);
  uint64_t seed = cw_hash_mix(seed_of(parent), cw_value_count(children));
  cw_set_type(child, &cw_feature_type);
  /* A group with its first seed is exactly as it was composed. */
  if (!given || seed_of(parent) != 1)
    cw_value_set_number(child, "seed", (double)(seed % 100000));
  cw_value_append(children, child);
  return child;
}

static void add_edges(CwValue *children, const CwValue *complete, const GArray *nodes,
                      const guint *parents) {
  const char *pattern = cw_value_get_text(complete, CW_KEY_JOINED_BY);
  for (guint i = 1; pattern[0] && i < nodes->len; i++) {
    CwValue *edge = add_child(children, complete, NULL), *points = cw_value_new_list();
    cw_value_set_text(edge, "pattern", pattern);
    cw_value_set_point(edge, "at", g_array_index(nodes, CwVec3, parents[i]));
    cw_value_append(points, cw_value_new_point(g_array_index(nodes, CwVec3, i)));
    cw_value_set(edge, "points", points);
  }
}

static double distance_to_edges(const GArray *nodes, const guint *parents, CwVec3 point) {
  const CwVec3 *at = (const CwVec3 *)nodes->data;
  double least = INFINITY;
  for (guint i = 1; i < nodes->len; i++) {
    CwVec3 edge = cw_subtract(at[parents[i]], at[i]);
    double fraction = cw_dot(cw_subtract(point, at[i]), edge) / fmax(cw_dot(edge, edge), 1e-9);
    least = fmin(least, cw_distance(point, cw_mix(at[i], at[parents[i]], CLAMP(fraction, 0, 1))));
  }
  return least;
}

/* A house faces its node from the side with most room, square to the grid. */
static void add_houses(CwValue *children, const CwValue *complete, const CwGrid *grid,
                       const GArray *nodes, const guint *parents) {
  const char *pattern = cw_value_get_text(complete, CW_KEY_MEMBER);
  g_autoptr(GArray) taken = g_array_new(false, false, sizeof(CwVec3));
  for (guint i = 0; pattern[0] && i < nodes->len; i++) {
    CwValue *house = add_child(children, complete, NULL);
    double most = -1;
    CwVec3 best = {0};
    for (int side = 0; side < grid->corners; side++) {
      double yaw = 360.0 * side / grid->corners + (grid->kind == CW_GRID_HEX_FLAT ? 30 : 0);
      CwVec3 at =
          cw_subtract(g_array_index(nodes, CwVec3, i), cw_scale(bearing(yaw), HOUSE_SETBACK));
      double room =
          fmin(distance_to_edges(nodes, parents, at), 0.55 * distance_to_nearest(taken, at));
      room = fmin(room, HOUSE_SETBACK) + 0.1 * cw_random_at(seed_of(house), side, 0);
      if (room > most) {
        most = room;
        best = at;
        cw_value_set_number(house, "yaw", yaw);
      }
    }
    g_array_append_val(taken, best);
    cw_value_set_text(house, "pattern", pattern);
    cw_value_set_point(house, "at", best);
  }
}

static void add_members(CwValue *children, const CwValue *complete, GArray *nodes) {
  const CwValue *members = cw_value_get(complete, CW_KEY_CHILDREN);
  CwTransform pose = cw_feature_pose(complete);
  for (size_t i = 0; i < MIN(cw_value_count(members), CW_MAX_FEATURE_PARTS / 2); i++) {
    const CwValue *member = cw_value_item(members, i), *given = cw_value_get(member, CW_KEY_POINTS);
    CwValue *child = add_child(children, complete, member);
    CwTransform own = cw_feature_pose(member), placed = cw_transform_compose(&pose, &own);
    CwVec3 scale = {cw_length(placed.x), placed.y.y, cw_length(placed.x)};
    cw_value_set_point(child, "at", placed.origin);
    cw_value_set_number(child, "yaw",
                        cw_wrap_angle(cw_value_get_number(member, CW_KEY_YAW) +
                                      cw_value_get_number(complete, CW_KEY_YAW)));
    if (cw_value_get(complete, CW_KEY_SCALE))
      cw_value_set_point(child, "scale", scale);
    CwValue *points = given ? cw_value_new_list() : NULL;
    for (size_t j = 0; j < cw_value_count(given); j++)
      cw_value_append(points, cw_value_new_point(cw_transform_point(
                                  &pose, cw_value_point(cw_value_item(given, j)))));
    cw_value_set(child, "points", points);
    g_array_append_val(nodes, placed.origin);
  }
}

CwValue *cw_feature_children(const CwValue *complete, const CwGrid *grid) {
  bool is_village = has_shape(complete, "village");
  if (!is_village && !has_shape(complete, "group"))
    return NULL;
  CwValue *children = cw_value_new_list();
  g_autoptr(GArray) nodes =
      is_village ? cw_feature_points(complete) : g_array_new(false, false, sizeof(CwVec3));
  if (!is_village)
    add_members(children, complete, nodes);
  g_autofree guint *parents = span_nodes(nodes);
  if (is_village)
    add_houses(children, complete, grid, nodes, parents);
  add_edges(children, complete, nodes, parents);
  return children;
}

typedef struct {
  const CwCatalog *catalog;
  const CwGrid *grid;
  CwValue *parts;
  size_t visits; /* also ends a pattern that holds itself */
  bool is_cut;
} Expansion;

static void flatten_points(CwValue *complete) {
  g_autoptr(GArray) points = cw_feature_points(complete);
  CwValue *rest = cw_value_new_list();
  for (guint i = 1; i < points->len; i++)
    cw_value_append(rest, cw_value_new_point(g_array_index(points, CwVec3, i)));
  cw_value_set_point(complete, "at", g_array_index(points, CwVec3, 0));
  cw_value_set(complete, "points", rest);
}

static void expand(Expansion *expansion, const CwValue *values, int depth) {
  if (depth > DEEPEST_NESTING || expansion->visits >= CW_MAX_FEATURE_PARTS) {
    expansion->is_cut = true;
    return;
  }
  expansion->visits++;
  g_autoptr(CwValue) complete = cw_feature_complete(expansion->catalog, values);
  expansion->is_cut |=
      MAX(cw_value_count(cw_value_get(complete, CW_KEY_POINTS)),
          cw_value_count(cw_value_get(complete, CW_KEY_CHILDREN))) > CW_MAX_FEATURE_PARTS / 2;
  g_autoptr(CwValue) children = complete ? cw_feature_children(complete, expansion->grid) : NULL;
  expansion->visits += cw_value_count(children) / 8;
  for (size_t i = 0; i < cw_value_count(children); i++)
    expand(expansion, cw_value_item(children, i), depth + 1);
  if (complete && !children) {
    flatten_points(complete);
    cw_value_append(expansion->parts, g_steal_pointer(&complete));
  }
}

CwValue *cw_feature_parts(const CwCatalog *catalog, const CwGrid *grid, const CwValue *values) {
  Expansion expansion = {catalog, grid, cw_value_new_list()};
  expand(&expansion, values, 0);
  return expansion.parts;
}

bool cw_feature_is_cut(const CwCatalog *catalog, const CwGrid *grid, const CwValue *values) {
  g_autoptr(CwValue) parts = cw_value_new_list();
  Expansion expansion = {catalog, grid, parts};
  expand(&expansion, values, 0);
  for (size_t i = 0; i < cw_value_count(parts); i++) {
    CwCurve *curve = cw_feature_curve(cw_value_item(parts, i));
    expansion.is_cut |= curve && curve->count >= (size_t)(CW_MAX_CURVE_LENGTH / CW_CURVE_STEP);
    cw_curve_free(curve);
  }
  return expansion.is_cut;
}
