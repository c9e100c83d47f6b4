#include "session/surfaces.h"

#include "sim/weapons/shot.h"

/* Props are coloured this far round the camera's target, up to so many triangles. */
#define PROP_REACH 120.0
#define MOST_TRIANGLES 250000

CwApplied cw_applied_emitter(const CwLevel *level, const char *own, const char *material) {
  const CwValue *values = material ? cw_catalog_find(level->catalog, "material", material) : NULL;
  return (CwApplied){cw_impact_emitter(level, own, g_quark_try_string(material)),
                     g_intern_string(material),
                     own && *own                                  ? CW_FROM_OBJECT
                     : *cw_value_get_text(values, CW_KEY_EMITTER) ? CW_FROM_MATERIAL
                                                                  : CW_FROM_LEVEL};
}

static bool applied_to_part(const CwLevel *level, const CwEntity *entity, const CwPart *part,
                            CwApplied *applied) {
  const char *made_of = part->type->material;
  if (!made_of && (!part->model || part->is_marker || part->model->collision == CW_COLLISION_NONE))
    return false;
  const char *own = cw_value_get_text(part->values, CW_KEY_EMITTER),
             *material =
                 made_of ? made_of : cw_value_get_text(part->model->values, CW_KEY_MATERIAL);
  *applied =
      cw_applied_emitter(level, *own ? own : cw_value_get_text(entity->values, CW_KEY_EMITTER),
                         *material ? material : NULL);
  return true;
}

bool cw_applied_to_entity(const CwLevel *level, const CwEntity *entity, CwApplied *applied) {
  for (size_t i = 0; i < entity->part_count; i++)
    if (applied_to_part(level, entity, &entity->parts[i], applied))
      return true;
  return false;
}

char *cw_applied_origin(CwApplied applied) {
  if (applied.from == CW_FROM_MATERIAL)
    return g_strdup_printf(_("from the material “%s”"), applied.material);
  return g_strdup(applied.from == CW_FROM_OBJECT ? _("the object's own")
                                                 : _("the level's default"));
}

struct CwSurfaces {
  CwWorkbench *workbench;
  CwSurfaceView view;
  CwLevel *source, *tinted; /* NULL while it is off */
  CwValue *legend;
  bool props_stale;
  CwVec3 centre; /* of the props that are coloured */
};

static void forget(CwSurfaces *surfaces) {
  g_clear_pointer(&surfaces->source, cw_level_free);
  g_clear_pointer(&surfaces->tinted, cw_level_free);
  g_clear_pointer(&surfaces->legend, cw_value_unref);
}

void cw_surfaces_free(CwSurfaces *surfaces) {
  forget(surfaces);
  g_free(surfaces);
}

static const char *key_of(const CwSurfaces *surfaces, CwApplied applied) {
  if (surfaces->view == CW_SURFACES_BY_EMITTER)
    return applied.emitter;
  const CwMaterial *material =
      cw_catalog_material(surfaces->source->catalog, g_quark_try_string(applied.material));
  const char *kind = cw_value_get_text(material->values, CW_KEY_FOOTSTEP);
  return material->liquid ? "water" : *kind ? kind : "hard";
}

/* The built-in names keep their colours from level to level; others get theirs as they come. */
static const char *color_of(CwSurfaces *surfaces, const char *key) {
  static const char *const usual[][3] = {{"dirt_puff", "soft", "#5fb85a"},
                                         {"stone_chips", "hard", "#9d84e0"},
                                         {"wood_splinters", "wood", "#f0923a"},
                                         {"metal_sparks", "metal", "#f5e04a"},
                                         {"water_splash", "water", "#2f8fe8"},
                                         {"blood", "", "#e03838"},
                                         {"", "snow", "#f4f4f8"}};
  static const char *const spare[] = {"#ff5fb8", "#25d0c0", "#8a5a34", "#b8f060", "#34409a",
                                      "#ffc4b0", "#14704a", "#901860", "#a8e0ff", "#505050"};
  if (!cw_value_get(surfaces->legend, key)) {
    const char *color = spare[cw_value_count(surfaces->legend) % G_N_ELEMENTS(spare)];
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
      if (*key && g_str_equal(key, usual[i][surfaces->view == CW_SURFACES_BY_FOOTSTEP]))
        color = usual[i][2];
    cw_value_set_text(surfaces->legend, key, color);
  }
  return cw_value_get_text(surfaces->legend, key);
}

