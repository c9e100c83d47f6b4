#include "sim/npc/crowd.h"

#include "api/rays.h"
#include "api/world.h"

/* What was last told of an agent. */
typedef struct {
  CwActorId id;
  CausewayAgentState state;
  CwLinkKind crosses;
  CwId link;
} Told;

struct CausewayCrowd {
  CausewayWorld *world;
  uint64_t revision;
  bool is_behind; /* it could not follow that revision */
  CwSim *sim;
  GArray *told; /* by number */
  GArray *events;
  CausewayAgent agent;
  CausewayHit hit;
};

CausewayCrowd *causeway_crowd_new(CausewayWorld *world, const char *types, int tick_rate) {
  CW_API_REQUIRE(world && types && g_utf8_validate(types, -1, NULL) && tick_rate >= 10 &&
                     tick_rate <= 1000,
                 NULL);
  CwSetup setup = {.elsewhere = true, .tick_rate = tick_rate, .crowd = g_intern_string(types)};
  uint64_t revision = 0;
  GError *error = NULL;
  g_autoptr(CwArena) arena = cw_api_world_arena(world, setup, NULL, &revision, &error);
  if (!arena)
    return cw_api_fail(error);
  CW_API_REQUIRE(arena->roster->types->len > 0, NULL);
  CausewayCrowd *crowd = g_new(CausewayCrowd, 1);
  *crowd = (CausewayCrowd){cw_api_world_ref(world), revision, .sim = cw_crowd_new(arena),
                           g_array_new(FALSE, TRUE, sizeof(Told)),
                           g_array_new(FALSE, FALSE, sizeof(CausewayCrowdEvent))};
  return crowd;
}

void causeway_crowd_free(CausewayCrowd *crowd) {
  if (!crowd)
    return;
  cw_sim_free(crowd->sim);
  g_array_unref(crowd->told);
  g_array_unref(crowd->events);
  causeway_world_free(crowd->world);
  g_free(crowd);
}

static bool follow_world(CausewayCrowd *crowd) {
  const CwArena *old = crowd->sim->arena;
  g_autoptr(GError) error = NULL;
  g_autoptr(CwArena) arena =
      cw_api_world_arena(crowd->world, old->setup, old, &crowd->revision, &error);
  if (arena || error)
    crowd->is_behind = !arena || !cw_sim_swap_arena(crowd->sim, arena);
  if (crowd->is_behind)
    cw_api_refuse(
        "%s",
        error ? error->message
              : _("an edit has changed the crowd's NPC types, so it keeps to the world as it was"));
  return !crowd->is_behind;
}

int32_t causeway_crowd_add(CausewayCrowd *crowd, const char *type, CausewayPoint at) {
  CW_API_REQUIRE(crowd && type && cw_is_in_world(at), 0);
  follow_world(crowd);
  const CwRoster *roster = crowd->sim->arena->roster;
  for (int i = 0; i < (int)roster->types->len; i++) {
    if (!g_str_equal(cw_roster_type(roster, i)->name, type))
      continue;
    GError *error = NULL;
    CwActorId id = cw_crowd_add(crowd->sim, i, cw_api_vector(at), &error);
    if (!id)
      cw_api_fail(error);
    return id;
  }
  cw_api_refuse(_("the crowd was not made with the type \"%s\""), type);
  return 0;
}

int32_t causeway_crowd_add_actor(CausewayCrowd *crowd, CausewayPoint at) {
  CW_API_REQUIRE(crowd && cw_is_in_world(at), 0);
  CwActorId id = cw_api_add_player(crowd->sim);
  if (id)
    cw_crowd_place_actor(crowd->sim, id, cw_api_vector(at));
  return id;
}

static bool has(const CausewayCrowd *crowd, int32_t id) {
  return cw_crowd_has(crowd->sim, id) ||
         cw_api_refuse(_("the crowd has no one with the id %d"), id);
}

bool causeway_crowd_move_actor(CausewayCrowd *crowd, int32_t actor, CausewayPoint at) {
  CW_API_REQUIRE(crowd && actor < 0 && cw_is_in_world(at), false);
  if (!has(crowd, actor))
    return false;
  cw_crowd_place_actor(crowd->sim, actor, cw_api_vector(at));
  return true;
}

bool causeway_crowd_remove(CausewayCrowd *crowd, int32_t id) {
  CW_API_REQUIRE(crowd, false);
  if (!has(crowd, id))
    return false;
  cw_crowd_remove(crowd->sim, id);
  return true;
}

static bool order(CausewayCrowd *crowd, int32_t agent, CwErrand errand) {
  CW_API_REQUIRE(crowd && agent > 0, false);
  if (!has(crowd, agent) || (errand.kind == CW_ERRAND_CHASE && !has(crowd, errand.quarry)))
    return false;
  /* One who is sent a step on arrives anew. */
  if (cw_crowd_send(crowd->sim, agent, errand) && (guint)cw_actor_number(agent) <= crowd->told->len)
    g_array_index(crowd->told, Told, cw_actor_number(agent) - 1).state = CAUSEWAY_MOVING;
  return true;
}

