#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/landscape/terrain/terrain.hpp"

namespace worldbake::baker {
namespace {

constexpr double largest_sample = 65'535;

/// Terrain editors export these bare, as a square of little-endian numbers.
void read_raw_samples(const std::string& bytes, HeightField& field) {
  const std::size_t count = bytes.size() / 2;
  const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(count)));
  if (std::size_t{2} * side * side != bytes.size()) {
    throw Uncookable(fmt::format("it has {}, which is no square of 16-bit samples",
                                 counted(bytes.size(), "byte")));
  }
  field.counts = {side, side};
  for (std::size_t index = 0; index < count; ++index) {
    field.samples.push_back(detail::load<std::uint16_t>(&detail::bytes_of(bytes)[2 * index]));
  }
}

void read_image_samples(const std::string& bytes, HeightField& field) {
  MemoryLease memory;
  const Image image = decode_image(bytes, memory);
  if (!std::ranges::all_of(image.pixels,
                           [](Color each) { return each.r == each.g && each.g == each.b; })) {
    throw Uncookable("it has colours, and a height map has to be grey");
  }
  field.counts = {image.width, image.height};
  field.samples.resize(image.pixels.size());
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    field.samples[index] = image.deep_pixels.empty()
                               ? static_cast<std::uint16_t>(image.pixels[index].r * 257)
                               : image.deep_pixels[index][0];
  }
}

HeightField read_samples(const std::string& bytes, std::string_view path) {
  HeightField field;
  const bool is_raw = extension_of(path) == ".r16" || extension_of(path) == ".raw";
  is_raw ? read_raw_samples(bytes, field) : read_image_samples(bytes, field);
  if (std::min(field.counts[0], field.counts[1]) < 2) {
    throw Uncookable("it needs at least two samples along each side");
  }
  return field;
}

GroundPoint read_size(EntryReader& reader, Up up) {
  const Node node = *reader.find("size");
  const double both = node.is_scalar() ? reader.number("size", 0) : 0;
  const GroundPoint size =
      node.is_scalar() ? GroundPoint{both, both}
                       : reader.require(read_ground_point(node, "size", up, reader.nodes()));
  if (!reader.has_failed() && std::min(size[0], size[1]) < limits::smallest_cell) {
    reader.refuse("size", fmt::format("at least {} each way", limits::smallest_cell));
  }
  return size;
}

void read_maps(EntryReader& reader, TerrainEntry& terrain) {
  const auto add = [&](std::string_view name, Node file) {
    TerrainImage& map = terrain.maps[name];
    map.path = reader.path_of(file, name, FileUse::image_or_sound);
    map.image = reader.read_image(file, map.path);
  };
  if (const std::optional<Node> color = reader.find(TerrainEntry::color)) {
    add(TerrainEntry::color, *color);
  }
  const std::optional<Node> maps = reader.find("maps");
  if (!maps || !reader.nodes().is_mapping(*maps, "maps")) {
    return;
  }
  for (const auto [key, file] : maps->entries()) {
    if (terrain.maps.contains(key.text())) {
      reader.nodes().complain(key, "the colour map", "is given twice");
    } else if (reader.nodes().name(key, "a map's name")) {
      add(key.text(), file);
    }
  }
}

}  // namespace

std::optional<TerrainEntry> read_terrain(std::string_view name, const Declaration& declaration,
                                         Level& level, const LandscapeContext& context) {
  HeightField& ground = level.grounds[name];
  EntryReader reader(declaration, "a terrain",
                     {"heights", "size", "height", "position", "layer", "color", "maps", "memory"},
                     {"heights", "size", "height"}, level, context);
  if (reader.has_failed()) {
    return std::nullopt;
  }
  const GroundPoint size = read_size(reader, level.up);
  Interval height = reader.interval("height", {});
  height[0] = reader.find("height")->is_scalar() ? 0 : height[0];
  const std::optional<Node> written = reader.find("position");
  const Vector position =
      written ? reader.require(read_position(*written, "position", reader.nodes())) : Vector();
  const GroundPoint corner = ground_of(position, level.up);

  TerrainEntry terrain{.name = {name, declaration.place}, .level = &level, .field = &ground};
  terrain.grid = reader.grid();
  terrain.is_for_gpu = read_memory(declaration.body, reader.nodes());
  terrain.cells =
      reader.cells_in({corner, {corner[0] + size[0], corner[1] + size[1]}}, terrain.grid);
  const Node heights = *reader.find("heights");
  terrain.heights_path = reader.path_of(heights, "heights", FileUse::image_or_sound);
  HeightField field;
  reader.read_file(heights, terrain.heights_path, "height map", [&](const std::string& bytes) {
    field = read_samples(bytes, terrain.heights_path);
  });
  read_maps(reader, terrain);
  if (reader.has_failed()) {
    return std::nullopt;
  }
  field.corner = corner;
  field.step = {size[0] / (field.counts[0] - 1), size[1] / (field.counts[1] - 1)};
  field.lowest = position[static_cast<std::size_t>(level.up)] + height[0];
  field.height_step = (height[1] - height[0]) / largest_sample;
  ground = std::move(field);
  return terrain;
}

}  // namespace worldbake::baker
