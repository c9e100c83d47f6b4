/* Tiled's typed properties to and from plain values. For this folder alone.
 *
 * A typed property is as in Tiled's JSON, but a class's may also list its members as `properties`,
 * as in XML, and an enum stored as a number may have its type's `values` and `flags`.
 * A note is what a plain value doesn't tell of its type, kept for the way back. */
#pragma once

#include "base/value.h"

/* The typed properties of an element, or members of a class property, by name. */
CwValue *cw_tiled_typed_properties(const CwValue *element);

/* An element's properties as a map from names to plain values. */
CwValue *cw_tiled_properties(const CwValue *element);
/* Adds their notes to `types`, by name. */
void cw_tiled_note_types(const CwValue *element, CwValue *types);
/* The inverse of those two. `types` may be NULL. */
void cw_tiled_set_properties(CwValue *element, const CwValue *properties, const CwValue *types);
/* The number that Tiled stores for an enum's names; NULL if the note is of no such enum. */
CwValue *cw_tiled_enum_number(const CwValue *names, const CwValue *note);

/* A map without the members' types, for which Tiled's JSON has no place. */
CwValue *cw_tiled_without_member_types(const CwValue *map);
