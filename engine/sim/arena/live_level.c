#include "sim/arena/live_level.h"

struct CwLiveLevel {
  CwLevel *base, *level;
  GArray *changed; /* the CwActor that `level` shows */
};

CwLiveLevel *cw_live_level_new(void) {
  CwLiveLevel *live = g_new0(CwLiveLevel, 1);
  live->changed = g_array_new(FALSE, FALSE, sizeof(CwActor));
  return live;
}

void cw_live_level_free(CwLiveLevel *live) {
  if (!live)
    return;
  cw_level_free(live->base);
  cw_level_free(live->level);
  g_array_unref(live->changed);
  g_free(live);
}

static void follow_actor(CwLevel *level, const CwActor *actor) {
  const CwEntity *entity = cw_level_entity(level, actor->entity);
  if (!entity || actor->member >= entity->part_count)
    return;
  CwPart part = entity->parts[actor->member];
  bool off = actor->flags & CW_ACTOR_OFF;
  g_autoptr(CwValue) values = cw_value_copy(part.values);
  if (actor->kind == CW_ACTOR_INDICATOR) {
    cw_value_set_bool(values, CW_KEY_ON, !off);
    part.values = values;
  } else {
    CwVec3 shift = cw_subtract(actor->at, part.transform.origin);
    part.transform.origin = actor->at;
    part.mesh_transform.origin = cw_add(part.mesh_transform.origin, shift);
    part.bounds = (CwBox){cw_add(part.bounds.low, shift), cw_add(part.bounds.high, shift)};
    part.model = off ? NULL : part.model;
  }
  cw_level_set_part(level, actor->entity, actor->member, &part);
}

/* True if they differ from those that were noted before. */
static bool note_changed(GArray *changed, const GArray *actors) {
  guint count = 0;
  bool differs = false;
  for (guint i = 0; i < actors->len; i++) {
    const CwActor *actor = &g_array_index(actors, CwActor, i);
    if (!(actor->flags & CW_ACTOR_CHANGES_LEVEL))
      continue;
    differs = differs || count == changed->len ||
              cw_layout_changes(cw_actor_layout, &g_array_index(changed, CwActor, count), actor);
    g_array_set_size(changed, MAX(changed->len, count + 1));
    g_array_index(changed, CwActor, count++) = *actor;
  }
  differs |= count != changed->len;
  g_array_set_size(changed, count);
  return differs;
}

const CwLevel *cw_live_level_sync(CwLiveLevel *live, const CwLevel *level, const GArray *actors) {
  bool differs = note_changed(live->changed, actors);
  if (live->changed->len == 0)
    return level;
  if (!differs && cw_level_same(live->base, level))
    return live->level;
  cw_level_free(live->base);
  cw_level_free(live->level);
  live->base = cw_level_copy(level);
  live->level = cw_level_copy(level);
  for (guint i = 0; i < live->changed->len; i++)
    follow_actor(live->level, &g_array_index(live->changed, CwActor, i));
  return live->level;
}

CwScene cw_live_scene(CwLiveLevel *live, const CwArena *arena, const GArray *actors) {
  CwScene scene = cw_scene(arena, actors);
  if (arena->wiring->is_logic || arena->roster->pushables->len > 0)
    scene.level = cw_live_level_sync(live, arena->level, actors);
  return scene;
}
