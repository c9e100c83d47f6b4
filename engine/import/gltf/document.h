/* A glTF or GLB file's JSON, and checked ways to read it. The first fault is kept, with its place,
 * and the getters then give harmless values, so a caller checks once after a group of them. */
#pragma once

#include "assets/mesh.h"
#include "base/value.h"

G_BEGIN_DECLS

typedef struct {
  const char *path;
  char *folder;
  CwValue *root;
  GBytes *binary;      /* a GLB's second chunk; may be NULL */
  GHashTable *decoded; /* a buffer, view or sparse accessor in `root` -> its GBytes */
  CwMesh *mesh;        /* what is being built; it takes the warnings */
  GError *error;
} CwGltfDocument;

/* Refuses a version or a required extension that it doesn't know. Clear it even after that. */
bool cw_gltf_document_open(CwGltfDocument *document, const char *path, CwMesh *mesh);
void cw_gltf_document_clear(CwGltfDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwGltfDocument, cw_gltf_document_clear)

/* `at` is a value in the document, and `key` one of its members, or NULL. */
void cw_gltf_fail(CwGltfDocument *document, const CwValue *at, const char *key, const char *format,
                  ...) G_GNUC_PRINTF(4, 5);
/* Turns the fault, if there is one, into a warning that begins with `consequence`. */
bool cw_gltf_forgive(CwGltfDocument *document, const char *consequence);

/* False, with a fault, if the member is missing. */
bool cw_gltf_require(CwGltfDocument *document, const CwValue *map, const char *key);
double cw_gltf_number(CwGltfDocument *document, const CwValue *map, const char *key, double usual);
/* A whole number that isn't negative; 0 if it is missing. */
size_t cw_gltf_size(CwGltfDocument *document, const CwValue *map, const char *key);
/* Leaves `numbers` alone if the member is missing. */
void cw_gltf_numbers(CwGltfDocument *document, const CwValue *map, const char *key, double *numbers,
                     size_t count);
const CwValue *cw_gltf_list(CwGltfDocument *document, const CwValue *map, const char *key);
/* The index of a text among `names`, which ends with NULL; 0 if it is missing. */
int cw_gltf_choice(CwGltfDocument *document, const CwValue *map, const char *key,
                   const char *const *names);

/* `index` as a place in the list `table` of the root; -1 if it is NULL or wrong. */
int cw_gltf_index(CwGltfDocument *document, const CwValue *index, const char *table);
/* The item of `table` that a member refers to; NULL if it is missing or wrong. */
const CwValue *cw_gltf_follow(CwGltfDocument *document, const CwValue *map, const char *key,
                              const char *table);

static inline const CwValue *cw_gltf_extension(const CwValue *map, const char *name) {
  return cw_value_get(cw_value_get(map, "extensions"), name);
}

G_END_DECLS
