/* Libraries and meshes that can't be read, names that nothing defines, and misspelt fields. */
#include "document/checks/checks.h"

#include "schema/schemas.h"

typedef struct {
  CwInspection *inspection;
  GHashTable *reported; /* one missing model may be placed a thousand times */
} Search;

static void report_once(Search *search, CwSeverity severity, const char *kind,
                        const CwEntity *entity, const char *cause) {
  if (g_hash_table_add(search->reported, g_strdup(cause)))
    cw_problem_place(
        cw_report(search->inspection, severity, kind, "%s: %s", cw_entity_title(entity), cause),
        entity->at, entity);
}

static bool check_lists(const CwCatalog *catalog, const CwField *fields, const CwValue *values,
                        GError **error) {
  for (const CwField *field = fields; field->name; field++) {
    g_auto(GStrv) names = field->kind == CW_FIELD_REFERENCES
                              ? cw_names_split(cw_value_get_text(values, field->name))
                              : NULL;
    for (size_t i = 0; names && names[i]; i++)
      if (!cw_catalog_require(catalog, field->refers_to, names[i], error))
        return false;
  }
  return true;
}

/* The model of a spawner's NPC type, or of a start's player. May be NULL. */
static const CwModel *body_model(const CwCatalog *catalog, const CwPart *part) {
  const char *kind = part->type->body;
  if (!kind)
    return NULL;
  const char *model =
      cw_value_get_text(cw_catalog_find(catalog, kind, cw_part_text(part, kind)), CW_KEY_MODEL);
  return cw_catalog_find(catalog, "model", model) ? cw_catalog_model(catalog, model) : NULL;
}

static bool check_clip(const CwModel *model, const char *clip, GError **error) {
  return !*clip || g_str_equal(clip, CW_NO_CLIP) ||
         cw_skeleton_find_clip(&cw_model_mesh(model)->skeleton, clip) >= 0 ||
         cw_fail(error, CW_ERROR_INVALID, _("the model \"%s\" has no clip \"%s\""),
                 g_quark_to_string(model->name), clip);
}

static bool check_clips(const CwModel *model, const CwPart *part, GError **error) {
  for (int role = 0; role < CW_ROLES; role++)
    if (!check_clip(model, cw_value_get_text(model->values, cw_role_fields[role]), error))
      return false;
  return part->type == &cw_custom_type || check_clip(model, cw_part_text(part, CW_KEY_CLIP), error);
}

static void check_part(Search *search, const CwEntity *entity, const CwPart *part) {
  const CwCatalog *catalog = search->inspection->level->catalog;
  const CwEntityType *type = cw_catalog_type(catalog, part->type_name);
  const CwModel *model = part->model && !part->is_marker ? part->model : body_model(catalog, part);
  g_autoptr(GError) error = NULL;
  if (!type) {
    g_autofree char *fact =
        g_strdup_printf(_("there is no entity type \"%s\"; it is kept as it is"), part->type_name);
    g_autofree char *hint = cw_suggest_entity_type(catalog, part->type_name);
    g_autofree char *cause = g_strconcat(fact, *hint ? "." : "", hint, NULL);
    report_once(search, CW_SEVERITY_WARNING, "unknown_definition", entity, cause);
  } else if (!cw_catalog_check_references(catalog, type->schema.fields, part->values, &error) ||
             !cw_catalog_check_references(catalog, cw_entity_fields, part->values, &error) ||
             !check_lists(catalog, type->schema.fields, part->values, &error)) {
    report_once(search, CW_SEVERITY_ERROR, "unknown_definition", entity, error->message);
  } else if (model && cw_asset_mesh(model->asset) && cw_asset_failure(model->asset)) {
    report_once(search, CW_SEVERITY_ERROR, "missing_asset", entity, cw_asset_failure(model->asset));
  } else if (model && !check_clips(model, part, &error)) {
    report_once(search, CW_SEVERITY_WARNING, "unknown_clip", entity, error->message);
  } else if (!cw_fields_check_spelling(type->schema.fields, cw_entity_fields, part->values,
                                       &error)) {
    report_once(search, CW_SEVERITY_WARNING, "misspelt_field", entity, error->message);
  }
}

static void check_entity(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  Search *search = data;
  for (size_t i = 0;
       i < entity->part_count && cw_progress_check(search->inspection->progress, NULL); i++)
    check_part(search, entity, &entity->parts[i]);
}

static void check_libraries(CwInspection *inspection) {
  const CwValue *libraries = inspection->level->libraries;
  for (size_t i = 0; i < cw_value_count(libraries); i++) {
    const CwValue *link = cw_value_item(libraries, i);
    /* One with pending changes is about to be written. */
    if (cw_value_get(link, "failure") && !cw_value_get(link, "pending"))
      cw_report(inspection, CW_SEVERITY_ERROR, "missing_library", "%s",
                cw_value_get_text(link, "failure"));
  }
}

static void check_definitions(CwInspection *inspection, const CwSchema *kind) {
  const CwCatalog *catalog = inspection->level->catalog;
  const CwValue *definitions = cw_catalog_list(catalog, kind->name);
  for (size_t i = 0; i < cw_value_count(definitions); i++) {
    const CwValue *values = cw_value_item(definitions, i);
    const char *base = cw_value_get_text(values, CW_KEY_BASE);
    g_autoptr(GError) error = NULL;
    if (!cw_catalog_check_references(catalog, kind->fields, values, &error) ||
        (*base && !cw_catalog_require(catalog, kind->name, base, &error)))
      cw_report(inspection, CW_SEVERITY_WARNING, "unknown_definition", _("%s \"%s\": %s"),
                _(kind->label), cw_value_key(definitions, i), error->message);
    else if (!cw_fields_check_spelling(kind->fields, cw_definition_fields, values, &error))
      cw_report(inspection, CW_SEVERITY_WARNING, "misspelt_field", _("%s \"%s\": %s"),
                _(kind->label), cw_value_key(definitions, i), error->message);
  }
}

static void check_references(CwInspection *inspection) {
  g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GError) error = NULL;
  check_libraries(inspection);
  if (!cw_fields_check_spelling(cw_level_fields, NULL, inspection->level->settings, &error))
    cw_report(inspection, CW_SEVERITY_WARNING, "misspelt_field", _("Level: %s"), error->message);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    check_definitions(inspection, *kind);
  cw_tree_each(&inspection->level->entities, 0, UINT64_MAX, check_entity,
               &(Search){inspection, reported});
}

const CwCheck cw_references_check = {check_references};
