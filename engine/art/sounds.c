/* The built-in sounds. A note is {start, attack, decay, gain, pitch, end pitch}. */
#include "art/synth.h"

#include <math.h>

/* The modes of a free plate and of a wooden bar. */
static const double plate[] = {1, 1.59, 2.14, 2.92, 3.6, 4.83, 6.2, 0};
static const double bar[] = {1, 1.7, 2.76, 4.1, 5.4, 0};

static void thud(CwTrack *track, double start, double gain, double pitch) {
  pitch *= cw_synth_between(track, 0.9, 1.1);
  cw_synth_tone(track, (CwNote){start, 0.003, 0.11, gain, pitch, pitch * 0.55});
  cw_synth_noise(track, (CwNote){start, 0.002, 0.09, gain, pitch * 2.5}, 0.7);
}

static void latch(CwTrack *track, double start, double gain, double pitch) {
  cw_synth_noise(track, (CwNote){start, 0.0005, 0.03, gain, pitch * 1.8}, 1);
  cw_synth_strike(track, (CwNote){start, 0.0005, 0.07, gain * 0.35, pitch}, plate);
  cw_synth_noise(track, (CwNote){start, 0.001, 0.05, gain * 0.5, 350}, 1.5);
}

/* When the toe follows the heel. */
static double toe(CwTrack *track) {
  return cw_synth_between(track, 0.055, 0.085);
}

static void step_soft(CwTrack *track) {
  thud(track, 0, 0.7, 85);
  cw_synth_noise(track, (CwNote){0.01, 0.04, 0.22, 0.1, 2600, 1700}, 0.6);
  cw_synth_grit(track, (CwNote){0.01, 0, 0.17, 0.22, 1200, 5500}, 45);
  thud(track, toe(track), 0.25, 110);
}

static void step_hard(CwTrack *track) {
  thud(track, 0, 0.45, 130);
  cw_synth_noise(track, (CwNote){0, 0.0005, 0.045, 1, 1500, 1000}, 1.4);
  cw_synth_noise(track, (CwNote){toe(track), 0.002, 0.06, 0.4, 2300, 1500}, 1.1);
  cw_synth_grit(track, (CwNote){0.02, 0, 0.12, 0.15, 3000, 8000}, 12);
}

static void step_metal(CwTrack *track) {
  thud(track, 0, 0.5, 110);
  cw_synth_noise(track, (CwNote){0, 0.0005, 0.03, 0.6, 2800}, 0.8);
  cw_synth_strike(track, (CwNote){0, 0.001, 0.42, 0.3, 340}, plate);
  cw_synth_strike(track, (CwNote){toe(track), 0.001, 0.3, 0.14, 870}, plate);
}

static void step_wood(CwTrack *track) {
  cw_synth_strike(track, (CwNote){0, 0.001, 0.16, 0.7, 135}, bar);
  cw_synth_noise(track, (CwNote){0, 0.001, 0.06, 0.6, 700}, 1.5);
  double second = toe(track);
  cw_synth_strike(track, (CwNote){second, 0.002, 0.1, 0.25, 190}, bar);
  cw_synth_noise(track, (CwNote){second, 0.002, 0.05, 0.2, 1300}, 1);
}

static void step_snow(CwTrack *track) {
  thud(track, 0.01, 0.25, 80);
  cw_synth_grit(track, (CwNote){0, 0, 0.24, 0.6, 600, 3200}, 150);
  cw_synth_noise(track, (CwNote){0.03, 0.08, 0.15, 0.12, 900, 1400}, 5);
}

static void splash(CwTrack *track, double attack, double decay, double pitch, int drops) {
  cw_synth_noise(track, (CwNote){0, attack, decay, 0.6, pitch, pitch * 1.7}, 0.7);
  cw_synth_noise(track, (CwNote){0, attack, decay * 0.5, 0.4, pitch / 4}, 1);
  cw_synth_bubbles(track, (CwNote){attack, 0, decay * 0.85, 0.4, pitch / 3, pitch * 1.6}, drops);
}

