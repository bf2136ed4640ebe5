#include "baker/output/resource_files.hpp"

#include <tuple>
#include <utility>

namespace worldbake::baker {
namespace {

constexpr std::uint64_t large_resource = 64 * 1024;
constexpr std::uint64_t full_pack = 1024 * 1024;
constexpr std::uint64_t typical_pack_count = 64;

struct CookedResource {
  const Resource* resource = nullptr;
  detail::BlobRecord record;
};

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

/// A pack's file, and the record of each resource in it, in order.
using PackedFile = std::pair<FileMark, std::vector<detail::ResourceRecord>>;

Digest key_of(const Pack& pack, const Cache& cache) {
  std::string bytes;
  for (const SameContent& peers : pack) {
    for (const CookedResource* cooked : peers) {
      bytes += baker::pack(cooked->resource->name, cooked->resource->kind, cooked->record,
                           cooked == peers.front());
    }
  }
  return cache.key_for("pack", bytes);
}

PackedFile write_pack(const Pack& pack, ResourceCooker& cooker, Compressor& compressor,
                      Destination& destination) {
  // The blob, the file, and the copy on disk that the file is compared with.
  MemoryLease memory(&cooker.memory);
  memory.add(std::uint64_t{3} * pack.front().front()->record.stored_size);
  std::vector<std::string_view> names;
  for (const SameContent& peers : pack) {
    for (const CookedResource* cooked : peers) {
      names.emplace_back(cooked->resource->name);
    }
  }
  FileWriter file(detail::FileKind::resources);
  file.add_names(names, compressor);
  std::vector<detail::ResourceRecord> records(names.size());
  auto record = records.begin();
  for (const SameContent& peers : pack) {
    for (const CookedResource* cooked : peers) {
      record->id = cooked->resource->id.value;
      record->kind = cooked->resource->kind;
      cooked == peers.front() ? file.add_blob(cooker.take(*cooked->resource), record->blob)
                              : file.share_blob(record->blob);
      ++record;
    }
  }
  file.add_section(detail::Tag::resources, records);
  const OutputFile output = file.finish();
  for (detail::ResourceRecord& each : records) {
    each.file = output.name.content_hash();
  }
  return {destination.add(output), records};
}

/// False, with no file written, if a resource turned out to be other than the cache had said.
bool write_packs(const UsedResources& used, ResourceCooker& cooker,
                 std::span<Compressor> compressors, Destination& destination, BakeContext& context,
                 std::vector<PackedFile>& files, const Diagnostics& diagnostics) {
  std::vector<CookedResource> cooked;
  for (const Resource* resource : used.resources) {
    cooked.push_back({resource, cooker.record_of(*resource)});
  }
  const std::vector<Pack> packs = plan_packs(cooked, used.owners);
  files.assign(packs.size(), {});
  std::vector<std::size_t> missing;
  std::vector<const Resource*> needed;
  for (std::size_t index = 0; index < packs.size(); ++index) {
    const auto known = context.cache.recall<PackedFile>(key_of(packs[index], context.cache));
    if (known && destination.has(known->first)) {
      files[index] = *known;
      continue;
    }
    missing.push_back(index);
    for (const SameContent& peers : packs[index]) {
      needed.push_back(peers.front()->resource);
    }
  }
  if (!cooker.make_ready(needed) || diagnostics.failed()) {
    return false;
  }
  context.workers.run("packing", missing.size(), [&](std::size_t index, unsigned worker) {
    const Pack& pack = packs[missing[index]];
    files[missing[index]] = write_pack(pack, cooker, compressors[worker], destination);
    context.cache.memorise(key_of(pack, context.cache), files[missing[index]]);
  });
  return true;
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

StoredResources write_resource_files(const Levels& levels, ResourceCooker& cooker,
                                     std::span<Compressor> compressors, Destination& destination,
                                     BakeContext& context, const Diagnostics& diagnostics) {
  const UsedResources used = list_used(levels);
  cooker.prepare(used.resources);
  std::vector<PackedFile> files;
  while (!diagnostics.failed() && !context.shard &&
         !write_packs(used, cooker, compressors, destination, context, files, diagnostics)) {
  }
  std::map<std::pair<std::uint64_t, ResourceKind>, detail::ResourceRecord> records;
  for (const auto& [mark, own] : diagnostics.failed() ? std::span<PackedFile>() : files) {
    destination.keep(mark);
    for (const detail::ResourceRecord& record : own) {
      records.emplace(std::pair(record.id, record.kind), record);
    }
  }
  StoredResources baked;
  for (const Resource* resource : used.resources) {
    baked.emplace(resource, records[{resource->id.value, resource->kind}]);
  }
  return baked;
}

}  // namespace worldbake::baker
