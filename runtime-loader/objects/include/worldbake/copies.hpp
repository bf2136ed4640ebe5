#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "worldbake/detail/scene_core.hpp"
#include "worldbake/instances.hpp"
#include "worldbake/shapes.hpp"

namespace worldbake {

/// The copies of a scene's `wb.Instances` objects, to search and to remove one at a time.
/// `Scene::copies` gives it. It is cheap to copy, and lives as long as the scene.
class Copies {
 public:
  explicit Copies(detail::SceneCore& scene) : scene_(&scene) {}

  /// Removes a copy, loaded or not, from queries, from `unpack` and from its stand-ins. This is
  /// saved. It fails with `not_present` if the bake has no such group of copies, or with
  /// `state_full`, which the default store never gives for a copy that is loaded.
  Status remove(CopyId copy) const;

  void put_back(CopyId copy) const;
  bool is_removed(CopyId copy) const;

  /// This grows whenever a copy is removed or put back, by a restore or a reset too. Until then,
  /// what `unpack` has written for a loaded object stays true.
  std::uint64_t revision() const;

  /// As `Instances::unpack` from the first copy on, without those that are removed.
  std::size_t unpack(const Instances& instances, std::span<Mat4> matrices,
                     const Position& origin = {}) const;

  /// Calls `visit(const Copy&)` for each loaded copy whose bounding sphere touches a shape, in the
  /// active level and `resident`, until that returns false, if it returns anything. It may remove
  /// copies, and do all that a query's function may. Stand-ins are not searched.
  template <class Visit>
  void within(const Sphere& sphere, Visit visit) const {
    search({sphere.center, sphere.center}, sphere.radius, finder_for(visit));
  }

  template <class Visit>
  void within(const Box& box, Visit visit) const {
    search(box, 0, finder_for(visit));
  }

  /// The same from the nearest to the farthest. `visit` may also take a `double`: how far the ray
  /// goes before it touches the copy.
  template <class Visit>
  void along(const Ray& ray, Visit visit) const {
    search(ray, finder_for(visit));
  }

  std::optional<Copy> first_along(const Ray& ray) const;

 private:
  struct Finder {
    void* visit;
    bool (*call)(void* visit, const Copy& copy, double distance);
  };

  template <class Visit>
  static Finder finder_for(Visit& visit) {
    return {&visit, [](void* own, const Copy& copy, [[maybe_unused]] double distance) {
              const auto call = [&] {
                if constexpr (std::is_invocable_v<Visit&, const Copy&, double>) {
                  return (*static_cast<Visit*>(own))(copy, distance);
                } else {
                  return (*static_cast<Visit*>(own))(copy);
                }
              };
              if constexpr (std::is_void_v<decltype(call())>) {
                call();
                return true;
              } else {
                return static_cast<bool>(call());
              }
            }};
  }

  void search(const Box& box, double reach, Finder finder) const;
  void search(const Ray& ray, Finder finder) const;

  detail::SceneCore* scene_;
};

}  // namespace worldbake
