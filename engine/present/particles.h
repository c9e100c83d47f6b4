/* All the particles and marks in a level: those of hits, in pools of a fixed size, and those of its
 * standing emitters. It reads the level and events, and changes neither. One thread uses each. */
#pragma once

#include "present/emitter.h"
#include "sim/arena/events.h"

G_BEGIN_DECLS

/* Past these, the oldest go. */
#define CW_PARTICLE_BUDGET 8192
#define CW_HIT_BUDGET 2048
#define CW_MARK_BUDGET 1024

typedef struct CwParticles CwParticles;

CwParticles *cw_particles_new(const CwLevel *level);
void cw_particles_free(CwParticles *particles);

/* What is already in the air keeps the emitter that it began with. */
void cw_particles_sync(CwParticles *particles, const CwLevel *level);
/* Only impacts matter to it. */
void cw_particles_hear(CwParticles *particles, const CwEvent *event);
/* Moves time on, and frees what has run out. */
void cw_particles_advance(CwParticles *particles, double seconds);
/* Removes all hits and marks. */
void cw_particles_sweep(CwParticles *particles);

/* CwSprite, borrowed until the next call of any of these. Of the standing emitters, those nearest
 * to `focus` come first within the budget. */
const GArray *cw_particles_sprites(CwParticles *particles, CwVec3 focus);

typedef struct {
  size_t hits, marks, standing;
} CwParticleCounts;

CwParticleCounts cw_particles_count(const CwParticles *particles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwParticles, cw_particles_free)

G_END_DECLS
