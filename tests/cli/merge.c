/* merge, diff and git-setup, as a team meets them. */
#include "base/json.h"
#include "support/program.h"

#define FLOOR "{'op': 'fill', 'rect': [0, 0, 20, 20], 'bottom': -1, 'top': 0}\n"
#define CRATE "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': [2, 0, 2]}\n"
#define GATE "{'op': 'place', 'type': 'door', 'name': 'Gate', 'at': [9, 0, 9]}\n"
#define LEVER(at, door)                                                                            \
  "{'op': 'place', 'type': 'switch', 'at': " at ", 'logic_wires': [{'on': 'on', 'to': '" door      \
  "', 'do': 'open'}]}\n"
#define BRICK "{'op': 'define', 'kind': 'material', 'name': 'old_wall', 'color': '#803020'}\n"
#define PAINT(rect) "{'op': 'paint', 'rect': " rect ", 'material': 'old_wall'}\n"
#define RENAME(to) "{'op': 'rename', 'kind': 'material', 'name': 'old_wall', 'to': '" to "'}\n"

static void run(int status, const char *arguments) {
  cw_value_unref(cw_test_cli(status, arguments));
}

static void edit(const char *level, const char *operations) {
  g_autofree char *arguments = g_strdup_printf("edit %s edits.jsonl", level);
  cw_test_write_json("edits.jsonl", operations);
  run(0, arguments);
}

static char *contents(const char *name) {
  g_autofree char *path = cw_test_path(name);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void copy(const char *from, const char *to) {
  g_autofree char *text = contents(from);
  g_free(cw_test_write(to, text));
}

static void replace(const char *name, const char *old, const char *new) {
  g_autofree char *before = contents(name);
  g_autoptr(GString) text = g_string_new(before);
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  g_free(cw_test_write(name, text->str));
}

static guint count(const char *name, const char *part) {
  g_autofree char *before = contents(name);
  g_autoptr(GString) text = g_string_new(before);
  return g_string_replace(text, part, "", 0);
}

static void branch(const char *base, const char *ours, const char *theirs) {
  run(0, "new base.cwlevel --force");
  edit("base.cwlevel", base);
  copy("base.cwlevel", "ours.cwlevel");
  copy("base.cwlevel", "theirs.cwlevel");
  edit("ours.cwlevel", ours);
  edit("theirs.cwlevel", theirs);
}

static void merge(size_t conflicts) {
  g_autoptr(CwValue) result =
      cw_test_cli(conflicts > 0, "merge base.cwlevel ours.cwlevel theirs.cwlevel -o out.cwlevel");
  g_assert_cmpuint(cw_value_count(cw_value_get(result, "conflicts")), ==, conflicts);
}

static void new_entities(void) {
  branch(FLOOR CRATE, GATE LEVER("[1, 0, 1]", "Gate"),
         "{'op': 'place', 'type': 'door', 'name': 'Gate', 'at': [15, 0, 15]}\n" LEVER("[3, 0, 3]",
                                                                                      "Gate"));
  replace("theirs.cwlevel", "<entity id=\"2\"", "<!-- the back door -->\n<entity id=\"2\"");
  merge(0);
  g_autofree char *path = cw_test_path("out.cwlevel");
  g_autoptr(CwLevel) level = cw_level_load(path, NULL, NULL);
  g_assert_cmpuint(level->entities.count, ==, 5);
  for (CwId door = 2; door <= 4; door += 2) {
    const CwValue *wires = cw_value_get(cw_level_entity(level, door + 1)->values, "logic_wires");
    const char *name = cw_value_get_text(cw_level_entity(level, door)->values, "name");
    g_assert_cmpstr(name, ==, door == 2 ? "Gate" : "Gate 2");
    g_assert_cmpuint(cw_value_count(wires), ==, 1);
    g_assert_cmpstr(cw_value_get_text(cw_value_item(wires, 0), "to"), ==, name);
  }
  g_assert_cmpuint(count("out.cwlevel", "back door -->\n  <entity id=\"4\""), ==, 1);
}

static void groups_and_tiles(void) {
  branch(FLOOR,
         "{'op': 'define', 'kind': 'group', 'name': 'group'}\n"
         "{'op': 'place', 'type': 'point', 'group': 'group'}\n"
         "{'op': 'place', 'type': 'tile', 'model': 'crate', 'at': [5, 0, 5]}",
         "{'op': 'define', 'kind': 'group', 'name': 'group'}\n"
         "{'op': 'place', 'type': 'tile', 'model': 'barrel', 'at': [5, 0, 5]}\n"
         "{'op': 'place', 'type': 'light', 'group': 'group'}");
  merge(1);
  g_assert_cmpuint(count("out.cwlevel", "type=\"tile\""), ==, 1);
  g_assert_cmpuint(count("out.cwlevel", "type=\"light\" group=\"group 2\""), ==, 1);
}

static void renames_meet_new_uses(void) {
  const char *const bases[] = {FLOOR BRICK PAINT("[0, 0, 2, 2]"), FLOOR BRICK};
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(bases); i++) {
    const char *sides[] = {RENAME("cellar"), PAINT("[8, 8, 9, 9]")};
    branch(bases[i / 2], sides[i % 2], sides[1 - i % 2]);
    merge(0);
    edit("base.cwlevel", PAINT("[8, 8, 9, 9]") RENAME("cellar"));
    g_autofree char *merged = contents("out.cwlevel"), *expected = contents("base.cwlevel");
    g_assert_cmpstr(merged, ==, expected);
  }
  branch(FLOOR GATE LEVER("[1, 0, 1]", "Gate"), LEVER("[3, 0, 3]", "Gate"),
         "{'op': 'set', 'ids': [1], 'name': 'Postern'}");
  merge(0);
  g_assert_cmpuint(count("out.cwlevel", "Gate"), ==, 0);
  g_assert_cmpuint(count("out.cwlevel", "Postern"), ==, 3);
}

