#include "baker/output/cooked_resources.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "baker/cooking/cook.hpp"

namespace worldbake::baker {
namespace {

/// All that decides what a resource cooks into, besides the contents of files.
using Recipe = std::tuple<std::string_view, ResourceKind, CookOptions>;
using Recipes = std::map<Recipe, CookedResource>;

Recipe recipe_of(const Resource& resource) {
  return {resource.file, resource.kind, resource.options};
}

bool is_written_earlier(const Resource* left, const Resource* right) {
  return left->place < right->place;
}

/// What comes from one file is dealt out to as few jobs as keep every worker busy, since each job
/// has to read that file.
std::vector<CookingJob> plan_jobs(const Recipes& recipes, unsigned threads) {
  std::map<std::pair<std::string_view, ResourceKind>, std::vector<const Resource*>> by_file;
  for (const auto& [recipe, cooked] : recipes) {
    by_file[{cooked.resource->file, cooked.resource->kind}].push_back(cooked.resource);
  }
  std::vector<CookingJob> jobs;
  for (const auto& [file, all] : by_file) {
    const std::size_t first = jobs.size();
    const std::size_t count = std::min(all.size(), (all.size() * threads - 1) / recipes.size() + 1);
    const Location place = (*std::min_element(all.begin(), all.end(), is_written_earlier))->place;
    jobs.resize(first + count, {{}, place});
    for (std::size_t index = 0; index < all.size(); ++index) {
      jobs[first + index % count].resources.push_back(all[index]);
    }
  }
  return jobs;
}

}  // namespace

std::vector<CookedResource> cook_resources(std::span<const Resource* const> resources,
                                           Kitchen& kitchen) {
  Recipes recipes;
  for (const Resource* resource : resources) {
    const Resource*& first = recipes[recipe_of(*resource)].resource;
    first = first == nullptr || is_written_earlier(resource, first) ? resource : first;
  }
  const std::vector<CookingJob> jobs = plan_jobs(recipes, kitchen.workers.threads);
  kitchen.workers.run("cooking", jobs.size(), [&](std::size_t index, unsigned worker) {
    const auto keep = [&](const Resource& resource, std::string_view bytes) {
      Blob blob = kitchen.compressors[worker].compress(detail::bytes_of(bytes));
      recipes.at(recipe_of(resource)) = {&resource, blob.record,
                                         kitchen.spool.put(std::move(blob.stored))};
    };
    MemoryLease memory(&kitchen.memory);
    cook(jobs[index], kitchen.folder, memory, keep, kitchen.diagnostics);
  });

  std::vector<CookedResource> results;
  for (const Resource* resource : resources) {
    results.emplace_back(recipes.at(recipe_of(*resource))).resource = resource;
  }
  return results;
}

}  // namespace worldbake::baker
