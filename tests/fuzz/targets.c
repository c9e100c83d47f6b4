#include "fuzz/targets.h"

#include "base/file.h"
#include "base/json.h"
#include "document/formats.h"
#include "formats/archive.h"
#include "formats/git_markers.h"
#include "formats/library.h"
#include "formats/navmesh_file.h"
#include "formats/package.h"
#include "formats/saved_game.h"
#include "fuzz/network.h"
#include "gen/generator.h"
#include "import/import.h"
#include "merge/conflicts.h"
#include "merge/diff_draw.h"
#include "nav/query/path.h"
#include "net/local_run.h"
#include "world/chunk_mesh.h"
#include "world/ray.h"

#include <glib/gstdio.h>

#define TICKS 20

/* For readers that take a path. It is in a folder of its own, so that it can refer to nothing. */
typedef char Scratch;

static Scratch *scratch_new(GBytes *bytes, const char *name) {
  g_autofree char *folder = g_dir_make_tmp("causeway-fuzz-XXXXXX", NULL);
  char *path = g_build_filename(folder, name, NULL);
  const char *data = g_bytes_get_data(bytes, NULL);
  g_assert_true(g_file_set_contents_full(path, data ? data : "", (gssize)g_bytes_get_size(bytes),
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static void scratch_free(Scratch *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_unlink(path);
  g_rmdir(folder);
  g_free(path);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* It can be saved and opened again, drawn and shot at. */
static bool use_level(const CwLevel *level) {
  if (!level)
    return false;
  g_autoptr(GBytes) saved = cw_level_format(level, "/nowhere");
  g_autoptr(GError) error = NULL;
  g_autoptr(CwLevel) again = cw_level_parse(saved, "saved", "/nowhere", NULL, &error);
  g_assert_no_error(error);
  cw_chunk_mesh_free(cw_chunk_mesh_new(level, (CwCell){0, 0}));
  CwHit hit;
  cw_level_cast(level, (CwRay){{-3, 9, -2}, {0.48, -0.6, 0.64}}, 20, CW_RAY_TERRAIN | CW_RAY_SHAPES,
                &hit);
  return true;
}

static CwLevel *small_level(void) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_HEX, 2), NULL);
  cw_test_add_slab(level, -8, -8, 8, 8, -1, 0, "grass");
  cw_test_place(level, "{'type':'player_start'}");
  cw_test_place(level, "{'type':'dummy', 'at':[0,0,-4]}");
  return level;
}

/* A game's NPCs walk on the navmesh that its package brings. */
static void chase_over(CwNavmesh *navmesh) {
  g_autoptr(CwLevel) level = small_level();
  g_autoptr(GPtrArray) navmeshes = g_ptr_array_new();
  cw_test_place(level, "{'type':'spawner', 'at':[7,0,6], 'count':3, 'radius':1}");
  g_ptr_array_add(navmeshes, navmesh);
  g_autoptr(CwLocalRun) run = cw_local_run_new(
      level, &(CwSetup){.tick_rate = 10, .threads = 1, .navmeshes = navmeshes}, NULL);
  for (int tick = 0; run && tick < TICKS; tick++)
    cw_local_run_tick(run, (CwInput){0}, (CwChannelSettings){0});
}

static bool use_navmesh(CwNavmesh *navmesh) {
  if (!navmesh)
    return false;
  CwBox bounds = cw_navmesh_stats(navmesh).bounds;
  if (!cw_box_is_empty(bounds))
    cw_path_free(cw_path_find(navmesh, cw_mix(bounds.low, bounds.high, 0.1),
                              cw_mix(bounds.low, bounds.high, 0.9)));
  chase_over(navmesh);
  return true;
}

static CwLevel *parse_version(GBytes *text, const char *path, const void *unused, GError **error) {
  return cw_level_parse(text, path, "/nowhere", NULL, error);
}

/* Git's markers hold all three versions in one text. */
static bool read_merge(GBytes *bytes) {
  g_autofree char *text = cw_text_decode(bytes, "merge", NULL, NULL);
  g_autoptr(CwLevel) merged =
      text ? cw_merge_marked(text, "merge", parse_version, NULL, NULL, NULL) : NULL;
  if (!use_level(merged))
    return false;
  g_autoptr(GArray) conflicts = cw_level_conflicts(merged);
  for (guint i = 0; i < conflicts->len; i++)
    g_free(cw_conflict_describe(merged, &g_array_index(conflicts, CwConflict, i)));
  cw_debug_draw_unref(cw_draw_conflicts(merged));
  g_autoptr(CwLevel) resolved = cw_level_copy(merged);
  g_autoptr(CwValue) resolve = cw_test_value("{'op': 'resolve', 'keep': 'theirs'}");
  if (cw_edit_apply(&(CwEdit){resolved}, resolve, NULL))
    use_level(resolved);
  cw_diff_free(cw_diff_new(merged, resolved, NULL));
  return true;
}

static bool read_level(GBytes *bytes) {
  g_autoptr(CwLevel) level = cw_level_parse(bytes, "level", "/nowhere", NULL, NULL);
  return use_level(level);
}

static bool read_library(GBytes *bytes) {
  g_autoptr(Scratch) path = scratch_new(bytes, "a.cwlib");
  g_autoptr(CwValue) library = cw_library_load(path, NULL);
  if (!library)
    return false;
  g_autoptr(CwLevel) level = small_level();
  cw_level_set_definitions(level, library);
  for (size_t i = 0; i < cw_value_count(library); i++) {
    g_autoptr(CwValue) thing = cw_value_count(cw_value_item(library, i)) > 0
                                   ? cw_definition_thing(cw_value_key(library, i),
                                                         cw_value_key(cw_value_item(library, i), 0))
                                   : NULL;
    if (thing)
      cw_level_add_entity(level, thing, NULL);
  }
  cw_world_sync(level, NULL);
  return use_level(level);
}

/* Checksums would stop nearly every change. So the first byte picks an entry of a good package, the
 * rest replaces it, and the manifest is made to agree. Past the last entry, the rest is the file.
 */
static GBytes *package_with(GBytes *bytes) {
  g_autofree char *path = cw_test_source_path("tests/released/package-1.cwmap");
  g_autoptr(GBytes) good = cw_file_read(path, NULL);
  g_autoptr(CwArchive) archive = cw_archive_open(good, path, NULL);
  size_t size = g_bytes_get_size(bytes),
         chosen = size > 0 ? *(const uint8_t *)g_bytes_get_data(bytes, NULL) : SIZE_MAX;
  if (chosen >= cw_archive_count(archive))
    return g_bytes_ref(bytes);
  g_autoptr(GTree) entries = g_tree_new_full((GCompareDataFunc)(void (*)(void))strcmp, NULL, NULL,
                                             (GDestroyNotify)g_bytes_unref);
  for (size_t i = 0; i < cw_archive_count(archive); i++)
    g_tree_insert(entries, (char *)cw_archive_name(archive, i),
                  cw_archive_read(archive, cw_archive_name(archive, i), NULL));
  const char *name = cw_archive_name(archive, chosen);
  GBytes *entry = g_bytes_new_from_bytes(bytes, 1, size - 1);
  g_autofree char *text =
      cw_text_decode(g_tree_lookup(entries, CW_PACKAGE_MANIFEST), path, NULL, NULL);
  g_autoptr(CwValue) manifest = cw_json_parse(text, path, 1, NULL);
  CwValue *listed = (CwValue *)cw_value_get(cw_value_get(manifest, "files"), name);
  if (listed) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, entry);
    cw_value_set_text(listed, "sha256", checksum);
    cw_value_set_number(listed, "size", (double)(size - 1));
  }
  char *json = cw_json_format(manifest, 0);
  g_tree_insert(entries, CW_PACKAGE_MANIFEST, g_bytes_new_take(json, strlen(json)));
  g_tree_insert(entries, (char *)name, entry);
  return cw_archive_format(entries, (CwArchiveOptions){0}, NULL);
}

