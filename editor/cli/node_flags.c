#include "cli/node_flags.h"

#include "base/text.h"

static bool has_node(const CwModel *model, const char *pattern) {
  const CwMesh *mesh = cw_asset_mesh(model->asset);
  g_autofree bool *matches = cw_mesh_match_nodes(mesh, pattern);
  return matches && memchr(matches, true, mesh->surfaces->len);
}

/* The name of each placed model that has such a node -> its fields. */
static CwValue *models_with_node(const CwLevel *level, const char *pattern) {
  CwValue *models = cw_value_new_map();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++) {
      const CwModel *model = entity->parts[j].model;
      if (model && !entity->parts[j].is_marker && g_hash_table_add(seen, (void *)model) &&
          has_node(model, pattern))
        cw_value_set(models, g_quark_to_string(model->name), cw_value_ref(model->values));
    }
  }
  return models;
}

/* `area` is NULL for a field that lists patterns. */
static CwValue *with_rule(const CwValue *old, const char *pattern, const char *area) {
  if (!area) {
    g_autofree char *all = g_strconcat(cw_value_text(old), ",", pattern, NULL);
    return cw_value_new_text(all);
  }
  CwValue *rules = old ? cw_value_copy(old) : cw_value_new_list(), *rule = cw_value_new_map();
  cw_value_set_text(rule, CW_KEY_NODES, pattern);
  cw_value_set_text(rule, CW_KEY_AREA, area);
  cw_value_append(rules, rule);
  return rules;
}

static bool add_rule(const CwCall *call, CwLevel *level, const char *field, const char *pattern,
                     const char *area, GError **error) {
  g_autoptr(CwValue) models = models_with_node(level, pattern);
  if (cw_value_count(models) == 0)
    cw_warn(call->warnings, _("no mesh has a node named \"%s\""), pattern);
  for (size_t i = 0; i < cw_value_count(models); i++) {
    g_autoptr(CwValue) operation = cw_operation_new("define");
    cw_value_set_text(operation, CW_KEY_KIND, "model");
    cw_value_set_text(operation, CW_KEY_NAME, cw_value_key(models, i));
    cw_value_set(operation, field,
                 with_rule(cw_value_get(cw_value_item(models, i), field), pattern, area));
    if (!cw_edit_apply(&(CwEdit){level}, operation, error))
      return false;
  }
  return true;
}

bool cw_call_apply_node_flags(CwCall *call, CwLevel *level, GError **error) {
  static const char *const flags[] = {CW_KEY_SKIP_NODES, CW_KEY_ONLY_NODES, CW_KEY_NODE_AREAS};
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_auto(GStrv) items = cw_names_split(cw_value_get_text(call->flags, flags[i]));
    bool gives_areas = g_str_equal(flags[i], CW_KEY_NODE_AREAS);
    for (char **item = items; *item; item++) {
      char *area = gives_areas ? strrchr(*item, '=') : NULL;
      if (gives_areas && !area)
        return cw_fail_usage(call, error, _("--node-areas: \"%s\" needs =AREA after it"), *item);
      if (area)
        *area++ = '\0';
      if (!add_rule(call, level, flags[i], *item, area ? g_strstrip(area) : NULL, error))
        return false;
    }
  }
  return true;
}
