/* Packages: what goes in, that it stands alone, and that a damaged one is refused. */
#include "formats/package.h"
#include "base/file.h"
#include "base/json.h"
#include "formats/archive.h"
#include "formats/image_file.h"
#include "formats/mesh_file.h"
#include "import/import.h"
#include "nav/query/path.h"
#include "sim/npc/swarm.h"
#include "support/support.h"

#include <glib/gstdio.h>

#define ODD_NAME "../<a> \"b\"/é"

static const char *const source_files[] = {"ramp.obj", "ramp.mtl", "paint.png", "note.txt"};

static void define_with_file(CwLevel *level, const char *kind, const char *name, const char *field,
                             const char *file) {
  g_autofree char *path = cw_test_path(file);
  g_autoptr(CwValue) values = cw_value_new_map();
  cw_value_set_text(values, field, path);
  cw_level_define(level, kind, name, values);
}

/* Two floors across a chunk's border, joined by an imported ramp. */
static CwLevel *level_with_files(void) {
  g_free(cw_test_write("ramp.obj", "mtllib ramp.mtl\nv 0 0 -2\nv 0 0 2\nv 4 2 2\nv 4 2 -2\nvt 0 "
                                   "0\nusemtl m\nf 1/1 2/1 3/1 4/1\n"));
  g_free(cw_test_write("ramp.mtl", "newmtl m\nmap_Kd paint.png\n"));
  g_autofree char *note = cw_test_write("note.txt", "Beware"), *png = cw_test_path("paint.png");
  g_autoptr(CwImage) paint = cw_image_new(5, 3);
  g_assert_true(cw_image_save(paint, png, NULL));

  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  define_with_file(level, "model", ODD_NAME, "mesh", "ramp.obj");
  define_with_file(level, "material", "paint", "texture", "paint.png");
  cw_test_define(level, "material", "tinted",
                 "{'base': 'paint', 'color': '#ff8000', 'texture_size': 4}");
  cw_test_define(level, "material", "unused", "{}");
  cw_test_define(level, "agent", "cart", "{'slope': 10}");
  cw_test_define(level, "entity_type", "sign", "{'fields': [{'name': 'text', 'kind': 'file'}]}");
  cw_test_add_slab(level, -8, -4, 0, 4, -1, 0, "tinted");
  cw_test_add_slab(level, 4, -4, 12, 4, -1, 2, "tinted");
  g_autoptr(CwValue) ramp = cw_test_value("{'type': 'prop'}");
  cw_value_set_text(ramp, "model", ODD_NAME);
  g_autoptr(CwValue) sign = cw_test_value("{'type': 'sign'}");
  cw_value_set_text(sign, "text", note);
  g_assert_true(cw_level_add_entity(level, ramp, NULL) && cw_level_add_entity(level, sign, NULL));
  cw_test_place(level, "{'type': 'prefab', 'prefab': 'lit_torch', 'at': [-7, 0, 3]}");
  return level;
}

static GBytes *pack(const CwLevel *level, int threads) {
  g_autoptr(GError) error = NULL;
  GBytes *bytes = cw_package_format(level, &(CwPackageOptions){threads}, &error);
  g_assert_no_error(error);
  return bytes;
}

static CwPackage *unpack(GBytes *bytes, GError **error) {
  g_autofree char *path = cw_test_path("map.cwmap");
  g_assert_true(cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
  return cw_package_load(path, NULL, error);
}

static CwValue *json_in(CwArchive *archive, const char *entry) {
  g_autoptr(GBytes) bytes = cw_archive_read(archive, entry, NULL);
  g_autofree char *text = cw_text_decode(bytes, entry, NULL, NULL);
  return cw_json_parse(text, entry, 1, NULL);
}

static void test_cache_changes_nothing(void) {
  static const char *const edits[] = {
      "",
      "{'op': 'fill', 'rect': [-1, -1, 0, 0], 'bottom': 0, 'top': 1}",
      "{'op': 'fill', 'rect': [0, -1, 1, 0], 'bottom': -1, 'top': 1}",
      "{'op': 'fill', 'rect': [70, 0, 75, 5], 'bottom': -1, 'top': 0, 'material': 'wood'}",
      "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': [72, 0, 2]}",
      "{'op': 'define', 'kind': 'material', 'name': 'tinted', 'color': '#00ff00'}",
      "{'op': 'agent', 'name': 'cart', 'radius': 0.7}",
      "{'op': 'carve', 'rect': [70, 0, 75, 5], 'bottom': -2, 'top': 2}",
  };
  g_autoptr(CwLevel) level = level_with_files();
  g_autoptr(CwPackageCache) cache = cw_package_cache_new();
  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    cw_test_apply(level, edits[i]);
    g_autoptr(GBytes) again = cw_package_format(level, &(CwPackageOptions){.cache = cache}, NULL),
                      fresh = pack(level, 1);
    g_assert_true(g_bytes_equal(again, fresh));
  }
}

