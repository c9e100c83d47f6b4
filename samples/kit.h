/* The sample kit: countryside on hexes, a cellar on squares, and two models that move. It is
 * written as ordinary glTF files, which are imported as anyone's would be. These abort on failure.
 */
#pragma once

#include "art/models.h"

void write_hex_pieces(const char *folder);
void write_cellar_pieces(const char *folder);
void write_figures(const char *folder);

CwShaper shaper_new(void);
/* Takes the meshes over. Each is a node; the first has the file's name, and `more` may be NULL. */
void write_piece(const char *folder, const char *name, CwMesh *mesh, const char *more_name,
                 CwMesh *more);
void write_file(const char *folder, const char *name, const char *extension, const void *data,
                size_t size);
