#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/base/system/system.hpp"
#include "baker/encoding/file_writer.hpp"

namespace worldbake::baker {

/// Whether a bake may replace or remove a file of this name in its output folder.
bool is_baked_name(std::string_view name);

/// Replaces the bake in a folder, all at once or not at all. Methods throw system::Failure.
///
/// A game may be reading the folder, and the process may be killed or lose power at any step. So
/// new files are staged under other names and flushed, then renamed, and the manifest is renamed
/// into place last. Only after that are old files removed. Wherever the process stops, the folder's
/// manifest lists only files that are whole.
class Publisher {
 public:
  /// Creates the folder, and waits for any other bake into it to end.
  explicit Publisher(std::filesystem::path folder);

  /// Unless `publish` has succeeded, puts the folder back as it was.
  ~Publisher();

  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;

  /// Writes a file under its staged name. Any thread may call this. It writes nothing, and returns
  /// false, if the folder already has the file.
  bool stage(const OutputFile& file);

  /// Counts a file that the folder has as part of the new bake.
  void keep(const std::string& name);

  /// Renames the staged files into place. The manifest must have been staged or kept. This also
  /// removes the baked files that are no longer used, and no other files.
  void publish();

 private:
  std::filesystem::path staged_path(const std::string& name) const;
  void move_into_place(const std::string& name);
  void remove_unused() const;

  std::filesystem::path folder_;
  /// The folders to remove on failure, innermost first.
  std::vector<std::filesystem::path> new_folders_;
  std::vector<std::filesystem::path> created_;  ///< The files to remove on failure, last first.
  std::optional<system::FolderLock> lock_;
  std::mutex mutex_;
  std::set<std::string> used_;
  std::set<std::string> staged_;
  std::set<std::string> replaced_;  ///< The staged names that the folder has another file under.
};

}  // namespace worldbake::baker
