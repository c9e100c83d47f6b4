/* What the tests share. Anything that fails here fails the test. */
#pragma once

#include "formats/level_file.h"

G_BEGIN_DECLS

/* g_test_init(), with a home of its own for the program and a folder for each test. */
void cw_test_init(int *argc, char ***argv);

/* Adds `test` once for each kind of grid, which it is given as a `const CwGrid *`. */
void cw_test_add_grids(const char *path, GTestDataFunc test);

/* A path in the test's own folder, which is removed afterwards. */
char *cw_test_path(const char *name);
/* Writes a file there and returns its path. */
char *cw_test_write(const char *name, const char *text);
/* A path in the project's sources, and one in the build. */
char *cw_test_source_path(const char *name);
char *cw_test_build_path(const char *name);
/* A file among other people's data, which is no part of the project: under $CW_TEST_DATA, or else
 * shared/data beside the checkout. Where it is absent, the test is skipped and this is NULL. */
char *cw_test_data_path(const char *name);

/* An empty level with the sample kit: its models, and the tilesets kit_ground and kit_walls. */
CwLevel *cw_test_kit_level(CwGrid grid, const CwAssetLoader *loader);

/* Gives each cell whose centre is in [x0, x1) by [z0, z1) one more flat span, above its others. */
void cw_test_add_slab(CwLevel *level, double x0, double z0, double x1, double z1, double bottom,
                      double top, const char *material);
/* Stacks of sloped spans that touch, cross and leave gaps, made of the named materials. */
void cw_test_random_terrain(CwLevel *level, GRand *random, CwCellRange cells,
                            const char *const *materials);

/* These take JSON in which ' stands for ". */
CwValue *cw_test_value(const char *json);
CwId cw_test_place(CwLevel *level, const char *json);
/* Applies operations, one a line. */
void cw_test_apply(CwLevel *level, const char *lines);
void cw_test_define(CwLevel *level, const char *kind, const char *name, const char *json);

void cw_test_assert_same_file(const CwLevel *a, const CwLevel *b);
/* Frees the error too. */
void cw_test_assert_error_says(GError **error, const char *part);

G_END_DECLS
