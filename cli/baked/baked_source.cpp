#include "cli/baked/baked_source.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/pack_reader.hpp"
#include "formats/file/file_name.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;

/// The baked folder that a user means, who may have named the folder or its manifest. There is none
/// if the user has named a pack.
std::optional<fs::path> folder_at(const fs::path& path) {
  const fs::path manifest(detail::FileName().view());
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (is_pack_file(path) || (fs::is_regular_file(status) && path.extension() == ".wbp")) {
    return std::nullopt;
  }
  if (fs::is_regular_file(status) && path.filename() == manifest) {
    return path.parent_path();
  }
  if (!fs::is_directory(status)) {
    throw BadInput(path.string(), fs::exists(status)
                                      ? "this is a file, not a baked folder or a pack"
                                      : "there is no such folder or pack");
  }
  if (!fs::exists(path / manifest, error) && !error) {
    const bool holds_sources = fs::exists(path / "world.yaml", error);
    throw BadInput((path / manifest).string(),
                   holds_sources
                       ? "the file is missing; this folder holds sources, so bake it first"
                       : "the file is missing, so this is not a baked folder");
  }
  return path;
}

std::uint64_t bake_in(const BakedSource& source) {
  SourceFiles opened(source.without_overlays());
  std::uint64_t bake = 0;
  require_of_file(detail::identify_bake(opened.files(), bake),
                  opened.path_of(detail::FileName().view()));
  return bake;
}

}  // namespace

Option patch_flag(BakedSource& source) {
  return {"--patch", &source.patches, "Read through this patch; repeat it, oldest first", "FILE"};
}

std::vector<Option> stacking_flags(BakedSource& source) {
  return {patch_flag(source),
          {"--overlay", &source.overlays, "Merge this overlay in; repeat it, and the later wins",
           "PATH"}};
}

std::vector<Option> with_baked_source(BakedSource& source, std::vector<Option> own) {
  own.insert(own.begin(), {"BAKED", &source.path, "A baked folder or a pack"});
  const std::vector<Option> flags = stacking_flags(source);
  own.insert(own.end(), flags.begin(), flags.end());
  return own;
}

void give_patches_to_their_base(BakedSource& earlier, BakedSource& later) {
  if (later.patches.empty()) {
    return;
  }
  const std::uint64_t base = PackReader(later.patches.front()).base();
  if (base != bake_in(later.path) && base == bake_in(earlier)) {
    earlier.patches.insert(earlier.patches.end(), later.patches.begin(), later.patches.end());
    later.patches.clear();
  }
}

SourceFiles::SourceFiles(const BakedSource& source) : source_(source), base_(source.path) {
  if (const std::optional<fs::path> folder = folder_at(source.path)) {
    base_ = *folder;
    top_ = &folder_.emplace(base_.string());
    if (!source.patches.empty()) {
      require_of_file(packs_.open(*folder_).code(), path_of(detail::FileName().view()));
      top_ = &packs_;
    }
  } else if (const Code code = packs_.open(source.path).code(); code == Code::wrong_base) {
    throw BadInput(source.path,
                   "this is a patch; name its base, and give this with --patch (wrong_base)");
  } else {
    require_of_file(code, source.path);
  }
  for (const std::string& patch : source.patches) {
    add_patch(patch);
  }
  if (!source.overlays.empty()) {
    add_overlays();
  }
}

void SourceFiles::add_overlays() {
  std::vector<Files*> files;
  files.reserve(source_.overlays.size());
  for (const std::string& path : source_.overlays) {
    files.push_back(&overlays_.emplace_back(std::make_unique<SourceFiles>(path))->files());
  }
  const Status status = stack_.emplace(*top_, std::move(files)).status();
  if (const std::optional<OverlayFiles::Refusal>& refusal = stack_->refusal()) {
    if (status.code() == Code::overlay_misfit) {
      throw OverlayMisfit(source_, *refusal);
    }
    require_of_file(status.code(), overlays_[refusal->overlay]->path_of(status.subject()));
  }
  if (status.code() == Code::out_of_memory) {
    throw BadInput(source_.overlays.back(),
                   "merging the overlays takes more than the limit of 1 GiB");
  }
  require_of_file(status.code(), (base_ / status.subject()).string());
  top_ = &*stack_;
}

void SourceFiles::add_patch(const std::string& path) {
  const Code code = packs_.add_patch(path).code();
  if (code != Code::wrong_base) {
    require_of_file(code, path);
    return;
  }
  const PackReader patch(path);
  if (patch.base() == 0) {
    throw BadInput(path, "this is a whole pack, not a patch (wrong_base)");
  }
  std::uint64_t bake = 0;
  require_of_file(detail::identify_bake(packs_, bake), path_of(detail::FileName().view()));
  const std::size_t count = packs_.patch_count();
  throw BadInput(
      path, fmt::format("this patch is for the bake {:016x}, but {} gives {:016x}{} (wrong_base)",
                        patch.base(),
                        baker::quote(count == 0 ? source_.path : source_.patches[count - 1]), bake,
                        patch.bake() == bake          ? ", which has it already"
                        : source_.patches.size() == 1 ? ""
                                                      : "; give every patch, oldest first"));
}

std::string SourceFiles::path_of(std::string_view name) const {
  if (const auto parsed = detail::FileName::parse(name); parsed && stack_) {
    if (const std::vector<std::size_t> owners = stack_->overlays_in(*parsed); !owners.empty()) {
      return overlays_[owners.back()]->path_of(name);
    }
  }
  const std::size_t patch = packs_.patch_with(name);
  return ((patch != 0 ? fs::path(source_.patches[patch - 1]) : base_) / name).string();
}

std::vector<std::string> SourceFiles::packs() const {
  std::vector<std::string> paths = source_.patches;
  if (!folder_) {
    paths.insert(paths.begin(), source_.path);
  }
  return paths;
}

std::vector<std::string> SourceFiles::inputs() const {
  std::vector<std::string> paths = packs();
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(base_ / ".", ignored)) {
    if (detail::FileName::parse(entry.path().filename().string())) {
      paths.push_back(entry.path().string());
    }
  }
  for (const std::unique_ptr<SourceFiles>& overlay : overlays_) {
    std::ranges::copy(overlay->inputs(), std::back_inserter(paths));
  }
  return paths;
}

void require_of_file(Code code, const std::string& path) {
  if (code != Code::ok) {
    throw BadInput(path, fmt::format("{} ({})", describe(code), name_of(code)));
  }
}

}  // namespace worldbake::cli
