#include "sim/weapons/shot.h"

#include "schema/schemas.h"
#include "world/ray.h"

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

bool cw_trace(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwRay ray,
              double range, CwEvent *impact) {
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
        distance < hit.distance) {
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

void cw_shoot(const CwScene *scene, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
              uint8_t *index, GArray *events) {
  cw_events_add(events, (CwEvent){CW_EVENT_SHOT, shooter, .at = muzzle.at, .name = weapon->name,
                                  .yaw = muzzle.yaw, .pitch = muzzle.pitch, .index = *index});
  CwPellet pellets[CW_MAX_PELLETS];
  cw_weapon_draw(weapon, index, pellets);
  if (events && weapon->melee)
    strike(scene, shooter, weapon, muzzle, pellets[0].damage, events);
  for (int i = 0; events && !weapon->melee && i < weapon->pellets; i++) {
    CwEvent impact;
    if (!cw_trace(scene, shooter, weapon, cw_pellet_ray(weapon, muzzle, pellets[i]), weapon->range,
                  &impact))
      continue;
    impact.amount =
        pellets[i].damage * cw_weapon_falloff(weapon, cw_distance(muzzle.at, impact.at));
    cw_events_add(events, impact);
  }
}

void cw_shoot_again(const CwScene *scene, const CwEvent *shot, GArray *events) {
  const CwWeapon *weapon = cw_arena_weapon(scene->arena, shot->name);
  uint8_t index = (uint8_t)shot->index;
  if (weapon)
    cw_shoot(scene, shot->actor, weapon, (CwMuzzle){shot->at, shot->yaw, shot->pitch}, &index,
             events);
}
