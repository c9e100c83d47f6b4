/* Each limit is refused by name, by a program that has 1 GB and 5 seconds. */
#include "schema/schemas.h"
#include "support/program.h"

#include "base/json.h"
#include "edit/operation.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void cap(void *unused) {
  /* A sanitizer reserves terabytes, and is slow. */
#if !defined(__SANITIZE_ADDRESS__)
  setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
  setrlimit(RLIMIT_CPU, &(struct rlimit){5, 5});
#endif
}

static void assert_refused(const char *arguments, const char *says) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli"),
                  *folder = cw_test_path(".");
  g_autofree char *line = g_strconcat("PROGRAM ", arguments, NULL), *complaints = NULL;
  g_auto(GStrv) words = g_strsplit(line, " ", 0);
  g_free(words[0]);
  words[0] = g_strdup(program);
  int status = 0;
  g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, cap, NULL, NULL,
                             &complaints, &status, NULL));
  if (!WIFEXITED(status) || WEXITSTATUS(status) == 0 || !strstr(complaints, says))
    g_error("`%s` ended with 0x%x, and not \"%s\": %s", arguments, status, says, complaints);
}

static void assert_edit_refused(const char *operations, const char *says) {
  cw_value_unref(cw_test_cli(0, "new a.cwlevel --force"));
  cw_test_write_json("a.jsonl", operations);
  assert_refused("edit a.cwlevel a.jsonl", says);
}

static void assert_bake_refused(const char *operations, const char *says) {
  cw_value_unref(cw_test_cli(0, "new a.cwlevel --force"));
  cw_test_write_json("a.jsonl", operations);
  cw_value_unref(cw_test_cli(0, "edit a.cwlevel a.jsonl"));
  assert_refused("bake a.cwlevel --threads 1", says);
}

static void test_terrain(void) {
  assert_edit_refused("{'op':'fill', 'rect':[0,0,8001,8001]}", "64 million");
  assert_edit_refused("{'op':'fill', 'circle':[0,0,900000]}", "64 million");
  assert_edit_refused("{'op':'fill', 'line':[[-900000,0,-900000],[900000,0,900000]], 'radius':200}",
                      "64 million");
  assert_edit_refused("{'op':'ramp', 'from':[-900000,0,0], 'to':[900000,0,0], 'width':60}",
                      "64 million");
  assert_edit_refused("{'op':'fill', 'rect':[0,0,1,1], 'top':513}", "512");
  g_autoptr(GString) floors = g_string_new(NULL);
  for (int i = 0; i <= CW_MAX_SPANS; i++)
    g_string_append_printf(floors, "{'op':'fill', 'rect':[0,0,1,1], 'bottom':%d, 'top':%d}\n",
                           2 * i, 2 * i + 1);
  assert_edit_refused(floors->str, "a.jsonl:65: fill: a column would pass the limit of 64 spans");
}

static void test_entities(void) {
  assert_edit_refused(
      "{'op':'fill', 'rect':[0,0,300,300]}\n"
      "{'op':'scatter', 'rect':[0,0,300,300], 'spacing':0.1, 'entity':{'type':'point'}}",
      "million");
  assert_edit_refused("{'op':'place', 'type':'spawner', 'count':16001}", "16000");
}

/* Prefab "big" has `across` instances of "row", which has a hundred points. */
static GString *prefabs(int across, int instances) {
  GString *text = g_string_new("{'op':'define', 'kind':'prefab', 'name':'row', 'entities':[");
  for (int i = 0; i < 100; i++)
    g_string_append_printf(text, "%s{'type':'point', 'at':[%d,0,0]}", i ? "," : "", i);
  g_string_append(text, "]}\n{'op':'define', 'kind':'prefab', 'name':'big', 'entities':[");
  for (int i = 0; i < across; i++)
    g_string_append_printf(text, "%s{'type':'prefab', 'prefab':'row'}", i ? "," : "");
  g_string_append(text, "]}\n");
  for (int i = 0; i < instances; i++)
    g_string_append(text, "{'op':'place', 'type':'prefab', 'prefab':'big'}\n");
  return text;
}

static void test_parts(void) {
  g_autoptr(GString) placed = prefabs(80, 2000), scattered = prefabs(80, 0);
  assert_edit_refused(placed->str, "16000000 parts");
  g_string_append(scattered,
                  "{'op':'fill', 'rect':[0,0,90,90]}\n{'op':'scatter', 'rect':[0,0,90,90], "
                  "'spacing':1, 'entity':{'type':'prefab', 'prefab':'big'}}");
  assert_edit_refused(scattered->str, "4 million");
  g_autoptr(GString) xml = g_string_new(
      "<level version='1' grid='square' cell='1'><define kind='prefab' name='big' entities='[");
  for (int i = 0; i < 8000; i++)
    g_string_append_printf(xml, "%s{\"type\":\"point\"}", i ? "," : "");
  g_string_append(xml, "]'/>");
  for (int i = 0; i < 2000; i++)
    g_string_append(xml, "<entity type='prefab' prefab='big'/>");
  g_free(cw_test_write("a.cwlevel", g_string_append(xml, "</level>")->str));
  assert_refused("info a.cwlevel", "16000000 parts");
}

