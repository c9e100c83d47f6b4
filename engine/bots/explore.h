/* Looks for ways to break a level. A bot plays it through, and from each new place that it comes to
 * the player's body is moved toward all that hasn't been visited. docs/bots.md has the limits. Any
 * thread may call. */
#pragma once

#include "bots/course.h"
#include "net/recording.h"
#include "sim/logic/outcome.h"

typedef enum {
  CW_EXPLOIT_ESCAPE, /* leaves the world */
  CW_EXPLOIT_TRAP,   /* has no way out but death */
  CW_EXPLOIT_SKIP,   /* gets behind a gate that is shut */
  CW_EXPLOIT_KINDS,
} CwExploitKind;

/* Each has been played, in a whole simulation. */
typedef struct {
  CwExploitKind kind;
  CwVec3 at;
  CwId entity; /* the gate, or 0 */
  char *message;
  CwRecording *recording;
  CwOutcome outcome; /* of that */
} CwExploit;

typedef struct {
  GArray *exploits;   /* CwExploit */
  GArray *havens;     /* CwVec3: where the player can get to and NPCs can't */
  GPtrArray *caveats; /* sentences on what wasn't explored */
  guint places;
} CwExploration;

/* The course must be one that `explores`. Fails only when cancelled. */
CwExploration *cw_explore(const CwCourse *course, CwProgress *progress, GError **error);
void cw_exploration_free(CwExploration *exploration);

/* escape, trap or skip. */
const char *cw_exploit_name(CwExploitKind kind);
void cw_draw_havens(CwDebugDraw *drawing, const CwExploration *exploration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwExploration, cw_exploration_free)
