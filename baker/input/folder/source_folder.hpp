#pragma once

#include <chrono>
#include <filesystem>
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
/// A *world path* leads from this folder to a file. Its parts are joined by `/`, no part is `.`,
/// and `..` appears only at the start. Folders are listed once, and any thread may call any method.
///
/// Every source must be found and read through this class, for two reasons. It refuses what the
/// root's Project does not permit, so no world can bring a private file into a bake or a log. And
/// it records each answer that it gives, including that a file is missing, which is how a rebake,
/// `--watch` and a depfile know what the result depends on. A file that is opened any other way
/// escapes both.
class SourceFolder {
 public:
  /// `recorder` is told every answer that the folder gives. With `digests`, the folder need not
  /// read a file just to tell whether it has changed.
  explicit SourceFolder(const Root& root, FileDigests* digests = nullptr,
                        InputRecorder* recorder = nullptr);

  InputRecorder* recorder() const { return recorder_; }

  /// The same folder, with the same listings, whose answers go to another recorder.
  SourceFolder recorded_by(InputRecorder& recorder) const;

  /// A digest of the answer that the methods below would give to `query`.
  Digest answer(const InputQuery& query) const;

  /// Whether the folder still gives every answer in `observations`.
  bool agrees_with(const Observations& observations) const;

  /// The same. If it does, their folders are noted too, as if the work had been done again.
  bool carries_over(const Observations& observations) const;

  /// The world path of the file that is `written` at `place`. If there is no such file, or it
  /// differs in letter case, or it may not be read for that `use`, reports that at `place`;
  /// `expected` names what was looked for, as in "no `expected` 'x'".
  std::optional<std::string> find_file(std::string_view written, Location place,
                                       std::string_view expected, Diagnostics& diagnostics,
                                       FileUse use = FileUse::other) const;

  /// Whether `find_file` would find a file.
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

  /// The sorted world paths of the files in `folder`, which is a world path. Hidden files are left
  /// out. A path that this method or the next gives may be a link to anywhere, so ask `refusal_of`
  /// before reading it.
  std::vector<std::string> files_in(std::string_view folder) const;

  /// The Tiled projects of the nearest folder that has any, from `folder` up to the top of the
  /// checkout.
  std::vector<std::string> tiled_projects_for(std::string_view folder) const;

  /// The world paths whose dates show that looking up `world_path` may now end differently: the
  /// file, or else the folder that lacks it, and the folder of each link on the way.
  std::vector<std::string> dependencies_of(std::string_view world_path) const;

  /// The path that opens `world_path` from the working folder, and that messages show.
  std::string locate(std::string_view world_path) const;

  /// How many bytes `read` would give, or zero if it would fail.
  std::uint64_t size_of(std::string_view world_path) const;

  /// A text that is the same for all paths to one file. Links and `..` can give a file several
  /// paths.
  std::string identity_of(std::string_view world_path) const;

  /// Reads a file. A file that cannot be read, or is past the size limit, is an error at `place`.
  std::optional<std::string> read(std::string_view world_path, Location place,
                                  Diagnostics& diagnostics, Digest* digest = nullptr) const;

  const Programs& programs() const { return programs_; }

  /// The program for the cooker of that name, if one was given. The answer is the program's bytes.
  std::optional<std::string> find_program(const std::string& name) const;

  bool is_program(const std::filesystem::path& file) const;

  /// A world path that leads to the same place as an absolute path.
  std::string world_path_of(const std::filesystem::path& file) const;

  /// Records that another program has read a file, or listed a folder, at some time since `start`.
  /// If the file has changed since then, so has the answer.
  void note_read_since(const std::string& world_path,
                       std::chrono::system_clock::time_point start) const;

 private:
  Digest digest_of_file(const std::string& path, std::uint64_t most_bytes) const;
  Digest note(const InputQuery& query, Digest answer) const;
  void note_folder(const std::string& world_path) const;

  struct Lookup {
    /// The world path of the file that was found, whether or not it may be read.
    std::optional<std::string> file;
    std::string real_path;
    Digest answer;
  };

  /// These methods take world paths.
  Lookup look_up(const std::string& path) const;
  bool may_read(std::string_view path) const;
  GlobResult matches_of(const std::string& pattern) const;

  std::string path_;
  Project project_;
  Programs programs_;
  std::shared_ptr<const FolderListing> root_;
  FileDigests* digests_;
  InputRecorder* recorder_;
};

}  // namespace worldbake::baker
