/* The installed API, on a package that the command line makes from a mesh file. */
#include "support/program.h"

#include <causeway/causeway.h>
#include <glib/gstdio.h>

/* A floor of 20 by 10 m, written in centimetres with Z up. */
static const char floor_file[] = "v 0 0 0\nv 2000 0 0\nv 2000 -1000 0\nv 0 -1000 0\nf 4 3 2 1\n";

static size_t warnings_of(const char *arguments) {
  g_autoptr(CwValue) result = cw_test_cli(0, arguments);
  return cw_value_count(cw_value_get(result, "warnings"));
}

static CausewayMap *open_yard(void) {
  g_autofree char *source = cw_test_write("floor.obj", floor_file);
  g_assert_cmpuint(warnings_of("import floor.obj -o raw.cwlevel"), ==, 2);
  g_assert_cmpuint(warnings_of("import floor.obj -o a.cwlevel --scale 0.01 --up z"), ==, 0);
  cw_test_write_json(
      "edits",
      "{'op': 'fill', 'rect': [9, 0, 11, 7], 'bottom': 0, 'top': 3, 'material': 'wood'}\n"
      "{'op': 'place', 'type': 'player_start', 'at': [2, 0, 8], 'properties': {'team': 'red'}}\n"
      "{'op': 'place', 'type': 'dummy', 'at': [2, 0, 4]}\n");
  warnings_of("edit a.cwlevel edits");
  warnings_of("export a.cwlevel -o a.cwmap");
  g_unlink(source);
  g_autofree char *path = cw_test_path("a.cwmap");
  CausewayMap *map = causeway_open(path);
  g_assert_nonnull(map);
  return map;
}

static void test_rays_and_doors(void) {
  causeway_close(open_yard());
  cw_test_write_json(
      "doors",
      "{'op': 'place', 'type': 'door', 'at': [14, 0, 0], 'size': [1, 2, 0.2], 'open': false}\n"
      "{'op': 'place', 'type': 'door', 'at': [14, 0, -2], 'size': [1, 2, 0.2]}\n");
  g_free(cw_test_write("floor.obj", floor_file));
  warnings_of("edit a.cwlevel doors");
  warnings_of("export a.cwlevel -o a.cwmap");
  g_autofree char *path = cw_test_path("a.cwmap");
  CausewayMap *map = causeway_open(path);
  const CausewayPoint from = {14, 1, -5}, south = {0, 0, 1};
  g_assert_null(causeway_cast(map, from, south, 100));
  const CausewayHit *hit = causeway_cast_at(map, from, south, 100, CAUSEWAY_MEET_DOORS);
  g_assert_cmpfloat_with_epsilon(hit->distance, 4.9, 1e-9);
  g_assert_cmpfloat(hit->normal.z, ==, -1);
  g_assert_cmpuint(hit->entity, ==, 4);
  hit = causeway_cast_at(map, (CausewayPoint){14, 5, 0}, (CausewayPoint){0, -1, 0}, 100,
                         CAUSEWAY_MEET_DOORS);
  g_assert_cmpfloat_with_epsilon(hit->point.y, 2, 1e-9);
  g_assert_cmpfloat(hit->normal.y, ==, 1);
  causeway_close(map);
}

static void test_questions(void) {
  CausewayMap *map = open_yard();
  const CausewayValue *scene = causeway_scene(map),
                      *start = causeway_item(causeway_get(scene, "entities"), 1);
  g_assert_cmpstr(causeway_text(causeway_get(causeway_get(start, "properties"), "team")), ==,
                  "red");
  g_assert_cmpfloat(causeway_point(causeway_get(start, "at")).z, ==, 8);
  g_assert_null(causeway_key(causeway_get(scene, "entities"), 0));
  g_assert_cmpint(causeway_kind(causeway_item(causeway_get(start, "no such"), 9)), ==,
                  CAUSEWAY_NOTHING);

  CausewayPoint from = {2, 0.5, 2};
  const CausewayHit *hit = causeway_cast(map, from, (CausewayPoint){5, 0, 0}, 100);
  g_assert_cmpfloat_with_epsilon(hit->distance, 7, 1e-6);
  g_assert_cmpstr(hit->material, ==, "wood");
  g_assert_cmpuint(causeway_cast(map, from, (CausewayPoint){0, -1, 0}, INFINITY)->entity, ==, 1);
  g_assert_null(causeway_cast(map, from, (CausewayPoint){NAN, 0, 0}, 100));

  const CausewayPath *path = causeway_find_path(map, NULL, from, (CausewayPoint){18, 0, 2});
  g_assert_cmpint(path->status, ==, CAUSEWAY_REACHED);
  g_assert_cmpfloat_with_epsilon(path->length, 2 * hypot(7, 5.4) + 2, 0.5);
  g_assert_cmpfloat_with_epsilon(path->points[path->point_count - 1].x, 18, 0.01);
  g_assert_cmpint(causeway_find_path(map, NULL, from, (CausewayPoint){NAN, 0, 0})->status, ==,
                  CAUSEWAY_OFF_MESH);
  g_assert_null(causeway_find_path(map, "defalt", from, from));
  g_assert_nonnull(strstr(causeway_error(), "Did you mean"));

  const char *entry =
      causeway_text(causeway_get(causeway_item(causeway_get(scene, "terrain"), 0), "mesh"));
  const CausewayMesh *mesh = causeway_mesh(map, entry);
  g_assert_cmpstr(mesh->surfaces[0]->material, ==, "wood");
  g_assert_nonnull(mesh->surfaces[0]->pixels);
  g_assert_cmpfloat(mesh->vertices[mesh->indices[3 * mesh->triangle_count - 1]].position[0], >=, 9);
  size_t size = 0;
  g_assert_cmpmem(causeway_entry(map, entry, &size), 4, "CWM1", 4);
  g_assert_null(causeway_mesh(map, "scene.json"));
  causeway_close(map);
  g_assert_null(causeway_open("/no/such.cwmap"));
  g_assert_nonnull(strstr(causeway_error(), "such.cwmap"));
}