static void test_same_bytes(void) {
  g_autoptr(CwLevel) level = level_with_files();
  g_autoptr(GBytes) one = pack(level, 1);
  g_setenv("TZ", "Pacific/Auckland", TRUE);
  g_autoptr(GBytes) four = pack(level, 4);
  g_assert_true(g_bytes_equal(one, four));
}

static void test_stands_alone(void) {
  g_autoptr(CwLevel) level = level_with_files();
  g_autoptr(GBytes) bytes = pack(level, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(source_files); i++) {
    g_autofree char *path = cw_test_path(source_files[i]);
    g_assert_cmpint(g_remove(path), ==, 0);
  }
  GError *error = NULL;
  g_autoptr(CwPackage) package = unpack(bytes, &error);
  g_assert_no_error(error);
  const CwCatalog *catalog = package->level->catalog;
  const CwMaterial *tinted = cw_catalog_material(catalog, g_quark_from_string("tinted"));
  g_assert_cmpint(cw_asset_image(tinted->texture)->width, ==, 5);
  const CwMesh *ramp = cw_asset_mesh(cw_catalog_model(catalog, ODD_NAME)->asset);
  g_assert_cmpint(g_array_index(ramp->surfaces, CwSurface, 0).look.texture->height, ==, 3);
  g_assert_null(cw_catalog_find(catalog, "material", "unused"));
  g_assert_null(cw_catalog_find(catalog, "material", "paint"));

  for (int cart = 0; cart < 2; cart++) {
    g_autoptr(CwNavmesh) navmesh = cw_package_take_navmesh(package, cart ? "cart" : NULL, NULL);
    g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(-4, 0, 0), cw_vec3(8, 2, 0));
    g_assert_cmpint(path->status, ==, cart ? CW_PATH_UNREACHABLE : CW_PATH_REACHED);
    /* The packed level bakes to the packed navmesh. */
    g_autoptr(CwNavmesh) again = cw_navmesh_bake(package->level, cart ? "cart" : NULL, NULL, NULL);
    g_assert_cmpfloat(cw_navmesh_stats(again).area, ==, cw_navmesh_stats(navmesh).area);
  }
  g_assert_null(cw_package_take_navmesh(package, "dwarf", &error));
  cw_test_assert_error_says(&error, "no navmesh for an agent \"dwarf\"");
}

static uint64_t hash_of_siege(const CwLevel *level, const GPtrArray *navmeshes) {
  CwSetup setup = cw_setup_default();
  setup.navmeshes = navmeshes;
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, NULL);
  g_assert_cmpuint(arena->roster->meshes->len, ==, 2);
  for (guint i = 0; navmeshes && i < 2; i++)
    g_assert_null(g_array_index(arena->roster->meshes, CwAgentMesh, i).bake);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  for (int tick = 0; tick < 420; tick++)
    cw_sim_step(sim, &(CwInput){.right = tick > 120 && tick < 150});
  g_assert_cmpfloat(cw_first_player(sim)->health, <, 100);
  return cw_sim_hash(sim);
}

/* With a door in a prefab that a trigger opens, a link, costly ground and a size of NPC's own. */
static void test_plays_without_baking(void) {
  g_autoptr(CwLevel) level = level_with_files();
  cw_test_add_slab(level, -8, 4, 0, 12, -1, 0, "tinted");
  cw_test_define(level, "prefab", "gate",
                 "{'entities': [{'type': 'goal'}, {'type': 'door', "
                 "'name': 'Gate', 'size': [8, 3, 0.2], 'open': false}]}");
  cw_test_place(level, "{'type': 'prefab', 'prefab': 'gate', 'at': [-4, 0, 5]}");
  cw_test_place(level, "{'type': 'player_start', 'at': [-6, 0, 0]}");
  cw_test_place(level, "{'type': 'trigger', 'at': [-3, 0, 0], 'size': [1,2,1], 'targets': 'Gate'}");
  cw_test_place(level, "{'type': 'link', 'at': [5, 2, 3], 'to': [-1, 0, 3]}");
  cw_test_place(level, "{'type': 'volume', 'points': [[0,0,-2], [4,0,-2], [4,0,2], [0,0,2]]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [8, 2, 0], 'count': 5}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-4, 0, 9], 'npc': 'brute'}");
  g_autoptr(GBytes) bytes = pack(level, 0);
  g_autoptr(CwPackage) package = unpack(bytes, NULL);
  g_assert_cmpuint(hash_of_siege(package->level, package->navmeshes), ==,
                   hash_of_siege(level, NULL));
}

