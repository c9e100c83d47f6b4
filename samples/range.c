/* A shooting range, on a square grid. The firing line is at z = 0, and shots go towards -Z. */
#include "builder.h"

#include "formats/level_file.h"

#define CELL 0.5
#define GROUND (-3.5)
#define LONGEST 50
#define TOWER 7.0
#define WATER (-0.125)

static const Rect field = {-18, -56, 18, 14}, pool = {6, -26, 12, -8};

/* The digits up to 5, each three cells wide and five high, the top row first. */
static const char *const digits[] = {"####.##.##.####", ".#.##..#..#.###", "###..#####..###",
                                     "###..####..####", "#.##.####..#..#", "####..###..####"};

static void pave(CwLevel *level, Rect rect, const char *material) {
  fill(level, rect, -0.25, 0, material);
}

/* A board that faces the firing line, and the same number on the ground for those above. */
static void mark_distance(CwLevel *level, int metres) {
  const double left = -14.5, z = -metres, row_height = 0.375;
  fill(level, (Rect){left, z - CELL, left + 9 * CELL, z}, 0, 7 * row_height, "board");
  for (int place = 0; place < 2; place++) {
    const char *digit = digits[place == 0 ? metres / 10 : metres % 10];
    for (int row = 0; row < 5; row++)
      for (int column = 0; column < 3; column++) {
        double x = left + (1 + 4 * place + column) * CELL, near = z + (2 + row) * CELL;
        if (digit[3 * row + column] != '#')
          continue;
        fill(level, (Rect){x, z - CELL, x + CELL, z}, (5 - row) * row_height,
             (6 - row) * row_height, "chalk");
        pave(level, (Rect){x, near, x + CELL, near + CELL}, "chalk");
      }
  }
}

static void lay_lanes(CwLevel *level) {
  fill(level, field, GROUND, 0, "grass");
  pave(level, (Rect){-9, field.z0, 4, 0}, "sand");
  pave(level, (Rect){-15, 0, 17, 8}, "flagstone");
  pave(level, (Rect){-15, -CELL, 13, 0}, "red_paint");
  for (int metres = 5; metres <= LONGEST; metres += 5) {
    pave(level, (Rect){metres % 10 ? -9 : -10, -metres - CELL, 4, -metres},
         metres % 10 ? "gravel" : "red_paint");
    if (metres % 10 == 0)
      mark_distance(level, metres);
  }
  fill(level, (Rect){field.x0, field.z0, field.x1, -55}, 0, 4, "brick");
  fill(level, (Rect){field.x0, -55, field.x0 + 1, field.z1}, 0, 1.5, "stone");
  fill(level, (Rect){field.x1 - 1, -55, field.x1, field.z1}, 0, 1.5, "stone");
  fill(level, (Rect){field.x0 + 1, field.z1 - 1, field.x1 - 1, field.z1}, 0, 1.5, "stone");
}

/* Each solid material as a panel to shoot at, with a patch before it to walk on. */
static void show_materials(CwLevel *level, const CwValue *materials) {
  double z = -1;
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    const char *name = cw_value_key(materials, i);
    if (cw_value_get_bool(cw_value_item(materials, i), "liquid"))
      continue;
    pave(level, (Rect){13, z - 2, 15.5, z}, name);
    CwSpan panel = span_of(level, 0, 2.5, name);
    panel.side_material = panel.top_material;
    g_autoptr(GArray) cells = cells_in(level, (Rect){15.5, z - 2, 16, z});
    for (guint j = 0; j < cells->len; j++)
      put(level, g_array_index(cells, CwCell, j), panel);
    z -= 2;
  }
}

static double pool_bed(double x, double z, const void *data) {
  return fmax(-2.75, (z - pool.z1) / 4);
}

static double arch_top(double x, double z, const void *data) {
  return 1.5 * (1 - pow((x - 9) / 4, 2));
}

static double arch_underside(double x, double z, const void *data) {
  return arch_top(x, z, data) - 0.375;
}

/* It deepens from a splash to over one's head, and passes under an arch. */
static void dig_pool(CwLevel *level) {
  pave(level, rect_grow(pool, CELL), "stone");
  g_autoptr(GArray) cells = cells_in(level, pool);
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwSpan bed = span_of(level, GROUND, 0, "sand");
    shape_heights(level, cell, bed.top, pool_bed, NULL);
    put(level, cell, span_of(level, GROUND, 0, NULL));
    put(level, cell, bed);
    flood(level, cell, WATER);
  }
  g_autoptr(GArray) bridge = cells_in(level, (Rect){5, -18, 13, -15.5});
  for (guint i = 0; i < bridge->len; i++) {
    CwCell cell = g_array_index(bridge, CwCell, i);
    CwSpan deck = span_of(level, 0, 0, "cobble");
    shape_heights(level, cell, deck.top, arch_top, NULL);
    shape_heights(level, cell, deck.bottom, arch_underside, NULL);
    put(level, cell, deck);
  }
}

