/* An entity's fields to and from the properties that are named as them. For this folder alone. */
#pragma once

#include "world/level.h"

/* The field's value for a plain property with its note, or NULL with an error. */
CwValue *cw_tiled_field_read(const CwField *field, const CwValue *given, const CwValue *note,
                             GError **error);

/* The ids in an object property, or a list of them, that is named as a field that can stand for
 * objects: text takes their names, and a point one's position. Otherwise NULL. */
CwValue *cw_tiled_field_references(const CwField *field, const CwValue *given, const CwValue *note);
/* The field's value for those ids, of which the missing are passed over. NULL if all are. */
CwValue *cw_tiled_field_of_references(const CwLevel *level, const CwField *field,
                                      const CwValue *ids);

/* The plain property for a field's value. `types` has its note, which may be replaced. */
CwValue *cw_tiled_field_write(const CwLevel *level, const CwField *field, const CwValue *value,
                              CwValue *types);
