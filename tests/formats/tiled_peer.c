/* Tiled itself is the reference: what it draws, and what it reads of an export. */
#include "formats/tiled_fixture.h"

#include "base/file.h"
#include "formats/export_meshes.h"
#include "formats/image_file.h"
#include "formats/tiled/layout.h"
#include "formats/tiled/tiled.h"
#include "import/import.h"

static bool has_tiled(void) {
  g_autofree char *program = g_find_program_in_path("tmxrasterizer");
  if (!program)
    g_test_skip("Tiled is not installed");
  return program != NULL;
}

static void run(const char *const *arguments) {
  g_auto(GStrv) environment =
      g_environ_setenv(g_get_environ(), "QT_QPA_PLATFORM", "offscreen", true);
  g_autofree char *said = NULL;
  int status = -1;
  g_assert_true(g_spawn_sync(NULL, (char **)arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             NULL, &said, &status, NULL));
  if (status != 0)
    g_error("%s", said);
}

static CwImage *draw_in_tiled(const char *map) {
  g_autofree char *path = cw_test_path("drawn.png");
  run((const char *const[]){"tmxrasterizer", "--no-smoothing", map, path, NULL});
  return cw_image_load(path, NULL);
}

static const uint8_t *pixel_of(const CwImage *image, double x, double y) {
  return image->pixels + 4 * ((size_t)CLAMP(y, 0, image->height - 1) * image->width +
                              (size_t)CLAMP(x, 0, image->width - 1));
}

/* Through the texture coordinates of the mesh that is drawn and exported. */
static const uint8_t *colour_from_above(const CwMesh *mesh, CwVec3 point) {
  double distance = 100;
  uint32_t triangle = 0;
  g_assert_true(
      cw_mesh_cast(mesh, (CwRay){{point.x, 50, point.z}, {0, -1, 0}}, 0, &distance, &triangle));
  CwVec3 corners[3];
  cw_mesh_triangle_corners(mesh, triangle, corners);
  double whole =
             cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])).y,
         u = 0, v = 0;
  for (int i = 0; i < 3; i++) {
    double fraction =
        cw_cross(cw_subtract(corners[(i + 1) % 3], point), cw_subtract(corners[(i + 2) % 3], point))
            .y /
        whole;
    const float *uv =
        g_array_index(mesh->vertices, CwVertex,
                      g_array_index(mesh->triangles, CwTriangle, triangle).vertices[i])
            .uv;
    u += fraction * uv[0];
    v += fraction * uv[1];
  }
  const CwSurface *surface = (const CwSurface *)(void *)mesh->surfaces->data;
  while (triangle >= surface->first_triangle + surface->triangle_count)
    surface++;
  return pixel_of(surface->look.texture, u * surface->look.texture->width,
                  v * surface->look.texture->height);
}

/* The fraction of points, four in each cell, that have the colour that Tiled gives them. `corner`
 * is where the map's first pixel lies in Tiled's picture. */
static double share_alike(const char *path, const CwLevel *level, const CwImage *drawn,
                          CwVec3 corner) {
  g_autoptr(CwValue) map = cw_tiled_document_load(path, NULL);
  CwTiledLayout layout;
  g_assert_true(cw_tiled_layout(map, 1, &layout, NULL));
  if (layout.orientation == CW_TILED_ISOMETRIC)
    corner.x += cw_value_get_number(map, "height") * layout.tile_width / 2;
  double alike = 0, all = 0;
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  for (guint i = 0; i < chunks->len; i++) {
    g_autoptr(CwChunkMesh) chunk = cw_chunk_mesh_new(level, g_array_index(chunks, CwCell, i));
    g_autoptr(CwMesh) mesh = cw_chunk_render_mesh(chunk, level->catalog);
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i)))
      for (int quarter = 0; quarter < 4 && cw_test_tile_at(level, cell, 0); quarter++) {
        CwVec3 centre = cw_transform_point(&layout.to_screen, cw_grid_centre(&layout.grid, cell));
        CwVec3 offset = cw_scale(cw_direction(45 + 90 * quarter, 0),
                                 MIN(layout.tile_width, layout.tile_height) * 0.3);
        CwVec3 pixel = {floor(centre.x + offset.x) + 0.5, 0, floor(centre.z + offset.z) + 0.5};
        const uint8_t *ours = colour_from_above(
            mesh, cw_subtract(cw_transform_point(&layout.to_world, pixel), chunk->origin));
        const uint8_t *theirs = pixel_of(drawn, corner.x + pixel.x, corner.z + pixel.z);
        alike +=
            abs(ours[0] - theirs[0]) + abs(ours[1] - theirs[1]) + abs(ours[2] - theirs[2]) < 30;
        all++;
      }
  }
  g_test_message("%.0f of %.0f points are alike", alike, all);
  return alike / all;
}