static void step_shallow(CwTrack *track) {
  thud(track, 0, 0.25, 110);
  splash(track, 0.012, 0.36, 2200, 30);
}

static void step_wading(CwTrack *track) {
  splash(track, 0.16, 0.6, 850, 45);
  cw_synth_bubbles(track, (CwNote){0.3, 0, 0.4, 0.12, 1500, 3500}, 14);
}

static void step_underwater(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.18, 0.7, 1, 240, 110}, 2.5);
  cw_synth_tone(track, (CwNote){0.05, 0.05, 0.4, 0.4, 75, 50});
}

static void step_bubbles(CwTrack *track) {
  cw_synth_bubbles(track, (CwNote){0.02, 0, 0.7, 1, 260, 950}, 22);
}

/* A crack, the blast behind it and the land's answer, driven into saturation. */
static void gunshot(CwTrack *track, double start, double pitch, double length) {
  cw_synth_noise(track, (CwNote){start, 0.0002, 0.05, 2.2, 4200}, 0.4);
  cw_synth_noise(track, (CwNote){start, 0.0005, 0.35 * length, 2.4, pitch * 9, pitch * 2}, 0.5);
  cw_synth_tone(track, (CwNote){start, 0.001, 0.3 * length, 1.6, pitch, pitch * 0.3});
  cw_synth_noise(track, (CwNote){start + 0.02, 0.04, length, 0.3, pitch * 4, pitch}, 0.6);
  for (size_t i = 0; i < track->length; i++)
    track->levels[i] = tanhf(track->levels[i]);
}

static void shotgun_fire(CwTrack *track) {
  gunshot(track, 0, 120, 0.9);
  latch(track, 0.38, 0.16, 1300);
  latch(track, 0.52, 0.2, 1700);
}

static void super_shotgun_fire(CwTrack *track) {
  gunshot(track, 0, 95, 1.2);
  gunshot(track, 0.022, 80, 1.2);
}

static void rifle_fire(CwTrack *track) {
  gunshot(track, 0, 230, 0.5);
  cw_synth_noise(track, (CwNote){0.09, 0.05, 0.9, 0.07, 1400, 450}, 0.8);
}

static void reload(CwTrack *track) {
  latch(track, 0, 0.7, 1500);
  for (int shell = 0; shell < 2; shell++) {
    cw_synth_noise(track, (CwNote){0.22 + 0.24 * shell, 0.06, 0.04, 0.12, 2200, 3400}, 3);
    latch(track, 0.29 + 0.24 * shell, 0.45, 800);
  }
  cw_synth_noise(track, (CwNote){0.76, 0.07, 0.04, 0.18, 3000, 1800}, 2);
  latch(track, 0.84, 0.8, 1200);
  latch(track, 0.95, 1, 1700);
}

static void switch_weapon(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.07, 0.14, 0.25, 1200, 2600}, 0.8);
  latch(track, 0.15, 0.7, 1100);
}

static void empty(CwTrack *track) {
  latch(track, 0, 1, 2300);
}

static void strike(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.1, 0.22, 1, cw_synth_between(track, 1300, 1800), 380}, 3);
  cw_synth_noise(track, (CwNote){0.02, 0.08, 0.14, 0.25, 4500, 2200}, 4);
}

static void jump(CwTrack *track) {
  thud(track, 0, 0.4, 110);
  cw_synth_noise(track, (CwNote){0, 0.04, 0.18, 0.25, 900, 2000}, 0.7);
}

static void land(CwTrack *track) {
  thud(track, 0, 1, 75);
  thud(track, 0.035, 0.6, 95);
  cw_synth_grit(track, (CwNote){0.01, 0, 0.16, 0.2, 1500, 5000}, 18);
}

static void hurt(CwTrack *track) {
  double pitch = cw_synth_between(track, 135, 175);
  cw_synth_voice(track, (CwNote){0, 0.025, 0.36, 1, pitch, pitch * 0.6}, 600, 1100);
}

