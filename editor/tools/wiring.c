#include "tools/wiring.h"

#include "nav/marker_sketch.h"
#include "nav/zones.h"
#include "world/schemas.h"

#define TRIGGER_COLOR 0xd07cffffU
#define PATROL_COLOR 0x4de0c8ffU
#define WIRE_SEGMENTS 16
#define LIFT 0.2

static const CwVec3 up = {0, 1, 0};

typedef struct {
  CwLevel *level;
  CwTree entities; /* those that can be wired */
  bool changed, shown;
} Wiring;

static void free_wiring(void *data) {
  Wiring *wiring = data;
  cw_level_free(wiring->level);
  cw_tree_clear(&wiring->entities);
  g_free(wiring);
}

static bool can_be_wired(const CwEntity *entity) {
  static const char *const types[] = {"trigger", "patrol", "spawner", "door", NULL};
  for (size_t i = 0; entity && i < entity->part_count; i++)
    if (g_strv_contains(types, entity->parts[i].type))
      return true;
  return false;
}

static void note_change(const CwEntity *before, const CwEntity *after, void *data) {
  Wiring *wiring = data;
  const CwEntity *either = after ? after : before;
  if (!either || (!can_be_wired(before) && !can_be_wired(after)))
    return;
  cw_tree_set(&wiring->entities, either->id, can_be_wired(after) ? cw_entity_ref(after) : NULL);
  wiring->changed = true;
}

static void note_entity(uint64_t id, const void *entity, void *wiring) {
  note_change(NULL, entity, wiring);
}

void cw_sketch_patrol(CwSketch *sketch, const CwValue *points, bool loop) {
  CwPen pen = cw_pen(PATROL_COLOR, 2.5F, CW_DEPTH_FAINT);
  size_t count = cw_value_count(points);
  for (size_t i = 0; i < count; i++) {
    CwVec3 from = cw_add(cw_value_point(cw_value_item(points, i)), cw_scale(up, LIFT)),
           to = cw_add(cw_value_point(cw_value_item(points, (i + 1) % count)), cw_scale(up, LIFT));
    cw_sketch_circle(sketch, pen, from, up, 0.3);
    if (i + 1 == count && (!loop || count < 3))
      continue;
    cw_sketch_arrow(sketch, pen, from, cw_mix(from, to, 0.5), 0.5);
    cw_sketch_line(sketch, pen, cw_mix(from, to, 0.5), to);
  }
}

static CwVec3 on_wire(CwVec3 from, CwVec3 to, int segment) {
  double share = (double)segment / WIRE_SEGMENTS;
  return cw_add(cw_mix(from, to, share),
                cw_scale(up, 1 + 4 * share * (1 - share) * MIN(0.15 * cw_distance(from, to), 4)));
}

void cw_sketch_wire(CwSketch *sketch, CwVec3 from, CwVec3 to) {
  CwPen pen = cw_pen(TRIGGER_COLOR, 2.5F, CW_DEPTH_ON_TOP);
  for (int i = 1; i < WIRE_SEGMENTS; i++)
    cw_sketch_line(sketch, pen, on_wire(from, to, i - 1), on_wire(from, to, i));
  cw_sketch_arrow(sketch, pen, on_wire(from, to, WIRE_SEGMENTS - 1),
                  on_wire(from, to, WIRE_SEGMENTS), 0.5);
}

static void sketch_trigger(CwSketch *sketch, const CwPart *trigger, const GPtrArray *parts) {
  cw_sketch_box(sketch, cw_pen(TRIGGER_COLOR, 2, CW_DEPTH_FAINT), cw_zone_box(trigger),
                &trigger->transform);
  g_auto(GStrv) names = cw_loadout_split(cw_value_text(cw_part_get(trigger, "targets")));
  for (guint i = 0; *names && i < parts->len; i++) {
    const CwPart *part = parts->pdata[i];
    if ((g_str_equal(part->type, "spawner") || g_str_equal(part->type, "door")) &&
        g_strv_contains((const char *const *)names, cw_value_get_text(part->values, "name")))
      cw_sketch_wire(sketch, trigger->transform.origin, part->transform.origin);
  }
}

static void sketch_spawner(CwSketch *sketch, const CwPart *spawner, const GPtrArray *parts) {
  const char *name = cw_value_text(cw_part_get(spawner, "patrol"));
  for (guint i = 0; *name && i < parts->len; i++) {
    const CwPart *part = parts->pdata[i];
    const CwValue *first = cw_value_item(cw_part_get(part, "points"), 0);
    if (first && g_str_equal(cw_value_get_text(part->values, "name"), name))
      cw_sketch_dashes(sketch, cw_pen(PATROL_COLOR, 2, CW_DEPTH_FAINT),
                       cw_add(spawner->transform.origin, cw_scale(up, LIFT)),
                       cw_add(cw_value_point(first), cw_scale(up, LIFT)));
  }
}

typedef struct {
  const CwLevel *level;
  GPtrArray *parts;
} Listing;

static void list_parts(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const Listing *listing = data;
  for (size_t i = 0; !cw_level_is_hidden(listing->level, entity) && i < entity->part_count; i++)
    g_ptr_array_add(listing->parts, &entity->parts[i]);
}

static CwSketch *sketch_wiring(const Wiring *wiring) {
  CwSketch *sketch = cw_sketch_new();
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  cw_tree_each(&wiring->entities, 0, UINT64_MAX, list_parts, &(Listing){wiring->level, parts});
  for (guint i = 0; i < parts->len; i++) {
    const CwPart *part = parts->pdata[i];
    if (g_str_equal(part->type, "trigger"))
      sketch_trigger(sketch, part, parts);
    else if (g_str_equal(part->type, "spawner"))
      sketch_spawner(sketch, part, parts);
    else if (g_str_equal(part->type, "patrol"))
      cw_sketch_patrol(sketch, cw_part_get(part, "points"),
                       cw_value_bool(cw_part_get(part, "loop")));
  }
  return sketch;
}

void cw_workbench_outline_wiring(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  Wiring *wiring = g_object_get_data(G_OBJECT(workbench), "wiring");
  if (wiring) {
    wiring->changed = level->catalog != wiring->level->catalog;
    cw_level_compare_entities(wiring->level, level, note_change, wiring);
    cw_level_free(wiring->level);
  } else {
    wiring = g_new0(Wiring, 1);
    wiring->entities.free_value = (GDestroyNotify)cw_entity_unref;
    g_object_set_data_full(G_OBJECT(workbench), "wiring", wiring, free_wiring);
    cw_tree_each(&level->entities, 0, UINT64_MAX, note_entity, wiring);
  }
  wiring->level = cw_level_copy(level);
  if (!wiring->changed)
    return;
  g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)cw_sketch_unref);
  CwSketch *sketch = sketch_wiring(wiring);
  g_ptr_array_add(sketches, sketch);
  if (wiring->shown || sketch->lines->len > 0)
    cw_workbench_set_overlay(workbench, "wiring", sketch->lines->len > 0 ? sketches : NULL);
  wiring->shown = sketch->lines->len > 0;
}
