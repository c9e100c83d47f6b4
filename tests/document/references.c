/* Rename, Replace Everywhere and Find Uses within a level, and what a definition takes to a
 * library.
 */
#include "base/json.h"
#include "document/document.h"
#include "document/formats.h"
#include "formats/library.h"
#include "formats/renames.h"
#include "import/import.h"
#include "schema/definitions.h"
#include "support/support.h"

/* Each kind has a definition called "old", which is used in each way that there is. */
static const char tangle[] =
    "{'op':'define','kind':'storey','name':'old'}\n"
    "{'op':'define','kind':'area','name':'old'}\n"
    "{'op':'define','kind':'sound','name':'old'}\n"
    "{'op':'define','kind':'emitter','name':'old'}\n"
    "{'op':'define','kind':'material','name':'old','area':'old','emitter':'old'}\n"
    "{'op':'define','kind':'material','name':'child','base':'old','side':'old'}\n"
    "{'op':'define','kind':'model','name':'old','base':'crate','node_areas':[{'nodes':'*','area':'"
    "old'}]}\n"
    "{'op':'define','kind':'tileset','name':'old','pieces':[{'model':'old','edges':'none,none,none,"
    "none'}]}\n"
    "{'op':'define','kind':'agent','name':'old'}\n"
    "{'op':'define','kind':'weapon','name':'old','base':'rifle'}\n"
    "{'op':'define','kind':'player','name':'old','model':'old'}\n"
    "{'op':'define','kind':'npc','name':'old','agent':'old','weapon':'old','cheer_sound':'old'}\n"
    "{'op':'define','kind':'skill','name':'old'}\n"
    "{'op':'define','kind':'layer','name':'old'}\n"
    "{'op':'define','kind':'group','name':'old'}\n"
    "{'op':'define','kind':'bookmark','name':'old'}\n"
    "{'op':'define','kind':'field','name':'old'}\n"
    "{'op':'define','kind':'rule','name':'old','field':'old','material':'old'}\n"
    "{'op':'define','kind':'pattern','name':'old','plant':'old'}\n"
    "{'op':'define','kind':'pattern','name':'child','shape':'group','children':[{'pattern':'old'}]}"
    "\n"
    "{'op':'define','kind':'entity_type','name':'old','fields':[{'name':'loot','kind':'reference','"
    "choices':'weapon','default':'old'}]}\n"
    "{'op':'define','kind':'prefab','name':'old','entities':[{'type':'prop','model':'old'},{'type':"
    "'old','loot':'old'}]}\n"
    "{'op':'settings','promise_skill':'old','ambience':'old','emitter':'old'}\n"
    "{'op':'fill','rect':[0,0,4,4],'material':'old'}\n"
    "{'op':'area','rect':[0,0,2,2],'area':'old'}\n"
    "{'op':'tile','tileset':'old','rect':[0,0,4,2]}\n"
    "{'op':'place','type':'prefab','prefab':'old','layer':'old','group':'old'}\n"
    "{'op':'place','type':'old'}\n"
    "{'op':'place','type':'spawner','npc':'old'}\n"
    "{'op':'place','type':'player_start','player':'old','loadout':'shotgun, old'}\n";

static CwLevel *level_of(const char *lines) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, lines);
  return level;
}

static char *text_of(const CwLevel *level) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_every_kind(void) {
  g_autoptr(CwLevel) level = level_of(tangle);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    g_autofree char *line =
        g_strdup_printf("{'op':'rename','kind':'%s','name':'old','to':'olf'}", (*kind)->name);
    if (*kind != &cw_world_schema)
      cw_test_apply(level, line);
  }
  g_autoptr(GString) expected = g_string_new(tangle);
  g_string_replace(expected, "old", "olf", 0);
  g_autoptr(CwLevel) born_so = level_of(expected->str);
  g_autofree char *renamed = text_of(level);
  g_assert_null(strstr(renamed, "old"));
  g_assert_true(cw_value_equal(cw_catalog_definitions(level->catalog),
                               cw_catalog_definitions(born_so->catalog)));
  g_assert_cmpuint(level->part_count, ==, born_so->part_count);
}

static double count_uses(const CwLevel *level, const char *kind, const char *name) {
  g_autoptr(CwValue) uses = cw_level_find_uses(level, kind, name);
  double count = 0;
  for (size_t i = 0; i < cw_value_count(uses); i++)
    count += cw_value_get_number(cw_value_item(uses, i), "count");
  return count;
}