static bool read_package(GBytes *bytes) {
  g_autoptr(GBytes) file = package_with(bytes);
  g_autoptr(Scratch) path = scratch_new(file, "a.cwmap");
  g_autoptr(CwPackage) package = cw_package_load(path, NULL, NULL);
  for (guint i = 0; package && i < package->navmeshes->len; i++)
    use_navmesh(package->navmeshes->pdata[i]);
  return package && use_level(package->level);
}

/* A sidecar, a zero byte, and the mesh. */
static bool read_navmesh(GBytes *bytes) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size),
             *zero = size > 0 ? memchr(data, 0, size) : NULL;
  if (!zero)
    return false;
  g_autoptr(CwValue) sidecar =
      g_utf8_validate(data, -1, NULL) ? cw_json_parse(data, "sidecar", 1, NULL) : NULL;
  g_autoptr(GBytes) mesh = g_bytes_new(zero + 1, size - (size_t)(zero + 1 - data));
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_parse(mesh, sidecar, "navmesh", NULL);
  return use_navmesh(navmesh);
}

static bool import_as(GBytes *bytes, const char *name) {
  g_autoptr(Scratch) path = scratch_new(bytes, name);
  g_autoptr(CwLevel) level = cw_level_open(path, NULL, NULL);
  return use_level(level);
}

