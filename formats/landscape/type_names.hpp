#pragma once

#include <string_view>

// The built-in types of a landscape, which the runtime's views and the tools find by name.
namespace worldbake::detail::landscape_type {

inline constexpr std::string_view terrain = "wb.Terrain";
inline constexpr std::string_view instances = "wb.Instances";
inline constexpr std::string_view stand_in = "wb.StandIn";
inline constexpr std::string_view stand_in_instances = "wb.StandInInstances";

constexpr bool is_object_type(std::string_view name) {
  return name == terrain || name == instances || name == stand_in || name == stand_in_instances;
}

/// These two structs hold bulk data, which tools sum up instead of going through it.
inline constexpr std::string_view heights = "wb.Heights";
inline constexpr std::string_view copies = "wb.Copies";

}  // namespace worldbake::detail::landscape_type
