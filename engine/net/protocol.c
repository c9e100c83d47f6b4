#include "net/protocol.h"

#define LONGEST_GLIDE 5.0

/* Each tick moves a window on by one, so that is what costs least. */
static const CwMember window_layout[] = {CW_MEMBER(CwCommand, window.from, INT),
                                         CW_MEMBER(CwCommand, window.tick, INT),
                                         CW_MEMBER(CwCommand, window.to, INT),
                                         CW_MEMBER(CwCommand, predicted, BOOL),
                                         {NULL}};

static CwCommand expected_after(const CwCommand *command) {
  CwInterpolationWindow window = command->window;
  return (CwCommand){
      command->input, {window.from + 1, window.tick + 1, window.to + 1}, command->predicted};
}

void cw_wire_put_command(GByteArray *message, const CwCommand *before, const CwCommand *command) {
  CwCommand expected = expected_after(before);
  cw_wire_put_changes(message, cw_input_layout, &expected.input, &command->input);
  cw_wire_put_changes(message, window_layout, &expected, command);
}

void cw_wire_take_command(CwWireReader *reader, CwCommand *command) {
  *command = expected_after(command);
  cw_wire_take_changes(reader, cw_input_layout, &command->input);
  cw_wire_take_changes(reader, window_layout, command);
}

uint32_t cw_shot_digest(const CwEvent *events, size_t count) {
  uint64_t hash = CW_HASH_START;
  bool shot = false;
  for (size_t i = 0; i < count; i++) {
    const CwEvent *event = &events[i];
    shot |= event->kind == CW_EVENT_SHOT;
    if (event->kind != CW_EVENT_IMPACT)
      continue;
    double parts[] = {event->other, event->at.x, event->at.y, event->at.z};
    for (size_t j = 0; j < G_N_ELEMENTS(parts); j++)
      hash = cw_hash_double(hash, cw_millimetres(parts[j]));
  }
  return shot ? (uint32_t)hash | 1 : 0;
}

void cw_history_clear(CwHistory *history) {
  for (int i = 0; i < CW_SNAPSHOT_WINDOW; i++)
    g_clear_pointer(&history->snapshots[i].actors, g_array_unref);
}

void cw_history_add(CwHistory *history, const CwSnapshot *snapshot) {
  CwSnapshot *place = &history->snapshots[snapshot->number % CW_SNAPSHOT_WINDOW];
  g_clear_pointer(&place->actors, g_array_unref);
  *place = *snapshot;
}

const CwSnapshot *cw_history_find(const CwHistory *history, uint32_t number) {
  const CwSnapshot *snapshot = &history->snapshots[number % CW_SNAPSHOT_WINDOW];
  return snapshot->actors && snapshot->number == number ? snapshot : NULL;
}

CwActor cw_actor_between(const CwActor *from, const CwActor *to, double fraction) {
  CwActor actor = *from;
  if (from->id == to->id && from->kind == to->kind &&
      cw_distance(from->at, to->at) <= LONGEST_GLIDE) {
    actor.at = cw_mix(from->at, to->at, fraction);
    actor.yaw += (float)(cw_wrap_angle(to->yaw - from->yaw) * fraction);
  }
  return actor;
}

GArray *cw_history_view(const CwHistory *history, CwInterpolationWindow window) {
  const CwSnapshot *from = cw_history_find(history, window.from),
                   *to = cw_history_find(history, window.to);
  if (!from || !to)
    return NULL;
  if (window.tick <= window.from || window.tick >= window.to || from->actors == to->actors)
    return g_array_ref(from->actors);
  double fraction = (double)(window.tick - window.from) / (window.to - window.from);
  GArray *actors = g_array_copy(from->actors);
  for (guint i = 0; i < MIN(actors->len, to->actors->len); i++) {
    CwActor *actor = &g_array_index(actors, CwActor, i);
    *actor = cw_actor_between(actor, &g_array_index(to->actors, CwActor, i), fraction);
  }
  return actors;
}

