/* Writes small glTF files for tests, and reads them back. */
#pragma once

#include "base/json.h"
#include "import/import.h"
#include "support/support.h"

/* A file whose one node has a square of 1 m on the ground, facing up, with a texture coordinate
 * for each corner. `changes`, JSON with ' for ", replaces members of its root. The square's
 * positions, indices and coordinates are accessors 0, 1 and 2. */
CwValue *cw_test_gltf(const char *changes);
/* Adds an accessor with a buffer of its own, and returns it. `fields` has its type and count. */
CwValue *cw_test_gltf_add(CwValue *gltf, const char *fields, const void *data, size_t size);
char *cw_test_gltf_write(const CwValue *gltf);
/* These take the file over. */
CwMesh *cw_test_gltf_read(CwValue *gltf);
void cw_test_gltf_refused(CwValue *gltf, const char *cause);

void cw_test_assert_bounds(const CwMesh *mesh, CwVec3 low, CwVec3 high, double tolerance);
/* The sum of the triangles' areas seen from above; those that face down count against it. */
double cw_test_upward_area(const CwMesh *mesh);
