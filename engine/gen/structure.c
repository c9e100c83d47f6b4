#include "gen/structure.h"

#include "base/noise.h"

bool cw_type_is_structure(const CwEntityType *type) {
  return type->traits & CW_TRAIT_STRUCTURE;
}

static const CwStructureKind *kind_of(const CwEntityType *type) {
  return type == &cw_room_type     ? &cw_room_kind
         : type == &cw_stairs_type ? &cw_stairs_kind
         : type == &cw_roof_type   ? &cw_roof_kind
         : type == &cw_patch_type  ? &cw_patch_kind
                                   : &cw_opening_kind;
}

static uint64_t stamp_of(CwPartRef ref) {
  return cw_value_hash(ref.part->values, cw_part_key(ref));
}

static CwStructure *prepare(const CwLevel *level, CwPartRef ref) {
  CwStructure *structure = g_atomic_rc_box_new(CwStructure);
  *structure = (CwStructure){.kind = kind_of(ref.part->type),
                             .id = ref.entity->id,
                             .in_prefab = ref.entity->type != ref.part->type,
                             .values = cw_value_merge(ref.part->defaults, ref.part->values),
                             .stamp = stamp_of(ref),
                             .grid = level->terrain.grid,
                             .cells = {{1, 1}, {0, 0}},
                             .at = cw_part_at(ref),
                             .width = cw_part_number(ref.part, CW_KEY_WIDTH),
                             .bottom = cw_part_at(ref).y,
                             .top = cw_part_at(ref).y};
  structure->kind->prepare(structure, level->catalog);
  return structure;
}

CwStructure *cw_structure_new(const CwLevel *level, const CwValue *values) {
  g_autoptr(CwEntity) entity = cw_entity_new_unexpanded(level->catalog, 0, values);
  return cw_type_is_structure(entity->type) ? prepare(level, (CwPartRef){entity, entity->parts})
                                            : NULL;
}

CwStructure *cw_structure_ref(const CwStructure *structure) {
  return g_atomic_rc_box_acquire((void *)structure);
}

static void clear_structure(void *data) {
  CwStructure *structure = data;
  cw_value_unref(structure->values);
  g_clear_pointer(&structure->points, g_array_unref);
  g_clear_pointer(&structure->rooms, g_ptr_array_unref);
  g_clear_pointer(&structure->wings, g_array_unref);
  cw_terrain_clear(&structure->patch);
}

void cw_structure_unref(CwStructure *structure) {
  g_atomic_rc_box_release_full(structure, clear_structure);
}

static int lowest_first(const void *a, const void *b) {
  double first = (*(const CwStructure *const *)a)->bottom,
         second = (*(const CwStructure *const *)b)->bottom;
  return (first > second) - (first < second);
}

GPtrArray *cw_structures_new(const CwLevel *level, const GPtrArray *previous) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  CW_EACH_STRUCTURE (old, previous)
    if (old->kind != &cw_roof_kind)
      g_hash_table_insert(known, (void *)&old->stamp, (void *)old);
  GPtrArray *structures = g_ptr_array_new_with_free_func((GDestroyNotify)cw_structure_unref);
  g_autoptr(GPtrArray) unroofed = g_ptr_array_new();
  g_autoptr(GArray) parts = cw_level_parts_where(level, cw_type_is_structure);
  CW_EACH_PART (ref, parts) {
    const CwStructure *old = g_hash_table_lookup(known, &(uint64_t){stamp_of(*ref)});
    CwStructure *structure = old ? cw_structure_ref(old) : prepare(level, *ref);
    g_ptr_array_add(structures, structure);
    if (structure->kind == &cw_room_kind)
      g_ptr_array_add(unroofed, structure);
  }
  for (guint i = 0; i < structures->len; i++)
    if (((const CwStructure *)structures->pdata[i])->kind == &cw_roof_kind)
      cw_roof_cover(structures->pdata[i], unroofed);
  g_ptr_array_sort(structures, lowest_first);
  return structures;
}

const CwStructure *cw_structures_find(const GPtrArray *structures, CwId id) {
  CW_EACH_STRUCTURE (structure, structures)
    if (structure->id == id && !structure->in_prefab)
      return structure;
  return NULL;
}

CwSpan cw_structure_style(const CwCatalog *catalog, const char *material, const char *otherwise) {
  const char *top = *material ? material : otherwise;
  const char *side = cw_value_get_text(cw_catalog_find(catalog, "material", top), CW_KEY_SIDE);
  return (CwSpan){.top_material = g_quark_from_string(top),
                  .side_material = g_quark_from_string(*side ? side : top)};
}

void cw_structure_cover(CwStructure *structure, CwBox box) {
  CwBox allowed = cw_box_grow((CwBox){0}, CW_MAX_CELL_INDEX * structure->grid.size / 2);
  box.low.y = box.high.y = 0;
  CwCellRange cells = cw_grid_range(&structure->grid, cw_box_clip(box, allowed));
  structure->is_too_large =
      !cw_box_equal(box, cw_box_clip(box, allowed)) ||
      (cells.high.x - cells.low.x + 1.0) * (cells.high.z - cells.low.z + 1.0) >
          CW_MAX_STRUCTURE_CELLS;
  if (!structure->is_too_large)
    structure->cells = cells;
}

void cw_structure_lay(CwStack *stack, CwSpan style, double bottom, double top) {
  CwSpan span =
      cw_span_flat(stack->grid, cw_units(bottom), cw_units(fmax(top, bottom)), style.top_material);
  span.side_material = style.side_material;
  (style.top_material ? cw_stack_fill : cw_stack_carve)(stack, &span);
}
