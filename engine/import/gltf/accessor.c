#include "import/gltf/accessor.h"

#include "base/size_limits.h"
#include "import/gltf/buffers.h"

#define MOST_ELEMENTS ((size_t)3 * CW_MAX_TRIANGLES)

size_t cw_component_size(CwComponent component) {
  return component <= CW_COMPONENT_UNSIGNED_BYTE    ? 1
         : component <= CW_COMPONENT_UNSIGNED_SHORT ? 2
                                                    : 4;
}

static size_t element_size(const CwAccessor *accessor) {
  return cw_component_size(accessor->component) * (size_t)accessor->width;
}

static CwComponent read_component(CwGltfDocument *document, const CwValue *map) {
  size_t number = cw_gltf_size(document, map, "componentType");
  if ((number >= CW_COMPONENT_BYTE && number <= CW_COMPONENT_UNSIGNED_SHORT) ||
      number == CW_COMPONENT_UNSIGNED_INT || number == CW_COMPONENT_FLOAT)
    return (CwComponent)number;
  cw_gltf_fail(document, map, "componentType", _("%zu is no type of number"), number);
  return CW_COMPONENT_FLOAT;
}

/* Points the accessor at the view that `map` names. */
static void locate(CwGltfDocument *document, const CwValue *map, CwAccessor *accessor) {
  const CwValue *view = cw_gltf_follow(document, map, "bufferView", "bufferViews");
  size_t offset = cw_gltf_size(document, map, "byteOffset"), size = element_size(accessor);
  size_t stride = cw_gltf_size(document, view, "byteStride");
  accessor->stride = stride ? stride : size;
  if (accessor->stride < size || accessor->stride > 256)
    cw_gltf_fail(document, view, "byteStride", _("it must be from %zu to 256"), size);
  if (!cw_gltf_require(document, map, "bufferView"))
    return;
  GBytes *bytes = cw_gltf_view_bytes(document, view);
  if (!bytes || accessor->count == 0)
    return;
  size_t length = accessor->stride * (accessor->count - 1) + size;
  accessor->data = g_bytes_get_region(bytes, 1, offset, length);
  if (!accessor->data)
    cw_gltf_fail(document, map, NULL, _("it ends at byte %zu, but its buffer has only %zu"),
                 offset + length, g_bytes_get_size(bytes));
}

static GBytes *apply_sparse(CwGltfDocument *document, const CwAccessor *base,
                            const CwValue *sparse) {
  const CwValue *where = cw_value_get(sparse, "indices");
  size_t count = cw_gltf_size(document, sparse, "count"), size = element_size(base);
  if (count > base->count)
    cw_gltf_fail(document, sparse, "count", _("it is more than the accessor's"));
  if (!cw_gltf_require(document, sparse, "indices") || !cw_gltf_require(document, sparse, "values"))
    return NULL;
  CwAccessor indices = {where, .count = count, .width = 1,
                        .component = read_component(document, where)};
  CwAccessor values = {.count = count, .width = base->width, .component = base->component};
  locate(document, where, &indices);
  locate(document, cw_value_get(sparse, "values"), &values);
  if (document->error)
    return NULL;
  uint8_t *dense = g_malloc0_n(base->count, size);
  for (size_t i = 0; base->stride > 0 && i < base->count; i++)
    memcpy(dense + i * size, base->data + i * base->stride, size);
  for (size_t i = 0; values.data && i < count; i++)
    memcpy(dense + cw_accessor_index(document, &indices, i, base->count) * size,
           values.data + i * values.stride, size);
  return g_bytes_new_take(dense, base->count * size);
}

static void densify(CwGltfDocument *document, CwAccessor *accessor, const CwValue *sparse) {
  GBytes *dense = g_hash_table_lookup(document->decoded, sparse);
  if (!dense && (dense = apply_sparse(document, accessor, sparse)))
    g_hash_table_insert(document->decoded, (void *)sparse, dense);
  accessor->data = dense ? g_bytes_get_data(dense, NULL) : NULL;
  accessor->stride = element_size(accessor);
}

