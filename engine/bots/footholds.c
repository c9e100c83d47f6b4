#include "bots/footholds.h"

#include "base/noise.h"
#include "sim/logic/signals.h"
#include "world/ray.h"

#define WAYS 8
#define MOST_TICKS 900
/* In metres. */
#define STEP 0.6
#define LAYER 0.6
#define ON_MESH 0.35

static double area_of(const CwFloorPlan *plan, int sector) {
  double area = 0;
  CW_EACH_IN_RUN (uint32_t, piece, plan->members, cw_plan_sector(plan, sector)->members) {
    CwRun run = cw_plan_piece(plan, *piece)->corners;
    const CwVec2 *corners = &g_array_index(plan->corners, CwVec2, run.first);
    for (uint32_t i = 2; i < run.end - run.first; i++)
      area += fabs(cw_vec2_cross(cw_vec2_between(corners[0], corners[i - 1]),
                                 cw_vec2_between(corners[0], corners[i])));
  }
  return area / 2;
}

/* Where the level is won; or else its start, and its largest ground. */
static void mark_homes(const CwCourse *course, bool *homes) {
  const CwFloorPlan *plan = course->plan;
  int largest = plan->start;
  homes[plan->start] = true;
  CW_EACH_RECORD (CwObjective, objective, course->objectives)
    if (objective->place.sector >= 0)
      homes[objective->place.sector] = true;
  CW_EACH_RECORD (int, goal, course->still->goals)
    CW_EACH_IN_RUN (CwStand, stand, plan->stands, plan->stands_of[*goal])
      homes[stand->sector] = true;
  double most = 0;
  for (int i = 0; course->winnability != CW_WINNABLE && i < (int)plan->sectors->len; i++) {
    double area = cw_plan_sector(plan, i)->is_reached ? area_of(plan, i) : 0;
    largest = area > most ? i : largest;
    most = MAX(most, area);
  }
  homes[largest] = true;
}

/* Doors count as open: one that stays shut makes a soft lock, which the solver reports. */
static bool *find_sectors_that_lead_on(const CwCourse *course) {
  bool *leads_on = g_new0(bool, course->plan->sectors->len);
  mark_homes(course, leads_on);
  for (bool grew = true; grew;) {
    grew = false;
    CW_EACH_RECORD (CwMove, move, course->plan->moves) {
      grew |= leads_on[move->to] && !leads_on[move->from];
      leads_on[move->from] |= leads_on[move->to];
    }
  }
  return leads_on;
}

CwFootholds *cw_footholds_new(const CwCourse *course, CwProgress *progress) {
  CwFootholds *footholds = g_new(CwFootholds, 1);
  *footholds = (CwFootholds){
      g_array_new(FALSE, FALSE, sizeof(CwFoothold)),
      g_array_new(FALSE, FALSE, sizeof(CwFall)),
      true,
      course,
      progress,
      g_hash_table_new(NULL, NULL),
      g_array_new(FALSE, FALSE, sizeof(uint32_t[2])),
      find_sectors_that_lead_on(course),
      fmax(course->arena->kill_height, cw_level_bounds(course->arena->source).low.y - 1)};
  return footholds;
}

void cw_footholds_free(CwFootholds *footholds) {
  g_array_unref(footholds->places);
  g_array_unref(footholds->falls);
  g_array_unref(footholds->edges);
  g_hash_table_unref(footholds->cells);
  g_free(footholds->leads_on);
  g_free(footholds);
}

static bool is_afloat(const CwPlayer *player, const CwArena *arena) {
  return cw_water_coverage(arena->level, player->body.at, arena->rules.height) > 0.5;
}

static CwVec3 direction_of(int way) {
  return cw_direction(way * 360.0 / WAYS, 0);
}

