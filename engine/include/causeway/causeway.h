/* Causeway for games: opens a .cwmap package, and answers questions about it or plays it.
 *
 * Lengths are metres and angles degrees. Y is up, axes are right-handed, and yaw 0 faces -Z and
 * grows counter-clockwise seen from above. Text is UTF-8.
 *
 * One thread at a time uses each map, query, crowd and game; different ones may be on different
 * threads. What a map returns lasts until it is closed. A struct that begins with `size` may gain
 * members at its end in a later release, so set `size` with sizeof in those that you pass.
 *
 * A call that fails returns false, 0 or NULL, changes nothing, and leaves the reason with
 * causeway_error(). So does one with a bad argument or a stale id. Nothing prints or exits. */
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
/* The same without the art, for a server: it reads no texture, sound, animation or mesh that is
 * only drawn. causeway_entry() and causeway_mesh() fail on such a map. */
CausewayMap *causeway_open_for_navigation(const char *path);
void causeway_close(CausewayMap *map);
/* Whether its file has been written again since it was opened. See causeway_world_rebase(). */
bool causeway_is_outdated(const CausewayMap *map);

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

typedef enum {
  CAUSEWAY_ALPHA_MASK, /* the texture has a hole where its alpha is under a half */
  CAUSEWAY_ALPHA_OPAQUE,
  CAUSEWAY_ALPHA_BLEND
} CausewayAlphaMode;

/* The vertex colour, this colour and the texture multiply. All are sRGB with straight alpha. */
typedef struct {
  size_t size;
  size_t first_triangle, triangle_count;
  const char *material;
  float color[4];
  const uint8_t *pixels; /* RGBA from the top row, or NULL; surfaces share one texture's pointer */
  int width, height;
  bool double_sided, glows;
  CausewayAlphaMode alpha_mode; /* with color[3] under 1, it blends whatever this says */
  int wrap_u, wrap_v;           /* GL_REPEAT, GL_CLAMP_TO_EDGE or GL_MIRRORED_REPEAT */
  int filter;                   /* to magnify with: GL_NEAREST, GL_LINEAR, or 0 for either */
} CausewaySurface;

/* A vertex in the bind pose, with the joints that carry it. The weights sum to 1. */
typedef struct {
  float position[3], normal[3];
  uint32_t joints[4];
  float weights[4];
} CausewayBinding;

/* A point p maps to origin + p.x * x + p.y * y + p.z * z. */
typedef struct {
  CausewayPoint x, y, z, origin;
} CausewayTransform;

typedef struct {
  size_t size;
  size_t node_count, joint_count, clip_count;
  const CausewayBinding *bindings; /* one for each vertex */
  const char *const *node_names;
  const int *node_parents; /* an earlier node, or -1 */
  const char *const *clip_names;
  const double *clip_seconds;
} CausewaySkeleton;

typedef struct {
  size_t size;
  size_t vertex_count, triangle_count, surface_count;
  const CausewayVertex *vertices;
  const uint32_t *indices; /* three for each triangle, counter-clockwise from outside */
  const CausewaySurface *const *surfaces;
  const CausewaySkeleton *skeleton; /* NULL if nothing in it can move */
} CausewayMesh;

/* `entry` is a "mesh" or a "collision_mesh" of the scene. NULL on failure. */
const CausewayMesh *causeway_mesh(CausewayMap *map, const char *entry);
/* Samples a clip, which holds still after its end. `joints` gets a transform for each joint, from
 * the bind pose to the mesh's space, and `nodes` one for each node, from its own. Either may be
 * NULL. False if the mesh has no such clip. Any thread may call. */
bool causeway_pose(const CausewayMesh *mesh, const char *clip, double seconds,
                   CausewayTransform *joints, CausewayTransform *nodes);

/* Paths and rays */

typedef enum {
  CAUSEWAY_REACHED,
  CAUSEWAY_UNREACHABLE,
  CAUSEWAY_OFF_MESH,
  CAUSEWAY_PARTIAL /* only with a filter that asks for it */
} CausewayPathStatus;

