#include "bots/stands.h"

#include "bots/attempt.h"
#include "sim/player/contact.h"
#include "sim/weapons/shot.h"
#include "world/ray.h"

/* In metres. */
#define PICKUP_REACH 0.5
#define CLAMBER_REACH 4.0 /* from which something off the mesh is tried for */
#define SUNK 0.3          /* how far a thing may be set into its wall */
#define MOST_LOOKS 12     /* at one thing from one sector */

typedef struct {
  CwFloorPlan *plan;
  int index;
  const CwPart *part;
  CwVec3 aim;
  uint32_t first; /* of its stands */
} Target;

static bool is_wanted(const Target *target, int sector) {
  for (guint i = target->first; i < target->plan->stands->len; i++) {
    const CwStand *stand = &g_array_index(target->plan->stands, CwStand, i);
    if (stand->sector == sector && stand->parts.first == stand->parts.end)
      return false;
  }
  return cw_plan_sector(target->plan, sector)->is_reached;
}

static void add(const Target *target, CwStand stand) {
  if (is_wanted(target, stand.sector))
    g_array_append_val(target->plan->stands, stand);
}

static int nearest_first(const void *a, const void *b) {
  double one = ((const CwFloorSpot *)a)->distance, other = ((const CwFloorSpot *)b)->distance;
  return (one > other) - (one < other);
}

static GArray *spots_near(const Target *target, double across) {
  GArray *spots = cw_plan_near(target->plan, target->aim, across);
  g_array_sort(spots, nearest_first);
  return spots;
}

static void add_touching(const Target *target, double reach) {
  CwFloorPlan *plan = target->plan;
  const CwBodyRules *rules = &plan->arena->rules;
  g_autoptr(GArray) spots = spots_near(target, reach + CLAMBER_REACH);
  for (guint i = 0; i < spots->len; i++) {
    const CwFloorSpot *spot = &g_array_index(spots, CwFloorSpot, i);
    double above = target->aim.y - spot->at.y;
    if (spot->distance <= reach && above >= -1 && above <= rules->height + rules->jump_height)
      add(target, (CwStand){spot->sector, spot->at});
  }
  for (guint i = 0; i < MIN(spots->len, MOST_LOOKS) && plan->stands->len == target->first; i++) {
    const CwFloorSpot *spot = &g_array_index(spots, CwFloorSpot, i);
    CwStand stand = {spot->sector, spot->at};
    if (is_wanted(target, spot->sector) &&
        cw_attempt(plan, (CwAttempt){spot->at, target->aim, reach, true}, &stand.parts,
                   &(bool){false}))
      add(target, stand);
  }
}

static bool add_if_in_sight(const Target *target, CwStand stand) {
  CwFloorPlan *plan = target->plan;
  CwVec3 eye =
      cw_add(stand.at, cw_vec3(0, plan->arena->rules.height * plan->arena->rules.eye_share, 0));
  CwRay ray = {eye, cw_normalize(cw_subtract(target->aim, eye))};
  double reach = cw_distance(eye, target->aim) - SUNK;
  CwHit hit;
  if (reach > 0 && cw_level_cast(plan->bare, ray, reach, CW_RAY_SOLID | CW_RAY_SHAPES, &hit))
    return false;
  CwBox line = cw_box_add((CwBox){eye, eye}, target->aim);
  stand.parts.first = plan->parts->len;
  for (guint i = 0; i < plan->obstacles->len; i++) {
    int index = g_array_index(plan->obstacles, int, i);
    const CwPart *part = cw_plan_part(plan, index);
    if (index != target->index && part->type != &cw_trigger_type &&
        cw_box_overlaps(line, part->bounds) && cw_door_cast(part, ray, reach, &hit))
      g_array_append_val(plan->parts, index);
  }
  stand.parts.end = plan->parts->len;
  add(target, stand);
  return true;
}

static void add_at_hand(const Target *target, double reach) {
  g_autoptr(GArray) spots = spots_near(target, reach);
  CwBox bounds = target->part->bounds;
  for (guint i = 0; i < spots->len; i++) {
    const CwFloorSpot *spot = &g_array_index(spots, CwFloorSpot, i);
    if (is_wanted(target, spot->sector) &&
        bounds.low.y < spot->at.y + target->plan->arena->rules.height &&
        bounds.high.y > spot->at.y - SUNK)
      add_if_in_sight(target, (CwStand){spot->sector, spot->at});
  }
}