static void two_names(void) {
  branch(FLOOR BRICK PAINT("[0, 0, 2, 2]"), RENAME("cellar"),
         RENAME("vault") "{'op': 'paint', "
                         "'rect': [8, 8, 9, 9], 'material': 'vault'}");
  merge(1);
  edit("out.cwlevel", "{'op': 'resolve', 'keep': 'theirs'}");
  g_autofree char *merged = contents("out.cwlevel"), *expected = contents("theirs.cwlevel");
  g_assert_cmpstr(merged, ==, expected);
}

static void removed_and_used(void) {
  branch(FLOOR BRICK, PAINT("[8, 8, 9, 9]"),
         "{'op': 'undefine', 'kind': 'material', 'name': 'old_wall'}");
  merge(1);
  g_assert_cmpuint(count("out.cwlevel", "#803020"), ==, 1);
}

static void wires_and_paint(void) {
  branch(FLOOR GATE "{'op': 'place', 'type': 'switch'}",
         "{'op': 'set', 'ids': [2], 'logic_wires': [{'on': 'on', 'to': 'Gate', 'do': 'open'}]}\n"
         "{'op': 'paint', 'rect': [0, 0, 4, 4], 'material': 'sand'}",
         "{'op': 'set', 'ids': [2], 'logic_wires': [{'on': 'on', 'to': 'Gate', 'do': 'close'}]}\n"
         "{'op': 'sculpt', 'rect': [0, 0, 4, 4], 'mode': 'flatten', 'height': 1}");
  merge(0);
  g_assert_cmpuint(count("out.cwlevel", "\"do\""), ==, 2);
  g_assert_cmpuint(count("out.cwlevel", "4*-64:64@sand"), ==, 4);
}

static size_t conflicts_of(const char *level, CwValue **first) {
  g_autofree char *arguments = g_strdup_printf("check %s", level);
  g_autoptr(CwValue) result = cw_test_cli(1, arguments);
  const CwValue *problems = cw_value_get(result, "problems");
  size_t found = 0;
  for (size_t i = 0; i < cw_value_count(problems); i++)
    found += g_str_equal(cw_value_get_text(cw_value_item(problems, i), "kind"), "conflict");
  if (first)
    *first = cw_value_ref(cw_value_item(problems, 0));
  return found;
}