static void death(CwTrack *track) {
  double pitch = cw_synth_between(track, 160, 200);
  cw_synth_voice(track, (CwNote){0, 0.06, 1.1, 1, pitch, pitch * 0.35}, 700, 1120);
  thud(track, 0.42, 0.2, 70);
}

/* "Hur-rah", from a few throats. */
static void cheer(CwTrack *track) {
  for (int throat = 0; throat < 3; throat++) {
    double pitch = cw_synth_between(track, 150, 235), late = cw_synth_between(track, 0, 0.07);
    cw_synth_noise(track, (CwNote){late, 0.03, 0.1, 0.04, 1200}, 2);
    cw_synth_voice(track, (CwNote){late + 0.02, 0.07, 0.35, 0.6, pitch * 0.8, pitch}, 450, 1000);
    for (int held = 0; held < 2; held++)
      cw_synth_voice(
          track, (CwNote){late + 0.2, 0.08 + 0.3 * held, 0.9 - 0.3 * held, 0.8, pitch * 1.3, pitch},
          cw_synth_between(track, 700, 820), cw_synth_between(track, 1150, 1350));
  }
}

static void pickup(CwTrack *track) {
  static const double pitches[] = {659, 880, 1319};
  for (int i = 0; i < 3; i++) {
    cw_synth_tone(track, (CwNote){0.06 * i, 0.004, 0.4, 1, pitches[i]});
    cw_synth_tone(track, (CwNote){0.06 * i, 0.002, 0.2, 0.25, 3 * pitches[i]});
  }
}

static void hit_dirt(CwTrack *track) {
  thud(track, 0, 1, 120);
  cw_synth_noise(track, (CwNote){0, 0.002, 0.16, 0.5, 900, 400}, 0.6);
  cw_synth_grit(track, (CwNote){0.08, 0, 0.42, 0.13, 1200, 4500}, 40);
}

static void hit_stone(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.0002, 0.06, 1, 3200, 2000}, 0.8);
  thud(track, 0, 0.25, 220);
  cw_synth_grit(track, (CwNote){0.04, 0, 0.5, 0.35, 2200, 7500}, 20);
}

static void hit_wood(CwTrack *track) {
  cw_synth_strike(track, (CwNote){0, 0.0005, 0.12, 0.7, 310}, bar);
  cw_synth_noise(track, (CwNote){0, 0.0003, 0.05, 0.9, 1500}, 1);
  cw_synth_grit(track, (CwNote){0.01, 0, 0.2, 0.4, 1200, 4200}, 16);
}

static void hit_metal(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.0002, 0.025, 1, 5000}, 0.6);
  cw_synth_strike(track, (CwNote){0, 0.0003, 0.6, 0.4, cw_synth_between(track, 1000, 1600)}, plate);
  cw_synth_noise(track, (CwNote){0.01, 0.03, 0.55, 0.15, 4600, 1700}, 60);
}

static void hit_water(CwTrack *track) {
  cw_synth_tone(track, (CwNote){0.005, 0.003, 0.12, 0.9, cw_synth_between(track, 330, 480), 1000});
  splash(track, 0.004, 0.3, 2800, 10);
  cw_synth_bubbles(track, (CwNote){0.3, 0, 0.3, 0.22, 1400, 4200}, 16);
}

static void hit_flesh(CwTrack *track) {
  thud(track, 0, 1, 140);
  cw_synth_noise(track, (CwNote){0, 0.001, 0.05, 0.8, 1300}, 0.8);
  cw_synth_noise(track, (CwNote){0.015, 0.015, 0.16, 0.35, 1700, 450}, 4);
}

static void fire(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 0.3, 0.9, 0.13, 90, 260}, 0.9);
  cw_synth_wash(track, (CwNote){0, 0.6, 1.5, 0.015, 2500, 5000}, 0.6);
  cw_synth_grit(track, (CwNote){.gain = 0.9, .pitch = 1100, .end_pitch = 6500}, 75);
}

