/* The pellets of one pull of a trigger, by the weapon's pattern or by its script. They depend on
 * nothing but the table index, so that a shot can be predicted, rebuilt and enumerated. A script
 * sees the world only afterwards, when it may send a pellet on from where it hit. Any thread may
 * call. */
#pragma once

#include "sim/arena/weapon.h"

G_BEGIN_DECLS

#define CW_LONGEST_DELAY 10 /* in seconds */
#define CW_MOST_HITS 16     /* of one pellet */

typedef struct CwVolley {
  const CwWeapon *weapon;
  bool is_alt;
  uint8_t index; /* moves past the draws */
  /* Is called once the pellets are known, and may be NULL. An error of the script's jumps out of
   * it, so it must own nothing. */
  void (*cast)(struct CwVolley *volley);
  void *data;

  int count;
  CwPellet *pellets; /* the caller's, with room for CW_MAX_PELLETS */
  bool uses_table;

  /* The rest is private. */
  lua_State *lua;
  bool is_drawn;
  struct CwOnward *onward;
} CwVolley;

/* If it fails before `cast`, there are no pellets and the index stays. */
bool cw_volley_fire(CwVolley *volley, GError **error);

/* What on_hit is told. */
typedef struct {
  int count; /* 1 for the pellet's first */
  bool is_body, is_liquid;
  const char *material; /* may be NULL */
  double damage;        /* before any fall-off */
  double distance;      /* along the pellet's whole way */
  double angle;         /* to the surface: 90 is head on */
} CwPelletHit;

typedef struct CwOnward {
  enum {
    CW_ONWARD_NONE,
    CW_ONWARD_PIERCE,
    CW_ONWARD_BOUNCE,
  } kind;
  CwPellet pellet; /* its angles turn it from that way */
} CwOnward;

/* For `cast`: what becomes of a pellet that has hit. */
CwOnward cw_volley_onward(CwVolley *volley, const CwPelletHit *hit);

G_END_DECLS
