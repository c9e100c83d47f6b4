#include "formats/glb_export.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/export_meshes.h"
#include "formats/gltf.h"
#include "nav/query/welded.h"
#include "schema/definitions.h"
#include "schema/schemas.h"

#define COLLISION_SUFFIX "-colonly"

typedef struct {
  const CwLevel *level;
  const CwGlbOptions *options;
  CwGltf *gltf;
  GHashTable *meshes[2]; /* for looks and for collision: CwModel -> its mesh's index */
} Writer;

static CwValue *add_group(const Writer *writer, const char *name) {
  CwTransform nothing = cw_transform_identity();
  return cw_gltf_add_node(writer->gltf, NULL, name, &nothing, -1);
}

static void add_mesh_at(const Writer *writer, CwValue *parent, const char *name, const CwMesh *mesh,
                        CwVec3 origin, bool bare) {
  CwTransform transform = cw_transform_identity();
  transform.origin = origin;
  int index = cw_gltf_add_mesh(writer->gltf, name, mesh, bare);
  if (index >= 0)
    cw_gltf_add_node(writer->gltf, parent, name, &transform, index);
}

static void warn_of(const Writer *writer, CwAsset *asset) {
  if (asset && cw_asset_failure(asset))
    cw_warn(writer->options->warnings, _("%s; a placeholder stands for it"),
            cw_asset_failure(asset));
}

static bool add_terrain(const Writer *writer, GError **error) {
  const CwLevel *level = writer->level;
  CwValue *group = add_group(writer, "terrain");
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  cw_progress_add_work(writer->options->progress, (int)chunks->len);
  for (guint i = 0; i < chunks->len && cw_progress_check(writer->options->progress, NULL); i++) {
    CwCell at = g_array_index(chunks, CwCell, i);
    g_autoptr(CwChunkMesh) mesh = cw_chunk_mesh_new(level, at);
    g_autoptr(CwMesh) looks = cw_chunk_render_mesh(mesh, level->catalog);
    g_autofree char *name = g_strdup_printf("chunk_%d_%d", at.x, at.z);
    add_mesh_at(writer, group, name, looks, mesh->origin, false);
    for (guint run = 0; run < mesh->runs->len; run++)
      warn_of(writer, cw_catalog_material(level->catalog,
                                          g_array_index(mesh->runs, CwChunkRun, run).material)
                          ->texture);
    if (writer->options->for_godot) {
      g_autoptr(CwMesh) shape = cw_chunk_collision_mesh(mesh, level->catalog);
      g_autofree char *shape_name = g_strconcat(name, "_body" COLLISION_SUFFIX, NULL);
      add_mesh_at(writer, group, shape_name, shape, mesh->origin, true);
    }
    cw_progress_step(writer->options->progress);
  }
  return cw_progress_check(writer->options->progress, error);
}

static void add_model(const Writer *writer, CwValue *parent, const CwModel *model,
                      const CwTransform *transform, bool is_shape) {
  const CwMesh *mesh = is_shape ? cw_model_collision_mesh(model) : cw_model_mesh(model);
  if (!mesh)
    return;
  g_autofree char *name = g_strconcat(g_quark_to_string(model->name),
                                      is_shape ? "_body" COLLISION_SUFFIX : "_mesh", NULL);
  void *index = NULL;
  if (!g_hash_table_lookup_extended(writer->meshes[is_shape], model, NULL, &index)) {
    index = GINT_TO_POINTER(cw_gltf_add_mesh(writer->gltf, name, mesh, is_shape));
    g_hash_table_insert(writer->meshes[is_shape], (void *)model, index);
    warn_of(writer, model->asset);
    if (cw_skeleton_is_animated(&mesh->skeleton))
      cw_warn(writer->options->warnings,
              _("model \"%s\" stands at rest; only a package carries its clips"),
              g_quark_to_string(model->name));
  }
  cw_gltf_add_node(writer->gltf, parent, name, transform, GPOINTER_TO_INT(index));
}

/* Paths are made relative, since where the files lie on this machine is no one else's concern. */
static CwValue *describe(const Writer *writer, const CwEntity *entity, const char *folder) {
  const CwCatalog *catalog = writer->level->catalog;
  const CwEntityType *type = cw_catalog_type(catalog, entity->type_name);
  g_autoptr(CwValue) values =
      cw_value_merge(cw_catalog_type_defaults(catalog, entity->type_name), entity->values);
  CwValue *extras =
      cw_fields_map_paths(type ? type->schema.fields : NULL, values, cw_path_relative, folder);
  static const char *const in_node[] = {"at", "yaw", "pitch", "roll", "scale", "tiled"};
  for (size_t i = 0; i < G_N_ELEMENTS(in_node); i++)
    cw_value_set(extras, in_node[i], NULL);
  cw_value_set_number(extras, "id", entity->id);
  return extras;
}

static void add_entity(const Writer *writer, CwValue *group, const CwEntity *entity,
                       const char *folder) {
  g_autofree char *name = *cw_value_get_text(entity->values, "name")
                              ? g_strdup(cw_entity_title(entity))
                              : g_strdup_printf("%s_%u", cw_entity_title(entity), entity->id);
  CwTransform pose = cw_entity_pose(entity->values), inward = cw_transform_invert(&pose);
  CwValue *node = cw_gltf_add_node(writer->gltf, group, name, &pose, -1);
  cw_value_set(node, "extras", describe(writer, entity, folder));
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    if (!part->model || part->is_marker)
      continue;
    CwTransform within = cw_transform_compose(&inward, &part->mesh_transform);
    add_model(writer, node, part->model, &within, false);
    if (writer->options->for_godot)
      add_model(writer, node, part->model, &within, true);
  }
}

bool cw_glb_export(const CwLevel *level, const char *path, const CwGlbOptions *options,
                   GError **error) {
  g_autoptr(CwGltf) gltf = cw_gltf_new();
  g_autoptr(GHashTable) looks = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  Writer writer = {level, options, gltf, {looks, shapes}};
  const char *title = cw_value_get_text(level->settings, "title");
  CwValue *settings = cw_fields_complete(cw_level_fields, level->settings);
  cw_value_set(settings, "tiled", NULL);
  cw_value_set(cw_gltf_scene(gltf), "extras", settings);
  cw_value_set_text(cw_gltf_scene(gltf), "name", *title ? title : "level");
  if (!add_terrain(&writer, error))
    return false;

  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  CwValue *group = add_group(&writer, "entities");
  for (guint i = 0; i < entities->len; i++)
    add_entity(&writer, group, entities->pdata[i], folder);
  if (options->navmesh) {
    CwVec3 origin;
    g_autoptr(CwMesh) mesh = cw_navmesh_welded(options->navmesh, &origin);
    add_mesh_at(&writer, NULL, options->for_godot ? "navigation-navmesh" : "navmesh", mesh, origin,
                options->for_godot);
  }
  g_autoptr(GBytes) bytes = cw_gltf_finish(gltf, error);
  return bytes && cw_progress_check(options->progress, error) &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
