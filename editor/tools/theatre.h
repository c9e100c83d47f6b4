/* A workbench's particles and sound, while editing and in play. The sound device is opened when
 * something is first to be heard, and while nothing moves or sounds the theatre does nothing. Main
 * thread only.
 *
 * Signals:
 *   frame   the particles have moved */
#pragma once

#include "audio/soundscape.h"
#include "effects/fixtures.h"
#include "effects/particles.h"
#include "tools/workbench.h"

#define CW_TYPE_THEATRE cw_theatre_get_type()
G_DECLARE_FINAL_TYPE(CwTheatre, cw_theatre, CW, THEATRE, GObject)

typedef struct {
  double volume;
  bool hrtf;
  bool listening; /* to placed sounds, from the camera, while editing */
  bool animated;  /* standing emitters move while editing, and not only when one is selected */
} CwTheatreOptions;

/* Read the members down to `scape` freely. */
struct _CwTheatre {
  GObject parent;
  CwWorkbench *workbench; /* which owns it */
  CwTheatreOptions options;
  CwParticles *particles;
  CwSoundscape *scape; /* NULL while no device is open */

  CwOutput *output;
  CwFixtures fixtures;
  bool has_no_device, shows_emitter, has_sketch;
  unsigned timer;
  int64_t ticked, heard;
  double busy, quiet; /* the seconds that a test shot has left, and for which nothing has sounded */
};

/* The workbench's theatre, which is made at the first call. */
CwTheatre *cw_theatre_of(CwWorkbench *workbench);
void cw_theatre_set_options(CwTheatre *theatre, CwTheatreOptions options);

/* Shows and sounds an event that no play-test made. */
void cw_theatre_stage(CwTheatre *theatre, const CwEvent *event);
/* As cw_soundscape_audition(). */
void cw_theatre_audition(CwTheatre *theatre, const char *name, int clip, double distance);
/* Takes the hits and marks away. */
void cw_theatre_sweep(CwTheatre *theatre);

/* CwSprite, borrowed until control returns to the main loop. */
const GArray *cw_theatre_sprites(CwTheatre *theatre);

/* The radii of a sound source, or the box of a sound zone; nothing for any other part. */
void cw_sketch_sound(CwSketch *sketch, const CwPart *part);
