#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/program/command.hpp"
#include "worldbake/pack_files.hpp"

// Every command that reads a bake gets its arguments and its files from here.
namespace worldbake::cli {

/// A bake as the user named it.
struct BakedSource {
  BakedSource() = default;
  BakedSource(std::string baked) : path(std::move(baked)) {}

  std::string path;  ///< A baked folder, its manifest, or a pack.
  std::vector<std::string> patches;
};

/// The flags that say what goes on top of a bake.
std::vector<Option> stacking_flags(BakedSource& source);

/// The argument `BAKED`, then a command's `own` options, and then `stacking_flags`.
std::vector<Option> with_baked_source(BakedSource& source, std::vector<Option> own);

/// For a command that reads two bakes: moves the patches of `later` to `earlier` if they were made
/// for that one alone.
void give_patches_to_their_base(BakedSource& earlier, BakedSource& later);

/// The files of a source. Every failure to open them is a BadInput.
class SourceFiles final {
 public:
  explicit SourceFiles(const BakedSource& source);

  Files& files() { return *top_; }

  /// Where a file is, for a message. One in a pack has the pack's path in place of a folder's.
  std::string path_of(std::string_view name) const;

  /// The paths of the pack, if it is one, and of the patches.
  std::vector<std::string> packs() const;

  /// The paths of all that may be read, which a command must not replace.
  std::vector<std::string> inputs() const;

 private:
  void add_patch(const std::string& path);

  BakedSource source_;
  std::filesystem::path base_;
  std::optional<FolderFiles> folder_;
  PackFiles packs_;
  Files* top_ = &packs_;
};

/// Unless `code` is `ok`, throws a BadInput that says what it means for the file at `path`.
void require_of_file(Code code, const std::string& path);

}  // namespace worldbake::cli
