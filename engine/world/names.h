/* Keeps wires and target fields pointing at the same entities when those are renamed or copied. */
#pragma once

#include "world/level.h"

/* Called once an entity that had the name `before` has its new one. Whatever named it follows. If
 * others still have the old name, it keeps leading to those too. */
void cw_follow_new_name(CwLevel *level, CwId id, const char *before);

/* For a list of entities that are about to be added: gives new names to those that others in the
 * list lead to, where the level has those names already. Returns a new list. */
CwValue *cw_rename_copies(const CwLevel *level, const CwValue *entities);

/* The entity's name, or one that no other has if it has none. */
char *cw_wire_name_for(const CwLevel *level, const CwEntity *entity);

/* A set that owns its names. */
GHashTable *cw_name_set_new(void);
/* These two take one. The first adds those that an entity leads to. The
 * second adds `wanted`, with a number after it if it is taken, and returns that. */
void cw_add_targets(GHashTable *targets, const CwValue *values);
const char *cw_take_free_name(GHashTable *names, const char *wanted);
