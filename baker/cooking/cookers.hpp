#pragma once

#include <iterator>
#include <vector>

#include "baker/cooking/common/cooker.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {

/// The table of cookers. The compiler asks for a row when a kind is added.
inline const Cooker& cooker_for(ResourceKind kind) {
  switch (kind) {
    case ResourceKind::texture:
      return texture_cooker;
    case ResourceKind::mesh:
      return mesh_cooker;
    case ResourceKind::sound:
      return sound_cooker;
    case ResourceKind::material:
      return material_cooker;
    case ResourceKind::skeleton:
      return skeleton_cooker;
    case ResourceKind::animation:
      return animation_cooker;
    case ResourceKind::raw:
      break;
  }
  return raw_cooker;
}

/// Every kind of resource, in the order of the enum.
inline std::vector<ResourceKind> all_resource_kinds() {
  std::vector<ResourceKind> kinds;
  for (std::size_t index = 0; index < std::size(detail::resource_kind_names); ++index) {
    kinds.push_back(static_cast<ResourceKind>(index));
  }
  return kinds;
}

}  // namespace worldbake::baker
