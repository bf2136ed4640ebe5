#include "baker/model/resources/base_resources.hpp"

#include "baker/base/text/unicode.hpp"

namespace worldbake::baker {

BaseResources::BaseResources(std::span<const BaseResource> stored, Location place) {
  for (const BaseResource& each : stored) {
    Resource& resource =
        resources_.emplace_back(Resource{each.name, id_of(each.name), each.kind, each.name, place});
    resource.options = {{}, static_cast<Load>(each.load), each.is_for_gpu, each.is_resident};
    resource.options.cook.mesh.has_materials = each.mesh.has_materials;
    resource.is_declared = each.is_declared;
    resource.in_base = &each;
    if (each.cooked) {
      resource.recipe = {digest_of(*each.cooked), [&each](auto&&...) { return *each.cooked; }};
    }
    by_name_.emplace(std::pair(composed(each.name), each.kind), &resource);
    if (each.is_declared) {
      declared_.emplace(each.name, &resource);
    }
  }
  for (Resource& resource : resources_) {
    for (const std::uint32_t needed : resource.in_base->needs) {
      resource.needs.push_back(&resources_[needed]);
    }
  }
}

const Resource* BaseResources::find(std::string_view name, ResourceKind kind) const {
  const auto found = by_name_.empty() ? by_name_.end() : by_name_.find({composed(name), kind});
  return found != by_name_.end() ? found->second : nullptr;
}

const Resource* BaseResources::find_of_any_kind(std::string_view name) const {
  const std::string key = by_name_.empty() ? "" : composed(name);
  const auto found = by_name_.lower_bound({key, ResourceKind::raw});
  return found != by_name_.end() && found->first.first == key ? found->second : nullptr;
}

const Resource* BaseResources::find_declared(std::string_view name) const {
  const auto found = declared_.find(name);
  return found != declared_.end() ? found->second : nullptr;
}

void BaseResources::replace(const Resource& own) {
  *by_name_.at({composed(own.name), own.kind}) = own;
}

}  // namespace worldbake::baker
