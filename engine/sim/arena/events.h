/* What the simulation tells of. Particles, sound and the HUD consume these, and change nothing.
 * Each happening is told once, however often a client replays the tick. */
#pragma once

#include "world/entity.h"

G_BEGIN_DECLS

/* Names a player or another actor. Its number is a place, which counts from 1, or for players from
 * -1 down. Its generation tells apart those who have had that place. */
typedef int32_t CwActorId;

enum {
  CW_FIRST_PLAYER = -1, /* whom a simulation begins with */
  CW_NOBODY = 0,
  CW_ACTOR_NUMBERS = 1 << 22,
};

static inline int cw_actor_number(CwActorId id) {
  return id % CW_ACTOR_NUMBERS;
}

/* Of the next in the same place. Generations come round after 512. */
static inline CwActorId cw_actor_next_id(CwActorId id) {
  int64_t next = (int64_t)id + (id < 0 ? -CW_ACTOR_NUMBERS : CW_ACTOR_NUMBERS);
  return (CwActorId)(next % ((int64_t)INT32_MAX + 1));
}

/* Every event has `actor` and `at`. */
typedef enum {
  /* From the muzzle, or a strike. `name` is the weapon; `yaw`, `pitch` and `index` rebuild it, with
   * the tick of its burst in `subject`, and an `amount` of 1 for the second trigger. */
  CW_EVENT_SHOT,
  /* One pellet of `actor`'s met `other`, `entity` or the terrain. `name` is the emitter; it has
   * `normal` and `material`, and `amount` is its damage. Impacts follow their shot. `index` counts
   * the earlier ones of the same pellet. */
  CW_EVENT_IMPACT,
  CW_EVENT_FOOTSTEP, /* `name` is the sound profile; `index` is 0 for the left foot, else 1 */
  CW_EVENT_JUMP,
  CW_EVENT_LAND,   /* `amount` is the fall in metres; it has `material` */
  CW_EVENT_RELOAD, /* for these three, `name` is the weapon */
  CW_EVENT_SWITCH,
  CW_EVENT_EMPTY,
  CW_EVENT_TELEPORT, /* `actor` came out at `at`, through `entity`. Those above can be predicted. */
  CW_EVENT_DAMAGE,   /* `other` dealt `amount` to `actor`, with all its pellets; `name` is the cause
                      */
  CW_EVENT_DEATH,    /* the same, without `amount` */
  CW_EVENT_SPAWN,
  CW_EVENT_PICKUP, /* `actor` took `other`: `amount` of `name`, which is health or a weapon; or the
                      key in `text` */
  CW_EVENT_CHEER,  /* `name` is the sound profile, or NULL for the usual one */
  CW_EVENT_STRIKE, /* an NPC's, at `other`, for `amount`; `name` is the sound profile */
  CW_EVENT_DEBRIS, /* of the broken prop `actor`, which was `amount` high; `name` is the emitter */
  /* The part `subject` of `entity` emitted the event `name`. `actor` is the player behind it. */
  CW_EVENT_SIGNAL,
  /* The wire `subject` set off the action `name` in `entity`. A message has `text`, for `amount`
   * seconds. */
  CW_EVENT_ACTION,
  CW_EVENT_LOOP, /* the wire `subject` fired too often, and some of that was dropped */
  CW_EVENT_WON,  /* after `amount` seconds; `entity` is the goal, if there was one */
  CW_EVENT_LOST,
  /* The script of the part `subject` of `entity`, or of `actor`'s weapon `name`, failed. `text` has
   * the file and line, but reaches another process only if that knows it. */
  CW_EVENT_SCRIPT_ERROR,
  CW_EVENT_KINDS,
} CwEventKind;

/* Plain data: the strings are interned, or NULL. */
typedef struct {
  int kind; /* a CwEventKind */
  CwActorId actor, other;
  CwId entity;
  CwVec3 at, normal;
  const char *name, *material;
  double amount;
  double yaw, pitch;
  int index;
  int subject;
  const char *sound, *text; /* the first is a sound profile */
} CwEvent;

static inline CwEvent cw_teleport_event(CwActorId actor, CwId teleporter, CwVec3 at) {
  CwEvent event = {CW_EVENT_TELEPORT, actor, CW_NOBODY, teleporter, at};
  event.sound = g_intern_static_string("logic_teleport");
  return event;
}

static inline GArray *cw_events_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(CwEvent));
}

/* `events` may be NULL, for a replay that must tell of nothing. */
static inline void cw_events_add(GArray *events, CwEvent event) {
  if (events)
    g_array_append_val(events, event);
}

G_END_DECLS
