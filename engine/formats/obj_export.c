#include "formats/obj_export.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/export_meshes.h"

typedef struct {
  GString *text;
  size_t vertex_count;
} Writer;

/* OBJ has no way to quote, so whatever would end a name or a line becomes an underscore. */
static void append_name(GString *text, const char *keyword, const char *name) {
  g_string_append_printf(text, "%s ", keyword);
  for (const char *at = name; *at; at++)
    g_string_append_c(text, (unsigned char)*at <= ' ' || *at == '#' || *at == '\\' ? '_' : *at);
  g_string_append_c(text, '\n');
}

static void append_vertex(GString *text, CwVec3 point) {
  const double coordinates[] = {point.x, point.y, point.z};
  g_string_append_c(text, 'v');
  for (int axis = 0; axis < 3; axis++) {
    g_string_append_c(text, ' ');
    cw_append_number(text, round(coordinates[axis] * 1e6) / 1e6 + 0.0);
  }
  g_string_append_c(text, '\n');
}

static void append_mesh(Writer *writer, const CwMesh *mesh, const CwTransform *transform) {
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *position = g_array_index(mesh->vertices, CwVertex, i).position;
    append_vertex(writer->text,
                  cw_transform_point(transform, cw_vec3(position[0], position[1], position[2])));
  }
  size_t first = writer->vertex_count + 1;
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    const char *name = *surface->material ? surface->material : surface->node;
    append_name(writer->text, "g", *name ? name : "shape");
    for (uint32_t j = 0; j < surface->triangle_count; j++) {
      const uint32_t *corners =
          g_array_index(mesh->triangles, CwTriangle, surface->first_triangle + j).vertices;
      g_string_append_printf(writer->text, "f %zu %zu %zu\n", first + corners[0],
                             first + corners[1], first + corners[2]);
    }
  }
  writer->vertex_count += mesh->vertices->len;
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
    g_autoptr(CwSkin) skin = cw_skin_new(level, g_array_index(chunks, CwCell, i));
    g_autoptr(CwMesh) mesh = cw_skin_collision_mesh(skin, level->catalog);
    CwTransform transform = cw_transform_identity();
    transform.origin = skin->origin;
    append_mesh(writer, mesh, &transform);
    cw_progress_step(progress);
  }
  return true;
}

static void append_entity(Writer *writer, const CwEntity *entity) {
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    bool is_baked =
        part->model && !part->is_marker && part->model->navigation != CW_NAVIGATION_IGNORED;
    const CwMesh *shape = is_baked ? cw_model_collision_mesh(part->model) : NULL;
    if (!shape)
      continue;
    g_autoptr(CwMesh) welded = cw_mesh_welded(shape);
    g_autofree char *name = g_strdup_printf("%s_%u", cw_entity_title(entity), entity->id);
    append_name(writer->text, "o", name);
    append_mesh(writer, welded, &part->mesh_transform);
  }
}

bool cw_obj_export(const CwLevel *level, const char *path, CwProgress *progress, GError **error) {
  g_autoptr(GString) text = g_string_new("# Causeway level: metres, Y up\n");
  Writer writer = {text};
  if (!append_terrain(&writer, level, progress, error))
    return false;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    if (!cw_progress_check(progress, error))
      return false;
    append_entity(&writer, entities->pdata[i]);
  }
  return cw_file_write(path, text->str, text->len, error);
}
