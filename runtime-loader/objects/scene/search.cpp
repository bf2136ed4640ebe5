// The shapes that a query can ask about.

#include <algorithm>
#include <cmath>
#include <optional>

#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/spatial/shape_tests.hpp"

namespace worldbake::detail {
namespace {

/// Finds the objects near a box, among the actors and the static objects of the levels that a query
/// covers.
class Neighbourhood {
 public:
  Neighbourhood(SceneState& scene, std::string_view level) : scene_(scene), actors_(scene.grid) {
    const LevelRecord* named = scene.world.manifest.find_level(level);
    const std::uint32_t chosen =
        named != nullptr ? scene.world.manifest.index_of(*named) : no_index;
    levels_ = level.empty() ? std::array{active_level(scene), resident_level}
                            : std::array{chosen, chosen};
    scene.pages.measure_new_pages();
  }

  const SpatialGrid::Search& actors() const { return actors_; }

  /// A box that holds every object that the query covers.
  Extent bounds() const {
    Extent all = scene_.grid.bounds();
    for (const PageEntry& entry : scene_.pages.entries()) {
      all.add(covers(entry.level) ? entry.bounds : Extent());
    }
    return all;
  }

  /// Calls `visit(slot, centre, radius)` once for each object that may touch `extent`, until that
  /// returns false.
  template <class Visit>
  bool for_each_near(const Extent& extent, Visit visit) const {
    const bool goes_on = actors_.for_each_near(extent, [&](std::uint32_t index) {
      const GridNode& node = scene_.nodes[index];
      return !covers(scene_.actors[index].level) || visit(index, node.position, node.radius);
    });
    return goes_on && scene_.pages.for_each_near(
                          extent, [&](std::uint32_t level) { return covers(level); },
                          [&](std::uint32_t index) {
                            const Object object(scene_.place_of(index));
                            return !counts_as_static(index) ||
                                   visit(index, object.position(), bounding_radius(object));
                          });
  }

 private:
  bool covers(std::uint32_t level) const { return level == levels_[0] || level == levels_[1]; }

  /// An object that has become an actor during this search is not in the grid yet.
  bool counts_as_static(std::uint32_t index) const {
    if (!scene_.has(index, flag::forwarded)) {
      return true;
    }
    const std::uint32_t actor = scene_.follow(index);
    return scene_.actors[actor].handle.index == index && scene_.nodes[actor].cell == 0 &&
           actors_.has_since_moved(scene_.nodes[actor]);
  }

  SceneState& scene_;
  SpatialGrid::Search actors_;
  std::array<std::uint32_t, 2> levels_{};
};

/// Finds the spheres that come within `reach` of a box.
void search_near_box(SceneCore& scene, std::string_view level, const Extent& box, double reach,
                     Finder finder) {
  if (!is_proper(box, reach)) {
    return;
  }
  Extent wider = box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    wider.low[axis] -= reach;
    wider.high[axis] += reach;
  }
  const Neighbourhood near(SceneState::of(scene), level);
  near.for_each_near(wider, [&](std::uint32_t index, const Position& position, float radius) {
    return !is_within(box, reach + radius, position) || finder(scene.follow(index), 0);
  });
}

/// Walks a ray a stretch at a time. Each stretch gives its hits in batches, the nearest first.
class RayWalk {
 public:
  RayWalk(SceneCore& scene, std::string_view level, const UnitRay& ray, Finder finder)
      : scene_(SceneState::of(scene)),
        near_(SceneState::of(scene), level),
        ray_(ray),
        finder_(finder) {}

  void run() {
    auto [from, end] = part_in(near_.bounds());
    const double step =
        std::max(2 * std::max(scene_.grid.cell_size(), ray_.radius), (end - from) / most_stretches);
    for (std::size_t left = most_stretches; left > 0 && from + step < end; --left) {
      if (!report_hits(from, from + step, from + step)) {
        return;
      }
      from += step;
    }
    report_hits(from, std::max(from, end), ray_.length);
  }

 private:
  using Hit = std::pair<double, std::uint32_t>;
  static constexpr std::size_t most_stretches = 32;

  std::pair<double, double> part_in(const Extent& bounds) const {
    double from = 0;
    double end = ray_.length;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (ray_.direction[axis] != 0) {
        const double to_low =
            (bounds.low[axis] - ray_.radius - ray_.origin[axis]) / ray_.direction[axis];
        const double to_high =
            (bounds.high[axis] + ray_.radius - ray_.origin[axis]) / ray_.direction[axis];
        from = std::max(from, ray_.direction[axis] > 0 ? to_low : to_high);
        end = std::min(end, ray_.direction[axis] > 0 ? to_high : to_low);
      }
    }
    return {is_finite(from) ? from : 0, end};
  }

  Extent extent_of(double from, double to) const {
    Extent extent{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double one = ray_.direction[axis] * from;
      const double other = ray_.direction[axis] != 0 ? ray_.direction[axis] * to : 0;
      const double reach = ray_.radius + 1e-13 * from;
      extent.low[axis] = ray_.origin[axis] + std::min(one, other) - reach;
      extent.high[axis] = ray_.origin[axis] + std::max(one, other) + reach;
    }
    return extent;
  }

  /// Reports the hits up to `limit` that are near this stretch. It returns false if the finder has
  /// had enough.
  bool report_hits(double from, double to, double limit) {
    for (bool has_more = true; has_more;) {
      NearestHits<Hit> hits;
      near_.for_each_near(
          extent_of(from, to), [&](std::uint32_t index, const Position& centre, float radius) {
            const std::optional<double> distance = ray_.distance_to(centre, radius);
            if (distance && *distance <= limit && Hit(*distance, index) > last_ &&
                !(scene_.is_actor(index) && near_.actors().has_since_moved(scene_.nodes[index]))) {
              hits.offer({*distance, index});
            }
            return true;
          });
      has_more = hits.is_full();
      for (const Hit& hit : hits.sorted()) {
        last_ = hit;
        if (!finder_(scene_.follow(hit.second), hit.first)) {
          return false;
        }
      }
    }
    return true;
  }

  const SceneState& scene_;
  Neighbourhood near_;
  UnitRay ray_;
  Finder finder_;
  Hit last_{-1, 0};
};

}  // namespace

void search(SceneCore& scene, std::string_view level, const Sphere& sphere, Finder finder) {
  const Coordinates centre = coordinates_of(sphere.center);
  search_near_box(scene, level, {centre, centre}, sphere.radius, finder);
}

void search(SceneCore& scene, std::string_view level, const worldbake::Box& box, Finder finder) {
  search_near_box(scene, level, {coordinates_of(box.min), coordinates_of(box.max)}, 0, finder);
}

void search(SceneCore& scene, std::string_view level, const Ray& ray, Finder finder) {
  if (const std::optional<UnitRay> unit = UnitRay::of(ray)) {
    RayWalk(scene, level, *unit, finder).run();
  }
}

}  // namespace worldbake::detail
