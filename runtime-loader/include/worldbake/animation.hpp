#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "worldbake/skeleton.hpp"

namespace worldbake {

namespace detail {
struct AnimationHeader;
}

/// The keys of one property of one node.
struct Track {
  Id node;                  ///< A SkeletonNode's id. It is zero if the property is `other`.
  std::string_view target;  ///< The node's name, or for `other` a JSON pointer into the glTF file.
  TrackProperty property = TrackProperty::other;
  Interpolation interpolation = Interpolation::linear;
  std::size_t width = 0;         ///< How many numbers one value has.
  std::span<const float> times;  ///< There is at least one, and they never fall.
  /// A value for each time. In a cubic spline, each lies between its in-tangent and out-tangent.
  std::span<const float> values;
};

/// A view of an `animation` resource, which is one clip. It is cheap to copy, and lives as long as
/// the resource is loaded.
///
/// A time before a track's first key or after its last gives that key's value. To loop, pass
/// `std::fmod(seconds, duration())`. The methods that sample keep no state, so any thread may call
/// them. If the caller's memory is too short, they give `out_of_memory` and write nothing.
class Animation {
 public:
  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type` or `damaged`.
  static Result<Animation> view(const Result<Resource>& resource);

  std::string_view name() const;

  /// The time of its last key, in seconds.
  float duration() const;

  std::size_t track_count() const;

  /// Empty if there is no such track.
  Track track(std::size_t place) const;

  /// Sets what the clip animates in a pose of `skeleton`, and leaves the rest as it is.
  Code sample_pose(float seconds, const Skeleton& skeleton, std::span<NodePose> pose) const;

  /// Sets the weights of a node's morph targets. Gives `not_present` if the clip has none for it.
  Code sample_weights(float seconds, Id node, std::span<float> weights) const;

  /// Sets the `width` numbers of any one track. Gives `not_present` if there is no such track.
  Code sample_track(float seconds, std::size_t place, std::span<float> value) const;

 private:
  explicit Animation(const detail::AnimationHeader& header) : header_(&header) {}

  const detail::AnimationHeader* header_;
};

}  // namespace worldbake
