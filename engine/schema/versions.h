/* Which version of a file its contents need, and what an older file needs to mean what it did. Any
 * thread may call. */
#pragma once

#include "schema/schemas.h"

G_BEGIN_DECLS

/* The lowest version of a level or library file that can hold these. `type` may be NULL. */
int cw_settings_version(const CwValue *settings);
int cw_entity_version(const CwEntityType *type, const CwValue *values);
int cw_library_version(const CwValue *library);

/* In version 1 a user could give an entity any key. Moves those that later became fields of its
 * type to its `properties`, in a map that is not shared. */
void cw_entity_migrate(const char *type_name, CwValue *values);
/* The same for a definition; and a copy of one, with that done to any members. */
void cw_settings_migrate(CwValue *settings);
void cw_definition_migrate(const char *kind, CwValue *values);
CwValue *cw_members_migrate(const CwValue *values);

/* Likewise any type's name. Declares an entity's type in a library that is not shared, if that name
 * later became a built-in one, so that the entity stays the user's own. */
void cw_library_keep_type(CwValue *library, const CwValue *entity);
/* The same for the members of all its prefabs. */
void cw_library_keep_types(CwValue *library);

G_END_DECLS
