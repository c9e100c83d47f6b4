/* A level's areas under the numbers that Detour knows them by. Plain data; any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_MAX_AREAS 63
/* The number of `ground`, which stands in for an area that has no definition. */
#define CW_AREA_GROUND 0

/* Polygon flags, numbered as in RecastDemo. */
#define CW_FLAG_WALK 1U
#define CW_FLAG_DISABLED 16U /* a closed door or a pruned island */

typedef struct {
  GQuark name; /* 0 where the number is free */
  double cost;
  uint16_t flags;
  bool walkable;          /* for the agent that the table was made for */
  const char *mesh_names; /* interned */
  CwColor color;
} CwArea;

typedef struct {
  CwArea items[CW_MAX_AREAS + 1]; /* other tools' navmeshes use the last number too */
} CwAreas;

/* Nameless areas that all cost 1. */
void cw_areas_init(CwAreas *areas);
bool cw_areas_resolve(const CwLevel *level, const char *agent, CwAreas *areas, GError **error);
/* Whether two tables give the same tiles. Costs, flags and colours need no bake. */
bool cw_areas_bake_like(const CwAreas *a, const CwAreas *b);

int cw_areas_find(const CwAreas *areas, GQuark name);
/* The area that a surface has, or that its material or node name asks for. */
int cw_areas_match(const CwAreas *areas, const CwSurface *surface);

G_END_DECLS
