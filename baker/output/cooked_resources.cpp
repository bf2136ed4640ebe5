#include "baker/output/cooked_resources.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "baker/cooking/cook.hpp"

namespace worldbake::baker {
namespace {

/// All that decides what a resource cooks into.
using Recipe = std::tuple<std::string_view, ResourceKind, CookOptions>;

Recipe recipe_of(const Resource& resource) {
  return {resource.file, resource.kind, resource.options};
}

/// What one Cook does in a row.
using Batch = std::vector<CookedResource*>;

/// The meshes of one file are dealt out to as few batches as keep every worker busy, since each
/// batch has to parse that file.
std::vector<Batch> plan_batches(std::map<Recipe, CookedResource>& recipes, unsigned threads) {
  std::map<std::string_view, Batch> by_file;
  for (auto& [recipe, cooked] : recipes) {
    by_file[cooked.resource->file].push_back(&cooked);
  }
  std::vector<Batch> batches;
  for (const auto& [file, all] : by_file) {
    const std::size_t first = batches.size();
    const std::size_t count = std::min(all.size(), (threads - 1) / by_file.size() + 1);
    batches.resize(first + count);
    for (std::size_t index = 0; index < all.size(); ++index) {
      batches[first + index % count].push_back(all[index]);
    }
  }
  return batches;
}

void cook_batch(const Batch& batch, Compressor& compressor, Kitchen& kitchen) {
  Cook cook(kitchen.folder, kitchen.diagnostics);
  for (CookedResource* cooked : batch) {
    MemoryLease memory(&kitchen.memory);
    if (const std::optional<std::string> bytes = cook.cook(*cooked->resource, memory)) {
      Blob blob = compressor.compress(detail::bytes_of(*bytes));
      cooked->record = blob.record;
      cooked->spooled = kitchen.spool.put(std::move(blob.stored));
    }
  }
}

}  // namespace

std::vector<CookedResource> cook_resources(std::span<const Resource* const> resources,
                                           Kitchen& kitchen) {
  std::map<Recipe, CookedResource> recipes;
  for (const Resource* resource : resources) {
    const Resource*& first = recipes[recipe_of(*resource)].resource;
    first = first == nullptr || resource->place < first->place ? resource : first;
  }
  const std::vector<Batch> batches = plan_batches(recipes, kitchen.workers.threads);
  kitchen.workers.run("cooking", batches.size(), [&](std::size_t index, unsigned worker) {
    cook_batch(batches[index], kitchen.compressors[worker], kitchen);
  });

  std::vector<CookedResource> results;
  for (const Resource* resource : resources) {
    results.emplace_back(recipes.at(recipe_of(*resource))).resource = resource;
  }
  return results;
}

}  // namespace worldbake::baker
