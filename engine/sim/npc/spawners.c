/* Spawners: their waves, where their NPCs appear, and how both carry over an edit. */
#include "sim/npc/swarm_state.h"

#define GOLDEN_ANGLE 137.50776405003785
/* On a sunflower's spiral of radius c * sqrt(n), no two points are nearer than this times c. */
#define SPIRAL_SPACING 1.54
#define CORPSE_SECONDS 20.0 /* before its place may go to another */
#define RETRY_SECONDS 1.0
#define LATTICE 4096 /* the heads of the chains of bodies */

static CwSpawner *spawner_at(const CwSwarm *swarm, guint index) {
  return &g_array_index(swarm->spawners, CwSpawner, index);
}

static CwPartRef ref_of(const CwSwarm *swarm, const CwSpawner *spawner) {
  return cw_arena_part(swarm->sim->arena, spawner->part);
}

static double setting(const CwSwarm *swarm, const CwSpawner *spawner, const char *field) {
  return cw_part_number(ref_of(swarm, spawner).part, field);
}

CwNpc *cw_swarm_vacancy(CwSwarm *swarm, int *from) {
  uint32_t age = swarm->count < CW_MAX_NPCS && !cw_swarm_is_crowd(swarm)
                     ? (uint32_t)cw_swarm_ticks(swarm, CORPSE_SECONDS)
                     : 0;
  for (; *from < swarm->count; ++*from) {
    CwNpc *npc = &swarm->npcs[*from];
    if (npc->state == CW_NPC_DEAD && swarm->sim->tick - npc->died >= age)
      return npc;
  }
  if (swarm->count == CW_MAX_NPCS)
    return NULL;
  cw_swarm_reserve(swarm, swarm->count + 1);
  *from = ++swarm->count;
  swarm->npcs[swarm->count - 1].actor = CW_NOBODY;
  return &swarm->npcs[swarm->count - 1];
}

void cw_npc_bring_in(CwSwarm *swarm, CwNpc *npc, guint index, CwSpot spot, double yaw) {
  CwSpawner *spawner = spawner_at(swarm, index);
  spawner->alive++;
  const CwNpcType *type = cw_roster_type(swarm->roster, spawner->type);
  CwNpcState state = spawner->alert ? CW_NPC_CHASING : CW_NPC_IDLE;
  CwActor actor = {spot.at,
                   (float)yaw,
                   (float)type->health,
                   (float)type->radius,
                   (float)type->height,
                   CW_ACTOR_NPC,
                   (int)state | type->team << CW_TEAM_SHIFT,
                   spawner->part < 0 ? 0 : ref_of(swarm, spawner).entity->id,
                   type->model,
                   type->emitter};
  CwActorId id = npc->actor ? cw_sim_replace_actor(swarm->sim, npc->actor, actor)
                            : cw_sim_add_actor(swarm->sim, actor);
  *npc = (CwNpc){spot,
                 .facing = cw_xz(cw_direction(yaw, 0)),
                 .type = type,
                 .target = cw_target_at(swarm, 0),
                 .actor = id,
                 .spawner = (int)index,
                 .kind = spawner->type,
                 .state = state,
                 .routed_on = CW_NO_POLYGON,
                 .ring = CW_NO_RING,
                 .anchor = cw_xz(spot.at),
                 .progressed = swarm->sim->tick,
                 .contact = swarm->sim->tick - INT32_MAX / 2,
                 .home = spot.at,
                 .milestone = spot.at,
                 .walked = cw_actor_number(id) % 13 * 0.1,
                 .index = (uint8_t)(cw_actor_number(id) * 37)};
  *cw_peer_of(swarm, npc) = (CwPeer){0};
  swarm->neighbours_stale = true;
}

/* The bodies that a newcomer must not stand in, chained by the square that they are in. */
typedef struct {
  CwVec3 at;
  double radius;
  guint next;
} Body;

typedef struct {
  CwSwarm *swarm;
  GArray *bodies;
  guint heads[LATTICE];
  double side;
} Floor;

static guint *head_at(Floor *floor_plan, CwVec3 at, int across, int down) {
  guint x = (guint)(int)floor(at.x / floor_plan->side) + (guint)across,
        z = (guint)(int)floor(at.z / floor_plan->side) + (guint)down;
  return &floor_plan->heads[(z * 67 + x) % LATTICE];
}

static void add_body(Floor *floor_plan, CwVec3 at, double radius) {
  guint *head = head_at(floor_plan, at, 0, 0);
  g_array_append_vals(floor_plan->bodies, &(Body){at, radius, *head}, 1);
  *head = floor_plan->bodies->len;
}

