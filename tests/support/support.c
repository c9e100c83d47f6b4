#include "support/support.h"

#include "base/json.h"
#include "edit/operation.h"
#include "schema/definitions.h"

#include <glib/gstdio.h>
#include <locale.h>

static char *home;

static void remove_tree(const char *path) {
  g_autoptr(GDir) folder =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
  for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *inner = g_build_filename(path, name, NULL);
    remove_tree(inner);
  }
  g_remove(path);
}

static void remove_home(void) {
  remove_tree(home);
}

/* G_TEST_OPTION_ISOLATE_DIRS does much the same, but leaks where LeakSanitizer can't be told. */
void cw_test_init(int *argc, char ***argv) {
  static const char *const variables[] = {"HOME",          "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                          "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"};
  home = g_dir_make_tmp("causeway-test-XXXXXX", NULL);
  g_assert_nonnull(home);
  for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
    g_setenv(variables[i], home, true);
  atexit(remove_home);
  setlocale(LC_CTYPE, "");
  g_test_init(argc, argv, NULL);
}

void cw_test_add_grids(const char *path, GTestDataFunc test) {
  static CwGrid grids[CW_GRID_KINDS];
  for (CwGridKind kind = 0; kind < CW_GRID_KINDS; kind++) {
    grids[kind] = cw_grid(kind, kind == CW_GRID_SQUARE ? 1 : 0.6);
    g_autofree char *name = g_strdup_printf("%s/%s", path, cw_grid_name(kind));
    g_test_add_data_func(name, &grids[kind], test);
  }
}

char *cw_test_path(const char *name) {
  char *path = g_build_filename(home, "files", g_test_get_path(), name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  return path;
}

char *cw_test_write(const char *name, const char *text) {
  char *path = cw_test_path(name);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static char *path_under(const char *variable, const char *name) {
  const char *folder = g_getenv(variable);
  if (!folder)
    g_error("%s is not set; run this through `meson test`", variable);
  return g_build_filename(folder, name, NULL);
}

char *cw_test_source_path(const char *name) {
  return path_under("CW_SOURCE_DIR", name);
}

char *cw_test_build_path(const char *name) {
  return path_under("CW_BUILD_DIR", name);
}

char *cw_test_data_path(const char *name) {
  g_autofree char *beside = cw_test_source_path("../shared/data");
  const char *folder = g_getenv("CW_TEST_DATA");
  g_autofree char *path = g_build_filename(folder ? folder : beside, name, NULL);
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return g_canonicalize_filename(path, NULL);
  g_test_skip_printf("%s is absent", name);
  return NULL;
}

static void set_column(CwLevel *level, CwCell cell, const CwSpan *spans, int count) {
  g_autoptr(GError) error = NULL;
  cw_terrain_set_column(&level->terrain, cell, (CwColumn){spans, count}, &error);
  g_assert_no_error(error);
}

void cw_test_add_slab(CwLevel *level, double x0, double z0, double x1, double z1, double bottom,
                      double top, const char *material) {
  const CwGrid *grid = &level->terrain.grid;
  CwSpan slab = cw_span_flat(grid, cw_units(bottom), cw_units(top), g_quark_from_string(material));
  CW_EACH_CELL (cell, cw_grid_range(grid, (CwBox){{x0, 0, z0}, {x1, 0, z1}})) {
    CwVec3 centre = cw_grid_centre(grid, cell);
    if (centre.x < x0 || centre.x >= x1 || centre.z < z0 || centre.z >= z1)
      continue;
    CwColumn column = cw_terrain_column(&level->terrain, cell);
    CwSpan spans[CW_MAX_SPANS + 1];
    for (int i = 0; i < column.count; i++)
      spans[i] = column.spans[i];
    spans[column.count] = slab;
    set_column(level, cell, spans, column.count + 1);
  }
}

/* Few different heights, so that corners often coincide, which is where meshing goes wrong. */
static void rise(const CwGrid *grid, GRand *random, int16_t *heights) {
  int style = g_rand_int_range(random, 0, 4);
  int highest = cw_heights_highest(grid, heights) + 16 * g_rand_int_range(random, 0, 3);
  for (int corner = 0; style > 0 && corner < grid->corners; corner++)
    heights[corner] =
        (int16_t)(style == 1 ? highest : heights[corner] + 16 * g_rand_int_range(random, 0, 4));
}

void cw_test_random_terrain(CwLevel *level, GRand *random, CwCellRange cells,
                            const char *const *materials) {
  const CwGrid *grid = &level->terrain.grid;
  int kinds = (int)g_strv_length((char **)materials);
  CW_EACH_CELL (cell, cells) {
    CwSpan spans[4];
    int count = 0;
    CwSpan span = cw_span_flat(grid, -64, -64, 0);
    for (int tries = g_rand_int_range(random, 0, 5); tries > 0; tries--) {
      rise(grid, random, span.top);
      memcpy(span.bottom, span.top, sizeof span.top);
      rise(grid, random, span.top);
      span.top_material = span.side_material =
          g_quark_from_string(materials[g_rand_int_range(random, 0, kinds)]);
      if (!cw_heights_equal(span.top, span.bottom))
        spans[count++] = span;
    }
    set_column(level, cell, spans, count);
  }
}

CwValue *cw_test_value(const char *json) {
  g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
  g_autoptr(GError) error = NULL;
  CwValue *value = cw_json_parse(text, "test", 1, &error);
  g_assert_no_error(error);
  return value;
}

CwId cw_test_place(CwLevel *level, const char *json) {
  g_autoptr(CwValue) values = cw_test_value(json);
  g_autoptr(GError) error = NULL;
  CwId id = cw_level_add_entity(level, values, &error);
  g_assert_no_error(error);
  return id;
}

void cw_test_apply(CwLevel *level, const char *lines) {
  g_autofree char *json = g_strdelimit(g_strdup(lines), "'", '"');
  g_autoptr(GError) error = NULL;
  cw_edit_apply_lines(&(CwEdit){level}, json, "test", &(size_t){0}, &error);
  g_assert_no_error(error);
}

void cw_test_define(CwLevel *level, const char *kind, const char *name, const char *json) {
  g_autoptr(CwValue) values = cw_test_value(json);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwValue) checked = cw_definition_check(kind, name, values, CW_UNKNOWN_REFUSE, &error);
  g_assert_no_error(error);
  cw_level_define(level, kind, name, checked);
}

void cw_test_assert_same_file(const CwLevel *a, const CwLevel *b) {
  g_autoptr(GBytes) first = cw_level_format(a, "/");
  g_autoptr(GBytes) second = cw_level_format(b, "/");
  g_assert_cmpstr(g_bytes_get_data(first, NULL), ==, g_bytes_get_data(second, NULL));
}

void cw_test_assert_error_says(GError **error, const char *part) {
  if (!*error || !strstr((*error)->message, part))
    g_error("expected an error that says <%s>, but got <%s>", part,
            *error ? (*error)->message : "none");
  g_clear_error(error);
}

CwLevel *cw_test_kit_level(CwGrid grid, const CwAssetLoader *loader) {
  g_autofree char *path = cw_test_source_path("samples/vale.cwlevel");
  g_autoptr(CwLevel) vale = cw_level_load(path, loader, NULL);
  g_assert_nonnull(vale);
  return cw_level_new_like(vale, grid);
}