CwInput cw_hop_input(CwHop hop, int tick, const CwPlayer *player, const CwArena *arena) {
  double bearing = hop.way * 360.0 / WAYS - player->yaw, pace = tick < hop.held_ticks;
  return (CwInput){(float)(pace * cw_cosine(bearing)), (float)(-pace * cw_sine(bearing)),
                   .jump = tick == hop.jump_tick || is_afloat(player, arena)};
}

/* One spreading, in the level as it is at one tick. */
typedef struct {
  CwFootholds *footholds;
  CwScene scene;
  CwPlayer player;
  GArray *events;
  int *gates; /* by sector: the shut gate that it lies behind, or -1 */
} Flood;

static void *cell_of(CwVec3 at) {
  uint64_t hash = cw_hash_number(0, floor(at.x / CW_FOOTHOLD_SPACING) + 0.0);
  hash = cw_hash_number(hash, floor(at.z / CW_FOOTHOLD_SPACING) + 0.0);
  return GSIZE_TO_POINTER(cw_hash_number(hash, floor(at.y / LAYER + 0.5) + 0.0));
}

static uint32_t place_at(const CwFootholds *footholds, CwVec3 at) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(footholds->cells, cell_of(at))) - 1;
}

static bool leads_on(const CwFootholds *footholds, uint32_t index) {
  int sector = cw_foothold(footholds, index)->sector;
  return sector >= 0 && footholds->leads_on[sector];
}

static uint32_t add_place(const Flood *flood, CwFoothold place) {
  CwFootholds *footholds = flood->footholds;
  uint32_t known = place_at(footholds, place.body.at);
  if (known != CW_NO_FOOTHOLD)
    return known;
  CwFloorSpot spot = cw_plan_locate(footholds->course->plan, place.body.at, ON_MESH, ON_MESH);
  place.sector = spot.sector;
  if (spot.sector >= 0 && spot.distance == 0)
    place.gate = flood->gates[spot.sector];
  g_array_append_val(footholds->places, place);
  g_hash_table_insert(footholds->cells, cell_of(place.body.at),
                      GUINT_TO_POINTER(footholds->places->len));
  return footholds->places->len - 1;
}

/* What a walk met; each is a tick, or -1. */
typedef struct {
  int wall, edge;
} Obstacles;

static double fall_damage(const Flood *flood) {
  const CwBodyRules *rules = &flood->scene.arena->rules;
  double damage = 0;
  CW_EACH_RECORD (CwEvent, event, flood->events)
    if (event->kind == CW_EVENT_LAND)
      damage += fmax(0, event->amount - rules->safe_fall) * rules->fall_damage;
  return damage;
}

/* One that drops below the kill height with ground beneath has only died. */
static void note_fall(const Flood *flood, CwFall fall, CwVec3 at) {
  if (!cw_level_cast(flood->scene.level, (CwRay){at, {0, -1, 0}}, CW_MAX_HEIGHT * 2,
                     CW_RAY_SOLID | CW_RAY_SHAPES, &(CwHit){0}))
    g_array_append_val(flood->footholds->falls, fall);
}