static bool is_free(Floor *floor_plan, CwVec3 at, const CwNpcType *type) {
  for (int square = 0; square < 9; square++) {
    for (guint i = *head_at(floor_plan, at, square % 3 - 1, square / 3 - 1); i;) {
      const Body *body = &g_array_index(floor_plan->bodies, Body, i - 1);
      if (fabs(body->at.y - at.y) < type->height &&
          cw_distance_across(body->at, at) < body->radius + type->radius)
        return false;
      i = body->next;
    }
  }
  const CwPeer *peers = floor_plan->swarm->peers;
  for (const CwPeer *peer = peers; peer < peers + floor_plan->swarm->obstacles->len; peer++)
    if (fabs(peer->y - at.y) < type->height &&
        cw_vec2_distance(peer->at, cw_xz(at)) < peer->radius + type->radius)
      return false;
  return true;
}

static void survey_floor(Floor *floor_plan) {
  const CwSwarm *swarm = floor_plan->swarm;
  for (guint i = 0; i < swarm->roster->types->len; i++)
    floor_plan->side = MAX(floor_plan->side, 2 * cw_roster_type(swarm->roster, (int)i)->radius);
  for (int i = 0; i < swarm->count; i++)
    if (swarm->npcs[i].state != CW_NPC_DEAD)
      add_body(floor_plan, swarm->npcs[i].spot.at, swarm->npcs[i].type->radius);
}

/* Somewhere that is a short walk from the spawner, and so not behind a wall. Where the spawner is
 * off the mesh they appear all the same, and are stuck. */
static bool find_place(const CwTerritory *territory, CwFlow *flow, double radius, CwSpot *spot) {
  CwSpot home = cw_flow_goal(flow);
  if (home.polygon == CW_NO_POLYGON)
    return true;
  double distance = cw_distance_across(home.at, spot->at), most = 1.5 * MAX(distance, radius) + 3;
  *spot = cw_crowd_mesh_locate(territory->mesh, spot->at, 0.05, 1 + distance);
  return spot->polygon != CW_NO_POLYGON && !territory->shut[spot->polygon] &&
         cw_flow_extend(flow, spot->polygon, 20 * most) && cw_flow_length(flow, *spot) <= most;
}

/* Spreads them over its circle, and then packs those who found no place from the middle out. */
static void spawn(CwSwarm *swarm, guint index, int wanted) {
  CwSpawner *spawner = spawner_at(swarm, index);
  const CwNpcType *type = cw_roster_type(swarm->roster, spawner->type);
  const CwTerritory *territory = cw_any_territory(swarm, type->agent_mesh);
  const CwTransform *pose = &ref_of(swarm, spawner).part->transform;
  g_autoptr(CwFlow) flow = cw_flow_new(territory->mesh, territory->shut, NULL);
  cw_flow_aim(flow, cw_crowd_mesh_locate(territory->mesh, pose->origin, 2, type->height));
  g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(Body));
  Floor floor_plan = {swarm, bodies};
  survey_floor(&floor_plan);
  double radius = setting(swarm, spawner, CW_KEY_RADIUS),
         tight = 2.1 * type->radius / SPIRAL_SPACING;
  int count = wanted, from = 0;
  for (int pass = 0; pass < 3; pass++) {
    double scale = pass < 2 ? MAX(tight, radius / sqrt(count * (pass ? 3.1 : 1))) : tight;
    int tries = count * (pass == 0 ? 1 : pass == 1 ? 3 : 12) + (pass == 2 ? 200 : 0);
    for (int i = 0; i < tries && wanted > 0; i++) {
      double out = count == 1 && i == 0 ? 0 : scale * sqrt(i + 0.5);
      CwSpot spot = {
          cw_add(cw_flow_goal(flow).at, cw_scale(cw_direction(i * GOLDEN_ANGLE, 0), out)),
          CW_NO_POLYGON};
      CwNpc *npc = find_place(territory, flow, radius, &spot) && is_free(&floor_plan, spot.at, type)
                       ? cw_swarm_vacancy(swarm, &from)
                       : NULL;
      if (!npc)
        continue;
      cw_npc_bring_in(swarm, npc, index, spot, cw_yaw_of(cw_scale(pose->z, -1)));
      add_body(&floor_plan, spot.at, type->radius);
      spawner->spawned++;
      wanted--;
    }
  }
}

/* Those who found no room try again, and the next wave waits for them. */
void cw_spawners_step(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->spawners->len; i++) {
    CwSpawner *spawner = spawner_at(swarm, i);
    if (spawner->dormant || (spawner->wait > 0 && --spawner->wait > 0))
      continue;
    int count = (int)setting(swarm, spawner, CW_KEY_COUNT);
    if (spawner->spawned >= spawner->waves * count &&
        spawner->waves < setting(swarm, spawner, CW_KEY_WAVES))
      spawner->waves++;
    if (spawner->spawned < spawner->waves * count)
      spawn(swarm, i, MIN(count, spawner->waves * count - spawner->spawned));
    bool owes = spawner->spawned < spawner->waves * count;
    spawner->wait =
        cw_swarm_ticks(swarm, owes ? RETRY_SECONDS : setting(swarm, spawner, CW_KEY_DELAY));
  }
}

