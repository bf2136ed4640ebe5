#include "baker/model/resources/resource.hpp"

namespace worldbake::baker {

ResourceSet with_needs(ResourceSet resources) {
  for (std::vector<const Resource*> pending(resources.begin(), resources.end());
       !pending.empty();) {
    const Resource* resource = pending.back();
    pending.pop_back();
    for (const Resource* needed : resource->needs) {
      if (resources.insert(needed).second) {
        pending.push_back(needed);
      }
    }
  }
  return resources;
}

}  // namespace worldbake::baker
