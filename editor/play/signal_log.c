#include "play/signal_log.h"

#include "present/outlines.h"

#define MOST_LINES 100
#define MOST_FLASHES 200
#define FLASH_SECONDS 0.9

typedef struct {
  CwVec3 from, to;
  double time;
} Flash;

static void begin(void *data) {
  CwSignalLog *log = data;
  g_ptr_array_set_size(log->lines, 0);
  g_array_set_size(log->flashes, 0);
}

/* Takes the sentence over. */
static void note(CwSignalLog *log, double time, char *taken) {
  g_autofree char *sentence = taken;
  if (log->lines->len == MOST_LINES)
    g_ptr_array_remove_index(log->lines, 0);
  g_ptr_array_add(log->lines, g_strdup_printf(_("%.1f s: %s"), time, sentence));
}

static void hear_wire(CwSignalLog *log, CwPlaytest *playtest, const CwEvent *event) {
  const CwWiring *wiring = playtest->run->arena->wiring;
  const CwWire *wire = cw_wiring_wire(wiring, (guint)event->subject);
  g_autofree char *sentence = cw_wire_describe(wiring, wire);
  if (event->kind == CW_EVENT_LOOP) {
    note(log, playtest->time, g_strdup_printf(_("A loop of wires was cut short. %s"), sentence));
    cw_workbench_tell(playtest->workbench, _("A loop of wires was cut short. %s"), sentence);
    return;
  }
  note(log, playtest->time, g_steal_pointer(&sentence));
  Flash flash = {cw_part_at(cw_wiring_part(wiring, wire->from)),
                 cw_part_at(cw_wiring_part(wiring, wire->to)), playtest->time};
  if (log->flashes->len < MOST_FLASHES)
    g_array_append_val(log->flashes, flash);
}

static void ticked(void *data, CwPlaytest *playtest) {
  CW_EACH_RECORD (CwEvent, event, playtest->run->client->events)
    if (event->kind == CW_EVENT_ACTION || event->kind == CW_EVENT_LOOP)
      hear_wire(data, playtest, event);
}

static void show(void *data, CwPlaytest *playtest, CwPlayFrame *frame) {
  GArray *flashes = ((CwSignalLog *)data)->flashes;
  while (flashes->len > 0 && g_array_index(flashes, Flash, 0).time + FLASH_SECONDS < frame->time)
    g_array_remove_index(flashes, 0);
  CW_EACH_RECORD (Flash, flash, flashes)
    cw_draw_wire_flash(frame->drawing, flash->from, flash->to,
                       1 - (frame->time - flash->time) / FLASH_SECONDS);
}

void cw_signal_log_init(CwSignalLog *log, CwPlaytest *playtest) {
  *log = (CwSignalLog){g_ptr_array_new_with_free_func(g_free),
                       g_array_new(FALSE, FALSE, sizeof(Flash))};
  cw_playtest_add_layer(playtest, (CwPlayLayer){log, begin, ticked, show});
}

void cw_signal_log_clear(CwSignalLog *log) {
  g_ptr_array_unref(log->lines);
  g_array_unref(log->flashes);
}
