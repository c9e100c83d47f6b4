/* Tiled's maps against its format reference. tiled_peer.c asks Tiled itself. */
#include "formats/tiled_fixture.h"

#include "formats/package.h"
#include "formats/tiled/layout.h"
#include "formats/tiled/tiled.h"
#include "import/import.h"

#define SQUARES "orientation='orthogonal' width='2' height='2' tilewidth='32' tileheight='32'"
#define HEXES                                                                                      \
  "orientation='hexagonal' width='2' height='2' tilewidth='32' tileheight='32' "                   \
  "hexsidelength='16' "
#define LAYER(inside) "<layer name='a' width='2' height='2'>" inside "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define PROPERTY(name, value)                                                                      \
  "<properties><property name='" name "' type='float' value='" value "'/></properties>"

static CwLevel *load(const char *attributes, const char *body) {
  g_autofree char *path = cw_test_write_map(attributes, body);
  return cw_test_load_map(path, NULL);
}

static void assert_tile(const CwLevel *level, CwCell cell, int id, uint32_t flags) {
  g_assert_nonnull(cw_test_tile_at(level, cell, 0));
  g_assert_cmpfloat(cw_value_get_number(cw_test_tile_at(level, cell, 0), "tile"), ==, id);
  g_assert_cmpfloat(cw_value_get_number(cw_test_tile_at(level, cell, 0), "flags"), ==, flags);
}

static CwValue *exported(const CwLevel *level, const char *name) {
  g_autofree char *path = cw_test_export_map(level, name);
  return cw_tiled_document_load(path, NULL);
}

static const CwValue *in_layer(const CwValue *map, size_t layer, const char *key) {
  return cw_value_get(cw_value_item(cw_value_get(map, "layers"), layer), key);
}

static void test_encodings(void) {
  static const char *const bodies[] = {
      LAYER(CSV("\r\n1,0,\r\n2147483650,4\r\n")),
      LAYER("<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='4'/></data>"),
      LAYER("<data encoding='base64'>\n  AQAAAAAAAAACAACABAAAAA==\n</data>"),
      LAYER("<data encoding='base64' compression='zlib'>eJxjZIAAJgaGBhYgDQACwACI</data>"),
      LAYER("<data encoding='base64' "
            "compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGFiANAHz6cj4QAAAA</data>"),
      LAYER(
          "<data encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAACAACABAAAAA==</data>"),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_autoptr(CwLevel) level = load(SQUARES, bodies[i]);
    g_assert_cmpuint(level->terrain.cell_count, ==, 3);
    assert_tile(level, (CwCell){0, 0}, 0, 0);
    assert_tile(level, (CwCell){0, 1}, 1, CW_TILE_FLIP_ACROSS);
    assert_tile(level, (CwCell){1, 1}, 3, 0);
    g_assert_cmpfloat(cw_terrain_bounds(&level->terrain).high.y, ==, 0);
  }
}

static void test_isometric_object(void) {
  g_autoptr(CwLevel) level =
      load("orientation='isometric' width='30' height='30' tilewidth='92' tileheight='46'",
           "<objectgroup><object id='5' x='1058' y='552'/></objectgroup>");
  cw_test_assert_json(cw_value_get(cw_level_entity(level, 5)->values, "at"), "[23, 0, 12]");
}

static void test_hex_flags(void) {
  g_autoptr(CwLevel) level = load(HEXES, LAYER(CSV("268435457,0,0,4026531841")));
  assert_tile(level, (CwCell){0, 0}, 0, CW_TILE_TURN_120);
  g_autoptr(CwValue) map = exported(level, "out.tmj");
  cw_test_assert_json(in_layer(map, 0, "data"), "[268435457, 0, 0, 4026531841]");
}

