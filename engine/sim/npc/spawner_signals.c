/* What wires do to spawners, and what spawners tell them. */
#include "sim/logic/signals.h"
#include "sim/npc/swarm_state.h"

void cw_spawners_obey(CwSwarm *swarm) {
  CW_EACH_RECORD (CwSpawner, spawner, swarm->spawners) {
    CwDevice device = *cw_sim_device(swarm->sim, spawner->part);
    spawner->dormant = !cw_device_is(device, CW_DEVICE_ON);
    spawner->alert |= cw_device_is(device, CW_DEVICE_ALERT);
  }
}

/* A device's count is that of the waves that are dead. One that is stopped sends no more. */
static void report(CwSim *sim, const CwSpawner *spawner) {
  CwDevice *device = cw_sim_device(sim, spawner->part);
  const CwPart *part = cw_arena_part(sim->arena, spawner->part).part;
  if (spawner->alert && spawner->alive > 0 && !cw_device_is(*device, CW_DEVICE_BUSY)) {
    cw_device_set(device, CW_DEVICE_BUSY, true);
    cw_sim_emit(sim, spawner->part, CW_SIGNAL_ALERTED, CW_NOBODY);
  }
  if (spawner->spawned == spawner->alive) {
    cw_device_set(device, CW_DEVICE_DONE, false);
    return;
  }
  double count = cw_part_number(part, CW_KEY_COUNT), waves = cw_part_number(part, CW_KEY_WAVES);
  if (device->count < waves && spawner->spawned - spawner->alive >= (device->count + 1) * count) {
    device->count++;
    cw_sim_emit(sim, spawner->part, CW_SIGNAL_WAVE_DONE, CW_NOBODY);
  }
  bool is_done = spawner->alive == 0 && (spawner->dormant || spawner->spawned >= waves * count);
  if (is_done && !cw_device_is(*device, CW_DEVICE_DONE))
    cw_sim_emit(sim, spawner->part, CW_SIGNAL_ALL_DEAD, CW_NOBODY);
  cw_device_set(device, CW_DEVICE_DONE, is_done);
}

void cw_spawners_report(CwSwarm *swarm) {
  CW_EACH_RECORD (CwSpawner, spawner, swarm->spawners)
    report(swarm->sim, spawner);
}
