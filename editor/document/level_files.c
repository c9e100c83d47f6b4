#include "document/level_files.h"

#include "base/file.h"
#include "base/text.h"
#include "schema/schemas.h"
#include "world/usage.h"

#include <errno.h>

typedef struct Walk {
  /* `kind` is that of the definition that names the file, or NULL for an entity. */
  void (*visit)(const struct Walk *walk, const CwSchema *kind, const char *path);
  const CwLevel *level;
  GPtrArray *warnings;
} Walk;

static void visit_value(const Walk *walk, const CwSchema *kind, const CwValue *value) {
  /* Built-in art has no absolute path. */
  if (g_path_is_absolute(cw_value_text(value)))
    walk->visit(walk, kind, cw_value_text(value));
  for (size_t i = 0; i < cw_value_count(value); i++)
    visit_value(walk, kind, cw_value_item(value, i));
}

static void walk_fields(const Walk *walk, const CwSchema *kind, const CwField *fields,
                        const CwValue *values) {
  for (const CwField *field = fields; field->name; field++)
    if (field->kind == CW_FIELD_FILE || field->kind == CW_FIELD_FILES)
      visit_value(walk, kind, cw_value_get(values, field->name));
}

static void walk_definitions(const Walk *walk, const CwSchema *kind, const CwValue *named) {
  for (size_t i = 0; i < cw_value_count(named); i++)
    walk_fields(walk, kind, kind->fields, cw_value_item(named, i));
}

static void walk_entity(uint64_t id, const void *value, void *data) {
  const Walk *walk = data;
  const CwEntity *entity = value;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const CwEntityType *type = cw_catalog_type(walk->level->catalog, part->type_name);
    if (type)
      walk_fields(walk, NULL, type->schema.fields, part->values);
  }
}

static void walk_level(Walk walk) {
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    walk_definitions(&walk, *kind, cw_catalog_list(walk.level->catalog, (*kind)->name));
  cw_tree_each(&walk.level->entities, 0, UINT64_MAX, walk_entity, &walk);
}

static bool is_model(const CwSchema *kind) {
  return kind && g_str_equal(kind->name, "model");
}

/* Of a reader's warnings, those about the mesh's other files, such as its textures. */
static void warn_of_sources(const CwMesh *mesh, GPtrArray *warnings) {
  for (guint i = 0; i < mesh->warnings->len; i++)
    for (guint j = 0; j < mesh->sources->len; j++)
      if (strstr(mesh->warnings->pdata[i], mesh->sources->pdata[j]))
        cw_warn(warnings, "%s", (const char *)mesh->warnings->pdata[i]);
}

static void warn_if_broken(const Walk *walk, const CwSchema *kind, const char *path) {
  g_autoptr(CwAsset) asset = cw_assets_get(walk->level->assets, path);
  if (kind == &cw_weapon_schema) {
    if (cw_script_failure(cw_asset_script(asset)))
      cw_warn(walk->warnings, "%s", cw_script_failure(cw_asset_script(asset)));
    return;
  }
  if (is_model(kind))
    warn_of_sources(cw_asset_mesh(asset), walk->warnings);
  else if (kind == &cw_sound_schema)
    cw_asset_wave(asset);
  else
    cw_asset_image(asset);
  if (cw_asset_failure(asset))
    cw_warn(walk->warnings, "%s", cw_asset_failure(asset));
}

static void warn_if_missing(const Walk *walk, const CwSchema *kind, const char *path) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return;
  if (kind)
    warn_if_broken(walk, kind, path);
  else
    cw_warn(walk->warnings, _("%s: can't be read: %s"), path, g_strerror(ENOENT));
}

void cw_level_warn_of_files(const CwLevel *level, GPtrArray *warnings) {
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    if (cw_value_get(link, "failure"))
      cw_warn(warnings, _("a library is left out: %s"), cw_value_get_text(link, "failure"));
  }
  if (cw_assets_are_sealed(level->assets))
    return;
  walk_level((Walk){warn_if_missing, level, warnings});
  /* A kit may hold hundreds of models, so only those in use are read. */
  g_autoptr(CwValue) used = cw_level_used_definitions(level);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    walk_definitions(&(Walk){warn_if_broken, level, warnings}, *kind,
                     cw_value_get(used, (*kind)->name));
}

static void protect(const Walk *walk, const CwSchema *kind, const char *path) {
  cw_transaction_protect(path);
}

static void protect_sources(const Walk *walk, const CwSchema *kind, const char *path) {
  if (!is_model(kind))
    return;
  g_autoptr(CwAsset) asset = cw_assets_get(walk->level->assets, path);
  const GPtrArray *sources = cw_asset_mesh(asset)->sources;
  for (guint i = 0; i < sources->len; i++)
    cw_transaction_protect(sources->pdata[i]);
}

/* Only reading a mesh tells what it refers to. That is slow, and needless for a file that is new or
 * of one of Causeway's own kinds. */
static bool may_be_source(const char *path) {
  static const char *const own[] = {".cwlevel", ".cwlib", ".cwmap", ".navmesh", ".navmesh.json"};
  for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
    if (cw_path_has_extension(path, own[i]))
      return false;
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool cw_level_commit(const CwLevel *level, const char *source, CwTransaction *transaction,
                     GError **error) {
  if (source)
    cw_transaction_protect(source);
  for (size_t i = 0; i < cw_value_count(level->libraries); i++)
    cw_transaction_protect(cw_value_get_text(cw_value_item(level->libraries, i), CW_KEY_PATH));
  walk_level((Walk){protect, level});
  if (cw_transaction_writes_any(may_be_source))
    walk_level((Walk){protect_sources, level});
  return cw_transaction_commit(transaction, error);
}
