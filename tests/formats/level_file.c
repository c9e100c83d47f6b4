/* .cwlevel and .cwlib: round trips, small diffs, and what is said about broken files. */
#include "base/file.h"
#include "formats/library.h"
#include "support/support.h"

#include <unistd.h>

#define AWKWARD "a b/c;d@e%f <&> \\\"é☃\\\"\\n"
#define HEAD "<level version=\"1\" grid=\"square\" cell=\"1\">\n"

static CwLevel *parse(const char *text, size_t length, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, length);
  return cw_level_parse(bytes, "a.cwlevel", "/", NULL, error);
}

static char *format(const CwLevel *level) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static CwLevel *busy_level(const CwGrid *grid) {
  static const char *const materials[] = {"stone", "water", "a b/c;d@e%f <&> é", NULL};
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  CwLevel *level = cw_level_create(*grid, NULL);
  cw_test_random_terrain(level, random, (CwCellRange){{-3, -2}, {2, 1}}, materials);
  cw_test_add_slab(level, 20, 20, 60, 22, -1, 0, "grass");
  CwSpan styled = cw_span_flat(grid, INT16_MIN, INT16_MAX, g_quark_from_string("wood"));
  styled.side_material = g_quark_from_string("dirt");
  styled.orientation = 3 + CW_ORIENTATION_MIRRORED;
  g_assert_true(
      cw_terrain_set_column(&level->terrain, (CwCell){-900, 7}, (CwColumn){&styled, 1}, NULL));
  cw_test_define(level, "material", "it's <mine>",
                 "{'texture': '/art/a b.png', 'properties': {'x': [1, 'y']}}");
  cw_test_define(level, "entity_type", "chest",
                 "{'fields': [{'name': 'gold coins', 'kind': 'number'}]}");
  cw_test_place(level, "{'type': 'chest', 'gold coins': 0.1, 'name': '" AWKWARD
                       "', 'properties': {'" AWKWARD "': '1'}}");
  cw_test_place(level,
                "{'type': 'spawner', 'at': [0.1, -2, 1e-7], 'scale': [1, 2, 3], 'count': 3}");
  return level;
}

static void count_change(CwCell chunk, CwCellRange cells, void *count) {
  ++*(int *)count;
}

static void test_round_trip(const void *grid) {
  g_autoptr(CwLevel) level = busy_level(grid);
  g_autofree char *text = format(level);
  g_autoptr(CwLevel) again = parse(text, strlen(text), NULL);
  cw_test_assert_same_file(level, again);
  int changes = 0;
  cw_terrain_compare(&level->terrain, &again->terrain, count_change, &changes);
  g_assert_cmpint(changes, ==, 0);
  g_assert_true(cw_value_equal(level->definitions, again->definitions));
  for (CwId id = 1; id <= 2; id++)
    g_assert_true(
        cw_value_equal(cw_level_entity(level, id)->values, cw_level_entity(again, id)->values));
}

static void test_small_edit_is_one_line(const void *grid) {
  g_autoptr(CwLevel) level = busy_level(grid);
  g_autofree char *before = format(level);
  CwSpan span = cw_span_flat(grid, 0, 5, g_quark_from_string("another"));
  g_assert_true(cw_terrain_set_column(&level->terrain, (CwCell){1, 1}, (CwColumn){&span, 1}, NULL));
  g_autofree char *after = format(level);
  g_auto(GStrv) old_lines = g_strsplit(before, "\n", -1);
  g_auto(GStrv) new_lines = g_strsplit(after, "\n", -1);
  g_assert_cmpuint(g_strv_length(old_lines), ==, g_strv_length(new_lines));
  int differing = 0;
  for (size_t i = 0; old_lines[i]; i++)
    differing += !g_str_equal(old_lines[i], new_lines[i]);
  g_assert_cmpint(differing, ==, 1);
}

static void test_every_truncation_is_refused(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  g_autoptr(CwLevel) level = busy_level(&grid);
  g_autofree char *text = format(level);
  for (size_t length = 1; length + 1 < strlen(text); length += 7) {
    GError *error = NULL;
    g_assert_null(parse(text, length, &error));
    g_assert_true(g_regex_match_simple("^a.cwlevel:[1-9][0-9]*: ", error->message, 0, 0));
    cw_test_assert_error_says(&error, "cut short");
  }
}