bool causeway_crowd_go(CausewayCrowd *crowd, int32_t agent, CausewayPoint to) {
  CW_API_REQUIRE(cw_is_in_world(to), false);
  return order(crowd, agent, (CwErrand){CW_ERRAND_GO, cw_api_vector(to)});
}

bool causeway_crowd_chase(CausewayCrowd *crowd, int32_t agent, int32_t quarry) {
  CW_API_REQUIRE(quarry != agent, false);
  return order(crowd, agent, (CwErrand){CW_ERRAND_CHASE, .quarry = quarry});
}

bool causeway_crowd_fight(CausewayCrowd *crowd, int32_t agent) {
  return order(crowd, agent, (CwErrand){CW_ERRAND_FIGHT});
}

bool causeway_crowd_stand(CausewayCrowd *crowd, int32_t agent) {
  return order(crowd, agent, (CwErrand){CW_ERRAND_STAND});
}

static CausewayAgentState state_of(const CwCrowdMember *member) {
  static const CausewayAgentState states[CW_NPC_STATES] = {[CW_NPC_CHASING] = CAUSEWAY_MOVING,
                                                           [CW_NPC_ATTACKING] = CAUSEWAY_ATTACKING,
                                                           [CW_NPC_WAITING] = CAUSEWAY_WAITING,
                                                           [CW_NPC_STUCK] = CAUSEWAY_STUCK};
  return member->has_arrived ? CAUSEWAY_ARRIVED
         : member->is_moving ? CAUSEWAY_MOVING
                             : states[member->npc.state];
}

static void tell(CausewayCrowd *crowd, const char *kind, const CwActor *actor, Told about,
                 CwVec3 to) {
  CausewayCrowdEvent event = {sizeof event,
                              kind,
                              actor->id,
                              0,
                              about.link,
                              cw_api_link_kind(about.crosses),
                              cw_api_point(actor->at),
                              cw_api_point(to)};
  g_array_append_val(crowd->events, event);
}

static void tell_news(CausewayCrowd *crowd, const CwActor *actor, Told *told) {
  CwCrowdMember member = cw_crowd_member(crowd->sim, actor->id);
  Told before = told->id == actor->id ? *told : (Told){0};
  *told = (Told){actor->id, state_of(&member), member.crosses, member.link};
  if (before.crosses && !told->crosses)
    tell(crowd, "landed", actor, before, actor->at);
  if (!before.crosses && told->crosses)
    tell(crowd, "link", actor, *told, member.landing);
  if (told->state != before.state &&
      (told->state == CAUSEWAY_ARRIVED || told->state == CAUSEWAY_STUCK))
    tell(crowd, told->state == CAUSEWAY_STUCK ? "stuck" : "arrived", actor, (Told){0}, actor->at);
}

bool causeway_crowd_step(CausewayCrowd *crowd) {
  CW_API_REQUIRE(crowd, false);
  bool is_current = follow_world(crowd);
  const CwSim *sim = crowd->sim;
  cw_crowd_step(crowd->sim);
  g_array_set_size(crowd->events, 0);
  g_array_set_size(crowd->told, sim->actors->len);
  for (guint i = 0; i < sim->actors->len; i++)
    if (g_array_index(sim->actors, CwActor, i).kind == CW_ACTOR_NPC)
      tell_news(crowd, &g_array_index(sim->actors, CwActor, i),
                &g_array_index(crowd->told, Told, i));
  CW_EACH_RECORD (CwEvent, own, sim->events) {
    CausewayCrowdEvent event = {
        sizeof event,         "strike", own->actor, own->other, 0, "", cw_api_point(own->at),
        cw_api_point(own->at)};
    if (own->kind == CW_EVENT_STRIKE)
      g_array_append_val(crowd->events, event);
  }
  return is_current;
}

const CausewayAgent *causeway_crowd_agent(CausewayCrowd *crowd, int32_t agent) {
  CW_API_REQUIRE(crowd && agent > 0, NULL);
  if (!has(crowd, agent))
    return NULL;
  CwCrowdMember member = cw_crowd_member(crowd->sim, agent);
  const CwActor *actor = cw_sim_actor(crowd->sim, agent);
  crowd->agent = (CausewayAgent){
      sizeof crowd->agent,
      member.npc.type->name,
      member.npc.team,
      cw_api_point(actor->at),
      cw_api_point(member.velocity),
      actor->yaw,
      state_of(&member),
      member.npc.state == CW_NPC_STUCK ? cw_stuck_reason_text(member.npc.reason) : "",
      member.remaining,
      member.npc.target,
      member.slot,
      member.link};
  return &crowd->agent;
}

const CausewayCrowdEvent *causeway_crowd_event(const CausewayCrowd *crowd, size_t index) {
  CW_API_REQUIRE(crowd, NULL);
  return cw_api_item(crowd->events, index);
}

const CausewayHit *causeway_crowd_cast(CausewayCrowd *crowd, CausewayPoint from,
                                       CausewayPoint direction, double reach, unsigned meets,
                                       int32_t ignored) {
  CW_API_REQUIRE(crowd, NULL);
  CwScene scene = cw_sim_scene(crowd->sim);
  return cw_api_cast_in(&scene, (CwApiRay){from, direction, reach, meets}, ignored, &crowd->hit);
}
