/* Whatever names a definition: finding it, and making it name another. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef struct {
  const char *kind, *name;
  const char *with; /* the name that takes its place */
} CwSubstitution;

/* A definition's `values` with the substitution made, or NULL if they don't name it. */
CwValue *cw_definition_substitute(const CwCatalog *catalog, const char *kind, const CwValue *values,
                                  const CwSubstitution *substitution);

/* In the terrain, the entities and the settings, also where they only have it by default. */
void cw_level_substitute(CwLevel *level, const CwSubstitution *substitution);

/* The same, and in the level's own definitions too. With `moves`, its own definition of that name
 * takes the new one. */
void cw_level_rename(CwLevel *level, const CwSubstitution *substitution, bool moves);

/* A list of {message, count}, with `id` and `at` for entities, `at` for the terrain, and `kind` and
 * `name` for a definition. Entities of one title are one item, whose `ids` lists them all. A
 * built-in definition counts only if the level uses it. Reads every cell and entity. */
CwValue *cw_level_find_uses(const CwLevel *level, const char *kind, const char *name);
bool cw_level_uses(const CwLevel *level, const char *kind, const char *name);

G_END_DECLS
