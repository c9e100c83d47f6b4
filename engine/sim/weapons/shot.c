#include "sim/weapons/shot.h"

#include "schema/schemas.h"
#include "sim/weapons/volley.h"
#include "world/ray.h"

/* In metres: how far from a surface a pellet goes on, so as not to meet it again. */
#define CLEARANCE 0.001

const char *cw_impact_emitter(const CwLevel *level, const char *own, GQuark material) {
  if (!own || !*own)
    own = cw_value_get_text(cw_catalog_material(level->catalog, material)->values, CW_KEY_EMITTER);
  if (!*own) {
    const CwValue *set = cw_value_get(level->settings, CW_KEY_EMITTER);
    own = set ? cw_value_text(set) : cw_fields_find(cw_level_fields, "emitter")->initial;
  }
  return g_intern_string(own);
}

bool cw_ray_cylinder(CwRay ray, CwVec3 base, double radius, double height, double *distance,
                     CwVec3 *normal) {
  CwVec3 start = cw_subtract(ray.origin, base), way = ray.direction;
  double square = way.x * way.x + way.z * way.z, half = way.x * start.x + way.z * start.z;
  double outside = start.x * start.x + start.z * start.z - radius * radius;
  double discriminant = half * half - square * outside;
  if (square > 0 ? discriminant < 0 : outside > 0)
    return false;
  double side = square > 0 ? (-half - sqrt(discriminant)) / square : -INFINITY;
  double near = MAX(0, side), far = square > 0 ? (-half + sqrt(discriminant)) / square : INFINITY;
  CwBox slab = {{-INFINITY, base.y, -INFINITY}, {INFINITY, base.y + height, INFINITY}};
  if (near > far || !cw_ray_clip(ray, slab, &near, &far))
    return false;
  *distance = near;
  if (normal && near == side)
    *normal = cw_normalize(cw_vec3(start.x + way.x * near, 0, start.z + way.z * near));
  else if (normal)
    *normal = near == 0 ? cw_scale(way, -1) : cw_vec3(0, way.y > 0 ? -1 : 1, 0);
  return true;
}

unsigned cw_weapon_ray_mask(const CwWeapon *weapon) {
  return CW_RAY_SOLID | (weapon->hits_water ? CW_RAY_LIQUID : 0) |
         (weapon->hits_props ? CW_RAY_SHAPES : 0);
}

/* Shots pass those of one's own team, but for another player; an NPC's pass corpses too. */
static bool is_spared(const CwScene *scene, const CwActor *actor, CwActorId shooter) {
  if (shooter <= 0)
    return shooter < 0 && actor->kind == CW_ACTOR_NPC && cw_actor_team(actor) == CW_PLAYERS_TEAM;
  const CwActor *own = cw_actor_find(scene->actors, scene->actor_count, shooter);
  return (actor->kind == CW_ACTOR_NPC && actor->health <= 0) ||
         (own && cw_actor_team(own) == cw_actor_team(actor));
}

static bool can_hit(const CwScene *scene, const CwActor *actor, CwActorId shooter,
                    const CwWeapon *weapon) {
  if (actor->id == shooter || actor->radius <= 0 || is_spared(scene, actor, shooter))
    return false;
  if (actor->kind == CW_ACTOR_SWITCH)
    return shooter < 0;
  return actor->health > 0 ? weapon->hits_bodies : weapon->hits_corpses;
}

static double height_of(const CwActor *actor) {
  return actor->health > 0 || actor->kind == CW_ACTOR_SWITCH ? actor->height
                                                             : MIN(actor->height, CW_CORPSE_HEIGHT);
}

static void describe_actor_hit(const CwScene *scene, const CwActor *actor, CwEvent *impact) {
  impact->other = actor->id;
  impact->entity = actor->entity;
  impact->material = actor->material;
  impact->name =
      cw_impact_emitter(scene->level, actor->emitter, g_quark_try_string(actor->material));
}

