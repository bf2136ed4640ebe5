#include "cli/baked/file_list.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "cli/baked/objects_file.hpp"

namespace worldbake::cli {
namespace {

using detail::CellRecord;
using detail::FileKind;

/// Orders cells along a Z-shaped curve, which keeps every aligned square of them together.
bool is_earlier_on_curve(const CellRecord& one, const CellRecord& other) {
  const auto differing_bits = [&](std::size_t axis) {
    return static_cast<std::uint64_t>(one.index[axis]) ^
           static_cast<std::uint64_t>(other.index[axis]);
  };
  const std::uint64_t first = differing_bits(0);
  const std::uint64_t second = differing_bits(1);
  const std::size_t axis = first < second && first < (first ^ second) ? 1 : 0;
  return one.index[axis] < other.index[axis];
}

/// The streamed chunks by where they are, and then every chunk. The first mention counts.
std::vector<std::uint32_t> chunks_by_place(const detail::Directory& directory) {
  std::vector<std::uint32_t> order;
  for (const detail::LayerRecord& layer : directory.layers) {
    const std::span own = layer.cells.of(directory.cells);
    std::vector<CellRecord> cells(own.begin(), own.end());
    std::ranges::stable_sort(cells, is_earlier_on_curve);
    for (const CellRecord& cell : cells) {
      order.push_back(cell.chunk);
    }
  }
  for (const detail::RegionRecord& region : directory.regions) {
    const std::span chunks = region.chunks.of(directory.links);
    order.insert(order.end(), chunks.begin(), chunks.end());
  }
  const auto placed = static_cast<std::ptrdiff_t>(order.size());
  order.resize(order.size() + directory.chunks.size());
  std::iota(order.begin() + placed, order.end(), 0U);
  return order;
}

class FileLister {
 public:
  explicit FileLister(BakedFolder& folder) : folder_(folder) {
    for (const detail::LevelRecord& record : folder.manifest().levels) {
      levels_.push_back(&folder.level(record));
    }
  }

  std::vector<ListedFile> list() {
    choose_owners();
    for (const BakedLevel* level : levels_) {
      add_content(*level);
    }
    for (const BakedLevel* level : levels_) {
      for (const detail::FileName& name : level->file.name_files()) {
        add_unread(name);
      }
    }
    for (const BakedLevel* level : levels_) {
      add_head(level->file);
    }
    if (const ObjectsFile objects(folder_); objects.file) {
      add_head(*objects.file);
    }
    add_head(folder_.manifest_file());
    return std::move(files_);
  }

 private:
  /// A file that levels share lies with the resident one, or else with the one that has the most
  /// resources. A new level thus takes nothing from the midst of a larger one, whatever its name.
  void choose_owners() {
    std::vector<const BakedLevel*> by_claim = levels_;
    std::ranges::stable_sort(
        by_claim.begin() + 1, by_claim.end(), std::greater(),
        [](const BakedLevel* each) { return each->directory.resources.size(); });
    for (const BakedLevel* level : by_claim) {
      for (const detail::ResourceRecord& resource : level->directory.resources) {
        owners_.emplace(resource.file, level);
      }
    }
  }

  void add_content(const BakedLevel& level) {
    const detail::Directory& directory = level.directory;
    for (const detail::ResourceRecord& resource : directory.resources) {
      if (resource.is_streamed == 0) {
        add_resource(level, resource);
      }
    }
    for (const bool loads_with_level : {true, false}) {
      for (const detail::ChunkRecord& prefab : directory.prefabs) {
        if ((prefab.loads_with_level != 0) == loads_with_level) {
          add_unit(level, prefab);
        }
      }
      for (const std::uint32_t chunk : chunks_by_place(directory)) {
        if ((directory.chunks[chunk].loads_with_level != 0) == loads_with_level) {
          add_unit(level, directory.chunks[chunk]);
        }
      }
    }
    for (const detail::ResourceRecord& resource : directory.resources) {
      add_resource(level, resource);
    }
  }

  void add_unit(const BakedLevel& level, const detail::ChunkRecord& unit) {
    if (!level.is_prefab(unit)) {
      add({level.file_of(unit), unit.file_size});
    } else if (level.file_of(unit).kind() == FileKind::chunk) {
      add_unread(level.file_of(unit));
    }
    for (const std::uint32_t resource : unit.resources.of(level.directory.links)) {
      add_resource(level, level.directory.resources[resource]);
    }
  }

  void add_resource(const BakedLevel& level, const detail::ResourceRecord& resource) {
    if (resource.file != 0 && owners_.at(resource.file) == &level) {
      add_unread({FileKind::resources, resource.file});
    }
  }

  void add_unread(const detail::FileName& name) {
    if (!listed_.contains(name.content_hash())) {
      add_head(folder_.reader().head(name));
    }
  }

  void add_head(const FileHead& file) {
    add({file.name, file.file_size});
    for (const ListedFile& fragment : file.fragments) {
      add(fragment);
    }
  }

  void add(const ListedFile& file) {
    if (listed_.insert(file.name.content_hash()).second) {
      files_.push_back(file);
    }
  }

  BakedFolder& folder_;
  std::vector<const BakedLevel*> levels_;  ///< The resident level is first.
  std::unordered_map<std::uint64_t, const BakedLevel*> owners_;
  std::unordered_set<std::uint64_t> listed_;
  std::vector<ListedFile> files_;
};

}  // namespace

std::vector<ListedFile> list_files(BakedFolder& folder) {
  const BakedSource& source = folder.source().named();
  if (source.overlays.empty()) {
    return FileLister(folder).list();
  }
  BakedFolder base(source.without_overlays());
  std::vector<ListedFile> files = list_files(base);
  for (const std::string& path : source.overlays) {
    BakedFolder overlay(path);
    std::ranges::copy(list_files(overlay), std::back_inserter(files));
  }
  return files;
}

// Files are named by their contents. Only the manifest has to be compared.
std::vector<ListedFile> list_new_files(BakedFolder& earlier, BakedFolder& later) {
  std::unordered_set<std::uint64_t> present;
  for (const ListedFile& file : list_files(earlier)) {
    present.insert(file.name.content_hash());
  }
  const bool is_same = earlier.identity() == later.identity();
  std::vector<ListedFile> files = list_files(later);
  std::erase_if(files, [&](const ListedFile& file) {
    return file.name.kind() == FileKind::manifest ? is_same
                                                  : present.contains(file.name.content_hash());
  });
  return files;
}

}  // namespace worldbake::cli
