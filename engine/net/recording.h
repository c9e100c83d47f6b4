/* All that it takes to repeat a run on the same level: how it began, and each change of input or
 * channel. docs/formats/recording.md describes the file. */
#pragma once

#include "net/channel.h"
#include "sim/player/player.h"

G_BEGIN_DECLS

#define CW_RECORDING_EXTENSION ".cwrun"
#define CW_LONGEST_RUN 604800 /* seconds */

/* Holds from its tick until the next one's. */
typedef struct {
  uint32_t tick;
  CwInput input;
  CwChannelSettings channel;
} CwCue;

typedef struct {
  CwSetup setup; /* owns its state */
  GArray *cues;  /* CwCue, in order; the first is at tick 0 */
  uint32_t ticks;
  char state_hash[17]; /* after the last tick; empty for a file of inputs alone */
  bool has_pushes;     /* the player has pushed a prop, as none could in version 1 */
  bool has_npcs;       /* they followed the rules of version 3 */
} CwRecording;

/* latency, jitter, loss and predict. */
extern const CwField cw_channel_fields[];
/* `channel`, with those of the fields that are in `values`. */
CwChannelSettings cw_channel_settings_with(CwChannelSettings channel, const CwValue *values);
CwValue *cw_channel_settings_values(CwChannelSettings channel);

CwRecording *cw_recording_new(const CwSetup *setup, CwChannelSettings channel);
CwRecording *cw_recording_copy(const CwRecording *recording);
void cw_recording_free(CwRecording *recording);

/* Makes it one tick longer. */
void cw_recording_add(CwRecording *recording, CwInput input, CwChannelSettings channel);
const CwCue *cw_recording_cue(const CwRecording *recording, uint32_t tick);

/* Why a replay may have ended in another state. Translated, with no capital or full stop. */
const char *cw_recording_why_differs(const CwRecording *recorded, const CwRecording *replayed);

char *cw_recording_format(const CwRecording *recording);
bool cw_recording_save(const CwRecording *recording, const char *path, GError **error);
/* These also read a file of inputs alone. Errors name the file, the line and the cause. */
CwRecording *cw_recording_parse(const char *text, const char *name, GError **error);
CwRecording *cw_recording_load(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRecording, cw_recording_free)

G_END_DECLS
