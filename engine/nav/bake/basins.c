/* Two regions may join only if they meet along one stretch, or the result would have a hole. That
 * is told by the Euler characteristic: the stretches are the sides of voxels that they share, less
 * the corners that they alone surround. */
#include "nav/bake/basins.h"

#include "base/disjoint_sets.h"

#include <string.h>

/* In the list of each basin that it names. */
typedef struct {
  uint32_t members[4]; /* sorted, and filled up with 0 */
  uint32_t owner, next;
  int sides, corners;
  bool stacked;
} Contact;

typedef struct {
  uint32_t size;
  uint32_t first_contact, last_contact;
  uint8_t label;
  bool at_wall, at_border;
  /* With the region that is looking for a partner. */
  int stretches;
  bool stacked;
} Basin;

typedef struct {
  const CwVoxels *voxels;
  Basin *basins;
  uint32_t *parents;
  uint32_t count;
  GArray *contacts; /* item 0 stands for none */
} Merger;

static bool is_basin(uint32_t number) {
  return number < CW_BASIN_BORDER;
}

static Contact *contact_at(const Merger *merger, uint32_t index) {
  return &g_array_index(merger->contacts, Contact, index);
}

static Contact *find_contact(Merger *merger, uint32_t owner, const uint32_t members[4]) {
  Basin *basin = &merger->basins[owner];
  for (uint32_t i = basin->first_contact; i; i = contact_at(merger, i)->next)
    if (memcmp(contact_at(merger, i)->members, members, 4 * sizeof *members) == 0)
      return contact_at(merger, i);
  Contact contact = {{members[0], members[1], members[2], members[3]}, owner, basin->first_contact};
  basin->first_contact = merger->contacts->len;
  basin->last_contact = basin->last_contact ? basin->last_contact : basin->first_contact;
  g_array_append_val(merger->contacts, contact);
  return contact_at(merger, basin->first_contact);
}

static void add_contact(Merger *merger, const uint32_t *basins, int count, Contact like) {
  uint32_t members[4] = {0};
  int distinct = 0;
  for (uint32_t last = 0;; last = members[distinct++]) {
    uint32_t lowest = CW_BASIN_WALL;
    for (int i = 0; i < count; i++)
      lowest = basins[i] > last ? MIN(lowest, basins[i]) : lowest;
    if (lowest == CW_BASIN_WALL)
      break;
    members[distinct] = lowest;
  }
  for (int i = 0; distinct > 1 && i < distinct; i++) {
    Contact *contact = find_contact(merger, members[i], members);
    contact->sides += like.sides;
    contact->corners += like.corners;
    contact->stacked |= like.stacked;
  }
}

static void survey_floor(Merger *merger, const uint32_t *basins, uint32_t index) {
  const CwFloor *floors = merger->voxels->floors;
  const uint32_t *beside = floors[index].neighbours;
  uint32_t own = basins[index], diagonal = floors[beside[1]].neighbours[2];
  const uint32_t square[4] = {own, basins[beside[1]], basins[beside[2]], basins[diagonal]};
  Basin *basin = &merger->basins[own];
  basin->size++;
  if (((square[1] ^ own) | (square[2] ^ own) | (square[3] ^ own) | (basins[beside[0]] ^ own) |
       (basins[beside[3]] ^ own)) == 0)
    return;
  basin->label = floors[index].label;
  for (int direction = 0; direction < 4; direction++) {
    basin->at_wall |= basins[beside[direction]] == CW_BASIN_WALL;
    basin->at_border |= basins[beside[direction]] == CW_BASIN_BORDER;
  }
  for (int i = 1; i < 3; i++)
    if (square[i] != own && is_basin(square[i]))
      add_contact(merger, (const uint32_t[]){own, square[i]}, 2, (Contact){.sides = 1});
  if (is_basin(MAX(square[1], MAX(square[2], square[3]))) &&
      floors[beside[2]].neighbours[1] == diagonal)
    add_contact(merger, square, 4, (Contact){.corners = 1});
}

static void survey(Merger *merger, const uint32_t *basins) {
  const CwVoxels *voxels = merger->voxels;
  for (int column = 0; column < voxels->side * voxels->side; column++)
    for (uint32_t i = voxels->first_floor[column]; i < voxels->first_floor[column + 1]; i++) {
      if (!is_basin(basins[i]))
        continue;
      survey_floor(merger, basins, i);
      for (uint32_t below = voxels->first_floor[column]; below < i; below++)
        if (is_basin(basins[below]))
          add_contact(merger, (const uint32_t[]){basins[below], basins[i]}, 2,
                      (Contact){.stacked = true});
    }
}

