#include "edit/clip.h"

#include "formats/level_file.h"
#include "schema/definitions.h"
#include "schema/schemas.h"
#include "world/names.h"
#include "world/usage.h"

CwLevel *cw_clip_new(const CwLevel *level, const GArray *cells, double below,
                     const GPtrArray *entities) {
  CwLevel *clip = cw_level_new(level->terrain.grid, level->builtin, level->assets);
  CwUsage usage = {level->catalog, cw_value_new_map(), level->builtin};
  for (size_t i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwColumn column = cw_terrain_ground(&level->terrain, cell);
    while (column.count > 0 &&
           cw_metres(cw_heights_lowest(&level->terrain.grid,
                                       column.spans[column.count - 1].bottom)) > below)
      column.count--;
    cw_terrain_set_column(&clip->terrain, cell, column, NULL);
    for (int span = 0; span < column.count; span++) {
      cw_usage_add(&usage, "material", g_quark_to_string(column.spans[span].top_material));
      cw_usage_add(&usage, "material", g_quark_to_string(column.spans[span].side_material));
      cw_usage_add(&usage, "area", g_quark_to_string(column.spans[span].area));
    }
  }
  for (size_t i = 0; i < entities->len; i++)
    cw_usage_add_entity(&usage, ((const CwEntity *)entities->pdata[i])->values);
  cw_level_set_definitions(clip, usage.library);
  cw_value_unref(usage.library);
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    cw_level_set_entity(clip, entity->id, entity->values);
  }
  return clip;
}

CwLevel *cw_clip_of_region(const CwLevel *level, const CwRegion *region,
                           const GPtrArray *entities) {
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwCell));
  for (size_t i = 0; region && i < cw_region_cells(region)->len; i++)
    g_array_append_val(cells, g_array_index(cw_region_cells(region), CwRegionCell, i).cell);
  return cw_clip_new(level, cells, region ? cw_region_below(region) : INFINITY, entities);
}

void cw_clip_cut(CwLevel *level, const CwLevel *clip) {
  g_autoptr(GArray) cells = cw_terrain_cells(&clip->terrain);
  CwStack stack;
  for (guint i = 0; i < cells->len; i++) {
    cw_stack_load(&stack, level, g_array_index(cells, CwCell, i));
    for (int taken = cw_terrain_column(&clip->terrain, stack.cell).count; taken > 0; taken--)
      cw_stack_remove(&stack, 0);
    cw_stack_store(&stack, level, NULL);
  }
}

