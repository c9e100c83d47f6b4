/* A world that changes, through the installed API. */
#include "api/fixture.h"

#include "base/file.h"
#include "base/jobs.h"
#include "nav/bake/tile_data.h"

#include <stdatomic.h>

static double length_of(CausewayQuery *query, CausewayPoint from, CausewayPoint to) {
  const CausewayPath *path = causeway_query_path(query, from, to);
  return path->status == CAUSEWAY_REACHED ? path->length : -1;
}

static void test_doors_and_obstacles(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  double round = 2 * hypot(5, 12.4) + 1;
  g_assert_cmpfloat_with_epsilon(length_of(query, at(15, 5), at(26, 5)), round, 0.7);
  g_assert_true(causeway_world_set_door(world, DOOR, true));
  causeway_world_wait(world);
  g_assert_cmpfloat_with_epsilon(length_of(query, at(15, 5), at(26, 5)), 11, 0.01);

  uint32_t box = causeway_world_add_box(world, at(20.5, 5), (CausewayPoint){1, 2, 3}, 0);
  uint32_t cylinder = causeway_world_add_cylinder(world, at(10, 10), 2, 2);
  causeway_world_wait(world);
  g_assert_cmpfloat_with_epsilon(length_of(query, at(15, 5), at(26, 5)), round, 0.7);
  /* Two tangents and an arc, round the cylinder and the agent's radius. */
  g_assert_cmpfloat_with_epsilon(length_of(query, at(5, 10), at(15, 10)),
                                 2 * sqrt(25 - 2.4 * 2.4) + 2 * 2.4 * asin(2.4 / 5), 0.25);
  g_assert_true(causeway_world_remove(world, box) && causeway_world_remove(world, cylinder));
  g_assert_false(causeway_world_remove(world, box));
  g_assert_false(causeway_world_set_door(world, START, true));
  causeway_world_wait(world);
  g_assert_cmpfloat_with_epsilon(length_of(query, at(15, 5), at(26, 5)), 11, 0.01);
}

static void test_all_or_none(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  causeway_world_poll(world);
  g_assert_false(
      causeway_world_edit(world, "{\"op\": \"delete\", \"ids\": [2]}\n{\"op\": \"fil\"}"));
  g_assert_nonnull(strstr(causeway_error(), "operations:2"));
  causeway_world_wait(world);
  g_assert_cmpuint(causeway_world_poll(world), ==, 0);

  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  edit_world(world, "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': [9, 0, 9], 'scale': "
                    "[1000, 1, 1000]}\n"
                    "{'op': 'agent', 'name': 'default', 'voxel': 0.01, 'tile': 8}");
  g_assert_false(causeway_world_is_sound(world));
  g_assert_true(causeway_query_reaches(query, at(5, 5), at(35, 5)));
}

/* The game's own copy of the tiles, kept up from the polls alone: x,z -> GBytes. */
static void mirror(CausewayWorld *world, CausewayQuery *query, GHashTable *tiles) {
  for (size_t i = 0, count = causeway_world_poll(world); i < count; i++) {
    const CausewayChange *change = causeway_world_change(world, i);
    const CausewayTile *tile = change->kind == CAUSEWAY_CHANGED_TILE
                                   ? causeway_query_tile(query, change->x, change->z)
                                   : NULL;
    g_autofree char *key = g_strdup_printf("%d,%d", change->x, change->z);
    if (tile && tile->bytes)
      g_hash_table_insert(tiles, g_steal_pointer(&key), g_bytes_new(tile->bytes, tile->byte_count));
    else if (tile)
      g_hash_table_remove(tiles, key);
  }
}