static void real_conflicts(void) {
  branch(FLOOR CRATE GATE "{'op': 'place', 'type': 'player_start', 'at': [15, 0, 3]}",
         "{'op': 'set', 'ids': [1], 'at': [4, 0, 4], 'yaw': 30}\n{'op': 'delete', 'ids': [2]}\n"
         "{'op': 'fill', 'rect': [10, 10, 12, 12], 'bottom': 0, 'top': 1}",
         "{'op': 'set', 'ids': [1], 'at': [6, 0, 6]}\n{'op': 'set', 'ids': [2], 'yaw': 90}\n"
         "{'op': 'erase', 'rect': [10, 10, 12, 12], 'all': true}");
  merge(3);
  for (size_t left = 3; left > 0; left--) {
    g_autoptr(CwValue) problem = NULL;
    g_assert_cmpuint(conflicts_of("out.cwlevel", &problem), ==, left);
    g_assert_cmpuint(cw_value_count(cw_value_get(problem, "at")), ==, 3);
    g_autofree char *fix = cw_json_format(cw_value_get(problem, "other_fix"), 0);
    edit("out.cwlevel", fix);
  }
  run(0, "check out.cwlevel");
  edit("theirs.cwlevel", "{'op': 'set', 'ids': [1], 'yaw': 30}");
  g_autofree char *merged = contents("out.cwlevel"), *expected = contents("theirs.cwlevel");
  g_assert_cmpstr(merged, ==, expected);
}

#define LIBRARY(comment, fields)                                                                   \
  "{'format': 'causeway-library', 'version': 1, 'definitions': {'material': {\n" comment           \
  "\n'tile': {\n" fields "\n}}}}\n"

static void libraries(void) {
  cw_test_write_json("base.cwlib", LIBRARY("// old", "'texture': 'art/a.png'"));
  cw_test_write_json("ours.cwlib",
                     LIBRARY("// old\n// ours", "'texture': 'art/b.png', 'texture_size': 2"));
  cw_test_write_json("theirs.cwlib",
                     LIBRARY("// theirs", "'texture': 'art/c.png', 'color': '#112233'"));
  run(1, "merge base.cwlib ours.cwlib theirs.cwlib -o ours.cwlib");
  g_assert_cmpuint(count("ours.cwlib", "// ours") + count("ours.cwlib", "// theirs"), ==, 2);
  g_assert_cmpuint(count("ours.cwlib", "// old"), ==, 0);
  g_assert_cmpuint(count("ours.cwlib", "\"art/c.png\""), ==, 1);
  run(0, "new a.cwlevel");
  edit("a.cwlevel", FLOOR "{'op': 'library', 'path': 'ours.cwlib'}");
  g_assert_cmpuint(conflicts_of("a.cwlevel", NULL), ==, 1);
  edit("a.cwlevel", "{'op': 'resolve', 'keep': 'theirs'}");
  const char *const kept[] = {"\"art/c.png\"", "#112233", "texture_size", "\"version\": 1"};
  for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
    g_assert_cmpuint(count("ours.cwlib", kept[i]), ==, 1);
  g_assert_cmpuint(count("ours.cwlib", "conflict") + count("ours.cwlib", "b.png"), ==, 0);
  cw_test_cli_fails(1, "merge base.cwlib a.cwlevel theirs.cwlib -o x.cwlib",
                    "a.cwlevel: a level and a library");

  cw_test_write_json("ours.cwlib", LIBRARY("", "<<<<<<< HEAD\n'color': '#000000'\n=======\n"
                                               "'color': '#ffffff'\n>>>>>>> other"));
  g_assert_cmpuint(conflicts_of("a.cwlevel", NULL), ==, 1);
}

static void ids_stay_retired(void) {
  branch(FLOOR CRATE GATE, "{'op': 'delete', 'ids': [2]}", CRATE "{'op': 'delete', 'ids': [3]}");
  merge(0);
  g_assert_cmpuint(count("out.cwlevel", "version=\"1\""), ==, 1);
  edit("out.cwlevel", CRATE);
  g_assert_cmpuint(count("out.cwlevel", "id=\"4\""), ==, 1);
  g_assert_cmpuint(count("out.cwlevel", "last_entity_id"), ==, 0);
}

