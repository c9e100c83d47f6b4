/* The custom types of a Tiled project. A map stores only the members that were set, and an enum
 * perhaps as a number; the rest is in the project's file. For this folder alone. */
#pragma once

#include "base/value.h"

typedef struct {
  const char *map_path; /* borrowed, as are the warnings */
  GPtrArray *warnings;
  char *path;     /* NULL if the map is in no project */
  CwValue *types; /* by name */
} CwTiledProject;

/* The nearest in the map's folder or above it. Whatever is wrong with it is a warning. */
CwTiledProject cw_tiled_project_find(const char *map_path, GPtrArray *warnings);
void cw_tiled_project_clear(CwTiledProject *project);

/* These three give typed properties by name, whose paths start from the map's folder. */
/* The members of a class, if it is for that `use`: map, layer, object, tile or tileset. */
CwValue *cw_tiled_class_members(const CwTiledProject *project, const char *name, const char *use);
/* The properties of an element of `file`. */
CwValue *cw_tiled_own_properties(const CwTiledProject *project, const CwValue *element,
                                 const char *file);
/* Takes both over. Values of one class are merged member by member. */
CwValue *cw_tiled_overlay(CwValue *under, CwValue *over);

/* Takes `typed` over, and makes it the element's properties, with all the members of its classes
 * and the names of its enums. */
void cw_tiled_set_complete(const CwTiledProject *project, CwValue *element, CwValue *typed);
/* A copy of the element whose properties are complete, and lie over its class's. */
CwValue *cw_tiled_with_class(const CwTiledProject *project, const CwValue *element, const char *use,
                             const char *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTiledProject, cw_tiled_project_clear)