const char *cw_own_emitter(const CwLevel *level, const CwHit *hit) {
  const CwEntity *entity = hit->entity ? cw_level_entity(level, hit->entity) : NULL;
  for (size_t i = 0; entity && i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    const char *emitter = cw_value_get_text(part->values, CW_KEY_EMITTER);
    if (*emitter &&
        cw_box_overlaps(part->bounds, cw_box_grow((CwBox){hit->point, hit->point}, 1e-6)))
      return emitter;
  }
  return entity ? cw_value_get_text(entity->values, CW_KEY_EMITTER) : NULL;
}

static bool is_among(CwActorId id, const CwActorId *ids) {
  while (*ids && *ids != id)
    ids++;
  return *ids != CW_NOBODY;
}

/* It meets none of `passed`, which ends with CW_NOBODY. */
static bool trace_past(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwRay ray,
                       double range, const CwActorId *passed, CwEvent *impact) {
  const CwLevel *level = scene->level;
  CwHit hit = {.distance = range};
  bool met_level = cw_level_cast(level, ray, range, cw_weapon_ray_mask(weapon), &hit);
  const CwActor *nearest = NULL, *actor = NULL;
  for (size_t i = 0; (actor = cw_scene_at(scene, i)); i++) {
    if (actor->kind == CW_ACTOR_DOOR &&
        cw_door_cast(cw_door_part(scene->arena, actor), ray, hit.distance, &hit)) {
      met_level = true;
      nearest = NULL;
    }
    double distance = 0;
    CwVec3 normal;
    if (can_hit(scene, actor, shooter, weapon) &&
        cw_ray_cylinder(ray, actor->at, actor->radius, height_of(actor), &distance, &normal) &&
        distance < hit.distance && !is_among(actor->id, passed)) {
      hit = (CwHit){.distance = distance, .normal = normal};
      nearest = actor;
    }
  }
  *impact =
      (CwEvent){CW_EVENT_IMPACT, shooter, .at = cw_ray_at(ray, hit.distance), .normal = hit.normal};
  if (nearest) {
    describe_actor_hit(scene, nearest, impact);
  } else if (met_level) {
    impact->entity = hit.entity;
    impact->material = g_quark_to_string(hit.material);
    impact->name = cw_impact_emitter(level, cw_own_emitter(level, &hit), hit.material);
  }
  return met_level || nearest;
}

bool cw_trace(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwRay ray,
              double range, CwEvent *impact) {
  return trace_past(scene, shooter, weapon, ray, range, &(CwActorId){CW_NOBODY}, impact);
}

bool cw_scene_cast(const CwScene *scene, CwRay ray, unsigned mask, bool meets_bodies,
                   CwActorId ignored, CwHit *hit, CwActorId *met) {
  /* In a crowd, doors stay as the level has them. */
  bool is_met = cw_level_cast(scene->level, ray, hit->distance,
                              scene->arena->setup.crowd ? mask : mask & ~CW_RAY_DOORS, hit);
  const CwActor *actor = NULL;
  *met = CW_NOBODY;
  for (size_t i = 0; (actor = cw_scene_at(scene, i)); i++) {
    CwHit own = {.entity = actor->entity};
    bool is_door = actor->kind == CW_ACTOR_DOOR && mask & CW_RAY_DOORS &&
                   cw_door_cast(cw_door_part(scene->arena, actor), ray, hit->distance, &own);
    bool is_body =
        meets_bodies && cw_actor_is_alive(actor) && actor->id != ignored &&
        cw_ray_cylinder(ray, actor->at, actor->radius, actor->height, &own.distance, &own.normal) &&
        own.distance < hit->distance;
    if (is_door || is_body) {
      own.point = cw_ray_at(ray, own.distance);
      own.entity = actor->entity;
      *hit = own;
      *met = is_body ? actor->id : CW_NOBODY;
      is_met = true;
    }
  }
  return is_met;
}