/* Only a shot over a brink gets to what one couldn't walk up to. */
static void add_lookouts(const Target *target, double range) {
  CwFloorPlan *plan = target->plan;
  g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(CwFloorSpot));
  for (int sector = 0; sector < (int)plan->sectors->len; sector++) {
    if (!is_wanted(target, sector))
      continue;
    g_array_set_size(spots, 0);
    CW_EACH_IN_RUN (uint32_t, member, plan->members, cw_plan_sector(plan, sector)->members) {
      CwRun brinks = cw_plan_brinks(plan, *member);
      CW_EACH_IN_RUN (CwBrink, brink, plan->brinks, brinks) {
        CwVec3 way = cw_subtract(target->aim, brink->at);
        if (cw_dot(way, brink->outward) > 0 && cw_dot(way, way) <= range * range)
          g_array_append_vals(spots, &(CwFloorSpot){*member, sector, brink->at, cw_length(way)}, 1);
      }
    }
    g_array_sort(spots, nearest_first);
    for (guint i = 0; i < MIN(spots->len, MOST_LOOKS); i++)
      if (add_if_in_sight(
              target, (CwStand){sector, g_array_index(spots, CwFloorSpot, i).at, .shoots = true}))
        break;
  }
}

static void add_thresholds(const Target *target) {
  const CwFloorPlan *plan = target->plan;
  bool is_trigger = target->part->type == &cw_trigger_type;
  for (int i = 0; i < (int)plan->moves->len; i++) {
    const CwMove *move = cw_plan_move(plan, i);
    bool enters = cw_plan_lists(plan, cw_plan_sector(plan, move->to)->parts, target->index);
    if (is_trigger ? enters
                   : move->kind < CW_MOVE_CARRIED &&
                         (enters || cw_plan_lists(plan, move->parts, target->index)))
      add(target, is_trigger ? (CwStand){move->to, move->end} : (CwStand){move->from, move->start});
  }
}

/* NPCs come by links that the player can't take. */
static void add_landings(const Target *target) {
  const CwFloorPlan *plan = target->plan;
  int home =
      cw_plan_locate(plan, target->part->transform.origin, CW_USE_REACH, plan->arena->rules.height)
          .sector;
  for (int i = -1; home >= 0 && cw_arena_next(plan->arena, &cw_link_type, &i);) {
    const CwPart *link = cw_plan_part(plan, i);
    CwFloorSpot ends[] = {
        cw_plan_locate(plan, link->transform.origin, CW_USE_REACH, 1),
        cw_plan_locate(plan, cw_value_point(cw_part_get(link, CW_KEY_TO)), CW_USE_REACH, 1)};
    for (int end = 0; end <= cw_part_bool(link, CW_KEY_TWO_WAY); end++)
      if (ends[end].sector == home && ends[!end].sector >= 0)
        add(target, (CwStand){ends[!end].sector, ends[!end].at});
  }
}

static double range_of(const CwWeapon *weapon) {
  return weapon->melee ? weapon->reach : weapon->range;
}

/* Of what the player starts with, or may pick up. */
static double longest_range(const CwArena *arena) {
  double range = 0;
  for (guint i = 0; i < arena->loadout->len; i++)
    range = MAX(range, range_of(arena->loadout->pdata[i]));
  for (int i = -1; cw_arena_next(arena, &cw_pickup_type, &i);) {
    const CwPart *part = cw_arena_part(arena, i).part;
    const CwWeapon *weapon =
        g_str_equal(cw_part_text(part, CW_KEY_GIVES), "weapon")
            ? cw_arena_weapon(arena, g_intern_string(cw_part_text(part, CW_KEY_WEAPON)))
            : NULL;
    range = MAX(range, weapon ? range_of(weapon) : 0);
  }
  return range;
}

void cw_plan_find_stands(CwFloorPlan *plan, int part) {
  const CwPart *own = cw_plan_part(plan, part);
  const CwEntityType *type = own->type;
  const CwBodyRules *rules = &plan->arena->rules;
  bool is_touched = type == &cw_pickup_type || type == &cw_goal_type,
       is_shot = type == &cw_switch_type || type == &cw_live_prop_type || type == &cw_spawner_type;
  Target target = {plan, part, own, is_touched ? own->transform.origin : cw_box_centre(own->bounds),
                   plan->stands->len};
  if (is_touched)
    add_touching(&target,
                 rules->radius +
                     (type == &cw_goal_type ? cw_part_number(own, CW_KEY_RADIUS) : PICKUP_REACH));
  if (type->zone == CW_ZONE_DOOR || type == &cw_trigger_type)
    add_thresholds(&target);
  if (is_shot || (type == &cw_door_type && plan->stands->len == target.first))
    add_at_hand(&target, CW_USE_REACH);
  if (type == &cw_spawner_type)
    add_landings(&target);
  if (is_shot)
    add_lookouts(&target, longest_range(plan->arena));
  plan->stands_of[part] = (CwRun){target.first, plan->stands->len};
}