/* Reads a collision mesh by the documented layout alone. */
static double volume_in(GBytes *bytes, CwVec3 origin) {
  const uint32_t *header = g_bytes_get_data(bytes, NULL);
  g_assert_cmpmem(header, 8, "CWM1\x0c\0\0\0", 8);
  const float *positions = (const float *)(header + 5);
  const uint32_t *indices = header + 5 + 3 * (size_t)header[2];
  double volume = 0;
  for (size_t i = 0; i < header[3]; i++) {
    CwVec3 corners[3];
    for (size_t j = 0; j < 3; j++) {
      const float *position = positions + 3 * (size_t)indices[3 * i + j];
      corners[j] = cw_add(origin, cw_vec3(position[0], position[1], position[2]));
    }
    volume += cw_dot(corners[0], cw_cross(corners[1], corners[2])) / 6;
  }
  return volume;
}

static void test_scene(void) {
  g_autoptr(CwLevel) level = level_with_files();
  cw_test_add_slab(level, -8, -4, -6, 0, 0, 1, "water");
  g_autoptr(GBytes) bytes = pack(level, 0);
  g_autoptr(CwArchive) archive = cw_archive_open(bytes, "map", NULL);
  g_autoptr(CwValue) scene = json_in(archive, "scene.json");
  double volume = 0;
  for (size_t i = 0; i < cw_value_count(cw_value_get(scene, "terrain")); i++) {
    const CwValue *chunk = cw_value_item(cw_value_get(scene, "terrain"), i);
    g_autoptr(GBytes) mesh =
        cw_archive_read(archive, cw_value_get_text(chunk, "collision_mesh"), NULL);
    volume += volume_in(mesh, cw_value_get_point(chunk, "origin"));
  }
  g_assert_cmpfloat_with_epsilon(volume, 8 * 8 * 1 + 8 * 8 * 3, 1e-6);
  g_assert_cmpuint(cw_value_count(cw_value_get(scene, "props")), ==, 2);
  g_assert_cmpfloat(cw_value_get_point(cw_value_item(cw_value_get(scene, "props"), 1), "origin").x,
                    ==, -7);
  g_assert_nonnull(cw_value_get(cw_value_get(scene, "models"), ODD_NAME));
  g_assert_null(cw_value_get(cw_value_get(scene, "models"), "tree"));
  const char *note = cw_value_get_text(cw_value_item(cw_value_get(scene, "entities"), 1), "text");
  g_autoptr(GBytes) text = cw_archive_read(archive, note, NULL);
  g_assert_cmpmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text), "Beware", 6);
}

static void test_missing_asset_is_told(void) {
  g_autoptr(CwLevel) level = level_with_files();
  define_with_file(level, "material", "paint", "texture", "gone.png");
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_bytes_unref(cw_package_format(level, &(CwPackageOptions){.warnings = warnings}, NULL));
  g_assert_cmpuint(warnings->len, ==, 1);
  g_assert_nonnull(strstr(warnings->pdata[0], "gone.png"));
}

static int compare_names(const void *a, const void *b, void *data) {
  return strcmp(a, b);
}

/* The package with one entry replaced, or removed by NULL; `sign` makes the manifest agree. */
static GBytes *altered(GBytes *bytes, const char *entry, const char *text, bool sign) {
  g_autoptr(CwArchive) archive = cw_archive_open(bytes, "map", NULL);
  g_autoptr(GTree) entries =
      g_tree_new_full(compare_names, NULL, NULL, (GDestroyNotify)g_bytes_unref);
  for (size_t i = 0; i < cw_archive_count(archive); i++)
    g_tree_insert(entries, (char *)cw_archive_name(archive, i),
                  cw_archive_read(archive, cw_archive_name(archive, i), NULL));
  g_tree_remove(entries, entry);
  if (text)
    g_tree_insert(entries, (char *)entry, g_bytes_new(text, strlen(text)));
  if (text && sign) {
    g_autoptr(CwValue) manifest = json_in(archive, CW_PACKAGE_MANIFEST);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    cw_value_set_text((CwValue *)cw_value_get(cw_value_get(manifest, "files"), entry), "sha256",
                      digest);
    g_autofree char *json = cw_json_format(manifest, 0);
    g_tree_insert(entries, CW_PACKAGE_MANIFEST, g_bytes_new(json, strlen(json)));
  }
  return cw_archive_format(entries, (CwArchiveOptions){0}, NULL);
}