static void empty_files(void) {
  branch(FLOOR, CRATE, GATE);
  g_free(cw_test_write("base.cwlevel", ""));
  merge(0);
  g_assert_cmpuint(count("out.cwlevel", "<entity"), ==, 2);
  cw_test_cli_fails(1, "merge ours.cwlevel ours.cwlevel base.cwlevel -o x.cwlevel",
                    "base.cwlevel: the file is empty");
  cw_test_cli_fails(1, "diff ours.cwlevel base.cwlevel", "base.cwlevel: the file is empty");
}

/* Returns what it printed. */
static char *git(bool succeeds, const char *arguments) {
  g_autofree char *folder = cw_test_path(".");
  g_autofree char *command =
      g_strconcat("git -c user.name=A -c user.email=a@example.org ", arguments, NULL);
  g_auto(GStrv) words = NULL;
  char *output = NULL;
  int status = 0;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                             &status, NULL));
  g_assert_cmpint(status == 0, ==, succeeds);
  return output;
}

#define LEVEL "'my maps/a.cwlevel'"
#define LEVEL_FILE "my maps/a.cwlevel"

static void commit_branches(const char *ours, const char *theirs) {
  g_autofree char *folder = cw_test_path("my maps");
  g_mkdir_with_parents(folder, 0700);
  g_free(git(true, "init -q -b main"));
  cw_test_write_json("kit.cwlib", LIBRARY("", ""));
  run(0, "new " LEVEL);
  edit(LEVEL, FLOOR CRATE GATE "{'op': 'library', 'path': '../kit.cwlib'}");
  g_free(git(true, "add kit.cwlib " LEVEL));
  g_free(git(true, "commit -qm base"));
  g_free(git(true, "checkout -qb other"));
  edit(LEVEL, theirs);
  g_free(git(true, "commit -qam theirs"));
  g_free(git(true, "checkout -q main"));
  edit(LEVEL, ours);
  g_free(git(true, "commit -qam ours"));
}

#define BARREL(at) "{'op': 'place', 'type': 'prop', 'model': 'barrel', 'at': " at "}\n"

static void as_git_driver(void) {
  commit_branches(BARREL("[1, 0, 5]"), BARREL("[61, 0, 5]"));
  run(0, "git-setup");
  run(0, "git-setup");
  g_assert_cmpuint(count(".gitattributes", "*.cwlevel"), ==, 1);
  g_free(git(true, "merge -q --no-edit other"));
  g_assert_cmpuint(count(LEVEL_FILE, "barrel"), ==, 2);
  g_assert_cmpuint(count(LEVEL_FILE, "path=\"../kit.cwlib\""), ==, 1);
  g_autofree char *changes = git(true, "diff HEAD~1"),
                  *all = git(true, "show --ext-diff HEAD~2 -- " LEVEL);
  g_assert_nonnull(strstr(changes, "Prop 4 (barrel) is added"));
  g_assert_nonnull(strstr(all, "400 cells are added"));
}

static void conflict_in_git(void) {
  commit_branches("{'op': 'set', 'ids': [1], 'yaw': 10}", "{'op': 'set', 'ids': [1], 'yaw': 20}");
  run(0, "git-setup");
  g_free(git(false, "merge -q --no-edit other"));
  g_free(git(true, "diff"));
  g_assert_cmpuint(conflicts_of(LEVEL, NULL), ==, 1);
}

static void git_markers(const void *style) {
  commit_branches(BARREL("[1, 0, 5]") "{'op': 'set', 'ids': [1], 'yaw': 10}",
                  BARREL("[61, 0, 5]") "{'op': 'set', 'ids': [1], 'yaw': 20}");
  g_autofree char *arguments =
      g_strdup_printf("-c merge.conflictStyle=%s merge -q other", (const char *)style);
  g_free(git(false, arguments));
  g_assert_cmpuint(count(LEVEL_FILE, "<<<<<<<"), >, 0);
  g_assert_cmpuint(conflicts_of(LEVEL, NULL), ==, 1);
  edit(LEVEL, "{'op': 'resolve', 'keep': 'theirs'}");
  g_assert_cmpuint(count(LEVEL_FILE, "<<<<<<<"), ==, 0);
  g_assert_cmpuint(count(LEVEL_FILE, "barrel"), ==, 2);
  g_assert_cmpuint(count(LEVEL_FILE, "yaw=\"20\""), ==, 1);
}

