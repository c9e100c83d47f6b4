#include "sim/logic/pushing.h"

#include "sim/player/contact.h"

/* In metres. */
#define TOUCHING 0.06
#define PROP_CLIMB 0.15

static const CwPushable *pushable_at(const CwSim *sim, int index) {
  return &g_array_index(sim->arena->roster->pushables, CwPushable, index);
}

/* From the middle of its underside to where its actor is said to be. */
static CwVec3 to_actor(const CwPushable *prop) {
  return prop->light ? cw_vec3(0, 0, 0)
                     : cw_subtract(prop->entity->parts[prop->member].transform.origin, prop->at);
}

bool cw_sim_pushable_at(const CwSim *sim, int pushable, CwVec3 *at) {
  const CwPushable *prop = pushable_at(sim, pushable);
  CwActorId id = cw_sim_pushed(sim, pushable)->actor;
  *at = id ? cw_subtract(cw_sim_actor(sim, id)->at, to_actor(prop)) : prop->at;
  return !id || cw_sim_actor(sim, id)->kind != CW_ACTOR_GONE;
}

bool cw_sim_has_pushed(const CwSim *sim) {
  CW_EACH_RECORD (CwPushed, record, cw_sim_state(sim, &cw_pushing_system))
    if (record->pushed)
      return true;
  return false;
}

static void put(CwSim *sim, const CwPushable *prop, CwPushed *record, CwVec3 at) {
  if (!record->actor)
    record->actor = cw_sim_add_actor(
        sim, (CwActor){.kind = CW_ACTOR_PROP,
                       .entity = prop->entity->id,
                       .member = prop->member,
                       .model = g_quark_to_string(prop->entity->parts[prop->member].model->name)});
  CwActor *actor = cw_sim_actor(sim, record->actor);
  actor->at = cw_add(at, to_actor(prop));
  actor->flags |= prop->light ? 0 : CW_ACTOR_CHANGES_LEVEL;
  record->pushed = true;
}

/* Moving the prop in the editor puts it back. */
static char *key_of(const CwPushable *prop) {
  return g_strdup_printf("%u.%u at %.3f,%.3f", prop->entity->id, prop->member, prop->at.x,
                         prop->at.z);
}

static void start(CwSim *sim, void *records, const CwValue *carried) {
  g_array_set_size(records, sim->arena->roster->pushables->len);
}

static void begin(CwSim *sim, void *records, const CwValue *carried) {
  g_autoptr(GHashTable) actors = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  CW_EACH_RECORD (CwActor, actor, sim->actors)
    if (actor->kind == CW_ACTOR_PROP || actor->flags & CW_ACTOR_OFF)
      g_hash_table_insert(
          actors,
          g_memdup2(&(uint64_t){cw_part_key_of(actor->entity, actor->member)}, sizeof(uint64_t)),
          GINT_TO_POINTER(actor->id));
  for (int i = 0; i < (int)((GArray *)records)->len; i++) {
    const CwPushable *prop = pushable_at(sim, i);
    CwPushed *record = &g_array_index((GArray *)records, CwPushed, i);
    record->actor = GPOINTER_TO_INT(
        g_hash_table_lookup(actors, &(uint64_t){cw_part_key_of(prop->entity->id, prop->member)}));
    g_autofree char *key = cw_value_count(carried) > 0 ? key_of(prop) : NULL;
    const CwValue *saved = key ? cw_value_get(carried, key) : NULL;
    if (saved && cw_length(cw_value_point(saved)) <= CW_MAX_COORDINATE) {
      put(sim, prop, record, cw_value_point(saved));
      record->moving = true;
      record->body = (CwBody){.at = cw_value_point(saved)};
    }
  }
}

