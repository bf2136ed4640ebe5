#include "baker/model/levels/level_reader.hpp"

#include <charconv>
#include <functional>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"

namespace worldbake::baker {
namespace {

/// Removes `_12` or `_-3` from the end of `name`. It returns false if the name has no such ending.
bool remove_cell_index(std::string_view& name) {
  const std::size_t separator = name.rfind('_');
  if (separator == std::string_view::npos) {
    return false;
  }
  const std::string_view digits = name.substr(separator + 1);
  name = name.substr(0, separator);
  std::int64_t index = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), index);
  return std::to_string(index) == digits;
}

/// Reports an earlier name of a level or a layer that another has now, or claims as well.
template <class Things, class ThingOf>
void check_earlier_names(const Things& things, ThingOf thing_of, Diagnostics& diagnostics) {
  std::map<std::string_view, std::pair<Location, bool>> taken;
  for (const auto& each : things) {
    taken.try_emplace(thing_of(each).name.name, thing_of(each).name.place, false);
  }
  for (const auto& each : things) {
    for (const Mention& earlier : thing_of(each).earlier_names) {
      if (const auto [other, is_new] = taken.try_emplace(earlier.name, earlier.place, true);
          !is_new) {
        report_earlier_name_clash(earlier, other->second.first, other->second.second, diagnostics);
      }
    }
  }
}

class LevelReader {
 public:
  LevelReader(Level& level, Up up, ResourceTable& resources, std::vector<ObjectList>& lists,
              Diagnostics& diagnostics)
      : level_(level),
        up_(up),
        resources_(resources),
        lists_(lists),
        diagnostics_(diagnostics),
        reader_(diagnostics) {}

  void read(const LevelSections& sections, const Profiles& profiles) {
    level_.name.place = sections.place;
    level_.up = up_;
    level_.earlier_names = sections.earlier_names;
    read_role(sections.airlock);
    read_layers(sections, profiles);
    check_earlier_names(
        level_.layers, [](const auto& entry) -> auto& { return entry.second; }, diagnostics_);
    for (const auto& [name, layer] : level_.layers) {
      if (!layer.cell_size) {
        check_not_a_cell(layer.name, "layer");
      }
    }
    for (const auto& [name, declaration] : sections.chunks) {
      // A map of a world may be called `main`, as long as the layer of that name is not in use.
      const bool may_be_main =
          declaration.is_generated && sections.objects.empty() && !sections.layers.contains("main");
      if (level_.layers.contains(name) && (name != "main" || !may_be_main)) {
        diagnostics_.error(declaration.place,
                           fmt::format("the chunk {} is named like a layer", quote(name)));
      }
      read_chunk({name, declaration.place}, declaration.body);
      level_.chunks.find(name)->second.is_generated = declaration.is_generated;
    }
    for (const auto& [name, declaration] : sections.regions) {
      level_.regions.push_back(read_region(name, declaration, up_, reader_));
    }
    for (const Node list : sections.objects) {
      lists_.push_back({list, &level_, nullptr});
    }
  }

 private:
  void read_role(const std::vector<Node>& keys) {
    std::optional<bool> is_airlock;
    for (const Node key : keys) {
      const std::optional<bool> value = reader_.boolean(key, "airlock");
      if (value && is_airlock && *value != *is_airlock) {
        diagnostics_.error(key.location(), "airlock is both true and false for this level",
                           {{keys.front().location(), "the other is here"}});
      } else if (value == true && level_.role == LevelRole::resident) {
        diagnostics_.error(key.location(), "the level 'resident' cannot be an air lock");
      } else if (value == true) {
        level_.role = LevelRole::airlock;
      }
      is_airlock = is_airlock ? is_airlock : value;
    }
  }

  void read_layers(const LevelSections& sections, const Profiles& profiles) {
    std::map<std::string_view, LayerKeys> keys;
    const auto add = [&](const Mention& name, std::optional<Node> body) {
      const auto added = keys.try_emplace(name.name, body, level_.name.name, name.name, profiles);
      level_.layers[name.name] = read_layer(name, added.first->second);
    };
    for (const auto& [name, declaration] : sections.layers) {
      reader_.has_only_keys(declaration.body, "a layer",
                            {"cell_size", "load_distance", "unload_margin", "enabled", "priority",
                             "was", "stands_in_for", "tolerance", "memory"});
      add({name, declaration.place}, declaration.body);
    }
    if (!sections.layers.contains("main")) {
      add({"main", sections.place}, std::nullopt);
    }
    read_stand_ins(keys, level_, reader_);
  }

  Layer read_layer(const Mention& name, const LayerKeys& body) const {
    Layer layer{name, {}, 0, 0, {}};
    if (const std::optional<Node> was = body.find("was")) {
      layer.earlier_names = reader_.names(*was, "was");
    }
    layer.priority = priority_from(body.find("priority"));
    if (const std::optional<Node> enabled = body.find("enabled")) {
      layer.enabled = reader_.boolean(*enabled, "enabled");
    }
    if (const std::optional<Node> cell_size = body.find("cell_size")) {
      read_grid(body, *cell_size, layer);
      return layer;
    }
    for (const char* key : {"load_distance", "unload_margin"}) {
      if (const std::optional<Node> value = body.find(key)) {
        diagnostics_.warning(Warning::no_effect, value->location(),
                             fmt::format("{} has no effect in a layer with no cell_size", key));
      }
    }
    return layer;
  }

