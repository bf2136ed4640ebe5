#include "tests/runtime-loader/streaming/random_world.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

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
  sources.resize(static_cast<std::size_t>(std::max(1, between(-1, 3))));
  settings_ = fmt::format(R"(world: random
settings: {{page_size: 4KiB, up: {}, sources: {}}}
types:
  T:
    fields:
      text: string
      needs: {{type: list<ref>, hard: true}}
      art: list<resource<raw>>
)",
                          is_z_up_ ? 'z' : 'y', sources.size());
  resources.resize(static_cast<std::size_t>(between(1, 12)));
  for (std::string& bytes : resources) {
    bytes.resize(static_cast<std::size_t>(between(0, 1 << between(0, 14))));
    std::ranges::generate(bytes, [&] { return static_cast<char>(between('a', 'd')); });
  }
  add_layers();
  add_things();
  add_regions();
}

void RandomWorld::add_layers() {
  settings_ += "layers:\n";
  for (const char* name : {"main", "props", "event"}) {
    const bool has_cells = layers.size() < 2 || between(0, 1) == 0;
    Layer& layer = layers.emplace_back(Layer{name, 0, 0, 0, {}});
    std::vector<std::string> keys;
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

void RandomWorld::add_things() {
  things.resize(static_cast<std::size_t>(between(20, 120)));
  const int link_odds = between(4, 40);
  const auto any_of = [&](const auto& list) {
    return static_cast<std::size_t>(between(0, static_cast<int>(list.size()) - 1));
  };
  for (std::size_t index = 0; index < things.size(); ++index) {
    Thing& thing = things[index];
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
    needs.push_back(things[other].id);
  }
  return fmt::format("id: {}, type: T, fields: {{text: {}, needs: [{}], art: [{}{}]}}", thing.id,
                     thing.text, fmt::join(needs, ", "), fmt::join(thing.resources, ".bin, "),
                     thing.resources.empty() ? "" : ".bin");
}

void RandomWorld::write(const ScratchFolder& folder) const {
  std::string text = settings_ + "chunks:\n";
  for (const auto& [name, objects] : declared_) {
    text += fmt::format("  {}: {{objects: [{}]}}\n", name, fmt::join(objects, ", "));
  }
  text += "objects:\n";
  for (const auto& [index, keys] : placed_) {
    text += fmt::format("  - {{{}, {}}}\n", describe(things[index]), keys);
  }
  folder.write("world.yaml", text);
  for (std::size_t index = 0; index < resources.size(); ++index) {
    folder.write(fmt::format("{}.bin", index), resources[index]);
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

const RandomWorld::Chunks& RandomWorld::step() {
  Chunks next;
  for (const Trigger& trigger : triggers_) {
    if (trigger.layer && !layers[*trigger.layer].is_on.value_or(true)) {
      continue;
    }
    double nearest = trigger.min[0] == -far ? 0 : far;
    for (const std::optional<Position>& source : sources) {
      nearest = source ? std::min(nearest, distance(trigger, *source)) : nearest;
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
