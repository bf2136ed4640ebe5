#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/baked/overlay_stack.hpp"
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
  std::vector<std::string> overlays;  ///< Each is a folder or a pack.

  BakedSource without_overlays() const {
    BakedSource base(path);
    base.patches = patches;
    return base;
  }
};

/// An overlay that is whole, but that does not fit its base or the overlays before it.
struct OverlayMisfit : BadInput {
  OverlayMisfit(const BakedSource& source, const OverlayFiles::Refusal& refusal)
      : BadInput(source.overlays[refusal.overlay],
                 std::string("this overlay does not fit: ") + refusal.reason + " (overlay_misfit)"),
        index(refusal.overlay),
        reason(refusal.reason) {}

  std::size_t index;
  std::string reason;
};

Option patch_flag(BakedSource& source);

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

  const BakedSource& named() const { return source_; }

  /// This is null unless the source has overlays.
  const OverlayStack* overlays() const { return stack_ ? &*stack_ : nullptr; }

  /// Where a file is, for a message. One in a pack has the pack's path in place of a folder's.
  std::string path_of(std::string_view name) const;

  /// The paths of the pack, if it is one, and of the patches.
  std::vector<std::string> packs() const;

  /// The paths of all that may be read, which a command must not replace.
  std::vector<std::string> inputs() const;

 private:
  void add_patch(const std::string& path);
  void add_overlays();

  BakedSource source_;
  std::filesystem::path base_;
  std::optional<FolderFiles> folder_;
  PackFiles packs_;
  std::vector<std::unique_ptr<SourceFiles>> overlays_;
  std::optional<OverlayStack> stack_;
  Files* top_ = &packs_;
};

/// Unless `code` is `ok`, throws a BadInput that says what it means for the file at `path`.
void require_of_file(Code code, const std::string& path);

}  // namespace worldbake::cli