static bool read_obj(GBytes *bytes) {
  return import_as(bytes, "a.obj");
}

static bool read_gltf(GBytes *bytes) {
  return import_as(bytes, "a.gltf");
}

static bool read_tiled(GBytes *bytes) {
  bool is_xml = g_bytes_get_size(bytes) > 0 && *(const char *)g_bytes_get_data(bytes, NULL) == '<';
  return import_as(bytes, is_xml ? "a.tmx" : "a.tmj");
}

/* A height image or a Moving AI map. */
static bool read_grid(GBytes *bytes) {
  return import_as(bytes, "a.pgm") || import_as(bytes, "a.map");
}

/* Between these a shape is within the limits, and so rightly takes minutes. */
static bool asks_much(const CwValue *value) {
  bool much =
      fabs(cw_value_number(value)) > 40 && fabs(cw_value_number(value)) <= CW_MAX_COORDINATE;
  for (size_t i = 0; !much && i < cw_value_count(value); i++)
    much = asks_much(cw_value_item(value, i));
  return much;
}

static bool asks_little(const CwValue *operation, void *data, GError **error) {
  return !asks_much(operation);
}

static bool read_operations(GBytes *bytes) {
  g_autofree char *text = cw_text_decode(bytes, "operations", NULL, NULL);
  if (!text || !cw_json_parse_lines(text, "operations", asks_little, NULL, NULL))
    return false;
  g_autoptr(CwLevel) level = small_level();
  size_t applied = 0;
  return cw_edit_apply_lines(&(CwEdit){level, "/nowhere"}, text, "operations", &applied, NULL) &&
         use_level(level);
}

static bool read_inputs(GBytes *bytes) {
  g_autofree char *text = cw_text_decode(bytes, "inputs", NULL, NULL);
  g_autoptr(CwRecording) recording = text ? cw_recording_parse(text, "inputs", NULL) : NULL;
  g_autoptr(CwLevel) level = recording ? small_level() : NULL;
  g_autoptr(CwLocalRun) run = level ? cw_local_run_new(level, &recording->setup, NULL) : NULL;
  for (uint32_t tick = 0; run && tick < TICKS; tick++)
    cw_local_run_tick(run, cw_recording_cue(recording, tick)->input,
                      cw_recording_cue(recording, tick)->channel);
  return run != NULL;
}

