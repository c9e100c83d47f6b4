/* What the parts of a bot share: bot.c follows the course, bot_senses.c notices foes, bot_fight.c
 * deals with them, and bot_legs.c gets it to places. */
#pragma once

#include "bots/skill.h"
#include "bots/wayfinder.h"
#include "sim/sim.h"

typedef struct CwBot CwBot;

typedef struct {
  CwActorId id;             /* CW_NOBODY for one that isn't known */
  CwVec3 at;                /* where it was last sensed */
  uint32_t noticed, sensed; /* ticks */
  bool is_visible;
} CwKnownFoe;

/* What it means to do in this tick. */
typedef struct {
  CwVec2 pace; /* as a share of its speed */
  bool has_aim;
  double yaw, pitch;
  bool fire; /* once it is on its aim */
  bool jump, use, reload;
  int weapon; /* as an input's */
} CwIntent;

typedef struct {
  CwWayfinder finder;
  CwFloorSpot aim;
  guint next;        /* waypoint */
  uint32_t searched; /* tick */
  bool has_way;
  int move, move_ticks; /* the one under way, or -1 */
  bool has_boarded;
  int idle_ticks; /* on a lift that stands still */
  int last_move;  /* that it finished */
  CwVec3 anchor;  /* where it was, and */
  int held_ticks; /* for how long it has tried to leave that */
  CwVec2 sidestep;
} CwLegs;

typedef enum {
  CW_TACTIC_NONE, /* it follows the course */
  CW_TACTIC_HOLD,
  CW_TACTIC_BACK_AWAY,
  CW_TACTIC_CLOSE_IN,
  CW_TACTIC_TAKE_COVER,
  CW_TACTIC_FETCH,
} CwTactic;

struct CwBot {
  CwCourse *course;
  CwSkill skill;
  uint64_t random;

  const CwSim *sim; /* these three hold for one tick */
  const CwPlayer *player;
  CwIntent intent;

  guint objective;
  int *heard;             /* by objective: how often its signal has come */
  uint32_t began, gained; /* the ticks at which it took that up, and last got further */
  double least_left;
  bool has_arrived;
  CwFloorSpot searching; /* for foes; its sector is -1 before it has begun */
  int searches;
  CwObjective remedy; /* works a switch again, for a door that closed too soon */
  int shut_door;      /* that part, or -1 */
  uint32_t tick;
  bool is_unarmed;

  CwLegs legs;

  GArray *foes; /* CwKnownFoe, by the actor's index */
  CwActorId target;
  CwVec3 mark;           /* where that was when it last thought, which is where it aims */
  CwActorId eluding;     /* it was followed as far as there is a way, and not seen */
  uint32_t decided, hit; /* ticks; the second is when it last hurt a foe, or met its first */
  double errors[2];      /* of yaw and pitch */
  CwTactic tactic;
  CwFloorSpot refuge; /* where the tactic leads */
  int slot;           /* of the weapon that it wants */
};

static inline const CwObjective *cw_current_objective(const CwBot *bot) {
  return cw_course_objective(bot->course, bot->objective);
}

/* Evenly spread over [0, 1). */
double cw_bot_random(CwBot *bot);
static inline double cw_bot_since(const CwBot *bot, uint32_t tick) {
  return (bot->tick - tick) * bot->course->arena->tick_seconds;
}
static inline CwVec3 cw_bot_eye(const CwBot *bot) {
  return cw_player_muzzle(bot->player, bot->course->arena).at;
}
static inline void cw_bot_face(CwBot *bot, CwVec3 point) {
  CwVec3 eye = cw_bot_eye(bot);
  bot->intent.has_aim = true;
  bot->intent.yaw = cw_yaw_of(cw_subtract(point, eye));
  bot->intent.pitch = cw_arctangent(point.y - eye.y, cw_distance_across(point, eye));
}

/* bot_senses.c */
void cw_bot_sense(CwBot *bot);
/* NULL if it isn't known, or is dead. */
CwKnownFoe *cw_bot_foe(const CwBot *bot, CwActorId id);

/* bot_fight.c: chooses a target, a weapon and a tactic. True if that takes its legs. */
bool cw_bot_fight(CwBot *bot);
/* Aims and fires at a thing. False if no weapon reaches so far. */
bool cw_bot_shoot_at(CwBot *bot, CwVec3 point);

/* bot_legs.c */
CwFloorSpot cw_bot_locate(const CwBot *bot, CwVec3 point);
/* True once it is there, or as near as there is a way. */
bool cw_bot_go(CwBot *bot, CwFloorSpot to);
/* Goes on with a jump or a ride, if one is under way. */
bool cw_bot_finish_move(CwBot *bot);
/* Goes to where one of the plan's moves begins, and makes it. */
void cw_bot_go_by(CwBot *bot, int index);
/* In a straight line, and not past it. True once it is there. */
bool cw_bot_step_to(CwBot *bot, CwVec3 to);
/* The same, jumping at walls and, if asked, from edges. */
bool cw_bot_clamber_to(CwBot *bot, CwVec3 to, bool jumps_gaps);
/* After all else: gets it loose from whatever holds it. */
void cw_bot_wriggle(CwBot *bot);