static void test_stagger_modes(void) {
  static const struct {
    const char *attributes;
    CwVec3 first, next; /* the top left pixels of place (0, 0), and of the next along the axis */
  } modes[] = {
      {HEXES "staggeraxis='y' staggerindex='even'", {16, 0, 0}, {0, 0, 24}},
      {HEXES "staggeraxis='y' staggerindex='odd'", {0, 0, 0}, {16, 0, 24}},
      {HEXES "staggeraxis='x' staggerindex='even'", {0, 0, 16}, {24, 0, 0}},
      {HEXES "staggeraxis='x' staggerindex='odd'", {0, 0, 0}, {24, 0, 16}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
    g_autofree char *path = cw_test_write_map(modes[i].attributes, "");
    g_autoptr(CwValue) map = cw_tiled_document_load(path, NULL);
    CwTiledLayout layout;
    g_assert_true(cw_tiled_layout(map, 1, &layout, NULL));
    CwVec3 half = {16, 0, 16};
    g_assert_cmpfloat(
        cw_distance(cw_tiled_centre(&layout, (CwCell){0, 0}), cw_add(modes[i].first, half)), ==, 0);
    g_assert_cmpfloat(
        cw_distance(cw_tiled_centre(&layout, (CwCell){i >= 2, i < 2}), cw_add(modes[i].next, half)),
        ==, 0);
    CW_EACH_CELL (place, ((CwCellRange){{-3, -3}, {3, 3}}))
      g_assert_true(cw_cell_equal(cw_tiled_place(&layout, cw_tiled_cell(&layout, place)), place));
  }
}

static void test_infinite_hexes(void) {
  g_autoptr(CwLevel) level =
      load(HEXES "infinite='1'",
           LAYER("<data encoding='csv'><chunk x='-16' y='0' width='16' "
                 "height='1'>0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3</chunk>"
                 "<chunk x='0' y='-1' width='1' height='1'>2</chunk></data>") "<layer name='empty' "
                                                                              "width='2' "
                                                                              "height='2'><data/></"
                                                                              "layer>");
  g_assert_cmpuint(level->terrain.cell_count, ==, 2);
  assert_tile(level, (CwCell){-1, 0}, 2, 0);
  /* Row -1 is odd, and so lies half a cell to the right. */
  assert_tile(level, cw_grid_cell_at(&level->terrain.grid, sqrt(3) / 2, -1.5), 1, 0);
}

static void test_template(void) {
  g_free(cw_test_tileset(32, 32));
  g_free(cw_test_write(
      "big.tsx", "<tileset name='big' tilewidth='4' tileheight='4'><image source='art é.png'/>"
                 "<tile id='46' class='Chest'><properties><property name='a' "
                 "value='tile'/><property name='b' value='tile'/></properties></tile></tileset>"));
  g_free(cw_test_write(
      "chest.tx",
      "<template><tileset firstgid='1' source='big.tsx'/><object gid='47' width='32' height='32'>"
      "<properties><property name='b' value='template'/><property name='c' "
      "value='template'/></properties></object></template>"));
  g_autoptr(CwLevel) level =
      load(SQUARES, "<tileset firstgid='170' source='.\\big.tsx'/><objectgroup>"
                    "<object id='1' template='chest.tx' x='32' y='64'><properties><property "
                    "name='c' value='own'/></properties></object></objectgroup>");
  const CwEntity *chest = cw_level_entity(level, 1);
  g_assert_cmpstr(chest->type_name, ==, "Chest");
  cw_test_assert_json(cw_value_get(chest->values, "at"), "[1.5, 0, 1.5]");
  cw_test_assert_json(cw_value_get(chest->values, "properties"),
                      "{'a': 'tile', 'b': 'template', 'c': 'own'}");
  g_autoptr(CwValue) map = exported(level, "out.tmx");
  g_assert_cmpfloat(
      cw_value_get_number(cw_value_item(in_layer(map, 0, "objects"), 0), "gid") -
          cw_value_get_number(cw_value_item(cw_value_get(map, "tilesets"), 0), "firstgid"),
      ==, 46);
}

static void test_class_or_type(void) {
  g_autoptr(CwLevel) level =
      load(SQUARES, "<objectgroup><object class='Spawn'/><object type='Spawn'/>"
                    "<object type='spawner'><properties><property name='count' "
                    "value='9'/></properties></object></objectgroup>");
  g_assert_cmpstr(cw_level_entity(level, 1)->type_name, ==, "Spawn");
  g_assert_cmpstr(cw_level_entity(level, 2)->type_name, ==, "Spawn");
  g_assert_nonnull(cw_catalog_type(level->catalog, "Spawn"));
  g_assert_cmpfloat(cw_value_get_number(cw_level_entity(level, 3)->values, "count"), ==, 9);
}

static void test_group_offsets(void) {
  g_autoptr(CwLevel) level =
      load("orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='2'",
           "<group offsetx='10'><objectgroup offsetx='4'><object id='1' x='0' y='0'/></objectgroup>"
           "<layer offsetx='4' width='2' height='2'>" CSV("2,0,0,0") "</layer></group>");
  g_assert_cmpfloat(cw_level_entity(level, 1)->at.x * 2, ==, 14);
  assert_tile(level, (CwCell){7, 0}, 1, 0);
}

static void test_heights(void) {
  g_autoptr(CwLevel) level = load(
      SQUARES,
      LAYER(CSV("1,1,1,1")) LAYER(CSV("2,0,0,0")) "<group>" PROPERTY("elevation", "3")
          LAYER(PROPERTY("elevation", "1.5") CSV("0,3,0,0")) LAYER(PROPERTY("thickness", "0.5") CSV(
              "0,0,4,0")) "</group>"
                          "<objectgroup><object id='1' x='40' y='10'/></objectgroup>");
  static const double expected[][2] = {{0, 1}, {0, 4.5}, {2.5, 3}};
  for (int i = 0; i < 3; i++) {
    CwColumn column = cw_terrain_column(&level->terrain, (CwCell){i % 2, i / 2});
    g_assert_cmpint(column.count, ==, 2);
    g_assert_cmpfloat(cw_metres(column.spans[1].bottom[0]), ==, expected[i][0]);
    g_assert_cmpfloat(cw_metres(column.spans[1].top[0]), ==, expected[i][1]);
  }
  g_assert_cmpfloat(cw_level_entity(level, 1)->at.y, ==, 4.5);
}

static const char everything[] =
    LAYER(CSV("1,2,3,1073741828")) "<layer name='b' width='2' height='2' visible='0' "
                                   "offsetx='3'>" CSV(
                                       "0,2,0,0") "</layer>"
                                                  "<imagelayer name='sky'/><objectgroup "
                                                  "name='things' offsety='7'>"
                                                  "<object id='3' name='a &lt;b&gt;' x='5.5' y='9' "
                                                  "width='20' height='8' "
                                                  "rotation='30'><ellipse/></object>"
                                                  "<object id='4' x='40' y='33'><polygon "
                                                  "points='0,0 8.5,0 3,-4'/></object>"
                                                  "<object id='8' gid='2147483650' x='12' y='50' "
                                                  "width='16' height='16'/>"
                                                  "<object id='9' class='Sign' x='1' y='2' "
                                                  "width='9' height='9'><text wrap='1'>a &amp; "
                                                  "b</text><properties>"
                                                  "<property name='ink' type='color' "
                                                  "value='#ff102030'/><property name='to' "
                                                  "type='object' value='3'/>"
                                                  "<property name='f' type='float' "
                                                  "value='2'/><property "
                                                  "name='lines'>one\ntwo</property>"
                                                  "<property name='stats' type='class' "
                                                  "propertytype='Stats'><properties><property "
                                                  "name='hp' type='int' "
                                                  "value='3'/></properties></property>"
                                                  "<property name='all' type='list'><item "
                                                  "type='bool' value='true'/><item "
                                                  "value='x'/></property>"
                                                  "</properties></object></objectgroup>";

static void test_in_and_out(const void *attributes) {
  g_autofree char *path = cw_test_write_map(attributes, everything);
  g_autoptr(CwValue) before = cw_tiled_document_load(path, NULL);
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) imported = cw_test_load_map(path, warnings);
  /* The image layer, the hidden layer, its offset, the tile object's art, the three shapes that
   * give only positions, and the class that no project defines. */
  g_assert_cmpuint(warnings->len, ==, 8);
  g_autofree char *saved = cw_test_path("a.cwlevel");
  g_assert_true(cw_level_save(imported, saved, NULL));
  g_autoptr(CwLevel) level = cw_level_load(saved, &cw_import_loader, NULL);
  cw_test_assert_json(
      cw_value_get(cw_level_entity(level, 9)->values, "properties"),
      "{'ink': '#102030', 'to': 3, 'f': 2, 'lines': 'one\\ntwo', 'stats': {'hp': 3}, "
      "'all': [true, 'x']}");
  for (int is_json = 0; is_json < 2; is_json++) {
    g_autoptr(CwValue) after = exported(level, is_json ? "out.TMJ" : "out.tmx");
    cw_test_assert_json(in_layer(after, 0, "data"),
                        is_json ? "[1, 2, 3, 1073741828]" : "'\\n1,2,\\n3,1073741828\\n  '");
    cw_test_assert_json(in_layer(after, 1, "data"),
                        is_json ? "[0, 2, 0, 0]" : "'\\n0,2,\\n0,0\\n  '");
    for (size_t i = 0; i < 4; i++) {
      const CwValue *was = cw_value_item(in_layer(before, 3, "objects"), i),
                    *is = cw_value_item(in_layer(after, 2, "objects"), i);
      for (size_t j = 0; j < cw_value_count(was); j++)
        if (!g_strv_contains((const char *const[]){"line", "class", "properties", NULL},
                             cw_value_key(was, j)))
          g_assert_true(
              cw_value_equal(cw_value_item(was, j), cw_value_get(is, cw_value_key(was, j))));
      g_assert_cmpstr(cw_tiled_class(is), ==, cw_tiled_class(was));
      g_autoptr(CwValue) old = cw_tiled_properties(was);
      g_autoptr(CwValue) new = cw_tiled_properties(is);
      cw_tiled_note_types(was, old);
      cw_tiled_note_types(is, new);
      g_assert_true(cw_value_equal(old, new));
    }
  }
}

