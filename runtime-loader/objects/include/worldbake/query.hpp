#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "worldbake/entity.hpp"
#include "worldbake/shapes.hpp"

namespace worldbake {
namespace detail {

struct Everywhere {};

struct AnyObject {
  bool operator()(const Entity& /*any*/) const { return true; }
};

/// A search covers the level with this name, or else the active level and `resident`.
void search(SceneCore& scene, std::string_view level, const Sphere& sphere, Finder finder);
void search(SceneCore& scene, std::string_view level, const worldbake::Box& box, Finder finder);
void search(SceneCore& scene, std::string_view level, const Ray& ray, Finder finder);

/// Nothing unless the name is a struct's.
TypeMatch match_struct(const SchemaView& schema, std::string_view name);

struct QueryBasis {
  SceneCore* scene;
  TypeMatch types;
  Status status{};
  std::string_view level{};
  bool includes_dormant = false;
};

}  // namespace detail

/// A question about a scene's objects, baked and spawned, built up a step at a time:
///
///     scene.all<game::Orc>().within(Sphere{at, 10}).tagged("boss").for_each([](auto orc) {});
///
/// It holds no results, so it may be kept and run again. It leaves dormant objects out.
template <class T = void, class Filter = detail::AnyObject, class Shape = detail::Everywhere>
class [[nodiscard]] Query {
  static constexpr bool is_everywhere = std::is_same_v<Shape, detail::Everywhere>;

 public:
  explicit Query(const detail::QueryBasis& basis, Filter filter = {}, Shape shape = {})
      : basis_(basis), filter_(filter), shape_(shape) {}

  /// Keeps the objects for which `predicate(LiveOf<T>)` is true.
  template <class Predicate>
  auto where(Predicate predicate) const {
    const auto both = [first = filter_, predicate](const LiveOf<T>& object) {
      return first(object) && predicate(object);
    };
    return Query<T, decltype(both), Shape>(basis_, both, shape_);
  }

  /// Keeps those that have a component, by its generated struct or by name.
  template <class Component>
  auto with() const {
    const detail::TypeMatch match = detail::match_type<Component>(basis_.scene->schema);
    return with_match(match, detail::status_about<Component>(match.code));
  }

  auto with(std::string_view component) const {
    const detail::TypeMatch match = detail::match_struct(*basis_.scene->schema, component);
    return with_match(match, Status(match.count != 0 ? Code::ok : Code::unknown_type, component));
  }

  auto tagged(Id tag) const {
    return where([tag](const Entity& object) { return object.spawner().has_tag(tag); });
  }

  auto tagged(std::string_view tag) const { return tagged(id_of(tag)); }

  /// Keeps those that stand in one level. Without it, a shape searches the scene's active level and
  /// `resident`, and any other query covers all levels. The name must outlive the query.
  auto in_level(std::string_view name) const {
    Query query = *this;
    query.basis_.level = name;
    return query.where([name](const Entity& object) { return object.level_name() == name; });
  }

  Query including_dormant() const {
    Query query = *this;
    query.basis_.includes_dormant = true;
    return query;
  }

  /// Keeps those that touch a shape where they are now, with the help of the spatial index.
  auto within(const Sphere& sphere) const requires is_everywhere { return in(sphere); }
  auto within(const Box& box) const requires is_everywhere { return in(box); }

  /// The same, and they come from the nearest to the farthest.
  auto along(const Ray& ray) const requires is_everywhere { return in(ray); }

  /// `layout_mismatch` if a struct that it names has changed, or `unknown_type` if it has a name
  /// that the world lacks. It then finds nothing.
  Status status() const { return basis_.status; }

  /// Calls `visit(LiveOf<T>)` for each, until that returns false, if it returns anything. Along a
  /// ray it may also take a `double`: how far the ray goes before it touches the object.
  ///
  /// It may change objects, and run other queries. Its spawns and destructions wait until the end.
  template <class Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    const detail::Pass pass(*basis_.scene);
    if constexpr (is_everywhere) {
      const auto type_count = static_cast<std::uint32_t>(basis_.scene->first_runs.size());
      const std::uint32_t end =
          std::min<std::uint32_t>(type_count, basis_.types.first + basis_.types.count);
      for (std::uint32_t type = basis_.types.first; type < end && visit_type(type, visit);) {
        ++type;
      }
    } else {
      auto found = [&](std::uint32_t index, double distance) {
        return !basis_.types.includes(basis_.scene->place_of(index).group->type_index) ||
               is_hidden(index) || offer(LiveOf<T>(*basis_.scene, index), distance, visit);
      };
      detail::search(*basis_.scene, basis_.level, shape_, detail::Finder::of(found));
    }
  }