static void test_play(void) {
  CausewayMap *map = open_yard();
  CausewayGame *game = causeway_start(map, 0);
  causeway_close(map);
  int shots = 0;
  double damage = 0;
  for (int tick = 0; tick < 2 * CAUSEWAY_TICK_RATE; tick++) {
    causeway_step(game, &(CausewayInput){sizeof(CausewayInput), .forward = 0.25F, .fire = true});
    for (size_t i = 0; causeway_event(game, i); i++) {
      shots += g_str_equal(causeway_event(game, i)->kind, "shot");
      damage += g_str_equal(causeway_event(game, i)->kind, "damage")
                    ? causeway_event(game, i)->amount
                    : 0;
    }
  }
  cw_test_write_json("inputs", "{'time': 0, 'forward': 0.25, 'fire': true}");
  g_autoptr(CwValue) played = cw_test_cli(0, "play a.cwmap --seconds 2 --inputs inputs");
  g_assert_cmphex(causeway_state_hash(game), ==,
                  g_ascii_strtoull(cw_value_get_text(played, "state_hash"), NULL, 16));
  g_assert_cmpint(shots, ==, cw_value_get_number(played, "shots"));
  g_assert_cmpfloat(damage, >, 0);
  g_assert_cmpfloat(causeway_actor(game, CAUSEWAY_PLAYER)->at.z, <, 7);
  g_assert_cmpstr(causeway_actor(game, 1)->kind, ==, "dummy");
  g_assert_null(causeway_actor(game, 2));
  causeway_stop(game);
}

/* The game's own type takes part in the wiring, both ways. */
static void test_logic(void) {
  warnings_of("new b.cwlevel");
  cw_test_write_json(
      "edits",
      "{'op': 'fill', 'rect': [-4, -12, 4, 4]}\n"
      "{'op': 'define', 'kind': 'entity_type', 'name': 'bell', 'events': 'rung', 'actions': "
      "'ring'}\n"
      "{'op': 'place', 'type': 'player_start'}\n{'op': 'place', 'type': 'switch', 'at': [1, 0, "
      "-1]}\n"
      "{'op': 'place', 'type': 'bell'}\n{'op': 'place', 'type': 'message', 'text': 'Dong'}\n"
      "{'op': 'place', 'type': 'goal', 'at': [0, 0, -9]}\n{'op': 'place', 'type': 'ladder', 'at': "
      "[3, 0, 3], 'to': [3, 0, 1]}\n"
      "{'op': 'wire', 'from': 2, 'to': 3}\n{'op': 'wire', 'from': 3, 'to': 4}\n");
  warnings_of("edit b.cwlevel edits");
  warnings_of("export b.cwlevel -o b.cwmap");
  g_autofree char *path = cw_test_path("b.cwmap");
  CausewayMap *map = causeway_open(path);
  CausewayGame *game = causeway_start(map, 0);
  g_autoptr(GString) heard = g_string_new(NULL);
  for (int tick = 0; tick < 3 * CAUSEWAY_TICK_RATE; tick++) {
    causeway_step(game, &(CausewayInput){sizeof(CausewayInput), .forward = tick < 110 ? 1 : 0,
                                         .use = tick == 0});
    bool rings = false;
    const CausewayEvent *event = causeway_event(game, 0);
    for (size_t i = 1; event; event = causeway_event(game, i++)) {
      if (!g_str_equal(event->kind, "footstep"))
        g_string_append_printf(heard, "%s %s %u %u %s/", event->kind, event->name, event->entity,
                               event->source, event->text);
      if (*event->sound)
        g_assert_nonnull(causeway_get(causeway_get(causeway_scene(map), "sounds"), event->sound));
      rings |= g_str_equal(event->name, "ring");
    }
    if (rings)
      g_assert_true(causeway_emit(game, 3, "rung"));
  }
  g_assert_cmpstr(heard->str, ==,
                  "signal on 2 0 /action ring 3 2 /action show 4 3 Dong/signal "
                  "reached 5 0 /won  5 0 /");
  g_assert_false(causeway_emit(game, 3, "cracked"));
  causeway_stop(game);
  causeway_close(map);
}

