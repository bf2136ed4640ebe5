// Finds the resources that other resources need: a mesh's materials, and their textures.
//
// Only a resource's file can tell, and a model can be large. So each file is asked once for all its
// resources, and the answer is remembered for as long as the files that gave it stay the same.

#include <algorithm>
#include <map>

#include "baker/compile/model.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

struct NeedsRecord {
  Observations observations;
  std::vector<Needs> needs;

  static auto members(auto& self) { return tie_members<2>(self); }
};

/// Resources of one kind from one file.
using ResourceGroup = std::vector<const Resource*>;

std::vector<ResourceGroup> group_by_file(const ResourceSet& resources, CookerLookup cookers) {
  std::map<std::pair<std::string_view, ResourceKind>, ResourceGroup> by_file;
  for (const Resource* resource : resources) {
    if (cookers(resource->kind).list_needs != nullptr && !resource->is_derived() &&
        !resource->is_imported()) {
      by_file[{resource->file, resource->kind}].push_back(resource);
    }
  }
  std::vector<ResourceGroup> groups;
  groups.reserve(by_file.size());
  for (auto& [key, group] : by_file) {
    groups.push_back(std::move(group));
  }
  return groups;
}

/// A record from a damaged cache could hold any number in an enum.
bool can_be_cooked(const Needs& needs) {
  return std::ranges::all_of(needs, [](const NeededResource& each) {
    const TextureOptions& texture = each.options.texture;
    return detail::is_known(each.kind) && each.options.program.name.empty() &&
           each.options.mesh.lods.empty() && texture.role <= TextureRole::normal &&
           !texture.format && texture.quality == TextureOptions().quality &&
           texture.max_size == TextureOptions().max_size;
  });
}

std::vector<Needs> needs_of(const ResourceGroup& group, const SourceFolder& folder,
                            const BakeContext& context) {
  const Resource& first = *group.front();
  std::vector<CookOptions> requests;
  for (const Resource* resource : group) {
    requests.push_back(resource->options.cook);
  }
  Cache& cache = context.cache;
  const Digest key = cache.key_for("needs", first.file, first.kind, requests);
  std::optional<NeedsRecord> record = cache.recall<NeedsRecord>(key);
  if (record && record->needs.size() == group.size() &&
      std::ranges::all_of(record->needs, can_be_cooked) &&
      folder.agrees_with(record->observations)) {
    return std::move(record->needs);
  }
  InputRecorder recorder(folder.recorder());
  const SourceFolder recorded = folder.recorded_by(recorder);
  std::vector<Needs> needs =
      context.cookers(first.kind)
          .list_needs({first.file, first.place, std::move(requests), recorded});
  if (cache.is_on() && !recorder.changed_during_bake()) {
    cache.memorise(key, NeedsRecord{recorder.seen(), needs});
  }
  return needs;
}

}  // namespace

ResourceSet find_needs(Model& model, ResourceSet resources, const BakeContext& context) {
  for (ResourceSet pending = resources; !pending.empty();) {
    const std::vector<ResourceGroup> groups =
        group_by_file(std::exchange(pending, {}), context.cookers);
    std::vector<std::vector<Needs>> answers(groups.size());
    context.workers.run("finding needs", groups.size(),
                        [&](std::size_t index, unsigned /*worker*/) {
                          answers[index] = needs_of(groups[index], *model.sources.folder, context);
                        });
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (std::size_t member = 0; member < groups[group].size(); ++member) {
        for (const NeededResource& each : answers[group][member]) {
          const Resource* needed = model.resources->add_need(*groups[group][member], each);
          if (needed != nullptr && resources.insert(needed).second) {
            pending.insert(needed);
          }
        }
      }
    }
  }
  return resources;
}

}  // namespace worldbake::baker
