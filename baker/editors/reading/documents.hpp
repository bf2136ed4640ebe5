#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/cache/cache.hpp"
#include "baker/editors/reading/once_by_path.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/json/record.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::editors {

/// Parses a JSON file, or parses one of Tiled's XML files into the form that Tiled's JSON has. If
/// it cannot, it reports why and returns false. `digest` is given that of the file's bytes.
bool parse_document(const SourceFolder& folder, const std::string& world_path, Tree& tree,
                    Diagnostics& diagnostics, Digest* digest = nullptr);

/// The files that editors wrote, each parsed once. Any thread may call any method, and each throws
/// a Damage if the file is missing or cannot be parsed.
class Documents {
 public:
  Documents(const SourceFolder& folder, Cache& cache, Diagnostics& diagnostics)
      : folder_(folder), cache_(cache), diagnostics_(diagnostics) {}

  /// The document in a file. Paths in it start from the file's own folder, unless `paths_from`
  /// gives another folder.
  Node root_of(const std::string& world_path, std::optional<std::string_view> paths_from = {});

  Record open(const std::string& world_path, std::optional<std::string_view> paths_from = {}) {
    return {root_of(world_path, paths_from), "this file"};
  }

  /// Like `open`, by way of the local cache. That is worth it for a tileset, which is large and is
  /// needed again after each edit to one of its maps.
  Record open_cached(const std::string& world_path);

  /// Finds the file whose path is `written`, and returns its world path. `what` names the file in
  /// messages.
  std::string find(Node written, std::string_view what) const;

  /// The same for a Tiled tileset or template, which with no checkout may lie outside the project.
  std::string find_tiled_part(Node written, std::string_view what);

  /// The file that places in a document are in, whether or not it has been parsed. If it has not
  /// been by the time that a message needs a place that is not among `shown`, it is parsed then.
  const SourceFile& file_at(const std::string& world_path, const ShownPlaces* shown);

  /// The files that have been opened, by their world paths. Call it when reading has ended.
  std::map<std::string, const Tree*> opened() const { return trees_.all(); }

  /// Whether one of those was spared the parsing. Only then does it lack its text.
  static bool is_from_cache(const Tree& tree) { return tree.file.read_again != nullptr; }

  /// Whether parsing a file has drawn a warning.
  bool has_warned() const { return has_warned_; }

 private:
  /// Returns false if the file causes a message.
  bool parse(const std::string& world_path, Tree& tree, Digest* digest = nullptr);
  bool fetch(const std::string& world_path, Tree& tree);
  Digest key_for(const std::string& world_path, Digest contents) const;

  const SourceFolder& folder_;
  Cache& cache_;
  Diagnostics& diagnostics_;
  OnceByPath<Tree> trees_;
  OnceByPath<bool> is_tiled_part_;
  std::atomic<bool> has_warned_ = false;
};

/// Parses `tree.file.text`, a map, tileset or template in XML, into the document that Tiled's JSON
/// has for the same thing, so that one reader serves both. Throws a Damage.
///
/// Three things differ from the JSON. CSV tile data stays one text. A class value keeps its typed
/// `properties`. Object types are under the key `types`.
void read_xml(Tree& tree);

}  // namespace worldbake::baker::editors
