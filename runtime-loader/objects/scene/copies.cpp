// Finds and removes single copies. A group's object has a sphere around all its copies, and those
// are sorted by x, so a search reads only a strip of each group that it touches.

#include "worldbake/copies.hpp"

#include <tuple>

#include "formats/landscape/type_names.hpp"
#include "runtime-loader/landscape/copy_matrix.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/spatial/shape_tests.hpp"
#include "runtime-loader/objects/state/removed_copies.hpp"

namespace worldbake {
namespace {

using detail::PackedCopies;
using detail::RemovedCopies;
using detail::SceneState;

RemovedCopies removed_of(const SceneState& scene, Id group) {
  return {scene.rules, scene.store, group};
}

/// Calls `visit(slot, const Object&)` for each loaded `wb.Instances` object until that returns
/// false, and then returns false itself.
template <class Visit>
bool for_each_group(const SceneState& scene, Visit visit) {
  const detail::TypeMatch type = match_named(scene.schema, detail::landscape_type::instances);
  const bool has_type = type.count != 0 && type.first < scene.first_runs.size();
  for (auto next = has_type ? scene.first_runs[type.first] : detail::no_index;
       next != detail::no_index; next = scene.runs[next].next) {
    const detail::Run& run = scene.runs[next];
    for (std::uint32_t slot = run.first; slot < run.first + run.count; ++slot) {
      if (!scene.has(scene.follow(slot), detail::flag::absent) &&
          !visit(slot, Object(scene.place_of(slot)))) {
        return false;
      }
    }
  }
  return true;
}

bool is_searched(const SceneState& scene, std::uint32_t slot) {
  const std::uint32_t level = scene.pages.entry_of(slot).level;
  return level == active_level(scene) || level == detail::resident_level;
}

/// Calls `visit(index, position, radius)` for each copy that can reach between two values of x,
/// until that returns false.
template <class Visit>
bool for_each_in_strip(const PackedCopies& copies, double radius, double low, double high,
                       Visit visit) {
  const std::size_t count = copies.header().count;
  const double reach = radius * copies.header().largest_scale;
  std::size_t index = detail::first_where(
      count, [&](std::size_t each) { return copies.first_coordinate(each) >= low - reach; });
  for (; index < count && copies.first_coordinate(index) <= high + reach; ++index) {
    const auto [x, y, z] = copies.scale(index);
    if (!visit(index, copies.position(index),
               radius * std::max({std::abs(x), std::abs(y), std::abs(z)}))) {
      return false;
    }
  }
  return true;
}

/// This relies on the order of listed copies, which is that of their numbers.
bool has_copy(const PackedCopies& copies, std::uint64_t number) {
  const std::size_t count = copies.header().count;
  const std::size_t index =
      detail::first_where(count, [&](std::size_t each) { return copies.number(each) >= number; });
  return index < count && copies.number(index) == number;
}

std::optional<Instances> find_loaded(const SceneState& scene, Id group) {
  std::optional<Instances> found;
  for_each_group(scene, [&](std::uint32_t /*slot*/, const Object& object) {
    const bool is_it = object["group"].as_uint() == group.value;
    if (const Result<Instances> instances = Instances::view(is_it ? object : Object())) {
      found = *instances;
    }
    return !is_it;
  });
  return found;
}

}  // namespace

Copies Scene::copies() const {
  return Copies(*core_);
}

Status Copies::remove(CopyId copy) const {
  SceneState& scene = SceneState::of(*scene_);
  const detail::CopyGroupRecord* group = scene.rules.find_group(copy.group);
  if (group == nullptr || copy.number > detail::largest_copy_number ||
      (group->is_listed == 0 && copy.number / 8 >= group->size)) {
    return Status(Code::not_present);
  }
  if (!removed_of(scene, copy.group).has_block() &&
      scene.store.add(copy.group, detail::Block::removed_copies, group->size) == nullptr) {
    return detail::state_is_full();
  }
  ++scene.copies_revision;
  const RemovedCopies removed = removed_of(scene, copy.group);
  if (removed.add(copy.number)) {
    return {};
  }
  // A list fills up only with the numbers of copies that an edit of its file has taken away.
  if (const std::optional<Instances> loaded = find_loaded(scene, copy.group)) {
    const PackedCopies copies(loaded->packed_);
    removed.erase_listed_if([&](std::uint64_t number) { return !has_copy(copies, number); });
  }
  return removed.add(copy.number) ? Status() : detail::state_is_full();
}

void Copies::put_back(CopyId copy) const {
  SceneState& scene = SceneState::of(*scene_);
  removed_of(scene, copy.group).erase(copy.number);
  ++scene.copies_revision;
}

bool Copies::is_removed(CopyId copy) const {
  return removed_of(SceneState::of(*scene_), copy.group).contains(copy.number);
}

std::uint64_t Copies::revision() const {
  return SceneState::of(*scene_).copies_revision;
}

std::size_t Copies::unpack(const Instances& instances, std::span<Mat4> matrices,
                           const Position& origin) const {
  const RemovedCopies removed = removed_of(SceneState::of(*scene_), instances.group());
  const PackedCopies copies(instances.packed_);
  std::size_t count = 0;
  for (std::size_t index = 0; index < instances.count() && count < matrices.size(); ++index) {
    if (!removed.has_block() || !removed.contains(copies.number(index))) {
      matrices[count++] = matrix_of_copy(copies, index, origin);
    }
  }
  return count;
}

std::optional<Copy> Copies::first_along(const Ray& ray) const {
  std::optional<Copy> first;
  along(ray, [&](const Copy& copy) {
    first = copy;
    return false;
  });
  return first;
}

void Copies::search(const Box& box, double reach, Finder finder) const {
  const detail::Extent extent{detail::coordinates_of(box.min), detail::coordinates_of(box.max)};
  if (!is_proper(extent, reach)) {
    return;
  }
  const detail::Pass pass(*scene_);
  const SceneState& scene = SceneState::of(*scene_);
  for_each_group(scene, [&](std::uint32_t slot, const Object& object) {
    if (!is_within(extent, reach + object.radius(), object.position()) ||
        !is_searched(scene, slot)) {
      return true;
    }
    const Result<Instances> group = Instances::view(object);
    const auto offer = [&](std::size_t index, const Position& position, double radius) {
      return !is_within(extent, reach + radius, position) || is_removed(group->at(index).id) ||
             finder.call(finder.visit, group->at(index), 0);
    };
    return !group || for_each_in_strip(PackedCopies(group->packed_), group->radius(),
                                       box.min.x - reach, box.max.x + reach, offer);
  });
}

void Copies::search(const Ray& ray, Finder finder) const {
  // A hit is a distance, the slot of a group, and the index of a copy.
  using Hit = std::tuple<double, std::uint32_t, std::size_t>;
  const std::optional<detail::UnitRay> unit = detail::UnitRay::of(ray);
  const detail::Pass pass(*scene_);
  const SceneState& scene = SceneState::of(*scene_);
  Hit last{-1, 0, 0};
  const auto gather = [&](std::uint32_t slot, const Object& object, auto& hits) {
    const std::optional<double> from = unit->distance_to(object.position(), object.radius());
    const bool is_met = from && *from <= ray.length && is_searched(scene, slot);
    const Result<Instances> group = Instances::view(is_met ? object : Object());
    if (!group) {
      return true;
    }
    const double to = std::min(ray.length, *from + 2 * (object.radius() + ray.radius));
    const auto [low, high] = std::minmax(
        {ray.origin.x + unit->direction[0] * *from, ray.origin.x + unit->direction[0] * to});
    return for_each_in_strip(
        PackedCopies(group->packed_), group->radius(), low - ray.radius, high + ray.radius,
        [&](std::size_t index, const Position& position, double radius) {
          const std::optional<double> distance = unit->distance_to(position, radius);
          if (distance && *distance <= ray.length && Hit(*distance, slot, index) > last) {
            hits.offer({*distance, slot, index});
          }
          return true;
        });
  };
  for (bool has_more = unit.has_value(); has_more;) {
    detail::NearestHits<Hit> hits;
    for_each_group(scene, [&](auto slot, const Object& each) { return gather(slot, each, hits); });
    has_more = hits.is_full();
    for (const auto& [distance, slot, index] : hits.sorted()) {
      last = {distance, slot, index};
      const Copy copy = Instances::view(Object(scene.place_of(slot)))->at(index);
      if (!is_removed(copy.id) && !finder.call(finder.visit, copy, distance)) {
        return;
      }
    }
  }
}

}  // namespace worldbake
