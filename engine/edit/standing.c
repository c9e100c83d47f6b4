#include "edit/standing.h"

#include "world/stack.h"

static CwValue *stand(const CwLevel *level, const CwLevel *before, const CwValue *place) {
  const CwGrid *grid = &level->terrain.grid;
  CwVec3 point = cw_value_point(place);
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn old = cw_terrain_column(&before->terrain, cell);
  int index = cw_aim_pick(&(CwSpanChoice){CW_FACE_TOP, point.y, INFINITY}, before, old);
  if (index < 0 || cw_terrain_is_built_over(&before->terrain, cell))
    return cw_value_ref(place);
  double was = cw_heights_at(grid, cell, old.spans[index].top, point.x, point.z), is = was;
  CwColumn new = cw_terrain_column(&level->terrain, cell);
  if (index < new.count &&new.count >= old.count)
    is = cw_heights_at(grid, cell, new.spans[index].top, point.x, point.z);
  else
    cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, was, INFINITY}, level, point, &is);
  if (fabs(point.y - was) > CW_STANDING || is == was)
    return cw_value_ref(place);
  return cw_value_new_point(cw_vec3(point.x, round((point.y + is - was) * 1e6) / 1e6, point.z));
}

static void stand_fields(CwLevel *level, const CwLevel *before, const CwField *fields,
                         CwValue *values) {
  for (const CwField *field = fields; field->name; field++) {
    const CwValue *value = cw_value_get(values, field->name);
    CwValue *points = value && field->kind == CW_FIELD_POINTS ? cw_value_new_list() : NULL;
    for (size_t i = 0; points && i < cw_value_count(value); i++)
      cw_value_append(points, stand(level, before, cw_value_item(value, i)));
    if (points || (value && field->kind == CW_FIELD_POINT))
      cw_value_set(values, field->name, points ? points : stand(level, before, value));
  }
}

void cw_keep_standing(CwLevel *level, const CwLevel *before, const CwBox *within) {
  g_autoptr(GArray) changes = cw_terrain_changes(&before->terrain, &level->terrain);
  for (guint i = 0; i < changes->len && before->entities.count > 0; i++) {
    CwBox box = cw_grid_range_bounds(&level->terrain.grid, g_array_index(changes, CwCellRange, i));
    box = within ? cw_box_clip(box, cw_box_grow(*within, level->terrain.grid.size)) : box;
    box.low.y = -CW_MAX_HEIGHT;
    box.high.y = CW_MAX_HEIGHT;
    g_autoptr(GPtrArray) entities =
        cw_box_is_empty(box) ? g_ptr_array_new() : cw_level_entities_in(before, box);
    for (guint j = 0; j < entities->len; j++) {
      const CwEntity *entity = entities->pdata[j];
      const CwEntityType *type = cw_catalog_type(level->catalog, entity->type_name);
      if (entity->type->traits & (CW_TRAIT_STRUCTURE | CW_TRAIT_LANDFORM | CW_TRAIT_TILE))
        continue;
      g_autoptr(CwValue) values = cw_value_copy(entity->values);
      stand_fields(level, before, cw_entity_fields, values);
      if (type)
        stand_fields(level, before, type->schema.fields, values);
      if (!cw_value_equal(values, cw_level_entity(level, entity->id)->values))
        cw_level_set_entity(level, entity->id, values);
    }
  }
}
