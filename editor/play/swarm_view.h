/* How a workbench shows swarms: the overlays, the NPC that was clicked, and the heat maps and stuck
 * places of the last run. It also runs the swarm preview: a swarm in the edit view, which chases a
 * target while the level is edited, and never touches the document. Main thread only.
 *
 * Signals:
 *   changed   an option, the swarm preview's mode, or what is known of the run */
#pragma once

#include "document/checks/problem.h"
#include "play/playtest.h"
#include "sim/npc/heat.h"

#define CW_TYPE_SWARM_VIEW cw_swarm_view_get_type()
G_DECLARE_FINAL_TYPE(CwSwarmView, cw_swarm_view, CW, SWARM_VIEW, GObject)

typedef struct {
  CwSim *sim; /* NULL unless one is under way */
  bool paused;
  CwVec3 target;
  GArray *instances; /* CwMeshInstance */

  CwValue *drops; /* the spawners' fields */
  bool with_spawners;
  CwLevel *followed;    /* what it was last made from */
  CwArenaLoader loader; /* while it waits, the swarm runs on in the level as it was */
  CwAnimator *animator;
  CwCamera composed_for;
  unsigned timer;
  int64_t last_time;
} CwSwarmPreview;

/* Read the members down to `preview` freely, and change them through the functions. */
struct _CwSwarmView {
  GObject parent;
  CwWorkbench *workbench;
  CwValue *options;    /* all of cw_swarm_view_fields */
  CwActorId picked;    /* may be CW_NOBODY */
  CwHeat *heat;        /* NULL before the first run */
  GPtrArray *problems; /* CwProblem, for where NPCs stuck */
  CwSwarmPreview preview;

  CwPlaytest *playtest;
  CwLevel *shown;
  CwLiveLevel *live;
};

/* slots, routes, velocities, neighbours and heat. */
extern const CwField cw_swarm_view_fields[];

CwSwarmView *cw_swarm_view_new(CwPlaytest *playtest);

/* Takes the value over. NULL is the default. */
void cw_swarm_view_set_option(CwSwarmView *view, const char *name, CwValue *value);
/* That of the play-test or else of the swarm preview; NULL if neither is under way. */
const CwSim *cw_swarm_view_sim(const CwSwarmView *view);
/* The NPC under the pointer, or CW_NOBODY. */
CwActorId cw_swarm_view_npc_under(const CwSwarmView *view, const CwPointer *pointer);
void cw_swarm_view_pick(CwSwarmView *view, CwActorId actor);
/* Drops the heat maps and the problems. */
void cw_swarm_view_forget(CwSwarmView *view);
/* The level to draw: as it is played, and without the props that are mesh instances now. It lasts
 * until the next call.
 */
const CwLevel *cw_swarm_view_level(CwSwarmView *view, const CwLevel *level);

/* Adds a spawner's NPCs, and begins a swarm preview if there is none. Tells the user of a failure.
 */
void cw_swarm_preview_drop(CwSwarmView *view, const CwValue *spawner, bool with_spawners);
void cw_swarm_preview_move_target(CwSwarmView *view, CwVec3 target);
void cw_swarm_preview_set_paused(CwSwarmView *view, bool paused);
void cw_swarm_preview_stop(CwSwarmView *view);
/* A timer calls this while it runs. */
void cw_swarm_preview_advance(CwSwarmView *view, int ticks);

/* For swarm_preview.c, and from it. */
void cw_swarm_view_note(CwSwarmView *view, const CwSim *sim);
void cw_swarm_view_draw(const CwSwarmView *view, CwDebugDraw *drawing);
void cw_swarm_view_publish(CwSwarmView *view);
void cw_swarm_preview_compose(CwSwarmView *view);
void cw_swarm_preview_clear(CwSwarmPreview *preview);
