#include "runtime-loader/objects/spatial/carrying.hpp"

#include <array>
#include <cmath>

namespace worldbake::detail {
namespace {

using Turn = std::array<double, 4>;  // x, y, z, w

Turn turn_of(const Quat& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

Turn inverse(const Turn& turn) {
  return {-turn[0], -turn[1], -turn[2], turn[3]};
}

Turn product(const Turn& left, const Turn& right) {
  Turn result{0, 0, 0, left[3] * right[3]};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    result[axis] = left[3] * right[axis] + left[axis] * right[3] + left[next] * right[last] -
                   left[last] * right[next];
    result[3] -= left[axis] * right[axis];
  }
  return result;
}

Turn normalised(const Turn& turn) {
  const double length = std::sqrt(product(turn, inverse(turn))[3]);
  return length > 0 && std::isfinite(length)
             ? Turn{turn[0] / length, turn[1] / length, turn[2] / length, turn[3] / length}
             : Turn{0, 0, 0, 1};
}

}  // namespace

Placement carried(const Placement& passenger, const Placement& from, const Placement& to) {
  if (from == to) {
    return passenger;
  }
  Turn offset{passenger.position.x - from.position.x, passenger.position.y - from.position.y,
              passenger.position.z - from.position.z, 0};
  Quat rotation = passenger.rotation;
  if (from.rotation != to.rotation) {
    const Turn change = normalised(product(turn_of(to.rotation), inverse(turn_of(from.rotation))));
    offset = product(product(change, offset), inverse(change));
    const auto [x, y, z, w] = normalised(product(change, turn_of(rotation)));
    rotation = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
                static_cast<float>(w)};
  }
  return {{to.position.x + offset[0], to.position.y + offset[1], to.position.z + offset[2]},
          rotation};
}

}  // namespace worldbake::detail
