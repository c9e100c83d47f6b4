#include "sim/player/body.h"

#include "sim/player/solids.h"

/* Overlaps smaller than this are rounding. */
#define SLACK 1e-6
/* Kept clear beside a wall. */
#define SKIN 1e-4
#define SWIM_COVERAGE 0.7
#define SINK_FRACTION 0.5 /* of the swimming speed */
#define FASTEST_FALL 60.0
#define SLIDE_SPEED 4.0

typedef struct {
  CwBody *body;
  const CwBodyRules *rules;
  const CwSolidPiece *pieces;
  size_t count;
  double flattest_wall; /* the y of the normal below which a face is too steep */
} Mover;

static bool is_walkable(const Mover *mover, const CwSolidPiece *piece) {
  return piece->top_normal.y >= mover->flattest_wall;
}

/* The height up to which the body gets onto a piece. In the air it only follows gentle slopes. On
 * steep faces it gains no more than one step over its last foothold. */
static double reach_onto(const Mover *mover, const CwSolidPiece *piece, double distance,
                         double climb) {
  const CwBody *body = mover->body;
  if (!is_walkable(mover, piece))
    return MAX(body->at.y, MIN(body->at.y, body->foothold) + climb);
  CwVec3 normal = piece->top_normal;
  return body->at.y + MAX(climb, distance * cw_length(cw_vec3(normal.x, 0, normal.z)) / normal.y);
}

/* Moves a point level, away from the nearest thing too high to climb, until none is in the way. */
static CwVec3 slide_off_walls(const Mover *mover, CwVec3 at, double distance, double climb) {
  const CwBodyRules *rules = mover->rules;
  for (int round = 0; round < 6; round++) {
    CwVec3 wall = at, point;
    double least = rules->radius + SKIN / 2;
    for (size_t i = 0; i < mover->count; i++) {
      const CwSolidPiece *piece = &mover->pieces[i];
      double low = reach_onto(mover, piece, distance, climb) + SLACK;
      if (cw_piece_nearest(piece, at, low, at.y + rules->height - SLACK, &point) &&
          cw_distance(point, at) < least) {
        least = cw_distance(point, at);
        wall = point;
      }
    }
    if (least == 0 || least == rules->radius + SKIN / 2)
      break;
    at = cw_add(wall, cw_scale(cw_subtract(at, wall), (rules->radius + SKIN) / least));
  }
  return at;
}

/* The top of the highest piece that a body at a point would overlap, or else the point's height. */
static double top_of_overlap(const Mover *mover, CwVec3 at, const CwSolidPiece **highest) {
  double top = at.y, low = 0, high = 0;
  *highest = NULL;
  for (size_t i = 0; i < mover->count; i++) {
    const CwSolidPiece *piece = &mover->pieces[i];
    if (piece->bounds.high.y <= at.y + SLACK ||
        !cw_piece_heights(piece, at, mover->rules->radius, &low, &high) || high <= at.y + SLACK ||
        low >= at.y + mover->rules->height - SLACK)
      continue;
    if (high > top + SLACK || (high > top - SLACK && is_walkable(mover, piece)))
      *highest = piece;
    top = MAX(top, high);
  }
  return top;
}

static bool try_step(Mover *mover, CwVec3 step, double climb) {
  CwBody *body = mover->body;
  double distance = cw_length(step);
  CwVec3 at = slide_off_walls(mover, cw_add(body->at, step), distance, climb);
  /* Round a corner the way is a little longer than the step. */
  if (cw_distance(at, body->at) > 1.05 * distance + 2 * SKIN)
    return false;
  const CwSolidPiece *piece = NULL;
  at.y = top_of_overlap(mover, at, &piece);
  if (piece && at.y > reach_onto(mover, piece, distance, climb) + 2 * SLACK)
    return false;
  if (piece)
    top_of_overlap(mover, at, &piece);
  if (!piece)
    body->at = at;
  return !piece;
}

/* In steps short enough to pass through nothing. A step with no headroom over it is a wall. */
static void walk(Mover *mover, CwVec3 way, double climb) {
  int steps = (int)ceil(cw_length(way) / (mover->rules->radius / 3));
  for (int i = 0; i < steps; i++) {
    CwVec3 step = cw_scale(way, 1.0 / steps);
    if (!try_step(mover, step, climb) && !try_step(mover, step, 0))
      return;
  }
}

