/* Clips, and the textures of emitters, that can't be read. */
#include "document/checks/checks.h"

#include "art/art.h"
#include "schema/schemas.h"

/* Built-in art is only looked up, since making all of it would slow the first check. */
static void check_file(CwInspection *inspection, const CwSchema *kind, const char *name,
                       const char *path) {
  bool is_clip = kind == &cw_sound_schema;
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX) &&
      (is_clip ? cw_art_has_wave : cw_art_has_sprite)(path + strlen(CW_BUILTIN_PREFIX)))
    return;
  g_autoptr(CwAsset) asset = cw_assets_get(inspection->level->assets, path);
  if (is_clip)
    cw_asset_wave(asset);
  else
    cw_asset_image(asset);
  if (cw_asset_failure(asset))
    cw_report(inspection, CW_SEVERITY_ERROR, "missing_asset", _("%s \"%s\": %s"), _(kind->label),
              name, cw_asset_failure(asset));
}

static void check_effects(CwInspection *inspection) {
  const CwLevel *level = inspection->level;
  const CwValue *emitters = cw_catalog_list(level->catalog, "emitter"),
                *sounds = cw_catalog_list(level->catalog, "sound");
  for (size_t i = 0; i < cw_value_count(emitters); i++) {
    const CwValue *emitter = cw_value_item(emitters, i);
    const char *name = cw_value_key(emitters, i), *mark = cw_value_get_text(emitter, CW_KEY_MARK);
    check_file(inspection, &cw_emitter_schema, name, cw_value_get_text(emitter, CW_KEY_TEXTURE));
    if (*mark)
      check_file(inspection, &cw_emitter_schema, name, mark);
  }
  for (size_t i = 0; i < cw_value_count(sounds); i++) {
    const CwValue *clips = cw_value_get(cw_value_item(sounds, i), CW_KEY_CLIPS);
    for (size_t j = 0; j < cw_value_count(clips) && cw_progress_check(inspection->progress, NULL);
         j++)
      check_file(inspection, &cw_sound_schema, cw_value_key(sounds, i),
                 cw_value_text(cw_value_item(clips, j)));
  }
  g_autoptr(GError) error = NULL;
  if (!cw_catalog_check_references(level->catalog, cw_level_fields, level->settings, &error))
    cw_report(inspection, CW_SEVERITY_WARNING, "unknown_definition", _("Level: %s"),
              error->message);
}

const CwCheck cw_effects_check = {check_effects};
