#include "runtime-loader/objects/scene/wanting.hpp"

#include <algorithm>
#include <cmath>

#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

/// An object is beside a source within this share of a cell, or of the smallest region.
constexpr double beside_share = 0.25;

/// All that decides whether an object is wanted.
struct Stance {
  Point position;
  double reach;
  std::uint32_t level;
  std::uint32_t home;
  bool keeps_loaded;
  bool is_loaded;  ///< It then stays until it is past the margin for unloading.
  bool asks_chunks;
};

class Judge {
 public:
  Judge(const SceneState& scene, const Stance& stance)
      : scene_(scene),
        stance_(stance),
        level_(loaded_level(scene, stance.level)),
        ground_(ground_axes(scene.world.manifest.world.up_axis)) {}

  std::optional<float> urgency() const {
    const LevelRole role = scene_.world.manifest.levels[stance_.level].role;
    const LevelPlace& place = scene_.world.place(role);
    if (scene_.is_detaching || scene_.world.is_closing) {
      return std::nullopt;
    }
    if (stance_.keeps_loaded && place.wanted() == &scene_.world.manifest.levels[stance_.level] &&
        !place.has_failed()) {
      return 0;
    }
    if (level_ == nullptr || !place.is_settled() || !is_wanted(role)) {
      return std::nullopt;
    }
    const double distance = role == LevelRole::ordinary ? distance_to_sources() : 0;
    return static_cast<float>(distance < Extent::endless ? std::min(distance, 1e30) : 0);
  }

 private:
  bool is_wanted(LevelRole role) const {
    const HomeRecord* home = stance_.home != no_index ? &scene_.rules.homes[stance_.home] : nullptr;
    const Directory& directory = level_->directory();
    const bool is_at_home = home != nullptr && home->is_prefab == 0 &&
                            home->level == stance_.level && directory.is_chunk(home->unit);
    if (is_at_home && (directory.chunks[home->unit].is_on_demand != 0 ||
                       directory.chunks[home->unit].is_streamed == 0)) {
      return is_needed(home->unit);
    }
    if (role != LevelRole::ordinary) {
      return true;
    }
    const std::uint32_t layer = home != nullptr ? home->layer : 0;
    const std::uint32_t rule = scene_.following.layer_rules[layer != no_index ? layer : 0];
    if (rule < directory.layers.size() && (!is_at_home || layer != no_index)) {
      const LayerRecord& record = directory.layers[rule];
      return level_->layers()[rule] && (record.cell_size == 0 || is_wanted_in_cells(record));
    }
    if (!is_at_home && rule != LayerUse::by_regions) {
      return true;
    }
    return is_in_loaded_region() || (is_at_home && is_beside_its_chunk(home->unit)) ||
           distance_to_sources() - stance_.reach <=
               scene_.following.beside * (stance_.is_loaded ? 1.25 : 1);
  }

  bool is_needed(std::uint32_t chunk) const {
    const bool is_leaving =
        level_->record().role == LevelRole::ordinary && chunk == scene_.following.leaving_chunk;
    return !is_leaving && (level_->directory().chunks[chunk].loads_with_level != 0 ||
                           level_->units()[chunk].is_needed);
  }

  double distance_to(const Source& source) const {
    const double first = source.position[ground_[0]] - stance_.position[ground_[0]];
    const double second = source.position[ground_[1]] - stance_.position[ground_[1]];
    return source.has_position ? std::sqrt(first * first + second * second) : Extent::endless;
  }

  double distance_to_sources() const {
    double nearest = Extent::endless;
    for (const Source& source : scene_.world.sources) {
      nearest = std::min(nearest, distance_to(source));
    }
    return nearest;
  }

  CellRecord cell_in(const LayerRecord& layer) const {
    constexpr double farthest = 4e18;
    CellRecord cell;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      cell.index[axis] = static_cast<std::int64_t>(std::clamp(
          std::floor(stance_.position[ground_[axis]] / layer.cell_size), -farthest, farthest));
    }
    return cell;
  }

  bool is_wanted_in_cells(const LayerRecord& layer) const {
    const double margin = stance_.is_loaded ? layer.unload_margin : 0;
    // An object that reaches far out of its cell is wanted around all of it, as a baked one is.
    const double around =
        std::max(beside_share * layer.cell_size,
                 stance_.reach > layer.load_distance ? stance_.reach + layer.load_distance : 0);
    for (const Source& source : scene_.world.sources) {
      const double distance = distance_to(source);
      if (distance <= around + margin) {
        return true;
      }
      if (distance <= layer.load_distance + margin + 2 * layer.cell_size) {
        const CellRecord cell = cell_in(layer);
        const Zone zone = zone_of(layer, cell, ground_);
        const double felt =
            zone.distance_to(source.position, ground_) + (1.0 - source.reach) * layer.load_distance;
        if (stance_.is_loaded ? zone.keeps_at(felt) : zone.wants_at(felt)) {
          return true;
        }
      }
    }
    const CellRecord* baked =
        stance_.asks_chunks
            ? find_sorted(layer.cells.of(level_->directory().cells), cell_in(layer).index,
                          [](const CellRecord& each) { return each.index; })
            : nullptr;
    return baked != nullptr && is_needed(baked->chunk);
  }

  bool is_in_loaded_region() const {
    bool is_found = false;
    if (stance_.asks_chunks) {
      ZoneSearch(level_->directory(), ground_, stance_.position,
                 [&](const Zone& zone, double distance) {
                   is_found =
                       is_found || (zone.overhang == nullptr &&
                                    (stance_.is_loaded || zone.wants_at(distance)) &&
                                    std::ranges::any_of(zone.chunks, [&](std::uint32_t chunk) {
                                      return is_needed(chunk);
                                    }));
                 })
          .among_regions();
    }
    return is_found;
  }

  /// A chunk's objects need not lie in the regions that load it.
  bool is_beside_its_chunk(std::uint32_t chunk) const {
    const std::uint32_t bounds = level_->directory().chunks[chunk].bounds;
    return is_needed(chunk) &&
           (bounds == no_index ||
            distance_between(level_->directory().bounds[bounds],
                             {stance_.position, stance_.position}) <= scene_.following.beside);
  }

  const SceneState& scene_;
  const Stance& stance_;
  const LoadedLevel* level_;
  GroundAxes ground_;
};

