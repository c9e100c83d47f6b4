/* A simulation's whole state: hashed, copied, saved and restored. */
#include "sim/sim.h"

#define DIGEST_BYTES 32

uint64_t cw_sim_hash(const CwSim *sim) {
  uint64_t hash = cw_hash_bits(CW_HASH_START, sim->tick);
  CW_EACH_PLAYER (player, sim)
    hash = cw_layout_hash(cw_hash_bits(hash, (uint32_t)player->respawn_wait), cw_player_layout,
                          player);
  CW_EACH_RECORD (CwActor, actor, sim->actors)
    hash = cw_layout_hash(hash, cw_actor_layout, actor);
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->hash)
      hash = cw_systems[i]->hash(sim->states->pdata[i], hash);
  return hash;
}

static void transfer(CwSim *sim, CwStateStream *stream) {
  CW_TRANSFER(stream, sim->tick);
  cw_transfer_array(stream, sim->players, cw_player_layout);
  cw_transfer_array(stream, sim->actors, cw_actor_layout);
  for (size_t i = 0; cw_systems[i]; i++)
    if (cw_systems[i]->transfer)
      cw_systems[i]->transfer(sim->states->pdata[i], stream);
    else
      cw_transfer_array(stream, sim->states->pdata[i], NULL);
}

static GByteArray *write_state(const CwSim *sim) {
  CwStateStream stream = {g_byte_array_new()};
  transfer((CwSim *)sim, &stream);
  return stream.written;
}

static CwSim *read_state(const CwArena *arena, const uint8_t *bytes) {
  CwSim *sim = cw_sim_new_empty(arena);
  transfer(sim, &(CwStateStream){.next = bytes});
  cw_sim_scene(sim);
  return sim;
}

CwSim *cw_sim_copy(const CwSim *sim) {
  g_autoptr(GByteArray) bytes = write_state(sim);
  return read_state(sim->arena, bytes->data);
}

/* Of all that the state has indices into. */
static uint64_t hash_arena(const CwArena *arena) {
  uint64_t hash = cw_hash_bits(g_str_hash(CW_VERSION), (uint64_t)arena->setup.tick_rate);
  CW_EACH_PART (ref, arena->parts)
    hash = cw_value_hash(ref->part->values, hash);
  CW_EACH_RECORD (CwNpcType, type, arena->roster->types)
    hash = cw_hash_bits(hash, (uint64_t)type->agent_mesh);
  CW_EACH_RECORD (CwAgentMesh, agent, arena->roster->meshes)
    for (uint32_t i = 0; i < agent->mesh->polygon_count; i++) {
      const CwCrowdPolygon *polygon = &agent->mesh->polygons[i];
      hash = cw_hash_bits(cw_hash_double(hash, polygon->bounds.low.x + polygon->bounds.high.z),
                          (uint64_t)polygon->portals.end << 32 | polygon->triangles.end);
    }
  return cw_hash_bits(hash, arena->roster->pushables->len);
}

static void digest(const CwArena *arena, const uint8_t *bytes, size_t size, uint8_t *result) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(sum, (const guchar *)&(uint64_t){hash_arena(arena)}, sizeof(uint64_t));
  g_checksum_update(sum, bytes, (gssize)size);
  g_checksum_get_digest(sum, result, &(gsize){DIGEST_BYTES});
}

GBytes *cw_sim_save(const CwSim *sim) {
  GByteArray *bytes = write_state(sim);
  uint8_t sum[DIGEST_BYTES];
  digest(sim->arena, bytes->data, bytes->len, sum);
  return g_byte_array_free_to_bytes(g_byte_array_append(bytes, sum, sizeof sum));
}

CwSim *cw_sim_restore(const CwArena *arena, GBytes *saved, GError **error) {
  size_t size = 0;
  const uint8_t *bytes = g_bytes_get_data(saved, &size);
  uint8_t sum[DIGEST_BYTES];
  if (size > sizeof sum)
    digest(arena, bytes, size - sizeof sum, sum);
  if (size <= sizeof sum || memcmp(sum, bytes + size - sizeof sum, sizeof sum) != 0)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("the saved state is damaged, or is of another level or version"));
  return read_state(arena, bytes);
}
