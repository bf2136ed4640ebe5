// Reads what makes a layer a stand-in for others, and checks that their grids fit together.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/level_reader.hpp"
#include "formats/landscape/stand_in_cells.hpp"

namespace worldbake::baker {
namespace {

/// By default a stand-in may be off by its nearest distance divided by this, which is about five
/// pixels of a 1080p picture.
constexpr double distance_for_each_error = 200;

void stand_in_for(const Mention& name, Layer& coarse, Level& level, Diagnostics& diagnostics) {
  const auto refuse = [&](const std::string& why) {
    diagnostics.error(name.place, fmt::format("{} cannot stand in for {}, {}",
                                              quote(coarse.name.name), quote(name.name), why));
  };
  const auto found = level.layers.find(name.name);
  if (found == level.layers.end()) {
    return diagnostics.should_report_unknown(name.name, name.place)
               ? refuse("which is not a layer of its level" + did_you_mean(name.name, level.layers))
               : void();
  }
  Layer& fine = found->second;
  if (!fine.cell_size) {
    return refuse("which has no cell_size");
  }
  if (fine.stand_in != nullptr) {
    return refuse(fmt::format("since {} does", quote(fine.stand_in->name.name)));
  }
  const double ratio = std::round(*coarse.cell_size / *fine.cell_size);
  if (ratio < 1 || ratio > detail::widest_stand_in ||
      std::abs(*coarse.cell_size / *fine.cell_size - ratio) > 1e-9) {
    return refuse(fmt::format("unless its cell_size is {:g} times a whole number from 1 to {}",
                              *fine.cell_size, detail::widest_stand_in));
  }
  // Reaching no further than what it stands in for would be useless. This also rules out cycles.
  if (coarse.load_distance <= fine.load_distance) {
    return refuse(fmt::format("unless its load_distance is more than {:g}", fine.load_distance));
  }
  fine.stand_in = &coarse;
  fine.stand_in_ratio = static_cast<std::uint16_t>(ratio);
  const double tolerance = std::max(fine.load_distance, *fine.cell_size) / distance_for_each_error;
  coarse.tolerance = std::min(coarse.tolerance.value_or(tolerance), tolerance);
}

void read_stand_in(const LayerKeys& body, Layer& layer, Level& level, const NodeReader& reader) {
  const std::optional<Node> list = body.find("stands_in_for");
  for (const char* key : {"tolerance", "memory"}) {
    if (const std::optional<Node> value = body.find(key); value && !list) {
      reader.complain(*value, key, "is only for a layer that has stands_in_for");
    }
  }
  if (!list) {
    return;
  }
  if (!layer.cell_size) {
    return reader.complain(*list, "a layer with stands_in_for", "needs a cell_size");
  }
  for (const Mention& name : reader.names(*list, "stands_in_for")) {
    stand_in_for(name, layer, level, reader.diagnostics());
  }
  if (const std::optional<Node> tolerance = body.find("tolerance")) {
    layer.tolerance = read_length(reader, *tolerance, "tolerance").value_or(1);
  }
  layer.is_for_gpu = read_memory_value(body.find("memory"), reader);
}

}  // namespace

void read_stand_ins(const std::map<std::string_view, LayerKeys>& layers, Level& level,
                    const NodeReader& reader) {
  for (const auto& [name, keys] : layers) {
    read_stand_in(keys, level.layers.at(name), level, reader);
  }
  for (const auto& [name, layer] : level.layers) {
    const Layer* top = layer.stand_in;
    for (std::size_t count = 0; top != nullptr && count < detail::most_stand_ins; ++count) {
      top = top->stand_in;
    }
    if (top != nullptr) {
      reader.diagnostics().error(top->name.place, "stand-ins are stacked past the limit of " +
                                                      counted(detail::most_stand_ins, "layer"));
    }
  }
}

}  // namespace worldbake::baker
