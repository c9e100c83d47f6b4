/* Keeps wires and target fields pointing at the same entities when those are renamed or copied. */
#pragma once

#include "edit/operation.h"

/* Called once an entity that had the name `before` has its new one. Whatever named it follows. If
 * others still have the old name, it keeps leading to those too. */
void cw_edit_follow_rename(CwEdit *edit, CwId id, const char *before);

/* For a list of entities that are about to be added: gives new names to those that others in the
 * list lead to, where the level has those names already. Returns a new list. */
CwValue *cw_rename_copies(const CwLevel *level, const CwValue *entities);

/* The entity's name, or one that no other has if it has none. */
char *cw_wire_name_for(const CwLevel *level, const CwEntity *entity);