char *cw_clip_format(const CwLevel *clip) {
  g_autoptr(GBytes) bytes = cw_level_format(clip, "/");
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

CwLevel *cw_clip_of_level(CwLevel *level) {
  if (level && level->built) {
    g_auto(CwTerrain) built = level->terrain;
    level->terrain = cw_terrain_copy_ground(&built);
    g_clear_pointer(&level->built, cw_built_unref);
  }
  return level;
}

CwLevel *cw_clip_parse(const char *text, const CwAssetLoader *loader, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return cw_clip_of_level(cw_level_parse(bytes, _("The clipboard"), "/", loader, error));
}

CwVec3 cw_entities_middle(const GPtrArray *entities) {
  CwBox box = cw_box_empty();
  for (size_t i = 0; i < entities->len; i++)
    box = cw_box_add(box, ((const CwEntity *)entities->pdata[i])->at);
  CwVec3 middle = cw_box_centre(box);
  return entities->len > 0 ? cw_vec3(middle.x, box.low.y, middle.z) : cw_vec3(0, 0, 0);
}

static CwVec3 cell_centre_at(const CwGrid *grid, CwVec3 point) {
  return cw_add(cw_grid_centre(grid, cw_grid_cell_at(grid, point.x, point.z)),
                cw_vec3(0, point.y, 0));
}

CwVec3 cw_clip_anchor(const CwLevel *clip) {
  if (clip->terrain.cell_count == 0) {
    g_autoptr(GPtrArray) entities = cw_level_entities(clip);
    return cw_entities_middle(entities);
  }
  CwVec3 anchor = cw_box_centre(clip->terrain.reach);
  anchor.y = INFINITY;
  g_autoptr(GArray) cells = cw_terrain_cells(&clip->terrain);
  for (size_t i = 0; i < cells->len; i++) {
    CwColumn column = cw_terrain_column(&clip->terrain, g_array_index(cells, CwCell, i));
    int lowest =
        cw_aim_pick(&(CwSpanChoice){CW_FACE_TOP, -CW_MAX_HEIGHT, INFINITY, true}, clip, column);
    anchor.y =
        fmin(anchor.y,
             cw_metres(cw_heights_lowest(&clip->terrain.grid, column.spans[MAX(lowest, 0)].top)));
  }
  return cell_centre_at(&clip->terrain.grid, anchor);
}

CwTransform cw_clip_transform(const CwLevel *clip, const CwGrid *grid,
                              const CwPlacement *placement) {
  bool on_cells = clip->terrain.cell_count > 0 || cw_level_index(clip, &cw_room_type)->count > 0;
  CwVec3 from = on_cells ? cell_centre_at(&clip->terrain.grid, placement->from) : placement->from;
  CwVec3 to = on_cells ? cell_centre_at(grid, placement->to) : placement->to;
  if (on_cells)
    to.y = from.y + cw_metres(round((to.y - from.y) * CW_UNITS_PER_METRE));
  CwTransform transform =
      cw_transform_make(cw_vec3(0, 0, 0), placement->turns * 360.0 / grid->corners, 0, 0,
                        cw_vec3(placement->mirror ? -1 : 1, 1, 1));
  transform.origin = cw_subtract(to, cw_transform_vector(&transform, from));
  return transform;
}

/* False if a height would pass the limit. */
static bool place_span(const CwGrid *grid, const CwSpan *span, const CwPlacement *placement,
                       int lift, CwSpan *placed) {
  int turns = (placement->turns % grid->corners + grid->corners) % grid->corners;
  *placed = *span;
  for (int corner = 0; corner < grid->corners; corner++) {
    if (span->top[corner] + lift > INT16_MAX || span->bottom[corner] + lift < INT16_MIN)
      return false;
    int target = ((placement->mirror ? cw_grid_mirror_corner(grid, corner) : corner) + turns) %
                 grid->corners;
    placed->top[target] = (int16_t)(span->top[corner] + lift);
    placed->bottom[target] = (int16_t)(span->bottom[corner] + lift);
  }
  /* A texture that was never turned keeps lining up with the ground round it. */
  int own_turns = (int)(span->orientation % CW_ORIENTATION_MIRRORED);
  if (span->orientation != 0)
    placed->orientation =
        (uint32_t)(((placement->mirror ? grid->corners - own_turns : own_turns) + turns) %
                   grid->corners) +
        ((span->orientation & CW_ORIENTATION_MIRRORED) ^
         (placement->mirror ? CW_ORIENTATION_MIRRORED : 0));
  return true;
}

/* Each column clears the space from its own underside to the clip's highest point, so that a pit
 * stays a pit and a bridge overhead stays too. */
static bool paste_terrain(CwEdit *edit, const CwLevel *clip, const CwPlacement *placement,
                          const CwTransform *transform, GError **error) {
  const CwGrid *grid = &edit->level->terrain.grid;
  int lift = (int)lround(fmax(-4 * CW_MAX_HEIGHT, fmin(4 * CW_MAX_HEIGHT, transform->origin.y)) *
                         CW_UNITS_PER_METRE);
  g_autoptr(GArray) cells = cw_terrain_cells(&clip->terrain);
  CwStack stack;
  for (size_t i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwColumn column = cw_terrain_column(&clip->terrain, cell);
    CwVec3 centre = cw_transform_point(transform, cw_grid_centre(grid, cell));
    cw_stack_load(&stack, edit->level, cw_grid_cell_at(grid, centre.x, centre.z));
    for (int index = 0; index < column.count; index++) {
      CwSpan span;
      if (!place_span(grid, &column.spans[index], placement, lift, &span))
        return cw_fail(error, CW_ERROR_LIMIT, _("heights must be within the limit of 512 m"));
      CwSpan space =
          cw_span_flat(grid, 0, cw_units(clip->terrain.reach.high.y + transform->origin.y), 0);
      memcpy(space.bottom, span.bottom, sizeof span.bottom);
      if (index == 0)
        cw_stack_carve(&stack, &space);
      cw_stack_fill(&stack, &span);
    }
    if (!cw_stack_store(&stack, edit->level, error))
      return false;
  }
  return true;
}

/* Where both levels have a definition of one name, the one that is pasted into keeps its own. */
static void bring_definitions(CwLevel *level, const CwLevel *clip) {
  g_autoptr(CwValue) definitions = cw_value_ref(level->definitions);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_catalog_list(clip->catalog, (*kind)->name);
    for (size_t i = 0; i < cw_value_count(named); i++) {
      if (cw_catalog_find(level->catalog, (*kind)->name, cw_value_key(named, i)))
        continue;
      cw_library_set(cw_value_unshare(&definitions), (*kind)->name, cw_value_key(named, i),
                     cw_value_item(named, i));
    }
  }
  cw_level_set_definitions(level, definitions);
}

