#include "baker/output/resource_packs.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

constexpr std::uint64_t large_resource = 64 * 1024;
constexpr std::uint64_t full_pack = 1024 * 1024;
constexpr std::uint64_t typical_pack_count = 64;

struct Survey {
  const Resource* resource = nullptr;
  std::string_view owner;  ///< The first level that uses it.
  std::uint64_t size = 0;
  std::uint64_t hash = 0;
};

std::string cook(const Resource& resource, const SourceFolder& folder, Diagnostics& diagnostics) {
  if (resource.kind != ResourceKind::raw) {
    diagnostics.error(
        resource.place,
        fmt::format("{} is a {}, and this version of worldbake bakes only raw resources",
                    quote(resource.name), detail::name_of(resource.kind)));
    return {};
  }
  return folder.read(resource.file, resource.place, diagnostics).value_or("");
}

std::vector<Survey> list_used(const Levels& levels) {
  std::set<const Resource*> seen;
  std::vector<Survey> surveys;
  for (const Level& level : levels) {
    for (const Resource* resource : resources_used_by(level)) {
      if (seen.insert(resource).second) {
        surveys.push_back({resource, level.name.name});
      }
    }
  }
  return surveys;
}

}  // namespace

std::set<const Resource*, ByIdAndKind> resources_used_by(const Level& level) {
  std::set<const Resource*, ByIdAndKind> used = level.resident_resources;
  for (const auto& [name, chunk] : level.chunks) {
    used.insert(chunk.resources.begin(), chunk.resources.end());
  }
  for (const auto& [name, prefab] : level.prefabs) {
    used.insert(prefab.resources.begin(), prefab.resources.end());
  }
  return used;
}

std::vector<ResourcePack> plan_resource_packs(const Levels& levels, const SourceFolder& folder,
                                              const Workers& workers, Diagnostics& diagnostics) {
  std::vector<Survey> surveys = list_used(levels);
  workers.run("hashing", surveys.size(), [&](std::size_t index, unsigned /*worker*/) {
    const std::string bytes = cook(*surveys[index].resource, folder, diagnostics);
    surveys[index].size = bytes.size();
    surveys[index].hash = detail::hash(bytes);
  });

  std::map<std::tuple<std::uint64_t, std::uint64_t, ResourceKind>, SameContent> by_content;
  const auto peers_of = [&](const Survey& survey) -> SameContent& {
    return by_content[{survey.hash, survey.size, survey.resource->kind}];
  };
  for (const Survey& survey : surveys) {
    peers_of(survey).push_back(survey.resource);
  }

  std::vector<ResourcePack> packs;
  ResourcePack small;
  std::uint64_t small_size = 0;
  const auto close_small = [&] {
    if (!small.empty()) {
      packs.push_back(std::exchange(small, {}));
    }
    small_size = 0;
  };
  std::string_view owner;
  for (const Survey& survey : surveys) {
    if (std::exchange(owner, survey.owner) != survey.owner) {
      close_small();
    }
    const SameContent& peers = peers_of(survey);
    if (peers.front() == survey.resource && survey.size >= large_resource) {
      packs.push_back({peers});
    } else if (peers.front() == survey.resource) {
      small.push_back(peers);
      small_size += survey.size;
    }
    // Cutting where a name says so, and not by count, keeps the later cuts in place after an edit.
    if (small_size >= full_pack || survey.resource->id.value % typical_pack_count == 0) {
      close_small();
    }
  }
  close_small();
  return packs;
}

OutputFile write_resource_file(const ResourcePack& pack, const SourceFolder& folder,
                               Compressor& compressor, BakedResources& baked,
                               Diagnostics& diagnostics) {
  std::vector<std::string_view> names;
  std::vector<const Resource*> resources;
  for (const SameContent& peers : pack) {
    for (const Resource* resource : peers) {
      names.emplace_back(resource->name);
      resources.push_back(resource);
    }
  }
  FileWriter file(detail::FileKind::resources);
  file.add_names(names, compressor);

  std::vector<detail::ResourceRecord> records(resources.size());
  auto record = records.begin();
  for (const SameContent& peers : pack) {
    const std::string bytes = cook(*peers.front(), folder, diagnostics);
    for (const Resource* resource : peers) {
      record->id = resource->id.value;
      record->kind = resource->kind;
      resource == peers.front()
          ? file.add_blob(compressor.compress(detail::bytes_of(bytes)), record->blob)
          : file.share_blob(record->blob);
      ++record;
    }
  }
  file.add_section(detail::Tag::resources, records);
  OutputFile output = file.finish();
  for (std::size_t index = 0; index < records.size(); ++index) {
    records[index].file = output.name.content_hash();
    baked.at(resources[index]) = records[index];
  }
  return output;
}

}  // namespace worldbake::baker
