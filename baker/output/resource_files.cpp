#include <map>

#include "baker/output/content_files.hpp"
#include "formats/file/block_checksums.hpp"

namespace worldbake::baker {
namespace {

std::string block_checksums_of(const Blob& blob) {
  std::vector<std::uint64_t> checksums;
  for (std::string_view rest = blob.stored; !rest.empty();) {
    const std::string_view block = rest.substr(0, detail::checked_block_size);
    checksums.push_back(
        detail::block_checksum(detail::bytes_of(block), blob.record.checksum, checksums.size()));
    rest.remove_prefix(block.size());
  }
  return std::string(detail::text_of(std::as_bytes(std::span(checksums))));
}

StoredBundle write_bundle(const Bundle& resources, ResourceCooker& cooker, Compressor& compressor,
                          Destination& destination) {
  // This allows for the blob, the file, and the copy on disk that the file is compared with.
  MemoryLease memory(&cooker.memory);
  memory.add(std::uint64_t{3} * resources.contents.front().front().blob.stored_size);
  std::vector<std::string_view> names;
  for (const std::vector<BundleEntry>& equals : resources.contents) {
    for (const BundleEntry& entry : equals) {
      names.emplace_back(entry.resource->name);
    }
  }
  FileWriter file(detail::FileKind::resources);
  file.add_names(names, compressor);
  std::vector<detail::ResourceRecord> records(names.size());
  auto record = records.begin();
  for (const std::vector<BundleEntry>& equals : resources.contents) {
    for (const BundleEntry& entry : equals) {
      record->id = entry.resource->id.value;
      record->kind = entry.resource->kind;
      if (&entry == &equals.front()) {
        const Blob blob = cooker.take(*entry.resource);
        file.add_blob(blob, record->blob);
        if (delivery_of(*entry.resource) == Delivery::in_pieces) {
          file.add_after_blob(block_checksums_of(blob));
        }
      } else {
        file.share_blob(record->blob);
      }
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

/// The record has no file, and an offset that tells its bytes from all others.
StoredResource stand_for_import(const Resource& resource) {
  StoredResource stored{{resource.id.value, 0, resource.in_base->blob, resource.kind}, {}};
  stored.record.blob.offset = resource.id.value;
  stored.details.pieces = resource.in_base->pieces;
  return stored;
}

}  // namespace

StoredResources write_resource_files(CookedResources cooked, ResourceCooker& cooker,
                                     std::span<Compressor> compressors, Destination& destination,
                                     BakeContext& context) {
  context.workers.run("bundling", cooked.bundles.size(), [&](std::size_t index, unsigned worker) {
    Bundle& resources = cooked.bundles[index];
    if (resources.stored) {
      destination.keep(resources.stored->first);
    } else {
      resources.stored = write_bundle(resources, cooker, compressors[worker], destination);
      context.cache.memorise(resources.key, *resources.stored);
    }
  });
  std::map<std::pair<std::uint64_t, ResourceKind>, detail::ResourceRecord> records;
  for (const Bundle& resources : cooked.bundles) {
    for (const detail::ResourceRecord& record : resources.stored->second) {
      records.emplace(std::pair(record.id, record.kind), record);
    }
  }
  // After an error there are no bundles. Empty records then let the later stages report theirs too.
  StoredResources stored;
  for (const Resource* resource : cooked.used) {
    stored[resource] = resource->is_imported()
                           ? stand_for_import(*resource)
                           : StoredResource{records[{resource->id.value, resource->kind}],
                                            cooker.details_of(*resource)};
  }
  return stored;
}

}  // namespace worldbake::baker
