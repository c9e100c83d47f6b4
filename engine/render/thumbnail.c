#include "render/thumbnail.h"

#include "gen/building.h"
#include "gen/generator.h"
#include "present/framing.h"
#include "present/particles.h"
#include "render/stage.h"
#include "schema/schemas.h"
#include "world/tileset.h"

/* Models face -Z, so this sees their front and one side. */
#define USUAL_YAW 215.0
#define USUAL_PITCH (-27.0)
#define LONGEST_SHOWN 22.0 /* of a curve, in metres */
#define WIDEST_SHOWN 80.0
#define MARGIN 1.08
#define MOVING_MARGIN 1.25
#define BLOCK_HEIGHT 0.72 /* of a material's block, in cells */
#define MOST_OUTLINED_TRIANGLES 5000

static bool add_block(CwLevel *stage, const char *name, GError **error) {
  const CwValue *material = cw_catalog_require(stage->catalog, "material", name, error);
  if (!material)
    return false;
  const CwGrid *grid = &stage->terrain.grid;
  CwSpan span = cw_span_flat(grid, 0, cw_units(BLOCK_HEIGHT * cw_grid_spacing(grid)),
                             g_quark_from_string(name));
  if (*cw_value_get_text(material, CW_KEY_SIDE))
    span.side_material = g_quark_from_string(cw_value_get_text(material, CW_KEY_SIDE));
  return cw_terrain_set_column(&stage->terrain, (CwCell){0, 0}, (CwColumn){&span, 1}, error);
}

/* Generates the feature on a flat world, and keeps a slab of that as plain terrain. */
static void cut_out_feature(CwLevel *stage, const char *pattern) {
  g_autoptr(CwValue) definitions = cw_value_copy(stage->definitions), world = cw_value_new_map();
  cw_value_set(definitions, "field", NULL);
  cw_value_set(definitions, "rule", NULL);
  cw_level_set_definitions(stage, definitions);
  cw_value_set_text(world, "sea", "");
  cw_value_set_number(world, "floor", -3);
  cw_level_define(stage, "world", CW_WORLD_NAME, world);
  g_autoptr(CwValue) feature = cw_definition_thing("pattern", pattern);
  const CwValue *values = cw_catalog_find(stage->catalog, "pattern", pattern);
  if (cw_shape_uses(cw_value_get_text(values, CW_KEY_SHAPE), "length"))
    cw_value_set_number(feature, "length",
                        fmin(cw_value_get_number(values, CW_KEY_LENGTH), LONGEST_SHOWN));
  cw_level_set_entity(stage, 2, feature);
  cw_world_sync(stage, NULL);
  const GPtrArray *imprints = cw_world_imprints(stage, 2);
  CwBox box = cw_box_empty();
  for (guint i = 0; i < imprints->len; i++) {
    const CwImprint *part = imprints->pdata[i];
    double reach = part->curve                      ? part->width + 2
                   : part->shape == &cw_house_shape ? 0.8 * part->length
                                                    : part->radius;
    box = cw_box_union(box, cw_box_grow((CwBox){part->at, part->at}, reach));
    for (size_t j = 0; part->curve && j < part->curve->block_count; j++)
      box = cw_box_union(box, cw_box_grow(part->curve->blocks[j], reach));
  }
  box = cw_box_clip(box, cw_box_grow((CwBox){0}, WIDEST_SHOWN));
  CwTerrain slab = cw_terrain_new(stage->terrain.grid);
  CW_EACH_CELL (cell, cw_grid_range(&slab.grid, box))
    if (cw_box_overlaps(
            box, (CwBox){cw_grid_centre(&slab.grid, cell), cw_grid_centre(&slab.grid, cell)}))
      cw_terrain_set_column(&slab, cell, cw_terrain_column(&stage->terrain, cell), NULL);
  cw_terrain_clear(&stage->terrain);
  stage->terrain = slab;
  g_autoptr(CwValue) plants = cw_value_ref(cw_level_entity(stage, 2)->plants);
  cw_level_set_entity(stage, 2, NULL);
  for (size_t i = 0; i < cw_value_count(plants); i++)
    cw_level_add_copy(stage, cw_value_item(plants, i), NULL);
}

static bool is_shown_by_model(const char *kind) {
  return g_strv_contains((const char *[]){"npc", "weapon", "player", NULL}, kind);
}

static const char *sample_of(const CwCatalog *catalog, const char *name) {
  g_autoptr(CwTileset) tileset = cw_tileset_new(
      catalog, name, cw_tileset_shape(cw_catalog_find(catalog, "tileset", name)), NULL);
  if (!tileset)
    return "";
  return cw_tileset_sample(tileset, tileset->slot == CW_SLOT_GROUND
                                        ? tileset->labels->pdata[tileset->labels->len - 1]
                                        : cw_tileset_usual_label(tileset));
}