void cw_wire_put_snapshot(GByteArray *message, const CwSnapshot *base, const CwSnapshot *snapshot) {
  static const CwPlayer no_player;
  static const CwActor no_actor;
  cw_wire_put_changes(message, cw_player_layout, base ? &base->player : &no_player,
                      &snapshot->player);
  const GArray *known = base ? base->actors : NULL;
  cw_wire_put(message, snapshot->actors->len);
  for (guint i = 0, last = 0; known != snapshot->actors && i < snapshot->actors->len; i++) {
    const CwActor *before = known && i < known->len ? &g_array_index(known, CwActor, i) : &no_actor;
    const CwActor *actor = &g_array_index(snapshot->actors, CwActor, i);
    if (!cw_layout_changes(cw_actor_layout, before, actor))
      continue;
    cw_wire_put(message, i + 1 - last);
    cw_wire_put_changes(message, cw_actor_layout, before, actor);
    last = i + 1;
  }
  cw_wire_put(message, 0);
}

static bool has_place(CwActorId id, const CwSnapshot *snapshot) {
  return cw_actor_number(id) >= -CW_MOST_PLAYERS &&
         cw_actor_number(id) <= (int)snapshot->actors->len &&
         (cw_actor_number(id) != 0 || id == CW_NOBODY);
}

static const CwMember *event_layout(bool is_remote) {
  static CwMember rounded[65];
  static gsize is_made;
  if (g_once_init_enter(&is_made)) {
    for (int i = 0; cw_event_layout[i].name; i++) {
      rounded[i] = cw_event_layout[i];
      if (rounded[i].kind == CW_MEMBER_DOUBLE)
        rounded[i].kind = CW_MEMBER_MILLIMETRES;
    }
    g_once_init_leave(&is_made, 1);
  }
  return is_remote ? rounded : cw_event_layout;
}

/* It begins with its kind, or for a verdict with a number past the kinds. */
void cw_wire_put_event(GByteArray *message, CwEventCoder *coder, const CwReliableEvent *item) {
  if (item->command) {
    cw_wire_put(message, (uint64_t)CW_EVENT_KINDS + item->command);
    cw_wire_put_bytes(message, item->digest, 4);
    return;
  }
  CwEvent *last = &coder->last[item->event.kind];
  last->kind = item->event.kind;
  cw_wire_put(message, (uint64_t)last->kind);
  cw_wire_put_changes(message, event_layout(coder->is_remote), last, &item->event);
  *last = item->event;
}

static bool can_happen(const CwEvent *event, const CwArena *arena, const CwSnapshot *snapshot) {
  if (!has_place(event->actor, snapshot) || !has_place(event->other, snapshot))
    return false;
  if (event->kind == CW_EVENT_SIGNAL)
    return (guint)event->subject < arena->parts->len;
  if (event->kind == CW_EVENT_ACTION || event->kind == CW_EVENT_LOOP)
    return (guint)event->subject < arena->wiring->wires->len;
  return event->kind != CW_EVENT_IMPACT;
}

CwReliableEvent cw_wire_take_event(CwWireReader *reader, CwEventCoder *coder, const CwArena *arena,
                                   const CwSnapshot *snapshot) {
  uint64_t kind = cw_wire_take(reader);
  if (kind >= CW_EVENT_KINDS) {
    uint32_t command = (uint32_t)(kind - CW_EVENT_KINDS);
    reader->failed |= command == 0;
    return (CwReliableEvent){command, (uint32_t)cw_wire_take_bytes(reader, 4)};
  }
  CwEvent *last = &coder->last[kind];
  last->kind = (int)kind;
  cw_wire_take_changes(reader, event_layout(coder->is_remote), last);
  reader->failed |= !can_happen(last, arena, snapshot);
  CwReliableEvent item = {.event = *last};
  /* A name that isn't known here is read as none, and whoever shows an event counts on one. */
  if (coder->is_remote && !last->name && last->kind != CW_EVENT_CHEER)
    item.event.name = g_intern_static_string("");
  return item;
}