/* It lets go of the key once it has come so far, unless it is climbing. */
static Obstacles try_hop(const Flood *flood, uint32_t from, CwHop hop, double reach) {
  CwFootholds *footholds = flood->footholds;
  const CwArena *arena = flood->scene.arena;
  CwFoothold start = *cw_foothold(footholds, from);
  CwPlayer player = flood->player;
  Obstacles met = {-1, -1};
  player.body = start.body;
  hop.held_ticks = MOST_TICKS;
  g_array_set_size(flood->events, 0);
  for (bool is_over = false; !is_over; hop.ticks++) {
    CwBody before = player.body;
    cw_player_step(&player, &flood->scene, cw_hop_input(hop, hop.ticks, &player, arena),
                   flood->events);
    bool floats = !player.body.grounded && is_afloat(&player, arena),
         rests = player.body.grounded || floats;
    double gain = cw_dot(cw_subtract(player.body.at, before.at), direction_of(hop.way)) /
                  ((floats ? arena->rules.swim_speed : arena->rules.speed) * arena->tick_seconds);
    met.wall = met.wall < 0 && before.grounded && gain < 0.45 ? hop.ticks : met.wall;
    met.edge = met.edge < 0 && before.grounded && !rests ? hop.ticks : met.edge;
    bool is_far = cw_distance_across(start.body.at, player.body.at) >= reach;
    if (is_far && (hop.jump_tick >= 0 || player.body.at.y <= start.body.at.y))
      hop.held_ticks = (int16_t)MIN(hop.held_ticks, hop.ticks + 1);
    if (player.body.at.y < footholds->bottom) {
      hop.ticks++;
      note_fall(flood, (CwFall){from, hop}, player.body.at);
      return met;
    }
    if (hop.ticks == MOST_TICKS)
      return met;
    is_over = rests && (hop.jump_tick >= 0 ? hop.ticks > hop.jump_tick
                        : floats           ? is_far || hop.ticks > arena->setup.tick_rate
                                 : is_far || gain < 0.1 || hop.ticks > arena->setup.tick_rate / 2);
  }
  CwFoothold place = {player.body, (float)(start.health - fall_damage(flood)),
                      from,        start.tick,
                      hop,         .gate = start.gate};
  if (place.health <= 0)
    return met;
  uint32_t edge[2] = {from, add_place(flood, place)};
  if (!leads_on(footholds, from))
    g_array_append_vals(footholds->edges, edge, 1);
  return met;
}

static bool is_too_high(const Flood *flood, CwVec3 feet, int way) {
  const CwBodyRules *rules = &flood->scene.arena->rules;
  CwRay ray = {cw_add(feet, cw_vec3(0, rules->jump_height + rules->climb + 0.1, 0)),
               direction_of(way)};
  return cw_level_cast(flood->scene.level, ray, rules->radius + 0.05, CW_RAY_SOLID | CW_RAY_SHAPES,
                       &(CwHit){0});
}

static void expand(const Flood *flood, uint32_t from) {
  static const double jumps[] = {1.6, 2.6, INFINITY};
  const CwFootholds *footholds = flood->footholds;
  CwFoothold start = *cw_foothold(footholds, from);
  for (int way = 0; way < WAYS; way++) {
    uint32_t known = place_at(footholds, cw_add(start.body.at, cw_scale(direction_of(way), STEP)));
    if (known != CW_NO_FOOTHOLD && leads_on(footholds, from) &&
        cw_foothold(footholds, known)->sector == start.sector)
      continue;
    Obstacles met = try_hop(flood, from, (CwHop){(uint8_t)way, -1}, STEP);
    for (size_t i = 0; met.edge >= 0 && i < G_N_ELEMENTS(jumps); i++)
      try_hop(flood, from, (CwHop){(uint8_t)way, (int16_t)met.edge}, jumps[i]);
    if (met.wall >= 0 && !is_too_high(flood, start.body.at, way))
      try_hop(flood, from, (CwHop){(uint8_t)way, (int16_t)met.wall}, 2 * STEP);
  }
}

static bool opens_for_player(const CwSim *sim, int index) {
  const CwPart *part = cw_arena_part(sim->arena, index).part;
  CwDevice device = *cw_sim_device(sim, index);
  int key = cw_wiring_key_of(sim->arena->wiring, part);
  return key >= 0 ? cw_keys_have(&cw_first_player(sim)->keys, key) &&
                        !cw_device_is(device, CW_DEVICE_LOCKED)
                  : cw_part_yields(part, device);
}

static bool bars(const CwSim *sim, int index) {
  const CwPart *part = cw_arena_part(sim->arena, index).part;
  return part->type->zone == CW_ZONE_DOOR && cw_device_shuts(*cw_sim_device(sim, index), part) &&
         !opens_for_player(sim, index);
}

