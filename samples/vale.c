/* A vale drawn with the sample kit's tileset, on hexes. */
#include "builder.h"
#include "kit.h"

#include "document/kit.h"
#include "formats/level_file.h"
#include "world/tile.h"

#define MODULE 4.0

static void apply(CwLevel *level, const char *lines) {
  g_autofree char *text = g_strdelimit(g_strdup(lines), "'", '"');
  g_autoptr(GError) error = NULL;
  cw_edit_apply_lines(&(CwEdit){level}, text, "vale", &(size_t){0}, &error);
  g_assert_no_error(error);
}

static void import_kit(CwLevel *level, const char *folder) {
  g_autofree char *kit = g_build_filename(folder, "kit", NULL);
  g_autofree char *hexes = g_build_filename(kit, "countryside", NULL),
                  *cellar = g_build_filename(kit, "cellar", NULL);
  write_hex_pieces(hexes);
  write_cellar_pieces(cellar);
  write_figures(kit);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwValue) read =
      cw_kit_read(level, &(CwKitRequest){(const char *[]){kit, NULL}}, &error);
  g_assert_no_error(error);
  cw_edit_apply(&(CwEdit){level}, cw_value_get(read, "operations"), &error);
  g_assert_no_error(error);
}

static CwVec3 centre_of(int x, int z) {
  CwGrid lattice = cw_tile_lattice(CW_GRID_HEX, MODULE);
  return cw_tile_point(cw_grid_centre(&lattice, (CwCell){x, z}));
}

static void draw(CwLevel *level, const char *label, const CwCell *cells, size_t count) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(line, "%s[%g,0,%g]", i > 0 ? "," : "",
                           centre_of(cells[i].x, cells[i].z).x,
                           centre_of(cells[i].x, cells[i].z).z);
  g_autofree char *operation = g_strdup_printf(
      "{'op':'tile','tileset':'kit_ground','layer':'tiles','draw':'%s','line':[%s]}", label,
      line->str);
  apply(level, operation);
}

#define DRAW(level, label, ...)                                                                    \
  draw(level, label, (CwCell[]){__VA_ARGS__}, sizeof((CwCell[]){__VA_ARGS__}) / sizeof(CwCell))

static void plant(CwLevel *level) {
  static const CwCell woods[] = {{-4, -1}, {-3, -2}, {-2, -3}, {-4, -2}, {-3, -3},
                                 {-1, -4}, {3, -5},  {4, -5},  {5, -4},  {-5, 1},
                                 {-3, 2},  {4, -1},  {-2, -1}};
  for (int i = 0; i < 3 * (int)G_N_ELEMENTS(woods); i++) {
    int wood = i / 3;
    CwVec3 at = cw_add(centre_of(woods[wood].x, woods[wood].z),
                       cw_scale(cw_direction(120 * i + 17 * wood, 0), 1.1));
    place(level,
          i % 3 == 2 ? "bush"
          : wood < 6 ? "pine"
          : i % 2    ? "tree"
                     : "autumn_tree",
          cw_vec3(round(at.x * 10) / 10, 0, round(at.z * 10) / 10), 47 * i % 360,
          0.6 + 0.1 * (i % 4));
  }
}

CwLevel *vale_new(const CwAssetLoader *loader, const char *folder) {
  CwLevel *level = cw_level_create(cw_tile_lattice(CW_GRID_HEX, MODULE / 2), loader);
  import_kit(level, folder);
  apply(level,
        "{'op':'settings','title':'Vale'}\n"
        "{'op':'define','kind':'layer','name':'tiles'}\n"
        "{'op':'define','kind':'model','name':'grass_B','skip_nodes':'flowers'}\n"
        "{'op':'define','kind':'npc','name':'warden','model':'warden'}\n"
        "{'op':'tile','tileset':'kit_ground','layer':'tiles','circle':[0,0,23]}\n"
        "{'op':'tile','tileset':'kit_ground','layer':'tiles','draw':'sea','circle':[8,17,10.7]}\n");
  DRAW(level, "river", {0, -4}, {0, -3}, {1, -3}, {1, -2}, {0, -1}, {0, 2});
  DRAW(level, "road", {-5, 0}, {2, 0}, {4, -2});
  DRAW(level, "road", {3, -1}, {3, -3});
  DRAW(level, "road", {-2, 0}, {-4, 2});
  plant(level);
  place(level, "windmill", centre_of(4, -4), 20, 1.2);
  place(level, "well", centre_of(2, -2), 0, 1);
  place(level, "stall", centre_of(5, -3), 140, 1);
  place(level, "boat", cw_add(centre_of(2, 3), cw_vec3(0, -0.7, 0)), 60, 1);
  place(level, "player_start", centre_of(-4, 0), -90, 1);
  place_fields(level, "spawner", centre_of(3, -2), 120,
               "{\"name\": \"Wardens\", \"npc\": \"warden\", \"count\": 6}");
  return level;
}
