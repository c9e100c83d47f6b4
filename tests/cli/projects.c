/* Projects, kits and the nodes of models, from the command line. */
#include "base/file.h"
#include "support/program.h"

#include <glib/gstdio.h>

/* Two floors of 10 by 10 m, side by side. */
static const char yard[] = "o Lawn\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"
                           "o Pond\nv 20 0 10\nv 20 0 0\nf 4 3 5 6\n";

static void run(const char *arguments) {
  cw_value_unref(cw_test_cli(0, arguments));
}

static void edit(const char *level, const char *lines) {
  g_autofree char *arguments = g_strdup_printf("edit %s edits", level);
  cw_test_write_json("edits", lines);
  run(arguments);
}

static char *text_of(const char *name) {
  g_autofree char *path = cw_test_path(name);
  return cw_file_read_text(path, NULL, NULL);
}

static bool holds(const char *name, const char *part) {
  g_autofree char *text = text_of(name);
  return strstr(text, part) != NULL;
}

static CwValue *import_sample_kit(const char *library) {
  g_autofree char *kit = cw_test_source_path("samples/kit");
  g_autofree char *arguments = g_strdup_printf("import '%s' -o %s --strict", kit, library);
  return cw_test_cli(0, arguments);
}

static void make_project(void) {
  run("project game");
  cw_value_unref(import_sample_kit("game/kit.cwlib"));
  g_autofree char *folder = cw_test_path("game/more");
  g_mkdir(folder, 0777);
  for (int i = 0; i < 2; i++) {
    run(i ? "new game/more/b.cwlevel" : "new game/a.cwlevel");
    edit(i ? "game/more/b.cwlevel" : "game/a.cwlevel",
         "{'op':'tile','model':'floor_A','rect':[0,0,8,8]}\n{'op':'place','type':'player_start','"
         "at':[4,0.05,4]}\n"
         "{'op':'place','type':'prop','model':'windmill','at':[20,0,0]}");
  }
}

static void test_kit(void) {
  g_autofree char *deep = cw_test_path("kit/deep");
  g_mkdir_with_parents(deep, 0777);
  g_free(cw_test_write("kit/yard.gltf.obj", yard));
  g_free(cw_test_write("kit/deep/crate.OBJ", "v 0 0 0\nv 0 0 1\nv 1 0 1\nf 1 2 3\n"));
  g_free(cw_test_write("kit/yard.obj", yard));
  g_free(cw_test_write("kit/broken.obj", "f 1 2 3\n"));
  g_autoptr(CwValue) result = cw_test_cli(0, "import kit -o kit.cwlib");
  g_autoptr(CwValue) expected =
      cw_test_value("[{'name':'crate','triangles':1,'clips':[]},{'name':'yard','triangles':4,'"
                    "clips':[]},{'name':'kit_yard','triangles':4,'clips':[]}]");
  g_assert_true(cw_value_equal(cw_value_get(result, "models"), expected));
  g_assert_nonnull(
      strstr(cw_value_text(cw_value_item(cw_value_get(result, "warnings"), 0)), "broken.obj"));
  g_assert_true(holds("kit.cwlib", "\"folder\": \"kit/deep\""));
  /* It takes nothing from the built-in crate, whose shape is a box. */
  g_assert_true(holds("kit.cwlib", "\"collision\": \"mesh\""));

  run("new a.cwlevel");
  edit("a.cwlevel", "{'op':'library','path':'kit.cwlib'}\n{'op':'rename','kind':'model','name':'"
                    "yard','to':'court'}\n"
                    "{'op':'define','kind':'model','name':'court','library':'kit.cwlib','scale':2}"
                    "\n{'op':'split','model':'court','nodes':'Pond','name':'pond'}");
  g_autofree char *edited = text_of("kit.cwlib");
  run("import kit -o kit.cwlib");
  g_autofree char *again = text_of("kit.cwlib");
  g_assert_cmpstr(again, ==, edited);
  cw_test_cli_fails(1, "import kit/broken.obj -o b.cwlib", "broken.obj");
  cw_test_cli_fails(1, "import kit -o b.cwlib --strict", "nothing is written");
  cw_test_cli_fails(1, "import nowhere -o b.cwlib", "nowhere");
  cw_test_cli_fails(2, "import kit -o b.cwlevel", ".cwlib");
  g_assert_null(text_of("b.cwlib"));
}

static void test_clips_are_listed(void) {
  g_autoptr(CwValue) result = import_sample_kit("kit.cwlib");
  const CwValue *models = cw_value_get(result, "models"),
                *last = cw_value_item(models, cw_value_count(models) - 1);
  g_assert_cmpstr(cw_value_get_text(last, "name"), ==, "windmill");
  g_assert_cmpstr(cw_value_text(cw_value_item(cw_value_get(last, "clips"), 0)), ==, "Turn");
  g_assert_cmpuint(cw_value_count(cw_value_get(result, "tilesets")), ==, 2);
}

static void test_check(void) {
  make_project();
  run("check game --strict");
  edit("game/more/b.cwlevel",
       "{'op':'define','kind':'model','name':'windmill','idle_clip':'Spin'}");
  g_free(cw_test_write("game/c.cwlevel", "<level"));
  g_autoptr(CwValue) result = cw_test_cli(1, "check game");
  const CwValue *problems = cw_value_get(result, "problems");
  g_assert_cmpuint(cw_value_count(problems), ==, 2);
  g_assert_cmpstr(cw_value_get_text(cw_value_item(problems, 0), "map"), ==, "game/c.cwlevel");
  g_assert_cmpstr(cw_value_get_text(cw_value_item(problems, 1), "map"), ==, "game/more/b.cwlevel");
  g_assert_cmpstr(cw_value_get_text(cw_value_item(problems, 1), "kind"), ==, "unknown_clip");
  run("check game/a.cwlevel game/more/b.cwlevel");
  cw_test_cli_fails(1, "export game", "c.cwlevel");
  g_autofree char *exported = cw_test_path("game/export");
  g_assert_false(g_file_test(exported, G_FILE_TEST_EXISTS));
  g_free(cw_test_write("game/project.cwproject",
                       "{\"format\": \"causeway-project\", \"version\": 1, \"levls\": \"*\"}"));
  cw_test_cli_fails(1, "check game", "levls");
}

