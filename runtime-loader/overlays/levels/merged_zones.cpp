// Merges what says where chunks are wanted. A layer is as the first part that has it says, so a
// patch or a profile that changes the base's distances changes them for an overlay's cells too.

#include <algorithm>
#include <tuple>

#include "formats/hashing/hash.hpp"
#include "formats/streaming/boxes.hpp"
#include "runtime-loader/overlays/levels/level_merge.hpp"

namespace worldbake::detail {
namespace {

struct LayerShare {
  std::string_view name;
  std::uint32_t share = 0;
  std::uint32_t layer = 0;
};

class ZoneMerger {
 public:
  explicit ZoneMerger(LevelMerge& level) : level_(level) {}

  bool run() {
    if (!merge_layers() || !check_imported_layers()) {
      return false;
    }
    for (std::uint32_t share = 0; share < level_.shares.size(); ++share) {
      add_regions_of(share);
    }
    add_bounds();
    if (level_.regions.size() != 0 && level_.merge.is_going()) {
      measure_tree(level_.regions.items());
    }
    return level_.merge.is_going();
  }

 private:
  const LayerRecord& record_of(const LayerShare& each) const {
    return level_.shares[each.share].directory().layers[each.layer];
  }

  bool merge_layers() {
    Table<LayerShare> all(level_.memory);
    for (std::uint32_t number = 0; number < level_.shares.size(); ++number) {
      const Directory& directory = level_.shares[number].directory();
      if (!level_.memory.make(level_.shares[number].layers, directory.layers.size())) {
        return false;
      }
      for (std::uint32_t layer = 0; layer < directory.layers.size(); ++layer) {
        all.add({directory.layers[layer].name.of(directory.text), number, layer});
      }
    }
    all.sort([](const LayerShare& each) { return std::tuple(each.name, each.share, each.layer); });
    for (std::span<LayerShare> rest = all.items(); !rest.empty();) {
      const std::span same =
          all_with(rest, rest.front().name, [](auto& each) { return each.name; });
      if (!add_layer(same)) {
        return false;
      }
      rest = rest.subspan(same.size());
    }
    for (std::uint32_t index = 0; index < level_.layers.size(); ++index) {
      LayerRecord& layer = level_.layers[index];
      layer.stand_in = level_.shares[first_shares_[index]].layers[layer.stand_in];
    }
    return true;
  }

  bool add_layer(std::span<const LayerShare> same) {
    LayerRecord layer = record_of(same.front());
    const std::uint32_t first = level_.cells.size();
    for (const LayerShare& each : same) {
      const LayerRecord& own = record_of(each);
      LevelShare& share = level_.shares[each.share];
      if (own.cells.count != 0 && own.cell_size != layer.cell_size) {
        return level_.refuse(each.share, "layer", each.name, "has another cell_size now");
      }
      share.layers[each.layer] = level_.layers.size();
      const bool reaches_further =
          layer.load_distance + layer.unload_margin > own.load_distance + own.unload_margin;
      for (const CellRecord& cell : own.cells.of(share.directory().cells)) {
        level_.cells.add({cell.index, share.units[cell.chunk]});
        level_.units[share.units[cell.chunk]].add_wanter(reaches_further ? same.front().share
                                                                         : MergedUnit::no_one);
      }
    }
    level_.cells.sort_from(
        first, [](const CellRecord& cell) { return std::pair(cell.index, cell.chunk); });
    level_.cells.drop_repeats([](const CellRecord& cell) { return cell.chunk; });
    layer.name = level_.text.append(same.front().name);
    layer.cells = level_.cells.since(first);
    level_.layers.add(layer);
    first_shares_.add(same.front().share);
    return level_.merge.is_going();
  }

  /// An overlay's objects were cut up for a layer that streams, or for one that does not.
  bool check_imported_layers() const {
    const Directory& base = level_.shares.front().directory();
    for (std::uint32_t number = 1; number < level_.shares.size(); ++number) {
      const LevelShare& share = level_.shares[number];
      const OverlayTables& overlay = level_.merge.parts[share.part].overlay;
      const auto kind_of = [](const ImportRecord& each) { return each.kind; };
      for (const ImportRecord& each :
           all_with(overlay.imports, ImportRecord::Kind::layer, kind_of)) {
        const std::string_view name = each.name.of(overlay.text);
        if (each.detail == hash(level_.result.name) &&
            (base.find_layer(name) == no_index) !=
                (share.directory().find_layer(name) == no_index)) {
          return level_.refuse(number, "layer", name, "has gone, or streams in another way now");
        }
      }
    }
    return true;
  }

  void add_regions_of(std::uint32_t number) {
    const LevelShare& share = level_.shares[number];
    const Directory& directory = share.directory();
    for (const RegionRecord& own : directory.regions) {
      RegionRecord region = own;
      OverhangRecord overhang;
      if (const OverhangRecord* found = directory.overhang_of(own)) {
        overhang = *found;
        overhang.layer = share.layers[found->layer];
        region.radius = overhang.radius + level_.layers[overhang.layer].load_distance;
        region.unload_margin = level_.layers[overhang.layer].unload_margin;
      }
      region.name = level_.text.append(own.name.of(directory.text));
      region.corners = level_.corners.append(own.corners.of(directory.corners));
      const std::uint32_t first = level_.region_chunks.size();
      for (const std::uint32_t chunk : own.chunks.of(directory.links)) {
        level_.region_chunks.add(share.units[chunk]);
        level_.units[share.units[chunk]].add_wanter(number);
      }
      region.chunks = level_.region_chunks.since(first);
      level_.regions.add(region);
      level_.overhangs.add(overhang);
    }
  }

  void add_bounds() {
    for (MergedUnit& unit : level_.units) {
      std::optional<Box> box;
      for (const UnitShare each : level_.shares_of(unit)) {
        if (const std::uint32_t own = level_.record_of(each).bounds; own != no_index) {
          const Box& more = level_.shares[each.share].directory().bounds[own];
          box = box ? joined(*box, more) : more;
        }
      }
      if (box) {
        unit.record.bounds = level_.bounds.append({&*box, 1}).first;
      }
    }
  }

  /// Any order of regions makes a true tree. Each share's order has neighbours together already, so
  /// none is moved.
  static Box measure_tree(std::span<RegionRecord> tree) {
    const std::size_t middle = tree.size() / 2;
    RegionRecord& root = tree[middle];
    root.tree_reach = reach_of_region(root.core, root.radius, root.unload_margin);
    for (const std::span<RegionRecord> half : {tree.first(middle), tree.subspan(middle + 1)}) {
      if (!half.empty()) {
        root.tree_reach = joined(root.tree_reach, measure_tree(half));
      }
    }
    return root.tree_reach;
  }

  LevelMerge& level_;
  Table<std::uint32_t> first_shares_{level_.memory};  ///< The share that each layer is from.
};

}  // namespace

bool merge_zones(LevelMerge& level) {
  return ZoneMerger(level).run();
}

}  // namespace worldbake::detail
