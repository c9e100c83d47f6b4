/* The verbs of causeway-cli. A new one is a file and a line in main.c.
 *
 * Each runs in a CwTransaction, so it writes all its files or none, and none over an input. */
#pragma once

#include "base/jobs.h"
#include "document/formats.h"
#include "editor_keys.h"
#include "net/recording.h"

typedef struct {
  GPtrArray *operands; /* strings */
  CwValue *flags;      /* checked, with the defaults of `flags` but not of `more_flags` filled in */
  bool json;
  CwProgress *progress; /* drawn on a terminal, and cancelled by Ctrl+C */

  CwValue *result;     /* a map, printed with --json */
  GString *text;       /* printed without it */
  GPtrArray *warnings; /* owned sentences, for standard error and the result's `warnings` */
  int status;          /* 0, unless the verb sets it */
  CwLevel *level;      /* the one that it worked on, or NULL */
  char *operations;    /* those that `edit` has read, since a verb may be run again */
} CwCall;

typedef struct {
  const char *name, *operands, *summary;
  unsigned least_operands, most_operands;
  /* A field `voxel_height` is the flag --voxel-height, and `output` is also -o. Either may be NULL.
   */
  const CwField *flags, *more_flags;
  bool (*run)(CwCall *call, GError **error);
  void (*append_help)(GString *text); /* may be NULL */
} CwVerb;

/* Fails as wrong usage does, with exit status 2. */
#define cw_fail_usage(call, error, ...)                                                            \
  ((call)->status = 2, cw_fail(error, CW_ERROR_INVALID, __VA_ARGS__))

/* Fills the call's operands, flags and `json` from what follows the verb. */
bool cw_call_parse(CwCall *call, const CwVerb *verb, char **arguments, GError **error);
char *cw_verb_help(const CwVerb *verb);
/* One line for each field, with its help, range and default. */
void cw_append_field_help(GString *text, const CwField *fields, bool as_flags);

/* Draws the progress on standard error, if that is a terminal, and catches Ctrl+C. */
void cw_watch_start(CwProgress *progress, const char *label);
void cw_watch_stop(void);

/* Warns of the level's missing and broken files and of limits that it passes, and keeps the verb
 * from writing over any of its files. */
void cw_call_use_level(CwCall *call, const CwLevel *level);
/* cw_level_open(), and then that. `options` may be NULL. */
CwLevel *cw_call_open(CwCall *call, const char *path, const CwImportOptions *options,
                      GError **error);

/* Prints a line, and returns it as a map with `message` and `at`. The place may be NULL. */
CwValue *cw_call_note(CwCall *call, const char *prefix, const char *message, const CwVec3 *at);

/* Saves a recording in the folder of the `record` flag, if there is one, and gives `item` its path
 * or null as `recording`. */
bool cw_call_record(CwCall *call, CwValue *item, const CwRecording *recording, const char *stem,
                    GError **error);

/* An empty level, as those flags ask for it, to be saved as the first operand. */
extern const CwField cw_new_level_flags[];
CwLevel *cw_call_new_level(CwCall *call, GError **error);

#define CW_OUTPUT_FLAG(help)                                                                       \
  { "output", CW_FIELD_FILE, N_("Output"), help, .required = true }
#define CW_AGENT_FLAG                                                                              \
  { "agent", CW_FIELD_TEXT, N_("Agent"), N_("The agent whose navmesh is meant"), "default" }
#define CW_PATH_FLAG                                                                               \
  {                                                                                                \
    "path", CW_FIELD_FILE, N_("Path"),                                                             \
        N_("The file that these are versions of, if they lie elsewhere")                           \
  }
#define CW_THREADS_FLAG                                                                            \
  { "threads", CW_FIELD_INTEGER, N_("Threads"), N_("0 is one for each processor"), "0", 0, 256 }

extern const CwVerb cw_new_verb, cw_edit_verb, cw_import_verb, cw_info_verb, cw_export_verb;
extern const CwVerb cw_generate_verb, cw_project_verb, cw_uses_verb;
extern const CwVerb cw_merge_verb, cw_diff_verb, cw_git_setup_verb;
/* Only where the editor is built. */
extern const CwVerb cw_render_verb;
extern const CwVerb cw_bake_verb, cw_path_verb, cw_why_verb, cw_check_verb, cw_solve_verb;
extern const CwVerb cw_serve_verb;
extern const CwVerb cw_spread_verb, cw_play_verb, cw_trial_verb, cw_explore_verb;
