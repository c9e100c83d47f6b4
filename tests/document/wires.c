/* Wires through edits, files and checks. */
#include "document/checks/checker.h"
#include "edit/clip.h"
#include "import/import.h"
#include "support/program.h"
#include "world/wiring.h"

static CwLevel *pair_new(void) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, "{'op': 'place', 'type': 'switch', 'name': 'Lever'}\n"
                       "{'op': 'place', 'type': 'door', 'name': 'Gate', 'at': [3,0,0]}\n"
                       "{'op': 'wire', 'from': 'Lever', 'to': 'Gate', 'delay': 1.5}");
  return level;
}

/* Each as the x of its two ends, such as "0>3 ". */
static void assert_wires(const CwLevel *level, const char *expected) {
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < wiring->wires->len; i++)
    g_string_append_printf(text, "%g>%g ",
                           cw_part_at(cw_wiring_part(wiring, cw_wiring_wire(wiring, i)->from)).x,
                           cw_part_at(cw_wiring_part(wiring, cw_wiring_wire(wiring, i)->to)).x);
  g_assert_cmpstr(text->str, ==, expected);
  g_assert_cmpuint(wiring->loose->len, ==, 0);
}

static void test_renaming(void) {
  g_autoptr(CwLevel) level = pair_new();
  cw_test_apply(level, "{'op': 'place', 'type': 'trigger', 'targets': 'Gate', 'at': [7,0,0]}\n"
                       "{'op': 'set', 'ids': [2], 'name': 'North, \\'old\\' gate'}");
  assert_wires(level, "0>3 7>3 ");
  cw_test_apply(level, "{'op': 'set', 'ids': [2], 'name': null}");
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  g_assert_cmpuint(wiring->loose->len, ==, 2);
}

static void paste(CwLevel *level, const char *ids, double x) {
  g_autoptr(GPtrArray) entities = g_ptr_array_new();
  for (const char *id = ids; *id; id++)
    g_ptr_array_add(entities, (void *)cw_level_entity(level, (CwId)(*id - '0')));
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(CwCell));
  g_autoptr(CwLevel) clip = cw_clip_new(level, cells, INFINITY, entities);
  g_autofree char *text = cw_clip_format(clip);
  g_autoptr(CwValue) operation = cw_operation_new("paste");
  cw_value_set_text(operation, "text", text);
  cw_value_set_point(operation, "from", cw_vec3(0, 0, 0));
  cw_value_set_point(operation, "to", cw_vec3(x, 0, 0));
  g_assert_true(cw_edit_apply(&(CwEdit){level}, operation, NULL));
}

/* A pair is wired to itself, and a cause alone to the old effect. */
static void test_copying(void) {
  g_autoptr(CwLevel) level = pair_new();
  paste(level, "12", 10);
  paste(level, "1", 20);
  assert_wires(level, "0>3 10>13 20>3 ");
}