typedef struct {
  double floor, ceiling;
  const CwSolidPiece *ground;
} Room;

/* Of pieces at one height, the body stands on a walkable one, and then on the one beneath it. */
static bool is_better_ground(const Mover *mover, const CwSolidPiece *piece,
                             const CwSolidPiece *other) {
  if (is_walkable(mover, piece) != is_walkable(mover, other))
    return is_walkable(mover, piece);
  double low = 0, high = 0;
  return cw_piece_heights(piece, mover->body->at, SKIN, &low, &high);
}

static Room measure_room(const Mover *mover) {
  CwVec3 at = mover->body->at;
  Room room = {-INFINITY, INFINITY, NULL};
  for (size_t i = 0; i < mover->count; i++) {
    const CwSolidPiece *piece = &mover->pieces[i];
    double low = 0, high = 0;
    if (!cw_piece_heights(piece, at, mover->rules->radius, &low, &high))
      continue;
    if (high > at.y + mover->rules->height / 2) {
      room.ceiling = MIN(room.ceiling, low);
      continue;
    }
    if (!room.ground || high > room.floor + SLACK ||
        (high > room.floor - SLACK && is_better_ground(mover, piece, room.ground)))
      room.ground = piece;
    room.floor = MAX(room.floor, high);
  }
  return room;
}

/* Returns the room where it ends. One who is wedged between steep faces can stand there. */
static Room slide_down(Mover *mover, Room room, double seconds) {
  CwVec3 normal = room.ground->top_normal;
  walk(mover, cw_scale(cw_normalize(cw_vec3(normal.x, 0, normal.z)), SLIDE_SPEED * seconds), 0);
  Room after = measure_room(mover);
  if (after.floor > room.floor - SKIN)
    mover->body->foothold = after.floor;
  return after;
}

static bool can_stand(const Mover *mover, Room room) {
  return room.ground &&
         (is_walkable(mover, room.ground) ||
          fabs(room.floor - mover->body->foothold) <= mover->rules->climb + 4 * SLACK);
}

static void rise_or_fall(Mover *mover, double lift, double seconds, CwFooting *footing) {
  CwBody *body = mover->body;
  Room room = measure_room(mover);
  if (room.ground && body->at.y + lift <= room.floor && !can_stand(mover, room))
    room = slide_down(mover, room, seconds);
  bool keeps_to_ground =
      body->grounded && lift <= 0 && body->at.y - room.floor <= mover->rules->climb + SLACK;
  bool was_grounded = body->grounded;
  double wanted = keeps_to_ground ? room.floor : body->at.y + lift;
  if (lift > 0 && wanted + mover->rules->height > room.ceiling) {
    wanted = MAX(body->at.y, room.ceiling - mover->rules->height);
    body->rise = 0;
  }
  body->at.y = MAX(wanted, room.floor);
  body->summit = MAX(body->summit, body->at.y);
  body->grounded = wanted <= room.floor && can_stand(mover, room);
  if (!body->grounded)
    return;
  footing->landed = !was_grounded;
  footing->fall = body->summit - body->at.y;
  footing->material = room.ground->material;
  body->rise = 0;
  body->summit = body->at.y;
  if (is_walkable(mover, room.ground))
    body->foothold = body->at.y;
}

/* Sets the body's rate of rise for the tick's end, and returns how far it would rise by then. */
static double plan_lift(CwBody *body, const CwBodyRules *rules, CwStride stride, double coverage,
                        CwFooting *footing) {
  if (stride.climbs) {
    body->rise = 0;
    body->summit = body->foothold = body->at.y;
    return stride.climb;
  }
  double leap = sqrt(2 * rules->gravity * rules->jump_height);
  if (coverage >= SWIM_COVERAGE && body->rise <= rules->swim_speed) {
    double wanted = rules->swim_speed * (stride.jump         ? 1
                                         : stride.swim > 0.2 ? stride.swim
                                                             : MIN(stride.swim, -SINK_FRACTION));
    /* It eases to a stop with its head out. */
    wanted = MIN(wanted, (coverage - SWIM_COVERAGE - 0.02) * rules->height * 8);
    body->rise += (wanted - body->rise) * MIN(1, 10 * stride.seconds);
    return body->rise * stride.seconds;
  }
  if (stride.jump && body->grounded && leap > 0) {
    body->rise = leap;
    footing->jumped = true;
  }
  double before = body->rise;
  body->rise = MAX(-FASTEST_FALL, before - rules->gravity * stride.seconds);
  return (before + body->rise) / 2 * stride.seconds;
}