static void test_altered_packages(void) {
  static const struct {
    const char *entry, *text;
    bool sign;
    const char *message;
  } cases[] = {
      {"manifest.json", NULL, false, "has no file \"manifest.json\""},
      {"manifest.json", "{\n\"format\": }", false, "map.cwmap: manifest.json:2:"},
      {"manifest.json", "[]", false, "not the manifest of a Causeway package"},
      {"manifest.json", "{\"format\": \"causeway-package\", \"version\": 3}", false, "version 3"},
      {"scene.json", "{}", false, "scene.json: the file doesn't match its checksum"},
      {"scene.json", NULL, false, "has no file \"scene.json\""},
      {"extra.txt", "x", false, "extra.txt: the manifest doesn't list"},
      {"a/../../x", "x", false, "leads outside"},
      {"navmesh/0.navmesh", "MSET", true, "map.cwmap: navmesh/0.navmesh"},
      {"level.cwlevel", "<level version='1' grid='hex' cell='1'>\n<library path='/a'/></level>",
       true, "level.cwlevel:2: a level in a package can't refer to a library"},
  };
  g_autoptr(CwLevel) level = level_with_files();
  g_autoptr(GBytes) sound = pack(level, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    g_autoptr(GBytes) bytes = altered(sound, cases[i].entry, cases[i].text, cases[i].sign);
    g_assert_null(unpack(bytes, &error));
    cw_test_assert_error_says(&error, cases[i].message);
  }
  /* A file beside the package is not the package's to read. */
  g_autoptr(GBytes) bytes = altered(sound, "level.cwlevel",
                                    "<level version='1' grid='hex' cell='1'><define kind='model' "
                                    "name='m' mesh='../ramp.obj'/></level>",
                                    true);
  g_autofree char *path = cw_test_path("map.cwmap");
  cw_package_free(unpack(bytes, NULL));
  g_autoptr(CwPackage) package = cw_package_load(path, &cw_import_loader, NULL);
  CwAsset *asset = cw_catalog_model(package->level->catalog, "m")->asset;
  cw_asset_mesh(asset);
  g_assert_nonnull(cw_asset_failure(asset));
}

static void test_damaged_bytes(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_HEX, 1), NULL);
  cw_test_add_slab(level, 1, 1, 6, 6, -1, 0, "stone");
  g_autoptr(GBytes) sound = pack(level, 0);
  size_t size = g_bytes_get_size(sound), refused = 0;
  for (size_t at = 0; at < size; at += size / 40) {
    GError *error = NULL;
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(sound, 0, at);
    g_assert_null(unpack(cut, &error));
    cw_test_assert_error_says(&error, "map.cwmap: ");
    uint8_t *data = g_memdup2(g_bytes_get_data(sound, NULL), size);
    data[at] ^= 0x55;
    g_autoptr(GBytes) flipped = g_bytes_new_take(data, size);
    /* Some of a ZIP's bytes, such as its dates, mean nothing to a reader. */
    g_autoptr(CwPackage) package = unpack(flipped, NULL);
    refused += !package;
    g_assert_true(!package || package->level->terrain.cell_count == level->terrain.cell_count);
  }
  g_assert_cmpuint(refused, >, 25);
}

static void test_damaged_mesh(void) {
  g_autoptr(CwMesh) box = cw_mesh_new();
  cw_mesh_add_box(box, (CwBox){{0, 0, 0}, {1, 1, 1}}, cw_color(0xffffffff));
  g_autoptr(GBytes) sound = cw_mesh_format(box, NULL, NULL);
  static const struct {
    size_t at;
    const char *message;
  } cases[] = {{0, "not a mesh"},
               {4, "a vertex can't be"},
               {8, "at most"},
               {12, "at most"},
               {16, "the counts come to"},
               {20, "byte 20: a vertex is out of range"},
               {20 + 24 * 12, "byte 308: a triangle has a vertex that"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    char *data = g_memdup2(g_bytes_get_data(sound, NULL), g_bytes_get_size(sound));
    memset(data + cases[i].at, 0xff, 4);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, g_bytes_get_size(sound));
    g_assert_null(cw_mesh_parse(bytes, "box", &(CwMeshFiles){0}, &error));
    cw_test_assert_error_says(&error, cases[i].message);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/package/same-bytes", test_same_bytes);
  g_test_add_func("/package/cache-changes-nothing", test_cache_changes_nothing);
  g_test_add_func("/package/stands-alone", test_stands_alone);
  g_test_add_func("/package/scene", test_scene);
  g_test_add_func("/package/missing-asset-is-told", test_missing_asset_is_told);
  g_test_add_func("/package/altered", test_altered_packages);
  g_test_add_func("/package/damaged-bytes", test_damaged_bytes);
  g_test_add_func("/package/damaged-mesh", test_damaged_mesh);
  g_test_add_func("/package/plays-without-baking", test_plays_without_baking);
  return g_test_run();
}
