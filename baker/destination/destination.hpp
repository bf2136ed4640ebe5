#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "baker/base/support/members.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/destination/publisher.hpp"

namespace worldbake::baker {

/// What identifies a baked file, so that a later bake can tell whether the folder still has it.
struct FileMark {
  std::string name;
  std::uint64_t size = 0;
  Digest digest;

  static auto members(auto& self) { return tie_members<3>(self); }
};

using FileMarks = std::map<std::string, FileMark>;

/// Takes a bake's files, and either writes them to an output folder or, for a check, discards them.
/// Any thread may add or keep a file. Methods throw system::Failure.
class Destination {
 public:
  /// If there is a folder, this waits for any other bake into it to end. `earlier` lists the files
  /// that the last bake made.
  Destination(const std::optional<std::string>& folder, const FileMarks& earlier,
              BakeContext& context);

  FileMark add(const OutputFile& file);

  /// Whether the folder has that file, undamaged, and its bytes are not wanted for `copies`.
  bool has(const FileMark& mark) const;

  /// Makes a file part of the bake as it is. The folder must have the file, or it must have been
  /// added.
  void keep(const FileMark& mark);

  /// Replaces the folder's bake with the new one. Until this is called, the folder stays as it was.
  void publish();

  /// From now on, keeps a copy of each file but those of resources.
  void keep_copies() { keeps_copies_ = true; }
  const std::map<std::string, std::string>& copies() const { return copies_; }

  const FileMarks& files() const { return files_; }
  std::uint64_t stored_bytes() const;

 private:
  bool is_copied(const detail::FileName& name) const {
    return keeps_copies_ && name.kind() != detail::FileKind::resources;
  }

  std::optional<std::filesystem::path> folder_;
  std::optional<Publisher> publisher_;
  const FileMarks& earlier_;
  BakeContext& context_;
  std::mutex mutex_;
  FileMarks files_;
  bool keeps_copies_ = false;
  std::map<std::string, std::string> copies_;
};

}  // namespace worldbake::baker
