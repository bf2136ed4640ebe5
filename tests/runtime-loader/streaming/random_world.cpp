#include "tests/runtime-loader/streaming/random_world.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

namespace worldbake::test {
namespace {

constexpr int half_width = 40;
constexpr double far = 1e30;
constexpr std::size_t declared_chunks = 6;

double distance_to_line(std::array<double, 2> from, std::array<double, 2> to, double x, double y) {
  const double length = std::hypot(to[0] - from[0], to[1] - from[1]);
  const double along =
      ((x - from[0]) * (to[0] - from[0]) + (y - from[1]) * (to[1] - from[1])) / length;
  const double share = std::clamp(along / length, 0.0, 1.0);
  return std::hypot(x - std::lerp(from[0], to[0], share), y - std::lerp(from[1], to[1], share));
}

}  // namespace

RandomWorld::RandomWorld(unsigned seed) : random_(seed), is_z_up_(between(0, 2) == 0) {
  add_settings();
  add_resources();
  add_layers();
  add_things();
  add_regions();
  add_on_demand_things();
}

void RandomWorld::add_settings() {
  sources.resize(static_cast<std::size_t>(std::max(1, between(-1, 3))));
  has_small_room = between(0, 2) == 0;
  settings_ = fmt::format(R"(world: random
settings: {{page_size: 4KiB, up: {}, sources: {}, upload_size: {}{}}}
types:
  T:
    fields:
      text: string
      needs: {{type: list<ref>, hard: true}}
      art: list<resource<raw>>
)",
                          is_z_up_ ? 'z' : 'y', sources.size(), 1 << between(0, 16),
                          has_small_room ? ", on_demand_size: 25500" : "");
}

void RandomWorld::add_resources() {
  std::string rules = "resource_rules:\n";
  settings_ += "resources:\n";
  for (int count = between(1, 20); count > 0; --count) {
    Art art{fmt::format("r{}", resources.size()), {}, "automatic"};
    const int kind = between(0, 11);
    art.load = kind < 3 ? "on_demand" : kind == 3 ? "in_pieces" : art.load;
    art.is_resident = kind == 4;
    art.is_on_gpu = kind != 3 && between(0, 2) == 0;
    art.bytes.resize(static_cast<std::size_t>(between(0, 1 << between(kind < 3 ? 13 : 0, 14))));
    const int letters = between(0, 3) == 0 ? 255 : 3;
    std::ranges::generate(art.bytes, [&] { return static_cast<char>(between(0, letters)); });
    if (!resources.empty() && between(0, 3) == 0) {
      art.bytes = resources[any_of(resources)].bytes;
    }
    settings_ += fmt::format("  {0}: {{kind: raw, file: {0}.bin, load: {1}, resident: {2}}}\n",
                             art.name, art.load, art.is_resident);
    rules += fmt::format("  - {{files: {}.bin, kind: raw, memory: {}}}\n", art.name,
                         art.is_on_gpu ? "gpu" : "cpu");
    resources.push_back(std::move(art));
  }
  settings_ += rules;
}

void RandomWorld::add_layers() {
  settings_ += "layers:\n";
  for (const char* name : {"main", "props", "event"}) {
    const bool has_cells = layers.size() < 2 || between(0, 1) == 0;
    Layer& layer = layers.emplace_back(Layer{name, 0, 0, 0, {}});
    std::vector<std::string> keys{fmt::format("priority: {}", between(-1, 1))};
    if (has_cells) {
      layer.cell_size = 4 * between(2, 8);
      layer.load_distance = between(0, 3) * layer.cell_size / 4;
      layer.unload_margin = between(0, 2) * layer.cell_size / 8;
      keys.push_back(fmt::format("cell_size: {}, load_distance: {}, unload_margin: {}",
                                 layer.cell_size, layer.load_distance, layer.unload_margin));
    }
    if (!has_cells || between(0, 1) == 0) {
      layer.is_on = between(0, 1) == 0;
      keys.push_back(fmt::format("enabled: {}", *layer.is_on));
    }
    settings_ += fmt::format("  {}: {{{}}}\n", name, fmt::join(keys, ", "));
  }
}

void RandomWorld::fill(Thing& thing, std::size_t index, int link_odds) {
  thing.id = fmt::format("t{}", index);
  thing.text =
      thing.id + std::string(static_cast<std::size_t>(between(0, 1 << between(0, 13))), 'x');
  while (between(0, link_odds) == 0) {
    thing.needs.push_back(any_of(things));
  }
  while (between(0, 3) == 0) {
    thing.resources.push_back(any_of(resources));
  }
}

