#include "baker/declarations/settings.hpp"

#include <bit>

#include "baker/support/ascii.hpp"
#include "baker/support/limits.hpp"

namespace worldbake::baker {
namespace {

constexpr std::uint64_t smallest_page = std::uint64_t{4} << 10U;
constexpr std::uint64_t largest_page = std::uint64_t{16} << 20U;
constexpr std::uint64_t most_spawned = std::uint64_t{1} << 24U;

void read_up(Node node, Settings& settings, const NodeReader& reader) {
  if (equal_ignoring_case(node.text(), "z")) {
    settings.up = Up::z;
  } else if (!equal_ignoring_case(node.text(), "y")) {
    reader.mismatch(node, "up", "y or z");
  }
}

void read_page_size(Node node, Settings& settings, const NodeReader& reader) {
  const std::optional<std::uint64_t> size = reader.size(node, "page_size");
  if (size && std::has_single_bit(*size) && *size >= smallest_page && *size <= largest_page) {
    settings.page_size = static_cast<std::uint32_t>(*size);
  } else if (size) {
    reader.mismatch(node, "page_size", "a power of two from 4KiB to 16MiB");
  }
}

}  // namespace

Settings read_settings(const Sections& sections, Diagnostics& diagnostics) {
  Settings settings;
  if (!sections.settings) {
    return settings;
  }
  const NodeReader reader(diagnostics);
  reader.has_only_keys(*sections.settings, "settings",
                       {"up", "page_size", "budget", "sources", "max_spawned", "state_size"});
  for (const auto [key_node, value] : sections.settings->entries()) {
    const std::string_view key = key_node.text();
    if (key == "up") {
      read_up(value, settings, reader);
    } else if (key == "page_size") {
      read_page_size(value, settings, reader);
    } else if (key == "budget") {
      settings.budget = reader.size(value, key);
      settings.budget_place = value.location();
    } else if (key == "sources") {
      settings.sources =
          static_cast<std::uint32_t>(reader.count(value, key, 1, limits::sources).value_or(1));
    } else if (key == "max_spawned") {
      settings.max_spawned =
          static_cast<std::uint32_t>(reader.count(value, key, 0, most_spawned).value_or(0));
    } else if (key == "state_size") {
      settings.state_size = reader.size(value, key);
    }
  }
  return settings;
}

}  // namespace worldbake::baker