typedef struct {
  size_t size;
  CausewayPathStatus status;
  double length;
  size_t point_count; /* 0 unless it is reached or partial */
  const CausewayPoint *points;
  double cost; /* each metre, times the cost of its area */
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
  int32_t actor;   /* in a game or a crowd, whose body it is; or 0 */
} CausewayHit;

/* The nearest solid terrain or prop within `reach`, or NULL. It lasts until the map's next ray. */
const CausewayHit *causeway_cast(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                 double reach);

typedef enum {
  CAUSEWAY_MEET_TERRAIN = 1 << 0,
  CAUSEWAY_MEET_LIQUIDS = 1 << 1,
  CAUSEWAY_MEET_PROPS = 1 << 2,
  CAUSEWAY_MEET_DOORS = 1 << 3,  /* closed ones */
  CAUSEWAY_MEET_BODIES = 1 << 4, /* in a game or a crowd */
} CausewayMeet;

/* The same, where `meets` is a sum of CausewayMeet that says what stops the ray. */
const CausewayHit *causeway_cast_at(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                    double reach, unsigned meets);

/* A world that changes
 *
 * A world is a copy of a map's level that can be edited. Its navmeshes follow, and have the same
 * bytes as the editor's would. One thread at a time edits it and asks what has changed; any may
 * call causeway_world_work() and causeway_world_wait(), and make queries, crowds and games of it.
 */

typedef struct CausewayWorld CausewayWorld;

/* Returns once every agent's navmesh is baked. It rebakes on a thread for each processor, and may
 * outlive the map. */
CausewayWorld *causeway_world_new(const CausewayMap *map);
/* The same on so many threads. With 0 it starts none, and rebakes only within
 * causeway_world_work() and causeway_world_wait(). */
CausewayWorld *causeway_world_new_with_threads(const CausewayMap *map, int threads);
/* Its queries, crowds and games keep it until they go too. */
void causeway_world_free(CausewayWorld *world);

/* Applies the operations of `causeway-cli edit`, one JSON object a line, all or none. It returns
 * before the rebake ends. */
bool causeway_world_edit(CausewayWorld *world, const char *lines);
/* The id of an entity that the latest edit placed; 0 past the last. */
uint32_t causeway_world_placed(const CausewayWorld *world, size_t index);
/* Shortcuts for common edits. An obstacle stands on `at`, stops only paths, and is an entity, whose
 * id is returned. */
bool causeway_world_set_door(CausewayWorld *world, uint32_t door, bool open);
uint32_t causeway_world_add_box(CausewayWorld *world, CausewayPoint at, CausewayPoint size,
                                double yaw);
uint32_t causeway_world_add_cylinder(CausewayWorld *world, CausewayPoint at, double radius,
                                     double height);
bool causeway_world_remove(CausewayWorld *world, uint32_t entity);
/* Takes a newer export of the level in place of the one that it began with, and keeps its own edits
 * on top. A new entity of the map's whose id the world has used gets 1,000,000,000 added to it. */
bool causeway_world_rebase(CausewayWorld *world, const CausewayMap *map);

/* Rebakes for about so long: it ends the tile that it has begun. Several threads may call at once,
 * and share the tiles. True if queries now see every edit. */
bool causeway_world_work(CausewayWorld *world, double milliseconds);
/* Helps to rebake, until queries see every edit. */
void causeway_world_wait(CausewayWorld *world);
/* False if the latest rebake passed a limit. Queries then see the world as it was before, until
 * another edit mends that. */
bool causeway_world_is_sound(CausewayWorld *world);

typedef enum {
  CAUSEWAY_CHANGED_TILE,    /* of `agent`'s navmesh, at `x` and `z`; see causeway_query_tile() */
  CAUSEWAY_CHANGED_TERRAIN, /* the chunk at `x` and `z`; see causeway_world_terrain() */
  CAUSEWAY_CHANGED_ENTITY   /* see causeway_world_entity() */
} CausewayChangeKind;

