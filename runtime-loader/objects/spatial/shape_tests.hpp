#pragma once

// Whether a bounding sphere touches the shape of a query.

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/exact_math.hpp"
#include "formats/processor.hpp"
#include "runtime-loader/objects/spatial/spatial_grid.hpp"
#include "worldbake/shapes.hpp"

namespace worldbake::detail {

inline double square(double number) {
  return number * number;
}

/// False for a box that is inside out, or a reach that is negative.
inline bool is_proper(const Extent& box, double reach) {
  return box.low[0] <= box.high[0] && box.low[1] <= box.high[1] && box.low[2] <= box.high[2] &&
         reach >= 0;
}

inline bool is_within(const Extent& box, double reach, const Position& position) {
  const Coordinates centre = coordinates_of(position);
  double distance_squared = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    distance_squared +=
        square(centre[axis] - std::min(std::max(centre[axis], box.low[axis]), box.high[axis]));
  }
  return distance_squared <= square(reach);
}

/// A ray whose direction has unit length.
struct UnitRay {
  Coordinates origin{};
  Coordinates direction{};
  double length = 0;
  double radius = 0;

  /// Gives nothing for a ray that can touch nothing.
  static std::optional<UnitRay> of(const Ray& ray) {
    const auto [x, y, z] = ray.direction;
    const double size = std::sqrt(square(x) + square(y) + square(z));
    if (is_finite(size + ray.origin.x + ray.origin.y + ray.origin.z) && size > 0 &&
        ray.length >= 0 && ray.radius >= 0) {
      return UnitRay{
          coordinates_of(ray.origin), {x / size, y / size, z / size}, ray.length, ray.radius};
    }
    return std::nullopt;
  }

  /// How far it goes before it touches a sphere, whatever its own length. A hit is recognised again
  /// by its distance, so every call has to round the distance in the same way.
  [[gnu::noinline]] std::optional<double> distance_to(const Position& centre, double reach) const {
    Coordinates offset = coordinates_of(centre);
    double along = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      offset[axis] -= origin[axis];
      along += offset[axis] * direction[axis];
    }
    double half_chord_squared = square(radius + reach);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      half_chord_squared -= square(offset[axis] - along * direction[axis]);
    }
    if (!(half_chord_squared >= 0)) {
      return std::nullopt;
    }
    const double half_chord = std::sqrt(half_chord_squared);
    return along + half_chord >= 0 ? std::optional(rounded(std::max(0.0, along - half_chord)))
                                   : std::nullopt;
  }
};

/// Keeps the nearest 64 of the hits that it is offered, so that any number can be put in order a
/// batch at a time, with very little memory.
template <class Hit>
class NearestHits {
 public:
  void offer(const Hit& hit) {
    hits_[count_++] = hit;
    std::push_heap(hits_.data(), hits_.data() + count_);
    if (count_ == hits_.size()) {
      std::pop_heap(hits_.data(), hits_.data() + count_--);
    }
  }

  /// Whether any hits may have been turned away.
  bool is_full() const { return count_ + 1 == hits_.size(); }

  /// Call this once, after the last offer.
  std::span<const Hit> sorted() {
    std::sort_heap(hits_.data(), hits_.data() + count_);
    return {hits_.data(), count_};
  }

 private:
  std::array<Hit, 65> hits_;
  std::size_t count_ = 0;
};

}  // namespace worldbake::detail
