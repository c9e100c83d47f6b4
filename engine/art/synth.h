/* What the built-in sounds are made from: a track, to which noises, tones and voices are added.
 * Times are seconds and pitches hertz. In a track that loops, what runs past the end comes round.
 */
#pragma once

#include "assets/wave.h"

G_BEGIN_DECLS

#define CW_SYNTH_RATE 32000

typedef struct {
  float *levels;
  size_t length;
  double seconds;
  bool loops;
  uint32_t random;
} CwTrack;

/* A table of these ends with a NULL name. Its clips are NAME_1, NAME_2 and so on. */
typedef struct {
  const char *name;
  int takes;
  double seconds;
  void (*play)(CwTrack *track);
  bool loops;
} CwSoundRecipe;

extern const CwSoundRecipe cw_sound_recipes[], cw_logic_sounds[];

/* Brought to full level, with no step at either end. */
CwWave *cw_synth_record(const CwSoundRecipe *recipe, int take);

/* It rises over `attack`, and then dies away over `decay`, while its pitch glides. */
typedef struct {
  double start, attack, decay, gain;
  double pitch, end_pitch; /* an end pitch of 0 is the same */
} CwNote;

double cw_synth_between(CwTrack *track, double low, double high);

/* A band of noise round the pitch: broad at a `sharpness` of 0.5, and ringing at 10. */
void cw_synth_noise(CwTrack *track, CwNote note, double sharpness);
void cw_synth_tone(CwTrack *track, CwNote note);
/* A struck body: overtones at so many times the pitch, each weaker and shorter. Ends with 0. */
void cw_synth_strike(CwTrack *track, CwNote note, const double *overtones);
/* A throat that holds the vowel with these two formants. */
void cw_synth_voice(CwTrack *track, CwNote note, double first, double second);
/* Ticks of noise, or rising bubbles, strewn through the note and as loud as it is then, with
 * pitches between its two. In a track that loops they are strewn evenly. */
void cw_synth_grit(CwTrack *track, CwNote note, int count);
void cw_synth_bubbles(CwTrack *track, CwNote note, int count);
/* Overlapping swells of noise all through the track, with pitches between the note's two. */
void cw_synth_wash(CwTrack *track, CwNote note, double sharpness);

G_END_DECLS
