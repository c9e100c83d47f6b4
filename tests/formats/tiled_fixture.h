/* What the tests of Tiled's maps share. */
#pragma once

#include "support/support.h"

/* A tileset of four tiles, whose sixteen quarters differ in colour. Returns its element. */
char *cw_test_tileset(int width, int height);
/* Writes map.tmx with these attributes, that tileset unless `body` has one, and `body`. */
char *cw_test_write_map(const char *attributes, const char *body);
/* `warnings` may be NULL. */
CwLevel *cw_test_load_map(const char *path, GPtrArray *warnings);
/* Exports to the test's folder, and returns the path. */
char *cw_test_export_map(const CwLevel *level, const char *name);

/* What the material of a cell's span keeps of its tile; NULL if there is no such span. */
const CwValue *cw_test_tile_at(const CwLevel *level, CwCell cell, int span);

/* In `json`, ' stands for ". */
void cw_test_assert_json(const CwValue *value, const char *json);
/* `part` is in one of the warnings. */
void cw_test_assert_warned(const GPtrArray *warnings, const char *part);

/* One of each type whose footprint an export draws, some turned, scaled or off the ground. */
void cw_test_place_footprints(CwLevel *level);
/* Both have the same fields, defaults included, to within a millimetre. */
void cw_test_assert_same_entities(const CwLevel *a, const CwLevel *b);
