#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/editors/content/include_options.hpp"
#include "baker/editors/content/map_summary.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/tree/tree.hpp"

// The front ends for Tiled, LDtk and glTF. They read those files into content/, and translation/
// writes that as documents of the world format, whose nodes point into the editors' files. From
// there on a bake cannot tell them from YAML, so every check exists once.
namespace worldbake::baker {

struct Sections;

namespace editors {

class Context;
struct EditorLevel;

/// Reads the levels of one editor file, whose maps may be left for later. Throws a Damage.
using ReadLevels = std::vector<EditorLevel> (*)(const std::string& path, Context& context);

struct EditorFile {
  std::string path;  ///< A world path.
  ReadLevels read_levels = nullptr;
  IncludeOptions options{};
};

/// A file that holds one map and nothing else, so that an edit to it is much like one to a YAML
/// file of objects.
struct TiledMapFile {
  std::string path;            ///< A world path.
  const Tree* tree = nullptr;  ///< Null if it was skipped.
  /// This is set if it was read, the cache is on, and the next bake could do with this in its
  /// place.
  std::optional<MapSummary> summary;
};

/// Fills `root` with the root document of a world that is just the editor file at `path`.
void write_root_document(std::string_view path, Up up, Tree& root);

/// The editor files of one world. Nodes and locations point into this.
class EditorFiles {
 public:
  /// Reads `files`, with all that they draw on but the `skipped` maps.
  EditorFiles(std::span<const EditorFile> files, const SkippedMaps& skipped,
              const SourceFolder& folder, BakeContext& bake, Diagnostics& diagnostics);
  ~EditorFiles();

  /// Reads the scenes that prefabs name. Then adds those, the files' levels, and the types that
  /// they all need, to what the YAML files declare.
  void add_to(Sections& sections, Up up, const Workers& workers);

  /// Whether any file was included, and not just named by a prefab.
  bool has_levels() const;

  /// The world paths of the files that were parsed.
  std::vector<std::string> files_parsed() const;

  /// These two are known after `add_to`.
  const std::vector<TiledMapFile>& tiled_maps() const;
  Digest digest_of_inferred_types() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace editors
}  // namespace worldbake::baker
