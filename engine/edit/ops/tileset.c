/* Making a tileset from models, or adding them to one. */
#include "edit/ops/ops.h"
#include "edit/tile_proposal.h"
#include "formats/library.h"

static const CwField fields[] = {
    {"name", CW_FIELD_TEXT, N_("Name"), N_("Of a new tileset, or of one to add to"),
     .required = true},
    {"models", CW_FIELD_TEXT, N_("Models"), N_("Their names, as in road_*, grass"),
     .required = true},
    {NULL},
};

static bool has_piece(const CwValue *tileset, const char *model) {
  const CwValue *pieces = cw_value_get(tileset, CW_KEY_PIECES);
  for (size_t i = 0; i < cw_value_count(pieces); i++)
    if (g_str_equal(cw_value_get_text(cw_value_item(pieces, i), CW_KEY_MODEL), model))
      return true;
  return false;
}

static GPtrArray *match_models(const CwCatalog *catalog, const char *list) {
  g_auto(GStrv) patterns = cw_names_split(list);
  const CwValue *named = cw_catalog_list(catalog, "model");
  GPtrArray *models = g_ptr_array_new();
  for (size_t i = 0; i < cw_value_count(named); i++) {
    bool matches = false;
    for (size_t j = 0; patterns[j]; j++)
      matches |= g_pattern_match_simple(patterns[j], cw_value_key(named, i));
    if (matches)
      g_ptr_array_add(models, (char *)cw_value_key(named, i));
  }
  return models;
}

static CwValue *propose(const CwCatalog *catalog, const GPtrArray *models) {
  CwValue *values = cw_tileset_propose(catalog, models, CW_SLOT_GROUND, true);
  return values ? values : cw_tileset_propose(catalog, models, CW_SLOT_EDGE, true);
}

static bool make_tileset(CwEdit *edit, const CwValue *values, GError **error) {
  const CwCatalog *catalog = edit->level->catalog;
  const char *name = cw_value_get_text(values, CW_KEY_NAME),
             *list = cw_value_get_text(values, CW_KEY_MODELS);
  g_autoptr(GPtrArray) models = match_models(catalog, list);
  if (models->len == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("no model's name matches \"%s\""), list);
  const CwValue *old = cw_catalog_find(catalog, "tileset", name);
  bool adds = cw_value_count(cw_value_get(old, CW_KEY_PIECES)) > 0;
  g_autoptr(CwValue) define = adds ? cw_value_new_map() : propose(catalog, models);
  if (!define)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("none of these models is shaped as a tile or a wall is"));
  if (adds)
    cw_value_set(define, CW_KEY_PIECES, cw_value_copy(cw_value_get(old, CW_KEY_PIECES)));
  g_autoptr(CwValue) known =
      adds ? cw_value_ref(old) : cw_fields_complete(cw_tileset_schema.fields, define);
  for (guint i = 0; i < models->len; i++) {
    if (has_piece(known, models->pdata[i]))
      continue;
    /* What didn't go with the rest waits to be looked at. */
    CwValue *piece = cw_tileset_propose_piece(catalog, known, models->pdata[i]);
    cw_value_set(piece, CW_KEY_WEIGHT, adds ? NULL : cw_value_new_number(0));
    cw_value_append(cw_value_unshare_key(define, CW_KEY_PIECES), piece);
  }
  const char *library = cw_level_library_of(edit->level, "tileset", name);
  cw_value_set_text(define, "op", "define");
  cw_value_set_text(define, CW_KEY_KIND, "tileset");
  cw_value_set_text(define, CW_KEY_NAME, name);
  cw_value_set(define, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
  return cw_edit_apply(edit, define, error);
}

const CwOperation cw_tileset_operation = {{"tileset", N_("Make tileset"),
                                           N_("Makes a tileset of models, or adds them to one, "
                                              "with the edges that their borders suggest"),
                                           fields},
                                          make_tileset};
