#include "bots/gates.h"

#include "base/heap.h"

#define LEAP_WEIGHT 1e6 /* more than any number of gates */

bool cw_part_yields(const CwPart *part, CwDevice device) {
  if (part->type != &cw_door_type)
    return !cw_part_is_floor(part) && cw_part_number(part, CW_KEY_HEALTH) > 0;
  return !*cw_part_text(part, CW_KEY_KEY) && !cw_device_is(device, CW_DEVICE_LOCKED) &&
         !g_str_equal(cw_part_text(part, CW_KEY_OPENS), "wire");
}

static bool is_leap(const CwMove *move) {
  return move->kind == CW_MOVE_JUMP || move->kind == CW_MOVE_DROP;
}

static CwApproach extended(const CwFloorPlan *plan, CwApproach approach, const CwMove *move) {
  const CwRun met[] = {move->parts, cw_plan_sector(plan, move->to)->parts};
  for (size_t i = 0; i < G_N_ELEMENTS(met); i++)
    CW_EACH_IN_RUN (int, index, plan->parts, met[i]) {
      const CwPart *part = cw_plan_part(plan, *index);
      if (part->type->zone != CW_ZONE_DOOR || *index == approach.last_gate ||
          !cw_part_starts_shut(part) || cw_part_yields(part, cw_device_initial(part)))
        continue;
      approach.gates++;
      approach.last_gate = *index;
    }
  approach.leaps += is_leap(move);
  return approach;
}

static double weight_of(CwApproach approach) {
  return approach.leaps * LEAP_WEIGHT + approach.gates;
}

CwApproach *cw_plan_approaches(const CwFloorPlan *plan) {
  CwApproach *approaches = g_new(CwApproach, plan->sectors->len);
  for (guint i = 0; i < plan->sectors->len; i++)
    approaches[i] = (CwApproach){(int)i == plan->start ? 0 : INT_MAX, 0, -1};
  CwHeap open = {0};
  cw_heap_push(&open, (CwHeapEntry){0, (uint32_t)plan->start});
  while (open.count > 0) {
    int sector = (int)cw_heap_pop(&open);
    CW_EACH_IN_RUN (CwMove, move, plan->moves, cw_plan_sector(plan, sector)->moves) {
      CwApproach approach = extended(plan, approaches[sector], move);
      if (weight_of(approach) >= weight_of(approaches[move->to]))
        continue;
      approaches[move->to] = approach;
      cw_heap_push(&open, (CwHeapEntry){weight_of(approach), (uint32_t)move->to});
    }
  }
  cw_heap_clear(&open);
  return approaches;
}

bool cw_move_is_bypass(const CwFloorPlan *plan, const CwApproach *approaches, const CwMove *move) {
  return is_leap(move) &&
         approaches[move->to].gates > extended(plan, approaches[move->from], move).gates;
}