/* The copy of a group is a group of its own. `renamed` maps old names to new. */
static void regroup(CwLevel *level, GHashTable *taken, CwValue *renamed, CwValue *values) {
  const char *group = cw_value_get_text(values, CW_KEY_GROUP);
  if (!g_hash_table_contains(taken, GUINT_TO_POINTER(g_quark_try_string(group))) || !group[0])
    return;
  if (!cw_value_get(renamed, group)) {
    g_autofree char *name = cw_catalog_free_name(level->catalog, "group", group);
    g_autoptr(CwValue) blank = cw_value_new_map();
    cw_level_define(level, "group", name, blank);
    cw_value_set_text(renamed, group, name);
  }
  cw_value_set(values, "group", cw_value_ref(cw_value_get(renamed, group)));
}

static GHashTable *groups_in_use(const CwLevel *level, const CwLevel *clip) {
  GHashTable *groups = g_hash_table_new(NULL, NULL);
  if (cw_value_count(cw_catalog_list(clip->catalog, "group")) == 0)
    return groups;
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (size_t i = 0; i < entities->len; i++)
    g_hash_table_add(groups, GUINT_TO_POINTER(((const CwEntity *)entities->pdata[i])->group));
  return groups;
}

bool cw_clip_paste(CwEdit *edit, const CwLevel *clip, const CwPlacement *placement,
                   GError **error) {
  const CwGrid *grid = &edit->level->terrain.grid;
  const CwGrid *own = &clip->terrain.grid;
  if (clip->terrain.cell_count > 0 && (own->kind != grid->kind || own->size != grid->size))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("terrain of %s cells of %g m doesn't fit a level of %s cells of %g m"),
                   cw_grid_name(own->kind), own->size, cw_grid_name(grid->kind), grid->size);
  bring_definitions(edit->level, clip);
  CwTransform transform = cw_clip_transform(clip, grid, placement);
  g_autoptr(GHashTable) taken = groups_in_use(edit->level, clip);
  g_autoptr(CwValue) renamed = cw_value_new_map();
  g_autoptr(GPtrArray) entities = cw_level_entities(clip);
  g_autoptr(CwValue) originals = cw_value_new_list();
  for (size_t i = 0; i < entities->len; i++)
    cw_value_append(originals, cw_value_ref(((const CwEntity *)entities->pdata[i])->values));
  g_autoptr(CwValue) copies =
      placement->keep_ids ? cw_value_ref(originals) : cw_rename_copies(edit->level, originals);
  for (size_t i = 0; i < entities->len; i++) {
    g_autoptr(CwValue) values =
        cw_entity_transformed(clip->catalog, cw_value_item(copies, i), &transform);
    if (!placement->keep_ids)
      regroup(edit->level, taken, renamed, values);
    CwId id = ((const CwEntity *)entities->pdata[i])->id;
    if (!(placement->keep_ids ? cw_edit_replace(edit, id, values, error)
                              : cw_edit_add(edit, values, error)))
      return false;
  }
  return paste_terrain(edit, clip, placement, &transform, error);
}
