#include "baker/resources/bundle_plan.hpp"

#include <map>
#include <set>
#include <tuple>

namespace worldbake::baker {
namespace {

constexpr std::uint64_t least_bytes_for_own_file = 64 * 1024;
constexpr std::uint64_t bytes_that_fill_a_bundle = 1024 * 1024;
constexpr std::uint64_t usual_resources_in_a_bundle = 64;

/// Each resource that is used, once, with the first level that uses it.
struct UsedResources {
  std::vector<const Resource*> resources;
  std::vector<const Level*> owners;
};

UsedResources list_used(const Levels& levels) {
  std::set<const Resource*> seen;
  UsedResources used;
  for (const Level& level : levels) {
    for (const Resource* resource : with_needs(resources_named_in(level))) {
      if (seen.insert(resource).second) {
        used.resources.push_back(resource);
        used.owners.push_back(&level);
      }
    }
  }
  return used;
}

std::vector<Bundle> plan_bundles(const UsedResources& used, const ResourceCooker& cooker) {
  std::map<std::tuple<std::uint64_t, std::uint32_t, ResourceKind, Delivery>,
           std::vector<BundleEntry>>
      by_bytes;
  const auto equals_of = [&](const Resource& resource) -> std::vector<BundleEntry>& {
    const detail::BlobRecord& blob = cooker.record_of(resource);
    return by_bytes[{blob.checksum, blob.memory_size, resource.kind, delivery_of(resource)}];
  };
  for (const Resource* resource : used.resources) {
    equals_of(*resource).push_back({resource, cooker.record_of(*resource)});
  }

  std::vector<Bundle> bundles;
  Bundle small;
  std::uint64_t small_size = 0;
  for (std::size_t index = 0; index < used.resources.size(); ++index) {
    const Resource* resource = used.resources[index];
    const std::vector<BundleEntry>& equals = equals_of(*resource);
    const auto& [first, blob] = equals.front();
    if (first == resource && blob.memory_size >= least_bytes_for_own_file) {
      bundles.push_back({{equals}});
    } else if (first == resource) {
      small.contents.push_back(equals);
      small_size += blob.memory_size;
    }
    // Cutting where a name's hash says so, and not by count, keeps the later cuts in place.
    const bool ends_bundle = small_size >= bytes_that_fill_a_bundle ||
                             resource->id.value % usual_resources_in_a_bundle == 0 ||
                             index + 1 == used.resources.size() ||
                             used.owners[index + 1] != used.owners[index];
    if (ends_bundle && !small.contents.empty()) {
      bundles.push_back(std::exchange(small, {}));
      small_size = 0;
    }
  }
  return bundles;
}

Digest key_of(const Bundle& resources, const Cache& cache) {
  std::string bytes;
  for (const std::vector<BundleEntry>& equals : resources.contents) {
    for (const auto& [resource, blob] : equals) {
      bytes += pack(resource->name, resource->kind, delivery_of(*resource), blob,
                    resource == equals.front().resource);
    }
  }
  return cache.key_for("bundle", bytes);
}

/// Marks the bundles that the output folder has, and gives the resources that the others need.
std::vector<const Resource*> find_stored_bundles(std::span<Bundle> bundles,
                                                 const Destination& destination, Cache& cache) {
  std::vector<const Resource*> needed;
  for (Bundle& each : bundles) {
    each.key = key_of(each, cache);
    each.stored = cache.recall<StoredBundle>(each.key);
    if (!each.stored || !destination.has(each.stored->first)) {
      each.stored.reset();
      for (const std::vector<BundleEntry>& equals : each.contents) {
        needed.push_back(equals.front().resource);
      }
    }
  }
  return needed;
}

}  // namespace

CookedResources cook_resources(const Levels& levels, ResourceCooker& cooker,
                               const Destination& destination, BakeContext& context,
                               const Diagnostics& diagnostics) {
  const UsedResources used = list_used(levels);
  cooker.find_records(used.resources);
  // A plan rests on the records. If fetching the bytes corrects one, the plan is made again.
  while (!diagnostics.failed() && !context.shard) {
    std::vector<Bundle> bundles = plan_bundles(used, cooker);
    if (cooker.fetch_bytes(find_stored_bundles(bundles, destination, context.cache)) &&
        !diagnostics.failed()) {
      return {used.resources, std::move(bundles)};
    }
  }
  return {used.resources, {}};
}

}  // namespace worldbake::baker
