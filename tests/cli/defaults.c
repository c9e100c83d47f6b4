/* Spelling out a stated default changes nothing: for every flag, and every field of an operation,
 * an entity, a definition and the level. */
#include "base/file.h"
#include "base/json.h"
#include "edit/operation.h"
#include "schema/schemas.h"
#include "support/program.h"

#include <glib/gstdio.h>

/* All that a command prints and writes, but for times and ports. `file` may be NULL. */
static char *outcome_of(const char *arguments, const char *file) {
  g_autoptr(CwValue) result = cw_test_cli(0, arguments);
  cw_value_set(result, "bake_ms", NULL);
  cw_value_set(result, "tick_ms", NULL);
  cw_value_set(result, "port", NULL);
  if (file) {
    g_autofree char *path = cw_test_path(file);
    g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    cw_value_set_text(result, "file", checksum);
    g_unlink(path);
  }
  return cw_json_format(result, 0);
}

static char *help_of(const char *verb) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli");
  char *help = NULL, *words[] = {program, (char *)verb, "--help", NULL};
  g_assert_true(
      g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &help, NULL, NULL, NULL));
  return help;
}

static void assert_flags_change_nothing(const char *verb, const char *arguments, const char *file) {
  g_autofree char *help = help_of(verb), *plain = g_strjoin(" ", verb, arguments, NULL);
  g_autoptr(GString) spelt = g_string_new(verb);
  g_autoptr(GRegex) flag = g_regex_new("^  (--\\S+) .* \\[(\\S+)\\]$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(flag, help, 0, &match));
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *setting = g_match_info_expand_references(match, " \\1=\\2", NULL);
    g_string_append(spelt, setting);
  }
  g_string_append_printf(spelt, " %s", arguments);
  g_autofree char *left_out = outcome_of(plain, file), *given = outcome_of(spelt->str, file);
  if (!g_str_equal(left_out, given))
    g_test_fail_printf("`%s` differs from `%s`", plain, spelt->str);
}

