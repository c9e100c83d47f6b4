/* A castle by a river, on a square grid. The usual view looks from +X and +Z. */
#include "builder.h"

#include "base/noise.h"
#include "formats/level_file.h"

#define CELL 0.5
#define RAMPART 4.0
#define RIVER (-0.4375)
#define BEDROCK (-2.5)

static const Rect land = {-24, -23, 24, 27};
static const Rect walls = {-14, -13, 14, 10};
static const Rect courtyard = {-11.5, -10.5, 11.5, 7.5};
static const Rect donjon = {-16, -15, -7, -6};
static const Rect hall = {-4.5, -10.5, 7.5, -5};
static const CwVec3 bastion = {13, 0, 9};

static double from_castle(double x, double z) {
  return hypot(fmax(fabs(x) - 16, 0), fmax(fabs(z + 1.5) - 13.5, 0));
}

static double from_river(double x, double z) {
  return fabs(z - 17.5 - 1.6 * sin(x / 6) - 0.002 * x * x);
}

static double from_road(double x, double z) {
  return z < 0 ? INFINITY : fabs(x - 4 * ramp(21.5, 30, z));
}

static double ground_height(double x, double z, const void *data) {
  double behind = ramp(-12, -27, fmin(x, z - 2));
  double hills = behind * ramp(17, 8, z) * (3 + 1.2 * cw_noise(1, x / 7, z / 7));
  double channel = ramp(4.5, 0.6, from_river(x, z) + 0.35 * cw_noise(2, x / 4, z / 4));
  return hills * ramp(0.5, 7, from_castle(x, z)) * ramp(3, 8, from_river(x, z)) - 1.85 * channel;
}

/* Crags stand out of the hills, in two steps. */
static double crag_height(CwVec3 at) {
  double rise =
      ramp(2, 8, from_castle(at.x, at.z)) * ramp(-10, -24, fmin(at.x, at.z)) * ramp(11, 4, at.z);
  return 1.5 * floor(fmax(rise * (1.9 + 1.3 * cw_noise(4, at.x / 7, at.z / 7)), 0) * 0.8);
}

static const char *ground_material(CwVec3 at) {
  double ragged = cw_noise(5, at.x / 1.5, at.z / 1.5);
  if (from_river(at.x, at.z) < 3.6)
    return "grass";
  if (rect_holds(walls, at)) {
    bool paved = hypot(at.x, at.z + 0.5) < 4.8 || fabs(at.x) < 2 || (at.z < -2.5 && at.x < 9) ||
                 (at.x < 0 && at.z > 4.5);
    return paved ? "cobble" : "grass";
  }
  if (from_road(at.x, at.z) < 1.8 + 0.4 * ragged)
    return "gravel";
  return cw_noise(6, at.x / 8, at.z / 8) > 0.1 ? "meadow" : "grass";
}

static void lay_cell(CwLevel *level, CwCell cell) {
  CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
  CwSpan bedrock = span_of(level, -4.5, BEDROCK, "rock"),
         soil = span_of(level, BEDROCK, 0, ground_material(at));
  shape_heights(level, cell, soil.top, ground_height, NULL);
  soil.side_material = g_quark_from_string("dirt");
  put(level, cell, bedrock);
  put(level, cell, soil);
  if (crag_height(at) > 0) {
    CwSpan crag = soil;
    crag.side_material = g_quark_from_string("rock");
    for (int i = 0; i < 4; i++) {
      crag.bottom[i] = soil.top[i];
      crag.top[i] = (int16_t)(soil.top[i] + cw_units(crag_height(at)));
    }
    put(level, cell, crag);
  }
  if (from_river(at.x, at.z) < 5)
    flood(level, cell, RIVER);
}

static void for_cells(CwLevel *level, Rect rect, void (*build)(CwLevel *level, CwCell cell)) {
  g_autoptr(GArray) cells = cells_in(level, rect);
  for (guint i = 0; i < cells->len; i++)
    build(level, g_array_index(cells, CwCell, i));
}

