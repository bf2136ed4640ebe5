#include "worldbake/instances.hpp"

#include <algorithm>
#include <cassert>

#include "runtime-loader/landscape/copy_matrix.hpp"
#include "runtime-loader/landscape/fields.hpp"
#include "worldbake/pose.hpp"

namespace worldbake {

namespace types = detail::landscape_type;

Mat4 detail::matrix_of_copy(const PackedCopies& copies, std::size_t index, const Position& origin) {
  const Position at = copies.position(index);
  const Vec3 offset{static_cast<float>(at.x - origin.x), static_cast<float>(at.y - origin.y),
                    static_cast<float>(at.z - origin.z)};
  return matrix_of(NodePose{offset, copies.rotation(index), copies.scale(index)});
}

Result<Instances> Instances::view(const Object& object) {
  if (!object.is(types::instances) && !object.is(types::stand_in_instances)) {
    return detail::not_of_type(object, types::instances);
  }
  const detail::Bytes bytes =
      std::as_bytes(detail::numbers_in<std::uint8_t>(object["copies"]["bytes"], Kind::u8));
  const std::optional<detail::PackedCopies> packed = detail::PackedCopies::open(bytes);
  if (!packed || packed->header().count != object["count"].as_uint()) {
    return Status(Code::damaged, types::instances);
  }
  Instances instances;
  instances.fields_ = object.fields();
  instances.packed_ = bytes.data();
  instances.count_ = packed->header().count;
  instances.prefab_ = {id_of("", detail::text_in(object["prefab"]))};
  instances.group_ = {object["group"].as_uint().value_or(0)};
  return instances;
}

std::string_view Instances::name() const {
  return detail::text_in(fields_["name"]);
}

float Instances::radius() const {
  return static_cast<float>(detail::number_in(fields_["radius"]));
}

std::size_t Instances::mesh_count() const {
  return fields_["meshes"].size();
}

InstanceMesh Instances::mesh_at(std::size_t index) const {
  const Value placed = fields_["meshes"].at(index);
  const NodePose pose{placed["position"].as_vec3().value_or(Vec3()),
                      placed["rotation"].as_quat().value_or(Quat()),
                      placed["scale"].as_vec3().value_or(Vec3{1, 1, 1})};
  return {{detail::id_in(placed["mesh"])}, matrix_of(pose)};
}

Copy Instances::at(std::size_t index) const {
  assert(index < count_);
  const detail::PackedCopies copies(packed_);
  return {{group_, copies.number(index)},
          prefab_,
          copies.position(index),
          copies.rotation(index),
          copies.scale(index)};
}

std::size_t Instances::unpack(std::span<Mat4> matrices, const Position& origin,
                              std::size_t first) const {
  const detail::PackedCopies copies(packed_);
  const std::size_t count = std::min(matrices.size(), count_ - std::min(first, count_));
  for (std::size_t index = 0; index < count; ++index) {
    matrices[index] = detail::matrix_of_copy(copies, first + index, origin);
  }
  return count;
}

}  // namespace worldbake
