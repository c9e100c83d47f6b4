/* A file of path queries: six numbers a line, or a table whose header names its columns. */
#pragma once

#include "base/geometry.h"

typedef struct {
  CwVec3 from, to;
} CwQuery;

/* Appends to an array of CwQuery. Errors name the file and the line. */
bool cw_queries_load(const char *path, GArray *queries, GError **error);
