/* The sounds of a level's logic. A note is {start, attack, decay, gain, pitch, end pitch}. */
#include "art/synth.h"

#include <math.h>

static const double bell[] = {1, 2, 2.4, 3, 4.5, 0};
static const double timber[] = {1, 1.9, 2.9, 4.4, 0};

static void clunk(CwTrack *track, double start, double pitch) {
  cw_synth_strike(track, (CwNote){start, 0.001, 0.16, 0.8, pitch}, timber);
  cw_synth_noise(track, (CwNote){start, 0.001, 0.06, 0.7, 6 * pitch}, 1);
}

static void ring(CwTrack *track, const int *semitones, int count, double gap) {
  for (int i = 0; i < count; i++)
    cw_synth_strike(track, (CwNote){i * gap, 0.004, 0.7, 0.5, 440 * exp2(semitones[i] / 12.0)},
                    bell);
}

static void lever(CwTrack *track) {
  cw_synth_grit(track, (CwNote){0, 0, 0.12, 0.5, 1500, 4000}, 6);
  clunk(track, 0.12, 190);
}

static void door_open(CwTrack *track) {
  clunk(track, 0, 160);
  cw_synth_voice(track, (CwNote){0.08, 0.2, 0.45, 0.25, 70, 125}, 650, 1900);
}

static void door_close(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.14, 0.1, 0.15, 300, 500}, 0.7);
  clunk(track, 0.16, 85);
}

static void lift(CwTrack *track) {
  clunk(track, 0, 110);
  cw_synth_strike(track, (CwNote){0.1, 0.003, 0.6, 0.3, 880}, bell);
}

static void splinter(CwTrack *track) {
  for (int i = 0; i < 5; i++)
    clunk(track, i * cw_synth_between(track, 0.04, 0.07), cw_synth_between(track, 120, 380));
  cw_synth_grit(track, (CwNote){0, 0, 0.5, 0.8, 900, 5000}, 70);
}

static void teleport(CwTrack *track) {
  cw_synth_tone(track, (CwNote){0, 0.08, 0.45, 0.6, 220, 1760});
  cw_synth_noise(track, (CwNote){0, 0.1, 0.45, 0.4, 600, 6000}, 4);
}

static void tick(CwTrack *track) {
  clunk(track, 0, 900);
  clunk(track, 0.14, 680);
}

static void plate(CwTrack *track) {
  cw_synth_noise(track, (CwNote){0, 0.03, 0.1, 0.3, 500, 300}, 0.8);
  clunk(track, 0.08, 140);
}

static void cleared(CwTrack *track) {
  ring(track, (const int[]){-5, 2, 7}, 3, 0.1);
}

static void chime(CwTrack *track) {
  ring(track, (const int[]){7, 14}, 2, 0.12);
}

static void message(CwTrack *track) {
  ring(track, (const int[]){10}, 1, 0);
}

static void win(CwTrack *track) {
  ring(track, (const int[]){3, 7, 10, 15}, 4, 0.14);
}

static void lose(CwTrack *track) {
  ring(track, (const int[]){-2, -6, -9, -14}, 4, 0.2);
}

const CwSoundRecipe cw_logic_sounds[] = {
    {"logic_switch", 1, 0.35, lever},
    {"logic_door_open", 1, 0.8, door_open},
    {"logic_door_close", 1, 0.4, door_close},
    {"logic_lift", 1, 0.8, lift},
    {"logic_break", 1, 0.6, splinter},
    {"logic_teleport", 1, 0.6, teleport},
    {"logic_tick", 1, 0.35, tick},
    {"logic_chime", 1, 0.9, chime},
    {"logic_message", 1, 0.75, message},
    {"logic_win", 1, 1.2, win},
    {"logic_lose", 1, 1.4, lose},
    {"logic_plate", 1, 0.3, plate},
    {"logic_cleared", 1, 1, cleared},
    {NULL},
};
