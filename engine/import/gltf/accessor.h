/* Typed arrays in a glTF document, read as numbers whatever their storage: quantised, interleaved
 * or sparse. */
#pragma once

#include "import/gltf/document.h"

G_BEGIN_DECLS

/* OpenGL's numbers, which glTF uses. */
typedef enum {
  CW_COMPONENT_BYTE = 5120,
  CW_COMPONENT_UNSIGNED_BYTE,
  CW_COMPONENT_SHORT,
  CW_COMPONENT_UNSIGNED_SHORT,
  CW_COMPONENT_UNSIGNED_INT = 5125,
  CW_COMPONENT_FLOAT,
} CwComponent;

/* All zero stands for one that the file lacks. */
typedef struct {
  const CwValue *source;
  const uint8_t *data; /* borrowed from the document */
  size_t count, stride;
  int width; /* the numbers in an element: 1 to 4, or 16 */
  CwComponent component;
  bool normalized;
} CwAccessor;

size_t cw_component_size(CwComponent component);

/* The accessor that a member refers to, whose width must be from `narrowest` to `widest`. */
CwAccessor cw_gltf_accessor(CwGltfDocument *document, const CwValue *map, const char *key,
                            int narrowest, int widest);
/* Writes `width` numbers, or none if the accessor is missing. An element past its end, or a number
 * that isn't finite, is a fault. */
void cw_accessor_read(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                      double *numbers);
CwVec3 cw_accessor_vec3(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                        CwVec3 usual);
/* A scalar that must be a whole number below `bound`. */
size_t cw_accessor_index(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                         size_t bound);

G_END_DECLS