static void test_replace(void) {
  g_autoptr(CwLevel) level = level_of(tangle);
  /* The cells, the child and the rule. */
  g_assert_cmpfloat(count_uses(level, "material", "old"), ==, 16 + 2);
  cw_test_apply(level, "{'op':'replace','kind':'material','name':'old','with':'child'}");
  g_assert_cmpfloat(count_uses(level, "material", "old"), ==, 1);
  g_assert_cmpstr(
      cw_value_get_text(cw_catalog_find(level->catalog, "material", "child"), CW_KEY_BASE), ==,
      "old");

  /* The spawner has its type by default, and that has its model from the built-in library. */
  g_autoptr(CwLevel) plain = level_of("{'op':'place','type':'spawner'}\n{'op':'replace','kind':'"
                                      "model','name':'knight','with':'brute'}");
  g_assert_true(cw_level_entity(plain, 1)->parts->model ==
                cw_catalog_model(plain->catalog, "brute"));
  cw_test_apply(plain, "{'op':'replace','kind':'npc','name':'knight','with':'archer'}");
  g_assert_cmpstr(cw_part_text(cw_level_entity(plain, 1)->parts, CW_KEY_NPC), ==, "archer");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"{'op':'rename','kind':'material','name':'old','to':'stone'}", "already"},
      {"{'op':'rename','kind':'material','name':'stoen','to':'x'}", "Did you mean"},
      {"{'op':'rename','kind':'weapon','name':'old','to':'a, b'}", "comma"},
      {"{'op':'rename','kind':'agent','name':'default','to':'x'}", "has to stay"},
      {"{'op':'rename','kind':'entity_type','name':'old','to':'prop'}", "built-in"},
      {"{'op':'replace','kind':'model','name':'old','with':'nothing'}", "no model"},
      {"{'op':'replace','kind':'colour','name':'old','with':'old'}", "no kind"},
  };
  g_autoptr(CwLevel) level = level_of(tangle);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwValue) operation = cw_test_value(cases[i][0]);
    GError *error = NULL;
    g_assert_false(cw_edit_apply(&(CwEdit){level}, operation, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

static void test_needs_go_along(void) {
  g_autoptr(CwLevel) level = level_of(tangle);
  g_autofree char *path = cw_test_path("shared.cwlib");
  g_autofree char *move =
      g_strdup_printf("{'op':'define','kind':'prefab','name':'old','library':'%s'}", path);
  cw_test_apply(level, move);
  const CwValue *library = cw_value_get(cw_level_find_library(level, path), CW_KEY_DEFINITIONS);
  g_autoptr(GString) kinds = g_string_new(NULL);
  for (size_t i = 0; i < cw_value_count(library); i++) {
    g_string_append_printf(kinds, "%s ", cw_value_key(library, i));
    g_assert_null(cw_library_get(level->definitions, cw_value_key(library, i), "old"));
  }
  g_assert_cmpstr(kinds->str, ==, "area entity_type model prefab weapon ");
}

/* Once the library has the new name, no step of the history may be left with the old. */
static void test_undo_past_a_saved_rename(void) {
  g_autofree char *path = cw_test_path("a.cwlevel"), *library = cw_test_path("a.cwlib");
  g_autofree char *lines =
      g_strdup_printf("{'op':'define','kind':'model','name':'old','base':'crate','library':'%s'}\n{"
                      "'op':'place','type':'prop','model':'old'}",
                      library);
  g_autoptr(CwLevel) first = level_of(lines);
  g_assert_true(cw_level_save(first, path, NULL));
  g_autoptr(CwDocument) document = cw_document_new(cw_level_open(path, NULL, NULL), path);
  g_autoptr(CwValue) rename =
      cw_test_value("{'op':'rename','kind':'model','name':'old','to':'new'}");
  g_assert_true(cw_document_apply(document, NULL, rename, NULL));
  cw_document_undo(document);
  g_assert_null(cw_document_level(document)->renames);
  cw_document_redo(document);
  g_autoptr(CwLevel) snapshot = cw_level_copy(cw_document_level(document));
  g_assert_true(cw_level_save_in_project(snapshot, path, NULL));
  cw_document_mark_saved(document, snapshot, path);
  g_assert_false(cw_document_is_modified(document));
  g_assert_null(cw_document_level(document)->renames);
  cw_document_undo(document);
  const CwLevel *level = cw_document_level(document);
  g_assert_nonnull(
      cw_catalog_find(level->catalog, "model", cw_entity_title(cw_level_entity(level, 1))));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/references/every-kind", test_every_kind);
  g_test_add_func("/references/replace", test_replace);
  g_test_add_func("/references/refusals", test_refusals);
  g_test_add_func("/references/needs-go-along", test_needs_go_along);
  g_test_add_func("/references/undo-past-a-saved-rename", test_undo_past_a_saved_rename);
  return g_test_run();
}
