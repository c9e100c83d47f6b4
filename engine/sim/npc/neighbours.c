/* Each NPC's nearest bodies on its own floor, from a grid that wraps round. Every body in range is
 * looked at, so a dense crowd hides none. */
#include "sim/npc/swarm_state.h"

/* In metres between two bodies. */
#define RANGE 1.2
#define LEAST_HEIGHT 0.1F /* of any body */
#define SHORTLIST 32

/* Measured from the first player, so that floats are exact enough. */
typedef struct {
  float x, z, y, radius;
  uint32_t peer;
} Entry;

typedef struct {
  CwVec2 origin;
  double per_metre, widest;
  uint32_t side;    /* a power of two */
  uint32_t *starts; /* of each square's entries, and then their end */
  Entry *entries;
} Grid;

static inline uint32_t line_of(const Grid *grid, double coordinate) {
  return (uint32_t)(int64_t)(coordinate * grid->per_metre + 0x1p30);
}

static inline uint32_t square_of(const Grid *grid, uint32_t column, uint32_t row) {
  return (row & (grid->side - 1)) * grid->side + (column & (grid->side - 1));
}

static inline Entry entry_of(const Grid *grid, const CwPeer *peers, uint32_t peer) {
  CwVec2 at = cw_vec2_between(grid->origin, peers[peer].at);
  return (Entry){(float)at.x, (float)at.z, peers[peer].y, peers[peer].radius, peer};
}

static void fill(Grid *grid, const CwSwarm *swarm) {
  uint32_t first = swarm->obstacles->len, squares = grid->side * grid->side;
  g_autofree uint32_t *homes = g_new(uint32_t, swarm->count + 1);
  for (int i = 0; i < swarm->count; i++) {
    Entry entry = entry_of(grid, swarm->peers, first + i);
    homes[i] = swarm->npcs[i].state == CW_NPC_DEAD
                   ? squares
                   : square_of(grid, line_of(grid, entry.x), line_of(grid, entry.z));
    grid->starts[homes[i]]++;
  }
  for (uint32_t i = 1; i <= squares; i++)
    grid->starts[i] += grid->starts[i - 1];
  for (int i = swarm->count - 1; i >= 0; i--)
    grid->entries[--grid->starts[homes[i]]] = entry_of(grid, swarm->peers, first + i);
}

static inline void offer(CwNpc *npc, float *gaps, uint32_t peer, float gap) {
  int place = MIN(npc->near_count, CW_NEIGHBOURS - 1);
  if (npc->near_count == CW_NEIGHBOURS && gap >= gaps[place])
    return;
  npc->near_count = place + 1;
  for (; place > 0 && gaps[place - 1] > gap; place--) {
    gaps[place] = gaps[place - 1];
    npc->near[place] = npc->near[place - 1];
  }
  gaps[place] = gap;
  npc->near[place] = peer;
}

static inline bool share_a_floor(const CwPeer *a, const CwPeer *b) {
  return a->y < b->y + b->height && b->y < a->y + a->height;
}

typedef struct {
  const Entry *all;
  uint32_t entries[SHORTLIST];
  int count;
  float gaps[CW_NEIGHBOURS];
} Shortlist;

static inline float squared_distance(const Entry *a, const Entry *b) {
  return (a->x - b->x) * (a->x - b->x) + (a->z - b->z) * (a->z - b->z);
}

static void choose(Shortlist *list, CwNpc *npc, const CwPeer *peers, Entry own) {
  for (int i = 0; i < list->count; i++) {
    const Entry *other = &list->all[list->entries[i]];
    if (fabsf(other->y - own.y) < LEAST_HEIGHT ||
        share_a_floor(&peers[own.peer], &peers[other->peer]))
      offer(npc, list->gaps, other->peer, sqrtf(squared_distance(&own, other)) - other->radius);
  }
  list->count = 0;
}