/* The renderer takes only materials from a level's catalog; entities hold their own models. */
static CwCatalog *tinted_catalog(CwSurfaces *surfaces) {
  const CwLevel *level = surfaces->source;
  const CwValue *materials = cw_catalog_list(level->catalog, "material");
  cw_value_unref(surfaces->legend);
  surfaces->legend = cw_value_new_map();
  CwValue *tinted = cw_value_new_map(), *library = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    const char *name = cw_value_key(materials, i);
    CwValue *material = cw_value_copy(cw_value_item(materials, i));
    bool see_through = cw_catalog_material(level->catalog, g_quark_try_string(name))->transparent;
    g_autofree char *color =
        g_strconcat(color_of(surfaces, key_of(surfaces, cw_applied_emitter(level, NULL, name))),
                    see_through ? "e0" : "", NULL);
    cw_value_set_text(material, "color", color);
    cw_value_set_text(material, "texture", "");
    cw_value_set(tinted, name, material);
  }
  cw_value_set(library, "material", tinted);
  cw_value_set(library, "layer", cw_value_ref(cw_catalog_list(level->catalog, "layer")));
  cw_value_set(library, "group", cw_value_ref(cw_catalog_list(level->catalog, "group")));
  g_autoptr(CwValue) libraries = cw_value_new_list();
  cw_value_append(libraries, library);
  return cw_catalog_new(libraries, level->assets, NULL);
}

/* Shaded by their slope, since a drawing isn't lit. */
static void draw_part(CwDebugDraw *drawing, const CwPart *part, const char *tint) {
  const CwMesh *mesh =
      part->is_marker ? cw_model_mesh(part->model) : cw_model_collision_mesh(part->model);
  CwColor color;
  cw_color_parse(tint, &color);
  for (guint i = 0; i < mesh->triangles->len && drawing->triangles->len < MOST_TRIANGLES; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = cw_transform_point(&part->mesh_transform, corners[corner]);
    float light = 0.78F + 0.22F * (float)cw_dot(cw_triangle_normal(corners), cw_vec3(0.6, 0.8, 0));
    CwPen pen = {
        {color.red * light, color.green * light, color.blue * light, 0.9F}, 0, CW_DEPTH_FAINT};
    if (cw_dot(cw_triangle_normal(corners), cw_vec3(0, 1, 0)) > -0.99)
      cw_draw_triangle(drawing, pen, corners[0], corners[1], corners[2]);
  }
}

static void draw_props(CwSurfaces *surfaces) {
  const CwLevel *level = surfaces->source;
  surfaces->centre = surfaces->workbench->camera.target;
  surfaces->props_stale = false;
  g_autoptr(GPtrArray) entities = cw_level_entities_in(
      level, cw_box_grow((CwBox){surfaces->centre, surfaces->centre}, PROP_REACH));
  CwDebugDraw *drawing = cw_debug_draw_new();
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    CwApplied applied;
    for (size_t j = 0; j < entity->part_count && !cw_level_is_hidden(level, entity); j++)
      if (applied_to_part(level, entity, &entity->parts[j], &applied))
        draw_part(drawing, &entity->parts[j], color_of(surfaces, key_of(surfaces, applied)));
  }
  cw_workbench_show(surfaces->workbench, "impact-surfaces", drawing);
}

static void sync_level(CwSurfaces *surfaces) {
  const CwLevel *level = cw_document_level(surfaces->workbench->document);
  if (surfaces->source && cw_level_same(surfaces->source, level))
    return;
  g_autoptr(CwLevel) before = surfaces->source;
  g_autoptr(CwLevel) tinted_before = surfaces->tinted;
  bool recolored =
      !before || before->catalog != level->catalog || before->settings != level->settings;
  surfaces->props_stale |= recolored || before->entities.root != level->entities.root;
  surfaces->source = cw_level_copy(level);
  surfaces->tinted = cw_level_copy(level);
  cw_catalog_unref(surfaces->tinted->catalog);
  surfaces->tinted->catalog =
      recolored ? tinted_catalog(surfaces) : cw_catalog_ref(tinted_before->catalog);
}

/* Showing an overlay calls this again, which then finds nothing to do. */
static void resync(CwSurfaces *surfaces) {
  CwWorkbench *workbench = surfaces->workbench;
  if (surfaces->view == CW_SURFACES_PLAIN)
    return;
  sync_level(surfaces);
  if (!cw_document_in_gesture(workbench->document) &&
      (surfaces->props_stale ||
       cw_distance(surfaces->centre, workbench->camera.target) > PROP_REACH / 3))
    draw_props(surfaces);
}

CwSurfaces *cw_surfaces_new(CwWorkbench *workbench) {
  CwSurfaces *surfaces = g_new0(CwSurfaces, 1);
  surfaces->workbench = workbench;
  g_signal_connect_swapped(workbench, "redraw", G_CALLBACK(resync), surfaces);
  return surfaces;
}

CwSurfaceView cw_surfaces_view(CwSurfaces *surfaces) {
  return surfaces->view;
}

void cw_surfaces_set_view(CwSurfaces *surfaces, CwSurfaceView view) {
  forget(surfaces);
  surfaces->view = view;
  cw_workbench_set_overlay(surfaces->workbench, "impact-surfaces", NULL);
  resync(surfaces);
  g_signal_emit_by_name(surfaces->workbench, "tool-changed");
}

const CwLevel *cw_surfaces_level(CwSurfaces *surfaces) {
  if (surfaces->view == CW_SURFACES_PLAIN)
    return cw_document_level(surfaces->workbench->document);
  sync_level(surfaces);
  return surfaces->tinted;
}

const CwValue *cw_surfaces_legend(CwSurfaces *surfaces) {
  cw_surfaces_level(surfaces);
  return surfaces->legend;
}