void RandomWorld::add_on_demand_things() {
  const std::size_t first = things.size();
  things.resize(first + static_cast<std::size_t>(between(has_small_room ? 6 : 0, 8)));
  for (std::size_t index = first; index < things.size(); ++index) {
    Thing& thing = things[index];
    fill(thing, index, 1);
    if (has_small_room) {
      thing.needs.clear();
      thing.text.resize(static_cast<std::size_t>(between(2000, 8000)), 'x');
      thing.resources = {any_of(resources)};
    }
    thing.chunk = on_demand_chunks.emplace_back(fmt::format("asked{}", index));
    declared_[thing.chunk].push_back(fmt::format("{{{}}}", describe(thing)));
  }
}

void RandomWorld::add_things() {
  things.resize(static_cast<std::size_t>(between(20, 120)));
  const int link_odds = between(4, 40);
  for (std::size_t index = 0; index < things.size(); ++index) {
    fill(things[index], index, link_odds);
  }
  for (std::size_t index = 0; index < things.size(); ++index) {
    Thing& thing = things[index];
    if (index < 2 * declared_chunks) {
      thing.chunk = fmt::format("room{}", index % declared_chunks);
      declared_[thing.chunk].push_back(fmt::format("{{{}}}", describe(thing)));
      continue;
    }
    const std::size_t number = any_of(layers);
    const Layer& layer = layers[number];
    const Position at = random_place();
    const Ground ground{at.x, is_z_up_ ? at.y : at.z};
    Trigger trigger{{-far, -far, -far},  {far, far, far}, {}, layer.load_distance,
                    layer.unload_margin, number,          {}};
    thing.chunk = layer.name;
    for (std::size_t axis = 0; layer.cell_size > 0 && axis < 2; ++axis) {
      const double cell = std::floor(ground[axis] / layer.cell_size);
      thing.chunk += fmt::format("_{}", static_cast<int>(cell));
      trigger.min[axis * second_axis()] = cell * layer.cell_size;
      trigger.max[axis * second_axis()] = (cell + 1) * layer.cell_size;
    }
    trigger.chunks = {thing.chunk};
    triggers_.push_back(trigger);
    const int radius = between(0, 9) == 0 ? between(1, 30) : 0;
    add_overhang(trigger, ground, radius);
    placed_.emplace_back(index, fmt::format("layer: {}, position: [{}, {}, {}], radius: {}",
                                            layer.name, at.x, at.y, at.z, radius));
  }
}

void RandomWorld::add_overhang(const Trigger& cell, const Ground& centre, double radius) {
  Trigger circle = cell;
  double to_edge = far;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::size_t along = axis * second_axis();
    to_edge = std::min({to_edge, centre[axis] - cell.min[along], cell.max[along] - centre[axis]});
    circle.min[along] = circle.max[along] = centre[axis];
  }
  circle.reach += radius;
  if (radius - to_edge > cell.reach) {
    triggers_.push_back(circle);
  }
}

RandomWorld::Trigger RandomWorld::random_shape(std::string& yaml) {
  const Position at = random_place();
  Trigger shape{{at.x, at.y, at.z}, {at.x, at.y, at.z}, {}, 0, between(0, 4) * 1.0, {}, {}};
  const int kind = between(0, 2);
  if (kind == 0) {
    std::ranges::for_each(shape.max, [&](double& side) { side += between(0, 40); });
    yaml = fmt::format("box: {{min: [{}], max: [{}]}}", fmt::join(shape.min, ", "),
                       fmt::join(shape.max, ", "));
  } else if (kind == 1) {
    shape.reach = between(0, 25);
    yaml = fmt::format("sphere: {{center: [{}], radius: {}}}", fmt::join(shape.min, ", "),
                       shape.reach);
  } else {
    const Ground start{at.x, shape.min[second_axis()]};
    shape.corners = {start,
                     {start[0] + between(20, 40), start[1] + between(-9, 9)},
                     {start[0] + between(-9, 9), start[1] + between(20, 40)}};
    std::vector<std::string> corners;
    for (const Ground& corner : shape.corners) {
      corners.push_back(fmt::format("[{}, {}]", corner[0], corner[1]));
    }
    std::swap(corners[0], corners[static_cast<std::size_t>(between(0, 1))]);
    yaml = fmt::format("polygon: [{}]", fmt::join(corners, ", "));
  }
  return shape;
}