typedef struct {
  size_t size;
  CausewayChangeKind kind;
  const char *agent;
  int x, z;
  uint32_t entity;
} CausewayChange;

/* Counts what queries have come to see added, changed or removed since the last call. The first
 * call lists every tile too. */
size_t causeway_world_poll(CausewayWorld *world);
/* Those of the latest poll; NULL past the last. */
const CausewayChange *causeway_world_change(const CausewayWorld *world, size_t index);
/* These two tell of the world as of the latest poll, and last until they are next called. The first
 * gives a chunk's mesh, to draw or to collide with, whose positions count from `origin`. The second
 * gives an entity's fields, as the scene has them, or NULL if it is gone. */
const CausewayMesh *causeway_world_terrain(CausewayWorld *world, int x, int z, bool for_collision,
                                           CausewayPoint *origin);
const CausewayValue *causeway_world_entity(CausewayWorld *world, uint32_t entity);

/* Queries
 *
 * A query asks about one agent's navmesh. Each call sees the world whole, as of the latest rebake,
 * and never waits for one. What it returns lasts until the query's next call of the same name.
 * Calls that start from a point fail if that is off the navmesh. */

typedef struct CausewayQuery CausewayQuery;

/* Cheap; make one for each thread. `agent` may be NULL for the default one. */
CausewayQuery *causeway_query_new(CausewayWorld *world, const char *agent);
void causeway_query_free(CausewayQuery *query);

typedef enum {
  CAUSEWAY_ALLOW_PARTIAL = 1 << 0, /* a path that can't get there leads as near as it can */
  CAUSEWAY_THROUGH_CLOSED_DOORS = 1 << 1,
  CAUSEWAY_AVOID_JUMPS = 1 << 2,
  CAUSEWAY_AVOID_LADDERS = 1 << 3,
  CAUSEWAY_AVOID_LIFTS = 1 << 4,
  CAUSEWAY_AVOID_TELEPORTERS = 1 << 5
} CausewayFilter;

/* These hold for the query's later calls. `filter` is a sum of CausewayFilter. A cost is from 0.01
 * to 1,000 for each metre; INFINITY keeps out of the area, and 0 gives it its own cost back. */
bool causeway_query_set_filter(CausewayQuery *query, unsigned filter);
bool causeway_query_set_cost(CausewayQuery *query, const char *area, double cost);

/* The cheapest way. An end that is off the navmesh is a status, and no failure. */
const CausewayPath *causeway_query_path(CausewayQuery *query, CausewayPoint from, CausewayPoint to);

/* A part of a path with one area, door and link. */
typedef struct {
  size_t size;
  CausewayPoint from, to;
  const char *area;
  uint32_t door, link;   /* their entities, or 0 */
  const char *link_kind; /* "jump", "ladder", "lift", "teleporter" or "" */
} CausewayStretch;

/* Those of the latest path, in order; NULL past the last. */
const CausewayStretch *causeway_query_stretch(const CausewayQuery *query, size_t index);

/* Whether there is a path. */
bool causeway_query_reaches(CausewayQuery *query, CausewayPoint from, CausewayPoint to);
/* False if no point of the navmesh is within `reach`. */
bool causeway_query_nearest(CausewayQuery *query, CausewayPoint to, double reach,
                            CausewayPoint *nearest);
/* One that can be walked to within `reach`, evenly by area. The same seed gives the same point. */
bool causeway_query_random(CausewayQuery *query, CausewayPoint from, double reach, uint64_t seed,
                           CausewayPoint *point);

typedef struct {
  size_t size;
  CausewayPoint start, end; /* on the navmesh */
  double distance;          /* between them, seen from above */
  bool hit;                 /* `end` is at a wall */
} CausewayProbe;

