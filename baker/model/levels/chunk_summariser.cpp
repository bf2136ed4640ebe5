#include "baker/model/levels/chunk_summariser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "baker/base/support/radix_sort.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t fewest_for_a_gap = 16;
constexpr std::size_t least_sample = 256;

/// Twice the range of the middle half of some numbers, which this reorders.
double spread_of(std::span<double> numbers) {
  const auto lower = numbers.begin() + static_cast<std::ptrdiff_t>(numbers.size() / 4);
  const auto upper = numbers.begin() + static_cast<std::ptrdiff_t>(numbers.size() * 3 / 4);
  std::ranges::nth_element(numbers, upper);
  std::nth_element(numbers.begin(), lower, upper);
  return 2 * (*upper - *lower);
}

/// The usual distance between neighbouring objects, judged by the middle half of them along each
/// axis.
double usual_gap(std::array<std::vector<double>, 3>& coordinates, std::size_t object_count) {
  Vector spreads{spread_of(coordinates[0]), spread_of(coordinates[1]), spread_of(coordinates[2])};
  std::ranges::sort(spreads);
  const auto count = static_cast<double>(object_count);
  return std::max(std::sqrt(spreads[1] * spreads[2] / count), spreads[2] / count);
}

}  // namespace

void ChunkSummariser::add_to_group(const Object& object) {
  key_.first = object.type->name;
  key_.second.clear();
  for (const Component& component : object.traits.components) {
    if (has_saved_fields(*component.type, is_saved_)) {
      key_.second.push_back(static_cast<std::uint32_t>(component.type->number));
    }
  }
  TypeGroup*& plain = plain_groups_[object.type];
  TypeGroup& group = key_.second.empty() && plain != nullptr ? *plain : groups_[key_];
  plain = key_.second.empty() ? &group : plain;
  group.type = static_cast<std::uint32_t>(object.type->number);
  if (object.id) {
    group.ids.push_back(object.id.value);
  } else {
    ++group.scenery_count;
  }
}

void ChunkSummariser::add_to_bounds(const Object& object) {
  const double radius = bounding_radius(object);
  const bool is_first = !std::exchange(has_bounds_, true);
  const auto widen = [&](double& least, double& most, double middle, double reach) {
    // Adding zero turns minus zero into zero, so that the order of the objects cannot matter.
    const double low = middle - reach + 0.0;
    const double high = middle + reach + 0.0;
    least = is_first ? low : std::min(least, low);
    most = is_first ? high : std::max(most, high);
  };
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double coordinate = object.transform.position[axis];
    widen(summary_.least[axis], summary_.most[axis], coordinate, radius);
    widen(summary_.lowest[axis], summary_.highest[axis], coordinate, 0);
  }
}

void ChunkSummariser::add_to_sample(const Vector& position) {
  const std::size_t one_in = std::bit_floor(chunk_.objects.size() / least_sample | 1U);
  if ((detail::hash(std::as_bytes(std::span(position))) & (one_in - 1)) == 0) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      sample_[axis].push_back(position[axis]);
    }
  }
}

void ChunkSummariser::add(std::span<Object* const> objects, const Arena& passing) {
  for (const Object* object : objects) {
    add_to_group(*object);
    add_to_bounds(*object);
    add_to_sample(object->transform.position);
  }
  find_overhangs(chunk_, objects, up_, summary_.overhangs);
  travel_.add(objects, passing);
}

ChunkSummary ChunkSummariser::finish(Diagnostics& diagnostics) {
  for (auto& [key, group] : groups_) {
    radix_sort(group.ids);
    summary_.groups.emplace_back(std::move(group)).saved_components = key.second;
  }
  summary_.usual_gap =
      sample_[0].size() >= fewest_for_a_gap ? usual_gap(sample_, chunk_.objects.size()) : 0;
  summary_.overhangs = join_overhangs(chunk_, std::move(summary_.overhangs));
  summary_.earlier_ids = list_earlier_ids(
      chunk_.objects, chunk_.is_prefab ? std::span<const Mention>() : chunk_.level->earlier_names,
      diagnostics);
  summary_.travel = travel_.finish();
  return std::move(summary_);
}

}  // namespace worldbake::baker
