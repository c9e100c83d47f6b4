/* Causeway for games: opens a .cwmap package, and answers questions about it or plays it.
 *
 * Lengths are metres and angles degrees. Y is up, axes are right-handed, and yaw 0 faces -Z and
 * grows counter-clockwise seen from above. Text is UTF-8.
 *
 * One thread at a time uses a map, and one a game. What a map returns lasts until it is closed.
 * A struct that begins with `size` may gain members at its end in a later release. */
#ifndef CAUSEWAY_H
#define CAUSEWAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  double x, y, z;
} CausewayPoint;

/* Why this thread's latest call that failed did so. */
const char *causeway_error(void);

/* Packages */

typedef struct CausewayMap CausewayMap;

/* Trusts nothing in the file. NULL on failure. */
CausewayMap *causeway_open(const char *path);
void causeway_close(CausewayMap *map);

/* The bytes of an entry that the scene names, such as a sound clip. NULL on failure. */
const void *causeway_entry(CausewayMap *map, const char *entry, size_t *size);

/* Entities, properties and the rest of the scene
 *
 * Values are those of JSON. Each function takes NULL and the wrong kind, and then gives zero, ""
 * or NULL, so calls can be chained. */

typedef struct CausewayValue CausewayValue;

typedef enum {
  CAUSEWAY_NOTHING,
  CAUSEWAY_BOOL,
  CAUSEWAY_NUMBER,
  CAUSEWAY_TEXT,
  CAUSEWAY_LIST,
  CAUSEWAY_OBJECT
} CausewayKind;

/* The package's scene.json: "entities", "terrain", "props", "models", "materials" and more. */
const CausewayValue *causeway_scene(const CausewayMap *map);

CausewayKind causeway_kind(const CausewayValue *value);
const CausewayValue *causeway_get(const CausewayValue *object, const char *key);
/* These three go over a list or an object; a list's keys are NULL. */
size_t causeway_count(const CausewayValue *value);
const CausewayValue *causeway_item(const CausewayValue *value, size_t index);
const char *causeway_key(const CausewayValue *object, size_t index);
bool causeway_bool(const CausewayValue *value);
double causeway_number(const CausewayValue *value);
const char *causeway_text(const CausewayValue *value);
CausewayPoint causeway_point(const CausewayValue *value);

/* Meshes */

typedef struct {
  float position[3], normal[3], uv[2];
  uint8_t color[4];
} CausewayVertex;

/* The vertex colour, this colour and the texture multiply. All are sRGB with straight alpha. */
typedef struct {
  size_t size;
  size_t first_triangle, triangle_count;
  const char *material;
  float color[4];
  const uint8_t *pixels; /* RGBA from the top row, or NULL; surfaces share one texture's pointer */
  int width, height;
  bool double_sided, glows;
} CausewaySurface;

typedef struct {
  size_t size;
  size_t vertex_count, triangle_count, surface_count;
  const CausewayVertex *vertices;
  const uint32_t *indices; /* three for each triangle, counter-clockwise from outside */
  const CausewaySurface *const *surfaces;
} CausewayMesh;

/* `entry` is a "mesh" or a "collision_mesh" of the scene. NULL on failure. */
const CausewayMesh *causeway_mesh(CausewayMap *map, const char *entry);

/* Paths and rays */

typedef enum {
  CAUSEWAY_REACHED,
  CAUSEWAY_UNREACHABLE,
  CAUSEWAY_OFF_MESH
} CausewayPathStatus;

typedef struct {
  size_t size;
  CausewayPathStatus status;
  double length;
  size_t point_count; /* 0 unless the goal is reached */
  const CausewayPoint *points;
} CausewayPath;

/* The cheapest way. It lasts until the map's next path. `agent` may be NULL for the default one.
 * NULL if there is no such agent. */
const CausewayPath *causeway_find_path(CausewayMap *map, const char *agent, CausewayPoint from,
                                       CausewayPoint to);

typedef struct {
  size_t size;
  double distance;
  CausewayPoint point, normal;
  const char *material;
  uint32_t entity; /* its id, or 0 for terrain */
} CausewayHit;

/* The nearest solid terrain or prop within `reach`, or NULL. It lasts until the map's next ray. */
const CausewayHit *causeway_cast(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                 double reach);

/* The simulation: the same inputs give the same game on any machine */

#define CAUSEWAY_TICK_RATE 60
#define CAUSEWAY_PLAYER (-1) /* other actors count from 1, and 0 is no one */

typedef struct CausewayGame CausewayGame;

/* Set `size` to sizeof(CausewayInput). */
typedef struct {
  size_t size;
  float forward, right; /* from -1 to 1 */
  float turn, look;     /* the degrees in this tick, to the left and up */
  bool fire, jump, reload;
  int weapon; /* takes up the one in this slot, counting from 1; 0 keeps the one in hand */
} CausewayInput;

typedef struct {
  size_t size;
  const char *kind; /* "player", "npc", "dummy", "pickup", "prop", "door", or "" while it is gone */
  const char *model; /* a key of the scene's "models", or "" */
  uint32_t entity;   /* the id of the one that it comes from, or 0 */
  CausewayPoint at;
  double yaw, pitch, health;
} CausewayActor;

/* docs/games.md lists the kinds, and what the members mean for each. */
typedef struct {
  size_t size;
  const char *kind, *name, *material;
  int actor, other;
  uint32_t entity;
  CausewayPoint at, normal;
  double amount;
} CausewayEvent;

/* `start` is the id of a player start, or 0 for the first. The game may outlive the map. NULL on
 * failure. */
CausewayGame *causeway_start(const CausewayMap *map, uint32_t start);
void causeway_stop(CausewayGame *game);

/* Runs one tick. `input` may be NULL. */
void causeway_step(CausewayGame *game, const CausewayInput *input);
/* Those of the latest tick, until the next; NULL past the last. */
const CausewayEvent *causeway_event(const CausewayGame *game, size_t index);
/* CAUSEWAY_PLAYER or a number from 1; NULL past the last. It lasts until the next tick. */
const CausewayActor *causeway_actor(const CausewayGame *game, int number);
/* The state_hash of `causeway-cli play`. */
uint64_t causeway_state_hash(const CausewayGame *game);

#ifdef __cplusplus
}
#endif

#endif
