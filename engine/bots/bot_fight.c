/* How a bot fights. It thinks once in each reaction time, and aims in every tick. */
#include "bots/bot_state.h"

#include "sim/logic/doors.h"
#include "sim/npc/swarm.h"

/* In metres. */
#define DANGER 4.5        /* a foe who strikes is backed away from within this */
#define RETREAT 5.0       /* how far it looks for room */
#define BACK_STEP 2.5     /* then it stands and shoots, until it next thinks */
#define STANDS_WITHIN 9.0 /* it stops to shoot at a foe so near */
#define COVER_REACH 7.0
#define FETCH_REACH 60.0
/* In seconds. */
#define FRESH 1.0     /* what was sensed so lately is still there */
#define FRUITLESS 6.0 /* with no hit for so long, it moves on */

#define LOW_HEALTH 0.5
#define WORTH_A_SHOT 0.2 /* the share of pellets that would hit */
#define PURSUIT 0.4      /* of its own speed: how fast it reckons that foes close in */
#define RETREAT_WAYS 12
#define MOST_THREATS 16

typedef struct {
  const CwKnownFoe *target, *shooter;
  CwVec2 threats[MOST_THREATS];
  int threat_count;
  double nearest_threat;
} Outlook;

static const CwWeapon *weapon_in(const CwBot *bot, int slot) {
  const CwWeaponSlot *held = &bot->player->slots[slot];
  const CwWeapon *weapon = held->weapon ? cw_arena_weapon(bot->course->arena, held->weapon) : NULL;
  return weapon && (weapon->magazine == 0 || held->loaded + held->spare > 0) ? weapon : NULL;
}

/* Of a body's size, at a distance between the middles. */
static double share_that_hits(const CwBot *bot, const CwWeapon *weapon, double distance) {
  double radius = bot->course->arena->rules.radius;
  if (weapon->melee)
    return distance < weapon->reach + 1.5 * radius;
  double width = cw_degrees(radius / MAX(distance, radius)), error = 1.2 * bot->skill.aim_error;
  return distance > weapon->range
             ? 0
             : MIN(1, width / (MAX(weapon->spread_yaw, error) + 1e-9)) *
                   MIN(1, 2 * width / (MAX(weapon->spread_pitch, error) + 1e-9));
}

/* The last shot at a foe is partly wasted. */
static double useful_part(double damage, double health) {
  return isinf(health) || damage <= 0 ? damage : health / ceil(health / damage);
}

/* Damage a second. */
static double worth_of(const CwBot *bot, const CwWeapon *weapon, double distance, double health) {
  double damage = weapon->pellets * weapon->damage * (1 + MAX(weapon->damage_steps, 1)) / 2 *
                  cw_weapon_falloff(weapon, distance),
         share = share_that_hits(bot, weapon, distance);
  double dealt = weapon->pellets > 1 ? useful_part(damage * share, health)
                                     : useful_part(damage, health) * share;
  return dealt / (weapon->fire_time + weapon->cooldown_time + 0.05 +
                  (weapon->magazine > 0 ? weapon->reload_time / weapon->magazine : 0));
}

/* False if it has nothing to attack with. */
static bool choose_weapon(CwBot *bot, double distance, double health) {
  double best = -1;
  for (int slot = 0; slot < CW_MAX_CARRIED; slot++) {
    const CwWeapon *weapon = weapon_in(bot, slot);
    if (!weapon)
      continue;
    /* Changing takes time, and a blade is the last resort. */
    double worth = (worth_of(bot, weapon, distance, health) + 1e-9) *
                   (slot == bot->player->slot ? 1.25 : 1) * (weapon->melee ? 0.3 : 1);
    bot->slot = worth > best ? slot : bot->slot;
    best = MAX(best, worth);
  }
  return best >= 0;
}

bool cw_bot_shoot_at(CwBot *bot, CwVec3 point) {
  double distance = cw_distance(cw_bot_eye(bot), point);
  if (!choose_weapon(bot, distance, INFINITY))
    return false;
  const CwWeapon *weapon = weapon_in(bot, bot->slot);
  bool reaches = distance <=
                 (weapon->melee ? weapon->reach + bot->course->arena->rules.radius : weapon->range);
  cw_bot_face(bot, point);
  bot->intent.weapon = bot->slot + 1;
  bot->intent.fire = bot->slot == bot->player->slot && (reaches || weapon->melee);
  return reaches;
}

