#include "formats/glb_export.h"

#include "base/file.h"
#include "formats/export_meshes.h"
#include "formats/glb_scene.h"
#include "formats/godot.h"
#include "nav/query/cover.h"
#include "nav/query/welded.h"
#include "schema/schemas.h"

/* It has no mesh if that is empty. */
static CwGltfNode add_mesh_at(const CwGlbScene *scene, const CwGltfNode *parent, const char *name,
                              const CwMesh *mesh, CwVec3 origin, CwGltfMeshKind kind) {
  CwTransform transform = cw_transform_identity();
  transform.origin = origin;
  return cw_gltf_add_node(scene->gltf, parent, name, &transform,
                          cw_gltf_add_mesh(scene->gltf, name, mesh, kind));
}

static void add_chunk(const CwGlbScene *scene, CwGltfNode group, CwCell at) {
  const CwCatalog *catalog = scene->level->catalog;
  g_autoptr(CwChunkMesh) mesh = cw_chunk_mesh_new(scene->level, at);
  g_autoptr(CwMesh) looks = cw_chunk_render_mesh(mesh, catalog);
  g_autoptr(CwMesh) shape = scene->for_godot ? cw_chunk_collision_mesh(mesh, catalog) : NULL;
  g_autofree char *name = g_strdup_printf("chunk_%d_%d", at.x, at.z),
                  *body = g_strconcat(name, "_body", NULL);
  if (looks->triangles->len > 0)
    add_mesh_at(scene, &group, name, looks, mesh->origin, CW_GLTF_LOOKS);
  if (shape && shape->triangles->len > 0)
    cw_glb_command(add_mesh_at(scene, &group, body, shape, mesh->origin, CW_GLTF_BARE), "-colonly");
  for (guint run = 0; run < mesh->runs->len; run++)
    cw_glb_warn_of(
        scene,
        cw_catalog_material(catalog, g_array_index(mesh->runs, CwChunkRun, run).material)->texture);
}

static bool add_terrain(const CwGlbScene *scene, CwProgress *progress, GError **error) {
  CwGltfNode group = cw_gltf_add_node(scene->gltf, NULL, "terrain", NULL, -1);
  g_autoptr(GArray) chunks = cw_terrain_chunks(&scene->level->terrain);
  cw_progress_add_work(progress, (int)chunks->len);
  for (guint i = 0; i < chunks->len && cw_progress_check(progress, NULL); i++) {
    add_chunk(scene, group, g_array_index(chunks, CwCell, i));
    cw_progress_step(progress);
  }
  return cw_progress_check(progress, error);
}

/* A directional light shines along its node's -Z. */
static void add_sun(const CwGlbScene *scene, const CwValue *settings) {
  CwTransform pose =
      cw_transform_make(cw_vec3(0, 0, 0), cw_value_get_number(settings, CW_KEY_SUN_YAW) + 180,
                        -cw_value_get_number(settings, CW_KEY_SUN_HEIGHT), 0, cw_vec3(1, 1, 1));
  g_autoptr(CwValue) light =
      cw_glb_light(scene, "directional", cw_value_get_text(settings, CW_KEY_SUN_COLOR),
                   cw_value_get_number(settings, CW_KEY_SUN_INTENSITY));
  cw_gltf_set_light(scene->gltf, cw_gltf_add_node(scene->gltf, NULL, "sun", &pose, -1), light);
}

static void add_areas(const CwGlbScene *scene, const CwAreas *areas, const CwMesh *mesh) {
  CwGltfNode group = cw_gltf_add_node(scene->gltf, NULL, "areas", NULL, -1);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    int number = cw_areas_find(areas, surface->area);
    const char *name = surface->area ? g_quark_to_string(surface->area) : "";
    CwValue *extras = cw_value_unshare_key(
        cw_gltf_add_node(scene->gltf, &group, name, NULL, -1).values, "extras");
    cw_value_set_text(extras, CW_KEY_AREA, name);
    cw_value_set_number(extras, CW_KEY_NUMBER, number);
    cw_value_set_number(extras, CW_KEY_COST, areas->items[number].cost);
    cw_value_set_number(extras, CW_KEY_FLAGS, areas->items[number].flags);
    cw_value_set_number(extras, "first_triangle", surface->first_triangle);
    cw_value_set_number(extras, "triangles", surface->triangle_count);
  }
}

