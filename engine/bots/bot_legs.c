/* How a bot gets to places: along its way, over gaps, and by ladders, lifts and teleporters. */
#include "bots/bot_state.h"

#include "nav/bake/markers.h"
#include "sim/logic/lifts.h"
#include "sim/player/contact.h"

/* In metres. */
#define THERE 0.05
#define LANDED 0.3
#define AT_BORDER 0.6
#define PAD_BERTH 0.95 /* it keeps so far from a teleporter that isn't its way */
#define LIFT_BERTH 0.5 /* beyond its radius, from where a lift will come */
/* In seconds. */
#define SEARCH_AGAIN 2.0
#define LONGEST_LEAP 6.0
#define HELD 0.5
#define LIFT_WAITS 0.8

CwFloorSpot cw_bot_locate(const CwBot *bot, CwVec3 point) {
  CwFloorSpot spot = cw_plan_locate(bot->course->plan, point, 0.8, 1);
  return spot.sector >= 0 ? spot : cw_plan_locate(bot->course->plan, point, 5, 4);
}

static double stride_of(const CwBot *bot) {
  return bot->course->arena->rules.speed * bot->course->arena->tick_seconds;
}

static bool is_afloat(const CwBot *bot) {
  return cw_water_coverage(bot->course->arena->level, bot->player->body.at,
                           bot->course->arena->rules.height) > 0.5;
}

bool cw_bot_step_to(CwBot *bot, CwVec3 to) {
  CwVec2 way = cw_vec2_between(cw_xz(bot->player->body.at), cw_xz(to));
  bool is_there = cw_vec2_length(way) < THERE;
  bot->intent.pace =
      is_there ? (CwVec2){0} : cw_vec2_limit(cw_vec2_scale(way, 1 / stride_of(bot)), 1);
  return is_there;
}

/* As the solver's attempts do, it sees what the next step would come to. */
bool cw_bot_clamber_to(CwBot *bot, CwVec3 to, bool jumps_gaps) {
  const CwArena *arena = bot->course->arena;
  CwBody body = bot->player->body;
  bool is_there = cw_bot_step_to(bot, to);
  if (is_afloat(bot) || !body.grounded) {
    bot->intent.jump = is_afloat(bot);
    return is_there;
  }
  CwVec3 step = cw_vec2_raise(cw_vec2_scale(bot->intent.pace, stride_of(bot)), 0), from = body.at;
  cw_body_move(&body, &arena->rules, bot->sim->level,
               (CwStride){step, .seconds = arena->tick_seconds});
  bot->intent.jump =
      cw_distance_across(from, to) - cw_distance_across(body.at, to) <= cw_length(step) / 3
          ? !is_there || to.y > from.y + arena->rules.climb
          : jumps_gaps && !body.grounded;
  return is_there;
}

static bool has_landed(const CwBot *bot, CwVec3 end) {
  const CwBody *body = &bot->player->body;
  return cw_distance_across(body->at, end) < LANDED &&
         (is_afloat(bot) ||
          (body->grounded && fabs(body->at.y - end.y) < bot->course->arena->rules.climb + LANDED));
}

/* Those below return whether the move is over. */

static bool leap(CwBot *bot, const CwMove *move) {
  const CwBody *body = &bot->player->body;
  const CwBodyRules *rules = &bot->course->arena->rules;
  /* The solver may have only just got over a gap by stepping off. */
  bool is_safer_to_jump = cw_distance_across(move->start, move->end) > 4 * rules->radius + 1 &&
                          move->start.y - move->end.y + rules->jump_height < rules->safe_fall;
  if (cw_distance_across(body->at, move->end) < LANDED && body->grounded &&
      body->at.y > move->end.y)
    bot->intent.pace = cw_vec2_unit(cw_vec2_between(cw_xz(move->start), cw_xz(move->end)));
  else
    cw_bot_clamber_to(bot, move->end, move->jumps_gaps || is_safer_to_jump);
  bool has_missed = body->grounded && body->at.y < MIN(move->start.y, move->end.y) - 1.5;
  return has_missed || bot->legs.move_ticks > cw_arena_ticks(bot->course->arena, LONGEST_LEAP);
}

