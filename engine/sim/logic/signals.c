#include "sim/logic/signals.h"

#define MOST_PENDING 100000
/* Once scripts have taken this many instructions in a tick, their other actions wait for the next.
 */
#define SCRIPTS_IN_A_TICK (4 * CW_SCRIPT_INSTRUCTIONS)

typedef struct {
  uint32_t tick, firings; /* in that tick */
  uint32_t spent, has_looped;
} WireState;

typedef struct {
  uint32_t wire, due;
  CwActorId by;
} Pending;

typedef struct {
  const CwSim *sim;
  GArray *devices, *wires, *pending;
} Signals;

extern const CwSystem cw_signal_system;

static Signals *signals_of(const CwSim *sim) {
  return cw_sim_state(sim, &cw_signal_system);
}

CwDevice *cw_sim_device(const CwSim *sim, int part) {
  return &g_array_index(signals_of(sim)->devices, CwDevice, part);
}

bool cw_sim_devices_resumed(const CwSim *sim) {
  return cw_value_count(cw_value_get(sim->carried, cw_signal_system.name)) > 0;
}

CwActor cw_sim_actor_of(const CwSim *sim, int part, CwActorKind kind) {
  CwPartRef ref = cw_arena_part(sim->arena, part);
  return (CwActor){cw_part_at(ref),
                   (float)cw_yaw_of(cw_scale(ref.part->transform.z, -1)),
                   .kind = (int)kind,
                   .entity = ref.entity->id,
                   .model = ref.part->model ? g_quark_to_string(ref.part->model->name) : NULL,
                   .member = (uint32_t)(ref.part - ref.entity->parts)};
}

/* A level of version 1 sounds as it did. */
static CwEvent event_of(const CwSim *sim, CwEventKind kind, int part, const CwPort *port,
                        CwActorId by) {
  CwPartRef ref = cw_arena_part(sim->arena, part);
  return (CwEvent){(int)kind,
                   by,
                   .entity = ref.entity->id,
                   cw_part_at(ref),
                   .name = g_intern_string(port->name),
                   .sound = sim->arena->wiring->is_logic ? g_intern_string(port->sound) : NULL,
                   .subject = part};
}

static void fire(CwSim *sim, Signals *signals, guint index, CwActorId by) {
  const CwWire *wire = cw_wiring_wire(sim->arena->wiring, index);
  WireState *state = &g_array_index(signals->wires, WireState, index);
  if (state->spent)
    return;
  state->firings = state->tick == sim->tick ? state->firings + 1 : 1;
  state->tick = sim->tick;
  state->spent = wire->once;
  if (state->firings <= CW_MOST_FIRINGS && signals->pending->len < MOST_PENDING) {
    uint32_t due = sim->tick + (uint32_t)cw_arena_ticks(sim->arena, wire->delay);
    g_array_append_vals(signals->pending, &(Pending){index, due, by}, 1);
  } else if (!state->has_looped) {
    state->has_looped = true;
    CwEvent loop = event_of(sim, CW_EVENT_LOOP, wire->from, wire->event, CW_NOBODY);
    loop.subject = (int)index;
    loop.sound = NULL;
    cw_events_add(sim->events, loop);
  }
}

void cw_sim_emit_port(CwSim *sim, int part, const CwPort *event, CwActorId by) {
  const CwWiring *wiring = sim->arena->wiring;
  cw_events_add(sim->events, event_of(sim, CW_EVENT_SIGNAL, part, event, by));
  CW_EACH_WIRE (i, wiring, part)
    if (cw_wiring_wire(wiring, i)->event == event)
      fire(sim, signals_of(sim), i, by);
}

void cw_sim_emit(CwSim *sim, int part, CwSignal event, CwActorId by) {
  cw_sim_emit_port(sim, part, cw_port_of(cw_arena_part(sim->arena, part).part->type->events, event),
                   by);
}

