#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/diagnostics/source_file.hpp"
#include "baker/input/folder/file_digests.hpp"
#include "baker/input/folder/glob.hpp"
#include "baker/input/folder/observations.hpp"
#include "baker/input/folder/root.hpp"

namespace worldbake::baker {

/// The folder of a world's root file, and the files that can be reached from it.
///
/// A *world path* leads from this folder to a file. Its parts are joined by `/`, none is `.`, and
/// `..` appears only at the start. Folders are listed once, and any thread may call any method.
///
/// Every source is found and read through this class, which refuses what the root's Project does
/// not permit.
class SourceFolder {
 public:
  /// `witness` is told every answer that is given, and `digests` spares it reading files just to
  /// tell if they have changed.
  explicit SourceFolder(const Root& root, FileDigests* digests = nullptr,
                        InputRecorder* recorder = nullptr);

  InputRecorder* recorder() const { return recorder_; }

  /// The same folder, with the same listings, for another witness.
  SourceFolder recorded_by(InputRecorder& recorder) const;

  /// A digest of what the methods below would say.
  Digest answer(const InputQuery& query) const;

  /// Whether every answer is still the same.
  bool agrees_with(const Observations& observations) const;

  /// The world path of the file that is `written` at `place`. If there is no such file, or it
  /// differs in letter case, or it may not be read for that `use`, reports that at `place`;
  /// `expected` names what was looked for, as in "no `expected` 'x'".
  std::optional<std::string> find_file(std::string_view written, Location place,
                                       std::string_view expected, Diagnostics& diagnostics,
                                       FileUse use = FileUse::other) const;

  /// Whether `find_file` would find one.
  bool has_file(std::string_view written, Location place, FileUse use = FileUse::other) const;

  /// Whether a file is there that `find_file` would refuse.
  bool has_refused_file(std::string_view written, Location place, FileUse use) const;

  /// The message that says why a world path may not be read. None if it may.
  std::optional<std::string> refusal_of(const std::string& world_path,
                                        FileUse use = FileUse::other) const;

  /// The sorted world paths of the files that an `include` pattern matches. Matching none is an
  /// error at `place`.
  std::vector<std::string> match(std::string_view pattern, Location place,
                                 Diagnostics& diagnostics) const;

  /// The sorted world paths of the files in the folder that has the world path `folder`, hidden
  /// ones aside. Here and below a link may lead anywhere, so ask `refusal_of` before reading one.
  std::vector<std::string> files_in(std::string_view folder) const;

  /// The Tiled projects of the nearest folder that has any, from `folder` up to the top of the
  /// checkout.
  std::vector<std::string> tiled_projects_for(std::string_view folder) const;

  /// The world paths whose dates show that looking up `world_path` may now end differently: the
  /// file, or else the folder that lacks it, and the folder of each link on the way.
  std::vector<std::string> dependencies_of(std::string_view world_path) const;

  /// The path that opens `world_path` from the working folder, and that messages show.
  std::string locate(std::string_view world_path) const;

  /// How many bytes `read` would give. Zero if it would fail.
  std::uint64_t size_of(std::string_view world_path) const;

  /// The same text for all paths to one file, of which links and `..` can make several.
  std::string identity_of(std::string_view world_path) const;

  /// A file's bytes. One that cannot be read, or is past the size limit, is an error at `place`.
  std::optional<std::string> read(std::string_view world_path, Location place,
                                  Diagnostics& diagnostics, Digest* digest = nullptr) const;

 private:
  Digest note(const InputQuery& query, Digest answer) const;
  void note_folder(const std::string& world_path) const;

  struct Lookup {
    std::optional<std::string> file;  ///< Its world path, whether or not it may be read.
    std::string real_path;
    Digest answer;
  };

  /// These take world paths.
  Lookup look_up(const std::string& path) const;
  bool may_read(std::string_view path) const;
  GlobResult matches_of(const std::string& pattern) const;

  std::string path_;
  Project project_;
  std::shared_ptr<const FolderListing> root_;
  FileDigests* digests_;
  InputRecorder* recorder_;
};

}  // namespace worldbake::baker