static bool is_sound(const CwArena *arena, const CwActor *actor, guint index) {
  if (actor->flags || actor->kind == CW_ACTOR_LIFT) {
    const CwEntity *entity = cw_level_entity(arena->source, actor->entity);
    if (!entity || actor->member >= entity->part_count)
      return false;
  }
  if (actor->kind == CW_ACTOR_PLAYER)
    return cw_actor_number(actor->id) < 0 && cw_actor_number(actor->id) >= -CW_MOST_PLAYERS;
  return cw_actor_number(actor->id) == (int)index + 1 &&
         (actor->kind != CW_ACTOR_DOOR || ((guint)actor->state < arena->parts->len &&
                                           cw_door_part(arena, actor)->type == &cw_door_type));
}

CwSnapshot cw_wire_take_snapshot(CwWireReader *reader, const CwArena *arena, const CwSnapshot *base,
                                 uint32_t number) {
  CwSnapshot snapshot = base ? *base : (CwSnapshot){0};
  snapshot.number = number;
  cw_wire_take_changes(reader, cw_player_layout, &snapshot.player);
  uint64_t count = cw_wire_take(reader), skip = cw_wire_take(reader);
  reader->failed |=
      snapshot.player.id >= 0 ||
      count > arena->parts->len + arena->roster->pushables->len + CW_MAX_NPCS + CW_MOST_PLAYERS;
  if (base && skip == 0 && count == base->actors->len) {
    g_array_ref(snapshot.actors);
    return snapshot;
  }
  snapshot.actors = g_array_new(FALSE, TRUE, sizeof(CwActor));
  if (base)
    g_array_append_vals(snapshot.actors, base->actors->data, base->actors->len);
  g_array_set_size(snapshot.actors, reader->failed ? 0 : (guint)count);
  for (uint64_t last = 0; skip > 0 && skip <= snapshot.actors->len - last;
       skip = cw_wire_take(reader)) {
    last += skip;
    cw_wire_take_changes(reader, cw_actor_layout,
                         &g_array_index(snapshot.actors, CwActor, last - 1));
  }
  reader->failed |= skip > 0;
  for (guint i = 0; i < snapshot.actors->len; i++)
    reader->failed |= !is_sound(arena, &g_array_index(snapshot.actors, CwActor, i), i);
  return snapshot;
}

/* From the lowest bit of the state up. The weapon counts from 1. */
enum {
  PITCH_BITS = 8,
  GROUNDED = 1 << PITCH_BITS,
  WEAPON_SHIFT = PITCH_BITS + 1
};

CwActor cw_other_player_actor(const CwPlayer *player, const CwArena *arena) {
  const CwWeapon *weapon = cw_player_weapon(player, arena);
  int number = weapon ? (int)(weapon - &g_array_index(arena->weapons, CwWeapon, 0)) + 1 : 0;
  CwActor actor = cw_player_actor(player, arena);
  actor.state = (int)floor(player->pitch + 90.5) | (player->body.grounded ? GROUNDED : 0) |
                number << WEAPON_SHIFT;
  return actor;
}

CwPlayer cw_other_player(const CwActor *actor, const CwArena *arena) {
  guint state = (guint)actor->state, weapon = (state >> WEAPON_SHIFT) - 1;
  CwPlayer player = {{.at = actor->at, .grounded = state & GROUNDED},
                     actor->yaw,
                     (int)(state % GROUNDED) - 90,
                     .health = actor->health,
                     .id = actor->id};
  if (weapon < arena->weapons->len)
    player.slots[0].weapon = g_array_index(arena->weapons, CwWeapon, weapon).name;
  return player;
}
