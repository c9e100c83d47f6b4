/* A basalt coast, on a hex grid. It is laid out as the usual view shows it: a place's x runs to
 * the right of the screen and its z towards the viewer. */
#include "builder.h"

#include "base/noise.h"
#include "formats/level_file.h"

#define PLATEAU 7.5
#define DEEPEST (-6.0)
#define RADIUS 28.0

static const Rect sea = {-32, -32, 32, 32};
static const CwVec3 headland = {-13, 0, -11}, stack = {15, 0, -6};

static CwVec3 place_of(double x, double z) {
  return cw_vec3((x - z) / G_SQRT2, 0, (x + z) / G_SQRT2);
}

static CwVec3 world_of(double right, double forward) {
  return cw_vec3((right + forward) / G_SQRT2, 0, (forward - right) / G_SQRT2);
}

/* A ridge of columns, whose crest can be walked. */
typedef struct {
  CwVec3 from, to;
  double half_width;
} Ridge;

static const Ridge ridges[] = {
    {{-19, PLATEAU, -4}, {-17, 5.6, 3}, 1.8}, {{-17, 5.6, 3}, {-10, 3.4, 7}, 1.8},
    {{-10, 3.4, 7}, {-1, 1.3, 9}, 2.2},       {{-1, 1.3, 9}, {5, 0.7, 8}, 2.8},
    {{5, 0.7, 8}, {8, 0.5, 0}, 1.2},          {{8, 0.5, 0}, {8, 0.4, -9}, 1.2},
    {{5, 0.7, 8}, {12, 0.9, 13}, 2.2},        {{12, 0.9, 13}, {17, -0.4, 15}, 1.6},
    {{-1, 1.3, 9}, {-5, 0.4, 15}, 1.8},
};

/* Crests blend by nearness, so that no step is left where two ridges join. */
static double ridge_height(CwVec3 at, double luck) {
  double height = 0, weights = 0, outside = INFINITY;
  for (const Ridge *ridge = ridges; ridge < ridges + G_N_ELEMENTS(ridges); ridge++) {
    CwVec3 along = cw_subtract(ridge->to, ridge->from), level = {along.x, 0, along.z};
    double fraction = cw_dot(cw_subtract(at, ridge->from), level) / cw_dot(level, level);
    CwVec3 crest = cw_mix(ridge->from, ridge->to, CLAMP(fraction, 0, 1));
    double distance = cw_distance_across(at, crest), weight = pow(distance + 0.5, -5);
    height += weight * crest.y;
    weights += weight;
    outside = fmin(outside, fmax(distance - ridge->half_width, 0));
  }
  height /= weights;
  double fall = outside * (0.2 + 0.13 * height + 0.16 * outside);
  return height - fall + (0.14 + fmin(outside, 1.4)) * (luck - 0.5);
}

/* How far outside the cliffs' edge a place is; negative on top. */
static double from_cliffs(CwVec3 at) {
  double ragged = 1.6 * cw_noise(11, at.x / 4.5, at.z / 4.5);
  double mainland = hypot(at.x - headland.x, (at.z - headland.z) * 1.25) - 13 + ragged;
  return fmin(mainland, cw_distance_across(at, stack) - 4.6 + 0.4 * ragged);
}

static double plateau_height(CwVec3 at) {
  double knoll =
      4 * ramp(11, 1, hypot(at.x + 15, at.z + 18) + 2 * cw_noise(12, at.x / 4, at.z / 4));
  return PLATEAU + 0.4375 * round(knoll);
}

static double basalt_height(CwVec3 at, double luck) {
  double outside = from_cliffs(at);
  double height = plateau_height(at);
  if (outside > 0)
    height -= 0.3 + outside * 2.5 + (2.6 * luck - 0.6) * fmin(outside + 0.3, 1);
  height = fmax(height, ridge_height(at, luck));
  static const CwVec3 skerries[] = {{22, 2.4, 5}, {5, 1.2, 21}, {14, 3, -19}};
  for (size_t i = 0; i < G_N_ELEMENTS(skerries); i++)
    height = fmax(height, skerries[i].y - 1.3 * cw_distance_across(at, skerries[i]) + 1.4 * luck);
  /* No top is just awash. */
  return round((height > -0.3 ? fmax(height, 0.125) : height) * 16) / 16;
}

static double sand_height(double x, double z, const void *data) {
  CwVec3 at = place_of(x, z);
  double beach = 4 * ramp(21, 4, hypot((at.x + 14) * 0.8, at.z - 13));
  double shoal = 1.7 * ramp(20, 4, hypot(at.x - 6, at.z - 6));
  double rise =
      (fmax(beach, shoal) + 0.2 * fmin(beach, shoal)) * ramp(RADIUS + 3, RADIUS - 5, cw_length(at));
  return -3.5 + rise + 0.25 * cw_noise(13, x / 6, z / 6);
}

static const char *top_material(CwVec3 at, double height, double luck) {
  double inland = -from_cliffs(at) + luck;
  if (inland > 1.6 && height >= PLATEAU - 0.5)
    return cw_noise(14, at.x / 5, at.z / 5) > 0 ? "meadow" : "grass";
  if (height > 2.5 && cw_noise(15, at.x / 3, at.z / 3) + 0.6 * luck + 0.2 * fmax(inland, -2) > 0.35)
    return "moss";
  if (height < 0.3)
    return "wet_basalt";
  return fmod(luck * 7, 1) < 0.4 ? "pale_basalt" : "basalt_top";
}

static void put_column(CwLevel *level, CwCell cell, double bottom, double top,
                       const char *material) {
  CwSpan span = span_of(level, bottom, top, material);
  span.side_material =
      g_quark_from_string(cw_random_at(16, cell.x, cell.z) < 0.4 ? "brown_basalt" : "basalt");
  put(level, cell, span);
}