/* With NULL, it has nothing to report. */
static void assert_reported(const char *operations, const char *says) {
  cw_value_unref(cw_test_cli(0, "new a.cwlevel --force"));
  g_autofree char *all = g_strconcat(
      "{'op':'fill', 'rect':[0,0,4,4]}\n{'op':'place', 'type':'player_start', 'at':[1,0,1]}\n",
      operations, NULL);
  cw_test_write_json("a.jsonl", all);
  cw_value_unref(cw_test_cli(0, "edit a.cwlevel a.jsonl"));
  if (!says) {
    cw_value_unref(cw_test_cli(0, "check a.cwlevel --strict"));
    return;
  }
  g_autoptr(CwValue) checked = cw_test_cli(1, "check a.cwlevel --strict");
  g_autofree char *problems = cw_json_format(cw_value_get(checked, "problems"), 0);
  g_assert_nonnull(strstr(problems, says));
  assert_refused("export a.cwlevel -o a.cwmap --strict --threads 1", says);
}

static GString *nested(int depth) {
  GString *text = g_string_new(
      "{'op':'define', 'kind':'prefab', 'name':'p1', 'entities':[{'type':'point'}]}\n");
  for (int i = 2; i <= depth; i++)
    g_string_append_printf(text,
                           "{'op':'define', 'kind':'prefab', 'name':'p%d', "
                           "'entities':[{'type':'prefab', 'prefab':'p%d'}]}\n",
                           i, i - 1);
  g_string_append_printf(text, "{'op':'place', 'type':'prefab', 'prefab':'p%d'}", depth);
  return text;
}

static void test_nothing_vanishes(void) {
  g_autoptr(GString) full = prefabs(100, 1), over = prefabs(101, 1), deep = nested(64),
                     deeper = nested(65);
  assert_reported(full->str, NULL);
  assert_reported(over->str, "10,000 parts");
  assert_reported(deep->str, NULL);
  assert_reported(deeper->str, "64 levels");
  assert_reported(
      "{'op':'define', 'kind':'prefab', 'name':'p', 'entities':[{'type':'prefab', 'prefab':'p'}]}\n"
      "{'op':'place', 'type':'prefab', 'prefab':'p'}",
      "holds itself");
  assert_reported("{'op':'place', 'type':'feature', 'pattern':'road', 'points':[[30000,0,0]]}",
                  "20 km");
  assert_reported("{'op':'place', 'type':'spawner', 'at':[2,0,2], 'count':4, 'radius':1}", NULL);
  assert_reported("{'op':'place', 'type':'spawner', 'at':[2,0,2], 'count':50}", "of its 50");
  assert_reported("{'op':'place', 'type':'spawner', 'at':[2,0,2], 'count':50, 'dormant':true}",
                  "of its 50");
  assert_reported("{'op':'place', 'type':'spawner', 'at':[2,0,2], 'count':9000}\n"
                  "{'op':'place', 'type':'spawner', 'at':[2,0,2], 'count':9000}",
                  "18000 NPCs");
}

/* The first line on standard error, after which the program is stopped. Empty if it has none. */
static char *first_complaint(char **words) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli"),
                  *folder = cw_test_path(".");
  words[0] = program;
  GPid child = 0;
  int complaints = 0;
  g_assert_true(g_spawn_async_with_pipes(folder, words, NULL,
                                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                                         cap, NULL, &child, NULL, NULL, &complaints, NULL));
  char line[400] = "";
  g_assert_cmpint(read(complaints, line, sizeof line - 1), >=, 0);
  kill(child, SIGKILL);
  waitpid(child, NULL, 0);
  close(complaints);
  return g_strdup(line);
}

static void test_estimates(void) {
  cw_value_unref(cw_test_cli(0, "new a.cwlevel"));
  cw_test_write_json("a.jsonl", "{'op':'fill', 'rect':[0,0,7000,7000]}");
  g_autofree char *fill = first_complaint((char *[]){NULL, "edit", "a.cwlevel", "a.jsonl", NULL});
  g_assert_nonnull(strstr(fill, "estimate: the shape covers 49 million cells"));
  g_autoptr(GString) many = prefabs(80, 300);
  cw_test_write_json("a.jsonl", many->str);
  g_autofree char *parts = first_complaint((char *[]){NULL, "edit", "a.cwlevel", "a.jsonl", NULL});
  g_assert_nonnull(strstr(parts, "estimate: the level's 2400000 parts"));
  cw_test_write_json("a.jsonl", "{'op':'fill', 'rect':[0,0,500,500]}");
  cw_value_unref(cw_test_cli(0, "edit a.cwlevel a.jsonl"));
  g_autofree char *bake = first_complaint(
      (char *[]){NULL, "bake", "a.cwlevel", "--voxel", "0.01", "--threads", "1", NULL});
  g_assert_nonnull(strstr(bake, "estimate: baking"));

  /* An outline costs only its own cells, so it fits under the cap. */
  cw_value_unref(cw_test_cli(0, "new a.cwlevel --force"));
  cw_test_write_json("a.jsonl", "{'op':'fill', 'rect':[0,0,7000,7000], 'hollow':true}");
  g_autofree char *outline =
      first_complaint((char *[]){NULL, "edit", "a.cwlevel", "a.jsonl", NULL});
  g_autoptr(CwValue) info = cw_test_cli(0, "info a.cwlevel");
  g_assert_cmpstr(outline, ==, "");
  g_assert_cmpfloat(cw_value_get_number(info, "cells"), ==, 4 * 6999);
}

