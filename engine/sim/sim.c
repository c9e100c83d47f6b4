#include "sim/sim.h"

#include "sim/player/contact.h"
#include "sim/weapons/shot.h"

static void *state_at(const CwSim *sim, size_t index) {
  return sim->states->pdata[index];
}

/* The ground may have changed round it. */
static void find_footing(const CwSim *sim, CwPlayer *player) {
  CwBody placed = cw_body_place(&sim->arena->rules, sim->level, player->body.at);
  if (cw_distance(placed.at, player->body.at) > 0.001)
    player->body = placed;
}

/* Its weapons may have changed too. */
static void resume_player(const CwArena *arena, CwPlayer *player, const CwValue *carried) {
  cw_layout_load(cw_player_layout, carried, player);
  player->health = MIN(player->health, arena->rules.health);
  for (CwWeaponSlot *slot = player->slots; slot < player->slots + CW_MAX_CARRIED; slot++) {
    const CwWeapon *weapon = cw_arena_weapon(arena, slot->weapon);
    *slot = weapon ? (CwWeaponSlot){weapon->name, MIN(slot->loaded, weapon->magazine), slot->spare}
                   : (CwWeaponSlot){0};
  }
  if (!cw_player_weapon(player, arena))
    player->hands = CW_HANDS_READY;
  if (player->hands != CW_HANDS_FIRING)
    player->burst = (CwBurst){0};
}

CwSim *cw_sim_new_empty(const CwArena *arena) {
  CwSim *sim = g_new(CwSim, 1);
  *sim = (CwSim){.arena = cw_arena_ref(arena),
                 .players = g_array_new(FALSE, FALSE, sizeof(CwPlayer)),
                 .actors = g_array_new(FALSE, TRUE, sizeof(CwActor)),
                 .events = cw_events_new(),
                 .states = g_ptr_array_new(),
                 .player_actors = g_array_new(FALSE, FALSE, sizeof(CwActor)),
                 .level = arena->level,
                 .live = cw_live_level_new(),
                 .live_as_seen = cw_live_level_new()};
  for (const CwSystem *const *system = cw_systems; *system; system++)
    g_ptr_array_add(sim->states,
                    (*system)->create
                        ? (*system)->create(sim)
                        : g_array_new(FALSE, TRUE, (guint)MAX((*system)->record_size, 1)));
  return sim;
}

/* One who has left is an empty map. */
static void resume_other_players(CwSim *sim, const CwValue *carried) {
  size_t count = MIN(cw_value_count(carried), CW_MOST_PLAYERS - 1);
  for (size_t i = 0; i < count; i++) {
    CwActorId id = cw_sim_add_player(sim);
    resume_player(sim->arena, cw_sim_player(sim, id), cw_value_item(carried, i));
  }
  for (size_t i = 0; i < count; i++)
    if (cw_value_count(cw_value_item(carried, i)) == 0)
      cw_sim_remove_player(sim, -(CwActorId)i - 2);
}

CwSim *cw_sim_new(const CwArena *arena) {
  return cw_sim_resume(arena, arena->setup.state);
}

CwSim *cw_sim_resume(const CwArena *arena, const CwValue *carried) {
  CwSim *sim = cw_sim_new_empty(arena);
  sim->carried = carried;
  cw_sim_add_player(sim);
  resume_other_players(sim, cw_value_get(carried, "others"));
  CwPlayer *player = cw_first_player(sim);
  if (cw_value_get(carried, CW_KEY_PLAYER))
    resume_player(arena, player, cw_value_get(carried, CW_KEY_PLAYER));
  /* Props may have broken or moved, and then the ground is known only once all have begun. */
  bool resumes = cw_value_get(carried, CW_KEY_PLAYER) != NULL,
       has_changed = arena->wiring->is_logic || cw_value_count(cw_value_get(carried, "pushed")) > 0;
  if (resumes && !has_changed)
    find_footing(sim, player);
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->start)
      cw_systems[i]->start(sim, state_at(sim, i), cw_value_get(carried, cw_systems[i]->name));
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->begin)
      cw_systems[i]->begin(sim, state_at(sim, i), cw_value_get(carried, cw_systems[i]->name));
  cw_sim_scene(sim);
  if (resumes && has_changed)
    find_footing(sim, player);
  for (guint i = 1; i < sim->players->len; i++)
    find_footing(sim, player + i);
  sim->carried = NULL;
  return sim;
}

void cw_sim_free(CwSim *sim) {
  if (!sim)
    return;
  for (size_t i = 0; cw_systems[i]; i++)
    (cw_systems[i]->free ? cw_systems[i]->free : (GDestroyNotify)g_array_unref)(state_at(sim, i));
  g_ptr_array_unref(sim->states);
  g_array_unref(sim->players);
  g_array_unref(sim->player_actors);
  cw_live_level_free(sim->live);
  cw_live_level_free(sim->live_as_seen);
  g_array_unref(sim->actors);
  g_array_unref(sim->events);
  cw_arena_unref(sim->arena);
  g_free(sim);
}

