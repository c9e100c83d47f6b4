/* The command line destroys no file, loses no edit, and says what it couldn't read. */
#include "base/file.h"
#include "formats/image_file.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(const char *arguments) {
  cw_value_unref(cw_test_cli(0, arguments));
}

static void edit(const char *operations) {
  cw_test_write_json("ops.jsonl", operations);
  run("edit a.cwlevel ops.jsonl");
}

static void add_files(CwValue *files, const char *folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
    g_autofree char *sum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : NULL;
    cw_value_set_text(files, path, sum);
    add_files(files, path);
  }
}

/* Every file in the test's folder, with its checksum. */
static CwValue *all_files(void) {
  g_autofree char *folder = cw_test_path(".");
  CwValue *files = cw_value_new_map();
  add_files(files, folder);
  return files;
}

static void assert_writes_nothing(const char *arguments, const char *says) {
  g_autoptr(CwValue) before = all_files();
  cw_test_cli_fails(1, arguments, says);
  g_autoptr(CwValue) after = all_files();
  if (!cw_value_equal(before, after))
    g_error("`%s` changed the folder", arguments);
}

/* A level with a library, a model in use, another that is not, and a texture. */
static void make_project(void) {
  const char *floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl m\nf 1 2 3 4\n";
  g_autofree char *house = g_strconcat("mtllib paint.mtl\n", floor, NULL),
                  *shed = g_strconcat("mtllib planks.mtl\n", floor, NULL);
  g_free(cw_test_write("house.obj", house));
  g_free(cw_test_write("shed.obj", shed));
  g_free(cw_test_write("paint.mtl", "newmtl m\nmap_Kd wall.png\n"));
  g_free(cw_test_write("planks.mtl", "newmtl m\nKd 1 0 0\n"));
  g_autoptr(CwImage) image = cw_image_new(2, 2);
  g_autofree char *wall = cw_test_path("wall.png"), *turf = cw_test_path("turf.png");
  g_assert_true(cw_image_save(image, wall, NULL) && cw_image_save(image, turf, NULL));
  run("import house.obj -o a.cwlevel --strict");
  edit("{'op':'define', 'kind':'model', 'name':'shed', 'mesh':'shed.obj', 'library':'kit.cwlib'}\n"
       "{'op':'define', 'kind':'material', 'name':'turf', 'texture':'turf.png'}\n"
       "{'op':'fill', 'rect':[0,0,9,9], 'material':'turf'}\n"
       "{'op':'place', 'type':'player_start', 'at':[4,0,4]}");
}

static void add_link(int (*make)(const char *, const char *), const char *to, const char *name) {
  g_autofree char *target = cw_test_path(to), *path = cw_test_path(name);
  g_assert_cmpint(make(target, path), ==, 0);
}

static void test_inputs_stay(void) {
  make_project();
  run("export a.cwlevel -o a.cwmap");
  run("export a.cwlevel -o a.tmx");
  add_link(symlink, "house.obj", "soft.obj");
  add_link(link, "house.obj", "hard.obj");
  add_link(symlink, ".", "here");
  add_link(symlink, "kit.cwlib", "linked.navmesh.json");
  cw_test_write_json("s.navmesh.json", "{'op':'agent', 'radius':0.3}");
  cw_test_write_json("inputs", "{'time':0, 'forward':1}");
  static const char *const commands[] = {
      "export a.cwlevel -o house.obj",
      "export a.cwlevel -o here/./house.obj",
      "export a.cwlevel -o soft.obj",
      "export a.cwlevel -o hard.obj",
      "export a.cwlevel -o shed.obj --preset navmesh",
      "export a.cwlevel -o paint.obj",
      "export a.cwlevel -o planks.obj",
      "export house.obj -o house.obj",
      "export a.cwmap -o a.cwmap",
      "export a.tmx -o a.tmx",
      "bake a.cwlevel -o linked.navmesh",
      "bake a.cwlevel --settings s.navmesh.json -o s.navmesh",
      "play a.cwlevel --seconds 0.1 --record a.cwlevel",
      "play a.cwlevel --seconds 0.1 --record kit.cwlib",
      "play a.cwmap --seconds 0.1 --record a.cwmap",
      "play a.cwlevel --seconds 0.1 --inputs inputs --record inputs",
      "spread shotgun --level a.cwlevel -o wall.png",
      "spread shotgun --level a.cwlevel -o turf.png",
      "import a.cwlevel -o a.cwlevel",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    assert_writes_nothing(commands[i], "an input");
  /* An earlier output is no input, nor are the tiles that come out the same again. */
  run("export a.cwlevel -o out.obj");
  run("export a.cwlevel -o out.obj");
  run("import a.tmx -o b.cwlevel");
  run("export b.cwlevel -o a.tmx");
}

static GBytes *read_file(const char *name) {
  g_autofree char *path = cw_test_path(name);
  return cw_file_read(path, NULL);
}

static void test_import_keeps_backups(void) {
  make_project();
  static const char *const rounds[][2] = {{"import shed.obj -o a.cwlevel", "a.cwlevel.bak"},
                                          {"import house.obj -o a.cwlevel", "a.cwlevel.2.bak"}};
  for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
    g_autoptr(GBytes) old = read_file("a.cwlevel");
    g_autoptr(CwValue) result = cw_test_cli(0, rounds[i][0]);
    g_autoptr(GBytes) kept = read_file(rounds[i][1]);
    g_assert_true(g_bytes_equal(old, kept));
    g_assert_cmpstr(cw_value_get_text(result, "backup"), ==, rounds[i][1]);
    g_assert_nonnull(
        strstr(cw_value_text(cw_value_item(cw_value_get(result, "warnings"), 0)), rounds[i][1]));
  }
  g_autoptr(CwValue) same = cw_test_cli(0, "import house.obj -o a.cwlevel --strict");
  g_assert_null(cw_value_get(same, "backup"));
}

