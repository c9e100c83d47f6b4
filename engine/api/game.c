#include "api/api.h"

#include "sim/logic/signals.h"

/* In the order of CwEventKind and CwActorKind. */
static const char *const event_kinds[] = {
    "shot",   "impact",   "footstep", "jump",   "land",  "reload", "switch",
    "empty",  "teleport", "damage",   "death",  "spawn", "pickup", "cheer",
    "strike", "debris",   "signal",   "action", "loop",  "won",    "lost"};
static const char *const actor_kinds[] = {"",     "dummy", "pickup", "npc",  "player",
                                          "prop", "door",  "switch", "lift", "indicator"};
G_STATIC_ASSERT(G_N_ELEMENTS(event_kinds) == CW_EVENT_KINDS);
G_STATIC_ASSERT(CAUSEWAY_TICK_RATE == CW_TICK_RATE && CAUSEWAY_PLAYER == CW_FIRST_PLAYER);

struct CausewayGame {
  CwSim *sim;
  GArray *events; /* CausewayEvent */
  GArray *actors; /* CausewayActor, the player first */
};

static const char *or_empty(const char *text) {
  return text ? text : "";
}

static void add_actor(CausewayGame *game, const CwActor *own) {
  const char *kind = (size_t)own->kind < G_N_ELEMENTS(actor_kinds) ? actor_kinds[own->kind] : "";
  CausewayActor actor = {sizeof actor,
                         kind,
                         or_empty(own->model),
                         own->entity,
                         cw_api_point(own->at),
                         own->yaw,
                         0,
                         own->health,
                         !(own->flags & CW_ACTOR_OFF)};
  g_array_append_val(game->actors, actor);
}

static void sync_sim(CausewayGame *game) {
  const CwSim *sim = game->sim;
  g_array_set_size(game->events, 0);
  for (guint i = 0; i < sim->events->len; i++) {
    const CwEvent *own = &g_array_index(sim->events, CwEvent, i);
    CausewayEvent event = {sizeof event,
                           event_kinds[own->kind],
                           or_empty(own->name),
                           or_empty(own->material),
                           cw_actor_number(own->actor),
                           cw_actor_number(own->other),
                           own->entity,
                           cw_api_point(own->at),
                           cw_api_point(own->normal),
                           own->amount,
                           or_empty(own->text),
                           or_empty(own->sound)};
    if (own->kind == CW_EVENT_ACTION)
      event.source =
          cw_arena_part(sim->arena, cw_wiring_wire(sim->arena->wiring, (guint)own->subject)->from)
              .entity->id;
    g_array_append_val(game->events, event);
  }
  const CwPlayer *own = cw_first_player(sim);
  CausewayActor player = {sizeof player, "player",   "",          0,   cw_api_point(own->body.at),
                          own->yaw,      own->pitch, own->health, true};
  g_array_append_val(g_array_set_size(game->actors, 0), player);
  for (guint i = 0; i < sim->actors->len; i++)
    add_actor(game, &g_array_index(sim->actors, CwActor, i));
}

CausewayGame *causeway_start(const CausewayMap *map, uint32_t start) {
  CwSetup setup = cw_setup_default();
  setup.start = start;
  setup.navmeshes = map->package->navmeshes;
  GError *error = NULL;
  g_autoptr(CwArena) arena = cw_arena_new(map->package->level, &setup, &error);
  if (!arena)
    return cw_api_fail(error);
  CausewayGame *game = g_new(CausewayGame, 1);
  *game = (CausewayGame){cw_sim_new(arena), g_array_new(FALSE, FALSE, sizeof(CausewayEvent)),
                         g_array_new(FALSE, FALSE, sizeof(CausewayActor))};
  sync_sim(game);
  return game;
}

void causeway_stop(CausewayGame *game) {
  if (!game)
    return;
  cw_sim_free(game->sim);
  g_array_unref(game->events);
  g_array_unref(game->actors);
  g_free(game);
}

static float limited(float number, float most) {
  return isnan(number) ? 0 : CLAMP(number, -most, most);
}

void causeway_step(CausewayGame *game, const CausewayInput *input) {
  /* A caller built against an older header has a shorter struct. */
  CausewayInput given = {0};
  if (input)
    memcpy(&given, input, MIN(input->size, sizeof given));
  cw_sim_step(game->sim, &(CwInput){limited(given.forward, 1), limited(given.right, 1),
                                    limited(given.turn, 360), limited(given.look, 180), given.fire,
                                    given.jump, given.reload, given.weapon, given.use != 0});
  sync_sim(game);
}

const CausewayEvent *causeway_event(const CausewayGame *game, size_t index) {
  return index < game->events->len ? &g_array_index(game->events, CausewayEvent, index) : NULL;
}

const CausewayActor *causeway_actor(const CausewayGame *game, int number) {
  if (number != CAUSEWAY_PLAYER && (number < 1 || (guint)number >= game->actors->len))
    return NULL;
  return &g_array_index(game->actors, CausewayActor, MAX(number, 0));
}

bool causeway_emit(CausewayGame *game, uint32_t entity, const char *event) {
  const CwArena *arena = game->sim->arena;
  bool found = false;
  for (int i = 0; i < (int)arena->parts->len; i++) {
    CwPartRef ref = cw_arena_part(arena, i);
    const CwPort *port =
        ref.entity->id == entity
            ? cw_port_named(cw_part_ports(arena->source->catalog, ref.part)->events, event)
            : NULL;
    if (port)
      cw_sim_emit_port(game->sim, i, port, CW_NOBODY);
    found |= port != NULL;
  }
  if (!found)
    cw_api_fail(
        g_error_new(CW_ERROR, CW_ERROR_INVALID, _("entity %u has no event \"%s\""), entity, event));
  return found;
}

uint64_t causeway_state_hash(const CausewayGame *game) {
  return cw_sim_hash(game->sim);
}
