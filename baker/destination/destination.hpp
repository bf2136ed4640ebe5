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

/// Enough to know a baked file again.
struct FileMark {
  std::string name;
  std::uint64_t size = 0;
  Digest digest;

  static auto members(auto& self) { return tie_members<3>(self); }
};

using FileMarks = std::map<std::string, FileMark>;

/// Takes a bake's files, for an output folder or for nowhere. Any thread may add or keep one. It
/// throws system::Failure.
class Destination {
 public:
  /// With a folder, it waits for any other bake into it to end. `earlier` is what the last bake
  /// made.
  Destination(const std::optional<std::string>& folder, const FileMarks& earlier,
              BakeContext& context);

  FileMark add(const OutputFile& file);

  /// Whether the folder has that file whole.
  bool has(const FileMark& mark) const;

  /// Takes a file that it has, or that was added, as it is.
  void keep(const FileMark& mark);

  /// Makes the bake the folder's. Without this, the folder stays as it was.
  void publish();

  const FileMarks& files() const { return files_; }
  std::uint64_t stored_bytes() const;

 private:
  std::optional<std::filesystem::path> folder_;
  std::optional<Publisher> publisher_;
  const FileMarks& earlier_;
  BakeContext& context_;
  std::mutex mutex_;
  FileMarks files_;
};

}  // namespace worldbake::baker
