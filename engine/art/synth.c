#include "art/synth.h"

#include <math.h>

/* A decay ends 60 dB down. */
#define DECAY_EXPONENT 6.9
#define PEAK 0.9

double cw_synth_between(CwTrack *track, double low, double high) {
  track->random ^= track->random << 13;
  track->random ^= track->random >> 17;
  track->random ^= track->random << 5;
  return low + (high - low) * (track->random / 4294967296.0);
}

/* Steps through a note, with no transcendental function for each sample. */
typedef struct {
  size_t at, left;
  double risen, rise, fallen, fall;
  double pitch, glide; /* in turns a sample */
  double gain;
} Player;

static Player player_of(CwNote note) {
  double length = (note.attack + note.decay) * CW_SYNTH_RATE;
  return (Player){.at = (size_t)(note.start * CW_SYNTH_RATE),
                  .left = (size_t)length,
                  .rise = 1 / MAX(1, note.attack * CW_SYNTH_RATE),
                  .fallen = 1,
                  .fall = exp(-DECAY_EXPONENT / (note.decay * CW_SYNTH_RATE)),
                  .pitch = note.pitch / CW_SYNTH_RATE,
                  .glide = note.end_pitch > 0 ? pow(note.end_pitch / note.pitch, 1 / length) : 1,
                  .gain = note.gain};
}

static void put(CwTrack *track, Player *player, double level) {
  if (player->risen < 1)
    player->risen = MIN(1, player->risen + player->rise);
  else
    player->fallen *= player->fall;
  level *= player->gain * player->fallen * player->risen * player->risen * (3 - 2 * player->risen);
  if (player->at >= track->length && track->loops)
    player->at %= track->length;
  if (player->at < track->length)
    track->levels[player->at] += (float)level;
  player->at++;
  player->left--;
  player->pitch *= player->glide;
}

/* A state-variable filter in its trapezoidal form, which is stable at any pitch. */
typedef struct {
  double band, low;
} Filter;

static double band_pass(Filter *filter, double input, double pitch, double sharpness) {
  double angle = G_PI * pitch, gain = angle * (1 + angle * angle / 3);
  double band = (filter->band + gain * (input - filter->low)) / (1 + gain * (gain + 1 / sharpness));
  filter->low += 2 * gain * band;
  filter->band = 2 * band - filter->band;
  return band / sharpness;
}

void cw_synth_noise(CwTrack *track, CwNote note, double sharpness) {
  /* A narrow band holds less of the noise. */
  note.gain *= sqrt(sharpness * CW_SYNTH_RATE / (8 * note.pitch));
  Filter filter = {0};
  for (Player player = player_of(note); player.left > 0;)
    put(track, &player,
        band_pass(&filter, cw_synth_between(track, -1, 1), player.pitch, sharpness));
}

void cw_synth_tone(CwTrack *track, CwNote note) {
  double phase = 0;
  for (Player player = player_of(note); player.left > 0; phase += player.pitch)
    put(track, &player, sin(2 * G_PI * phase));
}

void cw_synth_strike(CwTrack *track, CwNote note, const double *overtones) {
  double pitch = note.pitch * cw_synth_between(track, 0.92, 1.08);
  for (; *overtones > 0; overtones++) {
    note.pitch = pitch * *overtones * cw_synth_between(track, 0.98, 1.02);
    if (note.pitch < CW_SYNTH_RATE * 0.45)
      cw_synth_tone(track, note);
    note.gain *= cw_synth_between(track, 0.6, 0.9);
    note.decay *= 0.8;
  }
}

void cw_synth_voice(CwTrack *track, CwNote note, double first, double second) {
  Filter formants[3] = {{0}};
  double phase = 0, waver = 1;
  for (Player player = player_of(note); player.left > 0;) {
    phase += player.pitch * waver;
    if (phase >= 1) {
      phase -= 1;
      waver = 0.7 * waver + 0.3 * cw_synth_between(track, 0.92, 1.08);
    }
    double breath = 1 - 2 * phase + cw_synth_between(track, -0.5, 0.5) * (1 - phase);
    put(track, &player,
        band_pass(&formants[0], breath, first / CW_SYNTH_RATE, 6) -
            0.8 * band_pass(&formants[1], breath, second / CW_SYNTH_RATE, 9) +
            0.4 * band_pass(&formants[2], breath, 2600.0 / CW_SYNTH_RATE, 12));
  }
}

static double pitch_within(CwTrack *track, CwNote note) {
  return note.pitch * pow(note.end_pitch / note.pitch, cw_synth_between(track, 0, 1));
}

static CwNote speck_of(CwTrack *track, CwNote note) {
  double fraction = cw_synth_between(track, 0, 1), strength = cw_synth_between(track, 0.3, 1);
  CwNote speck = {fraction * track->seconds, .gain = note.gain * strength * strength * strength,
                  .pitch = pitch_within(track, note)};
  if (!track->loops) {
    speck.start = note.start + fraction * fraction * note.decay;
    speck.gain *= 1 - 0.85 * fraction;
  }
  return speck;
}

void cw_synth_grit(CwTrack *track, CwNote note, int count) {
  for (int i = 0; i < count; i++) {
    CwNote tick = speck_of(track, note);
    tick.attack = 0.0003;
    tick.decay = cw_synth_between(track, 0.006, 0.025);
    cw_synth_noise(track, tick, 2.5);
  }
}

/* A bubble rings for longer the larger it is, and its pitch rises as it nears the surface. */
void cw_synth_bubbles(CwTrack *track, CwNote note, int count) {
  for (int i = 0; i < count; i++) {
    CwNote bubble = speck_of(track, note);
    bubble.attack = 0.002;
    bubble.decay = 0.015 + 45 / bubble.pitch;
    bubble.end_pitch = bubble.pitch * cw_synth_between(track, 1.3, 2.2);
    cw_synth_tone(track, bubble);
  }
}

void cw_synth_wash(CwTrack *track, CwNote note, double sharpness) {
  int count = (int)ceil(track->seconds / (0.7 * note.attack));
  for (int i = 0; i < count; i++) {
    CwNote swell = note;
    swell.start = (i + cw_synth_between(track, 0, 0.6)) * track->seconds / count;
    swell.gain *= cw_synth_between(track, 0.6, 1);
    swell.pitch = pitch_within(track, note);
    swell.end_pitch = pitch_within(track, note);
    cw_synth_noise(track, swell, sharpness);
  }
}

CwWave *cw_synth_record(const CwSoundRecipe *recipe, int take) {
  size_t length = (size_t)(recipe->seconds * CW_SYNTH_RATE);
  g_autofree float *levels = g_new0(float, length);
  CwTrack track = {levels, length, recipe->seconds, recipe->loops,
                   (g_str_hash(recipe->name) + (uint32_t)take) * 2654435761U | 1};
  recipe->play(&track);
  double peak = 1e-6;
  for (size_t i = 0; i < length; i++)
    peak = MAX(peak, fabsf(levels[i]));
  CwWave *clip = cw_wave_new(CW_SYNTH_RATE, 1, length);
  for (size_t i = 0; i < length; i++) {
    double fade = recipe->loops ? 1 : MIN(1, 10 * (double)(length - 1 - i) / (double)length);
    clip->samples[i] = cw_sample_of(levels[i] * fade * PEAK / peak);
  }
  return clip;
}
