/* The layer that marks each impact: a flash, and on the level a hole that stays for a while. */
#include "tools/playtest.h"

#include "tools/preview.h"

#define MOST_MARKS 400
#define FLASH_SECONDS 0.18
#define HOLE_SECONDS 20.0

typedef struct {
  struct Mark {
    CwVec3 at, normal;
    double time;
    bool stays;
  } marks[MOST_MARKS];
  size_t count;
} Marks;

static void hear(void *state, CwPlaytest *playtest, const CwEvent *event) {
  Marks *marks = state;
  if (event->kind != CW_EVENT_IMPACT)
    return;
  bool liquid = cw_catalog_material(playtest->session->arena->level->catalog,
                                    g_quark_try_string(event->material))
                    ->liquid;
  marks->marks[marks->count++ % MOST_MARKS] =
      (struct Mark){event->at, event->normal, playtest->time, event->other == CW_NOBODY && !liquid};
}

static void show(void *state, CwPlaytest *playtest, CwPlayFrame *frame) {
  const Marks *marks = state;
  for (size_t i = 0; i < MIN(marks->count, MOST_MARKS); i++) {
    const struct Mark *mark = &marks->marks[i];
    double age = frame->time - mark->time;
    if (mark->stays && age < HOLE_SECONDS)
      cw_preview_spot(frame->sketch, mark->at, mark->normal, 0.035,
                      0x14100c00U | (uint32_t)(220 * MIN(1, HOLE_SECONDS - age)));
    if (age < FLASH_SECONDS)
      cw_sketch_line(frame->sketch, cw_pen(0xffe9a8ff, 3, CW_DEPTH_HIDDEN),
                     cw_add(mark->at, cw_scale(mark->normal, age)),
                     cw_add(mark->at, cw_scale(mark->normal, 0.12 + 1.5 * age)));
  }
}

const CwPlayLayer cw_mark_layer = {sizeof(Marks), hear, show};