static void test_navmesh(void) {
  assert_bake_refused("[{'op':'fill', 'rect':[0,0,4,4], 'bottom':-501, 'top':-500}, {'op':'fill', "
                      "'rect':[0,0,4,4], 'bottom':499, 'top':500},"
                      "{'op':'agent', 'voxel_height':0.01}]",
                      "voxel");
  assert_bake_refused("[{'op':'place', 'type':'prop', 'model':'crate', 'scale':1000}, "
                      "{'op':'agent', 'radius':0.1, 'height':1, 'voxel':0.02, 'tile':16}]",
                      "tile");
}

static void test_files(void) {
  g_autofree char *brackets = g_strnfill(100000, '[');
  assert_edit_refused(brackets, "64 levels");
  g_free(cw_test_write("a.pgm", "P5 16385 16385 255 "));
  assert_refused("import a.pgm -o b.cwlevel", "16384");
  g_free(cw_test_write(
      "a.ply",
      "ply\nformat ascii 1.0\nelement vertex 900000000\nproperty float x\nproperty float "
      "y\nproperty float z\n"
      "element face 300000000\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n"));
  assert_refused("import a.ply -o b.cwlevel", "20 million");
  g_autofree char *sparse = cw_test_write("a.cwmap", "PK");
  g_assert_cmpint(truncate(sparse, (off_t)CW_MAX_FILE_BYTES + 1), ==, 0);
  assert_refused("info a.cwmap", "4 GiB");
}

/* Nothing that XML can refer to is ever opened. */
static void test_doctype(void) {
  g_autofree char *secret = cw_test_write("secret.txt", "hidden");
  g_autofree char *xml = g_strdup_printf(
      "<!DOCTYPE level [<!ENTITY e SYSTEM 'file://%s'>]>\n"
      "<level version='1' grid='square' cell='1'><row x='0' z='0'>&e;</row></level>",
      secret);
  g_free(cw_test_write("a.cwlevel", xml));
  assert_refused("info a.cwlevel", "DOCTYPE");
}

static bool is_size(const CwField *field) {
  static const char *const names[] = {"cell",       "scale",   "width", "texture_size",
                                      "wavelength", "spacing", "mass",  NULL};
  return g_strv_contains(names, field->name);
}

static int check_numbers(const CwField *fields) {
  static const char *const texts[] = {"nan", "inf", "-inf", "1e999"};
  int checked = 0;
  for (const CwField *field = fields; field && field->name; field++) {
    if (field->kind != CW_FIELD_NUMBER && field->kind != CW_FIELD_INTEGER &&
        field->kind != CW_FIELD_VECTOR)
      continue;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
      g_autoptr(CwValue) number = cw_value_new_number(g_ascii_strtod(texts[i], NULL));
      g_assert_null(cw_field_parse(field, texts[i], NULL));
      g_assert_null(cw_field_check(field, number, NULL));
    }
    g_autoptr(CwValue) zero = is_size(field) ? cw_field_parse(field, "0", NULL) : NULL;
    g_autoptr(CwValue) negative = is_size(field) || g_str_equal(field->name, "radius")
                                      ? cw_field_parse(field, "-1", NULL)
                                      : NULL;
    if (zero || negative)
      g_test_fail_printf("\"%s\" (%s) takes a size that is none", field->name, field->help);
    checked++;
  }
  return checked;
}

static void test_numbers(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  int checked = check_numbers(cw_level_fields) + check_numbers(cw_entity_fields) +
                check_numbers(cw_region_fields);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    checked += check_numbers((*kind)->fields);
  for (const CwOperation *const *operation = cw_operations; *operation; operation++)
    checked += check_numbers((*operation)->schema.fields);
  for (size_t i = 0; i < cw_catalog_type_count(level->catalog); i++)
    checked += check_numbers(cw_catalog_type_at(level->catalog, i)->schema.fields);
  g_assert_cmpint(checked, >, 150);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/limits/terrain", test_terrain);
  g_test_add_func("/limits/entities", test_entities);
  g_test_add_func("/limits/parts", test_parts);
  g_test_add_func("/limits/nothing-vanishes", test_nothing_vanishes);
  g_test_add_func("/limits/estimates", test_estimates);
  g_test_add_func("/limits/navmesh", test_navmesh);
  g_test_add_func("/limits/files", test_files);
  g_test_add_func("/limits/doctype", test_doctype);
  g_test_add_func("/limits/numbers", test_numbers);
  return g_test_run();
}