void RandomWorld::add_regions() {
  Chunks listed;
  settings_ += "regions:\n";
  for (int count = between(0, 12); count > 0; --count) {
    std::string shape;
    Trigger& region = triggers_.emplace_back(random_shape(shape));
    for (int chunks = between(1, 3); chunks > 0; --chunks) {
      region.chunks.insert(things[static_cast<std::size_t>(between(0, 15))].chunk);
    }
    listed.insert(region.chunks.begin(), region.chunks.end());
    settings_ += fmt::format("  r{}: {{{}, unload_margin: {}, load: [{}]}}\n", count, shape,
                             region.margin, fmt::join(region.chunks, ", "));
  }
  for (const auto& [name, objects] : declared_) {
    if (!listed.contains(name)) {
      triggers_.push_back({{-far, -far, -far}, {far, far, far}, {}, 0, 0, {}, {name}});
    }
  }
}

std::string RandomWorld::describe(const Thing& thing) const {
  std::vector<std::string> needs;
  for (const std::size_t other : thing.needs) {
    needs.push_back(fmt::format("t{}", other));
  }
  std::vector<std::string> art;
  for (const std::size_t index : thing.resources) {
    art.push_back(resources[index].name);
  }
  return fmt::format("id: {}, type: T, fields: {{text: {}, needs: [{}], art: [{}]}}", thing.id,
                     thing.text, fmt::join(needs, ", "), fmt::join(art, ", "));
}

void RandomWorld::write(const ScratchFolder& folder) const {
  std::string text = settings_ + "chunks:\n";
  for (const auto& [name, objects] : declared_) {
    text += fmt::format("  {}: {{load: {}, objects: [{}]}}\n", name,
                        name.starts_with("asked") ? "on_demand" : "automatic",
                        fmt::join(objects, ", "));
  }
  text += "objects:\n";
  for (const auto& [index, keys] : placed_) {
    text += fmt::format("  - {{{}, {}}}\n", describe(things[index]), keys);
  }
  folder.write("world.yaml", text);
  for (const Art& art : resources) {
    folder.write(art.name + ".bin", art.bytes);
  }
}

Position RandomWorld::random_place() {
  const double across = between(-half_width, half_width);
  const double along = between(-half_width, half_width);
  const double height = between(-10, 10);
  return is_z_up_ ? Position{across, along, height} : Position{across, height, along};
}

double RandomWorld::distance(const Trigger& trigger, const Position& place) const {
  const std::array<double, 3> at{place.x, place.y, place.z};
  if (trigger.corners.empty()) {
    const auto gap = [&](std::size_t axis) {
      return at[axis] - std::clamp(at[axis], trigger.min[axis], trigger.max[axis]);
    };
    return std::hypot(gap(0), gap(1), gap(2));
  }
  const double x = at[0];
  const double y = at[second_axis()];
  double nearest = far;
  bool is_inside = true;
  for (std::size_t index = 0; index < trigger.corners.size(); ++index) {
    const Ground& from = trigger.corners[index];
    const Ground& to = trigger.corners[(index + 1) % trigger.corners.size()];
    nearest = std::min(nearest, distance_to_line(from, to, x, y));
    is_inside = is_inside && (to[0] - from[0]) * (y - from[1]) > (to[1] - from[1]) * (x - from[0]);
  }
  return is_inside ? 0 : nearest;
}

double RandomWorld::felt_distance(const Trigger& trigger, const Source& source) const {
  const double cut = trigger.layer ? layers[*trigger.layer].load_distance * (1 - source.reach) : 0;
  return source.position ? distance(trigger, *source.position) + cut : far;
}

const RandomWorld::Chunks& RandomWorld::step() {
  Chunks next = asked;
  for (const Trigger& trigger : triggers_) {
    if (trigger.layer && !layers[*trigger.layer].is_on.value_or(true)) {
      continue;
    }
    double nearest = trigger.min[0] == -far ? 0 : far;
    for (const Source& source : sources) {
      nearest = std::min(nearest, felt_distance(trigger, source));
    }
    for (const std::string& chunk : trigger.chunks) {
      if (nearest <= trigger.reach + (needed_.contains(chunk) ? trigger.margin : 0) + 1e-10) {
        next.insert(chunk);
      }
    }
  }
  add_dependencies(next);
  return needed_ = next;
}

void RandomWorld::add_dependencies(Chunks& chunks) const {
  for (std::size_t before = 0; std::exchange(before, chunks.size()) != chunks.size();) {
    for (const Thing& thing : things) {
      for (const std::size_t other : thing.needs) {
        if (chunks.contains(thing.chunk)) {
          chunks.insert(things[other].chunk);
        }
      }
    }
  }
}

}  // namespace worldbake::test
