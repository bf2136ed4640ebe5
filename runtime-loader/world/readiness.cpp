#include <algorithm>

#include "runtime-loader/world/world_state.hpp"
#include "worldbake/world.hpp"

namespace worldbake {
namespace {

bool is_failure(const Status& status) {
  return !status && status.code() != Code::loading && status.code() != Code::not_loaded;
}

/// No cell is waited for that is further away than any source can want.
double longest_reach(std::span<const detail::Source> sources) {
  float longest = -1;
  for (const detail::Source& source : sources) {
    longest = source.has_position ? std::max(longest, source.reach) : longest;
  }
  return longest >= 0 ? longest : 1;
}

}  // namespace

Status World::ready_around(const Position& position, double radius) const {
  const detail::Point point{position.x, position.y, position.z};
  if (!std::ranges::all_of(point, detail::is_finite)) {
    return Status(Code::bad_source);
  }
  const detail::LevelPlace& place = state_->place(detail::LevelRole::ordinary);
  if (!place.is_settled() || place.level() == nullptr) {
    return place.wanted() != nullptr ? place.status(state_->manifest) : Status(Code::not_loaded);
  }
  const detail::LoadedLevel& level = *place.level();
  const double reach = longest_reach(state_->sources);
  Status found = state_->wants_uploads_again ? Status(Code::loading)
                                             : place.streamer()->loader().uploads.status;
  const auto look_at = [&](const detail::Zone& zone, double distance,
                           const detail::LayerRecord* layer) {
    const double left_out =
        layer != nullptr
            ? layer->load_distance - std::min(std::max(0.0, radius), reach * layer->load_distance)
            : 0;
    for (const std::uint32_t chunk : zone.chunks) {
      if (zone.wants_at(distance + left_out) && !level.is_loaded(chunk) && !is_failure(found)) {
        found = level.status_of(chunk);
      }
    }
  };
  detail::for_each_zone_at(level, point, look_at);
  return found;
}

}  // namespace worldbake