static bool climb(CwBot *bot, const CwMove *move, const CwVec3 ends[2]) {
  const CwBody *body = &bot->player->body;
  bool rises = ends[1].y > ends[0].y;
  CwVec2 way = cw_vec2_between(cw_xz(ends[0]), cw_xz(ends[1]));
  if (cw_vec2_length(way) < THERE)
    way = cw_vec2_between(cw_xz(move->start), cw_xz(move->end));
  bot->legs.has_boarded |= cw_distance_across(body->at, ends[0]) < LANDED || !body->grounded;
  if (bot->legs.has_boarded && body->grounded && fabs(body->at.y - ends[1].y) < LANDED)
    return cw_bot_step_to(bot, move->end);
  if (!bot->legs.has_boarded) {
    cw_bot_step_to(bot, ends[0]);
    return false;
  }
  bot->intent =
      (CwIntent){cw_vec2_unit(way), true, cw_yaw_of(cw_vec2_raise(way, 0)), rises ? 0 : -45};
  return false;
}

/* Away from a place, where there is most room. */
static CwVec2 way_out(const CwBot *bot, CwVec3 from) {
  CwFloorSpot here = cw_bot_locate(bot, bot->player->body.at);
  CwVec2 away = cw_vec2_between(cw_xz(from), cw_xz(bot->player->body.at)),
         best = cw_vec2_unit(away);
  double most = 0;
  for (int i = 0; here.sector >= 0 && i < 8; i++) {
    CwVec2 way = cw_xz(cw_direction(45 * i, 0));
    double room = cw_wayfinder_room(&bot->legs.finder, cw_current_objective(bot), here, way, 3),
           worth = cw_vec2_distance(cw_xz(from), cw_vec2_step(cw_xz(here.at), way, room));
    best = worth > most ? cw_vec2_unit(cw_vec2_between(cw_xz(bot->player->body.at),
                                                       cw_vec2_step(cw_xz(here.at), way, room)))
                        : best;
    most = MAX(most, worth);
  }
  return best;
}

/* A pad sends only one who steps onto it. */
static bool teleport(CwBot *bot, const CwVec3 ends[2]) {
  CwVec3 feet = bot->player->body.at;
  bot->legs.has_boarded |= cw_distance_across(feet, ends[0]) > 0.7;
  if (bot->legs.has_boarded)
    cw_bot_step_to(bot, ends[0]);
  else
    bot->intent.pace = way_out(bot, ends[0]);
  return cw_distance(feet, ends[1]) < cw_distance(feet, ends[0]);
}

/* Whether one at a place would be so near to a lift's platform at a stop. */
static bool is_near_stop(const CwBot *bot, const CwPart *lift, CwVec3 stop, CwVec3 place,
                         double reach) {
  place.y = stop.y;
  return cw_part_is_within(lift, cw_add(place, cw_subtract(lift->transform.origin, stop)),
                           bot->course->arena->rules.height, reach);
}

static bool ride(CwBot *bot, const CwMove *move, const CwVec3 ends[2]) {
  const CwPart *lift = cw_plan_part(bot->course->plan, move->carrier);
  CwVec3 deck, feet = bot->player->body.at;
  bool is_under_way = cw_lift_is_under_way(bot->sim, move->carrier, &deck);
  double berth = bot->course->arena->rules.radius + LIFT_BERTH;
  bot->legs.has_boarded |= bot->player->ride && cw_distance(deck, ends[0]) > 1;
  bool is_here =
      cw_distance(deck, ends[0]) < 0.6 && (!is_under_way || move->kind == CW_MOVE_WIRED_LIFT);
  if (bot->legs.has_boarded && !is_under_way && !is_here)
    return cw_bot_step_to(bot, move->end) || !bot->player->ride;
  /* A lift won't leave with one whom it has just brought, nor come down on anyone. */
  bot->legs.idle_ticks = bot->player->ride && !is_under_way ? bot->legs.idle_ticks + 1 : 0;
  bool is_spent = bot->legs.idle_ticks > cw_arena_ticks(bot->course->arena, 2 * LIFT_WAITS);
  if (!is_spent && (is_here || bot->player->ride)) {
    cw_bot_step_to(bot, deck);
  } else if (!is_near_stop(bot, lift, ends[0], feet, berth + LIFT_BERTH)) {
    cw_bot_step_to(bot, move->start);
  } else if (is_spent ||
             (is_near_stop(bot, lift, ends[0], feet, berth) && ends[0].y < ends[1].y + 1)) {
    bot->intent.pace = way_out(bot, ends[0]);
  }
  return false;
}

