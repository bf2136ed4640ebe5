#include <algorithm>
#include <numeric>

#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {
namespace {

/// Cuts off one *ear* at a time: a corner whose triangle lies wholly in the polygon.
class EarCutter {
 public:
  explicit EarCutter(std::span<const Vec3> corners) : corners_(corners), left_(corners.size()) {
    std::iota(left_.begin(), left_.end(), 0);
    for (std::size_t index = 2; index < corners.size(); ++index) {
      const Vector area = area_vector(corners[0], corners[index - 1], corners[index]);
      normal_ = {normal_[0] + area[0], normal_[1] + area[1], normal_[2] + area[2]};
    }
    for (std::size_t place = 0; place < left_.size(); ++place) {
      const auto [before, corner, after] = triangle_at(place);
      if (turn(before, corner, after) <= 0) {
        dents_.push_back(corner);
      }
    }
  }

  std::vector<std::size_t> cut() {
    std::vector<std::size_t> triangles;
    std::size_t tries = 0;
    for (std::size_t place = 1; left_.size() >= 3; place %= left_.size()) {
      // A polygon that crosses itself may have no ear. What is left of it becomes a fan.
      if (tries < left_.size() && !dents_.empty() && !is_ear(place)) {
        ++tries;
        ++place;
        continue;
      }
      const std::array triangle = triangle_at(place);
      triangles.insert(triangles.end(), triangle.begin(), triangle.end());
      std::erase(dents_, left_[place]);
      tries = tries < left_.size() ? 0 : tries;
      left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(place));
      place += dents_.empty() ? 0 : left_.size() - 1;  // The corner before may now be an ear.
    }
    return triangles;
  }

 private:
  std::array<std::size_t, 3> triangle_at(std::size_t place) const {
    const std::size_t count = left_.size();
    return {left_[(place + count - 1) % count], left_[place], left_[(place + 1) % count]};
  }

  /// The result is positive if the three corners turn the same way as the polygon.
  double turn(std::size_t first, std::size_t second, std::size_t third) const {
    return dot(area_vector(corners_[first], corners_[second], corners_[third]), normal_);
  }

  bool is_ear(std::size_t place) const {
    const std::array ear = triangle_at(place);
    const auto is_inside = [&](std::size_t dent) {
      const auto is_there = [&](std::size_t corner) { return corners_[corner] == corners_[dent]; };
      return turn(ear[0], ear[1], dent) >= 0 && turn(ear[1], ear[2], dent) >= 0 &&
             turn(ear[2], ear[0], dent) >= 0 && std::ranges::none_of(ear, is_there);
    };
    return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(dents_, is_inside);
  }

  std::span<const Vec3> corners_;
  std::vector<std::size_t> left_;
  /// The corners that do not turn outward. Only such a corner can lie inside an ear's triangle.
  std::vector<std::size_t> dents_;
  Vector normal_{};
};

}  // namespace

std::vector<std::size_t> triangulate(std::span<const Vec3> corners) {
  return corners.size() == 3 ? std::vector<std::size_t>{0, 1, 2} : EarCutter(corners).cut();
}

}  // namespace worldbake::baker