/* Without a branch for each entry, which a processor would guess wrong half the time. */
static inline void shortlist(Shortlist *list, CwNpc *npc, const CwPeer *peers, Entry own,
                             const Grid *grid, CwRun squares) {
  const Entry *end = grid->entries + grid->starts[squares.end];
  for (const Entry *other = grid->entries + grid->starts[squares.first]; other < end; other++) {
    float most = (float)RANGE + own.radius + other->radius;
    list->entries[list->count] = (uint32_t)(other - grid->entries);
    list->count += (squared_distance(&own, other) < most * most) & (other->peer != own.peer);
    if (list->count == SHORTLIST)
      choose(list, npc, peers, own);
  }
}

static void find_for(const CwSwarm *swarm, CwNpc *npc, const void *data) {
  const Grid *grid = data;
  npc->near_count = 0;
  if (npc->state == CW_NPC_DEAD)
    return;
  const CwPeer *peers = swarm->peers, *self = cw_peer_of(swarm, npc);
  Entry own = entry_of(grid, peers, (uint32_t)(self - peers));
  uint32_t column = line_of(grid, own.x), row = line_of(grid, own.z);
  Shortlist list = {grid->entries};
  for (uint32_t down = row - 1; down != row + 2; down++) {
    uint32_t first = square_of(grid, column - 1, down), last = square_of(grid, column + 1, down);
    /* Three squares of a row are one run of entries, except where the grid wraps. */
    if (last == first + 2)
      shortlist(&list, npc, peers, own, grid, (CwRun){first, last + 1});
    for (uint32_t across = column - 1; last != first + 2 && across != column + 2; across++)
      shortlist(&list, npc, peers, own, grid,
                (CwRun){square_of(grid, across, down), square_of(grid, across, down) + 1});
  }
  choose(&list, npc, peers, own);
}

static void offer_obstacle(const CwSwarm *swarm, CwNpc *npc, uint32_t obstacle) {
  const CwPeer *self = cw_peer_of(swarm, npc), *other = &swarm->peers[obstacle];
  double gap = cw_vec2_distance(self->at, other->at) - other->radius;
  if (gap >= RANGE + self->radius || !share_a_floor(self, other))
    return;
  float gaps[CW_NEIGHBOURS] = {0};
  for (int i = 0; i < npc->near_count; i++)
    gaps[i] = (float)cw_vec2_distance(self->at, swarm->peers[npc->near[i]].at) -
              swarm->peers[npc->near[i]].radius;
  offer(npc, gaps, obstacle, (float)gap);
}

/* Obstacles may be of any size, so they look for the NPCs. */
static void announce_obstacle(const Grid *grid, CwSwarm *swarm, uint32_t obstacle) {
  Entry own = entry_of(grid, swarm->peers, obstacle);
  double reach = own.radius + RANGE + grid->widest;
  uint32_t column = line_of(grid, own.x - reach), row = line_of(grid, own.z - reach);
  uint32_t lines = (uint32_t)MIN(grid->side, 2 * reach * grid->per_metre + 2);
  for (uint32_t i = 0; i < lines * lines; i++) {
    uint32_t square = square_of(grid, column + i % lines, row + i / lines);
    for (uint32_t j = grid->starts[square]; j < grid->starts[square + 1]; j++)
      offer_obstacle(swarm, &swarm->npcs[grid->entries[j].peer - swarm->obstacles->len], obstacle);
  }
}

void cw_neighbours_find(CwSwarm *swarm) {
  Grid grid = {cw_xz(cw_target_at(swarm, 0)->at), .side = 8};
  for (guint i = 0; i < swarm->roster->types->len; i++)
    grid.widest = MAX(grid.widest, cw_roster_type(swarm->roster, (int)i)->radius);
  grid.per_metre = 1 / (2 * grid.widest + RANGE);
  while (grid.side * grid.side < 2 * (uint32_t)swarm->count)
    grid.side *= 2;
  g_autofree uint32_t *starts = grid.starts = g_new0(uint32_t, grid.side * grid.side + 1);
  g_autofree Entry *entries = grid.entries = g_new(Entry, swarm->count + 1);
  fill(&grid, swarm);
  cw_swarm_each(swarm, find_for, &grid);
  for (guint i = 0; i < swarm->obstacles->len; i++)
    announce_obstacle(&grid, swarm, i);
  swarm->neighbours_stale = false;
}
