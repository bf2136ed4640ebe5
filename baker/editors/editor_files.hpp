#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/input/tree/tree.hpp"

// The front ends for Tiled, LDtk and glTF. They read those files into content/, and translation/
// writes that as documents of the world format, whose nodes point into the editors' files. From
// there on a bake cannot tell them from YAML, so every check exists once.
namespace worldbake::baker {

struct Sections;

namespace editors {

struct EditorFile {
  std::string path;  ///< A world path.
  FileKind kind = FileKind::other;
};

/// Fills `root`, whose file is named already, with the root document of a world that is one editor
/// file. False, with an error, for a file that is only read along with another.
bool write_root_document(const EditorFile& file, Tree& root, Diagnostics& diagnostics);

/// The editor files of one world. Nodes and locations point into this.
class EditorFiles {
 public:
  /// Reads `files`, with all that they draw on.
  EditorFiles(std::span<const EditorFile> files, const SourceFolder& folder, const Workers& workers,
              Diagnostics& diagnostics);
  ~EditorFiles();

  /// Adds their levels, and the types that those need, to what the YAML files declare.
  void add_to(Sections& sections, Up up, const Workers& workers);

  /// Their world paths.
  std::vector<std::string> files_parsed() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace editors
}  // namespace worldbake::baker