static const char *consequence(const CwValue *result, const char *part) {
  const CwValue *all = cw_value_get(result, "consequences");
  for (size_t i = 0; i < cw_value_count(all); i++)
    if (strstr(cw_value_get_text(cw_value_item(all, i), "message"), part))
      return cw_value_get_text(cw_value_item(all, i), "message");
  g_assert_not_reached();
}

static double first_number(const char *message) {
  return g_ascii_strtod(message + strcspn(message, "0123456789"), NULL);
}

static void diff(void) {
  branch(FLOOR CRATE "{'op': 'place', 'type': 'player_start', 'at': [2, 0, 4]}\n"
                     "{'op': 'place', 'type': 'goal', 'name': 'Vault', 'at': [18, 0, 4]}\n" BARREL(
                         "[2, 0, 19]"),
         "{'op': 'fill', 'rect': [10, 0, 11, 16], 'bottom': 0, 'top': 4}\n{'op': 'delete', 'ids': "
         "[1]}\n"
         "{'op': 'set', 'ids': [4], 'yaw': 5}\n{'op': 'place', 'type': 'light'}",
         "{'op': 'fill', 'rect': [10, 0, 11, 20], 'bottom': 0, 'top': 4}");
  g_autoptr(CwValue) detour = cw_test_cli(0, "diff base.cwlevel ours.cwlevel");
  g_autoptr(CwValue) entities = cw_test_value("{'added': [5], 'removed': [1], 'changed': [4]}");
  g_assert_true(cw_value_equal(cw_value_get(detour, "entities"), entities));
  g_assert_cmpfloat(cw_value_get_number(detour, "cells"), ==, 16);
  /* Round the wall's end, which the body keeps 0.4 m from. */
  double longer = hypot(7.6, 12.4) + 1.8 + hypot(6.6, 12.4) - 16;
  g_assert_cmpfloat_with_epsilon(first_number(consequence(detour, "m longer")), longer, 1);

  g_autoptr(CwValue) cut = cw_test_cli(0, "diff base.cwlevel theirs.cwlevel");
  g_assert_nonnull(strstr(consequence(cut, "no longer be reached"), "Vault"));
  consequence(cut, "no longer be won");
  /* With the wall gone, a place sees the other half too. */
  g_autoptr(CwValue) opened = cw_test_cli(0, "diff theirs.cwlevel base.cwlevel");
  g_assert_cmpfloat_with_epsilon(first_number(consequence(opened, "more is exposed")), 19.2 * 10.5,
                                 25);
  g_autoptr(CwValue) same = cw_test_cli(0, "diff base.cwlevel base.cwlevel");
  g_assert_cmpuint(cw_value_count(cw_value_get(same, "consequences")), ==, 0);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/new-entities", new_entities);
  g_test_add_func("/groups-and-tiles", groups_and_tiles);
  g_test_add_func("/renames-meet-new-uses", renames_meet_new_uses);
  g_test_add_func("/two-names", two_names);
  g_test_add_func("/removed-and-used", removed_and_used);
  g_test_add_func("/wires-and-paint", wires_and_paint);
  g_test_add_func("/real-conflicts", real_conflicts);
  g_test_add_func("/libraries", libraries);
  g_test_add_func("/ids-stay-retired", ids_stay_retired);
  g_test_add_func("/empty-files", empty_files);
  g_test_add_func("/git/driver", as_git_driver);
  g_test_add_func("/git/conflict", conflict_in_git);
  g_test_add_data_func("/git/markers", "merge", git_markers);
  g_test_add_data_func("/git/markers-with-base", "diff3", git_markers);
  g_test_add_func("/diff", diff);
  return g_test_run();
}