/* One that reaches the border may go on in the next tile. */
static void drop_small_islands(Merger *merger) {
  g_autofree uint32_t *islands = cw_sets_new(merger->count + 1);
  g_autofree uint64_t *sizes = g_new0(uint64_t, merger->count + 1);
  for (guint i = 1; i < merger->contacts->len; i++)
    if (contact_at(merger, i)->sides > 0)
      cw_sets_join(islands, contact_at(merger, i)->members[0], contact_at(merger, i)->members[1]);
  for (uint32_t i = 1; i <= merger->count; i++)
    sizes[cw_sets_find(islands, i)] +=
        merger->basins[i].at_border ? UINT32_MAX : merger->basins[i].size;
  const CwAgent *agent = &merger->voxels->bake->agent;
  for (uint32_t i = 1; i <= merger->count; i++)
    if (sizes[cw_sets_find(islands, i)] < (uint64_t)cw_agent_columns_in(agent, agent->min_region))
      merger->basins[i].size = 0;
}

/* The one other region that a contact names. 0 if there are none or several, and for all but one of
 * its copies in the list. */
static uint32_t other_party(const Merger *merger, const Contact *contact, uint32_t region) {
  uint32_t other = 0, first_own = 0;
  for (int i = 0; i < 4 && contact->members[i]; i++) {
    uint32_t root = cw_sets_find(merger->parents, contact->members[i]);
    if (root == region)
      first_own = first_own ? first_own : contact->members[i];
    else if (other && root != other)
      return 0;
    else
      other = root;
  }
  return first_own == contact->owner ? other : 0;
}

/* The smallest neighbour that it can join, or 0. */
static uint32_t choose_partner(const Merger *merger, uint32_t region) {
  Basin *basins = merger->basins;
  uint32_t best = 0;
  for (uint32_t i = basins[region].first_contact; i; i = contact_at(merger, i)->next) {
    const Contact *contact = contact_at(merger, i);
    Basin *other = &basins[other_party(merger, contact, region)];
    other->stretches += contact->sides - contact->corners;
    other->stacked |= contact->stacked;
  }
  for (uint32_t i = basins[region].first_contact; i; i = contact_at(merger, i)->next) {
    uint32_t number = other_party(merger, contact_at(merger, i), region);
    Basin *other = &basins[number];
    if (number && other->stretches == 1 && !other->stacked &&
        other->label == basins[region].label && (!best || other->size < basins[best].size))
      best = number;
    other->stretches = 0;
    other->stacked = false;
  }
  return best;
}

static void join(Merger *merger, uint32_t region, uint32_t partner) {
  Basin *from = &merger->basins[region], *into = &merger->basins[partner];
  merger->parents[region] = partner;
  contact_at(merger, into->last_contact)->next = from->first_contact;
  into->last_contact = from->last_contact;
  into->size += from->size;
  into->at_wall |= from->at_wall;
  from->size = 0;
}

/* One that touches no wall has no shape of its own to keep, however large it is. */
static bool merge_small(Merger *merger) {
  const CwAgent *agent = &merger->voxels->bake->agent;
  uint32_t small = (uint32_t)cw_agent_columns_in(agent, agent->merge_region);
  bool merged = false;
  for (uint32_t i = merger->count; i > 0; i--) {
    const Basin *basin = &merger->basins[i];
    bool wants_to = basin->size > 0 && (basin->size <= small || !basin->at_wall);
    uint32_t partner = wants_to ? choose_partner(merger, i) : 0;
    if (partner)
      join(merger, i, partner);
    merged |= partner != 0;
  }
  return merged;
}

uint32_t cw_basins_merge(const CwVoxels *voxels, const uint32_t *basins, uint32_t basin_count,
                         uint32_t *regions) {
  g_autofree Basin *table = g_new0(Basin, basin_count + 1);
  g_autofree uint32_t *parents = cw_sets_new(basin_count + 1);
  g_autoptr(GArray) contacts = g_array_sized_new(false, true, sizeof(Contact), 16 * basin_count);
  g_array_set_size(contacts, 1);
  Merger merger = {voxels, table, parents, basin_count, contacts};
  survey(&merger, basins);
  drop_small_islands(&merger);
  while (merge_small(&merger)) {
  }
  uint32_t count = 0;
  for (uint32_t i = 1; i <= basin_count; i++)
    regions[i] = table[i].size > 0 ? ++count : 0;
  for (uint32_t i = 1; i <= basin_count; i++)
    regions[i] = regions[cw_sets_find(parents, i)];
  return count;
}
