#include "worldbake/animation.hpp"

#include <algorithm>
#include <array>

#include "formats/exact_math.hpp"
#include "formats/resources/animation_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake {
namespace {

using detail::AnimationHeader;
using detail::TrackRecord;

std::span<const TrackRecord> tracks_of(const AnimationHeader& header) {
  return detail::cooked_items<TrackRecord>(header, sizeof(header), header.track_count);
}

bool is_consistent(const AnimationHeader& header) {
  const auto is_consistent_track = [&](const TrackRecord& track) {
    const std::uint64_t value_count = std::uint64_t{track.times.count} * track.numbers_in_key();
    return track.property <= TrackProperty::other &&
           track.interpolation <= Interpolation::cubic_spline &&
           (detail::width_of(track.property) == 0 ||
            detail::width_of(track.property) == track.width) &&
           track.target.fits(header.text_size) && track.times.count != 0 &&
           track.times.fits(header.number_count) &&
           track.first_value + value_count <= header.number_count;
  };
  return header.name.fits(header.text_size) &&
         std::ranges::all_of(tracks_of(header), is_consistent_track);
}

/// Where a time falls: a `share` of the way from one key to the next, which is `span` later.
struct Moment {
  std::size_t key = 0;
  std::size_t next = 0;
  float share = 0;
  float span = 0;
};

Moment find_moment(std::span<const float> times, float seconds) {
  const std::size_t key = detail::first_where(
      times.size() - 1, [&](std::size_t each) { return times[each + 1] > seconds; });
  if (key + 1 < times.size() && times[key] < seconds) {
    const float span = times[key + 1] - times[key];
    return {key, key + 1, (seconds - times[key]) / span, span};
  }
  return {key, key};
}

float on_spline(const Track& track, const Moment& moment, std::size_t part) {
  const auto number = [&](std::size_t key, std::size_t third) {
    return track.values[(3 * key + third) * track.width + part];
  };
  const float t = moment.share;
  const float of_next = t * t * (3 - 2 * t);
  return number(moment.key, 1) * (1 - of_next) + number(moment.next, 1) * of_next +
         moment.span * t * (1 - t) * (number(moment.key, 2) * (1 - t) - number(moment.next, 0) * t);
}

Quat quat_of(std::span<const float> numbers) {
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void sample(const Track& track, float seconds, std::span<float> value) {
  const Moment moment = find_moment(track.times, seconds);
  const bool is_spline = track.interpolation == Interpolation::cubic_spline;
  const float share = track.interpolation == Interpolation::step ? 0 : moment.share;
  const std::span<const float> from = track.values.subspan(moment.key * track.width);
  const std::span<const float> to = track.values.subspan(moment.next * track.width);
  for (std::size_t part = 0; part < track.width; ++part) {
    value[part] =
        is_spline ? on_spline(track, moment, part) : from[part] + (to[part] - from[part]) * share;
  }
  if (track.property == TrackProperty::rotation) {
    // A turn from the spline's value to itself only scales that to length one.
    const auto [x, y, z, w] = is_spline ? slerp(quat_of(value), quat_of(value), 0)
                                        : slerp(quat_of(from), quat_of(to), share);
    std::ranges::copy(std::array{x, y, z, w}, value.begin());
  }
}

}  // namespace

Result<Animation> Animation::view(const Result<Resource>& resource) {
  const auto header =
      detail::whole_header<AnimationHeader>(resource, ResourceKind::animation, "animation");
  if (!header) {
    return header.status();
  }
  if (!is_consistent(*header)) {
    return Status(Code::damaged, "animation");
  }
  return Animation(*header);
}

std::string_view Animation::name() const {
  return detail::cooked_text(*header_, header_->name);
}

float Animation::duration() const {
  return header_->duration;
}

std::size_t Animation::track_count() const {
  return header_->track_count;
}

Track Animation::track(std::size_t place) const {
  if (place >= track_count()) {
    return {};
  }
  const TrackRecord& record = tracks_of(*header_)[place];
  const std::span<const float> numbers =
      detail::cooked_items<float>(*header_, header_->numbers_offset(), header_->number_count);
  return {record.node,
          detail::cooked_text(*header_, record.target),
          record.property,
          record.interpolation,
          record.width,
          record.times.of(numbers),
          numbers.subspan(record.first_value, record.times.count * record.numbers_in_key())};
}

Code Animation::sample_pose(float seconds, const Skeleton& skeleton,
                            std::span<NodePose> pose) const {
  if (pose.size() < skeleton.node_count()) {
    return Code::out_of_memory;
  }
  for (std::size_t place = 0; place < track_count(); ++place) {
    const Track each = track(place);
    const std::optional<std::size_t> node = skeleton.find_node(each.node);
    if (!node || each.property > TrackProperty::scale) {
      continue;
    }
    std::array<float, 4> value{};
    sample(each, seconds, value);
    NodePose& target = pose[*node];
    if (each.property == TrackProperty::rotation) {
      target.rotation = quat_of(value);
    } else {
      (each.property == TrackProperty::scale ? target.scale : target.translation) = {
          value[0], value[1], value[2]};
    }
  }
  return Code::ok;
}

Code Animation::sample_weights(float seconds, Id node, std::span<float> weights) const {
  const std::span<const TrackRecord> tracks = tracks_of(*header_);
  const auto found = std::ranges::find_if(tracks, [&](const TrackRecord& each) {
    return each.node == node && each.property == TrackProperty::weights;
  });
  return sample_track(seconds, static_cast<std::size_t>(found - tracks.begin()), weights);
}

Code Animation::sample_track(float seconds, std::size_t place, std::span<float> value) const {
  if (place >= track_count()) {
    return Code::not_present;
  }
  const Track chosen = track(place);
  if (value.size() < chosen.width) {
    return Code::out_of_memory;
  }
  sample(chosen, seconds, value);
  return Code::ok;
}

}  // namespace worldbake
