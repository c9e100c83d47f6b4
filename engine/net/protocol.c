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

void cw_wire_take_event(CwWireReader *reader, const CwArena *arena, const CwSnapshot *snapshot,
                        CwEvent *event) {
  cw_wire_take_changes(reader, cw_event_layout, event);
  reader->failed |= !has_place(event->actor, snapshot) || !has_place(event->other, snapshot);
  if (event->kind == CW_EVENT_SIGNAL)
    reader->failed |= (guint)event->subject >= arena->parts->len || !event->name;
  if (event->kind == CW_EVENT_ACTION || event->kind == CW_EVENT_LOOP)
    reader->failed |= (guint)event->subject >= arena->wiring->wires->len;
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
