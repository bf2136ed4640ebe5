// The shapes that a query can ask about.

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/exact_math.hpp"
#include "formats/processor.hpp"
#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {
namespace {

double square(double number) {
  return number * number;
}

/// Finds the spheres that come within `reach` of a box.
void search_near_box(SceneCore& scene, const Extent& box, double reach, Finder finder) {
  Extent wider = box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (!(box.low[axis] <= box.high[axis] && reach >= 0)) {
      return;
    }
    wider.low[axis] -= reach;
    wider.high[axis] += reach;
  }
  const SpatialGrid::Search search(SceneState::of(scene).grid);
  // Hits are reported in batches, so that their slots have been prefetched by the time that they
  // are read.
  std::array<std::uint32_t, 64> found;
  std::size_t count = 0;
  const auto report = [&] {
    const std::span batch = std::span(found).first(std::exchange(count, 0));
    std::ranges::for_each(batch, [&](std::uint32_t index) { prefetch_slot(scene.slots[index]); });
    return std::ranges::all_of(batch, [&](std::uint32_t index) { return finder(index, 0); });
  };
  search.for_each_near(wider, [&](std::uint32_t index) {
    const GridNode& node = scene.nodes[index];
    const Coordinates centre = coordinates_of(node.position);
    double distance_squared = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      distance_squared +=
          square(centre[axis] - std::min(std::max(centre[axis], box.low[axis]), box.high[axis]));
    }
    found[count] = index;
    count += distance_squared <= square(reach + node.radius) ? 1U : 0U;
    return count < found.size() || report();
  });
  report();
}

/// Walks a ray a stretch at a time. Each stretch gives its hits in batches, the nearest first, so
/// that any number of hits can be put in order with very little memory.
class RayWalk {
 public:
  RayWalk(SceneCore& scene, const Ray& ray, const Coordinates& direction, Finder finder)
      : scene_(scene),
        grid_(SceneState::of(scene).grid),
        search_(SceneState::of(scene).grid),
        ray_(ray),
        origin_(coordinates_of(ray.origin)),
        direction_(direction),
        finder_(finder) {}

  void run() {
    auto [from, end] = part_in(grid_.bounds());
    const double step = 2 * std::max(grid_.cell_size(), ray_.radius);
    // After this many steps, one look at every node costs less than going on.
    for (std::size_t left = grid_.capacity() / 16; left > 0 && from + step < end; --left) {
      if (!report_hits(from, from + step, from + step)) {
        return;
      }
      from += step;
    }
    report_hits(from, std::max(from, end), ray_.length);
  }

 private:
  using Hit = std::pair<double, std::uint32_t>;
  static constexpr std::size_t batch_size = 64;

  std::pair<double, double> part_in(const Extent& bounds) const {
    double from = 0;
    double end = ray_.length;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (direction_[axis] != 0) {
        const double to_low = (bounds.low[axis] - ray_.radius - origin_[axis]) / direction_[axis];
        const double to_high = (bounds.high[axis] + ray_.radius - origin_[axis]) / direction_[axis];
        from = std::max(from, direction_[axis] > 0 ? to_low : to_high);
        end = std::min(end, direction_[axis] > 0 ? to_high : to_low);
      }
    }
    return {is_finite(from) ? from : 0, end};
  }

  Extent extent_of(double from, double to) const {
    Extent extent{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double one = direction_[axis] * from;
      const double other = direction_[axis] != 0 ? direction_[axis] * to : 0;
      const double reach = ray_.radius + 1e-13 * from;
      extent.low[axis] = origin_[axis] + std::min(one, other) - reach;
      extent.high[axis] = origin_[axis] + std::max(one, other) + reach;
    }
    return extent;
  }

  // A hit is recognised again by its distance, so every call has to round the distance in the same
  // way.
  [[gnu::noinline]] std::optional<double> distance_to(const GridNode& node) const {
    Coordinates offset = coordinates_of(node.position);
    double along = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      offset[axis] -= origin_[axis];
      along += offset[axis] * direction_[axis];
    }
    double half_chord_squared = square(ray_.radius + node.radius);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      half_chord_squared -= square(offset[axis] - along * direction_[axis]);
    }
    if (!(half_chord_squared >= 0)) {
      return std::nullopt;
    }
    const double half_chord = std::sqrt(half_chord_squared);
    return along + half_chord >= 0 ? std::optional(rounded(std::max(0.0, along - half_chord)))
                                   : std::nullopt;
  }

  /// Reports the hits up to `limit` that are near this stretch. It returns false if the finder has
  /// had enough.
  bool report_hits(double from, double to, double limit) {
    std::array<Hit, batch_size + 1> batch;
    for (std::size_t count = batch_size; count == batch_size;) {
      count = 0;
      search_.for_each_near(extent_of(from, to), [&](std::uint32_t index) {
        const GridNode& node = scene_.nodes[index];
        const std::optional<double> distance = distance_to(node);
        if (distance && *distance <= limit && Hit(*distance, index) > last_ &&
            !search_.has_since_moved(node)) {
          batch[count++] = {*distance, index};
          std::push_heap(batch.data(), batch.data() + count);
          if (count > batch_size) {
            std::pop_heap(batch.data(), batch.data() + count--);
          }
        }
        return true;
      });
      std::sort_heap(batch.data(), batch.data() + count);
      for (const Hit& hit : std::span(batch).first(count)) {
        last_ = hit;
        if (!finder_(hit.second, hit.first)) {
          return false;
        }
      }
    }
    return true;
  }

  const SceneCore& scene_;
  const SpatialGrid& grid_;
  SpatialGrid::Search search_;
  const Ray& ray_;
  Coordinates origin_;
  Coordinates direction_;
  Finder finder_;
  Hit last_{-1, 0};
};

}  // namespace

void search(SceneCore& scene, const Sphere& sphere, Finder finder) {
  const Coordinates centre = coordinates_of(sphere.center);
  search_near_box(scene, {centre, centre}, sphere.radius, finder);
}

void search(SceneCore& scene, const worldbake::Box& box, Finder finder) {
  search_near_box(scene, {coordinates_of(box.min), coordinates_of(box.max)}, 0, finder);
}

void search(SceneCore& scene, const Ray& ray, Finder finder) {
  const auto [x, y, z] = ray.direction;
  const double length = std::sqrt(square(x) + square(y) + square(z));
  if (is_finite(length + ray.origin.x + ray.origin.y + ray.origin.z) && length > 0 &&
      ray.length >= 0 && ray.radius >= 0) {
    RayWalk(scene, ray, {x / length, y / length, z / length}, finder).run();
  }
}

}  // namespace worldbake::detail