int cw_spawner_try(CwSwarm *swarm, guint index) {
  CwSpawner *spawner = spawner_at(swarm, index);
  if (spawner->waves == 0) {
    for (int i = 0; i < swarm->count; i++)
      swarm->npcs[i].state = CW_NPC_DEAD;
    spawn(swarm, index, (int)setting(swarm, spawner, CW_KEY_COUNT));
  }
  return spawner->spawned;
}

typedef struct {
  CwVec3 at;
  CwVec2 velocity;
  float yaw, health;
  int ring, slot, leg, swing;
  bool settled;
} Saved;

#define SAVED(member, kind) CW_MEMBER(Saved, member, kind)
static const CwMember npc_layout[] = {SAVED(at.x, DOUBLE),
                                      SAVED(at.y, DOUBLE),
                                      SAVED(at.z, DOUBLE),
                                      SAVED(velocity.x, DOUBLE),
                                      SAVED(velocity.z, DOUBLE),
                                      SAVED(yaw, FLOAT),
                                      SAVED(health, FLOAT),
                                      SAVED(ring, INT),
                                      SAVED(slot, INT),
                                      SAVED(leg, INT),
                                      SAVED(swing, INT),
                                      SAVED(settled, BOOL),
                                      {NULL}};

#define SPAWNER(member, kind) CW_MEMBER(CwSpawner, member, kind)
static const CwMember spawner_layout[] = {
    SPAWNER(alert, BOOL), SPAWNER(waves, INT), SPAWNER(spawned, INT), SPAWNER(wait, INT), {NULL}};

CwValue *cw_spawners_carry(const CwSwarm *swarm) {
  CwValue *saved = cw_value_new_map();
  g_autofree CwValue **lists = g_new(CwValue *, swarm->spawners->len + 1);
  for (guint i = 0; i < swarm->spawners->len; i++) {
    g_autofree char *key = cw_sim_part_key(swarm->sim, spawner_at(swarm, i)->part);
    CwValue *spawner = cw_layout_save(spawner_layout, spawner_at(swarm, i));
    lists[i] = cw_value_new_list();
    cw_value_set(spawner, "npcs", lists[i]);
    cw_value_set(saved, key, spawner);
  }
  for (int i = 0; i < swarm->count; i++) {
    const CwNpc *npc = &swarm->npcs[i];
    const CwActor *actor = cw_sim_actor(swarm->sim, npc->actor);
    Saved own = {npc->spot.at, npc->velocity, actor->yaw, actor->health, (int)npc->ring,
                 npc->slot,    npc->leg,      npc->swing, npc->settled};
    cw_value_append(lists[npc->spawner], cw_layout_save(npc_layout, &own));
  }
  return saved;
}

CwSpot cw_npc_find_again(const CwCrowdMesh *mesh, CwVec3 at, double height) {
  CwSpot spot = cw_crowd_mesh_locate(mesh, at, 1, height / 2);
  if (spot.polygon == CW_NO_POLYGON)
    spot = cw_crowd_mesh_locate(mesh, at, 4, height / 2);
  return spot.polygon != CW_NO_POLYGON ? spot : cw_crowd_mesh_locate(mesh, at, 8, 16);
}

static void resume_npc(CwSwarm *swarm, guint index, const CwValue *value) {
  Saved saved;
  cw_layout_load(npc_layout, value, &saved);
  saved.yaw = (float)cw_wrap_angle(saved.yaw);
  CwNpc *npc = swarm->count < CW_MAX_NPCS && cw_is_within_limits(saved.at)
                   ? cw_swarm_vacancy(swarm, &(int){swarm->count})
                   : NULL;
  if (!npc)
    return;
  const CwNpcType *type = cw_roster_type(swarm->roster, spawner_at(swarm, index)->type);
  cw_npc_bring_in(
      swarm, npc, index,
      cw_npc_find_again(cw_any_territory(swarm, type->agent_mesh)->mesh, saved.at, type->height),
      saved.yaw);
  cw_sim_actor(swarm->sim, npc->actor)->health = (float)CLAMP(saved.health, 0, type->health);
  npc->velocity = cw_vec2_limit(saved.velocity, type->speed);
  npc->leg = CLAMP(saved.leg, 0, INT32_MAX / 2);
  npc->swing = CLAMP(saved.swing, 0, cw_swarm_ticks(swarm, type->attack_time) - 1);
  npc->hunting = spawner_at(swarm, index)->alert && type->team != CW_PLAYERS_TEAM;
  if (npc->hunting && cw_npc_walks(npc) && saved.ring >= 0 && saved.ring < CW_RINGS &&
      saved.slot >= 0 && saved.slot < cw_ring_sizes[saved.ring])
    cw_npc_take_slot(swarm, npc, (CwRingKind)saved.ring, saved.slot);
  npc->settled = saved.settled;
}

