#include "world/device.h"

/* In metres. */
#define THICKEST_FLOOR 0.5
#define NARROWEST_FLOOR 0.9

CwDevice cw_device_initial(const CwPart *part) {
  static const char *const keys[] = {CW_KEY_OPEN, CW_KEY_ON, CW_KEY_SHOWN, CW_KEY_RUNNING};
  const CwField *fields = part->type->schema.fields;
  CwDevice device = {0};
  cw_device_set(&device, CW_DEVICE_ENABLED,
                !cw_fields_find(fields, CW_KEY_ENABLED) || cw_part_bool(part, CW_KEY_ENABLED));
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (cw_fields_find(fields, keys[i]))
      cw_device_set(&device, CW_DEVICE_ON, cw_part_bool(part, keys[i]));
  if (part->type == &cw_door_type)
    cw_device_set(&device, CW_DEVICE_LOCKED, cw_part_bool(part, CW_KEY_LOCKED));
  if (part->type == &cw_timer_type)
    cw_device_set(&device, CW_DEVICE_BUSY, cw_device_is(device, CW_DEVICE_ON));
  if (part->type == &cw_spawner_type) {
    cw_device_set(&device, CW_DEVICE_ON, !cw_part_bool(part, CW_KEY_DORMANT));
    cw_device_set(&device, CW_DEVICE_ALERT,
                  !cw_part_bool(part, CW_KEY_WAIT) && !*cw_part_text(part, CW_KEY_PATROL));
  }
  return device;
}

bool cw_device_act(CwDevice *device, const CwPart *part, CwSignal action) {
  static const struct {
    unsigned sets, clears;
  } effects[CW_SIGNAL_LOSE + 1] = {
      [CW_SIGNAL_ON] = {CW_DEVICE_ON},
      [CW_SIGNAL_OFF] = {0, CW_DEVICE_ON},
      [CW_SIGNAL_ENABLE] = {CW_DEVICE_ENABLED},
      [CW_SIGNAL_DISABLE] = {0, CW_DEVICE_ENABLED},
      [CW_SIGNAL_OPEN] = {CW_DEVICE_ON},
      [CW_SIGNAL_CLOSE] = {0, CW_DEVICE_ON},
      [CW_SIGNAL_LOCK] = {CW_DEVICE_LOCKED},
      [CW_SIGNAL_UNLOCK] = {0, CW_DEVICE_LOCKED},
      [CW_SIGNAL_START] = {CW_DEVICE_ON},
      [CW_SIGNAL_STOP] = {0, CW_DEVICE_ON},
      [CW_SIGNAL_ROUSE] = {CW_DEVICE_ON | CW_DEVICE_ALERT},
      [CW_SIGNAL_SHOW] = {CW_DEVICE_ON},
      [CW_SIGNAL_HIDE] = {0, CW_DEVICE_ON},
      [CW_SIGNAL_WIN] = {CW_DEVICE_WON},
      [CW_SIGNAL_LOSE] = {CW_DEVICE_LOST},
  };
  cw_device_set(device, effects[action].sets, true);
  cw_device_set(device, effects[action].clears, false);
  if (action == CW_SIGNAL_TOGGLE)
    device->flags ^= CW_DEVICE_ON;
  if (action == CW_SIGNAL_GO && !cw_device_is(*device, CW_DEVICE_BUSY))
    device->flags ^= CW_DEVICE_ON | CW_DEVICE_BUSY;
  if (action == CW_SIGNAL_START && part->type == &cw_timer_type)
    cw_device_set(device, CW_DEVICE_BUSY, true);
  if (action == CW_SIGNAL_RESET)
    device->count = 0;
  if (action != CW_SIGNAL_ADD || device->count >= cw_part_number(part, CW_KEY_COUNT))
    return false;
  return ++device->count == cw_part_number(part, CW_KEY_COUNT);
}

bool cw_part_is_floor(const CwPart *part) {
  if (part->type != &cw_live_prop_type || !part->model ||
      part->model->navigation != CW_NAVIGATION_WALKABLE)
    return false;
  CwBox box = cw_transform_box(&part->transform, cw_part_box(part));
  CwVec3 size = cw_subtract(box.high, box.low);
  return size.y <= THICKEST_FLOOR && MIN(size.x, size.z) >= NARROWEST_FLOOR;
}

bool cw_device_shuts(CwDevice device, const CwPart *part) {
  if (part->type == &cw_live_prop_type)
    return cw_device_is_present(device) != cw_part_is_floor(part);
  return !cw_device_is(device, CW_DEVICE_ON) || cw_device_is(device, CW_DEVICE_LOCKED);
}
