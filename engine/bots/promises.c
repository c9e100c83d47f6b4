#include "bots/promises.h"

#define MOST_RUNS 200

CwPlayPromises cw_play_promises(const CwLevel *level) {
  static const char *const keys[] = {CW_KEY_PROMISE_NO_ESCAPES, CW_KEY_PROMISE_NO_TRAPS,
                                     CW_KEY_PROMISE_NO_SKIPS};
  const CwValue *least = cw_value_get(level->settings, CW_KEY_PROMISE_WINS_FROM),
                *most = cw_value_get(level->settings, CW_KEY_PROMISE_WINS_TO);
  const char *skill = cw_value_get_text(level->settings, CW_KEY_PROMISE_SKILL);
  CwPlayPromises promises = {least || most, g_intern_string(*skill ? skill : CW_USUAL_SKILL),
                             least ? cw_value_number(least) / 100 : 0,
                             most ? cw_value_number(most) / 100 : 1};
  for (int kind = 0; kind < CW_EXPLOIT_KINDS; kind++)
    promises.needs_exploring |= promises.rules_out[kind] =
        cw_value_get_bool(level->settings, keys[kind]);
  return promises;
}

bool cw_promise_is_settled(const CwPlayPromises *promises, const GArray *trial) {
  CwEstimate wins = cw_trial_summarise(trial).wins;
  return trial->len >= MOST_RUNS ||
         (trial->len > 0 &&
          (wins.runs == 0 || wins.high < promises->least || wins.low > promises->most ||
           (wins.low >= promises->least && wins.high <= promises->most)));
}

char *cw_promise_breach(const CwPlayPromises *promises, const GArray *trial) {
  CwEstimate wins = cw_trial_summarise(trial).wins;
  if (wins.value >= promises->least && wins.value <= promises->most)
    return NULL;
  g_autofree char *rate = cw_wins_describe(wins), *caveat = cw_trial_caveat(trial);
  g_autofree char *breach = g_strdup_printf(
      _("The level promises that the %s bot wins %g to %g%% of its runs, but its win rate is %s."),
      promises->skill, 100 * promises->least, 100 * promises->most, rate);
  return g_strjoin(" ", breach, caveat, NULL);
}
