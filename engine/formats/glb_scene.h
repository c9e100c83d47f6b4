/* What the parts of the GLB export share. */
#pragma once

#include "base/text.h"
#include "formats/gltf.h"
#include "world/level.h"

typedef struct {
  const CwLevel *level;
  CwGltf *gltf;
  bool for_godot;
  GPtrArray *warnings;
} CwGlbScene;

/* Paths in extras are relative to `folder`. */
void cw_glb_add_entities(const CwGlbScene *scene, const char *folder);

/* Puts after the node's name what tells Godot to make something else of it, such as "-colonly". */
static inline void cw_glb_command(CwGltfNode node, const char *command) {
  g_autofree char *name = g_strconcat(cw_value_get_text(node.values, "name"), command, NULL);
  cw_value_set_text(node.values, "name", name);
}

/* A light of a strength at which 1 is about the sun. Godot takes the number as just that. The rest
 * want lux and candela, and Blender's 1 W/m² is 683 lux. */
static inline CwValue *cw_glb_light(const CwGlbScene *scene, const char *type, const char *color,
                                    double strength) {
  CwValue *light = cw_value_new_map();
  CwColor parsed = {1, 1, 1, 1};
  cw_color_parse(color, &parsed);
  cw_value_set_text(light, "type", type);
  cw_value_set(light, "color", cw_gltf_color(parsed, 3));
  cw_value_set_number(light, "intensity", strength * (scene->for_godot ? 1 : 683));
  return light;
}

static inline void cw_glb_warn_of(const CwGlbScene *scene, CwAsset *asset) {
  if (asset && cw_asset_failure(asset))
    cw_warn(scene->warnings, _("%s; a placeholder stands for it"), cw_asset_failure(asset));
}
