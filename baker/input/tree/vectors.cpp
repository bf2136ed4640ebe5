#include "baker/input/tree/vectors.hpp"

#include <algorithm>
#include <string_view>

namespace worldbake::baker {
namespace {

constexpr std::array<std::string_view, 4> axis_names{"x", "y", "z", "w"};

struct Coordinates {
  std::array<double, 4> values{};
  std::size_t count = 0;
};

std::optional<Coordinates> read_coordinates(Node node, const Subject& subject, std::size_t least,
                                            std::size_t most, std::string_view expected,
                                            const NodeReader& reader) {
  const auto parts = read_vector_parts(node, subject, least, most, expected, reader);
  if (!parts) {
    return std::nullopt;
  }
  Coordinates coordinates;
  for (std::size_t index = 0; index < parts->count; ++index) {
    if (const std::optional<double> value = reader.coordinate(*parts->nodes[index], subject)) {
      coordinates.values[coordinates.count++] = *value;
    }
  }
  return coordinates.count == parts->count ? std::optional(coordinates) : std::nullopt;
}

std::optional<Vector> first_three(const std::optional<Coordinates>& read) {
  return read ? std::optional(Vector{read->values[0], read->values[1], read->values[2]})
              : std::nullopt;
}

}  // namespace

std::optional<VectorParts> read_vector_parts(Node node, const Subject& subject, std::size_t least,
                                             std::size_t most, std::string_view expected,
                                             const NodeReader& reader) {
  const std::span axes(axis_names.data(), most);
  for (const Entry entry : node.entries()) {
    if (std::ranges::find(axes, entry.key.text()) == axes.end()) {
      reader.unknown_key(entry.key, subject.name, axes);
      return std::nullopt;
    }
  }
  if (node.is_mapping()) {
    for (std::size_t index = 0; index < std::max(least, node.size()); ++index) {
      if (!node.find(axes[index])) {
        reader.complain(node, subject, "needs the key " + std::string(axes[index]));
        return std::nullopt;
      }
    }
  } else if (node.size() < least || node.size() > most) {
    reader.mismatch(node, subject, expected);
    return std::nullopt;
  }
  VectorParts parts{.count = node.size()};
  for (std::size_t index = 0; index < parts.count; ++index) {
    parts.nodes[index] = node.is_mapping() ? node.find(axes[index]) : node[index];
  }
  return parts;
}

std::optional<Vector> read_position(Node node, const Subject& subject, const NodeReader& reader) {
  return first_three(read_coordinates(node, subject, 2, 3, "[x, y] or [x, y, z]", reader));
}

std::optional<GroundPoint> read_ground_point(Node node, const Subject& subject, Up up,
                                             const NodeReader& reader) {
  const char* expected = up == Up::y ? "[x, z]" : "[x, y]";
  if (!node.is_sequence()) {
    reader.mismatch(node, subject, expected);
    return std::nullopt;
  }
  const std::optional<Coordinates> read = read_coordinates(node, subject, 2, 2, expected, reader);
  return read ? std::optional(GroundPoint{read->values[0], read->values[1]}) : std::nullopt;
}

std::optional<Rotation> read_rotation(Node node, const Subject& subject, Up up,
                                      const NodeReader& reader) {
  if (node.is_scalar()) {
    const std::optional<double> degrees = reader.coordinate(node, subject);
    return degrees ? std::optional(Rotation::about(static_cast<int>(up), *degrees)) : std::nullopt;
  }
  const std::optional<Coordinates> read = read_coordinates(
      node, subject, 3, 4, "degrees, three angles or a quaternion [x, y, z, w]", reader);
  if (!read) {
    return std::nullopt;
  }
  const std::array<double, 4>& values = read->values;
  if (read->count == 3) {
    return Rotation::about(2, values[2]) * Rotation::about(1, values[1]) *
           Rotation::about(0, values[0]);
  }
  const std::optional<Rotation> rotation = Rotation::normalised(values);
  if (!rotation) {
    reader.complain(node, subject, "is a quaternion of length zero; no rotation is [0, 0, 0, 1]");
  }
  return rotation;
}

std::optional<Vector> read_scale(Node node, const NodeReader& reader) {
  if (node.is_scalar()) {
    const std::optional<double> factor = reader.coordinate(node, "scale");
    return factor ? std::optional(Vector{*factor, *factor, *factor}) : std::nullopt;
  }
  return first_three(read_coordinates(node, "scale", 3, 3, "a number or [x, y, z]", reader));
}

}  // namespace worldbake::baker
