/* The NPC types that a level's spawners name, and the crowd mesh that they need. Part of an arena,
 * and as immutable. */
#pragma once

#include "nav/crowd/crowd_mesh.h"
#include "nav/query/cover.h"
#include "sim/arena/setup.h"
#include "sim/arena/weapon.h"

G_BEGIN_DECLS

#define CW_PLAYERS_TEAM 0
#define CW_MOST_TEAMS 16

/* Types whose agent and size are the same share one. */
typedef struct {
  CwAgent agent;
  CwBake *bake; /* NULL if the navmesh was one of the setup's */
  CwCrowdMesh *mesh;
  CwCover *cover; /* NULL unless one who shoots walks on it */
} CwAgentMesh;

/* The members mean what the fields of cw_npc_schema do. Strings are interned. */
typedef struct {
  const char *name, *model, *emitter, *strike_sound, *cheer_sound;
  const CwWeapon *weapon; /* NULL for one that strikes */
  double radius, height, speed, health, reach, damage, attack_time, sight, hearing, strength;
  int agent_mesh;
  int team; /* its index among the roster's */
} CwNpcType;

/* A movable prop. One that some NPC can push is taken out of the arena's level, and becomes an
 * actor. */
typedef struct {
  CwEntity *entity;
  CwVec3 at; /* the middle of its underside */
  double radius, height, mass;
  bool light;
  uint32_t member; /* the index of its part */
} CwPushable;

typedef struct {
  GArray *types, *meshes, *pushables;
  GPtrArray *teams; /* their names */
} CwRoster;

typedef struct {
  const CwLevel *source;
  CwLevel *level; /* a copy, which loses the props that become actors */
  const CwSetup *setup;
  const GArray *weapons; /* CwWeapon, which must outlive the roster */
} CwRosterSource;

/* Bakes what the setup doesn't bring. Fails if a spawner's type is unknown, its navmesh
 * can't be baked, or there are too many NPCs. */
CwRoster *cw_roster_new(const CwRosterSource *from, GError **error);
void cw_roster_free(CwRoster *roster);

/* The index of a spawner's type, or -1. */
int cw_roster_type_of(const CwRoster *roster, const CwPart *spawner);

static inline const CwNpcType *cw_roster_type(const CwRoster *roster, int index) {
  return &g_array_index(roster->types, CwNpcType, index);
}

G_END_DECLS