static CwValue *thing_of(const CwThumbnail *thumbnail, const CwCatalog *catalog) {
  if (g_str_equal(thumbnail->kind, "tileset"))
    return cw_definition_thing("model", sample_of(catalog, thumbnail->name));
  if (!is_shown_by_model(thumbnail->kind))
    return cw_definition_thing(thumbnail->kind, thumbnail->name);
  return cw_definition_thing(
      "model",
      cw_value_get_text(cw_catalog_find(catalog, thumbnail->kind, thumbnail->name), CW_KEY_MODEL));
}

static bool add_subject(CwLevel *stage, const CwThumbnail *thumbnail, GError **error) {
  if (g_str_equal(thumbnail->kind, "material"))
    return add_block(stage, thumbnail->name, error);
  if (!g_str_equal(thumbnail->kind, "entity_type") &&
      !cw_catalog_require(stage->catalog, thumbnail->kind, thumbnail->name, error))
    return false;
  if (g_str_equal(thumbnail->kind, "pattern")) {
    cut_out_feature(stage, thumbnail->name);
    return true;
  }
  g_autoptr(CwValue) entity = thing_of(thumbnail, stage->catalog);
  if (is_shown_by_model(thumbnail->kind) &&
      !cw_catalog_require(stage->catalog, "model", cw_value_get_text(entity, CW_KEY_MODEL), error))
    return false;
  if (thumbnail->clip)
    cw_value_set_text(entity, CW_KEY_CLIP, thumbnail->clip);
  /* Unchecked, since a type can be shown without the fields that placing one requires. */
  cw_level_set_entity(stage, 1, entity);
  if (g_str_equal(thumbnail->kind, "prefab"))
    cw_level_build(stage);
  return true;
}

/* Grows a box in the lens's own axes round a mesh, which frames it tighter than its bounds do. */
static CwBox add_mesh(CwBox seen, const CwTransform *to_lens, const CwMesh *mesh,
                      const CwTransform *to_world) {
  CwTransform whole = cw_transform_compose(to_lens, to_world);
  for (guint i = 0; mesh && i < mesh->vertices->len; i++) {
    const float *position = g_array_index(mesh->vertices, CwVertex, i).position;
    seen = cw_box_add(seen,
                      cw_transform_point(&whole, cw_vec3(position[0], position[1], position[2])));
  }
  return seen;
}

static CwBox block_seen(const CwTransform *to_lens, const CwGrid *grid) {
  CwBox seen = cw_box_empty();
  for (int i = 0; i < 2 * grid->corners; i++) {
    CwVec3 corner = cw_grid_corner(grid, (CwCell){0, 0}, i / 2);
    corner.y = i % 2 * BLOCK_HEIGHT * cw_grid_spacing(grid);
    seen = cw_box_add(seen, cw_transform_point(to_lens, corner));
  }
  return seen;
}

static void frame_subject(CwCamera *camera, const CwLevel *stage, const CwThumbnail *thumbnail) {
  CwLens lens = cw_camera_lens(camera);
  CwTransform from_lens = {lens.right, lens.up, lens.forward},
              to_lens = cw_transform_invert(&from_lens);
  const CwEntity *entity = cw_level_entity(stage, 1);
  CwBox seen = g_str_equal(thumbnail->kind, "material") ? block_seen(&to_lens, &stage->terrain.grid)
                                                        : cw_box_empty();
  for (size_t i = 0; entity && i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    if (part->model)
      seen = add_mesh(seen, &to_lens, cw_model_mesh(part->model), &part->mesh_transform);
    if (part->model && thumbnail->show_collision)
      seen = add_mesh(seen, &to_lens, cw_model_collision_mesh(part->model), &part->mesh_transform);
  }
  bool has_building = entity && stage->terrain.cell_count > 0;
  if (cw_box_is_empty(seen) || has_building) {
    cw_camera_frame_level(camera, stage);
    return;
  }
  CwVec3 size = cw_subtract(seen.high, seen.low);
  camera->target = cw_transform_point(&from_lens, cw_box_centre(seen));
  camera->distance *= (thumbnail->clip ? MOVING_MARGIN : MARGIN) *
                      fmax(fmax(size.x, size.y), 0.01) / (2 * lens.half_height);
}

static void frame_plan(CwCamera *camera, double width) {
  cw_camera_set_view(camera, CW_VIEW_TOP);
  camera->yaw = 0;
  camera->distance *= width / (2 * cw_camera_lens(camera).half_height);
}

/* In glTF, and so in most kits, a model's front is its +Z. */
static bool faces_back(const CwCatalog *catalog, const CwThumbnail *thumbnail) {
  g_autoptr(CwValue) thing = thing_of(thumbnail, catalog);
  return cw_has_type(thing, &cw_prop_type) &&
         cw_model_faces_back(cw_catalog_model(catalog, cw_value_get_text(thing, CW_KEY_MODEL)));
}