static void assert_same_as_baked(GHashTable *tiles) {
  cw_value_unref(cw_test_cli(0, "bake yard.cwlevel -o yard.navmesh"));
  g_autofree char *path = cw_test_path("yard.navmesh");
  g_autoptr(GBytes) file = cw_file_read(path, NULL);
  const char *next = g_bytes_get_data(file, NULL);
  int32_t head[3], entry[2];
  memcpy(head, next, sizeof head);
  next += sizeof head + sizeof(CwTileLattice);
  g_assert_cmpuint(g_hash_table_size(tiles), ==, head[2]);
  for (int i = 0; i < head[2]; i++, next += sizeof entry + entry[1]) {
    CwTileHeader header;
    memcpy(entry, next, sizeof entry);
    memcpy(&header, next + sizeof entry, sizeof header);
    g_autofree char *key = g_strdup_printf("%d,%d", header.x, header.z);
    GBytes *own = g_hash_table_lookup(tiles, key);
    g_assert_cmpmem(g_bytes_get_data(own, NULL), g_bytes_get_size(own), next + sizeof entry,
                    entry[1]);
  }
}

static char *random_edit(GRand *random) {
  int x = g_rand_int_range(random, 8, 36), z = g_rand_int_range(random, 0, 18);
  switch (g_rand_int_range(random, 0, 6)) {
  case 0:
    return g_strdup_printf("{'op': 'carve', 'rect': [%d, %d, %d, %d], 'bottom': %d, 'top': 4}\n", x,
                           z, x + 3, z + 2, -(x % 2));
  case 1:
    return g_strdup_printf("{'op': 'fill', 'rect': [%d, %d, %d, %d], 'bottom': -1, 'top': %g}\n", x,
                           z, x + 2, z + 3, 0.4 * (z % 4));
  case 2:
    return g_strdup_printf(
        "{'op': 'place', 'type': 'prop', 'model': 'boulder', 'at': [%d, 0, %d]}\n", x, z);
  case 3:
    return g_strdup_printf(
        "{'op': 'place', 'type': 'link', 'at': [%d, 0, %d], 'to': [%d, 0, %d]}\n", x, z, x + 3, z);
  case 4:
    return g_strdup_printf("{'op': 'place', 'type': 'blocker', 'at': [%d, 0, %d]}\n", x, z);
  default:
    return g_strdup_printf("{'op': 'set', 'ids': [2], 'open': %s}\n", x % 2 ? "true" : "false");
  }
}

static void test_same_bytes_as_the_editor(void) {
  g_free(cw_test_write("ramp.obj", "v 0 0 0\nv 3.3 0 0\nv 3.3 1.1 3\nv 0 1.1 3\nf 4 3 2 1\n"));
  causeway_close(
      yard_open("{'op': 'define', 'kind': 'model', 'name': 'ramp', 'mesh': 'ramp.obj'}\n"
                "{'op': 'place', 'type': 'prop', 'model': 'ramp', 'at': [11, 0, 11], 'yaw': 20}"));
  g_autofree char *path = cw_test_path("yard.cwmap");
  g_autoptr(CausewayMap) map = causeway_open_for_navigation(path);
  g_autoptr(CausewayWorld) world = causeway_world_new(map);
  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  g_autoptr(GHashTable) tiles =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(GString) all = g_string_new(NULL);
  for (int i = 0; i < 40; i++) {
    g_autofree char *operation = random_edit(random);
    g_string_append(all, operation);
    edit_world(world, operation);
    mirror(world, query, tiles);
  }
  cw_test_write_json("operations", all->str);
  cw_value_unref(cw_test_cli(0, "edit yard.cwlevel operations"));
  assert_same_as_baked(tiles);
}

static void test_changes(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  causeway_world_poll(world);
  edit_world(world, "{'op': 'fill', 'rect': [8, 8, 9, 9], 'bottom': 0, 'top': 7}\n"
                    "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': [6, 0, 6]}\n{'op': "
                    "'delete', 'ids': [4]}");
  int counts[3] = {0};
  double top = 0;
  for (size_t i = 0, count = causeway_world_poll(world); i < count; i++) {
    const CausewayChange *change = causeway_world_change(world, i);
    counts[change->kind]++;
    CausewayPoint origin;
    const CausewayMesh *mesh =
        change->kind == CAUSEWAY_CHANGED_TERRAIN
            ? causeway_world_terrain(world, change->x, change->z, false, &origin)
            : NULL;
    for (size_t j = 0; mesh && j < mesh->vertex_count; j++)
      top = MAX(top, origin.y + mesh->vertices[j].position[1]);
  }
  g_assert_cmpint(counts[CAUSEWAY_CHANGED_TILE], <=, 4);
  g_assert_cmpint(counts[CAUSEWAY_CHANGED_ENTITY], ==, 2);
  g_assert_cmpfloat(top, ==, 7);
  g_assert_null(causeway_world_entity(world, DUMMY));
  g_assert_cmpstr(causeway_text(causeway_get(
                      causeway_world_entity(world, causeway_world_placed(world, 0)), "model")),
                  ==, "crate");
}