static Outlook take_stock(const CwBot *bot) {
  Outlook outlook = {.nearest_threat = INFINITY};
  double best = INFINITY;
  CW_EACH_RECORD (CwKnownFoe, foe, bot->foes) {
    if (!foe->id || !cw_bot_foe(bot, foe->id) || cw_bot_since(bot, foe->sensed) > FRESH ||
        cw_bot_since(bot, foe->noticed) < bot->skill.reaction)
      continue;
    CwNpcPose pose = cw_npc_pose(cw_sim_actor(bot->sim, foe->id));
    double distance = cw_distance(foe->at, bot->player->body.at),
           rank = (distance + (foe->is_visible ? 0 : 2)) * (foe->id == bot->target ? 0.7 : 1);
    outlook.target = rank < best ? foe : outlook.target;
    best = MIN(best, rank);
    if (pose.shoots && pose.state == CW_NPC_ATTACKING)
      outlook.shooter = foe;
    if (pose.shoots || pose.state == CW_NPC_IDLE || pose.state == CW_NPC_STUCK ||
        distance > DANGER + RETREAT || outlook.threat_count == MOST_THREATS)
      continue;
    outlook.threats[outlook.threat_count++] = cw_xz(foe->at);
    outlook.nearest_threat = MIN(outlook.nearest_threat, distance);
  }
  return outlook;
}

static double safety_at(const Outlook *outlook, CwVec2 at) {
  double nearest = INFINITY;
  for (int i = 0; i < outlook->threat_count; i++)
    nearest = MIN(nearest, cw_vec2_distance(at, outlook->threats[i]));
  return nearest;
}

/* The least lead over its pursuers along a straight run. */
static double lead_along(const Outlook *outlook, CwVec2 from, CwVec2 way, double length) {
  double lead = INFINITY;
  for (int i = 1; i <= 3; i++)
    lead = MIN(lead, safety_at(outlook, cw_vec2_step(from, way, length * i / 3)) -
                         PURSUIT * length * i / 3);
  return lead;
}

/* It prefers a long run that no foe can cut off, so that it circles a crowd and keeps out of
 * corners. */
static bool find_retreat(CwBot *bot, const Outlook *outlook) {
  CwFloorSpot here = cw_bot_locate(bot, bot->player->body.at);
  double best = -INFINITY, turn = cw_bot_random(bot);
  for (int i = 0; here.sector >= 0 && i < RETREAT_WAYS; i++) {
    CwVec2 way = cw_xz(cw_direction((i + turn) * 360 / RETREAT_WAYS, 0));
    double room =
        cw_wayfinder_room(&bot->legs.finder, cw_current_objective(bot), here, way, 2 * RETREAT) -
        0.3;
    double worth = 2 * MIN(2, lead_along(outlook, cw_xz(here.at), way, MIN(room, RETREAT))) +
                   room / 2 + cw_bot_random(bot);
    if (room < 1 || worth <= best)
      continue;
    best = worth;
    bot->refuge.at =
        cw_vec2_raise(cw_vec2_step(cw_xz(here.at), way, MIN(room, BACK_STEP)), here.at.y);
  }
  return !isinf(best);
}

static bool can_go_to(CwBot *bot, CwVec3 point) {
  CwFloorSpot spot = cw_bot_locate(bot, point);
  if (spot.sector < 0 || spot.distance > 0.7 || fabs(spot.at.y - point.y) > 1.5 ||
      !cw_current_objective(bot)->leads_there[spot.sector])
    return false;
  CwFloorSpot here = cw_bot_locate(bot, bot->player->body.at);
  bot->legs.has_way = false;
  if (here.sector >= 0)
    cw_wayfinder_search(&bot->legs.finder, cw_current_objective(bot), here, spot);
  if (here.sector < 0 || cw_distance(bot->legs.finder.end, spot.at) > 0)
    return false;
  bot->refuge = spot;
  return true;
}

