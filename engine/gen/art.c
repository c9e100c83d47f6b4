#include "gen/art.h"

#include "base/text.h"
#include "gen/models.h"
#include "gen/textures.h"

static const CwTextureRecipe *const texture_tables[] = {cw_ground_textures, cw_built_textures};
static const CwModelRecipe *const model_tables[] = {cw_nature_models, cw_built_models,
                                                    cw_marker_models, cw_play_models};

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

CwImage *cw_art_texture(const char *name, GError **error) {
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
