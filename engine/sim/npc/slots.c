/* The rings of slots round the player: where each is, whether it is blocked, and the way round to
 * it. */
#include "sim/npc/swarm_state.h"

/* In metres. */
#define ELBOW_ROOM 0.15
#define SLOT_SLACK 0.25 /* how far a wall may move a slot before it blocks it */
#define NARROWS_COST 3.0
#define NEAREST_SHOT 3.0
#define COVER_REACH 2.0   /* how far beyond its ring a far slot may move, for cover */
#define NEAREST_COVER 0.7 /* of the ring's radius */
/* In degrees. */
#define TURN_IN 14.0
#define LEAST_STRIDE 28.0
#define SOUNDING_STEP (360.0 / CW_SOUNDINGS)

const int cw_ring_sizes[CW_RINGS] = {8, 16, 12, CW_MOST_SLOTS};

static CwVec2 along(double bearing) {
  return (CwVec2){cw_cosine(bearing), cw_sine(bearing)};
}

static bool uses(const CwNpcType *type, CwRingKind ring) {
  return (ring == CW_RING_RANGED) == (type->weapon != NULL);
}

/* Between the melee and the front ring there is a lane, for those who walk round. */
void cw_slots_start(CwSwarm *swarm) {
  double player = swarm->sim->arena->rules.radius, narrowest = INFINITY, widest = 0;
  swarm->melee_edge = player;
  CW_EACH_RECORD (CwNpcType, type, swarm->roster->types) {
    narrowest = MIN(narrowest, type->radius);
    widest = MAX(widest, type->radius);
    if (!type->weapon)
      swarm->melee_edge = MAX(swarm->melee_edge, player + type->reach + 2 * type->radius);
  }
  swarm->front_edge = swarm->melee_edge + 2 * (narrowest + ELBOW_ROOM);
  swarm->back_edge = swarm->front_edge + 2 * (widest + ELBOW_ROOM) + narrowest;
  swarm->crowd_edge = swarm->back_edge + 2 * widest;
  for (int ring = 0; ring < CW_RINGS; ring++)
    for (int i = 0; i < cw_ring_sizes[ring]; i++)
      swarm->bearings[ring][i] = along(360.0 * i / cw_ring_sizes[ring]);
  for (int i = 0; i < CW_SOUNDINGS; i++)
    swarm->sounding_bearings[i] = along(SOUNDING_STEP * i);
}

CwFormation *cw_formations_new(const CwSwarm *swarm) {
  CwFormation *formations = g_new0(CwFormation, swarm->roster->types->len);
  for (int i = 0; i < (int)swarm->roster->types->len; i++) {
    const CwNpcType *type = cw_roster_type(swarm->roster, i);
    double *radii = formations[i].radii;
    radii[CW_RING_MELEE] = radii[CW_RING_RANGED] =
        swarm->sim->arena->rules.radius + type->reach + type->radius;
    radii[CW_RING_FRONT] = swarm->front_edge + type->radius;
    radii[CW_RING_BACK] = swarm->back_edge + type->radius;
  }
  return formations;
}

/* A prop that can't be pushed aside, or a dummy. */
static bool is_occupied(const CwSwarm *swarm, CwVec3 at, double radius) {
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwPeer *peer = &swarm->peers[i];
    if (peer->kind != CW_PEER_ABSENT && !peer->is_player && fabs(peer->y - at.y) < peer->height &&
        cw_vec2_distance(peer->at, cw_xz(at)) < radius + peer->radius)
      return true;
  }
  return false;
}

static CwVec3 chest_of(const CwSwarm *swarm, const CwFoe *target) {
  return cw_add(target->at, cw_vec3(0, 0.6 * swarm->sim->arena->rules.height, 0));
}

bool cw_npc_has_line(const CwSwarm *swarm, const CwFoe *target, const CwNpcType *type,
                     CwVec3 from) {
  return cw_can_fire_from(swarm, type, from, chest_of(swarm, target));
}