static bool find_cover(CwBot *bot, const CwKnownFoe *shooter) {
  CwVec3 feet = bot->player->body.at, up = cw_subtract(cw_bot_eye(bot), feet);
  const CwCover *cover = NULL;
  CW_EACH_RECORD (CwAgentMesh, mesh, bot->course->arena->roster->meshes)
    cover = cover ? cover : mesh->cover;
  g_autoptr(GArray) points = cover ? cw_cover_near(cover, NULL, feet, COVER_REACH) : NULL;
  const CwCoverPoint *best = NULL;
  for (guint i = 0; points && i < points->len; i++) {
    const CwCoverPoint *point = &g_array_index(points, CwCoverPoint, i);
    if (point->is_high && cw_cover_faces(point, shooter->at) &&
        (!best || cw_distance(point->at, feet) < cw_distance(best->at, feet)))
      best = point;
  }
  return best && !cw_sim_sees(bot->sim, cw_add(shooter->at, up), cw_add(best->at, up)) &&
         can_go_to(bot, best->at) && bot->legs.finder.length < 1.5 * COVER_REACH;
}

static bool is_short_of_shots(const CwBot *bot) {
  for (int slot = 0; slot < CW_MAX_CARRIED; slot++) {
    const CwWeapon *weapon = weapon_in(bot, slot);
    if (weapon && !weapon->melee && (weapon->magazine == 0 || bot->player->slots[slot].spare > 0))
      return false;
  }
  return true;
}

static bool is_needed(const CwBot *bot, const CwPart *pickup, bool wants_health, bool wants_shots) {
  const char *gift = cw_part_text(pickup, CW_KEY_GIVES),
             *name = g_intern_string(cw_part_text(pickup, CW_KEY_WEAPON));
  if (!g_str_equal(gift, "ammunition"))
    return g_str_equal(gift, "health") ? wants_health : wants_shots && g_str_equal(gift, "weapon");
  for (int slot = 0; slot < CW_MAX_CARRIED; slot++)
    if (bot->player->slots[slot].weapon == name)
      return wants_shots;
  const CwWeapon *in_hand = cw_player_weapon(bot->player, bot->course->arena);
  return wants_shots && !*name && in_hand && in_hand->magazine > 0;
}

/* It knows where the pickups are, as it knows the layout. */
static bool find_supplies(CwBot *bot) {
  const CwArena *arena = bot->course->arena;
  const CwObjective *objective = cw_current_objective(bot);
  bool wants_health = bot->player->health < LOW_HEALTH * arena->rules.health,
       wants_shots = (arena->spawners->len > 0 || objective->shoots) && is_short_of_shots(bot);
  CwFloorSpot best = {.sector = -1};
  double least = wants_shots ? INFINITY : FETCH_REACH;
  if (!wants_health && !wants_shots)
    return false;
  CW_EACH_RECORD (CwActor, actor, bot->sim->actors) {
    if (actor->kind != CW_ACTOR_PICKUP || cw_distance(actor->at, bot->player->body.at) >= least)
      continue;
    for (int i = -1; cw_arena_next(arena, &cw_pickup_type, &i);) {
      CwPartRef ref = cw_arena_part(arena, i);
      if (cw_distance(cw_part_at(ref), actor->at) > 0 || bot->course->puzzle->parts[i].is_harmful ||
          !is_needed(bot, ref.part, wants_health, wants_shots) || !can_go_to(bot, actor->at) ||
          bot->legs.finder.length >= least)
        continue;
      least = bot->legs.finder.length;
      best = bot->refuge;
    }
  }
  bot->refuge = best;
  return best.sector >= 0;
}

/* As in Hick's law, a choice takes one reaction time more for each doubling of what there is to
 * weigh. Meanwhile it stands and shoots. */
static bool has_made_up_its_mind(CwBot *bot, const Outlook *outlook) {
  return cw_bot_random(bot) * g_bit_storage((gulong)outlook->threat_count) < 1;
}

