/* One open level: its workbench, and the services that follow it. None of them knows the session.
 * Whoever may use one while being destroyed holds a reference to the session. Main thread only. */
#pragma once

#include "play/effects_player.h"
#include "play/script_log.h"
#include "play/signal_log.h"
#include "play/swarm_view.h"
#include "play/trials.h"
#include "session/comparison.h"
#include "session/jump_arc.h"
#include "session/shooter.h"
#include "session/surfaces.h"

#define CW_TYPE_SESSION cw_session_get_type()
G_DECLARE_FINAL_TYPE(CwSession, cw_session, CW, SESSION, GObject)

/* Each may use those above it. */
struct _CwSession {
  GObject parent;
  CwWorkbench *workbench;
  CwNavigator *navigator;
  CwPlaytest *playtest;
  CwSwarmView *swarm_view;
  CwTrials *trials;
  CwEffectsPlayer *effects;
  CwSignalLog log;
  CwScriptLog script_log;
  CwSurfaces *surfaces;
  CwJumpArc jump_arc;
  CwShooter shooter;
  CwComparison *comparison;

  CwPlayLayer truth;
  bool shows_conflicts;
  CwLevel *outlined; /* as it was when its outlines were drawn */
};

CwSession *cw_session_new(CwDocument *document, const CwTool *tool);
