#include "bots/bot.h"

#include "base/noise.h"
#include "bots/bot_state.h"
#include "bots/walkthrough.h"
#include "sim/logic/doors.h"
#include "sim/logic/lifts.h"
#include "sim/logic/signals.h"
#include "sim/player/contact.h"

#define PATIENCE 45.0   /* seconds with no progress, beyond the level's longest wait */
#define ON_AIM 1.0      /* degrees */
#define FIRST_SWEEP 6.0 /* metres round a spawner; each next one reaches so much farther */

CwBot *cw_bot_new(const CwCourse *course, CwSkill skill, uint32_t seed) {
  CwBot *bot = g_new(CwBot, 1);
  *bot = (CwBot){cw_course_ref(course),
                 skill,
                 cw_hash_mix(1, seed),
                 .heard = g_new0(int, course->objectives->len),
                 .least_left = INFINITY,
                 .searching.sector = -1,
                 .shut_door = -1,
                 .legs = {.move = -1, .last_move = -1},
                 .foes = g_array_new(FALSE, TRUE, sizeof(CwKnownFoe))};
  cw_wayfinder_init(&bot->legs.finder, course);
  return bot;
}

void cw_bot_free(CwBot *bot) {
  if (!bot)
    return;
  cw_wayfinder_clear(&bot->legs.finder);
  g_array_unref(bot->foes);
  g_free(bot->heard);
  cw_course_unref(bot->course);
  g_free(bot);
}

double cw_bot_random(CwBot *bot) {
  bot->random = cw_hash_mix(bot->random, 1);
  return (double)(bot->random >> 11) / (double)(UINT64_C(1) << 53);
}

const CwObjective *cw_bot_objective(const CwBot *bot) {
  return cw_current_objective(bot);
}

bool cw_bot_has_stalled(const CwBot *bot) {
  return cw_bot_since(bot, bot->gained) > PATIENCE / 3 + bot->course->longest_wait;
}

bool cw_bot_has_given_up(const CwBot *bot) {
  return cw_bot_since(bot, bot->gained) > PATIENCE + bot->course->longest_wait;
}

bool cw_bot_is_unarmed(const CwBot *bot) {
  return bot->is_unarmed;
}

char *cw_bot_describe(const CwBot *bot) {
  CwStep step = cw_bot_objective(bot)->step;
  CwFinding finding;
  if (cw_step_describe(bot->course->puzzle, step, cw_bot_objective(bot)->shoots, &finding))
    return finding.message;
  return g_strdup(step.kind == CW_STEP_MOVE ? _("Go on") : _("Wait"));
}

/* A step may be taken in passing, before its turn. */
static void count_signals(CwBot *bot) {
  CW_EACH_RECORD (CwEvent, event, bot->sim->events) {
    if (event->kind == CW_EVENT_PICKUP && event->actor == bot->player->id)
      bot->least_left = INFINITY;
    if (event->kind != CW_EVENT_SIGNAL && event->kind != CW_EVENT_ACTION)
      continue;
    for (guint i = bot->objective; i < bot->course->objectives->len; i++) {
      const CwObjective *objective = cw_course_objective(bot->course, i);
      bot->heard[i] +=
          event->kind == CW_EVENT_SIGNAL
              ? event->subject == objective->step.part && event->name == objective->signal
              : objective->step.kind == CW_STEP_DELAY && event->subject == objective->step.index;
    }
  }
}

static bool is_done(const CwBot *bot) {
  const CwObjective *objective = cw_bot_objective(bot);
  const CwStep *step = &objective->step;
  if (objective->signal || step->kind == CW_STEP_DELAY)
    return bot->heard[bot->objective] > objective->repeats;
  if (step->kind == CW_STEP_MOVE)
    return bot->legs.last_move == step->index;
  if (step->kind == CW_STEP_REACH || step->kind == CW_STEP_GAME)
    return step->kind == CW_STEP_GAME && step->part >= 0;
  CwDevice device = *cw_sim_device(bot->sim, step->part);
  if (step->kind == CW_STEP_BREAK || step->kind == CW_STEP_FIGHT)
    return cw_device_is(device, CW_DEVICE_DONE);
  return cw_device_is(device, CW_DEVICE_ON) ==
         (step->kind == CW_STEP_OPEN || step->kind == CW_STEP_SWITCH_ON);
}

