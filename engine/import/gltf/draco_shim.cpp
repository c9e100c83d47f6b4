#include "import/gltf/draco_shim.h"

#include <draco/compression/decode.h>

#include <map>
#include <vector>

struct CwDraco {
  std::unique_ptr<draco::Mesh> mesh;
  std::vector<uint32_t> indices;
  std::map<uint32_t, std::vector<uint8_t>> attributes;
};

CwDraco *cw_draco_decode(GBytes *bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(static_cast<const char *>(g_bytes_get_data(bytes, nullptr)), g_bytes_get_size(bytes));
  try {
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return decoded.ok() ? new CwDraco{std::move(decoded).value(), {}, {}} : nullptr;
  } catch (const std::exception &) {
    // A damaged count asks for more memory than there is.
    return nullptr;
  }
}

void cw_draco_free(CwDraco *draco) {
  delete draco;
}

void cw_draco_indices(CwDraco *draco, CwAccessor *accessor) {
  draco->indices.clear();
  for (draco::FaceIndex face(0); face < draco->mesh->num_faces(); ++face)
    for (draco::PointIndex corner : draco->mesh->face(face))
      draco->indices.push_back(corner.value());
  accessor->data = reinterpret_cast<const uint8_t *>(draco->indices.data());
  accessor->count = draco->indices.size();
  accessor->stride = sizeof(uint32_t);
  accessor->width = 1;
  accessor->component = CW_COMPONENT_UNSIGNED_INT;
  accessor->normalized = false;
}

bool cw_draco_attribute(CwDraco *draco, uint32_t id, CwAccessor *accessor) {
  static const std::map<draco::DataType, CwComponent> components = {
      {draco::DT_INT8, CW_COMPONENT_BYTE},
      {draco::DT_UINT8, CW_COMPONENT_UNSIGNED_BYTE},
      {draco::DT_INT16, CW_COMPONENT_SHORT},
      {draco::DT_UINT16, CW_COMPONENT_UNSIGNED_SHORT},
      {draco::DT_UINT32, CW_COMPONENT_UNSIGNED_INT},
      {draco::DT_FLOAT32, CW_COMPONENT_FLOAT}};
  const draco::PointAttribute *attribute = draco->mesh->GetAttributeByUniqueId(id);
  if (!attribute || attribute->num_components() != accessor->width ||
      components.count(attribute->data_type()) == 0)
    return false;
  accessor->component = components.at(attribute->data_type());
  accessor->count = draco->mesh->num_points();
  accessor->stride = attribute->byte_stride();
  std::vector<uint8_t> &values = draco->attributes[id];
  values.resize(accessor->count * accessor->stride);
  for (draco::PointIndex point(0); point < draco->mesh->num_points(); ++point)
    attribute->GetMappedValue(point, &values[point.value() * accessor->stride]);
  accessor->data = values.data();
  return true;
}
