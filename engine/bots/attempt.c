#include "bots/attempt.h"

#include "sim/player/body.h"
#include "sim/player/contact.h"

#define TICK (1.0 / 30)
#define MOST_TICKS 180
#define ARRIVED 0.25 /* metres */
#define AFLOAT 0.5   /* the fraction of the body that is under water */

typedef struct {
  const CwArena *arena;
  const CwLevel *level;
  CwAttempt attempt;
  bool jumps_gaps;
  CwBody body;
  double last_jump; /* how far it had to go when it last jumped at a wall */
} Runner;

static bool is_afloat(const Runner *runner) {
  return cw_water_coverage(runner->level, runner->body.at, runner->arena->rules.height) > AFLOAT;
}

static bool has_arrived(const Runner *runner) {
  const CwBodyRules *rules = &runner->arena->rules;
  double left = cw_distance_across(runner->body.at, runner->attempt.to),
         above = runner->attempt.to.y - runner->body.at.y;
  if (runner->attempt.reach > 0)
    return left <= runner->attempt.reach && above >= -1 && above <= rules->height;
  return left < ARRIVED &&
         (is_afloat(runner) || (runner->body.grounded && fabs(above) <= rules->climb + ARRIVED));
}

/* False once it is clear that it won't get there. */
static bool advance(Runner *runner) {
  const CwBodyRules *rules = &runner->arena->rules;
  CwBody before = runner->body, *body = &runner->body;
  CwVec3 way = cw_vec3(runner->attempt.to.x - before.at.x, 0, runner->attempt.to.z - before.at.z);
  bool afloat = is_afloat(runner);
  double left = cw_length(way),
         length = MIN(left, (afloat ? rules->swim_speed : rules->speed) * TICK);
  CwStride stride = {cw_scale(cw_normalize(way), length), afloat, .seconds = TICK};
  CwFooting footing = cw_body_move(body, rules, runner->level, stride);
  bool blocked = left - cw_distance_across(body->at, runner->attempt.to) <= length / 3;
  if (before.grounded && !afloat && (blocked || (runner->jumps_gaps && !body->grounded))) {
    if (blocked && runner->last_jump - left < ARRIVED)
      return false;
    runner->last_jump = blocked ? left : runner->last_jump;
    *body = before;
    stride.jump = true;
    footing = cw_body_move(body, rules, runner->level, stride);
  }
  bool dies =
      body->at.y < runner->arena->kill_height ||
      (footing.landed && (footing.fall - rules->safe_fall) * rules->fall_damage >= rules->health);
  return !dies && (afloat || body->at.y > MIN(runner->attempt.from.y, runner->attempt.to.y) -
                                              2 * rules->height);
}

static CwRun list_met(CwFloorPlan *plan, const CwVec3 *trail, int count) {
  const CwBodyRules *rules = &plan->arena->rules;
  CwBox bounds = cw_box_empty();
  for (int i = 0; i < count; i++)
    bounds = cw_box_add(bounds, trail[i]);
  CwRun met = {plan->parts->len};
  for (guint i = 0; i < plan->obstacles->len; i++) {
    int index = g_array_index(plan->obstacles, int, i);
    const CwPart *part = cw_plan_part(plan, index);
    bool meets = false,
         is_near =
             cw_box_overlaps(cw_box_grow(bounds, rules->height + rules->radius), part->bounds);
    for (int j = 0; is_near && !meets && j < count; j++)
      meets = part->type == &cw_trigger_type
                  ? cw_trigger_holds(part, trail[j], rules->height)
                  : cw_part_is_within(part, trail[j], rules->height, 0.8 * rules->radius);
    if (meets)
      g_array_append_val(plan->parts, index);
  }
  met.end = plan->parts->len;
  return met;
}

/* A jump adds to a fall, so what lies lower is first tried without one. */
bool cw_attempt(CwFloorPlan *plan, CwAttempt attempt, CwRun *met, bool *jumps_gaps) {
  const CwArena *arena = plan->arena;
  const CwLevel *level = attempt.with_floors ? plan->floored : plan->bare;
  CwVec3 trail[MOST_TICKS];
  for (int way = attempt.to.y > attempt.from.y - arena->rules.climb; way < 2; way++) {
    *jumps_gaps = way;
    Runner runner = {
        arena,   level, attempt, *jumps_gaps, cw_body_place(&arena->rules, level, attempt.from),
        INFINITY};
    /* The mesh lies a little off the ground. */
    runner.body.grounded = true;
    for (int tick = 0; tick < MOST_TICKS && advance(&runner); tick++) {
      trail[tick] = runner.body.at;
      if (has_arrived(&runner)) {
        *met = list_met(plan, trail, tick + 1);
        return true;
      }
    }
  }
  return false;
}