static void test_flags(void) {
  static const char *const commands[][3] = {
      {"new", "b.cwlevel", "b.cwlevel"},
      {"generate", "b.cwlevel", "b.cwlevel"},
      {"edit", "a.cwlevel a.jsonl"},
      {"import", "a.obj -o b.cwlevel", "b.cwlevel"},
      {"import", "a.pgm -o b.cwlevel", "b.cwlevel"},
      {"info", "a.cwlevel"},
      {"uses", "a.cwlevel material grass"},
      {"project", "game"},
      {"bake", "a.cwlevel -o b.navmesh", "b.navmesh"},
      {"path", "a.cwlevel --from 2,0,2 --to 9,0,9"},
      {"why", "a.cwlevel --at 0.2,0,2"},
      {"check", "a.cwlevel"},
      {"solve", "a.cwlevel"},
      {"trial", "won.cwlevel"},
      {"explore", "won.cwlevel"},
      {"merge", "a.cwlevel a.cwlevel won.cwlevel -o b.cwlevel", "b.cwlevel"},
      {"diff", "a.cwlevel won.cwlevel"},
      {"export", "a.cwlevel -o b.navmesh", "b.navmesh"},
      {"spread", "shotgun -o b.csv", "b.csv"},
      {"serve", "a.cwlevel --port 0 --seconds 0"},
      {"play", "a.cwlevel --seconds 1 --inputs inputs --record b.cwrec", "b.cwrec"},
      {"render", "a.cwlevel -o b.png", "b.png"},
  };
  cw_value_unref(cw_test_cli(0, "new a.cwlevel"));
  cw_test_write_json("start.jsonl", "{'op':'place', 'type':'player_start', 'at':[5,0,5]}");
  cw_value_unref(cw_test_cli(0, "edit a.cwlevel start.jsonl"));
  cw_test_write_json("a.jsonl", "{'op':'fill', 'rect':[0,0,12,12]}");
  cw_test_write_json("inputs", "{'time':0, 'forward':1, 'fire':true}");
  g_free(cw_test_write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 1 9\nf 1 2 3\n"));
  cw_value_unref(cw_test_cli(0, "new won.cwlevel"));
  cw_test_write_json(
      "won.jsonl",
      "{'op':'fill', 'rect':[0,0,3,4]}\n{'op':'place', 'type':'player_start', 'at':[1,0,3]}\n"
      "{'op':'place', 'type':'goal', 'at':[1,0,1]}");
  cw_value_unref(cw_test_cli(0, "edit won.cwlevel won.jsonl"));
  g_free(cw_test_write("a.pgm", "P5 2 2 255 abcd"));
  g_autofree char *overview = help_of("help");
  g_auto(GStrv) verbs = g_regex_split_simple("\n  (\\w+) ", overview, 0, 0);
  for (guint i = 1; i < g_strv_length(verbs); i += 2) {
    int tried = 0;
    for (size_t j = 0; j < G_N_ELEMENTS(commands); j++)
      if (g_str_equal(commands[j][0], verbs[i])) {
        assert_flags_change_nothing(commands[j][0], commands[j][1], commands[j][2]);
        tried++;
      }
    if (tried == 0)
      g_test_fail_printf("the verb %s needs a command here", verbs[i]);
  }
}

static void spell_out(CwValue *operation, const CwField *fields) {
  g_autoptr(CwValue) defaults = cw_fields_complete(fields, NULL);
  for (size_t i = 0; i < cw_value_count(defaults); i++)
    if (!cw_value_get(operation, cw_value_key(defaults, i)))
      cw_value_set(operation, cw_value_key(defaults, i), cw_value_ref(cw_value_item(defaults, i)));
}

static void spell_out_all(CwValue *operation) {
  const char *name = cw_value_get_text(operation, "op");
  const CwOperation *kind = cw_operation_find(name, NULL);
  spell_out(operation, kind->schema.fields);
  if (kind->takes_region)
    spell_out(operation, cw_region_fields);
  if (g_str_equal(name, "place")) {
    spell_out(operation, cw_entity_fields);
    spell_out(operation,
              cw_builtin_entity_type(cw_value_get_text(operation, "type"))->schema.fields);
  }
  if (g_str_equal(name, "define"))
    spell_out(operation, cw_definition_kind(cw_value_get_text(operation, "kind"), NULL)->fields);
  if (g_str_equal(name, "settings"))
    spell_out(operation, cw_level_fields);
}

/* A level with one of everything. */
static CwValue *sampler(void) {
  CwValue *operations = cw_test_value(
      "[{'op':'settings'}, {'op':'fill', 'rect':[0,0,40,40]},"
      "{'op':'carve', 'circle':[30,30,3]}, {'op':'erase', 'line':[[36,0,3],[36,0,9]]},"
      "{'op':'sculpt', 'circle':[30,20,4]}, {'op':'paint', 'rect':[0,0,4,4], 'material':'wood'},"
      "{'op':'ramp', 'from':[20,0,30], 'to':[20,2,38]},"
      "{'op':'bridge', 'from':[20,2,38], 'to':[10,2,38]},"
      "{'op':'scatter', 'rect':[0,24,12,34], 'entity':{'type':'prop', 'model':'crate'}},"
      "{'op':'define', 'kind':'model', 'name':'x', 'mesh':'builtin:crate'},"
      "{'op':'define', 'kind':'player', 'name':'x'},"
      "{'op':'define', 'kind':'prefab', 'name':'x', 'entities':[{'type':'point'}]},"
      "{'op':'place', 'type':'player_start', 'at':[5,0,5], 'player':'x'}]");
  static const char *const apart[] = {"model", "player", "prefab", "world", "entity_type", NULL};
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    if (g_strv_contains(apart, (*kind)->name))
      continue;
    CwValue *define = cw_test_value("{'op':'define', 'name':'x'}");
    cw_value_set_text(define, "kind", (*kind)->name);
    cw_value_append(operations, define);
  }
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  for (size_t i = 0; i < cw_catalog_type_count(level->catalog); i++) {
    const CwSchema *type = &cw_catalog_type_at(level->catalog, i)->schema;
    if (!cw_builtin_entity_type(type->name))
      continue;
    CwValue *place = cw_operation_new("place");
    CwVec3 at = {3 + 4.0 * (double)(i % 5), 0, 9 + 3.0 * floor((double)i / 5)};
    cw_value_set_text(place, "type", type->name);
    cw_value_set_point(place, "at", at);
    for (const CwField *field = type->fields; field->name; field++) {
      if (field->kind == CW_FIELD_POINT)
        cw_value_set_point(place, field->name, cw_add(at, cw_vec3(2, 0, 0)));
      if (field->kind == CW_FIELD_REFERENCE && field->required)
        cw_value_set_text(place, field->name, "x");
      for (int j = 0; field->kind == CW_FIELD_POINTS && j < 3; j++)
        cw_value_append_to(
            place, field->name,
            cw_value_new_point(cw_add(at, cw_vec3(j > 0 ? 2 : 0, 0, j != 1 ? 2 : 0))));
    }
    cw_value_append(operations, place);
  }
  return operations;
}

static char *behaviour_of(const CwValue *operations) {
  g_autofree char *json = cw_json_format(operations, 0);
  g_free(cw_test_write("a.jsonl", json));
  cw_value_unref(cw_test_cli(0, "new a.cwlevel --force"));
  cw_value_unref(cw_test_cli(0, "edit a.cwlevel a.jsonl"));
  cw_test_write_json("inputs", "{'time':0, 'forward':-1, 'turn':40, 'fire':true}");
  g_autofree char *baked = outcome_of("bake a.cwlevel -o b.navmesh", "b.navmesh"),
                  *solid = outcome_of("export a.cwlevel -o b.obj", "b.obj"),
                  *played = outcome_of("play a.cwlevel --seconds 6 --inputs inputs", NULL),
                  *spread = outcome_of("spread x --level a.cwlevel", NULL);
  return g_strjoin("\n", baked, solid, played, spread, NULL);
}

static void test_fields(void) {
  g_autoptr(CwValue) operations = sampler();
  g_autofree char *left_out = behaviour_of(operations);
  for (size_t i = 0; i < cw_value_count(operations); i++)
    spell_out_all(cw_value_unshare_item(operations, i));
  g_autofree char *given = behaviour_of(operations);
  g_assert_cmpstr(left_out, ==, given);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/defaults/flags", test_flags);
  g_test_add_func("/defaults/fields", test_fields);
  return g_test_run();
}
