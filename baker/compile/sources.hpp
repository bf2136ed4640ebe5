#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/compile/front_ends.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/editors/editor_files.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/tree/section_keys.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// The root file, a table, an editor's file of objects, or an included file that a front end parses
/// into one tree.
struct ParsedFile {
  std::string path;  ///< A world path.
  Digest digest;
  Reach reach = Reach::objects;  ///< The widest reach of any of the file's sections.
  const Tree* tree = nullptr;    ///< Null if it was skipped, or is an editor's.
  const editors::ObjectsFile* of_editor = nullptr;
  std::map<std::string, Digest> parts{};  ///< The digest of each of that one's parts.

  /// The files in which its objects are written. There are none if it was skipped.
  std::vector<const SourceFile*> sources() const {
    return of_editor != nullptr ? of_editor->sources
           : tree != nullptr    ? std::vector{&tree->file}
                                : std::vector<const SourceFile*>();
  }
};

/// Says which files hold only objects that the caller can do without, and so need not be parsed.
struct Skipping {
  std::set<std::string, std::less<>> paths;
  bool all_that_are_cached = false;
  editors::SkippedFiles of_editors{};
};

/// A world's files, parsed. Every node and location of a bake points into this.
struct Sources {
  InputRecorder recorder;
  std::optional<SourceFolder> folder;
  std::deque<Tree> trees;  ///< The root file, the YAML that it includes, and then the tables.
  std::deque<ParsedFile> parsed_files;
  std::optional<editors::EditorFiles> editor_files;
};

/// Reads the root file and all that it includes. It returns false if the root file itself cannot be
/// read.
bool read_sources(const Root& root_file, const Skipping& skipping, Sources& sources,
                  BakeContext& context, Diagnostics& diagnostics);

/// A file that is to be parsed into a tree.
struct WantedFile {
  std::string path;  ///< A world path.
  Location place;    ///< Where it is included.
  const FrontEnd* front_end = nullptr;
  editors::IncludeOptions options{};
};

/// Adds an empty tree for a file.
Tree& add_tree(Sources& sources, const std::string& world_path);

/// Fills the last trees of `sources`, one for each of `wanted`, from the cache or by parsing, and
/// lists their files. It returns false if any file cannot be read.
bool read_parsed_files(std::span<const WantedFile> wanted, const Skipping& skipping,
                       Sources& sources, BakeContext& context, Diagnostics& diagnostics);

}  // namespace worldbake::baker
