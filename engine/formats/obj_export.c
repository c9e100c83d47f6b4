#include "formats/obj_export.h"

#include "base/file.h"
#include "base/text.h"
#include "base/transaction.h"
#include "formats/export_meshes.h"
#include "formats/image_file.h"
#include "nav/bake/prop_shape.h"
#include "nav/query/welded.h"

typedef struct {
  GString *text;
  size_t vertex_count, uv_count;
  GHashTable *names; /* what a surface looks like -> the name of its material */
  GArray *materials; /* CwSurface, which borrows that name and its texture */
  CwValue *taken;    /* those names */
} Writer;

/* OBJ has no way to quote, so whatever would end a name or a line becomes an underscore. */
static char *plain_name(const char *name) {
  char *plain = g_strdup(name);
  for (char *at = plain; *at; at++)
    if ((unsigned char)*at <= ' ' || *at == '#' || *at == '\\')
      *at = '_';
  return plain;
}

static void append_name(GString *text, const char *keyword, const char *name) {
  g_autofree char *plain = plain_name(name);
  g_string_append_printf(text, "%s %s\n", keyword, plain);
}

static void append_numbers(GString *text, const char *keyword, const double *numbers, int count) {
  g_string_append(text, keyword);
  for (int i = 0; i < count; i++)
    cw_append_number(g_string_append_c(text, ' '), round(numbers[i] * 1e6) / 1e6 + 0.0);
  g_string_append_c(text, '\n');
}

static const char *material_for(Writer *writer, const CwSurface *surface, const char *wanted) {
  g_autofree char *color = cw_color_format(surface->look.color);
  g_autofree char *key = g_strdup_printf("%p %s %s", (void *)surface->look.texture, color, wanted);
  char *name = g_hash_table_lookup(writer->names, key);
  if (name)
    return name;
  g_autofree char *stem = plain_name(wanted);
  name = g_strdup(stem);
  for (int number = 2; cw_value_get(writer->taken, name); number++) {
    g_free(name);
    name = g_strdup_printf("%s_%d", stem, number);
  }
  cw_value_set_bool(writer->taken, name, true);
  g_hash_table_insert(writer->names, g_steal_pointer(&key), name);
  g_array_append_vals(writer->materials, &(CwSurface){NULL, name, surface->look}, 1);
  return name;
}

/* `welded` has the same triangles as `mesh`, which has their texture coordinates. */
static void append_faces(Writer *writer, const CwMesh *mesh, const CwMesh *welded,
                         const CwSurface *surface) {
  for (uint32_t i = surface->first_triangle; i < surface->first_triangle + surface->triangle_count;
       i++) {
    g_string_append_c(writer->text, 'f');
    for (int corner = 0; corner < 3; corner++) {
      g_string_append_printf(writer->text, " %zu",
                             writer->vertex_count + 1 +
                                 g_array_index(welded->triangles, CwTriangle, i).vertices[corner]);
      if (surface->look.texture)
        g_string_append_printf(writer->text, "/%zu",
                               writer->uv_count + 1 +
                                   g_array_index(mesh->triangles, CwTriangle, i).vertices[corner]);
    }
    g_string_append_c(writer->text, '\n');
  }
}

static void append_mesh(Writer *writer, const CwMesh *mesh, const CwTransform *transform) {
  g_autoptr(CwMesh) welded = cw_mesh_welded(mesh);
  for (guint i = 0; i < welded->vertices->len; i++) {
    const float *position = g_array_index(welded->vertices, CwVertex, i).position;
    CwVec3 point = cw_transform_point(transform, cw_vec3(position[0], position[1], position[2]));
    append_numbers(writer->text, "v", (double[]){point.x, point.y, point.z}, 3);
  }
  guint uv_count = 0;
  for (guint i = 0; i < mesh->surfaces->len; i++)
    uv_count =
        g_array_index(mesh->surfaces, CwSurface, i).look.texture ? mesh->vertices->len : uv_count;
  for (guint i = 0; i < uv_count; i++) {
    const float *uv = g_array_index(mesh->vertices, CwVertex, i).uv;
    append_numbers(writer->text, "vt", (double[]){uv[0], 1 - uv[1]}, 2);
  }
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    const char *name = *surface->material ? surface->material
                       : *surface->node   ? surface->node
                                          : "shape";
    append_name(writer->text, "g", name);
    if (writer->materials)
      append_name(writer->text, "usemtl", material_for(writer, surface, name));
    append_faces(writer, mesh, welded, surface);
  }
  writer->vertex_count += welded->vertices->len;
  writer->uv_count += uv_count;
}