static bool is_within_walls(CwVec3 at) {
  return rect_holds(walls, at) || cw_distance_across(at, bastion) < 4;
}

/* It juts out over the wall below, with a merlon on every other metre. */
static void build_parapet(CwLevel *level, CwCell cell, double floor) {
  bool merlon = ((cell.x + cell.z) & 3) < 2;
  put(level, cell,
      span_of(level, floor - (merlon ? 0.875 : 0.5), floor + (merlon ? 1.25 : 0.625), "stone"));
}

static void build_wall(CwLevel *level, CwCell cell) {
  CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
  if (is_within_walls(at)) {
    if (!rect_holds(courtyard, at) || cw_distance_across(at, bastion) < 4)
      put(level, cell, span_of(level, -0.5, RAMPART, "flagstone"));
    return;
  }
  bool touches = false;
  for (int i = 0; i < 4; i++)
    touches |= is_within_walls(cw_add(at, cw_vec3(i & 1 ? CELL : -CELL, 0, i & 2 ? CELL : -CELL)));
  if (touches) {
    put(level, cell, span_of(level, -0.5, 0.625, "stone"));
    build_parapet(level, cell, RAMPART);
  }
}

typedef struct {
  Rect eaves;
  double height, pitch;
  bool gabled; /* with its ridge along X; otherwise a pyramid */
} Roof;

static double roof_height(double x, double z, const void *data) {
  const Roof *roof = data;
  double inward = fmin(z - roof->eaves.z0, roof->eaves.z1 - z);
  if (!roof->gabled)
    inward = fmin(inward, fmin(x - roof->eaves.x0, roof->eaves.x1 - x));
  return roof->height + roof->pitch * inward;
}

static void build_roof(CwLevel *level, Roof roof, const char *tiles, const char *gable) {
  g_autoptr(GArray) cells = cells_in(level, roof.eaves);
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
    CwSpan attic = span_of(level, roof.height, 0, gable), cover = span_of(level, 0, 0, tiles);
    Roof lifted = roof;
    lifted.height += 0.25;
    shape_heights(level, cell, attic.top, roof_height, &roof);
    shape_heights(level, cell, cover.bottom, roof_height, &roof);
    shape_heights(level, cell, cover.top, roof_height, &lifted);
    cover.side_material = g_quark_from_string("wood");
    /* The rows of tiles run across the slope. */
    for (uint32_t turn = 0; turn < 4; turn++) {
      CwVec3 ahead = cw_add(at, cw_scale(cw_direction(90.0 * turn + 180, 0), 0.1));
      if (roof_height(ahead.x, ahead.z, &roof) < roof_height(at.x, at.z, &roof) - 0.01)
        cover.orientation = turn;
    }
    if (rect_holds(rect_grow(roof.eaves, -CELL), at))
      put(level, cell, attic);
    put(level, cell, cover);
  }
}

/* Slits through the middle of each side. */
static void cut_slits(CwLevel *level, Rect tower, double sill) {
  double x = floor(tower.x0 + tower.x1) / 2, z = floor(tower.z0 + tower.z1) / 2;
  fill(level, (Rect){x, tower.z0, x + CELL, tower.z1}, sill, sill + 1.25, NULL);
  fill(level, (Rect){tower.x0, z, tower.x1, z + CELL}, sill, sill + 1.25, NULL);
}

static void build_tower(CwLevel *level, Rect tower, double base, double height) {
  fill(level, tower, base, height, "stone");
  cut_slits(level, tower, height - 2);
  Roof roof = {rect_grow(tower, CELL), height, 1.375};
  build_roof(level, roof, "slate", "wood");
  CwVec3 peak = {(tower.x0 + tower.x1) / 2, 0, (tower.z0 + tower.z1) / 2};
  peak.y = roof_height(peak.x, peak.z, &roof);
  place(level, "flag", peak, 40, 0.8);
}

static void build_donjon_parapet(CwLevel *level, CwCell cell) {
  if (!rect_holds(donjon, cw_grid_centre(&level->terrain.grid, cell)))
    build_parapet(level, cell, 12);
}