static void list_ends(const CwBot *bot, const CwMove *move, CwVec3 ends[2]) {
  CwPartRef carrier = cw_arena_part(bot->course->arena, move->carrier);
  ends[!move->leaves_home] = cw_part_at(carrier);
  ends[move->leaves_home] = cw_marker_to(carrier);
}

static CwLinkKind link_of(const CwBot *bot, const CwMove *move) {
  return move->carrier < 0 ? CW_LINK_JUMP
                           : cw_plan_part(bot->course->plan, move->carrier)->type->link;
}

static void begin_move(CwBot *bot, int move) {
  bot->legs.move = move;
  bot->legs.move_ticks = 0;
  bot->legs.has_boarded = bot->legs.has_way = false;
  cw_bot_finish_move(bot);
}

bool cw_bot_finish_move(CwBot *bot) {
  CwLegs *legs = &bot->legs;
  if (legs->move < 0)
    return false;
  const CwMove *move = cw_plan_move(bot->course->plan, legs->move);
  CwLinkKind link = link_of(bot, move);
  CwVec3 ends[2] = {move->start, move->end};
  if (move->carrier >= 0)
    list_ends(bot, move, ends);
  bool is_over = link == CW_LINK_JUMP     ? has_landed(bot, move->end) || leap(bot, move)
                 : link == CW_LINK_LADDER ? climb(bot, move, ends)
                 : link == CW_LINK_LIFT   ? ride(bot, move, ends)
                                          : teleport(bot, ends);
  double patience = 2 * LONGEST_LEAP + bot->course->longest_wait + fabs(ends[1].y - ends[0].y);
  if (is_over && cw_distance(bot->player->body.at, move->end) <
                     cw_distance(bot->player->body.at, move->start) + LANDED)
    legs->last_move = legs->move;
  if (is_over || ++legs->move_ticks > cw_arena_ticks(bot->course->arena, patience))
    legs->move = -1;
  if (is_over)
    bot->intent.pace = (CwVec2){0};
  bot->intent.jump &= !is_over;
  return true;
}

static bool is_ready_for(CwBot *bot, const CwMove *move) {
  CwVec3 feet = bot->player->body.at, ends[2];
  CwLinkKind link = link_of(bot, move);
  if (link == CW_LINK_JUMP)
    return cw_distance_across(feet, move->start) < (bot->legs.held_ticks > 2 ? LANDED : THERE) &&
           (bot->player->body.grounded || is_afloat(bot));
  list_ends(bot, move, ends);
  return cw_distance(feet, move->start) < (link == CW_LINK_LADDER ? PAD_BERTH : 2 * PAD_BERTH) ||
         (link == CW_LINK_LIFT && fabs(feet.y - ends[0].y) < 1 &&
          is_near_stop(bot, cw_plan_part(bot->course->plan, move->carrier), ends[0], feet, 1.2));
}

static void keep_off_pads(CwBot *bot) {
  CwVec3 feet = bot->player->body.at;
  CW_EACH_RECORD (CwPassage, pad, bot->course->arena->teleporters) {
    CwVec2 toward = cw_vec2_unit(cw_vec2_between(cw_xz(feet), cw_xz(pad->from)));
    double distance = cw_distance(feet, pad->from),
           side = cw_vec2_cross(toward, bot->intent.pace) < 0 ? -1 : 1;
    if (distance < PAD_BERTH && distance > 0.6 && cw_vec2_dot(toward, bot->intent.pace) > 0)
      bot->intent.pace = (CwVec2){-toward.z * side, toward.x * side};
  }
}

static void find_way(CwBot *bot, CwFloorSpot to) {
  CwLegs *legs = &bot->legs;
  CwFloorSpot here = cw_bot_locate(bot, bot->player->body.at);
  legs->has_way = here.sector >= 0;
  legs->aim = to;
  legs->next = 0;
  legs->searched = bot->tick;
  if (legs->has_way)
    cw_wayfinder_search(&legs->finder, cw_current_objective(bot), here, to);
  if (!legs->has_way || bot->tactic != CW_TACTIC_NONE || legs->finder.length > bot->least_left - 1)
    return;
  bot->least_left = legs->finder.length;
  bot->gained = bot->tick;
}