static void test_package_has_the_tile_alone(void) {
  g_autoptr(CwLevel) level = load(SQUARES, LAYER(CSV("4,4,4,4")));
  g_autofree char *path = cw_test_path("a.cwmap");
  g_assert_true(cw_package_save(level, path, NULL, NULL));
  g_autoptr(CwPackage) package = cw_package_load(path, NULL, NULL);
  const CwImage *art = cw_asset_image(
      cw_catalog_material(package->level->catalog, g_quark_from_string("art_3"))->texture);
  g_assert_cmpint(art->width, ==, 32);
  g_assert_cmpmem(art->pixels, 4, ((uint8_t[]){160, 160, 90, 255}), 4);
}

static void test_misspelt_material(void) {
  g_autofree char *path = cw_test_write_map(
      SQUARES,
      LAYER("<properties><property name='side' value='stoen'/></properties>" CSV("1,0,0,0")));
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  cw_level_free(cw_test_load_map(path, warnings));
  g_assert_cmpuint(warnings->len, ==, 1);
  g_assert_nonnull(strstr(warnings->pdata[0], "Did you mean \"stone\"?"));
}

static void test_bad_maps(void) {
  static const char *const cases[][3] = {
      {SQUARES, LAYER(CSV("1,2,3")),
       "map.tmx:4: the layer \"a\": the data has 3 cells, but should have 4"},
      {SQUARES, LAYER(CSV("1,2,3,x")), "must be numbers"},
      {SQUARES, LAYER("<data encoding='base64' compression='zlib'>eJxjZGBg</data>"), "damaged"},
      {SQUARES, LAYER("<data encoding='base64' compression='lzma'/>"), "not \"lzma\""},
      {SQUARES, "<layer width='99999' height='99999'><data/></layer>",
       "more than the 64000000 cells"},
      {SQUARES, "<objectgroup><object x='1,5'/></objectgroup>",
       "map.tmx:4: \"x\" must be a number"},
      {SQUARES, "<objectgroup><object x='1e300'/></objectgroup>", "1,000 km"},
      {SQUARES, "<tileset firstgid='5'/>" LAYER(CSV("1,0,0,0")), "tile 1 is in no tileset"},
      {"orientation='oblique'", "", "not \"oblique\""},
      {"orientation='isometrc'", "", "Did you mean \"isometric\"?"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = cw_test_write_map(cases[i][0], cases[i][1]);
    GError *error = NULL;
    g_assert_null(cw_tiled_load(path, &(CwTiledOptions){0}, &cw_import_loader, &error));
    cw_test_assert_error_says(&error, cases[i][2]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/tiled/encodings", test_encodings);
  g_test_add_func("/tiled/isometric-object", test_isometric_object);
  g_test_add_func("/tiled/hex-flags", test_hex_flags);
  g_test_add_func("/tiled/stagger-modes", test_stagger_modes);
  g_test_add_func("/tiled/infinite-hexes", test_infinite_hexes);
  g_test_add_func("/tiled/template", test_template);
  g_test_add_func("/tiled/class-or-type", test_class_or_type);
  g_test_add_func("/tiled/group-offsets", test_group_offsets);
  g_test_add_func("/tiled/heights", test_heights);
  g_test_add_data_func("/tiled/in-and-out/orthogonal", SQUARES, test_in_and_out);
  g_test_add_data_func("/tiled/in-and-out/hexagonal", HEXES "staggeraxis='x'", test_in_and_out);
  g_test_add_data_func(
      "/tiled/in-and-out/isometric",
      "orientation='isometric' width='2' height='2' tilewidth='32' tileheight='16'",
      test_in_and_out);
  g_test_add_func("/tiled/package-has-the-tile-alone", test_package_has_the_tile_alone);
  g_test_add_func("/tiled/misspelt-material", test_misspelt_material);
  g_test_add_func("/tiled/bad-maps", test_bad_maps);
  return g_test_run();
}
