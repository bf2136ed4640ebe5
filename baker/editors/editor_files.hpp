#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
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
  bool owns_its_levels = false;  ///< See `FrontEnd::owns_its_levels`.
};

/// A Tiled map, an LDtk project or a glTF scene. It holds little but objects, so an edit to it is
/// much like one to a YAML file of objects.
struct ObjectsFile {
  std::string path;                        ///< A world path.
  std::vector<const SourceFile*> sources;  ///< Where its objects are. None if it was skipped.
  std::vector<std::string> parts{};        ///< The world paths of its level files or its buffers.

  // One of these is set if it was read, the cache is on, and the next bake could do with that in
  // its place.
  std::optional<MapSummary> map{};
  std::optional<LevelsSummary> levels{};

  const SourceFile* map_file = nullptr;  ///< That of a Tiled map, even if it was skipped.
};

/// Fills `root` with the root document of a world that is just the editor file at `path`.
void write_root_document(std::string_view path, Up up, Tree& root);

/// The editor files of one world. Nodes and locations point into this.
class EditorFiles {
 public:
  /// Reads `files`, with all that they draw on but those that are `skipped`.
  EditorFiles(std::span<const EditorFile> files, const SkippedFiles& skipped,
              const SourceFolder& folder, BakeContext& bake, Diagnostics& diagnostics);
  ~EditorFiles();

  /// Reads the scenes that prefabs name. Then adds those, the files' levels, and the types that
  /// they all need, to what the YAML files declare.
  void add_to(Sections& sections, Up up, const Workers& workers);

  /// Whether any file was included, and not just named by a prefab.
  bool has_levels() const;

  /// The world paths of the files that were parsed.
  std::vector<std::string> files_parsed() const;

  /// Whether a message has a place in an LDtk project or a glTF scene that was skipped.
  bool lacks_a_place() const;

  /// All that the maps take from an image, which is its size or its fault.
  Digest digest_of_image(const std::string& world_path);

  /// The world paths of the images that have been asked about.
  std::vector<std::string> images() const;

  /// These three are known after `add_to`.
  const std::vector<ObjectsFile>& objects_files() const;
  const std::set<std::string>& files_of_prefabs() const;
  Digest digest_of_inferred_types() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace editors
}  // namespace worldbake::baker