static bool append_terrain(Writer *writer, const CwLevel *level, CwProgress *progress,
                           GError **error) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  cw_progress_add_work(progress, (int)chunks->len);
  if (chunks->len > 0)
    append_name(writer->text, "o", "terrain");
  for (guint i = 0; i < chunks->len; i++) {
    if (!cw_progress_check(progress, error))
      return false;
    g_autoptr(CwChunkMesh) chunk = cw_chunk_mesh_new(level, g_array_index(chunks, CwCell, i));
    for (guint run = chunk->runs->len; run-- > 0;)
      if (cw_catalog_material(level->catalog, g_array_index(chunk->runs, CwChunkRun, run).material)
              ->liquid)
        g_array_remove_index(chunk->runs, run);
    g_autoptr(CwMesh) mesh = cw_chunk_render_mesh(chunk, level->catalog);
    CwTransform transform = cw_transform_identity();
    transform.origin = chunk->origin;
    append_mesh(writer, mesh, &transform);
    cw_progress_step(progress);
  }
  return true;
}

static void append_entity(Writer *writer, const CwEntity *entity) {
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    const CwMesh *shape = cw_part_baked_mesh(part);
    if (!shape)
      continue;
    g_autofree char *name = g_strdup_printf("%s_%u", cw_entity_title(entity), entity->id);
    append_name(writer->text, "o", name);
    append_mesh(writer, shape, &part->mesh_transform);
  }
}

static bool write_materials(const Writer *writer, const char *folder, const char *stem,
                            GError **error) {
  g_autoptr(GString) text = g_string_new("# The materials of a Causeway level\n");
  g_autofree char *art_folder = g_strdup_printf("%s/%s_textures", folder, stem);
  for (guint i = 0; i < writer->materials->len; i++) {
    const CwSurface *material = &g_array_index(writer->materials, CwSurface, i);
    CwColor color = material->look.color;
    append_name(text, "\nnewmtl", material->material);
    append_numbers(text, "Kd", (double[]){color.red, color.green, color.blue}, 3);
    append_numbers(text, "d", (double[]){color.alpha}, 1);
    if (!material->look.texture)
      continue;
    g_autofree char *image = cw_image_save_in(material->look.texture, art_folder, error);
    if (!image)
      return false;
    g_autofree char *relative = cw_path_relative(folder, image);
    append_name(text, "map_Kd", relative);
  }
  g_autofree char *path = g_strdup_printf("%s/%s.mtl", folder, stem);
  return cw_file_write(path, text->str, text->len, error);
}

bool cw_obj_export(const CwLevel *level, const char *path, CwProgress *progress, GError **error) {
  g_autoptr(GString) text = g_string_new("# Causeway level: metres, Y up\n");
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GArray) materials = g_array_new(FALSE, FALSE, sizeof(CwSurface));
  g_autoptr(CwValue) taken = cw_value_new_map();
  Writer writer = {text, .names = names, .materials = materials, .taken = taken};
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *given_stem = cw_path_stem(path);
  g_autofree char *stem = plain_name(given_stem);
  g_string_append_printf(text, "mtllib %s.mtl\n", stem);
  if (!append_terrain(&writer, level, progress, error))
    return false;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    if (!cw_progress_check(progress, error))
      return false;
    append_entity(&writer, entities->pdata[i]);
  }
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  return write_materials(&writer, folder, stem, error) &&
         cw_file_write(path, text->str, text->len, error) &&
         cw_transaction_commit(transaction, error);
}

bool cw_obj_export_navmesh(const CwNavmesh *navmesh, const char *path, GError **error) {
  g_autoptr(GString) text = g_string_new("# Causeway navmesh: metres, Y up\no navmesh\n");
  CwTransform transform = cw_transform_identity();
  g_autoptr(CwMesh) mesh = cw_navmesh_welded(navmesh, &transform.origin);
  append_mesh(&(Writer){text}, mesh, &transform);
  return cw_file_write(path, text->str, text->len, error);
}