/* One that can be walked to in a straight line from the player, so it is on his floor. */
static CwSlotPlace survey_near(const CwSwarm *swarm, const CwFoe *target, const CwNpcType *type,
                               CwRingKind ring, CwVec2 wanted) {
  const CwTerritory *territory = &target->territories[type->agent_mesh];
  CwSlotPlace blocked = {{cw_vec2_raise(wanted, target->at.y), CW_NO_POLYGON}};
  if (territory->foot.polygon == CW_NO_POLYGON || territory->shut[territory->foot.polygon])
    return blocked;
  CwSpot spot = cw_crowd_mesh_slide(territory->mesh, territory->shut, territory->foot,
                                    cw_vec2_between(cw_xz(territory->foot.at), wanted));
  if (cw_vec2_distance(cw_xz(spot.at), wanted) > SLOT_SLACK ||
      is_occupied(swarm, spot.at, type->radius))
    return blocked;
  if (ring == CW_RING_MELEE && (fabs(spot.at.y - target->at.y) > 0.6 * type->height ||
                                !cw_npc_has_line(swarm, target, type, spot.at)))
    return blocked;
  return (CwSlotPlace){spot, true};
}

/* Any ground with a line of fire will do, and failing that some nearer the player. */
static CwSlotPlace survey_far(const CwSwarm *swarm, const CwFoe *target, const CwNpcType *type,
                              CwVec2 bearing, double radius) {
  const CwTerritory *territory = &target->territories[type->agent_mesh];
  CwVec2 centre = cw_xz(target->at);
  for (int quarters = 4; quarters >= 2; quarters--) {
    double distance = radius * quarters / 4;
    if (quarters < 4 && distance < MAX(NEAREST_SHOT, swarm->melee_edge + type->radius))
      break;
    CwVec3 wanted = cw_vec2_raise(cw_vec2_step(centre, bearing, distance), target->at.y);
    CwSpot spot = cw_crowd_mesh_locate(territory->mesh, wanted, SLOT_SLACK, distance);
    if (spot.polygon != CW_NO_POLYGON && !territory->shut[spot.polygon] &&
        !is_occupied(swarm, spot.at, type->radius) && cw_npc_has_line(swarm, target, type, spot.at))
      return (CwSlotPlace){spot, true};
  }
  return (CwSlotPlace){
      {cw_vec2_raise(cw_vec2_step(centre, bearing, radius), target->at.y), CW_NO_POLYGON}};
}

/* Whether a point is about where a far slot belongs. `slack` is for the one that it has. */
static bool suits_slot(const CwSwarm *swarm, const CwFoe *target, int slot, double radius,
                       CwVec3 at, double slack) {
  CwVec2 offset = cw_vec2_between(cw_xz(target->at), cw_xz(at));
  double distance = cw_vec2_length(offset);
  return distance > MAX(NEAREST_COVER * radius, swarm->crowd_edge) - slack &&
         distance < radius + COVER_REACH + slack &&
         cw_vec2_dot(offset, swarm->bearings[CW_RING_RANGED][slot]) >
             distance * cw_cosine(180.0 / cw_ring_sizes[CW_RING_RANGED]) - slack / 2;
}

static bool is_next_to_another(const CwSlotPlace *places, int slot, CwVec3 at, double radius) {
  for (int i = 0; i < cw_ring_sizes[CW_RING_RANGED]; i++)
    if (i != slot && places[i].open &&
        cw_distance(places[i].spot.at, at) < 2 * (radius + ELBOW_ROOM))
      return true;
  return false;
}

