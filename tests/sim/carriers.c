/* Ladders, lifts and teleporters, for the player, NPCs and paths. Each leads from the yard onto a
 * terrace 4 m high, ahead of the player. */
#include "sim/fixture.h"

#include "formats/navmesh_file.h"
#include "nav/query/path.h"

typedef struct {
  CwLinkKind kind;
  const char *fields;
} Carrier;

static const Carrier carriers[] = {
    {CW_LINK_LADDER, "{'type': 'ladder', 'at': [0,0,-5.5], 'to': [0,4,-6.5]}"},
    {CW_LINK_LIFT, "{'type': 'lift', 'at': [0,0,-4.8], 'to': [0,4,-7]}"},
    {CW_LINK_TELEPORTER,
     "{'type': 'teleporter', 'at': [0,0,-4.8], 'to': [0,4,-40], 'two_way': true}"},
};

static CwLevel *terrace_new(const Carrier *carrier) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 48);
  cw_test_add_slab(level, -48, -48, 48, -6, 0, 4, "stone");
  cw_test_place(level, carrier->fields);
  return level;
}

/* It walks up to the carrier, waits if that is a lift, and walks on. */
static CwInput input_for(const Carrier *carrier, int tick) {
  bool waits = carrier->kind == CW_LINK_LIFT && tick > 56 && tick < 360;
  return (CwInput){.forward = waits || tick > (carrier->kind == CW_LINK_LIFT     ? 420
                                               : carrier->kind == CW_LINK_LADDER ? 200
                                                                                 : 90)
                                  ? 0
                                  : 1};
}

static void test_player(const void *data) {
  const Carrier *carrier = data;
  g_autoptr(CwLevel) level = terrace_new(carrier);
  g_autoptr(CwLocalRun) run = run_new(level, NULL);
  for (int tick = 0; tick < 9 * CW_TICK_RATE; tick++)
    cw_local_run_tick(
        run, input_for(carrier, tick),
        (CwChannelSettings){.latency = 150, .jitter = 50, .loss = 0.15, .predict = true});
  const CwPlayer *player = cw_first_player(cw_local_run_sim(run));
  g_assert_cmpfloat_with_epsilon(player->body.at.y, 4, 1e-6);
  g_assert_cmpfloat(player->body.at.z, <, -8);
  g_assert_cmpfloat(cw_distance(run->client->player.body.at, player->body.at), ==, 0);
  g_assert_cmpfloat(player->health, ==, 100);
  if (carrier->kind != CW_LINK_LIFT)
    g_assert_cmpuint(run->client->corrections, ==, 0);
}

static void test_npcs(const void *data) {
  g_autoptr(CwLevel) level = terrace_new(data);
  cw_test_apply(level, "{'op': 'set', 'ids': [1], 'at': [0,0,3]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [5,4,-30], 'count': 3}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 3, 60);
}

static void assert_paths(CwNavmesh *navmesh, const Carrier *carrier) {
  const CwVec3 ends[] = {{0, 0, 0}, {0, 4, -44}};
  for (int from = 0; from < 2; from++) {
    g_autoptr(CwPath) path = cw_path_find(navmesh, ends[from], ends[!from]);
    g_assert_cmpuint(path->links->len, ==, 1);
    const CwPathLink *link = &g_array_index(path->links, CwPathLink, 0);
    g_assert_cmpint(link->kind, ==, carrier->kind);
    g_assert_cmpuint(link->id, ==, 2);
    double ridden = carrier->kind == CW_LINK_TELEPORTER ? 0 : cw_distance(link->from, link->to);
    g_assert_cmpfloat_with_epsilon(
        path->length,
        cw_distance(ends[from], link->from) + ridden + cw_distance(link->to, ends[!from]), 0.1);
  }
}

/* Fresh, after the ground at each end is baked again, and from a file. */
static void test_paths(const void *data) {
  g_autoptr(CwLevel) level = terrace_new(data);
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  assert_paths(navmesh, data);
  for (int end = 0; end < 2; end++) {
    cw_test_place(level, end ? "{'type': 'prop', 'model': 'crate', 'at': [3,4,-41]}"
                             : "{'type': 'prop', 'model': 'crate', 'at': [3,0,-3]}");
    g_autoptr(CwBake) bake =
        cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
    g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
    assert_paths(navmesh, data);
  }
  g_autofree char *path = cw_test_path("terrace.navmesh");
  g_assert_true(cw_navmesh_save(navmesh, path, NULL));
  g_autoptr(CwNavmesh) loaded = cw_navmesh_load(path, NULL);
  assert_paths(loaded, data);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    GTestDataFunc test;
  } tests[] = {{"player", test_player}, {"npcs", test_npcs}, {"paths", test_paths}};
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++)
    for (size_t j = 0; j < G_N_ELEMENTS(tests); j++) {
      g_autofree char *path =
          g_strdup_printf("/carriers/%s/%s", cw_link_kind_name(carriers[i].kind), tests[j].name);
      g_test_add_data_func(path, &carriers[i], tests[j].test);
    }
  return g_test_run();
}