/* A door with no field of the logic's still sounds when a wire opens it. */
static void test_logic_sounds_are_packed(void) {
  warnings_of("new c.cwlevel");
  cw_test_write_json(
      "edits", "{'op': 'fill', 'rect': [-4, -12, 4, 4]}\n{'op': 'place', 'type': 'player_start'}\n"
               "{'op': 'place', 'type': 'trigger', 'name': 'T'}\n"
               "{'op': 'place', 'type': 'door', 'name': 'D', 'at': [0, 0, -4], 'open': false}\n"
               "{'op': 'place', 'type': 'spawner', 'at': [0, 0, -7], 'count': 1, 'radius': 0}\n"
               "{'op': 'wire', 'from': 'T', 'to': 'D', 'delay': 0.1}\n");
  warnings_of("edit c.cwlevel edits");
  warnings_of("export c.cwlevel -o c.cwmap");
  g_autofree char *path = cw_test_path("c.cwmap");
  CausewayMap *map = causeway_open(path);
  CausewayGame *game = causeway_start(map, 0);
  g_autoptr(GString) heard = g_string_new(NULL);
  for (int tick = 0; tick < 5 * CAUSEWAY_TICK_RATE; tick++) {
    causeway_step(game, &(CausewayInput){sizeof(CausewayInput), .fire = true});
    const CausewayEvent *event = causeway_event(game, 0);
    for (size_t i = 1; event; event = causeway_event(game, i++))
      if (causeway_get(causeway_get(causeway_scene(map), "sounds"), event->sound))
        g_string_append_printf(heard, "%s ", event->sound);
  }
  g_assert_cmpstr(heard->str, ==, "logic_plate logic_door_open logic_cleared ");
  causeway_stop(game);
  causeway_close(map);
}

/* An eighth of the way through its clip, the windmill's sails have turned by 45 degrees. */
static void test_skeleton(void) {
  g_autofree char *vale = cw_test_source_path("samples/vale.cwlevel"),
                  *path = cw_test_path("a.cwmap");
  g_autofree char *export = g_strdup_printf("export '%s' -o a.cwmap", vale);
  g_assert_cmpuint(warnings_of(export), ==, 0);
  CausewayMap *map = causeway_open(path);
  const CausewayValue *models = causeway_get(causeway_scene(map), "models");
  g_assert_cmpstr(causeway_text(causeway_get(causeway_get(models, "warden"), "die_clip")), ==,
                  "Death");
  g_assert_null(causeway_mesh(map, causeway_text(causeway_get(causeway_get(models, "sea"), "mesh")))
                    ->skeleton);
  const CausewayMesh *mesh =
      causeway_mesh(map, causeway_text(causeway_get(causeway_get(models, "windmill"), "mesh")));
  g_assert_cmpuint(mesh->skeleton->joint_count, ==, 2);
  g_assert_cmpfloat(mesh->skeleton->clip_seconds[0], ==, 8);
  g_assert_cmpuint(mesh->skeleton->bindings[mesh->vertex_count - 1].joints[0], ==, 1);
  CausewayTransform joints[2];
  g_assert_true(causeway_pose(mesh, "Turn", 1, joints, NULL));
  g_assert_cmpfloat_with_epsilon(joints[1].y.x, sqrt(0.5), 1e-5);
  g_assert_cmpfloat_with_epsilon(joints[1].origin.y + 3.8 * joints[1].y.y, 3.8, 1e-5);
  g_assert_false(causeway_pose(mesh, "Spin", 1, joints, NULL));
  causeway_close(map);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/api/questions", test_questions);
  g_test_add_func("/api/rays-and-doors", test_rays_and_doors);
  g_test_add_func("/api/play", test_play);
  g_test_add_func("/api/logic", test_logic);
  g_test_add_func("/api/logic-sounds-are-packed", test_logic_sounds_are_packed);
  g_test_add_func("/api/skeleton", test_skeleton);
  return g_test_run();
}