static void assert_drawn_the_same(const CwLevel *level, const char *name, const CwImage *drawn) {
  g_autofree char *exported = cw_test_export_map(level, name);
  g_autoptr(CwImage) again = draw_in_tiled(exported);
  g_assert_cmpmem(again->pixels, 4 * again->width * again->height, drawn->pixels,
                  4 * drawn->width * drawn->height);
}

typedef struct {
  const char *name, *attributes;
  int width, height;
} Layout;

#define HEXES "orientation='hexagonal' hexsidelength='32' "

static const Layout layouts[] = {
    {"orthogonal", "orientation='orthogonal'", 32, 32},
    {"isometric", "orientation='isometric'", 64, 32},
    {"staggered-y-odd", "orientation='staggered' staggeraxis='y' staggerindex='odd'", 64, 32},
    {"staggered-x-even", "orientation='staggered' staggeraxis='x' staggerindex='even'", 64, 32},
    {"hex-y-odd", HEXES "staggeraxis='y' staggerindex='odd'", 56, 64},
    {"hex-y-even", HEXES "staggeraxis='y' staggerindex='even'", 56, 64},
    {"hex-x-odd", HEXES "staggeraxis='x' staggerindex='odd'", 64, 56},
    {"hex-x-even", HEXES "staggeraxis='x' staggerindex='even'", 64, 56},
};

/* Every combination of flags. The tiles are rectangles that would overlap, so some cells stay
 * empty. */
static void test_art_is_the_right_way_round(const void *data) {
  const Layout *layout = data;
  if (!has_tiled())
    return;
  g_autofree char *tileset = cw_test_tileset(layout->width, layout->height);
  g_autoptr(GString) body = g_string_new(tileset);
  g_string_append(body, "<layer name='a' width='20' height='20'><data encoding='csv'>");
  for (unsigned i = 0; i < 400; i++) {
    unsigned number = i / 100 * 4 + i % 20 / 5, flags = number << 28;
    /* A turned rectangle leaves its cell, and an oblong shows no more than it did. */
    if (layout->width == 2 * layout->height)
      flags &= ~CW_TILE_FLIP_DIAGONAL;
    g_string_append_printf(body, "%s%u", i > 0 ? "," : "",
                           i % 5 == 1 && i / 20 % 5 == 1 ? flags | (1 + number % 3) : 0);
  }
  g_string_append(body, "</data></layer>");
  g_autofree char *attributes =
      g_strdup_printf("%s width='20' height='20' tilewidth='%d' tileheight='%d'",
                      layout->attributes, layout->width, layout->height);
  g_autofree char *path = cw_test_write_map(attributes, body->str);
  g_autoptr(CwLevel) level = cw_test_load_map(path, NULL);
  g_assert_cmpuint(level->terrain.cell_count, ==, 16);
  g_autoptr(CwImage) drawn = draw_in_tiled(path);
  g_assert_cmpfloat(share_alike(path, level, drawn, cw_vec3(0, 0, 0)), ==, 1);
  assert_drawn_the_same(level, (layout - layouts) % 2 ? "out.tmj" : "out.tmx", drawn);
}

typedef struct {
  const char *name;
  double least_fraction; /* in Tiled, tall art covers the cells behind it */
  CwVec3 corner;
} Example;

static const Example examples[] = {
    {"tiled/hexagonal-mini.tmx", 0.9},
    {"tiled/isometric_grass_and_water.tmx", 0.8},
    /* A cell shows the top of its wall, which Tiled draws a cell up and to the left. */
    {"tiled/perspective_walls.tmx", 0.7, {-32, 0, -33}},
};

static void test_example(const void *data) {
  const Example *example = data;
  g_autofree char *path = cw_test_data_path(example->name);
  if (!path || !has_tiled())
    return;
  g_autoptr(CwLevel) level = cw_test_load_map(path, NULL);
  g_autoptr(CwImage) drawn = draw_in_tiled(path);
  g_assert_cmpfloat(share_alike(path, level, drawn, example->corner), >=, example->least_fraction);
  assert_drawn_the_same(level, "out.tmx", drawn);
}

