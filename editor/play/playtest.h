/* A workbench's play-test, free of the toolkit. It plays a snapshot, and never touches the
 * document; when that changes, it goes on from the same state in a new run. While it runs, it
 * drives the workbench's camera. Main thread only.
 *
 * Signals:
 *   changed   the mode, an option or the run
 *   ticked    a tick has run, whose events are in run->client->events */
#pragma once

#include "bots/bot.h"
#include "net/local_run.h"
#include "play/input_controller.h"
#include "play/shared_game.h"
#include "play/timeline.h"
#include "present/cut_away.h"
#include "present/player_animator.h"
#include "sim/arena/live_level.h"
#include "sim/logic/outcome.h"
#include "workbench/arena_loader.h"

#define CW_TYPE_PLAYTEST cw_playtest_get_type()
G_DECLARE_FINAL_TYPE(CwPlaytest, cw_playtest, CW, PLAYTEST, GObject)

typedef enum {
  CW_PLAY_STOPPED,
  CW_PLAY_RUNNING,
  CW_PLAY_PAUSED, /* the editor has the input */
} CwPlayMode;

/* In the order of the `view` option's choices. */
typedef enum {
  CW_PLAY_FIRST_PERSON,
  CW_PLAY_THIRD_PERSON,
  CW_PLAY_ISOMETRIC,
  CW_PLAY_VIEWS,
} CwPlayView;

/* One frame of play, between two ticks. Layers add to its mesh instances and its drawing. */
typedef struct {
  double time;   /* in seconds of play, which stand still in a pause and run on across edits */
  CwVec3 feet;   /* the player's */
  CwMuzzle eyes; /* with the mouse's latest movement */
  CwVec3 aimed_at;
  CwCamera camera;
  CwCutAway cut_away;
  GArray *actors;    /* CwActor */
  GArray *instances; /* CwMeshInstance */
  CwDebugDraw *drawing;
} CwPlayFrame;

/* Whatever else shows or sounds a run, and changes nothing in it. Any function may be NULL. */
typedef struct {
  void *data;
  void (*begin)(void *data);
  /* After each tick, whose events are the client's. */
  void (*ticked)(void *data, CwPlaytest *playtest);
  /* Once a frame, after the camera is placed. */
  void (*show)(void *data, CwPlaytest *playtest, CwPlayFrame *frame);
  /* After a tick that passes unseen, on the way along the timeline. */
  void (*skipped)(void *data, CwPlaytest *playtest);
} CwPlayLayer;

typedef struct CwReadAhead CwReadAhead;

/* Read the members down to `ending_until` freely, and change them through the functions. */
struct _CwPlaytest {
  GObject parent;
  CwWorkbench *workbench;
  CwPlayMode mode;
  CwValue *options;      /* all of cw_playtest_fields and cw_channel_fields */
  CwId start;            /* the chosen player start; 0 for the first */
  CwLocalRun *run;       /* NULL while it is stopped */
  CwSharedGame *shared;  /* NULL unless others may play too; it owns the run then */
  CwRecording *replayed; /* NULL unless it is a replay */
  CwRecording *last;     /* of the run before */
  CwBot *bot;            /* NULL unless one plays; it goes on where a replay of its run ends */
  GArray *moments;       /* CwMoment, of the whole timeline */
  uint32_t sought;       /* the tick that it is on its way to, while there is a `seeker` */
  unsigned seeker;
  double time;                  /* at the last tick */
  CwInputController controller; /* the window feeds it */
  CwPlayFrame frame;
  CwTally ending;      /* of the run, once it is won or lost */
  double ending_until; /* the time up to which that is news */

  CwArenaLoader loader;        /* while it waits, a run stands still */
  CwSetup awaited;             /* how it is to begin then */
  CwRecording *awaited_replay; /* may be NULL */
  double owed;                 /* the seconds since that tick */
  CwPlayer before;
  GArray *actors_before;
  double eye_lag, zoom, bearing;
  struct {
    double time;
    const char *weapon;
  } kicks[16];
  size_t kick_count;
  CwCamera edit_camera, composed_for;
  CwLiveLevel *live; /* for the frame's actors */
  CwAnimator *animator;
  CwPlayerAnimator *player_animator;
  GArray *layers;          /* CwPlayLayer */
  CwReadAhead *read_ahead; /* finds the moments of a replay */
  unsigned clock;          /* keeps a shared game going while no frame is drawn */
  bool has_told_of_edit;
};