static bool strike_one(const CwScene *scene, const CwWeapon *weapon, CwMuzzle muzzle, double reach,
                       const CwActor *actor, CwEvent *impact) {
  CwVec3 offset = cw_subtract(actor->at, muzzle.at);
  if (cw_distance_across(actor->at, muzzle.at) > reach + actor->radius ||
      fabs(cw_wrap_angle(cw_yaw_of(offset) - muzzle.yaw)) > weapon->arc / 2)
    return false;
  impact->normal = cw_normalize(cw_vec3(-offset.x, 0, -offset.z));
  impact->at = cw_add(actor->at, cw_scale(impact->normal, actor->radius));
  impact->at.y = CLAMP(muzzle.at.y - 0.3, actor->at.y + 0.05, actor->at.y + height_of(actor));
  CwVec3 way = cw_subtract(impact->at, muzzle.at);
  CwHit hit;
  return fabs(way.y) <= reach &&
         !cw_level_cast(scene->level, (CwRay){muzzle.at, cw_normalize(way)}, cw_length(way),
                        cw_weapon_ray_mask(weapon) & ~(unsigned)CW_RAY_LIQUID, &hit);
}

/* A swing meets everyone in its arc; if there is no one, it meets what is straight ahead. */
static void strike(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
                   double damage, GArray *events) {
  const CwActor *actor =
      shooter > 0 ? cw_actor_find(scene->actors, scene->actor_count, shooter) : NULL;
  double reach = weapon->reach + (actor ? actor->radius : scene->arena->rules.radius);
  guint before = events->len;
  CwEvent impact = {CW_EVENT_IMPACT, shooter, .amount = damage};
  for (size_t i = 0; (actor = cw_scene_at(scene, i)); i++) {
    if (can_hit(scene, actor, shooter, weapon) &&
        strike_one(scene, weapon, muzzle, reach, actor, &impact)) {
      describe_actor_hit(scene, actor, &impact);
      cw_events_add(events, impact);
    }
  }
  if (events->len == before &&
      cw_trace(scene, shooter, weapon, cw_pellet_ray(weapon, muzzle, (CwPellet){0}), reach,
               &impact)) {
    impact.amount = damage;
    cw_events_add(events, impact);
  }
}

typedef struct {
  const CwScene *scene;
  CwActorId shooter;
  CwMuzzle muzzle;
  int tick; /* of the round */
  GArray *events;
} Round;

static CwPelletHit describe_hit(const CwScene *scene, const CwEvent *impact, CwRay ray) {
  const CwActor *actor = cw_actor_find(scene->actors, scene->actor_count, impact->other);
  double into = fabs(cw_dot(ray.direction, impact->normal));
  return (CwPelletHit){
      impact->index + 1,
      impact->other < 0 ||
          (actor && (actor->kind == CW_ACTOR_NPC || actor->kind == CW_ACTOR_DUMMY)),
      !impact->other &&
          cw_catalog_material(scene->level->catalog, g_quark_try_string(impact->material))->liquid,
      impact->material, .angle = cw_arctangent(into, sqrt(MAX(0, 1 - into * into)))};
}

static CwRay ray_onward(CwRay ray, const CwEvent *impact, CwOnward onward) {
  double into = cw_dot(ray.direction, impact->normal);
  bool bounces = onward.kind == CW_ONWARD_BOUNCE;
  CwVec3 way = cw_subtract(ray.direction, cw_scale(impact->normal, bounces ? 2 * into : 0));
  if (onward.pellet.yaw != 0 || onward.pellet.pitch != 0)
    way = cw_direction(cw_yaw_of(way) + onward.pellet.yaw,
                       cw_arctangent(way.y, cw_length(cw_vec3(way.x, 0, way.z))) +
                           onward.pellet.pitch);
  return (CwRay){
      cw_add(impact->at, cw_scale(impact->normal, (into < 0) == bounces ? CLEARANCE : -CLEARANCE)),
      cw_normalize(way)};
}