static void resume_spawner(CwSwarm *swarm, guint index, const CwValue *saved) {
  CwSpawner *spawner = spawner_at(swarm, index);
  bool alert = spawner->alert;
  cw_layout_load(spawner_layout, saved, spawner);
  spawner->alert |= alert;
  spawner->waves = (int)CLAMP(spawner->waves, 0, setting(swarm, spawner, CW_KEY_WAVES));
  spawner->spawned = MAX(spawner->spawned, 0);
  spawner->wait =
      CLAMP(spawner->wait, 0, cw_swarm_ticks(swarm, setting(swarm, spawner, CW_KEY_DELAY)));
  /* Its count may have been raised. */
  if (spawner->spawned < spawner->waves * setting(swarm, spawner, CW_KEY_COUNT))
    spawner->wait = 0;
  const CwValue *npcs = cw_value_get(saved, "npcs");
  for (size_t i = 0; i < cw_value_count(npcs); i++)
    resume_npc(swarm, index, cw_value_item(npcs, i));
}

int cw_swarm_add_patrol(CwSwarm *swarm, int part, int agent_mesh, size_t points) {
  CwPatrol patrol = {part, agent_mesh, g_ptr_array_new()};
  g_ptr_array_set_size(patrol.flows, (int)points);
  return (int)g_array_append_val(swarm->patrols, patrol)->len - 1;
}

/* Spawners that send NPCs of one size along one route share its searches. -1 if it has none. */
static int patrol_for(CwSwarm *swarm, int spawner, int agent_mesh) {
  const CwArena *arena = swarm->sim->arena;
  g_autoptr(GArray) named = cw_wiring_resolve(
      arena->wiring, spawner, cw_part_text(cw_arena_part(arena, spawner).part, CW_KEY_PATROL));
  for (guint i = 0; i < named->len; i++) {
    int part = g_array_index(named, int, i);
    const CwPart *route = cw_arena_part(arena, part).part;
    if (!(route->type->traits & CW_TRAIT_ROUTE))
      continue;
    CW_EACH_RECORD (CwPatrol, patrol, swarm->patrols)
      if (patrol->part == part && patrol->agent_mesh == agent_mesh)
        return (int)(patrol - &g_array_index(swarm->patrols, CwPatrol, 0));
    return cw_swarm_add_patrol(swarm, part, agent_mesh,
                               cw_value_count(cw_part_get(route, CW_KEY_POINTS)));
  }
  return -1;
}

void cw_spawners_create(CwSwarm *swarm) {
  const CwArena *arena = swarm->sim->arena;
  bool spawns = swarm->roster->types->len > 0 && !arena->setup.surveyed;
  for (int i = -1; spawns && cw_arena_next(arena, &cw_spawner_type, &i);) {
    const CwPart *part = cw_arena_part(arena, i).part;
    int type = cw_roster_type_of(swarm->roster, part);
    const CwValue *post = cw_part_get(part, CW_KEY_POST);
    const char *order = cw_part_text(part, CW_KEY_ORDER);
    CwSpawner spawner = {i,
                         type,
                         g_str_equal(order, "hold")     ? CW_ORDER_HOLD
                         : g_str_equal(order, "escort") ? CW_ORDER_ESCORT
                                                        : CW_ORDER_ATTACK,
                         post ? cw_value_point(post) : part->transform.origin,
                         cw_part_number(part, CW_KEY_LEASH),
                         patrol_for(swarm, i, cw_roster_type(swarm->roster, type)->agent_mesh),
                         cw_part_bool(part, CW_KEY_DORMANT)};
    spawner.alert = (spawner.patrol < 0 || spawner.order != CW_ORDER_ATTACK) &&
                    !cw_part_bool(part, CW_KEY_WAIT);
    if (spawner.order == CW_ORDER_HOLD)
      spawner.patrol =
          cw_swarm_add_patrol(swarm, i, cw_roster_type(swarm->roster, type)->agent_mesh, 1);
    g_array_append_val(swarm->spawners, spawner);
  }
}

void cw_spawners_start(CwSwarm *swarm, const CwValue *saved) {
  for (guint i = 0; i < swarm->spawners->len; i++) {
    g_autofree char *key = cw_sim_part_key(swarm->sim, spawner_at(swarm, i)->part);
    resume_spawner(swarm, i, cw_value_get(saved, key));
  }
}
