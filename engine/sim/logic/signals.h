/* The state of every part that wires can change, and the signals on their way along wires. Other
 * systems emit events, and watch their own parts' devices for what actions did. */
#pragma once

#include "sim/sim.h"
#include "world/device.h"

G_BEGIN_DECLS

/* A wire that would fire more often than this in a tick is in a loop, and rests until the next. */
#define CW_MOST_FIRINGS 100

/* `part` is an index among the arena's. */
CwDevice *cw_sim_device(const CwSim *sim, int part);
/* Whether the devices were carried over from before an edit. */
bool cw_sim_devices_resumed(const CwSim *sim);

/* Tells of an event, and fires its wires. Their actions follow in this tick if the signals' turn is
 * still to come, and otherwise in the next. `by` may be CW_NOBODY. */
void cw_sim_emit(CwSim *sim, int part, CwSignal event, CwActorId by);
void cw_sim_emit_port(CwSim *sim, int part, const CwPort *event, CwActorId by);

/* Does an action that no wire brings. */
void cw_sim_act(CwSim *sim, int part, const CwPort *action);
/* For signals.c, from scripts.c: the action of a script entity. Returns the instructions it took.
 */
int cw_sim_call_script(CwSim *sim, int part, const CwPort *action, CwActorId by);

/* An actor that stands for one of the arena's parts. */
CwActor cw_sim_actor_of(const CwSim *sim, int part, CwActorKind kind);

G_END_DECLS