/* Tiled opens the export and saves it in its other format, which must give the level back. */
static void test_level_goes_through_tiled(const void *grid) {
  if (!has_tiled())
    return;
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, &cw_import_loader);
  cw_test_add_slab(level, -9, -7, 8, 6, -2, 0.25, "grass");
  cw_test_add_slab(level, -3, -2, 4, 2, 3, 3.5, "wood");
  cw_test_place(
      level, "{'type': 'spawner', 'at': [1, 3.5, 1], 'count': 7, 'name': '<a> & \\\"b\\\"\\né'}");
  cw_test_place(
      level, "{'type': 'prop', 'model': 'crate', 'at': [-5, 9, 2], 'yaw': 30, 'scale': [1, 2, 3],"
             " 'properties': {'loot': 2.5, 'rare': true, 'note': '</map>\\n'}}");
  cw_test_place_footprints(level);
  /* Tiled keeps a double. */
  cw_level_set_entity(level, level->next_id - 1, NULL);
  bool from_xml = ((const CwGrid *)grid)->kind != CW_GRID_HEX;
  g_autofree char *exported = cw_test_export_map(level, from_xml ? "out.tmx" : "out.tmj");
  g_autofree char *resaved = cw_test_path(from_xml ? "again.tmj" : "again.tmx");
  run((const char *const[]){"tiled", "--export-map", from_xml ? "json" : "tmx", exported, resaved,
                            NULL});
  g_autoptr(CwLevel) again = cw_test_load_map(resaved, NULL);
  g_autoptr(GArray) changes = cw_terrain_changes(&level->terrain, &again->terrain);
  g_assert_cmpuint(changes->len, ==, 0);
  cw_test_assert_same_entities(level, again);
}

/* A tile of an export that is flipped in Tiled comes back as a top that is drawn the same. */
static void test_flips_in_an_export(void) {
  if (!has_tiled())
    return;
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_add_slab(level, 0, 0, 8, 1, -1, 0, "wood");
  g_autofree char *exported = cw_test_export_map(level, "out.tmx");
  g_autofree char *text = cw_file_read_text(exported, NULL, NULL);
  g_autoptr(GString) edited = g_string_new(text), cells = g_string_new("1");
  for (unsigned flags = 1; flags < 8; flags++)
    g_string_append_printf(cells, ",%u", flags << 29 | 1);
  g_assert_cmpuint(g_string_replace(edited, "1,1,1,1,1,1,1,1", cells->str, 1), ==, 1);
  g_autofree char *path = cw_test_write("edited.tmx", edited->str);
  g_autoptr(CwImage) drawn = draw_in_tiled(path);
  g_autoptr(CwLevel) again = cw_test_load_map(path, NULL);
  assert_drawn_the_same(again, "again.tmx", drawn);
}

static double mean_green(const CwImage *image, int first_row, int rows) {
  double sum = 0;
  for (int i = first_row * image->width; i < (first_row + rows) * image->width; i++)
    sum += image->pixels[4 * i + 1];
  return sum / (rows * image->width);
}

/* The soil at a grass tile's front edge is hidden by its neighbours' blades. */
static void test_no_seams(void) {
  g_autofree char *path = cw_test_data_path("tiled/isometric_grass_and_water.tmx");
  if (!path)
    return;
  g_autoptr(CwLevel) level = cw_tiled_load(path, &(CwTiledOptions){0}, &cw_import_loader, NULL);
  const CwImage *grass = cw_asset_image(
      cw_catalog_material(level->catalog, g_quark_from_string("isometric_grass_and_water_0"))
          ->texture);
  int rows = grass->height / 16;
  g_assert_cmpfloat(mean_green(grass, grass->height - rows, rows), >,
                    0.8 * mean_green(grass, 0, grass->height));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
    g_autofree char *name = g_strconcat("/tiled/art/", layouts[i].name, NULL);
    g_test_add_data_func(name, &layouts[i], test_art_is_the_right_way_round);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *name = g_strconcat("/", examples[i].name, NULL);
    g_test_add_data_func(name, &examples[i], test_example);
  }
  cw_test_add_grids("/tiled/level-goes-through", test_level_goes_through_tiled);
  g_test_add_func("/tiled-peer/flips-in-an-export", test_flips_in_an_export);
  g_test_add_func("/tiled-peer/no-seams", test_no_seams);
  return g_test_run();
}