static void take_up_next(CwBot *bot) {
  bot->objective++;
  bot->began = bot->gained = bot->tick;
  bot->least_left = INFINITY;
  bot->has_arrived = bot->legs.has_way = false;
  bot->legs.last_move = bot->searching.sector = -1;
  bot->searches = 0;
}

static bool arrive(CwBot *bot, CwFloorSpot place) {
  if (!bot->has_arrived && cw_bot_go(bot, place)) {
    bot->has_arrived = true;
    bot->began = bot->tick;
  }
  /* A fight may have drawn it away. */
  if (bot->has_arrived && cw_bot_since(bot, bot->began) > 5)
    bot->has_arrived = bot->legs.has_way = false;
  return bot->has_arrived;
}

/* The key must come up between two uses. */
static bool use(CwBot *bot, CwPartRef thing) {
  CwScene scene = cw_scene(bot->sim->arena, bot->sim->actors);
  scene.level = bot->sim->level;
  CwVec3 middle = cw_box_centre(thing.part->bounds), feet = bot->player->body.at;
  if (!cw_part_is_within(thing.part, feet, scene.arena->rules.height, CW_USE_REACH))
    return false;
  const CwActor *usable = cw_scene_usable(&scene, feet, bot->player->yaw);
  bool is_at_hand = usable && cw_actor_part(scene.arena, usable) == thing.part;
  bot->intent.use = is_at_hand && !bot->player->has_used;
  if (!is_at_hand && !bot->intent.fire)
    cw_bot_face(bot, middle);
  return is_at_hand;
}

/* A lift that a switch sends off waits only a moment, so it is best boarded first. */
static bool boards_first(CwBot *bot, CwPartRef lever) {
  const CwStep *next = &cw_course_objective(bot->course, bot->objective + 1)->step;
  if (next->kind != CW_STEP_MOVE ||
      cw_plan_move(bot->course->plan, next->index)->kind != CW_MOVE_WIRED_LIFT)
    return false;
  CwVec3 deck, middle = cw_box_centre(lever.part->bounds),
               up = cw_subtract(cw_bot_eye(bot), bot->player->body.at);
  cw_lift_is_under_way(bot->sim, next->part, &deck);
  CwVec3 eye = cw_add(deck, up),
         before = cw_add(middle, cw_scale(cw_normalize(cw_subtract(eye, middle)), 0.3));
  if (cw_distance_across(deck, middle) < 2 * CW_USE_REACH || !cw_sim_sees(bot->sim, eye, before) ||
      !cw_bot_shoot_at(bot, middle))
    return false;
  bool is_near = cw_distance(bot->player->body.at, deck) < CW_USE_REACH;
  bot->intent.fire &= is_near && bot->player->ride;
  if (is_near)
    cw_bot_step_to(bot, deck);
  else
    cw_bot_go(bot, cw_course_objective(bot->course, bot->objective + 1)->place);
  return true;
}

static void work(CwBot *bot, const CwObjective *objective) {
  CwPartRef thing = cw_arena_part(bot->course->arena, objective->step.part);
  CwVec3 middle = cw_box_centre(thing.part->bounds);
  bool is_shot = objective->shoots || objective->step.kind == CW_STEP_BREAK;
  if (thing.part->type == &cw_switch_type && bot->shut_door < 0 && boards_first(bot, thing))
    return;
  if ((!is_shot && use(bot, thing)) || !arrive(bot, objective->place))
    return;
  bool is_out_of_reach = thing.part->type == &cw_switch_type && cw_bot_since(bot, bot->began) > 1;
  if ((is_shot || is_out_of_reach) && cw_bot_shoot_at(bot, middle))
    return;
  if (!objective->shoots)
    cw_bot_step_to(bot, middle);
}