static Mover mover_new(CwBody *body, const CwBodyRules *rules, const GArray *pieces) {
  return (Mover){body, rules, (const CwSolidPiece *)(const void *)pieces->data, pieces->len,
                 cw_cosine(rules->slope) - 1e-9};
}

static CwBox surroundings(const CwBodyRules *rules, CwVec3 at, double across, double down,
                          double up) {
  across += rules->radius + 4 * SKIN;
  return (CwBox){cw_subtract(at, cw_vec3(across, down + SKIN, across)),
                 cw_add(at, cw_vec3(across, rules->height + up + SKIN, across))};
}

CwFooting cw_body_move(CwBody *body, const CwBodyRules *rules, const CwLevel *level,
                       CwStride stride) {
  CwFooting footing = {0};
  double coverage = cw_water_coverage(level, body->at, rules->height);
  double lift = plan_lift(body, rules, stride, coverage, &footing),
         distance = cw_length(stride.step);
  double across = distance + SLIDE_SPEED * stride.seconds;
  double most_climbed = ceil(3 * across / rules->radius) *
                        MAX(rules->climb, across / MAX(cw_cosine(rules->slope), 0.01));
  g_autoptr(GArray) pieces =
      cw_pieces_in(level, surroundings(rules, body->at, across, MAX(rules->climb, -lift),
                                       most_climbed + MAX(lift, 0)));
  Mover mover = mover_new(body, rules, pieces);

  CwVec3 start = body->at;
  bool swims = coverage >= SWIM_COVERAGE;
  walk(&mover, stride.step, body->grounded || swims ? rules->climb : 0);
  /* A swimmer at the surface who is stopped by a bank heaves out of the water. */
  if (swims && coverage < 1 && stride.jump && cw_distance_across(start, body->at) < 0.8 * distance)
    body->rise = sqrt(2 * rules->gravity * (coverage * rules->height + rules->climb + 0.1));
  if (coverage >= rules->splash_height && coverage > 0)
    body->summit = body->at.y;
  rise_or_fall(&mover, lift, stride.seconds, &footing);
  return footing;
}

CwBody cw_body_place(const CwBodyRules *rules, const CwLevel *level, CwVec3 at) {
  CwBody body = {.at = at};
  for (int tries = 0; tries < 4 * CW_MAX_SPANS; tries++) {
    g_autoptr(GArray) pieces =
        cw_pieces_in(level, surroundings(rules, body.at, 6 * rules->radius, 0, 0));
    Mover mover = mover_new(&body, rules, pieces);
    body.foothold = body.at.y;
    body.at = slide_off_walls(&mover, body.at, 0, rules->climb);
    const CwSolidPiece *piece = NULL;
    body.at.y = top_of_overlap(&mover, body.at, &piece);
    if (!piece) {
      body.grounded = measure_room(&mover).floor > body.at.y - SLACK;
      break;
    }
  }
  body.foothold = body.summit = body.at.y;
  return body;
}

double cw_water_coverage(const CwLevel *level, CwVec3 feet, double height) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, feet.x, feet.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  double covered = 0;
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (!cw_catalog_material(level->catalog, span->top_material)->liquid)
      continue;
    double low = MAX(feet.y, cw_heights_at(grid, cell, span->bottom, feet.x, feet.z));
    double high = MIN(feet.y + height, cw_heights_at(grid, cell, span->top, feet.x, feet.z));
    covered += MAX(0, high - low);
  }
  return covered < SLACK ? 0 : covered > height - SLACK ? 1 : covered / height;
}

CwVec3 cw_arc_step(double yaw, double turn, double forward, double right) {
  double half = turn / 2, factor = fabs(half) < 1e-6 ? 1 : cw_sine(half) / cw_radians(half);
  CwVec3 ahead = cw_direction(yaw + half, 0), aside = {-ahead.z, 0, ahead.x};
  return cw_scale(cw_add(cw_scale(ahead, forward), cw_scale(aside, right)), factor);
}
