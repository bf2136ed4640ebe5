#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// The keys that lead from an object to a value. With none, it is the whole object.
using KeyPath = std::vector<std::string_view>;

/// What an overlay does to one object of its base's. It lasts as long as the overlay.
struct ListedChange {
  std::uint64_t object = 0;
  std::string name;
  bool is_removal = false;
  std::vector<KeyPath> paths;
};

detail::OverlayTables tables_of_overlay(BakedFolder& overlay);

std::vector<ListedChange> list_changes(BakedFolder& overlay);

}  // namespace worldbake::cli
