#include "formats/file/directory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/schema/kinds.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

std::pair<std::uint64_t, ResourceKind> key_of(const ResourceRecord& resource) {
  return {resource.id, resource.kind};
}

/// Checks that each record's pages, links, cells and corners follow those of the one before, so
/// that none is shared and each is looked at once.
class RecordCheck {
 public:
  explicit RecordCheck(const Directory& directory)
      : directory_(directory), unit_count_(directory.unit_count()) {}

  bool passes(const ChunkRecord& chunk) {
    return chunk.name.fits(directory_.text.size()) &&
           follows(chunk.pages, directory_.pages.size(), next_page_) &&
           links_below(chunk.resources, directory_.resources.size()) &&
           links_below(chunk.dependencies, unit_count_) &&
           (chunk.bounds == no_index || chunk.bounds < directory_.bounds.size());
  }

  bool passes(const RegionRecord& region) {
    return region.name.fits(directory_.text.size()) &&
           follows(region.corners, directory_.corners.size(), next_corner_) &&
           links_below(region.chunks, directory_.chunks.size());
  }

  bool passes(const LayerRecord& layer) {
    return layer.name.fits(directory_.text.size()) &&
           follows(layer.cells, directory_.cells.size(), next_cell_) && layer.cell_size >= 0 &&
           layer.stand_in < directory_.layers.size() &&
           std::isfinite(layer.cell_size + layer.load_distance + layer.unload_margin);
  }

  bool passes(const OverhangRecord& overhang) const {
    return overhang.layer == no_index || overhang.layer < directory_.layers.size();
  }

  bool passes(const CellRecord& cell) const { return cell.chunk < directory_.chunks.size(); }

  bool passes(const ResourceRecord& resource) {
    // Two levels share an upload only if each can find the other's copy.
    const ResourceRecord* last = std::exchange(last_resource_, &resource);
    const bool is_in_order = last == nullptr || key_of(*last) < key_of(resource);
    if (!is_in_order || !is_known(resource.kind) || resource.home > ResourceHome::borrowed) {
      return false;
    }
    if (resource.home == ResourceHome::shared) {
      return resource.link < directory_.resources.size() &&
             can_own(directory_.resources[resource.link], resource);
    }
    return resource.home == ResourceHome::buffer ||
           (resource.link < directory_.details.size() &&
            has_details(resource, directory_.details[resource.link]));
  }

  static bool passes(const PoolRecord& pool) {
    return pool.block_size != 0 && pool.block_size % page_alignment == 0 &&
           pool.block_size <= std::uint64_t{1} << 32U && pool.block_count < no_index;
  }

  template <class Record>
  bool all_pass(std::span<const Record> table) {
    return std::ranges::all_of(table, [&](const Record& record) { return this->passes(record); });
  }

 private:
  static bool can_own(const ResourceRecord& owner, const ResourceRecord& sharer) {
    return owner.home < ResourceHome::shared && (sharer.is_streamed != 0 || owner.is_streamed == 0);
  }

  bool has_details(const ResourceRecord& resource, const ResourceDetails& details) {
    if (details.facts.first % section_alignment != 0 ||
        !details.facts.fits(directory_.facts.size()) ||
        !follows(details.pieces, directory_.pieces.size(), next_piece_)) {
      return false;
    }
    PieceRecord last;
    for (const PieceRecord& piece : details.pieces.of(directory_.pieces)) {
      if (piece.stored_end < last.stored_end || piece.memory_end < last.memory_end) {
        return false;
      }
      last = piece;
    }
    return resource.home != ResourceHome::gpu ||
           (details.pieces.count != 0 && last.stored_end == resource.blob.stored_size &&
            last.memory_end == resource.blob.memory_size);
  }

  static bool follows(Range range, std::size_t table_size, std::uint32_t& next) {
    return std::exchange(next, range.end()) == range.first && range.fits(table_size);
  }

  bool links_below(Range range, std::size_t limit) {
    return follows(range, directory_.links.size(), next_link_) &&
           std::ranges::all_of(range.of(directory_.links),
                               [&](std::uint32_t link) { return link < limit; });
  }

  const Directory& directory_;
  std::uint32_t unit_count_;
  const ResourceRecord* last_resource_ = nullptr;
  std::uint32_t next_page_ = 0;
  std::uint32_t next_piece_ = 0;
  std::uint32_t next_link_ = 0;
  std::uint32_t next_cell_ = 0;
  std::uint32_t next_corner_ = 0;
};

