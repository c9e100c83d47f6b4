/* Copying within a level, and pasting from another. */
#include "base/file.h"
#include "edit/clip.h"
#include "edit/ops/ops.h"
#include "formats/level_file.h"

#define PLACEMENT_FIELDS                                                                           \
  {"to", CW_FIELD_POINT, N_("To"), N_("Where the anchor goes"), .required = true},                 \
      {"from", CW_FIELD_POINT, N_("From"),                                                         \
       N_("The anchor; otherwise the middle of the lowest ground")},                               \
      {"turns",                                                                                    \
       CW_FIELD_INTEGER,                                                                           \
       N_("Turns"),                                                                                \
       N_("Counter-clockwise, by 90 degrees each, or by 60 on hexes"),                             \
       "0",                                                                                        \
       -6,                                                                                         \
       6},                                                                                         \
  {                                                                                                \
    "mirror", CW_FIELD_BOOL, N_("Mirror"), N_("Swaps left and right, before turning"), "false"     \
  }

static bool stamp(CwEdit *edit, const CwLevel *clip, const CwValue *values, GError **error) {
  CwPlacement placement = {
      .from = cw_value_get(values, CW_KEY_FROM) ? cw_value_get_point(values, CW_KEY_FROM)
                                                : cw_clip_anchor(clip),
      .to = cw_value_get_point(values, CW_KEY_TO),
      .turns = (int)cw_value_get_number(values, CW_KEY_TURNS),
      .mirror = cw_value_get_bool(values, CW_KEY_MIRROR),
      .keep_ids = cw_value_get_bool(values, CW_KEY_CUT),
  };
  return cw_clip_paste(edit, clip, &placement, error);
}

static const CwField copy_fields[] = {
    {"ids", CW_FIELD_LIST, N_("Entities"), N_("Their ids"), "[]"},
    PLACEMENT_FIELDS,
    {"cut", CW_FIELD_BOOL, N_("Cut"), N_("Takes the cells and entities from where they were"),
     "false"},
    {NULL},
};

static bool copy(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) entities = cw_edit_entities(edit, values, error);
  bool has_cells = cw_region_is_given(values);
  g_autoptr(CwRegion) region =
      entities && has_cells ? cw_region_new(edit->level, values, NULL, error) : NULL;
  if (!entities || (has_cells && !region))
    return false;
  g_autoptr(CwLevel) clip = cw_clip_of_region(edit->level, region, entities);
  if (cw_value_get_bool(values, CW_KEY_CUT))
    cw_clip_cut(edit->level, clip);
  return stamp(edit, clip, values, error);
}

const CwOperation cw_copy_operation = {
    {"copy", N_("Duplicate"), N_("Copies or moves cells and entities together"), copy_fields},
    copy,
    .takes_region = true};

static const CwField paste_fields[] = {
    {"file", CW_FIELD_FILE, N_("File"), N_("A .cwlevel to paste, whole")},
    {"text", CW_FIELD_TEXT, N_("Text"), N_("The same as text, as the clipboard holds it")},
    PLACEMENT_FIELDS,
    {NULL},
};

static bool paste(CwEdit *edit, const CwValue *values, GError **error) {
  if (!cw_value_get(values, CW_KEY_FILE) == !cw_value_get(values, CW_KEY_TEXT))
    return cw_fail(error, CW_ERROR_INVALID, _("give either \"file\" or \"text\""));
  g_autofree char *path =
      cw_path_resolve(cw_edit_folder(edit), cw_value_get_text(values, CW_KEY_FILE));
  g_autoptr(CwLevel) clip =
      cw_value_get(values, CW_KEY_FILE)
          ? cw_clip_of_level(cw_level_load(path, cw_assets_loader(edit->level->assets), error))
          : cw_clip_parse(cw_value_get_text(values, CW_KEY_TEXT),
                          cw_assets_loader(edit->level->assets), error);
  return clip && stamp(edit, clip, values, error);
}

const CwOperation cw_paste_operation = {
    {"paste", N_("Paste"), N_("Stamps another level into this one"), paste_fields}, paste};
