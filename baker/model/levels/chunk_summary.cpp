#include "baker/model/levels/chunk_summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <tsl/robin_map.h>

#include "baker/model/levels/level.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t fewest_for_a_gap = 16;

std::vector<TypeGroup> group_by_type(std::span<Object* const> objects) {
  using Key = std::pair<const Type*, std::vector<std::uint32_t>>;
  const auto precedes = [](const Key& left, const Key& right) {
    return left.first != right.first ? left.first->name < right.first->name
                                     : left.second < right.second;
  };
  std::map<Key, TypeGroup, decltype(precedes)> groups;
  tsl::robin_pg_map<const Type*, TypeGroup*> plain_groups;
  tsl::robin_pg_map<const Type*, bool> is_saved;
  Key key;
  for (const Object* object : objects) {
    key.first = object->type;
    key.second.clear();
    for (const Component& component : object->traits.components) {
      if (has_saved_fields(*component.type, is_saved)) {
        key.second.push_back(static_cast<std::uint32_t>(component.type->number));
      }
    }
    TypeGroup*& plain = plain_groups[object->type];
    TypeGroup& group = key.second.empty() && plain != nullptr ? *plain : groups[key];
    plain = key.second.empty() ? &group : plain;
    group.type = static_cast<std::uint32_t>(object->type->number);
    if (object->id) {
      group.ids.push_back(object->id.value);
    } else {
      ++group.scenery_count;
    }
  }
  std::vector<TypeGroup> sorted;
  for (auto& [each, group] : groups) {
    std::ranges::sort(group.ids);
    sorted.emplace_back(std::move(group)).saved_components = each.second;
  }
  return sorted;
}

void measure_bounds(std::span<Object* const> objects, ChunkSummary& summary) {
  for (const Object* const& object : objects) {
    const Vector& position = object->transform.position;
    const double radius = bounding_radius(*object);
    const bool is_first = object == objects.front();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      // Adding zero turns minus zero into zero, so that the order of the objects cannot matter.
      const double low = position[axis] - radius + 0.0;
      const double high = position[axis] + radius + 0.0;
      summary.least[axis] = is_first ? low : std::min(summary.least[axis], low);
      summary.most[axis] = is_first ? high : std::max(summary.most[axis], high);
    }
  }
}

/// The usual distance between neighbouring objects, judged by the middle half of them along each
/// axis.
double usual_gap(std::span<Object* const> objects) {
  std::vector<double> numbers(objects.size());
  const auto quartile = [&](std::size_t which) {
    const auto place = numbers.begin() + static_cast<std::ptrdiff_t>(numbers.size() * which / 4);
    std::ranges::nth_element(numbers, place);
    return *place;
  };
  Vector spreads;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::ranges::transform(objects, numbers.begin(),
                           [&](const Object* object) { return object->transform.position[axis]; });
    spreads[axis] = 2 * (quartile(3) - quartile(1));
  }
  std::ranges::sort(spreads);
  const auto count = static_cast<double>(numbers.size());
  return std::max(std::sqrt(spreads[1] * spreads[2] / count), spreads[2] / count);
}

}  // namespace

bool has_saved_fields(const Type& type, tsl::robin_pg_map<const Type*, bool>& known) {
  if (const auto found = known.find(&type); found != known.end()) {
    return found->second;
  }
  const bool has = std::ranges::any_of(type.fields, [&](const Field* field) {
    return field->is_saved || has_saved_fields(*field->type, known);
  });
  known.emplace(&type, has);
  return has;
}

std::vector<std::uint64_t> ChunkSummary::ids() const {
  std::vector<std::uint64_t> all;
  for (const TypeGroup& group : groups) {
    all.insert(all.end(), group.ids.begin(), group.ids.end());
  }
  return all;
}

std::uint32_t ChunkSummary::named_count() const {
  std::size_t count = 0;
  for (const TypeGroup& group : groups) {
    count += group.ids.size();
  }
  return static_cast<std::uint32_t>(count);
}

std::uint32_t ChunkSummary::object_count() const {
  std::uint32_t count = named_count();
  for (const TypeGroup& group : groups) {
    count += group.scenery_count;
  }
  return count;
}

ChunkSummary summarise_chunk(const Chunk& chunk, std::span<Object* const> objects, Up up,
                             Diagnostics& diagnostics) {
  ChunkSummary summary;
  summary.groups = group_by_type(objects);
  measure_bounds(objects, summary);
  summary.usual_gap = objects.size() >= fewest_for_a_gap ? usual_gap(objects) : 0;
  summary.overhangs = find_overhangs(chunk, objects, up);
  summary.earlier_ids = list_earlier_ids(
      chunk.objects, chunk.is_prefab ? std::span<const Mention>() : chunk.level->earlier_names,
      diagnostics);
  summary.travel = measure_travel_needs(objects);
  return summary;
}

}  // namespace worldbake::baker