/// Chunks are published in order of rank, so a chunk that ranked below one of its dependencies
/// would wait for ever.
bool has_true_ranks(const Directory& directory) {
  for (std::uint32_t unit = directory.unit_count(); unit-- > 0;) {
    for (const std::uint32_t needed : directory.dependencies_of(unit)) {
      if (directory.unit(needed).rank > directory.unit(unit).rank) {
        return false;
      }
    }
  }
  return true;
}

template <class Record>
std::uint32_t index_of(const Record* record, std::span<const Record> table) {
  return record != nullptr ? static_cast<std::uint32_t>(record - table.data()) : no_index;
}

}  // namespace

std::optional<Directory> Directory::open(const Head& head) {
  const Directory directory{head,
                            head.table<ChunkRecord>(Tag::chunks),
                            head.table<ChunkRecord>(Tag::prefabs),
                            head.table<ChunkRecord>(Tag::requests),
                            head.table<BlobRecord>(Tag::pages),
                            head.table<ResourceRecord>(Tag::resources),
                            head.table<ResourceDetails>(Tag::resource_details),
                            head.section(Tag::facts),
                            head.table<PieceRecord>(Tag::pieces),
                            head.table<std::uint32_t>(Tag::links),
                            head.table<LayerRecord>(Tag::layers),
                            head.table<CellRecord>(Tag::cells),
                            head.table<RegionRecord>(Tag::regions),
                            head.table<OverhangRecord>(Tag::overhangs),
                            head.table<Corner>(Tag::corners),
                            head.table<Box>(Tag::bounds),
                            head.table<PoolRecord>(Tag::pools),
                            head.table<std::uint64_t>(Tag::places),
                            head.text(Tag::text)};
  RecordCheck check(directory);
  const bool is_valid =
      check.all_pass(directory.chunks) && check.all_pass(directory.prefabs) &&
      check.all_pass(directory.requests) && check.all_pass(directory.regions) &&
      check.all_pass(directory.layers) && check.all_pass(directory.cells) &&
      check.all_pass(directory.resources) && check.all_pass(directory.overhangs) &&
      check.all_pass(directory.pools) && has_true_ranks(directory) &&
      (directory.places.empty() ||
       directory.places.size() >= directory.pages.size() + directory.resources.size());
  return is_valid ? std::optional(directory) : std::nullopt;
}

bool Directory::agrees_with(const LevelRecord& record, const LevelExtras& extras) const {
  return chunks.size() == record.chunk_count &&
         unit_count() - chunks.size() == extras.other_units && pages.size() == record.page_count &&
         resources.size() == record.resource_count && layers.size() == record.layer_count &&
         pools.size() == record.pool_count;
}

std::uint32_t Directory::unit_count() const {
  const bool has_others = !requests.empty() || std::ranges::any_of(prefabs, [](const auto& prefab) {
    return prefab.loads_with_level == 0;
  });
  return static_cast<std::uint32_t>(chunks.size() +
                                    (has_others ? prefabs.size() + requests.size() : 0));
}

std::uint64_t Directory::memory_bytes(const ChunkRecord& chunk) const {
  std::uint64_t total = 0;
  for (const BlobRecord& page : chunk.pages.of(pages)) {
    total += page.memory_size;
  }
  return total;
}

std::uint32_t Directory::find_layer(std::string_view name) const {
  const auto key = [&](const LayerRecord& layer) { return layer.name.of(text); };
  return index_of(find_sorted(layers, name, key), layers);
}

std::uint32_t Directory::find_switch(std::string_view layer_name) const {
  const std::uint32_t layer = find_layer(layer_name);
  return layer != no_index && layers[layer].is_switchable != 0 ? layer : no_index;
}

std::uint32_t Directory::find_chunk(std::string_view name) const {
  const auto key = [&](const ChunkRecord& chunk) { return chunk.name.of(text); };
  return index_of(find_sorted(chunks, name, key), chunks);
}

std::uint32_t Directory::find_resource(Id id, ResourceKind kind) const {
  const auto key = [](const ResourceRecord& each) { return key_of(each); };
  return index_of(find_sorted(resources, std::pair(id.value, kind), key), resources);
}

std::uint32_t Directory::find_request(Id id, ResourceKind kind) const {
  const ChunkRecord* request = find_sorted(requests, request_key(id.value, kind),
                                           [](const ChunkRecord& each) { return each.key; });
  const auto first = static_cast<std::uint32_t>(chunks.size() + prefabs.size());
  return request != nullptr ? first + index_of(request, requests) : no_index;
}

const ChunkRecord* Directory::find_prefab(Id id) const {
  return find_sorted(prefabs, id.value, [](const ChunkRecord& prefab) { return prefab.key; });
}

}  // namespace worldbake::detail
