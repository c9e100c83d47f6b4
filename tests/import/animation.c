/* Skeletons and clips: as they are read, and as they are played. The sample kit's figures turn
 * their joints by known angles. */
#include "import/import.h"
#include "present/animator.h"
#include "present/clip_player.h"
#include "sim/sim.h"
#include "support/support.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>

static CwLevel *kit_level(void) {
  return cw_test_kit_level(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
}

static CwBox posed_bounds(const CwMesh *mesh, int clip, double time) {
  g_autofree CwTransform *joints = cw_skeleton_pose_joints(&mesh->skeleton, clip, time);
  CwBox box = cw_box_empty();
  for (guint i = 0; i < mesh->vertices->len; i++)
    box = cw_box_add(
        box, cw_binding_point(&g_array_index(mesh->skeleton.bindings, CwBinding, i), joints));
  return box;
}

/* The far corner of a sail is 2.15 m along its spar and 0.56 m to its side, and the hub 3.8 m up.
 */
static void assert_sails_turn(const CwMesh *mesh, double tolerance) {
  g_assert_cmpfloat_with_epsilon(cw_skeleton_clip(&mesh->skeleton, 0)->duration, 8, 0.05);
  for (int tenths = 0; tenths < 40; tenths += 3) {
    double highest = 0;
    for (int sail = 0; sail < 4; sail++) {
      double angle = (45 + 90 * sail - 4.5 * tenths) * G_PI / 180;
      highest = fmax(highest, fmax(2.15 * cos(angle) + 0.56 * sin(angle),
                                   2.2 * cos(angle) + 0.045 * fabs(sin(angle))));
    }
    g_assert_cmpfloat_with_epsilon(posed_bounds(mesh, 0, tenths / 10.0).high.y, 3.8 + highest,
                                   tolerance);
  }
}

static void test_gltf(void) {
  g_autoptr(CwLevel) level = kit_level();
  assert_sails_turn(cw_model_mesh(cw_catalog_model(level->catalog, "windmill")), 1e-3);
}

/* Assimp 5.2 exports ticks as seconds. */
static void count_in_seconds(struct aiAnimation *clip) {
  for (unsigned i = 0; i < clip->mNumChannels; i++)
    for (unsigned j = 0; j < clip->mChannels[i]->mNumRotationKeys; j++)
      clip->mChannels[i]->mRotationKeys[j].mTime /= clip->mTicksPerSecond;
  clip->mDuration /= clip->mTicksPerSecond;
  clip->mTicksPerSecond = 1;
}

static void test_fbx(void) {
  g_autofree char *source = cw_test_source_path("samples/kit/windmill.gltf"),
                  *path = cw_test_path("windmill.fbx");
  const struct aiScene *scene = aiImportFile(source, 0);
  count_in_seconds(scene->mAnimations[0]);
  g_assert_cmpint(aiExportScene(scene, "fbxa", path, 0), ==, aiReturn_SUCCESS);
  aiReleaseImport(scene);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, &error);
  g_assert_no_error(error);
  g_assert_true(cw_skeleton_is_animated(&mesh->skeleton));
  assert_sails_turn(mesh, 0.01);
}