static bool is_clear(const CwFloorPlan *plan, const CwSim *sim, CwRun parts) {
  CW_EACH_IN_RUN (int, part, plan->parts, parts)
    if (bars(sim, *part))
      return false;
  return true;
}

static int *find_gates(const CwCourse *course, const CwSim *sim) {
  const CwFloorPlan *plan = course->plan;
  int *gates = g_new(int, plan->sectors->len);
  g_autofree bool *is_open = g_new0(bool, plan->sectors->len);
  int here = cw_plan_locate(plan, cw_first_player(sim)->body.at, 5, 4).sector;
  is_open[here < 0 ? plan->start : here] = true;
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = 0; i < (int)plan->moves->len; i++) {
      const CwMove *move = cw_plan_move(plan, i);
      if (is_open[move->from] && !is_open[move->to] && cw_course_takes(course, i) &&
          is_clear(plan, sim, move->parts) &&
          is_clear(plan, sim, cw_plan_sector(plan, move->to)->parts))
        grew = is_open[move->to] = true;
    }
  }
  for (int i = 0; i < (int)plan->sectors->len; i++) {
    int gate = course->approaches[i].last_gate;
    gates[i] = !is_open[i] && gate >= 0 && bars(sim, gate) &&
                       is_clear(plan, sim, cw_plan_sector(plan, i)->parts)
                   ? gate
                   : -1;
  }
  return gates;
}

void cw_footholds_spread(CwFootholds *footholds, const CwSim *sim) {
  const CwPlayer *player = cw_first_player(sim);
  if (!player->body.grounded || player->ride || !footholds->is_complete ||
      place_at(footholds, player->body.at) != CW_NO_FOOTHOLD)
    return;
  g_autoptr(GArray) actors = g_array_new(FALSE, FALSE, sizeof(CwActor)), events = cw_events_new();
  CW_EACH_RECORD (CwActor, actor, sim->actors)
    if (actor->kind != CW_ACTOR_NPC && actor->kind != CW_ACTOR_GONE &&
        actor->kind != CW_ACTOR_LIFT &&
        !(actor->kind == CW_ACTOR_DOOR && sim->arena->wiring->is_logic &&
          opens_for_player(sim, actor->state)))
      g_array_append_val(actors, *actor);
  g_autofree int *gates = find_gates(footholds->course, sim);
  Flood flood = {footholds, cw_scene(sim->arena, actors), *player, events, gates};
  flood.scene.level = sim->level;
  uint32_t next = add_place(&flood, (CwFoothold){player->body, (float)player->health,
                                                 CW_NO_FOOTHOLD, sim->tick, .gate = -1});
  for (; next < footholds->places->len && footholds->is_complete; next++) {
    expand(&flood, next);
    footholds->is_complete =
        footholds->places->len < CW_MOST_FOOTHOLDS && cw_progress_check(footholds->progress, NULL);
  }
  /* Nothing is known against those that were left. */
  for (; next < footholds->places->len; next++)
    g_array_index(footholds->places, CwFoothold, next).sector = footholds->course->plan->start;
}

bool *cw_footholds_dead_ends(const CwFootholds *footholds) {
  bool *is_dead = g_new(bool, footholds->places->len + 1);
  for (uint32_t i = 0; i < footholds->places->len; i++)
    is_dead[i] = !leads_on(footholds, i);
  for (bool grew = true; grew;) {
    grew = false;
    for (guint i = 0; i < 2 * footholds->edges->len; i++) {
      /* To and fro, since ways out lead both along the order of finding and against it. */
      guint index = i < footholds->edges->len ? i : 2 * footholds->edges->len - 1 - i;
      const uint32_t *edge = (const uint32_t *)(void *)footholds->edges->data + 2 * (size_t)index;
      grew |= is_dead[edge[0]] && !is_dead[edge[1]];
      is_dead[edge[0]] &= is_dead[edge[1]];
    }
  }
  return is_dead;
}