static CwFloorSpot choose_where_to_search(CwBot *bot, const CwObjective *objective) {
  CwVec3 centre = cw_part_at(cw_arena_part(bot->course->arena, objective->step.part));
  for (int tries = 0; bot->searches > 0 && tries < 8; tries++) {
    CwVec3 offset = cw_scale(cw_direction(360 * cw_bot_random(bot), 0),
                             FIRST_SWEEP * bot->searches * sqrt(cw_bot_random(bot)));
    CwFloorSpot spot = cw_plan_locate(bot->course->plan, cw_add(centre, offset), 3, 50);
    if (spot.sector >= 0 && objective->leads_there[spot.sector])
      return spot;
  }
  return objective->place;
}

static CwKnownFoe *nearest_known(const CwBot *bot) {
  CwKnownFoe *nearest = NULL;
  CwVec3 feet = bot->player->body.at;
  CW_EACH_RECORD (CwKnownFoe, foe, bot->foes)
    if (foe->id && foe->id != bot->eluding && cw_bot_foe(bot, foe->id) &&
        (!nearest || cw_distance(foe->at, feet) < cw_distance(nearest->at, feet)))
      nearest = foe;
  return nearest;
}

/* It goes to where it last knew of a foe, then to the spawner, and then ever farther round that. */
static void hunt(CwBot *bot, const CwObjective *objective) {
  CwKnownFoe *foe = nearest_known(bot);
  if (foe && (bot->searching.sector < 0 || bot->decided == bot->tick))
    bot->searching = cw_bot_locate(bot, foe->at);
  if (bot->searching.sector < 0) {
    bot->searching = choose_where_to_search(bot, objective);
    bot->least_left = bot->searches == 0 ? INFINITY : bot->least_left;
  }
  if (!cw_bot_go(bot, bot->searching))
    return;
  if (foe && cw_bot_since(bot, foe->sensed) > 1)
    foe->id = CW_NOBODY;
  else
    bot->eluding = foe ? foe->id : bot->searches % 2 ? CW_NOBODY : bot->eluding;
  bot->searches = (bot->searches + !foe) % 16;
  bot->searching.sector = -1;
}

static void make_move(CwBot *bot, const CwObjective *objective) {
  const CwMove *move = cw_plan_move(bot->course->plan, objective->step.index);
  if (move->kind != CW_MOVE_WALK) {
    cw_bot_go_by(bot, objective->step.index);
  } else if (arrive(bot, objective->place) && cw_bot_step_to(bot, objective->beyond.at)) {
    bot->legs.last_move = objective->step.index;
  }
}

static bool is_shut(const CwBot *bot, int door) {
  return !cw_device_is(*cw_sim_device(bot->sim, door), CW_DEVICE_ON);
}

/* The solver has no clock, so its door may have closed again before the bot gets there. */
static void look_for_remedy(CwBot *bot) {
  const CwFloorPlan *plan = bot->course->plan;
  const CwObjective *objective = cw_bot_objective(bot);
  for (guint i = 0; i < plan->arena->wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(plan->arena->wiring, i);
    const CwPart *door = cw_plan_part(plan, wire->to);
    if (bot->course->puzzle->wires[i].action != CW_SIGNAL_OPEN || door->type != &cw_door_type ||
        cw_plan_part(plan, wire->from)->type != &cw_switch_type || wire->delay > 0 ||
        !is_shut(bot, wire->to) ||
        !cw_part_is_within(door, bot->player->body.at, plan->arena->rules.height, CW_DOOR_REACH))
      continue;
    CW_EACH_IN_RUN (CwStand, stand, plan->stands, plan->stands_of[wire->from]) {
      if (!objective->leads_there[stand->sector] ||
          (bot->shut_door >= 0 && cw_distance(stand->at, bot->player->body.at) >=
                                      cw_distance(bot->remedy.place.at, bot->player->body.at)))
        continue;
      bot->remedy = (CwObjective){{CW_STEP_SWITCH_ON, wire->from},
                                  cw_plan_locate_in(plan, stand->at, stand->sector),
                                  .shoots = stand->shoots};
      bot->shut_door = wire->to;
      bot->has_arrived = false;
    }
  }
}