static void test_time_budget(void) {
  g_autoptr(CausewayMap) map = yard_open("");
  g_autoptr(CausewayWorld) world = causeway_world_new_with_threads(map, 0);
  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  causeway_world_add_box(world, at(10, 10), (CausewayPoint){1, 2, 30}, 0);
  g_assert_false(causeway_world_work(world, 0));
  int calls = 0;
  for (; !causeway_world_work(world, 0.01); calls++)
    g_assert_true(causeway_query_reaches(query, at(5, 5), at(15, 5)));
  g_assert_cmpint(calls, >=, 2);
  g_assert_false(causeway_query_reaches(query, at(5, 5), at(15, 5)));
}

typedef struct {
  CausewayWorld *world;
  atomic_bool is_over;
  atomic_int paths;
} Race;

/* The edits keep clear of the way between these two points. */
static void keep_asking(void *data) {
  Race *race = data;
  g_autoptr(CausewayQuery) query = causeway_query_new(race->world, NULL);
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(race->world, "knight", 30);
  causeway_crowd_go(crowd, causeway_crowd_add(crowd, "knight", at(2, 2)), at(35, 10));
  for (uint64_t i = 0; !race->is_over; i++, race->paths++) {
    g_assert_cmpfloat_with_epsilon(length_of(query, at(2, 2), at(2, 18)), 16, 0.01);
    CausewayPoint point;
    g_assert_true(causeway_query_random(query, at(2, 2), 50, i, &point));
    causeway_query_set_filter(query, i % 4);
    causeway_query_path(query, point, at(35, 10));
    causeway_query_move(query, point, at(point.x + 1, point.z));
    causeway_query_wall(query, point, 5);
    causeway_query_find_cover(query, point, 8, NULL);
    causeway_query_cast(query, point, at(1, 0), 30, 15);
    causeway_query_tile(query, 1, 0);
    if (i % 16 == 0)
      causeway_query_why(query, point);
    causeway_crowd_step(crowd);
    causeway_world_work(race->world, 0.1);
  }
}

static void test_queries_during_edits(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(GRand) random = g_rand_new_with_seed(8);
  Race race = {world};
  CwTaskGroup askers = {0};
  /* ThreadSanitizer can't see the lock under which GLib interns names, so that is done first. */
  causeway_crowd_free(causeway_crowd_new(world, "knight", 30));
  for (int i = 0; i < 3; i++)
    cw_task_start(&askers, keep_asking, &race);
  for (int i = 0; i < 60; i++) {
    g_autofree char *operation = g_strdelimit(random_edit(random), "'", '"');
    g_assert_true(causeway_world_edit(world, operation));
    causeway_world_poll(world);
    for (int seen = race.paths; race.paths < seen + 2;)
      g_usleep(100);
  }
  causeway_world_wait(world);
  race.is_over = true;
  cw_task_wait(&askers);
  g_assert_true(causeway_world_is_sound(world));
}

