/* Timers: each fires a while after it is started. */
#include "sim/logic/signals.h"

typedef struct {
  int part;
  int left; /* ticks */
} Timer;

static void start(CwSim *sim, void *timers, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_timer_type, &i);) {
    g_autofree char *key = cw_sim_part_key(sim, i);
    g_array_append_vals(
        timers, &(Timer){i, (int)fmax(0, fmin(INT32_MAX, cw_value_get_number(carried, key)))}, 1);
  }
}

static void step(CwSim *sim, void *timers) {
  CW_EACH_RECORD (Timer, timer, timers) {
    CwDevice *device = cw_sim_device(sim, timer->part);
    const CwPart *part = cw_arena_part(sim->arena, timer->part).part;
    if (cw_device_is(*device, CW_DEVICE_BUSY))
      timer->left = cw_arena_ticks(sim->arena, cw_part_number(part, CW_KEY_SECONDS));
    cw_device_set(device, CW_DEVICE_BUSY, false);
    if (!cw_device_is(*device, CW_DEVICE_ON) || --timer->left > 0)
      continue;
    cw_device_set(device, CW_DEVICE_ON | CW_DEVICE_BUSY, cw_part_bool(part, CW_KEY_REPEATS));
    cw_sim_emit(sim, timer->part, CW_SIGNAL_FIRED, CW_NOBODY);
  }
}

static void carry(const CwSim *sim, const void *timers, CwValue *map) {
  CW_EACH_RECORD (Timer, timer, timers) {
    g_autofree char *key = cw_sim_part_key(sim, timer->part);
    cw_value_set_number(map, key, timer->left);
  }
}

static uint64_t hash_timers(const void *timers, uint64_t hash) {
  CW_EACH_RECORD (Timer, timer, timers)
    hash = cw_hash_bits(hash, (uint32_t)timer->left);
  return hash;
}

const CwSystem cw_timer_system = {"timers", sizeof(Timer), start, .step = step, carry, hash_timers};
