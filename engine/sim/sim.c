#include "sim/sim.h"

#include "net/wire.h"
#include "sim/npc/swarm.h"
#include "sim/weapons/shot.h"

static const CwSystem *const systems[] = {&cw_dummy_system, &cw_pickup_system, &cw_swarm_system};

/* The level may have changed round the player, and its weapons with it. */
static void resume_player(CwSim *sim, const CwValue *saved) {
  const CwArena *arena = sim->arena;
  CwPlayer *player = &sim->player;
  cw_layout_load(cw_player_layout, saved, player);
  CwBody placed = cw_body_place(&arena->rules, arena->level, player->body.at);
  if (cw_distance(placed.at, player->body.at) > 0.001)
    player->body = placed;
  player->slot = CLAMP(player->slot, 0, CW_MAX_CARRIED - 1);
  player->health = MIN(player->health, arena->rules.health);
  player->hands_wait = MAX(player->hands_wait, 0);
  for (CwWeaponSlot *slot = player->slots; slot < player->slots + CW_MAX_CARRIED; slot++) {
    const CwWeapon *weapon = cw_arena_weapon(arena, slot->weapon);
    *slot = weapon ? (CwWeaponSlot){weapon->name, CLAMP(slot->loaded, 0, weapon->magazine),
                                    CLAMP(slot->spare, 0, CW_MAX_AMMUNITION)}
                   : (CwWeaponSlot){0};
  }
  if (!cw_player_weapon(player, arena))
    player->hands = CW_HANDS_READY;
}

CwSim *cw_sim_new(const CwArena *arena) {
  CwSim *sim = g_new(CwSim, 1);
  *sim = (CwSim){.arena = cw_arena_ref(arena),
                 .player = cw_player_new(arena),
                 .actors = g_array_new(FALSE, TRUE, sizeof(CwActor)),
                 .events = cw_events_new(),
                 .states = g_ptr_array_new()};
  const CwValue *saved = arena->setup.state;
  if (cw_value_get(saved, CW_KEY_PLAYER))
    resume_player(sim, cw_value_get(saved, CW_KEY_PLAYER));
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
    g_ptr_array_add(sim->states, systems[i]->start(sim, cw_value_get(saved, systems[i]->name)));
  return sim;
}

void cw_sim_free(CwSim *sim) {
  if (!sim)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
    systems[i]->free(sim->states->pdata[i]);
  g_ptr_array_unref(sim->states);
  g_array_unref(sim->actors);
  g_array_unref(sim->events);
  cw_arena_unref(sim->arena);
  g_free(sim);
}

void *cw_sim_state(const CwSim *sim, const CwSystem *system) {
  for (size_t i = 0; i < G_N_ELEMENTS(systems) && i < sim->states->len; i++)
    if (systems[i] == system)
      return sim->states->pdata[i];
  return NULL;
}

int cw_sim_add_actor(CwSim *sim, CwActor actor) {
  g_array_append_val(sim->actors, actor);
  return (int)sim->actors->len;
}

static void hurt(CwSim *sim, int victim, int attacker, double amount, const char *cause) {
  CwActor *actor = victim == CW_THE_PLAYER ? NULL : cw_sim_actor(sim, victim);
  double health = actor ? actor->health : sim->player.health;
  if (health <= 0 || amount <= 0 || (actor && actor->kind == CW_ACTOR_PROP))
    return;
  CwEvent event = {CW_EVENT_DAMAGE, victim,
                   attacker,        .at = actor ? actor->at : sim->player.body.at,
                   .name = cause,   .amount = amount};
  cw_events_add(sim->events, event);
  health = MAX(0, health - amount);
  if (actor)
    actor->health = (float)health;
  else
    sim->player.health = health;
  if (health > 0)
    return;
  event.kind = CW_EVENT_DEATH;
  event.amount = 0;
  cw_events_add(sim->events, event);
  if (!actor)
    sim->respawn_wait = cw_arena_ticks(sim->arena, sim->arena->rules.respawn_time);
}

void cw_sim_damage(CwSim *sim, int victim, int attacker, double amount, const char *cause) {
  if (victim != CW_THE_PLAYER || !sim->arena->setup.invulnerable)
    hurt(sim, victim, attacker, amount, cause);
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
    int victim = event_at(sim, i).other;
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

void cw_sim_shoot(CwSim *sim, int shooter, const CwWeapon *weapon, CwMuzzle muzzle,
                  uint8_t *index) {
  CwActor player = cw_player_actor(&sim->player, sim->arena);
  CwScene scene = cw_scene(sim->arena, sim->actors);
  scene.player = &player;
  guint first = sim->events->len;
  cw_shoot(&scene, shooter, weapon, muzzle, index, sim->events);
  deal_shot(sim, first);
}

void cw_sim_begin_tick(CwSim *sim) {
  g_array_set_size(sim->events, 0);
}

void cw_sim_move_player(CwSim *sim, CwInput input, const GArray *seen) {
  const CwBodyRules *rules = &sim->arena->rules;
  CwScene scene = cw_scene(sim->arena, seen);
  guint first = sim->events->len;
  cw_player_step(&sim->player, &scene, input, sim->events);
  for (guint i = first, end = sim->events->len; i < end; i++) {
    CwEvent event = event_at(sim, i);
    if (event.kind == CW_EVENT_SHOT)
      deal_shot(sim, i);
    if (event.kind == CW_EVENT_LAND)
      cw_sim_damage(sim, CW_THE_PLAYER, CW_NOBODY,
                    (event.amount - rules->safe_fall) * rules->fall_damage,
                    g_intern_static_string("fall"));
  }
  /* Even the invulnerable would otherwise fall for ever. */
  if (sim->player.body.at.y < sim->arena->kill_height)
    hurt(sim, CW_THE_PLAYER, CW_NOBODY, sim->player.health, g_intern_static_string("abyss"));
}

void cw_sim_end_tick(CwSim *sim) {
  if (sim->player.health <= 0 && sim->respawn_wait-- <= 0) {
    uint8_t index = sim->player.index;
    sim->player = cw_player_new(sim->arena);
    sim->player.index = index;
    sim->respawn_wait = 0;
    cw_events_add(sim->events, (CwEvent){CW_EVENT_SPAWN, CW_THE_PLAYER, .at = sim->player.body.at});
  }
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
    systems[i]->step(sim, sim->states->pdata[i]);
  sim->tick++;
}

void cw_sim_step(CwSim *sim, CwInput input) {
  cw_sim_begin_tick(sim);
  cw_sim_move_player(sim, input, sim->actors);
  cw_sim_end_tick(sim);
}

uint64_t cw_sim_hash(const CwSim *sim) {
  uint64_t hash = cw_hash_bits(cw_hash_bits(CW_HASH_START, sim->tick), (uint32_t)sim->respawn_wait);
  hash = cw_layout_hash(hash, cw_player_layout, &sim->player);
  for (guint i = 0; i < sim->actors->len; i++)
    hash = cw_layout_hash(hash, cw_actor_layout, cw_sim_actor(sim, (int)i + 1));
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
    if (systems[i]->hash)
      hash = systems[i]->hash(sim->states->pdata[i], hash);
  return hash;
}

CwValue *cw_sim_save(const CwSim *sim) {
  CwValue *saved = cw_value_new_map();
  cw_value_set(saved, "player", cw_layout_save(cw_player_layout, &sim->player));
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
    if (systems[i]->save)
      cw_value_set(saved, systems[i]->name, systems[i]->save(sim, sim->states->pdata[i]));
  return saved;
}