static void add_cover(const CwGlbScene *scene, const CwNavmesh *navmesh) {
  g_autoptr(CwCover) cover = cw_cover_new(navmesh, scene->level, NULL, 0);
  g_autoptr(GArray) points = cw_cover_all(cover, navmesh);
  CwGltfNode group = cw_gltf_add_node(scene->gltf, NULL, "cover", NULL, -1);
  for (guint i = 0; i < points->len; i++) {
    const CwCoverPoint *point = &g_array_index(points, CwCoverPoint, i);
    CwTransform pose = {.x = cw_scale(cw_cover_left(point), -1),
                        .y = {0, 1, 0},
                        .z = cw_scale(point->facing, -1),
                        .origin = cw_round_to_millimetres(point->at)};
    g_autofree char *name = g_strdup_printf("cover_%u", i + 1);
    CwValue *extras = cw_value_unshare_key(
        cw_gltf_add_node(scene->gltf, &group, name, &pose, -1).values, "extras");
    cw_value_set_text(extras, CW_KEY_HEIGHT, point->is_high ? "high" : "low");
    cw_value_set_text(extras, "peek", cw_cover_peek_name(point));
  }
}

static void add_navigation(const CwGlbScene *scene, const CwNavmesh *navmesh) {
  CwVec3 origin;
  g_autoptr(CwMesh) mesh = cw_navmesh_welded(navmesh, &origin);
  if (mesh->triangles->len == 0)
    return;
  if (scene->for_godot) {
    cw_godot_separate_vertices(mesh, origin);
    cw_glb_command(add_mesh_at(scene, NULL, "navigation", mesh, origin, CW_GLTF_BARE), "-navmesh");
  } else {
    add_mesh_at(scene, NULL, "navmesh", mesh, origin, CW_GLTF_LOOKS);
  }
  add_areas(scene, cw_navmesh_areas(navmesh), mesh);
  add_cover(scene, navmesh);
}

static void warn_of_omissions(const CwGlbScene *scene, const CwValue *settings) {
  static const struct {
    const CwEntityType *type;
    const char *message;
  } omissions[] = {
      {&cw_emitter_type,
       N_("particles are left out; each emitter is an empty node with its fields")},
      {&cw_sound_type, N_("sounds are left out; each is an empty node with its fields")},
      {&cw_sound_zone_type, N_("sounds are left out; each is an empty node with its fields")},
      {&cw_spawner_type, N_("NPCs are left out; each spawner is an empty node with its fields")},
      {&cw_pickup_type,
       N_("the models of pickups are left out; each is an empty node with its fields")},
      {&cw_dummy_type,
       N_("the models of dummies are left out; each is an empty node with its fields")},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(omissions); i++)
    if (cw_level_index(scene->level, omissions[i].type)->count > 0)
      cw_warn(scene->warnings, "%s", _(omissions[i].message));
  if (*cw_value_get_text(settings, CW_KEY_SKY) || *cw_value_get_text(settings, CW_KEY_AMBIENCE) ||
      cw_value_get_number(settings, CW_KEY_FOG) > 0)
    cw_warn(scene->warnings,
            _("the sky image, the fog and the ambience are left out, but for their "
              "settings in the scene's extras"));
  if (scene->level->terrain.source)
    cw_warn(scene->warnings, _("the world outside the playable region is left out"));
}

bool cw_glb_export(const CwLevel *level, const char *path, const CwGlbOptions *options,
                   GError **error) {
  CwNameFilter filter = options->for_godot ? cw_godot_plain_name : g_strdup;
  g_autoptr(CwGltf) gltf = cw_gltf_new(filter);
  CwGlbScene scene = {level, gltf, options->for_godot, options->warnings};
  const char *title = cw_value_get_text(level->settings, CW_KEY_TITLE);
  g_autofree char *name = filter(*title ? title : "level"), *folder = g_path_get_dirname(path);
  CwValue *settings = cw_fields_complete(cw_level_fields, level->settings);
  cw_value_set(settings, "tiled", NULL);
  cw_value_set(cw_gltf_scene(gltf), "extras", settings);
  cw_value_set_text(cw_gltf_scene(gltf), "name", name);
  if (!add_terrain(&scene, options->progress, error))
    return false;
  cw_glb_add_entities(&scene, folder);
  add_sun(&scene, settings);
  if (options->navmesh)
    add_navigation(&scene, options->navmesh);
  warn_of_omissions(&scene, settings);
  g_autoptr(GBytes) bytes = cw_gltf_finish(gltf, error);
  return bytes && cw_progress_check(options->progress, error) &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
