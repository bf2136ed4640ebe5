#include "baker/resources/bundle_plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "baker/encoding/content_cuts.hpp"

namespace worldbake::baker {
namespace {

constexpr std::uint64_t least_bytes_for_own_file = 3 * 1024;
constexpr std::uint64_t most_bundle_bytes = 8 * 1024;

/// Each resource that is used, once.
std::vector<const Resource*> list_used(const Levels& levels) {
  ResourceSet seen;
  std::vector<const Resource*> used;
  for (const Level& level : levels) {
    for (const Resource* resource : with_needs(resources_named_in(level))) {
      if (seen.insert(resource).second) {
        used.push_back(resource);
      }
    }
  }
  return used;
}

/// About what some resources with equal bytes add to a file.
std::uint64_t bytes_in_file(std::span<const BundleEntry> equals) {
  return equals.front().blob.stored_size + equals.size() * sizeof(detail::ResourceRecord);
}

std::vector<Bundle> plan_bundles(std::vector<const Resource*> used, const ResourceCooker& cooker) {
  std::ranges::sort(used, {}, [](const Resource* resource) {
    return std::pair(std::string_view(resource->name), resource->kind);
  });
  std::map<std::tuple<std::uint64_t, std::uint32_t, ResourceKind, Delivery>,
           std::vector<BundleEntry>>
      by_bytes;
  const auto equals_of = [&](const Resource& resource) -> std::vector<BundleEntry>& {
    const detail::BlobRecord& blob = cooker.record_of(resource);
    return by_bytes[{blob.checksum, blob.memory_size, resource.kind, delivery_of(resource)}];
  };
  for (const Resource* resource : used) {
    equals_of(*resource).push_back({resource, cooker.record_of(*resource)});
  }

  std::vector<Bundle> bundles;
  std::vector<const std::vector<BundleEntry>*> small;
  std::vector<CutItem> items;
  for (const Resource* resource : used) {
    const std::vector<BundleEntry>& equals = equals_of(*resource);
    if (equals.front().resource != resource) {
      continue;
    }
    if (bytes_in_file(equals) >= least_bytes_for_own_file) {
      bundles.push_back({{equals}});
    } else {
      small.push_back(&equals);
      items.push_back({resource->id.value, bytes_in_file(equals)});
    }
  }
  std::size_t next = 0;
  for (const std::size_t end : cut_by_content(items, most_bundle_bytes)) {
    Bundle& bundle = bundles.emplace_back();
    for (; next < end; ++next) {
      bundle.contents.push_back(*small[next]);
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
  const std::vector<const Resource*> used = list_used(levels);
  std::vector<const Resource*> own = used;
  std::erase_if(own, [](const Resource* resource) { return resource->is_imported(); });
  cooker.find_records(own);
  // A plan rests on the records. If fetching the bytes corrects one, the plan is made again.
  while (!diagnostics.failed() && !context.shard) {
    std::vector<Bundle> bundles = plan_bundles(own, cooker);
    if (cooker.fetch_bytes(find_stored_bundles(bundles, destination, context.cache)) &&
        !diagnostics.failed()) {
      return {used, std::move(bundles)};
    }
  }
  return {used, {}};
}

}  // namespace worldbake::baker
