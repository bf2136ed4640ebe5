#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/editors/editor_files.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// The root file, or one of YAML that it includes.
struct YamlFile {
  enum class Holds : std::uint8_t { objects, level_sections, declarations };

  std::string path;  ///< A world path.
  Digest digest;
  Holds holds = Holds::objects;  ///< The most far-reaching kind of thing in it.
  const Tree* tree = nullptr;    ///< Null if it was skipped.
};

/// Files that hold only objects, and that the caller can do without.
struct Skipping {
  std::set<std::string, std::less<>> paths;
  bool all_that_are_cached = false;
};

/// A world's files, parsed. Every node and location of a bake points into this.
struct Sources {
  InputRecorder recorder;
  std::optional<SourceFolder> folder;
  std::deque<Tree> trees;  ///< The root file, then the YAML that it includes, by path.
  std::deque<YamlFile> yaml_files;
  std::optional<editors::EditorFiles> editor_files;
};

/// Reads the root file and all that it includes. False if the root file itself cannot be read.
bool read_sources(const Root& root_file, const Skipping& skipping, Sources& sources,
                  BakeContext& context, Diagnostics& diagnostics);

}  // namespace worldbake::baker
