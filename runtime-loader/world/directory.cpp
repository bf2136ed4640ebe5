#include "runtime-loader/world/directory.hpp"

#include <algorithm>
#include <utility>

#include "formats/schema/kinds.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

/// Checks that each chunk's pages and links follow those of the one before, so that none is shared
/// and each is looked at once.
class ChunkCheck {
 public:
  explicit ChunkCheck(const Directory& directory) : directory_(directory) {}

  bool passes(const ChunkRecord& chunk) {
    return chunk.name.fits(directory_.text.size()) &&
           follows(chunk.pages, directory_.pages.size(), next_page_) &&
           links_below(chunk.resources, directory_.resources.size()) &&
           links_below(chunk.dependencies, directory_.chunks.size());
  }

 private:
  static bool follows(Range range, std::size_t table_size, std::uint32_t& next) {
    return std::exchange(next, range.end()) == range.first && range.fits(table_size);
  }

  bool links_below(Range range, std::size_t limit) {
    return follows(range, directory_.links.size(), next_link_) &&
           std::ranges::all_of(range.of(directory_.links),
                               [&](std::uint32_t link) { return link < limit; });
  }

  const Directory& directory_;
  std::uint32_t next_page_ = 0;
  std::uint32_t next_link_ = 0;
};

template <class Record>
std::uint32_t index_of(const Record* record, std::span<const Record> table) {
  return record != nullptr ? static_cast<std::uint32_t>(record - table.data()) : no_index;
}

}  // namespace

std::optional<Directory> Directory::open(const Head& head) {
  const Directory directory{head,
                            head.table<ChunkRecord>(Tag::chunks),
                            head.table<ChunkRecord>(Tag::prefabs),
                            head.table<BlobRecord>(Tag::pages),
                            head.table<ResourceRecord>(Tag::resources),
                            head.table<std::uint32_t>(Tag::links),
                            head.text(Tag::text)};
  ChunkCheck check(directory);
  const auto passes = [&](const ChunkRecord& chunk) { return check.passes(chunk); };
  const bool is_sound = std::ranges::all_of(directory.chunks, passes) &&
                        std::ranges::all_of(directory.prefabs, passes) &&
                        std::ranges::all_of(directory.resources, is_known, &ResourceRecord::kind);
  return is_sound ? std::optional(directory) : std::nullopt;
}

std::uint32_t Directory::find_chunk(std::string_view name) const {
  const auto key = [&](const ChunkRecord& chunk) { return chunk.name.of(text); };
  return index_of(find_sorted(chunks, name, key), chunks);
}

std::uint32_t Directory::find_resource(Id id, ResourceKind kind) const {
  const auto key = [](const ResourceRecord& each) { return std::pair(each.id, each.kind); };
  return index_of(find_sorted(resources, std::pair(id.value, kind), key), resources);
}

const ChunkRecord* Directory::find_prefab(Id id) const {
  return find_sorted(prefabs, id.value, [](const ChunkRecord& prefab) { return prefab.key; });
}

}  // namespace worldbake::detail