CwActorId cw_sim_add_player(CwSim *sim) {
  guint place = 0;
  while (place < sim->players->len && !g_array_index(sim->players, CwPlayer, place).has_left)
    place++;
  CwActorId id = place < sim->players->len
                     ? cw_actor_next_id(g_array_index(sim->players, CwPlayer, place).id)
                     : -(CwActorId)place - 1;
  g_array_set_size(sim->players, MAX(sim->players->len, place + 1));
  *cw_sim_player(sim, id) = cw_player_new(sim->arena, id);
  return id;
}

void cw_sim_remove_player(CwSim *sim, CwActorId id) {
  cw_sim_player(sim, id)->has_left = true;
  cw_sim_player(sim, id)->health = 0;
}

void *cw_sim_state(const CwSim *sim, const CwSystem *system) {
  size_t index = 0;
  while (cw_systems[index] != system)
    index++;
  return state_at(sim, index);
}

CwActorId cw_sim_add_actor(CwSim *sim, CwActor actor) {
  actor.id = (CwActorId)sim->actors->len + 1;
  g_array_append_val(sim->actors, actor);
  return actor.id;
}

CwActorId cw_sim_replace_actor(CwSim *sim, CwActorId id, CwActor actor) {
  actor.id = cw_actor_next_id(id);
  *cw_sim_actor(sim, id) = actor;
  return actor.id;
}

/* Returns the health that is left. */
static double hurt(CwSim *sim, CwEvent event, double health) {
  if (health <= 0 || event.amount <= 0)
    return health;
  cw_events_add(sim->events, event);
  health = MAX(0, health - event.amount);
  event.kind = CW_EVENT_DEATH;
  event.amount = 0;
  if (health == 0)
    cw_events_add(sim->events, event);
  return health;
}

static void hurt_player(CwSim *sim, CwPlayer *player, CwEvent event) {
  bool was_alive = player->health > 0;
  event.at = player->body.at;
  player->health = hurt(sim, event, player->health);
  if (was_alive && player->health <= 0)
    player->respawn_wait = cw_arena_ticks(sim->arena, sim->arena->rules.respawn_time);
}

void cw_sim_damage(CwSim *sim, CwActorId victim, CwActorId attacker, double amount,
                   const char *cause) {
  CwEvent event = {CW_EVENT_DAMAGE, victim, attacker, .name = cause, .amount = amount};
  CwActor *actor = victim > 0 ? (CwActor *)cw_actor_in(sim->actors, victim) : NULL;
  if (victim < 0 && cw_sim_player(sim, victim)->id == victim && !sim->arena->setup.invulnerable) {
    hurt_player(sim, cw_sim_player(sim, victim), event);
  } else if (actor && actor->kind != CW_ACTOR_PROP) {
    event.at = actor->at;
    actor->health = (float)hurt(sim, event, actor->health);
  }
}

static CwEvent event_at(const CwSim *sim, guint index) {
  return g_array_index(sim->events, CwEvent, index);
}

/* Each victim is hurt once, by all the pellets of the shot at `first` together. */
static void deal_shot(CwSim *sim, guint first) {
  CwEvent shot = event_at(sim, first);
  guint end = ++first;
  while (end < sim->events->len && event_at(sim, end).kind == CW_EVENT_IMPACT)
    end++;
  for (guint i = first; i < end; i++) {
    CwActorId victim = event_at(sim, i).other;
    double amount = 0;
    bool dealt = victim == CW_NOBODY;
    for (guint j = first; !dealt && j < end; j++) {
      if (event_at(sim, j).other != victim)
        continue;
      dealt = j < i;
      amount += event_at(sim, j).amount;
    }
    if (!dealt)
      cw_sim_damage(sim, victim, shot.actor, amount,
                    cw_arena_weapon(sim->arena, shot.name)->death_cause);
  }
}

CwScene cw_sim_scene(CwSim *sim) {
  g_array_set_size(sim->player_actors, 0);
  CW_EACH_PLAYER (player, sim) {
    CwActor actor = cw_player_actor(player, sim->arena);
    if (!player->has_left)
      g_array_append_val(sim->player_actors, actor);
  }
  CwScene scene = cw_live_scene(sim->live, sim->arena, sim->actors);
  sim->level = scene.level;
  scene.players = (const CwActor *)(void *)sim->player_actors->data;
  scene.player_count = sim->player_actors->len;
  return scene;
}

