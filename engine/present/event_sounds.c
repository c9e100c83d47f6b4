#include "present/event_sounds.h"

static const char *field_of(const CwCatalog *catalog, const char *kind, const char *name,
                            const char *field) {
  return name ? cw_value_get_text(cw_catalog_find(catalog, kind, name), field) : NULL;
}

/* The names here are among cw_body_sounds, so that packages carry them. */
const char *cw_event_sound(const CwCatalog *catalog, const CwEvent *event, const GArray *actors) {
  static const char *const fixed[CW_EVENT_KINDS] = {
      [CW_EVENT_JUMP] = "jump",    [CW_EVENT_LAND] = "land",   [CW_EVENT_SWITCH] = "switch",
      [CW_EVENT_EMPTY] = "empty",  [CW_EVENT_DAMAGE] = "hurt", [CW_EVENT_DEATH] = "death",
      [CW_EVENT_PICKUP] = "pickup"};
  const CwActor *actor = cw_actor_in(actors, event->actor);
  if (event->sound)
    return event->sound;
  switch (event->kind) {
  case CW_EVENT_SHOT:
    return field_of(catalog, "weapon", event->name, "fire_sound");
  case CW_EVENT_RELOAD:
    return field_of(catalog, "weapon", event->name, "reload_sound");
  case CW_EVENT_IMPACT:
    return field_of(catalog, "emitter", event->name, "sound");
  case CW_EVENT_FOOTSTEP:
  case CW_EVENT_STRIKE:
    return event->name;
  case CW_EVENT_CHEER:
    return event->name ? event->name : "cheer";
  default:
    /* A dummy has no throat. */
    return actor && actor->kind != CW_ACTOR_NPC ? NULL : fixed[event->kind];
  }
}
