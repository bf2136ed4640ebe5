#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "baker/editors/editor_files.hpp"
#include "baker/editors/translation/translate.hpp"

namespace worldbake::baker::editors {

/// An LDtk project or a glTF scene, on its way to documents of the world format. It stands in for
/// the file if that is skipped, and otherwise makes the summary with which the next bake can skip
/// it.
class LevelsWork {
 public:
  LevelsWork(const std::string& path, const SkippedFiles& skipped, const SourceFolder& folder);

  /// Reads the file's levels. A file that is skipped gives levels that have only their names.
  std::vector<EditorLevel> read(const EditorFile& file, Context& context);

  /// If the file is skipped, this takes those levels away, and adds its classes and its outline.
  void recall(std::vector<EditorLevel>& levels, InferredTypes& classes,
              std::deque<Tree>& trees) const;

  /// Whether a message has a place in the file although that is skipped.
  bool lacks_a_place(const Diagnostics& diagnostics) const {
    return diagnostics.mentions(stand_in_);
  }

  /// `paths` has all the documents that were parsed, and `declared` only what the YAML declares.
  ObjectsFile describe(std::span<const EditorLevel> levels, const TranslatedFile& translated,
                       const std::map<const SourceFile*, std::string_view>& paths,
                       const Sections& declared, bool can_summarise) const;

 private:
  std::string path_;
  const LevelsSummary* skipped_;
  SourceFile stand_in_;
  std::vector<std::string> level_names_;
};

}  // namespace worldbake::baker::editors
