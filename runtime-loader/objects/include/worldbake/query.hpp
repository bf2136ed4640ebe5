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

struct Always {
  bool operator()(const Entity& /*any*/) const { return true; }
};

/// Hears of each slot that a search finds, and returns false to end it.
struct Finder {
  void* context;
  bool (*found)(void* context, std::uint32_t slot, double distance);

  bool operator()(std::uint32_t slot, double distance) const {
    return found(context, slot, distance);
  }
};

void search(SceneCore& scene, const Sphere& sphere, Finder finder);
void search(SceneCore& scene, const worldbake::Box& box, Finder finder);
void search(SceneCore& scene, const Ray& ray, Finder finder);

/// Nothing unless the name is a struct's.
TypeMatch match_struct(const SchemaView& schema, std::string_view name);

struct QueryBasis {
  SceneCore* scene;
  TypeMatch types;
  const Expectation* mismatched = nullptr;
  bool includes_dormant = false;
};

}  // namespace detail

/// A question about a scene's objects, baked and spawned, built up a step at a time:
///
///     scene.all<game::Orc>().within(Sphere{at, 10}).tagged("boss").for_each([](auto orc) {});
///
/// It holds no results, so it may be kept and run again. It leaves dormant objects out.
template <class T = void, class Filter = detail::Always, class Shape = detail::Everywhere>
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
    Query query = *this;
    if (match.code != Code::ok) {
      query.basis_.mismatched = &detail::Generated<Component>::expected;
    }
    return query.with_match(match);
  }

  auto with(std::string_view component) const {
    return with_match(detail::match_struct(*basis_.scene->schema, component));
  }

  auto tagged(Id tag) const {
    return where([tag](const Entity& object) { return object.spawner().has_tag(tag); });
  }

  auto tagged(std::string_view tag) const { return tagged(id_of(tag)); }

  /// Each level has a space of its own, but all are searched unless this names one. The name must
  /// outlive the query.
  auto in_level(std::string_view name) const {
    return where([name](const Entity& object) { return object.level_name() == name; });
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

  /// `layout_mismatch` if a struct that it names has changed; it then finds nothing.
  Status status() const {
    return basis_.mismatched != nullptr ? Status(Code::layout_mismatch, basis_.mismatched->name)
                                        : Status();
  }

  /// Calls `visit(LiveOf<T>)` for each, until that returns false, if it returns anything. Along a
  /// ray it may also take a `double`: how far the ray goes before it touches the object.
  ///
  /// It may change objects, and run other queries. Its spawns and destructions wait until the end.
  template <class Visit>
  void for_each(Visit visit) const {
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
        const detail::Slot& slot = basis_.scene->slots[index];
        return !basis_.types.includes(slot.group->type_index) || is_hidden(slot) ||
               offer(LiveOf<T>(*basis_.scene, index), distance, visit);
      };
      const auto call = [](void* context, std::uint32_t index, double distance) -> bool {
        return (*static_cast<decltype(found)*>(context))(index, distance);
      };
      detail::search(*basis_.scene, shape_, {&found, call});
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

  auto with_match(detail::TypeMatch match) const {
    return where([match](const Entity& object) {
      return detail::find_component(object.spawner().place(), match) != nullptr;
    });
  }

  bool is_hidden(const detail::Slot& slot) const {
    return slot.has(detail::Slot::absent) ||
           (slot.has(detail::Slot::dormant) && !basis_.includes_dormant);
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

  template <class Visit>
  bool visit_type(std::uint32_t type, Visit& visit) const {
    detail::SceneCore& scene = *basis_.scene;
    for (auto run = scene.first_runs[type]; run != detail::no_index;
         run = scene.slots[run].next_run) {
      if constexpr (!std::is_void_v<T>) {
        if (!scene.slots[run].has(detail::Slot::run_changed)) {
          if (!visit_unchanged(scene, run, visit)) {
            return false;
          }
          continue;
        }
      }
      for (auto index = run; index != detail::no_index; index = scene.slots[index].next) {
        if (!is_hidden(scene.slots[index]) && !offer(LiveOf<T>(scene, index), 0, visit)) {
          return false;
        }
      }
    }
    return true;
  }

  // If `visit` only reads fields, all but the walk along the page's array is optimised away.
  template <class Visit>
  bool visit_unchanged(detail::SceneCore& scene, std::uint32_t index, Visit& visit) const {
    const detail::Slot& first = scene.slots[index];
    if (first.next_run != detail::no_index) {
      detail::prefetch_slot(scene.slots[first.next_run]);
    }
    const std::uint64_t epoch = scene.epoch;
    const std::size_t stride = first.group->stride;
    const std::byte* fields = first.fields();
    // Fewer turns let the processor foresee where each run ends.
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
    for (std::size_t left = first.run_size; left > 0; --left, fields += stride) {
      if (!offer(Live<T>(scene, index, fields, epoch), 0, visit)) {
        return false;
      }
      index = scene.slots[index].next;
    }
    return true;
  }

  detail::QueryBasis basis_;
  Filter filter_;
  Shape shape_;
};

}  // namespace worldbake