void cw_sim_shoot(CwSim *sim, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
                  uint8_t *index) {
  CwScene scene = cw_sim_scene(sim);
  guint first = sim->events->len;
  cw_shoot(&scene, shooter, weapon, muzzle, index, sim->events);
  deal_shot(sim, first);
}

char *cw_sim_part_key(const CwSim *sim, int part) {
  CwPartRef ref = cw_arena_part(sim->arena, part);
  return g_strdup_printf("%u.%td", ref.entity->id, ref.part - ref.entity->parts);
}

void cw_sim_begin_tick(CwSim *sim) {
  g_array_set_size(sim->events, 0);
}

/* A key that is held works one thing, whenever that comes within reach. */
static void note_intent(CwPlayer *player, const CwScene *scene, CwInput input) {
  if (player->health <= 0)
    return;
  if (scene->arena->roster->pushables->len > 0)
    player->wish = cw_scale(cw_player_wish(player, scene->arena, cw_input_limited(input)),
                            1 / scene->arena->tick_seconds);
  const CwActor *usable =
      input.use && !player->has_used ? cw_scene_usable(scene, player->body.at, player->yaw) : NULL;
  player->has_used = input.use && (player->has_used || usable);
  if (usable)
    player->uses = usable->id;
}

void cw_sim_move_player(CwSim *sim, CwActorId id, CwInput input, const GArray *seen) {
  const CwBodyRules *rules = &sim->arena->rules;
  CwPlayer *player = cw_sim_player(sim, id);
  CwScene scene = seen ? cw_live_scene(sim->live_as_seen, sim->arena, seen) : cw_sim_scene(sim);
  guint first = sim->events->len;
  note_intent(player, &scene, input);
  cw_player_step(player, &scene, input, sim->events);
  for (guint i = first, end = sim->events->len; i < end; i++) {
    CwEvent event = event_at(sim, i);
    if (event.kind == CW_EVENT_SHOT)
      deal_shot(sim, i);
    if (event.kind == CW_EVENT_LAND)
      cw_sim_damage(sim, id, CW_NOBODY, (event.amount - rules->safe_fall) * rules->fall_damage,
                    g_intern_static_string("fall"));
  }
  /* Even the invulnerable would otherwise fall for ever. */
  if (player->body.at.y < sim->arena->kill_height)
    hurt_player(sim, player,
                (CwEvent){CW_EVENT_DAMAGE, id, .name = g_intern_static_string("abyss"),
                          .amount = player->health});
}

static void respawn(CwSim *sim, CwPlayer *player) {
  CwPlayer before = *player;
  *player = cw_player_new(sim->arena, player->id);
  player->index = before.index;
  player->keys = before.keys;
  cw_events_add(sim->events, (CwEvent){CW_EVENT_SPAWN, player->id, .at = player->body.at});
}

void cw_sim_end_tick(CwSim *sim) {
  CW_EACH_PLAYER (player, sim)
    if (player->health <= 0 && !player->has_left && player->respawn_wait-- <= 0)
      respawn(sim, player);
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->step)
      cw_systems[i]->step(sim, state_at(sim, i));
  CW_EACH_PLAYER (player, sim) {
    player->uses = CW_NOBODY;
    player->wish = cw_vec3(0, 0, 0);
  }
  sim->tick++;
}

void cw_sim_step(CwSim *sim, const CwInput *inputs) {
  cw_sim_begin_tick(sim);
  CW_EACH_PLAYER (player, sim)
    if (!player->has_left)
      cw_sim_move_player(sim, player->id, inputs[player - cw_first_player(sim)], NULL);
  cw_sim_end_tick(sim);
}

bool cw_sim_swap_arena(CwSim *sim, const CwArena *arena) {
  if (!cw_arena_acts_like(sim->arena, arena))
    return false;
  g_autoptr(CwArena) before = sim->arena;
  sim->arena = cw_arena_ref(arena);
  cw_sim_scene(sim);
  CW_EACH_PLAYER (player, sim)
    find_footing(sim, player);
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->swapped)
      cw_systems[i]->swapped(state_at(sim, i));
  return true;
}

CwValue *cw_sim_carry_over(const CwSim *sim) {
  CwValue *carried = cw_value_new_map();
  cw_value_set(carried, CW_KEY_PLAYER, cw_layout_save(cw_player_layout, cw_first_player(sim)));
  for (guint i = 1; i < sim->players->len; i++) {
    const CwPlayer *other = cw_first_player(sim) + i;
    cw_value_append_to(carried, "others",
                       other->has_left ? cw_value_new_map()
                                       : cw_layout_save(cw_player_layout, other));
  }
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->carry)
      cw_systems[i]->carry(sim, state_at(sim, i),
                           cw_value_unshare_key(carried, cw_systems[i]->name));
  return carried;
}
