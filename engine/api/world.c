#include "api/world.h"

#include "edit/operation.h"
#include "edit/rebase.h"
#include "nav/query/view.h"

#define CYLINDER_SIDES 16
#define MOST_THREADS 256

CausewayWorld *causeway_world_new_with_threads(const CausewayMap *map, int threads) {
  CW_API_REQUIRE(map && threads >= 0, NULL);
  const CwLevel *level = map->package->level;
  GError *error = NULL;
  threads = MIN(threads, MOST_THREADS);
  CwRebaker *rebaker = cw_rebaker_new(level, threads, &error);
  if (!rebaker)
    return cw_api_fail(error);
  CausewayWorld *world = g_new(CausewayWorld, 1);
  *world = (CausewayWorld){1,
                           threads,
                           rebaker,
                           cw_level_copy(level),
                           cw_level_copy(level),
                           g_array_new(FALSE, FALSE, sizeof(CwId)),
                           cw_world_poll_new(level)};
  return world;
}

CausewayWorld *causeway_world_new(const CausewayMap *map) {
  return causeway_world_new_with_threads(map, (int)g_get_num_processors());
}

CausewayWorld *cw_api_world_ref(CausewayWorld *world) {
  world->references++;
  return world;
}

void causeway_world_free(CausewayWorld *world) {
  if (!world || --world->references > 0)
    return;
  cw_rebaker_free(world->rebaker);
  cw_level_free(world->base);
  cw_level_free(world->level);
  g_array_unref(world->placed);
  cw_world_poll_clear(&world->poll);
  g_free(world);
}

static void adopt(CausewayWorld *world, CwLevel *level) {
  cw_level_free(world->level);
  world->level = level;
  cw_rebaker_submit(world->rebaker, level);
}

/* One of `lines` and `operation` is NULL. */
static bool edit(CausewayWorld *world, const char *lines, const CwValue *operation) {
  g_autoptr(CwLevel) level = cw_level_copy(world->level);
  g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(CwId));
  CwEdit edit = {level, "/", placed};
  GError *error = NULL;
  if (lines ? !cw_edit_apply_lines(&edit, lines, "operations", &(size_t){0}, &error)
            : !cw_edit_apply(&edit, operation, &error))
    return cw_api_fail(error);
  g_array_unref(world->placed);
  world->placed = g_steal_pointer(&placed);
  adopt(world, g_steal_pointer(&level));
  return true;
}

bool causeway_world_edit(CausewayWorld *world, const char *lines) {
  CW_API_REQUIRE(world && lines && g_utf8_validate(lines, -1, NULL), false);
  return edit(world, lines, NULL);
}

uint32_t causeway_world_placed(const CausewayWorld *world, size_t index) {
  CW_API_REQUIRE(world, 0);
  return index < world->placed->len ? g_array_index(world->placed, CwId, index) : 0;
}

static CwValue *operation_on(const char *name, uint32_t entity) {
  CwValue *operation = cw_operation_new(name);
  cw_value_append_to(operation, CW_KEY_IDS, cw_value_new_number(entity));
  return operation;
}

bool causeway_world_set_door(CausewayWorld *world, uint32_t door, bool open) {
  CW_API_REQUIRE(world, false);
  const CwEntity *entity = cw_level_entity(world->level, door);
  if (!entity || entity->part_count != 1 || entity->parts->type != &cw_door_type)
    return cw_api_refuse(_("entity %u is no door"), door);
  g_autoptr(CwValue) operation = operation_on("set", door);
  cw_value_set_bool(operation, CW_KEY_OPEN, open);
  return edit(world, NULL, operation);
}

bool causeway_world_remove(CausewayWorld *world, uint32_t entity) {
  CW_API_REQUIRE(world, false);
  g_autoptr(CwValue) operation = operation_on("delete", entity);
  return edit(world, NULL, operation);
}

static CwValue *placing(const CwEntityType *type, CausewayPoint at) {
  CwValue *operation = cw_operation_new("place");
  cw_value_set_text(operation, CW_KEY_TYPE, type->schema.name);
  cw_value_set_point(operation, CW_KEY_AT, cw_api_vector(at));
  return operation;
}

