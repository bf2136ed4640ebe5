#pragma once

#include <deque>
#include <optional>
#include <string>

#include "baker/diagnostics/diagnostics.hpp"
#include "baker/editors/editor_files.hpp"
#include "baker/source/source_folder.hpp"
#include "baker/source/tree.hpp"
#include "baker/support/workers.hpp"

namespace worldbake::baker {

/// A world's files, parsed. Every node and location of a bake points into this.
struct Sources {
  std::optional<SourceFolder> folder;
  std::deque<Tree> trees;  ///< The root file, then the YAML that it includes, by path.
  std::optional<editors::EditorFiles> editor_files;

  std::size_t files_parsed() const;
};

/// Reads the root file, an editor file or the `world.yaml` in a folder, and all that it includes.
/// False if the root file itself cannot be read.
bool read_sources(const std::string& path, Sources& sources, const Workers& workers,
                  Diagnostics& diagnostics);

}  // namespace worldbake::baker
