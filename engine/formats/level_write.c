#include "formats/level_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "base/transaction.h"
#include "formats/level_comments.h"
#include "formats/library.h"
#include "formats/xml.h"
#include "schema/definitions.h"
#include "schema/versions.h"
#include "world/terrain_text.h"

/* Fields that the tables list become attributes. The rest go into one attribute as JSON, where any
 * name is allowed and each value keeps its kind. */
static void finish_element(GString *xml, const CwField *first, const CwField *second,
                           const CwValue *values) {
  const CwField *tables[] = {first, second};
  g_autoptr(CwValue) extra = cw_value_copy(values);
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const CwField *field = tables[i]; field && field->name; field++) {
      const CwValue *value = cw_value_get(extra, field->name);
      if (!value)
        continue;
      g_autofree char *text = cw_field_format(field, value);
      cw_xml_append_attribute(xml, field->name, text);
      cw_value_set(extra, field->name, NULL);
    }
  if (cw_value_count(extra) > 0) {
    g_autofree char *json = cw_json_format(extra, 0);
    cw_xml_append_attribute(xml, "extra", json);
  }
  g_string_append(xml, "/>");
}

static void append_libraries(CwCommentWriter *lines, const CwLevel *level, const char *folder) {
  GString *xml = lines->xml;
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const char *absolute = cw_value_get_text(cw_value_item(level->libraries, i), CW_KEY_PATH);
    g_autofree char *path = cw_path_relative(folder, absolute);
    cw_comments_begin_line(lines, cw_library_anchor(absolute));
    g_string_append(xml, "<library");
    cw_xml_append_attribute(xml, "path", path);
    g_string_append(xml, "/>");
  }
}

static void append_kind(CwCommentWriter *lines, const CwValue *library, const CwSchema *kind) {
  const CwValue *named = cw_value_get(library, kind->name);
  for (size_t i = 0; i < cw_value_count(named); i++) {
    cw_comments_begin_line(lines, cw_definition_anchor(kind->name, cw_value_key(named, i)));
    g_string_append_printf(lines->xml, "<define kind=\"%s\"", kind->name);
    cw_xml_append_attribute(lines->xml, "name", cw_value_key(named, i));
    finish_element(lines->xml, cw_definition_fields, kind->fields, cw_value_item(named, i));
  }
}

static void append_definitions(CwCommentWriter *lines, const CwLevel *level, const char *folder) {
  g_autoptr(CwValue) library = cw_library_map_paths(level->definitions, cw_path_relative, folder);
  append_kind(lines, library, &cw_conflict_schema);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    append_kind(lines, library, *kind);
}

static void append_entities(CwCommentWriter *lines, const CwLevel *level, const char *folder) {
  GString *xml = lines->xml;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    const CwEntityType *type = cw_catalog_type(level->catalog, entity->type_name);
    g_autoptr(CwValue) values = cw_fields_map_paths(type ? type->schema.fields : NULL,
                                                    entity->values, cw_path_relative, folder);
    cw_comments_begin_line(lines, cw_entity_anchor(entity->id));
    g_string_append_printf(xml, "<entity id=\"%u\"", entity->id);
    finish_element(xml, cw_entity_fields, type && !type->declared ? type->schema.fields : NULL,
                   values);
  }
}

static void append_chunk(CwCommentWriter *lines, const CwTerrain *terrain, CwCell at) {
  GString *xml = lines->xml;
  const CwChunk *chunk = cw_terrain_stored_chunk(terrain, at);
  CwCellRange cells = cw_chunk_cells(at);
  for (int z = cells.low.z; z <= cells.high.z; z++) {
    int last = cells.high.x;
    while (last >= cells.low.x && !cw_chunk_stores(chunk, (CwCell){last, z}))
      last--;
    if (last < cells.low.x)
      continue;
    cw_comments_begin_line(lines, cw_row_anchor((CwCell){cells.low.x, z}));
    g_string_append_printf(xml, "<row x=\"%d\" z=\"%d\">", cells.low.x, z);
    cw_row_format(xml, &terrain->grid, chunk, (CwCell){cells.low.x, z}, last);
    g_string_append(xml, "</row>");
  }
}

static int version_of(const CwLevel *level) {
  int own_settings = cw_settings_version(level->settings),
      version = cw_library_version(level->definitions);
  version = MAX(version, own_settings);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    int own = cw_entity_version(entity->type, entity->values);
    version = MAX(version, own);
  }
  return version;
}

GBytes *cw_level_format(const CwLevel *level, const char *folder) {
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
  CwCommentWriter lines = cw_comment_writer(xml, level->comments);
  g_string_append_printf(xml, "<level version=\"%d\" grid=\"%s\" cell=\"", version_of(level),
                         cw_grid_name(level->terrain.grid.kind));
  cw_append_number(xml, level->terrain.grid.size);
  if (level->retired_id > cw_tree_last_key(&level->entities))
    g_string_append_printf(xml, "\" " CW_LAST_ID_ATTRIBUTE "=\"%u", level->retired_id);
  g_string_append(xml, "\">");
  if (cw_value_count(level->settings) > 0) {
    cw_comments_begin_line(&lines, g_strdup(CW_SETTINGS_ANCHOR));
    g_string_append(xml, "<settings");
    finish_element(xml, cw_level_fields, NULL, level->settings);
  }
  append_libraries(&lines, level, folder);
  append_definitions(&lines, level, folder);
  append_entities(&lines, level, folder);
  g_auto(CwTerrain) ground = cw_terrain_copy_ground(&level->terrain);
  g_autoptr(GArray) chunks = cw_terrain_stored_chunks(&ground);
  for (size_t i = 0; i < chunks->len; i++)
    append_chunk(&lines, &ground, g_array_index(chunks, CwCell, i));
  cw_comment_writer_finish(&lines, "</level>");
  return g_string_free_to_bytes(xml);
}

bool cw_level_save(const CwLevel *level, const char *path, GError **error) {
  g_autofree char *folder = cw_path_folder(path);
  g_autoptr(GBytes) bytes = cw_level_format(level, folder);
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  return cw_level_save_libraries(level, error) &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) &&
         cw_transaction_commit(transaction, error);
}
