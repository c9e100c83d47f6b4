#include "api/frame.h"
#include "api/rays.h"
#include "api/world.h"
#include "formats/saved_game.h"
#include "sim/logic/doors.h"
#include "sim/logic/signals.h"
#include "sim/npc/swarm.h"

/* In the order of CwEventKind and CwActorKind. */
static const char *const event_kinds[] = {
    "shot",     "impact", "footstep", "jump",  "land",   "reload",      "switch", "empty",
    "teleport", "damage", "death",    "spawn", "pickup", "cheer",       "strike", "debris",
    "signal",   "action", "loop",     "won",   "lost",   "script_error"};
static const char *const actor_kinds[] = {"",     "dummy", "pickup", "npc",  "player",
                                          "prop", "door",  "switch", "lift", "indicator"};
G_STATIC_ASSERT(G_N_ELEMENTS(event_kinds) == CW_EVENT_KINDS);
G_STATIC_ASSERT(CAUSEWAY_TICK_RATE == CW_TICK_RATE && CAUSEWAY_PLAYER == CW_FIRST_PLAYER);

typedef struct {
  CwId entity;
  const char *action; /* interned */
} Order;

struct CausewayGame {
  CwSim *sim;
  CausewayWorld *world; /* may be NULL */
  uint64_t revision;
  GArray *events;           /* CausewayEvent */
  GArray *players, *actors; /* CausewayActor, by number */
  GArray *orders;           /* for the next tick, as are the inputs */
  CwInput inputs[CW_MOST_PLAYERS];
  CwApiFrame *frame; /* NULL before the first */
  GBytes *saved;
  CausewayHit hit;
};

static void add_actor(CausewayGame *game, const CwActor *own) {
  const char *kind = (size_t)own->kind < G_N_ELEMENTS(actor_kinds) ? actor_kinds[own->kind] : "";
  CausewayActor actor = {sizeof actor,
                         kind,
                         cw_api_text(own->model),
                         own->entity,
                         cw_api_point(own->at),
                         own->yaw,
                         0,
                         own->health,
                         !(own->flags & CW_ACTOR_OFF),
                         "",
                         ""};
  if (own->kind == CW_ACTOR_NPC) {
    actor.team = game->sim->arena->roster->teams->pdata[cw_actor_team(own)];
    actor.state = cw_npc_state_name(cw_npc_pose(own).state);
  }
  g_array_append_val(game->actors, actor);
}

static void sync_events(CausewayGame *game) {
  const CwSim *sim = game->sim;
  g_array_set_size(game->events, 0);
  for (guint i = 0; i < sim->events->len; i++) {
    const CwEvent *own = &g_array_index(sim->events, CwEvent, i);
    CausewayEvent event = {sizeof event,
                           event_kinds[own->kind],
                           cw_api_text(own->name),
                           cw_api_text(own->material),
                           cw_actor_number(own->actor),
                           cw_actor_number(own->other),
                           own->entity,
                           cw_api_point(own->at),
                           cw_api_point(own->normal),
                           own->amount,
                           cw_api_text(own->text),
                           cw_api_text(own->sound)};
    if (own->kind == CW_EVENT_ACTION && own->subject >= 0)
      event.source =
          cw_arena_part(sim->arena, cw_wiring_wire(sim->arena->wiring, (guint)own->subject)->from)
              .entity->id;
    g_array_append_val(game->events, event);
  }
}

static void sync_actors(CausewayGame *game) {
  const CwSim *sim = game->sim;
  g_array_set_size(game->players, 0);
  CW_EACH_PLAYER (own, sim) {
    CausewayActor player = {sizeof player,
                            own->has_left ? "" : "player",
                            "",
                            0,
                            cw_api_point(own->body.at),
                            own->yaw,
                            own->pitch,
                            own->health,
                            true,
                            sim->arena->roster->teams->pdata[CW_PLAYERS_TEAM],
                            ""};
    g_array_append_val(game->players, player);
  }
  g_array_set_size(game->actors, 0);
  CW_EACH_RECORD (CwActor, actor, sim->actors)
    add_actor(game, actor);
}

/* Takes the arena over, or else the error. */
static CausewayGame *game_new(CwArena *arena, GError *error) {
  if (!arena)
    return cw_api_fail(error);
  CausewayGame *game = g_new(CausewayGame, 1);
  *game = (CausewayGame){
      cw_sim_new(arena), .events = g_array_new(FALSE, FALSE, sizeof(CausewayEvent)),
      g_array_new(FALSE, FALSE, sizeof(CausewayActor)),
      g_array_new(FALSE, FALSE, sizeof(CausewayActor)), g_array_new(FALSE, FALSE, sizeof(Order))};
  cw_arena_unref(arena);
  sync_events(game);
  sync_actors(game);
  return game;
}

CausewayGame *causeway_start(const CausewayMap *map, uint32_t start) {
  CW_API_REQUIRE(map, NULL);
  CwSetup setup = cw_setup_default();
  setup.start = start;
  setup.navmeshes = map->package->navmeshes;
  GError *error = NULL;
  CwArena *arena = cw_arena_new(map->package->level, &setup, &error);
  return game_new(arena, error);
}