static bool try_cover(const CwSwarm *swarm, CwFoe *target, int kind, int slot, CwCoverPoint point,
                      double slack) {
  const CwNpcType *type = cw_roster_type(swarm->roster, kind);
  CwFormation *formation = &target->formations[kind];
  if (!suits_slot(swarm, target, slot, formation->radii[CW_RING_RANGED], point.at, slack) ||
      !cw_cover_faces(&point, target->at))
    return false;
  CwSpot spot = cw_firing_place(swarm, type, &point, chest_of(swarm, target));
  if (spot.polygon == CW_NO_POLYGON || is_occupied(swarm, spot.at, type->radius) ||
      is_next_to_another(formation->places[CW_RING_RANGED], slot, spot.at, type->radius))
    return false;
  formation->places[CW_RING_RANGED][slot] = (CwSlotPlace){spot, true, true, point};
  return true;
}

/* A slot keeps its cover for as long as that serves, and otherwise looks for some now and then. */
static void survey_ranged(CwSwarm *swarm, CwFoe *target, int kind, bool due) {
  const CwNpcType *type = cw_roster_type(swarm->roster, kind);
  CwFormation *formation = &target->formations[kind];
  double radius = formation->radii[CW_RING_RANGED];
  g_autoptr(GArray) points =
      due ? cw_cover_against(swarm, type, target->at, radius + COVER_REACH, target->at) : NULL;
  for (int i = 0; i < cw_ring_sizes[CW_RING_RANGED]; i++) {
    CwSlotPlace *place = &formation->places[CW_RING_RANGED][i];
    bool in_cover = place->in_cover && !swarm->doors_changed &&
                    try_cover(swarm, target, kind, i, place->cover, 1);
    for (guint j = 0; !in_cover && points && j < points->len; j++)
      in_cover = try_cover(swarm, target, kind, i, g_array_index(points, CwCoverPoint, j), 0);
    if (!in_cover)
      *place = survey_far(swarm, target, type, swarm->bearings[CW_RING_RANGED][i], radius);
    if (swarm->doors_changed && formation->flows[i])
      cw_flow_aim(formation->flows[i], place->spot);
  }
}

static void survey_ring(CwSwarm *swarm, CwFoe *target, int kind, CwRingKind ring, bool due) {
  if (ring == CW_RING_RANGED) {
    survey_ranged(swarm, target, kind, due);
    return;
  }

  const CwNpcType *type = cw_roster_type(swarm->roster, kind);
  CwFormation *formation = &target->formations[kind];
  for (int i = 0; i < cw_ring_sizes[ring]; i++)
    formation->places[ring][i] = survey_near(
        swarm, target, type, ring,
        cw_vec2_step(cw_xz(target->at), swarm->bearings[ring][i], formation->radii[ring]));
}

static void take_soundings(const CwSwarm *swarm, const CwFoe *target, CwTerritory *territory) {
  double reach = swarm->crowd_edge + 2;
  for (int i = 0; i < CW_SOUNDINGS; i++) {
    CwVec2 to = cw_vec2_step(cw_xz(territory->foot.at), swarm->sounding_bearings[i], reach);
    territory->soundings[i] =
        territory->foot.polygon == CW_NO_POLYGON
            ? 0
            : reach * cw_crowd_mesh_cast(territory->mesh, territory->shut, territory->foot, to)
                          .fraction;
  }
}

/* The outer rings are looked at less often while no one is near enough to want them. */
void cw_slots_survey(CwSwarm *swarm, CwFoe *target) {
  bool due = swarm->doors_changed || swarm->sim->tick % (uint32_t)cw_swarm_ticks(swarm, 0.25) == 0;
  for (int kind = 0; kind < (int)swarm->roster->types->len; kind++)
    for (CwRingKind ring = 0; ring < CW_RINGS; ring++)
      if (uses(cw_roster_type(swarm->roster, kind), ring) &&
          (ring == CW_RING_MELEE || target->formations[kind].engaged || due))
        survey_ring(swarm, target, kind, ring, due);
  for (guint i = 0; target->claimants->len > 0 && i < swarm->roster->meshes->len; i++)
    take_soundings(swarm, target, &target->territories[i]);
}