static void test_prefabs(void) {
  g_autoptr(CwLevel) level = pair_new();
  cw_test_apply(level, "{'op': 'prefab', 'ids': [1, 2], 'name': 'lock', 'origin': [0,0,0]}\n"
                       "{'op': 'place', 'type': 'prefab', 'prefab': 'lock', 'at': [10,0,0]}");
  assert_wires(level, "0>3 10>13 ");
  g_autoptr(GPtrArray) instances = cw_level_entities(level);
  g_autofree char *unpack = g_strdup_printf("{'op': 'unpack', 'ids': [%u, %u]}",
                                            ((const CwEntity *)instances->pdata[0])->id,
                                            ((const CwEntity *)instances->pdata[1])->id);
  cw_test_apply(level, unpack);
  assert_wires(level, "0>3 10>13 ");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"{'op': 'wire', 'from': 'Lever', 'to': 'Gat'}", "no entity is named \"Gat\""},
      {"{'op': 'wire', 'from': 'Lever', 'on': 'enter', 'to': 'Gate'}", "it has on, off"},
      {"{'op': 'wire', 'from': 'Lever', 'to': 'Gate', 'do': 'go'}", "has no action \"go\""},
      {"{'op': 'wire', 'from': 'Lever', 'to': 'Gate', 'delay': -1}", "delay"},
      {"{'op': 'unwire', 'from': 'Gate', 'to': 'Lever'}", "no such wire"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = pair_new();
    g_autoptr(CwValue) operation = cw_test_value(cases[i][0]);
    GError *error = NULL;
    g_assert_false(cw_edit_apply(&(CwEdit){level}, operation, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

static CwLevel *saved_and_loaded(const CwLevel *level, const char *header) {
  g_autofree char *path = cw_test_path("saved.cwlevel"), *text = NULL;
  g_assert_true(cw_level_save(level, path, NULL));
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_nonnull(strstr(text, header));
  CwLevel *loaded = cw_level_load(path, &cw_import_loader, NULL);
  cw_test_assert_same_file(level, loaded);
  return loaded;
}

static void test_files(void) {
  g_autoptr(CwLevel) level = pair_new(), loaded = saved_and_loaded(level, "<level version=\"2\"");
  assert_wires(loaded, "0>3 ");
  cw_test_apply(level,
                "{'op': 'delete', 'ids': [1]}\n{'op': 'place', 'type': 'trigger', 'name': 'T'}\n"
                "{'op': 'wire', 'from': 'T', 'to': 'Gate', 'once': true}");
  g_autoptr(CwLevel) plain = saved_and_loaded(level, "<level version=\"1\"");
  assert_wires(plain, "0>3 ");
}

static void test_through_tiled(void) {
  g_autoptr(CwLevel) level = pair_new();
  cw_test_apply(level, "{'op': 'fill', 'rect': [0,0,4,4]}");
  cw_level_free(saved_and_loaded(level, "<level"));
  cw_value_unref(cw_test_cli(0, "export saved.cwlevel -o saved.tmx"));
  cw_value_unref(cw_test_cli(0, "import saved.tmx -o back.cwlevel"));
  g_autofree char *path = cw_test_path("back.cwlevel");
  g_autoptr(CwLevel) back = cw_level_load(path, &cw_import_loader, NULL);
  assert_wires(back, "0>3 ");
}

/* Names that were free in version 1 stay the user's own. */
static void test_migration(void) {
  g_autofree char *path = cw_test_write(
      "old.cwlevel",
      "<level version=\"1\" grid=\"square\" cell=\"1\">\n"
      "<entity id=\"1\" type=\"prop\" model=\"crate\" extra='{\"health\": \"plenty\"}'/>\n"
      "<entity id=\"2\" type=\"lift\" extra='{\"speed\": \"slow\"}'/>\n</level>\n");
  g_autoptr(CwLevel) old = cw_level_load(path, &cw_import_loader, NULL),
                     level = saved_and_loaded(old, "<level version=\"1\"");
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  g_assert_false(wiring->is_logic);
  g_assert_cmpstr(
      cw_value_get_text(cw_value_get(cw_level_entity(level, 1)->values, "properties"), "health"),
      ==, "plenty");
  g_assert_cmpstr(cw_value_get_text(cw_level_entity(level, 2)->values, "speed"), ==, "slow");
}

static void test_checks(void) {
  static const char *const cases[][2] = {
      {"", "warning unwinnable/"},
      {"{'op': 'set', 'ids': [3], 'key': 'red'}", "error unwinnable/"},
      {"{'op': 'set', 'ids': [3], 'opens': 'use'}", ""},
      {"{'op': 'set', 'ids': [3], 'opens': 'use', 'logic_wires': [{'on': 'opened', 'to': 'Gat', "
       "'do': 'open'}]}",
       "warning wiring/"},
      {"{'op': 'set', 'ids': [3], 'open': true}\n{'op': 'wire', 'from': 3, 'on': 'opened', 'to': "
       "3, 'do': 'close'}\n"
       "{'op': 'wire', 'from': 3, 'on': 'closed', 'to': 3, 'do': 'open'}",
       "warning wire_loop/"},
      {"{'op': 'set', 'ids': [3], 'opens': 'use'}\n{'op': 'carve', 'rect': [4,0,6,4]}", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
    cw_test_apply(level, "{'op': 'fill', 'rect': [0,0,20,4]}\n{'op': 'place', 'type': "
                         "'player_start', 'at': [2,0,2]}\n"
                         "{'op': 'place', 'type': 'goal', 'at': [18,0,2]}\n"
                         "{'op': 'place', 'type': 'door', 'at': [10,0,2], 'yaw': 90, 'size': "
                         "[9,3,0.2], 'open': false}");
    cw_test_apply(level, cases[i][0]);
    g_autoptr(CwChecker) checker = cw_checker_new();
    g_autoptr(GPtrArray) problems = cw_checker_run(checker, level, &(CwCheckOptions){0}, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint j = 0; j < problems->len; j++) {
      const CwProblem *problem = problems->pdata[j];
      g_string_append_printf(found, "%s %s/", cw_severity_name(problem->severity), problem->kind);
    }
    g_assert_cmpstr(found->str, ==, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/wires/renaming", test_renaming);
  g_test_add_func("/wires/copying", test_copying);
  g_test_add_func("/wires/prefabs", test_prefabs);
  g_test_add_func("/wires/refusals", test_refusals);
  g_test_add_func("/wires/files", test_files);
  g_test_add_func("/wires/through-tiled", test_through_tiled);
  g_test_add_func("/wires/migration", test_migration);
  g_test_add_func("/wires/checks", test_checks);
  return g_test_run();
}