/* How far an agent can walk straight toward a point. */
const CausewayProbe *causeway_query_ray(CausewayQuery *query, CausewayPoint from, CausewayPoint to);
/* Takes a short step along the surface, sliding along walls. */
const CausewayProbe *causeway_query_move(CausewayQuery *query, CausewayPoint from,
                                         CausewayPoint to);
/* The nearest edge of the navmesh within `reach`, which is the agent's radius from the real wall.
 */
const CausewayProbe *causeway_query_wall(CausewayQuery *query, CausewayPoint from, double reach);
/* As causeway_cast_at(), in the world as it is now. */
const CausewayHit *causeway_query_cast(CausewayQuery *query, CausewayPoint from,
                                       CausewayPoint direction, double reach, unsigned meets);

typedef struct {
  size_t size;
  CausewayPoint at;
  CausewayPoint facing; /* toward what gives the cover */
  bool is_high;         /* it hides one who stands; otherwise one who crouches */
  bool peek_left, peek_right;
} CausewayCover;

/* Counts the cover points within `reach`. Unless `threat` is NULL, only those that face it count.
 */
size_t causeway_query_find_cover(CausewayQuery *query, CausewayPoint near_to, double reach,
                                 const CausewayPoint *threat);
/* Those that were found, the nearest first; NULL past the last. */
const CausewayCover *causeway_query_cover(const CausewayQuery *query, size_t index);

typedef struct {
  size_t size;
  bool walkable;
  const char *reason; /* as `causeway-cli why` names it, or "" */
  const char *message;
} CausewayWhy;

/* It bakes a tile to look at it, which takes about a millisecond. */
const CausewayWhy *causeway_query_why(CausewayQuery *query, CausewayPoint at);

/* For a dtNavMesh of your own. Its tiles are `width` wide, and its origin is at zero. */
typedef struct {
  size_t size;
  const void *bytes; /* for addTile(), which needs a copy; NULL if the tile is empty */
  size_t byte_count;
  double width;
  CausewayPoint offset; /* add it to Detour's positions */
} CausewayTile;

const CausewayTile *causeway_query_tile(CausewayQuery *query, int x, int z);

/* A crowd of your own
 *
 * Agents walk as the editor's NPCs do, on the world as it changes. You add them, give them orders
 * and deal with their blows. An actor is a body that you move yourself, such as your hero. Agents
 * have ids above 0 and actors below; an id goes stale when it is removed. */

typedef struct CausewayCrowd CausewayCrowd;

/* `types` names the NPC types that it will have, separated by commas. A type gives an agent its
 * size, speed, reach and team. Each step is one of so many ticks a second, from 10 to 1,000. */
CausewayCrowd *causeway_crowd_new(CausewayWorld *world, const char *types, int tick_rate);
void causeway_crowd_free(CausewayCrowd *crowd);

/* It stands until it has an order. */
int32_t causeway_crowd_add(CausewayCrowd *crowd, const char *type, CausewayPoint at);
/* It has the player's size and team. */
int32_t causeway_crowd_add_actor(CausewayCrowd *crowd, CausewayPoint at);
bool causeway_crowd_move_actor(CausewayCrowd *crowd, int32_t actor, CausewayPoint at);
/* Those who were chasing it stand. */
bool causeway_crowd_remove(CausewayCrowd *crowd, int32_t id);

/* The orders. Agents of one type who go to the same point, or after the same agent or actor, share
 * one search. Those who chase or fight take battle positions round their foe, and strike. */
bool causeway_crowd_go(CausewayCrowd *crowd, int32_t agent, CausewayPoint to);
bool causeway_crowd_chase(CausewayCrowd *crowd, int32_t agent, int32_t quarry);
bool causeway_crowd_fight(CausewayCrowd *crowd, int32_t agent); /* the nearest of another team */
bool causeway_crowd_stand(CausewayCrowd *crowd, int32_t agent);

/* Runs one tick. False if an edit has changed its types so that it can't follow the world. */
bool causeway_crowd_step(CausewayCrowd *crowd);