/* One that NPCs push too is a cylinder, and any other keeps its own shape. */
static CwVec3 push_of(const CwSim *sim, const CwPlayer *player, const CwPushable *prop, CwVec3 at) {
  const CwBodyRules *rules = &sim->arena->rules;
  CwVec3 feet = player->body.at, nearest = at, none = {0};
  if (cw_distance_across(feet, at) > 1.5 * prop->radius + rules->radius + TOUCHING ||
      !player->body.grounded || at.y >= feet.y + rules->height ||
      at.y + prop->height <= feet.y + (prop->light ? 0 : rules->climb))
    return none;
  if (!prop->light) {
    feet = cw_add(feet, cw_subtract(prop->at, at));
    cw_part_nearest(&prop->entity->parts[prop->member], feet, rules->height, &nearest);
  }
  CwVec3 way = cw_vec3(nearest.x - feet.x, 0, nearest.z - feet.z), toward = cw_normalize(way);
  double speed = cw_dot(player->wish, toward);
  if (cw_length(way) > rules->radius + TOUCHING + (prop->light ? prop->radius : 0) ||
      speed <= cw_length(player->wish) / 2)
    return none;
  return cw_scale(toward, speed * (1 - prop->mass / rules->strength));
}

static void move(CwSim *sim, const CwPushable *prop, CwPushed *record, CwVec3 velocity) {
  CwBodyRules rules = sim->arena->rules;
  rules.radius = MAX(prop->radius, 0.05);
  rules.height = MAX(prop->height, 0.05);
  rules.climb = MIN(PROP_CLIMB, rules.height / 3);
  CwScene scene = cw_sim_scene(sim);
  g_autoptr(CwLevel) without = cw_level_copy(scene.level);
  if (!prop->light) {
    CwPart gone = prop->entity->parts[prop->member];
    gone.model = NULL;
    cw_level_set_part(without, prop->entity->id, prop->member, &gone);
  }
  CwVec3 from = record->body.at;
  CwVec3 step =
      cw_scene_restrain(&scene, (CwColumnBody){from, rules.radius, rules.height, record->actor},
                        cw_scale(velocity, sim->arena->tick_seconds));
  cw_body_move(&record->body, &rules, without,
               (CwStride){step, .seconds = sim->arena->tick_seconds});
  record->moving = cw_distance(from, record->body.at) > 1e-6 && from.y > sim->arena->kill_height;
  if (record->moving)
    put(sim, prop, record, record->body.at);
}

static bool has_lost_support(const CwSim *sim, const GArray *movers, CwVec3 at, double radius) {
  for (guint i = 0; i < movers->len; i++) {
    const CwPushable *under = pushable_at(sim, g_array_index(movers, int, i));
    CwVec3 base = cw_sim_pushed(sim, g_array_index(movers, int, i))->body.at;
    if (fabs(base.y + under->height - at.y) < 2 * PROP_CLIMB &&
        cw_distance_across(base, at) < 1.5 * (under->radius + radius) + 2 * PROP_CLIMB)
      return true;
  }
  return false;
}

static void step(CwSim *sim, void *state) {
  GArray *records = state;
  if (records->len == 0 || sim->arena->setup.fixed_props)
    return;
  g_autoptr(GArray) movers = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < (int)records->len; i++)
    if (cw_sim_pushed(sim, i)->moving)
      g_array_append_val(movers, i);
  for (int i = 0; i < (int)records->len; i++) {
    const CwPushable *prop = pushable_at(sim, i);
    CwPushed *record = &g_array_index(records, CwPushed, i);
    CwVec3 at, velocity = {0};
    if (!cw_sim_pushable_at(sim, i, &at) || prop->mass >= sim->arena->rules.strength)
      continue;
    CW_EACH_PLAYER (player, sim) {
      CwVec3 push = push_of(sim, player, prop, at);
      velocity = cw_length(push) > cw_length(velocity) ? push : velocity;
    }
    if (!record->moving && cw_length(velocity) == 0 &&
        !has_lost_support(sim, movers, at, prop->radius))
      continue;
    if (!record->moving)
      record->body = (CwBody){at, 0, at.y, at.y, true};
    record->body.at = at;
    move(sim, prop, record, velocity);
  }
}

static void carry(const CwSim *sim, const void *records, CwValue *map) {
  for (int i = 0; i < (int)((const GArray *)records)->len; i++) {
    CwVec3 at;
    cw_sim_pushable_at(sim, i, &at);
    g_autofree char *key = cw_sim_pushed(sim, i)->pushed ? key_of(pushable_at(sim, i)) : NULL;
    if (key)
      cw_value_set_point(map, key, at);
  }
}

const CwSystem cw_pushing_system = {"pushed", sizeof(CwPushed), start, begin, step, carry};