/* It hits no one twice, so a lone target's statistics don't depend on where it goes on to. */
static void cast_pellet(CwVolley *volley, const Round *round, CwPellet pellet) {
  const CwWeapon *weapon = volley->weapon;
  CwRay ray = cw_pellet_ray(weapon, round->muzzle, pellet);
  CwActorId passed[CW_MOST_HITS + 1];
  size_t passed_count = 0;
  double flown = 0;
  CwEvent impact;
  for (int leg = 0; leg == 0 || flown < weapon->range; leg++) {
    passed[passed_count] = CW_NOBODY;
    if (!trace_past(round->scene, round->shooter, weapon, ray, weapon->range - flown, passed,
                    &impact))
      return;
    flown += cw_distance(ray.origin, impact.at);
    impact.amount = pellet.damage * cw_weapon_falloff(weapon, flown);
    impact.index = leg;
    cw_events_add(round->events, impact);
    if (!weapon->has_on_hit)
      return;
    CwPelletHit hit = describe_hit(round->scene, &impact, ray);
    hit.damage = pellet.damage;
    hit.distance = flown;
    CwOnward onward = cw_volley_onward(volley, &hit);
    if (onward.kind == CW_ONWARD_NONE ||
        (onward.kind == CW_ONWARD_PIERCE && !impact.other && !hit.is_liquid))
      return;
    if (impact.other)
      passed[passed_count++] = impact.other;
    ray = ray_onward(ray, &impact, onward);
    pellet = onward.pellet;
  }
}

static int tick_of(const Round *round, CwPellet pellet) {
  if (round->tick == CW_ALL_ROUNDS)
    return CW_ALL_ROUNDS;
  return pellet.delay > 0 ? cw_arena_ticks(round->scene->arena, pellet.delay) : 0;
}

static void cast_round(CwVolley *volley) {
  const Round *round = volley->data;
  if (volley->weapon->melee && !volley->is_alt) {
    strike(round->scene, round->shooter, volley->weapon, round->muzzle, volley->pellets[0].damage,
           round->events);
    return;
  }
  for (int i = 0; i < volley->count; i++)
    if (tick_of(round, volley->pellets[i]) == round->tick)
      cast_pellet(volley, round, volley->pellets[i]);
}

uint8_t cw_shoot_round(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon,
                       CwMuzzle muzzle, CwBurst *burst, GArray *events) {
  cw_events_add(events, (CwEvent){CW_EVENT_SHOT, shooter, .at = muzzle.at, .name = weapon->name,
                                  .amount = burst->is_alt, .yaw = muzzle.yaw, .pitch = muzzle.pitch,
                                  .index = burst->index, .subject = burst->tick});
  guint before = events ? events->len : 0;
  CwPellet pellets[CW_MAX_PELLETS];
  Round round = {scene, shooter, muzzle, burst->tick, events};
  CwVolley volley = {weapon, burst->is_alt,     burst->index, events ? cast_round : NULL,
                     &round, .pellets = pellets};
  g_autoptr(GError) error = NULL;
  if (!cw_volley_fire(&volley, &error) && events) {
    g_array_set_size(events, before);
    cw_events_add(events, (CwEvent){CW_EVENT_SCRIPT_ERROR, shooter, .at = muzzle.at,
                                    .name = weapon->name, .text = g_intern_string(error->message)});
  }
  int next = INT_MAX;
  for (int i = 0; i < volley.count; i++) {
    int tick = tick_of(&round, pellets[i]);
    next = tick > round.tick ? MIN(next, tick) : next;
  }
  *burst = next < INT_MAX ? (CwBurst){next, burst->index, burst->is_alt} : (CwBurst){0};
  return volley.index;
}

void cw_shoot(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
              uint8_t *index, GArray *events) {
  *index =
      cw_shoot_round(scene, shooter, weapon, muzzle, &(CwBurst){CW_ALL_ROUNDS, *index}, events);
}

void cw_shoot_again(const CwScene *scene, const CwEvent *shot, GArray *events) {
  const CwWeapon *weapon = cw_arena_weapon(scene->arena, shot->name);
  if (weapon)
    cw_shoot_round(scene, shot->actor, weapon, (CwMuzzle){shot->at, shot->yaw, shot->pitch},
                   &(CwBurst){shot->subject, (uint8_t)shot->index, shot->amount != 0}, events);
}
