#include "cli/together.h"

#include "base/clock.h"
#include "sim/logic/outcome.h"

#define TICK_SECONDS (1.0 / CW_TICK_RATE)
/* The rest of a longer stall is never made up for. */
#define MOST_OWED 2.0

const char *cw_call_password(const CwCall *call) {
  const char *inherited = g_getenv("CAUSEWAY_PASSWORD");
  return inherited && !cw_value_get(call->flags, CW_KEY_PASSWORD)
             ? inherited
             : cw_value_get_text(call->flags, CW_KEY_PASSWORD);
}

void cw_call_report_outcome(CwCall *call, int outcome, double seconds) {
  cw_value_set_text(call->result, "outcome", cw_outcome_name((CwOutcome)outcome));
  cw_value_set(call->result, "outcome_time",
               outcome != CW_OUTCOME_NONE ? cw_value_new_number(seconds) : cw_value_new_null());
  if (outcome != CW_OUTCOME_NONE)
    g_string_append_printf(call->text,
                           outcome == CW_OUTCOME_WON ? _("Outcome     won after %.2f s\n")
                                                     : _("Outcome     lost after %.2f s\n"),
                           seconds);
}

void cw_call_report_scores(CwCall *call, const CwScoreboard *board) {
  cw_call_report_outcome(call, board->outcome, board->ticks * TICK_SECONDS);
  CwValue *list = cw_value_new_list();
  CW_EACH_RECORD (CwScore, score, board->scores) {
    CwValue *map = cw_value_new_map();
    cw_value_set_number(map, "number", score->number);
    cw_value_set_point(map, "at", score->at);
    cw_value_set_number(map, "health", score->health);
    cw_value_set_number(map, "shots", score->shots);
    cw_value_append(list, map);
    g_string_append_printf(
        call->text, _("Player %-4d at %.10g,%.10g,%.10g with %.0f health; shots: %d\n"),
        score->number, score->at.x, score->at.y, score->at.z, ceil(score->health), score->shots);
  }
  cw_value_set(call->result, "players", list);
}

double cw_pacer_wait(CwPacer *pacer, CwTransport *transport) {
  if (!pacer->last)
    pacer->last = g_get_monotonic_time();
  int64_t last = pacer->last;
  transport->wait(transport, TICK_SECONDS - pacer->owed - cw_seconds_since(&last));
  double seconds = cw_seconds_since(&pacer->last);
  pacer->owed = MIN(pacer->owed + seconds, MOST_OWED);
  return seconds;
}

bool cw_pacer_take_tick(CwPacer *pacer) {
  bool is_due = pacer->owed >= TICK_SECONDS;
  pacer->owed -= is_due ? TICK_SECONDS : 0;
  return is_due;
}

bool cw_call_take_interrupt(CwCall *call) {
  return g_atomic_int_compare_and_exchange(&call->progress->cancelled, 1, 0);
}
