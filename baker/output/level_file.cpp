#include "baker/output/level_file.hpp"

#include <algorithm>

#include "baker/support/text_section.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::BlobRecord;
using detail::ChunkRecord;
using detail::Range;
using detail::Tag;
namespace plan = detail::plan;

template <class Table>
std::uint32_t size_of(const Table& table) {
  return static_cast<std::uint32_t>(table.size());
}

class LevelWriter {
 public:
  LevelWriter(const Level& level, const BakedParts& parts, const Encoding& encoding,
              Compressor& compressor, Diagnostics& diagnostics)
      : level_(level),
        parts_(parts),
        encoding_(encoding),
        compressor_(compressor),
        diagnostics_(diagnostics) {}

  OutputFile write() {
    add_resources();
    for (const auto& [name, chunk] : level_.chunks) {
      chunk_numbers_.emplace(&chunk, size_of(chunk_numbers_));
    }
    for (const auto& [name, chunk] : level_.chunks) {
      const BakedChunk& baked = parts_.chunks.at(&chunk);
      chunks_.push_back(describe(chunk, baked.file, size_of(baked.pages)));
      chunks_.back().file_size = baked.file_size;
      pages_.insert(pages_.end(), baked.pages.begin(), baked.pages.end());
    }
    const std::size_t first_own_page = pages_.size();
    add_prefabs();

    FileWriter file(detail::FileKind::level);
    file.add_section(Tag::label, level_.name.name);
    file.add_names({names_.begin(), names_.end()}, compressor_);
    for (std::size_t index = 0; index < own_pages_.size(); ++index) {
      file.add_blob(own_pages_[index], pages_[first_own_page + index]);
    }
    file.add_section(Tag::chunks, chunks_);
    file.add_section(Tag::prefabs, prefabs_);
    file.add_section(Tag::pages, pages_);
    file.add_section(Tag::resources, resources_);
    file.add_section(Tag::links, links_);
    file.add_section(Tag::text, text_.text());
    return file.finish();
  }

  BakedLevel summarise(const OutputFile& file) const {
    BakedLevel baked{level_.name.name, {}, 0};
    detail::LevelRecord& record = baked.record;
    record.file = file.name.content_hash();
    record.head_checksum = file.header.head_checksum;
    record.head_size = file.header.head_size;
    record.role = level_.role;
    record.chunk_count = size_of(chunks_);
    record.page_count = size_of(pages_);
    record.resource_count = size_of(resources_);
    const auto count = [&](const BlobRecord& blob, bool is_fixed) {
      (is_fixed ? record.fixed_bytes : record.streamed_bytes) += plan::block(blob.memory_size);
      baked.scratch_size = std::max(baked.scratch_size, blob.scratch_size);
    };
    for (const std::vector<ChunkRecord>* table : {&chunks_, &prefabs_}) {
      for (const ChunkRecord& chunk : *table) {
        for (const BlobRecord& page : chunk.pages.of(std::span(pages_))) {
          count(page, chunk.loads_with_level != 0);
        }
      }
    }
    for (const detail::ResourceRecord& resource : resources_) {
      count(resource.blob, resource.is_streamed == 0);
    }
    for (const ChunkRecord& chunk : chunks_) {
      if (chunk.loads_with_level != 0) {
        record.named_count += chunk.named_count;
      } else {
        record.streamed_bytes += plan::pushed_chunk_bytes + plan::id_index_bytes(chunk.named_count);
      }
    }
    return baked;
  }

 private:
  void add_resources() {
    const bool is_resident = level_.role == LevelRole::resident;
    for (const Resource* resource : resources_used_by(level_)) {
      if (is_resident || !parts_.resident_resources.contains(resource)) {
        resource_numbers_.emplace(resource, size_of(resources_));
        resources_.emplace_back(parts_.resources.at(resource)).is_streamed = is_resident ? 0 : 1;
        names_.emplace_back(resource->name);
      }
    }
  }

  void add_prefabs() {
    std::map<Id, const Chunk*> by_id;
    for (const auto& [name, prefab] : level_.prefabs) {
      by_id.emplace(prefab.objects.front()->id, &prefab);
    }
    for (const auto& [id, prefab] : by_id) {
      const std::vector<Blob> pages =
          build_pages(*prefab, encoding_.page_size, compressor_, diagnostics_);
      prefabs_.push_back(describe(*prefab, id.value, size_of(pages)));
      own_pages_.insert(own_pages_.end(), pages.begin(), pages.end());
      pages_.resize(pages_.size() + pages.size());
      list_names(*prefab, encoding_.strip_names, names_);
    }
  }

  /// Its pages are to be the next in the table.
  ChunkRecord describe(const Chunk& chunk, std::uint64_t key, std::uint32_t page_count) {
    ChunkRecord record;
    record.key = key;
    record.name = text_.add(chunk.name);
    record.pages = {size_of(pages_), page_count};
    record.resources = link_resources(chunk);
    record.dependencies = {size_of(links_), size_of(chunk.dependencies)};
    for (const auto& [name, dependency] : chunk.dependencies) {
      links_.push_back(chunk_numbers_.at(dependency.chunk));
    }
    record.object_count = size_of(chunk.objects);
    record.named_count = static_cast<std::uint32_t>(std::ranges::count_if(
        chunk.objects, [](const Object* object) { return static_cast<bool>(object->id); }));
    record.is_streamed = chunk.is_streamed ? 1 : 0;
    record.loads_with_level = chunk.loads_with_level ? 1 : 0;
    return record;
  }

  Range link_resources(const Chunk& chunk) {
    const std::uint32_t first = size_of(links_);
    for (const Resource* resource : chunk.resources) {
      if (const auto number = resource_numbers_.find(resource); number != resource_numbers_.end()) {
        links_.push_back(number->second);
        if (chunk.loads_with_level) {
          resources_[number->second].is_streamed = 0;
        }
      }
    }
    return {first, size_of(links_) - first};
  }

  const Level& level_;
  const BakedParts& parts_;
  const Encoding& encoding_;
  Compressor& compressor_;
  Diagnostics& diagnostics_;

  std::map<const Chunk*, std::uint32_t> chunk_numbers_;
  std::map<const Resource*, std::uint32_t> resource_numbers_;
  std::vector<ChunkRecord> chunks_;
  std::vector<ChunkRecord> prefabs_;
  std::vector<BlobRecord> pages_;
  std::vector<Blob> own_pages_;
  std::vector<detail::ResourceRecord> resources_;
  std::vector<std::uint32_t> links_;
  TextSection text_;
  std::vector<std::string_view> names_;
};

}  // namespace

OutputFile write_level_file(const Level& level, const BakedParts& parts, const Encoding& encoding,
                            Compressor& compressor, BakedLevel& baked, Diagnostics& diagnostics) {
  LevelWriter writer(level, parts, encoding, compressor, diagnostics);
  OutputFile file = writer.write();
  baked = writer.summarise(file);
  return file;
}

}  // namespace worldbake::baker