  std::int16_t priority_from(const std::optional<Node>& value) const {
    return value ? read_priority(reader_, *value, "priority") : std::int16_t{0};
  }

  void read_grid(const LayerKeys& body, Node cell_size, Layer& layer) const {
    const std::optional<double> size = read_length(reader_, cell_size, "cell_size");
    if (!size) {
      layer.cell_size = limits::coordinate;
      return;
    }
    const auto distance = [&](const char* key, double fallback) {
      const std::optional<Node> value = body.find(key);
      return value ? reader_.distance(*value, key).value_or(0) : fallback;
    };
    layer.cell_size = size;
    layer.load_distance = distance("load_distance", *size);
    layer.unload_margin = distance("unload_margin", *size / 8);
    const double reach = (layer.load_distance + layer.unload_margin) / *size;
    if (reach > limits::reach_in_cells) {
      const bool is_margin = layer.unload_margin > layer.load_distance;
      diagnostics_.error(body.find(is_margin ? "unload_margin" : "load_distance")->location(),
                         fmt::format("load_distance plus unload_margin is {:g} cells, past the "
                                     "limit of {}; raise cell_size",
                                     reach, limits::reach_in_cells));
    }
  }

  void check_not_a_cell(const Mention& name, std::string_view what) const {
    if (const Layer* layer = layer_with_cell(level_, name.name)) {
      diagnostics_.error(name.place,
                         fmt::format("the {} {} is named like a cell of the layer {}", what,
                                     quote(name.name), quote(layer->name.name)),
                         {{layer->name.place, "the layer is here"}});
    }
  }

  void read_chunk(const Mention& name, Node body) {
    check_not_a_cell(name, "chunk");
    Chunk& chunk = level_.chunks[std::string(name.name)];
    chunk.name = name.name;
    chunk.place = name.place;
    chunk.level = &level_;
    if (!reader_.has_only_keys(body, "a chunk", {"objects", "resources", "load", "priority"})) {
      reader_.pass_over(body);
    }
    const std::optional<Node> load = body.find("load");
    chunk.is_on_demand = load && reader_.is_on_demand(*load);
    chunk.is_streamed = chunk.is_on_demand;
    chunk.priority = priority_from(body.find("priority"));
    if (const std::optional<Node> list = body.find("objects");
        list && reader_.is_sequence(*list, "objects")) {
      lists_.push_back({*list, &level_, &chunk});
    }
    const std::optional<Node> listed = body.find("resources");
    for (const Mention& each :
         listed ? reader_.names(*listed, "resources") : std::vector<Mention>()) {
      if (const Resource* resource = resources_.use(each)) {
        chunk.add(*resource);
      }
    }
  }

  Level& level_;
  Up up_;
  ResourceTable& resources_;
  std::vector<ObjectList>& lists_;
  Diagnostics& diagnostics_;
  NodeReader reader_;
};

}  // namespace

std::vector<ObjectList> read_levels(const Sections& sections, Up up, ResourceTable& resources,
                                    Levels& levels, Diagnostics& diagnostics) {
  Level& resident = levels.emplace_back();
  resident.name = {detail::resident_level_name, sections.world.place};
  resident.role = LevelRole::resident;
  std::vector<ObjectList> lists;
  for (const auto& [name, level_sections] : sections.levels) {
    Level& level = name == detail::resident_level_name ? resident : levels.emplace_back();
    level.name.name = name;
    LevelReader(level, up, resources, lists, diagnostics).read(level_sections, sections.profiles);
  }
  check_earlier_names(levels, std::identity(), diagnostics);
  check_profile_changes(sections, levels, diagnostics);
  return lists;
}

std::optional<double> read_length(const NodeReader& reader, Node value, std::string_view key) {
  const std::optional<double> length = reader.coordinate(value, key);
  if (length && *length < limits::smallest_cell) {
    reader.mismatch(value, key, fmt::format("at least {}", limits::smallest_cell));
    return std::nullopt;
  }
  return length;
}

std::int16_t read_priority(const NodeReader& reader, Node value, std::string_view key) {
  const std::optional<Integer> priority = reader.integer(value, key);
  if (priority && priority->magnitude > limits::priority) {
    reader.mismatch(value, key, fmt::format("from -{0} to {0}", limits::priority));
    return 0;
  }
  return static_cast<std::int16_t>(priority ? priority->bits() : 0);
}

std::string cell_name(const Layer& layer, const CellIndex& cell) {
  return fmt::format("{}_{}_{}", layer.name.name, cell[0], cell[1]);
}

const Layer* layer_with_cell(const Level& level, std::string_view name) {
  for (int index = 0; index < 2; ++index) {
    if (!remove_cell_index(name)) {
      return nullptr;
    }
  }
  const auto layer = level.layers.find(name);
  return layer != level.layers.end() && layer->second.cell_size ? &layer->second : nullptr;
}

}  // namespace worldbake::baker