uint32_t causeway_world_add_box(CausewayWorld *world, CausewayPoint at, CausewayPoint size,
                                double yaw) {
  CW_API_REQUIRE(world && cw_is_in_world(at) && cw_is_in_world(size) && isfinite(yaw), 0);
  g_autoptr(CwValue) operation = placing(&cw_blocker_type, at);
  cw_value_set_point(operation, CW_KEY_SIZE, cw_api_vector(size));
  cw_value_set_number(operation, CW_KEY_YAW, cw_wrap_angle(yaw));
  return edit(world, NULL, operation) ? causeway_world_placed(world, 0) : 0;
}

/* A volume of the area that no one walks, whose sides touch the circle. */
uint32_t causeway_world_add_cylinder(CausewayWorld *world, CausewayPoint at, double radius,
                                     double height) {
  CW_API_REQUIRE(world && cw_is_in_world(at) && radius > 0 && radius < CW_MAX_COORDINATE &&
                     height > 0 && isfinite(height),
                 0);
  g_autoptr(CwValue) operation = placing(&cw_volume_type, at);
  for (int i = 0; i < CYLINDER_SIDES; i++) {
    CwVec3 corner = cw_add(cw_api_vector(at), cw_scale(cw_direction(360.0 * i / CYLINDER_SIDES, 0),
                                                       radius / cw_cosine(180.0 / CYLINDER_SIDES)));
    cw_value_append_to(operation, CW_KEY_POINTS, cw_value_new_point(corner));
  }
  cw_value_set_number(operation, CW_KEY_HEIGHT, height);
  cw_value_set_text(operation, CW_KEY_AREA, "blocked");
  return edit(world, NULL, operation) ? causeway_world_placed(world, 0) : 0;
}

bool causeway_world_rebase(CausewayWorld *world, const CausewayMap *map) {
  CW_API_REQUIRE(world && map, false);
  g_autoptr(CwLevel) base = cw_level_copy(map->package->level);
  GError *error = NULL;
  CwLevel *level = cw_level_rebase(world->base, world->level, base, &error);
  if (!level)
    return cw_api_fail(error);
  cw_level_free(world->base);
  world->base = g_steal_pointer(&base);
  adopt(world, level);
  return true;
}

bool causeway_world_work(CausewayWorld *world, double milliseconds) {
  CW_API_REQUIRE(world && milliseconds >= 0, false);
  return cw_rebaker_work(world->rebaker, milliseconds);
}

void causeway_world_wait(CausewayWorld *world) {
  CW_API_REQUIRE(world, );
  cw_rebaker_wait(world->rebaker);
}

bool causeway_world_is_sound(CausewayWorld *world) {
  CW_API_REQUIRE(world, false);
  GError *error = NULL;
  return cw_rebaker_check(world->rebaker, &error) || cw_api_fail(error);
}

static CwArena *arena_of(const CwNavSnapshot *snapshot, CwSetup setup, const CwArena *earlier,
                         GError **error) {
  g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)cw_navmesh_free);
  g_autoptr(GPtrArray) bakes = g_ptr_array_new();
  for (guint i = 0; i < snapshot->navmeshes->len; i++)
    g_ptr_array_add(views, cw_navmesh_view(snapshot->navmeshes->pdata[i], NULL, NULL));
  for (guint i = 0; earlier && i < earlier->roster->meshes->len; i++)
    if (g_array_index(earlier->roster->meshes, CwAgentMesh, i).bake)
      g_ptr_array_add(bakes, g_array_index(earlier->roster->meshes, CwAgentMesh, i).bake);
  setup.navmeshes = views;
  setup.bakes = bakes;
  return cw_arena_new(snapshot->level, &setup, error);
}

CwArena *cw_api_world_arena(CausewayWorld *world, CwSetup setup, const CwArena *earlier,
                            uint64_t *revision, GError **error) {
  const CwNavSnapshot *snapshot = cw_rebaker_acquire(world->rebaker);
  setup.threads = world->threads > 1 ? 0 : 1;
  CwArena *arena =
      snapshot->revision == *revision ? NULL : arena_of(snapshot, setup, earlier, error);
  *revision = snapshot->revision;
  cw_rebaker_release(world->rebaker, snapshot);
  return arena;
}