CwSlotState cw_swarm_slot(const CwSwarm *swarm, CwActorId player, CwRingKind ring, int slot,
                          CwVec3 *at) {
  const CwFoe *target = cw_target_at(swarm, (guint)(-cw_actor_number(player) - 1));
  CwSlotState state = CW_SLOT_ABSENT;
  int holder = target->holders[ring][slot];
  for (int kind = 0; kind < (int)swarm->roster->types->len; kind++) {
    const CwSlotPlace *place = &target->formations[kind].places[ring][slot];
    CwSlotState own = place->open ? CW_SLOT_FREE : CW_SLOT_BLOCKED;
    if (!uses(cw_roster_type(swarm->roster, kind), ring))
      continue;
    if (at && (own < state || (holder && swarm->npcs[holder - 1].kind == kind && place->open)))
      *at = place->spot.at;
    state = MIN(state, own);
  }
  int posted = ring == CW_RING_RANGED ? target->posts[slot] : 0;
  if (posted && at)
    *at = swarm->npcs[posted - 1].spot.at;
  return holder || posted ? CW_SLOT_HELD : state;
}

CwFlow *cw_slot_flow(const CwNpc *npc, int slot) {
  CwFormation *formation = cw_formation_of(npc);
  const CwTerritory *territory = cw_territory_of(npc);
  CwSpot spot = formation->places[CW_RING_RANGED][slot].spot;
  if (!formation->flows[slot])
    formation->flows[slot] = cw_territory_flow_new(territory);
  CwSpot goal = cw_flow_goal(formation->flows[slot]);
  if (goal.polygon != spot.polygon || cw_distance(goal.at, spot.at) > 1)
    cw_flow_aim(formation->flows[slot], spot);
  return formation->flows[slot];
}

static double bearing_of(const CwSwarm *swarm, const CwNpc *npc) {
  return cw_arctangent(npc->spot.at.z - npc->target->at.z, npc->spot.at.x - npc->target->at.x);
}

/* The degrees from one bearing to a slot's, going one way round. */
static double sweep_to(double from, CwRingKind ring, int slot, int round) {
  double sweep = round * cw_wrap_angle(360.0 * slot / cw_ring_sizes[ring] - from);
  return sweep < 0 ? sweep + 360 : sweep;
}

static int step_of(double bearing, int steps) {
  return (int)floor(bearing * steps / 360 + 0.5 + 2 * steps) % steps;
}

static double lane_of(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring) {
  const double *radii = cw_formation_of(npc)->radii;
  double inner = ring == CW_RING_RANGED  ? MIN(swarm->crowd_edge, radii[ring] - npc->type->radius)
                 : ring == CW_RING_MELEE ? swarm->melee_edge
                                         : radii[ring] + npc->type->radius;
  return inner + npc->type->radius + ELBOW_ROOM;
}

/* What it costs to squeeze by at a bearing where a wall leaves less than the lane. */
static double narrows_at(const CwSwarm *swarm, const CwNpc *npc, double bearing) {
  double room = cw_territory_of(npc)->soundings[step_of(bearing, CW_SOUNDINGS)];
  if (room >= swarm->melee_edge + npc->type->radius - ELBOW_ROOM)
    return 0;
  int holder = npc->target->holders[CW_RING_MELEE][step_of(bearing, cw_ring_sizes[CW_RING_MELEE])];
  const CwNpc *other = holder ? &swarm->npcs[holder - 1] : npc;
  double back = npc->target->formations[other->kind].radii[CW_RING_MELEE] + other->type->radius;
  bool barred = other != npc && cw_peer_of(swarm, other)->standing &&
                room < back + npc->type->radius - ELBOW_ROOM;
  return barred || room < swarm->sim->arena->rules.radius + npc->type->radius ? INFINITY
                                                                              : NARROWS_COST;
}