static void spray(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 0.4, 1.6, 0.3, 2200, 5500}, 0.6);
  cw_synth_bubbles(track, (CwNote){.gain = 0.35, .pitch = 900, .end_pitch = 4200}, 350);
}

static void stream(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 0.5, 1.8, 0.1, 500, 1600}, 0.7);
  cw_synth_bubbles(track, (CwNote){.gain = 0.4, .pitch = 380, .end_pitch = 2400}, 420);
}

static void wind(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 1.6, 5, 1, 130, 420}, 1.3);
  cw_synth_wash(track, (CwNote){0, 2.6, 4, 0.25, 450, 950}, 9);
}

static void waves(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 2, 6, 0.3, 120, 300}, 0.7);
  for (int wave = 0; wave < 2; wave++) {
    double start = 4.3 * wave;
    cw_synth_noise(track, (CwNote){start, 1.5, 4, 0.8, 260, 1400}, 0.5);
    cw_synth_noise(track, (CwNote){start + 1.2, 0.8, 5, 0.22, 2600, 5200}, 0.6);
  }
}

static void drips(CwTrack *track) {
  cw_synth_wash(track, (CwNote){0, 1.6, 5, 0.07, 55, 130}, 3);
  cw_synth_bubbles(track, (CwNote){.gain = 1, .pitch = 750, .end_pitch = 2100}, 11);
}

static void birds(CwTrack *track) {
  double pitch = cw_synth_between(track, 2600, 4000), gap = cw_synth_between(track, 0.09, 0.16),
         sweep = cw_synth_between(track, 0.55, 1.6);
  int chirps = (int)cw_synth_between(track, 3, 7);
  for (int i = 0; i < chirps; i++) {
    pitch *= cw_synth_between(track, 0.92, 1.07);
    cw_synth_tone(track, (CwNote){i * gap, 0.025, 0.08, 0.6 + 0.06 * i, pitch, pitch * sweep});
  }
  cw_synth_tone(track, (CwNote){chirps * gap, 0.06, 0.22, 0.8, pitch * 1.25, pitch * 0.7});
}

const CwSoundRecipe cw_sound_recipes[] = {
    {"step_soft", 4, 0.3, step_soft},
    {"step_hard", 4, 0.2, step_hard},
    {"step_metal", 4, 0.45, step_metal},
    {"step_wood", 4, 0.22, step_wood},
    {"step_snow", 4, 0.3, step_snow},
    {"step_shallow", 3, 0.45, step_shallow},
    {"step_wading", 3, 0.8, step_wading},
    {"step_underwater", 2, 0.9, step_underwater},
    {"step_bubbles", 2, 0.9, step_bubbles},
    {"shotgun_fire", 2, 0.95, shotgun_fire},
    {"super_shotgun_fire", 2, 1.25, super_shotgun_fire},
    {"rifle_fire", 2, 1, rifle_fire},
    {"reload", 1, 1.1, reload},
    {"switch", 1, 0.27, switch_weapon},
    {"empty", 1, 0.1, empty},
    {"strike", 3, 0.33, strike},
    {"jump", 2, 0.24, jump},
    {"land", 2, 0.22, land},
    {"hurt", 3, 0.38, hurt},
    {"death", 2, 1, death},
    {"cheer", 3, 1.25, cheer},
    {"pickup", 1, 0.5, pickup},
    {"hit_dirt", 3, 0.55, hit_dirt},
    {"hit_stone", 3, 0.6, hit_stone},
    {"hit_wood", 3, 0.26, hit_wood},
    {"hit_metal", 3, 0.6, hit_metal},
    {"hit_water", 3, 0.68, hit_water},
    {"hit_flesh", 3, 0.22, hit_flesh},
    {"birds", 5, 1.3, birds},
    {"fire", 1, 5, fire, true},
    {"spray", 1, 4, spray, true},
    {"stream", 1, 5, stream, true},
    {"wind", 1, 9, wind, true},
    {"waves", 1, 9, waves, true},
    {"drips", 1, 8, drips, true},
    {NULL},
};