typedef enum {
  CAUSEWAY_STANDING,
  CAUSEWAY_MOVING,
  CAUSEWAY_ARRIVED, /* at its point, or at the crowd that stands there */
  CAUSEWAY_ATTACKING,
  CAUSEWAY_WAITING, /* for a battle position */
  CAUSEWAY_STUCK
} CausewayAgentState;

typedef struct {
  size_t size;
  const char *type, *team;
  CausewayPoint at, velocity;
  double yaw;
  CausewayAgentState state;
  const char *why;  /* it is stuck; or "" */
  double remaining; /* the metres of its route */
  int32_t foe;      /* or 0 */
  int position;     /* the battle position that it holds, from 0; or -1 */
  uint32_t link;    /* the entity that it is crossing, or 0 */
} CausewayAgent;

/* It lasts until the crowd's next call. */
const CausewayAgent *causeway_crowd_agent(CausewayCrowd *crowd, int32_t agent);

typedef struct {
  size_t size;
  const char *kind; /* "arrived", "stuck", "strike", "link" or "landed" */
  int32_t agent;
  int32_t other;         /* whom it strikes */
  uint32_t link;         /* that it sets out on, or has crossed */
  const char *link_kind; /* as in a stretch */
  CausewayPoint at, to;  /* the second is where a link leads */
} CausewayCrowdEvent;

/* Those of the latest step, until the next; NULL past the last. */
const CausewayCrowdEvent *causeway_crowd_event(const CausewayCrowd *crowd, size_t index);
/* As causeway_cast_at(). It passes through `ignored`, which may be 0. */
const CausewayHit *causeway_crowd_cast(CausewayCrowd *crowd, CausewayPoint from,
                                       CausewayPoint direction, double reach, unsigned meets,
                                       int32_t ignored);

/* Games
 *
 * The editor's own simulation. The same inputs give the same game on any machine. */

#define CAUSEWAY_TICK_RATE 60
#define CAUSEWAY_PLAYER (-1) /* further players count down, other actors from 1; 0 is no one */

typedef struct CausewayGame CausewayGame;

/* Set `size` to sizeof(CausewayInput). */
typedef struct {
  size_t size;
  float forward, right; /* from -1 to 1 */
  float turn, look;     /* the degrees in this tick, to the left and up */
  bool fire, jump, reload;
  int weapon;   /* takes up the one in this slot, counting from 1; 0 keeps the one in hand */
  int use;      /* other than 0, it works the switch or door that is within reach */
  int alt_fire; /* other than 0, it pulls the second trigger of a weapon whose script has one */
} CausewayInput;

typedef struct {
  size_t size;
  const char *kind;  /* such as "player", "npc" or "door", or "" while it is gone */
  const char *model; /* a key of the scene's "models", or "" */
  uint32_t entity;   /* the id of the one that it comes from, or 0 */
  CausewayPoint at;
  double yaw, pitch, health;
  bool on;                  /* of a "switch" or an "indicator" */
  const char *team, *state; /* an "npc" has both, as `causeway-cli play` names them; or "" */
} CausewayActor;

/* docs/games.md lists the kinds, and what the members mean for each. */
typedef struct {
  size_t size;
  const char *kind, *name, *material;
  int actor, other;
  uint32_t entity;
  CausewayPoint at, normal;
  double amount;
  const char *text;  /* of a message, or the name of a key */
  const char *sound; /* a key of the scene's "sounds", or "" */
  uint32_t source;   /* of an "action": the entity whose event set it off, or 0 */
} CausewayEvent;

/* `start` is the id of a player start, or 0 for the first. The game may outlive the map. NULL on
 * failure. */
CausewayGame *causeway_start(const CausewayMap *map, uint32_t start);
/* The same on a world, which the game follows from the tick after each rebake; to keep it
 * repeatable, wait for that. Unless `at` is NULL, the player begins there. An edit to terrain or
 * scenery leaves all else as it is. After one to the logic the state carries over, but actors get
 * new numbers. */
