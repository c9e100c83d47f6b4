/* Finding places for the features that a preset begins with. */
#include "base/noise.h"
#include "edit/ops/ops.h"
#include "gen/feature.h"
#include "gen/generator.h"
#include "schema/schemas.h"

#define TRIES 90
#define WIDEST_SPREAD 115.0
#define HOUSE_BERTH 8.0
#define UNUSABLE (-1e9)

typedef struct {
  CwEdit *edit;
  CwVec3 centre, home;
  double spread;
  uint32_t seed;
  int draws;
  GArray *taken;    /* CwVec3: a centre, with a radius as its y */
  CwValue *village; /* the first one, complete; or NULL */
} Scout;

static void clear_scout(Scout *scout) {
  cw_value_unref(scout->village);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scout, clear_scout)

/* `to` is the far end of a curve. */
typedef struct {
  CwVec3 at, to;
  double yaw, score;
} Place;

static double draw(Scout *scout) {
  return cw_random_at(scout->seed, scout->draws++, 0);
}

static CwVec3 step_from(CwVec3 point, double yaw, double distance) {
  return cw_vec3(round(point.x - distance * cw_sine(yaw)), 0,
                 round(point.z - distance * cw_cosine(yaw)));
}

static CwSounding sound_at(const Scout *scout, CwVec3 point) {
  const CwLevel *level = scout->edit->level;
  CwCell cell = cw_grid_cell_at(&level->terrain.grid, point.x, point.z);
  CwSounding sounding;
  cw_level_sound(level, &cell, 1, 1, &sounding);
  return sounding;
}

static bool is_dry(CwSounding sounding) {
  return sounding.ground > sounding.water + 1;
}

static double crowding(const Scout *scout, CwVec3 point, double radius) {
  double overlap = 0;
  for (guint i = 0; i < scout->taken->len; i++) {
    CwVec3 other = g_array_index(scout->taken, CwVec3, i);
    overlap += fmax(0, radius + other.y - cw_distance_across(point, other));
  }
  return overlap;
}

/* Level, dry and free. */
static double score_site(const Scout *scout, CwVec3 at, double radius) {
  CwSounding middle = sound_at(scout, at);
  double score = -2 * crowding(scout, at, radius);
  for (int yaw = 0; yaw < 360; yaw += 45) {
    CwSounding edge = sound_at(scout, step_from(at, yaw, 0.8 * radius));
    score -= is_dry(edge) ? fabsf(edge.ground - middle.ground) : 8;
  }
  return is_dry(middle) ? score : UNUSABLE;
}

/* A river runs downhill, and a cave passes under high ground from one open mouth to another. */
static double score_course(const Scout *scout, Place place, bool is_cave) {
  CwSounding first = sound_at(scout, place.at), last = sound_at(scout, place.to);
  double crowded = 0, over = 0;
  for (int i = 0; i <= 8; i++) {
    CwVec3 point = cw_mix(place.at, place.to, i / 8.0);
    crowded += crowding(scout, point, 8);
    over += fmin(12, sound_at(scout, point).ground - first.ground) / 8;
  }
  if (!is_dry(first) || !isfinite(last.ground) || (is_cave && !is_dry(last)))
    return UNUSABLE;
  if (is_cave)
    return over - fabsf(first.ground - last.ground) - crowded;
  return fmin(14, first.ground - last.ground) + 10 * !is_dry(last) - 3 * fmax(0, over) - crowded;
}

static Place try_place(Scout *scout, const CwValue *complete) {
  const char *shape = cw_value_get_text(complete, CW_KEY_SHAPE);
  double length = fmin(cw_value_get_number(complete, CW_KEY_LENGTH), scout->spread);
  double spread = scout->taken->len == 0 ? scout->spread / 2 : scout->spread;
  Place place = {scout->centre};
  place.at.x += round(spread * (2 * draw(scout) - 1));
  place.at.z += round(spread * (2 * draw(scout) - 1));
  place.yaw = round(360 * draw(scout));
  if (g_str_equal(shape, "road"))
    place.at = scout->home;
  place.to = step_from(place.at, place.yaw, length);
  if (g_str_equal(shape, "road"))
    place.score = score_site(scout, place.to, 20) -
                  fabsf(sound_at(scout, place.to).ground - sound_at(scout, place.at).ground);
  else if (g_str_equal(shape, "river") || g_str_equal(shape, "cave"))
    place.score = score_course(scout, place, g_str_equal(shape, "cave"));
  else
    place.score = score_site(scout, place.at, cw_value_get_number(complete, CW_KEY_RADIUS));
  return place;
}

static void take(Scout *scout, CwVec3 centre, double radius) {
  centre.y = radius;
  g_array_append_val(scout->taken, centre);
}