CwAccessor cw_gltf_accessor(CwGltfDocument *document, const CwValue *map, const char *key,
                            int narrowest, int widest) {
  static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
  static const int widths[] = {1, 2, 3, 4, 16};
  static const uint8_t zeros[16 * sizeof(float)];
  const CwValue *source = cw_gltf_follow(document, map, key, "accessors");
  if (!source || !cw_gltf_require(document, source, "type") ||
      !cw_gltf_require(document, source, "count"))
    return (CwAccessor){0};
  CwAccessor accessor = {.source = source,
                         .data = zeros,
                         .count = cw_gltf_size(document, source, "count"),
                         .width = widths[cw_gltf_choice(document, source, "type", types)],
                         .component = read_component(document, source),
                         .normalized = cw_value_get_bool(source, "normalized")};
  if (accessor.width < narrowest || accessor.width > widest)
    cw_gltf_fail(document, source, "type", _("%s doesn't suit %s"),
                 cw_value_get_text(source, "type"), key);
  if (accessor.count > MOST_ELEMENTS)
    cw_gltf_fail(document, source, "count", _("it passes the limit of %zu"), MOST_ELEMENTS);
  if (!document->error && cw_value_get(source, "bufferView"))
    locate(document, source, &accessor);
  if (!document->error && cw_value_get(source, "sparse"))
    densify(document, &accessor, cw_value_get(source, "sparse"));
  return document->error ? (CwAccessor){0} : accessor;
}

static double read_number(const uint8_t *at, CwComponent component, bool normalized) {
  union {
    int8_t byte;
    uint8_t unsigned_byte;
    int16_t half;
    uint16_t unsigned_half;
    uint32_t word;
    float real;
  } stored = {.word = 0};
  memcpy(&stored, at, cw_component_size(component));
  switch (component) {
  case CW_COMPONENT_BYTE:
    return normalized ? MAX(stored.byte / 127.0, -1) : stored.byte;
  case CW_COMPONENT_UNSIGNED_BYTE:
    return stored.unsigned_byte / (normalized ? 255.0 : 1);
  case CW_COMPONENT_SHORT:
    return normalized ? MAX(stored.half / 32767.0, -1) : stored.half;
  case CW_COMPONENT_UNSIGNED_SHORT:
    return stored.unsigned_half / (normalized ? 65535.0 : 1);
  case CW_COMPONENT_UNSIGNED_INT:
    return stored.word;
  case CW_COMPONENT_FLOAT:
    break;
  }
  return stored.real;
}

void cw_accessor_read(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                      double *numbers) {
  if (!accessor->source)
    return;
  if (element >= accessor->count) {
    cw_gltf_fail(document, accessor->source, "count", _("it is %zu, but element %zu is used"),
                 accessor->count, element);
    return;
  }
  const uint8_t *at = accessor->data + element * accessor->stride;
  for (int i = 0; i < accessor->width; i++, at += cw_component_size(accessor->component)) {
    double number = read_number(at, accessor->component, accessor->normalized);
    if (isfinite(number))
      numbers[i] = number;
    else
      cw_gltf_fail(document, accessor->source, NULL, _("element %zu is not a finite number"),
                   element);
  }
}

CwVec3 cw_accessor_vec3(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                        CwVec3 usual) {
  double numbers[16] = {usual.x, usual.y, usual.z};
  cw_accessor_read(document, accessor, element, numbers);
  return cw_vec3(numbers[0], numbers[1], numbers[2]);
}

size_t cw_accessor_index(CwGltfDocument *document, const CwAccessor *accessor, size_t element,
                         size_t bound) {
  double numbers[16] = {0};
  cw_accessor_read(document, accessor, element, numbers);
  if (numbers[0] >= 0 && numbers[0] < (double)bound && numbers[0] == floor(numbers[0]))
    return (size_t)numbers[0];
  cw_gltf_fail(document, accessor->source, NULL,
               _("element %zu is %g, but there are only %zu to choose from"), element, numbers[0],
               bound);
  return 0;
}
