#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "baker/base/support/members.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/cache/cache_options.hpp"
#include "baker/input/folder/programs.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

struct SourceOptions {
  std::string source;  ///< A root file, or a folder that holds `world.yaml`.
  Workers workers;
  bool warnings_are_errors = false;
  CacheOptions cache;                  ///< Only a bake writes to it.
  bool scans_yaml = true;              ///< Otherwise yaml-cpp reads every file.
  std::vector<std::string> allowed{};  ///< Folders or files to read besides the project's.
  Programs programs{};
  std::string profile{};  ///< The profile to apply. With no name, the world is taken as it is.
  std::string base{};     ///< For an overlay, the path of its base's modding file.

  static auto members(auto& self) { return tie_members<9>(self); }
};

class Inputs;
struct Cooker;

/// Gives the cooker for a kind of resource.
using CookerLookup = const Cooker& (*)(ResourceKind kind);

struct BakeOptions {
  /// With no output folder, every check is made and nothing is written.
  std::optional<std::string> output;
  int compression = 3;
  bool strip_names = false;
  bool explains = false;
  std::optional<Shard> shard{};  ///< A shard only fills the cache, and leaves `output` alone.
  /// Unless this is set, another world's bake in `output` is an error.
  bool replaces_another_world = false;
  /// Called when all that is left is to change `output`. If it throws, that stays as it was.
  std::function<void(const Inputs&)> before_publishing{};
  bool is_moddable = false;  ///< Also write the file against which overlays are baked.
  /// Tries an overlay's new files with its base, and says what is wrong, if anything is. It is not
  /// given those of resources.
  std::function<std::string(const std::map<std::string, std::string>&)> try_overlay{};

  static auto members(auto& self) { return tie_members<9>(self); }
};

struct Totals {
  std::uint64_t objects = 0;
  std::uint64_t chunks = 0;
  std::uint64_t resources = 0;
  std::uint64_t stored_bytes = 0;
  std::uint64_t peak_bytes = 0;     ///< The buffer that the loader needs.
  std::uint64_t objects_bytes = 0;  ///< The memory that the object layer needs besides.
  std::uint64_t gpu_bytes = 0;
  std::uint64_t sources_parsed = 0;
  /// How many objects were built. The rest were carried over from the last bake.
  std::uint64_t objects_made = 0;
  std::uint64_t chunks_built = 0;
  std::uint64_t resources_cooked = 0;
};

}  // namespace worldbake::baker