static void test_roles_by_name(void) {
  static const char *const names[] = {
      "Armature|Run_Back", "Armature|Running", "Jump_Idle", "idle", "WalkCycle",
      "1H_Melee_Attack",   "Death_A",          "GetHit",    "Jump"};
  static const int expected[CW_ROLES] = {3, 4, 1, 5, 7, 8, 6};
  g_autoptr(CwMesh) mesh = cw_mesh_new();
  g_array_set_size(mesh->skeleton.bindings, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    cw_skeleton_add_animation(&mesh->skeleton, names[i]);
  for (CwRole role = 0; role < CW_ROLES; role++)
    g_assert_cmpint(cw_match_clip(&mesh->skeleton, role), ==, expected[role]);
}

/* A leg of 0.78 m that swings 26 degrees each way covers twice its chord in a cycle, and is fastest
 * at the bottom, where the foot is on the ground. */
static void test_keeps_pace(void) {
  g_autoptr(CwLevel) level = kit_level();
  const CwRig *rig = cw_model_rig(cw_catalog_model(level->catalog, "warden"));
  double speed = rig->gaits[CW_ROLE_WALK].speed;
  g_assert_cmpfloat(speed, >, 0.9 * 4 * 0.78 * sin(26 * G_PI / 180));
  g_assert_cmpfloat(speed, <, 0.78 * 2 * G_PI * 26 * G_PI / 180);
  g_assert_cmpfloat(rig->turn, ==, 180);
  CwClipPlayer player = {0};
  CwDoing doing = {0.75 * speed / 100, 1.8, .since_hit = INFINITY};
  bool has_faded = false;
  for (int i = 0; i < 100; i++) {
    cw_clip_player_advance(&player, rig, &doing, 0.01);
    has_faded |= player.pose.fade > 0.3 && player.pose.fade < 0.7 &&
                 player.pose.clips[1] == rig->clips[CW_ROLE_IDLE];
  }
  g_assert_true(has_faded);
  g_assert_cmpint(player.pose.clips[0], ==, rig->clips[CW_ROLE_WALK]);
  double before = player.pose.times[0];
  for (int i = 0; i < 20; i++)
    cw_clip_player_advance(&player, rig, &doing, 0.01);
  g_assert_cmpfloat_with_epsilon(fmod(player.pose.times[0] - before + 1, 1), 0.15, 1e-4);

  cw_test_apply(level,
                "{'op':'define','kind':'model','name':'warden','walk_clip':'Run','die_clip':'-'}");
  rig = cw_model_rig(cw_catalog_model(level->catalog, "warden"));
  g_assert_cmpint(rig->clips[CW_ROLE_WALK], ==, rig->clips[CW_ROLE_RUN]);
  g_assert_cmpint(rig->clips[CW_ROLE_DIE], ==, -1);
}

/* Returns the hash after a chase. A figure's +Z is where it is going. */
static uint64_t chase(const char *model, bool is_shown) {
  g_autoptr(CwLevel) level = kit_level();
  g_autofree char *lines =
      g_strdup_printf("{'op':'define','kind':'model','name':'warden','mesh':'%s'}\n{'op':'fill','"
                      "rect':[-4,-4,30,4]}\n"
                      "{'op':'place','type':'player_start'}\n{'op':'place','type':'spawner','npc':'"
                      "warden','at':[25,0,0],'radius':0}",
                      model);
  cw_test_apply(level, lines);
  g_autoptr(CwArena) arena = cw_arena_new(level, &(CwSetup){.tick_rate = 32, .threads = 1}, NULL);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  g_autoptr(GArray) instances = g_array_new(false, false, sizeof(CwMeshInstance));
  g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
  CwAnimator *animator = cw_animator_new();
  CwCamera camera = cw_camera_default(800, 800);
  camera.target.x = 20;
  for (int tick = 0; tick < 64; tick++) {
    cw_sim_step(sim, &(CwInput){0});
    if (is_shown)
      cw_animator_show(animator, &(CwAnimatorFrame){arena, sim->actors, &camera, tick / 32.0,
                                                    g_array_set_size(instances, 0), drawing});
  }
  cw_animator_free(animator);
  if (is_shown) {
    const CwMeshInstance *figure = &g_array_index(instances, CwMeshInstance, 0);
    g_assert_cmpfloat(cw_normalize(figure->transform.z).x, <, -0.95);
    g_autofree char *clip =
        g_ascii_strdown(cw_skeleton_clip(&figure->mesh->skeleton, figure->pose.clips[0])->name, -1);
    g_assert_true(figure->pose.is_set && (strstr(clip, "run") || strstr(clip, "walk")));
  }
  return cw_sim_hash(sim);
}

static void test_hash_is_untouched(void) {
  g_autofree char *warden = cw_test_source_path("samples/kit/warden.gltf");
  g_assert_cmpuint(chase(warden, true), ==, chase("builtin:knight", false));
}

static void test_foreign_characters(void) {
  for (int i = 0; i < 2; i++) {
    g_autofree char *path =
        cw_test_data_path(i ? "characters/robot.glb" : "characters/character.glb");
    if (path)
      g_assert_cmpuint(chase(path, true), ==, chase("builtin:knight", false));
  }
}

static void test_textures_are_held_once(void) {
  g_autofree char *wall = cw_test_data_path("kits/dungeon/wall.gltf.glb"),
                  *keg = cw_test_data_path("kits/dungeon/keg.gltf.glb");
  if (!wall)
    return;
  g_autoptr(CwMesh) one = cw_import_loader.load_mesh(wall, NULL),
                    other = cw_import_loader.load_mesh(keg, NULL);
  g_assert_nonnull(g_array_index(one->surfaces, CwSurface, 0).look.texture);
  g_assert_true(g_array_index(one->surfaces, CwSurface, 0).look.texture ==
                g_array_index(other->surfaces, CwSurface, 0).look.texture);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/animation/gltf", test_gltf);
  g_test_add_func("/animation/fbx", test_fbx);
  g_test_add_func("/animation/roles-by-name", test_roles_by_name);
  g_test_add_func("/animation/keeps-pace", test_keeps_pace);
  g_test_add_func("/animation/hash-is-untouched", test_hash_is_untouched);
  g_test_add_func("/animation/foreign-characters", test_foreign_characters);
  g_test_add_func("/animation/textures-are-held-once", test_textures_are_held_once);
  return g_test_run();
}
