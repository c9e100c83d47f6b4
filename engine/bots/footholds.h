/* The places that the player's real body gets to by walking and jumping, one in each half metre,
 * and how. For explore.c, whose thread calls. */
#pragma once

#include "bots/course.h"
#include "sim/sim.h"

#define CW_FOOTHOLD_SPACING 0.5 /* metres */
#define CW_MOST_FOOTHOLDS 500000
#define CW_NO_FOOTHOLD UINT32_MAX

/* Inputs that lead from one place of rest to the next. */
typedef struct {
  uint8_t way; /* one of eight bearings */
  int16_t jump_tick, held_ticks, ticks;
} CwHop;

typedef struct {
  CwBody body;
  float health;
  uint32_t parent; /* none for one that the bot itself came to */
  uint32_t tick;   /* of the bot's run, from which the hops begin */
  CwHop hop;       /* from the parent */
  int sector;      /* or -1 */
  int gate;        /* that it has got behind, or -1 */
} CwFoothold;

typedef struct {
  uint32_t from;
  CwHop hop;
} CwFall;

/* Read the members down to `is_complete` freely. */
typedef struct {
  GArray *places; /* CwFoothold */
  GArray *falls;  /* CwFall: out of the world */
  bool is_complete;

  const CwCourse *course;
  CwProgress *progress;
  GHashTable *cells; /* a cell's hash -> its place's number plus one */
  GArray *edges;     /* uint32_t[2]: all the hops from places that aren't known to lead on */
  bool *leads_on;    /* by sector */
  double bottom;     /* of the level */
} CwFootholds;

CwFootholds *cw_footholds_new(const CwCourse *course, CwProgress *progress);
void cw_footholds_free(CwFootholds *footholds);

/* If the player stands in a new place, adds all that can be reached from there as things are. */
void cw_footholds_spread(CwFootholds *footholds, const CwSim *sim);
/* A flag for each place: whether there is no way on from it. Free it with g_free(). */
bool *cw_footholds_dead_ends(const CwFootholds *footholds);

CwInput cw_hop_input(CwHop hop, int tick, const CwPlayer *player, const CwArena *arena);

static inline const CwFoothold *cw_foothold(const CwFootholds *footholds, uint32_t index) {
  return &g_array_index(footholds->places, CwFoothold, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFootholds, cw_footholds_free)
