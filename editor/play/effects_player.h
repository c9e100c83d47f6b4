/* A workbench's particles and sound, while editing and in play. The sound device is opened when
 * something is first to be heard, and while nothing moves or sounds the effects player does
 * nothing. Main thread only.
 *
 * Signals:
 *   frame   the particles have moved */
#pragma once

#include "audio/soundscape.h"
#include "play/playtest.h"
#include "present/fixtures.h"
#include "present/particles.h"

#define CW_TYPE_EFFECTS_PLAYER cw_effects_player_get_type()
G_DECLARE_FINAL_TYPE(CwEffectsPlayer, cw_effects_player, CW, EFFECTS_PLAYER, GObject)

typedef struct {
  double volume;
  bool hrtf;
  bool listening; /* to placed sounds, from the camera, while editing */
  bool animated;  /* standing emitters move while editing, and not only when one is selected */
} CwEffectsPlayerOptions;

/* Read the members down to `scape` freely. */
struct _CwEffectsPlayer {
  GObject parent;
  CwWorkbench *workbench;
  CwEffectsPlayerOptions options;
  CwParticles *particles;
  CwSoundscape *scape; /* NULL while no device is open */

  CwPlaytest *playtest;
  CwOutput *output;
  CwFixtures fixtures;
  CwLiveLevel *live;
  bool has_no_device, shows_emitter;
  unsigned timer;
  int64_t ticked, heard;
  double play_time;
  double busy, quiet; /* the seconds that a test shot has left, and for which nothing has sounded */
};

CwEffectsPlayer *cw_effects_player_new(CwPlaytest *playtest);
void cw_effects_player_set_options(CwEffectsPlayer *effects, CwEffectsPlayerOptions options);

/* Shows and sounds an event that no play-test made. */
void cw_effects_player_play(CwEffectsPlayer *effects, const CwEvent *event);
/* As cw_soundscape_audition(). */
void cw_effects_player_audition(CwEffectsPlayer *effects, const char *name, int clip,
                                double distance);
/* Takes the hits and marks away. */
void cw_effects_player_sweep(CwEffectsPlayer *effects);

/* CwSprite, borrowed until control returns to the main loop. */
const GArray *cw_effects_player_sprites(CwEffectsPlayer *effects);
