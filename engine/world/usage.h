/* Which definitions a level needs. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* Gathers definitions, with all that their fields refer to. */
typedef struct {
  const CwCatalog *catalog;
  CwValue *library;     /* gets them */
  const CwValue *known; /* a library of those to leave out; may be NULL */
  bool with_bases;
} CwUsage;

void cw_usage_add(CwUsage *usage, const char *kind, const char *name);
void cw_usage_add_entity(CwUsage *usage, const CwValue *values);

/* A library of one definition and all that it refers to or is based on, in turn. */
CwValue *cw_definition_needs(const CwCatalog *catalog, const char *kind, const char *name);

/* A library of the definitions that the terrain and entities use, directly or through others, and
 * of all agents and areas. Each has every field and no `base`, so it stands alone. Reads every
 * cell. */
CwValue *cw_level_used_definitions(const CwLevel *level);

G_END_DECLS
