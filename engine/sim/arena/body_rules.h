/* How a body moves: a `player` definition as plain data. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

/* The members mean what the fields of cw_player_schema do. Strings are interned. */
typedef struct {
  double radius, height, eye_share;
  double speed, jump_height, gravity, climb, slope;
  double health, safe_fall, fall_damage;
  double swim_speed, splash_height, stride;
  double switch_time, respawn_time, strength;
  const char *model, *emitter;
} CwBodyRules;

/* Those of a `player` definition, or the defaults if the catalog has none of that name. */
CwBodyRules cw_body_rules(const CwCatalog *catalog, const char *name);

G_END_DECLS