CausewayGame *causeway_world_start(CausewayWorld *world, uint32_t start, const CausewayPoint *at);
void causeway_stop(CausewayGame *game);

/* Gives the new player's number. The first player can't be removed. */
int causeway_add_player(CausewayGame *game);
bool causeway_remove_player(CausewayGame *game, int player);
/* What a further player does in the next tick. */
bool causeway_set_input(CausewayGame *game, int player, const CausewayInput *input);

/* Runs one tick. `input` is the first player's, and may be NULL. */
void causeway_step(CausewayGame *game, const CausewayInput *input);
/* Those of the latest tick, until the next; NULL past the last. */
const CausewayEvent *causeway_event(const CausewayGame *game, size_t index);
/* A player, or a number from 1; NULL past the last. It lasts until the next tick. */
const CausewayActor *causeway_actor(const CausewayGame *game, int number);
/* Emits an event of an entity, as one of a type of your own needs. Its wires fire in the next tick.
 * False if the entity has no such event. */
bool causeway_emit(CausewayGame *game, uint32_t entity, const char *event);
/* Sets off an action of an entity in the next tick, as a wire would. False if it has no such
 * action. */
bool causeway_act(CausewayGame *game, uint32_t entity, const char *action);
/* As causeway_cast_at(), with doors, props and bodies as they are in play. It passes through the
 * actor `ignored`, which may be 0. */
const CausewayHit *causeway_game_cast(CausewayGame *game, CausewayPoint from,
                                      CausewayPoint direction, double reach, unsigned meets,
                                      int ignored);
/* The state_hash of `causeway-cli play`. */
uint64_t causeway_state_hash(const CausewayGame *game);

/* The game's state, without the world's edits. It lasts until the game's next save. */
const void *causeway_save(CausewayGame *game, size_t *size);
/* With `is_own`, a save by this release, of this level, goes on exactly as the saved game would;
 * say so only of bytes that no one else can have written. Any other save keeps the players, the
 * NPCs and the logic, as an edit does. */
bool causeway_restore(CausewayGame *game, const void *bytes, size_t size, bool is_own);

/* What to draw and play
 *
 * All that moves in a game, as the editor shows it. Draw the terrain and the scene's other props
 * yourself. */

typedef struct {
  size_t size;
  CausewayPoint eye;
  double yaw, pitch;
  double field_of_view; /* from the top to the bottom */
  int width, height;    /* in pixels; what is small on the screen gets less detail */
} CausewayCamera;

typedef struct {
  size_t size;
  const CausewayMesh *mesh; /* it lasts as long as the game */
  CausewayTransform transform;
  const char *clips[2]; /* to give to causeway_pose(); NULL at rest */
  double seconds[2];
  double fade; /* the second clip's weight */
  bool casts_shadow;
} CausewayInstance;

typedef struct {
  size_t size;
  CausewayPoint at;
  CausewayPoint axis; /* a mark's normal; for a particle, the way over which it is drawn out */
  double width, angle;
  float color[4];
  const uint8_t *pixels; /* as a surface's */
  int pixel_width, pixel_height;
  bool is_mark; /* it lies on a surface; a particle faces the camera */
  bool is_lit, is_additive;
} CausewaySprite;

typedef struct {
  size_t size;
  const char *profile; /* a key of the scene's "sounds" */
  CausewayPoint at;
  int actor; /* whom it follows, if its profile says so; or 0 */
} CausewaySound;

/* Gathers what the camera sees now, and the sounds that have begun since the last frame. The three
 * calls below give them until the next frame or step, and NULL past the last. */
bool causeway_frame(CausewayGame *game, const CausewayCamera *camera);
const CausewayInstance *causeway_instance(const CausewayGame *game, size_t index);
const CausewaySprite *causeway_sprite(const CausewayGame *game, size_t index);
const CausewaySound *causeway_sound(const CausewayGame *game, size_t index);

#ifdef __cplusplus
}
#endif

#endif
