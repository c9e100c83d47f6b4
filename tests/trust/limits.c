/* Each limit is refused by name, by a program that has 1 GB and 5 seconds. */
#include "support/program.h"
#include "world/schemas.h"

#include "document/operation.h"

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
  g_test_add_func("/limits/navmesh", test_navmesh);
  g_test_add_func("/limits/files", test_files);
  g_test_add_func("/limits/doctype", test_doctype);
  g_test_add_func("/limits/numbers", test_numbers);
  return g_test_run();
}
