/* What a bot sees and hears of its foes. */
#include "bots/bot_state.h"

#include "sim/logic/doors.h"
#include "sim/npc/swarm.h"

#define LOOK_SECONDS 0.1
#define WIDEST_GLANCE 0.5 /* the cosine of half the field of view */
#define MOST_GLANCES 3    /* at the nearest, in one look */
/* In metres. */
#define SIGHT 80.0
#define STEPS_CARRY 12.0
#define SHOTS_CARRY 40.0

static bool is_foe(const CwActor *actor) {
  return actor->kind == CW_ACTOR_NPC && actor->health > 0 &&
         cw_actor_team(actor) != CW_PLAYERS_TEAM;
}

static CwKnownFoe *memory_of(const CwBot *bot, CwActorId id) {
  return &g_array_index(bot->foes, CwKnownFoe, cw_actor_number(id) - 1);
}

CwKnownFoe *cw_bot_foe(const CwBot *bot, CwActorId id) {
  const CwActor *actor = id > 0 ? cw_actor_in(bot->sim->actors, id) : NULL;
  return actor && is_foe(actor) && memory_of(bot, id)->id == id ? memory_of(bot, id) : NULL;
}

static void notice(CwBot *bot, const CwActor *actor) {
  CwKnownFoe *foe = memory_of(bot, actor->id);
  if (foe->id != actor->id)
    *foe = (CwKnownFoe){actor->id, .noticed = bot->tick};
  foe->at = actor->at;
  foe->sensed = bot->tick;
}

static void listen(CwBot *bot) {
  CW_EACH_RECORD (CwEvent, event, bot->sim->events) {
    bool is_hurt = event->kind == CW_EVENT_DAMAGE && event->actor == bot->player->id;
    if (event->kind == CW_EVENT_DAMAGE && event->other == bot->player->id)
      bot->hit = bot->gained = bot->tick;
    if (!is_hurt && event->kind != CW_EVENT_SHOT)
      continue;
    CwActorId source = is_hurt ? event->other : event->actor;
    const CwActor *actor = source > 0 ? cw_actor_in(bot->sim->actors, source) : NULL;
    if (actor && is_foe(actor) &&
        (is_hurt || cw_distance(actor->at, bot->player->body.at) < SHOTS_CARRY))
      notice(bot, actor);
  }
}

static bool glance_at(CwBot *bot, const CwActor *actor) {
  if (!cw_sim_sees(bot->sim, cw_bot_eye(bot),
                   cw_add(actor->at, cw_vec3(0, 0.7 * actor->height, 0))))
    return false;
  notice(bot, actor);
  memory_of(bot, actor->id)->is_visible = true;
  return true;
}

typedef struct {
  const CwActor *actor;
  double distance;
} Glimpse;

static void keep_if_near(Glimpse *nearest, Glimpse glimpse) {
  for (int i = 0; i < MOST_GLANCES && glimpse.actor; i++)
    if (!nearest[i].actor || glimpse.distance < nearest[i].distance) {
      Glimpse farther = nearest[i];
      nearest[i] = glimpse;
      glimpse = farther;
    }
}

/* Rays are dear, so it looks at its target, at the nearest in view, and at one other by chance. */
static void look(CwBot *bot) {
  CwVec3 feet = bot->player->body.at;
  CwVec2 ahead = cw_xz(cw_direction(bot->player->yaw, 0));
  Glimpse nearest[MOST_GLANCES] = {{NULL}};
  const CwActor *other = NULL, *target = NULL;
  int in_view = 0;
  CW_EACH_RECORD (CwActor, actor, bot->sim->actors) {
    if (!is_foe(actor))
      continue;
    double distance = cw_distance(actor->at, feet);
    memory_of(bot, actor->id)->is_visible = false;
    if (distance < STEPS_CARRY && cw_npc_pose(actor).state != CW_NPC_IDLE)
      notice(bot, actor);
    CwVec2 way = cw_vec2_between(cw_xz(feet), cw_xz(actor->at));
    if (distance > SIGHT || cw_vec2_dot(way, ahead) < WIDEST_GLANCE * cw_vec2_length(way))
      continue;
    if (actor->id == bot->target)
      target = actor;
    else
      keep_if_near(nearest, (Glimpse){actor, distance});
    other = cw_bot_random(bot) * ++in_view < 1 ? actor : other;
  }
  double seen = target && glance_at(bot, target) ? cw_distance(target->at, feet) : INFINITY;
  for (int i = 0; i < MOST_GLANCES && nearest[i].actor && nearest[i].distance < seen; i++)
    seen = glance_at(bot, nearest[i].actor) ? nearest[i].distance : seen;
  if (isinf(seen) && in_view > MOST_GLANCES)
    glance_at(bot, other);
}

void cw_bot_sense(CwBot *bot) {
  g_array_set_size(bot->foes, bot->sim->actors->len);
  listen(bot);
  if (bot->tick % (uint32_t)MAX(1, cw_arena_ticks(bot->course->arena, LOOK_SECONDS)) == 0)
    look(bot);
  CwKnownFoe *target = cw_bot_foe(bot, bot->target);
  if (target && target->is_visible)
    notice(bot, cw_sim_actor(bot->sim, target->id));
}