static bool read_saved_game(GBytes *bytes) {
  g_autoptr(CwLevel) level = small_level();
  g_autoptr(CwArena) arena =
      cw_arena_new(level, &(CwSetup){.is_driven = true, .tick_rate = 60, .threads = 1}, NULL);
  g_autoptr(CwSim) sim = cw_saved_game_parse(arena, bytes, false, NULL);
  g_autofree CwInput *inputs = g_new0(CwInput, CW_MOST_PLAYERS);
  for (int tick = 0; sim && tick < TICKS; tick++)
    cw_sim_step(sim, inputs);
  return sim != NULL;
}

/* The bytes are messages of up to 255, each after its length, which reach both ends of a run. */
static bool read_messages(GBytes *bytes) {
  g_autoptr(CwLevel) level = small_level();
  g_autoptr(CwLocalRun) run =
      cw_local_run_new(level, &(CwSetup){.tick_rate = 60, .threads = 1}, NULL);
  size_t size = 0, at = 0;
  const uint8_t *data = g_bytes_get_data(bytes, &size);
  for (int tick = 0; tick < TICKS; tick++) {
    cw_local_run_tick(run, (CwInput){.forward = 1, .fire = true},
                      (CwChannelSettings){.predict = true});
    if (at >= size)
      continue;
    size_t length = MIN(data[at], size - at - 1);
    g_autoptr(GBytes) message = g_bytes_new(data + at + 1, length);
    at += length + 1;
    cw_server_receive(run->connection, message);
    cw_client_receive(run->client, message);
  }
  return run->shots > 0;
}

/* The bytes are the script of a weapon and of an entity. Two runs must end alike. */
static bool read_script(GBytes *bytes) {
  /* Most don't load, and making a level for each would take nearly all the time. */
  g_autofree char *text = cw_text_decode(bytes, "given.lua", NULL, NULL);
  g_autoptr(CwScript) script = text ? cw_script_new("given.lua", text) : NULL;
  if (!script || cw_script_failure(script))
    return false;
  g_autoptr(CwLevel) level = small_level();
  cw_assets_provide_bytes(level->assets, "/given.lua", bytes);
  cw_test_define(level, "weapon", "own",
                 "{'script':'/given.lua', 'fire_time':0, 'cooldown_time':0}");
  cw_test_place(level, "{'type':'script', 'name':'own', 'script':'/given.lua'}");
  cw_test_place(level, "{'type':'timer', 'seconds':0.1, 'running':true, 'repeats':true,"
                       "'logic_wires':[{'on':'fired', 'to':'own', 'do':'run'}]}");
  g_autoptr(CwArena) arena = cw_arena_new(
      level, &(CwSetup){.weapon = g_intern_string("own"), .tick_rate = 60, .threads = 1}, NULL);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  g_autoptr(CwSim) twin = cw_sim_copy(sim);
  int errors = 0;
  for (int tick = 0; tick < TICKS; tick++) {
    CwInput input = {.look = -2, .fire = tick % 4 == 0, .alt_fire = tick % 4 == 2};
    cw_sim_step(sim, &input);
    cw_sim_step(twin, &input);
    CW_EACH_RECORD (CwEvent, event, sim->events)
      errors += event->kind == CW_EVENT_SCRIPT_ERROR;
  }
  g_assert_cmphex(cw_sim_hash(sim), ==, cw_sim_hash(twin));
  return errors == 0;
}

const CwFuzzTarget cw_fuzz_targets[] = {
    {"gltf", read_gltf},
    {"grid", read_grid},
    {"guest", cw_fuzz_guest},
    {"host", cw_fuzz_host},
    {"inputs", read_inputs},
    {"level", read_level},
    {"library", read_library},
    {"merge", read_merge},
    {"messages", read_messages},
    {"navmesh", read_navmesh},
    {"obj", read_obj},
    {"operations", read_operations},
    {"package", read_package},
    {"saved_game", read_saved_game},
    {"script", read_script},
    {"tiled", read_tiled},
    {NULL},
};