CausewayGame *causeway_world_start(CausewayWorld *world, uint32_t start, const CausewayPoint *at) {
  CW_API_REQUIRE(world && (!at || cw_is_in_world(*at)), NULL);
  CwSetup setup = cw_setup_default();
  setup.start = start;
  setup.elsewhere = at != NULL;
  setup.at = at ? cw_api_vector(*at) : setup.at;
  setup.is_driven = true;
  uint64_t revision = 0;
  GError *error = NULL;
  CwArena *arena = cw_api_world_arena(world, setup, NULL, &revision, &error);
  CausewayGame *game = game_new(arena, error);
  if (game) {
    game->world = cw_api_world_ref(world);
    game->revision = revision;
  }
  return game;
}

void causeway_stop(CausewayGame *game) {
  if (!game)
    return;
  g_clear_pointer(&game->frame, cw_api_frame_free);
  g_clear_pointer(&game->saved, g_bytes_unref);
  cw_sim_free(game->sim);
  causeway_world_free(game->world);
  GArray *arrays[] = {game->events, game->players, game->actors, game->orders};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  g_free(game);
}

CwActorId cw_api_add_player(CwSim *sim) {
  int count = 0;
  CW_EACH_PLAYER (player, sim)
    count += !player->has_left;
  if (count < CW_MOST_PLAYERS)
    return cw_sim_add_player(sim);
  cw_api_refuse(_("that would pass the limit of %d players"), CW_MOST_PLAYERS);
  return CW_NOBODY;
}

int causeway_add_player(CausewayGame *game) {
  CW_API_REQUIRE(game, 0);
  int number = cw_actor_number(cw_api_add_player(game->sim));
  sync_actors(game);
  return number;
}

static bool has_player(const CausewayGame *game, int player) {
  return (player < 0 && player >= -(int)game->sim->players->len &&
          !cw_sim_player(game->sim, player)->has_left) ||
         cw_api_refuse(_("the game has no player %d"), player);
}

bool causeway_remove_player(CausewayGame *game, int player) {
  CW_API_REQUIRE(game && player != CAUSEWAY_PLAYER, false);
  if (!has_player(game, player))
    return false;
  cw_sim_remove_player(game->sim, player);
  sync_actors(game);
  return true;
}

static float limited(float number, float most) {
  return isnan(number) ? 0 : CLAMP(number, -most, most);
}

bool causeway_set_input(CausewayGame *game, int player, const CausewayInput *input) {
  CW_API_REQUIRE(game && input, false);
  if (!has_player(game, player))
    return false;
  /* A caller built against an older header has a shorter struct. */
  CausewayInput given = {0};
  memcpy(&given, input, MIN(input->size, sizeof given));
  game->inputs[-player - 1] = (CwInput){limited(given.forward, 1),
                                        limited(given.right, 1),
                                        limited(given.turn, 360),
                                        limited(given.look, 180),
                                        given.fire,
                                        given.jump,
                                        given.reload,
                                        given.weapon,
                                        given.use != 0,
                                        given.alt_fire != 0};
  return true;
}

static void replace_sim(CausewayGame *game, CwSim *sim) {
  cw_sim_free(game->sim);
  game->sim = sim;
  sync_actors(game);
}

/* A world that can't be played, such as one with no start, leaves the game on the last that could.
 */
static void follow_world(CausewayGame *game) {
  const CwArena *old = game->sim->arena;
  GError *error = NULL;
  g_autoptr(CwArena) arena =
      game->world ? cw_api_world_arena(game->world, old->setup, old, &game->revision, &error)
                  : NULL;
  if (error)
    cw_api_fail(error);
  if (!arena || cw_sim_swap_arena(game->sim, arena))
    return;
  g_autoptr(CwValue) carried = cw_sim_carry_over(game->sim);
  replace_sim(game, cw_sim_resume(arena, carried));
}

/* Moves an index that starts at -1 on to the entity's next part that has the event or action. */
static const CwPort *next_port(const CwArena *arena, CwId entity, const char *name, bool is_action,
                               int *index) {
  while (++*index < (int)arena->parts->len) {
    CwPartRef ref = cw_arena_part(arena, *index);
    const CwEntityType *type =
        ref.entity->id == entity ? cw_part_ports(arena->source->catalog, ref.part) : NULL;
    const CwPort *port =
        type ? cw_port_named(is_action ? type->actions : type->events, name) : NULL;
    if (port)
      return port;
  }
  return NULL;
}

static void carry_out(CwSim *sim, Order order) {
  const CwPort *port = NULL;
  for (int i = -1; (port = next_port(sim->arena, order.entity, order.action, true, &i));) {
    if (cw_arena_part(sim->arena, i).part->type == &cw_door_type)
      cw_sim_track_door(sim, i);
    cw_sim_act(sim, i, port);
  }
}