static goffset size_of(const char *name) {
  g_autofree char *path = cw_test_path(name);
  GStatBuf status;
  g_assert_cmpint(g_stat(path, &status), ==, 0);
  return status.st_size;
}

static void test_shared_assets(void) {
  make_project();
  run("export game --strict");
  run("export game/a.cwlevel -o alone.cwmap");
  g_assert_cmpint(size_of("game/export/a.cwmap"), <, size_of("alone.cwmap") / 4);
  g_assert_cmpint(size_of("game/export/assets.cwassets"), <, size_of("alone.cwmap"));
  g_autoptr(CwValue) shared = cw_test_cli(0, "play game/export/b.cwmap --seconds 1 --strict"),
                     alone = cw_test_cli(0, "play alone.cwmap --seconds 1");
  g_assert_cmpstr(cw_value_get_text(shared, "state_hash"), ==,
                  cw_value_get_text(alone, "state_hash"));
  g_autofree char *archive = cw_test_path("game/export/assets.cwassets");
  g_unlink(archive);
  cw_test_cli_fails(1, "info game/export/a.cwmap", "assets.cwassets");
  run("project game --export-format navmesh --export-folder out");
  run("export game");
  run("info game/out/b.navmesh");
}

static void test_across_levels(void) {
  make_project();
  g_autoptr(CwValue) found = cw_test_cli(0, "uses game model floor_A");
  g_assert_cmpuint(cw_value_count(cw_value_get(found, "uses")), ==, 3);
  double most = 0;
  for (size_t i = 0; i < 3; i++)
    most = fmax(most, cw_value_get_number(cw_value_item(cw_value_get(found, "uses"), i), "count"));
  g_assert_cmpfloat(most, ==, 16);
  edit("game/a.cwlevel", "{'op':'rename','kind':'model','name':'floor_A','to':'flags'}\n{'op':'"
                         "replace','kind':'model','name':'windmill','with':'well'}");
  g_assert_false(holds("game/more/b.cwlevel", "floor_A") ||
                 holds("game/more/b.cwlevel", "windmill"));
  run("check game --strict");

  /* Where another level can't follow, nothing is written. */
  edit("game/more/b.cwlevel", "{'op':'define','kind':'model','name':'paving'}");
  cw_test_write_json("edits", "{'op':'rename','kind':'model','name':'flags','to':'paving'}");
  cw_test_cli_fails(1, "edit game/a.cwlevel edits", "b.cwlevel");
  g_assert_false(holds("game/kit.cwlib", "paving") || holds("game/a.cwlevel", "paving"));
}

static double area_of(const char *arguments) {
  g_autoptr(CwValue) result = cw_test_cli(0, arguments);
  return cw_value_get_number(result, "area");
}

static const char *reason_at_pond(void) {
  g_autoptr(CwValue) result = cw_test_cli(0, "why a.cwlevel --at 15,0,5");
  return g_intern_string(cw_value_get_text(result, "reason"));
}

/* The agent keeps its radius and a voxel, 0.6 m, from each edge. */
static void test_nodes(void) {
  const double half = 8.8 * 8.8, whole = 18.8 * 8.8, slack = 6;
  g_free(cw_test_write("yard.obj", yard));
  g_assert_cmpfloat_with_epsilon(area_of("bake yard.obj"), whole, slack);
  g_assert_cmpfloat_with_epsilon(area_of("bake yard.obj --only-nodes 'l*'"), half, slack);
  g_assert_cmpfloat_with_epsilon(area_of("bake yard.obj --node-areas Pond=blocked"), half, slack);
  g_assert_cmpfloat_with_epsilon(area_of("bake yard.obj --bounds -1,-1,-1,5,3,11"), 4 * 8.8, slack);
  run("import yard.obj -o a.cwlevel");
  edit("a.cwlevel", "{'op':'define','kind':'model','name':'yard','unbaked_nodes':'Pond'}");
  g_assert_cmpfloat_with_epsilon(area_of("bake a.cwlevel"), half, slack);
  edit("a.cwlevel", "{'op':'define','kind':'model','name':'yard','unbaked_nodes':null}\n{'op':'"
                    "split','model':'yard','nodes':'Pond','name':'pond'}");
  g_assert_cmpstr(reason_at_pond(), ==, "no_ground");
  edit("a.cwlevel", "{'op':'place','type':'prop','model':'pond'}");
  g_assert_cmpfloat_with_epsilon(area_of("bake a.cwlevel"), whole, slack);
  edit("a.cwlevel", "{'op':'place','type':'bake_bounds','at':[4,-1,5],'size':[12,4,12]}");
  g_assert_cmpfloat_with_epsilon(area_of("bake a.cwlevel"), half, slack);
  g_assert_cmpstr(reason_at_pond(), ==, "blocked_area");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/projects/kit", test_kit);
  g_test_add_func("/projects/clips-are-listed", test_clips_are_listed);
  g_test_add_func("/projects/check", test_check);
  g_test_add_func("/projects/shared-assets", test_shared_assets);
  g_test_add_func("/projects/across-levels", test_across_levels);
  g_test_add_func("/projects/nodes", test_nodes);
  return g_test_run();
}
