#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/diagnostics/diagnostics.hpp"
#include "baker/source/file_digests.hpp"
#include "baker/source/glob.hpp"
#include "baker/source/observations.hpp"
#include "baker/source/source_file.hpp"

namespace worldbake::baker {

/// The folder of a world's root file, and the files that can be reached from it.
///
/// A *world path* leads from this folder to a file. Its parts are joined by `/`, none is `.`, and
/// `..` appears only at the start. Folders are listed once, and any thread may call any method.
class SourceFolder {
 public:
  /// `path` is the folder as the user gave it; empty for the working folder. `witness` is told
  /// every answer that is given, and `digests` spares it reading files just to tell if they have
  /// changed.
  explicit SourceFolder(std::string path, FileDigests* digests = nullptr,
                        Witness* witness = nullptr);

  Witness* witness() const { return witness_; }

  /// The same folder, with the same listings, for another witness.
  SourceFolder witnessed_by(Witness& witness) const;

  /// A digest of what the methods below would say.
  Digest answer(const Question& question) const;

  /// Whether every answer is still the same.
  bool agrees_with(const Observations& observations) const;

  /// The world path of the file that is `written` at `place`. If there is no such file, or it
  /// differs in letter case, reports that at `place`; `expected` names what was looked for, as in
  /// "no `expected` 'x'".
  std::optional<std::string> find_file(std::string_view written, Location place,
                                       std::string_view expected, Diagnostics& diagnostics) const;

  /// Whether `find_file` would find one.
  bool has_file(std::string_view written, Location place) const;

  /// The sorted world paths of the files that an `include` pattern matches. Matching none is an
  /// error at `place`.
  std::vector<std::string> match(std::string_view pattern, Location place,
                                 Diagnostics& diagnostics) const;

  /// The sorted world paths of the files in the folder that has the world path `folder`.
  std::vector<std::string> files_in(std::string_view folder) const;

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
  Digest note(const Question& question, Digest answer) const;

  /// These two take world paths.
  std::optional<std::string> file_at(const std::string& path) const;
  GlobResult matches_of(const std::string& pattern) const;

  std::string path_;
  std::shared_ptr<const FolderListing> root_;
  FileDigests* digests_;
  Witness* witness_;
};

}  // namespace worldbake::baker