static void test_live_link(void) {
  g_autoptr(CausewayMap) map = yard_open("");
  g_autoptr(CausewayWorld) world = causeway_world_new(map);
  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  g_autoptr(CausewayGame) game = causeway_world_start(world, 0, NULL);
  causeway_world_set_door(world, DOOR, true);
  uint32_t box = causeway_world_add_box(world, at(10, 15), (CausewayPoint){2, 2, 2}, 0);
  edit_world(world, "{'op': 'fill', 'rect': [30, 1, 32, 4], 'bottom': -1, 'top': 0}");
  for (int tick = 0; tick < 60; tick++)
    causeway_step(game, &(CausewayInput){sizeof(CausewayInput), .forward = 1});
  CausewayPoint player = causeway_actor(game, CAUSEWAY_PLAYER)->at;
  g_assert_false(causeway_is_outdated(map));

  g_autofree char *path = cw_test_path("yard.cwmap");
  for (int round = 0; round < 2; round++) {
    yard_edit(round ? "{'op': 'fill', 'rect': [1, 1, 2, 2], 'bottom': 0, 'top': 1}"
                    : "{'op': 'place', 'type': 'blocker', 'at': [15, 0, 15]}\n{'op': 'set', 'ids': "
                      "[2], 'name': 'Gate'}");
    g_assert_true(causeway_is_outdated(map));
    g_autoptr(CausewayMap) newer = causeway_open(path);
    g_assert_true(causeway_world_rebase(world, newer));
    causeway_world_wait(world);
    causeway_world_poll(world);
    g_assert_cmpfloat_with_epsilon(length_of(query, at(15, 5), at(26, 5)), 11, 0.01);
    g_assert_cmpfloat_with_epsilon(length_of(query, at(28, 2.5), at(34, 2.5)), 6, 0.01);
    g_assert_false(causeway_query_why(query, at(10, 15))->walkable);
    g_assert_false(causeway_query_why(query, at(15, 15))->walkable);
    g_assert_cmpstr(causeway_text(causeway_get(causeway_world_entity(world, DOOR), "name")), ==,
                    "Gate");
    g_assert_cmpfloat(causeway_point(causeway_get(causeway_world_entity(world, box), "at")).x, ==,
                      10);
    g_assert_cmpfloat(
        causeway_point(causeway_get(causeway_world_entity(world, box + 1000000000), "at")).x, ==,
        15);
    causeway_step(game, NULL);
    g_assert_cmpfloat(across(causeway_actor(game, CAUSEWAY_PLAYER)->at, player), <, 0.01);
  }
}

static void invert_entry(const char *path, const char *suffix) {
  g_autofree char *bytes = NULL;
  size_t size = 0, broken = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  for (size_t i = 30; i + 64 < size; i++) {
    size_t length = (uint8_t)bytes[i - 4];
    if (memcmp(bytes + i - 30, "PK\3\4", 4) == 0 && length > strlen(suffix) &&
        memcmp(bytes + i + length - strlen(suffix), suffix, strlen(suffix)) == 0) {
      bytes[i + length + 40] ^= 0x55;
      broken++;
    }
  }
  g_assert_cmpuint(broken, >, 0);
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void test_navigation_reads_no_art(void) {
  causeway_close(yard_open(""));
  g_autofree char *path = cw_test_path("yard.cwmap");
  invert_entry(path, ".png");
  invert_entry(path, ".wav");
  invert_entry(path, "_0.cwmesh");
  g_assert_null(causeway_open(path));
  g_autoptr(CausewayMap) map = causeway_open_for_navigation(path);
  g_assert_cmpint(causeway_find_path(map, NULL, at(5, 5), at(35, 5))->status, ==, CAUSEWAY_REACHED);
  g_assert_null(causeway_entry(map, "scene.json", NULL));
  invert_entry(path, ".navmesh");
  g_assert_null(causeway_open_for_navigation(path));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/world/doors-and-obstacles", test_doors_and_obstacles);
  g_test_add_func("/world/all-or-none", test_all_or_none);
  g_test_add_func("/world/same-bytes-as-the-editor", test_same_bytes_as_the_editor);
  g_test_add_func("/world/changes", test_changes);
  g_test_add_func("/world/time-budget", test_time_budget);
  g_test_add_func("/world/queries-during-edits", test_queries_during_edits);
  g_test_add_func("/world/live-link", test_live_link);
  g_test_add_func("/world/navigation-reads-no-art", test_navigation_reads_no_art);
  return g_test_run();
}
