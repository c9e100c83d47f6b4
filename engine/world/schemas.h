/* The field tables of the level, its definitions and the built-in entity types. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

/* The sun, the sky and whatever else a level has one of. */
extern const CwField cw_level_fields[];
/* What every entity has. */
extern const CwField cw_entity_fields[];
/* What every definition has. */
extern const CwField cw_definition_fields[];
/* One item in the `fields` of an entity type that a user declares. */
extern const CwField cw_declared_field_fields[];
/* In the order of CwFieldKind. */
extern const CwChoice cw_declared_kinds[];

/* These lists end with NULL. */
extern const CwSchema *const cw_definition_kinds[];
extern const CwEntityType *const cw_general_entity_types[];
extern const CwEntityType *const cw_navigation_entity_types[];

extern const CwSchema cw_agent_schema, cw_area_schema;
extern const CwField cw_agent_fields[];

/* NULL if there is none. */
const CwEntityType *cw_builtin_entity_type(const char *name);

/* NULL, with an error, for an unknown kind. */
const CwSchema *cw_definition_kind(const char *name, GError **error);

G_END_DECLS