/* A road leaves a village from the node with the shortest way that passes no house. */
static CwVec3 way_out(const Scout *scout, CwVec3 goal) {
  g_autoptr(CwValue) children =
      cw_feature_children(scout->village, &scout->edit->level->terrain.grid);
  g_autoptr(GArray) nodes = cw_feature_points(scout->village);
  CwVec3 best = scout->home;
  double least = INFINITY;
  for (guint i = 0; i < nodes->len; i++) {
    CwVec3 node = g_array_index(nodes, CwVec3, i);
    double cost = cw_distance_across(node, goal);
    /* The houses come first among the children. */
    for (guint house = 0; house < MIN(nodes->len, cw_value_count(children)); house++)
      for (int metres = 4; metres < 60; metres += 4) {
        CwVec3 point = cw_add(node, cw_scale(cw_normalize(cw_subtract(goal, node)), metres));
        cost +=
            40 * fmax(0, HOUSE_BERTH - cw_distance_across(
                                           point, cw_value_get_point(cw_value_item(children, house),
                                                                     CW_KEY_AT)));
      }
    best = cost < least ? node : best;
    least = fmin(cost, least);
  }
  return best;
}

static bool place_one(Scout *scout, const CwValue *given, GError **error) {
  const CwCatalog *catalog = scout->edit->level->catalog;
  g_autoptr(CwValue) feature = cw_value_copy(given);
  cw_value_set(feature, "times", NULL);
  cw_value_set_number(feature, "seed", floor(1000 * draw(scout)));
  g_autoptr(CwValue) complete = cw_feature_complete(catalog, feature);
  Place best = {.score = UNUSABLE / 2};
  for (int i = 0; i < TRIES; i++) {
    Place place = try_place(scout, complete);
    best = place.score > best.score ? place : best;
  }
  if (best.score <= UNUSABLE / 2)
    return true;
  const char *shape = cw_value_get_text(complete, CW_KEY_SHAPE);
  bool is_village = g_str_equal(shape, "village");
  if (cw_shape_uses(shape, "points") && !is_village) {
    best.at = g_str_equal(shape, "road") && scout->village ? way_out(scout, best.to) : best.at;
    CwValue *points = cw_value_new_list();
    cw_value_append(points, cw_value_new_point(best.to));
    cw_value_set(feature, "points", points);
    cw_value_set(feature, "length", NULL);
    for (int i = 0; i <= 4; i++)
      take(scout, cw_mix(best.at, best.to, i / 4.0), 6);
  } else {
    scout->home = scout->taken->len == 0 ? best.at : scout->home;
    take(scout, best.at, cw_value_get_number(complete, CW_KEY_RADIUS) + 8 * is_village);
    cw_value_set_number(feature, "yaw", best.yaw);
  }
  cw_value_set_point(feature, "at", best.at);
  if (is_village && !scout->village)
    scout->village = cw_feature_complete(catalog, feature);
  cw_value_set_text(feature, "op", "place");
  cw_set_type(feature, &cw_feature_type);
  return cw_edit_apply(scout->edit, feature, error);
}

bool cw_edit_place_scenery(CwEdit *edit, const CwValue *scenery, GError **error) {
  CwBox region = cw_terrain_playable(&edit->level->terrain);
  g_autoptr(GArray) taken = g_array_new(false, false, sizeof(CwVec3));
  CwVec3 centre = cw_box_centre(region);
  centre = cw_vec3(round(centre.x), 0, round(centre.z));
  g_auto(Scout) scout = {
      edit,
      centre,
      centre,
      fmin(WIDEST_SPREAD, 0.42 * fmin(region.high.x - region.low.x, region.high.z - region.low.z)),
      (uint32_t)cw_world_landscape(edit->level)->seed,
      .taken = taken};
  for (size_t i = 0; i < cw_value_count(scenery); i++) {
    /* A small world gets its fraction. */
    double times = fmax(1, cw_value_get_number(cw_value_item(scenery, i), "times")) *
                   pow(scout.spread / 100, 2);
    for (int n = 0; n < (int)(times + 0.6); n++)
      if (!place_one(&scout, cw_value_item(scenery, i), error))
        return false;
  }
  g_autoptr(CwValue) start = cw_definition_thing("entity_type", "player_start");
  CwVec3 at = scout.home;
  CwSounding sounding = sound_at(&scout, at);
  at.y = fmaxf(sounding.ground, sounding.water);
  cw_value_set_point(start, "at", at);
  g_autoptr(GArray) nodes = scout.village ? cw_feature_points(scout.village) : NULL;
  if (nodes && nodes->len > 1) {
    CwVec3 way = cw_subtract(g_array_index(nodes, CwVec3, 1), at);
    cw_value_set_number(start, "yaw", round(cw_arctangent(-way.x, -way.z)));
  }
  return cw_edit_place(edit, start, error);
}