static void build_donjon(CwLevel *level) {
  fill(level, donjon, -0.5, 12, "flagstone");
  for_cells(level, rect_grow(donjon, CELL), build_donjon_parapet);
  build_tower(level, (Rect){-15, -14, -10.5, -9.5}, 12, 15.5);
  for (int i = 0; i < 3; i++) {
    double along = 1.5 + 2.5 * i;
    fill(level, (Rect){donjon.x0 + along, -7.5, donjon.x0 + along + 1, -6}, 8.5, 10.25, NULL);
    fill(level, (Rect){-8.5, donjon.z0 + along, -7, donjon.z0 + along + 1}, 8.5, 10.25, NULL);
  }
  fill(level, (Rect){-9.5, -6.5, -8, -6}, 0, 2.5, NULL);
  fill(level, (Rect){-9.5, -7, -8, -6.5}, 0, 2.5, "wood");
}

/* The walk on the ramparts goes on through the towers. */
static void open_walk(CwLevel *level) {
  static const Rect passages[] = {{-13.5, -12.5, 13.5, -11},
                                  {-13.5, -12.5, -12, 9.5},
                                  {12, -12.5, 13.5, 9.5},
                                  {-13.5, 8, 13.5, 9.5}};
  for (size_t i = 0; i < G_N_ELEMENTS(passages); i++)
    fill(level, passages[i], RAMPART, RAMPART + 2.25, NULL);
}

static double gate_height(double x, double z, const void *data) {
  return 1.75 + 1.5 * sqrt(fmax(1 - x * x / 4, 0));
}

static void open_gate(CwLevel *level, CwCell cell) {
  CwSpan opening = span_of(level, 0, 0, NULL);
  shape_heights(level, cell, opening.top, gate_height, NULL);
  put(level, cell, span_of(level, -0.5, 0, "cobble"));
  put(level, cell, opening);
}

static double deck_height(double x, double z, const void *data) {
  return *(const double *)data + 0.125 + 0.75 * (1 - pow((z - 17.5) / 4.5, 2));
}

static void build_bridge(CwLevel *level, CwCell cell) {
  CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
  bool at_edge = fabs(at.x) > 1.5;
  CwSpan deck = span_of(level, 0, 0, at_edge ? "wood" : "planks");
  shape_heights(level, cell, deck.bottom, deck_height, &(double){-0.25});
  shape_heights(level, cell, deck.top, deck_height, &(double){at_edge ? 0.125 : 0});
  if (at_edge && cell.z % 4 == 1)
    deck = span_of(level, -2.25, deck_height(0, at.z, &(double){0.75}), "wood");
  put(level, cell, deck);
}

static void build_stairs(CwLevel *level) {
  for (int step = 1; step <= 16; step++)
    fill(level, (Rect){-11.5, 4.5 - step * CELL, -9.5, 5 - step * CELL}, 0, step * RAMPART / 16,
         "flagstone");
  fill(level, (Rect){-11.5, -6, -9.5, -3.5}, 0, RAMPART, "flagstone");
}

static void build_hall(CwLevel *level) {
  fill(level, hall, 0, 1, "stone");
  fill(level, hall, 1, 4.25, "plaster");
  fill(level, hall, 4.25, 4.5, "wood");
  for (int post = 0; post < 6; post++) {
    double x = hall.x0 + CELL * floor(post * 23.0 / 5);
    fill(level, (Rect){x, -5.5, x + CELL, -5}, 1, 4.25, "wood");
    if (post != 2 && post < 5)
      fill(level, (Rect){x + 1, -5.5, x + 2, -5}, 2, 3.5, "glass");
  }
  fill(level, rect_grow(hall, -CELL), 0, 4.25, NULL);
  fill(level, rect_grow(hall, -CELL), -0.25, 0, "planks");
  fill(level, (Rect){0.5, -5.5, 2, -5}, 0, 2.5, NULL);
  build_roof(level, (Roof){{-5, -10.5, 8, -4.5}, 4.5, 1.125, true}, "roof_tiles", "plaster");
  fill(level, (Rect){4.5, -7, 5.5, -6}, 5, 9, "brick");
}

