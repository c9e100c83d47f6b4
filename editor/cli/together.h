/* What `serve` and `play --join` share. */
#pragma once

#include "cli/verb.h"
#include "net/guest.h"

#define CW_PASSWORD_FLAG                                                                           \
  { "password", CW_FIELD_TEXT, N_("Password"), N_("Of a shared game; or set CAUSEWAY_PASSWORD") }
#define CW_TIMEOUT_FLAG                                                                            \
  {                                                                                                \
    "timeout", CW_FIELD_NUMBER, N_("Timeout"),                                                     \
        N_("How long the other end of a shared game may be silent"),                               \
        G_STRINGIFY(CW_USUAL_TIMEOUT), 0.5, 3600, "s"                                              \
  }

/* Empty if there is none. */
const char *cw_call_password(const CwCall *call);
void cw_call_report_outcome(CwCall *call, int outcome, double seconds);
/* `players`, and the outcome. */
void cw_call_report_scores(CwCall *call, const CwScoreboard *board);

/* Keeps ticks to real time. */
typedef struct {
  int64_t last;
  double owed; /* the seconds that no tick has been run for */
} CwPacer;

/* Waits until a tick is due or a message comes, and returns the seconds since its last call. */
double cw_pacer_wait(CwPacer *pacer, CwTransport *transport);
/* True if a tick is due, which the caller then runs. */
bool cw_pacer_take_tick(CwPacer *pacer);

/* Whether Ctrl+C was pressed. It is the usual way to end a shared game, so the verb won't fail. */
bool cw_call_take_interrupt(CwCall *call);