static void build_arch(CwLevel *level, CwCell cell, CwVec3 at, double luck) {
  double across = (at.x - 5.5) / 5.5;
  if (fabs(at.z + 6.5) > 1.7 + 1.2 * across * across || fabs(across) > 1.5)
    return;
  double underside = 6.3 * sqrt(fmax(1 - across * across, 0)) - 0.9 * luck;
  put_column(level, cell, fabs(across) < 1 ? round(underside * 4) / 4 : DEEPEST,
             PLATEAU + 0.125 * floor(2 * luck), luck < 0.7 ? "moss" : "basalt_top");
}

static void lay_cell(CwLevel *level, CwCell cell) {
  CwVec3 centre = cw_grid_centre(&level->terrain.grid, cell), at = place_of(centre.x, centre.z);
  if (cw_length(at) > RADIUS)
    return;
  double luck = cw_random_at(10, cell.x, cell.z), height = basalt_height(at, luck);
  if (height > sand_height(centre.x, centre.z, NULL) + 0.1) {
    put_column(level, cell, DEEPEST, height, top_material(at, height, luck));
  } else {
    CwSpan sand = span_of(level, -4.25, 0, "sand");
    shape_heights(level, cell, sand.top, sand_height, NULL);
    put_column(level, cell, DEEPEST, -4.25, "basalt");
    put(level, cell, sand);
  }
  flood(level, cell, 0);
  build_arch(level, cell, at, luck);
}

static CwId place_at(CwLevel *level, const char *what, double right, double forward, double yaw) {
  CwVec3 at = world_of(right, forward);
  return place_on_top(level, what, at.x, at.z, yaw);
}

static void furnish(CwLevel *level) {
  place_at(level, "lighthouse", 15.8, -6.6, 200);
  place_at(level, "boat", 16, 6, 160);
  place_at(level, "boat", -2, 23, 100);
  place_at(level, "lit_campfire", -13, 15, 0);
  place_at(level, "log", -15, 14.6, 110);
  place_at(level, "barrel", -10.8, 14.2, 0);
  place_at(level, "crate", -10, 14.9, 25);
  place_at(level, "chest", 11.5, 13, 200);
  place_at(level, "lit_torch", -2.5, -5, 0);
  for (int i = 0; i < 7; i++) {
    CwVec3 at = cw_add(cw_vec3(-9, 0, -7.5), cw_scale(cw_direction(51 * i + 20, 0), 2.7));
    place_at(level, i % 4 == 3 ? "stones" : "column", at.x, at.z, 51 * i);
  }
  set_fields(level, place_at(level, "player_start", 3, 8.5, 45), "{\"name\": \"Start\"}");
  set_fields(level, place_at(level, "spawner", -9, -7.5, 225),
             "{\"name\": \"Guardians\", \"count\": 6}");
}

static void add_effects(CwLevel *level) {
  set_fields(level, 0, "{\"ambience\": \"waves\"}");
  set_fields(level, place(level, "sound_zone", world_of(5.5, -6.5), 45, 1),
             "{\"name\": \"Under the arch\", \"size\": [9, 6, 4], \"reverb\": \"cave\", "
             "\"ambience\": \"drips\"}");
  set_fields(level, place(level, "emitter", world_of(20.5, -1.5), 0, 1.6),
             "{\"name\": \"Blowhole\", \"effect\": \"spray\"}");
}

static double inland(double x, double z, const void *data) {
  CwVec3 at = place_of(x, z);
  return at.x < 0 && at.z < -11.5 + 0.5 * fmax(-15 - at.x, 0) ? 0.7 : 0;
}

static double off_the_way(double x, double z, const void *data) {
  CwVec3 at = place_of(x, z);
  bool on_the_way = at.x > -14 && fabs(at.z + 7) < 3.5;
  return on_the_way || hypot(at.x + 13, at.z - 15) < 4 ? 0 : 0.35;
}

static double anywhere(double x, double z, const void *data) {
  return 0.3;
}

static const Scatter plants[] = {
    {"pine", "grass meadow", 2.6, inland, 0.7, 1.2},
    {"boulder", "sand grass", 4, off_the_way, 0.5, 1.1},
    {"bush", "grass meadow", 2.6, off_the_way, 0.7, 1.2},
    {"stones", "sand", 3, anywhere, 0.8, 1.4},
    {"flowers", "meadow", 1.6, anywhere, 1, 1.3},
    {"tuft", "grass moss", 1.4, anywhere, 0.9, 1.4},
};

CwLevel *causeway_new(const CwAssetLoader *loader) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_HEX, 0.625), loader);
  set_fields(level, 0,
             "{\"title\": \"The causeway\", \"sun_yaw\": -92, \"sun_height\": 33, \"sun_color\": "
             "\"#ffe9c8\","
             "\"sun_intensity\": 1.35, \"ambient\": 1.15, \"sky_color\": \"#5fa8dc\", "
             "\"horizon_color\": \"#f7f0dc\"}");
  define_variant(level, "brown_basalt", "basalt", "#fff0de");
  define_variant(level, "pale_basalt", "basalt_top", "#fff2e0");
  define_variant(level, "wet_basalt", "basalt_top", "#b4bcc0");
  g_autoptr(CwValue) too_deep = cw_value_new_map();
  cw_value_set_bool(too_deep, "walkable", false);
  cw_level_define(level, "area", "water", too_deep);
  g_autoptr(GArray) cells = cells_in(level, sea);
  for (guint i = 0; i < cells->len; i++)
    lay_cell(level, g_array_index(cells, CwCell, i));
  furnish(level);
  scatter(level, sea, "nature", plants, G_N_ELEMENTS(plants));
  add_effects(level);
  return level;
}
