/* Checking and editing libraries, which are maps: kind -> name -> fields. Any thread may call. */
#pragma once

#include "schema/schemas.h"

G_BEGIN_DECLS

/* Checks one definition and returns it in its usual form. Errors name its kind and name. */
CwValue *cw_definition_check(const char *kind, const char *name, const CwValue *values,
                             CwUnknownKeys unknown, GError **error);

/* NULL if the library has none. */
static inline const CwValue *cw_library_get(const CwValue *library, const char *kind,
                                            const char *name) {
  return cw_value_get(cw_value_get(library, kind), name);
}
/* Replaces one definition, or removes it by NULL, in a library that is not shared. */
void cw_library_set(CwValue *library, const char *kind, const char *name, const CwValue *values);

/* `values` with `changes` laid over them, where null removes. `properties` change one by one. */
CwValue *cw_values_changed(const CwValue *values, const CwValue *changes);

/* Gives a new path for the one in a file field. */
typedef char *(*CwPathMap)(const char *folder, const char *path);

/* A copy of `values` with the path in each file field replaced; built-in art stays as it is. */
CwValue *cw_fields_map_paths(const CwField *fields, const CwValue *values, CwPathMap map,
                             const char *folder);
CwValue *cw_definition_map_paths(const CwSchema *kind, const CwValue *values, CwPathMap map,
                                 const char *folder);
CwValue *cw_library_map_paths(const CwValue *library, CwPathMap map, const char *folder);

/* The type that a checked `entity_type` definition declares. It borrows from `values`. */
CwEntityType *cw_declared_type_new(const char *name, const CwValue *values);
void cw_declared_type_free(CwEntityType *type);
/* cw_script_type with the ports that two lists name. It is interned, since wires know a port by its
 * address. */
const CwEntityType *cw_script_type_with(const char *events, const char *actions);

G_END_DECLS
