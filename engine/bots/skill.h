/* How well a bot plays. */
#pragma once

#include "world/catalog.h"

#define CW_USUAL_SKILL "average"

/* The members mean what the fields of cw_skill_schema do. */
typedef struct {
  const char *name; /* interned */
  double reaction, aim_error, turning;
} CwSkill;

/* Fails, suggesting a name, if the catalog has no such skill. */
bool cw_skill_find(CwSkill *skill, const CwCatalog *catalog, const char *name, GError **error);
/* All of a catalog's, as CwSkill, from the slowest to react to the quickest. */
GArray *cw_skills(const CwCatalog *catalog);