static bool is_beyond(const CwBotWaypoint *border, CwVec2 at) {
  CwVec2 along = cw_vec2_unit(cw_vec2_between(border->ends[0], border->ends[1]));
  return cw_vec2_cross(along, cw_vec2_between(border->ends[0], at)) < 0.01;
}

bool cw_bot_go(CwBot *bot, CwFloorSpot to) {
  CwLegs *legs = &bot->legs;
  CwVec2 at = cw_xz(bot->player->body.at);
  bool is_steady = bot->player->body.grounded || is_afloat(bot);
  if (!legs->has_way ||
      cw_distance(legs->aim.at, to.at) > (cw_bot_since(bot, legs->searched) > HELD ? 0 : 2) ||
      (is_steady && cw_bot_since(bot, legs->searched) > SEARCH_AGAIN))
    find_way(bot, to);
  if (!legs->has_way)
    return cw_bot_clamber_to(bot, to.at, false);
  const CwBotWaypoint *next = &g_array_index(legs->finder.way, CwBotWaypoint, legs->next);
  CwVec2 nearest = {0};
  for (; !next->is_place && is_beyond(next, at); next++, legs->next++) {
    nearest = cw_vec2_nearest(next->ends[0], next->ends[1], at);
    if (cw_vec2_distance(nearest, at) > AT_BORDER)
      break;
  }
  CwVec2 corner = next->is_place || !is_beyond(next, at)
                      ? cw_wayfinder_corner(&legs->finder, legs->next, at)
                      : nearest;
  bool is_there = cw_bot_step_to(bot, cw_vec2_raise(corner, 0));
  if (!next->is_place)
    bot->intent.pace = cw_vec2_unit(cw_vec2_between(at, corner));
  bot->intent.jump = !bot->player->body.grounded && is_steady && to.at.y > bot->player->body.at.y;
  const CwBotWaypoint *place = next;
  while (!place->is_place && place < next + 2)
    place++;
  if (place->move >= 0 && is_ready_for(bot, cw_plan_move(bot->course->plan, place->move)))
    begin_move(bot, place->move);
  else
    keep_off_pads(bot);
  return next->is_place && next->move < 0 &&
         (is_there || (legs->held_ticks > 5 && cw_vec2_distance(at, corner) < 2 * LANDED));
}

void cw_bot_go_by(CwBot *bot, int index) {
  const CwMove *move = cw_plan_move(bot->course->plan, index);
  if (is_ready_for(bot, move))
    begin_move(bot, index);
  else
    cw_bot_go(bot, (CwFloorSpot){bot->course->move_pieces[index].from, move->from, move->start});
}

void cw_bot_wriggle(CwBot *bot) {
  CwLegs *legs = &bot->legs;
  int held = cw_arena_ticks(bot->course->arena, HELD);
  bool is_loose = cw_distance(legs->anchor, bot->player->body.at) > 2 * stride_of(bot);
  if (legs->held_ticks < held && (is_loose || cw_vec2_length(bot->intent.pace) == 0)) {
    legs->anchor = bot->player->body.at;
    legs->held_ticks = 0;
  }
  if (++legs->held_ticks < held)
    return;
  if (legs->held_ticks == held) {
    CwFloorSpot here = cw_bot_locate(bot, bot->player->body.at);
    CwVec2 way = cw_xz(cw_direction(360 * cw_bot_random(bot), 0));
    bool has_room = here.sector >= 0 &&
                    cw_wayfinder_room(&legs->finder, cw_current_objective(bot), here, way, 2) > 1.5;
    legs->sidestep = has_room && cw_bot_random(bot) < 0.7 ? way : bot->intent.pace;
    bot->intent.jump = !has_room || cw_bot_random(bot) < 0.5;
  }
  bot->intent.pace = legs->sidestep;
  if (legs->held_ticks < 3 * held / 2)
    return;
  legs->held_ticks = 0;
  legs->has_way = false;
}
