#pragma once

// A resource's options start as the defaults. Each rule that matches its file then changes those
// that it names, and then its declaration does. The rules of a profile come last of all.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/context/options.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker {

/// When a resource's bytes are loaded.
enum class Load : std::uint8_t { automatic, on_demand, in_pieces };

/// The values of a resource's keys `load` and `memory`.
inline constexpr std::string_view load_names[] = {"automatic", "on_demand", "in_pieces"};
inline constexpr std::string_view memory_names[] = {"cpu", "gpu"};

/// Whether a mapping's key `memory` says `gpu`, if it has that key.
std::optional<bool> read_memory(Node body, const NodeReader& reader);

/// The same, given the key's value.
std::optional<bool> read_memory_value(const std::optional<Node>& memory, const NodeReader& reader);

/// All that a declaration or a rule can say about a resource, besides its kind and its file.
struct ResourceOptions {
  CookOptions cook{};
  Load load = Load::automatic;
  bool is_for_gpu = false;
  bool is_resident = false;

  /// Whether a resource that is used at all belongs to the resident level.
  bool stays() const { return is_resident || load == Load::in_pieces; }
};

/// Some options as they are written. Applying them leaves the other options as they are.
class WrittenOptions {
 public:
  /// Reads the options of a declaration or a rule, which must also have `kind` and `own_key`. It
  /// gives nothing if a key is wrong or missing, which is reported. `owner` names the declaration
  /// in messages.
  static std::optional<WrittenOptions> read(Node body, std::string_view own_key,
                                            std::string_view owner, CookerLookup cookers,
                                            Diagnostics& diagnostics);

  ResourceKind kind() const { return kind_; }
  void apply_to(ResourceOptions& options) const;

 private:
  void read_loading(Node body, const Cooker& cooker, const NodeReader& reader);

  ResourceKind kind_ = ResourceKind::raw;
  std::vector<std::pair<const CookOption*, std::size_t>> cook_;
  std::vector<std::pair<const CookOption*, std::string>> cook_texts_;
  std::vector<std::pair<const CookOption*, std::vector<float>>> cook_shares_;
  std::optional<Load> load_;
  std::optional<bool> is_for_gpu_;
  std::optional<bool> is_resident_;
};

/// What a resource is made from.
struct SourceName {
  std::string_view file;    ///< A world path.
  std::string_view suffix;  ///< Such as `#mesh:Sword`, or nothing.

  std::string text() const { return std::string(file).append(suffix); }
};

/// The `resource_rules` of a world or of a profile.
class ResourceRules {
 public:
  ResourceRules(std::span<const Node> rules, CookerLookup cookers, Diagnostics& diagnostics);

  /// Applies, in order, the rules for a kind that match a resource's file, or its file and suffix.
  void apply_to(ResourceOptions& options, ResourceKind kind, const SourceName& source) const;

  /// Warns of each pattern that matches none of the files of a world's resources.
  void warn_of_idle_patterns(std::span<const SourceName> sources, Diagnostics& diagnostics) const;

 private:
  struct Rule {
    Mention written;
    std::string pattern;  ///< The pattern as a world path.
    WrittenOptions options;

    bool matches(const SourceName& source) const;
  };

  std::vector<Rule> rules_;
};

}  // namespace worldbake::baker