  std::size_t count() const {
    std::size_t total = 0;
    for_each([&](const Entity& /*any*/) { ++total; });
    return total;
  }

  /// The first that it finds, which along a ray is the nearest. Empty if there is none.
  LiveOf<T> first() const {
    LiveOf<T> found(Code::not_present);
    for_each([&](const LiveOf<T>& object) {
      found = object;
      return false;
    });
    return found;
  }

 private:
  template <class Other>
  Query<T, Filter, Other> in(const Other& shape) const {
    return Query<T, Filter, Other>(basis_, filter_, shape);
  }

  auto with_match(detail::TypeMatch match, const Status& status) const {
    Query query = *this;
    query.basis_.status = basis_.status ? status : basis_.status;
    return query.where([match](const Entity& object) {
      return detail::find_component(object.spawner().place(), match) != nullptr;
    });
  }

  bool is_hidden(std::uint32_t index) const {
    return basis_.scene->has(
        index, detail::flag::absent | (basis_.includes_dormant ? 0 : detail::flag::dormant));
  }

  template <class Visit>
  bool offer(const LiveOf<T>& object, [[maybe_unused]] double distance, Visit& visit) const {
    const auto call = [&] {
      if constexpr (std::is_same_v<Shape, Ray> && std::is_invocable_v<Visit&, LiveOf<T>, double>) {
        return visit(object, distance);
      } else {
        return visit(object);
      }
    };
    if (!filter_(object)) {
      return true;
    }
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return true;
    } else {
      return static_cast<bool>(call());
    }
  }

  // These are inlined so that what `visit` adds up stays in registers. Each has only one caller.
  template <class Visit>
  [[gnu::always_inline]] bool visit_type(std::uint32_t type, Visit& visit) const {
    detail::SceneCore& scene = *basis_.scene;
    for (auto index = scene.first_actors[type]; index != detail::no_index;
         index = scene.actors[index].next_listed) {
      if (!is_hidden(index) && !offer(LiveOf<T>(scene, index), 0, visit)) {
        return false;
      }
    }
    for (auto next = scene.first_runs[type]; next != detail::no_index;
         next = scene.runs[next].next) {
      const detail::Run& run = scene.runs[next];
      if (!(scene.block_of(run.first).is_changed ? visit_changed(scene, run, visit)
                                                 : visit_unchanged(scene, run, visit))) {
        return false;
      }
    }
    return true;
  }

  // An object that has become an actor during this pass is not listed yet, so it is found here.
  template <class Visit>
  [[gnu::always_inline]] bool visit_changed(detail::SceneCore& scene, const detail::Run& run,
                                            Visit& visit) const {
    for (std::uint32_t slot = run.first; slot < run.first + run.count; ++slot) {
      const std::uint32_t index = scene.follow(slot);
      if (!scene.has(index, detail::flag::listed | detail::flag::borrowed) && !is_hidden(index) &&
          !offer(LiveOf<T>(scene, index), 0, visit)) {
        return false;
      }
    }
    return true;
  }

  // If `visit` only reads fields, all but the walk along the page's array is optimised away.
  template <class Visit>
  [[gnu::always_inline]] bool visit_unchanged(detail::SceneCore& scene, const detail::Run& run,
                                              Visit& visit) const {
    const std::uint64_t epoch = scene.epoch;
    const std::size_t stride = run.group->stride;
    const std::byte* fields = run.fields;
    Handle handle{run.first, scene.block_of(run.first).generation};
    // Fewer turns let the processor foresee where each run ends.
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
    for (std::size_t left = run.count; left > 0; --left, fields += stride, ++handle.index) {
      if (!offer(object_at(scene, handle, fields, epoch), 0, visit)) {
        return false;
      }
    }
    return true;
  }

  static LiveOf<T> object_at(detail::SceneCore& scene, Handle handle,
                             [[maybe_unused]] const std::byte* fields,
                             [[maybe_unused]] std::uint64_t epoch) {
    if constexpr (std::is_void_v<T>) {
      return {scene, handle};
    } else {
      return {scene, handle, fields, epoch};
    }
  }

  detail::QueryBasis basis_;
  Filter filter_;
  Shape shape_;
};

}  // namespace worldbake
