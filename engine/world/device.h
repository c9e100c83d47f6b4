/* What a part's actions do to it. Play and the solver share these rules. Any thread may call. */
#pragma once

#include "world/entity.h"

G_BEGIN_DECLS

typedef enum {
  CW_DEVICE_ENABLED = 1 << 0,
  /* Open, on, shown, running or occupied; of a lift, at its far end or bound there. */
  CW_DEVICE_ON = 1 << 1,
  CW_DEVICE_LOCKED = 1 << 2,
  CW_DEVICE_ALERT = 1 << 3,
  CW_DEVICE_DONE = 1 << 4, /* taken, broken or all dead */
  /* A lift is under way, a timer begins again, or a spawner has told that it is alert. */
  CW_DEVICE_BUSY = 1 << 5,
  CW_DEVICE_WON = 1 << 6,
  CW_DEVICE_LOST = 1 << 7,
} CwDeviceFlag;

/* The state of a part that wires can change. */
typedef struct {
  uint16_t flags, count;
} CwDevice;

static inline bool cw_device_is(CwDevice device, unsigned flags) {
  return (device.flags & flags) == flags;
}
static inline void cw_device_set(CwDevice *device, unsigned flags, bool on) {
  device->flags = (uint16_t)(on ? device->flags | flags : device->flags & ~flags);
}

CwDevice cw_device_initial(const CwPart *part);
/* True if that brings a counter to its count. */
bool cw_device_act(CwDevice *device, const CwPart *part, CwSignal action);

/* Whether a live prop is there. */
static inline bool cw_device_is_present(CwDevice device) {
  return cw_device_is(device, CW_DEVICE_ON) && !cw_device_is(device, CW_DEVICE_DONE);
}
/* A flat, walkable prop, such as a bridge: paths cross it while it is there, and not once it isn't.
 */
bool cw_part_is_floor(const CwPart *part);
/* Whether the zone of a door or a live prop is closed. */
bool cw_device_shuts(CwDevice device, const CwPart *part);
static inline bool cw_part_starts_shut(const CwPart *part) {
  return cw_device_shuts(cw_device_initial(part), part);
}

G_END_DECLS