static CwTactic choose_tactic(CwBot *bot, const Outlook *outlook) {
  const CwWeapon *weapon = weapon_in(bot, bot->slot);
  const CwKnownFoe *target = outlook->target;
  bool is_fruitful = weapon && cw_bot_since(bot, bot->hit) < FRUITLESS;
  if (bot->tactic == CW_TACTIC_TAKE_COVER && bot->player->hands == CW_HANDS_RELOADING &&
      outlook->nearest_threat > DANGER)
    return CW_TACTIC_TAKE_COVER;
  if (bot->tactic == CW_TACTIC_BACK_AWAY && bot->legs.held_ticks < 3)
    return CW_TACTIC_BACK_AWAY;
  if (find_supplies(bot))
    return CW_TACTIC_FETCH;
  if (!target || !is_fruitful)
    return CW_TACTIC_NONE;
  double distance = cw_distance(target->at, bot->player->body.at);
  if (weapon->melee)
    return target->is_visible && distance < STANDS_WITHIN && can_go_to(bot, target->at)
               ? CW_TACTIC_CLOSE_IN
               : CW_TACTIC_NONE;
  if (outlook->nearest_threat < DANGER && has_made_up_its_mind(bot, outlook) &&
      find_retreat(bot, outlook))
    return CW_TACTIC_BACK_AWAY;
  const CwWeaponSlot *held = &bot->player->slots[bot->player->slot];
  if (outlook->shooter && held->spare > 0 && held->loaded * 4 <= weapon->magazine &&
      find_cover(bot, outlook->shooter))
    return CW_TACTIC_TAKE_COVER;
  return target->is_visible &&
                 (distance < STANDS_WITHIN || share_that_hits(bot, weapon, distance) > 0.6)
             ? CW_TACTIC_HOLD
             : CW_TACTIC_NONE;
}

/* Nearly normal, with a deviation of 1, and the same on every machine. */
static double draw_error(CwBot *bot) {
  double sum = -6;
  for (int i = 0; i < 12; i++)
    sum += cw_bot_random(bot);
  return sum;
}

static void decide(CwBot *bot) {
  Outlook outlook = take_stock(bot);
  if (outlook.target && !bot->target)
    bot->hit = bot->tick;
  bot->decided = bot->tick;
  bot->mark = outlook.target ? outlook.target->at : bot->mark;
  bot->target = outlook.target ? outlook.target->id : CW_NOBODY;
  for (int i = 0; i < 2; i++)
    bot->errors[i] = draw_error(bot) * bot->skill.aim_error;
  bot->is_unarmed = !choose_weapon(
      bot, outlook.target ? cw_distance(outlook.target->at, bot->player->body.at) : STANDS_WITHIN,
      outlook.target ? cw_sim_actor(bot->sim, bot->target)->health
                     : bot->course->arena->rules.health);
  bot->tactic = choose_tactic(bot, &outlook);
}

static void aim(CwBot *bot) {
  const CwKnownFoe *foe = cw_bot_foe(bot, bot->target);
  const CwWeapon *weapon = weapon_in(bot, bot->slot);
  bot->intent.reload =
      bot->tactic == CW_TACTIC_TAKE_COVER || (!bot->target && cw_bot_since(bot, bot->hit) > FRESH);
  if (!foe || !weapon)
    return;
  cw_bot_face(bot,
              cw_add(bot->mark, cw_vec3(0, 0.65 * cw_sim_actor(bot->sim, foe->id)->height, 0)));
  bot->intent.yaw += bot->errors[0];
  bot->intent.pitch += bot->errors[1];
  bot->intent.weapon = bot->slot + 1;
  double share = share_that_hits(bot, weapon, cw_distance(foe->at, bot->player->body.at));
  /* A long shot is better than none. */
  bot->intent.fire = foe->is_visible && bot->slot == bot->player->slot &&
                     share > (cw_bot_since(bot, bot->hit) > FRUITLESS ? 0 : WORTH_A_SHOT);
}

bool cw_bot_fight(CwBot *bot) {
  if (bot->legs.move < 0 &&
      (bot->tick == 0 || cw_bot_since(bot, bot->decided) >= bot->skill.reaction))
    decide(bot);
  aim(bot);
  if (cw_bot_finish_move(bot))
    return true;
  if (bot->tactic == CW_TACTIC_BACK_AWAY) {
    bot->legs.has_way = false;
    if (cw_bot_step_to(bot, bot->refuge.at)) {
      bot->tactic = CW_TACTIC_HOLD;
      bot->decided = bot->tick;
    }
  } else if (bot->tactic > CW_TACTIC_BACK_AWAY) {
    cw_bot_go(bot, bot->refuge);
  }
  return bot->tactic != CW_TACTIC_NONE;
}