static void test_broken_levels(void) {
  static const char *const cases[][2] = {
      {"", "a.cwlevel:1: the file is empty"},
      {"{\"level\": 1}", "a.cwlevel:1: this is not an XML file"},
      {"\n<map/>", "a.cwlevel:2: this is not a Causeway level"},
      {"<level version=\"99\" shape=\"new\"/>", "a.cwlevel:1: the level is of version 99"},
      {"<level version=\"1\" grid=\"hex\" cell=\"0\"/>", "a cell's edge must be"},
      {"<!DOCTYPE level [<!ENTITY a 'b'>]>" HEAD "</level>", "the DOCTYPE declares \"a\""},
      {"<!DOCTYPE level SYSTEM 'none.dtd'>" HEAD "<settings title='&a;'/></level>", "Entity 'a'"},
      {HEAD "<settings title='caf\xe9 noir'/></level>", "a.cwlevel:2: the XML is broken"},
      {"<?xml version='1.0' encoding='Shift_JIS'?>" HEAD "<settings title='\xff\xff'/></level>",
       "a.cwlevel:2: the XML is broken"},
      {HEAD "<entty/></level>",
       "a.cwlevel:2: <entty> doesn't belong here. Did you mean \"entity\"?"},
      {HEAD "<entity type=\"point\" at=\"1,nan,2\"/></level>",
       "a.cwlevel:2: \"at\" must be a point"},
      {HEAD "<entity id=\"1\" type=\"point\"/>\n<entity id=\"1\" type=\"point\"/></level>",
       "a.cwlevel:3: two entities"},
      {HEAD "<row x=\"0\" z=\"4\">. 5:1@stone</row></level>",
       "a.cwlevel:2: cell 1,4: a span's bottom is above"},
      {HEAD "<row x=\"0\" z=\"0\">0:9@stone;5:20</row></level>", "two spans overlap"},
      {HEAD "<row x=\"0\" z=\"0\">0:40000@stone</row></level>", "limit of 512 m"},
      {HEAD "<row x=\"0\" z=\"0\">99*0:1@stone</row></level>", "at most 32 cells"},
      {HEAD "<row x=\"0\" z=\"0\">0:1</row></level>", "no material"},
      {HEAD "<row x=\"0\" z=\"0\">0:1,2@stone</row></level>", "a height for each corner"},
      {HEAD "<entity type=point/></level>", "a.cwlevel:2: the XML is broken"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    g_assert_null(parse(cases[i][0], strlen(cases[i][0]), &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

static void test_the_unknown_survives(void) {
  static const char text[] =
      HEAD "<!-- by hand -->\r\n<entity type=\"alien\" mood=\"grim\"/>"
           "<library path=\"gone\\lost.cwlib\"/><entity id=\"4\" type=\"prop\" model=\"lost\"/>"
           "<row z=\"0\" x=\"0\">\n  0:64@lost\n</row></level>";
  g_autoptr(CwLevel) level = parse(text, strlen(text), NULL);
  g_autofree char *saved = format(level);
  g_assert_cmpstr(strstr(saved, "  <library"), ==,
                  "  <library path=\"gone/lost.cwlib\"/>\n"
                  "  <entity id=\"4\" type=\"prop\" model=\"lost\"/>\n"
                  "  <!-- by hand -->\n"
                  "  <entity id=\"5\" type=\"alien\" extra='{\"mood\": \"grim\"}'/>\n"
                  "  <row x=\"0\" z=\"0\">0:64@lost</row>\n</level>\n");
}

static void test_declared_encodings(void) {
  static const char *const cases[][3] = {
      /* What is declared, what the bytes are, and the title. */
      {"ISO-8859-1", "ISO-8859-1", "Château"}, {"windows-1252", "WINDOWS-1252", "“5 €”"},
      {"Shift_JIS", "SHIFT_JIS", "表の城"},    {"ISO-8859-1", "UTF-8", "Château"},
      {"UTF-8", "UTF-16", "Château"},          {"utf-16", "UTF-8", "Château"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf("\n<?xml version='1.0' encoding='%s'?>" HEAD
                                            "<settings title='%s'/></level>",
                                            cases[i][0], cases[i][2]);
    size_t size = 0;
    g_autofree char *bytes = g_convert(text, -1, cases[i][1], "UTF-8", NULL, &size, NULL);
    g_autoptr(CwLevel) level = parse(bytes, size, NULL);
    g_assert_cmpstr(cw_value_get_text(level->settings, "title"), ==, cases[i][2]);
  }
}

static void test_comments_survive(void) {
  static const char text[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                             "<?xml-model href=\"level.rng\"?>\n"
                             "<!-- © us -->\n" HEAD "  <!-- the mood -->\n"
                             "  <settings title=\"a\"/>\n"
                             "  <library path=\"a.cwlib\"/> <!-- shared -->\n"
                             "  <!-- two\n       lines -->\n"
                             "  <define kind=\"material\" name=\"a\"/>\n"
                             "  <!-- <entity type=\"point\"/> -->\n"
                             "  <entity id=\"1\" type=\"point\"/> <!-- keep -->\n"
                             "  <entity id=\"2\" type=\"point\"/>\n"
                             "  <row x=\"0\" z=\"0\">0:64@stone</row> <!-- pillar -->\n"
                             "  <!-- to do -->\n"
                             "</level>\n"
                             "<!-- the end -->\n";
  g_autoptr(CwLevel) level = parse(text, strlen(text), NULL);
  g_autofree char *saved = format(level);
  g_assert_cmpstr(saved, ==, text);

  g_autoptr(CwLevel) edited = cw_level_copy(level);
  cw_level_set_entity(edited, 1, NULL);
  g_autofree char *without = format(edited);
  g_assert_cmpstr(strstr(without, "  <!-- to do"), ==,
                  "  <!-- to do -->\n  <!-- <entity type=\"point\"/> -->\n  <!-- keep -->\n"
                  "</level>\n<!-- the end -->\n");
}

static void test_large_integers(void) {
  static const char text[] =
      HEAD "  <entity id=\"1\" type=\"point\" properties='{\"-1\": [2, \"3\\\"4\", 1e+20], \"id\": "
           "76561198012345679, \"more\": [-9223372036854775807, 0.5, 1000000000000000, "
           "123456789012345678901234567890]}'/>\n</level>\n";
  g_autoptr(CwLevel) level = parse(text, strlen(text), NULL);
  g_autofree char *saved = format(level);
  g_assert_cmpstr(strstr(saved, "<level"), ==, text);
  g_autoptr(CwValue) odd = cw_value_parse_number("9007199254740993");
  g_autoptr(CwValue) even = cw_value_parse_number("9007199254740992");
  g_assert_false(cw_value_equal(odd, even));
}

static void test_symbolic_links(void) {
  static const char text[] =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" HEAD "  <library path=\"near.cwlib\"/>\n"
      "  <library path=\"../far.cwlib\"/>\n  <library path=\"../gone.cwlib\"/>\n</level>\n";
  static const char library[] =
      "{\"format\": \"causeway-library\", \"version\": 1, \"definitions\": {}}";
  g_autofree char *real = cw_test_write("game/levels/a.cwlevel", text);
  g_free(cw_test_write("game/levels/near.cwlib", library));
  g_free(cw_test_write("game/far.cwlib", library));
  g_autofree char *file_link = cw_test_path("b.cwlevel"), *folder_link = cw_test_path("levels");
  g_assert_cmpint(symlink("game/levels/a.cwlevel", file_link), ==, 0);
  g_assert_cmpint(symlink("game/levels", folder_link), ==, 0);
  g_autofree char *through_folder = cw_test_path("levels/a.cwlevel");
  for (int i = 0; i < 2; i++) {
    const char *path = i ? through_folder : file_link;
    g_autoptr(CwLevel) level = cw_level_load(path, NULL, NULL);
    for (size_t j = 0; j < 2; j++)
      g_assert_null(cw_value_get(cw_value_item(level->libraries, j), "failure"));
    g_assert_true(cw_level_save(level, path, NULL));
    g_autofree char *saved = cw_file_read_text(real, NULL, NULL);
    g_assert_cmpstr(saved, ==, text);
  }
  /* The first release wrote paths that start from the link. */
  g_free(cw_test_write("gone.cwlib", library));
  g_free(cw_test_write("game/levels/a.cwlevel", HEAD "<library path='gone.cwlib'/></level>"));
  g_autoptr(CwLevel) old = cw_level_load(file_link, NULL, NULL);
  g_assert_null(cw_value_get(cw_value_item(old->libraries, 0), "failure"));
}

static void test_libraries(void) {
  g_autofree char *path = cw_test_write("art/shared.cwlib", "");
  g_autofree char *texture = cw_test_path("art/moss.png");
  g_autofree char *level_path =
      cw_test_write("a.cwlevel", HEAD "<library path=\"art/shared.cwlib\"/></level>");
  g_autoptr(CwLevel) level = cw_level_load(level_path, NULL, NULL);
  g_assert_nonnull(strstr(cw_value_get_text(cw_value_item(level->libraries, 0), "failure"),
                          "shared.cwlib:1:1: it is empty"));

  g_autofree char *json =
      g_strdup_printf("{'material': {'moss': {'texture': '%s', 'theirs': 1}}}", texture);
  g_autoptr(CwValue) library = cw_test_value(json);
  g_assert_true(cw_library_save(library, path, NULL));
  g_autofree char *saved = cw_file_read_text(path, NULL, NULL);
  g_assert_nonnull(strstr(saved, "\"texture\": \"moss.png\""));
  g_assert_true(cw_level_reload_changed(level));
  g_assert_false(cw_level_reload_changed(level));
  g_assert_true(
      cw_value_equal(cw_value_get(cw_value_item(level->libraries, 0), "definitions"), library));
  g_assert_nonnull(cw_catalog_find(level->catalog, "material", "moss"));
}

static void test_library_keeps_comments(void) {
  g_autofree char *path =
      cw_test_write("a.cwlib", "// © us\r\n{\"format\": \"causeway-library\", \"version\": 1,\n"
                               "\"definitions\": {\"material\": {\n"
                               "/* \"wet\" */ \"b\": {\"base\": \"//\"}, // beside\n"
                               "// removed\n\"c\": {},\n"
                               "\"a\": {\n// dark\n\"color\": \"#000000\"}}}}\n");
  g_autoptr(CwValue) library =
      cw_test_value("{'material': {'a': {'color': '#101010'}, 'b': {'base': '//'}}}");
  for (int i = 0; i < 2; i++) {
    g_assert_true(cw_library_save(library, path, NULL));
    g_autofree char *saved = cw_file_read_text(path, NULL, NULL);
    g_assert_cmpstr(
        saved, ==,
        "// © us\n{\"format\": \"causeway-library\", \"version\": 1, \"definitions\": {\n"
        "  \"material\": {\n    \"a\": {\n      // dark\n      \"color\": \"#101010\"\n"
        "    },\n    /* \"wet\" */\n    \"b\": {\n      // beside\n"
        "      \"base\": \"//\"\n    }\n  }\n}}\n// removed\n");
  }
}

static void test_broken_libraries(void) {
  static const char *const cases[][2] = {
      {"[]", "b.cwlib: this is not a Causeway library"},
      {"{'format': 'causeway-library', 'version': 9}", "b.cwlib: \"version\" is 9, from a later"},
      {"{'format': 'causeway-library', 'version': 1, 'definitions': {'materal': {'a': {}}}}",
       "Did you mean \"material\"?"},
      {"{'format': 'causeway-library', 'version': 1, 'definitions': {'material': {'a': {'color': "
       "1}}}}",
       "material \"a\": \"color\" must be"},
      {"{'format': 'causeway-library',\n'version': 1, 'defin", "b.cwlib:2:"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
    g_autofree char *path = cw_test_write("b.cwlib", text);
    GError *error = NULL;
    g_assert_null(cw_library_load(path, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/level-file/round-trip", test_round_trip);
  cw_test_add_grids("/level-file/small-edit-is-one-line", test_small_edit_is_one_line);
  g_test_add_func("/level-file/every-truncation-is-refused", test_every_truncation_is_refused);
  g_test_add_func("/level-file/broken-levels", test_broken_levels);
  g_test_add_func("/level-file/the-unknown-survives", test_the_unknown_survives);
  g_test_add_func("/level-file/declared-encodings", test_declared_encodings);
  g_test_add_func("/level-file/comments-survive", test_comments_survive);
  g_test_add_func("/level-file/large-integers", test_large_integers);
  g_test_add_func("/level-file/symbolic-links", test_symbolic_links);
  g_test_add_func("/level-file/libraries", test_libraries);
  g_test_add_func("/level-file/library-keeps-comments", test_library_keeps_comments);
  g_test_add_func("/level-file/broken-libraries", test_broken_libraries);
  return g_test_run();
}