/* Returns the instructions that it took of a script. */
static int act(CwSim *sim, int part, const CwPort *action, CwActorId by, int wire) {
  const CwPart *target = cw_arena_part(sim->arena, part).part;
  CwEvent event = event_of(sim, CW_EVENT_ACTION, part, action, by);
  event.subject = wire;
  if (target->type == &cw_message_type) {
    event.text = g_intern_string(cw_part_text(target, CW_KEY_TEXT));
    event.amount = cw_part_number(target, CW_KEY_SECONDS);
  }
  cw_events_add(sim->events, event);
  if (cw_device_act(cw_sim_device(sim, part), target, action->signal))
    cw_sim_emit(sim, part, CW_SIGNAL_REACHED, by);
  return target->type == &cw_script_type ? cw_sim_call_script(sim, part, action, by) : 0;
}

void cw_sim_act(CwSim *sim, int part, const CwPort *action) {
  act(sim, part, action, CW_NOBODY, -1);
}

/* Delivering may add to the queue. */
static void step(CwSim *sim, void *state) {
  GArray *queue = ((Signals *)state)->pending;
  guint kept = 0;
  int instructions = 0;
  for (guint i = 0; i < queue->len; i++) {
    Pending pending = g_array_index(queue, Pending, i);
    const CwWire *wire = cw_wiring_wire(sim->arena->wiring, pending.wire);
    if (pending.due <= sim->tick &&
        (instructions < SCRIPTS_IN_A_TICK ||
         cw_arena_part(sim->arena, wire->to).part->type != &cw_script_type))
      instructions += act(sim, wire->to, wire->action, pending.by, (int)pending.wire);
    else
      g_array_index(queue, Pending, kept++) = pending;
  }
  g_array_set_size(queue, kept);
}

static void begin(CwSim *sim, void *state, const CwValue *carried) {
  step(sim, state);
}

static void *create(CwSim *sim) {
  const CwWiring *wiring = sim->arena->wiring;
  Signals *signals = g_new(Signals, 1);
  *signals = (Signals){sim, g_array_new(FALSE, FALSE, sizeof(CwDevice)),
                       g_array_new(FALSE, TRUE, sizeof(WireState)),
                       g_array_new(FALSE, FALSE, sizeof(Pending))};
  CW_EACH_PART (ref, wiring->parts) {
    CwDevice device = cw_device_initial(ref->part);
    g_array_append_val(signals->devices, device);
  }
  g_array_set_size(signals->wires, wiring->wires->len);
  return signals;
}

static void free_signals(void *state) {
  Signals *signals = state;
  g_array_unref(signals->devices);
  g_array_unref(signals->wires);
  g_array_unref(signals->pending);
  g_free(signals);
}

static void transfer(void *state, CwStateStream *stream) {
  Signals *signals = state;
  cw_transfer_array(stream, signals->devices, NULL);
  cw_transfer_array(stream, signals->wires, NULL);
  cw_transfer_array(stream, signals->pending, NULL);
}

/* A level of version 1 keeps the hashes that it had. */
static uint64_t hash_signals(const void *state, uint64_t hash) {
  const Signals *signals = state;
  if (!signals->sim->arena->wiring->is_logic)
    return hash;
  CW_EACH_RECORD (CwDevice, device, signals->devices)
    hash = cw_hash_bits(hash, (uint64_t)device->flags << 16 | device->count);
  CW_EACH_RECORD (WireState, wire, signals->wires)
    hash = cw_hash_bits(hash, wire->spent);
  CW_EACH_RECORD (Pending, pending, signals->pending)
    hash = cw_hash_bits(hash, (uint64_t)pending->wire << 32 | pending->due);
  CW_EACH_PLAYER (player, signals->sim)
    for (size_t i = 0; i < G_N_ELEMENTS(player->keys.bits); i++)
      hash = cw_hash_bits(hash, player->keys.bits[i]);
  return hash;
}

