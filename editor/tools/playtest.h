/* A workbench's play-test, free of the toolkit. It plays a snapshot, and never touches the
 * document; when that changes, it goes on from the same state in a new session. While it runs, it
 * drives the workbench's camera. Main thread only.
 *
 * Signals:
 *   changed   the mode, an option or the session
 *   ticked    a tick has run, whose events are in session->client->events */
#pragma once

#include "render/figure.h"
#include "sim/session.h"
#include "tools/pilot.h"
#include "tools/stager.h"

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

/* One frame of play, between two ticks. Layers add to its figures and its sketch. */
typedef struct {
  double time;   /* in seconds of play, which stand still in a pause and run on across edits */
  CwVec3 feet;   /* the player's */
  CwMuzzle eyes; /* with the mouse's latest movement */
  CwVec3 aimed_at;
  CwCamera camera;
  GArray *actors;  /* CwActor */
  GArray *figures; /* CwFigure */
  CwSketch *sketch;
} CwPlayFrame;

/* Whatever shows or sounds a run, and changes nothing in it. A new one is a file and a line in
 * play_frame.c. Its state is `state_size` zeroed bytes from Play to Stop. Any function may be NULL.
 */
typedef struct {
  size_t state_size;
  /* Each event that the client shows, once, after its tick. */
  void (*hear)(void *state, CwPlaytest *playtest, const CwEvent *event);
  /* Once a frame, after the camera is placed. */
  void (*show)(void *state, CwPlaytest *playtest, CwPlayFrame *frame);
  void (*clear)(void *state);
  void (*ticked)(void *state, CwPlaytest *playtest); /* after each tick's events */
} CwPlayLayer;

extern const CwPlayLayer cw_figure_layer, cw_swarm_layer, cw_theatre_layer, cw_truth_layer;

/* Read the members down to `frame` freely, and change them through the functions. */
struct _CwPlaytest {
  GObject parent;
  CwWorkbench *workbench; /* which owns it */
  CwPlayMode mode;
  CwValue *options;      /* all of cw_playtest_fields and cw_link_fields */
  CwId start;            /* the chosen player start; 0 for the first */
  CwSession *session;    /* NULL while it is stopped */
  CwRecording *replayed; /* NULL unless it is a replay */
  CwRecording *last;     /* of the session before */
  double time;           /* at the last tick */
  CwPilot pilot;         /* the window feeds it */
  CwPlayFrame frame;

  CwStager stager;             /* while it waits, a session stands still */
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
  GPtrArray *layers;
};

/* view, speed, invulnerable, overlays and truth. */
extern const CwField cw_playtest_fields[];

/* The workbench's play-test, which is made at the first call. */
CwPlaytest *cw_playtest_of(CwWorkbench *workbench);

/* Takes the value over. NULL is the default. */
void cw_playtest_set_option(CwPlaytest *playtest, const char *name, CwValue *value);
void cw_playtest_set_start(CwPlaytest *playtest, CwId start);
CwPlayView cw_playtest_view(const CwPlaytest *playtest);
void cw_playtest_next_view(CwPlaytest *playtest);

/* These three tell the user why they can't. If there is much to bake, they begin once a job has. */
void cw_playtest_play(CwPlaytest *playtest);
void cw_playtest_play_from_pointer(CwPlaytest *playtest);
void cw_playtest_replay(CwPlaytest *playtest, const CwRecording *recording);
void cw_playtest_set_paused(CwPlaytest *playtest, bool paused);
/* Pauses, and runs one tick. */
void cw_playtest_step(CwPlaytest *playtest);
void cw_playtest_stop(CwPlaytest *playtest);
/* That of the run under way or, if that is still empty, of the last; NULL if there is none. */
const CwRecording *cw_playtest_recording(CwPlaytest *playtest);

/* Once a frame, after all input: runs the ticks that are due, up to a limit, and composes. */
void cw_playtest_advance(CwPlaytest *playtest, double seconds);
/* In the isometric view: a click at a pixel, and turning and zooming the camera. */
void cw_playtest_click(CwPlaytest *playtest, double x, double y);
void cw_playtest_steer_camera(CwPlaytest *playtest, double turn, double zoom);
/* Whether the workbench's camera is still the player's. */
bool cw_playtest_has_camera(const CwPlaytest *playtest);

/* How far round the player, in the isometric view, whatever hides the player fades. */
#define CW_PLAY_CLEARING 2.6