void causeway_step(CausewayGame *game, const CausewayInput *input) {
  CW_API_REQUIRE(game, );
  if (input)
    causeway_set_input(game, CAUSEWAY_PLAYER, input);
  follow_world(game);
  CwSim *sim = game->sim;
  cw_sim_begin_tick(sim);
  CW_EACH_RECORD (Order, order, game->orders)
    carry_out(sim, *order);
  CW_EACH_PLAYER (player, sim)
    if (!player->has_left)
      cw_sim_move_player(sim, player->id, game->inputs[player - cw_first_player(sim)], NULL);
  cw_sim_end_tick(sim);
  g_array_set_size(game->orders, 0);
  memset(game->inputs, 0, sizeof game->inputs);
  sync_events(game);
  sync_actors(game);
  if (game->frame)
    cw_api_frame_hear(game->frame, sim);
}

const CausewayEvent *causeway_event(const CausewayGame *game, size_t index) {
  CW_API_REQUIRE(game, NULL);
  return cw_api_item(game->events, index);
}

const CausewayActor *causeway_actor(const CausewayGame *game, int number) {
  CW_API_REQUIRE(game, NULL);
  return cw_api_item(number < 0 ? game->players : game->actors, (size_t)llabs(number) - 1);
}

bool causeway_emit(CausewayGame *game, uint32_t entity, const char *event) {
  CW_API_REQUIRE(game && event, false);
  bool found = false;
  const CwPort *port = NULL;
  for (int i = -1; (port = next_port(game->sim->arena, entity, event, false, &i)); found = true)
    cw_sim_emit_port(game->sim, i, port, CW_NOBODY);
  return found || cw_api_refuse(_("entity %u has no event \"%s\""), entity, event);
}

bool causeway_act(CausewayGame *game, uint32_t entity, const char *action) {
  CW_API_REQUIRE(game && action, false);
  follow_world(game);
  if (!next_port(game->sim->arena, entity, action, true, &(int){-1}))
    return cw_api_refuse(_("entity %u has no action \"%s\""), entity, action);
  g_array_append_vals(game->orders, &(Order){entity, g_intern_string(action)}, 1);
  return true;
}

const CausewayHit *causeway_game_cast(CausewayGame *game, CausewayPoint from,
                                      CausewayPoint direction, double reach, unsigned meets,
                                      int ignored) {
  CW_API_REQUIRE(game, NULL);
  CwSim *sim = game->sim;
  CwActorId id = !causeway_actor(game, ignored) ? CW_NOBODY
                 : ignored < 0                  ? cw_sim_player(sim, ignored)->id
                                                : cw_sim_actor(sim, ignored)->id;
  CwScene scene = cw_sim_scene(sim);
  const CausewayHit *hit =
      cw_api_cast_in(&scene, (CwApiRay){from, direction, reach, meets}, id, &game->hit);
  game->hit.actor = cw_actor_number(game->hit.actor);
  return hit;
}

uint64_t causeway_state_hash(const CausewayGame *game) {
  CW_API_REQUIRE(game, 0);
  return cw_sim_hash(game->sim);
}

const void *causeway_save(CausewayGame *game, size_t *size) {
  CW_API_REQUIRE(game && size, NULL);
  g_clear_pointer(&game->saved, g_bytes_unref);
  game->saved = cw_saved_game_format(game->sim);
  return g_bytes_get_data(game->saved, size);
}

bool causeway_restore(CausewayGame *game, const void *bytes, size_t size, bool is_own) {
  CW_API_REQUIRE(game && bytes, false);
  follow_world(game);
  g_autoptr(GBytes) given = g_bytes_new_static(bytes, size);
  GError *error = NULL;
  CwSim *sim = cw_saved_game_parse(game->sim->arena, given, is_own, &error);
  if (!sim)
    return cw_api_fail(error);
  replace_sim(game, sim);
  g_array_set_size(game->orders, 0);
  g_array_set_size(game->events, 0);
  return true;
}

bool causeway_frame(CausewayGame *game, const CausewayCamera *camera) {
  CW_API_REQUIRE(game && camera && camera->size >= offsetof(CausewayCamera, height) + sizeof(int),
                 false);
  CW_API_REQUIRE(cw_is_in_world(camera->eye) && isfinite(camera->yaw + camera->pitch), false);
  CW_API_REQUIRE(camera->field_of_view > 0 && camera->field_of_view < 180 && camera->width > 0 &&
                     camera->height > 0,
                 false);
  if (!game->frame)
    game->frame = cw_api_frame_new(game->sim);
  cw_api_frame_compose(game->frame, game->sim, camera);
  return true;
}

const CausewayInstance *causeway_instance(const CausewayGame *game, size_t index) {
  CW_API_REQUIRE(game, NULL);
  return cw_api_frame_instance(game->frame, index);
}

const CausewaySprite *causeway_sprite(const CausewayGame *game, size_t index) {
  CW_API_REQUIRE(game, NULL);
  return cw_api_frame_sprite(game->frame, index);
}

const CausewaySound *causeway_sound(const CausewayGame *game, size_t index) {
  CW_API_REQUIRE(game, NULL);
  return cw_api_frame_sound(game->frame, index);
}