/* High enough for a fall to hurt. */
static void build_tower(CwLevel *level) {
  for (int step = 1; step * 0.25 < TOWER; step++)
    fill(level, (Rect){1 - step * CELL, 10, 1.5 - step * CELL, 13}, 0, step * 0.25, "stone");
  fill(level, (Rect){-17, 8, -12.5, 13}, 0, TOWER - 0.25, "stone");
  fill(level, (Rect){-17, 8, -12.5, 13}, TOWER - 0.25, TOWER, "planks");
}

static void place_with(CwLevel *level, const char *what, double x, double z, double yaw,
                       const char *fields) {
  set_fields(level, place_on_top(level, what, x, z, yaw), fields);
}

static void furnish(CwLevel *level) {
  place_with(level, "player_start", 0, 0, 0, "{\"name\": \"Firing line\"}");
  place_with(level, "player_start", -14.5, 9.5, -15,
             "{\"name\": \"Marksman\", \"loadout\": \"rifle, sword\"}");
  static const double dummies[][2] = {{2, 5}, {0, 10}, {-3, 20}, {2.5, 30}, {-3.5, 40}, {-2, 50}};
  for (size_t i = 0; i < G_N_ELEMENTS(dummies); i++) {
    g_autofree char *name = g_strdup_printf("{\"name\": \"At %.0f m\"}", dummies[i][1]);
    place_with(level, "dummy", dummies[i][0], -dummies[i][1], 180, name);
  }
  place_with(level, "dummy", -5.5, -25, 180,
             "{\"name\": \"Moving\", \"sway\": 2.5, \"emitter\": \"blood\"}");
  place_with(level, "dummy", -5.5, -15, 180, "{\"name\": \"In cover\"}");
  fill(level, (Rect){-7, -14, -4, -13.5}, 0, 1.125, "brick");

  place_with(level, "pickup", -11, 6, 0, "{\"amount\": 50}");
  place_with(level, "pickup", 4, 3, 0, "{\"gives\": \"ammunition\"}");
  place_with(level, "pickup", 9, -16.75, 0, "{\"gives\": \"weapon\", \"weapon\": \"shotgun\"}");
  static const struct {
    const char *model;
    double x, z, yaw;
  } props[] = {{"crate", -7, -6.5, 10},   {"crate", -5.8, -7.2, 40},    {"barrel", -7.4, -8, 0},
               {"boulder", 8, -33, 30},   {"column", 6, -40, 0},        {"tree", 10, -45, 0},
               {"pine", -15.5, -53, 0},   {"autumn_tree", 14, 10.5, 0}, {"stall", 7, 6, 0},
               {"chest", 3.5, 6, 0},      {"flag", -9.5, 0.5, 0},       {"flag", 4.5, 0.5, 0},
               {"banner", -16.3, 12.3, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(props); i++)
    place_on_top(level, props[i].model, props[i].x, props[i].z, props[i].yaw);
}

static void add_effects(CwLevel *level) {
  const Rect cellar = {-4, 4, 1.5, 8};
  fill(level, cellar, 0, 3, "stone");
  fill(level, rect_grow(cellar, -CELL), 0, 2.5, NULL);
  fill(level, (Rect){-2, 4, -0.5, 4.5}, 0, 2.25, NULL);
  set_fields(level, place(level, "sound_zone", cw_vec3(-1.25, 0, 6), 0, 1),
             "{\"name\": \"Cellar\", \"size\": [4.5, 2.5, 3], \"reverb\": \"cave\", "
             "\"ambience\": \"drips\", \"fade\": 0.5}");
  place(level, "lit_torch", cw_vec3(0.4, 0, 7), 0, 1);
  set_fields(level, place(level, "emitter", cw_vec3(9, WATER, -22), 0, 1),
             "{\"name\": \"Fountain\", \"effect\": \"spray\"}");
  place_with(level, "sound", 10, -44, 0, "{\"sound\": \"birds\", \"near\": 12, \"far\": 60}");
  place_with(level, "barrel", 3.2, -8, 0,
             "{\"name\": \"Water butt\", \"emitter\": \"water_splash\"}");
  set_fields(level, 0, "{\"ambience\": \"wind\"}");
}

static double along_the_wall(double x, double z, const void *data) {
  return x < -15 || z < -28 ? 0.3 : 0;
}

CwLevel *range_new(const CwAssetLoader *loader) {
  static const Scatter plants[] = {{"tuft", "grass", 1.6, along_the_wall, 0.9, 1.4},
                                   {"flowers", "grass", 2.6, along_the_wall, 1, 1.3}};
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, CELL), loader);
  g_autoptr(CwValue) built_in = cw_value_ref(cw_catalog_list(level->catalog, "material"));
  set_fields(level, 0, "{\"title\": \"The range\"}");
  define_variant(level, "chalk", "plaster", "#ffffff");
  define_variant(level, "board", "plaster", "#34485e");
  define_variant(level, "red_paint", "plaster", "#d8554a");
  lay_lanes(level);
  show_materials(level, built_in);
  dig_pool(level);
  build_tower(level);
  furnish(level);
  scatter(level, field, "nature", plants, G_N_ELEMENTS(plants));
  add_effects(level);
  return level;
}