static char *wire_key(const CwSim *sim, guint index) {
  const CwWire *wire = cw_wiring_wire(sim->arena->wiring, index);
  g_autofree char *from = cw_sim_part_key(sim, wire->from), *to = cw_sim_part_key(sim, wire->to);
  return g_strjoin(" ", from, wire->event->name, to, wire->action->name, NULL);
}

static char *keys_name(const CwPlayer *player) {
  int number = -cw_actor_number(player->id);
  return number == 1 ? g_strdup("keys") : g_strdup_printf("keys %d", number);
}

static void carry(const CwSim *sim, const void *state, CwValue *map) {
  const Signals *signals = state;
  const CwWiring *wiring = sim->arena->wiring;
  if (!wiring->is_logic)
    return;
  CwValue *devices = cw_value_unshare_key(map, "devices"),
          *spent = cw_value_unshare_key(map, "spent"),
          *pending = cw_value_unshare_key(map, "pending");
  for (int i = 0; i < (int)wiring->parts->len; i++) {
    CwDevice now = *cw_sim_device(sim, i),
             first = cw_device_initial(cw_wiring_part(wiring, i).part);
    g_autofree char *key = cw_sim_part_key(sim, i);
    if (now.flags != first.flags || now.count != first.count)
      cw_value_set(devices, key, cw_value_new_numbers((double[]){now.flags, now.count}, 2));
  }
  for (guint i = 0; i < wiring->wires->len; i++) {
    g_autofree char *key = wire_key(sim, i);
    if (g_array_index(signals->wires, WireState, i).spent)
      cw_value_set_bool(spent, key, true);
  }
  CW_EACH_RECORD (Pending, signal, signals->pending) {
    g_autofree char *key = wire_key(sim, signal->wire);
    cw_value_append_to(pending, key, cw_value_new_number(MAX(signal->due, sim->tick) - sim->tick));
  }
  CW_EACH_PLAYER (player, sim) {
    g_autofree char *name = keys_name(player);
    CwValue *keys = cw_value_unshare_key(map, name);
    for (guint i = 0; i < wiring->keys->len; i++)
      if (cw_keys_have(&player->keys, (int)i))
        cw_value_set_bool(keys, wiring->keys->pdata[i], true);
  }
}

static uint32_t whole(const CwValue *value, double most) {
  return (uint32_t)fmax(0, fmin(most, cw_value_number(value)));
}

static void start(CwSim *sim, void *state, const CwValue *carried) {
  Signals *signals = state;
  const CwWiring *wiring = sim->arena->wiring;
  if (cw_value_count(carried) == 0)
    return;
  for (int i = 0; i < (int)wiring->parts->len; i++) {
    g_autofree char *key = cw_sim_part_key(sim, i);
    const CwValue *saved = cw_value_get(cw_value_get(carried, "devices"), key);
    if (saved)
      *cw_sim_device(sim, i) = (CwDevice){(uint16_t)whole(cw_value_item(saved, 0), UINT16_MAX),
                                          (uint16_t)whole(cw_value_item(saved, 1), UINT16_MAX)};
  }
  for (guint i = 0; i < wiring->wires->len; i++) {
    g_autofree char *key = wire_key(sim, i);
    const CwValue *waits = cw_value_get(cw_value_get(carried, "pending"), key);
    g_array_index(signals->wires, WireState, i).spent =
        cw_wiring_wire(wiring, i)->once && cw_value_get_bool(cw_value_get(carried, "spent"), key);
    for (size_t j = 0; j < cw_value_count(waits); j++)
      g_array_append_vals(signals->pending,
                          &(Pending){i, whole(cw_value_item(waits, j), INT32_MAX)}, 1);
  }
  CW_EACH_PLAYER (player, sim) {
    g_autofree char *name = keys_name(player);
    for (guint i = 0; i < wiring->keys->len; i++)
      if (cw_value_get_bool(cw_value_get(carried, name), wiring->keys->pdata[i]))
        cw_keys_add(&player->keys, (int)i);
  }
}

const CwSystem cw_signal_system = {"logic",      0,      start,        begin,   step, carry,
                                   hash_signals, create, free_signals, transfer};
