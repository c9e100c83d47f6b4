#include "sim/arena/actor.h"

#define ACTOR(...) CW_MEMBER(CwActor, __VA_ARGS__)
const CwMember cw_actor_layout[] = {
    ACTOR(at.x, MILLIMETRES),
    ACTOR(at.y, MILLIMETRES),
    ACTOR(at.z, MILLIMETRES),
    ACTOR(yaw, FLOAT),
    ACTOR(state, INT),
    ACTOR(health, FLOAT),
    ACTOR(kind, INT, 0, CW_ACTOR_KINDS - 1),
    ACTOR(radius, FLOAT, 0, 1e8),
    ACTOR(height, FLOAT, 0, 1e8),
    ACTOR(entity, INT),
    ACTOR(model, NAME),
    ACTOR(emitter, NAME),
    ACTOR(material, NAME),
    ACTOR(id, INT, -INT32_MAX, INT32_MAX, .transient = true),
    ACTOR(member, INT, .transient = true),
    ACTOR(flags, INT, .transient = true),
    {NULL},
};

/* Only impacts have a normal, and they are never sent. */
#define EVENT(...) CW_MEMBER(CwEvent, __VA_ARGS__)
const CwMember cw_event_layout[] = {
    EVENT(kind, INT, 0, CW_EVENT_KINDS - 1),
    EVENT(actor, INT, -INT32_MAX, INT32_MAX),
    EVENT(other, INT, -INT32_MAX, INT32_MAX),
    EVENT(at.x, DOUBLE),
    EVENT(at.y, DOUBLE),
    EVENT(at.z, DOUBLE),
    EVENT(amount, DOUBLE),
    EVENT(name, NAME),
    EVENT(yaw, DOUBLE),
    EVENT(pitch, DOUBLE),
    EVENT(index, INT, 0, UINT8_MAX),
    EVENT(entity, INT),
    EVENT(material, NAME),
    EVENT(subject, INT, 0, INT32_MAX),
    EVENT(sound, NAME),
    EVENT(text, NAME),
    {NULL},
};

const CwActor *cw_actor_find(const CwActor *actors, size_t count, CwActorId id) {
  size_t number = (size_t)cw_actor_number(id);
  if (id > 0)
    return number <= count && actors[number - 1].id == id ? &actors[number - 1] : NULL;
  for (size_t i = count; id < 0 && i > 0 && actors[i - 1].id < 0; i--)
    if (actors[i - 1].id == id)
      return &actors[i - 1];
  return NULL;
}

void cw_events_warn(const GArray *events, GPtrArray *warnings) {
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    if (event->kind == CW_EVENT_SCRIPT_ERROR)
      cw_warn(warnings, "%s", event->text ? event->text : _("a script has failed on the server"));
  }
}
