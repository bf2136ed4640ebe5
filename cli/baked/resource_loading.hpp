#pragma once

#include <string_view>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// A resource in some level's directory.
struct LevelResource {
  const BakedLevel* level = nullptr;
  const detail::ResourceRecord* record = nullptr;

  /// The resource that has this one's bytes. That is itself, unless it shares or borrows them.
  LevelResource owner() const;
};

/// When a resource loads and where it goes, in the words that a world uses for those.
struct ResourceLoading {
  std::string_view load;
  std::string_view memory;
  bool is_resident = false;
};

ResourceLoading loading_of(const LevelResource& resource);

}  // namespace worldbake::cli
