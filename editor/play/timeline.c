#include "play/timeline.h"

static void clear_moment(void *moment) {
  g_free(((CwMoment *)moment)->text);
}

GArray *cw_moments_new(void) {
  GArray *moments = g_array_new(FALSE, FALSE, sizeof(CwMoment));
  g_array_set_clear_func(moments, clear_moment);
  return moments;
}

/* Its text is NULL for what isn't worth a mark. */
static CwMoment moment_of(const CwSim *sim, const CwEvent *event) {
  uint32_t tick = sim->tick;
  if (event->kind == CW_EVENT_WON)
    return (CwMoment){tick, CW_MOMENT_WON, g_strdup(_("Won"))};
  if (event->kind == CW_EVENT_LOST || (event->kind == CW_EVENT_DEATH && event->actor < 0))
    return (CwMoment){tick, CW_MOMENT_LOST, g_strdup(_("Lost"))};
  if (event->kind == CW_EVENT_DAMAGE && event->actor < 0)
    return (CwMoment){tick, CW_MOMENT_HURT,
                      g_strdup_printf(_("%.0f damage taken (%s)"), event->amount, event->name)};
  if (event->kind == CW_EVENT_DEATH && event->other < 0)
    return (CwMoment){tick, CW_MOMENT_KILL, g_strdup(_("A kill"))};
  if (event->kind != CW_EVENT_SIGNAL)
    return (CwMoment){0};
  g_autofree char *name = cw_part_name(cw_arena_part(sim->arena, event->subject));
  return (CwMoment){tick, CW_MOMENT_LOGIC, g_strdup_printf("%s: %s", name, event->name)};
}

void cw_moments_note(GArray *moments, const CwSim *sim) {
  if (moments->len > 0 && g_array_index(moments, CwMoment, moments->len - 1).tick >= sim->tick)
    return;
  CwMoment best = {0};
  CW_EACH_RECORD (CwEvent, event, sim->events) {
    CwMoment moment = moment_of(sim, event);
    bool is_better = moment.text && (!best.text || moment.kind > best.kind);
    g_free(is_better ? best.text : moment.text);
    best = is_better ? moment : best;
  }
  if (best.text)
    g_array_append_val(moments, best);
}

void cw_moments_forget_after(GArray *moments, uint32_t tick) {
  while (moments->len > 0 && g_array_index(moments, CwMoment, moments->len - 1).tick > tick)
    g_array_set_size(moments, moments->len - 1);
}

const CwMoment *cw_moment_near(const GArray *moments, double tick, double reach) {
  const CwMoment *best = NULL;
  CW_EACH_RECORD (CwMoment, moment, moments)
    if (fabs(moment->tick - tick) <= reach && (!best || moment->kind > best->kind))
      best = moment;
  return best;
}
