#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "baker/base/geometry/transform.hpp"
#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker {

/// The nodes of a vector's numbers.
struct VectorParts {
  std::array<std::optional<Node>, 4> nodes{};
  std::size_t count = 0;
};

/// Takes apart `[1, 2, 3]` or `{x: 1, y: 2, z: 3}`, which must have from `least` to `most` parts.
/// `expected` describes that shape in a message.
std::optional<VectorParts> read_vector_parts(Node node, const Subject& subject, std::size_t least,
                                             std::size_t most, std::string_view expected,
                                             const NodeReader& reader);

/// Reads two or three coordinates. A missing z is zero.
std::optional<Vector> read_position(Node node, const Subject& subject, const NodeReader& reader);

std::optional<GroundPoint> read_ground_point(Node node, const Subject& subject, Up up,
                                             const NodeReader& reader);

/// Reads degrees about the up axis, degrees about three fixed axes, or a quaternion.
std::optional<Rotation> read_rotation(Node node, const Subject& subject, Up up,
                                      const NodeReader& reader);

/// Reads one factor for all axes, or three factors.
std::optional<Vector> read_scale(Node node, const NodeReader& reader);

}  // namespace worldbake::baker