void keep_nearer(std::optional<float>& nearest, std::optional<float> other) {
  nearest = other && (!nearest || *other < *nearest) ? other : nearest;
}

/// A family stays for the sake of a member that is still on its way, too.
void add_carried(const SceneState& scene, Id carrier, std::optional<float>& nearest) {
  scene.store.find_carried(carrier, [&](const Parked& record) {
    if (!record.is_tombstone()) {
      keep_nearer(nearest, urgency_of(scene, record, true));
      add_carried(scene, record.id, nearest);
    }
    return false;
  });
}

}  // namespace

void learn_layers(SceneState& scene, const LoadedLevel& level) {
  const Directory& directory = level.directory();
  const std::span<std::uint32_t> rules = scene.following.layer_rules;
  const auto main = std::ranges::find(directory.layers, "main", [&](const LayerRecord& layer) {
    return layer.name.of(directory.text);
  });
  std::uint32_t of_main = main != directory.layers.end()
                              ? static_cast<std::uint32_t>(main - directory.layers.begin())
                              : LayerUse::always;
  const auto for_each_use = [&](auto visit) {
    for (const LayerUse& use : scene.rules.layer_uses) {
      if (use.level == index_of(scene, level)) {
        visit(use);
      }
    }
  };
  // An object whose layer this level lacks streams as the level's main layer does.
  for_each_use([&](const LayerUse& use) { of_main = use.layer == 0 ? use.rule : of_main; });
  std::ranges::fill(rules, of_main);
  for_each_use([&](const LayerUse& use) { rules[use.layer] = use.rule; });

  double smallest = Extent::endless;
  for (const RegionRecord& region : directory.regions) {
    const auto width = [&](std::size_t axis) {
      return region.core.max[axis] - region.core.min[axis] + 2 * region.radius;
    };
    if (directory.overhang_of(region) == nullptr) {
      smallest = std::min(smallest, std::max(width(level.ground()[0]), width(level.ground()[1])));
    }
  }
  scene.following.beside =
      smallest < Extent::endless ? beside_share * smallest : scene.figures.record.cell_size;
}

std::optional<float> urgency_of(const SceneState& scene, std::uint32_t top) {
  if (!scene.has(top, flag::recorded) ||
      is_bound_to_chunk(scene.actors[top].home, scene.table.is_spawned(top))) {
    return 0;
  }
  std::optional<float> nearest;
  scene.table.for_family(top, [&](std::uint32_t index) {
    const Actor& actor = scene.actors[index];
    const bool is_kept =
        scene.has(index, flag::keeps_loaded) ||
        (scene.table.is_spawned(index) && scene.table.spawns()[index].owner_count != 0 &&
         loaded_level(scene, actor.level) != nullptr);
    if (scene.has(index, flag::moved) || is_kept) {
      const Stance stance{
          coordinates_of(scene.nodes[index].position),
          actor.first_child != no_index ? reach_of(scene, index) : scene.nodes[index].radius,
          actor.level,
          actor.home,
          is_kept,
          true,
          true};
      keep_nearer(nearest, Judge(scene, stance).urgency());
    }
    add_carried(scene, actor.id, nearest);
  });
  return nearest;
}

std::optional<float> urgency_of(const SceneState& scene, const Parked& record, bool asks_chunks) {
  if (is_bound_to_chunk(record.home, record.is_spawned())) {
    return scene.world.ask_levels(
               [&](const LoadedLevel& level) { return level.find_object(record.id); })
               ? std::optional(0.0F)
               : std::nullopt;
  }
  if (!record.has_moved()) {
    return std::nullopt;
  }
  const Stance stance{
      coordinates_of(record.placement.position), record.reach, record.level, record.home,
      (record.ties & tied::keeps_loaded) != 0,   false,        asks_chunks};
  return Judge(scene, stance).urgency();
}

}  // namespace worldbake::detail
