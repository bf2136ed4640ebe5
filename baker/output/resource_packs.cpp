#include "baker/output/resource_packs.hpp"

#include <tuple>
#include <utility>

namespace worldbake::baker {
namespace {

constexpr std::uint64_t large_resource = 64 * 1024;
constexpr std::uint64_t full_pack = 1024 * 1024;
constexpr std::uint64_t typical_pack_count = 64;

/// Resources that have the same bytes.
using SameContent = std::vector<const CookedResource*>;

/// What goes in one resource file.
using Pack = std::vector<SameContent>;

/// Each resource that is used, once, by the first level that uses it.
struct UsedResources {
  std::vector<const Resource*> resources;
  std::vector<const Level*> owners;
};

UsedResources list_used(const Levels& levels) {
  std::set<const Resource*> seen;
  UsedResources used;
  for (const Level& level : levels) {
    for (const Resource* resource : resources_used_by(level)) {
      if (seen.insert(resource).second) {
        used.resources.push_back(resource);
        used.owners.push_back(&level);
      }
    }
  }
  return used;
}

std::vector<Pack> plan_packs(std::span<const CookedResource> all,
                             std::span<const Level* const> owners) {
  std::map<std::tuple<std::uint64_t, std::uint32_t, ResourceKind>, SameContent> by_content;
  const auto peers_of = [&](const CookedResource& cooked) -> SameContent& {
    return by_content[{cooked.record.checksum, cooked.record.memory_size, cooked.resource->kind}];
  };
  for (const CookedResource& cooked : all) {
    peers_of(cooked).push_back(&cooked);
  }

  std::vector<Pack> packs;
  Pack small;
  std::uint64_t small_size = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const CookedResource& cooked = all[index];
    const SameContent& peers = peers_of(cooked);
    if (peers.front() == &cooked && cooked.record.memory_size >= large_resource) {
      packs.push_back({peers});
    } else if (peers.front() == &cooked) {
      small.push_back(peers);
      small_size += cooked.record.memory_size;
    }
    // Cutting where a name says so, and not by count, keeps the later cuts in place after an edit.
    const bool ends_pack = small_size >= full_pack ||
                           cooked.resource->id.value % typical_pack_count == 0 ||
                           index + 1 == all.size() || owners[index + 1] != owners[index];
    if (ends_pack && !small.empty()) {
      packs.push_back(std::exchange(small, {}));
      small_size = 0;
    }
  }
  return packs;
}

/// Sets the pack's entries in `baked`, which must exist.
OutputFile write_pack(const Pack& pack, Spool& spool, Compressor& compressor,
                      BakedResources& baked) {
  std::vector<std::string_view> names;
  std::vector<const Resource*> resources;
  for (const SameContent& peers : pack) {
    for (const CookedResource* cooked : peers) {
      names.emplace_back(cooked->resource->name);
      resources.push_back(cooked->resource);
    }
  }
  FileWriter file(detail::FileKind::resources);
  file.add_names(names, compressor);
  std::vector<detail::ResourceRecord> records(resources.size());
  auto record = records.begin();
  for (const SameContent& peers : pack) {
    for (const CookedResource* cooked : peers) {
      record->id = cooked->resource->id.value;
      record->kind = cooked->resource->kind;
      cooked == peers.front()
          ? file.add_blob({cooked->record, spool.take(cooked->spooled)}, record->blob)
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

BakedResources write_resource_files(const Levels& levels, Kitchen& kitchen,
                                    const std::function<void(const OutputFile&)>& sink) {
  const UsedResources used = list_used(levels);
  BakedResources baked;
  for (const Resource* resource : used.resources) {
    baked.try_emplace(resource);
  }
  const std::vector<CookedResource> cooked = cook_resources(used.resources, kitchen);
  if (kitchen.diagnostics.failed()) {
    return baked;
  }
  const std::vector<Pack> packs = plan_packs(cooked, used.owners);
  kitchen.workers.run("packing", packs.size(), [&](std::size_t index, unsigned worker) {
    // The blob, the file, and the copy on disk that the file is compared with.
    MemoryLease memory(&kitchen.memory);
    memory.add(std::uint64_t{3} * packs[index].front().front()->record.stored_size);
    sink(write_pack(packs[index], kitchen.spool, kitchen.compressors[worker], baked));
  });
  return baked;
}

}  // namespace worldbake::baker
