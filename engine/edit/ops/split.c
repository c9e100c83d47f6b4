/* Making a model of some of another's nodes. */
#include "edit/ops/ops.h"
#include "formats/library.h"

static const CwField fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("The one that has the nodes"),
     .refers_to = "model", .required = true},
    {"nodes", CW_FIELD_TEXT, N_("Nodes"), N_("Names in the mesh file, as in Door*, Handle"),
     .required = true},
    {"name", CW_FIELD_TEXT, N_("Name"), N_("Of the new model"), .required = true},
    {NULL},
};

static bool has_any(const CwMesh *mesh, const char *patterns) {
  g_autofree bool *matches = cw_mesh_match_nodes(mesh, patterns);
  return mesh->surfaces->len > 0 &&
         memchr(matches, true, mesh->surfaces->len * sizeof *matches) != NULL;
}

static CwValue *define_beside(const CwLevel *level, const char *model, const char *name,
                              const CwValue *values) {
  const char *library = cw_level_library_of(level, "model", model);
  CwValue *define = cw_value_copy(values);
  cw_value_set_text(define, "op", "define");
  cw_value_set_text(define, CW_KEY_KIND, "model");
  cw_value_set_text(define, CW_KEY_NAME, name);
  cw_value_set(define, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
  return define;
}

static bool split(CwEdit *edit, const CwValue *values, GError **error) {
  const CwLevel *level = edit->level;
  const char *whole = cw_value_get_text(values, CW_KEY_MODEL),
             *name = cw_value_get_text(values, CW_KEY_NAME);
  const char *nodes = cw_value_get_text(values, CW_KEY_NODES);
  const CwModel *model = cw_catalog_model(level->catalog, whole);
  if (cw_catalog_find(level->catalog, "model", name))
    return cw_fail(error, CW_ERROR_INVALID, _("there is a model \"%s\" already"), name);
  if (!has_any(cw_model_mesh(model), nodes))
    return cw_fail(error, CW_ERROR_INVALID, _("the model \"%s\" shows no node that matches \"%s\""),
                   whole, nodes);
  g_autoptr(CwValue) defaults = cw_fields_complete(cw_model_schema.fields, NULL),
                     part = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(model->values); i++) {
    const char *key = cw_value_key(model->values, i);
    bool is_field =
        cw_fields_find(cw_model_schema.fields, key) || cw_fields_find(cw_definition_fields, key);
    if (is_field && !g_str_equal(key, CW_KEY_BASE) &&
        !cw_value_equal(cw_value_item(model->values, i), cw_value_get(defaults, key)))
      cw_value_set(part, key, cw_value_ref(cw_value_item(model->values, i)));
  }
  cw_value_set_text(part, CW_KEY_ONLY_NODES, nodes);
  const char *hidden = cw_value_get_text(model->values, CW_KEY_HIDE_NODES);
  g_autofree char *more = g_strconcat(hidden, *hidden ? ", " : "", nodes, NULL);
  g_autoptr(CwValue) rest = cw_value_new_map(), operations = cw_value_new_list();
  cw_value_set_text(rest, CW_KEY_HIDE_NODES, more);
  cw_value_append(operations, define_beside(level, whole, name, part));
  cw_value_append(operations, define_beside(level, whole, whole, rest));
  return cw_edit_apply(edit, operations, error);
}

const CwOperation cw_split_operation = {
    {"split", N_("Split model"),
     N_("Takes nodes out of a model, as a model of their own with the same pivot"), fields},
    split};
