#include "baker/landscape/common/entry_reader.hpp"

#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/model/levels/grounding.hpp"
#include "baker/model/levels/partition.hpp"

namespace worldbake::baker {

CellIndex Grid::cell_at(const GroundPoint& place) const {
  return {static_cast<std::int64_t>(std::floor(place[0] / size)),
          static_cast<std::int64_t>(std::floor(place[1] / size))};
}

GroundPoint Grid::corner_of(const CellIndex& cell) const {
  return {static_cast<double>(cell[0]) * size, static_cast<double>(cell[1]) * size};
}

EntryReader::EntryReader(const Declaration& entry, std::string_view owner,
                         std::initializer_list<std::string_view> keys,
                         std::initializer_list<std::string_view> required, const Level& level,
                         const LandscapeContext& context)
    : entry_(entry), level_(level), context_(context), reader_(context.diagnostics) {
  has_failed_ = !reader_.has_only_keys(entry.body, owner, keys) ||
                !reader_.has_keys(entry.body, owner, required);
}

void EntryReader::refuse(std::string_view key, std::string_view expected) {
  reader_.mismatch(*find(key), key, expected);
  has_failed_ = true;
}

void EntryReader::complain(Node node, const Subject& subject, std::string_view complaint) {
  reader_.complain(node, subject, complaint);
  has_failed_ = true;
}

Grid EntryReader::grid() {
  const std::optional<Node> node = find("layer");
  const std::optional<Mention> name =
      node ? reader_.name(*node, "layer") : Mention{"main", entry_.place};
  const Layer* layer = name ? find_layer(*name, level_, context_.diagnostics) : nullptr;
  has_failed_ |= layer == nullptr;
  return {layer, layer != nullptr ? layer->cell_size.value_or(Grid::usual_size) : Grid::usual_size};
}

const HeightField* EntryReader::ground() {
  const std::optional<Node> node = find("on");
  const std::optional<Mention> name = node ? reader_.name(*node, "on") : std::nullopt;
  const HeightField* ground = name ? find_ground(*name, level_, context_.diagnostics) : nullptr;
  has_failed_ |= node && ground == nullptr;
  return ground;
}

double EntryReader::number(std::string_view key, double fallback) {
  const std::optional<Node> node = find(key);
  return node ? require(reader_.coordinate(*node, key)) : fallback;
}

Interval EntryReader::interval(std::string_view key, Interval fallback) {
  const std::optional<Node> node = find(key);
  if (!node) {
    return fallback;
  }
  if (node->is_scalar()) {
    const double both = number(key, 0);
    return {both, both};
  }
  if (!node->is_sequence() || node->size() != 2) {
    refuse(key, "a number or [least, most]");
    return fallback;
  }
  const std::optional<double> least = reader_.coordinate((*node)[0], key);
  const std::optional<double> most = reader_.coordinate((*node)[1], key);
  if (least && most && *least > *most) {
    complain(*node, key, "has its larger number first");
  }
  return {require(least), require(most)};
}

std::vector<CellIndex> EntryReader::cells_in(const Area& area, const Grid& grid) {
  const CellIndex first = grid.cell_at(area.low);
  const GroundPoint end{std::ceil(area.high[0] / grid.size), std::ceil(area.high[1] / grid.size)};
  const double count =
      (end[0] - static_cast<double>(first[0])) * (end[1] - static_cast<double>(first[1]));
  std::vector<CellIndex> cells;
  if (count > limits::landscape_cells) {
    context_.diagnostics.error(
        entry_.place, fmt::format("this covers {:.0f} cells of {:g}, past the limit of {}; raise "
                                  "its layer's cell_size",
                                  count, grid.size, counted(limits::landscape_cells, "")));
    has_failed_ = true;
    return cells;
  }
  for (std::int64_t i = first[0]; count > 0 && static_cast<double>(i) < end[0]; ++i) {
    for (std::int64_t j = first[1]; static_cast<double>(j) < end[1]; ++j) {
      cells.push_back({i, j});
    }
  }
  return cells;
}

std::string EntryReader::path_of(Node node, std::string_view key, FileUse use) {
  const std::optional<Mention> written = reader_.name(node, key);
  return require(written ? context_.folder.find_file(written->name, written->place, "file",
                                                     context_.diagnostics, use)
                         : std::nullopt);
}

void EntryReader::read_file(Node node, const std::string& path, std::string_view noun,
                            const std::function<void(const std::string&)>& use) {
  const std::optional<std::string> bytes =
      path.empty() ? std::nullopt
                   : context_.folder.read(path, node.location(), context_.diagnostics);
  has_failed_ |= !bytes;
  try {
    if (bytes) {
      check_is_fetched(*bytes);
      use(*bytes);
    }
  } catch (const Uncookable& failure) {
    context_.diagnostics.error(node.location(), fmt::format("cannot read the {} {}: {}", noun,
                                                            quote(path), failure.what()));
    has_failed_ = true;
  }
}

Image EntryReader::read_image(Node node, const std::string& path) {
  Image image;
  read_file(node, path, "image", [&](const std::string& bytes) {
    MemoryLease memory;
    image = decode_image(bytes, memory);
  });
  return image;
}

}  // namespace worldbake::baker