static bool warns_of(const CwValue *result, const char *name) {
  const CwValue *warnings = cw_value_get(result, "warnings");
  for (size_t i = 0; i < cw_value_count(warnings); i++)
    if (strstr(cw_value_text(cw_value_item(warnings, i)), name))
      return true;
  return false;
}

static void assert_verbs_warn(const char *name) {
  static const char *const commands[] = {
      "info a.cwlevel",
      "bake a.cwlevel -o b.navmesh",
      "path a.cwlevel --from 2,0,2 --to 5,0,5",
      "why a.cwlevel --at 2,0,2",
      "play a.cwlevel --seconds 0.1 --record b.cwrec",
      "spread shotgun --level a.cwlevel -o b.csv",
      "export a.cwlevel -o b.obj",
      "edit a.cwlevel point.jsonl",
  };
  cw_test_write_json("point.jsonl", "{'op':'place', 'type':'point'}");
  /* The verbs share the search, so one kind of file goes through them all. */
  size_t count = g_str_has_suffix(name, ".cwlib") ? G_N_ELEMENTS(commands) : 2;
  for (size_t i = 0; i < count; i++) {
    g_autofree char *strict = g_strconcat(commands[i], " --strict", NULL);
    assert_writes_nothing(strict, name);
    g_autoptr(CwValue) result = cw_test_cli(0, commands[i]);
    g_assert_true(warns_of(result, name));
  }
}

static void test_warns(const void *name) {
  make_project();
  run("bake a.cwlevel -o sound.navmesh --strict");
  g_autofree char *path = cw_test_path(name);
  /* Any text is a material library, and an unused model isn't read. */
  if (!g_str_has_suffix(name, ".mtl") && !g_str_equal(name, "shed.obj")) {
    g_free(cw_test_write(name, "{"));
    assert_verbs_warn(name);
  }
  g_assert_cmpint(g_unlink(path), ==, 0);
  assert_verbs_warn(name);
}

/* Half of them edit another level, with the same library. */
static void test_edits_at_once(void) {
  enum {
    EDITS = 8
  };
  run("new a.cwlevel");
  run("new b.cwlevel");
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli"),
                  *folder = cw_test_path(".");
  GPid children[EDITS];
  for (int i = 0; i < EDITS; i++) {
    g_autofree char *name = g_strdup_printf("%d.jsonl", i);
    g_autofree char *operations = g_strdup_printf(
        "{'op':'define', 'kind':'material', 'name':'shared', 'properties':{'p%d':1}, "
        "'library':'kit.cwlib'}\n{'op':'place', 'type':'point'}\n{'op':'fill', 'rect':[0,0,99,99]}",
        i);
    cw_test_write_json(name, operations);
    char *words[] = {program, "edit", i % 2 ? "a.cwlevel" : "b.cwlevel", name, NULL};
    g_assert_true(g_spawn_async(folder, words, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &children[i], NULL));
  }
  for (int i = 0; i < EDITS; i++) {
    int status = 0;
    waitpid(children[i], &status, 0);
    g_assert_cmpint(status, ==, 0);
  }
  for (int i = 0; i < 2; i++) {
    g_autofree char *path = cw_test_path(i ? "a.cwlevel" : "b.cwlevel");
    g_autoptr(CwLevel) level = cw_level_load(path, NULL, NULL);
    const CwValue *shared = cw_catalog_find(level->catalog, "material", "shared");
    g_assert_cmpuint(level->entities.count, ==, EDITS / 2);
    g_assert_cmpuint(cw_value_count(cw_value_get(shared, "properties")), ==, EDITS);
  }
}

int main(int argc, char **argv) {
  static const char *const files[] = {"kit.cwlib", "house.obj", "shed.obj",
                                      "paint.mtl", "wall.png",  "turf.png"};
  cw_test_init(&argc, &argv);
  g_test_add_func("/outputs/inputs-stay", test_inputs_stay);
  g_test_add_func("/outputs/import-keeps-backups", test_import_keeps_backups);
  g_test_add_func("/outputs/edits-at-once", test_edits_at_once);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *name = g_strconcat("/outputs/warns/", files[i], NULL);
    g_test_add_data_func(name, files[i], test_warns);
  }
  return g_test_run();
}