static void furnish(CwLevel *level) {
  static const struct {
    const char *what;
    CwVec3 at;
    double yaw;
  } things[] = {
      {"well", {0, 0, -0.5}, 20},        {"stall", {-6.3, 0, -1}, -90},
      {"autumn_tree", {9.2, 0, -0.8}},   {"barrel", {8.4, 0, -5.4}},
      {"barrel", {9.2, 0, -5.9}, 40},    {"barrel", {-3.7, 0, -4.2}},
      {"crate", {-6.4, 0, -5.2}, 10},    {"crate", {-6.4, 0.9, -5.2}, 35},
      {"crate", {-6, 0, -4.1}, -8},      {"chest", {4, 0, -9}, 180},
      {"lit_lamp_post", {3.2, 0, -3.8}}, {"lit_campfire", {12, 0, 24.6}},
      {"log", {10.2, 0, 24.8}, 80},      {"lit_torch", {-2.6, 0, 13.2}},
      {"lit_torch", {2.6, 0, 13.2}},     {"lit_torch", {-9.9, 4, -4}},
      {"lit_torch", {14.8, 4, 10.8}},    {"banner", {-2.6, 0, 22.5}, 180},
      {"banner", {2.8, 0, 22.5}, 180},   {"banner", {-7.4, 0, -5.3}, 180},
      {"barrel", {15.8, 4, 8.2}},        {"crate", {12.4, 4, 11.8}, 25},
      {"autumn_tree", {21, 0, -3}, 70},  {"tree", {-14, 0, 24}, 30},
      {"boat", {-11, RIVER, 16.3}, 82},  {"fence", {-4, 0, 23.4}, 4},
      {"fence", {-6, 0, 23.4}, -3},      {"fence", {-8, 0, 23.3}, -5},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(things); i++)
    place(level, things[i].what, things[i].at, things[i].yaw, 1);
  set_fields(level, place_on_top(level, "player_start", 0.8, 24, 10), "{\"name\": \"Start\"}");
  set_fields(level, place_on_top(level, "spawner", -3, 2, 200),
             "{\"name\": \"Garrison\", \"count\": 20, \"radius\": 3}");
}

static void add_effects(CwLevel *level) {
  set_fields(level, 0, "{\"ambience\": \"wind\"}");
  set_fields(level, place(level, "emitter", cw_vec3(5, 9, -6.5), 0, 1),
             "{\"name\": \"Chimney\", \"effect\": \"smoke\"}");
  set_fields(level, place(level, "sound_zone", cw_vec3(1.5, 0, -7.75), 0, 1),
             "{\"name\": \"Hall\", \"size\": [11, 4.5, 4.5], \"fade\": 0.5}");
  for (int side = -1; side <= 1; side += 2)
    set_fields(level, place(level, "sound", cw_vec3(8 * side, RIVER, 17), 0, 1),
               "{\"name\": \"River\", \"near\": 5, \"far\": 22}");
  set_fields(level, place_on_top(level, "sound", 19.5, -3, 0),
             "{\"sound\": \"birds\", \"near\": 10, \"far\": 50}");
}

static void add_objective(CwLevel *level) {
  set_fields(level, place(level, "goal", cw_vec3(2.5, 0, -8.5), 0, 1),
             "{\"name\": \"Treasure\", \"enabled\": false}");
  set_fields(level, place_on_top(level, "timer", -1.5, 25.5, 0),
             "{\"name\": \"Opening\", \"seconds\": 1, \"running\": true}");
  set_fields(level, place_on_top(level, "message", -3, 25.5, 0),
             "{\"name\": \"Orders\", \"text\": \"Defeat the garrison, and take the treasure in the "
             "hall.\"}");
  set_fields(level, place(level, "message", cw_vec3(-1, 0, -3.5), 0, 1),
             "{\"name\": \"Victory\", \"text\": \"The garrison has fallen. The treasure is in the "
             "hall.\"}");
  add_wire(level, "Opening", "fired", "Orders", "show", false);
  add_wire(level, "Garrison", "all_dead", "Treasure", "enable", false);
  add_wire(level, "Garrison", "all_dead", "Victory", "show", false);
}