/* view, speed, invulnerable, overlays and truth. */
extern const CwField cw_playtest_fields[];

CwPlaytest *cw_playtest_new(CwNavigator *navigator);
/* Its data must last for as long as anything is played. */
void cw_playtest_add_layer(CwPlaytest *playtest, CwPlayLayer layer);

/* Takes the value over. NULL is the default. */
void cw_playtest_set_option(CwPlaytest *playtest, const char *name, CwValue *value);
void cw_playtest_set_start(CwPlaytest *playtest, CwId start);
CwPlayView cw_playtest_view(const CwPlaytest *playtest);
void cw_playtest_next_view(CwPlaytest *playtest);

/* These three tell the user why they can't. If there is much to bake, they begin once a job has. */
void cw_playtest_play(CwPlaytest *playtest);
void cw_playtest_play_from_pointer(CwPlaytest *playtest);
void cw_playtest_replay(CwPlaytest *playtest, const CwRecording *recording);
/* The course must be that of the level as it is. */
void cw_playtest_watch(CwPlaytest *playtest, const CwCourse *course, CwSkill skill, uint32_t seed);
/* Takes the game over. It can't be stepped, slowed or edited, and goes on in a pause. */
void cw_playtest_share(CwPlaytest *playtest, CwSharedGame *game);
/* How a run would begin now. */
CwSetup cw_playtest_setup(const CwPlaytest *playtest);
/* The level to show: the document's, or while a shared game runs, the one that is shared. */
const CwLevel *cw_playtest_level(const CwPlaytest *playtest);
/* The user plays on from this tick, in place of a bot or a replay. */
void cw_playtest_take_over(CwPlaytest *playtest);
/* In ticks, of the run or the replay. */
uint32_t cw_playtest_length(const CwPlaytest *playtest);
/* Pauses, and goes to a tick of that from the main loop. What came after it is then a replay. */
void cw_playtest_seek(CwPlaytest *playtest, uint32_t tick);
void cw_playtest_set_paused(CwPlaytest *playtest, bool paused);
/* Pauses, and runs one tick. */
void cw_playtest_step(CwPlaytest *playtest);
void cw_playtest_stop(CwPlaytest *playtest);
/* That of the run under way or, if that is still empty, of the last; NULL if there is none. */
const CwRecording *cw_playtest_recording(CwPlaytest *playtest);

/* Once a frame, after all input: runs the ticks that are due, up to a limit, and composes. */
void cw_playtest_advance(CwPlaytest *playtest, double seconds);
/* Makes the frame again, after `seconds` of play. For a layer whose options have changed. */
void cw_playtest_compose(CwPlaytest *playtest, double seconds);
/* In the isometric view: a click at a pixel, and turning and zooming the camera. */
void cw_playtest_click(CwPlaytest *playtest, double x, double y);
void cw_playtest_steer_camera(CwPlaytest *playtest, double turn, double zoom);
/* What the frame's actors meet, until the next frame. */
CwScene cw_playtest_scene(const CwPlaytest *playtest);
/* Whether the run has just been won or lost. In a level with a goal it pauses then. */
static inline bool cw_playtest_has_ended(const CwPlaytest *playtest) {
  return playtest->run && playtest->time < playtest->ending_until;
}
/* Whether the workbench's camera is still the player's. */
bool cw_playtest_has_camera(const CwPlaytest *playtest);

/* How far round the player, outdoors in the isometric view, whatever hides the player fades. */
#define CW_PLAY_CLEARING 2.6

/* For playtest.c: the frames' beginning and end, and the last tick's events. */
void cw_play_frames_begin(CwPlaytest *playtest);
void cw_play_frames_end(CwPlaytest *playtest);
void cw_play_frames_hear(CwPlaytest *playtest);

/* Between playtest.c and seeking.c. The last forgets the replay or the bot that would play on. */
void cw_playtest_show_anew(CwPlaytest *playtest);
void cw_playtest_finish_seeking(CwPlaytest *playtest);
void cw_playtest_read_ahead(CwPlaytest *playtest);
void cw_playtest_drop_future(CwPlaytest *playtest);
