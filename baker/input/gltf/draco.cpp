#include "baker/input/gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/input/gltf/extensions.hpp"

namespace worldbake::baker::gltf {
namespace {

[[noreturn]] void refuse_draco(const Record& how, std::string_view why) {
  throw Damage{how.location(), fmt::format("this primitive's Draco data is damaged: {}", why)};
}

std::unique_ptr<draco::Mesh> decode_mesh(const Record& how, std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok()) {
      refuse_draco(how, mesh.status().error_msg_string());
    }
    return std::move(mesh).value();
  } catch (const std::exception&) {
    // Draco sizes its arrays by the counts in the data.
    refuse_draco(how, "it claims more than fits in memory");
  }
}

Floats floats_in(draco::Mesh& mesh, const Record& how, Node id, const Record& accessor) {
  const int number = mesh.GetAttributeIdByUniqueId(to_count(id, "an attribute's id"));
  draco::PointAttribute* attribute = number >= 0 ? mesh.attribute(number) : nullptr;
  if (attribute == nullptr || attribute->num_components() == 0 || attribute->num_components() > 4) {
    refuse_draco(how, "it lacks the attribute " + quote(id.text()));
  }
  attribute->set_normalized(accessor.flag("normalized"));
  Floats floats{attribute->num_components(), {}};
  floats.values.resize(floats.width * mesh.num_points());
  for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex place = attribute->mapped_index(draco::PointIndex(point));
    if (place.value() >= attribute->size() ||
        !attribute->ConvertValue(place, &floats.values[point * floats.width])) {
      refuse_draco(how, "a vertex has no value");
    }
  }
  return floats;
}

}  // namespace

std::optional<DracoPrimitive> decode_draco(const File& file, const Record& primitive) {
  const std::optional<Record> how = find_extension(primitive, "KHR_draco_mesh_compression");
  const Record accessors(primitive.required("attributes"), "attributes");
  if (!how || file.item("accessors", accessors.required("POSITION")).has("bufferView")) {
    return std::nullopt;
  }
  const std::unique_ptr<draco::Mesh> mesh =
      decode_mesh(*how, file.geometry_bytes(how->required("bufferView")));
  const Node ids = how->required("attributes");
  if (std::uint64_t{mesh->num_points()} * ids.size() * 4 * sizeof(float) > limits::file_bytes) {
    throw Damage{how->location(), fmt::format("decoded, this primitive is past the limit of {} GiB",
                                              limits::file_bytes >> 30U)};
  }
  DracoPrimitive decoded;
  for (std::uint32_t face = 0; face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face))) {
      if (corner.value() >= mesh->num_points()) {
        refuse_draco(*how, "a triangle names a vertex that is not there");
      }
      decoded.indices.push_back(corner.value());
    }
  }
  for (const auto [key, id] : ids.entries()) {
    if (const std::optional<Node> accessor = accessors.find(key.text())) {
      decoded.attributes[key.text()] =
          floats_in(*mesh, *how, id, file.item("accessors", *accessor));
    }
  }
  if (!decoded.attributes.contains("POSITION")) {
    refuse_draco(*how, "it has no POSITION");
  }
  return decoded;
}

}  // namespace worldbake::baker::gltf
