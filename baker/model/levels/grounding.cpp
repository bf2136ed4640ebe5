#include "baker/model/levels/grounding.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {

const HeightField* find_ground(const Mention& name, const Level& level, Diagnostics& diagnostics) {
  if (const auto found = level.grounds.find(name.name); found != level.grounds.end()) {
    return found->second.samples.empty() ? nullptr : &found->second;
  }
  if (diagnostics.should_report_unknown(name.name, name.place)) {
    diagnostics.error_once(name.place,
                           fmt::format("the level {} has no terrain {}{}", quote(level.name.name),
                                       quote(name.name), did_you_mean(name.name, level.grounds)));
  }
  return nullptr;
}

double ground_height(const HeightField& ground, const GroundPoint& place, Location where,
                     Diagnostics& diagnostics) {
  const std::optional<HeightField::Spot> spot = ground.spot_at(place);
  if (!spot) {
    diagnostics.error_once(
        where, fmt::format("this is to stand on a terrain, but {:g}, {:g} is past its edge",
                           place[0], place[1]));
  }
  return spot ? spot->height : 0;
}

WorldTransform grounded(const WorldTransform& placed, const Transform& local,
                        const PackedObject& object, const Level& level, Diagnostics& diagnostics) {
  if (object.shared->ground == nullptr) {
    return placed;
  }
  const auto up = static_cast<std::size_t>(level.up);
  Vector position = placed.position();
  position[up] =
      local.position[up] + ground_height(*object.shared->ground, ground_of(position, level.up),
                                         object.place(), diagnostics);
  return placed.moved_to(position);
}

}  // namespace worldbake::baker