static double open_ground(double x, double z) {
  bool camp = hypot(x - 11.5, z - 24.6) < 3.2 || (fabs(x + 5) < 5 && z > 21 && z < 25);
  return from_castle(x, z) > 1.5 && from_road(x, z) > 3.5 && !camp;
}

static double in_forest(double x, double z, const void *data) {
  /* A glade, where the trunks would leave a gap that is only just too narrow. */
  if (hypot(x - 9.5, z + 21.8) < 1.5)
    return 0;
  return open_ground(x, z) * ramp(-13, -19, fmin(x, z)) * ramp(16, 8, z);
}

/* Few stand in front, where they would hide the castle. */
static double in_fields(double x, double z, const void *data) {
  return open_ground(x, z) * (x > -17 && z > -14 && fabs(x - z) > 26 ? 0.75 : 0);
}

static double here_and_there(double x, double z, const void *data) {
  return open_ground(x, z) * (0.2 + 0.4 * cw_noise(7, x / 6, z / 6));
}

static double under_walls(double x, double z, const void *data) {
  double gap = from_castle(x, z);
  return from_road(x, z) > 5 && !rect_holds(rect_grow(walls, 0.8), cw_vec3(x, 0, z)) && gap < 1
             ? 0.35
             : 0.04;
}

static double on_banks(double x, double z, const void *data) {
  return from_road(x, z) > 3.5 && ground_height(x, z, NULL) < -0.2
             ? 0.15 + 0.9 * cw_noise(8, x / 4, z / 4)
             : 0;
}

static const Scatter plants[] = {
    {"pine", "grass meadow", 2.5, in_forest, 0.8, 1.4},
    {"tree", "grass meadow", 3.8, in_fields, 0.9, 1.25},
    {"boulder", "grass meadow", 5.5, here_and_there, 0.6, 1.4},
    {"bush", "grass meadow", 2, under_walls, 0.8, 1.4},
    {"stones", "grass meadow", 4, here_and_there, 0.8, 1.5},
    {"flowers", "meadow", 2, here_and_there, 1, 1.4},
    {"tuft", "grass meadow", 2, here_and_there, 0.9, 1.4},
    {"reeds", "grass meadow", 0.8, on_banks, 0.7, 1.1},
};

CwLevel *keep_new(const CwAssetLoader *loader) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, CELL), loader);
  set_fields(level, 0,
             "{\"title\": \"The keep\", \"sun_yaw\": 162, \"sun_height\": 40, \"sun_color\": "
             "\"#ffedcc\", \"sun_intensity\": 1.2}");
  define_variant(level, "water", NULL, "#3f9ad0e6");
  for_cells(level, land, lay_cell);
  for_cells(level, rect_grow(walls, 4), build_wall);
  build_donjon(level);
  build_tower(level, (Rect){10.5, -15, 16, -9.5}, -0.5, 9);
  build_tower(level, (Rect){-16, 6.5, -10.5, 12}, -0.5, 9);
  build_tower(level, (Rect){-4.5, 10, -2, 12.5}, -0.5, 6.5);
  build_tower(level, (Rect){2, 10, 4.5, 12.5}, -0.5, 6.5);
  open_walk(level);
  for_cells(level, (Rect){-2, 7.5, 2, 10.5}, open_gate);
  for_cells(level, (Rect){-2, 13, 2, 22}, build_bridge);
  build_stairs(level);
  build_hall(level);
  furnish(level);
  scatter(level, land, "nature", plants, G_N_ELEMENTS(plants));
  add_effects(level);
  add_objective(level);
  return level;
}
