#include "art/art.h"

#include "art/models.h"
#include "art/synth.h"
#include "art/textures.h"
#include "base/text.h"

static const CwTextureRecipe *const texture_tables[] = {cw_ground_textures, cw_built_textures};
static const CwModelRecipe *const model_tables[] = {cw_nature_models, cw_built_models,
                                                    cw_marker_models, cw_play_models,
                                                    cw_npc_models,    cw_logic_models};
static const CwSoundRecipe *const sound_tables[] = {cw_sound_recipes, cw_logic_sounds};

static const CwTextureRecipe *texture_at(size_t index) {
  for (size_t table = 0; table < G_N_ELEMENTS(texture_tables); table++)
    for (const CwTextureRecipe *recipe = texture_tables[table]; recipe->name; recipe++)
      if (index-- == 0)
        return recipe;
  return NULL;
}

static const CwModelRecipe *model_at(size_t index) {
  for (size_t table = 0; table < G_N_ELEMENTS(model_tables); table++)
    for (const CwModelRecipe *recipe = model_tables[table]; recipe->name; recipe++)
      if (index-- == 0)
        return recipe;
  return NULL;
}

const char *cw_art_texture_name(size_t index) {
  const CwTextureRecipe *recipe = texture_at(index);
  return recipe ? recipe->name : NULL;
}

const char *cw_art_sprite_name(size_t index) {
  const CwTextureRecipe *recipe = cw_sprite_textures;
  for (; recipe->name && index > 0; index--)
    recipe++;
  return recipe->name;
}

const char *cw_art_model_name(size_t index) {
  const CwModelRecipe *recipe = model_at(index);
  return recipe ? recipe->name : NULL;
}

static bool find(const char *(*name_at)(size_t), const char *name, const char *refusal,
                 size_t *index, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (*index = 0; name_at(*index); ++*index) {
    if (g_str_equal(name_at(*index), name))
      return true;
    g_ptr_array_add(names, (char *)name_at(*index));
  }
  g_autofree char *hint = cw_suggest(name, (const char *const *)names->pdata, names->len);
  return cw_fail(error, CW_ERROR_INVALID, refusal, name, hint);
}

static CwPattern sprite_pattern(const char *name) {
  const CwTextureRecipe *recipe = cw_sprite_textures;
  while (recipe->name && !g_str_equal(recipe->name, name))
    recipe++;
  return recipe->pattern;
}

bool cw_art_has_sprite(const char *name) {
  return sprite_pattern(name) != NULL;
}

static const CwSoundRecipe *find_sound(const char *name, int *take) {
  const char *suffix = strrchr(name, '_');
  *take = suffix && suffix[1] && !suffix[2] ? g_ascii_digit_value(suffix[1]) : 0;
  for (size_t table = 0; table < G_N_ELEMENTS(sound_tables); table++)
    for (const CwSoundRecipe *recipe = sound_tables[table]; *take > 0 && recipe->name; recipe++)
      if (g_str_has_prefix(name, recipe->name) && name + strlen(recipe->name) == suffix &&
          *take <= recipe->takes)
        return recipe;
  return NULL;
}

bool cw_art_has_wave(const char *name) {
  return find_sound(name, &(int){0}) != NULL;
}

CwWave *cw_art_wave(const char *name, GError **error) {
  int take = 0;
  const CwSoundRecipe *recipe = find_sound(name, &take);
  return recipe
             ? cw_synth_record(recipe, take)
             : cw_fail_null(error, CW_ERROR_INVALID, _("there is no built-in clip \"%s\""), name);
}

CwImage *cw_art_texture(const char *name, GError **error) {
  if (cw_art_has_sprite(name))
    return cw_texture_paint(sprite_pattern(name));
  size_t index = 0;
  if (!find(cw_art_texture_name, name, _("there is no built-in texture \"%s\".%s"), &index, error))
    return NULL;
  return cw_texture_paint(texture_at(index)->pattern);
}

CwMesh *cw_art_model(const char *name, GError **error) {
  size_t index = 0;
  if (!find(cw_art_model_name, name, _("there is no built-in model \"%s\".%s"), &index, error))
    return NULL;
  CwShaper shaper = {.mesh = cw_mesh_new(), .place = cw_transform_identity()};
  cw_mesh_begin_surface(shaper.mesh, name, "");
  model_at(index)->build(&shaper);
  return shaper.mesh;
}