static void draw_collision(CwDebugDraw *drawing, const CwPart *part) {
  const CwMesh *shape = part->model ? cw_model_collision_mesh(part->model) : NULL;
  for (guint i = 0; shape && i < shape->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(shape, i, corners);
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = cw_transform_point(&part->mesh_transform, corners[corner]);
    cw_draw_polygon(drawing, cw_pen(0x1ec8ff30, 1, CW_DEPTH_FAINT), corners, 3);
    if (shape->triangles->len <= MOST_OUTLINED_TRIANGLES)
      cw_draw_outline(drawing, cw_pen(0x0a9be6a0, 1, CW_DEPTH_FAINT), corners, 3);
  }
}

static CwImage *draw_emitter(CwRenderer *renderer, const CwLevel *level,
                             const CwThumbnail *thumbnail, GError **error) {
  g_autoptr(CwEmitterStage) stage = cw_emitter_stage_new(level, thumbnail->name);
  CwFrame frame = cw_emitter_stage_frame(stage, thumbnail->side, thumbnail->side, thumbnail->turn,
                                         cw_emitter_stage_moment(stage));
  return cw_renderer_capture(renderer, &frame, error);
}

CwImage *cw_thumbnail_draw(CwRenderer *renderer, const CwLevel *level, const CwThumbnail *thumbnail,
                           GError **error) {
  if (g_str_equal(thumbnail->kind, "emitter"))
    return draw_emitter(renderer, level, thumbnail, error);
  CwGridKind grid = level->terrain.grid.kind;
  CwCamera camera = cw_camera_default(thumbnail->side, thumbnail->side);
  camera.yaw = USUAL_YAW + thumbnail->turn + (faces_back(level->catalog, thumbnail) ? 180 : 0);
  camera.pitch = USUAL_PITCH;
  g_autoptr(CwLevel) stage =
      cw_stage_new(level,
                   cw_grid(grid, (grid == CW_GRID_SQUARE ? 1.5 : 0.9) /
                                     (g_str_equal(thumbnail->kind, "pattern") ? 1.5 : 1)),
                   camera.yaw);
  if (!add_subject(stage, thumbnail, error))
    return NULL;
  if (thumbnail->plan_width > 0)
    frame_plan(&camera, thumbnail->plan_width);
  else
    frame_subject(&camera, stage, thumbnail);

  g_autoptr(CwDebugDraw) collision = cw_debug_draw_new();
  const CwEntity *entity = cw_level_entity(stage, 1);
  for (size_t i = 0; thumbnail->show_collision && entity && i < entity->part_count; i++)
    draw_collision(collision, &entity->parts[i]);

  CwFrame frame = cw_frame_default(stage, camera);
  frame.show_sky = false;
  frame.time = thumbnail->time;
  frame.show_markers = frame.wait = true;
  g_autoptr(CwParticles) particles = cw_particles_new(stage);
  if (!g_str_equal(thumbnail->kind, "entity_type"))
    frame.sprites = cw_particles_sprites(particles, camera.target);
  frame.overlays = &collision;
  frame.overlay_count = 1;
  return cw_renderer_capture(renderer, &frame, error);
}

bool cw_thumbnail_can_show(const char *kind) {
  return is_shown_by_model(kind) ||
         g_strv_contains((const char *[]){"material", "model", "prefab", "pattern", "entity_type",
                                          "emitter", "tileset", NULL},
                         kind);
}

static bool is_same_material(const char *name, const CwCatalog *a, const CwCatalog *b) {
  const CwMaterial *one = cw_catalog_material(a, g_quark_from_string(name)),
                   *other = cw_catalog_material(b, g_quark_from_string(name));
  return one->texture == other->texture && cw_value_equal(one->values, other->values);
}

static bool is_same_emitter(const char *name, const CwCatalog *a, const CwCatalog *b) {
  for (int depth = 0; *name && depth < CW_MAX_NESTING; depth++) {
    const CwValue *values = cw_catalog_find(a, "emitter", name);
    if (!cw_value_equal(values, cw_catalog_find(b, "emitter", name)))
      return false;
    name = cw_value_get_text(values, CW_KEY_ALSO);
  }
  return true;
}

bool cw_thumbnail_is_same(const CwThumbnail *thumbnail, const CwCatalog *a, const CwCatalog *b) {
  if (a == b)
    return true;
  if (g_str_equal(thumbnail->kind, "pattern"))
    return cw_value_equal(cw_catalog_list(a, "pattern"), cw_catalog_list(b, "pattern"));
  if (g_str_equal(thumbnail->kind, "emitter"))
    return is_same_emitter(thumbnail->name, a, b);
  g_autoptr(CwValue) thing = thing_of(thumbnail, a);
  g_autoptr(CwValue) later = thing_of(thumbnail, b);
  if (!thing) {
    const char *side =
        cw_value_get_text(cw_catalog_find(a, "material", thumbnail->name), CW_KEY_SIDE);
    return is_same_material(thumbnail->name, a, b) && (!side[0] || is_same_material(side, a, b));
  }
  g_autoptr(CwEntity) one = cw_entity_new(a, 1, thing);
  g_autoptr(CwEntity) other = cw_entity_new(b, 1, later);
  return cw_entity_equal(one, other);
}