double cw_way_round(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring, int slot, int *round) {
  double from = bearing_of(swarm, npc), least = INFINITY;
  for (int way = 1; way >= -1; way -= 2) {
    double sweep = sweep_to(from, ring, slot, way),
           cost = cw_radians(sweep) * lane_of(swarm, npc, ring);
    for (int i = 1; npc->direct && (i + 1.5) * SOUNDING_STEP < sweep && cost < least; i++)
      cost += narrows_at(swarm, npc, from + way * i * SOUNDING_STEP);
    /* It keeps to the way that it has begun, unless the other is much the better. */
    cost *= npc->ring == ring && npc->round == way ? 0.7 : 1;
    if (cost < least) {
      least = cost;
      *round = way;
    }
  }
  return least;
}

static bool can_walk(const CwSwarm *swarm, const CwNpc *npc, CwVec2 to) {
  const CwTerritory *territory = cw_territory_of(npc);
  return cw_crowd_mesh_cast(territory->mesh, territory->shut, npc->spot, to).fraction >= 1;
}

/* The point of the lane ahead, along its tangent from outside; nearer where a wall narrows it. */
static CwVec2 lane_ahead(const CwSwarm *swarm, const CwNpc *npc, double from, double sweep) {
  double lane = lane_of(swarm, npc, npc->ring),
         distance = cw_distance_across(npc->spot.at, npc->target->at);
  double tangent =
      distance > lane ? cw_arctangent(sqrt(distance * distance - lane * lane), lane) : 0;
  double stride = MIN(sweep, MAX(tangent, LEAST_STRIDE));
  const double *soundings = cw_territory_of(npc)->soundings;
  double least = swarm->sim->arena->rules.radius + npc->type->radius + ELBOW_ROOM;
  for (int i = 1; npc->ring != CW_RING_RANGED && (i - 0.5) * SOUNDING_STEP < stride; i++) {
    double room = soundings[step_of(from + npc->round * i * SOUNDING_STEP, CW_SOUNDINGS)];
    lane = MIN(lane, MAX(room - ELBOW_ROOM, least));
  }
  return cw_vec2_step(cw_xz(npc->target->at), along(from + npc->round * stride), lane);
}

CwSteeringGoal cw_npc_go_round(const CwSwarm *swarm, CwNpc *npc) {
  CwSpot slot = cw_formation_of(npc)->places[npc->ring][npc->slot].spot;
  CwVec2 goal = cw_xz(slot.at), at = cw_xz(npc->spot.at), centre = cw_xz(npc->target->at);
  CwSteeringGoal by_route = {npc->route.corner};
  if (npc->settled && cw_distance(slot.at, npc->spot.at) < 1)
    return (CwSteeringGoal){goal, true};
  double from = bearing_of(swarm, npc);
  cw_way_round(swarm, npc, npc->ring, npc->slot, &npc->round);
  double sweep = sweep_to(from, npc->ring, npc->slot, npc->round);
  double closest = cw_vec2_distance(cw_vec2_nearest(at, goal, centre), centre);
  /* Only the melee's slots lie behind others all the way in. */
  bool in_line =
      MIN(sweep, 360 - sweep) < TURN_IN ||
      (npc->ring == CW_RING_RANGED &&
       closest > MIN(lane_of(swarm, npc, npc->ring), cw_vec2_distance(goal, centre)) - 1);
  if (in_line) {
    npc->round = 0;
    bool level = fabs(slot.at.y - npc->spot.at.y) < 0.5 + cw_vec2_distance(at, goal);
    return level && can_walk(swarm, npc, goal) ? (CwSteeringGoal){goal, true} : by_route;
  }
  if (npc->ring == CW_RING_RANGED ? !npc->route.last : !npc->direct)
    return by_route;
  CwVec2 ahead = lane_ahead(swarm, npc, from, sweep);
  bool crowded = cw_vec2_distance(at, centre) < lane_of(swarm, npc, CW_RING_MELEE);
  return (crowded && npc->direct) || can_walk(swarm, npc, ahead) ? (CwSteeringGoal){ahead}
                                                                 : by_route;
}