static bool applies_remedy(CwBot *bot) {
  if (bot->shut_door < 0 && bot->legs.held_ticks == cw_arena_ticks(bot->course->arena, 0.25))
    look_for_remedy(bot);
  if (bot->shut_door >= 0 && !is_shut(bot, bot->shut_door)) {
    bot->shut_door = -1;
    bot->has_arrived = false;
  }
  if (bot->shut_door >= 0)
    work(bot, &bot->remedy);
  return bot->shut_door >= 0;
}

static void follow_course(CwBot *bot) {
  const CwObjective *objective = cw_bot_objective(bot);
  CwStepKind kind = objective->step.kind;
  if (kind == CW_STEP_MOVE) {
    make_move(bot, objective);
  } else if (kind == CW_STEP_FIGHT) {
    hunt(bot, objective);
  } else if (kind == CW_STEP_TAKE || kind == CW_STEP_REACH) {
    if (arrive(bot, objective->place))
      cw_bot_clamber_to(bot, cw_part_at(cw_arena_part(bot->course->arena, objective->step.part)),
                        true);
  } else if (kind == CW_STEP_ENTER) {
    bool must_leave = objective->beyond.sector >= 0 &&
                      cw_device_is(*cw_sim_device(bot->sim, objective->step.part), CW_DEVICE_ON);
    cw_bot_go(bot, must_leave ? objective->beyond : objective->place);
  } else if (kind < CW_STEP_TIMER) {
    work(bot, objective);
  } else if (objective->place.sector >= 0 && !bot->has_arrived) {
    bot->has_arrived = cw_bot_locate(bot, bot->player->body.at).sector == objective->place.sector ||
                       cw_bot_go(bot, objective->place);
  }
}

static CwInput input_for(const CwBot *bot) {
  CwIntent intent = bot->intent;
  const CwPlayer *player = bot->player;
  if (!intent.has_aim)
    intent.yaw =
        cw_vec2_length(intent.pace) > 0 ? cw_yaw_of(cw_vec2_raise(intent.pace, 0)) : player->yaw;
  double most = bot->skill.turning * bot->course->arena->tick_seconds,
         yaw = cw_wrap_angle(intent.yaw - player->yaw), pitch = intent.pitch - player->pitch,
         off = sqrt(yaw * yaw + pitch * pitch), share = off > most ? most / off : 1;
  CwVec2 ahead = cw_xz(cw_direction(player->yaw + yaw * share / 2, 0));
  return cw_input_limited((CwInput){(float)cw_vec2_dot(ahead, intent.pace),
                                    (float)cw_vec2_cross(ahead, intent.pace), (float)(yaw * share),
                                    (float)(pitch * share), intent.fire && off - most < ON_AIM,
                                    intent.jump, intent.reload, intent.weapon, intent.use});
}

CwInput cw_bot_act(CwBot *bot, const CwSim *sim) {
  bot->sim = sim;
  bot->tick = sim->tick;
  bot->player = cw_first_player(sim);
  bot->intent = (CwIntent){0};
  count_signals(bot);
  while (is_done(bot))
    take_up_next(bot);
  if (bot->player->health <= 0)
    return (CwInput){0};
  cw_bot_sense(bot);
  if (!cw_bot_fight(bot) && !applies_remedy(bot))
    follow_course(bot);
  cw_bot_wriggle(bot);
  return input_for(bot);
}
